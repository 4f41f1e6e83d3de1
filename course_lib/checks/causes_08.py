"""Why an answer of lesson 08 has failed: probes, and what can be read off its results."""

from collections.abc import Callable
from itertools import permutations, product
from operator import itemgetter

import numpy as np

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function

Cell = tuple[int, int]
Mix = tuple[int, ...]
MIXES: list[Mix] = list(product(range(6), repeat=3))
WAYS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}
TILES = ("floor", "wall", "grass", "sand", "water")


def route_flaw(route: list[Cell], distance: dict[Cell, int], end: Cell) -> str:
    """What is plain from the cells of a wrong route alone."""
    start, whole = min(distance, key=distance.__getitem__), list(range(distance[end] + 1))
    strays = [cell for cell in route if cell not in distance]
    if not route and end == start:
        return "An end at distance 0 was reached too: its route is that one cell."
    if not route:
        return f"It is empty, as if the end had not been reached, but {end} is a key of `distance`."
    if start not in route and route[0] == (0, 0) and len(route) > 1 and distance.get((0, 0)) != 1:
        return f"It starts at (0, 0). The start is the cell at distance 0, here {start}."
    if [distance.get((column, row)) for row, column in route] == whole and strays:
        return "Its cells are (column, row). A cell is (row, column)."
    if strays:
        return f"It holds {strays[0]}, which is not in `distance`: a wall, or off the maze."
    steps = [distance[cell] for cell in route]
    if len(route) > 2 and sorted(steps) == whole and whole not in (steps, steps[::-1]):
        by_place = ": they are sorted by row and column" * (route == sorted(route))
        return f"It has a cell for each distance, but in the wrong order{by_place}."
    for a, b in zip(route, route[1:]):
        diagonal = abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1
        if diagonal and abs(distance[a] - distance[b]) == 2 and len(set(steps)) == len(steps):
            return f"It goes diagonally from {a} to {b}. A cell has only four neighbours."
    return ""


def why_lost(route: Function) -> str:
    """Which straight corridors it can follow."""
    lost = []
    for way, (down, across) in WAYS.items():
        cells = [(3 + k * down, 3 + k * across) for k in range(3)]
        if not same(route({cell: k for k, cell in enumerate(cells)}, cells[-1]), cells):
            lost.append(way)
    if 0 < len(lost) < len(WAYS):
        return (
            f"It follows some straight corridors, but not one that leads {' or '.join(lost)} from "
            "the start. The cell before can lie on any of the four sides."
        )
    return ""


def why_gap(score: Function) -> str:
    """Whether the fault is in measuring one gap, or in choosing among the cells."""
    for rows, columns in (3, 0), (0, 3), (-3, 0), (0, -3), (3, 4), (3, -4):
        got, gap = score({(5, 5): 0}, (5 + rows, 5 + columns)), abs(rows) + abs(columns)
        if not same(got, -gap):
            return (
                f"One cell's gap is wrong already: with only (5, 5) reached, the end "
                f"{5 + rows, 5 + columns} scores {show(got)}, not {-gap}."
            )
    if not same(got := score({(5, 5): 0}, (35, 45)), -70):
        return f"Small gaps are right, but one of 70 scores {show(got)}. A gap can have any size."
    if not same(*(score({(0, 0): k, (0, 1): 1 - k}, (3, 1)) for k in (0, 1))):
        return (
            "The same reached cells score differently if another of them is the start. The steps "
            "already walked must play no part in a gap, or in choosing the nearest cell."
        )
    cells = [(0, 0), (0, 1), (0, 2)]
    missed = [
        which
        for which, (_, column) in zip(("first", "middle", "last"), cells)
        if not same(score({cell: cell[1] for cell in cells}, (3, column)), -3)
    ]
    said = "With one reached cell your gap is right, so the fault is in choosing among several."
    if missed:
        said += f" Of three cells, it misses the nearest if that is the {' or '.join(missed)} one."
    return said


def is_rectangle(patch: np.ndarray) -> bool:
    """Do the true cells, of which there are some, fill a rectangle?"""
    return bool((np.ptp(np.argwhere(patch), axis=0) + 1).prod() == patch.sum())


