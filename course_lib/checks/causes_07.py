"""Probes for lesson 07: each finds the stage of its task at which a failed answer goes wrong."""

import math
from itertools import combinations, pairwise, permutations
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Call, WrongAnswer, same, show
from course_lib.checks.stages import Function, Stage, first_failing, probed

GAPS = "Only the gaps between costs should matter, not where zero happens to be."


def probe_restarts(cost: Function) -> str:
    """The simplest kind of runs that restart_cost gets wrong."""

    def right(needed: list[float], cutoff: int) -> float:
        return sum(min(n, cutoff) for n in needed) / sum(n <= cutoff for n in needed)

    runs: list[tuple[str, list[float], str]] = [
        ("for one run that succeeds", [70], "A success costs what it needed, and counts as one."),
        ("for several successes", [70, 20, 31], "Add up all their costs, and divide once."),
        ("for equal runs", [70, 70, 31], "Each of them counts."),
        (
            "once a run fails",
            [70, 20, 900],
            "It costs `cutoff`, no more or less, and is no success.",
        ),
        ("for math.inf", [70, 20, math.inf], "That is a failure, which costs `cutoff`."),
        ("for several failures", [70, 20, 600, 700, 900], "Each adds `cutoff` to the cost."),
        ("when a failure comes first", [900, 70, 20], "The runs after a failure count too."),
        ("for a run that needs exactly `cutoff`", [70, 500], "It succeeds, and is paid for once."),
    ]
    stages = [(what, [(needed, 500)], rule) for what, needed, rule in runs]
    return first_failing(lambda needed, cutoff: cost(list(needed), cutoff), right, stages)


def probe_diversity(diversity: Function) -> str:
    """Whether pair_diversity goes wrong in the genes, in the pairs or in the divisor."""

    def ask(rows: list[list[int]]) -> float:
        return float(diversity(np.array(rows)))

    def right(rows: list[list[int]]) -> float:
        return float(np.mean([a != b for a, b in combinations(np.array(rows), 2)]))

    if alike := ask([[1, 0, 1]] * 2):
        return f"Two equal genomes give {alike:.4g}. They are a pair in which 0 genes differ."
    genes = [ask([[0] * 5, [1] * n + [0] * (5 - n)]) for n in range(1, 6)]
    if genes[0] and len(set(genes)) == 1:
        return (
            "A pair counts the same whether 1 or 5 of its genes differ. Compare gene by gene, "
            "and count every gene that differs."
        )
    if not same(genes, [genes[0] * n for n in range(1, 6)]) or not genes[0]:
        return f"Two genomes that differ in 1, 2, 3, 4 and 5 of 5 genes give {show(genes)}."
    odd_one = [ask([[int(row == odd)] * 5 for row in range(4)]) for odd in range(4)]
    if not same(odd_one, odd_one[:1] * 4):
        return (
            "Not every pair counts once. When one of four rows differs wholly from the rest, it "
            f"gives {show(odd_one)}, depending on which row that is."
        )
    if not same(3 * ask([[0] * 5, [0] * 5, [1] * 5, [1] * 5]), 4 * odd_one[0]):
        return (
            "The result does not grow with the number of pairs that differ: rows split 1 to 3 make "
            "3 such pairs, and split 2 to 2 make 4. Compare each row with each other row."
        )
    if odd_one[0] and not same([genes[-1], odd_one[0]], [1, 0.5]):
        return (
            "The divisor does not match what is counted. Four rows of 5 genes make 6 pairs, so 30 "
            f"comparisons. When 15 of them differ, it gives {odd_one[0]:.4g}; and when all 5 of "
            f"one pair differ, {genes[-1]:.4g}."
        )
    stages: list[Stage] = [
        ("", [([[0], [1]],)], ""),
        (
            "for genes that are not bits",
            [([[0], [5]],), ([[2], [5]],), ([[-1], [1]],), ([[0], [1], [2]],)],
            "Two genes either differ or do not, whatever their values.",
        ),
    ]
    return first_failing(ask, right, stages)


def probe_slices(slices: Function) -> str:
    """What the shares of `slices` follow, if it is not the costs."""

    def shares(*costs: float) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.asarray(slices(np.array(costs)), dtype=float)

    costs = np.array([2, 4, 9])
    ordered = shares(*costs)
    if not np.isfinite(ordered).all():
        return ""
    if same(ordered, [1 / 3] * 3):
        return "Every cost gets the same share."
    if not all(same(shares(*costs[[*k]]), ordered[[*k]]) for k in permutations(range(3))):
        fault = "A share must go by the costs alone, not by a place in the array."
        if same(np.sort(shares(4, 9, 2)), np.sort(ordered)):
            fault = "The shares stay the same, but are handed to the wrong individuals."
        return f"A cost's share changes when the same costs come in another order. {fault}"
    if same(ordered, shares(1, 2, 900)) and not same(*shares(1, 1, 4)[:2]):
        return "The shares go by rank, and equal costs get different ranks. They must share one."
    if same(ordered, costs / 15):
        return (
            "Those shares grow with the cost: each comes to the cost over the total, with or "
            "without a minus sign on both. The lowest cost must get most."
        )
    if ordered[0] < ordered[1] < ordered[2]:
        return "Those shares grow with the cost. The lowest cost must get most."
    if same(ordered, shares(2, 4, -9)):
        return f"A cost of -9 gets the share of 9: its sign is lost, as by abs(). {GAPS}"
    if all(np.diff(ordered) < 0) and not all(np.diff(shares(*(costs + 5000))) < 0):
        return f"It works for the costs 2, 4 and 9, but not with 5000 added to each. {GAPS}"
    if same(ordered[1], ordered[2]) or same(ordered[0], ordered[1]):
        return f"Different costs get the same share: 2, 4 and 9 get {show(ordered)}."
    return ""


