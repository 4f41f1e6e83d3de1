"""Checks and hints for lesson 01, chance in games."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise, permutations, product, starmap
from numbers import Real
from operator import mul, sub

import numpy as np
from numpy.random import Generator

from course_lib.checks import causes_01 as causes
from course_lib.checks.api import (
    Answer,
    Call,
    Exercise,
    WrongAnswer,
    expect_seeded,
    points,
    same,
    show,
)
from course_lib.checks.stages import Function, probed, read_off, with_finding

ONCE = "A die is rolled again only once, so it can still end on a low face."
NO_RETURN = "Is a `return` missing"
ADDING = "Chances do not add up. Multiply the chances of missing."


class _CountingModulus(int):
    """A modulus that stops a wait for the seed, and says why, before the time limit can."""

    steps = 0

    def __rmod__(self, value: int) -> int:
        self.steps += 1
        if self.steps > 500_000:
            raise WrongAnswer(
                f"lcg_period(1, 2, 0, 12) was still going after {self.steps - 1:,} steps; "
                "expected 2.\nThe states are 1 2 4 8 4 8 ..., so the seed never comes back, "
                "and nor does the 2. Stop when any state repeats."
            )
        return value % int(self)


def _expect_period(answer: Answer, seed: int, multiplier: int, step: int, modulus: int) -> None:
    def run(rule: Callable[[int], int]) -> tuple[int, int]:
        """The length of the cycle, and of the tail before it."""
        seen, state = dict[int, int](), seed
        while state not in seen:
            seen[state], state = len(seen), rule(state) % modulus
        return len(seen) - seen[state], seen[state]

    period, tail = run(lambda state: multiplier * state + step)
    before = "That counts the states before the cycle too. They never return."
    with read_off(answer, causes.period_fault, NO_RETURN):
        call = answer(seed, multiplier, step, modulus)
    if not same(call.raw, period) and (fault := probed(answer, causes.stuck_fault)):
        call.fail(show(period), fault)
    rule = "The period is the number of steps from a state's first visit to its second."
    call.expect(
        period,
        with_finding(rule, answer, call.raw, period, causes.period_fault),
        slips=[
            (period + tail, before),
            (period + max(tail - 1, 0), before),
            (period + 1, "One too many: the state that closes the lap was already counted."),
            (period - 1, "One too few: count the step that closes the lap as well."),
            (period + tail + 1, f"{before} It also counts the repeated state twice."),
            (period + tail - 1, f"{before} It also leaves out the step that closes the lap."),
            (tail, "That is the place where the cycle starts, not its length."),
            (modulus if tail else period, "The seed may never come back. Stop at any repeat."),
            (modulus + 1 if tail else period, "The seed may never come back. Stop at any repeat."),
            (run(lambda state: multiplier * state)[0], "Each step adds the increment too."),
            (run(lambda state: multiplier * (state + step))[0], "Multiply first, and then add."),
        ],
    )


class TestLcgPeriod(Exercise):
    name = "lcg_period"
    seconds = 4
    hints = (
        "Do not wait for the seed to come back: it may never do so. Wait for any state to repeat.",
        "Keep a dict from each state to the step at which you first saw it.",
        "When a state turns up again, the period is the step now minus the step in the dict.",
    )

    def test_pure_cycles(self, answer: Answer, rng: Generator) -> None:
        """generators that return to their seed"""
        _expect_period(answer, 1, 3, 0, 7)
        _expect_period(answer, 0, 5, 3, 16)
        _expect_period(answer, 0, 3, 0, 7)
        _expect_period(answer, 0, 5, 3, 2048)
        for modulus in (11, 101, 1009):
            seed, multiplier, step = rng.integers(1, modulus, size=3).tolist()
            _expect_period(answer, seed, multiplier, step, modulus)

    def test_tails(self, answer: Answer, rng: Generator) -> None:
        """generators that never return to their seed"""
        with read_off(answer, causes.stuck_fault, NO_RETURN, "The states are"):
            answer(1, 2, 0, _CountingModulus(12))
        _expect_period(answer, 1, 2, 0, 12)
        _expect_period(answer, 3, 2, 0, 64)
        for modulus in (360, 1000, 4000):
            seed, half, step = rng.integers(1, modulus // 2, size=3).tolist()
            _expect_period(answer, seed, 2 * half, step, modulus)


def _totals(die: dict[int, Fraction], count: int) -> dict[int, Fraction]:
    """The chance of each total of `count` such dice."""
    odds = {0: Fraction(1)}
    for _ in range(count):
        before, odds = odds, {}
        for (total, chance), (face, ending) in product(before.items(), die.items()):
            odds[total + face] = odds.get(total + face, 0) + chance * ending
    return {total: chance for total, chance in sorted(odds.items()) if chance}


def _odds_fault(function: Function) -> str:
    def right(count: int, sides: int, worst: int) -> dict[int, Fraction]:
        faces = range(1, sides + 1)
        return _totals({n: Fraction(worst + sides * (n > worst), sides**2) for n in faces}, count)

    return causes.odds_fault(function, right)


def _expect_odds(answer: Answer, count: int, sides: int, worst: int) -> None:
    def odds(ending: Callable[[int, int], int], dice: int = count) -> dict[int, Fraction]:
        ways = Counter(starmap(ending, product(range(1, sides + 1), repeat=2)))
        return _totals({face: Fraction(n, sides**2) for face, n in ways.items()}, dice)

    def fair(first: int, second: int) -> int:
        return second if first <= worst else first

    def evenly(faces: range) -> dict[int, Fraction]:
        return _totals({face: Fraction(1, len(faces)) for face in faces}, count)

    right, plain = odds(fair), evenly(range(1, sides + 1))
    low = sum(chance for total, chance in plain.items() if total <= worst)
    listed = Counter([*range(worst + 1, sides + 1), *list(range(1, sides + 1)) * worst])
    slips = [
        (odds(lambda a, b: b if a < worst else a), "A face of `worst` itself is rolled again too."),
        (odds(lambda a, b: b if a == worst else a), "Faces below `worst` are rolled again too."),
        (odds(lambda a, b: a if a <= worst else b), "It is the low faces that are rolled again."),
        (
            odds(lambda a, b: max(a, b) if a <= worst else a),
            "That keeps the better roll, but the second roll always stands.",
        ),
        (
            odds(lambda a, b: min(a, b) if a <= worst else a),
            "That keeps the lower roll, but the second roll always stands.",
        ),
        (plain, "Those are the chances of plain dice: no second roll changes them."),
        (
            evenly(range(worst + 1, sides + 1)),
            ONCE,
        ),
        (odds(lambda a, b: max(b, worst + 1) if a <= worst else a), ONCE),
        (
            _totals({face: Fraction(n, listed.total()) for face, n in listed.items()}, count),
            "Your cases are not equally likely: a kept roll is `sides` times as likely as any one "
            "pair of a first and a second roll.",
        ),
        (
            {total: chance * (low + (total > worst)) for total, chance in plain.items()},
            "Each die is rolled again by itself, not the whole hand by its total.",
        ),
        (odds(fair, 1), "Those are the chances of one die. Add up `count` of them."),
        (
            {face * count: chance for face, chance in odds(fair, 1).items()},
            "That is one die times `count`. Each die is rolled by itself.",
        ),
        (
            {total - count: chance for total, chance in right.items()},
            "Your faces start at 0. They run from 1 to `sides`.",
        ),
        (evenly(range(1, sides)), "The highest face is missing: range stops short of its end."),
    ]
    call = answer(count, sides, worst)
    got = call.value
    numbers = isinstance(got, dict) and all(isinstance(value, Real) for value in got.values())
    call.require(numbers, "a dict from each total to its chance")
    call.raw = {total: chance for total, chance in got.items() if chance}
    whole = sum(got.values())
    if not abs(whole - 1) < 1e-9:
        why = f"They add up to {whole}."
        if (
            whole
            and abs(whole - 1) > 0.02
            and same({total: n / whole for total, n in call.raw.items()}, right)
        ):
            why += " The proportions are right: divide by the number of equally likely cases."
        elif count > 1 and same(call.raw, dict.fromkeys(right, Fraction(1, sides**count))):
            why += " Every total has the chance of a single case. Cases with the same total must "
            why += "add to each other, not replace each other."
        elif missing := [total for total in right if total not in call.raw]:
            why += f" The totals {show(missing)} can happen, but have no chance. "
            why += probed(answer, _odds_fault)
        else:
            wrong = [total for total in got if not same(got[total], right.get(total, 0))]
            why += f" The chances of {show(wrong)} are wrong. {probed(answer, _odds_fault)}"
        call.fail("chances that add up to 1", why)
    why = "Each die that shows `worst` or less is rolled again by itself, and that roll stands."
    call.expect(right, with_finding(why, answer, call.raw, right, _odds_fault), slips=slips)


class TestRerollOdds(Exercise):
    name = "reroll_odds"
    hints = (
        "Start with one die. Pretend that it is always rolled twice, even when the second roll "
        "is not needed: then all sides * sides cases are equally likely.",
        "Make a list of the face that the die ends on in each of those cases. It is like one big "
        "fair die with some numbers repeated.",
        "Go through every way in which `count` of those big dice can fall, and count the totals, "
        "as the lesson did for plain dice.",
    )

    def test_plain(self, answer: Answer, rng: Generator) -> None:
        """dice without a second chance"""
        for count, sides in ((1, 4), (2, 3), (3, int(rng.integers(2, 7)))):
            _expect_odds(answer, count, sides, 0)

    def test_one_die(self, answer: Answer, rng: Generator) -> None:
        """one die with a second chance"""
        for sides, worst in ((3, 1), (6, 2), (4, 4), (6, int(rng.integers(1, 6)))):
            _expect_odds(answer, 1, sides, worst)

    def test_several_dice(self, answer: Answer, rng: Generator) -> None:
        """several dice, each with its own second chance"""
        for count, sides in ((2, 2), (2, 6), (3, int(rng.integers(3, 6)))):
            _expect_odds(answer, count, sides, int(rng.integers(1, sides)))


def _chances(table: list) -> dict[str, float]:
    total, chances = sum(weight for _, weight in table), dict[str, float]()
    for entry, weight in table:
        inner = _chances(entry) if isinstance(entry, list) else {entry: 1.0}
        chances |= {item: share * weight / total for item, share in inner.items() if weight}
    return chances


def _expect_drops(
    answer: Answer, table: list, rng: Generator, why: str, slips: dict[str, dict[str, float]]
) -> None:
    draws, drops, chances = 3000, Counter[str](), _chances(table)
    call = answer(table, rng)
    with answer.used(f"on the table {show(table)}") as draw:
        results = [call.raw, *(draw(table, rng) for _ in range(draws - 1))]
    for result in results:
        if not (isinstance(result, str) and result in chances):
            cause = ""
            if isinstance(result, list | tuple):
                cause = "That is an inner table, or a pair from one. It may hold further tables, "
                cause += "so draw from it in the same way, until you have an item."
            elif result is None:
                cause = "Some path ends without returning an item."
            if not cause or result is None:
                cause += " An entry of weight 0 must never be picked." * (result == "cursed ring")
                cause = f"{cause} {probed(answer, lambda f: causes.loot_fault(f, rng))}".strip()
            replace(call, raw=result).fail(f"one of {show(list(chances))}", cause)
        drops[result] += 1
    for item, chance in chances.items():
        what = f"of {item!r} in {draws:,} such calls"
        known = [(shares[item], cause) for cause, shares in slips.items()]
        with read_off(answer, lambda draw: causes.loot_fault(draw, rng)):
            call.expect_share(what, drops[item] / draws, chance, draws, why, slips=known)


class TestNestedLoot(Exercise):
    name = "nested_loot"
    debugging = True
    forbidden = ("LootTable",)
    hints = (
        "Try [('coins', 1), ('gem', 1)] by hand. Which tickets can be drawn, and who gets each?",
        "Tickets start at 0, so an entry of weight 3 owns the tickets 0, 1 and 2, but not 3.",
        "An inner table is a table like any other, and you have a function that draws from one.",
    )

    def test_flat(self, answer: Answer, rng: Generator) -> None:
        """items drop in proportion to their weights"""
        why = "An entry of weight w owns exactly w tickets, and tickets start at 0."
        _expect_drops(answer, [("coins", 1), ("gem", 1)], rng, why, {})
        weights = zip(("coins", "potion", "gem"), rng.integers(1, 5, size=3).tolist())
        _expect_drops(answer, [("cursed ring", 0), *weights], rng, why, {})

    def test_nested(self, answer: Answer, rng: Generator) -> None:
        """tables inside tables"""
        why = "An inner table is drawn from just as the outer one is."
        evenly = "That picks evenly from an inner table, which has weights of its own."
        slips = {evenly: {"gem": 0.5, "crown": 0.5}}
        _expect_drops(answer, [([("gem", 4), ("crown", 1)], 1)], rng, why, slips)
        table = [("coins", 1), ([("potion", 1), ([("gem", 2), ("crown", 1)], 3)], 1)]
        _expect_drops(answer, table, rng, why, {})

        def drops(seeded: Generator) -> Call:
            calls = [answer(table, seeded) for _ in range(40)]
            return calls[0].measured("the first of the drops", [call.value for call in calls])

        expect_seeded(drops, rng, "drops")


def _expect_patience(answer: Answer, chance: float, share: float) -> None:
    def tries(each: float, wanted: float) -> float:
        """How many times `each` must be multiplied together to fall to `wanted`."""
        return round(math.log(wanted) / math.log(each), 9)

    exact = tries(1 - chance, 1 - share)
    kills = math.ceil(exact)
    with read_off(answer, causes.patience_fault, NO_RETURN):
        call = answer(chance, share)
    rule = "After n kills, a share of (1 - chance) ** n is still waiting."
    call.expect(
        kills,
        with_finding(rule, answer, call.raw, kills, causes.patience_fault),
        slips=[
            (math.floor(exact), "After that many kills the share is still just short. Round up."),
            (round(exact), "The nearest whole number can fall short of the share. Round up."),
            (kills - 1, "That is always one kill too few. Count the kill that reaches the share."),
            (kills + 1, "That is always one kill too many. Count each kill once, and no more."),
            (math.floor(exact) + 1, "When exactly `share` own the item, that is enough."),
            (math.ceil(share / chance), ADDING),
            (math.ceil(share / chance + 1e-9), ADDING),
            (math.floor(share / chance), ADDING),
            (share / chance, ADDING),
            (math.ceil(1 / chance), "That is the average wait, which takes no account of `share`."),
            (exact, "Kills are whole numbers. Round up."),
            (
                math.ceil(tries(1 - chance, share)),
                "That compares `share` with those still waiting. It is the share who own the item.",
            ),
            (
                math.ceil(tries(chance, 1 - share)),
                "Those still waiting are multiplied by the chance to miss, 1 - chance.",
            ),
        ],
    )


class TestDropPatience(Exercise):
    name = "drop_patience"
    hints = (
        "It is easier to follow the players who have had no drop yet.",
        "Each kill multiplies the share who are still waiting by 1 - chance.",
        "Count kills in a loop, and stop as soon as the share who are no longer waiting reaches "
        "`share`.",
    )

    def test_common(self, answer: Answer, rng: Generator) -> None:
        """common drops"""
        _expect_patience(answer, 0.5, 0.9)
        _expect_patience(answer, 0.25, 0.99)
        _expect_patience(answer, 0.5, 0.75)
        _expect_patience(answer, 0.1, 0.6)
        _expect_patience(answer, 0.2, 0.5)
        _expect_patience(answer, 0.6, 0.1)
        _expect_patience(answer, rng.uniform(0.1, 0.6), rng.uniform(0.5, 0.99))

    def test_extremes(self, answer: Answer, rng: Generator) -> None:
        """rare drops and certain ones"""
        _expect_patience(answer, 0.01, 0.99)
        _expect_patience(answer, 0.0001, 0.999)
        _expect_patience(answer, rng.uniform(0.0001, 0.001), rng.uniform(0.5, 0.99))
        answer(1, 0.99).expect(1, "A certain drop still takes one kill.")


def _deal(answer: Answer, size: int, count: int, rng: Generator) -> tuple[Call, list[int]]:
    call = answer(size, count, rng)
    why = "Deal bagfuls into one flat list until there are `count` tunes."
    dealt = call.array(None, whole=True, why=why).tolist()
    why = f"It dealt {len(dealt)}."
    if len(dealt) != count and (varying := probed(answer, lambda f: causes.length_fault(f, rng))):
        why += f" {varying}"
    elif len(dealt) == -(-count // size) * size:
        why += " Those are whole bagfuls: cut the last bagful short at `count`."
    elif len(dealt) == count // size * size or len(dealt) == size:
        why += " Those are whole bagfuls: go on to another, even if only part of it is needed."
    elif len(dealt) == count * size:
        why += " `count` is the number of tunes, not of bagfuls."
    call.require(len(dealt) == count, f"{count} tunes", why)
    return call, dealt


def _expect_bagfuls(call: Call, dealt: list[int], size: int, rng: Generator) -> None:
    for start in range(0, len(dealt), size):
        bagful = dealt[start : start + size]
        if len(set(bagful) & set(range(size))) < len(bagful):
            why = f"The bagful from place {start} is {bagful}. No tune may be lost or added. "
            why += probed(call.answer, lambda deal: causes.bagful_fault(deal, rng))
            if 0 not in dealt and max(dealt) == size:
                why = "The tunes are numbered from 0, not from 1."
            call.fail(f"each of 0 to {size - 1} once in a bagful", why)


class TestSeamlessBag(Exercise):
    name = "seamless_bag"
    forbidden = ("ShuffleBag",)
    hints = (
        "rng.permutation(size) is one bagful. A repeat can only happen where two bagfuls meet.",
        "Moving the offending tune to a fixed place makes some orders likelier than others.",
        "If a bagful starts with the last tune dealt, throw it away and shuffle another.",
    )

    def test_bagfuls(self, answer: Answer, rng: Generator) -> None:
        """every bagful holds each tune once"""
        for size, count in ((3, 7), (4, 2), (2, 20), (int(rng.integers(5, 9)), 203)):
            call, dealt = _deal(answer, size, count, rng)
            _expect_bagfuls(call, dealt, size, rng)

    def test_seams(self, answer: Answer, rng: Generator) -> None:
        """no tune twice in a row"""
        for size, count in ((3, 12), (2, 200), (3, 600), (int(rng.integers(4, 7)), 600)):
            call, dealt = _deal(answer, size, count, rng)
            for place, (before, after) in enumerate(pairwise(dealt)):
                if before == after:
                    why = f"Places {place} and {place + 1} both hold {after}."
                    _expect_bagfuls(call, dealt, size, rng)
                    if (place + 1) % size == 0:
                        why += " A new bagful starts there, with the tune that ended the last. "
                        why += probed(answer, lambda deal: causes.seam_fault(deal, rng))
                    call.fail("no tune twice in a row", why)

    def test_fair(self, answer: Answer, rng: Generator) -> None:
        """all allowed orders are equally likely"""
        call, dealt = _deal(answer, 3, 3 * 3001, rng)
        bagfuls = [dealt[start : start + 3] for start in range(0, len(dealt), 3)]
        _expect_bagfuls(call, dealt, 3, rng)
        cause = causes.unfair_orders(bagfuls)
        for order in permutations(range(3)):
            if order[0] != 2:
                share = np.mean([new == [old[i] for i in order] for old, new in pairwise(bagfuls)])
                places = ", ".join(("1st", "2nd", "3rd")[i] for i in order)
                what = f"of bagfuls that play the previous one's tunes in the order {places}"
                call.expect_share(what, float(share), 0.25, 3000, "", slips=[(float(share), cause)])
        openings = {_deal(answer, 3, 1, rng)[1][0] for _ in range(60)}
        why = "The first bagful has no tune before it, so any tune may open it."
        if len(openings) == 1:
            why = f"Every call opens with tune {min(openings)}. That too must be drawn from `rng`."
        call.require(len(openings) == 3, "every tune to come first in some calls", why)

    def test_generator(self, answer: Answer, rng: Generator) -> None:
        """the randomness comes from rng"""
        expect_seeded(lambda seeded: answer(8, 24, seeded), rng, "tunes").array(24, whole=True)


def _rate_fault(function: Function) -> str:
    def right(chances: list[float]) -> float:
        return 1 / sum(accumulate((1 - chance for chance in chances), mul, initial=1.0))

    return causes.rate_fault(function, right)


def _expect_rate(answer: Answer, chances: list[float]) -> None:
    reached = list(accumulate((1 - chance for chance in chances), mul, initial=1.0))
    wait, tries = sum(reached[:-1]), range(1, len(chances) + 1)

    def weighted(before: list[float]) -> float:
        return sum(n * share * chance for n, share, chance in zip(tries, before, chances))

    waits = [
        (weighted([1] * len(chances)), "A try happens only if all the tries before it missed."),
        (wait - 1, "The try that hits is part of the wait: count from 1."),
        (wait + 1, "Every wait is one try too long. The first try is number 1."),
        (weighted(reached[1:]), "Use the chance of reaching a try before you take its miss off."),
        (
            weighted([1, *(1 - chance for chance in chances)]),
            "All the earlier tries must miss, not only the last one: multiply their chances.",
        ),
        (
            weighted(list(accumulate(chances, mul, initial=1.0))),
            "To reach a try, the earlier ones must miss: multiply by 1 - chance, not by chance.",
        ),
        (
            weighted(list(accumulate(chances, sub, initial=1.0))),
            "Chances of missing multiply. They are not taken off one by one.",
        ),
        (weighted([*reached[:-2], 0]), "The last try, which always hits, counts too."),
        (sum(map(mul, tries, reached[:-1])), "A wait of n tries needs try n to hit as well."),
    ]
    call = answer(chances)
    rule = "The rate is 1 / the average wait. A wait of n tries is n - 1 misses and then a hit."
    call.expect(
        1 / wait,
        with_finding(rule, answer, call.raw, 1 / wait, _rate_fault),
        slips=[
            (wait, "That is the average wait. One try in so many hits."),
            (
                sum(chances) / len(chances),
                "That is the mean of the chances, but late tries are seldom reached.",
            ),
            (
                sum(share * chance / n for n, share, chance in zip(tries, reached, chances)),
                "That averages 1 / wait. Average the waits first, and then take 1 / that.",
            ),
            (wait / len(chances), "The rate is 1 / the average wait, whatever the list's length."),
            *((1 / wrong, cause) for wrong, cause in waits if wrong),
        ],
    )


class TestPityRate(Exercise):
    name = "pity_rate"
    forbidden = ("PityTimer",)
    hints = (
        "If a hit takes 4 tries on average, the rate is 1/4. So find the average wait.",
        "Go through the chances, keeping the chance that all tries so far have missed.",
        "A wait of n tries needs all earlier tries to miss and try n to hit. Weight each n by "
        "that chance, and add them up.",
    )

    def test_limit(self, answer: Answer, rng: Generator) -> None:
        """a level chance with a limit"""
        _expect_rate(answer, [0.25, 0.25, 1])
        _expect_rate(answer, [0, 0, 0, 1])
        _expect_rate(answer, [int(rng.integers(5, 40)) / 100] * int(rng.integers(3, 9)) + [1])

    @points(2)
    def test_rising(self, answer: Answer, rng: Generator) -> None:
        """a chance that changes with every miss"""
        _expect_rate(answer, [0.2, 0.5, 1])
        _expect_rate(answer, [0.5, 0.1, 0.3, 1])
        _expect_rate(answer, [0.3, 1, 0.5, 1])
        for length in (0, 4, 9):
            _expect_rate(answer, [*np.sort(rng.random(length)).round(2).tolist(), 1])
