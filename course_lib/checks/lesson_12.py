"""Checks and hints for lesson 12, Yahtzee."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import combinations, pairwise
from numbers import Integral
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks import causes_12 as causes
from course_lib.checks.api import Answer, Exercise, WrongAnswer, points, same
from course_lib.checks.causes_12 import Dice
from course_lib.checks.stages import probed, with_finding


def _yahtzee() -> Any:
    """The game, loaded only for the exercise that plays it."""
    return import_module("course_lib.puzzles.yahtzee")


def _legal(answer: Answer, seen: list[Any] | None = None) -> Callable[[Any, Dice, int], Any]:
    """The student's strategy, made to fail the check at its first illegal move."""

    def strategy(card: Any, dice: Dice, rolls_left: int) -> Any:
        call = answer(card, dice, rolls_left)
        move = call.value
        if isinstance(move, str) or rolls_left == 0:
            allowed = list(card.options(dice))
            why = "With no rolls left, the move must be the name of a box."
            if move in card.open_boxes:
                why = "An extra Yahtzee cannot go just anywhere: choose from card.options(dice)."
            elif isinstance(move, str):
                state = "filled already" if move in _yahtzee().BOXES else "not in yahtzee.BOXES"
                why = f"That box is {state}: choose from card.options(dice)."
            call.require(move in allowed, f"one of {', '.join(allowed)}", why)
        else:
            faces = isinstance(move, list) and all(type(face) is int for face in move)
            why = "A hold is a list of whole numbers, such as [6] or [6, 6, 6]."
            call.require(faces, "a list of faces, or a box's name", why)
            shown = all(move.count(face) <= dice.count(face) for face in move)
            why = "It holds more of a face than the dice show."
            if 0 in move:
                why = "No die shows 0. List just the faces to hold, not their places or flags."
            elif move == sorted({*move} & {*range(5)}):
                why += " A hold lists faces that are showing, not their places or faces hoped for."
            call.require(shown, f"some of {dice}", why)
        if seen is not None:
            seen.append((card, dice, rolls_left, move))
        return move

    return strategy


_PLAYED: dict[Answer, tuple[float, list[Any]]] = {}  # two checks need the same 200 games


def _keeps_the_rest(dice: Any, held: Any) -> bool:
    """Does this hold roll two or more alike, and keep every other die?"""
    rolled = Counter(dice) - Counter(held)
    return len(rolled) == 1 and 2 <= rolled.total() < 5 and rolled.keys().isdisjoint(held)


def _weakness(moves: list[Any]) -> str:
    """Where the strategy loses most, as its own moves show."""
    fills, holds = [], []
    for card, dice, rolls_left, move in moves:
        if isinstance(move, str):
            options = card.options(dice)
            fills.append((max(options.values()) - options[move], rolls_left, dice, move, options))
        else:
            holds.append((dice, move, card))
    if np.mean([fill[1] for fill in fills]) > 1.2:
        return "It mostly fills a box at once, with rolls to spare. Use all three rolls."
    if sum(_keeps_the_rest(dice, move) for dice, move, _ in holds) > len(holds) / 5:
        return "It often rerolls just its matching dice. Return the dice to hold, not to roll."
    lost, _, dice, box, options = max(fills, key=lambda fill: fill[0])
    if np.mean([fill[0] for fill in fills]) > 3:
        habit = causes.habit([(fill[4], fill[3]) for fill in fills if fill[1] == 0])
        return (
            f"It fills boxes that score little: it put {dice} in {box} for {options[box]} points, "
            f"when {max(options, key=options.get)} paid {options[box] + lost}. "
            + f"It always takes the box {habit}. " * bool(habit)
            + "Choose a box by its points, the values of card.options(dice)."
        )
    if len(holds) < 1.2 * len(fills):
        return "It often fills a box with a roll to spare, so it rarely improves its dice."
    singles = [dice.count(move[0]) > 1 for dice, move, _ in holds if len(move) == 1]
    if sum(singles) > len(holds) / 4:
        return "It holds only one of its matching dice. To keep three sixes, return [6, 6, 6]."
    if all(set(move) == {dice[-1]} for dice, move, _ in holds):
        return "It always holds the highest face, however few show it. Hold what is most frequent."
    if all(set(move) == {dice[0]} for dice, move, _ in holds):
        return "It always holds the lowest face, however few show it. Hold what is most frequent."
    rare = [
        len(move) == 1 and len(set(dice)) < 5 and dice.count(move[0]) == 1
        for dice, move, _ in holds
    ]
    if np.mean(rare) > 0.4:
        return "It often holds a lone die, and rerolls those that match. Hold the frequent face."
    sizes = np.mean([len(move) for _, move, _ in holds])
    if sizes > 4.5 or sizes < 1.2:
        return f"It holds {sizes:.1f} dice on average, so its rolls build nothing. Hold what helps."
    return _waste(holds)


