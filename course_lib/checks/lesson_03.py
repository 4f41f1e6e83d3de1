"""Checks and hints for lesson 03, filtered randomness."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import pairwise, product

from numpy.random import Generator

from course_lib.checks import causes_03 as causes
from course_lib.checks.api import Answer, Call, Exercise, points, same, show
from course_lib.checks.stages import Function, Probe, Stage, first_failing, probed, probed_once


def _why(rule: str, call: Call, expected: object, probe: Probe) -> str:
    """The rule, and what an exercise's probe finds. It runs once, as hundreds of cases may fail."""
    if same(call.raw, expected):
        return rule
    return f"{rule}\n{probed_once(call.answer, probe)}".strip()


def _followers(bits: list[int], context: int) -> list[int]:
    ends = range(context, len(bits))
    return [bits[end] for end in ends if bits[end - context : end] == bits[-context:]]


def _guess(bits: list[int], context: int) -> int:
    lead = sum(2 * bit - 1 for bit in _followers(bits, context))
    return int(lead > 0) if lead else 1 - bits[-1]


def _expect_guess(answer: Answer, bits: list[int], context: int) -> None:
    def guess(followers: list[int], tie: int = 1 - bits[-1]) -> int:
        lead = 2 * sum(followers) - len(followers)
        return int(lead > 0) if lead else tie

    def after(ending: list[int], places: Iterable[int], step: int = context) -> list[int]:
        return [bits[i + step] for i in places if bits[i : i + context] == ending]

    found, ending, places = _followers(bits, context), bits[-context:], range(len(bits) - context)
    text, pattern = "".join(map(str, bits)), "".join(map(str, ending))
    apart = list(re.finditer(pattern + "(?=.)", text))
    counted = [bit for bit in (0, 1) for _ in range(text.count(f"{pattern}{bit}"))]
    tie = "On a tie, or with no such place, guess the opposite of the last bit"
    slips = [
        *((guess(found, bit), f"{tie}, not always {bit}.") for bit in (0, 1)),
        *((guess(found or [1 - bits[-1]], b), f"{tie}. A tie gives {b} here.") for b in (0, 1)),
        (guess(found, bits[-1]), f"{tie}, not the same bit."),
        (guess([1 - bit for bit in found]), "That is the rarer follower. Return the commoner."),
        (guess(after(ending, places[:-1])), "The very last bit counts as a follower too."),
        (guess(after(ending, places[1:])), "The very first place counts too."),
        (guess(after(ending, places[::context])), "Places may overlap: move on one bit at a time."),
        (guess([bits[m.end()] for m in apart]), "Places may overlap: move on one bit at a time."),
        (guess(counted), "Places may overlap, and a count such as str.count skips those that do."),
        (guess(found[:1]), "That is the follower of the first match only. Count them all."),
        (guess(found[-1:]), "That is the follower of the last match only. Count them all."),
        (guess(after(bits[:context], places)), "The pattern is the last bits, not the first."),
        (
            guess(after(ending, places, context - 1)),
            "That is the pattern's last bit, not the next.",
        ),
        (guess(after(ending, places, 1)), "The follower is `context` places on, not 1."),
        (
            guess([bits[i + context] for i in places if sum(bits[i : i + context]) == sum(ending)]),
            "A place matches only if it has the same bits in the same order.",
        ),
        (guess(_followers(bits, 1)), "Match the last `context` bits, not only the last one."),
        (guess(bits), "That counts all the bits. Count only those that followed the ending."),
    ]
    why = tie if 2 * sum(found) == len(found) else "Guess the commoner follower"
    why += f". Here {ending} was followed by {show(found)}."
    call = answer(bits, context)
    call.expect(guess(found), _why(why, call, guess(found), _guess_fault), slips=slips)


def _guess_fault(guess: Function) -> str:
    return causes.guess_fault(guess, _guess)


