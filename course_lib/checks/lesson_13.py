"""Checks and hints for lesson 13, Konane."""

import math
import re
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks import causes_13 as causes
from course_lib.checks.api import Answer, Call, Exercise, points, same
from course_lib.checks.causes_13 import SIDES
from course_lib.checks.stages import Function, first_failing, probed, probed_once, with_finding


def _random_row(rng: Generator, size: int, first: int, filled: float = 0.6) -> str:
    return "".join("BW"[(first + n) % 2] if rng.random() < filled else "." for n in range(size))


def _mixed_row(rng: Generator, size: int) -> str:
    """A row whose colours need not alternate."""
    return "".join(rng.choice(list("BW."), size, p=[0.3, 0.3, 0.4]))


def _is_jump(row: str, start: int, end: int, colour: str) -> bool:
    path = row[start : end + 1] if start < end else row[end : start + 1][::-1]
    return bool(re.fullmatch(r"B(W\.)+" if colour == "B" else r"W(B\.)+", path))


def _pairs(call: Call) -> list[tuple[int, ...]]:
    if isinstance(call.raw, set | frozenset):  # any order will do, so a set will too
        call.raw = list(call.raw)
    return [tuple(pair) for pair in call.array(None, 2, whole=True).tolist()]


def _distraction(row: str, start: int, end: int, function: Function) -> str:
    """Is a missing jump found once stones that play no part in it are gone?"""
    colour = row[start]
    alone = "".join("." if s == colour and k != start else s for k, s in enumerate(row))
    behind = start - (1 if end > start else -1)
    one_way = "".join("." if k == behind else s for k, s in enumerate(row))
    for simpler, why in (
        (alone, f"where no other {colour} stands. Try every stone, each from its own column"),
        (one_way, "with nothing on the stone's other side. Try both ways, each from the start"),
    ):
        if any(same(jump, (start, end)) for jump in function(simpler, colour)):
            return f"It is found in {simpler!r}, {why}."
    if any(same(jump, (start + 3, end + 3)) for jump in function(f"...{row}...", colour)):
        return "It is found with more squares at the row's ends. Stones near an edge jump too."
    return ""


