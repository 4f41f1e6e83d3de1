"""Checks and hints for lesson 14, beyond one answer."""

from collections.abc import Iterable
from itertools import combinations, pairwise, permutations, product
from numbers import Integral, Real

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Exercise, points, same
from course_lib.checks.causes_14 import (
    AREA_STAGES,
    FERRY_STAGES,
    frontier_fault,
    knee_fault,
    migrant_fault,
)
from course_lib.checks.stages import Function, first_failing, with_finding


def _expect_knee(answer: Answer, front: np.ndarray) -> None:
    call = answer(front)
    why = "Return the number of the row, not the point or its distance."
    is_whole = isinstance(call.value, Real) and call.value % 1 == 0
    call.require(is_whole, f"a row number from 0 to {len(front) - 1}", why)
    row, low, high = int(call.value), front.min(axis=0), front.max(axis=0)
    gaps = (high - front) / (high - low)

    def far(gaps: np.ndarray) -> np.ndarray:
        return np.linalg.norm(gaps, axis=1)

    def least(scores: np.ndarray) -> int:
        """The row with the least score; of a tie, the one that the answer chose."""
        return (
            row if row in np.flatnonzero(np.isclose(scores, scores.min())) else int(scores.argmin())
        )

    by_row = (front - front.min(axis=1, keepdims=True)) / (np.ptp(front, axis=1)[:, None] + 1e-12)
    slips = [
        (far(high - front), "Rescale first, or the column of big numbers decides."),
        (far(1 - front), "Rescale first: the ideal is 1 only on the rescaled front."),
        (far(1 - front / high), "Subtract each column's lowest value, so that it starts at 0."),
        (far(1 - (front - low) / high), "Divide by each column's range, not by its highest."),
        (far(1 - front / (high - low)), "Subtract each column's lowest value before you divide."),
        (far(front.max() - front), "Rescale each column by itself (axis=0), not the whole table."),
        (far(1 - by_row), "That rescales each row. Rescale each column: axis=0."),
        (
            far(1 - (front - front.mean(axis=0)) / (high - low)),
            "Subtract the lowest, not the mean.",
        ),
        (
            far(1 - front / (front.sum(axis=0) + 1e-12)),
            "Divide by each column's range, not by its sum.",
        ),
        (gaps.sum(axis=1), "Use the straight-line distance: square the gaps before adding them."),
        (gaps.max(axis=1), "Use the straight-line distance, not the largest gap."),
        (far(gaps[:, :2]), "That uses two columns only. There may be more objectives."),
        (far(1 - gaps), "That measures from 0. Higher is better, so the ideal is 1 everywhere."),
        (-far(1 - gaps), "That is furthest from the worst, which is not nearest to the ideal."),
        (far(gaps - 0.5), "That measures from the middle. The ideal is 1 in every column."),
        (far(gaps - gaps.mean(axis=0)), "That measures from the mean point, not from the ideal."),
        (np.ptp(gaps, axis=1), "That is the most even row, not the one nearest to the ideal."),
        (-((1 - gaps).prod(axis=1)), "That is the largest product, not the shortest distance."),
        (far((high - front) / front.std(axis=0)), "Divide by the range, not by the deviation."),
        (far(high - 1 + gaps), "After rescaling, the ideal is 1, not each column's old highest."),
        (-far(gaps), "That is the point furthest from the ideal. Take the nearest."),
    ]
    why = "Rescale each column to run from 0 to 1, and take the row nearest to all ones."
    call.expect(
        knee := least(far(gaps)),
        with_finding(why, answer, row, knee, knee_fault),
        slips=[
            *((least(scores), cause) for scores, cause in slips),
            (knee + 1, "That is always the row after the knee. Rows count from 0."),
            (gaps.argmin(), "That is the place of one gap in the whole table. Measure whole rows."),
        ],
    )


