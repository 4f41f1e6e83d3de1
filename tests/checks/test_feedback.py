"""What the checker says of any answer, whatever the exercise."""

import linecache
from contextlib import suppress
from textwrap import indent

import numpy as np
import pytest

from course_lib.checks import source, suspects
from course_lib.checks.api import Answer, WrongAnswer
from course_lib.checks.differences import difference
from course_lib.classroom import batch, explain
from course_lib.classroom.job import Job


def reviewed(function, *checks):
    """The final message of each check, each a list of (argument, right result, slips)."""
    answer = Answer({"f": function}, "f")
    for number, cases in enumerate(checks):
        with suppress(WrongAnswer), answer.evidence.check(f"check {number}"):
            for argument, right, slips in cases:
                answer(argument).expect(right, "Square it.", slips=slips)
    return answer.evidence.review()


def squares(*numbers):
    return [(n, n * n, [(2 * n, "Doubled."), (n + 3, "Three more.")]) for n in numbers]


@pytest.mark.parametrize(
    ("function", "ending"),
    [
        (lambda n: 2 * n, "Doubled."),
        (lambda n: n + 3, "Three more."),
        (lambda n: 9 - n, "The rule: Square it."),
        (lambda n: 6 if n == 3 else n * n, "The rule: Square it."),
    ],
)
def test_a_cause_is_named_only_if_the_whole_run_bears_it_out(function, ending):
    messages = reviewed(function, squares(3), squares(4, 5))
    assert messages["check 0"] == f"f(3) returned 6; expected 9.\n{ending}"


def test_two_mistakes_that_cannot_be_told_apart_are_both_named():
    assert "It may be: Doubled. Or: Three more." in reviewed(lambda n: 6, squares(3))["check 0"]


def test_one_long_match_among_many_misses_is_chance():
    cases = [(n, 0.1234567, [(n + 0.7654321, "Known.")]) for n in range(4)]
    assert "Known." not in reviewed(lambda n: 0.7654321, cases)["check 0"]


def test_a_difference_that_most_results_lack_is_left_out():
    assert "sign" not in reviewed(lambda n: -9, squares(3, 4, 5))["check 0"]
    assert "sign" in reviewed(lambda n: -n * n, squares(3, 4, 5))["check 0"]


def test_a_long_match_names_one_of_two_faults():
    cases = [(1, 0.1234567, [(0.7654321, "Known.")]), (2, 5, [(6, "Known.")])]
    assert reviewed({1: 0.7654321, 2: 7}.get, cases)["check 0"].endswith("Known.")


@pytest.mark.parametrize(
    ("function", "habit"),
    [
        (lambda n: 1, "returned 1 in every call"),
        (lambda n: n, "one of its own arguments"),
        (lambda n: min(n, 2) ** 2, None),
    ],
)
def test_constants_and_arguments_keep_no_points(function, habit):
    message = reviewed(function, squares(1), squares(3)).get("check 0")
    assert habit in message if habit else message is None


def test_the_checker_takes_those_points_back():
    bodies = {
        "repair_kit": "def repair_kit(packed, weights, values, limit): return packed",
        "echo_rule": "def echo_rule(history, candidate): return False",
        "gun_spread": "def gun_spread(radius, hit_chance): return 9.319812035693121",
        "garden_repair": "def garden_repair(stones, cells): raise ValueError",
        "florist_fitness": "def florist_fitness(traits): return [1] * len(traits)",
    }
    reports = list(batch.run_all([Job(name, text, 1) for name, text in bodies.items()]))
    assert [report.earned for report in reports] == [0] * len(bodies)
    assert all("only by chance" in str(report) for report in reports)


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        ([1, 2], [1, 2, 5], "wrong length: 2 items instead of 3. The last is missing"),
        ([5, 2, 1], [1, 2, 5], "reverse order"),
        ([2, 3, 6], [1, 2, 5], "1 too high"),
        ([3, 6, 15], [1, 2, 5], "3 times"),
        ([1, 3, 8, 9, 13], [1, 2, 5, 1, 4], "start afresh"),
        ([1, 2, 2], [1, 2, 1], "The only wrong item"),
        ([1, 0, 9], [1, 2, 5], "Only the first item is right"),
        ([1, 2, 4], [1, 2, 5], "only wrong item is at index 2"),
        ([[1, 2], [5]], [1, 2, 5], "one flat list"),
        (map(abs, [1]), [1], "list(...)"),
        ([0.25, 0.0, 0.0], 0.25, "have not been added up"),
        ({4, 5, 6}, 3, "how many there are"),
        ((7, "steps"), 7, "must come back alone"),
        ("12", [1, 2], "That is text"),
        (0.33, 1 / 3, "rounded"),
        (4, 18**0.5, "without its fraction"),
        (4.7, 1 / 4.7, "1 divided by"),
        ([(0, 1), (2, 2)], {(0, 1), (1, 1)}, "lacks [(1, 1)]"),
    ],
)
def test_differences_are_described(got, expected, words):
    assert words in difference(got, expected)


