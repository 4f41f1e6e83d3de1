"""Checks and hints for lesson 11, the rock garden."""

import cmath
import math
from collections.abc import Callable, Iterator
from itertools import accumulate, product, starmap

from numpy.random import Generator

from course_lib.checks import causes_11 as causes
from course_lib.checks.api import Answer, Exercise, points, same
from course_lib.checks.causes_11 import CORNERS, Hex, Stone, steps
from course_lib.checks.stages import probed, probed_once, with_finding
from course_lib.puzzles.garden import is_visible, ring

STRAIGHT = "That is the straight line between the centres. A walk of whole steps has to bend."


def _scatter(rng: Generator, radius: int, count: int) -> list[Hex]:
    """Different hexes near (0, 0), but not (0, 0) itself."""
    square = product(range(-radius, radius + 1), repeat=2)
    near = [(q, r) for q, r in square if 0 < steps((0, 0), (q, r)) <= radius]
    return [near[k] for k in rng.choice(len(near), size=count, replace=False)]


def _expect_steps(answer: Answer, start: Hex, end: Hex) -> None:
    dq, dr = end[0] - start[0], end[1] - start[1]
    right = steps(start, end)
    call, rule = answer(start, end), "Each step changes two of q, r and q + r by 1."
    call.expect(
        right,
        with_finding(rule, answer, call.raw, right, causes.of_steps),
        slips=[
            (abs(dq) + abs(dr), "The step (1, -1) changes q and r at once."),
            (max(abs(dq), abs(dr)), "There is no step (1, 1): q and r cannot both rise at once."),
            (
                max(abs(dq), abs(dr), abs(dq - dr)),
                "That makes (1, 1) one step and (1, -1) two. It is the other way round: dq + dr "
                "counts, not dq - dr.",
            ),
            (2 * right, "Each step changes two of the three numbers, so halve their sum."),
            (max(dq, dr, dq + dr), "A difference can be negative: use abs()."),
            (max(-dq, -dr, -dq - dr), "A difference can be negative: use abs()."),
            (
                abs(dq + dr) if dq * dr >= 0 else max(dq, dr),
                "A difference can be negative: use abs().",
            ),
            (max(dq, dr, -dq - dr), "A difference can be negative: use abs()."),
            (
                max(abs(dq), abs(dr), dq + dr),
                "The steps add up when q and r both fall, too: dq + dr can be negative.",
            ),
            (abs(dq + dr), "q + r is only one of the three numbers that must change."),
            ((abs(dq) + abs(dr)) // 2, "The change in q + r is missing from the sum."),
            (abs(dq) + abs(dr) + abs(dq + dr) // 2, "Only the last term is halved. Add brackets."),
            (
                steps((start[0], end[0]), (start[1], end[1])),
                "That subtracts within a hex. Each hex is (q, r): take q from q, and r from r.",
            ),
            (steps((0, 0), end), "That measures from (0, 0), not from `start`."),
            (steps((-start[0], -start[1]), end), "Subtract the two hexes; do not add them."),
            *(
                (cut(math.sqrt(dq * dq + dq * dr + dr * dr)), STRAIGHT)
                for cut in (float, int, round, math.ceil)
            ),
            *(
                (cut(math.hypot(dq, dr)), "That is a straight line on a square grid, not steps.")
                for cut in (float, int, round)
            ),
        ],
    )


class TestGardenHexSteps(Exercise):
    name = "garden_hex_steps"
    hints = (
        "Count on the lesson's grid from (0, 0) to (2, 1), (2, -1) and (-1, -2). When do the "
        "steps add up, and when does one step do two jobs?",
        "No step changes q, r or q + r by more than 1.",
        "Work out how much each of those three must change. The one that must change most sets "
        "the number of steps.",
    )

    def test_near(self, answer: Answer) -> None:
        """from (0, 0) to the hexes near it"""
        for end in [(2, 1), (2, -1), *product(range(-2, 3), repeat=2)]:
            _expect_steps(answer, (0, 0), (end[0], end[1]))

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """between any two hexes"""
        for size in [9] * 12 + [10**7] * 4:
            a, b, c, d = rng.integers(-size, size, size=4).tolist()
            _expect_steps(answer, (a, b), (c, d))


CENTRE_RULE = "The centre is hidden if nearer blockers in front touch the ray on both its sides."
BLIND_SPOTS = {
    "behind": "A blocker behind the observer is on the ray's line, but hides nothing.",
    "beyond": "A blocker beyond the target hides nothing. Only nearer ones count.",
    "level": "Only a strictly nearer blocker counts, not one at the same distance.",
    "unscaled": "Distance is measured by 3x² + y², not by x² + y².",
    "graze": "A ray that only grazes blockers, all on one side, is clear.",
    "gap": "A gap of no width is closed. One blocker may graze the ray's left and another its "
    "right, so what each side has met must be kept from blocker to blocker.",
    "steps": "Nearer is measured by 3x² + y², not by the number of steps.",
    "wide": "A blocker that does not touch the ray closes neither side.",
}


def _centre_shows(target: Hex, blockers: list[Hex], slip: str = "") -> bool:
    """Whether the centre shows, by the rules or with one of them broken."""
    x, y = 2 * target[0] + target[1], 3 * target[1]
    weight, touching = 1 if slip == "unscaled" else 3, []
    for q, r in blockers:
        bx, by = 2 * q + r, 3 * r
        closer = weight * (x * x - bx * bx) + y * y - by * by
        if slip == "steps":
            closer = steps((0, 0), target) - steps((0, 0), (q, r))
        counts = closer > 0 or slip == "beyond" or (slip == "level" and closer == 0)
        sides = [x * (by + dy) - y * (bx + dx) for dx, dy in CORNERS]
        touches = min(sides) <= 0 <= max(sides) or slip == "wide"
        if counts and touches and (3 * bx * x + by * y > 0 or slip == "behind"):
            touching.append((min(sides) < 0, max(sides) > 0))
    if slip == "graze":
        return not touching
    if slip == "gap":
        return (True, True) not in touching
    return not (any(left for left, _ in touching) and any(right for _, right in touching))


def _expect_centre(answer: Answer, target: Hex, blockers: list[Hex], why: str) -> None:
    right = is_visible((0, 0), target, blockers, rule="centre")
    slips = [(_centre_shows(target, blockers, slip), cause) for slip, cause in BLIND_SPOTS.items()]
    slips.append((not right, "That is the wrong way round: True means that the centre is seen."))
    call = answer(target, blockers)
    if not same(call.raw, right) and (found := probed_once(answer, causes.of_centre)):
        why = f"{CENTRE_RULE}\n{found}"
    call.expect(right, why, slips=slips)


class TestGardenCentreVisible(Exercise):
    name = "garden_centre_visible"
    forbidden = ("is_visible",)
    hints = (
        "There is only one ray now. For each nearer blocker, turn(ray, corner) says on which side "
        "of it each corner lies.",
        "A blocker touches the ray's line if min(sides) <= 0 <= max(sides). The line also runs "
        "behind you: a blocker at (bx, by) is in front if 3 * bx * x + by * y > 0.",
        "Keep two flags: some touching blocker has a corner on the left; some has one on the "
        "right. The centre is hidden when both are set.",
    )

    def test_plain(self, answer: Answer) -> None:
        """only nearer blockers in front hide the centre"""
        _expect_centre(answer, (2, 0), [], "Nothing is in the way.")
        _expect_centre(answer, (2, 0), [(1, 0)], "The ray goes right through that blocker.")
        _expect_centre(answer, (9, 0), [(8, 0)], "That blocker is nearer, if only by a little.")
        _expect_centre(answer, (3, 1), [(2, 0)], "A sliver shows, but the centre does not.")
        _expect_centre(answer, (2, 0), [(3, 0)], "A blocker beyond the target hides nothing.")
        _expect_centre(answer, (2, 0), [(2, 0)], "Only a strictly nearer blocker counts.")
        _expect_centre(answer, (2, 0), [(-1, 0)], "That blocker is behind the observer.")

    def test_grazing(self, answer: Answer) -> None:
        """grazing on one side is clear; on both sides it is not"""
        for blockers in [(1, 0)], [(0, 1)], [(1, 0), (2, 1)]:
            _expect_centre(answer, (2, 2), blockers, "The ray only grazes, and on one side.")
        why = "A gap of no width is closed, so what each side of the ray has met must be kept from "
        why += "blocker to blocker."
        for blockers in [(1, 0), (0, 1)], [(0, 1), (1, 0)], [(1, 0), (1, 2)]:
            _expect_centre(answer, (2, 2), blockers, why)

    @points(2)
    def test_any(self, answer: Answer, rng: Generator) -> None:
        """any blockers"""
        for target, blocker in product(ring(2) + ring(3) + ring(4), ring(1) + ring(2) + ring(3)):
            _expect_centre(answer, target, [blocker], CENTRE_RULE)
        for count in [2, 3, 5] * 50:
            target, *blockers = _scatter(rng, 4, count + 1)
            _expect_centre(answer, target, blockers, CENTRE_RULE)


def _expect_repair(answer: Answer, stones: list[Hex], cells: list[Hex]) -> None:
    call = answer(stones, cells)
    why = "Return one hex for each stone, in the same order."
    repaired = [(q, r) for q, r in call.array(len(stones), 2, whole=True, why=why).tolist()]
    taken = set(stones)
    stays = all(repaired[stones.index(cell)] == cell for cell in stones)
    if not stays and (disorder := probed(answer, causes.of_order)):
        call.fail("the stones in the same order", disorder)
    for k, (old, new) in enumerate(zip(stones, repaired)):
        if old not in stones[:k]:
            why = "The first stone on each hex stays there, even if it comes late in the list."
            call.require(new == old, f"stone {k} to stay on {old}", why)
            continue
        expected = f"stone {k} to move to a free cell"
        started = "so it is not free, even if that stone comes later in the list"
        if new == old:
            why = (
                f"It still shares its hex with an earlier stone. {probed(answer, causes.of_reach)}"
            )
            call.fail(expected, why.strip())
        call.require(new in cells, expected, f"{new} is not one of the cells.")
        call.require(new not in set(stones), expected, f"A stone started on {new}, {started}.")
        call.require(new not in taken, expected, f"Another stone has already moved to {new}.")
        nearest = min(set(cells) - taken, key=lambda cell: steps(old, cell))
        if steps(old, new) > steps(old, nearest):
            why = f"{nearest} is fewer steps from {old} than {new} is. "
            why += probed(answer, causes.of_choice)
            call.fail(f"stone {k} to move less far", why)
        taken.add(new)


class TestGardenRepair(Exercise):
    name = "garden_repair"
    hints = (
        "Before you move anything, list the free cells: those on which no stone starts.",
        "Build the new list stone by stone. A stone must move if its hex is already in that list.",
        "min(free, key=...) finds the nearest free cell, with your formula from garden_hex_steps. "
        "Remove it from `free` once it is used.",
    )

    def test_pairs(self, answer: Answer) -> None:
        """the second stone on a hex moves to the nearest free cell"""
        line = [(q, 0) for q in range(4)]
        _expect_repair(answer, [(2, 0), (0, 0)], line)
        _expect_repair(answer, [(0, 0), (0, 0), (1, 0)], line)
        _expect_repair(answer, [(1, 0), (2, 0), (1, 0)], line)
        _expect_repair(answer, [(0, 0), (0, 0)], [(0, 0), (3, 0), (1, 0), (4, 0)])
        _expect_repair(answer, [(0, 0), (0, 0)], [(0, 0), (3, 0), (2, -2), (2, 2)])
        _expect_repair(answer, [(0, 0), (0, 0)], [(0, 0), (2, 2), (3, 0)])

    def test_crowds(self, answer: Answer, rng: Generator) -> None:
        """crowded gardens"""
        _expect_repair(answer, [(0, 0)] * 3, [(0, 0), (1, 0), (2, 0)])
        for count in (6, 9, 12, 15, 15):
            cells = _scatter(rng, 3, 15)
            _expect_repair(answer, [cells[k] for k in rng.integers(8, size=count)], cells)

    def test_too_many(self, answer: Answer) -> None:
        """more stones than cells is an error"""
        answer.refuses(
            ValueError,
            [(0, 0)] * 3,
            [(0, 0), (1, 0)],
            why="Three stones cannot fit on two cells, and that is an error.",
        )


def _covered(shape: list[Hex], rock: tuple[int, ...]) -> list[Hex]:
    across, down, turns = rock
    sixths = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
    (a, b), (c, d) = sixths[turns % 6], sixths[(turns + 1) % 6]
    return [(across + q * a + r * c, down + q * b + r * d) for q, r in shape]


def _expect_hexes(answer: Answer, shape: list[Hex], rock: tuple[int, ...]) -> None:
    across, down, turns = rock

    def turned(turn: Callable[[int, int], Hex]) -> list[Hex]:
        hexes = shape
        for _ in range(turns):
            hexes = list(starmap(turn, hexes))
        return _covered(hexes, (across, down, 0))

    stale = "Work out both new numbers from the old q and r, before you change either."
    moved = _covered(shape, (across, down, 0))
    call = answer["rock_hexes"](shape, rock)
    why = "Turn about (0, 0) first, `turns` times, and add (q, r) afterwards."
    if not same(call.raw, set(_covered(shape, rock))):
        why += "\n" + probed(answer, causes.of_turning, "rock_hexes")
    call.expect(
        set(_covered(shape, rock)),
        why,
        slips=[
            (set(_covered(shape, (across, down, -turns))), "That turns anticlockwise."),
            (turned(lambda q, r: (-r, 0)), stale),
            (turned(lambda q, r: (-q - r, q + r)), stale),
            (turned(lambda q, r: (-r, q)), "That is a quarter turn on a square grid."),
            (set(_covered(moved, (0, 0, turns))), "That moves first. Turn first, and then move."),
            (set(_covered(shape, (0, 0, turns))), "The shape is turned, but not moved by (q, r)."),
            (set(moved), "The shape is moved, but not turned."),
            (set(_covered(shape, (across, down, min(turns, 1)))), "That turns once only."),
            (set(_covered(shape, (across, down, turns + 1))), "That is one turn too many."),
        ],
    )


VERDICTS: dict[str, Callable[[list[bool]], bool]] = {
    "": any,
    "One visible hex is enough to see a rock.": all,
    "That looks at a rock's first hex, or its (q, r), only. Any will do.": lambda hexes: hexes[0],
    "That keeps a rock's last hex only. Any will do.": lambda hexes: hexes[-1],
}


def _rock_slips(observer: Hex, shape: list[Hex], rocks: list) -> Iterator[tuple[list[bool], str]]:
    """Every way of choosing the blockers, with every way of judging a rock by its hexes."""
    covered = [_covered(shape, rock) for rock in rocks]
    every = sum(covered, [])

    def sights(walls: Callable[[int], list[list[Hex]]]) -> list[list[bool]]:
        return [
            [is_visible(observer, cell, sum(walls(k), [])) for cell in hexes]
            for k, hexes in enumerate(covered)
        ]

    seen = sights(lambda k: covered)
    early = "Gather the hexes of all rocks before you look."
    anchors = "Every hex of a rock blocks the view, not only its (q, r)."
    views = [
        (seen, ""),
        (sights(lambda k: covered[:k] + covered[k + 1 :]), "A rock's own hexes block it too."),
        (sights(lambda k: covered[: k + 1]), early),
        (sights(lambda k: [[rock[:2] for rock in rocks]]), anchors),
    ]
    for (view, blocking), (judging, verdict) in product(views, VERDICTS.items()):
        if blocking or judging:
            yield list(map(verdict, view)), f"{judging} {blocking}".strip()
    yield sum(seen, []), "That is an answer for each hex. Give one for each rock."
    yield [not any(hexes) for hexes in seen], "That is the wrong way round: True means seen."
    yield (
        list(accumulate(map(any, seen), max)),
        "Once one rock is seen, so are all the later ones. Start afresh for each rock.",
    )
    yield (
        [True] * len(rocks),
        "That calls every rock seen. Either the other rocks are not among your blockers, "
        "or your test is always true.",
    )
    yield (
        [any(is_visible(observer, c, every, rule="centre") for c in hexes) for hexes in covered],
        "That looks at the centres of the hexes only. Seeing any part of one is enough.",
    )
    yield (
        list(map(any, sights(lambda k: covered[-1:]))),
        "Only the last rock is among the blockers. Add each rock's hexes to those so far.",
    )


def _expect_rocks(answer: Answer, observer: Hex, shape: list[Hex], rocks: list) -> None:
    covered = [_covered(shape, rock) for rock in rocks]
    every = sum(covered, [])
    for rock, hexes in zip(rocks, covered):
        answer["rock_hexes"](shape, rock).expect(set(hexes), "Mend rock_hexes first.")
    answer(observer, shape, rocks).expect(
        [any(is_visible(observer, cell, every) for cell in hexes) for hexes in covered],
        "Ask is_visible about each hex of a rock, with the hexes of all rocks as blockers.",
        slips=_rock_slips(observer, shape, rocks),
    )


class TestGardenRocksSeen(Exercise):
    name = "garden_rocks_seen"
    hints = (
        "A hex (q, r) is q steps of (1, 0) and r steps of (0, 1). Where does one turn take each "
        "of those steps?",
        "Add those two answers up, q times the first and r times the second, for one turn. Repeat "
        "it `turns` times, and only then move.",
        "Gather the hexes of all rocks in one list of blockers. A rock is seen if any(...) of its "
        "hexes is visible.",
    )

    @points(2)
    def test_hexes(self, answer: Answer, rng: Generator) -> None:
        """rock_hexes turns the shape and then moves it"""
        for cell in (1, 0), (0, 1), (2, 1):
            _expect_hexes(answer, [cell], (0, 0, 1))
        for turns in 0, 1:
            _expect_hexes(answer, [(0, 0), (1, 0)], (5, 2, turns))
        for turns in range(6):
            _expect_hexes(answer, _scatter(rng, 2, 3), (*_scatter(rng, 5, 1)[0], turns))

    @points(2)
    def test_seen(self, answer: Answer, rng: Generator) -> None:
        """a rock is seen if any of its hexes is"""
        for rocks in [(1, 0, 0), (4, 0, 0)], [(0, 1, 5), (3, 3, 0)]:
            _expect_rocks(answer, (0, 0), [(0, 0), (1, 0)], rocks)
        for shape in [[(0, 0), (1, 0), (0, 1)], [(0, 0), (1, 0), (2, -1)]] * 4:
            (observer,), rocks = _scatter(rng, 4, 1), []
            taken = {observer}
            for q, r in _scatter(rng, 5, 9):
                rock = (q, r, int(rng.integers(6)))
                if taken.isdisjoint(_covered(shape, rock)):
                    rocks.append(rock)
                    taken.update(_covered(shape, rock))
            _expect_rocks(answer, observer, shape, rocks)


ROUND_RULE = "A stone is hidden if nearer stones cover all of its angle."
SHADOWS = {
    "wrap": "Angles wrap round: just under π and just over -π are nearly the same direction.",
    "far": "Only a stone whose centre is nearer can hide another.",
    "further": "That lets the further stones hide the nearer. It is the other way round.",
    "self": "Even the nearest stone is called hidden. A stone is seen unless other stones, "
    "strictly nearer, cover it.",
    "centre": "That looks at a stone's centre only. Seeing any part of it is enough.",
    "ends": "That looks at a stone's two edges only. It may show through a gap between them.",
    "three": "That tries only a few rays. A stone may show through a gap anywhere.",
    "alone": "That asks whether one stone hides it alone. Several shadows can join up.",
    "unsorted": "That joins the shadows in the order of `stones`. Sort them by where they start.",
    "overlap": "A stone that is only partly covered is still seen.",
    "atan": "Half a stone's angle is asin(radius / distance): the ray touches it at a tangent.",
    "origin": "That measures from (0, 0). Measure from the observer.",
    "sum": "That adds up the shadows' widths. Where two overlap, that angle is counted twice.",
    "hull": "That covers all from the first shadow's start to the last one's end, gaps included.",
    "nested": "A shadow that lies inside a wider one must not pull the covered edge back.",
}


def _round_seen(
    observer: tuple[float, float], stones: list[Stone], swell: float, slip: str = ""
) -> list[bool]:
    """Cast a ray just past every edge, with the blockers' angles swollen by a factor."""
    origin = 0 if slip == "origin" else complex(*observer)
    discs = [(complex(x, y) - origin, radius) for x, y, radius in stones]
    spread = math.atan if slip == "atan" else lambda share: math.asin(min(share, 1))
    seen = []
    for middle, radius in discs:
        half, shadows = spread(radius / abs(middle)), []
        for z, r in discs:
            at = cmath.phase(z) - cmath.phase(middle) if slip == "wrap" else cmath.phase(z / middle)
            hides = abs(z) > abs(middle) if slip == "further" else abs(z) < abs(middle)
            if hides or slip == ("self" if z == middle else "far"):
                shadows.append((at, swell * spread(r / abs(z))))
        rays = [-half, *(at + h + 1e-9 for at, h in shadows if abs(at + h) < half)]
        rays = {"centre": [0.0], "ends": [-half, half], "three": [-half, 0.0, half]}.get(slip, rays)
        shows = any(all(abs(ray - at) > h for at, h in shadows) for ray in rays)
        if slip in ("alone", "overlap"):
            shows = all(abs(at) + (half if slip == "alone" else -half) > h for at, h in shadows)
        spans = [(at - h, at + h) for at, h in shadows if abs(at) < half + h]
        if slip == "sum":
            shows = sum(min(end, half) - max(start, -half) for start, end in spans) < 1.999 * half
        if slip == "hull" and spans:
            shows = min(spans)[0] > -half or max(end for _, end in spans) < half
        if slip in ("unsorted", "nested"):
            edge = -half
            for start, end in sorted(spans) if slip == "nested" else spans:
                if start <= edge:
                    edge = end if slip == "nested" else max(edge, end)
            shows = edge < half
        seen.append(shows)
    return seen


def _expect_round(answer: Answer, at: tuple[float, float], stones: list[Stone], why: str) -> None:
    seen = _round_seen(at, stones, 0.99)
    if seen == _round_seen(at, stones, 1.01):  # a close call would punish honest ray casting
        slips = [(_round_seen(at, stones, 1, slip), cause) for slip, cause in SHADOWS.items()]
        by_distance = sorted(range(len(seen)), key=lambda k: math.dist(at, stones[k][:2]))
        slips.append(([seen[k] for k in by_distance], "Keep the answers in the order of `stones`."))
        slips.append(
            ([not shows for shows in seen], "That is the wrong way round: True means seen.")
        )
        call = answer(at, stones)
        if not same(call.raw, seen) and (found := probed(answer, causes.of_round_stones)):
            why = f"{ROUND_RULE}\n{found}"
        call.expect(seen, why, slips=slips)


class TestGardenRoundStones(Exercise):
    name = "garden_round_stones"
    hints = (
        "A stone at distance d spans the angles within asin(radius / d) of atan2(dy, dx).",
        "Measure the nearer stones' angles from the target's own. math.remainder(angle, math.tau) "
        "brings a difference into -π to π.",
        "Sort the shadows by where they start. Sweep an edge from the target's one side, pushing "
        "it to the end of each shadow that starts at or before it. Does it reach the other side?",
    )

    def test_one_blocker(self, answer: Answer) -> None:
        """one stone behind another"""
        _expect_round(answer, (0, 0), [(3, 0, 1), (9, 0, 2), (0, 5, 1)], ROUND_RULE)
        _expect_round(answer, (1, 1), [(1, 20, 9), (1, 5, 1)], ROUND_RULE)
        _expect_round(answer, (20, 9), [(17, 9, 1), (11, 9, 2)], ROUND_RULE)
        why = "The far stone's centre is covered, but its edge shows."
        _expect_round(answer, (0, 0), [(3, 0, 1), (9, 2, 2)], why)
        why = "A stone covers asin(radius / distance) on either side of its centre."
        _expect_round(answer, (0, 0), [(5, 0, 4), (10, 10, 1)], why)

    def test_together(self, answer: Answer) -> None:
        """several stones hide one together"""
        wall: list[Stone] = [(6, 0, 0.7), (4, -0.8, 0.6), (4, 0.8, 0.6), (20, 0, 5)]
        _expect_round(answer, (0, 0), wall, "Shadows join up, in whatever order they are listed.")
        for order in (1, 0, 2, 3), (2, 0, 1, 3):
            _expect_round(answer, (0, 0), [wall[k] for k in order], "Shadows join up.")
        _expect_round(answer, (0, 0), wall[1:], "There is a gap between the two shadows.")
        why = "Shadows that overlap cover their common angle only once."
        _expect_round(answer, (0, 0), [(4, -0.6, 0.6), (8, -1, 1.3), (20, 0, 5)], why)
        why = "A small shadow inside a wide one takes nothing away from it."
        _expect_round(answer, (0, 0), [(3, 0, 1), (10, 0, 0.5), (20, 0, 5)], why)

    def test_all_round(self, answer: Answer) -> None:
        """stones on every side"""
        why = "A nearer stone casts its shadow in whichever direction it lies."
        for x, y in (1, 0), (0, 1), (-1, 0), (0, -1):
            near, far = (3 * x + y / 10, 3 * y + x / 10, 1), (9 * x - y / 10, 9 * y - x / 10, 1)
            _expect_round(answer, (0, 0), [near, far], why)

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """any garden"""
        for count in sorted([4, 8, 20] * 8):
            discs: list[Stone] = []
            for x, y, r in rng.uniform((-9, -9, 0.5), (9, 9, 2), (count, 3)).round(1).tolist():
                apart = all(math.hypot(x - a, y - b) > r + c + 0.1 for a, b, c in discs)
                if apart and math.hypot(x - 0.537, y + 1.219) > r + 0.1:
                    discs.append((x, y, r))
            if discs:
                _expect_round(answer, (0.537, -1.219), discs, ROUND_RULE)
