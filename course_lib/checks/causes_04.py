"""Probes for lesson 04: each reads off what a failed answer computes, one stage at a time."""

import math
from itertools import product
from typing import Any

import numpy as np

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function

ON_A_LEVEL = "A place exactly on a level goes to the wrong side."


def fade(t: Any) -> Any:
    """The quintic fade."""
    return 6 * t**5 - 15 * t**4 + 10 * t**3


def _why_blend(noise: Function, x: float) -> str:
    """What is wrong at `x`. A height of 1 among zeros shows how much that height counts."""
    weights = np.array([float(noise(heights, x)) for heights in np.eye(5).tolist()])
    cell, share = math.floor(x), fade(x % 1)
    left, right = cell % 5, (cell + 1) % 5
    if same(weights, (1 - share) * np.eye(5)[left] + share * np.eye(5)[right]):
        return ""
    used, at = np.flatnonzero(abs(weights) > 1e-9).tolist(), f"With 5 heights, at x = {x} it"
    wanted = sorted({left, right} if share else {left})
    if not set(used) <= {left, right}:
        return f"{at} reads the heights at the places {used}, where it needs {wanted}."
    if not same(weights.sum(), 1):
        return (
            f"{at} gives the left height the weight {weights[left]:.4g} and the right one "
            f"{weights[right]:.4g}. In a blend they add up to 1: what one gains, the other loses."
        )
    if same(weights[left], share):
        return f"{at} has the two weights swapped: t or the blend starts from the wrong end."
    if len(used) < len(wanted):
        return f"{at} uses only the height at place {used[0]}, where it needs {wanted}."
    found = f"{at} has the right two heights, but goes {weights[right]:.4g} of the way between "
    found += f"them, not {share:.4g}."
    other_t = any(same(weights[right], fade(t)) for t in (-x, x - 1, x + 1, x / 5, x / 4, x * 5))
    if 0 <= x < 1 and not other_t:
        return f"{found} The blend is not the quintic fade of {x}."
    return f"{found} So t is wrong: it is how far x is past the whole number below it, here {cell}."


def probe_loop(noise: Function) -> str:
    """The first stretch of the line on which looping_noise goes wrong."""
    stages = {
        "": (0.25, 0.75),
        "It is right from 0 to 1. ": (1.25, 2.75, 2.0),
        "It is right until the last height, and after it comes the first again. ": (4.25, 4.75),
        "It is right on the first lap, but not on later ones. ": (6.25, 5.0, 13.75),
        "It is right from 0 up, but not below 0. ": (-0.25, -1.75, -2.0, -8.25),
    }
    found = ((works, _why_blend(noise, x)) for works, places in stages.items() for x in places)
    return next((works + fault for works, fault in found if fault), "")


def _parts(cube: Function, corner: tuple[int, ...], point: Any) -> np.ndarray:
    """How much each of the three parts of one corner's gradient counts at this point."""
    arrows = np.zeros((3, 2, 2, 2, 3))
    arrows[:, corner[0], corner[1], corner[2]] = np.eye(3)
    return np.array([float(cube(lone, *map(float, point))) for lone in arrows])


def _why_weights(cube: Function, weights: np.ndarray, right: np.ndarray) -> str:
    """What is wrong with the eight corners' weights, when their ramps are right."""
    corners = [list(corner) for corner in product((0, 1), repeat=3)]
    if same(np.sort(weights), np.sort(right)):
        k = int(abs(weights - right).argmax())
        owner = corners[abs(right - weights[k]).argmin()]
        return f"The corner {corners[k]} gets the weight of {owner}: the blends mix up corners."
    edges = [
        [
            _parts(cube, tuple((end * step).astype(int)), step / 4).sum() / (0.25 - end)
            for end in (0, 1)
        ]
        for step in np.eye(3)
    ]
    odd = [k for k in range(3) if not same(edges[k], [1 - fade(0.25), fade(0.25)])]
    if not odd:
        off = [corner for corner, a, b in zip(corners, weights, right) if not same(a, b)]
        return (
            f"It is right along the edges from [0, 0, 0], but inside the cube {len(off)} corners "
            f"get wrong weights, such as {off[-1]}. A corner's weight is the product of its three "
            "faded shares, one for each axis."
        )
    near, far = edges[odd[0]]
    found = f"The blend along {' and '.join('xyz'[k] for k in odd)} is wrong: at 0.25 it gives "
    found += f"the two ends the weights {near:.4g} and {far:.4g}, "
    if same(near + far, 1):
        return f"{found}but the fade of 0.25 is {fade(0.25):.4g}."
    return f"{found}which must add up to 1. What one end gains, the other loses."