class TestFrontKnee(Exercise):
    name = "front_knee"
    hints = (
        "front.min(axis=0) and front.max(axis=0) give each column's lowest and highest value.",
        "Take each column's lowest value off it, and divide by the column's range. Broadcasting "
        "does all the columns at once.",
        "For each row, add up the squares of its gaps from 1, and find the place of the least. No "
        "square root is needed.",
    )

    def test_units(self, answer: Answer) -> None:
        """the units of an objective make no difference"""
        _expect_knee(answer, np.array([[0.0, 900], [6, 700], [10, 500]]))
        _expect_knee(answer, np.array([[0.0, 1000], [3, 900], [7, 700], [10, 0]]))
        _expect_knee(answer, np.array([[100.0, 10], [102, 9], [107, 7], [110, 0]]))

    @points(2)
    def test_any_front(self, answer: Answer, rng: Generator) -> None:
        """the nearest point to the ideal, with any number of objectives"""
        _expect_knee(answer, np.array([[0.0, 10], [4, 9], [6, 6], [10, 0]]))
        _expect_knee(answer, np.array([[10, 500], [0, 900], [9, 850], [6, 870]]))
        _expect_knee(answer, np.array([[1, 5, 2], [4, 3, 9]]))
        for objectives in (2, 3, 2, 3, 5) * 4:
            front = rng.random((7, objectives))
            front /= np.linalg.norm(front, axis=1, keepdims=True)  # on a sphere, none dominates
            _expect_knee(answer, (front * rng.integers(5, 90, size=objectives) - 20).round(2))


def _covered(spots: list[list[int]], corner: tuple[int, int]) -> int:
    """Count the unit squares under the points."""
    squares = (product(range(corner[0], x), range(corner[1], y)) for x, y in spots)
    return len(set().union(*squares))


def _strips(spots: Iterable[list[int]], corner: tuple[int, int], slip: str = "") -> int:
    """The area as a sweep from the right finds it, perhaps with a step left out."""
    area, (left, reached) = 0, corner
    for x, y in spots:
        if (x > left or slip == "left") and (y > reached or slip == "negative"):
            area, reached = area + (x - left * (slip != "from 0")) * (y - reached), y
        elif slip == "lowered":
            reached = y
    return area


def _area_fault(area: Function) -> str:
    def right(spots: list[list[int]], corner: tuple[int, int]) -> int:
        return _strips(sorted(spots, reverse=True), corner)

    def given(spots: list[list[int]], corner: tuple[int, int]) -> float:
        return area(np.array(spots, dtype=float), corner)

    stairs = [[1, 5], [3, 4], [6, 2]]
    if same(given(stairs, (0, 0)), 30) and same(given([[2, 7], [5, 3]], (0, 0)), 35):
        return "That is one box from the highest x and the highest y. Keep each x with its own y."
    fits = [same(given(spots, (0, 0)), 19) for spots in (stairs, stairs[::-1])]
    if any(fits) and not all(fits):
        return "It is right only when the points happen to come in order. Sort the points first."
    return first_failing(given, right, AREA_STAGES)


