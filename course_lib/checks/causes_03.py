"""Probes that find the faulty stage of a wrong answer in lesson 03."""

from collections.abc import Callable
from itertools import groupby, product

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function, first_failing


def guess_fault(guess: Function, right: Function) -> str:
    """Which goes wrong: the fallback, finding a place, or the vote among the followers."""
    cases = [(bits, context) for bits in product((0, 1), repeat=6) for context in (1, 2, 3)]
    guesses = [guess(list(bits), context) for bits, context in cases]
    if same(guesses, [1 - bits[-1] for bits, _ in cases]):
        return "It always gives the opposite of the last bit, as if no follower were counted."
    if same(guesses, [bits[-1] for bits, _ in cases]):
        return "It always gives the last bit again, whatever followed the earlier places."
    if counts := [n for n in guesses if n > 1]:
        return f"It can return {counts[0]}, which is no bit. Return the bit, not how often it came."
    voted = {n for n, (bits, _) in zip(guesses, cases) if n == bits[-1]}
    if len(voted) == 1:
        return f"The followers can only ever make it guess {min(voted)}. Compare the two counts."

    def both(*texts: tuple[str, int]) -> list[tuple[list[int], int]]:
        return [([int(bit) ^ flip for bit in text], n) for text, n in texts for flip in (0, 1)]

    switch = "The guess is then the opposite of the last bit."
    whole = "Compare all `context` bits, in order, and take the bit just after them."
    vote = "Count the follower of every place, and return the commoner bit."
    return first_failing(
        guess,
        right,
        [
            ("when the ending has not come before", both(("001", 1), ("001", 2)), switch),
            ("with one earlier place", both(("011", 1), ("1010", 1)), "Guess the bit after it."),
            ("with a longer context", both(("101101", 2), ("100110001", 3), ("101001", 2)), whole),
            ("when the place is the very first", both(("01101", 2)), "Start at place 0."),
            ("when places disagree", both(("0100001", 1), ("100010", 1), ("0000100", 1)), vote),
            ("when the followers are tied", both(("0010", 1), ("0100", 1)), switch),
        ],
    )


BLOCKS = ("01", "10", "001", "010", "100", "011", "101", "110")
KINDS: dict[str, Callable[[str], bool]] = {
    "have 2 bits": lambda block: len(block) == 2,
    "have 3 bits": lambda block: len(block) == 3,
    "end in two equal bits. Such an end rules out size 2, but size 3 must still be tried": (
        lambda block: block[-1] == block[-2]
    ),
    "start with two equal bits, but they are mixed too": lambda block: block[0] == block[1],
    "start and end alike, but they are mixed too": lambda block: block[0] == block[-1],
    "hold two 1s": lambda block: block.count("1") == 2,
    "hold two 0s": lambda block: block.count("0") == 2,
    "end in 0": lambda block: block[-1] == "0",
    "end in 1": lambda block: block[-1] == "1",
}


def echo_fault(rule: Function) -> str:
    """Which blocks the answer knows, and which bits of an echo it looks at."""

    def refuses(text: str) -> bool:
        return bool(rule([*map(int, text[:-1])], int(text[-1])))

    def flipped(text: str, place: int) -> str:
        return text[:place] + "10"[int(text[place])] + text[place + 1 :]

    bare = [block for block in BLOCKS if not refuses(block * 3)]
    late = [block for block in BLOCKS if not refuses("0011" + block * 3)]
    if len(bare) == len(late) == len(BLOCKS):
        return "It finds no echo of any block: what it asks of an echo is never all true."
    if missed := [block for block in bare if block in late]:
        kinds = [kind for kind, fits in KINDS.items() if [*filter(fits, BLOCKS)] == missed]
        shared = f" Those are the blocks that {kinds[0]}." if kinds else ""
        return f"It finds other echoes, but never those of {', '.join(missed)}.{shared}"
    if bare:
        return f"It misses {bare[0] * 3} unless more bits come before. Look at your lengths."
    if late:
        return f"It finds {late[0] * 3} alone, but not after other bits, which must not matter."
    if plain := [bit for bit in "01" if refuses(bit * 6) or refuses(bit * 9)]:
        return f"It takes a plain run of {plain[0]}s for an echo. A block holds both bits."
    for echo in ("010101", "001001001", "110110110"):
        if ignored := [k - len(echo) for k in range(len(echo)) if refuses(flipped(echo, k))]:
            return (
                f"It still finds an echo in {echo} with a bit changed at any one of the places "
                f"{ignored}, counted from the end. All three blocks must be compared in full."
            )
    if short := [text for block in BLOCKS for text in (block, block * 2) if refuses(text)]:
        return f"It finds an echo in {short[0]}, which is too short to hold three blocks."
    return ""


