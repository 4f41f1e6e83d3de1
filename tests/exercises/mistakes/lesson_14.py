from tests.exercises.edits import Alternative, Mistake

SCALED = "(front - low) / (high - low)"
INSIDE = "0 <= i < rows and 0 <= j < columns and empty[i, j]"
STRIP = "area += (x - left) * (y - reached)"

EDITS = {
    "front_knee": [
        Mistake(f"{SCALED}", "1 + front - high", "Rescale first"),
        Mistake(SCALED, "front / high", "Subtract each column's lowest"),
        Mistake("((1 - scaled) ** 2)", "(1 - scaled)", "square the gaps"),
        Alternative("((1 - scaled) ** 2).sum(axis=1)", "np.linalg.norm(scaled - 1, axis=1)"),
        Mistake(
            "(front - low) / (high - low)",
            "front.copy()\n    scaled[:] = (front - low) / (high - low)",
            "[9, 850]",
        ),
        Mistake(".sum(axis=1)", ".sum()", "wherever the knee stands"),
        Mistake("return int(", "return 1 + int(", "Rows count from 0"),
    ],
    "front_area": [
        Mistake("            reached = y\n", "", "Count an overlap once"),
        Mistake("sorted(points.tolist(), reverse=True)", "points", "Sort the points first"),
        Mistake("left, reached = corner", "left, reached = 0, 0", "not from (0, 0)"),
        Mistake("x > left and ", "", "left of the corner"),
        Mistake("            reached = y", "        reached = y", "inside another's rectangle"),
        Alternative("sorted(points.tolist(), reverse=True)", "points[np.argsort(-points[:, 0])]"),
        Alternative(STRIP, "area += x * y - left * y - (x - left) * reached"),
        Mistake("points.tolist()", "points.astype(int).tolist()", "goes wrong with fractions"),
        Mistake("points.tolist()", "dict(points.tolist()).items()", "share an x"),
    ],
    "atlas_frontier": [
        Mistake(
            "frontier.append((r, c))",
            "frontier += [p for p in beside if p in [*zip(*empty.nonzero())]]",
            "empty niches",
        ),
        Mistake("np.isnan(fitness)", "fitness == np.nan", "np.isnan"),
        Mistake(INSIDE, "i < rows and j < columns and empty[i, j]", "wraps round"),
        Mistake(INSIDE, "not (0 <= i < rows and 0 <= j < columns) or empty[i, j]", "the rim"),
        Mistake("np.isnan(fitness)", "~np.isnan(fitness)", "Those are the empty niches"),
        Mistake("np.argwhere(~empty)", "np.argwhere(fitness != np.nan)", "Some of those are empty"),
        Alternative("return frontier", "return np.array(frontier[::-1])"),
        Alternative("return frontier", "return set(frontier)"),
        Alternative("np.argwhere(~empty).tolist()", "np.argwhere(~empty)"),
        Mistake("np.isnan(fitness)", "~(fitness >= 0)", "may be negative"),
        Mistake(
            "(r, c - 1), (r, c + 1)", "(r, c - 1)", "above or below or to the left, but on no other"
        ),
        Mistake("j < columns", "j < columns - 1", "not at the rim"),
    ],
    "island_ferry": [
        Mistake("faults[source].min()", "after[source].min()", "before anyone arrived"),
        Mistake(".min()", ".max()", "the best is the lowest"),
        Mistake("places[destination]] =", "after[destination].argmax()] =", "another arrival"),
        Mistake("source, destination in", "destination, source in", "goes from a to b"),
        Alternative("return after", "return after[:, ::-1].tolist()"),
        Mistake(
            "places[destination] -= 1",
            "places = [(place - 1) % faults.shape[1] for place in places]",
            "shared by all the islands",
        ),
        Mistake("in routes", "in dict(routes).items()", "two routes leave the same island"),
        Mistake("faults[source].min()", "faults[source, 0]", "it brings [15]"),
    ],
}
