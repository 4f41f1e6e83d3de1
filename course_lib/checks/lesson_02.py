"""Checks and hints for lesson 02, Gaussian randomness."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import NormalDist

import numpy as np
from numpy.random import Generator

from course_lib.checks import causes_02 as causes
from course_lib.checks.api import (
    Answer,
    Call,
    Exercise,
    WrongAnswer,
    expect_seeded,
    points,
    same,
    show,
)
from course_lib.checks.causes_02 import DISTANCES
from course_lib.checks.stages import probed, read_off, with_finding
from course_lib.wording import counted

READY_MADE = (
    *("gaussian", "normal", "standard_normal", "multivariate_normal", "randn"),
    *("gauss", "normalvariate", "truncnorm"),
)
TOO_MANY = "That is a draw too many."
Slips = Sequence[tuple[float, str]]
MANY = 10_000
"""Enough values to tell a bell from a triangle."""
SOME = 1_000
"""Enough to see that an argument is used."""

_large_calls: dict[tuple[Answer, tuple[float, ...]], Call] = {}


def _large(answer: Answer, *args: float, rng: Generator) -> Call:
    """A call for MANY values. Checks share it, as an answer with a plain loop is slow."""
    if (answer, args) not in _large_calls:
        _large_calls[answer, args] = answer(MANY, *args, rng)
    return _large_calls[answer, args]


def _expect_mean(
    call: Call, values: np.ndarray, mean: float, std: float, why: str, slips: Slips = ()
) -> None:
    seen, error = values.mean(), std / math.sqrt(len(values))
    slips = [(seen if math.isclose(seen, m, rel_tol=0.025) else m, cause) for m, cause in slips]
    call.expect_statistic("the mean", seen, mean, error, why, slips=slips)


def _expect_std(call: Call, values: np.ndarray, std: float, why: str, slips: Slips = ()) -> None:
    seen = values.std()
    near = sorted((abs(seen / wrong - 1), cause) for wrong, cause in slips if wrong)
    known = [(seen, cause) for gap, cause in near[:1] if gap < 4 / math.sqrt(len(values))]
    error = std / math.sqrt(2 * len(values))
    call.expect_statistic("the standard deviation", seen, std, error, why, slips=known)


def _standardised(call: Call, values: np.ndarray) -> np.ndarray:
    call.require(values.std() > 1e-9, "values that differ", "Each needs a draw of its own.")
    return (values - values.mean()) / values.std()


def _expect_bell(call: Call, values: np.ndarray, why: str) -> None:
    """Judge the shape alone, so that a wrong mean or spread is not counted twice."""
    z = _standardised(call, values)
    for limit in (1, 0.5, 2):
        what = f"within {counted(limit, 'standard deviation')} of the mean"
        call.expect_share(what, (abs(z) < limit).mean(), math.erf(limit / 2**0.5), len(z), why)
    call.expect_share("above the mean", (z > 0).mean(), 0.5, len(z), why)


def _expect_unrelated(call: Call, values: np.ndarray, why: str) -> None:
    z, what = _standardised(call, values), "the correlation between neighbours"
    call.expect_statistic(what, (z[1:] * z[:-1]).mean(), 0, 1 / math.sqrt(len(z)), why)


def _sums(answer: Answer, rng: Generator) -> Iterator[tuple[Call, np.ndarray]]:
    for terms in (3, 1, 2, 30):
        call = _large(answer, terms, rng=rng)
        yield call, call.array(MANY)
    terms = int(rng.integers(4, 13))
    call = answer(SOME, terms, rng)
    yield call, call.array(SOME)


class TestSummedBell(Exercise):
    name = "summed_bell"
    forbidden = READY_MADE
    hints = (
        "rng.random((count, terms)) has a row for each sum. Add up each row.",
        "Means add, and so do variances: the sum has mean terms / 2 and variance terms / 12.",
        "Subtract the mean, then divide by the standard deviation: the variance's square root.",
    )

    def test_mean(self, answer: Answer, rng: Generator) -> None:
        """the mean is 0"""
        answer(4, 3, rng).array(4, why="Make one sum for each of the `count` numbers.")
        for call, values in _sums(answer, rng):
            why = "A sum has the mean terms / 2, which is taken off before it is scaled."
            with read_off(answer, causes.sum_fault):
                _expect_mean(call, values, 0, max(values.std(), 1e-9), why)

    def test_spread(self, answer: Answer, rng: Generator) -> None:
        """the standard deviation is 1, for any number of terms"""
        for call, values in _sums(answer, rng):
            _standardised(call, values)
            why = "A sum has the variance terms / 12, and is divided by the square root of that."
            with read_off(answer, causes.sum_fault):
                _expect_std(call, values, 1, why)

    def test_shape(self, answer: Answer, rng: Generator) -> None:
        """one term is flat, two make a triangle, thirty make a bell"""
        with read_off(answer, causes.sum_fault):
            why = "Each number must be the sum of exactly `terms` separate uniform numbers."
            for terms, share in ((1, 3**-0.5), (2, 1 - (1 - 6**-0.5) ** 2), (30, 0.681)):
                call = _large(answer, terms, rng=rng)
                near = (abs(_standardised(call, call.array(MANY))) < 1).mean()
                call.expect_share("within 1 standard deviation of the mean", near, share, MANY, why)
            _expect_unrelated(call, call.array(MANY), "No uniform number is part of two sums.")

    def test_single(self, answer: Answer, rng: Generator) -> None:
        """small batches are random too, and come from rng"""
        first, second = answer(2, 5, rng), answer(2, 5, rng)
        why = "It gave the same twice, so it does not draw afresh from `rng`."
        if abs(first.array(2).sum()) < 1e-9:
            why = "Use the mean and standard deviation that theory gives, not those of your sums."
        differ = abs(abs(first.array(2)) - abs(second.array(2))).max() > 1e-9
        differ = differ and abs(first.array(2).sum()) > 1e-12
        second.require(differ, "new values each time", why)
        answer(1, 5, rng).array(1)
        expect_seeded(lambda seeded: answer(5, 4, seeded), rng, "values")


def _expect_tails(answer: Answer, rng: Generator) -> None:
    """The fourth power of a normal number has a mean of 3; that of a sum of n has 3 - 1.2 / n."""
    call, enough = _large(answer, 170, 8, rng=rng), time.process_time() + 2
    crowds = [_heights(call)]
    while len(crowds) < 20 and time.process_time() < enough:  # a slow answer is not a wrong one
        crowds.append(_heights(answer(MANY, 170, 8, rng)))
    z = _standardised(call, np.concatenate(crowds))
    fourth = min(float(np.mean(z**4)), 3)
    summed = "The tails are too thin, as those of a sum of uniform numbers are, or of clipped "
    summed += "values. That is only nearly normal: use an exact method."
    what = f"over {counted(len(crowds), 'call')}, the kurtosis (the weight of the tails)"
    call.expect_statistic(what, fourth, 3, math.sqrt(24 / len(z)), slips=[(fourth, summed)])


def _without_nan(call: Call) -> Call:
    heights = call.value
    nans = [h != h for h in heights if isinstance(h, float)] if isinstance(heights, list) else []
    if len(nans) > 20 and any(nans):
        share = sum(nans) / len(nans)
        why = f"{share:.0%} are nan, as the root or logarithm of a negative number is. "
        if len(nans) >= SOME and abs(share - (1 - math.pi / 4)) < 0.07:
            why += "That is the share of darts outside the disc, where -2 * log(s) is negative."
        else:
            why += "With s from 0 to 1, -2 * log(s) is positive. Only that goes under the root "
            why += "of the distance, and the minus is part of it."
        call.fail("numbers, not nan", why)
    return call


def _heights(call: Call) -> np.ndarray:
    """The heights of a crowd; a miscount is another check's business."""
    count, heights = call.args[0], _without_nan(call).array(None)
    call.require(len(heights) > count / 4, f"{count:,} heights")
    return heights


