"""Python's traps are named when a failing call springs one, and only then."""

import numpy as np
import pytest

from course_lib.checks import catalog, pitfalls
from course_lib.checks.api import Exercise
from tests.exercises.edits import solution


class Never(Exercise):
    name = "f"

    def test_it(self, answer):
        answer([4, 0, 7], 0).expect("something else")


def trap(body, exercise=Never, given=()):
    text = "from fractions import Fraction\ndef f(x, n):\n " + body.replace("\n", "\n ")
    return pitfalls.find(text, exercise, lambda test: np.random.default_rng(1), set(given))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return not {1: 0}.get(1)", "0 counts as false"),
        ("return [1 for a in (None, n) if a]", "`a` is 0 here"),
        ("return [1 for a in (None, set()) if not a]", "`a` is empty here"),
        ("return 1 if x.copy else 2", "a function, which always counts as true"),
        ("return [c in (0, 1) for c in '01']", "compares text, '0', with a number, 0"),
        ("return tuple(x) == x", "compares a tuple, (4, 0, 7), with a list"),
        ("return x == range(3)", "with a range"),
        ("return (a for a in x) == (a for a in x)", "two generators"),
        ("return np.array(x)[0] is not 4 + n", "one object"),
        ("return (0, 0) <= (1, -5) < (2, 2)", "not coordinate by coordinate"),
        ("return np.array(x).all() > 0.5", "already True or False"),
        ("return max({'a': 2, 'b': 1})", "the keys of the dict"),
        ("return max([('a', 2), ('b', 1)])", "by their first item"),
        ("s = set()\ns.update('left')\nreturn s", "letter by letter"),
        ("return Fraction(1 / 3)", "is given a float"),
        ("return any([[False], [False]])", "even [False] counts as true"),
        ("return np.argmin(a for a in x)", "is given a generator"),
        ("a = np.array(x)\na[0] = 0.5\nreturn a", "cuts off every fraction"),
        ("return x[-n:]", "is -0 here"),
        ("row = n - 1\nreturn np.array([x])[0, row]", "`row` in `np.array([x])[0, row]` is -1"),
        ("return x[len(x) - 5 :]", "counts back from the far end"),
    ],
)
def test_a_trap_is_named(body, words):
    assert words in trap(body)[1]


@pytest.mark.parametrize(
    "body",
    [
        "return [1 for a in x if a]",
        "return [1 for last in (None, (1, 0)) if last and n * 2]",
        "return [a == 'gem' for a in (3, 'gem')]",
        "return x[n - 1], x[-1], x[-2:], x[n:]",
        "return max({'a': 2}, key=len), Fraction(0.5), x is None",
        "return (1, 5) < (2, 0), f'{x}', [*x], set('01')",
        "a = np.array(x)\na[0] = 2.0\nreturn a",
    ],
)
def test_what_may_well_be_meant_is_let_be(body):
    assert trap(body) is None


def test_a_trap_in_a_call_that_came_out_right_is_no_cause():
    class Second(Exercise):
        name = "f"

        def test_it(self, answer):
            answer([4, 0, 7], 0).expect([4, 0, 7])
            answer([4, 0, 7], 1).expect([])

    assert trap("return x[-n:]", Second) is None


def test_the_line_is_given_unless_it_was_handed_out():
    assert trap("y = x\nreturn y[-n:]")[0] == 4
    assert trap("y = x\nreturn y[-n:]", given=[4]) is None


@pytest.mark.parametrize("name", ["front_knee", "garden_repair", "schema_survival", "spell_traits"])
def test_watching_changes_no_result(name, monkeypatch):
    monkeypatch.setattr(pitfalls, "SECONDS", 60)
    entry = catalog.find(name)
    watch = pitfalls._Watch(solution(entry), entry.exercise, lambda test: np.random.default_rng(1))
    assert watch.passes() and watch.values