def _waste(holds: list[Any]) -> str:
    """The poor holds of a fair strategy. Only those that it makes often are named."""
    yahtzee, wasted = _yahtzee(), Counter[str]()
    for dice, move, card in holds:
        options, faces = card.options(dice), set(move)
        needed = {face for face in dice if yahtzee.UPPER[face - 1] in options}
        runs = [box for box in ("large_straight", "small_straight") if box in options]
        if len(move) < 5 and (options.get("large_straight") or options.get("full_house")):
            wasted["broke up a large straight or a full house. Keep what is already made"] += 1
        elif len(faces) < 4 and any(len(yahtzee.good_dice(dice, box)) >= 4 for box in runs):
            wasted["gave up four dice of an open straight. Chase the straights when near"] += 1
        elif len(faces) >= 4 and not runs:
            wasted["held four different faces, though both straights were filled"] += 1
        elif len(faces) == 1 and needed and not faces & needed:
            wasted["collected a face whose upper box was filled. Favour the open ones"] += 1
    said = [f"In {count} holds it {what}." for what, count in wasted.most_common(2) if count >= 100]
    return " ".join(said) or "Print that simulation's .replay(0), and look for boxes that score 0."


def _expect_mean(answer: Answer, goal: int) -> None:
    if answer not in _PLAYED:
        moves: list[Any] = []
        games = _yahtzee().simulate(_legal(answer, moves), 200, rng=12, progress=False)
        _PLAYED[answer] = games.mean, moves
    mean, moves = _PLAYED[answer]
    if mean < goal:
        raise WrongAnswer(
            f"yahtzee.simulate(yahtzee_player, 200, rng=12) has a mean of {mean:.2f};"
            f" expected at least {goal}.\n{_weakness(moves)}"
        )


class TestYahtzeePlayer(Exercise):
    name = "yahtzee_player"
    forbidden = ("max_score", "count_good_dice", "optimal", "advice", "champion")
    seconds = 20
    hints = (
        "Start from the lesson's `hasty`, but use its line only when rolls_left is 0. "
        "Before that, hold the face that shows most often.",
        "Print yahtzee.simulate(yahtzee_player, 200, rng=12).replay(0) and look for zeros. "
        "A player that only collects one face rarely makes a straight.",
        "If a straight or the full house is in card.options(dice) and has four good dice, hold "
        "those. Otherwise hold the most frequent face whose upper box is still open.",
    )

    @staticmethod
    def warm_up() -> None:
        _yahtzee()

    def test_legal(self, answer: Answer, rng: Generator) -> None:
        """every move is legal, jokers included"""
        yahtzee, strategy = _yahtzee(), _legal(answer)
        yahtzee.simulate(strategy, 10, rng=rng, progress=False)
        card = yahtzee.Card().fill("yahtzee", (6,) * 5)
        for face in range(1, 7):
            strategy(card, (face,) * 5, 0)
            strategy(card.fill(yahtzee.UPPER[face - 1], (1, 2, 3, 4, 6)), (face,) * 5, 0)
        late = yahtzee.Card(entries=(None, 6, None, 12, 15, 18, 20, 0, 25, 30, None, 50, 22))
        strategy(late, (4,) * 5, 0)

    def test_fair(self, answer: Answer) -> None:
        """averages 140"""
        _expect_mean(answer, 140)

    @points(2)
    def test_good(self, answer: Answer) -> None:
        """averages 180"""
        _expect_mean(answer, 180)


SUBTRACT = "That uses the spread of the scores. Subtract game by game, and take the spread of that."


