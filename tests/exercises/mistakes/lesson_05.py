from tests.exercises.edits import Alternative, Mistake

SPELLING = """        for worth in (128, 64, 32, 16, 8, 4, 2, 1):
            bits.append(trait // worth % 2)
"""
COINS = "rng.random((couples, genes // 8))"

EDITS = {
    "spell_traits": [
        Mistake("128, 64, 32, 16, 8, 4, 2, 1", "1, 2, 4, 8, 16, 32, 64, 128", "comes first"),
        Mistake(SPELLING, "        bits += map(int, bin(trait)[2:])\n", "zeros in front"),
        Mistake(SPELLING, "        bits += format(trait, '08b')\n", "Those are strings"),
        Mistake("trait // worth", "max(trait - 1, 0) // worth", "one too few"),
        Alternative(SPELLING, "        bits += map(int, format(trait, '08b'))\n"),
        Mistake("32, 16", "32, 18", "Of the eight worths"),
    ],
    "wheel_winners": [
        Mistake("np.cumsum(fitness)", "np.cumsum(fitness) / sum(fitness)", "not shares of 1"),
        Mistake("ends <= stop", "ends < stop", "belongs to the next one"),
        Mistake("np.cumsum(fitness)", "fitness", "not with the fitness itself"),
        Mistake("np.sum(ends <= stop)", "fitness[np.sum(ends <= stop)]", "not its fitness"),
        Alternative("np.sum(ends <= stop)", "np.searchsorted(ends, stop, side='right')"),
        Mistake("np.sum(ends <= stop)", "abs(ends - stop).argmin()", "whose end is nearest"),
        Mistake(
            "np.sum(ends <= stop)",
            "[*fitness].index(fitness[np.sum(ends <= stop)])",
            "with equal fitnesses",
        ),
    ],
    "whole_trait_crossover": [
        Mistake("np.repeat(coins, 8, axis=1)", "np.tile(coins, 8)", "must decide all eight"),
        Mistake("mothers, fathers)\n", "mothers, fathers)[:, :64]\n", "not every genome has 64"),
        Mistake(COINS, "rng.random((1, genes // 8))", "new coins for each child"),
        Mistake(COINS, "rng.random((couples, 1)).repeat(genes // 8, 1)", "a coin of its own"),
        Mistake("= rng.", "= np.random.default_rng().", "a generator of your own"),
        Alternative(f"{COINS} < 0.5", "rng.integers(2, size=(genes // 8, couples)).T"),
        Mistake("mothers, fathers)\n", "mothers, 1 - mothers)\n", "copied from a parent"),
        Mistake(
            "rng.random((couples, genes // 8))",
            "rng.integers(0, 1, (couples, genes // 8))",
            "no coin shows in the result",
        ),
        Mistake("genes // 8", "8", "not on genomes of 16"),
        Mistake(
            f"{COINS} < 0.5",
            "np.arange(genes // 8) < rng.integers(genes // 8 + 1, size=(couples, 1))",
            "one cut between traits",
        ),
    ],
    "fittest_survive": [
        Mistake("np.concatenate([parents, children])", "parents + children", "np.concatenate"),
        Mistake("-scores", "scores", "Those are the worst"),
        Mistake("len(parents)", "len(children)", "not children"),
        Mistake("everyone[best]", "everyone[np.sort(best)]", "stay in step"),
        Alternative("np.argsort(-scores)", "np.argsort(scores)[::-1]"),
        Mistake("[parents, children]", "[children, parents]", "joined in different orders"),
        Mistake(
            "everyone[best]",
            "everyone[[[*scores].index(score) for score in scores[best]]]",
            "stands in for another",
        ),
        Mistake("-scores", "-abs(scores)", "returned [-"),
        Mistake("np.argsort(-scores)", "np.argsort(-scores)[1:]", "is left out"),
    ],
    "florist_fitness": [
        Mistake("np.abs(", "(", "np.abs drops its sign"),
        Mistake("1 - traits", "traits", "fewer petals"),
        Mistake("1 - traits[:, PETALS] / 255", "1 / traits[:, PETALS]", "dividing by it"),
        Mistake("100 * tall * simple * ", "tall + simple - 1 + ", "narrower than nothing"),
        Alternative("100 * tall * simple * striking", "list((tall + simple + striking) ** 4)"),
        Mistake(
            "100 * tall * simple * striking",
            "abs(tall + simple - 0.3 + striking)",
            "counts it against others",
        ),
        Mistake(
            "100 * tall * simple * striking",
            "tall + simple + striking + (traits[:, COLOUR] + traits[:, BLUSH]) / 999",
            "only by the gap",
        ),
        Mistake(
            "100 * tall * simple * striking",
            "traits[STEM] - traits[PETALS] + 255",
            "traits[STEM] is a row",
        ),
        Mistake(
            "100 * tall * simple * striking",
            "np.maximum(tall + simple + striking - 1, 0)",
            "cut off there",
        ),
        Mistake("traits[:, BLUSH]", "traits[:, HEART]", "It depends on"),
    ],
}
