from tests.exercises.edits import Alternative, Mistake

DISTANCES = "(population != child).sum(axis=1)"

EDITS = {
    "leading_ones_bound": [
        Mistake("1 / chance for", "chance for", "adds up the chances"),
        Mistake("** level", "** (n - 1)", "may do anything"),
        Mistake("rate * (1 - rate) ** level", "rate", "must not flip"),
        Mistake("range(n)", "range(1, n + 1)", "Count from 0"),
        Mistake("range(n)", "range(n + 1)", "nobody waits"),
        Alternative(
            "sum(1 / chance for chance in chances)",
            "((1 - rate) ** (1 - n) - (1 - rate)) / rate**2",
        ),
        Mistake("(1 - rate) ** level", "(1 - rate) ** (2 * level)", "It is right for one bit"),
    ],
    "schema_survival": [
        Mistake("(len(schema) - 1)", "len(schema)", "n - 1 places to cut"),
        Mistake("fixed[0])", "fixed[0] + 1)", "with nothing added"),
        Mistake("crossover_chance * (", "(", "only with `crossover_chance`"),
        Mistake("** len(fixed)", "** len(schema)", "does no harm"),
        Mistake("return 1.0", "return 0.0", "always survives"),
        Alternative("(fixed[-1] - fixed[0])", '(len(schema.strip("*")) - 1)'),
        Mistake("[place for place,", "[schema.index(gene) for place,", "first occurs"),
        Mistake(
            "(fixed[-1] - fixed[0])", "len(fixed) ** 2 / 5", "between the first and the last fixed"
        ),
        Mistake("** len(fixed)", "** (fixed[-1] - fixed[0] + 1)", "as if it had 5 fixed genes"),
        Mistake("(1 - cut_inside) *", "-cut_inside +", "joined wrongly"),
        Mistake("(1 - rate) **", "rate **", "the part for mutation comes to 0.01"),
        Mistake(
            "crossover_chance * (",
            "(1 - crossover_chance) * (",
            "the part for crossover comes to 0.6",
        ),
    ],
    "perfect_child": [
        Mistake("*= 0.5", "*= 0.5 * (1 - rate)", "get the 0 and then flip it"),
        Mistake("*= 1 - rate", "*= 1", "must still escape mutation"),
        Mistake("hers == 1", "hers == 0", "all zeros"),
        Alternative("*= 0.5", "*= 0.5 * (1 - rate) + 0.5 * rate"),
        Mistake(
            "zip(mother, father)", "[(a, b) for a in mother for b in father]", "at the same place"
        ),
        Mistake("*= 0.5", "*= 0.25", "it gives 0.25, not 0.5 (a picked 1 may stay"),
        Mistake("hers != his", "hers > his", "only the father has a 1"),
    ],
    "worst_case": [
        Mistake("scores[search(seen)] = 1", "scores[-1] = 1", "has found the 1 after"),
        Mistake("seen[search(seen)] = 0", "seen[search(seen)] = 1", "has found the 1 after"),
        Mistake("range(size - 1)", "range(size)", "had been tried already"),
        Mistake("scores[search(seen)] = 1", "scores[search(list(seen))] = 1", "takes a dict"),
        Alternative(
            "scores[search(seen)] = 1", "scores = [int(g not in seen) for g in range(size)]"
        ),
        Mistake(
            "seen[search(seen)] = 0",
            "seen[search(dict(sorted(seen.items())))] = 0",
            "keep the order tried",
        ),
        Mistake(
            "scores[search(seen)] = 1", "scores[list(seen)[-1] if seen else 0] = 1", "at turn 4"
        ),
    ],
    "crowding_place": [
        Mistake("score >= scores", "score > scores", "ties with its rival wins"),
        Mistake("distances.argmin()", "scores.argmin()", "The rival is the nearest"),
        Mistake("population != child", "population == child", "least like the child"),
        Mistake(" if score >= scores[rival] else -1", "", "replaces nobody"),
        Mistake(DISTANCES, "abs(population.sum(axis=1) - child.sum())", "gene by gene"),
        Alternative(DISTANCES, "abs(population - child).sum(axis=1)"),
        Mistake(
            "distances.argmin()",
            "(distances + 99 * (scores > score)).argmin()",
            "by distance alone",
        ),
        Mistake("score >= scores[rival]", "int(score) >= int(scores[rival])", "-0.75"),
        Mistake("scores[rival]", "scores.mean()", "that row's score, and no other"),
    ],
}
