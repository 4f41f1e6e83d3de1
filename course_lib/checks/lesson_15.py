"""Checks and hints for lesson 15, why GAs work."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Exercise, WrongAnswer, points, same, show
from course_lib.checks.causes_15 import bound_fault, chance_fault, place_fault, survival_fault
from course_lib.checks.stages import Function, probed, with_finding


def _expect_bound(answer: Answer, n: int, rate: float) -> None:
    keep = 1 - rate
    chances = [rate * keep**level for level in range(n)]
    bound = sum(1 / chance for chance in chances)
    call = answer(n, rate)
    why = "The first zero must flip, and the ones before it must not. Add up 1 / chance."

    def waits(chance: Callable[[int], float]) -> float:
        return sum(1 / (chance(level) or math.inf) for level in range(n))

    call.expect(
        bound,
        with_finding(why, answer, call.value, bound, bound_fault),
        slips=[
            (sum(chances), "That adds up the chances. The wait on a level is 1 / chance."),
            (1 / sum(chances), "Take 1 / chance for each level first, and then add."),
            (n / rate, "The ones before the first zero must not flip."),
            (n / (rate * keep ** (n - 1)), "The bits after the first zero may do anything."),
            (
                bound / keep,
                "The numbers of bits that must stay run from 1 to n. Only the leading ones must "
                "stay, and level 0 has none. Count from 0.",
            ),
            (bound / n, "That is the mean wait. Add up the waits of all the levels."),
            (
                waits(lambda ones: rate * (1 - ones * rate)),
                "Each leading one must stay: multiply their chances. Do not add up their rates.",
            ),
            (
                waits(lambda ones: rate * (1 - rate**ones if ones else 1)),
                "That is the chance that not all the leading ones flip. None of them may flip.",
            ),
            (
                waits(lambda ones: keep * rate**ones),
                "Flipping and staying have changed places. One bit flips, and the ones stay.",
            ),
            (
                waits(lambda ones: rate ** (ones + 1)),
                "The leading ones must stay, and `rate` is the chance that a bit flips.",
            ),
            (
                waits(lambda ones: rate + keep**ones),
                "The zero must flip and the ones must stay: multiply those chances, do not add.",
            ),
            (
                waits(lambda ones: (n - ones) * rate * keep**ones),
                "That lets any of the later bits raise the score. Only the first zero can.",
            ),
            (
                waits(lambda ones: rate * keep**ones * 0.5 ** (n - ones - 1)),
                "The bits after the first zero may do anything, so they add no factor.",
            ),
            (
                waits(lambda ones: (n - ones) * rate),
                "Only the first zero can raise the score, and the ones before it must stay.",
            ),
            (bound - 1 / rate, "Level 0, where the first bit is a zero, has a wait too."),
            (bound + 1 / (rate * keep**n), "Level n is the optimum, where nobody waits."),
            (
                sum(1 / (zeros * rate * keep ** (n - 1)) for zeros in range(1, n + 1)),
                "That is the bound for OneMax. Here only the first zero can raise the score.",
            ),
        ],
    )


class TestLeadingOnesBound(Exercise):
    name = "leading_ones_bound"
    hints = (
        "Take 11010, on level 2. Which single bit must flip for the score to rise?",
        "The two leading ones must stay, each with chance 1 - rate. Later bits do not matter.",
        "Multiply the chance of one flip by the chance that `level` bits stay. Loop over the "
        "levels, and add up one divided by that.",
    )

    def test_small(self, answer: Answer) -> None:
        """up to three bits"""
        _expect_bound(answer, 2, 0.25)
        _expect_bound(answer, 3, 0.1)
        _expect_bound(answer, 1, 0.2)

    @points(2)
    def test_any(self, answer: Answer, rng: Generator) -> None:
        """any length and rate"""
        for n in (8, 30, 100):
            _expect_bound(answer, n, round(rng.uniform(0.5, 3) / n, 4))


def _expect_survival(answer: Answer, schema: str, chance: float, rate: float) -> None:
    n, order = len(schema), len(schema) - schema.count("*")
    length = len(schema.strip("*")) - 1
    uncut, unflipped = 1 - chance * length / (n - 1), (1 - rate) ** order
    firsts = [schema.index(gene) for gene in schema if gene != "*"]
    why = "Multiply the chance of no cut inside the schema by the chance that no fixed gene flips."
    call, inside = answer(schema, chance, rate), length / (n - 1)
    pairs = sum("*" not in schema[cut - 1 : cut + 1] for cut in range(1, n))
    call.expect(
        uncut * unflipped,
        with_finding(why, answer, call.value, uncut * unflipped, survival_fault),
        slips=[
            (
                (1 - chance * (max(firsts) - min(firsts)) / (n - 1)) * unflipped,
                "That puts each fixed gene where its character first occurs, as index() does.",
            ),
            ((1 - chance * length / n) * unflipped, "A genome of n genes has n - 1 places to cut."),
            (
                (1 - chance * (length + 1) / (n - 1)) * unflipped,
                "The defining length is the last fixed place minus the first, with nothing added.",
            ),
            ((1 - length / (n - 1)) * unflipped, "There is a cut only with `crossover_chance`."),
            (uncut * (1 - rate) ** n, "A flip under a * does no harm. Count the fixed genes."),
            (uncut * (1 - rate) ** schema.count("1"), "A 0 is a fixed gene too."),
            (uncut * (1 - rate * order), "Each fixed gene must stay: multiply their chances."),
            (
                uncut * (1 - rate**order),
                "That is the chance that not all the fixed genes flip. None of them may flip.",
            ),
            (
                chance * (1 - inside) * unflipped,
                "That counts only a cut that misses. The schema also survives if there is no cut.",
            ),
            (
                (1 - chance * pairs / (n - 1)) * unflipped,
                "That counts only cuts between two fixed neighbours. A cut beside a * is inside "
                "too, if there is a fixed gene anywhere on each side.",
            ),
            (
                (1 - chance / (n - 1)) ** length * unflipped,
                "That gives each place a cut of its own. There is one cut at most.",
            ),
            (uncut, "The schema must survive mutation too."),
            (1 - uncut * unflipped, "That is the chance that the schema is hit."),
        ],
    )


class TestSchemaSurvival(Exercise):
    name = "schema_survival"
    hints = (
        "Make a list of the places whose character is not a star.",
        "Its length is the order. Its last item minus its first is the number of cuts inside.",
        "Deal with an empty list first. Then multiply the two chances, as the example does.",
    )

    @points(2)
    def test_schemata(self, answer: Answer, rng: Generator) -> None:
        """crossover and mutation together"""
        _expect_survival(answer, "*1*01*", 0.5, 0.0)
        _expect_survival(answer, "*1*01*", 0.0, 0.1)
        _expect_survival(answer, "*1*0*", 0.5, 0.1)
        for stars in (0, 2, 5):
            inside = "".join(rng.choice(list("01**"), size=stars + 1))
            schema = f"{'*' * stars}0{inside}1*"
            _expect_survival(answer, schema, round(rng.uniform(0.3, 0.9), 2), 0.05)

    def test_edges(self, answer: Answer) -> None:
        """one fixed gene, all, or none"""
        _expect_survival(answer, "**0*", 0.7, 0.2)
        _expect_survival(answer, "101", 0.7, 0.2)
        _expect_survival(answer, "00", 1.0, 0.2)
        answer("****", 0.7, 0.2).expect(1.0, "A schema without fixed genes always survives.")


def _expect_chance(answer: Answer, mother: list[int], father: list[int], rate: float) -> None:
    zeros, mixed, ones = np.bincount(np.add(mother, father), minlength=3).tolist()
    mend, coin, keep = rate**zeros, 0.5**mixed, (1 - rate) ** ones
    crossed = np.prod([(rate, 0.5, 1 - rate)[hers + his] for hers in mother for his in father])
    why = "Find the chance that each gene ends as a 1, and multiply those chances."
    if len(mother) == 1:
        why = "A gene ends as a 1 if a 1 is picked and stays, or if a 0 is picked and flips."
    call = answer(mother, father, rate)
    copies = [math.prod(1 - rate if gene else rate for gene in genes) for genes in (mother, father)]
    call.expect(
        mend * coin * keep,
        with_finding(why, answer, call.value, mend * coin * keep, chance_fault),
        slips=[
            (sum(copies) / 2, "That tosses one coin for the whole genome. Each gene has its own."),
            (crossed, "That pairs every gene with every other. Pair those at the same place."),
            (mend * coin, "A 1 that both parents have must still escape mutation."),
            (coin * keep, "A 0 that both parents have must be flipped by mutation."),
            (
                mend * coin * keep * (1 - rate) ** mixed,
                "Where the parents differ, the child may also get the 0 and then flip it.",
            ),
            (rate**ones * coin * (1 - rate) ** zeros, "That is the chance of all zeros."),
            (zeros * rate + mixed / 2 + ones * (1 - rate), "Every gene must be a 1: multiply."),
        ],
    )


class TestPerfectChild(Exercise):
    name = "perfect_child"
    hints = (
        "The genes are independent. Each is one of three cases: two ones, two zeros, one of each.",
        "With one of each, there are two ways to a 1: get the 1 and keep it, or get the 0 and "
        "flip it. Add their chances.",
    )

    @points(2)
    def test_parents(self, answer: Answer, rng: Generator) -> None:
        """any two parents"""
        for hers, his in (1, 1), (0, 0), (1, 0), (0, 1):
            _expect_chance(answer, [hers], [his], 0.1)
        _expect_chance(answer, [1, 1, 0], [1, 0, 0], 0.1)
        for _ in range(4):
            mother, father = rng.integers(2, size=(2, 2)).tolist()
            rate = round(rng.uniform(0.2, 0.4), 2)
            _expect_chance(answer, [*mother, 0, 1, 1], [*father, 1, 1, 1], rate)

    def test_edges(self, answer: Answer) -> None:
        """equal parents, and no mutation"""
        _expect_chance(answer, [1, 0, 0], [1, 0, 0], 0.25)
        _expect_chance(answer, [0, 0, 1, 1, 1], [1, 1, 0, 0, 1], 0.0)
        _expect_chance(answer, [0, 1], [0, 1], 0.0)


class _Search:
    """Tries the genomes in one order. One that adapts turns round at any unexpected history."""

    def __init__(self, order: list[int], adapts: bool) -> None:
        self._order, self._adapts = order, adapts
        self.histories: list[dict[Any, Any]] = []

    def __repr__(self) -> str:
        return "search"

    def __call__(self, seen: Any) -> int:
        if not isinstance(seen, dict):
            raise WrongAnswer(f"search takes a dict of genomes and scores. It got {show(seen)}.")
        left = [genome for genome in self._order if genome not in seen]
        if not left:
            raise WrongAnswer("You called search when every genome had been tried already.")
        self.histories.append(dict(seen))
        return left[-1] if self._adapts and self.surprise(seen) else left[0]

    def surprise(self, seen: dict[Any, Any]) -> str:
        """How this differs from what the search would see before it finds the 1."""
        if not all(same(score, 0) for score in seen.values()):
            return f"It gave search {show(seen)}. Until the 1 is found, every score is 0."
        tried = self._order[: len(seen)]
        if list(seen) == tried:
            return ""
        if set(seen) == set(tried):
            return f"It gave search {show(seen)}. The dict must keep the order tried, {tried}."
        return f"It gave search {show(seen)}. The keys must be all the genomes tried so far."


def _last_fault(worst_case: Function) -> str:
    """What the answer tells a search, and which of the search's choices gets the 1."""

    def run(order: list[int], adapts: bool = False) -> tuple[_Search, int]:
        search = _Search(order, adapts)
        return search, list(worst_case(search, len(order))).index(1)

    orders = [2, 4, 0, 3, 1], [3, 0, 1, 4, 2], [1, 2, 4, 0, 3]
    searches, bests = zip(*map(run, orders))
    search, turns = searches[0], {order.index(best) + 1 for order, best in zip(orders, bests)}
    surprises = [*filter(None, map(search.surprise, search.histories))]
    if turns == {5}:
        return surprises[0] if surprises else ""
    if not search.histories:
        return "It never calls `search`, so it cannot know which genome is tried last."
    if not any(search.histories):
        return "It only ever gives search an empty dict. Add each genome tried, and ask again."
    for seen in search.histories:
        if set(seen) != set(orders[0][: len(seen)]):
            return search.surprise(seen)
    if len(set(bests)) == 1:
        return (
            f"The 1 is at place {bests[0]} of 0 to 4, whatever the search tries. A place in the "
            "list stands for a genome, not for a turn: the 1 goes to the genome that is tried last."
        )
    if len(turns) == 1:
        return f"Of 5 genomes, the 1 always goes to the one tried at turn {min(turns)}, not turn 5."
    shifts = {(best - order[-1]) % 5 for order, best in zip(orders, bests)}
    return "The 1 is beside the genome tried last. Genomes count from 0." * (shifts in ({1}, {4}))