def _expect_games(answer: Answer, a: np.ndarray, b: np.ndarray, margin: float) -> None:
    def games(deviation: float, errors: float = 1.96) -> float:
        return (errors * deviation / margin) ** 2

    paired, apart = (a - b).std(ddof=1), math.hypot(a.std(ddof=1), b.std(ddof=1))
    own, other = a.std(ddof=1), b.std(ddof=1)
    unpaired = (own, other, own - other, own + other, (own + other) / 2)
    slips = [
        (
            math.ceil(games(paired)),
            "Even strategies that always differ by the same amount need one game.",
        ),
        (math.ceil(games(apart)), "That is for separate dice. Subtract game by game first."),
        (math.ceil(games((a - b).std())), "Estimate the standard deviation with ddof=1."),
        (math.ceil(games(paired, 1)), "The margin is 1.96 standard errors, not one."),
        (math.ceil(games(paired) ** 0.5), "The error falls with the square root of the games."),
        (math.floor(games(paired)), "Round up: with one game fewer the margin is missed."),
        (games(paired), "Round up to a whole number of games."),
        (round(games(paired)), "The nearest whole number can miss the margin. Round up."),
        (math.ceil(games(paired)) + 1, "That is always one game more than is needed."),
        (math.ceil(games(paired, 2)), "The margin is 1.96 standard errors, not 2."),
        (math.ceil(games(paired) / 1.96), "The 1.96 must be squared along with the rest."),
        (math.ceil(games(paired**2)), "That uses the variance. Use the standard deviation."),
        (math.ceil(games(paired) * margin), "The margin must be squared along with the rest."),
        (math.ceil(1.96 * paired / margin**2), "Only the margin is squared. Add brackets."),
        (math.ceil(games(paired) ** 0.25), "Square to undo the square root; do not take another."),
        (math.ceil(games(paired) ** 0.5) ** 2, "Square first, and round up afterwards."),
        (math.ceil(games(paired) / len(a)), "The pilot's own number of games plays no part."),
        (math.ceil(games(abs(a - b).std(ddof=1))), "The differences keep their signs: no abs()."),
        (math.ceil(games((a - b).mean())), "That uses the mean difference, not the deviation."),
        *((math.ceil(games(deviation)), SUBTRACT) for deviation in unpaired),
    ]
    slips = [(max(1, wrong), cause) for wrong, cause in slips[1:]] + slips[:1]
    why = "Solve 1.96 * deviation / sqrt(games) <= margin for the games."
    call, right = answer(a, b, margin), max(1, math.ceil(games(paired)))
    call.expect(right, with_finding(why, answer, call.raw, right, causes.of_games), slips=slips)


class TestYahtzeeGamesNeeded(Exercise):
    name = "yahtzee_games_needed"
    hints = (
        "On shared dice, the thing that you average is a - b, one difference for each game.",
        "The margin after n games is 1.96 * deviation / sqrt(n). Solve that for n.",
        "Move the square root to one side, and square both sides. Round up, and never go below "
        "one game.",
    )

    @points(2)
    def test_pilots(self, answer: Answer, rng: Generator) -> None:
        """just enough games for the margin"""
        _expect_games(answer, np.array([210, 250, 190]), np.array([200, 220, 200]), 3)
        _expect_games(answer, np.array([210, 250, 190]), np.array([200, 220, 200]), 4)
        _expect_games(answer, np.array([210.5, 250.25]), np.array([200.0, 251.75]), 0.5)
        for size in (4, 9, 30):
            a = rng.integers(150, 350, size)
            margin = round(rng.uniform(0.5, 3), 3)
            _expect_games(answer, a, a + rng.integers(-40, 40, size), margin)

    def test_no_noise(self, answer: Answer, rng: Generator) -> None:
        """one game if the gap never varies"""
        a = rng.integers(150, 350, 5)
        _expect_games(answer, a, a - 7, 1)


@dataclass
class _Table:
    """Candidates of known skill. Luck depends on the seed alone, and dwarfs the skill."""

    skill: dict[str, float]
    played: list[tuple[str, int, float]] = field(default_factory=list)

    def __call__(self, name: str, seed: int) -> float:
        known = isinstance(name, str) and name in self.skill
        if not known or not isinstance(seed, Integral) or seed < 0:
            raise WrongAnswer(
                f"play({name!r}, {seed!r}) was called; it takes a name and a whole number from 0."
            )
        mean = round(self.skill[name] + np.random.default_rng(int(seed)).normal(0, 20), 3)
        self.played.append((name, int(seed), mean))
        return mean

    def __repr__(self) -> str:
        return "play"


