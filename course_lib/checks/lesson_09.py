"""Checks and hints for lesson 09, nontransitive dice."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product, starmap
from operator import mul

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Call, Exercise, WrongAnswer, expect_seeded, points, same
from course_lib.checks.causes_09 import (
    house_slips,
    order_aims,
    why_house,
    why_misranked,
    why_never_moved,
    why_never_up,
    why_not_one_step,
    why_order,
    why_rate,
)
from course_lib.checks.stages import probed, with_finding

ORDERED = "Either roll can show any face: 1 then 4, 4 then 1, and 4 then 4 all count."


def _rate(a: list[int], b: list[int], tie: Fraction = Fraction(1, 2)) -> Fraction:
    gaps = np.subtract.outer(a, b)
    return (int(np.sum(gaps > 0)) + tie * int(np.sum(gaps == 0))) / gaps.size


def _expect_twice(answer: Answer, a: list[int], b: list[int]) -> None:
    ours, theirs = ([x + y for x in die for y in die] for die in (a, b))
    rate, pairs = _rate(ours, theirs), len(ours) * len(theirs)
    wins, losses = (sum(x > y for x, y in product(*d)) for d in ((ours, theirs), (theirs, ours)))
    slips = [
        (_rate(ours, theirs, tie=Fraction(0)), "A tie counts as half a win, not as a loss."),
        (_rate(ours, theirs, tie=Fraction(1)), "A tie counts as half a win, not as a whole one."),
        (
            _rate(a, b),
            "That is the rate for one roll, doubled or not. Add each face to every face.",
        ),
        (_rate([*{*ours}], [*{*theirs}]), "Keep repeated totals: they are more likely."),
        (1 - rate, "That is the rate of b against a."),
        (2 * rate, "That counts 2 for a win, so divide by twice the pairs."),
        (rate / 2, "That is half the rate: a win counts 1, and a tie a half."),
        (rate * len(a) * len(b), "Divide by the pairs of totals, not by the pairs of faces."),
        (rate * len(ours) * len(theirs), "That is a count. Divide it by the pairs of totals."),
        (rate * len(theirs) / len(ours), "The dice may differ in size: count each one's totals."),
        (rate * len(ours) / len(theirs), "The dice may differ in size: count each one's totals."),
        (rate * len(ours) * len(theirs) / 6**4, "Not every die has six sides."),
        (_rate(ours, theirs, tie=Fraction(3, 2)), "A tie is counted as a win, and as a tie too."),
        (_rate(a, theirs), "Die a is rolled twice too."),
        *(
            (_rate([*starmap(join, product(a, a))], [*starmap(join, product(b, b))]), cause)
            for join, cause in (
                (max, "That takes the higher of the two rolls. Add them up."),
                (mul, "That multiplies the two rolls. Add them up."),
            )
        ),
        (_rate(ours, b), "Die b is rolled twice too."),
        (_rate(a, b) ** 2, "That is winning twice. The two rolls are added up, and compared once."),
        (Fraction(wins, (wins + losses) or 1), "Ties are not left out. Each is half a win."),
        (
            Fraction(wins + (pairs - wins - losses) // 2, pairs),
            "// drops the half of an odd number of ties.",
        ),
        *(
            (_rate([*map(sum, pick(a, 2))] or a, [*map(sum, pick(b, 2))] or b), ORDERED)
            for pick in (combinations, combinations_with_replacement)
        ),
    ]
    call = answer(a, b)
    if isinstance(call.raw, float) and same(call.raw, rate):
        call.fail("an exact Fraction", "The value is right, but it is a float.")
    why = "Build it from whole numbers, as in Fraction(2 * wins + ties, 2 * pairs)."
    if isinstance(call.raw, Fraction) and 0 < abs(call.raw - rate) < 1e-9:
        call.fail(f"exactly {rate}", f"It was made from a float, which is rounded already. {why}")
    rule = "Compare each of a's totals with each of b's."
    call.expect(rate, with_finding(rule, answer, call.raw, rate, why_rate), slips=slips)
    exact = isinstance(call.raw, Fraction) and call.raw == rate
    call.require(exact, f"an exact Fraction, {rate}", why)


class TestDiceRolledTwice(Exercise):
    name = "dice_rolled_twice"
    forbidden = ("win_rate", "win_matrix")
    hints = (
        "A six-sided die rolled twice behaves like one die with 36 sides. What is on them?",
        "Add each face of a die to each of its faces, and keep the repeats: those totals are all "
        "equally likely.",
        "Make both lists of totals, then count points over them as the lesson's win_rate does.",
    )

    def test_no_ties(self, answer: Answer, rng: Generator) -> None:
        """both dice are rolled twice"""
        _expect_twice(answer, [0, 0, 7], [2, 2, 2])
        for _ in range(5):  # the totals of one are multiples of 4, and the other's are not
            a, b = rng.integers(5, size=(2, 4))
            _expect_twice(answer, (4 * a).tolist(), (4 * b + 1).tolist())

    @points(2)
    def test_any_dice(self, answer: Answer, rng: Generator) -> None:
        """ties, and dice of different sizes"""
        _expect_twice(answer, [1, 4], [2, 2, 3])
        for _ in range(15):
            a, b = (rng.integers(7, size=sides).tolist() for sides in rng.integers(1, 7, size=2))
            _expect_twice(answer, a, b)


def _random_rates(count: int, rng: Generator) -> np.ndarray:
    edges = np.triu(rng.integers(-40, 41, size=(count, count)), 1)
    return (50 + edges - edges.T) / 100


def _expect_house(answer: Answer, rates: np.ndarray) -> None:
    others, low = rates - np.eye(len(rates)), rates + np.eye(len(rates))
    call, right = answer(rates), others.max(axis=0).min()
    rule = "Find the best reply to each die, and then the lowest of those rates."
    call.expect(
        right,
        with_finding(rule, answer, call.raw, right, why_house),
        slips=[
            (rates.max(axis=0).min(), "The house cannot take the guest's die: skip the diagonal."),
            (others.max(axis=1).min(), "The replies to die j are in column j, not in row j."),
            (others.max(), "That is the guest's worst choice. The guest makes the best one."),
            (rates.max(axis=1).min(), "The replies to die j are in column j, off the diagonal."),
            (low.min(), "That is the lowest rate of all, but the house takes its best reply."),
            (low.min(axis=0).max(), "The house takes the highest rate, and the guest the lowest."),
            (low.min(axis=1).max(), "That is the guest's rate, or the house choosing first."),
            (rates.min(axis=1).max(), "That is the guest's rate, or the house choosing first."),
            (others.max(axis=0).mean(), "That is an average. The guest picks the lowest."),
            (others.max(axis=0).argmin(), "That is the guest's die. Return the house's rate."),
            (others.max(axis=0)[-1], "That is the reply to the last die only."),
            (
                others.max(axis=0)[0],
                "That is always the reply to die 0. Every die needs a best reply of its own, found "
                "afresh, before the guest picks the lowest.",
            ),
            *house_slips(rates),
        ],
    )


class TestDiceHouseRate(Exercise):
    name = "dice_house_rate"
    hints = (
        "If the guest takes die j, the house's options are the entries of column j.",
        "rates.max(axis=0) gives the best of each column, but it may pick the diagonal.",
        "On a copy, make the diagonal so low that it is never chosen. Then find each column's "
        "best, and the worst of those.",
    )

    def test_loop(self, answer: Answer) -> None:
        """dice that can all be beaten"""
        _expect_house(answer, np.array([[0.5, 0.6, 0.2], [0.4, 0.5, 0.7], [0.8, 0.3, 0.5]]))
        rows = [[5, 9, 7, 2], [1, 5, 6, 4], [3, 4, 5, 8], [8, 6, 2, 5]]
        _expect_house(answer, np.array(rows) / 10)

    @points(2)
    def test_any_dice(self, answer: Answer, rng: Generator) -> None:
        """any dice, even with a tie or one that beats all the others"""
        _expect_house(answer, np.array([[0.5, 0.7], [0.3, 0.5]]))
        for k in 1, 2, 3, 4:
            _expect_house(answer, np.array([[5, 5, 10 - k], [5, 5, 2], [k, 8, 5]]) / 10)
        for count in (3, 4, 5, 6) * 4:
            _expect_house(answer, _random_rates(count, rng))


def _expect_order(answer: Answer, rates: np.ndarray) -> None:
    table = rates.tolist()

    def links(order: list[int]) -> list[float]:
        return [table[a][b] for a, b in zip(order, order[1:] + order[:1])]

    call, count = answer(rates), len(rates)
    order = call.array(
        count, whole=True, why="Return a whole order, from 0 on, not its score."
    ).tolist()
    call.require(sorted(order) == list(range(count)), f"each index from 0 to {count - 1} once")
    call.require(order[0] == 0, "an order that starts with 0", "A loop can be begun anywhere.")
    orders = [[0, *rest] for rest in permutations(range(1, count))]
    best = max(orders, key=lambda order: min(links(order)))
    slips = []
    for cause, aim in order_aims(rates).items():
        chosen = max([order, *orders], key=aim)  # of equals, the one that the answer chose
        slips.append((min(links(chosen)), cause))
    why = f"Judge every order by its lowest link. Yours has {links(order)}; {tuple(best)} is best."
    why = with_finding(why, answer, min(links(order)), min(links(best)), why_order)
    call.measured("the weakest link", min(links(order))).expect(min(links(best)), why, slips=slips)


class TestDiceBestOrder(Exercise):
    name = "dice_best_order"
    hints = (
        "Six dice have only 120 orders that start with 0. Try them all.",
        "permutations(range(1, len(rates))) gives every order of the other dice. The lesson's "
        "`around` shows how to list an order's links.",
        "Write a small function that gives one order's weakest link, and keep the order for which "
        "it is highest.",
    )

    def test_three(self, answer: Answer, rng: Generator) -> None:
        """three dice, the right way round"""
        rates = np.array([[0.5, 0.4, 0.8], [0.6, 0.5, 0.3], [0.2, 0.7, 0.5]])
        for table in rates, rates.T:
            _expect_order(answer, table)

    @points(2)
    def test_more(self, answer: Answer, rng: Generator) -> None:
        """the best of all orders of four to six dice"""
        rows = [[5, 9, 6, 8], [1, 5, 9, 4], [4, 1, 5, 9], [2, 6, 1, 5]]
        _expect_order(answer, np.array(rows) / 10)
        _expect_order(answer, (1 + np.sign(np.subtract.outer(range(4), range(4)))) / 2)
        for count in (4, 5, 6) * 6:
            _expect_order(answer, _random_rates(count, rng))


def _nudged(answer: Answer, genomes: np.ndarray, rng: Generator) -> tuple[Call, np.ndarray]:
    """A call, and how far each face moved."""
    call = answer(genomes, rng)
    return call, call.array(*genomes.shape, whole=True) - genomes


def _expect_plain_steps(answer: Answer, rng: Generator) -> None:
    """Nothing can be told of limits or chances until a face in the middle moves rightly."""
    call, moves = _nudged(answer, np.full((60, 3, 6), 3), rng)
    if (abs(moves).sum(axis=(1, 2)) != 1).any():
        call.fail("one change of 1 or -1 in each set", why_not_one_step(moves))


class TestDiceNudge(Exercise):
    name = "dice_nudge"
    hints = (
        "For each set, draw three things: a die, a face and a step of -1 or 1.",
        "children[np.arange(count), die, face] is one face of each set, if `die` and `face` are "
        "arrays with an entry for each set. A loop over the sets is fine too.",
        "Before adding the steps, set them to 1 where that face is 1, and to -1 where it is "
        "`sides`. Clipping afterwards would leave some sets unchanged.",
    )

    def test_one_face(self, answer: Answer, rng: Generator) -> None:
        """one face of each set moves by 1"""
        for shape in (60, 3, 6), (1, 2, 4), (60, 5, 4):
            call, moves = _nudged(answer, rng.integers(2, shape[2], size=shape), rng)
            for number, move in enumerate(moves):
                if np.abs(move).sum() != 1:
                    why = f"In set {number}, the changes were {move[move != 0].tolist()}.\n"
                    why += why_not_one_step(moves) * (len(moves) > 1)
                    call.fail("one change of 1 or -1 in each set", why)

    def test_limits(self, answer: Answer, rng: Generator) -> None:
        """the lowest and highest faces turn back"""
        _expect_plain_steps(answer, rng)
        for sides, top in product((6, 2, 12), (False, True)):
            call, moves = _nudged(answer, np.full((60, 3, sides), sides if top else 1), rng)
            totals, step = moves.sum(axis=(1, 2)), -1 if top else 1
            expected = f"one face of each set to become {sides - 1 if top else 2}"
            number = int(np.argmax(totals != step))
            became = (moves[number][moves[number] != 0] + (sides if top else 1)).tolist()
            why = f"In set {number}, the changed faces are {became}. "
            if (totals * step < 0).any() or min(became, default=1) < 1:
                why += f"Faces must stay from 1 to {sides}, the number of sides."
            elif (totals == 2 * step).any():
                why += "Some faces move twice. The step back from a limit is a set's only move."
            if top and sides != 6 and (totals > 0).any():
                why += " It does turn back at 6, but the highest face is not always 6."
            if (totals == step * (sides - 1)).any() and sides > 2:
                why = "The face wraps round to the other end. It must step back by 1 instead."
            elif set(totals.tolist()) <= {0, step}:
                why = "Some sets are unchanged. A face at a limit must end one step back from it, "
                stays = "instead of clipping or staying put."
                why += "even if that is the other limit." if sides == 2 else stays
            call.require((totals == step).all(), expected, why)
        call, moves = _nudged(answer, genomes := rng.integers(1, 4, size=(200, 2, 3)), rng)
        for before, move in zip(genomes, moves):
            after = before + move
            why = f"The set {before.tolist()} became {after.tolist()}. Whether a face must turn "
            why += "back depends on that face alone."
            legal = abs(move).sum() == 1 and after.min() >= 1 and after.max() <= 3
            call.require(legal, "one step in each set, to a face from 1 to 3", why)

    def test_fair(self, answer: Answer, rng: Generator) -> None:
        """every face and both directions are equally likely"""
        _expect_plain_steps(answer, rng)
        count = 6000
        call, moves = _nudged(answer, np.full((count, 3, 4), 2), rng)
        shares = (moves != 0).mean(axis=0)
        why = "Every set moved the same face. Draw a die and a face for each set."
        call.require(np.count_nonzero(shares) != 1, "moves at every face", why)
        call.require(shares.all(), "moves at every face", why_never_moved(shares > 0))
        for (die, face), share in np.ndenumerate(shares):
            why = "Draw a die and a face for each set, all equally likely."
            call.expect_share(f"of moves at [{die}, {face}]", share, 1 / 12, count, why)
        call_of_five, reached = _nudged(answer, np.full((1000, 5, 7), 2), rng)
        why = why_never_moved(abs(reached).sum(axis=0) > 0)
        call_of_five.require(reached.any(axis=0).all(), "moves at every face", why)
        at_limits, moved = _nudged(answer, np.tile([1, 4, 4, 1], (200, 2, 1)), rng)
        legal = ((moved * [1, -1, -1, 1]).sum(axis=(1, 2)) == 1).all()
        at_limits.require(
            legal, "a step back in each set", "Faces at a limit move wrongly. Mend that first."
        )
        up, why = np.sum(moves > 0) / count, "Each set draws its own direction, up or down."
        if not up and (found := probed(answer, lambda nudge: why_never_up(nudge, rng))):
            call.fail("moves up as well as down", found)
        call.expect_share("of moves up", up, 0.5, count, why)
        why = "A face at a limit is chosen as often as any other, and the others go either way."
        call, moves = _nudged(answer, np.tile([1, 2, 3, 4], (count, 2, 1)), rng)
        for face, chance in enumerate((1 / 4, 1 / 8, 1 / 8)):
            share = np.sum(moves[:, :, face] > 0) / count
            call.expect_share(f"of sets in which a {face + 1} went up", share, chance, count, why)

    def test_generator(self, answer: Answer, rng: Generator) -> None:
        """the randomness comes from rng"""
        expect_seeded(lambda seeded: answer(np.full((20, 3, 6), 3), seeded), rng, "children")


def _populations(rng: Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Sets and their weakest links: each small gap with the worst and the best, and then any."""
    yield np.array([[[1, 1], [1, 1 + gap]] for gap in range(4)] * 2), np.repeat([0.0, 1.0], 4)
    for shape in (4, 3, 2), (150, 2, 2), (150, 3, 2), (150, 4, 6):
        weakest = rng.choice([0, 0.25, 0.5, 0.501, 0.55, 0.6, 1], size=shape[0])
        yield rng.integers(1, 7, size=shape), weakest


