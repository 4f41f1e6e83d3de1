"""Checks and hints for lesson 05, your first genetic algorithm."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, combinations

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Call, Exercise, WrongAnswer, expect_seeded, points, show
from course_lib.checks.causes_05 import (
    probe_bits,
    probe_florist,
    probe_split,
    probe_wheel,
    why_survivors,
)
from course_lib.checks.stages import probed, read_off, with_finding


def _expect_bits(answer: Answer, traits: list[int]) -> None:
    def spelt(spell: Callable[[int], str]) -> list[int]:
        return [int(digit) for trait in traits for digit in spell(trait)]

    worths = [2**place for place in range(7, -1, -1)]
    right, text = spelt("{:08b}".format), "".join(map("{:08b}".format, traits))
    groups = [right[start : start + 8] for start in range(0, len(right), 8)]
    in_front = "A small number needs zeros in front: every trait takes eight bits."
    rule = "Each trait is a sum of some of 128, 64, 32, 16, 8, 4, 2 and 1. Write a 1 for those."
    call = answer(traits)
    call.expect(
        right,
        with_finding(rule, answer, call.raw, right, probe_bits),
        slips=[
            (spelt(lambda n: f"{n:08b}"[::-1]), "The 128s bit comes first, not last."),
            (right[::-1], "The whole list is backwards. The first trait's 128s bit comes first."),
            (sum(groups[::-1], []), "The traits are in reverse order. Turn each one round alone."),
            (spelt("{:b}".format), in_front),
            (spelt(lambda n: f"{n:b}" * (n > 0)), in_front),
            (spelt(lambda n: f"{n:b}"[::-1] * (n > 0)), f"The 128s bit comes first. {in_front}"),
            (spelt("{:<08b}".format), "The extra zeros go in front of a small number, not behind."),
            (
                spelt(lambda n: f"{max(n - 1, 0):08b}"),
                "Your bits spell one too few. A worth fits also when it equals what is left.",
            ),
            (
                [int(trait >= worth) for trait in traits for worth in worths],
                "When a worth fits, take it off the trait before you try the next.",
            ),
            (
                [trait // worth for trait in traits for worth in worths],
                "That is how often each worth fits into the whole trait. A bit is only 0 or 1.",
            ),
            (
                [trait & worth for trait in traits for worth in worths],
                "Those are the worths themselves. Write a 1 for each.",
            ),
            (spelt(lambda n: f"{n:08b}"[:-1]), "The 1s bit is missing: it is 2**0."),
            (spelt(lambda n: f"{n:08b}"[1:]), "The 128s bit is missing: it is 2**7."),
            (spelt("{:09b}".format), "That is nine bits. The first is worth 2**7, not 2**8."),
            (
                spelt(lambda n: f"{n // 2:08b}"),
                "That spells half the trait: the bits for 256 down to 2, not for 128 down to 1.",
            ),
            (groups[0], "That is only the first trait. The result must hold all of them."),
            (groups[-1], "That is only the last trait. Keep one list for all of them."),
            (groups, "Join the groups of eight into one flat list."),
            (text, "That is a string. Return a list of the numbers 0 and 1."),
            (list(text), "Those are strings. int() turns '1' into the number 1."),
        ],
    )


class TestSpellTraits(Exercise):
    name = "spell_traits"
    forbidden = ("genome",)
    hints = (
        "Do 182 by hand. Does 128 fit into it? Does 64 fit into the 54 that is left? Does 32?",
        "Go through the worths 128, 64, ..., 1. If one fits into what is left of the trait, "
        "append a 1 and take it off. Otherwise append a 0.",
        "There is a short cut: divide the trait by a worth, drop the remainder, and see whether "
        "what you get is odd.",
    )

    def test_one_trait(self, answer: Answer, rng: Generator) -> None:
        """spells one trait"""
        for trait in (182, 255, 128, *rng.integers(128, 256, size=5).tolist()):
            _expect_bits(answer, [trait])

    def test_small_traits(self, answer: Answer, rng: Generator) -> None:
        """small numbers take eight bits too"""
        for trait in (3, 0, 64, *rng.integers(128, size=5).tolist()):
            _expect_bits(answer, [trait])

    def test_many_traits(self, answer: Answer, rng: Generator) -> None:
        """joins any number of traits"""
        for traits in (
            [182, 3],
            [1, 127, 1],
            *(rng.integers(256, size=n).tolist() for n in (3, 8, 11)),
        ):
            _expect_bits(answer, traits)


def _expect_winners(answer: Answer, fitness: list[float], stops: list[float]) -> None:
    ends, size = list(accumulate(fitness)), len(fitness)
    winners = [bisect_right(ends, stop) for stop in stops]
    unsummed = "Compare a stop with the running totals, not with the fitness itself."
    shares = "The stops are not shares of 1. Compare them with the running totals as they are."
    scaled = [bisect_right(ends, stop * ends[-1]) for stop in stops]
    first = [next((i for i in range(size) if stop < fitness[i]), None) for stop in stops]
    rule = f"The slice that holds a stop wins. These slices end at {ends}."
    call = answer(np.array(fitness), np.array(stops))
    call.expect(
        winners,
        with_finding(rule, answer, call.raw, winners, probe_wheel),
        slips=[
            (
                [bisect_left(ends, stop) for stop in stops],
                "A stop that is exactly on the end of a slice belongs to the next one.",
            ),
            ([fitness[k] for k in winners], "Return each winner's index, not its fitness."),
            ([ends[k] for k in winners], "Return each winner's index, not the end of its slice."),
            ([sum(length <= stop for length in fitness) for stop in stops], unsummed),
            (np.searchsorted(fitness, stops, "right"), unsummed),
            ([k for k in first if k is not None], unsummed),
            ([k or 0 for k in first], unsummed),
            ([k + 1 for k in winners], "Every index is 1 too high. Indices count from 0."),
            ([k - 1 for k in winners], "Every index is 1 too low. The first slice starts at 0."),
            (
                [later for k in winners for later in range(k, size)],
                "The result has the wrong length: every later slice is added too. "
                "Stop looking as soon as a stop has its winner.",
            ),
            (
                [size - 1] * len(stops),
                "That is always the last slice. The first that ends beyond the stop wins.",
            ),
            (sorted(winners), "Keep the winners in the order of `stops`."),
            (winners[0], "That is the first stop's winner only. Return one for each stop."),
            (scaled, shares),
            ([k for k in scaled if k < size], shares),
        ],
    )


class TestWheelWinners(Exercise):
    name = "wheel_winners"
    hints = (
        "First find where each slice ends. np.cumsum(fitness) gives the running totals.",
        "With the ends [1, 10, 26, 62], a stop at 12 has passed two of them, and index 2 wins.",
        "The winner's index is the number of ends that the stop has reached or passed. Count them "
        "for each stop.",
    )

    @points(2)
    def test_inside(self, answer: Answer, rng: Generator) -> None:
        """finds the slice that each stop is in"""
        _expect_winners(answer, [1, 9, 16, 36], [30, 0.5, 20, 5])
        _expect_winners(answer, [0.5, 0.25, 1.5], [0.6, 2, 0.3])
        _expect_winners(answer, [4, 2, 4, 2], [11, 1.5, 7, 5])
        for size in (1, 5, 9):
            fitness = rng.integers(1, 20, size=size).tolist()
            _expect_winners(answer, fitness, (rng.integers(sum(fitness), size=7) + 0.5).tolist())

    def test_edges(self, answer: Answer, rng: Generator) -> None:
        """a slice includes its start but not its end"""
        _expect_winners(answer, [1, 9, 16, 36], [0, 1, 10, 26])
        fitness = rng.integers(1, 20, size=6).tolist()
        _expect_winners(answer, fitness, list(accumulate(fitness))[:-1])

    def test_zero(self, answer: Answer, rng: Generator) -> None:
        """a fitness of 0 never wins"""
        _expect_winners(answer, [0, 2, 0, 0, 3], [0, 1, 2, 4])
        fitness = rng.permutation([0, 0, 0, 1, 2, 3]).tolist()
        _expect_winners(answer, fitness, list(range(6)))


def _has_64_genes(call: Call) -> bool:
    rows = call.value
    return isinstance(rows, list) and any(isinstance(row, list) and len(row) == 64 for row in rows)


def _cross(answer: Answer, rng: Generator, couples: int, traits: int) -> tuple[Call, np.ndarray]:
    """Cross parents that differ in every gene, and say which genes came from the mothers."""
    mothers = rng.integers(2, size=(couples, 8 * traits))
    call = answer(mothers, 1 - mothers, rng)
    why = "Make one child for each couple, as long as its parents"
    why += ": not every genome has 64 genes." if _has_64_genes(call) else "."
    children = call.array(*mothers.shape, whole=True, why=why)
    call.require(np.isin(children, (0, 1)).all(), "genes that are 0 or 1")
    return call, (children == mothers).reshape(couples, traits, 8)


def _expect_any_length(answer: Answer, rng: Generator) -> None:
    """Fail if genomes of two traits raise an error, and the flowers' own eight traits do not."""
    try:
        _cross(answer, rng, 3, 2)
    except (ValueError, IndexError) as error:
        ones = np.ones((3, 64), dtype=int)
        if not probed(answer, lambda cross: show(cross(ones, 1 - ones, rng))):
            raise
        raise WrongAnswer(
            "whole_trait_crossover runs on genomes of 64 genes, but not on genomes of 16.\n"
            "A genome may have any number of traits: work it out from the length of a row."
        ) from error


