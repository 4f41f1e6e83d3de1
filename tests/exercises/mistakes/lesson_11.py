from tests.exercises.edits import Alternative, Mistake

FORMULA = "max(abs(dq), abs(dr), abs(dq + dr))"
BORROWED = "from course_lib.puzzles.garden import is_visible; return is_visible((0, 0), target, [])"
ADDED_UP = (
    "return sum(max(0, min(m + h, half) - max(m - h, -half)) for m, h in nearer) < 2 * half - 1e-9"
)

EDITS = {
    "garden_hex_steps": [
        Mistake(FORMULA, "abs(dq) + abs(dr)", "changes q and r at once"),
        Mistake(FORMULA, "max(abs(dq), abs(dr))", "no step (1, 1)"),
        Alternative(FORMULA, "(abs(dq) + abs(dr) + abs(dq + dr)) / 2"),
        Mistake(
            "end[0] - start[0], end[1] - start[1]",
            "start[1] - start[0], end[1] - end[0]",
            "subtracts within a hex",
        ),
        Mistake("end[0] - start[0]", "abs(end[0]) - abs(start[0])", "for the same walk"),
        Mistake(FORMULA, "max(abs(dq), abs(dr), -dq - dr)", "when q and r both rise"),
    ],
    "garden_centre_visible": [
        Mistake("nearer = 3 * bx", "nearer = 4 * bx", "only by a little"),
        Mistake("right or max(sides)", "max(sides)", "A gap of no width is closed"),
        Mistake("nearer and in_front", "nearer", "behind the observer"),
        Mistake("(left and right)", "(left or right)", "only grazes"),
        Mistake("<= 0 <=", "< 0 <", "A gap of no width is closed"),
        Mistake("return not (left and right)", BORROWED, "is_visible"),
        Mistake("left or min(sides)", "min(sides)", "from blocker to blocker"),
        Mistake(
            "min(sides) <= 0 <= max(sides)", "(0 in sides or x * by == y * bx)", "off its centre"
        ),
    ],
    "garden_repair": [
        Mistake("for cell in cells if", "for cell in cells[1:] if", "to move less far"),
        Mistake("free.pop(steps.index(min(steps)))", "free[steps.index(min(steps))]", "already"),
        Mistake(FORMULA, "abs(dq) + abs(dr)", "Count steps on the hex grid"),
        Mistake("not in stones]", "!= stones[0]]", "A stone started on"),
        Alternative("for cell in cells", "for cell in reversed(cells)"),
        Mistake("steps.index(min(steps))", "0", "the first free cell"),
        Mistake("(q - stone[0], r - stone[1])", "(q, r)", "even on a straight line"),
        Mistake("return repaired", "return sorted(repaired)", "The order of the stones is lost"),
        Mistake("min(steps)))", "min(steps))) if 1 in steps else stone", "not to a far cell"),
        Mistake("steps.index(min(steps))", "-1", "the last free cell"),
    ],
    "garden_rocks_seen": [
        Mistake("(-r, q + r)", "(q + r, -q)", "anticlockwise"),
        Mistake("(-r, q + r)", "(-r, -r + r)", "from the old q and r"),
        Mistake("is_visible(observer, cell, blockers)", "[False]", "your test is always true"),
        Mistake("[any(", "[all(", "One visible hex is enough"),
        Mistake("for cell in hexes]", "for cell in hexes[:1]]", "Every hex of a rock blocks"),
        Mistake("(-r, q + r)", "(r, q + r)", "one turn takes (0, 1) to (1, 1)"),
    ],
    "garden_round_stones": [
        Mistake("in sorted((middle", "in list((middle", "Sort them by where they start"),
        Mistake("math.remainder(b - bearing, math.tau)", "b - bearing", "Angles wrap round"),
        Mistake("asin(radius / distance))", "atan(radius / distance))", "at a tangent"),
        Alternative("math.remainder(b - bearing, math.tau)", "(b - bearing + 3) % math.tau - 3"),
        Mistake("math.hypot(dx, dy)", "max(radius, math.hypot(x, y))", "move together"),
        Mistake("edge = max(edge, end)", "edge = end", "inside a wide"),
        Mistake("return edge < half", ADDED_UP, "counted twice"),
    ],
}