SHARED = "One uniform number sets both the distance and the direction. Each needs its own draw."


def _misshapen(heights: np.ndarray) -> str:
    """The known mistake, if there is one, that gives these heights their shape."""
    if len(heights) < MANY or heights.std() < 1e-9:
        return ""
    seen = np.sort((heights - heights.mean()) / heights.std())

    def gap(values: np.ndarray) -> float:
        """The mean distance between like quantiles, with the mean and the spread set aside."""
        places = ((np.arange(len(seen)) + 0.5) / len(seen) * len(values)).astype(int)
        return float(abs(np.sort(values - values.mean())[places] / values.std() - seen).mean())

    s = (np.arange(50_000) + 0.5) / 50_000
    distance = np.sqrt(-2 * np.log(s))
    across = np.cos(np.pi * (1 + 5**0.5) * np.arange(len(s)))  # golden angles: an even spread
    shapes = [
        (distance * np.cos(2 * np.pi * s), SHARED),
        (distance * np.sin(2 * np.pi * s), SHARED),
        (-distance * np.sin(2 * np.pi * s), SHARED),
        (s, "The values are spread evenly, as uniform numbers are. That is no bell."),
        (across, "All points are equally far from the centre. Each needs a distance of its own."),
        (s * across, "The distance is uniform. Turn the uniform number into a distance first."),
        (s**0.5 * across, "The points fill a disc evenly: their distance lacks its logarithm."),
        (s**0.5 * distance * across, f"Darts are stretched by the distance alone. {DISTANCES}"),
        (distance**2 * across, "The distance is the square root of -2 * log(s)."),
    ]
    nearest, cause = min((gap(values), cause) for values, cause in shapes)
    return cause if nearest < 0.03 and gap(distance * across) > 0.06 else ""