class TestMindReader(Exercise):
    name = "mind_reader"
    hints = (
        "bits[-context:] is the ending. Compare it with bits[i : i + context] for each place i.",
        "The bit that followed place i is bits[i + context]. Stop before that runs off the end.",
        "Collect the follower of every place that matches, and then count the 1s and the 0s among "
        "them.",
    )

    @points(2)
    def test_habits(self, answer: Answer, rng: Generator) -> None:
        """guesses the usual follower"""
        _expect_guess(answer, [0, 1, 1, 0, 1, 1, 0, 1], 2)
        _expect_guess(answer, [1, 1], 1)
        _expect_guess(answer, [0, 0, 0, 0, 1, 0, 0], 2)
        _expect_guess(answer, [1, 1, 1, 1, 1, 0, 1, 1], 2)
        _expect_guess(answer, [1, 0, 1, 0, 1, 1, 0, 1, 0, 1], 4)
        for _ in range(60):
            bits = rng.integers(2, size=rng.integers(8, 24)).tolist()
            context = int(rng.integers(1, 4))
            followers = _followers(bits, context)
            if 2 * sum(followers) != len(followers):
                _expect_guess(answer, bits, context)

    def test_ties(self, answer: Answer) -> None:
        """expects a switch when it has no better idea"""
        for bit in (0, 1):
            _expect_guess(answer, [bit], 1)
            _expect_guess(answer, [bit, bit, 1 - bit], 2)
            _expect_guess(answer, [bit, bit, 1 - bit, bit], 1)
            _expect_guess(answer, [0, bit, 0, 0, bit, 1, 0, bit], 2)


ECHOES = [block * 3 for block in ("01", "10", "001", "010", "100", "011", "101", "110")]


def _all_bits(length: int) -> Iterator[str]:
    return map("".join, product("01", repeat=length))


def _echo(bits: list[int], sizes: tuple[int, ...] = (2, 3), times: int = 3) -> bool:
    blocks = (bits[-size:] for size in sizes)
    return any(
        len({*block}) == 2 and bits[-times * len(block) :] == block * times for block in blocks
    )


def _expect_echoes(answer: Answer, texts: Iterable[str]) -> None:
    for text in texts:
        bits = list(map(int, text))
        right, plain = _echo(bits), len(bits) > 5 and len({*bits[-6:]}) == 1
        earlier = any(_echo(bits[:end]) for end in range(len(bits)))
        slips = [
            (right or plain, "A block must hold both a 0 and a 1: a plain run is no echo."),
            (_echo(bits, (2,)), "Blocks of 3 are missed. Try both sizes before you answer False."),
            (_echo(bits, (3,)), "Blocks of 2 are missed. Try both sizes."),
            (_echo(bits, (2, 3, 4)), "A block is only 2 or 3 bits long."),
            (_echo(bits, times=2), "Twice is no echo: the block must come three whole times."),
            (_echo(bits[:-1]), "That judges the history alone. The candidate is the last bit."),
            (right or earlier, "Only an echo that ends with the candidate counts."),
            (_echo(bits[:6]) or _echo(bits[:9]), "Look at the end of the bits, not at the start."),
            (_echo(bits[1:]), "A history that is only just long enough can make an echo too."),
            (right and len(bits) > 8, "Six bits are enough for a block of 2, three times."),
            (not right, "That is the wrong way round: True means that there is an echo."),
        ]
        why = "An echo is a mixed block of 2 or 3 bits, three times, that ends with the candidate."
        call = answer(bits[:-1], bits[-1])
        call.expect(right, _why(why, call, right, causes.echo_fault), slips=slips)


class TestEchoRule(Exercise):
    name = "echo_rule"
    hints = (
        "Make one new list of the history and the candidate, and look only at its end.",
        "The block must be the last 2 or the last 3 bits, and `block * 3` repeats a list.",
        "For each size, repeat the block three times and compare that with the end of the bits. "
        "Then see that the block is mixed.",
    )

    def test_pairs(self, answer: Answer) -> None:
        """blocks of two"""
        for length in (6, 7):
            _expect_echoes(answer, _all_bits(length))

    def test_triples(self, answer: Answer) -> None:
        """blocks of three"""
        _expect_echoes(answer, _all_bits(9))
        longer = [text for echo in ECHOES for bit in "01" for text in (bit + echo, echo + bit)]
        _expect_echoes(answer, longer)
        _expect_echoes(answer, ["0011" * 3, "0101010011", "00110101010"])

    def test_short(self, answer: Answer) -> None:
        """histories too short for an echo"""
        for length in range(1, 6):
            _expect_echoes(answer, _all_bits(length))


