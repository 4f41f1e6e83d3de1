"""Probes that say why an answer of lesson 14 failed."""

from itertools import permutations, product

import numpy as np

from course_lib.checks.api import show
from course_lib.checks.stages import Function, Stage

SCALED = np.array([[0, 1], [0.3, 0.9], [0.7, 0.65], [0.85, 0.2], [1, 0]])
"""A front that needs no rescaling. Its knee is row 2."""


def knee_fault(knee: Function) -> str:
    """Which change to a front moves the answer's knee, though it should not."""
    orders = [np.roll(range(5), shift) for shift in range(5)]
    rows = [int(knee(SCALED[order])) for order in orders]
    if len(set(rows)) == 1:
        return (
            f"For five rows it returns {rows[0]} wherever the knee stands. The result must be the "
            "place of the least of their five distances."
        )
    if strays := sorted(set(rows) - {*range(5)}):
        return f"For a front of 5 rows, numbered 0 to 4, it returns {strays[0]}, which is no row."
    chosen = {int(order[row]) for order, row in zip(orders, rows)}
    wide = SCALED * [100, 3] + [50, 20]
    if len(chosen) > 1 or len({order[int(knee(wide[order]))] for order in orders}) > 1:
        return (
            "It picks another point when the same rows come in another order. The order must "
            "change neither a row's distance, nor which distance is the least of all."
        )
    if chosen != {2}:
        return (
            f"Of {show(SCALED)}, which needs no rescaling, it picks {show(SCALED[min(chosen)])}, "
            "though [0.7, 0.65] is nearer to [1, 1]."
        )
    fronts = [SCALED, np.array([[0, 1], [0.5, 0.95], [0.65, 0.6], [1, 0]]), SCALED[::-1, ::-1]]
    changes = {
        "a column is multiplied by 100. Each column must be divided by its own range": [
            lambda front: front * [100, 1],
            lambda front: front * [1, 100],
        ],
        "a column does not start at 0. Take off its lowest value, and divide by its range": [
            lambda front: np.add(front, [10, 0]),
            lambda front: np.add(front, [0, 10]),
        ],
        "the values are negative. A column's highest value may be below 0": [
            lambda front: front - 10
        ],
        "the array holds whole numbers. The rescaled values must keep their fractions": [
            lambda front: (front * 100).round().astype(int)
        ],
    }
    for words, ways in changes.items():
        if any(knee(way(front)) != knee(front.copy()) for way, front in product(ways, fronts)):
            return f"The rescaling goes wrong: it picks another row when {words}."
    return ""


def _areas(*fronts: list[list[float]], corner: tuple[float, float] = (0, 0)) -> list[tuple]:
    """The arguments for these fronts, with their points in every order."""
    return [(list(order), corner) for front in fronts for order in permutations(front)]


AREA_STAGES: list[Stage] = [
    ("for one point", _areas([[3, 5]]), "One point covers its width times its height."),
    (
        "for two points",
        _areas([[2, 7], [5, 3]]),
        "In either order, they cover both rectangles, and the part that they share counts once.",
    ),
    (
        "for three points",
        _areas([[1, 5], [3, 4], [6, 2]]),
        "In any order, each step of the staircase adds only what the steps before left uncovered.",
    ),
    (
        "when a point lies inside another's rectangle",
        _areas([[5, 4], [2, 3]], [[6, 3], [4, 1], [2, 5]], [[6, 6], [4, 1], [2, 3]]),
        "Such a point must change nothing, also for the points after it.",
    ),
    ("when a point is repeated", _areas([[4, 3], [4, 3]]), "It must count exactly once."),
    ("when two points share an x", _areas([[4, 3], [4, 5]]), "Only the higher one counts."),
    ("when two points share a y", _areas([[2, 3], [4, 3]]), "Only the wider one counts."),
    (
        "with fractions",
        _areas([[2.5, 1.25]], [[0.5, 2.75], [1.25, 0.25]]),
        "Widths and heights need not be whole numbers, and their fractions count.",
    ),
    (
        "when the corner's x is not 0",
        _areas([[5, 4]], [[5, 4], [3, 6]], corner=(2, 0)),
        "Widths start at the corner's x, which is its first number.",
    ),
    (
        "when the corner's y is not 0",
        _areas([[5, 4]], [[5, 4], [3, 6]], corner=(0, 2)),
        "Heights start at the corner's y, which is its second number.",
    ),
    (
        "with negative numbers",
        _areas([[-1, -2]], [[-1, -2], [-3, 2]], corner=(-5, -4)),
        "Only how far a point is beyond the corner counts, whatever the signs.",
    ),
    (
        "when a point is left of the corner or below it",
        _areas([[5, 4], [1, 9]], [[5, 4], [8, 0]], [[5, 4], [0, -1]], [[1, 0]], corner=(2, 1)),
        "A point counts only if it is beyond the corner in both x and y.",
    ),
]

SIDES = {(1, 0): "above", (-1, 0): "below", (0, 1): "to the left", (0, -1): "to the right"}
"""Where a hole lies, for a niche at each offset from it."""