def _expect_area(
    answer: Answer, spots: list[list[int]], corner: tuple[int, int], unit: float = 1
) -> None:
    each, ordered = [_covered([spot], corner) for spot in spots], sorted(spots, reverse=True)
    outside = "A point that is left of the corner, or below it, covers nothing."
    inside = "A point inside another's rectangle changes neither the area nor the height so far."
    rising = [[corner[0], 0], *ordered[::-1]]
    upright = sum((x - a) * (y - corner[1]) for (a, _), (x, y) in pairwise(rising))
    overlaps = sum(_covered([[*map(min, a, b)]], corner) for a, b in combinations(spots, 2))
    slips = [
        (sum(each), "That adds up whole rectangles. Count an overlap once only."),
        (sum((x - corner[0]) * (y - corner[1]) for x, y in spots), "Count an overlap once only."),
        (sum(each) - overlaps, "Where three rectangles overlap, too much is taken off."),
        (max(each), "That is the largest rectangle alone. The others add to it."),
        (_covered(spots, (0, 0)), "Measure from `corner`, not from (0, 0)."),
        (_covered(spots, (0, corner[1])), "Measure widths from the corner's x, not from 0."),
        (_strips(ordered, corner, "from 0"), "Measure widths from the corner's x, not from 0."),
        (_strips(sorted(spots, key=lambda spot: -spot[0]), corner, "lowered"), inside),
        (
            sum((x - corner[0]) * max(y - b, 0) for (_, b), (x, y) in pairwise([corner, *ordered])),
            inside,
        ),
        (_covered(spots, (corner[0], 0)), "Measure heights from the corner's y, not from 0."),
        (_strips(spots, corner), "That takes the points as they come. Sort the points first."),
        (_strips(ordered[::-1], corner), "The sweep runs the wrong way. Start at the largest x."),
        (_strips(ordered, corner, "left"), outside),
        (_strips(ordered, corner, "lowered"), inside),
        (_strips(ordered, corner, "negative"), inside),
        (upright, "That lets every point set a strip's height, even one that another dominates."),
    ]
    call = answer(np.array(spots, dtype=float) * unit, (corner[0] * unit, corner[1] * unit))
    area = _covered(spots, corner) * unit**2
    why = "Each point covers the rectangle from `corner` up to itself, and an overlap counts once."
    why = with_finding(why, answer, call.value, area, _area_fault)
    call.expect(area, why, slips=[(wrong * unit**2, cause) for wrong, cause in slips])


class TestFrontArea(Exercise):
    name = "front_area"
    hints = (
        "Draw three points and their rectangles. Cut the staircase into horizontal strips.",
        "Visit the points from the largest x to the smallest, and remember the greatest height "
        "covered so far, which starts as the corner's y.",
        "A point that is right of the corner and above that height adds one strip, from the "
        "corner's x to its own. Any other point adds nothing.",
    )

    def test_staircase(self, answer: Answer) -> None:
        """a front, in any order"""
        _expect_area(answer, [[2, 1], [1, 3]], (0, 0))
        for spots in permutations([[1, 5], [3, 4], [6, 2]]):
            _expect_area(answer, list(spots), (0, 0))

    def test_dominated(self, answer: Answer, rng: Generator) -> None:
        """dominated and repeated points add nothing"""
        _expect_area(answer, [[4, 3], [3, 1], [1, 5], [4, 3]], (0, 0))
        for _ in range(10):
            _expect_area(answer, rng.integers(1, 9, size=(6, 2)).tolist(), (0, 0))

    def test_corner(self, answer: Answer, rng: Generator) -> None:
        """any corner, even with points on the wrong side of it"""
        _expect_area(answer, [[5, 4], [3, 6]], (2, 1))
        _expect_area(answer, [[1, 9], [5, 4], [8, 0]], (2, 1))
        _expect_area(answer, [[1, 1]], (2, 3))
        for left, bottom in rng.integers(-4, 4, size=(10, 2)).tolist():
            _expect_area(answer, rng.integers(-5, 9, size=(6, 2)).tolist(), (left, bottom), 0.25)


def _places(mask: np.ndarray) -> set[tuple[int, ...]]:
    return set(map(tuple, np.argwhere(mask).tolist()))


def _frontier(
    empty: np.ndarray, diagonal: bool = False, filled_only: bool = True, **rim: object
) -> set[tuple[int, ...]]:
    wide = np.pad(empty, 1, **rim)  # type: ignore[call-overload]
    near = wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
    if diagonal:
        near |= wide[:-2, :-2] | wide[:-2, 2:] | wide[2:, :-2] | wide[2:, 2:]
    return _places(near & ~empty if filled_only else near)


