"""Probes that find the faulty stage of a wrong answer in lesson 01."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function, first_failing

SIMULATED = "The same call gives different results, so it simulates. Work the result out exactly."
INEXACT = "It is close, but not exact. Results must not be rounded, or come from a simulation."
CYCLE = [10, 1, 7, 3, 2]
"""The states that follow the seed in lcg_period(2, 3, 4, 11)."""


class _WatchedModulus(int):
    """A modulus that notes each state that is made with it."""

    states: list[int]

    def __rmod__(self, value: int) -> int:
        self.states.append(value % int(self))
        if len(self.states) > 1000:
            raise TimeoutError
        return self.states[-1]


def _states(period: Function) -> list[int]:
    """What each % gives in lcg_period(2, 3, 4, 11)."""
    modulus = _WatchedModulus(11)
    modulus.states = []
    with suppress(TimeoutError):
        period(2, 3, 4, modulus)
    return modulus.states


def stuck_fault(period: Function) -> str:
    """Why every % gives the same, if it does."""
    states = _states(period)
    if {*states} == {4}:
        return "Only the increment is wrapped: `%` comes before `+`. Put the sum in brackets."
    if len(states) > 1 and {*states} == {CYCLE[0]}:
        return "The state never moves on: every step starts from the seed, not from the last state."
    return ""


def period_fault(period: Function) -> str:
    """Whether the steps are wrong, or the counting of them."""
    if fault := stuck_fault(period):
        return fault
    if not {*(states := _states(period))} <= {*CYCLE}:
        return (
            f"The step is wrong. In lcg_period(2, 3, 4, 11) the seed is followed by {CYCLE}, "
            f"but your % gives {states[:5]}."
        )
    if states == CYCLE[:1]:
        return "It stops after one step, although no state has come a second time yet."
    laps = {n: period(0, 1, 1, n) for n in (3, 5, 8)}
    if not same(list(laps.values()), list(laps)):
        return (
            f"It miscounts even a plain cycle from the seed back to the seed: cycles of "
            f"{list(laps)} states come out as {show(list(laps.values()))}."
        )
    if not same(got := period(0, 3, 0, 7), 1):
        return f"Longer cycles are right, but a state that leads to itself gives {show(got)}."
    if not same(got := period(0, 1, 1, 2048), 2048):
        return f"Short cycles are right, but one of 2,048 gives {show(got)}: it gives up too soon."
    if not same(got := period(2, 3, 4, 11), 5):
        return (
            f"A cycle through every state is right, but the 5 states {CYCLE} give {show(got)}. "
            "Count the steps: neither the states' values nor the modulus tell the length."
        )
    tailed = [period(1, 2, 0, 3 * 2**tail) for tail in (1, 2, 3, 6)]
    if not same(tailed, [2] * 4):
        return (
            "It is right when the seed comes back, but not when states lead into the cycle. "
            f"After 1, 2, 3 and 6 such states, a cycle of 2 comes out as {show(tailed)}. "
            "Any state may be the first to repeat, and only the steps since its first visit count."
        )
    return ""


def odds_fault(odds: Function, right: Function) -> str:
    """Which goes wrong first: a plain die, adding dice, the second roll, or the two together."""

    def fits(*args: int) -> bool:
        return same({total: p for total, p in odds(*args).items() if p}, right(*args))

    if not fits(1, 3, 0) and same(odds(1, 3, 0), right(1, 3, 0), 0.04):
        return INEXACT
    if not fits(1, 4, 0):
        return f"Even one plain die goes wrong: reroll_odds(1, 4, 0) gives {show(odds(1, 4, 0))}."
    if not fits(1, 5, 2):
        die, routes = odds(1, 5, 2), []
        low, high = die.get(1, 0), die.get(5, 0)
        if same(low, Fraction(1, 25)):
            routes += ["Each of the low faces leads to a second roll, not just one of them."]
        elif not same(low, Fraction(2, 25)):
            routes += [f"A 1 gets {show(low)}, but it needs a low roll and then a 1: 2/25."]
        if not same(high, Fraction(7, 25)):
            routes += [f"A 5 gets {show(high)}, but comes at once or on the second roll: 7/25."]
        routes = routes or ["The 1 and the 5 are right, so look at the faces next to `worst`."]
        return " ".join(["The second roll is wrong, even for one die: (1, 5, 2).", *routes])
    if not fits(2, 3, 0):
        return (
            "One die is right, so the fault is in joining dice. Take every pair of faces: the "
            "faces add, their chances multiply, and chances of the same total add up."
        )
    if not fits(2, 3, 1):
        return (
            "One die is right, and so are plain dice together. With several dice, each must end "
            "on its faces with the same unequal chances as it does alone, whatever the others show."
        )
    if not (fits(3, 3, 0) and fits(3, 3, 1)):
        return "One die and two dice are right. The fault is in adding a third to the first two."
    return ""


DRAWS = 3000
Shares = list[float]


def _flat_mistakes(weights: list[int]) -> Iterator[tuple[Shares, str]]:
    """How often each entry is picked, up to a factor, under each known mistake."""
    total, borders = sum(weights), list(accumulate(weights))

    def one_ticket(limits: list[int], tickets: range = range(total), spare: int = -1) -> Shares:
        owners = [next((k for k, n in enumerate(limits) if t < n), spare) for t in tickets]
        return [sum(owner % len(weights) == k for owner in owners) for k in range(len(weights))]

    def fresh_tickets(limits: list[int]) -> Shares:
        reached = [math.prod(1 - n / total for n in limits[:k]) for k in range(len(limits))]
        return [share * n / total for share, n in zip(reached, [*limits[:-1], total])]

    alone = "The ticket is compared with each weight alone. The weights of the entries that it "
    alone += "has passed must count too."
    fresh = "A new ticket is drawn for each entry. One ticket must serve for the whole table."
    yield [1] * len(weights), "Every entry is equally likely: the weights make no difference."
    yield [n == max(weights) for n in weights], "The heaviest entry is always picked."
    yield [0, 0, 0, 1], "The last entry is always picked, whoever owns the ticket."
    yield [1, 0, 0, 0], "The first entry is always picked, whoever owns the ticket."
    yield list(map(float, borders)), "The running totals are used as if they were the weights."
    yield one_ticket(weights), alone
    yield one_ticket(weights, spare=0), alone
    yield fresh_tickets(borders), fresh
    yield fresh_tickets(weights), fresh
    yield one_ticket(borders, range(len(weights))), "Tickets are counted by entries, not weights."
    yield one_ticket(borders, range(total - 1)), "The last entry's last ticket is never drawn."
    yield one_ticket(borders, range(1, total)), "The first entry's first ticket is never drawn."
    yield one_ticket(borders, range(total + 1)), "The last entry gets a ticket too many."
    yield one_ticket(borders, range(total + 1), 0), "The first entry gets a ticket too many."
    yield one_ticket(borders, range(1, total + 1)), "The first entry's ticket goes to the last."
    border = "A ticket on the border between two entries goes to the earlier one, not the later."
    yield one_ticket([n + 1 for n in borders]), border
    yield [n + 1 for n in weights], "Every entry owns one ticket more than its weight."


def loot_fault(draw: Function, rng: np.random.Generator) -> str:
    """Whether a flat table goes wrong, or the step into an inner one, and how."""

    def judge(table: list, right: Shares, known: list[tuple[Shares, str]], otherwise: str) -> str:
        drops = Counter(draw(table, rng) for _ in range(DRAWS))
        seen = np.array([drops[item] for item in "abcd"]) / DRAWS

        def gap(shares: Shares) -> float:
            return float(abs(seen - np.array(shares) / sum(shares)).max())

        if gap(right) < 0.036:
            return ""
        nearest, cause = min((gap(shares), cause) for shares, cause in known)
        got, due = (", ".join(f"{n / sum(s):.0%}" for n in s) for s in (list(seen), right))
        cause = cause if nearest < 0.03 else otherwise
        return f"In {show(table)}, the items get {got}, not {due}. {cause}"

    weights = [1, 3, 2, 2]
    flat = "So the fault is in picking an entry by its weight, before any inner table."
    if fault := judge([*zip("abcd", weights)], [*weights], [*_flat_mistakes(weights)], flat):
        return fault
    poured = "An inner table's items must share that table's chance between them. "
    known: list[tuple[Shares, str]] = [
        ([3, 2, 8, 2], poured + "Here its weights multiply, and are not divided by their total."),
        ([3, 1, 4, 1], poured + "Here they join the outer table, and its own weight is lost."),
        ([3, 2, 2, 2], poured + "Here each of them gets the whole of its weight."),
        ([9, 2, 2, 2], "That picks evenly from an inner table, which has weights of its own."),
        ([3, 2, 0, 0], "That always takes the first entry of an inner table."),
        ([3, 0, 0, 2], "That always takes the last entry of an inner table."),
        ([3, 0, 2, 0], "The inner draw is no fresh draw by weight: it always gives one entry."),
        ([3, 1, 1, 0], "The old ticket is used again. An inner table needs a ticket of its own."),
        ([3, 0, 1, 1], "The old ticket is used again. An inner table needs a ticket of its own."),
        ([1, 0, 0, 0], "Inner tables are passed over, or the draw starts again on the outer one."),
    ]
    inner = "A flat table is right, so the fault is in the step into an inner table."
    return judge([("a", 3), ([("b", 1), ("c", 4), ("d", 1)], 2)], [9, 1, 4, 1], known, inner)


def patience_fault(kills: Function) -> str:
    """What share the answer takes to own the item after each kill, or where it gives up."""
    if len({kills(0.02, 0.9) for _ in range(4)}) > 1:
        return SIMULATED
    shares = [(n + 0.5) / 1000 for n in range(950)]
    if kills(0.25, shares[0]) > kills(0.25, shares[-1]):
        return "A larger `share` gives fewer kills here. It must take more."
    owners = [bisect_left(shares, True, key=lambda s: kills(0.25, s) > n) for n in (1, 2, 3, 4)]
    right = [1000 * (1 - 0.75**n) for n in (1, 2, 3, 4)]
    if not np.allclose(owners, right, atol=1.1):
        got, due = (", ".join(f"{n / 1000:.1%}" for n in row) for row in (owners, right))
        waiting = [1 - n / 1000 for n in owners]
        squared = 0.1 < waiting[1] < 0.9 and np.allclose(
            waiting[1:3], np.square(waiting[:2]), atol=0.003
        )
        return (
            f"With a chance of 0.25, your function acts as if {got.replace('95.0%', 'over 95%')} "
            f"own the item after 1, 2, 3 and 4 kills. It is {due}. "
            + "The share still waiting is multiplied by itself at each kill. " * bool(squared)
            + "Each kill must multiply it by the same chance of a miss." * bool(squared)
        ).strip()

    def misses(needed: int) -> bool:
        return not same(kills(0.0001, 1 - 0.9999 ** (needed - 0.5)), needed)

    if not misses(20) and misses(69_000):
        first = next(n for n in (150, 1500, 15_000, 69_000) if misses(n))
        got = show(kills(0.0001, 1 - 0.9999 ** (first - 0.5)))
        return (
            f"It is right for short waits, but gives {got} where {first:,} kills are needed. "
            "Set no limit on the number of kills, and round nothing on the way."
        )
    return ""


def length_fault(deal: Function, rng: np.random.Generator) -> str:
    """Whether luck decides how many tunes are dealt."""
    if len({len(deal(3, 30, rng)) for _ in range(12)}) > 1:
        return "The number varies from call to call. A clash must not change how many are dealt."
    return ""


def bagful_fault(deal: Function, rng: np.random.Generator) -> str:
    """Whether bagfuls are broken from the start, or only where two meet."""
    firsts = [list(deal(4, 4, rng)) for _ in range(30)]
    if missing := {0, 1, 2, 3}.difference(*firsts):
        return f"With size=4, tune {min(missing)} is never in the first bagful."
    if any(len({*first}) < len(first) for first in firsts):
        return "Even the first bagful can hold a tune twice. A dealt tune must leave the bag."
    if all(sorted(first) == [0, 1, 2, 3] for first in firsts):
        return (
            "The first bagful is always whole, so the fault comes with a refill. Each new bagful "
            "holds every tune once, also the one that may not open it."
        )
    return ""


def seam_fault(deal: Function, rng: np.random.Generator) -> str:
    """What the repeats between bagfuls have in common."""
    dealt = list(deal(3, 4503, rng))
    repeats = [a for a, b in zip(dealt[2::3], dealt[3::3]) if a == b]
    share = len(repeats) / 1500
    if len(repeats) > 20 and len({*repeats}) == 1:
        return f"Only tune {repeats[0]} is ever repeated, so your test lets that one value by."
    if abs(share - 1 / 3) < 0.05:
        return (
            "With 3 tunes, 1 new bagful in 3 does so, just as with no test at all. So nothing that "
            "is done about a clash between the last tune and the next has any effect."
        )
    if share > 0.42:
        return (
            "That happens more often than with no test at all. So the test is the wrong way "
            "round, or looks at another tune than the one that will be dealt first."
        )
    if abs(share - 1 / 9) < 0.03:
        return (
            "With 3 tunes, 1 new bagful in 9 does so: a clash is mended once, by chance, and the "
            "result is not tested. Every shuffle or swap can leave the same tune first."
        )
    return ""


def unfair_orders(bagfuls: list[list[int]]) -> str:
    """Why the orders of these whole bagfuls of three are not equally likely."""
    orders = Counter(tuple(map(old.index, new)) for old, new in pairwise(bagfuls))
    if any(order[0] == 2 for order in orders):
        return "Some bagfuls start with the tune that ended the one before. Mend that first."
    if len(orders) == 1:
        return "Each bagful follows from the one before in one fixed way. Shuffle each anew."
    if len(orders) < 4:
        return (
            f"Only {len(orders)} of the 4 allowed orders ever follow a bagful. Rule out nothing "
            "but a start with the last tune: that tune may come in any later place."
        )
    return (
        "Some allowed orders are favoured. A clash must lead to each of them equally often, which "
        "no fixed change does, such as moving a tune to a fixed place."
    )


def rate_fault(rate: Function, right: Callable[[list[float]], float]) -> str:
    """The simplest kind of timer for which the rate is wrong."""
    if len({rate([0.3, 0.4, 1]) for _ in range(3)}) > 1:
        return SIMULATED
    if 1e-9 < abs(rate([0, 0, 1]) - 1 / 3) < 0.005:
        return INEXACT
    counted = "The wait counts every try, from 1, and the rate is 1 / the wait."
    weighted = "Each length of wait counts by its own chance: a hit at once, or a miss and a hit."
    reached = "A try is reached only if every earlier try missed, each with its own chance."
    return first_failing(
        rate,
        right,
        [
            ("when the wait is certain", [([0, 0, 1],), ([0, 1],), ([1],)], counted),
            ("when the first try may hit or miss", [([0.25, 1],)], weighted),
            ("when a later try may hit or miss", [([0, 0.25, 1],)], reached),
            ("when two tries may miss", [([0.2, 0.5, 1],), ([0.1, 0.2, 0.5, 1],)], reached),
            ("when a chance comes twice", [([0.25, 0.25, 1],)], "Each try has its own number."),
            ("when the chances fall", [([0.5, 0.1, 1],)], "Keep them in their order."),
            ("when a 1 comes early", [([0.3, 1, 0.5, 1],)], "No try after it is reached."),
        ],
    )