SHORT = "A rule applies as soon as the history is just long enough for it. Look at your lengths."
OLD = "That pattern lies wholly in the history. Judge only the candidate."
NINE = "The last ten include the candidate, so only nine values of the history count."


def _expect_verdicts(answer: Answer, cases: Iterable[tuple[list[int], int]]) -> None:
    """Each case is a history and a candidate."""
    for history, candidate in cases:
        values = [*history, candidate]
        steps = [b - a for a, b in pairwise(values)]
        last = steps[-3:] if len(steps) > 2 else [0]
        up, down, seen = last == [1] * 3, last == [-1] * 3, history[-9:].count(candidate)
        kept = [history[-1:] == [candidate], history[-2:-1] == [candidate], up or down, seen >= 3]
        commonest = max(map(values[-10:].count, values))
        mistakes = [  # the rule, what the mistake makes of it, and the cause
            (0, False, "Rule 1 is missed: the candidate repeats the last value."),
            (0, kept[0] and len(history) > 1, SHORT),
            (0, 0 in steps, OLD),
            (1, False, "Rule 2 is missed: the candidate repeats the value before the last."),
            (1, kept[1] and len(history) > 2, SHORT),
            (1, history[-3:-2] == [candidate], "The value before the last is history[-2]."),
            (1, candidate in history[-3:], "A value may return after two others."),
            (1, candidate in history, "Only the last two values may not be repeated."),
            (1, any(a == b for a, b in zip(values, values[2:])), OLD),
            (2, False, "Rule 3 is missed: that is the fourth value counting in ones."),
            (2, up, "Runs count downwards as well as upwards."),
            (2, down, "Runs count upwards as well as downwards."),
            (2, kept[2] and len(history) > 3, SHORT),
            (2, steps[-2:] in ([1, 1], [-1, -1]), "Three in a row are allowed; the fourth is not."),
            (2, steps[-1:] in ([1], [-1]), "Two in a row are allowed; only the fourth is not."),
            (2, {*last} <= {1, -1}, "A run keeps to one direction, up or down."),
            (2, min(last) > 0 or max(last) < 0, "A run counts in steps of one."),
            (2, last == [last[0]] * 3, "A run counts in steps of one."),
            (2, last[:2] in ([1, 1], [-1, -1]), "The candidate itself must carry the run on."),
            (3, seen >= 4, "With the candidate, three before it make the same value four times."),
            (3, seen >= 2, "A third of one value is allowed; the fourth is not."),
            (3, seen == 3, "More than three earlier ones are too many as well."),
            (3, history[-10:].count(candidate) >= 3, NINE),
            (3, history[-8:].count(candidate) >= 3, "Nine values of the history count, not eight."),
            (3, history.count(candidate) >= 3, "That counts the whole history, not the last nine."),
            (3, history[:9].count(candidate) >= 3, "That counts the first nine, not the last."),
            (3, seen >= 3 and len(history) > 8, "Rule 6 holds for a history under nine too."),
            (3, commonest >= 4, "Count only the candidate's own value."),
        ]
        slips = [(any([*kept[:k], wrong, *kept[k + 1 :]]), why) for k, wrong, why in mistakes]
        slips.append((any(kept) and len(history) > 2, SHORT))
        slips.append((not any(kept), "That is the wrong way round: True means refused."))
        broken = [str(number) for number, holds in zip((1, 2, 3, 6), kept) if holds]
        why = f"Refuse a candidate that breaks a rule. This one breaks rule {''.join(broken[:1])}."
        why = why if broken else "Allow a candidate that breaks none of the four rules."
        probe = partial(causes.refusal_fault, history=history, candidate=candidate)
        if broken:
            probe = partial(causes.miss_fault, number=broken[0])
        call = answer(history, candidate)
        if same(call.raw, not broken):
            why = f"{why}\n{probed(answer, probe)}".strip()
        call.expect(any(kept), why, slips=slips)


def _others(rng: Generator, count: int) -> list[int]:
    """Different values that are too far apart to count, and too large to meet a candidate."""
    return (20 + 2 * rng.permutation(30)[:count]).tolist()


