from tests.exercises.edits import Alternative, Mistake

DISTANCES = "abs(rows[queen] - rows[other]), abs(queen - other)"
LEG = "(min(a, b), max(a, b))"

EDITS = {
    "queen_attackers": [
        Mistake("other != queen and ", "", "does not attack itself"),
        Mistake("other != queen", "other > queen", "counts for both queens"),
        Mistake(DISTANCES, DISTANCES.replace("abs", ""), "two diagonals"),
        Alternative("return counts", "return tuple(counts)"),
        Mistake("rise == across", "rise <= across", "where no queen attacks"),
    ],
    "mapped_child": [
        Mistake("while gene", "if gene", "`while`, not `if`"),
        Mistake("while gene in stretch", "while False", "occur twice"),
        Mistake("gene = mother[place]", "pass", "must hold the mother's genes"),
        Alternative("mother.index(gene)", "start + stretch.index(gene)"),
        Mistake("start <= place < stop", "start <= place < max(stop, start + 1)", "1, 1) returned"),
        Mistake(
            "enumerate(father)", "enumerate(father[:stop] + mother[stop:])", "after the stretch"
        ),
    ],
    "shared_legs": [
        Mistake(" + route[:1]", "", "back to the first is a leg too"),
        Mistake(LEG, "(a, b)", "walked backwards"),
        Alternative(LEG, "frozenset((a, b))"),
        Mistake(
            "in zip(route, following)",
            "in zip(route, following) if a < len(route)",
            "[1, 12, 11, 2, 30]",
        ),
        Mistake("(min(a, b), max(a, b))", "a + b", "not told by one number"),
    ],
    "route_from_picks": [
        Mistake("waiting.pop(pick % len(waiting))", "waiting[pick % len(waiting)]", "occur once"),
        Mistake("pick % len(waiting)", "min(pick, len(waiting) - 1)", "wraps round"),
        Alternative("return route", "return tuple(route)"),
        Mistake("pick % len", "2 * pick % len", "instead of 1"),
    ],
    "repair_kit": [
        Mistake("> limit", ">= limit", "exactly the limit is allowed"),
        Mistake("values[i] / weights[i]", "values[i]", "not by value alone"),
        Mistake("values[i] / weights[i]", "values[i] // weights[i]", "// drops the fraction"),
        Mistake("kit[item] = 0", "kit[item] = 0; break", "still weighs"),
        Mistake("list(packed)", "packed", "changed its argument"),
        Alternative("values[i] / weights[i]", "-weights[i] / values[i]"),
        Mistake(
            "kit[item] = 0",
            "limit += weights[item] * (1 - kit[item]); kit[item] = 0",
            "never packed",
        ),
        Mistake("> limit", "> limit - 3", "light enough already"),
    ],
}
