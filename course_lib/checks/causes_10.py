"""Why an answer of lesson 10 has failed: probes, and what can be read off its results."""

from collections.abc import Sequence
from itertools import combinations, permutations, product

import numpy as np

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function

STEPS = [(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
NAMES = ("FORWARD", "LEFT", "BACK", "RIGHT", "UP", "DOWN")
OPPOSITE = (2, 3, 0, 1, 5, 4)
AXES = ("+x", "+y", "-x", "-y", "+z", "-z")
TURNS = ("left", "up", "right", "down")
Cube = tuple[int, ...]


def laid(segments: Sequence[int], directions: Sequence[int], start: Cube = (0, 0, 0)) -> list[Cube]:
    """The places of a snake's cubes."""
    path = [start]
    for length, direction in zip(segments, directions):
        for _ in range(length - 1):
            path.append(tuple(x + dx for x, dx in zip(path[-1], STEPS[direction])))
    return path


def why_segments(read: Function) -> str:
    """The first stage that fails: a straight line, one corner, several corners."""

    def wrong(segments: list[int], ways: Sequence[int], start: Cube = (0, 0, 0)) -> bool:
        return not same(read(laid(segments, ways, start)), segments)

    if lines := [AXES[way] for way in range(6) if wrong([4], [way])]:
        if len(lines) < 6:
            return f"It reads a straight line wrongly only if that runs along {', '.join(lines)}."
        got = read(laid([4], [0]))
        split = " Not every step adds a cube to the length." * (len(got) == 1 and got[0] < 4)
        split += " It finds corners where the step stays the same." * (
            len(got) > 1 and max(got) < 3
        )
        return f"Even a straight line of 4 cubes gives {show(got)}, not [4].{split}"
    if wrong([4], [0], (5, 6, 7)):
        return "It reads a straight line only from (0, 0, 0). Go by the steps, not by the places."
    corners = [(a, b) for a, b in product(range(6), repeat=2) if b not in (a, OPPOSITE[a])]
    if missed := [corner for corner in corners if wrong([3, 4], corner)]:
        a, b = missed[0]
        got = show(list(read(laid([3, 4], missed[0]))))
        if len(missed) < len(corners):
            return (
                f"It sees some corners, but one from {AXES[a]} to {AXES[b]} gives {got}, not "
                "[3, 4]. Compare whole steps, on all three axes."
            )
        reading = {
            "[3, 2, 2, 2]": " Every later step counts as a corner: compare with the latest step.",
            "[6]": " No new segment begins where the step changes.",
            "[4, 3]": " The segments come in reverse order.",
        }.get(got, "")
        return f"Straight lines are right, but with a corner [3, 4] is read as {got}.{reading}"
    if wrong([3, 4, 2], [0, 1, 0]) and not wrong([3, 4, 2], [0, 1, 4]):
        return (
            "It goes wrong when a later segment goes the same way as an earlier one. They are "
            "separate segments: only the step just before matters."
        )
    if wrong([2, 2, 2], [0, 1, 4]) and not wrong([3, 4, 3], [0, 1, 4]):
        return (
            "It is right for long segments, but not where one corner follows straight on another."
        )
    return ""


def why_filled(filled: Function) -> str:
    """The first stage that fails: the box's width, its place, and a path that comes back."""
    if not same(got := filled([(0, 0, 0), (1, 0, 0)], 3), 2):
        return f"Even two cubes side by side, in a box of side 3, give {show(got)} and not 2."
    widths = [filled(laid([7], [way]), 3) for way in (0, 1, 4)]
    if not same(widths, [3] * 3):
        return (
            f"Of a straight line along x, y or z, your box of side 3 holds {show(widths)} cubes. "
            "It must be `side` cells wide on each axis."
        )
    if not same(got := filled(laid([7], [0]), 2), 2):
        return f"Your box of side 2 holds {show(got)} cubes of a line. Its width must be `side`."
    block = laid([2] * 7, [0, 1, 2, 4, 0, 3, 2])
    if not same(got := filled(block, 2), 8):
        return (
            f"Straight lines are right, but a full block of 2 × 2 × 2 gives {show(got)}. Either "
            "your box has no corners, or it is never tried on the block."
        )
    starts = (1, 1, 1), (-3, -3, -3), (20, 0, -20)
    for start in starts:
        if not same(filled([tuple(np.add(cube, start).tolist()) for cube in block], 2), 8):
            return (
                f"It finds a full block at (0, 0, 0), but not the same block at {start}. The "
                "places that it tries must follow the path, one cell apart."
            )
    tail = [(0, 0, z) for z in (-3, -2, -1)]
    if not same(filled(tail + block, 2), 8) or not same(filled((tail + block)[::-1], 2), 8):
        return "It finds a full block alone, but not with a tail. Try every box, and keep the best."
    return ""


def flown(turns: Sequence[int]) -> list[int]:
    """The directions that these turns lead to."""
    left, up, directions = 1, 4, [0]
    for turn in turns:
        ahead, behind = directions[-1], OPPOSITE[directions[-1]]
        directions.append((left, up, OPPOSITE[left], OPPOSITE[up])[turn])
        left, up = [(behind, up), (left, behind), (ahead, up), (left, ahead)][turn]
    return directions


def why_turns(turns_of: Function) -> str:
    """The first stage that fails: numbering one turn, or the pilot's view after a turn."""
    firsts = [list(turns_of(flown([turn]))) for turn in range(4)]
    if not any(firsts):
        got = turns_of(flown([0, 1, 2]))
        if len(got) != 2:
            return f"One corner gives no turn, and three give {show(got)}. Each must add a turn."
        end = "last" if same(got, [0, 1]) else "first or the last"
        return f"Even with one corner it gives no turn: your loop leaves out the {end} corner."
    if all(len(first) == 2 for first in firsts) and len(turns_of(flown([0, 1, 2]))) == 4:
        return "The first segment needs no turn, so there is one turn fewer than directions."
    if any(len(first) != 1 for first in firsts):
        return f"For one corner to the left, up, right or down it gives {show(firsts)}."
    if not same(numbers := [first[0] for first in firsts], [0, 1, 2, 3]):
        said = f"It numbers a first turn left, up, right and down as {show(numbers)}, not 0 to 3."
        return said + " Those are the directions' numbers." * same(numbers, [1, 4, 3, 5])
    if len(got := turns_of(flown([0, 0, 0]))) != 3:
        return f"One corner is right, but three give {show(got)}. Keep one turn for each."
    flights = [flown(turns) for turns in product(range(4), repeat=3)]
    lasts = {(*flight[-2:], *turns_of(flight)[2:]) for flight in flights}
    if all(len(last) == 3 for last in lasts) and len(lasts) == len({last[:2] for last in lasts}):
        return (
            "Your turn depends only on the two directions at a corner. It must also depend on the "
            "pilot's left and up, which earlier turns have changed."
        )
    for first, name in enumerate(TURNS):
        seconds = [list(turns_of(flown([first, turn])))[1:] for turn in range(4)]
        kept, new = ("left", "up") if first % 2 else ("up", "left")
        if same(seconds, [[0], [1], [2], [3]]):
            continue
        if same(seconds, [[0], [3], [2], [1]] if first % 2 else [[2], [1], [0], [3]]):
            return f"After a turn {name}, your pilot's {new} is the opposite of what it should be."
        if same(seconds[:2], [[0], [1]]):
            return (
                f"After a turn {name}, it still knows left and up, but not both right and down. "
                "Those are the opposites of the pilot's present left and up."
            )
        if not same(seconds[1 - first % 2], [1 - first % 2]):
            return f"After a turn {name}, your pilot's {kept} is wrong. That turn must keep it."
        return f"After a turn {name}, your pilot's {new} is wrong. It comes from the old ahead."
    return (
        "The first two turns are always right. Each later one must start from the ahead, left and "
        "up that the turn before it has made."
    )


def why_reshaped(directions: list[int], got: list[int]) -> str:
    """How the renaming that led to `got` fails to be a rotation or a mirror image."""
    if strange := [way for way in got if way not in range(6)]:
        return f"{strange[0]} is no direction. They run from 0 to 5."
    for (a, new_a), (b, new_b) in combinations(dict.fromkeys(zip(directions, got)), 2):
        if a == b:
            return f"{NAMES[a]} is renamed {NAMES[new_a]} at first, but {NAMES[new_b]} later."
        facts = f"{NAMES[a]} becomes {NAMES[new_a]} and {NAMES[b]} becomes {NAMES[new_b]}"
        if new_a == new_b:
            return f"{facts}: two directions get one name."
        if (b == OPPOSITE[a]) != (new_b == OPPOSITE[new_a]):
            return f"{facts}, but opposites, and only they, must be opposite afterwards."
    return ""


def _why_corner(ways: Function, count: int) -> str:
    """Why [2, 2] has so many ways in a box of (2, 2, 2), and not 48."""
    if count == 72:
        return "The second segment may go back onto the first cube. It must turn a right angle."
    if count > 48:
        return "A way counts once, and only if it turns a right angle and stays in the box."
    # An L that spans its box shares no cell with any other way from the same first cube.
    ells = [ways([2, 3], box) for box in permutations((3, 2, 1))]
    if same(ells, [4] * 6):
        return (
            "It makes every turn, but loses ways that share a cell with an earlier try. Cells must "
            "be free again when a try is over."
        )
    if count or ways([2, 2], (3, 1, 1)):
        return "Some turns are never made. All four steps at a right angle to the last are allowed."
    return "No second segment is ever laid. It turns a right angle, from the cube laid last."


def why_ways(ways: Function) -> str:
    """The first stage that fails: one segment in a row of cells, in a cube, and then a corner."""
    rows = [ways([2], box) for box in ((3, 1, 1), (1, 3, 1), (1, 1, 3))]
    if not same(rows, [4] * 3):
        facts = f"For [2] in a row of 3 cells along x, y or z, it finds {show(rows)} ways, not 4."
        if 0 in rows and any(rows):
            return f"{facts} Some of the six directions are never tried, or never counted."
        if len(set(rows)) > 1:
            return f"{facts} The axes are not treated alike: each has its own size and two steps."
        if rows[0] > 4:
            return f"{facts} A way counts once, and only if it has two cells, both in the box."
        if not rows[0]:
            return f"{facts} One step from the first cube lays this snake, and that counts as 1."
        if same([rows[0], ways([2], (3, 3, 2))], [3, 18]):
            return f"{facts} It counts one way for each starting cell. Add up all the directions."
        return f"{facts} Each end cell starts one, and the middle cell two, in an empty box."
    if not same(got := ways([3], (4, 1, 1)), 4):
        return f"Segments of 2 are right, but [3] has 4 ways in a row of 4 cells, not {show(got)}."
    if not same(got := ways([2, 2], (2, 2, 2)), 48):
        facts = f"One segment is right, but [2, 2] has 48 ways in (2, 2, 2), not {show(got)}."
        return f"{facts} {_why_corner(ways, got)}"
    if ways([2] * 4, (2, 2, 1)):
        return "Short snakes are right, but it fits 5 cubes into 4 cells: it forgets taken cells."
    if not ways([3, 2, 3], (3, 2, 1)):
        return (
            "Two segments are right, but it cannot lay [3, 2, 3] as a U in (3, 2, 1). Each segment "
            "starts on the last cube of the one before, and may go any way at a right angle to it."
        )
    if ways([3, 2, 2, 3], (3, 3, 1)):
        return "It lets a segment pass through an earlier one. Every new cube needs a free cell."
    return ""
