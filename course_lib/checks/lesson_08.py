"""Checks and hints for lesson 08, mazes."""

from heapq import heappop, heappush
from itertools import product
from math import hypot

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Call, Exercise, WrongAnswer, expect_seeded, points, same
from course_lib.checks.causes_08 import (
    MIXES,
    Cell,
    Mix,
    is_rectangle,
    route_flaw,
    why_costly,
    why_gap,
    why_lost,
    why_misjudged,
    why_no_rectangle,
)
from course_lib.checks.stages import probed, with_finding

WALL = 1
MOVES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def _costs(tiles: np.ndarray, start: Cell = (0, 0), moves: tuple = MOVES) -> dict[Cell, int]:
    """The least cost of reaching each cell, by improving on guesses until none improves."""
    price = {cell: max(int(tile), 1) for cell, tile in np.ndenumerate(tiles) if tile != WALL}
    cost = {start: 0} if start in price else {}
    changed = list(cost)
    for row, column in changed:
        for down, across in moves:
            cell = (row + down, column + across)
            if cell in price and cost[row, column] + price[cell] < cost.get(cell, np.inf):
                cost[cell] = cost[row, column] + price[cell]
                changed.append(cell)
    return cost


def _flood(rng: Generator, walls: float) -> dict[Cell, int]:
    """The distances in a random 5×5 maze, from a random start."""
    tiles = (rng.random((5, 5)) < walls).astype(int)
    row, column = rng.integers(5, size=2).tolist()
    tiles[row, column] = 0
    return _costs(tiles, (row, column))


def _expect_route(answer: Answer, distance: dict[Cell, int], end: Cell) -> None:
    call = answer(distance, end)
    cells = call.array(None, 2, whole=True, why="Return a list of (row, column) cells.").tolist()
    route, count = [(row, column) for row, column in cells], distance[end] + 1
    steps = [distance.get(cell) for cell in route]
    expected = f"{count} cells, from the start to {end}"
    if steps != list(range(count)):
        flaw = route_flaw(route, distance, end)
        if route == sorted(route) and steps == list(reversed(range(count))):
            flaw = (
                probed(answer, why_lost)
                and "Its cells are sorted by row and column, not by distance."
            )
        if flaw := flaw or probed(answer, why_lost):
            call.fail(expected, flaw)
    if count > 1 and steps == list(reversed(range(count))):
        call.fail(expected, "This route runs from the end to the start. Turn it round.")
    why = "Each cell must be one step further from the start than the cell before it."
    lacking = [name for name, has in (("start", 0 in steps), ("end", end in route)) if not has]
    missing = f"It lacks the {' and the '.join(lacking)}"
    if len(route) + len(lacking) < count:
        missing += ", and more cells besides, so it stops part of the way."
    else:
        missing += ". A route leads all the way from the start to the end, and includes both."
    if end not in route and steps == list(range(count)):
        missing = f"It leads to {route[-1]}, which is as far from the start but on another branch."
    elif 1 < len(route) < count - 1 and steps == list(range(len(route))):
        missing += " From the start, not every branch leads to the end."
    call.require(not lacking, expected, missing)
    if len(set(route)) < len(route):
        why = "It holds a cell twice."
    elif len(set(steps)) < len(steps):
        why = "It holds several cells at one distance. Take just one neighbour at each step."
    call.require(steps == list(range(count)) and route[-1] == end, expected, why)
    for a, b in zip(route, route[1:]):
        why = f"It jumps from {a} to {b}. The right distance is not enough: take a neighbour."
        call.require((b[0] - a[0], b[1] - a[1]) in MOVES, "a route without jumps", why)