def test_small_numbers_are_not_said_to_be_related():
    assert difference(4, 2) == ""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rng.randint(1, 7)", "A Generator has `integers`"),
        ("rng.permutaton(3)", "Did you mean `permutation`?"),
        ("row", "Did you mean `rows`?"),
        ("math.sqrt(2)", "Add `import math`"),
        ("true", "written True"),
        ("[1].push(2)", "`append`"),
        ("rows.length", "len(x)"),
        ("2.0 ^ 2", "a power is `**`"),
        ("max(rows - 1, 0)", "np.maximum"),
        ("np.concatenate(rows, rows)", "np.concatenate([a, b])"),
        ("rng.random(2, 3)", "rng.random((rows, columns))"),
        ("range(4 / 2)", "`/` always gives a float"),
        ("[1].sort()[0]", "work in place"),
        ("rows[-3]", "too short"),
        ("rows[-size - 1]", "fallen below 0"),
        ("np.zeros(1)[-size]", "counts back from the end"),
        ("(lambda x, i: x[i])([1, 2], 2)", "`i` has reached the length of `x`"),
        ("(lambda limit: 1 < limit)(None)", "`limit` is None here"),
        ("a, b = abs(1)", "Every `return`"),
        ("for a, b in [1]: pass", "enumerate(x)"),
        ("for a in enumerate(size): pass", "handed a single number"),
        ("{}[1] += 1", "Start it at 0"),
        ("[1].pop(3)", "present length"),
        ("def f(total): totall += 1\nf(0)", "Did you mean `total`?"),
        ("rows[size]", "with rows = [[1, 2], [3, 4]], size = 2"),
    ],
)
def test_everyday_errors_are_explained(line, words):
    linecache.cache["answer.py"] = (len(line), None, [line], "answer.py")
    names = {
        "np": np,
        "rng": np.random.default_rng(0),
        "rows": np.array([[1, 2], [3, 4]]),
        "size": 2,
    }
    with pytest.raises(Exception) as raised:
        exec(compile(line, "answer.py", "exec"), names)
    assert words in explain.exception(raised.value, "answer.py")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("%matplotlib inline", "notebook command"),
        ("!pip install numpy", "notebook command"),
        ("a && b", "`and`, `or` and `not`"),
        ("if a = 1: pass", "write `==`"),
    ],
)
def test_lines_that_are_not_python_are_explained(text, words):
    with pytest.raises(SyntaxError) as raised:
        source.parse(text)
    assert words in explain.syntax_error(raised.value, text)


def test_the_line_that_raised_comes_last_even_if_the_call_began_there():
    lines = ["def lend(f):\n", "    return f()\n", "lend(lambda: 1 / 0)\n"]
    linecache.cache["lent.py"] = (1, None, lines, "lent.py")
    with pytest.raises(ZeroDivisionError) as caught:
        exec(compile("".join(lines), "lent.py", "exec"), {})
    assert explain.lines_of(caught.value, "lent.py") == [
        "  line 2, in lend: return f()",
        "  line 3: lend(lambda: 1 / 0)",
    ]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return rng.integers(0, 1) + x", "integers(0, 1) is always 0"),
        ("return rng.integers(0, 1, endpoint=True) + x", None),
        ("return np.random.randint(x) + rng.random()", "does not draw from the `rng`"),
        ("return np.random.default_rng(rng).random(x)", None),
        ("return rng.random()", "never uses `x`"),
        ("return rng, x ^ 2", "a power is `**`"),
        ("return rng, x ^ 1", None),
        ("return rng, 2 ^ x", "a power is `**`"),
        ("return x == 1 | rng == 2", "its own brackets"),
        ("return (x == 1) | (rng == 2)", None),
        ("return x > 1 and rng or -1", "whenever a is 0"),
        ("++x\nreturn rng", "changes nothing"),
        ("return [a.sort() for a in x], rng", "in place"),
        ("for a, rng in x:\n  print(a)\nreturn rng", "the loop's last"),
        ("return rng, x == 1 or 2", "x in (a, b)"),
        ("x = x.sort()\nreturn rng", "in place"),
        ("x = np.sort(x)\nreturn rng", None),
        ("return np.sort(x, axis=0), rng", "tears the rows apart"),
        ("np.append(x, 1)\nreturn rng", "neither stored nor returned"),
        ("for a in x:\n  if a: return rng\n  else: return 0", "first pass"),
        ("for a in x:\n  if a: continue\n  return rng", None),
        ("y = abs(x)\nreturn x, rng", "`y` is worked out, but never used"),
        ("while x < 9:\n  rng += 1", "cannot end"),
        ("while len(x) < 9:\n  x.append(rng)", None),
        ("for a in x:\n  rng.use(a)\nreturn a", "the loop's last"),
        ("for a in x:\n  rng.use(a)\nreturn max(x, key=lambda a: -a)", None),
        ("return x[1:3][2:4], rng", "cuts the rows twice"),
        ("return x[-4:][1:], rng", ""),
        ("for a, b in x:\n  a, b = b, a\n  print(a, b)\nreturn rng", ""),
        ("return x[::-1][:3], rng", None),
        ("return np.max(x, 0), rng", "is an axis"),
        ("return np.max(x, axis=0), rng", None),
        ("for a in x:\n  rng.use(x.index(a))", "first of equal items"),
        ("t = 0\nfor a in x:\n  t = a\nreturn t, rng", "only the last counts"),
        ("t = 0\nfor a in x:\n  for b in a: t += b\n  rng.use(t)", "started only once"),
        ("t = 0\nfor a in x:\n  for b in a: t += b\nreturn t, rng", None),
    ],
)
def test_odd_lines_are_pointed_out_and_their_sound_twins_are_not(body, words):
    said = suspects.remarks(source.parse(f"def f(x, rng):\n{indent(body, '  ')}"), "f")
    assert words in said if words else not said


@pytest.mark.parametrize(("got", "expected"), [(0, 1 / 7), (1.233, 1.0)])
def test_numbers_that_are_related_only_by_chance_get_no_remark(got, expected):
    assert difference(got, expected) == ""