class TestWholeTraitCrossover(Exercise):
    name = "whole_trait_crossover"
    hints = (
        "The lesson's crossover makes a mask, True where a gene comes from the mother, and hands "
        "it to np.where. You only need another mask.",
        "Toss the coins first, in an array with a row for each couple and a column for each trait.",
        "Then stretch that array to a column for each gene: np.repeat writes each entry several "
        "times along an axis.",
    )

    @points(2)
    def test_whole(self, answer: Answer, rng: Generator) -> None:
        """every trait comes whole from one parent"""
        _expect_any_length(answer, rng)
        for couples, traits in ((1, 2), (3, 1), (5, 3), (40, 8), (2, 11)):
            call, from_mother = _cross(answer, rng, couples, traits)
            for child, trait in np.argwhere(from_mother.any(axis=2) != from_mother.all(axis=2)):
                cause = probed(answer, probe_split)
                call.fail(
                    "traits that are copied whole",
                    f"Genes {8 * trait} to {8 * trait + 7} of child {child} are neither its "
                    f"mother's nor its father's. One coin must decide all eight. {cause}",
                )
        mothers, fathers = rng.integers(2, size=(2, 6, 24))  # these agree in some genes
        call = answer(mothers, fathers, rng)
        children = call.array(6, 24, whole=True)
        copied = [(children == side).reshape(6, 3, 8).all(axis=2) for side in (mothers, fathers)]
        for child, trait in np.argwhere(~np.any(copied, axis=0)):
            why = f"Trait {trait} of child {child} is neither its mother's nor its father's."
            call.fail("traits that are copied from a parent", why)

    def test_coins(self, answer: Answer, rng: Generator) -> None:
        """a fair coin for each trait of each child"""
        call, from_mother = _cross(answer, rng, 1000, 4)
        if (from_mother == from_mother[:, :, :1]).all():
            self._expect_coins(answer, rng, call, from_mother[:, :, 0])
            return
        with read_off(answer, probe_split, "\n"):  # split traits spoil the count of the coins
            self._expect_coins(answer, rng, call, from_mother[:, :, 0])

    def _expect_coins(self, answer: Answer, rng: Generator, call: Call, coins: np.ndarray) -> None:
        couples = len(coins)
        if (coins == coins[0]).all():
            givers = ", ".join("mother" if coin else "father" for coin in coins[0])
            why = "Toss new coins for each child; these children all got the same ones."
            later = [_cross(answer, rng, 1, 4)[1][0, :, 0] for _ in range(8)]
            if (later == coins[0]).all():
                why = "That happens in every call: no toss ever changes who gives a trait."
            raise WrongAnswer(
                f"whole_trait_crossover gave all {couples:,} children their four traits from "
                f"{givers}; expected children that inherit in different ways.\n{why}"
            )
        if (coins[:, 1:] != coins[:, :-1]).sum(axis=1).max() == 1 and np.ptp(coins * 1, 0)[
            1:3
        ].all():
            raise WrongAnswer(
                f"In none of {couples:,} children does the giving parent change more than once.\n"
                "That is one cut between traits. Each trait needs a coin of its own."
            )
        for trait in range(4):
            what = f"of children with their mother's trait {trait}"
            why = "Each parent must have an even chance of giving each trait."
            slips = [(share, f"No coin decides trait {trait}.") for share in (0.0, 1.0)]
            slips += [
                (share / 3, "One parent is chosen twice as often as the other.") for share in (1, 2)
            ]
            call.expect_share(what, coins[:, trait].mean(), 0.5, couples, why, slips=slips)
        for trait, other in combinations(range(4), 2):
            what = f"of children with traits {trait} and {other} from one parent"
            alike = np.mean(coins[:, trait] == coins[:, other])
            why = "Each trait needs a coin of its own."
            slips = [(1, f"One coin decides the whole child. {why}")] * bool(
                (coins == coins[:, :1]).all()
            )
            call.expect_share(what, alike, 0.5, couples, why, slips=slips)
        call, from_mother = _cross(answer, rng, 60, 11)
        why = "The last trait never gets a coin: not every genome has 64 genes."
        call.require(np.ptp(from_mother[:, -1, 0] * 1), "a coin for each of 11 traits", why)

    def test_generator(self, answer: Answer, rng: Generator) -> None:
        """the randomness comes from rng"""
        ones = np.ones((10, 64), dtype=int)

        def cross(seeded: Generator) -> Call:
            call = answer(ones, 1 - ones, seeded)
            why = "All 80 traits came from the same side, so no coin shows in the result."
            call.require(np.ptp(call.array(10, 64)), "traits from both parents", why)
            return call

        expect_seeded(cross, rng, "children")


