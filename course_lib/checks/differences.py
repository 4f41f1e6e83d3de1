"""Saying how a result differs from the right one. These are facts, never guesses at a cause."""

import math
from collections.abc import Iterator, Set
from numbers import Real
from typing import Any

import numpy as np

from course_lib.checks.values import is_distinctive, leaves, plain, same, show
from course_lib.wording import counted

NOT_FINITE = (
    "nan and inf come from dividing by 0, or from the root or logarithm of a negative number."
)


def difference(got: Any, expected: Any, tolerance: float = 1e-9) -> str:
    """The plainest thing that can be said of how `got` misses `expected`; it may be nothing."""
    got, expected = plain(got), plain(expected)
    if kind := wrong_kind(got, expected):
        return kind
    if isinstance(expected, Set):
        return _of_sets(got, expected)
    if isinstance(expected, list):
        return _of_lists(got, expected, tolerance)
    if isinstance(expected, Real) and not isinstance(expected, bool):
        return _of_numbers(got, expected)
    return ""


def wrong_kind(got: Any, expected: Any) -> str:
    """What `got` is, if it is not even the same sort of thing as `expected`."""
    if isinstance(got, Iterator):
        return "That gives its items only when asked. Put list(...) round it."
    if isinstance(got, BaseException) or got is ValueError:
        return "An error must be raised, not returned: write `raise`, not `return`."
    if callable(got) and not callable(expected):
        return "That is a function, not its result. To call it, put () after its name."
    mine, wanted = _kind(got), _kind(expected)
    if mine == wanted or (mine, wanted) == ("a list", "a set") or not wanted:
        return ""
    if isinstance(got, list) and len(got) < 3 and any(same(item, expected) for item in got):
        return f"The right result is in there, but it must come back alone, as {wanted}."
    if isinstance(got, list | Set) and isinstance(expected, int | float) and len(got) > 2:
        if len(got) == expected:
            return "Those are the items themselves. The task asks how many there are."
        if all(isinstance(item, float) for item in got) and same(sum(got), expected):
            return "Those add up to the right value. They have not been added up."
    if isinstance(got, Set) and isinstance(expected, list):
        return "That is a set, which keeps neither order nor repeats. A list is needed."
    return f"That is {mine or 'of type ' + type(got).__name__}, where {wanted} is needed."


def _kind(value: Any) -> str:
    kinds = {Real: "a single value", str: "text", list: "a list", Set: "a set", dict: "a dict"}
    return next((words for kind, words in kinds.items() if isinstance(value, kind)), "")


def _of_numbers(got: Any, expected: Any) -> str:
    if got != got:
        return NOT_FINITE
    if not (abs(got) < 1e150 and abs(expected) < 1e150):
        return ""
    got, expected, whole = float(got), float(expected), isinstance(expected, int)
    if same(got, -expected) and abs(expected) != 1:
        return "The size is right, but the sign is wrong."
    for places in range(7):
        if got and got == round(expected, places) and (places > 1 or is_distinctive(expected)):
            if got == math.floor(expected):
                return "That is the right value without its fraction, as from //, int() or round()."
            return "That is the right value, rounded. Do not round it."
    if whole and 0 < abs(got - expected) < 1:
        return "That is close, but a whole number is needed."
    if not is_distinctive(expected) and abs(expected) < 30:  # small numbers are related by chance
        return ""
    if got == 0:  # any small value becomes 0, and so does one that was never worked out
        return ""
    relations = {
        "the right value with its fraction cut off, as by // or int()": math.floor(expected),
        "1 more than the right value": expected + 1,
        "1 less than the right value": expected - 1,
        "1 minus the right value": 1 - expected,
        "1 divided by the right value": 1 / expected,
        "the square of the right value": expected**2,
        "the square root of the right value": abs(expected) ** 0.5,
        "a percentage, where a share of 1 is needed": 100 * expected,
        **{f"exactly {n} times the right value": n * expected for n in range(2, 13)},
        **{f"the right value divided by {n}": expected / n for n in range(2, 13)},
    }
    return next((f"That is {words}." for words, value in relations.items() if same(got, value)), "")


