"""Probes for lesson 11: small calls that show which part of a failed answer is wrong."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import permutations, product

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function
from course_lib.puzzles.garden import is_visible, ring

Hex = tuple[int, int]
Stone = tuple[float, float, float]
CORNERS = [(1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)]


def steps(a: Sequence[int], b: Sequence[int]) -> int:
    """The fewest steps between two hexes."""
    dq, dr = b[0] - a[0], b[1] - a[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def of_steps(function: Function) -> str:
    """Does the result depend on the walk alone, and in which directions is it right?"""
    for (q, r), (a, b) in product([(2, 1), (-3, 1), (0, -2)], [(4, -7), (-5, -3)]):
        here, there = function((0, 0), (q, r)), function((a, b), (a + q, b + r))
        if not same(here, there):
            return (
                f"From (0, 0) to {(q, r)} it gives {show(here)}, but for the same walk from "
                f"{(a, b)} it gives {show(there)}. Only the differences in q and in r may count."
            )
    walks = {
        "only q changes": [(5, 0), (-5, 0)],
        "only r changes": [(0, 5), (0, -5)],
        "q and r both rise": [(5, 2), (2, 5), (4, 4)],
        "q and r both fall": [(-5, -2), (-2, -5), (-4, -4)],
        "q rises and r falls": [(5, -2), (2, -5), (4, -4)],
        "q falls and r rises": [(-5, 2), (-2, 5), (-4, 4)],
    }
    wrong = {
        kind: end
        for kind, ends in walks.items()
        for end in ends
        if not same(function((0, 0), end), steps((0, 0), end))
    }
    if not wrong:
        return "From a hex to itself takes no steps." * (not same(function((3, 1), (3, 1)), 0))
    end = next(reversed(wrong.values())) if len(wrong) < len(walks) else wrong["only q changes"]
    where = "in every direction" if len(wrong) == len(walks) else f"when {', or '.join(wrong)}"
    rule = "When q and r change the same way, a step mends only one. Otherwise it can mend both."
    return (
        f"It is wrong {where}: from (0, 0) to {end} it gives {show(function((0, 0), end))}, "
        f"not {steps((0, 0), end)}. {rule * (0 not in end)}"
    ).strip()


PLACES = {
    "centred": "is nearer, with its centre on the ray. That hides the target",
    "cut": "is nearer, and the ray cuts through it off its centre. That hides the target: a "
    "blocker is in the way if it has corners on both sides of the ray",
    "grazed": "only touches the ray, at a corner or along an edge. That alone hides nothing",
    "missed": "lies to one side of the ray, without touching it. That hides nothing",
    "behind": "is behind the observer. That hides nothing",
    "far": "is on the ray, but not strictly nearer by 3x² + y². That hides nothing",
}


def _place(target: Hex, blocker: Hex) -> str:
    (x, y), (bx, by) = ((2 * q + r, 3 * r) for q, r in (target, blocker))
    sides = [x * (by + dy) - y * (bx + dx) for dx, dy in CORNERS]
    if not min(sides) <= 0 <= max(sides):
        return "missed"
    if 3 * bx * x + by * y <= 0:
        return "behind"
    if 3 * bx * bx + by * by >= 3 * x * x + y * y:
        return "far"
    return "centred" if x * by == y * bx else "cut" if min(sides) < 0 < max(sides) else "grazed"


def _of_one_blocker(function: Function) -> str:
    wrong: dict[str, list[tuple[Hex, Hex]]] = defaultdict(list)
    for target, blocker in product(ring(2) + ring(3) + ring(4), ring(1) + ring(2) + ring(3)):
        place = _place(target, blocker)
        if not same(function(target, [blocker]), place not in ("centred", "cut")):
            wrong[place].append((target, blocker))
    if not wrong:
        return ""
    if all(q < 0 == r for scenes in wrong.values() for _, (q, r) in scenes):
        return (
            "With one blocker, it goes wrong only if that lies straight to the observer's left. "
            "There an angle jumps from π to -π, so the corners' angles are not one range."
        )
    if len(wrong) > 2 and wrong.keys() & {"missed", "grazed"} and wrong.keys() & {"centred", "cut"}:
        return (
            "Even with one blocker, it misjudges which side of the ray the corners are on. That "
            "needs both centres as (2q + r, 3r), each corner added to the blocker's, and the turn "
            "from the ray to that point."
        )
    if "far" in wrong and "centred" in wrong and wrong.keys() <= {"far", "centred", "cut"}:
        return (
            "Some nearer blockers on the ray do not count, and some further ones do. Look at how "
            "the two distances are compared: each is 3x² + y², of a centre (2q + r, 3r)."
        )
    place = next(place for place in PLACES if place in wrong)
    target, blocker = wrong[place][0]
    return (
        f"A single blocker is misjudged {'only ' * (len(wrong) == 1)}when it {PLACES[place]}. "
        f"Try the target {target} with the blocker {blocker}."
    )


def of_centre(function: Function) -> str:
    """Which placing of one blocker is misjudged, or else which pair of blockers."""
    if not same(function((2, 0), []), True):
        return "With no blockers at all, the centre is seen, and it does not say so."
    if found := _of_one_blocker(function):
        return found
    pairs = {
        "a blocker that is out of the way changes the result. It must be passed over, and the "
        "others must still count": [((3, 0), (1, 0), idle) for idle in [(0, 1), (5, 0), (-1, 0)]],
        "two that graze the ray on the same side close it. They must be on opposite sides": [
            ((2, 2), (1, 0), (2, 1)),
            ((2, 2), (0, 1), (1, 2)),
        ],
        "two that graze the ray on opposite sides leave it open. A gap of no width is closed, so "
        "keep what each side has met from blocker to blocker": [
            ((2, 2), (1, 0), (0, 1)),
            ((2, 2), (1, 0), (1, 2)),
        ],
    }
    for fault, scenes in pairs.items():
        for target, *two in scenes:
            seen = is_visible((0, 0), target, two, rule="centre")
            if not all(same(function(target, order), seen) for order in (two, two[::-1])):
                return f"It is right for one blocker. With more, {fault}."
    return ""


def of_order(function: Function) -> str:
    """Do stones that need not move keep their places in the list?"""
    cells = [(0, 0), (1, 0), (5, 0), (9, 0)]
    for stones in [(9, 0), (0, 0), (5, 0)], [(0, 0), (0, 0), (9, 0)], [(9, 0), (0, 0), (0, 0)]:
        repaired = [tuple(cell) for cell in function(list(stones), list(cells))]
        at = stones.index((9, 0))
        if (9, 0) in repaired and repaired[at] != (9, 0):
            return (
                f"The order of the stones is lost: {stones} come back as {show(repaired)}. "
                "Each stone keeps its place in the list, whether it moves or not."
            )
    return ""


def of_reach(function: Function) -> str:
    """How far away a free cell may be, for a stone to move to it."""
    moves = [tuple(function([(0, 0)] * 2, [(0, 0), (q, 0)])[1]) == (q, 0) for q in (1, 9)]
    if moves == [True, False]:
        return "It moves to a free neighbour, but not to a far cell. The nearest may be anywhere."
    return ""


def of_choice(function: Function) -> str:
    """Which of several free cells a stone takes. On a straight line, all measures agree."""
    home = (5, 3)

    def taken(free: Sequence[Hex]) -> Hex:
        return tuple(function([home, home], [home, *free])[1])

    def away(cell: Hex) -> int:
        return steps(home, cell)

    habits: dict[str, Callable[[Sequence[Hex]], Hex]] = {
        "": lambda free: min(free, key=away),
        "takes the first free cell, however far it is": lambda free: free[0],
        "takes the last free cell, however far it is. Keep the fewest steps so far, and "
        "compare each cell with that": lambda free: free[-1],
        "takes the furthest free cell": lambda free: max(free, key=away),
        "takes the cell with the lowest q. Compare steps, and count them without a sign": min,
        "takes the cell with the highest q. Compare steps, and count them without a sign": max,
        "takes the cell nearest to (0, 0). Measure from the stone": lambda free: min(
            free, key=lambda cell: steps((0, 0), cell)
        ),
        "counts no steps towards a lower q. A difference can be negative": lambda free: min(
            free, key=lambda cell: max(cell[0] - home[0], 0)
        ),
        "counts no steps towards a higher q. A difference can be negative": lambda free: min(
            free, key=lambda cell: max(home[0] - cell[0], 0)
        ),
        "compares each cell with the first, not with the nearest so far": lambda free: [
            free[0],
            *(cell for cell in free if away(cell) < away(free[0])),
        ][-1],
    }
    lines = list(permutations([(7, 3), (2, 3), (9, 3), (-4, 3), (4, 3), (-9, 3)], 3))
    chosen = [taken(free) for free in lines]
    habit = next((h for h, pick in habits.items() if chosen == list(map(pick, lines))), None)
    if habit != "":
        return f"It goes wrong even on a straight line: it {habit or 'misses the nearest cell'}."
    near, far = ([(home[0] + q, home[1] + r) for q, r in ring(size)] for size in (2, 3))
    if any(taken([b, a]) != a for a, b in [*product(near, far), ((8, 3), (7, 5))]):
        return "Count steps on the hex grid, where (1, -1) is one step and (1, 1) is two."
    for stones in [(0, 3), home, home], [home, (0, 3), home], [home, home, (0, 3)]:
        if (1, 3) in map(tuple, function(stones, [(0, 3), (1, 3), home, (6, 3)])):
            return "It measures from some other stone. Measure from the one that must move."
    return "It does find the nearest cell when only one stone moves."


def of_turning(function: Function) -> str:
    """Moving, one turn, several turns and several hexes, each by itself."""

    def hexes(shape: list[Hex], rock: tuple[int, int, int]) -> list[Hex]:
        return sorted(map(tuple, function(shape, rock)))

    if (moved := hexes([(2, 1)], (30, 50, 0))) != [(32, 51)]:
        return f"With no turns, moving (2, 1) by (30, 50) gives {show(moved)}, not [(32, 51)]."
    for cell, turned in {(1, 0): (0, 1), (0, 1): (-1, 1), (3, 2): (-2, 5)}.items():
        if (got := hexes([cell], (0, 0, 1))) != [turned]:
            return (
                f"Moving works, but one turn takes {cell} to {show(got)[1:-1]}, not to {turned}. "
                "A hex (q, r) is q steps of (1, 0) and r steps of (0, 1), and each of those turns."
            )
    later = dict(enumerate([(-5, 3), (-3, -2), (2, -5), (5, -3)], start=2))
    if wrong := [turns for turns in later if hexes([(3, 2)], (0, 0, turns)) != [later[turns]]]:
        turns = wrong[0]
        place = show(hexes([(3, 2)], (0, 0, turns)))[1:-1]
        facts = f"One turn works, but {turns} turns take (3, 2) to {place}, not to {later[turns]}."
        if len(wrong) < 3:
            return f"{facts} It is wrong only where `turns` is {' or '.join(map(str, wrong))}."
        return f"{facts} Each turn starts from the result of the one before."
    if hexes([(3, 2)], (30, 50, 2)) != [(25, 53)]:
        return "Turning alone and moving alone work. Move only once, after the last turn."
    return "It is right for a shape of one hex. Each hex must be turned and moved in the same way."


def of_round_stones(function: Function) -> str:
    """Does a scene look the same when it is moved, reordered or turned? Then, shadow by shadow."""
    scenes: list[list[Stone]] = [
        [(3, 0.1, 1), (9, -0.1, 2)],
        [(3, 0, 1), (9, 2, 2)],
        [(4, -0.8, 0.6), (6, 0, 0.7), (4, 0.8, 0.6), (20, 0, 5)],
    ]

    def seen(stones: list[Stone], at: complex = 0, turn: complex = 1) -> list[bool]:
        placed = [(at + turn * complex(x, y), radius) for x, y, radius in stones]
        return list(function((at.real, at.imag), [(z.real, z.imag, r) for z, r in placed]))

    for stones, at in product(scenes, (-40 + 0j, 30j, 25 - 35j)):
        if seen(stones, at) != seen(stones):
            return (
                "Its answer changes when the observer and all the stones move together. "
                "Measure both the distances and the angles from the observer, not from (0, 0)."
            )
    for stones in scenes:
        if seen(stones[::-1])[::-1] != seen(stones):
            return (
                "Its answer changes when the same stones are listed backwards. "
                "The shadows of all nearer stones count and join up, in whatever order they come."
            )
    for stones in scenes:  # in these directions, no angle is near a place where it wraps round
        if len({tuple(seen(stones, turn=cmath.rect(1, at))) for at in (0.5, 1.2, 2, -2)}) > 1:
            return (
                "Its answer changes when the same scene is turned about the observer. A stone's "
                "distance and its angle each come from both dx and dy, and work in any direction."
            )
    ways = {"above": 1j, "below": -1j, "to the left of": -1}
    for stones, (way, turn) in product(scenes, ways.items()):
        if seen(stones, turn=turn) != seen(stones):
            return (
                f"Its answer changes when the same scene is turned to lie {way} the observer. "
                "Angles come from atan2(dy, dx), in radians, and they wrap round from π to -π."
            )
    if seen([(3, 0, 1)]) != [True]:
        return "It does not see even a stone that stands alone. Only another stone can hide one."
    if seen([(3, 0, 1), (30, 0, 0.5)]) != [True, False]:
        return "It is wrong even for a small stone straight behind a large one, which hides it."
    for share in 0.6, 0.95, 1.05, 1.5:  # of the angle that the near stone covers
        speck = cmath.rect(40, share * math.asin(3 / 5))
        up, down = (seen([(5, 0, 3), (speck.real, y, 0.1)])[1] for y in (speck.imag, -speck.imag))
        if up != down:
            return (
                "A single shadow acts differently on its two sides. It covers only the angles "
                "from its own start to its own end."
            )
        if up != (share > 1):
            return (
                f"One stone's shadow is too {'narrow' if up else 'wide'}. It reaches "
                "asin(radius / distance) on each side of the centre, in radians as atan2 does."
            )
    if seen([(3, 0, 1), (-30, 0, 0.5)]) != [True, True]:
        return "A stone hides one on the opposite side of the observer. Their angles are π apart."
    if not all(seen([(3, 0, 1), (9, y, 2)])[1] for y in (2, -2)):
        return "It calls a stone hidden that is only partly covered. Either of its edges may show."
    if seen([(3, 0, 1), (10, 0, 0.5), (20, 0, 5)])[-1]:
        return "A small shadow inside a wide one uncovers a stone. What is covered stays covered."
    if seen(scenes[2])[-1]:
        return "It is right for one shadow, but does not join three that cover a stone together."
    if not seen([(4, -0.8, 0.6), (4, 0.8, 0.6), (20, 0, 5)])[-1]:
        return "It is right for one shadow, but misses a gap between two."
    return ""
