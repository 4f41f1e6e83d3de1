"""Checks and hints for lesson 10, the snake cube."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, groupby, permutations, product
from math import prod

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Exercise, points
from course_lib.checks.causes_10 import (
    OPPOSITE,
    STEPS,
    Cube,
    flown,
    laid,
    why_filled,
    why_reshaped,
    why_segments,
    why_turns,
    why_ways,
)
from course_lib.checks.stages import probed, with_finding


def _wander(rng: Generator, count: int) -> list[int]:
    """Random directions, each at a right angle to the one before."""
    directions = [int(rng.integers(6))]
    while len(directions) < count:
        turning = np.flatnonzero(np.dot(STEPS, STEPS[directions[-1]]) == 0)
        directions.append(int(rng.choice(turning)))
    return directions


def _runs(steps: Sequence[Cube], seen_as: Callable[[Cube], object]) -> list[int]:
    return [1 + len(list(run)) for _, run in groupby(steps, seen_as)]


def _expect_segments(
    answer: Answer, segments: list[int], directions: list[int], start: Cube = (0, 0, 0)
) -> None:
    steps = [STEPS[way] for length, way in zip(segments, directions) for _ in range(length - 1)]
    call = answer(laid(segments, directions, start))
    rule = "A segment goes on for as long as the step from one cube to the next stays the same."
    call.expect(
        segments,
        with_finding(rule, answer, call.raw, segments, why_segments),
        slips=[
            (
                [segment - 1 for segment in segments],
                "Those are steps. A segment has one more cube than steps.",
            ),
            (
                segments[:1] + [segment - 1 for segment in segments[1:]],
                "A corner cube counts in both its segments.",
            ),
            (segments[:-1], "The last segment is missing: it ends without a corner."),
            (
                [n - 1 for n in segments[:-1]] + segments[-1:],
                "A corner cube counts in both its segments.",
            ),
            (
                [n - 1 for n in segments[:-1]],
                "Those are steps, not cubes, and the last segment is missing.",
            ),
            ([n + 1 for n in segments], "Every segment is a cube too long."),
            ([segments[0] + 1, *segments[1:]], "The first step is counted twice."),
            ([segments[0] - 1, *segments[1:]], "The first segment lacks its first cube."),
            ([*segments[:-1], segments[-1] - 1], "The last segment lacks its last cube."),
            *(
                ([extra, *segments], "The first step is taken for a corner. None comes before it.")
                for extra in (0, 1, 2)
            ),
            (
                [1 + steps for steps in accumulate(n - 1 for n in segments)],
                "The length runs on. It must start again at each corner.",
            ),
            (_runs(steps, sum), "Steps along two axes can have one sum. Compare the whole step."),
            (
                _runs(steps, lambda step: step == steps[0]),
                "Compare each step with the one before it, not with the very first.",
            ),
        ],
    )


class TestSnakeSegments(Exercise):
    name = "snake_segments"
    hints = (
        "First list the steps: each cube's place minus the place of the one before.",
        "Equal steps in a row make one segment. How many cubes do k steps join?",
        "The first step makes a segment of two cubes. Each later step either makes the last "
        "segment one longer, or starts a new one of two.",
    )

    def test_short(self, answer: Answer) -> None:
        """short snakes"""
        _expect_segments(answer, [3, 2], [0, 1])
        _expect_segments(answer, [4], [3])
        _expect_segments(answer, [2], [0])

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """snakes that wander in three dimensions"""
        _expect_segments(answer, [2, 3, 2], [0, 4, 1])
        _expect_segments(answer, [3, 12, 2], [2, 5, 1], start=(4, -2, 7))
        _expect_segments(answer, [3, 4, 2], [0, 1, 0])
        for count in (4, 7, 17):
            _expect_segments(answer, rng.integers(2, 5, size=count).tolist(), _wander(rng, count))


def _boxes(cubes: Sequence[Cube], side: int) -> Counter[Cube]:
    """How many of the cubes each box holds, by its lowest corner."""
    offsets = list(product(range(side), repeat=3))
    return Counter((x - a, y - b, z - c) for x, y, z in cubes for a, b, c in offsets)


def _stretch(path: list[Cube], side: int) -> int:
    """The most cells in an unbroken part of the path that fits into a box."""
    most = first = 0
    for last in range(1, len(path) + 1):
        while any(max(values) - min(values) >= side for values in zip(*path[first:last])):
            first += 1
        most = max(most, len(set(path[first:last])))
    return most


def _expect_filled(answer: Answer, path: list[Cube], side: int) -> None:
    cells = list(set(path))
    boxes = _boxes(cells, side)
    low, high = (tuple(map(end, zip(*cells))) for end in (min, max))

    def best(corners: Iterable[Cube]) -> int:
        return max((boxes[corner] for corner in corners), default=0)

    inside = "The box may stick out past the path, so try every corner up to its greatest values."
    call, rule = answer(path, side), "Find the box that holds the most cells, wherever it stands."
    call.expect(
        best(boxes),
        with_finding(rule, answer, call.raw, best(boxes), why_filled),
        slips=[
            (
                best(tuple(x - side // 2 for x in cell) for cell in cells),
                "The box's centre need not be on the path.",
            ),
            (
                best(c for c in boxes if not any(x % side for x in c)),
                "Those boxes stand `side` cells apart, like tiles. Move the box a cell at a time.",
            ),
            (max(_boxes(path, side).values()), "Two cubes in one cell fill only one cell."),
            (max(_boxes(cells, side + 1).values()), "The box is too big: it is `side` cells wide."),
            (
                max(_boxes(cells, side - 1).values(), default=0),
                "The box is too small: it is `side` wide.",
            ),
            (
                _stretch(path, side),
                "That is one unbroken stretch. The path may leave the box and come back.",
            ),
            (
                sum(boxes[c] for c in product(*(range(a, b + 1) for a, b in zip(low, high)))),
                "The count runs on from box to box. Start it afresh for each, and keep the best.",
            ),
            (best(cells), "The box's lowest corner need not be on the path."),
            (best([(0, 0, 0)]), "That is the box at (0, 0, 0) only. It may stand anywhere."),
            (best([low]), "That is the box at the least x, y and z only. It may stand anywhere."),
            (best(c for c in boxes if min(c) >= 0), "The box's lowest corner may be negative."),
            (best(product(range(1 - side, 1), repeat=3)), "The box need not hold the first cube."),
            (best(product(*map(range, low, high))), f"A range stops short of its end. {inside}"),
            (best(product(*map(range, low, [x - side + 2 for x in high]))), inside),
            (
                len(cells),
                "That is every cell of the path. Only the cells of one box count: those within "
                "its `side` on all three axes at once.",
            ),
        ],
    )


class TestSnakeCellsFilled(Exercise):
    name = "snake_cells_filled"
    hints = (
        "Name a box by its lowest corner. A cell is inside if low <= x < low + side on each axis.",
        "set(path) drops repeated cells. On each axis, only lows from the path's least value to "
        "its greatest are worth trying.",
        "product(range_x, range_y, range_z) gives every corner. Count for each, and take the max.",
    )

    def test_sliding(self, answer: Answer) -> None:
        """the box may stand anywhere"""
        _expect_filled(answer, laid([3, 2], [0, 1]), 2)
        _expect_filled(answer, laid([2, 2, 2], [0, 1, 2]), 3)
        _expect_filled(answer, laid([2, 2, 2], [2, 4, 3]), 2)
        _expect_filled(answer, laid([4, 2, 2, 2], [2, 1, 5, 0]), 2)
        _expect_filled(answer, laid([3, 2], [0, 1], start=(14, -12, 7)), 2)
        _expect_filled(answer, laid([3, 2], [0, 1]), 1)

    def test_overlaps(self, answer: Answer) -> None:
        """a cell counts once"""
        _expect_filled(answer, laid([2] * 5, [0, 1, 2, 3, 0]), 2)
        _expect_filled(answer, laid([2] * 7, [0, 1, 2, 3, 0, 4, 1]), 2)

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """whole snakes"""
        for ways in (0, 1, 2, 3, 0), (1, 4, 3, 5, 1), (4, 2, 5, 0, 4):
            _expect_filled(answer, laid([7, 5, 6, 4, 2], ways), 3)
        for side, count in (2, 7), (3, 17), (3, 17), (3, 22), (4, 20):
            segments = rng.integers(2, side + 1, size=count).tolist()
            _expect_filled(answer, laid(segments, _wander(rng, count)), side)


def _flights(turns: Sequence[int]) -> list[list[int]]:
    """Every short flight, shortest first, so that a wrong turn shows up next to its cause."""
    return [list(flight) for count in (1, 2, 3) for flight in product(turns, repeat=count)]


def _expect_turns(answer: Answer, turns: list[int]) -> None:
    directions = flown(turns)
    call = answer(directions)
    got = call.array(None, whole=True).tolist()
    if len(got) != len(turns):
        why = probed(answer, why_turns) or "Each corner gets exactly one turn."
        call.fail(f"{len(turns)} turns", why)
    wrong = next((k for k, turn in enumerate(turns) if got[k] != turn), 0)
    why = "Turn 0 is to the pilot's left, 1 up, 2 right and 3 down."
    if wrong:
        moved = "overhead" if turns[wrong - 1] % 2 else "on the left"
        why = f"Two things are new after a turn {turns[wrong - 1]}: what is ahead, and what is "
        why += f"{moved}, which is what was ahead before the turn or else its opposite."
    slips = [
        ([(2, 1, 0, 3)[turn] for turn in turns], "Left and right are swapped: 0 is to the left."),
        ([(0, 3, 2, 1)[turn] for turn in turns], "Up and down are swapped: 1 is up."),
        ([(0, 2, 1, 3)[turn] for turn in turns], "The turns go left, up, right, down."),
        (turns[::-1], "The turns are right, but in reverse order."),
        (directions[1:], "Those are the directions, not the turns."),
        (
            [{1: 0, 4: 1, 3: 2, 5: 3}.get(way) for way in directions[1:]],
            "Those are turns as seen from the start. The pilot's left and up turn with the pilot.",
        ),
    ]
    call.expect(turns, with_finding(why, answer, got, turns, why_turns), slips=slips)


class TestSnakeTurns(Exercise):
    name = "snake_turns"
    hints = (
        "Fly along the snake, keeping three directions as `steer` does: ahead, left and up.",
        "At a corner, the four turns lead to [left, up, OPPOSITE[left], OPPOSITE[up]]. Which of "
        "them is the next direction?",
        "The turn is the place of the next direction in that list. Then update ahead, left and up "
        "as in `steer`.",
    )

    def test_level(self, answer: Answer, rng: Generator) -> None:
        """turns to the left and right"""
        for turns in *_flights((0, 2)), (2 * rng.integers(2, size=6)).tolist():
            _expect_turns(answer, turns)

    def test_loops(self, answer: Answer) -> None:
        """turns up and down"""
        for turns in _flights((1, 3)):
            _expect_turns(answer, turns)

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """any flight"""
        for turns in *_flights(range(4)), [], [0, 0, 1, 1], *rng.integers(4, size=(4, 16)).tolist():
            _expect_turns(answer, turns)


def _misapplied(directions: list[int], standard: list[int]) -> list[tuple[list[int], str]]:
    """The results of finding the right new names, and then using them wrongly."""
    names = dict(zip(directions, standard))
    names |= {OPPOSITE[old]: OPPOSITE[new] for old, new in names.items()}
    names |= dict(zip(sorted({*range(6)} - {*names}), sorted({*range(6)} - {*names.values()})))
    olds = {new: old for old, new in names.items()}
    renamed = directions
    for new in (new for new in (0, 1, 4) if new in standard):
        pair = {olds[new]: new, OPPOSITE[olds[new]]: OPPOSITE[new]}
        renamed = [pair.get(way, way) for way in renamed]
    return [
        (
            [olds[way] for way in directions],
            "The renaming is used backwards, from the new names to the old ones.",
        ),
        (renamed, "Some directions are renamed twice. Rename all at once, from the original list."),
    ]


def _expect_form(answer: Answer, directions: list[int]) -> None:
    steps = np.array(STEPS)[directions]
    images = [
        [STEPS.index(tuple(step)) for step in (steps[:, axes] * signs).tolist()]
        for axes in permutations(range(3))
        for signs in product((1, -1), repeat=3)
    ]
    call, standard = answer(directions), min(images)
    got = call.array(len(directions), whole=True, why="Give a direction for each segment.").tolist()
    why = "The shape stays the same: a direction keeps its new name throughout, and if you rename "
    why += "a direction, you rename its opposite to match."
    if got in images:
        lacks = (
            "start FORWARD" if got[0] else "turn LEFT next" if got[1:2] != [1] else "go UP first"
        )
        why = f"The shape is right, but it must {lacks}."
        if got[:2] == standard[:2]:
            why += " Which way becomes UP depends on the first segment that leaves the plane."
    else:
        why += f"\n{why_reshaped(directions, got)}"
    order = list(dict.fromkeys(directions))
    hasty: dict[int, int] = {}
    for old, new in zip(directions, (0, 1, 4)):
        hasty |= {old: new, OPPOSITE[old]: OPPOSITE[new]}
    slips = [
        *_misapplied(directions, standard),
        (
            [min(way, 4) for way in standard],
            "Every segment that leaves the plane becomes UP. The opposite way must become DOWN.",
        ),
        (
            [(4, 1, 5, 3, 0, 2)[way] for way in standard],
            "The new names are handed out from the wrong end: UP first, and FORWARD last.",
        ),
        (
            [hasty.get(way) for way in directions],
            "That takes the third segment for UP, but it may still lie in the first two's plane.",
        ),
        (directions, "Those are the directions as they came. None has been renamed."),
        (
            [way if way < 4 else 9 - way for way in standard],
            "The shape is right, but the first segment to leave the plane must go UP, not DOWN.",
        ),
        (
            [(0, 1, 0, 1, 4, 4)[way] for way in standard],
            "A direction and its opposite get the same new name. Opposites must stay opposite.",
        ),
        (
            [(0, 1, 2, 3, 4, 2)[way] for way in standard],
            "Adding 2 gives the opposite only of the four level directions. Use OPPOSITE.",
        ),
        (
            [order.index(way) for way in directions],
            "That numbers the directions as they appear. Opposites must stay opposite.",
        ),
        (
            [(way - directions[0]) % 6 for way in directions],
            "Shifting the numbers is no rotation. Opposites must stay opposite.",
        ),
    ]
    call.expect(standard, why, slips=slips)


class TestSnakeStandardForm(Exercise):
    name = "snake_standard_form"
    hints = (
        "Rotating or mirroring only renames the six directions, and keeps opposites opposite.",
        "Build a dict from old names to new. The first direction becomes FORWARD, so its opposite "
        "becomes BACK.",
        "Walk along the list. Each time you meet a direction that has no new name yet, give it "
        "the next of FORWARD, LEFT and UP, and name its opposite too.",
    )

    def test_flat(self, answer: Answer) -> None:
        """foldings that stay in one plane"""
        for directions in [0, 1, 2], [0, 3, 2, 1], [4, 2, 5], [3], [4, 2, 4, 0]:
            _expect_form(answer, directions)

    def test_mirrors(self, answer: Answer) -> None:
        """mirror images get the same form"""
        for directions in [0, 1, 4, 0, 5], [0, 1, 5, 0, 4], [4, 2, 5, 3, 0]:
            _expect_form(answer, directions)

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """any folding"""
        for count in (4, 6, 9, 17, 17):
            _expect_form(answer, _wander(rng, count))


WAYS_RULE = "Count every way to lay the snake in the box."


def _ways(segments: list[int], box: Cube, slip: str = "") -> int:
    """The number of ways, by the rules or with one of them broken."""
    cells = set(product(*map(range, box)))
    snakes = [([cell], -1) for cell in ([(0, 0, 0)] if slip == "corner" else cells)]
    for length in segments:
        longer = [
            (path[:-1] + laid([length], [way], path[-1]), way)
            for path, last in snakes
            for way in range(6)
            if last < 0 or slip == "straight" or way != last
            if last < 0 or slip == "back" or way != OPPOSITE[last]
        ]
        first = {"overlap": 99, "start": 1, "back": 1}.get(slip, 0)
        snakes = [(p, w) for p, w in longer if p[-1] in cells and not _overlaps(p[first:])]
    return len(snakes)


def _overlaps(path: list[Cube]) -> bool:
    return len(set(path)) < len(path)


def _expect_ways(answer: Answer, segments: list[int], box: Cube) -> None:
    call, right = answer(segments, box), _ways(segments, box)
    slips = [
        (_ways(segments, box, "straight"), "A segment must turn; it cannot carry straight on."),
        (_ways(segments, box, "overlap"), "No two cubes may share a cell."),
        (_ways(segments, box, "start"), "Count the first cube's cell as taken."),
        (_ways(segments, box, "back"), "Count the first cube's cell as taken."),
        (
            _ways(segments, box, "corner"),
            "Only one start counts. Start from every cell, and add up.",
        ),
        (
            _ways([n + 1 for n in segments], box),
            "Each segment is a cube too long. It starts on the corner cube, which is laid already.",
        ),
        (_ways(segments[1:], box), "The first segment is never laid."),
        (
            _ways([2] * len(segments), box),
            "Every segment is laid as one step, whatever its length.",
        ),
        (_ways(segments, (box[0],) * 3), "box[0] is used for every axis. Each has its own size."),
        (_ways(segments[:-1], box), "The last segment is never laid."),
        (_ways(segments, tuple(n + 1 for n in box)), "The box is a cell too big each way."),
        (min(right, 1), "That stops at the first way. Count them all."),
        (right * (sum(segments) - len(segments) + 1 == prod(box)), "It need not fill the box."),
    ]
    call.expect(right, with_finding(WAYS_RULE, answer, call.raw, right, why_ways), slips=slips)


class TestSnakeInABox(Exercise):
    name = "snake_in_a_box"
    forbidden = ("solutions", "backtrack")
    hints = (
        "The box is fixed now, so keep the set of its free cells: set(product(*map(range, box))).",
        "Write a function that counts the ways to finish from the segment, the tip, the last step "
        "and the free cells. With no segments left there is 1 way.",
        "For each step but the last one used, list the segment's new cells. If all are free, add "
        "the ways to finish from there. Sum that function over every starting cell.",
    )

    def test_flat(self, answer: Answer) -> None:
        """flat boxes"""
        _expect_ways(answer, [2, 2, 2], (2, 2, 1))
        _expect_ways(answer, [2, 2], (3, 2, 1))
        _expect_ways(answer, [2, 2, 2, 2], (2, 1, 2))
        _expect_ways(answer, [3], (2, 2, 1))
        _expect_ways(answer, [3, 2, 2, 3], (3, 3, 1))

    def test_any(self, answer: Answer, rng: Generator) -> None:
        """boxes of any shape"""
        for box in (2, 2, 3), (3, 2, 3), (2, 4, 2):
            segments = rng.permutation([2, 2, 2, 2, int(rng.integers(2, 4))]).tolist()
            _expect_ways(answer, segments, tuple(rng.permutation(box).tolist()))

    @points(2)
    def test_standard(self, answer: Answer) -> None:
        """the standard snake, which needs backtracking"""
        segments = [int(digit) for digit in "33332223322323223"]
        call = answer(segments, (3, 3, 3))
        call.expect(48, with_finding(WAYS_RULE, answer, call.raw, 48, why_ways))