def _ranked(answer: Answer, rng: Generator, same_gap: bool, why: str) -> None:
    """Fail unless sets are in the promised order: those of one gap, or those of two."""
    for sets, weakest in _populations(rng):
        count = len(sets)
        fitness = answer(sets, weakest).array(count, why="Return one fitness for each set.")
        totals = sets.sum(axis=2)
        gap = np.ptp(totals, axis=1)[:, None]
        better = gap < gap.T
        if same_gap:
            better = (gap == gap.T) & (weakest[:, None] > weakest)
        for pair in np.argwhere(better & (fitness[:, None] <= fitness))[:1]:
            first, second = (
                f"totals {totals[i].tolist()} and a weakest link of {weakest[i]:g} got "
                f"{fitness[i]:.4g}"
                for i in pair
            )
            level = answer(sets, np.full(count, 0.5)).array(count)
            if not same_gap and (better & (level[:, None] <= level)).any():
                why = "Even with equal weakest links, a smaller gap does not always score higher."
            raise WrongAnswer(
                f"A set with {first}, and one with {second}; expected the first to win.\n"
                + (probed(answer, why_misranked) or why)
            )


class TestDiceEqualTotals(Exercise):
    name = "dice_equal_totals"
    open_formula = True
    hints = (
        "sets.sum(axis=2) has a row of totals for each set. Its max and min along axis=1 give "
        "the gap.",
        "Subtract a penalty from the weakest link. Gaps are whole numbers, and two weakest "
        "links can differ by as much as 1. How steep must the penalty be?",
        "Make each point of gap cost more than 1, which is the most that a weakest link can ever "
        "earn back.",
    )

    @points(2)
    def test_gap(self, answer: Answer, rng: Generator) -> None:
        """a smaller gap always wins"""
        why = "Each point of gap must cost more than any weakest link can earn."
        _ranked(answer, rng, False, why)

    def test_weakest(self, answer: Answer, rng: Generator) -> None:
        """with equal gaps, the higher weakest link wins"""
        why = "Their gaps (highest total minus lowest) are equal, so the weakest link decides."
        _ranked(answer, rng, True, why)
