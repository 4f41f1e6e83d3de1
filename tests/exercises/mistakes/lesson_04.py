from tests.exercises.edits import Alternative, Mistake

LEVELS = "np.quantile(heights, np.cumsum(shares)[:-1])"

EDITS = {
    "looping_noise": [
        Mistake("math.floor(x)", "int(x)", "away from 0"),
        Mistake("(cell + 1) % len(heights)", "min(cell + 1, len(heights) - 1)", "the first again"),
        Mistake("6 * t**5 - 15 * t**4 + 10 * t**3", "3 * t**2 - 2 * t**3", "the cubic fade"),
        Alternative("math.floor(x)", "int(x // 1)"),
        Mistake(
            "6 * t**5 - 15 * t**4 + 10 * t**3",
            "10 * t**5 - 15 * t**4 + 6 * t**3",
            "blend is not the quintic fade",
        ),
        Mistake("x - cell", "x - cell % len(heights)", "So t is wrong"),
        Mistake("x - cell", "cell - x", "So t is wrong"),
    ],
    "gradient_cube": [
        Mistake("(x - i) + gy * (y - j) + gz * (z - k)", "x + gy * y + gz * z", "its own corner"),
        Mistake("6 * t**5 - 15 * t**4 + 10 * t**3", "t", "not by x itself"),
        Mistake("= arrows[i, j, k]", "= arrows[k, j, i]", "x first"),
        Mistake("u * v * w", "(1 - u) * (1 - v) * (1 - w)", "nearer corner"),
        Alternative("fade(1 - abs(x - i))", "fade(x) if i else 1 - fade(x)"),
        Mistake("u * v * w", "u * v * w * w", "The blend along z"),
        Mistake("u * v * w", "u * v * w / 3", "Every ramp counts 0.3333 times"),
        Mistake("gy * (y - j)", "gy * (y - i)", "The ramps of the corners"),
    ],
    "ridged_octaves": [
        Mistake("1 - abs(2 * value - 1)", "abs(2 * value - 1)", "That makes valleys"),
        Mistake("total / weights", "total", "sum of the weights"),
        Mistake("2**octave)", "(octave + 1))", "The frequency doubles"),
        Alternative("1 - abs(2 * value - 1)", "2 * min(value, 1 - value)"),
        Mistake("x * 2**octave", "x * 3**octave", "reads the noise at"),
        Mistake("x * 2**octave", "x", "twice the one before"),
        Mistake("persistence**octave", "persistence ** (2 * octave)", "the weights are not"),
    ],
    "steady_guard": [
        Mistake("elif level > wake:", "else:", "keep his state in a variable"),
        Mistake("awake = True\n    states", "awake = False\n    states", "before the first moment"),
        Mistake("level < doze", "level <= doze", "use < and >"),
        Mistake("level > wake", "level >= wake", "use < and >"),
        Alternative("return states", "return tuple(map(int, states))"),
        Mistake("return states", "return states or [True]", "and no other"),
        Mistake("awake = False", "awake = not awake", "stays below `doze`"),
    ],
    "terrain_bands": [
        Mistake(
            "kinds += heights > level",
            "kinds += np.sort(heights, None)[heights.argsort(None).reshape(kinds.shape)] > level",
            "own rank",
        ),
        Mistake(LEVELS, "np.cumsum(shares)[:-1]", "A share is not a height"),
        Mistake("np.cumsum(shares)[:-1]", "shares[:-1]", "shares[0] + shares[1]"),
        Mistake(
            "kinds += heights > level", "kinds += 1 + 0 * (heights > level)", "gets the last kind"
        ),
        Mistake("heights > level", "heights < level", "Kind 0 is the lowest"),
        Alternative(
            LEVELS,
            "[np.sort(heights, axis=None)[int(share * heights.size) - 1]"
            " for share in np.cumsum(shares)[:-1]]",
        ),
        Mistake("np.quantile(heights,", "np.quantile(abs(heights),", "places of the kinds"),
        Mistake("np.quantile", "np.percentile", "counts from 0 to 100"),
        Mistake("kinds += heights > level", "kinds |= heights > level", "Only one level shows"),
    ],
}