class TestCrowdHeights(Exercise):
    name = "crowd_heights"
    forbidden = READY_MADE
    hints = (
        "Each character needs a point of the round cloud: a distance, and a direction. Either "
        "coordinate of that point comes from the standard bell.",
        "The lesson turns a uniform number into a distance; keep that number above 0, which has "
        "no logarithm. The direction is uniform over a full turn.",
        "Take one coordinate of each point. Stretch those numbers by the standard deviation "
        "first, and slide them to the mean afterwards.",
    )

    def test_count(self, answer: Answer, rng: Generator) -> None:
        """one height for each character"""
        for count in (100, 3, 1, 2 * int(rng.integers(3, 50)) + 1):
            why = "There are `count` heights, even or odd. If you make values in pairs, or throw "
            why += "some away, go on until you have enough, and drop any spare one."
            _without_nan(answer(count, 170, 8, rng)).array(count, why=why)

    def test_mean_and_spread(self, answer: Answer, rng: Generator) -> None:
        """the mean and standard deviation asked for"""
        probe = partial(causes.height_fault, rng=rng)
        children = answer(SOME, int(rng.integers(90, 130)), int(rng.integers(3, 7)), rng)
        for call in _large(answer, 170, 8, rng=rng), children:
            heights, (mean, std) = _heights(call), call.args[1:3]
            if mean <= heights.min() < mean + std and heights.std() > 0:
                why = _misshapen(heights) or probed(answer, probe) or causes.ONE_SIDED
                call.fail("heights on both sides of the mean", why)
            slips = [
                (mean * std, "Multiply by `std` first, and add `mean` afterwards."),
                (0, "The bell is still centred on 0. Add `mean`."),
                (std, "`mean` and `std` have changed places."),
            ]
            shape = _misshapen(heights)
            if shape == SHARED and abs(heights.mean() - mean) < std:
                slips = [(heights.mean(), shape)]
            why = "Directions span a full turn and are drawn apart from distances. Then add `mean`."
            with read_off(answer, probe):
                _expect_mean(call, heights, mean, max(std, heights.std()), why, slips)
            slips = [
                (std**2, "Multiply by the standard deviation, not by the variance."),
                (std**0.5, "`std` is the standard deviation already. It needs no square root."),
                (1, "That is the standard bell. Multiply it by `std`."),
                (std / 2**0.5, f"The spread is too small by the root of 2. {DISTANCES}"),
                (std * 2**0.5, f"The spread is too large by the root of 2. {DISTANCES}"),
                (std / math.log(10) ** 0.5, "Use the natural logarithm, np.log."),
            ]
            if not causes.is_bell(heights):
                slips = [(heights.std(), shape)] if shape else []
            with read_off(answer, probe):
                _expect_std(call, heights, std, f"{DISTANCES} Then all is times `std`.", slips)

    @points(2)
    def test_bell(self, answer: Answer, rng: Generator) -> None:
        """the heights make a bell"""
        call = _large(answer, 170, 8, rng=rng)
        shape = _misshapen(_heights(call))
        call.require(not shape, "heights that make a bell", shape)
        with read_off(answer, partial(causes.height_fault, rng=rng)):
            _expect_bell(call, _heights(call), DISTANCES)
        _expect_tails(answer, rng)

    def test_independent(self, answer: Answer, rng: Generator) -> None:
        """each height is a fresh draw from rng"""
        call = _large(answer, 170, 8, rng=rng)
        heights = _heights(call)
        why = "Some values come many times. Every height needs a draw of its own."
        if np.allclose(heights, heights.round(2), rtol=0, atol=1e-9):
            why = "The heights have been rounded. Leave them as they are."
        call.require(len(set(heights)) > 0.95 * len(heights), "no twins", why)
        why = "One height tells you nothing about the next: they are not sorted or mirrored."
        _expect_unrelated(call, heights, why)
        gaps = set(abs(heights - 170).round(9))
        why = "Heights come in pairs, one as far above the mean as the other is below it."
        call.require(len(gaps) > 0.75 * len(heights), "no mirror images", why)
        expect_seeded(lambda seeded: answer(6, 170, 8, seeded), rng, "values")