def probe_cube(cube: Function) -> str:
    """Whether the ramps or the weights of gradient_cube are wrong, and how."""
    point, corners = np.array([0.2, 0.35, 0.9]), list(product((0, 1), repeat=3))
    if flat := float(cube(np.zeros((2, 2, 2, 3)), *point.tolist())):
        fault = "something is added to the ramps"
        if not math.isfinite(flat):
            fault = "a gradient may be 0, and is used as it is given"
        return f"With every gradient 0 it gives {flat:.4g}: {fault}."
    parts = np.array([_parts(cube, corner, point) for corner in corners])
    if not parts.any() or not np.isfinite(parts).all():
        return ""
    arrows = np.sin(np.arange(24.0)).reshape(2, 2, 2, 3)
    sums = [float(cube(sign * arrows, *point.tolist())) for sign in (1, -1)]
    if same(sums[0], sums[1]) and sums[0]:
        return "Turning every gradient round gives the same result: a sign is lost, as by abs()."
    if not same(sums[0], arrows.ravel() @ parts.ravel()):
        return "The result is not a plain weighted sum: the corners' effects do not add up."
    if unused := [list(corner) for corner, row in zip(corners, parts) if not row.any()]:
        return f"The gradients at the corners {show(unused)} never count. Blend all eight ramps."
    for axis in np.flatnonzero(~parts.any(axis=0)):
        return f"The part g{'xyz'[axis]} of the gradients never counts. A ramp adds up all three."
    ratios = parts / (point - corners)
    if bent := [list(c) for c, row in zip(corners, ratios) if not same(row, [row[0]] * 3)]:
        which = f"of the corners {show(bent)}" if len(bent) < 8 else "of all the corners"
        return (
            f"The ramps {which} are wrong: they do not multiply that corner's own (gx, gy, gz), "
            "part by part, by the step from that same corner to the point."
        )
    right = np.where(corners, fade(point), 1 - fade(point)).prod(axis=1)
    if same(ratios[:, 0], right):
        return ""
    if same(ratios[:, 0] / right, [factor := ratios[:, 0].sum()] * 8):
        return (
            f"Every ramp counts {factor:.4g} times as much as it should. Nothing is to be scaled."
        )
    if same(ratios[:, 0] * np.linalg.norm(point - corners, axis=1), right):
        return "Each ramp is divided by the distance to its corner. The step keeps its length."
    return f"The fault is in the blending. {_why_weights(cube, ratios[:, 0], right)}"