class TestIntegerFilter(Exercise):
    name = "integer_filter"
    function = "breaks_rules"
    forbidden = ("IntegerFilter", "Repeat", "Counting", "TooMany")
    hints = (
        "Work out one True or False for each rule, and join them with `or`. A slice such as "
        "history[-3:] is safe even when the history is shorter, and history[-3] is not.",
        "For rule 3, which three values must the history end with? There are two answers. "
        "For rule 6, the candidate takes one of the ten places itself.",
        "Each of rules 1 to 3 compares a short slice from the end of the history with a list that "
        "you build from the candidate. Rule 6 counts the candidate in a slice of nine.",
    )

    def test_repeats(self, answer: Answer, rng: Generator) -> None:
        """no immediate repeats"""
        for value, before in ((7, []), (0, [4]), (int(rng.integers(10)), _others(rng, 11))):
            again, over = [*before, value], [*before, value, value]
            _expect_verdicts(answer, [(again, value), (before, value), (over, value + 5)])

    def test_one_apart(self, answer: Answer, rng: Generator) -> None:
        """no a-b-a patterns"""
        for a, before in ((8, []), (int(rng.integers(4, 10)), _others(rng, 9))):
            cases = [([a, 3], a), ([a, 3, 0], a), ([a, 3, a], 1)]
            _expect_verdicts(answer, [(before + ending, value) for ending, value in cases])

    def test_too_many(self, answer: Answer, rng: Generator) -> None:
        """at most three of a value in ten"""
        _expect_verdicts(answer, [([9, 4, 5, 9, 7, 8, 9, 0, 2], 9)])
        v, (a, b, c, d, e, f, g, *before) = int(rng.integers(10)), _others(rng, 12)
        histories = [
            [v, a, b, v, c, d],
            [v, v, v, a, b],
            [v, v, v, v, a, b],
            [v, a, b, v, c, d, v, e, f, g],
            [v, v, v, *before, a, b, c, d, e, f],
            [*before, v, a, b, v, c, d, v, e, f],
            [a, b, a, c, a, d, a],
        ]
        _expect_verdicts(answer, [(history, v) for history in histories])

    def test_counting(self, answer: Answer, rng: Generator) -> None:
        """counting runs"""
        runs = [
            "0123",
            "3210",
            "012",
            "210",
            "0246",
            "0125",
            "4320",
            "2123",
            "01239",
            "1458",
            "9501",
        ]
        for n, before in ((3, []), (int(rng.integers(7)), _others(rng, 8))):
            values = [[*before, *(n + int(digit) for digit in run)] for run in runs]
            _expect_verdicts(answer, [(run[:-1], run[-1]) for run in values])


def _rule(name: str, refuses: Callable[[list[int], int], bool]) -> Callable:
    refuses.__name__ = name
    return refuses


_REPEATS = _rule("refuse_repeats", lambda history, value: value in history[-1:])
_ODD = _rule("refuse_odd", lambda history, value: value % 2 == 1)
_EVEN = _rule("refuse_even", lambda history, value: value % 2 == 0)
_SEEN = _rule("refuse_seen", lambda history, value: value in history)
_ABOVE_3 = _rule("refuse_above_3", lambda history, value: value > 3)
_NONE = _rule("refuse_none", lambda history, value: False)
_ALL = _rule("refuse_all", lambda history, value: True)


def _give_way_fault(function: Function) -> str:
    """The simplest list of rules that goes wrong."""

    def right(history: list[int], values: list[int], rules: list) -> list[int]:
        for rule in rules:
            values = [value for value in values if not rule(history, value)] or values
        return values

    def case(*rules: Callable) -> list[tuple[list, ...]]:
        return [([2], [0, 1, 2, 4, 5], list(rules))]

    skipped = "That rule is skipped, and the values stay as they were just before it."
    stages: list[Stage] = [
        ("with one rule", case(_ODD), "Keep, once each, the values for which it is False."),
        ("when a rule refuses neighbours", case(_ABOVE_3), "Every value must be tested."),
        ("when a rule reads the history", case(_REPEATS), "Pass it `history` as it was given."),
        ("with two rules", case(_ODD, _ABOVE_3), "A value must pass both, and is listed once."),
        ("when only 0 is left", [([], [0, 1], [_ODD])], "0 is a value, though it counts as false."),
        ("with no rules", case(), "All the values are then left."),
        ("when a rule refuses nothing", case(_NONE, _ODD), "The later rules still apply."),
        ("when the only rule refuses all", case(_ALL), skipped),
        ("when the last rule refuses all", case(_ODD, _ALL), skipped),
        ("when a rule refuses all that are left", case(_ODD, _EVEN), skipped),
        ("after a skipped rule", case(_ALL, _ODD), "The later rules still apply."),
        ("after two skipped rules", case(_ALL, _ALL, _ODD), "Any number may be skipped."),
    ]
    return first_failing(function, right, stages)


