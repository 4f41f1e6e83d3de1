"""Finding the place of a mistake that no check foresaw."""

import ast

import numpy as np
import pytest

from course_lib.checks import catalog, repairs, small_edits, trials
from course_lib.checks.api import Exercise
from course_lib.classroom import checker, tutor
from course_lib.classroom.job import Job
from course_lib.classroom.report import Verdict
from course_lib.classroom.workspace import Workspace
from tests.exercises.edits import Alternative, solution

RIGHT = """\
def gaps(rows, limit):
    found = []
    for row in rows:
        total = 0
        for place in range(1, len(row)):
            gap = abs(row[place] - row[place - 1])
            if gap <= limit:
                total += gap
        found.append(total)
    return found
"""


class Gaps(Exercise):
    name = "gaps"

    def test_small(self, answer):
        answer([[1, 3, 2], [5, 9, 6, 6]], 3).expect([3, 3], slips=[([0, 0], "All are 0.")])

    def test_any(self, answer, rng):
        for limit in range(2, 6):
            rows = rng.integers(9, size=(3, limit + 2))
            steps = abs(np.diff(rows))
            answer(rows.tolist(), limit).expect((steps * (steps <= limit)).sum(axis=1))


def found(old, new):
    text = Alternative(old, new).apply(RIGHT)
    return repairs.find(text, "", Gaps, lambda test: np.random.default_rng(1))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("<= limit", "< limit", "line 7: `gap < limit` gives the wrong answer when the two sides"),
        ("range(1,", "range(2,", "line 5: the 2 in `range(2, len(row))` is off by one"),
        ("len(row)", "len(rows)", "line 5: `rows` is the wrong variable"),
        ("<= limit", "<= 7", "line 7: `7` is fixed in `gap <= 7`, but must depend on `limit`"),
        ("= abs(", "= (", "line 6: `row[place] - row[place - 1]` can be negative"),
        ("total += gap", "total = gap", "line 8: `total = gap` replaces the value so far"),
        ("    return", "        return", "line 10: `return found` is indented too far"),
        ("if gap", "while gap", "line 7: `while gap <= limit` repeats"),
    ],
)
def test_the_place_and_the_kind_of_a_mistake_are_found(old, new, words):
    assert words in found(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("total = 0", "total = 1 - 1", id="right"),
        pytest.param("append(total)", "append(0)", id="known to the checks"),
        pytest.param("    return found", "    import os\n    return found[::-1]", id="could act"),
    ],
)
def test_no_search_is_made(old, new):
    assert found(old, new) == ""


@pytest.mark.parametrize(("number", "blamed"), [("1", False), ("2", False), ("6", True)])
def test_the_small_numbers_of_a_formula_are_not_taken_for_fixed_arguments(number, blamed):
    node = ast.parse(f"{number} * x", mode="eval").body
    faults = [fault for _, fault in small_edits.of_numbers(node.left, node, ["count"])]
    assert any("must depend on `count`" in fault for fault in faults) == blamed


def test_a_missing_copy_is_not_taken_for_another_step_that_copies():
    node = ast.parse("genomes[:]", mode="eval").body
    assert next(small_edits.of_values(node, node, []))[0].endswith(".copy()")


class Shares(Exercise):
    name = "shares"

    def test_shares(self, answer):
        answer(np.array([1, 3])).expect([0.25, 0.75])


class Lowest(Exercise):
    name = "lowest"

    def test_place(self, answer):
        answer([7, 9, 5]).expect(2)
        answer([3, 9, 5]).expect(0)


class Lucky(Exercise):
    name = "lucky"

    def test_draw(self, answer, rng):
        answer().expect(int(rng.integers(1000)))


def search(exercise, text):
    return repairs.find(text, "", exercise, lambda test: np.random.default_rng(1))


def test_an_array_of_whole_numbers_is_not_taken_for_a_missing_root():
    text = "def shares(a):\n    b = a.copy()\n    b[:] = a / a.sum()\n    return b"
    assert "an array of whole numbers" in search(Shares, text)


def test_a_built_in_is_tried_against_numpys_function():
    assert "values and their places" in search(Lowest, "def lowest(a):\n    return min(a)")


def test_an_edit_that_suits_one_seed_alone_is_no_cause():
    near = np.random.default_rng(1).integers(1000) + 1
    assert search(Lucky, f"def lucky():\n    return {near}") == ""