def probe_ridges(ridged: Function) -> str:
    """Which of these is wrong: where the noise is read, the fold, the weights or the divisor."""
    read: list[float] = []

    def run(values: Any, octaves: int) -> float:
        """The result at x = 3, if the octaves there have these values."""

        def noise(x: Any) -> Any:
            read.extend(np.ravel(x).tolist())
            return np.interp(x, 3 * 2 ** np.arange(4), np.broadcast_to(values, 4))

        return float(ridged(noise, 3.0, octaves, 0.3))

    level = run(0.5, 4)
    if set(read) != {3, 6, 12, 24}:
        places = show(list(read if len(read) == 4 else dict.fromkeys(read)))
        fault = "There must be one reading for each octave, from x itself up."
        if 4 in (len(read), len(set(read))):
            fault = "The first place is x, and each later one is twice the one before, no more."
        return f"For 4 octaves at x = 3 it reads the noise at {places}. {fault}"
    values, folds = [0, 0.25, 0.5, 0.75, 1], [0, 0.5, 1, 0.5, 0]
    alone = [run(value, 1) for value in values]
    if alone[0] and same(np.subtract(alone, alone[0]), folds) and not same(run(0, 4), alone[0]):
        return f"An octave that folds to 0 gives {alone[0]:.4g}: something is added to the total."
    if not same(alone, np.multiply(folds, alone[2])) or not alone[2]:
        return f"One octave alone turns {values} into {show(alone)}. The fold must give {folds}."
    weights = np.array([run(0.5 * lone, 4) for lone in np.eye(4)])
    if not same(weights.sum(), level):
        return "The fold is right for one octave, but several are not folded apart and added up."
    if not same(weights, weights[0] * 0.3 ** np.arange(4)):
        return (
            "The fold is right, but the weights are not. With persistence 0.3, four octaves count "
            f"as {show((weights / weights.max()).round(4))}, not as [1, 0.3, 0.09, 0.027]."
        )
    if not same(level, 1) and same(level, alone[2]):
        return f"With one octave as with four, 0.5 becomes {level:.4g}. It must become 1."
    if not same(level, 1):
        return (
            "The weights are in proportion, but the divisor does not match them: if every octave "
            f"folds to 1, you get {level:.4g}. The divisor is the sum of the weights used."
        )
    if not same(run(0.75, 4), 0.5):
        return "One octave is folded rightly, but later ones are not. Fold first, and then weight."
    return ""


def probe_guard(guard: Function) -> str:
    """The first change of state that steady_guard gets wrong."""
    between = "between the two levels"
    if [*guard([0.9] * 4, 0.25, 0.75)] in ([True, False] * 2, [False, True] * 2):
        return "His state flips at each level above `wake`. Such a level must set it: to awake."
    stages = [
        ("when he was awake and his attention falls below `doze`", [0.9, 0.1], False),
        ("when he was awake and his attention stays above `wake`", [0.9, 0.9], True),
        ("when he was asleep and his attention stays below `doze`", [0.9, 0.1, 0.1], False),
        ("when he was asleep and his attention rises above `wake`", [0.9, 0.1, 0.9], True),
        *(
            (f"when he was awake and his attention is {between}", [0.9, x], True)
            for x in (0.4, 0.6)
        ),
        *(
            (f"when he was asleep and his attention is {between}", [0.9, 0.1, x], False)
            for x in (0.4, 0.6)
        ),
        *(
            (f"at a second moment {between}: it goes by his last level, not his state", *case)
            for case in (([0.9, 0.1, 0.5, 0.6], False), ([0.9, 0.6, 0.4], True))
        ),
        ("only at the first moment, with attention above `wake`", [0.9], True),
        ("only at the first moment, with attention below `doze`", [0.1], False),
        (f"only at the first moment, with attention {between}", [0.4], True),
        (f"only at the first moment, with attention {between}", [0.6], True),
        ("when a level that came before comes again", [0.9, 0.5, 0.1, 0.5], False),
    ]
    for when, levels, awake in stages:
        states = guard(list(levels), 0.25, 0.75)
        given = f"With doze 0.25 and wake 0.75, {levels} gives {show(states)}."
        if len(states) != len(levels):
            return f"It does not record one state for each moment. {given}"
        if not same(states[-1], awake):
            return f"It goes wrong {when}. {given}"
    return ""