_IN_PAIRS = (
    "Each child meets only the parent in its row. Rank everybody together, not pair by pair."
)


def _survivors(answer: Answer, rng: Generator, parents: int, children: int) -> tuple[Call, ...]:
    """Call the answer on distinct genomes; return the call, its genomes and its scores."""
    codes = rng.permutation(32)[: parents + children, np.newaxis]
    genomes, scores = codes >> np.arange(5) & 1, rng.permutation(50)[: parents + children]
    if parents > 4:
        scores -= 60  # scores may be below 0
    call = answer(genomes[:parents], scores[:parents], genomes[parents:], scores[parents:])
    first, second = call.parts(2, "a pair: the survivors and their scores")
    swapped = [getattr(part.raw, "ndim", 0) for part in (first, second)] == [1, 2]
    call.require(not swapped, "the survivors first, and then their scores", "They are swapped.")
    return call, first, second


class TestFittestSurvive(Exercise):
    name = "fittest_survive"
    hints = (
        "Put everyone in one array with np.concatenate([parents, children]), and do the same "
        "for the scores.",
        "np.argsort(-scores) gives the places from the best to the worst. Keep len(parents).",
        "Use the same places twice: once to pick the genomes, and once to pick their scores.",
    )

    @points(2)
    def test_scores(self, answer: Answer, rng: Generator) -> None:
        """the highest scores survive, the highest first"""
        for parents, children in ((2, 3), (4, 4), (5, 2), (1, 6), (6, 9)):
            call, _, kept = _survivors(answer, rng, parents, children)
            old, new = call.args[1].tolist(), call.args[3].tolist()
            ranked = sorted(old + new, reverse=True)
            why = "Rank parents and children together, and keep as many as there were parents."
            duels = sorted([*map(max, old, new), *old[children:]], reverse=True)
            swapped = sorted([*sorted(old)[1:], max(new)], reverse=True)
            kept.expect(
                ranked[:parents],
                f"{why}\n{why_survivors(kept.value, old, new)}",
                slips=[
                    (
                        ranked[::-1][:parents],
                        "Those are the worst: your order has the smallest first.",
                    ),
                    (ranked[:parents][::-1], "The right ones survive, but the best must be first."),
                    (ranked[-parents:], "Those are the worst. Take the other end of the order."),
                    (ranked[:children], "Keep as many as there were parents, not children."),
                    (ranked[: len(ranked) // 2], "Keep as many as there were parents, not half."),
                    (ranked, "That is everybody. Keep only as many as there were parents."),
                    (
                        ranked[:5],
                        "That keeps as many as there are genes. len(parents) counts rows.",
                    ),
                    (ranked[:2], "That always keeps two. Keep as many as there were parents."),
                    (sorted(new)[::-1][:parents], "Those are children only. Parents compete too."),
                    (sorted(old)[::-1], "Those are parents only. Children compete too."),
                    (
                        [score for score in old + new if score in ranked[:parents]],
                        "The right ones survive, but in their old order. The best must be first.",
                    ),
                    ((old + new)[:parents], "Those scores have not been put in order."),
                    (
                        np.argsort([-score for score in old + new])[:parents],
                        "Those are the survivors' places. Return their scores.",
                    ),
                    (list(map(max, old, new)), _IN_PAIRS),
                    (sorted(map(max, old, new), reverse=True), _IN_PAIRS),
                    (duels, _IN_PAIRS),
                    (
                        np.take(old + new, np.argsort(-np.vstack(call.args[::2]).sum(1)))[:parents],
                        "That ranks by the genes. Rank by the scores that are given.",
                    ),
                    (swapped, "Only the best child gets in. Any number of children may survive."),
                    (
                        sorted(old)[::-1][: parents // 2]
                        + sorted(new)[::-1][: parents - parents // 2],
                        "That keeps the best of each group apart. Rank everybody together.",
                    ),
                ],
            )

    def test_genomes(self, answer: Answer, rng: Generator) -> None:
        """each survivor keeps its own score"""
        for parents, children in ((2, 3), (5, 2), (6, 9)):
            call, survivors, kept = _survivors(answer, rng, parents, children)
            genomes, scores = np.vstack(call.args[::2]), np.concatenate(call.args[1::2])
            owner = dict(zip(scores.tolist(), genomes.tolist()))
            listed = kept.array(None, whole=True).tolist()
            kept.require(set(listed) <= set(owner), "some of the scores that were given")
            why = "Pick the genomes and the scores by the same places, so that they stay in step."
            places = [scores.tolist().index(score) for score in listed]
            crossed = "The genomes and the scores are joined in different orders, one with the "
            crossed += "parents first and one with the children first."
            slips = [(np.roll(genomes, n, axis=0)[places], crossed) for n in (children, parents)]
            slips.append(
                (np.sort(genomes, axis=0)[::-1][:parents], "Sorting genomes mixes their genes.")
            )
            slips.append((genomes[::-1][:parents], f"Those go by place, not by score. {why}"))
            slips.append((genomes[:parents], f"Those are the parents' genomes, unmoved. {why}"))
            survivors.expect([owner[score] for score in listed], why, slips=slips)

    def test_ties(self, answer: Answer) -> None:
        """equal scores are no trouble"""
        genomes, scores = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([7.5, 2, 7.5, 7.5])
        call = answer(genomes[:3], scores[:3], genomes[3:], scores[3:])
        survivors, kept = call.parts(2, "a pair: the survivors and their scores")
        added = [([15, 15, 9.5], "On arrays, + adds number by number. np.concatenate joins them.")]
        added.append(([7.5, 2], "Individuals with equal scores were lost, as in a dict or a set."))
        untied = (genomes[:3], scores[:3] + [1, 0, 0.5], genomes[3:], scores[3:])
        sound = probed(answer, lambda f: show([np.array(part, float) for part in f(*untied)]))
        only_ties = sound == show([genomes[[0, 2, 3]] * 1.0, np.array([8.5, 8, 7.5])])
        why = "As many survive as there were parents, each with the score that it had."
        if only_ties:
            why = "The highest scores survive, even if they tie."
        kept.expect([7.5, 7.5, 7.5], why, slips=added)
        rows = Counter(map(tuple, survivors.array(3, 2, whole=True).tolist()))
        tied, why = {(0, 0), (1, 0), (1, 1)}, "Each survivor is the genome that earned its score."
        if set(rows) < tied and only_ties:
            why = "One genome stands in for another with the same score. A score does not tell "
            why += "two individuals apart; their places do."
        survivors.require(set(rows) == tied, "[0, 0], [1, 0] and [1, 1], in any order", why)
        twins = np.array([[0, 1], [0, 0], [0, 1], [1, 0]])
        call = answer(twins[:2], np.array([9.25, 1]), twins[2:], np.array([9.25, 3]))
        survivors, kept = call.parts(2, "a pair: the survivors and their scores")
        why = "Two individuals with the same genes are still two, and both may survive."
        kept.expect([9.25, 9.25], why)
        survivors.expect([[0, 1], [0, 1]], why)


_PETALS, _LENGTH, _WIDTH, _POINT, _COLOUR, _BLUSH, _HEART, _STEM = range(8)


def _expect_one_each(answer: Answer, traits: np.ndarray) -> None:
    try:
        answer(traits[:3])
    except IndexError:  # with more than eight flowers, a row can be taken for a column
        call = answer(traits[:9])
        why = "That is one for each trait. traits[STEM] is a row; the column is traits[:, STEM]."
        call.require(getattr(call.raw, "shape", ()) != (8,), "a fitness for each of 9 rows", why)
    answer(traits[:3]).array(3, why="Return one fitness for each row.")


def _prefers(answer: Answer, first: np.ndarray, second: np.ndarray, why: str, equal: bool) -> None:
    """Each row of `first` must beat its row of `second`, or if `equal`, tie with it."""
    _expect_one_each(answer, first)
    call = answer(np.vstack([first, second]))
    scores = call.array(2 * len(first), why="Return one fitness for each row.").reshape(2, -1)
    holds = np.isclose(scores[0], scores[1], rtol=1e-9, atol=0) if equal else scores[0] > scores[1]
    for row in np.flatnonzero(~holds):
        if not equal and (scores[0] == scores[1]).all():
            why += " That made no difference to any flower's fitness."
        elif not equal and (scores[0] < scores[1]).all():
            why += " Your formula counts that against a flower: it is the wrong way round."
        elif not equal and scores[0, row] == scores[1, row]:
            why += " For some flowers that makes no difference."
        elif not equal and holds.any():
            why += " Your formula rewards that in some flowers, but counts it against others."
        if found := probed(answer, probe_florist):
            why = found if equal else f"{why}\n{found}"
        raise WrongAnswer(
            f"florist_fitness gave {scores[0, row]:g} to {first[row].tolist()} and "
            f"{scores[1, row]:g} to {second[row].tolist()}; expected "
            f"{'the same for both' if equal else 'more for the first'}.\n{why}"
        )


def _ordinary_flowers(rng: Generator) -> np.ndarray:
    """Flowers with room to change each trait by 20, and with the blush well above the colour."""
    traits = rng.integers(30, 226, size=(30, 8))
    traits[:, _COLOUR], traits[:, _BLUSH] = rng.integers((30, 150), (100, 226), size=(30, 2)).T
    return traits


def _any_flowers(rng: Generator) -> np.ndarray:
    """Flowers from all over the range, with room to change each trait by 5, and the blush above."""
    traits = np.vstack([rng.choice([10, 128, 245], (150, 8)), rng.integers(10, 246, (150, 8))])
    traits[:, [_COLOUR, _BLUSH]] = np.sort(traits[:, [_COLOUR, _BLUSH]]) + [0, 3]
    return traits


def _not_finite(call: Call) -> bool:
    """Is the first flower's fitness inf or nan?"""
    return show(call.raw).startswith(("[inf", "[-inf", "[nan"))


def _shifted(traits: np.ndarray, column: int, step: int) -> np.ndarray:
    return traits + step * (np.arange(8) == column)


class TestFloristFitness(Exercise):
    name = "florist_fitness"
    open_formula = True
    hints = (
        "Do as the bee does: give each of the three wishes a mark from 0 to 1, then combine them.",
        "traits[:, STEM] / 255 is a mark for height. For 'fewer', take such a mark away from 1.",
        "The gap is the difference between the two columns, without its sign. Multiply or add "
        "your three marks.",
    )

    def test_tall_and_simple(self, answer: Answer, rng: Generator) -> None:
        """taller is better, and so are fewer petals"""
        traits = _ordinary_flowers(rng)
        _prefers(
            answer, _shifted(traits, _STEM, 20), traits, "The first has the higher STEM.", False
        )
        why = "The first has fewer petals."
        _prefers(answer, _shifted(traits, _PETALS, -20), traits, why, False)
        traits = _any_flowers(rng)
        _prefers(answer, _shifted(traits, _PETALS, -5), traits, why, False)
        _prefers(answer, _shifted(traits, _STEM, 5), traits, "The first is taller.", False)

    def test_gap(self, answer: Answer, rng: Generator) -> None:
        """a wider gap between the colours is better, either way round"""
        traits = _ordinary_flowers(rng)
        swapped = traits[:, [_PETALS, _LENGTH, _WIDTH, _POINT, _BLUSH, _COLOUR, _HEART, _STEM]]
        why = "The gap is the same whichever is higher: np.abs drops its sign."
        _prefers(answer, swapped, traits, why, True)
        why = "The first has the wider gap between COLOUR and BLUSH."
        for column, step in ((_COLOUR, -20), (_BLUSH, 20)):
            _prefers(answer, _shifted(traits, column, step), traits, why, False)
        traits = _any_flowers(rng)
        _prefers(answer, _shifted(traits, _BLUSH, 5), traits, why, False)

    def test_nothing_else(self, answer: Answer, rng: Generator) -> None:
        """nothing else matters"""
        traits = _ordinary_flowers(rng)
        ignored = {_LENGTH: "LENGTH", _WIDTH: "WIDTH", _POINT: "POINT", _HEART: "HEART"}
        for column, name in ignored.items():
            why = f"They differ only in {name}, which the florist does not care about."
            _prefers(answer, _shifted(traits, column, 20), traits, why, True)
        why = "COLOUR and BLUSH count only by the gap between them, which is the same in both."
        _prefers(answer, _shifted(_shifted(traits, _COLOUR, 20), _BLUSH, 20), traits, why, True)

    def test_never_negative(self, answer: Answer, rng: Generator) -> None:
        """never negative, and always a number"""
        _expect_one_each(answer, _ordinary_flowers(rng))
        extremes = [[255, 0, 0, 0, 9, 9, 0, 0], [0, 0, 0, 0, 255, 0, 0, 255], [0] * 8, [255] * 8]
        for flower in (*extremes, *rng.integers(256, size=(20, 8)).tolist()):
            call = answer(np.array([flower]))
            if _not_finite(call):
                no_zero = np.maximum([flower], 1)
                no_zero[0, _BLUSH] += 1 if no_zero[0, _BLUSH] < 255 else -1
                why = "A trait or a gap can be 0, and dividing by it fails, as does its logarithm."
                if _not_finite(answer(no_zero)):
                    why = "The formula must give a number for all traits from 0 to 255."
                some = _ordinary_flowers(rng)
                if _not_finite(answer(some[:1])) and not _not_finite(answer(some)):
                    why = "Every flower needs a fitness, even when it is the only one."
                call.fail("a finite number", why)
            why = "That is negative, and a slice of the wheel cannot be narrower than nothing."
            call.require(call.array(1)[0] >= 0, "a fitness of 0 or more", why)