def _expect_left(answer: Answer, history: list[int], values: list[int], rules: list) -> None:
    def passing(among: list[int], rule: Callable) -> list[int]:
        return [value for value in among if not rule(history, value)]

    def after(step: Callable[[list[int], Callable], list[int]], order: list = rules) -> list[int]:
        return reduce(step, order, values)

    def gently(left: list[int], rule: Callable) -> list[int]:
        return passing(left, rule) or left

    def skipping(left: list[int], rule: Callable) -> list[int]:
        kept = list(left)
        for value in kept:
            if rule(history, value):
                kept.remove(value)
        return kept or left

    strict = [after(passing, rules[:count]) for count in range(len(rules) + 1)]
    afresh = "Each rule works on the values that are still left, not on all of `values` again."
    call = answer(history, values, rules)
    why = "Take the rules from the first to the last, each on the values that are still left."
    call.expect(
        after(gently),
        _why(why, call, after(gently), _give_way_fault),
        slips=[
            (strict[-1], "A rule that would remove every value that is left must be skipped."),
            (strict[-1] or values, "Skip only the rule that leaves nothing, not all the rules."),
            (sorted(after(gently)), "Keep the order of `values`: a set or a sort loses it."),
            ([*filter(None, strict)][-1], "After a skipped rule, the later rules still apply."),
            (after(lambda left, rule: passing(values, rule) or left), afresh),
            (after(lambda left, rule: passing(values, rule) or values), afresh),
            (
                after(lambda left, rule: passing(left, rule) or values),
                "A skipped rule keeps the values that were left; it does not bring all back.",
            ),
            (
                after(lambda left, rule: passing(left, rule) if passing(values, rule) else left),
                "Skip a rule if it refuses all the values that are left, not all of `values`.",
            ),
            (
                after(lambda left, rule: [v for v in left if rule(history, v)] or left),
                "That keeps the refused values: True means that the rule refuses.",
            ),
            (
                after(lambda left, rule: passing(left, rule) if passing(left, rule)[1:] else left),
                "A rule that leaves just one value is still kept.",
            ),
            (after(gently, rules[::-1]), "The first rule matters most, so it goes first."),
            (after(gently, rules[:1]), "That applies only the first rule. Go through them all."),
            (after(skipping), "Removing from a list while looping over it skips some values."),
        ],
    )


class TestGentleGiveWay(Exercise):
    name = "gentle_give_way"
    hints = (
        "Keep a list of the values that are left, and loop over the rules.",
        "For each rule, make a new list of those values left that it does not refuse.",
        "If the new list is not empty, it becomes the values left. Either way, go on.",
    )

    def test_open_road(self, answer: Answer, rng: Generator) -> None:
        """keeps every rule when it can"""
        _expect_left(answer, [2], [0, 1, 2, 3, 4], [_REPEATS, _ODD])
        _expect_left(answer, [], [3, 1, 2], [])
        _expect_left(answer, [int(rng.integers(8))], rng.permutation(8).tolist(), [_ODD, _SEEN])

    @points(2)
    def test_dead_ends(self, answer: Answer, rng: Generator) -> None:
        """skips only the rules that cannot be kept"""
        _expect_left(answer, [2], [0, 1, 2, 3], [_REPEATS, _ALL, _ODD])
        _expect_left(answer, [1], [0, 1, 2, 3], [_EVEN, _ODD, _REPEATS])
        rules = [_REPEATS, _ODD, _EVEN, _SEEN, _ABOVE_3, _ALL]
        for _ in range(30):
            chosen = [rules[place] for place in rng.permutation(6)[:4]]
            history, values = rng.integers(6, size=4).tolist(), rng.permutation(6).tolist()
            _expect_left(answer, history, values, chosen)