def test_an_answer_that_never_ends_gives_nothing(monkeypatch):
    monkeypatch.setattr(checker, "LOCATING_SECONDS", 0.3)
    text = "def gun_spread(radius, hit_chance):\n    return sum(range(10**12))"
    assert checker.locate(Job("gun_spread", text)) == ""


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("konane_gauntlet", "[challengers[0]]", "[challengers[1]]"),
        ("faulty_ledger", "evaluations += 10", "evaluations += 11"),
    ],
)
def test_a_student_is_told_of_a_mistake_of_their_own(tmp_path, name, old, new):
    workspace, entry = Workspace(tmp_path), catalog.find(name)
    workspace.fill([entry.lesson])
    workspace.path(entry).write_text(Alternative(old, new).apply(solution(entry)), "utf-8")
    (report,) = tutor.check(workspace, [entry], 1)
    assert report.verdict != Verdict.PASSED and "off by one" not in str(report)
    assert "off by one" in tutor.feedback(workspace, entry, report, "hint")


def test_a_fault_that_was_handed_out_is_left_for_the_student_to_find():
    class Faulty(Gaps):
        debugging = True

    stub = Alternative("<= limit", "< limit").apply(RIGHT)
    text = Alternative("found = []", "found = list()").apply(stub)
    assert "line 7" in repairs.find(text, stub, Gaps, lambda test: np.random.default_rng(1))
    assert repairs.find(text, stub, Faulty, lambda test: np.random.default_rng(1)) == ""


def exercise_of(right, cases):
    """An exercise whose one check compares `f` with the function in this text."""
    names = {"np": np}
    exec(right, names)

    class Twin(Exercise):
        name = "f"

        def test_cases(self, answer):
            for case in cases:
                answer(*case).expect(names["f"](*case))

    return Twin


PAIRS = [([3, 9, 4, 1], 2), ([0, 5, 2, 7, 2], 5), ([6, 1, 1], 3), ([8, 2], 7), ([4, 4, 9], 4)]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("return abs(x[0] - n) * 3", "return (abs(x[0]) - n) * 3", "Mind the brackets"),
        ("return x[-1] * 10 + n", "return x[0] * 10 + n", "`x[0]` takes the wrong end"),
        ("return x[1] * (x[0] - n)", "return x[1] * x[0]", "needs one more step, with `n`"),
        ("return n in x[:2]", "return n == x[0] or x[1]", "only one side of `or` is compared"),
        ("return min(n**4, 9999)", "return min(n**4, 100)", "`100` in `min(n ** 4, 100)` is too"),
        (
            "return max(x)",
            "m = 0\n for a in x:\n  m = a\n return m",
            "takes the new value even when that is lower",
        ),
        (
            "return x[1] + x[0], 3 * x[0] - x[1]",
            "a, b = x[:2]\n a = a + b\n b = 3 * a - b\n return a, b",
            "needs the old `a`",
        ),
        (
            "return 9 if n < 4 else 1 if n > 6 else n",
            "if n < 4:\n  n = 9\n if n > 6:\n  n = 1\n return n",
            "Only `elif` skips it",
        ),
    ],
)
def test_other_kinds_of_mistake_are_found(right, wrong, words):
    twin = exercise_of(f"def f(x, n):\n {right}", PAIRS)
    assert words in search(twin, f"def f(x, n):\n {wrong}")


def test_a_case_that_was_missed_refutes_an_edit_without_a_check_being_run():
    class Counted(Lowest):
        runs = 0

        def test_place(self, answer):
            Counted.runs += 1
            super().test_place(answer)

    trial = trials.Trial(ast.parse("def lowest(a): return 7"), Counted, lambda test: None)
    assert not any(trial.passes() for _ in range(5)) and Counted.runs == 1


@pytest.mark.parametrize(
    ("body", "found_beside_an_account"), [("len(a[1:])", False), ("sum(a)", True)]
)
def test_an_edit_that_may_only_make_up_for_a_fault_is_not_set_beside_the_checks_own_account(
    body, found_beside_an_account
):
    class Count(Exercise):
        name = "count"

        def test_count(self, answer):
            call = answer([4, 4, 4])
            call.require(call.value == 3, "3", "It miscounts the items.")

    text = f"def count(a):\n    return {body}"
    assert search(exercise_of("f = len", [([4, 4, 4],)]), text.replace("count", "f"))
    assert bool(search(Count, text)) == found_beside_an_account
    Count.open_formula = True
    assert not search(Count, text)
