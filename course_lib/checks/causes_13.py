"""Probes for lesson 13: small calls that show which part of a failed answer is wrong."""

from itertools import combinations

import numpy as np

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function, Stage

SIDES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

TREES: list[Stage] = [
    ("for a number alone", [(6,), (-3,), (1.5,)], "A number is its own value, with no moves."),
    ("for a position worth 0", [(0,)], "0 is a number like any other, not an empty list."),
    ("with one move", [([-4],)], "The branch's value changes sign."),
    (
        "when the only move is a bad one",
        [([4],), ([4e12],)],
        "That move is taken, and its value counts however low it is: only -math.inf is lower.",
    ),
    (
        "with a choice of moves",
        [([4, -2],), ([-2, 4],), ([3, -5, 1],), ([5, 7, 2],), ([0, 1],)],
        "Try every move, and keep the highest value after the change of sign.",
    ),
    (
        "when the opponent replies",
        [([[4]],), ([[3, 9], [7, 5]],), ([[7, 5], [3, 9]],)],
        "Each branch is a game of its own, in which the opponent takes the best move too.",
    ),
    (
        "when the tree is deeper, or its branches differ in depth",
        [([[[4]]],), ([1, [3, 9]],), ([[3, 9], -5],), ([[[1, 2], [5, 4]], [[[6]]]],)],
        "Any branch may be a number or a list, and the sign changes at every level.",
    ),
    (
        "when a player cannot move",
        [([],), ([3, []],), ([[[]], 3],)],
        "[] is worth -math.inf to the player who is stuck, so math.inf to the one before.",
    ),
]


def of_threats(function: Function) -> str:
    """Attacks on a stone in the middle of an empty board: each side, colour, length and pair."""

    def found(lines: dict[str, str], swap: bool = False) -> set[str]:
        """`lines` has the squares from the white stone outwards, for some sides."""
        board = np.full((13, 13), ".")
        board[6, 6] = "W"
        for side, line in lines.items():
            for k, square in enumerate(line, start=1):
                board[6 + k * SIDES[side][0], 6 + k * SIDES[side][1]] = square
        colours = str.maketrans("BW", "WB" if swap else "BW")
        return set(function(["".join(row).translate(colours) for row in board], 6, 6))

    if alone := found({}):
        return f"It gives {show(alone)} for a stone that is alone. An empty square attacks nothing."
    white, black = ([s for s in SIDES if found({s: "B"}, swap) != {s}] for swap in (False, True))
    if {len(white), len(black)} == {0, len(SIDES)}:
        colour = "white" if white else "black"
        return f"It fails whenever the stone is {colour}. The enemy depends on the stone's colour."
    if white:
        given = ", ".join(f"{show(found({side: 'B'}))} for {side!r}" for side in white)
        return f"With just one enemy, next to the stone on an empty board, it gives {given}."
    for a, b in combinations(SIDES, 2):
        if np.dot(SIDES[a], SIDES[b]) == 0 and found({a: "B", b: "B"}) != {a, b}:
            return f"It finds {a!r} alone and {b!r} alone, but not both. Collect every side."
    for a, b in ("up", "left"), ("left", "up"), ("down", "right"), ("right", "down"):
        if any(found({a: "B", b: line}) != {a} for line in ("W", ".W")):
            return f"A harmless stone on the side {b!r} changes the result. Each side stands alone."
    for side, behind in ("up", "down"), ("down", "up"), ("left", "right"), ("right", "left"):
        if side in found({side: "B", behind: "W"}) or side not in found({side: "B", behind: ".W"}):
            return (
                f"For an enemy on the side {side!r}, it misjudges the landing. That is the square "
                "next to the stone on the opposite side, and it must be empty."
            )
    for row, column in (0, 1), (1, 0), (2, 1), (1, 2):
        rows = [
            "".join("W" if (r, c) == (row, column) else "." for c in range(3)) for r in range(3)
        ]
        if len(function(rows, row, column)):
            return f"It sees a threat in {rows}. A square off the board is not an enemy."
    for hops in 2, 3:
        if missed := [s for s in SIDES if found({s: ".W" * (hops - 1) + "B"}) != {s}]:
            return (
                f"It finds an enemy next to the stone, but not one that needs {hops} hops, from "
                f"{show(missed)}. Between them, an empty square and a stone of yours take turns."
            )
    for line in ".B", "..B", "WB", ".BB", "WWB", "..W.B", ".W.B":
        if any(found({side: line}) for side in SIDES):
            return (
                f"It sees a threat to the first stone of {'W' + line!r}, but that B cannot hop "
                "there. Each hop goes over one enemy, onto the empty square straight behind it."
            )
    for side, rows, at in (
        ("left", ["BW.", "...", "..."], (0, 1)),
        ("right", ["...", "...", ".WB"], (2, 1)),
        ("up", ["..B", "..W", "..."], (1, 2)),
        ("down", ["...", "W..", "B.."], (1, 0)),
    ):
        if side not in function(rows, *at):
            return (
                f"It is right in the middle of a board, but misses {side!r} in {rows}. The first "
                "and the last row and column are on the board too."
            )
    return ""


