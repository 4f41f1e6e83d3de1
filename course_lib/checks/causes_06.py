"""Probes for lesson 06: each finds the stage of its task at which a failed answer goes wrong."""

from typing import Any

import numpy as np

from course_lib.checks.api import show
from course_lib.checks.stages import Function, Stage, first_failing


def probe_queens(attackers: Function) -> str:
    """The simplest kind of board that queen_attackers gets wrong."""

    def right(rows: list[int]) -> list[int]:
        queens = list(enumerate(rows))
        return [sum(c != d and abs(r - s) in (0, abs(c - d)) for d, s in queens) for c, r in queens]

    lone = "Each queen gets one count, which is 0 if no other queen attacks it."
    if np.sum(attackers([1])) > 0:
        lone = "A queen does not attack itself, and its count starts at 0."
    boards = [
        ("for a lone queen", [[1]], lone),
        (
            "where no queen attacks another",
            [[2, 4, 1, 3], [1, 3, 5, 2, 4]],
            "Its test takes other pairs for attacks too.",
        ),
        ("for two queens in one row", [[1, 1]], "Each attacks the other once."),
        ("for two queens on a diagonal", [[1, 2], [2, 1]], "Each attacks the other once."),
        ("along a row, at a distance", [[1, 3, 1]], "Compare every pair, however far apart."),
        (
            "along a diagonal, at a distance",
            [[1, 4, 3], [3, 0, 1]],
            "On a diagonal, the rows are as far apart as the columns.",
        ),
        ("for a queen with two attackers", [[1, 2, 1], [1, 1, 2]], "Every attacker adds 1."),
        (
            "for three queens in one line",
            [[1, 1, 1], [1, 2, 3], [3, 2, 1]],
            "Count every queen on the line, even behind another.",
        ),
        (
            "on a board of more than eight columns",
            [list(range(1, 13)), [12] * 12],
            "Take the size from `rows`.",
        ),
    ]
    stages = [(what, [(rows,) for rows in cases], rule) for what, cases, rule in boards]
    return first_failing(lambda rows: attackers(list(rows)), right, stages)


def why_child(child: list[int], mother: list[int], father: list[int], start: int, stop: int) -> str:
    """Which rule of the crossover this child breaks first."""
    stretch, partner = mother[start:stop], dict(zip(mother, father))
    if child[start:stop] != stretch:
        return f"Places {start} to {stop - 1} must hold the mother's genes."
    outside = [place for place in range(len(child)) if not start <= place < stop]
    for place in outside:
        if father[place] not in stretch and child[place] != father[place]:
            side = "before" if place < start else "after"
            return (
                f"The father's {father[place]} at place {place}, {side} the stretch, is not taken, "
                "so it must stay there."
            )
    for place in outside:
        chain = [father[place]]
        while chain[-1] in stretch:
            chain.append(partner[chain[-1]])
        if child[place] != chain[-1]:
            fault = f"Your {child[place]} is not on that way, so the map is not followed: find "
            fault += "the gene in the whole mother, and take the father's from that place."
            if child[place] in chain:
                fault = f"Yours stops at {child[place]}, which the stretch holds already."
            return f"At place {place} the map leads {' to '.join(map(str, chain))}. {fault}"
    return ""


def probe_legs(shared: Function) -> str:
    """The simplest kind of routes that shared_legs gets wrong."""

    def right(*routes: list[int]) -> int:
        ours, theirs = ({frozenset(leg) for leg in zip(r, r[1:] + r[:1])} for r in routes)
        return len(ours & theirs)

    ring = [0, 1, 2, 3, 4]
    stages: list[Stage] = [
        (
            "for one route twice",
            [(ring, ring)],
            "Five waypoints make five legs, each counted once.",
        ),
        (
            "for routes with no leg in common",
            [(ring, [0, 2, 4, 1, 3]), ([0, 2, 4, 1, 3], ring)],
            "It counts legs that are not in both routes.",
        ),
        (
            "when the same loop starts elsewhere",
            [(ring, [2, 3, 4, 0, 1])],
            "A leg may stand anywhere, also from the last place to the first.",
        ),
        ("for a route walked backwards", [(ring, ring[::-1])], "Direction does not matter."),
        (
            "when a waypoint's number is not its place",
            [([3, 0, 4, 2, 1],) * 2, ([30, 10, 40, 20],) * 2],
            "A leg joins two waypoints, not two places in the list.",
        ),
        (
            "when only some legs are shared",
            [(ring, [0, 3, 2, 1, 4]), (ring, [0, 1, 3, 2, 4])],
            "Each shared leg counts, whether or not the legs before it are shared.",
        ),
    ]
    return first_failing(lambda a, b: shared(list(a), list(b)), right, stages)


def why_route(route: Any, picks: list[int]) -> str:
    """The first step at which this route leaves the picks."""
    waiting = list(range(len(picks)))
    for step, (pick, taken) in enumerate(zip(picks, route if isinstance(route, list) else [])):
        if not isinstance(taken, int):
            return ""
        if taken != waiting[pick % len(waiting)]:
            found = f"With {show(waiting)} left, the pick {pick} took {taken}"
            if taken in route[:step]:
                return f"{found}, which has been visited. The waypoint itself must leave the list."
            if taken not in waiting:
                return f"{found}, which is no waypoint."
            found += f", from place {waiting.index(taken)} instead of {pick % len(waiting)}."
            free = [k for k in range(step, len(route)) if picks[k] in set(waiting) - {*route[:k]}]
            if taken == pick and all(route[k] == picks[k] for k in free):
                return f"{found} A pick is a place in the list, not a waypoint."
            return found
        waiting.remove(taken)
    return ""


def why_kit(
    kit: list[int], packed: list[int], weights: list[int], values: list[int], limit: int
) -> str:
    """Which rule of the repair this kit breaks first."""
    if not set(kit) <= {0, 1}:
        return "The kit has a 0 or 1 for each item, and no other numbers."
    if added := [item for item in range(len(kit)) if kit[item] > packed[item]]:
        return (
            f"Item {added[0]} was not packed, and is now. Only take items out, each in its place."
        )
    order = sorted(np.flatnonzero(packed).tolist(), key=lambda i: values[i] / weights[i])
    out, weight = [item for item in order if not kit[item]], int(np.dot(kit, weights))
    heavy = f"That kit still weighs {weight}. " * (weight > limit)
    if out and np.dot(packed, weights) <= limit:
        return (
            f"The kit was light enough already: its packed items weigh {np.dot(packed, weights)}. "
            "An item goes out only while that weight is above the limit."
        )
    if out != order[: len(out)]:
        stays = next(item for item in order if kit[item])
        return (
            f"{heavy}It took out item {out[-1]} but kept item {stays}, which has less value for "
            "its weight: the wrong item is chosen, or another than the chosen one goes out."
        )
    if heavy:
        return f"{heavy}It stops too soon. Go on until the items that are left fit the limit."
    if out and weight + weights[out[-1]] <= limit:
        return (
            f"The order is right, but it stops too late: with item {out[-1]} still in, the kit "
            f"weighed {weight + weights[out[-1]]}. It must stop as soon as what is left fits."
        )
    return ""