def band_causes(heights: np.ndarray, shares: list[float], grid: np.ndarray) -> list[str]:
    """The mistakes that would make this very map of kinds."""
    ranked, inner, last = np.sort(heights, None), np.cumsum(shares)[:-1], len(shares) - 1
    kinds, levels = grid.ravel()[heights.argsort(axis=None)], np.quantile(ranked, inner)
    rising, right = (np.diff(kinds) >= 0).all(), np.searchsorted(levels, ranked)

    def cut(levels: Any) -> bool:
        """Is this the map that these levels make, whichever side a place on a level goes to?"""
        above, on = ranked[:, None] > levels, ranked[:, None] >= levels
        return bool((above.sum(axis=1) <= kinds).all() and (kinds <= on.sum(axis=1)).all())

    def near(borders: Any) -> bool:
        """Do the kinds change after so many places, give or take one?"""
        counts = np.searchsorted(kinds, np.arange(last), "right")
        return bool(rising and (abs(counts - borders) <= 1).all())

    def line_by_line(axis: int) -> bool:
        lines = np.take_along_axis(grid, heights.argsort(axis), axis)
        return not rising and bool((np.diff(lines, axis=axis) >= 0).all())

    in_place = np.searchsorted(inner * heights.size, heights.argsort(axis=None) + 0.5)
    causes = {
        "A share is not a height. Find the height that has that share below it.": cut(inner)
        or cut(shares[:-1]),
        "That shares out the range of the heights. Share out the places, by their rank.": cut(
            ranked[0] + inner * np.ptp(ranked)
        )
        or cut(inner * ranked[-1]),
        "Levels need running totals: shares[0], then shares[0] + shares[1], and so on.": cut(
            np.quantile(ranked, shares[:-1])
        )
        or near(np.sort(shares[:-1]) * heights.size),
        "np.percentile counts from 0 to 100. np.quantile takes a share.": cut(
            np.percentile(ranked, inner)
        ),
        "The shares are taken of one side of the map, not of all its places: len() counts only "
        "rows.": any(near(inner * side) for side in heights.shape),
        "Every kind gets the same number of places, whatever `shares` says.": near(
            np.arange(1, last + 1) / len(shares) * heights.size
        ),
        "The shares are used from the wrong end: shares[0] is for the lowest ground.": near(
            np.cumsum(shares[::-1])[:-1] * heights.size
        ),
        ON_A_LEVEL: cut(levels),
        "The kinds count from 0, not from 1.": cut(np.append(-np.inf, levels)),
        "Kind 0 is the lowest ground, not the highest.": (np.diff(kinds) <= 0).all()
        and kinds[0] > kinds[-1],
        "The map has been sorted. Each place must keep its position.": not rising
        and (np.diff(grid.ravel()) >= 0).all(),
        "argsort lists the places from low to high. It does not give each place's own rank.": (
            not rising and (grid.ravel() == in_place).all()
        ),
        "Each row is shared out by itself. Rank all the places together.": line_by_line(1),
        "Each column is shared out by itself. Rank all the places together.": line_by_line(0),
        "The highest band is never given its kind, and stays 0.": last > 1
        and np.mean(kinds != right * (right < last)) < 0.03,
        "Only one level shows in the map. A place's kind must go by all the levels that it is "
        "above, not by one test alone.": last > 1
        and len(set(kinds)) == 2
        and any(np.mean((kinds == kinds[-1]) != (right > k)) < 0.03 for k in range(last)),
    }
    return [cause for cause, fits in causes.items() if fits]


def probe_bands(bands: Function) -> str:
    """The mistake that fits a map on which no two mistakes look alike."""
    heights = 0.05 + 0.8 * np.random.default_rng(0).random((40, 50)) ** 2
    shares = [0.12, 0.21, 0.37, 0.3]
    grid = np.asarray(bands(heights.copy(), list(shares)))
    if (grid == 3).all():
        if np.ptp(bands(1000 * heights - 300, list(shares))):
            return (
                "Heights from 0 to 1 all get one kind, and large ones do not. Keep the fractions."
            )
        return (
            "Every place gets the last kind, however low it is. That kind is only for places above "
            "the last level: lower ones must keep theirs."
        )
    if np.ptp(grid) == 0:
        return ""
    found = (cause for cause in band_causes(heights, shares, grid) if cause != ON_A_LEVEL)
    if cause := next(found, ""):
        return cause
    if (np.diff(grid.ravel()[heights.argsort(axis=None)]) < 0).any():
        return ""
    if (np.asarray(bands(heights[::-1].copy(), list(shares)))[::-1] != grid).any():
        return "Its levels change when the same heights stand elsewhere. Sort them all first."
    covered = [round(float(np.mean(grid == kind)), 2) for kind in range(int(grid.max()) + 1)]
    if same(covered, [0, *shares]):
        return "The kinds count from 0, not from 1: the lowest ground is above no level."
    if same(covered[:4], shares):
        return ""
    return f"Its levels are wrong: for the shares {shares}, the kinds cover {show(covered)}."