def of_guards(function: Function) -> str:
    """Which rate takes the title, which champions guard it, and what follows a lost challenge."""

    def reigns(rates: np.ndarray, challengers: list[int], memory: int) -> list[int]:
        return list(function(rates, challengers, memory))

    def ladder(players: int) -> np.ndarray:
        """Everybody beats all those with lower numbers."""
        return 0.5 + 0.25 * np.sign(np.subtract.outer(range(players), range(players)))

    if not same(got := reigns(ladder(3), [2], 1), [2]):
        return f"The challengers [2] give {show(got)}. The first is champion at once, and once."
    if reigns(ladder(3), [0, 1, 2], 1) == [0, 1] and reigns(ladder(2), [0, 1], 1) == [0]:
        return "The last of the challengers never takes the title, even if it beats everybody."
    for rate in 0.75, 0.25, 0.5, 0.501:
        got = reigns(np.array([[0.5, 1 - rate], [rate, 0.5]]), [0, 1], 1)
        if got != [0, 1][: 1 + (rate > 0.5)]:
            return (
                f"When player 1 wins a share of {rate} against the only champion, 0, with a memory "
                f"of 1, it gives {show(got)}. Exactly those who win more than half join the list."
            )
    if (got := reigns(ladder(4), [1, 0, 3], 1)) != [1, 3]:
        return (
            f"When 0 loses to the champion 1, and then 3 beats both, it gives {show(got)}. "
            "A lost challenge changes nothing, and the next challenger starts afresh."
        )
    for count, memory in (3, 1), (5, 3), (3, 3), (2, 3), (3, 5):
        players, guards = list(range(count + 1)), []
        if (got := reigns(ladder(count + 1), players, memory)) != players:
            return (
                f"When each of {players} beats all before it, with a memory of {memory}, "
                f"it gives {show(got)}. All of them become champion."
            )
        for champion in range(count):
            rates = ladder(count + 1)
            rates[count, champion], rates[champion, count] = 0.25, 0.75
            guards += [champion] * (count not in reigns(rates, players, memory))
        if guards != players[:-1][-memory:]:
            return (
                f"After the champions {players[:-1]}, with a memory of {memory}, one loss must "
                f"stop a challenger if it is to any of {players[:-1][-memory:]}. In your "
                f"function, the champions who can stop it alone are {guards}."
            )
    if reigns(ladder(3)[[0, 2, 1]][:, [0, 2, 1]], [0, 2, 1], 2) != [0, 2, 1]:
        return "It is right only while the players come in the order of their numbers."
    return ""


def of_shares(function: Function) -> str:
    """Give each child, and the parent, a gene of its own: the result shows each one's share."""
    for margins in map(np.array, ([2, 6], [1, 3, 4], [2, 0, 6], [-2, 2, 6], [1, -8, 3], [0, 2, 0])):
        *children, parent = np.eye(len(margins) + 1)
        got = np.array(function(parent, np.array(children), margins.copy()), dtype=float)
        shares, won = got[:-1], margins > 0
        right = margins * won / margins[won].sum()
        if same(got, [*right, 0]):
            continue
        if got.shape != (len(margins) + 1,) or not np.isfinite(got).all():
            return ""
        opening = f"With the margins {show(margins)}"
        if same(got, np.eye(len(got))[-1]):
            return f"{opening} it keeps the parent. One child that won is enough to replace it."
        if got[-1]:
            return f"{opening} it mixes the parent's genes in. Only the children count."
        if not shares.any():
            return f"{opening} every gene comes out as 0. The winners' shares are fractions."
        if shares[~won].any():
            fault = f"A child that {'lost' if shares[margins < 0].any() else 'tied'} gets a share."
        elif not shares[won].all():
            fault = "A child that won is left out."
        elif same(shares / shares.sum(), right):
            fault = "They must add up to 1: divide once, by the winners' total margin."
        else:
            fault = "Each winner's share must be in proportion to its own margin."
        shown = f"{show(shares.round(3))}, not {show(right.round(3))}"
        return f"{opening} it gives the children the shares {shown}. {fault}"
    return ""