class _Draws:
    """A `draw` that gives known values, and counts how many were taken."""

    def __init__(self, values: Sequence[float], shown: int | None = None) -> None:
        self.values, self.shown, self.taken = values, shown, 0

    def __call__(self) -> float:
        if self.taken == len(self.values):
            raise WrongAnswer(
                f"draw() had given {show(self.values)}, and was called again.\n"
                f"{TOO_MANY} Call it once a try; stop as soon as you have `count` "
                "values, and raise ValueError as soon as the misses in a row reach `patience`."
            )
        self.taken += 1
        return self.values[self.taken - 1]

    def __repr__(self) -> str:
        return f"<draw giving {show(self.values[: self.shown])}>"


def _drawn_twice(values: list[int], high: int) -> list[int]:
    draws = iter(values)
    return [next(draws, 1) for value in draws if 0 <= value <= high]


def _expect_kept(answer: Answer, values: list[int], high: int, patience: int, why: str) -> None:
    kept = [value for value in values if 0 <= value <= high]
    count, given = len(kept), values + [1] * 30
    draws = _Draws(given, shown=len(values))
    try:
        with read_off(answer, causes.keeping_fault, TOO_MANY):
            call = answer(draws, 0, high, count, patience)
    except ValueError:
        why = f"It had drawn {given[: draws.taken]}. Give up only after `patience` misses in a row."
        why = probed(answer, causes.giving_up_fault) or why
        label = f"redraw_within({draws}, 0, {high}, {count}, {patience})"
        raise WrongAnswer(f"{label} raised ValueError; expected {kept}.\n{why}") from None

    def first(keep: Callable[[int], bool]) -> list[int]:
        return [value for value in given if keep(value)][:count]

    bounds = "The bounds themselves count: use <=."
    slips = [
        ([min(max(v, 0), high) for v in given[:count]], "That is clamping. Throw a miss away."),
        (first(lambda v: 0 < v < high), bounds),
        (first(lambda v: 0 <= v < high), bounds),
        (first(lambda v: 0 < v <= high), bounds),
        (given[:count], "That keeps every draw. A value must be within both bounds, not either."),
        (first(lambda v: v <= high), "That keeps values below `low`."),
        (first(lambda v: v >= 0), "That keeps values above `high`."),
        (
            [value for value in given[:count] if 0 <= value <= high],
            "That draws `count` times. Go on until `count` values have been kept.",
        ),
        ([*kept, 1], "That is one value too many. Stop as soon as you have `count`."),
        (
            _drawn_twice(given, high)[:count],
            "The value kept is not the one tested: draw once a try.",
        ),
        (sorted(kept), "Keep the values in the order in which they came."),
    ]
    if draws.taken > len(values) + 2:
        why = f"Call draw() once a try, and test and keep that value. It drew {draws.taken} times."
    call.expect(kept, with_finding(why, answer, call.raw, kept, causes.keeping_fault), slips=slips)
    expected = f"{len(values)} calls of draw(), not {draws.taken}"
    call.require(draws.taken == len(values), expected, "Stop as soon as you have enough.")