def _expect_frontier(answer: Answer, fitness: np.ndarray) -> None:
    empty, call = np.isnan(fitness), answer(fitness)
    expected = _frontier(empty)
    found = [] if call.value in ([], set()) else call.value
    pairs = isinstance(found, list | set) and all(
        isinstance(pair, list | tuple) and [isinstance(n, Integral) for n in pair] == [True] * 2
        for pair in found
    )
    call.require(pairs, "a list of (row, column) pairs of whole numbers")
    twice = "A niche is listed for each empty neighbour. Stop at the first empty neighbour."
    filled, anywhere = _places(~empty), _frontier(empty, filled_only=False)
    listed = {*map(tuple, found)}
    if listed <= _places(empty):
        twice = "Those are the empty niches. Return the filled ones beside them."
    elif not listed <= anywhere:
        twice = ""
    call.require(len(found) == len(listed), "each niche once", twice)
    why = "A niche counts if it is filled, and one of its four neighbours is empty."
    call.expect(
        expected,
        with_finding(why, answer, listed, expected, frontier_fault),
        slips=[
            (_frontier(~empty), "Those are the empty niches. Return the filled ones beside them."),
            (anywhere, "Some of those are empty. A niche must itself be filled."),
            (filled, "That is every filled niche, beside an empty one or not."),
            (_frontier(empty, diagonal=True), "Diagonal niches are not neighbours."),
            (_frontier(empty, constant_values=True), "There are no empty niches beyond the rim."),
            ({(c, r) for r, c in expected}, "Those are (column, row). The row comes first."),
            (_frontier(empty | (fitness < 0)), "A fitness may be negative. Only NaN is empty."),
            (_frontier(empty | (fitness == 0)), "A fitness of 0 is filled. Only NaN is empty."),
            (
                {
                    (r, c)
                    for r, c in expected
                    if 0 < r < len(empty) - 1 and 0 < c < len(empty.T) - 1
                },
                "The niches on the rim are left out. They count too.",
            ),
            (
                _frontier(empty & (np.indices(empty.shape).min(axis=0) > 0)) & filled,
                "Neighbours in row 0 or column 0 are left out. An index of 0 is on the atlas.",
            ),
        ],
    )


class TestAtlasFrontier(Exercise):
    name = "atlas_frontier"
    hints = (
        "np.isnan(fitness) is a mask of the empty niches. `== np.nan` is never true.",
        "Loop over the filled niches, and list each one's four neighbours.",
        "Keep a neighbour only if both its row and its column are on the atlas, and ask whether "
        "any of those is empty.",
    )

    def test_holes(self, answer: Answer) -> None:
        """the niches round a hole"""
        for holes in [(1, 1)], [(1, 1), (1, 3)]:
            fitness = np.full((3, 5), 22.0)
            fitness[tuple(zip(*holes))] = np.nan
            _expect_frontier(answer, fitness)

    @points(2)
    def test_any_atlas(self, answer: Answer, rng: Generator) -> None:
        """any atlas, right up to its rim"""
        _expect_frontier(answer, np.array([[22, 0, 26], [24, 28, 30], [26, 28, np.nan]]))
        for share in (0, 1, *[0.3] * 12):
            fitness = rng.integers(-3, 9, size=rng.integers(1, 6, size=2)).astype(float)
            _expect_frontier(answer, np.where(rng.random(fitness.shape) < share, np.nan, fitness))


LOWEST = "These are faults: the best is the lowest, and the worst is the highest."
EARLY = "Choose every migrant from the islands as they were, before anyone arrived."
MISHAPS = {
    "backwards": "A route (a, b) goes from a to b, not from b to a.",
    "worst": f"The worst is sent. {LOWEST}",
    "best": f"The best is replaced. {LOWEST}",
    "upside down": LOWEST,
    "minus zero": "The first arrival replaces the best. Index -0 is the first place, not the last.",
    "onward": f"A newcomer travels on. {EARLY}",
    "in place": f"The ferries go one after another. {EARLY}",
    "arrivals": "An arrival replaces another arrival. Each must replace an old resident.",
    "one seat": "Only an island's last arrival stays. Each route's must take a place of its own.",
    "choosy": "A newcomer moves in even if it is worse than those who live there.",
}


