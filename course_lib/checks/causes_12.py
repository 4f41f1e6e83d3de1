"""Models of mistakes and probes for lesson 12, which show what a failed answer really does."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, permutations
from typing import Any

import numpy as np

from course_lib.checks.api import show
from course_lib.checks.stages import Function

Dice = tuple[int, ...]
Box = Callable[[Dice], int]

CHOICES: dict[str, Callable[[dict[str, Any]], str]] = {
    "whose name comes last in the alphabet: it compares the names, not the scores": max,
    "whose name comes first in the alphabet: it compares the names, not the scores": min,
    "that is listed first, whatever the scores": lambda scores: next(iter(scores)),
    "that is listed last, whatever the scores": lambda scores: next(reversed(scores)),
}


def habit(choices: list[tuple[dict[str, Any], str]]) -> str:
    """What explains every one of these choices, each a name picked from some scores."""
    for words, pick in CHOICES.items():
        if all(pick(scores) == name for scores, name in choices):
            return words
    lowest = all(scores[name] == min(scores.values()) for scores, name in choices)
    return "with the lowest score, not the highest" * lowest


def of_winner(function: Function) -> str:
    """Who wins an audition that has no luck in it?"""
    choices = []
    for names in permutations(["bold", "shy", "wild"]):
        for means in permutations([210.0, 220.0, 230.0]):
            scores = dict(zip(names, means))

            def play(name: str, seed: int, scores: dict[str, float] = scores) -> float:
                return scores[name]

            choices.append((scores, function(list(names), play, np.random.default_rng(0))[0]))
    if found := habit(choices):
        return f"It always picks the candidate {found}."
    for scores, name in choices:
        if scores[name] < max(scores.values()):
            return f"Even from the means {scores}, with no luck in them, it picks {name!r}."
    return ""


def of_games(function: Function) -> str:
    """How the result responds to each thing in turn, where it is too large for rounding to show."""
    gaps, scores = np.array([10.0, 30, -10]), np.array([200.0, 170, 260])

    def games(gaps: np.ndarray, scores: np.ndarray = scores, margin: float = 0.1) -> float:
        return float(function(scores + gaps, scores, margin))

    base, right = games(gaps), (1.96 * 20 / 0.1) ** 2
    changes = [
        (games(gaps, scores * [1, 3, 2]), 1, "Other scores with the same differences"),
        (games(gaps + 25), 1, "Adding 25 to every difference, which keeps their spread,"),
        (games(gaps, margin=0.05), 4, "Halving the margin"),
        (games(2 * gaps), 4, "Doubling the spread of the differences"),
    ]
    counts = [games(gaps, margin=margin) for margin in np.linspace(3, 3.05, 6)]
    if len(set(counts)) == 1 and counts[0] > 171 and counts[0] != games(gaps, margin=9):
        return (
            f"For a deviation of 20 it gives {counts[0]:g} for every margin from 3 to 3.05, where "
            "171 down to 166 are enough. Any whole number of games can be the smallest."
        )
    for changed, factor, change in changes:
        if abs(changed - factor * base) > 2 * factor:
            effect = "change nothing" if factor == 1 else f"take {factor} times as many games"
            return f"{change} must {effect}, but your result goes from {base:g} to {changed:g}."
    longer = games(np.array([30.0, 30, 10, -10, -10]), np.full(5, 200.0))
    if abs(longer - base) > 2:
        return (
            f"Two pilots of 3 and 5 games, both with a deviation of 20, give {base:g} and "
            f"{longer:g}. Only the deviation counts, with ddof=1, and not the pilot's length."
        )
    if abs(base - right) > 2:
        return (
            f"For a deviation of 20 and a margin of 0.1 it gives {base:g}, as if the part "
            f"1.96 * deviation were {0.1 * abs(base) ** 0.5:.4g} and not 39.2."
        ) * (base > 1)
    for margin, needed in (3, 171), (4, 97):
        if (got := games(gaps, margin=margin)) != needed:
            return (
                f"It is about right, but where the margin is met from {(39.2 / margin) ** 2:.2f} "
                f"games on, it gives {got:g}. The answer is the next whole number up."
            )
    if (fewest := games(gaps, margin=100)) != 1:
        return f"Where one game is enough, it gives {fewest:g}: the count starts from 1."
    return ""


def of_no_pairs(function: Function) -> str:
    """Is the result empty even where no row could strike a pair out?"""
    return (
        "Even for the single row [0, 1, 2, 3], no pair is left. The pairs in common start as "
        "all 6 of that row's, and only a row that disagrees may strike one out."
    ) * (len(function(np.array([[0, 1, 2, 3]]))) == 0)


def of_pairs(function: Function) -> str:
    """The pairs of one row by itself, and then whether each row can strike pairs out."""

    def pairs(*rows: list[int]) -> set[tuple[int, ...]]:
        return set(map(tuple, function(np.array(rows))))

    if nothing := of_no_pairs(function):
        return nothing
    for row in [0, 1, 2, 3], [2, 0, 3, 1]:
        own = set(combinations(row, 2))
        if odd := sorted(pairs(row) ^ own):
            fault = "lacks" if odd[0] in own else "holds"
            return (
                f"Even for the single row {row}, the result {fault} {show(odd[0])}. "
                "A row's pairs are each of its numbers with each number that stands later."
            )
    for count in 2, 3, 4:
        for k in range(count):
            rows = [[2, 0, 3, 1][:: -1 if place == k else 1] for place in range(count)]
            if left := pairs(*rows):
                return (
                    f"It is right for one row. When row {k} of {count} is the others backwards, "
                    f"it must strike out all 6 pairs, but the result has {len(left)}."
                )
    return ""


@cache
def _throws() -> tuple[list[Dice], np.ndarray, np.ndarray]:
    """Every five dice; the chance of each after every hold; and the holds that each allows."""
    holds = [h for n in range(5, -1, -1) for h in combinations_with_replacement(range(1, 7), n)]
    rolls, index = holds[:252], {hold: k for k, hold in enumerate(holds)}
    chances = np.eye(len(holds), len(rolls))
    for hold in holds[252:]:
        fuller = [index[tuple(sorted((*hold, face)))] for face in range(1, 7)]
        chances[index[hold]] = chances[fuller].mean(axis=0)
    allowed = [[index[h] for n in range(6) for h in combinations(dice, n)] for dice in rolls]
    return rolls, chances, np.array(allowed)


def _turn(worth: np.ndarray) -> float:
    """The mean of a well-played turn, given the worth of every five final dice."""
    _, chances, allowed = _throws()
    for _ in range(2):
        worth = (chances * worth).sum(axis=1)[allowed].max(axis=1)
    return float(chances[-1] @ worth)


@cache
def _points(box: Box) -> np.ndarray:
    return np.array([box(dice) for dice in _throws()[0]])


GREEDY = "That takes the box that pays most now, whatever it leaves. Compare points plus the rest."
WRONG_REST = "Whichever box is filled, the same one is taken out. Take out the one that was filled."
MISPLAYS = {
    "greedy": GREEDY,
    "greedy, last of equals": GREEDY,
    "greedy, best of equals": GREEDY,
    "mean": "That averages over the boxes. A player takes the best.",
    "sum": "That adds up all the boxes for one throw. A player fills only the best.",
    "stops early": "That stops when one box is left. The last box gets a turn too.",
    "worst": "That takes the worst box for the dice. A player takes the best.",
    "apart": "That adds the best points to the best rest, though they belong to different boxes.",
    "one turn": "That is one turn's points. A box is worth its points plus the turns to come.",
    "later only": "That keeps only the boxes after the chosen one. Those before it stay open too.",
    "earlier only": "That keeps only the boxes before the chosen one. Later ones stay open too.",
    "drops first": WRONG_REST,
    "drops last": WRONG_REST,
    "lone": "That values the boxes that are left one by one, each alone. Together they are worth "
    "more: they are a smaller endgame, to be solved in the same way.",
    "two turns": "That looks only one turn further. The boxes that are left are a whole endgame.",
}


def _rest(boxes: tuple[Box, ...], k: int, slip: str) -> float:
    others = boxes[:k] + boxes[k + 1 :]
    if slip == "lone":
        return sum(endgame((box,)) for box in others)
    left = {"one turn": (), "later only": boxes[k + 1 :], "earlier only": boxes[:k]}
    left |= {"drops first": boxes[1:], "drops last": boxes[:-1]}
    return endgame(left.get(slip, others), "one turn" if slip == "two turns" else slip)


@cache
def endgame(boxes: tuple[Box, ...], slip: str = "") -> float:
    """The mean points from these boxes, with perfect play or with one of the MISPLAYS."""
    if not boxes or (slip == "stops early" and len(boxes) == 1):
        return 0
    now = np.array([_points(box) for box in boxes])
    rest = np.array([[_rest(boxes, k, slip)] for k in range(len(boxes))])
    total = now + rest
    if slip.startswith("greedy"):
        order = np.arange(len(boxes))[:, None]
        ties = {"greedy": -order, "greedy, last of equals": order}.get(slip, rest)
        return _turn(np.choose((1000 * now + ties).argmax(axis=0), total))
    worth = {"mean": total.mean(0), "worst": total.min(0), "apart": now.max(0) + rest.max()}
    return _turn(worth.get(slip, total.sum(0) if slip == "sum" else total.max(0)))


def endgame_slips(boxes: tuple[Box, ...]) -> Iterator[tuple[float, str]]:
    """What each known mistake makes of these boxes."""
    yield from ((endgame(boxes, slip), cause) for slip, cause in MISPLAYS.items())
    lone = [endgame((box,)) for box in boxes]
    yield max(lone, default=0), "That is one box alone. Every box gets a turn."
    again = "That plays the first turn again and again. A used box is gone."
    yield endgame(boxes, "one turn") * len(boxes), again


def of_boxes_asked(function: Function) -> str:
    """Is one box scored in the place of all?"""
    asked: list[tuple[int, Dice]] = []

    def box(number: int) -> Box:
        def score(dice: Dice) -> int:
            asked.append((number, dice))
            return number

        return score

    function((box(1), box(2)))
    repeats = {first[0] for first, second in pairwise(asked) if first == second}
    return (
        "It scores the last box twice for the same dice, and not the other. Functions that are "
        "made in a loop all use the loop's last values, unless each is given its own."
    ) * (repeats == {2})