class TestRedrawWithin(Exercise):
    name = "redraw_within"
    hints = (
        "Keep a list of the values so far, and loop while it is shorter than `count`.",
        "Call draw() once each time round, and keep what it gives in a variable.",
        "Count the misses, and set that count back to 0 at each hit. When it reaches "
        '`patience`, raise ValueError("...").',
    )

    def test_keeps(self, answer: Answer, rng: Generator) -> None:
        """keeps what is within the bounds, in order"""
        why = "Call draw() once a try, and keep the value if it is within both bounds."
        _expect_kept(answer, [5, 12, -3, 2, 11, 7], 10, 100, why)
        _expect_kept(answer, [*(2 * rng.integers(-5, 15, size=12) + 1).tolist(), 3], 20, 100, why)

    def test_edges(self, answer: Answer) -> None:
        """a value on a bound is allowed"""
        _expect_kept(answer, [0, 4, 10], 10, 100, "A value equal to a bound is kept.")
        why = "Keep each value from `low` to `high` as it is. They can be any numbers."
        for values, low, high in ([-2.5, -3, 0, 1.75, 1.5], -2.5, 1.5), ([3, 4.5, 5, 5.25], 5, 6):
            kept = [value for value in values if low <= value <= high]
            draws = _Draws(values + [high] * 30, shown=len(values))
            call = answer(draws, low, high, len(kept), 100)
            call.expect(kept, with_finding(why, answer, call.raw, kept, causes.keeping_fault))

    def test_gives_up(self, answer: Answer, rng: Generator) -> None:
        """gives up when its patience runs out"""
        why = "Raise ValueError as soon as `patience` draws in a row have missed."
        for hits, patience in ([5], 2), ([], 2), ([5], 1), ([5], int(rng.integers(3, 9))):
            misses = rng.integers(11, 20, size=patience) * (-1) ** np.arange(patience)
            draws = _Draws([*hits, *misses.tolist()])
            with read_off(answer, causes.giving_up_fault, why, TOO_MANY):
                answer.refuses(ValueError, draws, 0, 10, 2, patience, why=why)
                if draws.taken < len(draws.values):
                    raise WrongAnswer(
                        f"redraw_within({draws}, 0, 10, 2, {patience}) gave up after only "
                        f"{draws.taken} draws.\n{why}"
                    )

    def test_persists(self, answer: Answer, rng: Generator) -> None:
        """a hit restores its patience"""
        why = "Only misses in a row count against `patience`."
        _expect_kept(answer, [12, 5, -3, 7], 10, 2, why)
        patience = int(rng.integers(3, 7))
        _expect_kept(answer, ([15] * (patience - 1) + [4]) * 3, 10, patience, why)


def _expect_spread(answer: Answer, radius: float, chance: float) -> None:
    def reach(miss_chance: float) -> float:
        return math.sqrt(-2 * math.log(miss_chance))

    def one_axis(below: float) -> float:
        return radius / (NormalDist().inv_cdf(below) or math.nan)

    miss = 1 - chance
    right = radius / reach(miss)
    round_target = "That is for errors along one line. The target is round, and has two axes."
    call = answer(radius, chance)
    rule = "The share of shots that miss is exp(-r**2 / 2), where r = radius / std."
    call.expect(
        right,
        rule if same(call.raw, right, 1e-6) else f"{rule}\n{probed(answer, causes.spread_fault)}",
        slips=[
            (radius / reach(chance), "exp(-r**2 / 2) is the chance to miss, not to hit."),
            (radius * reach(miss), "The radius is r standard deviations, so std = radius / r."),
            (1 / right, "That is upside down: std = radius / r."),
            (reach(miss), "That is r, the radius in standard deviations. std = radius / r."),
            (right**2, "That is the variance. Take its square root."),
            (radius / reach(miss) ** 2, "-2 * log(miss) is r squared. Take its square root."),
            (math.sqrt(radius) / reach(miss), "Under the square root, the radius is squared."),
            (right * math.sqrt(2), "The 2 of exp(-r**2 / 2) is missing: r**2 is -2 * log(miss)."),
            (right * 2, "That is twice too large: r**2 is -2 * log(miss), and std is radius / r."),
            (right / math.sqrt(2), "The 2 of exp(-r**2 / 2) belongs under the square root, once."),
            (right * math.sqrt(math.log(10)), "Use the natural logarithm, math.log."),
            (right * math.sqrt(math.log(2)), "Use the natural logarithm, math.log."),
            (one_axis((1 + chance) / 2), round_target),
            (one_axis(chance), round_target),
            (one_axis((1 + chance**0.5) / 2), "That is for a square target. This one is round."),
        ],
        tolerance=1e-6,
    )