def why_no_rectangle(patches: np.ndarray) -> str:
    """The form that the father's cells have in all the children."""
    some = [patch for patch in patches if patch.any()]
    if len(some) < 10:
        return ""

    def all_are(form: Callable[[np.ndarray], object]) -> bool:
        return all(map(form, some))

    if all_are(lambda p: np.ptp(np.flatnonzero(p)) + 1 == p.sum()):
        return (
            "That is one stretch of the flat genome, not a rectangle of the grid. "
            "The cell (row, column) is gene row * size + column."
        )
    if all_are(lambda p: p.all() or is_rectangle(~p)):
        return "The rectangle is the mother's: the parents have changed places."
    if (patches[1:] >= patches[:-1]).all():
        return "Each child also has the rectangles of all those before it. Start afresh for each."
    if all_are(lambda p: (p == p.all(axis=1, keepdims=True) | p.all(axis=0)).all()):
        return "Those are whole rows and whole columns, a cross. A cell must lie in both at once."
    if all_are(lambda p: p.sum(axis=0).max() == p.sum(axis=1).max() == 1):
        return "That is one cell a row. Two lists as an index are paired up; slices give a block."
    if all_are(lambda p: (p == np.outer(p.any(axis=1), p.any(axis=0))).all()):
        return "Its rows or columns have a gap. They must be adjacent, and not wrap round."
    if all_are(lambda p: p.sum() <= 2):
        return "No child gets more than two cells. Copy every cell between the corners too."
    return (
        "They must fill one rectangle of the grid, in which the cell (row, column) is gene "
        "row * size + column."
    )


def why_costly(cost: Function) -> str:
    """The first stage that fails: paying for tiles, walls, the edges, the four ways, choosing."""

    def paid(*rows: list[int]) -> float:
        return float(cost(np.array(rows)))

    totals = {tile: paid([0, tile], [1, 0]) for tile in (0, 2, 3, 4)}
    if not any(totals.values()):
        return "It finds no path even in [[0, 0], [1, 0]]: it gives 0 there."
    if paid([0, 1], [1, 0]):
        return "It gets through [[0, 1], [1, 0]], where walls bar the way, or does not give 0."
    if list(totals.values()) != [2, 3, 4, 5]:
        listed = ", ".join(f"{TILES[tile]} {total:g}" for tile, total in totals.items())
        return (
            f"It pays wrongly even with just one path. For one tile and then floor it gives "
            f"{listed}, not 2, 3, 4 and 5."
        )
    if (ends := [paid([3, 0], [1, 0]), paid([0, 0], [1, 3])]) != [2, 4]:
        return (
            f"With sand as the first or the last of three cells it gives {show(ends)}, not 2 and "
            "4. A step pays for the tile that it enters."
        )
    if paid([1, 0], [0, 0]) or paid([0, 0], [0, 1]):
        return "It does not give 0 when the first or the last cell is a wall."
    if paid([0, 1, 0], [1, 1, 0], [0, 0, 0]):
        return (
            "It goes off the grid to get round walls. An index of -1 wraps round to the far side."
        )
    winding = np.array([[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 1], [0, 0, 0]])
    corridors = {
        "leads down": ([[0, 1], [0, 0]], 2),
        "is in a wide level": ([[0, 0, 0], [1, 1, 0]], 3),
        "is in a tall level": ([[0, 1], [0, 1], [0, 0]], 3),
        "has to go left": (winding.tolist(), 10),
        "has to go up": (winding.T.tolist(), 10),
    }
    if wrong := [what for what, (rows, total) in corridors.items() if paid(*rows) != total]:
        return f"It pays rightly for tiles, but fails if the only path {' or '.join(wrong)}."
    return (
        "It is right for levels with just one path, so the fault is in choosing among paths: a "
        "cheaper way to a cell must win, even if it is found later than another."
    )


