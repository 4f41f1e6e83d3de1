from tests.exercises.edits import Alternative, Mistake

SEAM = "if not dealt or bagful[0] != dealt[-1]:\n            dealt += bagful"
SWAP = """if dealt and bagful[0] == dealt[-1]:
            other = {}
            bagful[0], bagful[other] = bagful[other], bagful[0]
        dealt += bagful"""

EDITS = {
    "lcg_period": [
        Mistake(
            "multiplier * state + increment) % modulus\n    return",
            "multiplier * seed + increment) % modulus\n    return",
            "never moves on",
        ),
        Mistake("state not in seen_at", "not seen_at or state != seed", "never comes back"),
        Mistake(" - seen_at[state]\n", "\n", "the states before the cycle"),
        Mistake(" - seen_at[state]\n", " - seen_at[state] + 1\n", "One too many"),
        Mistake(
            "state = (multiplier * state + increment)",
            "state = (multiplier * state)",
            "adds the increment too",
        ),
        Mistake(
            "state not in seen_at",
            "state not in seen_at and len(seen_at) < 1500",
            "lcg_period(0, 5, 3, 2048)",
        ),
        Mistake(
            "multiplier * state + increment) % modulus\n    return",
            "multiplier + state * increment) % modulus\n    return",
            "The step is wrong",
        ),
    ],
    "reroll_odds": [
        Mistake(
            "Fraction(n, len(endings) ** count)",
            "round(n / ways.total(), 4)",
            "must not be rounded",
        ),
        Mistake("first <= worst", "first < worst", "`worst` itself is rolled again"),
        Mistake("[second if", "[max(first, second) if", "the second roll always stands"),
        Mistake("[second if", "[max(second, worst + 1) if", "only once"),
        Mistake("len(endings) ** count", "sides**count", "add up to 1"),
        Alternative("Fraction(n, len(endings) ** count)", "n / ways.total()"),
        Mistake(
            "Fraction(n, len(endings) ** count)",
            "Fraction(1, sides**count)",
            "not replace each other",
        ),
        Mistake(
            "in ways.items()", "in ways.items() if total > count", "can happen, but have no chance"
        ),
        Mistake(
            "product(endings, repeat=count)",
            "(c for c in product(endings, repeat=count) if c[0] <= c[-1])",
            "in joining dice",
        ),
    ],
    "nested_loot": [
        Mistake("entry = table[place][0]", "entry = table[-1][0]", "last entry is always picked"),
        Mistake("ticket >= table", "ticket > table", "the border between two entries"),
        Mistake("nested_loot(entry, rng)", "entry[rng.integers(len(entry))][0]", "of its own"),
        Mistake("return nested_loot(entry, rng)", "return entry[0]", "expected one of"),
        Mistake("return nested_loot(entry, rng)", "nested_loot(entry, rng)", "an inner table"),
        Alternative("rng.integers(sum(", "rng.uniform(0, sum("),
        Mistake(
            "nested_loot(entry, rng)",
            "nested_loot(entry, np.random.default_rng())",
            "the same drops from the same seed",
        ),
        Mistake(
            "    while ticket >= table[place][1]:\n        ticket -= table[place][1]",
            "    while place < len(table) - 1 and ticket >= table[place][1]:",
            "each weight alone",
        ),
    ],
    "drop_patience": [
        Mistake("still_waiting *= 1 - chance", "still_waiting -= chance", "do not add up"),
        Mistake("return kills", "return kills - 1", "one kill too few"),
        Mistake("still_waiting < share", "still_waiting <= share", "that is enough"),
        Alternative("return kills", "return float(kills)"),
        Mistake(
            "still_waiting < share",
            "still_waiting < share and kills < 50_000",
            "drop_patience(0.0001, 0.999)",
        ),
        Mistake(
            "*= 1 - chance", "*= still_waiting if kills > 1 else 1 - chance", "multiplied by itself"
        ),
    ],
    "seamless_bag": [
        Mistake(
            "permutation(size)",
            "permutation(range(1, size + (size == 2)))",
            "tune 0 is never in the first bagful",
        ),
        Mistake(SEAM, "dealt += bagful", "both hold"),
        Mistake(SEAM, SWAP.format("-1"), "a fixed place"),
        Mistake(SEAM, "dealt += bagful[dealt[-1:] == bagful[:1] :]", "No tune may be lost"),
        Mistake("dealt[:count]", "dealt", "cut the last bagful short"),
        Mistake("= rng.perm", "= np.random.default_rng().perm", "a generator of your own"),
        Alternative(SEAM, SWAP.format("rng.integers(1, size)")),
        Mistake("not dealt or bagful[0] != dealt[-1]", "True", "just as with no test at all"),
        Mistake(
            "bagful[0] != dealt[-1]", "bagful[-1] == dealt[-1]", "Only 2 of the 4 allowed orders"
        ),
    ],
    "pity_rate": [
        Mistake("1 / average_wait", "average_wait", "That is the average wait"),
        Mistake("tries * still_waiting *", "tries *", "all the tries before it missed"),
        Mistake("start=1", "start=0", "count from 1"),
        Alternative("tries * still_waiting * chance", "still_waiting"),
        Mistake("enumerate(chances", "enumerate(sorted(chances)", "pity_rate([0.5, 0.1, 0.3, 1])"),
        Mistake("*= 1 - chance", "= (1 - chance) ** tries", "when a later try may hit or miss"),
    ],
}