def _audition(answer: Answer, rng: Generator, count: int) -> tuple[Any, _Table]:
    names = ["bold", "shy", "wild", "calm", "keen", "wary"][:count]
    table = _Table(dict(zip(names, (220 + rng.permutation(count)).tolist())))
    call = answer(names, table, rng)
    name, estimate = call.parts(2, "a pair: the winner's name and its estimated mean")
    swapped = isinstance(estimate.value, str) and estimate.value in names
    why = "The name comes first, and then the estimate." * swapped
    name.require(name.value in names, "one of the names", why)
    estimate.number()
    why = f"It called play {len(table.played)} times. Play each candidate once, and keep its mean."
    if Counter(name for name, _, _ in table.played) == Counter(2 * names):
        why = "Every candidate played twice. Keep the first means, and replay only the winner."
    call.require(len(table.played) <= count + 1, f"at most {count + 1} calls of play", why)
    if count > 1 and table.played:
        idle = sorted(set(names) - {name for name, _, _ in table.played})
        why = f"play was never called for {', '.join(map(repr, idle))}."
        call.require(not idle, "every candidate to play", why)
    return call, table


def _expect_many_seeds(answer: Answer, rng: Generator) -> None:
    """With only a few seeds to draw from, the fresh games are often the old ones."""
    seeds: list[int] = []

    def play(name: str, seed: int) -> float:
        seeds.append(seed)
        return 220.0 + len(name)

    repeats = 0
    with answer.used("in 600 auditions") as audition:
        for _ in range(600):
            start = len(seeds)
            audition(["bold", "shy"], play, rng)
            repeats += len(set(seeds[start:])) == 1
    if repeats and len(set(seeds)) <= 200:
        raise WrongAnswer(
            f"In {repeats} of 600 auditions, the winner was measured on the dice that picked it.\n"
            f"All the seeds lay between {min(seeds)} and {max(seeds)}, so two draws are often "
            "equal. Draw from a far wider range."
        )


class TestYahtzeeFairAudition(Exercise):
    name = "yahtzee_fair_audition"
    debugging = True
    hints = (
        "There are two faults: one in how the winner is picked, and one in what is reported.",
        "Which dice does each candidate get? And which games chose the winner?",
        "Draw one seed for the whole audition. Then draw another, and play the winner on it.",
    )

    def test_winner(self, answer: Answer, rng: Generator) -> None:
        """the best candidate wins"""
        for count in (2, 1, *[6] * 10):
            call, table = _audition(answer, rng, count)
            best = max(table.skill, key=table.skill.__getitem__)
            why = "The winner is the one with the highest mean."
            if len({seed for _, seed, _ in table.played[:count]}) > 1:
                why = "The candidates played on different dice, so luck picked the winner."
            elif call.value[0] != best:
                why = f"{probed(answer, causes.of_winner)} {why}".strip()
            call.require(call.value[0] == best, f"{best!r}, who does best on any dice", why)

    def test_estimate(self, answer: Answer, rng: Generator) -> None:
        """the estimate comes from fresh games"""
        for count in (6, 3):
            call, table = _audition(answer, rng, count)
            seeds = [seed for _, seed, _ in table.played]
            fresh = table.played[-1] if len(seeds) > count and seeds[-1] not in seeds[:-1] else None
            why = "The games that picked the winner cannot measure it too. Play it on a new seed."
            call.require(fresh, "an estimate from new dice", why)
            assert fresh is not None
            why = "Report the winner's mean in the fresh games, and nothing else."
            if call.value[0] != fresh[0]:
                why = f"The fresh games were played by {fresh[0]!r}, not by the winner."
                call.fail("the winner, with its own mean in the fresh games", why)
            call.require(call.value == [fresh[0], fresh[2]], f"{(fresh[0], fresh[2])}", why)

    def test_seeds(self, answer: Answer, rng: Generator) -> None:
        """fair seeds, all drawn from rng"""
        (_, first), (call, second) = _audition(answer, rng, 3), _audition(answer, rng, 3)
        before, now = ([seed for _, seed, _ in table.played] for table in (first, second))
        why = "With a fixed seed, a GA would breed for those very dice. Draw each seed from rng."
        if set(before) & set(now):  # seeds from a small range can meet by chance, but not always
            more = [{seed for _, seed, _ in _audition(answer, rng, 3)[1].played} for _ in range(9)]
            call.require(not set(now).intersection(*more), "new dice in each audition", why)
        call.require(now, "it to play some games")
        seed = rng.integers(10**6)
        once, again = (answer(["a"], _Table({"a": 0}), np.random.default_rng(seed)) for _ in "12")
        why = "Some seeds come from elsewhere. Draw them all from the `rng` that you are given."
        again.require(again.value == once.value, "the same result from the same rng", why)
        why = f"They played on the seeds {now[:3]}. Only on shared dice does luck cancel out."
        call.require(len(set(now[:3])) == 1, "one seed for all the candidates", why)
        _expect_many_seeds(answer, rng)