def _expect_last(answer: Answer, order: list[int], adapts: bool) -> None:
    search = _Search(order, adapts)
    size = len(order)
    call = answer(search, size)
    scores = call.array(size, whole=True, why="Return a score for each genome.").tolist()
    why = f"It holds {scores.count(1)} ones and {scores.count(0)} zeros."
    if not any(scores):
        why = "No genome gets the 1. It belongs to the one that the search tries last."
        why += " The only genome is the last one too." * (size == 1)
    elif sorted(scores) == [0] + [1] * (size - 1):
        why = "The 0 and the 1 have changed places: only the genome tried last scores 1."
    elif sorted(scores) == list(range(size)):
        why = "Those are genomes or turns, not scores. Item g of the list is the score of genome g."
    single = sorted(scores) == [0] * (size - 1) + [1]
    call.require(single, "a single 1, and 0 everywhere else", why)
    if (best := scores.index(1)) != order[-1]:
        call.fail(
            "the 1 at the genome that the search tries last",
            f"On your function it tries {order[: order.index(best) + 1]}, and has found the 1 "
            f"after {order.index(best) + 1} of {size} evaluations.\n{probed(answer, _last_fault)}",
        )


class TestWorstCase(Exercise):
    name = "worst_case"
    hints = (
        "Until the search finds the 1, what score does it see every time?",
        "So you can run it before you have chosen the function: tell it 0 for whatever it tries.",
        "When one genome is left untried, put the 1 there.",
    )

    def test_fixed(self, answer: Answer, rng: Generator) -> None:
        """searches with a fixed order"""
        for order in ([0, 1, 2, 3], [2, 3, 0, 1], rng.permutation(9).tolist(), [0]):
            _expect_last(answer, order, adapts=False)

    @points(2)
    def test_adaptive(self, answer: Answer, rng: Generator) -> None:
        """searches that look at the scores"""
        for order in ([1, 3, 0, 2], rng.permutation(8).tolist(), rng.permutation(16).tolist()):
            _expect_last(answer, order, adapts=True)