def _expect_jumps(answer: Answer, row: str, colour: str) -> None:
    span = range(len(row))
    jumps = {(start, end) for start in span for end in span if _is_jump(row, start, end, colour)}
    call = answer(row, colour)
    given = _pairs(call)
    expected = str(sorted(jumps))
    for start, end in sorted(set(given) - jumps):
        if given and {(a - 1, b - 1) for a, b in given} == jumps:
            why = "Columns count from 0, not from 1."
        elif start not in span or end not in span:
            why = f"{(start, end)} leaves the board."
            why += " Beware: row[-1] is the last square." * (min(start, end) < 0)
        elif row[start] != colour:
            why = f"{(start, end)} starts on {row[start]!r}. Only a {colour} can jump."
            if (end, start) in jumps - set(given):
                why = f"{(start, end)} is backwards. A jump is (start, end)."
            elif any((first, start) in jumps for first, last in jumps - set(given) if last == end):
                why += " Every landing of a multi-jump keeps its first start."
        elif abs(end - start) % 2:
            why = f"{(start, end)} ends on the wrong square: each hop goes two columns."
        elif row[end] != ".":
            why = f"{(start, end)} lands on a stone. A hop needs an empty square behind its enemy."
        elif abs(end - start) == 2:
            over = row[(start + end) // 2]
            why = f"{(start, end)} jumps over {over!r}. A hop must go over an enemy."
        else:
            why = f"{(start, end)} includes a hop that cannot be made, and a jump ends before such "
            why += "a hop. Every hop needs an enemy to jump and an empty square behind it."
        call.fail(expected, why)
    for start, end in sorted(jumps - set(given), key=lambda jump: abs(jump[0] - jump[1])):
        step, side = (1, "right") if end > start else (-1, "left")
        hop = f"...{row[start]}{row[start + step]}...."
        hop = hop if end > start else hop[::-1]
        wider = _pairs(answer(f".{row}.", colour))
        why = ""
        if not answer(hop, colour).value:  # not even in the middle of an empty row
            why = f"No jump to the {side} is found for {colour}, even on the row {hop!r}."
            other = "W" if colour == "B" else "B"
            if answer(hop.translate(str.maketrans("BW", "WB")), other).value:
                why = (
                    f"That jump is found for {other} but not for {colour}. Either may be the enemy."
                )
        elif end in (0, len(row) - 1) and (start + 1, end + 1) in wider:
            why = "A stone may land on the first or the last column too."
        elif distraction := probed(answer, partial(_distraction, row, start, end)):
            why = distraction
        elif (span[~start], span[~end]) in _pairs(answer(row[::-1], colour)):
            why = f"It is found in the mirrored row. Jumps to the {side} follow the same rules."
        elif abs(end - start) > 4 and (start, end - 2 * step) in given:
            why = "It stops after two hops or more. A stone may jump again as often as it can."
        elif abs(end - start) > 2:
            why = "After landing, a stone may jump again in the same direction."
        elif any(first == start and (last - start) * (end - start) > 0 for first, last in given):
            why = "A stone may stop at any landing, so each is a jump of its own."
        call.fail(expected, f"{(start, end)} is missing. {why}")
    call.require(len(set(given)) == len(given), expected, "Give each jump once.")


class TestRowJumps(Exercise):
    name = "konane_row_jumps"
    forbidden = ("from_text",)
    hints = (
        "Take each stone of `colour` in turn, and each of the two steps, -1 and +1.",
        "A hop ends at start + 2 * step. Check that this is on the board before you look at it, "
        "then that it is empty and that the square before it holds an enemy.",
        "Put that test in a while loop: note the jump, add 2 * step to the end, and test again.",
    )

    def test_single(self, answer: Answer) -> None:
        """single jumps, both ways, for either colour"""
        for row, colour in (("BW..", "B"), ("..BW", "W"), ("..BW..", "W"), ("B...", "B")):
            _expect_jumps(answer, row, colour)

    def test_edges(self, answer: Answer) -> None:
        """no jump off the board, or onto a stone"""
        for row, colour in (("BW.W", "B"), ("WB..", "B"), ("BWB.", "B"), ("B..W", "W")):
            _expect_jumps(answer, row, colour)
        for row, colour in (("BB.", "B"), (".WW", "W"), ("BWW.", "B"), ("B", "B")):
            _expect_jumps(answer, row, colour)

    @points(2)
    def test_multiple(self, answer: Answer, rng: Generator) -> None:
        """each landing of a multi-jump"""
        for row in (".WBW.W..", "BW.W.W..", "BWBW.W..", "BW...W..", "..W.W.WB"):
            _expect_jumps(answer, row, "B")
        for n in range(60):
            _expect_jumps(answer, _random_row(rng, 4 + 2 * (n % 3), n // 2), "BW"[n % 2])
        for row in ("BW.B.", "BW.W.W.W.W.W.", *(_mixed_row(rng, 9) for _ in range(10))):
            _expect_jumps(answer, row, "B")
            _expect_jumps(answer, row[::-1].translate(str.maketrans("BW", "WB")), "W")


MISPLAYS = {
    "sign": "A branch's value is its worth to the opponent, so change its sign.",
    "leaf": "A number is already its worth to whoever moves there. Keep its sign.",
    "worst": "That takes the worst move. After changing the sign, take the highest.",
    "zero": "The best so far starts at 0, but every move may be worth less.",
    "stuck": "A player who cannot move has lost: [] is worth -math.inf, not 0.",
    "won": "A player who cannot move has lost: [] is worth -math.inf.",
    "last": "That takes the last of equal moves. A player takes of equals the first.",
    "resign": "Even a player whose every move loses takes one: the first.",
    "stale": "That follows the line of the last branch, not of the best one.",
}


def _play(tree: Any, slip: str = "") -> tuple[float, list[int]]:
    """The value and the best line, by the rules or with one of them broken."""
    if not isinstance(tree, list):
        return -tree if slip == "leaf" else tree, []
    if not tree:
        return {"zero": 0, "stuck": 0, "won": math.inf}.get(slip, -math.inf), []
    replies = [_play(branch, slip) for branch in tree]
    values = [value if slip == "sign" else -value for value, _ in replies]
    best = min(values) if slip == "worst" else max(values)
    if (slip == "zero" and best <= 0) or (slip == "resign" and best == -math.inf):
        return 0 if slip == "zero" else best, []
    move = [k for k, value in enumerate(values) if value == best][-1 if slip == "last" else 0]
    return best, [move, *replies[-1 if slip == "stale" else move][1]]


def _alternating(tree: Any, stuck: float, pick: Any = max) -> float:
    """The value if every number were for the first player. `stuck` is for the second's []."""
    if not isinstance(tree, list):
        return tree
    other = min if pick is max else max
    values = (_alternating(branch, stuck, other) for branch in tree)
    return pick(values, default=-math.inf if pick is max else stuck)


def _of_values(function: Function) -> str:
    return first_failing(lambda tree: function(tree)[0], lambda tree: _play(tree)[0], causes.TREES)


def _of_lines(function: Function) -> str:
    stages = [(what, trees, "") for what, trees, _ in causes.TREES]
    found = first_failing(lambda tree: function(tree)[1], lambda tree: _play(tree)[1], stages)
    return found and f"{found} A line is the best move's index, and then that branch's own line."


def _random_tree(rng: Generator, depth: int, fewest: int) -> Any:
    if depth == 0 or rng.random() < 0.15:
        return int(rng.integers(-5, 6))
    return [_random_tree(rng, depth - 1, fewest) for _ in range(rng.integers(fewest, 4))]


def _expect_line(answer: Answer, tree: Any, with_moves: bool = True) -> None:
    value, moves = answer(tree).parts(2, "a pair: the value, and a list of moves")
    (right, line), played = _play(tree), [(_play(tree, s), why) for s, why in MISPLAYS.items()]
    slips: list[tuple[Any, str]] = [(wrong[0], cause) for wrong, cause in played]
    whose = "A number is for whoever moves there, not for the first player."
    slips += [(_alternating(tree, stuck), whose) for stuck in (math.inf, -math.inf)]
    why = "The value is what the player who moves first can be sure of."
    value.expect(right, with_finding(why, answer, value.raw, right, _of_values), slips=slips)
    if with_moves and same(value.raw, right):
        slips = [(wrong[1], f"Look at the moves. {cause}") for wrong, cause in played]
        slips += [
            (line[:1], "Go on to the end: add the best line of the branch that you chose."),
            (line[::-1], "The line is backwards. The first move comes first."),
            ([move + 1 for move in line], "Moves count from 0."),
        ]
        why = "Each player takes the best move, and of equals the first."
        moves.expect(line, with_finding(why, answer, moves.raw, line, _of_lines), slips=slips)


class TestBestLine(Exercise):
    name = "konane_best_line"
    hints = (
        "A number is its own value, with no moves. For a list, call the function on each branch.",
        "A branch's value is for the opponent, so its negative is yours. Keep the best so far, "
        "with its line: this move, followed by the branch's own line.",
        "Start from (-math.inf, []). Take a branch if it is the first, or strictly better.",
    )

    def test_value(self, answer: Answer, rng: Generator) -> None:
        """the minimax value"""
        for tree in ([4, -2], [[3, 9], [7, 5]], 6, *(_random_tree(rng, 3, 1) for _ in range(20))):
            _expect_line(answer, tree, with_moves=False)
        for tree in ([1.5, 2], [[0.25, 0.5], -0.125], [0, 1], [3e12, 2e12]):
            _expect_line(answer, tree, with_moves=False)

    @points(2)
    def test_line(self, answer: Answer, rng: Generator) -> None:
        """the moves of both players, the first among equals"""
        for tree in ([4, -2], [[3, 9], [7, 5]], [[1, 2], [4, 6]], [[2, 2], [2, 2]], 6):
            _expect_line(answer, tree)
        for _ in range(20):
            _expect_line(answer, _random_tree(rng, 4, 1))

    def test_stuck(self, answer: Answer, rng: Generator) -> None:
        """whoever cannot move has lost"""
        for tree in ([], [3, []], [[[]], [[]]], *(_random_tree(rng, 4, 0) for _ in range(20))):
            _expect_line(answer, tree)


SWAPPED = {"up": "left", "left": "up", "down": "right", "right": "down"}
FALSE_THREATS = [  # E is an enemy, O a stone of the victim's colour, and # off the board
    (r".(\.O)*E", "The attacker needs an empty square to land on."),
    (r".E", "The attacker needs an empty square to land on, and may start further off."),
    (r"[^#](\.O)*E", "The attacker needs an empty square to land on."),
    (r"[.#](\.O)*E", "The attacker cannot land off the board."),
    (r"\.(.O)*E", "Each earlier hop needs an empty square to land on too."),
    (r"\.(\..)*E", "Each earlier hop needs a stone to jump over."),
    (r"\.(\.O)*E|\.(\.O)*O", "Only a stone of the other colour can attack."),
    (r"\.(\.[OE])*E", "The attacker cannot jump a stone of its own colour on its way."),
    (r"\.\.*E", "The attacker cannot slide over empty squares. Each hop jumps a stone."),
    (r"\.(..)*E", "Each earlier hop needs a stone to jump over, and an empty square behind it."),
]


def _expect_threats(answer: Answer, rows: list[str], row: int, column: int) -> None:
    enemy = "W" if rows[row][column] == "B" else "B"
    down = "".join(line[column] for line in rows)
    reach = {}  # for each side, how far off the attacker is
    for line, at, ends in ((rows[row], column, ("left", "right")), (down, row, ("up", "down"))):
        for start in range(len(line)):
            end = at + (1 if start < at else -1)
            if 0 <= end < len(line) and _is_jump(line, start, end, enemy):
                reach[ends[start > at]] = abs(start - at)
    opposite = {"left": "right", "right": "left", "up": "down", "down": "up"}
    near = {side for side in reach if reach[side] == 1}

    def sides(pattern: str, wrap: bool = False) -> set[str]:
        """The sides whose squares fit: the landing, and then those towards the attacker."""
        size, found = len(rows), set()
        for side, (dr, dc) in SIDES.items():
            places = [(row + k * dr, column + k * dc) for k in (-1, *range(1, size))]
            squares = [
                rows[r][c] if -size * wrap <= min(r, c) and max(r, c) < size else "#"
                for r, c in places
            ]
            line = "".join({enemy: "E", rows[row][column]: "O"}.get(s, s) for s in squares)
            found |= {side} if re.match(pattern, line) else set()
        return found

    call = answer(rows, row, column)
    why = "Each hop of an attacker needs a stone to jump, and an empty square to land on."
    if not same(call.raw, set(reach)):
        why = f"{why}\n{probed_once(answer, causes.of_threats)}".strip()
    call.expect(
        set(reach),
        why,
        slips=[
            ({opposite[side] for side in reach}, "Name the side that the attacker comes from."),
            (near, "The attacker may start further off and capture other stones on its way."),
            (
                {s for s in reach if reach[s] <= 3},
                "The attacker may make any number of hops first.",
            ),
            (
                {SWAPPED[side] for side in reach},
                "Rows and columns are swapped: a row is up or down.",
            ),
            (set(reach) & {"left", "right"}, "Attacks from above and below are missed."),
            (set(reach) & {"up", "down"}, "Attacks from the left and the right are missed."),
            *((sides(pattern), cause) for pattern, cause in FALSE_THREATS),
            (sides(r"\.(\.O)*E", wrap=True), "An index of -1 wraps round to the far side."),
        ],
    )


def _turned(top: str, column: int) -> list[tuple[list[str], int, int]]:
    """A board with stones in its top row only, in four orientations."""
    blank, last = ["." * len(top)] * (len(top) - 1), len(top) - 1
    across = [([top, *blank], 0, column), ([*blank, top[::-1]], last, last - column)]
    return across + [(["".join(line) for line in zip(*rows)], c, r) for rows, r, c in across]


class TestThreats(Exercise):
    name = "konane_threats"
    forbidden = ("classify", "from_text")
    hints = (
        "Write a helper that says what stands so many steps from the stone towards a side, and "
        'gives "#" off the board. The square one step the other way must be empty.',
        "Walk towards the attacker. If the neighbour is an enemy, that is a threat. If it is "
        "empty, an enemy could land there by jumping a stone of yours just beyond it.",
        "Start at steps = 1. While that square is empty and the next holds your colour, add 2. "
        "The side is a threat if you stop on an enemy.",
    )

    def test_neighbours(self, answer: Answer) -> None:
        """a neighbour with somewhere to land"""
        for top, column in (("BW..", 1), ("BWB.", 1), ("BWB.", 2), ("BW..", 0), ("..BW", 3)):
            for case in _turned(top, column):
                _expect_threats(answer, *case)
        for case in _turned("WW.", 1):
            _expect_threats(answer, *case)

    def test_multiple(self, answer: Answer) -> None:
        """an attacker that needs several jumps"""
        for top, column in (("BW.W.W", 3), ("BW.W.W..", 5), ("B..W..", 3), ("BW.W.W", 5)):
            for case in _turned(top, column):
                _expect_threats(answer, *case)
        for top, column in (("BB.W.", 3), ("WW.W.", 3), ("WB.B.B.B.B.", 9)):
            for case in _turned(top, column):
                _expect_threats(answer, *case)

    @points(2)
    def test_any_board(self, answer: Answer, rng: Generator) -> None:
        """every stone of a random board"""
        boards = [[_random_row(rng, size, n, 0.55) for n in range(size)] for size in (4, 6, 8, 8)]
        for rows in *boards, [_mixed_row(rng, 7) for _ in range(7)]:
            for row, column in np.ndindex(len(rows), len(rows)):
                if rows[row][column] != ".":
                    _expect_threats(answer, rows, row, column)


def _reigns(beats: np.ndarray, challengers: list[int], guards: slice, rule: Any = all) -> list[int]:
    champions = challengers[:1]
    for challenger in challengers[1:]:
        champions += [challenger] * rule(beats[challenger, champions[guards]])
    return champions


def _oldest(wins: np.ndarray) -> bool:
    return bool(wins[0])


def _on_average(rates: np.ndarray) -> bool:
    return bool(rates.mean() > 0.5)


def _expect_reigns(answer: Answer, rates: np.ndarray, challengers: list[int], memory: int) -> None:
    beats, recent = rates > 0.5, slice(-memory, None)
    slips: dict[str, tuple[Any, ...]] = {
        "A tie does not take the title.": (rates >= 0.5, recent),
        "win_rates[a, b] is a's share: the challenger is the row.": (beats.T, recent),
        "Only the latest champion decides. Earlier champions guard the title too.": (
            beats,
            slice(-1, None),
        ),
        "Only the last `memory` champions count.": (beats, slice(None)),
        "The guards are the last `memory` champions, not the first.": (beats, slice(memory)),
        "That is one guard too many.": (beats, slice(-memory - 1, None)),
        "That is only the oldest of the guards. Each must be beaten.": (beats, recent, _oldest),
        "Beating one guard is not enough. A challenger must beat them all.": (beats, recent, any),
        "That averages over the guards. Each must be beaten.": (rates, recent, _on_average),
    }
    right = _reigns(beats, challengers, recent)
    others = [
        (right[1:], "The first challenger is a champion too."),
        (
            _reigns(beats, [0, *challengers[1:]], recent),
            "The first champion is the first of `challengers`, who need not be player 0.",
        ),
        (right[-memory:], "That is only the last `memory` champions. Return them all."),
        (right[-1], "That is only the last champion. Return them all."),
        (list(dict.fromkeys(right)), "A player may reign more than once."),
        (
            [c for k, c in enumerate(challengers) if all(beats[c, challengers[:k][recent]])],
            "The guards are the last champions, not the last challengers.",
        ),
    ]
    call = answer(rates, challengers, memory)
    why = "A challenger must beat every one of the last `memory` champions."
    call.expect(
        right,
        with_finding(why, answer, call.raw, right, causes.of_guards),
        slips=[(_reigns(b, challengers, *rest), why) for why, (b, *rest) in slips.items()] + others,
    )


class TestGauntlet(Exercise):
    name = "konane_gauntlet"
    hints = (
        "Keep a list of champions, which starts with the first challenger.",
        "champions[-memory:] is the last `memory` of them, or all of them if there are fewer.",
        "A challenger joins the list if its rate against each of those is above one half. "
        "all(...) asks that in one go.",
    )
    loop = np.array([[0.5, 0.3, 0.7], [0.7, 0.5, 0.4], [0.3, 0.6, 0.5]])

    def test_no_memory(self, answer: Answer) -> None:
        """with a memory of 1, a win over the champion is enough"""
        for challengers in ([0, 1, 2, 0], [2], [0, 2, 1], [1, 1, 2]):
            _expect_reigns(answer, self.loop, challengers, 1)

    def test_memory(self, answer: Answer) -> None:
        """a longer memory stops the loop"""
        for memory in (2, 5):
            _expect_reigns(answer, self.loop, [0, 1, 2, 0], memory)

    def test_any_table(self, answer: Answer, rng: Generator) -> None:
        """works on any table"""
        _expect_reigns(answer, np.array([[0.5, 0.499], [0.501, 0.5]]), [0, 1, 0], 1)
        for memory in (1, 2, 3, 20) * 5:
            edges = np.triu(rng.choice([-0.25, 0, 0.25], size=(7, 7), p=[0.45, 0.1, 0.45]), 1)
            _expect_reigns(answer, 0.5 + edges - edges.T, rng.integers(7, size=25).tolist(), memory)


def _expect_parent(answer: Answer, children: np.ndarray, margins: np.ndarray) -> None:
    winners, weights = children[margins > 0], margins[margins > 0]
    total = weights @ winners
    slips = [
        (winners.mean(axis=0), "Weight each winner by its margin."),
        (total, "Divide by the sum of the weights."),
        (total / len(winners), "Divide by the sum of the weights, not by their number."),
        (total / weights.sum() / len(winners), "That divides twice. Add up the weighted shares."),
        (total / len(children), "Divide by the sum of the weights, not by the children."),
        (total / abs(margins).sum(), "Divide by the winners' margins only."),
        (abs(margins) @ children / abs(margins).sum(), "A child that lost has a weight of 0."),
        (children.mean(axis=0), "That is the plain mean of all. Weight each winner by its margin."),
        (children[margins.argmax()], "That is the best child alone. Average all the winners."),
        (winners.sum(axis=0) / weights.sum(), "Multiply each winner's genes by its margin."),
        (winners[-1] * weights[-1] / weights.sum(), "That is the last winner only. Add them up."),
        (total.sum() / weights.sum(), "That adds up all the genes. Sum along axis=0 only."),
        ((total + 0.5) / weights.sum(), "The sum starts from 0, not from the parent's genes."),
        (winners.sum(axis=1) * weights / weights.sum(), "That sums each row. Sum along axis=0."),
    ]
    if margins.sum():
        slips.append((margins @ children / margins.sum(), "A child that lost has a weight of 0."))
        slips.append((total / margins.sum(), "Divide by the winners' margins only."))
    if len(winners) == children.shape[1]:
        across = (winners * weights).sum(axis=0) / weights.sum()
        slips.append((across, "That weights the columns. weights[:, None] weights the rows."))
    call, right = answer(np.full(children.shape[1], 0.5), children, margins), total / weights.sum()
    why = "The result is the mean of the winners, each weighted by its margin."
    call.expect(right, with_finding(why, answer, call.raw, right, causes.of_shares), slips=slips)


class TestNextParent(Exercise):
    name = "konane_next_parent"
    hints = (
        "First make a weight for each child: its margin if that is positive, and otherwise 0.",
        "weights[:, None] is a column, so children * weights[:, None] scales each row.",
        "Add the scaled rows up, and divide by the sum of the weights. If that sum is 0, nobody "
        "won.",
    )

    def test_winners(self, answer: Answer, rng: Generator) -> None:
        """a wider win counts for more"""
        _expect_parent(answer, np.array([[0, 0.9], [0.6, 0]]), np.array([2, 4]))
        _expect_parent(answer, rng.uniform(-1, 1, (5, 3)), 2 * rng.integers(1, 6, size=5))

    def test_losers(self, answer: Answer, rng: Generator) -> None:
        """ties and losses do not count"""
        _expect_parent(answer, np.array([[0, 0.9], [0.6, 0], [1, 1]]), np.array([2, 4, -2]))
        _expect_parent(answer, np.array([[0, 0.9], [0.6, 0], [1, 1]]), np.array([1, -4, 3]))
        for count in (1, 4, 30):
            margins = np.append(2 * rng.integers(-5, 6, size=count - 1), 2)
            _expect_parent(answer, rng.uniform(-1, 1, (count, 18)), margins)

    def test_no_winner(self, answer: Answer, rng: Generator) -> None:
        """the parent stays if no child wins"""
        for margins in ([0, 0, 0], [-2, 0, -4]):
            parent, children = rng.uniform(-1, 1, 2).round(1), rng.uniform(-1, 1, (3, 2)).round(1)
            why = "With no winner there is nothing to average: keep the parent."
            answer(parent, children, np.array(margins)).expect(parent, why)