def _expect_compass(answer: Answer, history: list[float], candidate: float) -> None:
    def arc(gap: float) -> float:
        return min(abs(gap), 360 - abs(gap))

    def near(measure: Callable[[float], float] = arc, among: list[float] = history[-2:]) -> bool:
        return any(measure(candidate - earlier) < 30 for earlier in among)

    arcs = [arc(candidate - earlier) for earlier in history[-2:]]
    signed = "A difference can be negative. Take its abs() before you compare it, or wrap it."
    one_side = "% 360 measures one way round only. Take the shorter of the two ways."
    slips = [
        (near(abs), "That is the plain difference. The shorter way round may be across north."),
        (near(lambda gap: arc(gap) - 1e-9), "Exactly 30 degrees is allowed: refuse less than 30."),
        (near(lambda gap: gap), signed),
        (near(lambda gap: -gap), signed),
        (near(lambda gap: min(gap, 360 - gap)), signed),
        (near(lambda gap: min(-gap, 360 + gap)), signed),
        (near(lambda gap: min(abs(gap), abs(360 - gap))), signed),
        (near(lambda gap: min(abs(gap), abs(360 + gap))), signed),
        (near(lambda gap: gap % 360), one_side),
        (near(lambda gap: -gap % 360), one_side),
        (near(lambda gap: abs(gap) % 180), "% 180 makes opposite directions seem near."),
        (near(lambda gap: min(abs(gap), abs(180 - abs(gap)))), causes.OPPOSITE),
        (
            near(lambda gap: abs(gap) - 180 * (abs(gap) > 180)),
            "Past 180, the other way round is 360 minus the gap.",
        ),
        (near(among=history), "Only the last two directions count, not the whole history."),
        (near(among=history[-3:]), "Only the last two directions count, not three."),
        (near(among=history[-1:]), "The direction before the last one counts too."),
        (near(among=history[-2:][:1]), "That looks at only the older of the last two directions."),
        (near(among=history[-2:-1]), "That looks at only the older of the last two directions."),
        (near(among=history[:2]), "The latest directions are at the end of the list."),
        (near() and len(history) > 1, "A history of just one direction must be looked at too."),
        (near() or not history, "The first enemy may come from anywhere."),
        (near() and max(arcs) < 30, "Being near either of the two is enough, not only both."),
        (not near(), "That is the wrong way round: True means too near."),
    ]
    why = "Refuse what is less than 30 degrees from either of the last two, the shorter way round. "
    call = answer(history, candidate)
    why = _why(f"{why}Here the gaps are {arcs}.", call, near(), causes.compass_fault)
    call.expect(near(), why, slips=slips)


class TestCompassRule(Exercise):
    name = "compass_rule"
    hints = (
        "history[-2:] gives the last two directions, or fewer if there are not two yet.",
        "Two directions split the circle into two arcs, which add up to 360 degrees.",
        "The plain difference, without its sign, is one arc. Work out the other, and take the "
        "shorter.",
    )

    def test_near(self, answer: Answer, rng: Generator) -> None:
        """refuses directions near the last one"""
        for last in (100.0, float(rng.integers(60, 150))):
            for gap in (20, -20, 0, 29.5, -29.75, 30, -30, *range(-55, 140, 15), 170, 180, 190):
                _expect_compass(answer, [last], last + gap)

    def test_memory(self, answer: Answer, rng: Generator) -> None:
        """looks at the last two directions only"""
        a = float(rng.integers(40, 100))
        for history in [], [a, 200], [200, a], [200, 300, a], [a, 200, 300], [a, 150, 200, 300]:
            _expect_compass(answer, list(map(float, history)), a + 20)

    def test_north(self, answer: Answer, rng: Generator) -> None:
        """measures the shorter way round"""
        fixed = [(10, 10), (20, 15), (15, 15), (15, 14.5), (10, 0)]
        for west, east in [*fixed, *rng.integers(1, 30, size=(10, 2)).tolist()]:
            _expect_compass(answer, [360.0 - west], float(east))
            _expect_compass(answer, [float(east), 180.0], 360.0 - west)
