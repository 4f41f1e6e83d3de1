from tests.exercises.edits import Alternative, Mistake

SAVINGS = "savings = costs.max() - costs"
TIES = "    if savings.sum() == 0:\n        savings = np.ones(len(costs))\n"
PAIRS = "population[:, None] != population[None, :]"
KEEP = "            best, best_cost = population[costs.argmin()], costs.min()"

EDITS = {
    "restart_cost": [
        Mistake("/ successes", "/ len(needed)", "Divide by the successes alone"),
        Mistake(
            "min(cost, cutoff) for cost in needed", "c for c in needed if c <= cutoff", "not free"
        ),
        Mistake("cost <= cutoff", "cost < cutoff", "exactly `cutoff` succeeds"),
        Alternative(
            "sum(cost <= cutoff for cost in needed)", "len([c for c in needed if c <= cutoff])"
        ),
        Mistake("min(cost, cutoff) for", "min(cost, cutoff + 1) for", "once a run fails"),
    ],
    "pair_diversity": [
        Mistake("(size * (size - 1))", "size**2", "never paired with itself"),
        Mistake("(size - 1))", "(size + 1))", "never paired with itself"),
        Mistake("(size - 1))", "(size - 1) * 2)", "twice the pairs"),
        Mistake(" / genes", "", "Divide by the length of a genome"),
        Mistake(f"({PAIRS})", "abs(population[:, None] - population)", "How far apart"),
        Alternative(
            f"({PAIRS}).sum()", "sum((a != b).sum() for a in population for b in population)"
        ),
        Mistake("/ genes", "/ (genes + 1)", "The divisor does not match"),
    ],
    "honest_tuning": [
        Mistake("range(heats, heats + finals)", "range(finals)", "brings its luck along"),
        Mistake("np.mean(final)", "max(means)", "won partly by luck"),
        Mistake("[np.mean([run", "[np.max([run", "Go by its mean"),
        Mistake("np.argmax(means)", "np.argmax(np.maximum(means, 0))", "start lower"),
        Mistake("run(setting, seed) for", "run(setting, 0) for", "only repeats a run"),
        Alternative("range(heats, heats + finals)", "np.arange(finals) + 1000"),
        Mistake("range(heats, heats + finals)", "range(-finals, 0)", "Seeds go from 0 up"),
        Mistake("settings[np.argmax(means)]", "None", "the setting that won the heats"),
        Mistake("heats + finals", "finals", "finals - heats"),
        Mistake("in range(heats)", "in range(1)", "each setting on 3 different seeds"),
    ],
    "faulty_wheel": [
        Mistake(SAVINGS, "savings = costs", "grow with the cost"),
        Mistake(SAVINGS, "savings = 1 / (1 + abs(costs))", "not where zero happens to be"),
        Mistake(SAVINGS, "savings = 1 / (1 + costs)", "Something was divided by 0"),
        Mistake(TIES, "", "0 / 0 is nan"),
        Alternative(SAVINGS, "savings = costs.max() - costs + 1"),
        Alternative(SAVINGS, "savings = 1 / (1 + costs - costs.min())"),
        Alternative(SAVINGS, "savings = (costs[:, None] <= costs).sum(axis=1)"),
        Mistake(
            "costs.max() - costs", "np.exp(-1.0 * costs) + 0 * np.exp(1.0 * costs)", "an overflow"
        ),
        Mistake(
            "costs.max() - costs",
            "(costs.max() - costs).astype(int)",
            "a larger share for the cost 0.25",
        ),
        Mistake("costs.max() - costs", "costs[::-1]", "in another order"),
        Mistake("savings = np.ones(len(costs))", "return np.ones(len(costs))", "still add up to 1"),
        Mistake("slices(cost(", "slices(-cost(", "round a second time"),
    ],
    "faulty_family": [
        Mistake("a if scores[a] >= scores[b] else b", "b", "Keep the tournament"),
        Mistake("b].copy()", "b]", "shares its memory"),
        Mistake("b].copy()", "b][:]", "each gets the other's flips"),
        Mistake("gene = rng.", "gene = np.random.default_rng().", "come from `rng`"),
        Mistake("gene = rng.", "gene = np.random.default_rng(len(family)).", "flips the same"),
        Mistake("len(child))", "len(child) - 1)", "Gene 3 was never flipped"),
        Alternative("b].copy()", "b] + 0"),
        Mistake("range(generations)", "range(1)", "Each of the 3 generations"),
        Mistake("fitness(population)\n", "fitness(start)\n", "It scores `start` every time"),
        Mistake(
            "fitness(population)\n", "population.sum(axis=1)\n", "`fitness` says who is fittest"
        ),
        Mistake(
            "population[scores.argmax()]",
            "population[scores.argmax()] ^ (np.arange(start.shape[1]) == 0)",
            "Row 0 must be an exact copy",
        ),
        Mistake("child[gene] = 1 - child[gene]", "pass", "Nothing that is drawn from `rng` shows"),
        Mistake("1 - child[gene]", "~child[gene]", "~0 is -1"),
    ],
    "faulty_ledger": [
        Mistake("best_cost <= target", "best_cost <= 9", "met no target"),
        Mistake("target is not None and ", "", "`target` is None here"),
        Mistake("evaluations + 10 <=", "evaluations + 9 <=", "all 10 fit the budget"),
        Mistake("evaluations + 10 <= budget", "evaluations < budget", "all 10 fit the budget"),
        Mistake("< best_cost:", "< cost(population[:1])[0]:", "no whole number of generations"),
        Mistake("10 <= budget", "10 < budget", "use up the budget exactly"),
        Mistake("target is not None", "target", "a target of 0 is taken for no target"),
        Mistake("costs.min() < best_cost", "True", "and forgot it"),
        Mistake(KEEP, "            best_cost = costs.min()", "belongs to another genome"),
        Alternative("costs.min() < best_cost", "costs.min() <= best_cost"),
        Mistake(
            "        if costs.min() < best_cost:",
            "        if target is not None and costs.min() <= target:\n            break\n"
            "        if costs.min() < best_cost:",
            "counts for the best too",
        ),
        Mistake("best_cost <= target", "best_cost < target", "equal to the target is enough"),
        Mistake("best_cost <= target", "best_cost == target", "A lower one is enough too"),
        Mistake(
            "costs.min() < best_cost",
            "cost(population).min() < best_cost",
            "score each generation once",
        ),
        Mistake("population = np.where(flips, 1 - parents, parents)", "pass", "Keep the breeding"),
        Mistake("best_cost, evaluations\n", "best_cost, budget\n", "That is the budget"),
    ],
}
