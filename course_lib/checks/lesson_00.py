"""Checks and hints for lesson 00, start here."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Exercise, expect_seeded, points, same
from course_lib.checks.stages import Function, first_failing, with_finding

ONE_EACH = "There is one number for each of the `count` dice. `size=` says how many to draw."
NP_MAX = (
    "That takes the largest of each column, as np.max(x, 0) does: its 0 is an axis. "
    "np.maximum(x, 0) raises each number to 0."
)


class TestRollDice(Exercise):
    name = "roll_dice"
    hints = (
        "The lesson rolls five six-sided dice with rng.integers(1, 7, size=5). "
        "Which of those three numbers depend on `count` and `sides`?",
        "rng.integers(low, high) never returns `high` itself. Six sides needed a high of 7.",
        "Ask rng.integers for `count` numbers at once. The low end is the lowest face, and the "
        "high end is one more than the highest.",
    )

    def test_count(self, answer: Answer, rng: Generator) -> None:
        """one number for each die"""
        calls = [answer(4, sides, rng) for sides in (6, 9)]
        if [len(call.value) for call in calls if isinstance(call.value, list)] == [6, 9]:
            why = "That is one number for each side. `count` is how many dice there are, and "
            calls[0].fail("4 numbers", why + "`sides` is the highest face.")
        for count in (4, 1, int(rng.integers(5, 30))):
            answer(count, 6, rng).array(count, whole=True, why=ONE_EACH)

    def test_faces(self, answer: Answer, rng: Generator) -> None:
        """every face comes up, equally often"""
        count = 6000
        for sides in (6, 2, int(rng.integers(7, 21))):
            call = answer(count, sides, rng)
            rolls = call.array(count, whole=True, why=ONE_EACH)
            low, high, faces = rolls.min(), rolls.max(), f"faces from 1 to {sides}"
            if sides > 2 and low == high:
                varies = any(answer(count, sides, rng).value != call.value for _ in range(8))
                why = "Each die needs a roll of its own." if varies else "So it does in every call."
                call.fail(faces, f"Every die shows {low}. {why}")
            why = f"Its faces run from {low} to {high}."
            if np.mean(rolls == 0) > 0.9:
                call.fail(faces, "Nearly every die is still 0: its roll was never stored.")
            if (low, high) == (0, sides - 1):
                why += " Dice start at 1 and end at `sides`: both of your ends are 1 too low."
            elif low == 0:
                why += " Dice start at 1, but your draw starts at 0."
            elif low > 1:
                why += f" Dice start at 1, but your draw starts at {low}."
            elif high == sides + 1:
                why += " The high end of your draw is 1 too high."
            elif high == sides - 1:
                why += " The top face is missing: a draw stops just short of `high`, its upper end."
            elif high == 6 != sides:
                why += " Those are the faces of a six-sided die, whatever `sides` is."
            call.require((low, high) == (1, sides), faces, why)
            shown = np.unique(rolls).tolist()
            why = f"Only the faces {shown} ever come up. Draw from all the faces in between too."
            call.require(len(shown) == sides, faces, why)
            shares = ", ".join(f"{np.mean(rolls == face):.0%}" for face in shown)
            uneven = f"A fair die favours no face, but your draw gives them {shares}."
            rounded = [(0.5 / (sides - 1), "Rounding leaves the two end faces half a share each.")]
            halved = abs(np.mean(rolls == sides) - rounded[0][0]) < 0.02
            for face in range(1, sides + 1):
                share, slips = np.mean(rolls == face), rounded if halved else []
                call.expect_share(f"of {face}s", share, 1 / sides, count, uneven, slips=slips)
            what, alike = "of dice equal to the one before", float(np.mean(rolls[1:] == rolls[:-1]))
            call.expect_share(what, alike, 1 / sides, count, "Each die is rolled by itself.")

    def test_generator(self, answer: Answer, rng: Generator) -> None:
        """the randomness comes from rng"""
        expect_seeded(lambda seeded: answer(20, 20, seeded), rng, "rolls")


def _armour_fault(function: Function) -> str:
    """The simplest kind of fight that goes wrong."""

    def case(damage: list[list[int]], armour: list[int]) -> list[tuple[np.ndarray, ...]]:
        return [(np.array(damage), np.array(armour))]

    weak, own = "Such a swing does 0.", "Each swing loses its own armour, as given, and only that."
    stages = [
        ("for one swing and no armour", case([[5]], [0]), "Each fight gives one total."),
        ("when armour is taken off one swing", case([[5]], [2]), "Subtract it once."),
        ("in adding up swings", case([[1, 20, 300]], [0, 0, 0]), "Every swing counts, once."),
        ("when the armour differs by swing", case([[500, 500, 500]], [100, 20, 3]), own),
        ("with several fights", case([[5, 6], [50, 60], [7, 9]], [2, 1]), "Each starts afresh."),
        ("for a swing weaker than the armour", case([[1]], [3]), weak),
        ("when one swing is blocked", case([[20, 1, 300]], [0, 4, 0]), f"{weak} The rest count."),
    ]
    return first_failing(function, lambda damage, armour: (damage - armour).clip(0).sum(1), stages)


def _expect_armour(answer: Answer, damage: np.ndarray, armour: np.ndarray) -> None:
    left = damage - armour
    through = left.clip(0)
    totals = through.sum(axis=1)
    by_fight = (damage - np.resize(armour, len(damage))[:, None]).clip(0).sum(axis=1)
    call = answer(damage, armour)
    rule = "Take each swing's armour off, raise what is below 0 to 0, and add up each row."
    call.expect(
        totals,
        with_finding(rule, answer, call.raw, totals, _armour_fault),
        slips=[
            (left.sum(1), "A swing weaker than the armour does 0; it does not heal the troll."),
            (left.sum(1).clip(0), "Raise each swing to 0 before adding up, not the total."),
            (abs(left).sum(1), "abs turns a blocked swing into damage. It must become 0."),
            (left.clip(1).sum(1), "A blocked swing does 0, not 1."),
            (left.clip(None, 0).sum(1), "That keeps the negative part. Keep the positive part."),
            ((-left).clip(0).sum(1), "Take the armour off the damage, not the other way round."),
            ((damage * (left > 0)).sum(1), "A swing that gets through still loses the armour."),
            ((left > 0).sum(1), "That counts the swings that get through. Add up their damage."),
            ((damage - armour[0]).clip(0).sum(1), "Each swing has its own armour, not the first."),
            (by_fight, "The armour goes by the swing (the column), not by the fight (the row)."),
            (totals.cumsum(), "The total runs on. It must start again at 0 for each fight."),
            (through[:, -1], "That is only the last swing of each fight. Add them all up."),
            *((left.max(0) if whole else left.max(0).sum(), NP_MAX) for whole in (True, False)),
            (through.max(1), "That is the best swing of each fight, not its total."),
            (through.mean(1), "That is the mean of each fight, not its total."),
            (through.sum(0), "That is a total for each swing. A fight is a row: axis=1."),
            (through.sum(), "That is the total of all fights. Give sum() an axis."),
            (through, "That is each swing's damage. Now add up each fight."),
        ],
    )


class TestThroughArmour(Exercise):
    name = "through_armour"
    hints = (
        "`damage - armour` takes `armour` off every row of `damage`, and makes a new array.",
        "A mask can stand on the left of an assignment: `x[x < 0] = 0`.",
        "Take three steps: subtract, raise the negative entries to 0, and add up each row.",
    )

    def test_strong_swings(self, answer: Answer, rng: Generator) -> None:
        """armour comes off every swing"""
        _expect_armour(answer, np.array([[6, 5, 4], [3, 4, 3]]), np.array([3, 2, 0]))
        _expect_armour(answer, rng.integers(3, 7, size=(4, 5)), rng.integers(4, size=5))

    def test_weak_swings(self, answer: Answer, rng: Generator) -> None:
        """no swing does less than 0"""
        _expect_armour(answer, np.array([[6, 1, 4], [2, 5, 3]]), np.array([3, 2, 0]))
        for fights, swings in ((1, 4), (3, 3), (6, 1), (8, 5)):
            damage = rng.integers(1, 7, size=(fights, swings))
            _expect_armour(answer, damage, rng.integers(7, size=swings))


def _ranking_fault(function: Function) -> str:
    """What the answer ranks by, seen on fights that tie by no measure."""
    damage = np.array([[50, 1, 2], [20, 21, 22], [3, 60, 4], [10, 11, 40], [30, 29, 5]])
    rows = function(damage.copy(), 4)
    measures = {
        "best swing": damage.max(1),
        "worst swing": damage.min(1),
        "first swing": damage[:, 0],
        "last swing": damage[:, -1],
    }
    for name, measure in measures.items():
        if same(rows, damage[np.argsort(-measure)[:4]]):
            return f"It ranks the fights by their {name}, not by their total."
    return ""


def _expect_best(answer: Answer, damage: np.ndarray, count: int, in_order: bool) -> None:
    call, fights = answer(damage, count), damage.tolist()
    totals = damage.sum(axis=1)
    ranked = sorted(totals.tolist(), reverse=True)
    if same(call.raw, ranked[:count]):
        call.fail(f"{count} rows", "Those are the totals. Return the rows themselves.")
    why = "Return the rows themselves, not their totals or places: damage[places] picks rows."
    rows = call.array(None, damage.shape[1], whole=True, why=why).tolist()
    rule = "Rank the fights by the sum of each row, and keep the `count` highest."
    for row in rows:
        why = f"{row} is not one of the fights."
        mixed = [sorted(column) for column in zip(*fights)]
        if sorted(row) in map(sorted, fights) or row in map(list, zip(*mixed)):
            why += " Reorder whole rows, not the numbers inside them."
        call.require(row in fights, "rows of damage, unchanged", why)
        if rows.count(row) > fights.count(row):
            rule = f"{row} comes too often: a fight that has been taken must not be taken again."
            if sorted(map(sum, rows), reverse=True) == ranked[:count]:
                why = f"The totals are right, but {row} stands in for another fight with the same "
                why += "total. A total does not tell two fights apart; their places do."
                call.fail("each fight at most once", why)

    def arranged(values: Iterable[int]) -> list[int]:
        return list(values) if in_order else sorted(values, reverse=True)

    def best_by(key: Callable[[list[int]], Any]) -> list[int]:
        return [sum(row) for row in sorted(fights, key=key, reverse=True)[:count]]

    left, shifted = totals.tolist(), []
    for _ in range(count):
        shifted.append(int(totals[left.index(max(left))]))
        left.remove(max(left))
    ranks = np.argsort(np.argsort(-totals))
    unsorted = totals[np.sort(np.argsort(-totals)[:count])].tolist()
    slips = [
        (ranked[::-1][:count], "Those are the worst fights: argsort puts the smallest first."),
        (ranked[-count:], "Those are the worst fights: take the other end of the order."),
        (ranked[:count][::-1], "These are the right fights, but the highest must come first."),
        (unsorted, "These are the right fights in their old order. The highest must come first."),
        (sorted({*ranked})[::-1][:count], "Fights with equal totals were lost. Keep each of them."),
        (ranked, "That is every fight. Keep only the first `count`."),
        (ranked[: count - 1], "One fight too few: [:count] already gives `count` of them."),
        (ranked[: count + 1], "One fight too many: [:count] gives `count` of them."),
        (ranked[1 : count + 1], "The best fight is missing: places count from 0."),
        (best_by(list), "That ranks the fights by their first swing, not by their total."),
        (shifted, "Taking a total out moves the later ones up, so places no longer match rows."),
        (totals[ranks[:count]].tolist(), "That uses each fight's rank as if it were a place."),
        (totals[::-1][:count].tolist(), "Those are simply the last fights, not put in order."),
        (best_by(max), "That ranks the fights by their best swing, not by their total."),
        (
            [int(totals[k]) for k in np.argsort(-damage.sum(axis=0))[:count] if k < len(totals)],
            "That ranks by the totals of the columns. A fight is a row: axis=1.",
        ),
        (
            sorted(totals[:count].tolist(), reverse=True),
            "Only the first `count` fights are looked at. Rank all of them before you cut.",
        ),
        (totals[:count].tolist(), "Those are simply the first fights, not put in order."),
    ]
    got = arranged(map(sum, rows))
    call.measured("the totals", got).expect(
        ranked[:count],
        with_finding(rule, answer, got, ranked[:count], _ranking_fault),
        slips=[(arranged(wrong), cause) for wrong, cause in slips],
    )


class TestBestFights(Exercise):
    name = "best_fights"
    hints = (
        "Work in three steps: the total of each fight, the places of the best totals, their rows.",
        "np.argsort(totals) gives places from the smallest up. Sorting -totals turns it round.",
        "Once you have the places from best to worst, keep the first `count` of them. Indexing an "
        "array with places picks those rows.",
    )

    @points(2)
    def test_rows(self, answer: Answer, rng: Generator) -> None:
        """the rows with the highest totals"""
        _expect_best(answer, np.array([[1, 2], [6, 5], [3, 1], [2, 6]]), 2, in_order=False)
        _expect_best(answer, np.array([[2, 2], [1, 3], [1, 1]]), 2, in_order=False)
        _expect_best(answer, np.array([[4, 1], [0, 0], [4, 1], [0, 0]]), 4, in_order=False)
        for count in (1, 3, 8):
            _expect_best(answer, rng.integers(1, 7, size=(8, 4)), count, in_order=False)

    def test_order(self, answer: Answer, rng: Generator) -> None:
        """the highest first"""
        _expect_best(answer, np.array([[1, 2], [6, 5], [3, 1], [2, 6]]), 3, in_order=True)
        _expect_best(answer, rng.integers(1, 7, size=(8, 4)), 5, in_order=True)
