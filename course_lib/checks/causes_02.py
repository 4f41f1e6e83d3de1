"""Probes that find the faulty stage of a wrong answer in lesson 02."""

import math
from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function
from course_lib.wording import counted

DISTANCES = (
    "A standard value is one coordinate of a point in any direction. The distance is "
    "sqrt(-2 * log(s)); a dart's stretch is sqrt(-2 * log(s) / s)."
)
ONE_SIDED = (
    "Nobody is below the mean. What is added to it must be a point's coordinate, with its sign, "
    "and the points must lie all round the centre: a full turn, or u and v from -1 to 1."
)


class _Level(Generator):
    """A generator whose uniform numbers all have one value, and are counted."""

    def __init__(self, level: float) -> None:
        super().__init__(np.random.PCG64(0))
        self.level, self.drawn, self.ends = level, 0, (0, 1)

    def random(self, size: Any = None) -> Any:  # type: ignore[override]
        self.drawn += 1 if size is None else int(np.prod(size))
        if self.drawn > 10_000:
            raise TimeoutError
        return self.level if size is None else np.full(size, self.level)

    def uniform(self, low: Any = 0, high: Any = 1, size: Any = None) -> Any:
        self.ends = low, high
        return low + (high - low) * self.random(size)


def _scaling_fault(terms: int, shift: float, scale: float) -> str:
    """What is wrong with (sum - shift) / scale."""
    mean, std = terms / 2, math.sqrt(terms / 12)
    if same([shift, scale], [mean / std, 1], 1e-6):
        return "Only the mean is divided. Take the mean off first, in brackets, and then divide."
    shifts = [
        (mean, ""),
        (0, "The mean of a sum, terms / 2, has not been taken off."),
        (1 / 2, "Each term adds 1/2 to the mean, so take off terms / 2."),
        (terms // 2, "terms // 2 drops the half. The mean is terms / 2."),
        (6, "6 is the mean of 12 terms only. It is terms / 2."),
        (mean * std, "Take the mean off first, in brackets, and then divide."),
        (shift, f"Such a sum has a mean of {mean}."),
    ]
    scales = [
        (std, ""),
        (1, "The sum is not divided by its standard deviation."),
        (std**2, "Do not divide by the variance. Divide by its square root."),
        (1 / std, "That multiplies by the standard deviation. Divide by it."),
        (terms / 12**0.5, "That is `terms` standard deviations. Variances add; those do not."),
        (12**-0.5, "That is the standard deviation of one term. The sum's variance is terms / 12."),
        (terms**0.5, "One term has a variance of 1/12, not of 1."),
        (terms**0.5 / 12, "The 12 belongs under the square root too."),
        (scale, f"Such a sum has a standard deviation of {std:.4g}."),
    ]
    if same(scale, terms * std, 1e-6):
        return "That takes the mean of the uniform numbers, and then treats it as their sum."
    faults = " ".join(
        next(cause for value, cause in known if same(seen, value, 1e-6))
        for seen, known in ((shift, shifts), (scale, scales))
    ).strip()
    formula = f"(sum {'-' if shift >= 0 else '+'} {abs(shift):.4g}) / {scale:.4g}"
    return faults and f"With terms={terms}, your results amount to {formula}. {faults}"


def sum_fault(bell: Function) -> str:
    """Which numbers go into a sum, and how the sum is shifted and scaled."""
    count, terms, rng = 4, 7, _Level(0.25)
    if 1 < len({*bell(400, 1, np.random.default_rng(0))}) < 120:
        return "With one term, only a few values ever come. A term is any number from 0 to 1."
    low, high = (np.array(bell(count, terms, level), float) for level in (rng, _Level(0.75)))
    if not rng.drawn or low.shape != (count,) or not np.isfinite([low, high]).all():
        return ""
    if rng.drawn != count * terms:
        return (
            f"For {count} sums of {terms} terms it draws {counted(rng.drawn, 'uniform number')}, "
            f"not {count * terms}. Each sum takes `terms` draws, and none is part of two sums."
        )
    if np.ptp(low) > 1e-9:
        return (
            f"When all the uniform numbers are alike, the results still differ: {show(low)}. "
            "Each sum must start afresh, and be shifted and scaled once."
        )
    if same(low, high):
        return ""
    scale = terms / 2 / (high[0] - low[0])
    spread = np.std(bell(500, terms, np.random.default_rng(0)))
    if spread * abs(scale) > 1.5 * math.sqrt(terms / 12):
        return "The draws do not all count alike. Each of a sum's `terms` draws is added once."
    fault = _scaling_fault(terms, round(terms / 4 - low[0] * scale, 9) + 0, scale)
    if fault and rng.ends != (0, 1):
        return f"Your terms lie in {rng.ends}, not in (0, 1). The shift and scale must fit them."
    return fault


def one_for_all(heights: Function, rng: Generator) -> str:
    """Whether a whole crowd shares its direction, or its distance."""
    crowds = [np.array(heights(100, 0, 1, rng), float) for _ in range(16)]
    if min(map(np.ptp, crowds)) == 0:
        return ""
    if {(crowd.min() < 0, crowd.max() > 0) for crowd in crowds} == {(True, False), (False, True)}:
        return "One direction serves the whole crowd, so all are on one side. Each needs its own."
    reaches = [abs(crowd).max() for crowd in crowds]
    if max(reaches) > 2 * min(reaches) and all(abs(c).max() < 1.8 * c.std() for c in crowds):
        return "One distance serves the whole crowd. Each character needs its own."
    return ""


def is_bell(values: np.ndarray) -> bool:
    """Have these the shape of a bell, whatever their mean and spread?"""
    bell = [NormalDist().inv_cdf((k + 0.5) / len(values)) for k in range(len(values))]
    gap = abs(np.sort(values - values.mean()) - np.array(bell) * values.std()).mean()
    return bool(gap < 2 * values.std() / math.sqrt(len(values)))


def _standard_fault(z: np.ndarray) -> str:
    """How these values miss the standard bell."""
    shaped = is_bell(z)
    if abs(z.mean()) > 0.1 * max(1, z.std()):
        lean = "The values lean to one side. Each is a coordinate, in a direction from a full turn."
        return f"the mean is {z.mean():.2f}. {'A bell, but off centre.' if shaped else lean}"
    if abs(z.std() - 1) > 0.07:
        factor = "The shape is a bell's, so a constant factor is wrong."
        return f"the spread is {z.std():.2f}. {factor if shaped else DISTANCES}"
    return ""


def height_fault(heights: Function, rng: Generator) -> str:
    """Whether the standard bell is wrong, or the way it is stretched and slid."""
    if shared := one_for_all(heights, rng):
        return shared
    seed = rng.integers(10**6)

    def crowd(count: int, mean: int, std: int) -> np.ndarray:
        return np.array(heights(count, mean, std, np.random.default_rng(seed)), float)

    z = crowd(4000, 0, 1)
    if np.array_equal(z, z.round()):
        return "The heights are whole numbers: they are rounded, or kept in an array of integers."
    if z.min() >= 0 and z.std() and abs(z.mean()) < 4 * z.std():
        return ONE_SIDED
    if z.min() < 0 < z.max() and (fault := _standard_fault(z)):
        return f"Even with mean=0 and std=1, {fault}"
    plain, slid, stretched = crowd(50, 0, 1), crowd(50, 100, 1), crowd(50, 0, 9)
    if not (plain.std() and same(plain, crowd(50, 0, 1))):
        return ""
    if not same(slid, plain + 100):
        moves = f"moves the heights by {show((slid - plain)[:3].round(1))}, ..."
        return f"Raising `mean` from 0 to 100 {moves} It must add just 100 to each."
    if not same(stretched, plain * 9):
        grows = f"multiplies the heights by {show((stretched / plain)[:3].round(2))}, ..."
        return f"With mean=0, raising `std` from 1 to 9 {grows} It must multiply each by 9."
    return ""


class _Overdrawn(Exception):
    """The script of a probe has run out."""


def _redrawn(redraw: Function, script: list[int], count: int, patience: int) -> tuple[Any, int]:
    """What comes of these draws between 10 and 20, and how many of them were taken."""
    left = script[::-1]

    def draw() -> float:
        if not left:
            raise _Overdrawn
        return left.pop()

    try:
        outcome = redraw(draw, 10, 20, count, patience)
    except (ValueError, _Overdrawn) as error:
        outcome = type(error)
    return outcome, len(script) - len(left)


def keeping_fault(redraw: Function) -> str:
    """What becomes of a single draw of each kind."""
    outcome, taken = _redrawn(redraw, [11, 12, 13, 14, 15, 16, 17, 18, 19], 3, 5)
    if outcome is _Overdrawn:
        return "Even when every draw is within the bounds, it draws on after `count` have come."
    if outcome is ValueError:
        return "It raises ValueError even when every draw is within the bounds."
    if not same(outcome, [11, 12, 13]) or taken != 3:
        return (
            f"Even when no draw misses it goes wrong: for 3 values from 11, 12, 13, ... it calls "
            f"draw() {counted(taken, 'time')}, and returns {show(outcome)}."
        )
    for miss, side in (5, "below `low`"), (25, "above `high`"):
        for misses in (1, 2):
            outcome, _ = _redrawn(redraw, [miss] * misses + [15] * 9, 1, 50)
            if outcome is ValueError:
                return f"It gives up at miss number {misses}, even with a patience of 50."
            if isinstance(outcome, list) and outcome != [15]:
                if misses == 2 and outcome == [miss]:
                    return "After a miss, the next draw is kept without being tested."
                return f"After a draw {side}, {miss}, it returns {show(outcome)}, not the next hit."
    return ""


def giving_up_fault(redraw: Function) -> str:
    """After how many misses in a row the answer gives up, and how."""
    if fault := keeping_fault(redraw):
        return fault
    if _redrawn(redraw, [15] * 9, 9, 4)[0] is ValueError:
        return "Hits count against `patience` too. Only misses in a row may count."
    for before, when in ([], "from the start"), ([15], "after a hit"):
        for miss, side in (25, "above `high`"), (5, "below `low`"):
            outcome, taken = _redrawn(redraw, [*before, *[miss] * 60], 2, 4)
            case, misses = f"With a patience of 4 and misses {side} {when}", taken - len(before)
            if outcome is _Overdrawn:
                return f"{case}, it never gives up: its count of misses never ends the loop."
            if outcome is not ValueError:
                return f"{case}, it returns {show(outcome)}. It must raise ValueError instead."
            if misses == 3:
                return f"{case}, it gives up one miss too soon."
            if misses != 4:
                return f"{case}, it gives up at miss number {misses}. It must do so at number 4."
    outcome, taken = _redrawn(redraw, [25, 25, 25, 15] * 3, 3, 4)
    if outcome is ValueError and taken == 4:
        return "With a patience of 4, it gives up on a hit that follows only 3 misses."
    if outcome is ValueError:
        return "Misses from before a hit still count, but a hit starts the count again, from 0."
    return ""


def spread_fault(spread: Function) -> str:
    """How the result depends on the radius, and how on the chance."""
    chances = (0.2, 0.5, 0.9)
    results = [float(spread(10, chance)) for chance in chances]
    if spread(10, 0.9) != results[-1]:
        return "The same call gives different results. Work it out; do not simulate."
    if same(results, results[:1] * 3):
        return f"The result is {show(results[0])} for a radius of 10, whatever `hit_chance` is."
    factors = [s * math.sqrt(-2 * math.log(1 - p)) / 10 for s, p in zip(results, chances)]
    if np.allclose(factors, 1, atol=0.02):
        return "It is close, but not exact: the result must be right to six digits."
    if not same(growth := spread(20, 0.9) / results[-1], 2, 1e-3):
        return (
            f"Doubling the radius multiplies your result by {growth:.3g}. It must double it: the "
            "radius is only divided by a number that depends on the chance."
        )
    if same(factors, factors[:1] * 3):
        return f"Your result is always {factors[0]:.4g} times the right one: a constant is wrong."
    if 0 < results[0] < results[1] < results[2]:
        return "Your result grows with `hit_chance`, but a gun that hits more must spread less."
    reaches = show([round(10 / result, 2) for result in results])
    return (
        f"The result does not follow that rule. For the hit chances {list(chances)}, your "
        f"radius / std is {reaches}, not [0.67, 1.18, 2.15]."
    )


def _unlike_bell(values: np.ndarray) -> str:
    """How these differ from normal numbers round 0, whatever their spread."""
    z = (values - values.mean()) / values.std()
    if abs(z).max() < 2.2:
        return "is not normal: it has no tails, like uniform numbers"
    if abs(values.mean()) > 0.12 * values.std():
        return f"has a mean of {values.mean():.2f}, not 0"
    return ""


LUCKS: list[tuple[Callable[[float], float], str]] = [
    (lambda link: 1, "The luck is not scaled down, so the spread is too wide."),
    (lambda link: 1 - link, "The luck's weight is not 1 - link."),
    (lambda link: 1 - abs(link), "The luck's weight is not 1 - abs(link)."),
    (
        lambda link: 1 - link**2,
        "1 - link**2 is the luck's variance. Its weight is the root of that.",
    ),
    (lambda link: math.sqrt(1 - link), "The link must be squared under the root."),
    (lambda link: math.sqrt(1 - abs(link)), "The link must be squared under the root."),
    (lambda link: math.sqrt(1 + link**2), "Under the root, link**2 is taken off, not added."),
]


def trait_fault(traits: Function, rng: Generator) -> str:
    """Take speed apart into its share of size and its luck, and judge each."""
    weights = {}
    for link in (-0.6, 0.8, 0.3):
        size, speed = (np.array(trait, float) for trait in traits(4000, link, rng))
        at = f"With link={link},"
        if np.array_equal(size, speed):
            return (
                f"{at} size and speed are the very same numbers. Speed must be a new array, "
                "and `b = a` does not make one."
            )
        if not size.std():
            return ""
        if fault := _unlike_bell(size):
            return f"Size itself {fault}."
        if abs(size.std() - 1) > 0.07:
            return f"{at} size itself has a spread of {size.std():.2f}. It must stay at 1."
        slope = np.cov(size, speed)[0, 1] / size.var(ddof=1)
        luck = speed - slope * size
        if luck.std() < 1e-9 < abs(luck.mean()):
            return f"{at} all orcs share one number as their luck, {luck[0]:.4g}. Draw `count`."
        if luck.std() < 1e-9:
            return "Speed is fixed by size: the orcs have no luck from separate draws of their own."
        if abs(slope - link) > 0.09 * max(1, luck.std()):
            return f"{at} size enters speed with a weight of {slope:.2f}. That must be `link`."
        if fault := _unlike_bell(luck):
            return f"Size and its share of speed are right, but the luck {fault}."
        weights[link] = float(luck.std())

    def fits(weight: Callable[[float], float]) -> bool:
        return all(abs(seen / weight(link) - 1) < 0.06 for link, seen in weights.items())

    if fits(lambda link: math.sqrt(1 - link**2)):
        return ""
    seen = ", ".join(f"{weight:.2f} for link={link}" for link, weight in weights.items())
    cause = next(
        (cause for weight, cause in LUCKS if fits(weight)), f"The luck's weight is {seen}."
    )
    return f"{cause} Variances add: link * size brings link**2, and the luck must bring the rest."