def _expect_place(answer: Answer, rows: Any, scores: Any, child: Any, score: float) -> None:
    rows, scores, child = np.array(rows), np.array(scores), np.array(child)
    distances = (rows != child).sum(axis=1)
    rival = int(distances.argmin())

    def against(row: Any) -> int:
        return int(row) if score >= scores[row] else -1

    beaten = np.flatnonzero(scores <= score)
    call = answer(rows, scores, child, score)
    why = "The rival is the first of the nearest rows. The child replaces it unless it scores less."
    call.expect(
        against(rival),
        with_finding(why, answer, call.value, against(rival), place_fault),
        slips=[
            (rival, "A child that scores less than its rival replaces nobody."),
            (rival if score > scores[rival] else -1, "A child that ties with its rival wins."),
            (
                min(beaten.tolist(), key=distances.__getitem__, default=-1),
                "That is the nearest of the rows that the child beats. Find the rival by distance "
                "alone, and only then compare scores.",
            ),
            (against(distances.argmax()), "That is the row least like the child."),
            (
                against((rows @ child).argmax()),
                "That counts only the ones that they share. Shared zeros make genomes alike too.",
            ),
            (
                against((rows - child).sum(axis=1).argmin()),
                "Differences of 1 and -1 cancel in that sum. Count the genes that differ.",
            ),
            (against(scores.argmax()), "That is the best row. The rival is the nearest."),
            (against(scores.argmin()), "That is the worst row. The rival is the nearest."),
            (
                against(np.flatnonzero(distances == distances.min())[-1]),
                "Of several nearest rows, take the first.",
            ),
            (
                against(abs(rows.sum(axis=1) - child.sum()).argmin()),
                "Equal numbers of ones do not make genomes alike. Compare gene by gene.",
            ),
        ],
    )


