from tests.exercises.edits import Alternative, Mistake

EDITS = {
    "snake_segments": [
        Mistake("segments.append(2)", "segments.append(1)", "counts in both its segments"),
        Mistake(
            "return segments", "return [segment - 1 for segment in segments]", "Those are steps"
        ),
        Mistake("return segments", "return segments[:-1]", "The last segment is missing"),
        Alternative("return segments", "return tuple(segments)"),
        Mistake("zip(path, path[1:])", "zip([(0, 0, 0), *path[1:]], path[1:])", "(4, -2, 7)"),
        Mistake("after == before", "after[0] == before[0]", "It sees some corners"),
    ],
    "snake_cells_filled": [
        Mistake("set(path)", "list(path)", "fill only one cell"),
        Mistake("x < low + side", "x <= low + side", "The box is too big"),
        Mistake("in corners", "in cells", "need not be on the path"),
        Alternative("range(min(values), max(values) + 1)", "set(values)"),
        Mistake("sum(all(", "sum(any(", "all three axes at once"),
        Mistake(
            "range(min(values), max(values) + 1)",
            "range(max(min(values), -11), min(max(values), 11) + 1) or [0]",
            "(14, -12, 7)",
        ),
        Mistake("zip(cell, corner)", "zip(cell[:2], corner)", "holds [3, 3, 7]"),
    ],
    "snake_turns": [
        Mistake("turns = []", "turns = [0]", "one turn fewer"),
        Mistake("{0: OPPOSITE[ahead], 2: ahead}", "{0: ahead, 2: OPPOSITE[ahead]}", "on the left"),
        Mistake("{1: OPPOSITE[ahead], 3: ahead}", "{1: ahead, 3: OPPOSITE[ahead]}", "overhead"),
        Mistake("3: ahead}", "3: OPPOSITE[ahead]}", "after a turn 3"),
        Mistake("turns.append(turn)", "turns.append(turn + 1)", "as [1, 2, 3, 4]"),
    ],
    "snake_standard_form": [
        Mistake("OPPOSITE[names[direction]]", "names[direction]", "the same new name"),
        Mistake("= OPPOSITE[names[direction]]", "= OPPOSITE[direction]", "rename its opposite"),
        Mistake("[FORWARD, LEFT, UP]", "[FORWARD, LEFT, DOWN]", "The shape is right"),
        Mistake("if direction not in names:", "if unused:", "takes the third segment for UP"),
        Mistake("if direction not in names:", "if unused and not names.get(direction):", "name"),
        Mistake(
            "OPPOSITE[names[direction]]",
            "(names[direction] + 3) % 6",
            "must be opposite afterwards",
        ),
    ],
    "snake_in_a_box": [
        Mistake("step != last and ", "", "cannot carry straight on"),
        Mistake("for start in cells", "for start in [(0, 0, 0)]", "Start from every cell"),
        Mistake("free.issuperset(new)", "cells >= {*new} and new[-1] in free", "Every new cube"),
        Mistake("cells - {start}", "cells", "first cube's cell as taken"),
        Mistake("step != last", "(not last or step != last and max(step))", "never made"),
        Mistake("free - set(new)", "free.difference_update(new) or free", "must be free again"),
        Mistake("total += count", "total = count", "one way for each starting cell"),
    ],
}
