from tests.exercises.edits import Alternative, Mistake

SCORE = "1 / (1 + unevenness + bare)"

EDITS = {
    "maze_route": [
        Mistake("route[::-1]", "route", "from the end to the start"),
        Mistake("range(distance[end])", "range(1, distance[end])", "It lacks the start"),
        Mistake("route[::-1]", "route[:1]", "stops part of the way"),
        Mistake("cell in around", "cell in distance", "take a neighbour"),
        Mistake("return []", "return [end]", "the list is empty"),
        Alternative("cell in around", "cell in reversed(around)"),
        Mistake("route[::-1]", "sorted(route)", "sorted by row and column"),
    ],
    "maze_near_miss": [
        Mistake("-min(gaps)", "min(gaps)", "return minus the gap"),
        Mistake("-min(gaps)", "-max(gaps)", "take the nearest"),
        Mistake("abs(row - end[0]) + abs(column - end[1])", "sum(end) - row - column", "use abs()"),
        Alternative("-min(gaps)", "max(-gap for gap in gaps)"),
        Mistake("-min(gaps)", "-min(gaps[1:] or gaps)", "if that is the first one"),
        Mistake("-min(gaps)", "-min(*gaps, 10)", "A gap can have any size"),
        Mistake("-min(gaps)", "-sum(min(zip(gaps, distance.values())))", "already walked"),
    ],
    "maze_patch_crossover": [
        Mistake("slice(top, bottom + 1)", "slice(top, bottom)", "is empty unless"),
        Mistake("children.reshape(mothers.shape)", "children", "reshape the grids back"),
        Mistake(".copy()", "", "changed its argument"),
        Mistake("slice(left, right + 1)", "slice(top, bottom + 1)", "Every patch is a square"),
        Mistake("slice(left, right + 1)", "slice(None)", "more than one width"),
        Alternative(
            "sorted(rng.integers(size, size=2))\n        patch",
            "0, rng.integers(size)\n        patch",
        ),
        Mistake(
            "child[patch] = father[patch]",
            "child.flat[top : bottom + 3] = father.flat[top : bottom + 3]",
            "row * size + column",
        ),
        Mistake(
            "child[patch] = father[patch]",
            "child[patch[0]], child[:, patch[1]] = father[patch[0]], father[:, patch[1]]",
            "a cross",
        ),
    ],
    "maze_terrain": [
        Mistake("heapq.heappop(waiting)", "waiting.pop()", "is found later than another"),
        Mistake("COST[tiles[r, c]]", "COST[tiles[row, column]]", "not the one that you leave"),
        Mistake("COST[tiles[r, c]]", "1", "That counts the steps"),
        Mistake(", (row - 1, column), (row, column - 1)", "", "up or left as well"),
        Mistake("    if tiles[0, 0] == WALL:\n        return 0\n", "", "The start is a wall"),
        Mistake("0, 5)", "0, 4)", "stops short of `high`"),
        Mistake("5), fitness)", "5), fitness, minimize=True)", "the designer wants a high one"),
        Alternative("5), fitness)", "5), lambda rows: [*map(fitness, rows)], batch=True)"),
        Mistake(
            "heapq.heappop(waiting)",
            "waiting.pop(waiting.index(min(waiting, key=lambda w: (w[1:], w[0]))))",
            "must start with its cost",
        ),
        Mistake("0 <= r < rows", "-rows <= r < rows", "wraps round"),
        Mistake("COST[tiles[r, c]]", "tiles[r, c]", "floor 0, grass 2"),
    ],
    "maze_variety": [
        Mistake(" + bare)", ")", "they are no mix"),
        Mistake("counts.std(axis=0)", "(counts.std(axis=0) > 0)", "not how far apart they are"),
        Mistake(SCORE, "counts.min(axis=0) / (counts.max(axis=0) + bare)", "expected above 0"),
        Mistake(SCORE, "counts.min(axis=0) / counts.max(axis=0)", "divide by 0"),
        Alternative(SCORE, "(counts + 1).prod(axis=0) / (counts + 1).mean(axis=0) ** 3 - bare / 2"),
        Mistake(
            "counts.std(axis=0)", "abs(np.diff(counts, axis=0)).sum(axis=0)", "not treated alike"
        ),
        Mistake(
            "1 / (1 + unevenness + bare)", "1 - (unevenness + bare) / 10", "a level of any size"
        ),
        Mistake(SCORE, "np.maximum(1 - unevenness - bare, 0.01)", "Very uneven mixes all score"),
        Mistake("counts.std(axis=0)", "counts.std()", "alone than among others"),
        Mistake("counts.std(axis=0)", "counts[:2].std(axis=0)", "amount of water"),
    ],
}