class TestCrowdingPlace(Exercise):
    name = "crowding_place"
    hints = (
        "`population != child` is a table that is true wherever a row differs from the child.",
        "Sum along the rows for the distances. `argmin` gives the first place of the smallest.",
    )

    @points(2)
    def test_rival(self, answer: Answer, rng: Generator) -> None:
        """the child meets the nearest row"""
        for score in (9, 5):
            _expect_place(answer, [[0, 0, 0], [1, 1, 1]], [2, 7], [1, 0, 1], score)
        for fraction in (-0.25, -0.75):
            _expect_place(answer, [[0, 0, 0], [1, 1, 1]], [-0.5, -2.5], [0, 0, 1], fraction)
        for _ in range(20):
            rows, scores = rng.integers(2, size=(6, 9)), 2 * rng.permutation(6)
            score = 2 * int(rng.integers(6)) + 1
            _expect_place(answer, rows, scores, rng.integers(2, size=9), score)

    def test_ties(self, answer: Answer) -> None:
        """equal scores, and equal distances"""
        _expect_place(answer, [[0, 0, 0], [1, 1, 1]], [2, 7], [1, 0, 1], 7)
        _expect_place(answer, [[0, 0, 0], [1, 1, 0], [0, 1, 1]], [1, 3, 2], [1, 1, 1], 4)