def frontier_fault(frontier: Function) -> str:
    """Which neighbours the answer looks at, read off from atlases with a hole or two."""

    def listed(*holes: tuple[int, int], shape: tuple[int, int] = (5, 5)) -> set[tuple[int, int]]:
        fitness = np.full(shape, 22.0)
        for hole in holes:
            fitness[hole] = np.nan
        return {(int(r), int(c)) for r, c in frontier(fitness)}

    if full := listed():
        return f"It lists {min(full)} even on a full atlas, where no niche has an empty neighbour."
    offsets = {(r - 2, c - 2) for r, c in listed((2, 2))}
    if (0, 0) in offsets:
        return "It lists the empty niche itself. Only filled niches count."
    if extra := offsets - SIDES.keys():
        r, c = min(extra)
        return f"With one hole, at (2, 2), it lists {(r + 2, c + 2)}, which is no neighbour of it."
    if not offsets and not listed((1, 2), (3, 2), (2, 1), (2, 3)):
        return (
            "It finds nothing, even where all four neighbours are empty. A neighbour is empty if "
            "np.isnan is true of it."
        )
    if not offsets:
        return "It finds nothing round a single hole. One empty neighbour is enough."
    if offsets != SIDES.keys():
        seen = " or ".join(side for offset, side in SIDES.items() if offset in offsets)
        return (
            f"It notices an empty neighbour {seen}, but on no other side. Each of the four "
            "sides is enough by itself, whatever lies on the others."
        )
    if (2, 2) not in listed((2, 1), (2, 3)) & listed((1, 2), (2, 1)):
        return "It misses a niche with two empty neighbours. One or more is enough."
    for rows, columns in (4, 4), (3, 5), (5, 3):
        niches = set(product(range(rows), range(columns)))
        for r, c in sorted(niches):
            beside = {(r + down, c + along) for down, along in SIDES} & niches
            found = listed((r, c), shape=(rows, columns))
            where = "on a square atlas, but not on others"
            if rows == columns:
                where = "in the middle of an atlas, but not at the rim"
            start = f"It is right {where}: with {rows} rows, {columns} columns and a hole at "
            start += f"{(r, c)}, it"
            round_the_back = {((r + down) % rows, (c + along) % columns) for down, along in SIDES}
            if far := (found - beside) & round_the_back:
                cause = (
                    "A look at row or column -1"
                    if min(far) < (r, c)
                    else "A neighbour beyond the rim"
                )
                return f"{start} lists {min(far)}. {cause} wraps round to the far side."
            if wrong := found ^ beside:
                verb = "misses" if min(wrong) in beside else "lists"
                advice = "Check the limits of" if rows == columns else "Do not mix up"
                return f"{start} {verb} {min(wrong)}. {advice} the rows and the columns."
    return ""


ISLANDS = [[15, 11, 19, 13], [24, 28, 22, 26], [37, 33, 35, 31]]
FERRY_STAGES: list[Stage] = [
    ("with no routes", [(ISLANDS, [])], "An island without arrivals stays as it is."),
    (
        "with one route",
        [(ISLANDS, [route]) for route in permutations(range(3), 2) if route[0] < route[1]],
        "Only the second island changes: a copy of the first one's lowest replaces its highest.",
    ),
    (
        "when the newcomer is worse than all who live there",
        [(ISLANDS, [(2, 0)])],
        "It replaces the worst of them all the same.",
    ),
    (
        "when two residents tie for the worst",
        [([[1, 2, 3], [8, 5, 8]], [(0, 1)])],
        "One arrival replaces only one of them. Choose by place, not by value.",
    ),
    (
        "when two residents tie for the best",
        [([[1, 1, 3], [8, 5, 7]], [(0, 1)])],
        "A route carries only one of them, and both stay at home too.",
    ),
    (
        "when two routes leave the same island",
        [(ISLANDS, [(0, 1), (0, 2)])],
        "Every route carries a copy of the best, and each destination loses its own worst.",
    ),
    (
        "when an island both receives and sends",
        [(ISLANDS, [(0, 1), (1, 2)]), (ISLANDS, [(1, 2), (0, 1)]), (ISLANDS, [(0, 1), (1, 0)])],
        "Each route carries the best that its island had before anyone arrived.",
    ),
    (
        "when two routes end at the same island",
        [(ISLANDS, [(0, 2), (1, 2)]), (ISLANDS, [(1, 0), (2, 0)])],
        "Both migrants move in, and they replace the two worst of the old residents.",
    ),
    (
        "when two arrivals are alike",
        [([[1, 2, 3], [1, 4, 5], [7, 8, 9]], [(0, 2), (1, 2)])],
        "Both of them move in.",
    ),
]


def migrant_fault(ferry: Function) -> str:
    """Who leaves and who arrives when there is one route. `ferry` takes and returns lists."""
    home, there, other = map(set, ferry(ISLANDS, [(0, 1)]))
    came, left = there - {*ISLANDS[1]}, {*ISLANDS[1]} - there
    start = f"With the islands {ISLANDS} and only the route (0, 1),"
    if other != {*ISLANDS[2]}:
        return f"{start} island 2 changes, though no route ends there."
    if home != {*ISLANDS[0]}:
        return f"{start} island 0 changes. It only sends a copy, and keeps everyone."
    if not came:
        return f"{start} nobody arrives: the result does not hold the migrant on island 1."
    if came != {11}:
        return f"{start} it brings {sorted(came)}. The migrant is the lowest of island 0, 11."
    if left != {28}:
        return f"{start} it replaces {sorted(left)}. Only the highest of island 1, 28, must go."
    return ""