class TestMazeRoute(Exercise):
    name = "maze_route"
    hints = (
        "Going forwards, you cannot tell which branch leads to the end. Go backwards.",
        "A cell at distance 7 always has a neighbour at distance 6. distance.get(cell) gives None "
        "for a wall, where distance[cell] would raise a KeyError.",
        "Begin at the end. Keep stepping to a neighbour whose distance is one less, until you are "
        "at distance 0. Then turn the route round.",
    )

    @points(2)
    def test_route(self, answer: Answer, rng: Generator) -> None:
        """a shortest path from the start to the end"""
        _expect_route(answer, {(0, 0): 0, (0, 1): 1, (1, 0): 1, (2, 0): 2}, (2, 0))
        for distance in (_flood(rng, 0.25) for _ in range(20)):
            _expect_route(answer, distance, list(distance)[-1])
            _expect_route(answer, distance, list(distance)[len(distance) // 2])

    def test_no_steps(self, answer: Answer) -> None:
        """an end that was not reached, or that is the start"""
        answer({(0, 0): 0, (0, 1): 1}, (2, 2)).expect([], "Without a path, the list is empty.")
        for end in (0, 1), (1, 1):
            _expect_route(answer, {(1, 1): 0, (0, 1): 1}, end)


def _expect_gap(answer: Answer, distance: dict[Cell, int], end: Cell) -> None:
    gaps = {cell: abs(cell[0] - end[0]) + abs(cell[1] - end[1]) for cell in distance}
    apart = [(end[0] - row, end[1] - column) for row, column in distance]
    call, right = answer(distance, end), -min(gaps.values())
    rule = "The gap is the rows apart plus the columns apart, for the reached cell nearest the end."
    call.expect(
        right,
        with_finding(rule, answer, call.raw, right, why_gap),
        slips=[
            (right + 1, "Every gap is a step too short. The step onto the end counts too."),
            (right - 1, "Every gap is a step too long. Count steps, not cells."),
            (-min(r * r + c * c for r, c in apart), "The rows and columns apart are squared."),
            (-min(abs(r) for r, _ in apart), "Only the rows apart are counted. Add the columns."),
            (-min(abs(c) for _, c in apart), "Only the columns apart are counted. Add the rows."),
            (-sum(gaps.values()), "That adds up the gaps of all the cells. Take the least."),
            (-gaps[max(distance)], "The cell in the last row and column need not be nearest."),
            (
                -gaps[min(distance, key=lambda cell: hypot(cell[0] - end[0], cell[1] - end[1]))],
                "The nearest cell is chosen by a straight line. Choose it by steps.",
            ),
            (min(gaps.values()), "A wider gap must score lower, so return minus the gap."),
            (-max(gaps.values()), "That is the cell furthest from the end; take the nearest."),
            (-min(r + c for r, c in apart), "The end can lie above or to the left: use abs()."),
            (-min(-r - c for r, c in apart), "The end can lie below or to the right: use abs()."),
            (-min(abs(r + c) for r, c in apart), "Take abs() of the rows and the columns apart."),
            (-min(hypot(r, c) for r, c in apart), "That is a straight line. Count steps."),
            (-int(min(hypot(r, c) for r, c in apart)), "That is a straight line. Count steps."),
            (-round(min(hypot(r, c) for r, c in apart)), "That is a straight line. Count steps."),
            (-min(max(abs(r), abs(c)) for r, c in apart), "No step is diagonal: add the two gaps."),
            (
                -min(abs(r) for r, _ in apart) - min(abs(c) for _, c in apart),
                "The nearest row and the nearest column must belong to one cell.",
            ),
            (
                -min(abs(end[0] - c) + abs(end[1] - r) for r, c in distance),
                "Rows are compared with columns. A cell is (row, column).",
            ),
            (-gaps[next(iter(distance))], "Only the first cell of `distance` is looked at."),
            (
                -min(gaps[cell] + distance[cell] for cell in gaps),
                "That is the whole way from the start. The gap is only the steps that are left "
                "from the nearest cell, without those already walked.",
            ),
            (
                -gaps[max(distance, key=distance.__getitem__)],
                "The cell furthest from the start need not be nearest the end.",
            ),
            (0, "No gap reaches your result. If you keep a best so far, it must not start at 0."),
            (-gaps[list(distance)[-1]], "The last cell reached need not be nearest the end."),
        ],
    )


def _expect_reached(answer: Answer, distance: dict[Cell, int], end: Cell) -> None:
    steps, (row, column) = distance[end], next(iter(distance))
    slips = [
        (0, "A reached end gets 0. If it is a key of `distance`, it scores its value there."),
        (-steps, "Only a gap is negative. A reached end scores its distance as it is."),
        (steps + 1, "That counts the cells of the path. The distance counts its steps."),
        (steps or -1, "An end at distance 0 is taken as not reached: 0 counts as false."),
        (max(distance.values()), "That is the furthest cell's distance, not the end's."),
        (
            abs(end[0] - row) + abs(end[1] - column),
            "That ignores the walls. A reached end's steps are in `distance`.",
        ),
    ]
    answer(distance, end).expect(steps, "An end that was reached scores its distance.", slips=slips)


class TestMazeNearMiss(Exercise):
    name = "maze_near_miss"
    hints = (
        "`end in distance` says whether the end was reached. Looping over a dict gives its keys.",
        "Without walls, the steps between two cells are the rows apart plus the columns apart.",
        "Work that out for every cell of `distance`, and return minus the least.",
    )

    def test_reached(self, answer: Answer, rng: Generator) -> None:
        """an open maze scores its path"""
        detour = _costs(np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]]))
        for distance in [detour, *(_flood(rng, 0.2) for _ in range(9))]:
            for end in [*list(distance)[:0:-3], next(iter(distance))]:
                _expect_reached(answer, distance, end)

    @points(2)
    def test_blocked(self, answer: Answer, rng: Generator) -> None:
        """a blocked maze scores minus its gap"""
        _expect_gap(answer, {(0, 0): 0, (0, 1): 1, (1, 1): 2}, (3, 2))
        _expect_gap(answer, {(1, 1): 0, (1, 2): 1, (0, 1): 1, (0, 0): 2}, (2, 4))
        _expect_gap(answer, {(2, 2): 0, (2, 3): 1, (3, 3): 2}, (0, 1))
        _expect_gap(answer, {(0, 1): 1, (0, 2): 2, (0, 0): 0}, (2, 2))
        _expect_gap(answer, {(0, 0): 0, (0, 1): 1}, (14, 17))
        for distance in (_flood(rng, 0.45) for _ in range(10)):
            for end in sorted(set(product(range(5), range(5))) - set(distance))[::4]:
                _expect_gap(answer, distance, end)