def why_misjudged(variety: Function) -> str:
    """What the score depends on, and what it overlooks."""

    def level(mix: Mix, filler: int = 0) -> list[int]:
        return [*np.repeat([2, 3, 4], mix), *[filler] * (16 - sum(mix))]

    def scored(filler: int) -> dict[Mix, float]:
        return dict(zip(MIXES, map(float, variety(np.array([level(m, filler) for m in MIXES])))))

    def follows(feature: Callable[[Mix], object]) -> bool:
        seen: dict[object, float] = {}
        return all(same(seen.setdefault(feature(m), scores[m]), scores[m]) for m in MIXES[1:])

    scores, walled = scored(0), scored(1)
    if not all(same(variety(np.array([level(m)]))[0], scores[m]) for m in ((2, 2, 2), (1, 2, 4))):
        return (
            "A level scores differently alone than among others. Count and compare within each "
            "row, afresh for each level."
        )
    if follows(lambda mix: None):
        return "All mixes get one score: the differences between the counts never reach it."
    for tile in range(3):
        if follows(itemgetter(*{0, 1, 2} - {tile})):
            return f"The amount of {TILES[tile + 2]} (tile {tile + 2}) makes no difference to it."
    if not same(scores, walled):
        return "Turning floor into wall changes the score. Count only the tiles 2, 3 and 4."
    if set(scores.values()) == {0, 1}:
        return "Every score is 0 or 1, with no fractions between."
    if scores[2, 2, 2] < scores[1, 2, 3] < scores[1, 1, 4]:
        return "The score rises as the mix gets less even. It must be the other way round."
    features: dict[str, Callable[[Mix], object]] = {
        "which terrains are present, not how many cells each has": lambda m: tuple(map(bool, m)),
        "whether the counts are equal, not how far apart they are": lambda m: min(m) == max(m),
        "how much terrain there is in all, not how it is shared out": sum,
        "how much grass there is: sand and water are not told apart": lambda m: (m[0], sum(m)),
        "the least of the three counts": min,
        "the greatest of the three counts": max,
    }
    if only := next((words for words, feature in features.items() if follows(feature)), ""):
        return f"Your score sees only {only}."
    if all(same(scores[mix], 1) == (len({*mix} - {0}) == 1) for mix in MIXES[1:]):
        return "A terrain that is absent is left out of the comparison. Its count of 0 matters too."
    if not any(scores[mix] for mix in MIXES[1:] if not min(mix)) and scores[1, 2, 3]:
        return "One missing terrain makes the whole score 0, as in a product or a least count."
    even = [scores[n, n, n] for n in range(1, 6)]
    if np.ptp(even) > 1e-9:
        return (
            f"Even mixes of 1, 2 and 3 cells each score {show(even[:3])}. The amount of terrain, "
            "or of floor, must not count: compare the three counts with each other."
        )
    if not same(even[0], 1):
        return f"Every even mix scores {show(even[0])}: the top of your scale is not 1."
    if any(np.ptp([scores[p] for p in permutations(m)]) > 1e-9 for m in ((1, 2, 4), (0, 1, 3))):
        return "The same counts score differently in another order: terrains are not treated alike."
    if follows(lambda mix: min(mix) and mix):
        return "All levels that lack a terrain get one score. They need a slope too."
    if same(scores[0, 0, 5], scores[0, 1, 4]):
        return f"Very uneven mixes all score {scores[0, 0, 5]:.4g}. They need a slope too."
    flat = any(same(scores[a, b, c], scores[a - 1, b + 1, c]) for a, b, c in MIXES if a > b + 1)
    if flat and all(same(score, round(score, 2)) for score in scores.values()):
        return (
            "Some steps towards an even mix leave the score as it is, and no score has more than "
            "two decimals. If you round, that hides small steps."
        )
    if follows(lambda mix: (sum(mix), sum(abs(3 * n - sum(mix)) for n in mix))):
        return (
            "Your score follows the sum of the distances from the mean count. Repainting between "
            "two terrains on one side of the mean leaves that sum as it is."
        )
    if follows(lambda mix: (max(mix), sum(mix))) or follows(lambda mix: (min(mix), sum(mix))):
        return "Your score sees only one count and the total, not how the other two are shared out."
    return ""
