from tests.exercises.edits import Alternative, Mistake

TOTALS = "[x + y for x in a for y in a]\n    theirs = [x + y for x in b for y in b]"
RATE = "Fraction(points, 2 * len(ours) * len(theirs))"
LIMITS = "steps[genomes[chosen] == sides] = -1"

EDITS = {
    "dice_rolled_twice": [
        Mistake(" + (x == y)", "", "half a win, not as a loss"),
        Mistake(TOTALS, "[2 * x for x in a]\n    theirs = [2 * x for x in b]", "doubled or not"),
        Mistake(TOTALS, TOTALS.replace("[", "{").replace("]", "}"), "Keep repeated totals"),
        Mistake(RATE, f"float({RATE})", "an exact Fraction"),
        Alternative(RATE, "Fraction(points, 2) / (len(a) * len(b)) ** 2"),
        Mistake(
            "for x in ours for y in theirs", "for x, y in zip(ours, theirs)", "all 9 × 9 pairs"
        ),
    ],
    "dice_house_rate": [
        Mistake("    np.fill_diagonal(replies, 0)\n", "", "skip the diagonal"),
        Mistake("axis=0", "axis=1", "in column j"),
        Mistake(".min()", ".max()", "the guest's worst choice"),
        Mistake(".copy()", "", "changed its argument"),
        Alternative("replies.max(axis=0).min()", "min(map(max, zip(*replies)))"),
        Mistake(
            "np.fill_diagonal(replies, 0)", "replies[replies == 0.5] = 0", "another die can tie"
        ),
        Mistake("max(axis=0).min()", "max(axis=0).astype(int).min()", "cuts off fractions"),
        Mistake("max(axis=0).min()", "max(axis=0).min(initial=0)", "never replaced by a real rate"),
        Mistake("max(axis=0).min()", "max(axis=0)[1]", "the guest's choice is wrong"),
    ],
    "dice_best_order": [
        Mistake("rates[a, b]", "rates[b, a]", "It runs backwards"),
        Mistake("order[1:] + order[:1]", "order[1:]", "back to the first"),
        Mistake("max(orders, key=weakest)", "max(map(weakest, orders))", "not its score"),
        Alternative("max(orders, key=weakest)", "list(sorted(orders, key=weakest)[-1])"),
        Mistake("max(orders,", "max(orders[:3],", "Every order must be tried"),
    ],
    "dice_nudge": [
        Mistake(LIMITS, "steps[genomes[chosen] + steps > sides] = 0", "instead of clipping"),
        Mistake("== sides]", "== 6]", "the number of sides"),
        Mistake("rng.integers(dice, size=count)", "rng.integers(dice)", "a face for each set"),
        Mistake("rng.integers(sides,", "rng.integers(min(dice, sides),", "faces at [0, 1, 2] ever"),
        Mistake("== sides]", "== max(genomes.max(), 2)]", "only if a higher face is there"),
        Mistake(".copy()", "", "changed its argument"),
        Alternative("rng.choice([-1, 1], size=count)", "np.where(rng.random(count) < 0.5, 1, -1)"),
        Mistake(
            "== 1] = 1",
            "== 1] = rng.choice([0, 2], size=count)[genomes[chosen] == 1]",
            "move twice",
        ),
        Mistake("genomes[chosen] == 1]", "genomes[:, 0, 0] == 1]", "that face alone"),
        Mistake(
            "steps[genomes[chosen] == sides]",
            "steps[genomes[chosen] >= min(sides, 3)]",
            "the others go either way",
        ),
        Mistake(
            "children[chosen] += steps", "children[chosen] + steps", "No face of any set changed"
        ),
    ],
    "dice_equal_totals": [
        Mistake(
            "totals.max(axis=1) - totals.min(axis=1)", "np.ptp(totals)", "One gap is used for all"
        ),
        Mistake("2 * gap", "0.01 * gap", "must cost more"),
        Mistake("weakest - 2 * gap", "weakest * (gap == 0)", "Even with equal weakest links"),
        Mistake("weakest - 2 * gap", "-gap", "the weakest link decides"),
        Alternative("weakest - 2 * gap", "(1 + weakest) / 3.0**gap"),
        Mistake(
            "totals.max(axis=1) - totals.min(axis=1)",
            "abs(totals[:, 0] - totals[:, -1])",
            "in another order",
        ),
        Mistake(
            "totals.max(axis=1) - totals.min(axis=1)",
            "10 * totals.std(axis=1)",
            "Only the highest and the lowest",
        ),
        Mistake("weakest - 2 * gap", "weakest.round(2) - 2 * gap", "the weakest link decides"),
        Mistake("2 * gap", "2 * gap.cumsum()", "depends on that set alone"),
        Mistake("weakest - 2 * gap", "(weakest / 2 - gap).astype(int)", "rounded or cut off"),
        Mistake("2 * gap", "gap**2", "The gap must cost more"),
    ],
}
