"""Checks and hints for lesson 04, Perlin noise."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, product
from operator import mul, sub
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from course_lib.checks.api import Answer, Exercise, points, show
from course_lib.checks.causes_04 import (
    ON_A_LEVEL,
    band_causes,
    probe_bands,
    probe_cube,
    probe_guard,
    probe_loop,
    probe_ridges,
)
from course_lib.checks.causes_04 import fade as _fade
from course_lib.checks.stages import probed, with_finding


def _cubic(t: float) -> float:
    return 3 * t**2 - 2 * t**3


def _expect_looped(answer: Answer, heights: list[int], x: float) -> None:
    size, floor = len(heights), math.floor(x)

    def noise(cell: int, after: int, fade: Callable[[float], float], at: float = x) -> float:
        left = heights[cell % size]
        return left + fade(at - cell) * (heights[after % size] - left)

    cells = {"": floor, "A negative x must round down, away from 0; int and trunc do not.": int(x)}
    fades = {"": _fade, "That is the cubic fade, not the quintic.": _cubic}
    slips = [
        (noise(floor, floor + 1, float), "That is a straight line. Use the fade."),
        (noise(math.ceil(x), math.ceil(x) + 1, _fade), "The cell is x rounded down, not up."),
        (noise(round(x), round(x) + 1, _fade), "The cell is x rounded down, not to the nearest."),
        (
            noise(int(abs(x)), int(abs(x)) + 1, _fade, abs(x)),
            "abs mirrors the noise at 0. It must carry on in the same way below 0.",
        ),
        (
            noise(int(x) - (x < 0), int(x) - (x < 0) + 1, _fade),
            "A negative whole number is its own cell.",
        ),
    ]
    for (bad_cell, cell), (bad_fade, fade) in product(cells.items(), fades.items()):
        seam = "To the right of the last height comes the first again."
        for bad_seam, after in ("", cell + 1), (seam, min(cell % size + 1, size - 1)):
            faults = [fault for fault in (bad_cell, bad_seam, bad_fade) if fault]
            if len(faults) == 1 or (faults and x < 0 and x % 0.5):
                slips.append((noise(cell, after, fade), " ".join(faults)))
    why = "Blend the heights on both sides of x with the quintic fade."
    call = answer(heights, x)
    right = noise(floor, floor + 1, _fade)
    call.expect(right, with_finding(why, answer, call.raw, right, probe_loop), slips=slips)


class TestLoopingNoise(Exercise):
    name = "looping_noise"
    debugging = True
    hints = (
        "Each failing check points to one fault. Work out cell, t, left and right by hand for "
        "the call that it shows.",
        "t must be from 0 to 1, even for x = -0.5. And which height follows the last one?",
        "The cell must round down, even below 0. The right-hand height must wrap round as the "
        "left-hand one does. Compare the fade with the lesson's.",
    )

    def test_fade(self, answer: Answer, rng: Generator) -> None:
        """blends with the quintic fade"""
        _expect_looped(answer, [0, 8, 4], 0.25)
        for x in (2, *rng.uniform(0, 5, size=4).round(2).tolist()):
            _expect_looped(answer, rng.permutation(7).tolist(), x)

    def test_seam(self, answer: Answer, rng: Generator) -> None:
        """the last height blends into the first"""
        _expect_looped(answer, [0, 8, 4], 2.5)
        for length in (1, 2, 5):
            x = length * int(rng.integers(2, 50)) - 0.5
            _expect_looped(answer, rng.permutation(9)[:length].tolist(), x)

    def test_negative(self, answer: Answer, rng: Generator) -> None:
        """carries on below 0"""
        _expect_looped(answer, [0, 8, 4], -1.5)
        for x in (-2, -3.5, -5 * int(rng.integers(1, 20)) - 2.5):
            _expect_looped(answer, rng.permutation(9)[:5].tolist(), x)

    def test_anywhere(self, answer: Answer, rng: Generator) -> None:
        """all three together"""
        for x in (-0.25, *rng.uniform(-40, 40, size=8).round(2).tolist()):
            _expect_looped(answer, rng.permutation(9)[:4].tolist(), x)


def _cube(
    arrows: np.ndarray,
    point: list[float],
    ease: Callable[[float], float] = _fade,
    step: Callable[[float, int], float] = sub,
    blend: tuple[int, ...] = (0, 1, 2),
) -> float:
    """The noise, or a mistaken one: `blend` names the coordinate by which each axis blends."""
    total, eased = 0.0, [ease(point[axis]) for axis in blend]
    for corner in product((0, 1), repeat=3):
        weight = math.prod(t if c else 1 - t for t, c in zip(eased, corner))
        total += weight * sum(map(mul, arrows[corner].tolist(), map(step, point, corner)))
    return total


class _Named(str):
    """Stands for an argument in feedback."""

    def __repr__(self) -> str:
        return str(self)


def _lone_arrow(corner: tuple[int, ...], arrow: ArrayLike) -> np.ndarray:
    arrows = np.zeros((2, 2, 2, 3))
    arrows[corner] = arrow
    return arrows


def _expect_cube(answer: Answer, arrows: np.ndarray, point: list[float]) -> None:
    def ramps(step: Callable[[float, int], float]) -> float:
        return _cube(arrows, point, step=step)

    why = "Blend the ramps of the eight corners along each axis, with the fade."
    right = _cube(arrows, point)
    call = answer(arrows, *point)
    given = [f"{list(c)} = {show(arrows[c])}" for c in np.ndindex(2, 2, 2) if arrows[c].any()]
    if len(given) == 1:  # the whole array is too long to read
        call = replace(call, args=(_Named(f"<all 0 but arrows{given[0]}>"), *point))
    call.expect(
        right,
        with_finding(why, answer, call.raw, right, probe_cube),
        slips=[
            (ramps(lambda t, _: t), "Measure each ramp from its own corner: x - i, not x."),
            (-right, "A ramp runs from the corner to the point: x - i, not i - x."),
            (ramps(lambda t, c: abs(t - c)), "The step from a corner keeps its sign: x - i."),
            (ramps(lambda t, c: _fade(t) - c), "Fade the weights only. The ramps use x itself."),
            (ramps(lambda _, c: 1), "Multiply each gradient by the step from its corner."),
            (_cube(arrows * [1, 1, 0], point), "The ramp's third part, along z, is missing."),
            (_cube(arrows, point, _cubic), "That is the cubic fade, not the quintic."),
            (_cube(arrows, point, lambda _: 0.5), "That is a plain average. Weight by the fade."),
            (8 * _cube(arrows, point, lambda _: 0.5), "That adds the ramps without weights."),
            (right / 8, "The weights add up to 1 already. Do not divide by 8."),
            (_cube(arrows * [[1], [0]], point), "The four corners at z = 1 are left out."),
            *(
                (_cube(arrows, point, blend=axes), "Each axis must blend by its own coordinate.")
                for axes in ((1, 0, 2), (2, 1, 0), (0, 2, 1), (0, 0, 0), (0, 1, 1), (0, 1, 0))
            ),
            ((right + 1) / 2, "Do not shift or scale the result."),
            (_cube(arrows, point, float), "Blend by fade(x), not by x itself."),
            (_cube(arrows, point, lambda t: 1 - _fade(t)), "The nearer corner gets more say."),
            (_cube(arrows.transpose(2, 1, 0, 3), point), "The corner is arrows[i, j, k]: x first."),
            (right + 0.5, "Do not add 0.5 here."),
        ],
    )


class TestGradientCube(Exercise):
    name = "gradient_cube"
    forbidden = ("Perlin",)
    hints = (
        "Start with ramp(i, j, k): the corner's gradient times the step from that corner to the "
        "point, (x - i, y - j, z - k), added up over the three axes.",
        "The face k = 0 is the lesson's square: two blends along x, then one along y.",
        "Do that for k = 0 and for k = 1, and blend the two results by fade(z).",
    )

    def test_centre(self, answer: Answer, rng: Generator) -> None:
        """at the centre, all eight ramps count equally"""
        for corner in product((0, 1), repeat=3):
            for arrow in np.eye(3):
                _expect_cube(answer, _lone_arrow(corner, arrow), [0.5] * 3)
        for _ in range(3):
            _expect_cube(answer, rng.integers(-9, 10, size=(2, 2, 2, 3)) / 10, [0.5] * 3)

    def test_edges(self, answer: Answer, rng: Generator) -> None:
        """along an edge, only its two ends count"""
        for point in [0.25, 0, 0], [1, 0.25, 0], [0, 1, 0.75], [1.0, 1.0, 1.0]:
            nearest = tuple(round(t) for t in point)
            _expect_cube(answer, _lone_arrow(nearest, [1, 1, 1]), point)
            _expect_cube(answer, rng.uniform(-1, 1, size=(2, 2, 2, 3)).round(3), point)

    @points(2)
    def test_anywhere(self, answer: Answer, rng: Generator) -> None:
        """anywhere in the cube"""
        for corner in product((0, 1), repeat=3):
            _expect_cube(answer, _lone_arrow(corner, [1, 1, 1]), [0.1, 0.3, 0.8])
        for point in rng.random((6, 3)).round(2).tolist():
            _expect_cube(answer, rng.uniform(-1, 1, size=(2, 2, 2, 3)).round(3), point)


class _Wave:
    """A stand-in for noise that a student can work out by hand."""

    def __call__(self, x: Any) -> Any:
        return (1 + np.sin(x)) / 2

    def __repr__(self) -> str:
        return "lambda x: (1 + sin(x)) / 2"


def _expect_ridges(answer: Answer, x: float, octaves: int, persistence: float, why: str) -> None:
    def fold(values: Any) -> Any:
        return 1 - abs(2 * values - 1)

    noise, steps = _Wave(), np.arange(octaves)
    values, weights = noise(x * 2.0**steps), persistence**steps
    shares, folded = weights / weights.sum(), fold(values)
    total, even = weights @ folded, np.append(1, np.full(octaves - 1, persistence))
    call = answer(noise, x, octaves, persistence)
    call.expect(
        shares @ folded,
        with_finding(why, answer, call.raw, shares @ folded, probe_ridges),
        slips=[
            (1 - shares @ folded, "That makes valleys: 0.5 must become 1, not 0."),
            (shares @ values, "The octaves have not been folded."),
            (shares @ (1 - abs(values - 0.5)), "That fold takes 0 and 1 to 0.5. Double the gap."),
            (shares @ folded / 2, "That fold takes 0.5 to 0.5, not to 1. Double it."),
            (shares @ abs(values - 0.5), "That fold makes valleys, and only half as deep."),
            (shares @ (1 - values), "1 - abs(value) is for noise from -1 to 1. This is 0 to 1."),
            (shares @ (2 - 2 * values), "Both sides of 0.5 must slope down: use abs()."),
            (shares @ (4 * values * (1 - values)), "That fold is a curve. Use two straight lines."),
            (total, "Divide by the sum of the weights, to stay within 0 to 1."),
            (total / (weights.sum() + 1), "The sum of the weights is 1 too high. Start it at 0."),
            (total / octaves, "Divide by the sum of the weights, not by the number of octaves."),
            (total / weights[-1], "Divide by the sum of the weights, not by the last one."),
            (total / weights.sum() / persistence, "The divisor's weights start one step late."),
            (total / weights.sum() * persistence, "The first weight is 1, in both sums."),
            (folded.mean(), "The octaves all have one weight. Octave n has persistence**n."),
            (even @ folded / even.sum(), "Each weight is the one before it times `persistence`."),
            (folded.sum() / weights.sum(), "Multiply each folded value by its weight."),
            (fold(shares @ values), "Fold each octave, not their average."),
            (shares @ fold(noise(x * (steps + 1))), "The frequency doubles: 1, 2, 4, not 1, 2, 3."),
            (shares @ fold(noise(x * 2 * steps)), "The frequency is 2**n, not 2 * n."),
            (shares @ fold(noise(x * steps**2)), "The frequency is 2**n, not n**2."),
            (shares @ fold(noise(x * 2.0 ** (steps + 1))), "The first octave reads x, not 2x."),
            (shares @ fold(noise(x / 2.0**steps)), "The frequency doubles; it does not halve."),
        ],
    )


class TestRidgedOctaves(Exercise):
    name = "ridged_octaves"
    hints = (
        "abs(value - 0.5) is 0 in the middle and 0.5 at both ends. Stretch it and turn it over.",
        "Octave number n, counting from 0, reads noise(x * 2**n) and has weight persistence**n.",
        "Keep two running totals: each folded value times its weight, and the weights alone. "
        "Divide the one by the other at the end.",
    )

    def test_fold(self, answer: Answer, rng: Generator) -> None:
        """one octave is folded"""
        for x in (0, 1, -1, round(rng.uniform(2, 9), 2)):
            _expect_ridges(answer, x, 1, 0.5, "0.5 folds to 1; 0.25 and 0.75 to 0.5; 0 and 1 to 0.")

    @points(2)
    def test_octaves(self, answer: Answer, rng: Generator) -> None:
        """octaves are folded, weighted and averaged"""
        why = "Octave n, counting from 0, reads noise(x * 2**n) and has weight persistence**n."
        for octaves, persistence in (
            (2, 0.5),
            (3, 0.5),
            (4, 1.0),
            (6, round(rng.uniform(0.2, 0.8), 2)),
        ):
            _expect_ridges(answer, 2, octaves, persistence, why)
            _expect_ridges(answer, round(rng.uniform(-9, 9), 2), octaves, persistence, why)


BORDERS = "Exactly on a level, nothing changes: use < and >."


def _expect_guard(answer: Answer, levels: list[float], doze: float, wake: float, why: str) -> None:
    def states(step: Callable[[bool, float], bool], awake: bool = True) -> list[bool]:
        return list(accumulate(levels, step, initial=awake))[1:]

    def steady(awake: bool, level: float) -> bool:
        return level > wake or (awake and level >= doze)

    right = states(steady)
    remember = "Yours goes by one level alone. Between the two he stays as he was: test both, and "
    remember += "keep his state in a variable that lasts from one moment to the next."
    slips = [
        (states(steady, False), "He is awake before the first moment."),
        ([True, *right[:-1]], "Change his state first, and record it afterwards."),
        ([True, *right], "The state before the first moment is not part of the result."),
        ([level >= doze for level in levels], remember),
        ([level > doze for level in levels], remember),
        ([level > wake for level in levels], remember),
        (
            [state for state, level in zip(right, levels) if not doze <= level <= wake],
            "A moment between the two levels needs an entry too.",
        ),
        (
            [state for state, before in zip(right, [True, *right]) if state != before],
            "Record his state at every moment, not only when it changes.",
        ),
        (states(lambda was, x: x > wake or (was and x > doze)), BORDERS),
        (states(lambda was, x: x >= wake or (was and x >= doze)), BORDERS),
        (states(lambda was, x: x > doze and (was or x >= wake)), BORDERS),
        (
            states(lambda was, x: x >= wake if was else x > doze),
            "Between the levels his state flips, as when `doze` and `wake` are swapped.",
        ),
        (states(lambda was, x: was and x >= doze), "He never wakes again, even above `wake`."),
        ([not state for state in right], "That is the wrong way round: True means awake."),
        (right[-1], "That is only his last state. Return one for each moment."),
    ]
    call = answer(levels, doze, wake)
    call.expect(right, with_finding(why, answer, call.raw, right, probe_guard), slips=slips)


class TestSteadyGuard(Exercise):
    name = "steady_guard"
    hints = (
        "The same attention can mean awake or asleep, so no mask will do: you need a loop.",
        "Keep a variable `awake`, which starts as True and lasts from one moment to the next.",
        "At each moment, first see whether the level changes his state. Then note the state, "
        "whether it changed or not.",
    )

    def test_clear_cases(self, answer: Answer) -> None:
        """asleep when attention is low, awake when it is high"""
        why = "From the first moment on, he is asleep (False) below `doze` and awake above `wake`."
        _expect_guard(answer, [0.9, 0.1, 0.2, 0.8], 0.4, 0.5, why)
        _expect_guard(answer, [0.1], 0.4, 0.5, why)
        answer([], 0.4, 0.5).expect([], "There is one entry for each moment, and no other.")

    @points(2)
    def test_memory(self, answer: Answer, rng: Generator) -> None:
        """in between, he stays as he was"""
        why = "Only a level below `doze` or above `wake` changes his state."
        _expect_guard(answer, [0.45, 0.3, 0.45, 0.6, 0.45], 0.4, 0.5, why)
        for _ in range(5):
            _expect_guard(answer, rng.random(12).round(2).tolist(), 0.255, 0.705, why)

    def test_borders(self, answer: Answer) -> None:
        """exactly on a level, nothing changes"""
        why = "He nods off below `doze` and wakes above `wake`."
        _expect_guard(answer, [0.9, 0.25, 0.1, 0.75, 0.8], 0.25, 0.75, why)
        _expect_guard(answer, [0.9, 0.5, 0.1, 0.5], 0.5, 0.5, why)


def _expect_bands(answer: Answer, heights: np.ndarray, shares: list[float], room: float) -> None:
    call = answer(heights, shares)
    why = "Return a kind for each place, in the shape of `heights`."
    grid = call.array(*heights.shape, whole=True, why=why)
    kinds, borders = grid.ravel()[heights.argsort(axis=None)], np.cumsum(shares)
    counts = np.array([np.count_nonzero(kinds <= kind) for kind in range(len(shares))])
    rising, short = (np.diff(kinds) >= 0).all(), abs(counts - borders * heights.size) > room
    if rising and kinds.min() >= 0 and kinds.max() < len(shares) and not short.any():
        return
    cause = probed(answer, probe_bands)
    if not cause and ON_A_LEVEL in band_causes(heights, shares, grid):
        cause = ON_A_LEVEL
    wanted = np.diff(borders * heights.size, prepend=0).round().astype(int).tolist()
    got = {int(kind): int(np.sum(kinds == kind)) for kind in np.unique(kinds)}
    why = f"Its places of each kind number {show(got)}."
    if len(got) == 1 < len(shares):
        why += " No level shows in the map: one kind is written everywhere."
    if not rising:
        why = "Some places have a lower kind than places below them, so kinds and places are mixed."
    elif kinds.max() >= len(shares):
        why = f"The highest ground has kind {kinds.max()}, but there is one kind for each share."
    expected = f"{wanted} places of the kinds from 0 up, with higher kinds on higher ground"
    call.fail(expected, cause or why)


class TestTerrainBands(Exercise):
    name = "terrain_bands"
    hints = (
        "Three kinds need two levels. What share of the map lies below each?",
        "np.cumsum(shares) gives running totals, and np.quantile(heights, total) gives a level. "
        "You do not need the last total, which is 1.",
        "A place's kind is the number of levels that it is above. A comparison gives a mask, and "
        "masks can be added up.",
    )

    def test_two_kinds(self, answer: Answer, rng: Generator) -> None:
        """sea and land"""
        _expect_bands(answer, np.array([[0.62, 0.99, 0.66], [0.4, 0.67, 0.64]]), [0.5, 0.5], 0.5)
        _expect_bands(answer, rng.normal(0.5, 0.1, size=(10, 20)), [0.2, 0.8], 1.001)

    @points(2)
    def test_many_kinds(self, answer: Answer, rng: Generator) -> None:
        """any number of kinds, on any map"""
        heights = np.array([[0.62, 0.99, 0.66, 0.8], [0.4, 0.7, 0.64, 0.68]])
        _expect_bands(answer, heights, [0.5, 0.25, 0.25], 0.5)
        for count in (1, 3, 5):
            shares = (rng.multinomial(20 - count, [1 / count] * count) + 1) / 20
            _expect_bands(answer, 100 * rng.random((17, 9)) ** 3 - 20, shares.tolist(), 1.001)
