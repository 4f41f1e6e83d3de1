from tests.exercises.edits import Alternative, Mistake

ROLL = "rng.integers(1, sides + 1, size=count)"

EDITS = {
    "roll_dice": [
        Mistake("sides + 1", "sides", "stops just short of `high`"),
        Mistake("(1, sides + 1,", "(sides + 1,", "Dice start at 1"),
        Mistake(", size=count", "", "`size=` says how many"),
        Mistake("return rng.", "return np.random.default_rng().", "a generator of your own"),
        Alternative(ROLL, "[int(rng.random() * sides) + 1 for _ in range(count)]"),
        Mistake("sides + 1, size=count", "count + 1, size=sides", "one number for each side"),
        Mistake(
            "rng.integers(1, sides + 1, size=count)",
            "[rng.integers(1, sides + 1)] * count",
            "a roll of its own",
        ),
        Mistake("integers(1, sides + 1,", "choice([1, sides],", "Only the faces [1, 6]"),
    ],
    "through_armour": [
        Mistake("    left[left < 0] = 0\n", "", "does not heal the troll"),
        Mistake("axis=1", "axis=0", "a total for each swing"),
        Mistake("left = damage - armour", "left = damage; left -= armour", "changed its argument"),
        Alternative("left.sum(axis=1)", "tuple(sum(row) for row in left)"),
        Mistake("left.sum(axis=1)", "np.max(damage - armour, 0)", "its 0 is an axis"),
        Mistake("left[left < 0]", "left[(left < 0).any(1)]", "when one swing is blocked"),
    ],
    "best_fights": [
        Mistake("-damage.sum", "-damage[:count].sum", "Rank all of them before you cut"),
        Mistake(
            "damage[order[:count]]",
            "[*{sum(row): row for row in damage[order]}.values()][:count]",
            "equal totals were lost",
        ),
        Mistake("damage.sum(axis=1)", "damage[:, -1]", "by their last swing"),
        Mistake("-damage", "damage", "the worst fights"),
        Mistake("damage[order[:count]]", "order[:count]", "the rows themselves"),
        Mistake("order[:count]", "order[:count][::-1]", "the highest must come first"),
        Alternative("damage[order[:count]]", "sorted(damage.tolist(), key=sum)[::-1][:count]"),
        Mistake(
            "damage[order[:count]]",
            "[damage[[*damage.sum(1)].index(t)] for t in damage.sum(1)[order[:count]]]",
            "stands in for another fight",
        ),
        Mistake("order[:count]", "order[[0] * count]", "must not be taken again"),
        Mistake("damage[order[:count]]", "np.sort(damage)[order[:count]]", "Reorder whole rows"),
        Mistake(
            "np.argsort(-damage.sum(axis=1))",
            "[]; left = [*damage.sum(1)]\n"
            "    while left: order += [np.argmax(left)]; left.pop(order[-1])",
            "places no longer match rows",
        ),
    ],
}