def _patches(answer: Answer, count: int, size: int, rng: Generator) -> tuple[Call, np.ndarray]:
    """A call, and for each of its children a grid that is true where the father gave the gene."""
    mothers = np.arange(count * size * size).reshape(count, -1)
    fathers = mothers + mothers.size
    call = answer(mothers, fathers, rng, size)
    why = "A child is a flat row, like its parents: reshape the grids back at the end."
    children = call.array(*mothers.shape, whole=True, why=why)
    why = "Some genes are not what either parent has in that place. Copy them as they are."
    inherited = (children == mothers) | (children == fathers)
    if (children % size**2 == mothers % size**2).all():
        why = "Some genes come from another pair. Each child has its own mother and father."
    elif count > 1 and set(children[~inherited].tolist()) == {1}:
        why = "Some genes are set to 1. Copy the father's own genes, whatever they are."
    elif not children[~inherited].any():
        why = "Some genes are 0. Outside the rectangle, the child has its mother's genes."
    elif (children // size**2 % count == mothers // size**2).all():
        why = "Some genes have moved. Each must have the same place in the child as in its parent."
    call.require(inherited.all(), "each gene from the same place in one of the two parents", why)
    return call, (children == fathers).reshape(count, size, size)


class TestMazePatchCrossover(Exercise):
    name = "maze_patch_crossover"
    hints = (
        "mothers.reshape(-1, size, size) shows the rows as grids. Work on a copy, child by child.",
        "child[top : bottom + 1, left : right + 1] is a rectangle that includes both its corners.",
        "Draw two rows and put them in order, and do the same for two columns. Copy that slice "
        "from the father, and make the grids flat again at the end.",
    )

    @points(2)
    def test_rectangle(self, answer: Answer, rng: Generator) -> None:
        """one rectangle comes from the father"""
        for count, size in (200, 3), (2, 3), (1, 4), (100, int(rng.integers(4, 9))):
            call, patches = _patches(answer, count, size, rng)
            for number, patch in sorted(enumerate(patches), key=lambda child: not child[1].any()):
                why = f"Child {number} has none, but a rectangle holds at least one cell."
                if (patches.any(axis=2) & ~patches.all(axis=2)).any():  # both ways are cut
                    why += " If you slice, a:b is empty unless a is below b."
                elif count > 9:
                    why += " In every child that has one, it is whole rows: columns are never cut."
                if count > 9 and not patches.any():
                    why = "No child has any: the father's genes never reach what you return."
                elif count > 9 and patches.any(axis=(1, 2)).sum() == 1:
                    why = "Only one child has any. Every pair needs a rectangle."
                call.require(patch.any(), "at least one of the father's genes in each child", why)
                why = f"In child {number}, the father's cells are {np.argwhere(patch).tolist()}."
                if not is_rectangle(patch):
                    call.fail("one filled rectangle a child", f"{why} {why_no_rectangle(patches)}")

    def test_random(self, answer: Answer, rng: Generator) -> None:
        """rectangles vary, and reach every cell"""
        call, patches = _patches(answer, 3000, 4, rng)
        why = "All the children got the same one. Draw a new rectangle for each child."
        if patches.all():
            why = (
                "Every child is all its father's. Outside the rectangle it has its mother's genes."
            )
        call.require((patches != patches[0]).any(), "rectangles that differ", why)
        if not all(is_rectangle(patch) for patch in patches[:200] if patch.any()):
            call.fail("one filled rectangle a child", why_no_rectangle(patches[:200]))
        heights, widths = (patches.any(axis=axis).sum(axis=1) for axis in (2, 1))
        for lengths, side in (heights, "height"), (widths, "width"):
            why = f"Every {side} is {lengths[0]}."
            call.require(np.ptp(lengths), f"rectangles of more than one {side}", why)
        why = "Every patch is a square. Draw the height and the width separately."
        call.require((heights != widths).any(), "rectangles of many shapes", why)
        missed = np.argwhere(~patches.any(axis=0)).tolist()
        why = f"No rectangle held the cells {missed}."
        if [0, 0] in missed:
            why += " The first row and column are number 0."
        if [3, 3] in missed:
            why += " A rectangle must be able to reach the last row and column, size - 1."
            why += " Slices, range and rng.integers all leave out their high end."
        call.require(not missed, "every cell to come from the father now and then", why)

    def test_generator(self, answer: Answer, rng: Generator) -> None:
        """the randomness comes from rng"""
        expect_seeded(lambda seeded: _patches(answer, 30, 4, seeded)[0], rng, "children")


def _crossing(tiles: np.ndarray, moves: tuple = MOVES) -> int:
    return _costs(tiles, moves=moves).get((len(tiles) - 1, tiles.shape[1] - 1), 0)


FIRST = "The first path to arrive need not be cheapest. Go on from the cell that paid least."


def _first_arrival(tiles: np.ndarray, moves: tuple) -> int:
    """What a search pays if it never improves on its first way into a cell."""
    price = {cell: max(int(tile), 1) for cell, tile in np.ndenumerate(tiles) if tile != WALL}
    paid = {(0, 0): 0} if (0, 0) in price else {}
    for row, column in (waiting := list(paid)):
        for cell in ((row + down, column + across) for down, across in moves):
            if cell in price and cell not in paid:
                paid[cell] = paid[row, column] + price[cell]
                waiting.append(cell)
    return paid.get((len(tiles) - 1, tiles.shape[1] - 1), 0)


def _by_place(tiles: np.ndarray) -> int:
    """What a search pays if its heap is ordered by (row, column), and only then by cost."""
    price = {cell: max(int(tile), 1) for cell, tile in np.ndenumerate(tiles) if tile != WALL}
    paid: dict[Cell, int] = {}
    waiting = [((0, 0), 0)] if (0, 0) in price else []
    while waiting:
        (row, column), cost = heappop(waiting)
        if (row, column) not in paid:
            paid[row, column] = cost
            for cell in price.keys() & {(row + down, column + across) for down, across in MOVES}:
                heappush(waiting, (cell, cost + price[cell]))
    return paid.get((len(tiles) - 1, tiles.shape[1] - 1), 0)


def _expect_cost(answer: Answer, rows: list[list[int]] | np.ndarray, why: str) -> None:
    tiles = np.array(rows)
    cost = _crossing(tiles)
    first, last = (max(tile, 1) * (cost > 0) for tile in (tiles[0, 0], tiles[-1, -1]))
    side, open_start = min(tiles.shape), tiles.copy()
    open_start[0, 0] = 0
    diagonals = (*MOVES, *product((-1, 1), repeat=2))
    slips = [
        (_crossing(tiles, MOVES[:2]), "A path may have to go up or left as well."),
        (_crossing(tiles, diagonals), "No step is diagonal."),
        (cost + first, "The start is never entered, so it costs nothing."),
        (cost - last, "The last cell is entered too, and must be paid for."),
        (cost + first - last, "Pay for the cell that you enter, not the one that you leave."),
        (_crossing(tiles == WALL), "That counts the steps. Add up the cost of each tile entered."),
        *(
            (_first_arrival(tiles, moves), FIRST)
            for moves in (MOVES, MOVES[::-1], MOVES[1::-1] + MOVES[2:])
        ),
        (
            _by_place(tiles),
            "Cells come out by their place. A heap's entry must start with its cost.",
        ),
        (_crossing(tiles[:side, :side]), "That treats the level as a square. It may be oblong."),
        (_crossing(np.where(tiles == WALL, 0, tiles)), "Walls are crossed as if they were floor."),
        (_crossing(open_start), "The start is a wall, so there is no path."),
        *((cost or nothing, "With no path, the result is 0.") for nothing in (np.inf, -1)),
    ]
    call = answer["cheapest_cost"](tiles)
    if not same(call.raw, cost) and (found := probed(answer, why_costly, "cheapest_cost")):
        why = f"The result is the cost of the cheapest path, or 0.\n{found}"
    call.expect(cost, why, slips=slips)


def _expect_payments(answer: Answer) -> None:
    """Levels on which each way of paying wrongly gives a total of its own."""
    for tiles in [[3, 1], [2, 0]], [[0, 2, 3], [1, 1, 4]], [[2, 0, 0], [1, 1, 3]]:
        _expect_cost(answer, tiles, "Add up COST[tile] for each cell of the path but the first.")


def _terrain_problem(answer: Answer, size: int) -> Call:
    from course_lib import ga

    call = answer(size)
    call.require(isinstance(call.raw, ga.Problem), "a ga.Problem(space, fitness)")
    return call


class TestMazeTerrain(Exercise):
    name = "maze_terrain"
    forbidden = ("Maze", "measure", "problem")
    hints = (
        "Start from the lesson's `distances`. In place of a queue of cells, keep a list of "
        "(paid, row, column), and always take out the entry that has paid least.",
        "heapq.heappush(waiting, entry) adds to such a list and heapq.heappop(waiting) takes out "
        "the least. When the end comes out, its `paid` is the answer. Skip a cell that has come "
        "out before, or the search never stops.",
        "In maze_terrain, define a fitness that folds the genome into a grid and hands it to "
        "cheapest_cost. The space is ga.Integers(number of genes, low, high), and `high` is "
        "excluded.",
    )

    def test_costs(self, answer: Answer) -> None:
        """each tile is paid for on entering"""
        _expect_payments(answer)

    def test_walls(self, answer: Answer) -> None:
        """0 without a path"""
        _expect_cost(answer, [[0, 1], [1, 0]], "No step goes into a wall, or diagonally.")
        _expect_cost(answer, [[0, 1, 0], [0, 1, 0]], "A path keeps to the grid; -1 is off it.")
        _expect_cost(answer, [[0, 1, 0], [1, 1, 0], [0, 0, 0]], "A path keeps to the grid.")
        _expect_cost(answer, [[1, 0], [0, 0]], "If either end is a wall, there is no path.")
        _expect_cost(answer, [[0, 0], [0, 1]], "If either end is a wall, there is no path.")

    @points(3)
    def test_cheapest(self, answer: Answer, rng: Generator) -> None:
        """the cheapest path, even if it is longer"""
        _expect_payments(answer)
        why = "The cheapest path counts, even if it is longer or is found later than another."
        _expect_cost(answer, [[0, 4, 0], [0, 0, 0]], why)
        _expect_cost(answer, [[0, 0], [4, 0], [0, 0]], why)
        _expect_cost(answer, [[0, 4, 0, 0, 0], [0, 0, 0, 4, 0], [1, 1, 1, 4, 0]], why)
        _expect_cost(answer, [[0, 0, 0], [4, 4, 0], [0, 0, 0], [0, 4, 4], [0, 0, 0]], why)
        _expect_cost(answer, [[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 1], [0, 0, 0]], why)
        for _ in range(40):
            tiles = rng.choice([0, 0, 0, 1, 2, 3, 4, 4], size=rng.integers(2, 8, size=2))
            _expect_cost(answer, tiles, why)

    def test_genome(self, answer: Answer, rng: Generator) -> None:
        """a gene for each cell, and five tiles for each gene"""
        for size in 3, int(rng.integers(4, 9)):
            call = _terrain_problem(answer, size)
            genomes = np.asarray(call.raw.space.sample(200, rng))
            why = f"Its genomes have the shape {genomes.shape[1:]}."
            call.require(genomes.shape == (200, size * size), f"genomes of {size**2} genes", why)
            tiles = np.unique(genomes).tolist()
            why = f"Its genes are {tiles[:8]}."
            why += " ga.Integers(n, low, high) stops short of `high`." * (tiles == [0, 1, 2, 3])
            call.require(tiles == [0, 1, 2, 3, 4], "genes from 0 to 4", why)

    def test_fitness(self, answer: Answer, rng: Generator) -> None:
        """a costlier level is fitter"""
        for size in (2, 3, 6) * 4:
            call, tiles = _terrain_problem(answer, size), rng.integers(5, size=(size, size))
            why = "The player wants a low cost, but the designer wants a high one."
            call.require(not call.raw.minimize, "a problem that maximises", why)
            batch, cost = call.raw.batch, _crossing(tiles)
            scored = call.then("fitness", tiles.reshape(1, -1) if batch else tiles.ravel())
            right = [cost] if batch else cost
            if not same(scored.raw, right) and not same(answer["cheapest_cost"](tiles).raw, cost):
                scored.fail(f"{right}", "Your cheapest_cost is wrong here too. Mend that first.")
            why = "The fitness is cheapest_cost of the genome, reshaped into a grid."
            slips = [(np.negative(right), "The cost is negated, but a costlier level is fitter.")]
            scored.expect(right, why, slips=slips)


def _variety(answer: Answer, rng: Generator) -> dict[Mix, float]:
    """The score for each number of grass, sand and water cells, on one background."""
    answer(np.array([[2, 3, 4, 0], [4, 4, 3, 0]])).array(
        2, why="Each row is a level, and gets one score."
    )
    call = answer(np.array([[0, 1, 0, 0], [4, 4, 4, 0]]))
    why = "A level can lack one terrain, or all three. Your formula must not then divide by 0, "
    why += "or take the logarithm of 0."
    listed = call.value if isinstance(call.value, list) else []
    floats = [score for score in listed if isinstance(score, float)]
    call.require(np.isfinite(floats).all(), "finite scores", why)
    floor = rng.integers(2, size=16)
    levels = np.array([[*np.repeat([2, 3, 4], mix), *floor[sum(mix) :]] for mix in MIXES])
    scores = answer(levels[:, rng.permutation(16)]).array(len(MIXES))
    return dict(zip(MIXES, scores.tolist()))


def _level(mix: Mix, scores: dict[Mix, float]) -> str:
    return f"level with {mix[0]} grass, {mix[1]} sand and {mix[2]} water scored {scores[mix]:.4g}"


def _misjudged(answer: Answer, facts: str, otherwise: str = "") -> WrongAnswer:
    return WrongAnswer(f"{facts}\n{probed(answer, why_misjudged) or otherwise}".strip())


class TestMazeVariety(Exercise):
    name = "maze_variety"
    open_formula = True
    hints = (
        "(genomes == GRASS).sum(axis=1) counts the grass of each level. Stack the three counts.",
        "You need a measure of unevenness that is 0 for equal counts and notices all three of "
        "them. The standard deviation is one such measure.",
        "Turn the unevenness into a score that is 1 at best and falls towards 0 without reaching "
        "it, as a fraction with a growing divisor does. Give a level without any terrain some "
        "unevenness too.",
    )

    def test_range(self, answer: Answer, rng: Generator) -> None:
        """scores are above 0 and at most 1"""
        scores = _variety(answer, rng)
        for mix, score in scores.items():
            if not 0 < score <= 1 + 1e-9:
                why = "A score of 0 would wipe out the fitness that it multiplies." * (score == 0)
                why += "However uneven the mix, the score must not fall below 0." * (score < 0)
                facts = f"A {_level(mix, scores)}; expected above 0 and at most 1."
                raise _misjudged(answer, facts, why)
        for cells in 30, 144:  # a steep formula may fall below the least float on the larger
            call = answer(np.full((1, cells), 4))
            score, why = call.array(1)[0], "The promises hold for a level of any size."
            if not (0 < score < 1 or (score == 0 and cells > 30)):
                call.fail("a score above 0 and below 1", probed(answer, why_misjudged) or why)

    def test_best(self, answer: Answer, rng: Generator) -> None:
        """only an even mix scores 1"""
        scores = _variety(answer, rng)
        for mix, score in scores.items():
            even = min(mix) == max(mix) > 0
            if even != (score > 1 - 1e-9):
                why = "" if any(mix) else "Three counts of 0 are equal, but they are no mix."
                expected = "1" if even else "less than 1"
                facts = f"A {_level(mix, scores)}; expected {expected}."
                if why and scores[0, 0, 1] < 1:
                    raise WrongAnswer(f"{facts}\n{why}")
                raise _misjudged(answer, facts, why)

    @points(2)
    def test_slope(self, answer: Answer, rng: Generator) -> None:
        """every step towards an even mix scores higher"""
        scores = _variety(answer, rng)
        for mix, more, fewer in product(MIXES, range(3), range(3)):
            evener = tuple(n - (tile == more) + (tile == fewer) for tile, n in enumerate(mix))
            if mix[more] >= mix[fewer] + 2 and scores[evener] <= scores[mix] + 1e-12:
                why = "This step makes the mix more even, but your score falls."
                if scores[evener] >= scores[mix] - 1e-12:
                    why = "Selection cannot reward a step that the score does not see."
                facts = f"A {_level(mix, scores)}, and a {_level(evener, scores)}; "
                raise _misjudged(answer, f"{facts}expected the second to score higher.", why)