def _ferried(faults: list[list[int]], routes: list[tuple[int, int]], slip: str = "") -> list:
    """Each island's sorted residents afterwards, by the rules or with one of them broken."""
    old, new = [sorted(row) for row in faults], [list[int]() for _ in faults]
    for a, b in routes:
        a, b = (b, a) if slip == "backwards" else (a, b)
        source = old[a] + new[a] if slip in ("onward", "in place") else faults[a]
        migrant = max(source) if slip in ("worst", "upside down") else min(source)
        if slip in ("arrivals", "in place", "choosy"):
            old[b] = sorted(
                [*old[b][:-1], min(migrant, old[b][-1]) if slip == "choosy" else migrant]
            )
        elif slip == "one seat" and new[b]:
            new[b] = [migrant]
        else:
            lowest_goes = slip in ("best", "upside down") or (slip == "minus zero" and not new[b])
            old[b].pop(0 if lowest_goes else -1)
            new[b].append(migrant)
    return [sorted(stay + come) for stay, come in zip(old, new)]


def _ferry_fault(ferry: Function) -> str:
    def sorted_rows(faults: list[list[int]], routes: list[tuple[int, int]]) -> list[list[int]]:
        return np.sort(ferry(np.array(faults), list(routes)), axis=1).tolist()

    return migrant_fault(sorted_rows) or first_failing(sorted_rows, _ferried, FERRY_STAGES)


def _expect_ferry(answer: Answer, faults: np.ndarray, routes: list[tuple[int, int]]) -> None:
    call, rows = answer(faults, routes), faults.tolist()
    after = np.sort(call.array(*faults.shape, whole=True), axis=1)
    slips = [(_ferried(rows, routes, slip), cause) for slip, cause in MISHAPS.items()]
    counted = [sorted(row) for row in rows]
    for k, (a, b) in enumerate(routes, start=1):
        counted[b][-k % len(counted[b])] = min(rows[a])
    cause = "One count of arrivals is shared by all the islands. Each needs its own."
    slips.append(([sorted(row) for row in counted], cause))
    expected = _ferried(rows, routes)
    why = "Each route brings the lowest that its first island began with, and each arrival "
    why += "replaces another of the highest that the second began with."
    why = with_finding(why, answer, after, expected, _ferry_fault)
    call.measured("the sorted rows", after).expect(expected, why, slips=slips)


class TestIslandFerry(Exercise):
    name = "island_ferry"
    hints = (
        "Note every island's best before you change anything, and write only to a copy.",
        "Take one island at a time. Which routes end there, and whom do they bring?",
        "Sort the island's old residents, drop as many of the worst as there are arrivals, and "
        "add the arrivals.",
    )

    def test_one_route(self, answer: Answer, rng: Generator) -> None:
        """the best of one island replaces the worst of another"""
        _expect_ferry(answer, np.array([[5, 1, 9], [4, 8, 6]]), [(0, 1)])
        _expect_ferry(answer, np.array([[2, 1, 3], [7, 8, 6]]), [(1, 0)])
        _expect_ferry(answer, rng.integers(20, size=(3, 4)), [])

    def test_ring(self, answer: Answer, rng: Generator) -> None:
        """all ferries leave at once"""
        _expect_ferry(answer, np.array([[1, 5, 9], [4, 8, 6], [7, 3, 2]]), [(0, 1), (1, 2)])
        for count in (2, 3, 5, 6):
            ring = list(pairwise([*range(count), 0]))
            _expect_ferry(answer, rng.integers(30, size=(count, 4)), ring)

    def test_network(self, answer: Answer, rng: Generator) -> None:
        """several ferries may come to one island"""
        _expect_ferry(answer, np.array([[1, 2, 3], [7, 8, 9], [5, 6, 6]]), [(1, 0), (2, 0)])
        for _ in range(10):
            routes = [(a, b) for a, b in permutations(range(4), 2) if rng.random() < 0.6]
            _expect_ferry(answer, rng.integers(12, size=(4, 3)), routes)