def probe_generations(evolve: Function) -> str:
    """Which populations faulty_family scores, in a run of five generations."""
    scored: list[bytes] = []

    def fitness(population: np.ndarray) -> np.ndarray:
        scored.append(np.asarray(population).tobytes())
        return np.sum(population, axis=1)

    evolve(fitness, np.zeros((10, 50), dtype=int), 5, np.random.default_rng(0))
    if len(scored) == 1:
        return "It calls `fitness` only once: the scores are not renewed, or the loop ends early."
    if len(set(scored)) == 1:
        return "It scores `start` every time: the new generation never takes its place."
    if len(set(scored)) != 5:
        return f"Asked for 5 generations, it scores {len(set(scored))} populations."
    return ""


def why_slices(answer: Answer) -> str:
    """What a probe of `slices` finds, if it can read the results."""
    return probed(answer, probe_slices, "slices")


def why_tied(answer: Answer, shares: Any, size: int) -> str:
    """What is wrong with the shares that `slices` gave to so many equal costs."""
    if not isinstance(shares, list) or len(shares) != size:
        return f"When all tie, each of the {size} individuals still needs a share of its own."
    if not same(shares, shares[:1] * size):
        return f"The costs are equal, but their shares are not. {why_slices(answer)}"
    return f"When all tie, the shares must still add up to 1, so each is 1 / {size}."


def why_no_descent(answer: Answer, end: float) -> str:
    """Whether the slices or the GA are to blame when the ones go from 10 to `end`."""
    costs = np.repeat(np.arange(7, 16), [2, 4, 7, 11, 12, 11, 7, 4, 2])
    with np.errstate(all="ignore"):
        gain = costs.mean() - answer["slices"](costs).array(60) @ costs
    if gain < 0.15:
        return (
            "Its slices favour low costs too little to select: where the mean cost is 11, that of "
            f"the parents they choose is {11 - gain:.2f}."
        )
    if end > 13:
        return (
            "`slices` favours low costs, but faulty_wheel selects for high ones: it turns the "
            "costs or the shares round a second time."
        )
    return "`slices` favours low costs well, but what faulty_wheel returns does not follow them."


def probe_rescoring(ledger: Function) -> str:
    """Whether faulty_ledger scores more than each generation once, which spoils every count."""
    batches: list[Any] = []

    def cost(population: Any) -> np.ndarray:
        batches.append(np.asarray(population).tolist())
        return np.sum(population, axis=1) + 1.0

    reported = ledger(cost, 50, 30, None, np.random.default_rng(0))[2]
    rows = sum(map(len, batches))
    if rows % 10 or (rows > reported and any(a == b for a, b in pairwise(batches))):
        return (
            f"With a budget of 30, its calls of `cost` score {show(list(map(len, batches)))} rows. "
            "Every row counts: score each generation once, and keep its costs."
        )
    return ""


def count_ones(population: Any) -> np.ndarray:
    """The ones in each genome that a student's GA asks to have scored."""
    try:
        return np.asarray(population, dtype=int).sum(axis=1)
    except (TypeError, ValueError):
        raise WrongAnswer(
            f"Your GA asked for the score of {show(population)}.\n"
            "Pass a whole population, with one genome a row."
        ) from None


def breed(answer: Answer, start: np.ndarray, generations: int, rng: Generator) -> Call:
    """Run faulty_family with the number of ones as the fitness."""

    def ones(population: Any) -> np.ndarray:
        return count_ones(population)

    return answer(ones, start, generations, rng)


def flips_pile_up(answer: Answer, rng: Generator) -> bool:
    """Do children carry each other's flips? Genomes this long leave no room for chance."""
    rows = breed(answer, np.zeros((60, 500), dtype=int), 1, rng).array(60, 500)
    flips = [set(np.flatnonzero(row)) for row in rows[1:] if row.any()]
    piled = [sum(other <= genes for other in flips) > 1 for genes in flips if len(genes) > 1]
    return 2 < len(piled) < len(flips) and all(piled)


def why_flips(answer: Answer, rng: Generator) -> str:
    """What many children of all-zero parents show about the mutation."""
    children = breed(answer, np.zeros((60, 50), dtype=int), 1, rng).array(60, 50)[1:]
    flips = children.sum(axis=1)
    if odd := set(children.flat) - {0, 1}:
        tilde = " On whole numbers, ~ is no flip: ~0 is -1." * (odd == {-1})
        return f"A flip turned a 0 into {min(odd):g}, not into 1.{tilde}"
    if flips_pile_up(answer, rng):
        why = "Two children of one parent share a row, so each gets the other's flips. "
        return why + "A row of an array is a view, even with [:], until it is copied."
    if not flips.any():
        return "No flip reaches the result: none is made, or it is made on a copy that is not kept."
    if (flips == 50).any():
        return "A whole row is flipped, not one gene of it."
    if (children == children[0]).all():
        return "All the children are alike: every flip lands in all of them."
    if flips.max() == 1 and flips.sum() < 3:
        return "Only one child in a generation gets a flip. Each needs its own."
    if flips.max() == 1 and 10 < flips.sum() < 50:
        return "Only some children change. A flip always happens, and always gives the other bit."
    if flips.min() == 0 and flips.max() > 1:
        return "The number of flips is left to chance. Choose exactly one gene for each child."
    return f"The children have {show(flips.astype(int))} genes flipped."