def _expect_pairs(answer: Answer, rankings: np.ndarray) -> None:
    def common(pairs_of: Callable[[Any], Iterable[Any]], rows: np.ndarray) -> set[Any]:
        return set.intersection(*(set(pairs_of(row)) for row in rows.tolist()))

    def in_order(row: list[int]) -> Iterable[tuple[int, int]]:
        return combinations(row, 2)

    frozen, anywhere = common(in_order, rankings), set().union(*map(in_order, rankings.tolist()))
    votes = Counter(pair for row in rankings.tolist() for pair in in_order(row))
    restarted: set[Any] = set()
    for row in rankings.tolist():
        restarted = set(in_order(row)) & (restarted or anywhere)
    ends = {0, rankings.shape[1] - 1}
    slips = [
        (
            restarted,
            "Once no pair is left, it starts again from the next row. None must stay none.",
        ),
        (
            {pair for pair, rows in votes.items() if 2 * rows > len(rankings)},
            "Those are the pairs of most rows. Every row must agree.",
        ),
        (
            {
                (x, y)
                for x, y in frozen
                if len({row.index(x) for row in rankings.tolist()}) == 1
                and len({row.index(y) for row in rankings.tolist()}) == 1
            },
            "x and y need not keep their places from row to row, only their order.",
        ),
        *(
            ({p for p in frozen if end not in p}, "The numbers run from 0 to n - 1, both included.")
            for end in ends
        ),
        (common(in_order, rankings[:, :-1]), "The last place of each row is left out."),
        (
            common(in_order, rankings[1:] if len(rankings) > 1 else rankings),
            "The first row counts.",
        ),
        ({(y, x) for x, y in frozen}, "Those are the wrong way round: x must come first."),
        (common(pairwise, rankings), "Other responses may stand between x and y."),
        (anywhere, "A pair is frozen only if every row agrees, not just one."),
        (common(in_order, rankings[:1]), "Those are the first row's pairs. Every row must agree."),
        (common(in_order, rankings[-1:]), "Those are the last row's pairs. Every row must agree."),
        (common(in_order, rankings[[0, -1]]), "Look at all the rows, not just the first and last."),
        (
            common(in_order, rankings[:-1] if len(rankings) > 1 else rankings),
            "The last row counts.",
        ),
        ({(x, y) for x, y in frozen if x < y}, "x may be the larger number. Try both orders."),
        ({tuple(sorted(pair)) for pair in frozen}, "A pair keeps its order: x must come first."),
        (frozen | {(x, x) for x in range(rankings.shape[1])}, "No number comes before itself."),
        (frozen | {(y, x) for x, y in frozen}, "Give each pair only in the order of the rows."),
        (
            {pair for pair in frozen if max(pair) < len(rankings)},
            "len(rankings) counts the rows. The numbers run up to the length of a row.",
        ),
        (common(in_order, rankings[:2]), "Look at all the rows, not just the first two."),
        (
            common(in_order, rankings.argsort(axis=1)),
            "row[x] is the response at place x. You need the place of response x.",
        ),
    ]
    why = "A pair (x, y) is given once, and only if x stands before y in every row."
    call = answer(rankings)
    if not call.value and frozen and probed(answer, causes.of_no_pairs):
        slips = []  # any slip that loses pairs would fit by chance
    call.expect(frozen, with_finding(why, answer, call.raw, frozen, causes.of_pairs), slips=slips)


