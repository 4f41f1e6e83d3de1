"""Checks and hints for lesson 06, encodings and operators."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from operator import mod

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Exercise, points
from course_lib.checks.causes_06 import probe_legs, probe_queens, why_child, why_kit, why_route
from course_lib.checks.stages import with_finding


def _expect_attackers(answer: Answer, rows: list[int]) -> None:
    def counts(attacks: Callable[[int, int], int]) -> list[int]:
        """`attacks` is told how far up, and how far to the right, the other queen stands."""
        queens = list(enumerate(rows))
        return [sum(attacks(r - row, c - column) for c, r in queens) for column, row in queens]

    def others(attacks: Callable[[int, int], int]) -> list[int]:
        return counts(lambda up, right: right != 0 and attacks(up, right))

    def in_line(up: int, right: int) -> bool:
        return abs(up) in (0, abs(right))

    right = others(in_line)

    def by(columns: Sequence[int], attackers: Sequence[int]) -> list[int]:
        """The counts if the queens are taken to be in these columns, and only some attack."""
        return [
            sum(in_line(rows[k] - row, k - column) for k in attackers if k != column)
            for row, column in zip(rows, columns)
        ]

    every, firsts = range(len(rows)), [rows.index(row) for row in rows]
    one_diagonal = "There are two diagonals. Compare the distances with abs(), on both sides."
    both = "An attack counts for both queens: look on both sides of each."
    rule = "Two queens attack if their rows are equal, or as far apart as their columns."
    call = answer(rows)
    call.expect(
        right,
        with_finding(rule, answer, call.raw, right, probe_queens),
        slips=[
            (counts(in_line), "A queen does not attack itself."),
            ([n + 2 for n in right], "A queen does not attack itself, by row or by diagonal."),
            (others(lambda up, right: right > 0 and in_line(up, right)), both),
            (others(lambda up, right: right < 0 and in_line(up, right)), both),
            (others(lambda up, right: up in (0, right)), one_diagonal),
            (others(lambda up, right: up in (0, -right)), one_diagonal),
            (others(lambda up, right: abs(up) in (0, right)), one_diagonal),
            (others(lambda up, right: abs(up) in (0, -right)), one_diagonal),
            (others(lambda up, right: up in (0, abs(right))), one_diagonal),
            (others(lambda up, right: -up in (0, abs(right))), one_diagonal),
            (others(lambda up, _: up == 0), "That counts rows only. Diagonals attack too."),
            (
                others(lambda up, right: abs(up) == abs(right)),
                "Two queens with equal rows are never counted. They are two queens, and attack.",
            ),
            (others(lambda up, _: abs(up) <= 1), "A diagonal rises by the distance, not by 1."),
            (
                others(lambda up, right: up == 0 or abs(up) == abs(right) == 1),
                "A diagonal reaches right across the board, not only to the next column.",
            ),
            (by(every, every[1:]), "The first queen is never counted as an attacker."),
            (by(every, every[:-1]), "The last queen is never counted as an attacker."),
            (by(firsts, every), "Queens in one row get the first one's column, as from index()."),
            (
                others(lambda up, right: abs(right) == 1 and in_line(up, right)),
                "That compares only neighbouring columns. Compare every pair.",
            ),
            ([2 * n for n in right], "Each attack is counted twice for each queen."),
            ([min(n, 1) for n in right], "No count goes above 1. Every attacker adds 1."),
            (list(accumulate(right)), "The count runs on. It must start at 0 for each queen."),
            (sum(right) // 2, "That is a total for the board. Return a count for each queen."),
            (sum(right), "That is a total for the board. Return a count for each queen."),
        ],
    )


class TestQueenAttackers(Exercise):
    name = "queen_attackers"
    hints = (
        "Use two loops over the columns: one for the queen, and one for the other queen.",
        "The lesson's test for a pair works here too, if both distances go through abs().",
        "Keep a count for each queen. Add 1 for each other queen whose row is the same, or is as "
        "far away as its column is.",
    )

    def test_rows(self, answer: Answer) -> None:
        """counts attacks along a row"""
        for rows in ([1, 3, 1], [2, 2, 2, 2], [1], [0, 3, 3, 0]):
            _expect_attackers(answer, rows)

    def test_diagonals(self, answer: Answer) -> None:
        """counts attacks along both diagonals"""
        for rows in ([1, 2, 4, 3], [3, 2, 1], [1, 2, 3, 4], [2, 4, 1, 3]):
            _expect_attackers(answer, rows)

    def test_any_board(self, answer: Answer, rng: Generator) -> None:
        """works on any board"""
        for n in (4, 5, 8, 8, 12):
            _expect_attackers(answer, rng.integers(1, n + 1, size=n).tolist())


TOO_LONG = "The stretch stops short of `stop`."


def _mapped(mother: list[int], father: list[int], start: int, stop: int) -> list[int]:
    child = list(father)
    for place in range(len(mother))[start:stop]:  # swapping her genes into place gives the child
        other = child.index(mother[place])
        child[place], child[other] = child[other], child[place]
    return child


def _expect_mapped(answer: Answer, mother: list[int], father: list[int], *ends: int) -> None:
    start, stop = ends
    stretch = mother[start:stop]

    def around(genes: list[int]) -> list[int]:
        return genes[:start] + stretch + genes[stop:]

    def replaced(partner: dict[int, int], times: int) -> list[int]:
        genes = father
        for _ in range(times):
            genes = [partner.get(gene, gene) if gene in stretch else gene for gene in genes]
        return around(genes)

    right, partner = _mapped(mother, father, start, stop), dict(zip(mother, father))
    rest = [gene for gene in father if gene not in stretch]
    call = answer(mother, father, start, stop)
    why = why_child(call.array(len(mother), whole=True).tolist(), mother, father, start, stop)
    call.expect(
        right,
        f"The stretch is the mother's, and the rest comes from the father.\n{why}",
        slips=[
            (around(father), "Some genes now occur twice. Replace those that the stretch holds."),
            (
                replaced(partner, 1),
                "The replacement may be taken too. Keep following the map: `while`, not `if`.",
            ),
            (replaced(partner, 2), "Two replacements may not be enough. Go on until one is free."),
            (
                replaced(dict(zip(father, mother)), len(mother)),
                "The map runs backwards. Find the gene in the mother, and take the father's.",
            ),
            (_mapped(mother, father, start, stop + 1), TOO_LONG),
            (right[:stop] + mother[stop : stop + 1] + right[stop + 1 :], TOO_LONG),
            (
                replaced(dict(zip(stretch, father)), 1),
                "That looks a gene up in the stretch. Find its place in the whole mother.",
            ),
            (_mapped(mother, father, start + 1, stop), "The stretch includes the place `start`."),
            (_mapped(father, mother, start, stop), "The parents have changed places."),
            (
                rest[:start] + stretch + rest[start:],
                "That fills the gaps in the father's order, which is another crossover. Here his "
                "genes keep their places, and a taken one is replaced through the map.",
            ),
        ],
    )


class TestMappedChild(Exercise):
    name = "mapped_child"
    if_slow = (
        "Following the map ends only if each step finds the gene's place in the whole of the "
        "mother, and then takes the father's gene from that place."
    )
    forbidden = ("partially_mapped",)
    hints = (
        "Build the child place by place. Inside the stretch, copy the mother's gene.",
        "Outside it, start from the father's gene. mother.index(gene) says where she has it.",
        "For as long as the gene is in the stretch, replace it with the father's gene from the "
        "place where the mother has it. That can take several steps.",
    )

    def test_no_clash(self, answer: Answer) -> None:
        """the mother's stretch, and the father's genes around it"""
        _expect_mapped(answer, [0, 1, 2, 3, 4], [4, 2, 1, 0, 3], 1, 3)
        _expect_mapped(answer, [2, 0, 1], [0, 1, 2], 0, 3)
        _expect_mapped(answer, [2, 0, 1], [0, 1, 2], 1, 1)

    def test_clash(self, answer: Answer) -> None:
        """replaces a gene that is taken"""
        _expect_mapped(answer, [0, 1, 2, 3, 4], [2, 3, 4, 0, 1], 1, 3)
        _expect_mapped(answer, [3, 0, 2, 1], [1, 2, 3, 0], 0, 1)

    @points(2)
    def test_chain(self, answer: Answer, rng: Generator) -> None:
        """follows the map as far as it must"""
        _expect_mapped(answer, [0, 1, 2, 3, 4], [1, 2, 4, 0, 3], 1, 3)
        _expect_mapped(answer, [0, 1, 2, 3, 4], [1, 2, 3, 4, 0], 1, 4)
        for n in range(4, 14):
            ends = sorted(rng.choice(n + 1, size=2, replace=False).tolist())
            _expect_mapped(answer, rng.permutation(n).tolist(), rng.permutation(n).tolist(), *ends)


def _expect_shared(answer: Answer, first: list[int], second: list[int]) -> None:
    def legs(route: list[int], closed: bool = True) -> list[tuple[int, int]]:
        return list(pairwise(route + route[:closed]))

    def shared(ours: list, theirs: list, leg: Callable = frozenset) -> int:
        return len({*map(leg, ours)} & {*map(leg, theirs)})

    ours, theirs, open_ours, open_theirs = (
        legs(route, closed) for closed in (True, False) for route in (first, second)
    )
    right = shared(ours, theirs)
    closing = "The way from the last waypoint back to the first is a leg too, in both routes."
    backwards = "A leg that is walked backwards is still the same leg."
    anywhere = "That compares the routes place by place. A shared leg may stand anywhere in each."
    rule = "List each route's pairs of neighbours, wherever they stand, and count those in both."
    call = answer(first, second)
    call.expect(
        right,
        with_finding(rule, answer, call.raw, right, probe_legs),
        slips=[
            (shared(open_ours, open_theirs), closing),
            (shared(open_ours, theirs), closing),
            (shared(ours, open_theirs), closing),
            (shared(ours, theirs, tuple), backwards),
            (shared(open_ours, open_theirs, tuple), f"{closing} {backwards}"),
            *(
                (
                    count,
                    "A leg is not told by one number, such as the sum of its ends or their gap.",
                )
                for key in (sum, math.prod, lambda leg: abs(leg[0] - leg[1]))
                for count in (
                    shared(ours, theirs, key),
                    sum(key(a) in map(key, theirs) for a in ours),
                )
            ),
            (2 * right, "Each leg is counted twice, once in each direction."),
            (right // 2, "That is half the shared legs. Each was counted only once."),
            (sum({*a} == {*b} for a, b in zip(ours, theirs)), anywhere),
            (sum(a == b for a, b in zip(ours, theirs)), anywhere),
            (sum(a == b for a, b in zip(first, second)), anywhere),
            (2 * len(ours) - right, "That counts the legs in either route, not those in both."),
            (len(ours) - right, "That counts the legs that are not shared."),
        ],
    )


class TestSharedLegs(Exercise):
    name = "shared_legs"
    hints = (
        "Write a small function that gives the set of one route's legs. `a & b` is what two "
        "sets have in common.",
        "Pair each waypoint with the next. The last one's next is the first.",
        "To make 3-1 the same leg as 1-3, always store a leg's two ends in the same order.",
    )

    def test_loop(self, answer: Answer) -> None:
        """a route is a loop, wherever it starts"""
        _expect_shared(answer, [0, 1, 2, 3], [0, 1, 2, 3])
        _expect_shared(answer, [0, 1, 2, 3, 4], [2, 3, 4, 0, 1])

    def test_direction(self, answer: Answer) -> None:
        """direction does not matter"""
        _expect_shared(answer, [0, 1, 2], [2, 1, 0])
        _expect_shared(answer, [0, 1, 2, 3, 4], [0, 3, 2, 1, 4])

    def test_any_routes(self, answer: Answer, rng: Generator) -> None:
        """works on any routes"""
        _expect_shared(answer, [0, 1, 2, 3, 4], [0, 2, 4, 1, 3])
        _expect_shared(answer, [1, 12, 11, 2, 30], [1, 11, 2, 12, 30])
        for n in range(4, 14):
            _expect_shared(answer, rng.permutation(n).tolist(), rng.permutation(n).tolist())


def _expect_route(answer: Answer, picks: list[int]) -> None:
    size = len(picks)

    def route(place: Callable[[int, int], int], first: int = 0) -> list[int]:
        waiting = list(range(first, first + size))
        return [waiting.pop(place(pick, len(waiting))) for pick in picks]

    right, moved, pool = route(mod), [], list(range(size))
    for pick in picks:
        moved.append(pool[pick % len(pool)])
        pool[pick % len(pool)] = pool[-1]
        pool.pop()
    wraps = "A pick wraps round at the number of waypoints that are left"
    rule = "A pick is a place among the waypoints still waiting, and wraps round at their number."
    call = answer(picks)
    call.expect(
        right,
        f"{rule}\n{why_route(call.value, picks)}",
        slips=[
            (
                [pick % size for pick in picks],
                "Every waypoint must occur once. Take each out of the list when it is picked.",
            ),
            (
                [pick % (size - k) for k, pick in enumerate(picks)],
                "Those are the places. The waypoint at each joins the route, and leaves the list.",
            ),
            (route(lambda pick, left: min(pick, left - 1)), f"{wraps}; it does not stop there."),
            (route(lambda pick, left: pick * (pick < left)), f"{wraps}; it does not become 0."),
            (route(lambda pick, left: pick % size % left), f"{wraps}, not at the first number."),
            (route(lambda pick, left: pick % max(left - 1, 1)), f"{wraps}, not at one fewer."),
            (route(lambda pick, left: (pick - 1) % left), "Places count from 0, not from 1."),
            (
                route(lambda pick, left: -1 - pick % left),
                "Places count from the front of the list.",
            ),
            ([picks[k] for k in right], "The waypoints are 0 to n - 1, not the picks themselves."),
            (moved, "The last waypoint moves into the gap. Those left must keep their order."),
            (route(mod, first=1), "The waypoints are numbered from 0, not from 1."),
        ],
    )


class TestRouteFromPicks(Exercise):
    name = "route_from_picks"
    hints = (
        "Start with waiting = list(range(len(picks))) and an empty route.",
        "waiting.pop(place) takes an item out of the list and returns it.",
        "The place is the remainder when the pick is divided by the number of waypoints left, and "
        "that number shrinks at every step.",
    )

    def test_small_picks(self, answer: Answer, rng: Generator) -> None:
        """each pick takes one of the waypoints that are left"""
        for picks in ([1, 1, 0, 0], [0, 0, 0], [0], rng.integers(range(8, 0, -1)).tolist()):
            _expect_route(answer, picks)

    def test_big_picks(self, answer: Answer, rng: Generator) -> None:
        """big picks wrap round"""
        for picks in ([1, 1, 2, 0], [5, 7, 4, 9], *rng.integers(30, size=(5, 9)).tolist()):
            _expect_route(answer, picks)


def _expect_kit(
    answer: Answer, packed: list[int], weights: list[int], values: list[int], limit: int
) -> None:
    inside = [item for item, taken in enumerate(packed) if taken]

    def ratio(item: int) -> float:
        return values[item] / weights[item]

    def repaired(
        worth: Callable[[int], float], room: int = limit, most: int = 99, scale: list[int] = weights
    ) -> list[int]:
        kit = list(packed)
        for item in sorted(inside, key=worth)[:most]:
            if np.dot(kit, scale) > room:
                kit[item] = 0
        return kit

    right, refilled = repaired(ratio), [0] * len(packed)
    for item in sorted(inside, key=ratio, reverse=True):
        refilled[item] = int(np.dot(refilled, weights) + weights[item] <= limit)
    lightened, load = list(packed), np.dot(packed, weights)
    for item in sorted(range(len(packed)), key=ratio):
        if load > limit:
            lightened[item], load = 0, load - weights[item]
    left_behind = sum(weights) - int(np.dot(packed, weights))
    call = answer(packed, weights, values, limit)
    kit = call.array(
        len(packed),
        whole=True,
        why="The kit has a 0 or 1 for each item: one that goes out becomes 0, and keeps its place.",
    ).tolist()
    call.expect(
        right,
        f"Take out the poorest until the kit fits.\n{why_kit(kit, packed, weights, values, limit)}",
        slips=[
            (repaired(ratio, limit - 1), "A kit that weighs exactly the limit is allowed."),
            (repaired(values.__getitem__), "Judge an item by value / weight, not by value alone."),
            (repaired(lambda i: -weights[i]), "Judge an item by value / weight, not by weight."),
            (repaired(lambda i: -ratio(i)), "Take out the least value / weight, not the most."),
            (repaired(lambda i: int(ratio(i))), "// drops the fraction, so items tie. Use /."),
            (
                repaired(lambda i: values[i] - weights[i]),
                "Divide value by weight; do not subtract.",
            ),
            (
                repaired(lambda i: values[i] * weights[i]),
                "Divide value by weight; do not multiply.",
            ),
            (repaired(lambda i: -i), "That takes items out from the right, not the poorest first."),
            (
                repaired(ratio, scale=values),
                "That adds up the values. The limit is on the weights.",
            ),
            (packed, "Nothing is ever taken out of the kit that you return."),
            (repaired(ratio, scale=packed), "That counts the items. The limit is on their weight."),
            (repaired(lambda i: i), "That takes items out from the left, not the poorest first."),
            (repaired(ratio, most=1), "That takes out one item only. Go on until the kit fits."),
            (repaired(ratio, limit - left_behind), "Weigh only the items that are packed."),
            (
                repaired(ratio, limit if right == packed else -1),
                "That empties the kit. The weight you test must fall with each item taken out.",
            ),
            (lightened, "An item that was never packed makes the kit no lighter by going out."),
            (refilled, "That puts light items back in. Only take out, the poorest first."),
        ],
    )


class TestRepairKit(Exercise):
    name = "repair_kit"
    if_slow = (
        "The loop ends only if every pass lowers the weight that it tests. So the place that is "
        "set to 0 must be that of an item still packed, counted in the whole kit."
    )
    hints = (
        "Work on a copy, kit = list(packed). Its weight is the sum over the items that have a 1.",
        "sorted(..., key=...) can put the items' numbers in order of value for weight, the "
        "poorest first.",
        "Go through the items in that order. Weigh the kit before each, and take the item out if "
        "the kit is still too heavy.",
    )

    def test_legal(self, answer: Answer) -> None:
        """leaves a legal kit alone"""
        for packed, limit in (([1, 1, 0, 0], 9), ([1, 1, 0, 1], 11), ([0, 0, 0, 0], 0)):
            _expect_kit(answer, packed, [4, 1, 3, 6], [8, 3, 1, 9], limit)

    def test_one_item(self, answer: Answer) -> None:
        """takes out the least value for its weight"""
        _expect_kit(answer, [1, 1, 0, 1], [4, 1, 3, 6], [8, 3, 1, 9], 7)
        _expect_kit(answer, [1, 1, 1], [2, 9, 3], [1, 20, 9], 13)

    def test_any_kit(self, answer: Answer, rng: Generator) -> None:
        """goes on until the kit is light enough"""
        _expect_kit(answer, [1, 1, 1, 1], [4, 1, 3, 6], [8, 3, 1, 9], 6)
        _expect_kit(answer, [1, 1], [4, 5], [1, 2], 0)
        _expect_kit(answer, [1, 1, 1], [4, 5, 3], [7, 6, 9], 8)  # ratios with one whole part
        _expect_kit(answer, [1, 1, 1], [5, 4, 3], [6, 7, 9], 8)
        _expect_kit(answer, [1, 1, 1], [1, 6, 3], [1, 9, 9], 4)  # the first out would fit again
        _expect_kit(answer, [0, 1, 1], [5, 4, 3], [1, 7, 9], 4)  # the poorest is not packed
        for limit in (5, 10, 15, 20, 25):
            values = rng.permutation([11, 13, 17, 19, 23, 29, 31, 37]).tolist()  # primes never tie
            packed, weights = (rng.random(8) < 0.8).astype(int), rng.integers(1, 10, size=8)
            _expect_kit(answer, packed.tolist(), weights.tolist(), values, limit)