class TestGunSpread(Exercise):
    name = "gun_spread"
    hints = (
        "The polar method rested on one fact: the share of a round cloud that lies more than r "
        "standard deviations from its centre is exp(-r**2 / 2).",
        "Those are the misses. So 1 - hit_chance = exp(-r**2 / 2). Solve that for r.",
        "Take the natural logarithm of both sides to free r. The target's radius is r standard "
        "deviations.",
    )

    def test_example(self, answer: Answer) -> None:
        """nine hits in ten"""
        _expect_spread(answer, 20, 0.9)

    @points(2)
    def test_any(self, answer: Answer, rng: Generator) -> None:
        """any target, and any chance"""
        for chance in (0.01, 0.999, *rng.uniform(0.05, 0.95, size=4).round(2).tolist()):
            _expect_spread(answer, int(rng.integers(2, 60)), chance)


LINKS = (-0.6, 0.8)


def _traits(answer: Answer, link: float, rng: Generator) -> list[tuple[Call, np.ndarray]]:
    call = _large(answer, link, rng=rng) if link in LINKS else answer(SOME, link, rng)
    parts = call.parts(2, "a pair of arrays, (size, speed)")
    return [(part, part.array(call.args[0])) for part in parts]


class TestLinkedTraits(Exercise):
    name = "linked_traits"
    hints = (
        "Draw two arrays with gaussian(size=count, rng=rng): one for size, and one for luck.",
        "Speed is link * size + k * luck, for some k. Multiplying by a number multiplies the "
        "variance by its square, and variances add.",
        "So link**2 + k**2 must be 1.",
    )

    def test_link(self, answer: Answer, rng: Generator) -> None:
        """speed follows size, as strongly as `link` says"""
        for link in (*LINKS, 0, 1, -1, round(rng.uniform(0.2, 0.9), 2)):
            (call, size), (speed_call, speed) = _traits(answer, link, rng)
            _standardised(call, size)
            slope = np.cov(size, speed)[0, 1] / size.var(ddof=1)
            why = "Speed is link * size plus luck, and the luck needs a draw of its own."
            what = "the rise in speed for each unit of size"
            rest = math.sqrt(1 - link**2)
            slips = [
                (
                    0,
                    "Speed does not follow the size that you return. Build it from that array.",
                ),
                (link + rest, "The luck is the size again. It needs a draw of its own."),
                (abs(link), "A negative link must make large orcs slow: keep its sign."),
                (
                    link / math.hypot(1, link),
                    "Scale the luck alone, not the whole speed.",
                ),
            ]
            error = max(1, speed.std()) / math.sqrt(len(size))
            with read_off(answer, partial(causes.trait_fault, rng=rng)):
                speed_call.expect_statistic(what, slope, link, error, why, slips=slips)

    @points(2)
    def test_bells(self, answer: Answer, rng: Generator) -> None:
        """both traits are bells with mean 0 and standard deviation 1"""
        reasons = (
            "Size is normal, with a mean of 0 and a standard deviation of 1.",
            "Variances add: link * size brings link**2, and the luck must bring the rest.",
        )
        for link in LINKS:
            for (call, values), why in zip(_traits(answer, link, rng), reasons):
                _standardised(call, values)
                uniform = "Those are uniform numbers from 0 to 1. Draw normal ones."
                call.require(values.min() < 0 or values.max() > 1, "a bell round 0", uniform)
                with read_off(answer, partial(causes.trait_fault, rng=rng)):
                    _expect_mean(call, values, 0, max(1, values.std()), "Both have a mean of 0.")
                    _expect_std(call, values, 1, why)
                    _expect_bell(call, values, "Both size and luck must be normal.")

    def test_generator(self, answer: Answer, rng: Generator) -> None:
        """the randomness comes from rng"""
        expect_seeded(lambda seeded: answer(4, 0.5, seeded), rng, "values")