class TestYahtzeeFrozenPairs(Exercise):
    name = "yahtzee_frozen_pairs"
    hints = (
        "For one row, which pairs (x, y) have x before y? Then keep those that all rows share.",
        "rankings.argsort(axis=1) turns each row inside out: places[row, x] is where x stands.",
        "A pair is frozen if x's place is below y's in every row. Compare two columns of those "
        "places.",
    )

    @points(2)
    def test_populations(self, answer: Answer, rng: Generator) -> None:
        """the pairs on which all rows agree"""
        _expect_pairs(answer, np.array([[2, 0, 1, 3], [0, 2, 3, 1]]))
        _expect_pairs(answer, np.array([[1, 3, 0, 2], [3, 1, 0, 2], [1, 3, 2, 0]]))
        for rows, n in ((3, 6), (4, 18)):
            _expect_pairs(answer, rng.random((rows, n)).argsort(axis=1))

    def test_extremes(self, answer: Answer, rng: Generator) -> None:
        """clones freeze every pair, and opposites none"""
        row = rng.permutation(5)
        for rankings in ([row], [row] * 3, [row, row[::-1]], [row, row[::-1], row, row]):
            _expect_pairs(answer, np.array(rankings))


@dataclass(frozen=True)
class _Box:
    """A box's points, under a name that reads well in feedback."""

    name: str
    score: Callable[[Dice], int]

    def __call__(self, dice: Dice) -> int:
        return self.score(dice)

    def __repr__(self) -> str:
        return self.name


@cache
def _upper(face: int) -> _Box:
    name = ("ones", "twos", "threes", "fours", "fives", "sixes")[face - 1]
    return _Box(name, lambda dice: face * dice.count(face))


CHANCE = _Box("chance", sum)
YAHTZEE = _Box("yahtzee", lambda dice: 50 * (len(set(dice)) == 1))
FULL_HOUSE = _Box("full_house", lambda dice: 25 * ({*map(dice.count, dice)} == {2, 3}))


FIXED_ORDER = (
    "That is what the boxes earn in one fixed order, where the dice have no say in which is "
    "filled. Compare all the open boxes inside the turn, once its final dice are known."
)


def _expect_endgame(answer: Answer, *boxes: _Box) -> None:
    call, right = answer(boxes), causes.endgame(boxes)
    alone, fixed = sum(causes.endgame((box,)) for box in boxes), FIXED_ORDER
    if len(boxes) > 1 and same(call.raw, alone, 1e-6):
        fixed = probed(answer, causes.of_boxes_asked) or fixed
    slips = [(alone, fixed), *causes.endgame_slips(boxes)]
    why = "Value a box as its points plus the endgame without that box, then take the best."
    if len(boxes) < 2:
        why = "One box is worth one turn of its points." if boxes else "No boxes are worth 0."
    call.expect(right, why, slips=slips, tolerance=1e-6)


class TestYahtzeeEndgame(Exercise):
    name = "yahtzee_endgame"
    forbidden = ("optimal_score", "advice", "solve")
    if_slow = "There is time to solve each smaller endgame once, but not again for every roll."
    hints = (
        "Suppose that you knew the answer for every smaller set of boxes. What would five final "
        "dice be worth now?",
        "They are worth the largest box(dice) + (the endgame without that box). Hand that "
        "function of the dice to turn_worth.",
        "Work out the endgame without each box once, before calling turn_worth, or use @cache. "
        "Solving it afresh for each of the 252 rolls takes far too long.",
    )

    def test_last_turn(self, answer: Answer, rng: Generator) -> None:
        """no boxes, and one"""
        for boxes in ((CHANCE,), (), (_upper(int(rng.integers(1, 7))),)):
            _expect_endgame(answer, *boxes)

    def test_two_turns(self, answer: Answer) -> None:
        """two boxes"""
        _expect_endgame(answer, CHANCE, _upper(6))
        _expect_endgame(answer, _upper(5), FULL_HOUSE)

    @points(2)
    def test_more_turns(self, answer: Answer, rng: Generator) -> None:
        """three and four boxes"""
        first, second = map(_upper, rng.choice(range(1, 7), 2, replace=False).tolist())
        _expect_endgame(answer, YAHTZEE, first, FULL_HOUSE)
        _expect_endgame(answer, second, YAHTZEE, first, FULL_HOUSE)
