from tests.exercises.edits import Alternative, Mistake

HEIGHTS = "mean + std * distance * np.cos(direction)"
RETURN = f"return {HEIGHTS}"
POLAR = """values = []
    while len(values) < count:
        u, v = rng.uniform(-1, 1, 2)
        s = u * u + v * v
        if 0 < s < 1:
            stretch = np.sqrt(-2 * np.log(s) / s)
            values += [u * stretch, v * stretch]
    return mean + std * np.array(values[:count])"""
LUCK = "luck = gaussian(size=count, rng=rng)"

EDITS = {
    "summed_bell": [
        Mistake(
            "rng.random((count, terms))",
            "rng.integers(2, size=(count, terms))",
            "only a few values ever come",
        ),
        Mistake(
            "rng.random((count, terms))",
            "rng.uniform(-1, 1, (count, terms))",
            "Your terms lie in (-1, 1)",
        ),
        Mistake(".sum(axis=1)", "[:, -1]", "do not all count alike"),
        Mistake("np.sqrt(terms / 12)", "(terms / 12)", "divide by the variance"),
        Mistake("np.sqrt(terms / 12)", "(terms * np.sqrt(1 / 12))", "Variances add"),
        Mistake("sums - terms / 2", "sums - 1 / 2", "Each term adds 1/2"),
        Mistake("axis=1", "axis=0", "one sum for each"),
        Mistake("terms / 2) / np.sqrt(terms / 12)", "sums.mean()) / sums.std()", "theory gives"),
        Alternative(
            "rng.random((count, terms)).sum(axis=1)", "sum(rng.random(count) for _ in range(terms))"
        ),
        Mistake(
            "rng.random((count, terms)).sum(axis=1)",
            "np.convolve(rng.random(count + terms - 1), np.ones(terms), 'valid')",
            "part of two sums",
        ),
        Mistake("(count, terms)", "(count, terms + 1)", "draws 32 uniform numbers, not 28"),
        Mistake("np.sqrt(terms / 12)", "np.sqrt(terms / 2)", "amount to (sum - 3.5) / 1.871"),
    ],
    "crowd_heights": [
        Mistake("std * distance", "std**2 * distance", "not by the variance"),
        Mistake(HEIGHTS, "std * (mean + distance * np.cos(direction))", "add `mean` afterwards"),
        Mistake("np.sqrt(-2 * np.log(share))", "-2 * np.log(share)", "The distance is"),
        Mistake(" * np.cos(direction)", "", "Nobody is below"),
        Mistake("2 * np.pi, count", "1.5 * np.pi, count", "a full turn"),
        Mistake(HEIGHTS, "mean + std * 3**0.5 * rng.uniform(-1, 1, count)", "spread evenly"),
        Mistake(HEIGHTS, f"sorted({HEIGHTS})", "sorted or mirrored"),
        Mistake(HEIGHTS, "mean + std * (rng.random((count, 12)).sum(1) - 6)", "only nearly normal"),
        Alternative(RETURN, POLAR),
        Mistake(RETURN, POLAR.replace("values[:count]", "values"), "drop any spare one"),
        Mistake(RETURN, POLAR.replace("np.log(s) / s", "np.log(s)"), "dart's stretch is"),
        Mistake(RETURN, POLAR.replace("(-1, 1, 2)", "(0, 1, 2)"), "Nobody is below"),
        Mistake(RETURN, POLAR.replace("0 < s < 1", "0 < s"), "outside the disc"),
        Mistake(RETURN, POLAR.replace("v * stretch", "u * stretch"), "no twins"),
        Mistake(
            "rng.uniform(0, 2 * np.pi, count)",
            "2 * np.pi * share",
            "sets both the distance and the direction",
        ),
        Mistake(
            "np.cos(direction)",
            "np.sin(2 * np.pi * share)",
            "sets both the distance and the direction",
        ),
        Mistake(
            "distance * np.cos(direction)",
            "np.sqrt(distance**2 * np.cos(direction))",
            "Only that goes under the root",
        ),
        Mistake(
            "return mean + std * distance * np.cos(direction)",
            "z = (distance * np.cos(direction))[: count // 2 + 1]\n"
            "    return mean + std * np.append(z, -z)[:count]",
            "no mirror images",
        ),
        Mistake("2 * np.pi, count", "2 * np.pi", "One direction serves the whole crowd"),
        Mistake(
            "mean + std * distance", "mean / 2 + std * distance", "Raising `mean` from 0 to 100"
        ),
    ],
    "redraw_within": [
        Mistake(
            "            misses = 0\n",
            "            misses = 1\n",
            "after a hit, it gives up one miss too soon",
        ),
        Mistake("[]\n    misses = 0", "[]\n    misses = -1", "was called again"),
        Mistake("value = draw()", "value = min(max(draw(), low), high)", "That is clamping"),
        Mistake("low <= value <= high", "low < value < high", "The bounds themselves count"),
        Mistake("            misses = 0\n", "", "a hit starts the count again"),
        Mistake("misses >= patience", "misses > patience", "was called again"),
        Mistake("values.append(value)", "values.append(draw())", "once a try"),
        Alternative("return values", "return tuple(map(float, values))"),
        Mistake("low <= value", "0 <= value", "They can be any numbers"),
        Mistake("values.append(value)", "values.append(int(value))", "They can be any numbers"),
        Mistake("misses += 1", "misses += value > high", "was called again"),
        Mistake("misses >= patience", "misses >= max(patience - 1, 1)", "one miss too soon"),
        Mistake("misses >= patience", "misses >= 2 * patience", "gives up at miss number 8"),
    ],
    "gun_spread": [
        Mistake("1 - hit_chance", "0.1", "whatever `hit_chance` is"),
        Mistake("1 - hit_chance", "hit_chance", "the chance to miss"),
        Mistake("radius / math", "radius * math", "std = radius / r"),
        Mistake(
            "math.sqrt(-2 * math.log(miss_chance))",
            "(-2 * math.log(miss_chance)) ** 1 / 2",
            "is half of x",
        ),
        Mistake("math.log(", "math.log10(", "natural logarithm"),
        Alternative("math.log(miss_chance)", "math.log1p(-hit_chance)"),
        Mistake(
            "radius / math", "radius**2 / math", "Doubling the radius multiplies your result by 4"
        ),
    ],
    "linked_traits": [
        Mistake(
            "luck = gaussian(size=count, rng=rng)",
            "luck = rng.normal(count)",
            "share one number as their luck",
        ),
        Mistake("np.sqrt(1 - link**2)", "(1 - abs(link))", "the luck must bring the rest"),
        Mistake("np.sqrt(1 - link**2) * luck", "luck", "the luck must bring the rest"),
        Mistake(LUCK, "luck = size", "a draw of its own"),
        Mistake(LUCK, "luck = gaussian(size=count)", "the `rng` that you are given"),
        Alternative(LUCK, "luck = rng.standard_normal(count)"),
        Mistake("link * size", "link**2 * size", "size enters speed with a weight of 0.3"),
        Mistake(
            "luck = gaussian(size=count, rng=rng)",
            "luck = rng.random(count)",
            "the luck is not normal",
        ),
    ],
}
