from tests.exercises.edits import Alternative, Mistake

EDITS = {
    "konane_row_jumps": [
        Mistake("in (-1, 1)", "in (1,)", "No jump to the left is found"),
        Mistake("end += 2 * step", "break", "may jump again"),
        Mistake("0 <= end < len(row)", "-len(row) <= end < len(row)", "leaves the board"),
        Mistake(' or row[end] != "."', "", "an empty square behind it"),
        Mistake("append((start, end))", "append((end, start))", "A jump is (start, end)"),
        Alternative("return jumps", "return {tuple(jump) for jump in reversed(jumps)}"),
        Mistake("row[end - step] != enemy", 'row[end - step] == "."', "must go over an enemy"),
        Mistake("in range(len(row))", "in [row.find(colour)] * (colour in row)", "where no other"),
        Mistake("row[start] == colour", "row[start] != enemy", "Only a B can jump"),
        Mistake("end += 2 * step", "end += 2 if step > 0 else 99", "in the mirrored row"),
    ],
    "konane_best_line": [
        Mistake("value = -reply", "value = reply", "change its sign"),
        Mistake("value > best", "value >= best", "of equals the first"),
        Mistake("[move, *rest]", "[move]", "Go on to the end"),
        Mistake("move == 0 or ", "", "every move loses"),
        Mistake("best, line = -math.inf", "best, line = 0", "[] is worth -math.inf"),
        Alternative("return best, line", "return [float(best), tuple(line)]"),
        Mistake("not isinstance(tree, list)", "isinstance(tree, int)", "1.5"),
        Mistake("return tree, []", "return int(tree), []", "1.5"),
        Mistake("in enumerate(tree)", "in enumerate(tree[:2])", "with a choice of moves"),
        Mistake("value = -reply", "value = max(-reply, -9999)", "however low it is"),
    ],
    "konane_threats": [
        Mistake('while seen(steps, side) == "."', "while False", "may start further off"),
        Mistake('seen(-1, side) == "." and ', "", "an empty square to land on"),
        Mistake(
            "row + steps * SIDES[side][0], column + steps",
            "row - steps * SIDES[side][0], column - steps",
            "the side that the attacker comes from",
        ),
        Mistake("0 <= r < len(rows) and 0 <= c <", "-2 <= r < len(rows) and -2 <= c <", "wraps"),
        Alternative("return threats", "return sorted(threats)"),
        Mistake('(".", "#", own)', '(".", "#")', "Only a stone of the other colour"),
        Mistake("side) == own", 'side) in "BW"', "its own colour on its way"),
        Mistake("threats.add(side)", "return {side}", "Collect every side"),
    ],
    "konane_gauntlet": [
        Mistake("[challengers[0]]", "[0]", "need not be player 0"),
        Mistake("> 0.5", ">= 0.5", "A tie does not"),
        Mistake("champions[-memory:]", "champions[-1:]", "Earlier champions guard"),
        Mistake("champions[-memory:]", "champions", "Only the last `memory`"),
        Mistake("[challenger, past]", "[past, challenger]", "the challenger is the row"),
        Alternative("return champions", "return np.array(champions)"),
        Mistake("> 0.5", "> 0.55", "0.501"),
        Mistake(
            "champions[-memory:]", "champions[-memory:][:2]", "who can stop it alone are [2, 3]"
        ),
    ],
    "konane_next_parent": [
        Mistake("np.maximum(margins, 0)", "margins", "has a weight of 0"),
        Mistake("np.maximum(margins, 0)", "margins > 0", "Weight each winner"),
        Mistake("return parent", "return children.mean(axis=0)", "keep the parent"),
        Alternative(
            "(children * weights[:, None]).sum(axis=0) / weights.sum()",
            "np.average(children, axis=0, weights=weights).tolist()",
        ),
        Mistake("np.maximum(margins, 0)", "np.maximum(margins // 2, 0)", "[1, -4, 3]"),
        Mistake("np.maximum(margins, 0)", "np.maximum(margins, 0) ** 2", "in proportion"),
    ],
}
