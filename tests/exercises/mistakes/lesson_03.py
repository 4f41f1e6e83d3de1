from tests.exercises.edits import Alternative, Mistake

EDITS = {
    "mind_reader": [
        Mistake("return 1 - bits[-1]", "return 0", "the opposite of the last bit"),
        Mistake("len(bits) - context)", "len(bits) - context - 1)", "The very last bit counts"),
        Mistake("ones > zeros", "ones < zeros", "Return the commoner"),
        Alternative("int(ones > zeros)", "ones > zeros"),
        Mistake(
            "followers.count(1), followers.count(0)",
            "(bytes(bits).count(bytes([*ending, bit])) for bit in (1, 0))",
            "str.count skips",
        ),
        Mistake(
            "    ending = bits",
            "    context = min(context, 3)\n    ending = bits",
            "], 4) returned",
        ),
        Mistake("int(ones > zeros)", "int(ones > 0)", "when places disagree"),
    ],
    "echo_rule": [
        Mistake("len(set(block)) == 2 and ", "", "both a 0 and a 1"),
        Mistake("in (2, 3)", "in (2, 3, 4)", "only 2 or 3 bits long"),
        Mistake("in (2, 3)", "in (2,)", "Blocks of 3 are missed"),
        Mistake("-3 * size :] == block * 3", "-2 * size :] == block * 2", "three whole times"),
        Mistake("[*history, candidate]", "history; bits.append(candidate)", "changed its argument"),
        Mistake("len(set(block)) == 2", "block[0] != block[-1]", "never those of 010, 101"),
    ],
    "integer_filter": [
        Mistake(
            "down or too_many",
            "too_many",
            "breaks_rules([6, 5, 4], 3) returned False; expected True.\n"
            "      Runs count downwards as well as upwards.",
        ),
        Mistake("down or too_many", "too_many", "partly right (3 of 4 points)"),
        Mistake("history[-9:]", "history[-10:]", "only nine values of the history"),
        Mistake(">= 3", ">= 4", "the same value four times"),
        Mistake(" or one_apart", "", "the value before the last"),
        Mistake("history[-1:] == [candidate]", "history[-1] == candidate", "IndexError"),
        Alternative("repeat or one_apart", "candidate in history[-2:]"),
        Mistake(" or too_many", " or (too_many and len(history) < 3)", "never finds a fourth"),
        Mistake("history[-9:]", "history[:-9]", "older values are not even compared"),
        Mistake(
            "history[-2:-1] == [candidate]",
            "history[-2:-1] == history[-1:] != []",
            "whatever the candidate is",
        ),
    ],
    "gentle_give_way": [
        Mistake("if passed:", "if True:", "must be skipped"),
        Mistake(
            "left = passed\n", "left = passed\n        else:\n            break\n", "still apply"
        ),
        Mistake("for value in left", "for value in values", "the values that are still left"),
        Mistake("return left", "return sorted(left)", "Keep the order"),
        Mistake(
            "in left if not rule(history,",
            "in left if not rule(left,",
            "when a rule reads the history",
        ),
    ],
    "compass_rule": [
        Mistake("360 - gap", "abs(180 - gap)", "takes opposite directions"),
        Mistake("360 - gap", "359 - gap", "the gaps are [30.0]"),
        Mistake("min(gap, 360 - gap)", "gap", "across north"),
        Mistake("history[-2:]", "history", "Only the last two"),
        Mistake("< 30 for", "<= 30 for", "Exactly 30 degrees is allowed"),
        Alternative("min(gap, 360 - gap)", "abs((gap + 180) % 360 - 180)"),
        Mistake("any(min(", "any(0 < min(", "the gaps are [0.0]"),
        Mistake("< 30 for", "< 15 for", "it refuses 86 to 114"),
    ],
}