def _of_sets(got: Any, expected: Set[Any]) -> str:
    items = [plain(item) for item in got]
    extra = [item for item in got if not any(same(item, wanted) for wanted in expected)]
    missing = [wanted for wanted in expected if not any(same(item, wanted) for item in items)]
    if not extra and not missing:
        return "The items are right, but some are there more than once."
    said = [f"It lacks {show(missing, 70)}."] * bool(missing)
    return " ".join(said + [f"It should not hold {show(extra, 70)}."] * bool(extra))


def _of_lists(got: list[Any], expected: list[Any], tolerance: float) -> str:
    def alike(a: Any, b: Any) -> bool:
        return same(a, b, tolerance)

    if got and expected and _kind(got[0]) != _kind(expected[0]):
        if alike(leaves(got), leaves(expected)):
            flat = not isinstance(expected[0], list)
            return f"The values are right, but they must be {'one flat list' if flat else 'rows'}."
        return f"Its first item is {_kind(got[0]) or show(got[0])}, not {_kind(expected[0])}."
    if len(got) != len(expected):
        ends = {
            "The last is missing.": alike(got, expected[:-1]),
            "The first is missing.": alike(got, expected[1:]),
            "It is right as far as it goes.": alike(got, expected[: len(got)]),
            "It has too much at the end.": alike(got[: len(expected)], expected),
            "It has too much at the start.": alike(got[-len(expected) :], expected),
        }
        telling = min(len(got), len(expected)) > 1
        end = next((words for words, holds in ends.items() if holds and telling), "")
        return f"{wrong_length(len(got), len(expected))} {end}".strip()
    if len(got) > 2 and alike(got[::-1], expected):
        return "Those are the right items in reverse order."
    if shift := _of_all_items(leaves(got), leaves(expected)):
        return shift
    if any(item != item for item in leaves(got)):
        return NOT_FINITE
    wrong = [place for place, pair in enumerate(zip(got, expected)) if not alike(*pair)]
    if len(got) < 3 or not wrong:
        return ""
    if wrong == list(range(1, len(got))):
        return "Only the first item is right; all the later ones are wrong."
    place = wrong[0]
    which = "only" if len(wrong) == 1 else "first"
    return (
        f"The {which} wrong item is at index {place}: "
        f"{show(got[place], 50)} instead of {show(expected[place], 50)}."
    )


def wrong_length(got: int, expected: int, noun: str = "item") -> str:
    """Say that there are `got` items where there should be `expected`."""
    return f"It has the wrong length: {counted(got, noun)} instead of {expected:,}."


def _of_all_items(got: list[Any], expected: list[Any]) -> str:
    numbers = all(isinstance(item, int | float) and abs(item) < 1e150 for item in got + expected)
    if not numbers or len(got) != len(expected) or len(set(expected)) < 2:
        return ""
    mine, right = np.array(got, dtype=float), np.array(expected, dtype=float)
    if set(expected) == {0, 1} and same(mine, 1 - right):
        return "Every item is the opposite of what it should be."
    running = (np.cumsum(right), np.maximum.accumulate(right), np.minimum.accumulate(right))
    if len(right) > 4 and len(set(got)) > 2 and any(same(mine, carried) for carried in running):
        return "Each item carries on from those before it, where it should start afresh."
    shift, factor = mine[0] - right[0], mine @ right / (right @ right)
    if same(mine, right + shift) and shift:
        return f"Every item is {abs(shift):g} too {'high' if shift > 0 else 'low'}."
    if same(mine, right * factor) and factor not in (0, 1):
        return f"Every item is {factor:g} times what it should be."
    if any(same(mine, rounded) for rounded in (right.round(), np.trunc(right))) and any(right % 1):
        return "Those are the right values without their fractions."
    return ""