def refusal_fault(rule: Function, history: list[int], candidate: int) -> str:
    """Which values of the history a wrong refusal rests on."""
    strangers = [100 + 7 * (k * k % 31) + 300 * k for k in range(len(history))]
    if rule(list(strangers), candidate):
        return (
            f"It refuses {candidate} even after {show(strangers)}, where no value is like another."
        )
    left = list(history)
    for place, stranger in enumerate(strangers):
        if rule([*left[:place], stranger, *left[place + 1 :]], candidate):
            left[place] = stranger
    needed = [f"history[{k - len(left)}] = {v}" for k, v in enumerate(left) if v != strangers[k]]
    alone = ", whatever the candidate is" if rule(list(left), 77) else ""
    return f"Your refusal rests only on {', '.join(needed)}{alone}. No rule forbids that."


def _compares_old_values(rule: Function) -> bool:
    """Is any of three early 5s compared or counted, when the candidate is a fourth?"""
    looks = []

    class Watched(int):
        def __eq__(self, other: object) -> bool:
            return hash(self) == hash(other)

        def __hash__(self) -> int:
            looks.append(int(self))
            return int(self)

    five = Watched(5)
    return bool(rule([five, 20, five, 30, five, 40, 50, 60, 70], 5) or looks)


def miss_fault(rule: Function, number: str) -> str:
    """In which forms the answer misses the breach of one rule."""
    if number == "6":
        fours = [5, 20, 30, 5, 40, 50, 5, 60, 70]
        forms = {"three earlier 5s side by side": [5, 5, 5, 20, 30], "5s spread over ten": fours}
    elif number == "3":
        forms = {"a run upwards": [2, 3, 4], "a run downwards": [8, 7, 6]}
    else:
        forms = {"the repeat": [5, 20][: int(number)]}
    earlier = list(range(100, 200, 9))
    said = []
    for form, ending in forms.items():
        short, long = (bool(rule(before + ending, 5)) for before in ([], earlier))
        if short != long:
            when = "no other values come" if short else "more values come"
            said += [f"It finds {form} only if {when} before: look at your lengths and slices."]
        elif not short:
            said += [f"It never finds {form}, as in {ending} and then 5."]
    if number == "6" and sum("never" in text for text in said) == 2:
        said = ["It never finds a fourth of one value."]
        if not _compares_old_values(rule):
            said += ["The older values are not even compared: the test is skipped, or misses them."]
    return " ".join(said[:2])


OPPOSITE = "It takes opposite directions for near. A full circle is 360 degrees, not 180."


def _refused(rule: Function, history: list[float]) -> str:
    """The whole degrees that are refused after this history, as ranges."""
    groups = groupby(range(360), lambda degrees: bool(rule(list(history), float(degrees))))
    spans = [list(span) for refused, span in groups if refused]
    return " and ".join(f"{span[0]} to {span[-1]}" for span in spans[:4]) or "nothing"


def compass_fault(rule: Function) -> str:
    """Which earlier directions the answer looks at, and what it refuses round one of them."""
    far = [200.0] * 4
    seen = [k - 4 for k in range(4) if rule([*far[:k], 100.0, *far[k + 1 :]], 105.0)]
    if seen and seen != [-2, -1] and not rule(far, 105.0):
        return f"Of four earlier directions it looks at the places {seen}, not at [-2, -1]."
    if rule([100.0], 280.0) and not rule([100.0], 190.0) and not rule([100.0], 10.0):
        return OPPOSITE
    for old, due, stage in (
        (100.0, "71 to 129", "The gap is wrong even far from north."),
        (350.0, "0 to 19 and 321 to 359", "Far from north it is right, but not across north."),
        (10.0, "0 to 39 and 341 to 359", "It crosses north in one direction only."),
    ):
        if (got := _refused(rule, [old, old])) != due:
            return f"{stage} After {[old, old]} it refuses {got}; it must refuse {due}."
    if not rule([100.0], 105.0):
        return "With two earlier directions it is right, but a single one is not looked at."
    if not seen:
        return "It is right if the last two directions are alike. Compare with each by itself."
    if not (rule([100.0], 129.75) and rule([100.0], 70.25)):
        return "Whole degrees are right, but a gap of 29.75 is less than 30 too."
    return ""
