"""Checks and hints for lesson 07, fair experiments."""

import math
from collections.abc import Callable
from itertools import combinations
from numbers import Integral
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import Answer, Call, Exercise, WrongAnswer, points, same, show
from course_lib.checks.causes_07 import (
    GAPS,
    breed,
    count_ones,
    flips_pile_up,
    probe_diversity,
    probe_generations,
    probe_rescoring,
    probe_restarts,
    why_flips,
    why_no_descent,
    why_slices,
    why_tied,
)
from course_lib.checks.stages import read_off, with_finding
from course_lib.wording import RULE


def _expect_cost(answer: Answer, needed: list[float], cutoff: int) -> None:
    wins = [cost for cost in needed if cost <= cutoff]
    spent, sooner = sum(min(cost, cutoff) for cost in needed), sum(c < cutoff for c in needed)
    failed, finite = len(needed) - len(wins), [cost for cost in needed if cost < math.inf]
    rule = "Add up what every run costs, and divide by the number of successes."
    call = answer(needed, cutoff)
    call.expect(
        spent / len(wins),
        with_finding(rule, answer, call.raw, spent / len(wins), probe_restarts),
        slips=[
            (
                spent / len(needed),
                "That divides by all the runs, as if those cut off at `cutoff` had succeeded too. "
                "Divide by the successes alone: the runs that needed `cutoff` or fewer.",
            ),
            (sum(wins) / len(wins), "The failed runs were not free: each cost `cutoff`."),
            (sum(needed) / len(wins), "No run costs more than `cutoff`, as it is given up there."),
            (spent / sooner if sooner else math.inf, "A run that needs exactly `cutoff` succeeds."),
            (spent / (len(wins) + 1), "The count of successes is 1 too high."),
            (
                sum(max(cost, cutoff) for cost in needed) / len(wins),
                "A run costs the smaller of what it needed and `cutoff`, not the larger.",
            ),
            (spent // len(wins), "The fraction is dropped, as by // or int(). Keep it."),
            (spent, "That is the cost of all the runs. Divide it by the number of successes."),
            (len(wins) / spent, "That is upside down. Divide the cost by the successes."),
            (spent / (failed or math.nan), "That divides by the failures, not by the successes."),
            (cutoff * len(needed) / len(wins), "A success costs only what it needed."),
            ((sum(wins) + cutoff) / len(wins), "Every failed run costs `cutoff`, not only one."),
            (sum(finite) / len(wins), "A failed run costs `cutoff`, whatever it needed."),
            (
                sum(min(cost, cutoff) for cost in finite) / len(wins),
                "A run that never succeeds (math.inf) costs `cutoff` too.",
            ),
            (
                (sum(finite) + cutoff * (len(needed) - len(finite))) / len(finite),
                "A run that needs more than `cutoff` fails too, not only one with math.inf.",
            ),
            (spent / len(finite), "A run that needs more than `cutoff` is no success."),
        ],
    )


class TestRestartCost(Exercise):
    name = "restart_cost"
    hints = (
        "You need two numbers: what all the runs cost together, and how many succeeded.",
        "A run costs what it needed or the cutoff, whichever is less. That works for math.inf too.",
        "Count the successes first, and return math.inf before dividing if there are none.",
    )

    @points(2)
    def test_cost(self, answer: Answer, rng: Generator) -> None:
        """failures are paid for"""
        _expect_cost(answer, [100, 300, 900, math.inf], 500)
        _expect_cost(answer, [100, 300, 201, 900, math.inf], 500)
        _expect_cost(answer, [70, 900, 20, 600, 31], 500)
        for runs in (0, 3, 12):
            needed = [2 * int(cost) + 1 for cost in rng.integers(500, size=runs)]
            _expect_cost(answer, [*needed, 51], 2 * int(rng.integers(50, 400)))

    def test_edges(self, answer: Answer) -> None:
        """success at the last moment, or never"""
        _expect_cost(answer, [200, 500, math.inf], 500)
        answer([600, math.inf], 500).expect(math.inf, "With no success, the result is math.inf.")


def _expect_diversity(answer: Answer, population: np.ndarray) -> None:
    size, genes = population.shape
    pairs = list(combinations(population, 2))
    exact = np.mean([a != b for a, b in pairs])
    rule = "Count the differing genes of every pair, then divide by the pairs and by the genes."
    selves = "That divides by too many pairs: an individual is never paired with itself."
    call = answer(population)
    call.expect(
        exact,
        with_finding(rule, answer, call.raw, exact, probe_diversity),
        slips=[
            (exact * genes, "That is a number of genes. Divide by the length of a genome."),
            (exact * (size - 1) / size, selves),
            (exact * 2, "Your sum counts each pair twice, but you divide by the pairs once."),
            (exact * (size - 1) / (size + 1), selves),
            (exact / 2, "Your sum counts each pair once, but you divide by twice the pairs."),
            (
                np.mean([abs(a - b) for a, b in pairs]),
                "How far apart two genes are does not matter.",
            ),
            (np.mean(population[1:] != population[:-1]), "Take every pair, not only neighbours."),
            (
                np.mean(population[1:] != population[0]),
                "Take every pair, not only the first row's.",
            ),
            (np.mean(population[0] != population[1]), "That is the first pair only."),
            (np.mean(population[-1] != population[-2]), "That is the last pair only."),
            (1 - exact, "That is the share of genes that agree. Count those that differ."),
            (exact * len(pairs), "That is a sum over the pairs. Divide by their number."),
            (exact * len(pairs) * genes, "That is a count. Divide by the pairs and the genes."),
            (exact * len(pairs) / size, "Divide by the number of pairs, not of individuals."),
            (exact * genes / size, "Divide by the genes of a row. len(population) counts rows."),
            (exact * genes**2, "a / b * c multiplies by c. Write a / (b * c)."),
            (np.mean([any(a != b) for a, b in pairs]), "That counts the pairs that differ at all."),
            (np.mean([a ^ b for a, b in pairs]), "^ counts differences only for bits. Use !=."),
            (
                np.mean([a != b for a, b in pairs if any(a != b)] or 0),
                "Two individuals with the same genes are a pair too. Tell rows apart by place.",
            ),
            (
                np.mean(population.sum(0) * (size - population.sum(0))) / len(pairs),
                "Counting the ones works only for bits. Genes can be any whole numbers.",
            ),
        ],
    )


class TestPairDiversity(Exercise):
    name = "pair_diversity"
    forbidden = ("diversity",)
    hints = (
        "For two rows a and b, (a != b).mean() is the share of genes in which they differ.",
        "itertools.combinations(population, 2) gives every pair of rows once.",
        "Make a list of that share for every pair, and return its mean.",
    )

    @points(2)
    def test_bits(self, answer: Answer, rng: Generator) -> None:
        """the mean over all pairs"""
        _expect_diversity(answer, np.array([[0, 0, 0], [0, 0, 1], [1, 1, 1], [1, 1, 1]]))
        for shape in ((2, 7), (6, 1), (20, 8)):
            _expect_diversity(answer, rng.integers(2, size=shape))
        _expect_diversity(answer, np.ones((4, 3), dtype=int))

    def test_digits(self, answer: Answer, rng: Generator) -> None:
        """genes that are not bits"""
        _expect_diversity(answer, np.array([[0, 0], [0, 1], [5, 1], [5, 1]]))
        _expect_diversity(answer, rng.integers(-3, 9, size=(9, 5)))


BELOW_ZERO = "These means are below 0. A best so far must start lower than any mean can be."
PILED = "Each mean takes in the runs of the settings before it. Start afresh for each setting."


class _Tuning:
    """One call of honest_tuning, with a note of every run that it made."""

    def __init__(self, answer: Answer, rng: Generator, heats: int, finals: int) -> None:
        self.settings = [int(setting) for setting in rng.permutation([10, 20, 50, 100])]
        self.runs: list[tuple[Any, int, float]] = []
        known: dict[tuple[Any, int], float] = {}
        level = -20 if heats == 5 else 20

        def run(setting: Any, seed: Any) -> float:
            if setting is None or (same(setting, 0) and len(self.runs) == 4 * heats):
                raise WrongAnswer(
                    f"honest_tuning held its final for {setting}, which is not a setting.\n"
                    + (
                        BELOW_ZERO
                        if level < 0
                        else "The final runs the setting that won the heats."
                    )
                )
            if not isinstance(seed, Integral) or not any(same(setting, s) for s in self.settings):
                raise WrongAnswer(
                    f"honest_tuning called run({show(setting)}, {show(seed)}).\n"
                    f"It takes one of {self.settings}, not a place in that list or a score, and "
                    "then a whole number as the seed."
                )
            if int(seed) < 0:
                raise WrongAnswer(f"honest_tuning used the seed {seed}.\nSeeds go from 0 up.")
            fitness = known.setdefault((int(setting), int(seed)), float(rng.normal(level, 3)))
            self.runs.append((setting, int(seed), fitness))
            return fitness

        self.call = answer(run, self.settings, heats, finals)
        self.winner, self.estimate = self.call.parts(2, "a pair (setting, mean fitness)")
        split = heats * len(self.settings)
        self.heats, self.final = self.runs[:split], self.runs[split:]

    def scores(self, setting: Any) -> list[float]:
        """What a setting scored in the heats, once for each seed."""
        return list({seed: score for s, seed, score in self.heats if s == setting}.values())

    def expect_heats(self, heats: int) -> None:
        """Fail unless every setting had its heats."""
        ran = [setting for setting, _, _ in self.runs]
        least_run_first = sorted(self.settings, key=ran.count)  # the winner's seeds hold its final
        for odd in (s for s in least_run_first if len(self.scores(s)) != heats):
            seeds = [seed for setting, seed, _ in self.runs if setting == odd]
            why = f"It ran {odd} on the seeds {show(seeds)}." if seeds else f"It never ran {odd}."
            why += " A repeated seed only repeats a run." * (len({*seeds}) < len(seeds))
            self.call.fail(f"it to run each setting on {heats} different seeds", why)

    def best_by(self, measure: Callable[[list[float]], float]) -> int:
        """The setting whose scores in the heats do best by this measure."""
        return max(self.settings, key=lambda setting: measure(self.scores(setting)))


class TestHonestTuning(Exercise):
    name = "honest_tuning"
    hints = (
        "Work in three steps: a mean for each setting, the winner, and then the final.",
        "If the heats use the seeds range(heats), the final's seeds can begin at `heats`.",
        "The winner is the setting at the place of the highest mean. Report the mean of the "
        "final's runs alone.",
    )

    def test_heats(self, answer: Answer, rng: Generator) -> None:
        """the best mean wins the heats"""
        for heats in (3, 1, *[4] * 10, *[5] * 6):
            tuning = _Tuning(answer, rng, heats, 5)
            tuning.expect_heats(heats)
            means = {setting: np.mean(tuning.scores(setting)) for setting in tuning.settings}
            best, worst = max(means, key=means.__getitem__), min(means, key=means.__getitem__)
            shown = ", ".join(f"{mean:.2f} for {setting}" for setting, mean in means.items())
            by, sums = tuning.best_by, np.cumsum(list(means.values()))
            piled = sums / np.arange(1, len(sums) + 1)
            tuning.winner.expect(
                best,
                f"The highest mean wins. The means of the heats were {shown}.",
                slips=[
                    (tuning.settings.index(best), "Return the setting, not its place in the list."),
                    (worst, "That setting has the lowest mean. Higher is better."),
                    (by(max), "That goes by a setting's best run. Go by its mean."),
                    (by(lambda runs: runs[-1]), "That goes by one run. Go by the mean of all."),
                    (by(lambda runs: runs[0]), "That goes by one run. Go by the mean of all."),
                    (by(np.median), "That goes by the median. Go by the mean."),
                    (by(min), "That goes by a setting's worst run. Go by its mean."),
                    (by(lambda runs: abs(sum(runs))), "That goes by a mean without its sign."),
                    (tuning.settings[piled.argmax()], PILED),
                    (tuning.settings[sums.argmax()], PILED),
                    (tuning.settings[0], "That is always the first setting, whatever it scored."),
                    (tuning.settings[-1], "That is always the last setting, whatever it scored."),
                    (max(tuning.settings), "That is the largest setting, not the highest mean."),
                    (best if means[best] > 0 else tuning.settings[0], BELOW_ZERO),
                ],
            )

    @points(2)
    def test_final(self, answer: Answer, rng: Generator) -> None:
        """the estimate comes from fresh runs"""
        for heats, finals in ((3, 5), (6, 2), (int(rng.integers(2, 9)), 30)):
            tuning = _Tuning(answer, rng, heats, finals)
            call, seeds = tuning.call, {seed for _, seed, _ in tuning.final}
            why = f"It made {len(tuning.final)}."
            counts = {
                0: "The heats flatter their winner: hold a final.",
                heats: "That is `heats` runs, not `finals`.",
                finals - heats: "That is finals - heats: a range's second number is its end.",
                finals * len(tuning.settings): "Only the winner runs in the final.",
                finals + heats: "That is heats + finals. The final has `finals` runs.",
            }
            if len(tuning.final) != finals:  # wrong heats would spoil the count
                tuning.expect_heats(heats)
            why += f" {counts.get(len(tuning.final), '')}"
            call.require(len(tuning.final) == finals, f"{finals} runs after the heats", why)
            winner = tuning.winner.number()
            alone = all(setting == winner for setting, _, _ in tuning.final)
            why = f"The final ran {show(sorted({int(run[0]) for run in tuning.final}))}."
            last = all(setting == tuning.settings[-1] for setting, _, _ in tuning.final)
            if not alone and {run[0] for run in tuning.final} == {tuning.best_by(sum)}:
                why += " That setting won the heats, so it is the one to return."
            elif last:
                why += " That is the last setting of the heats, not their winner."
            call.require(alone, f"only the winner, {winner:g}, to run in the final", why)
            why = f"It used {show([run[1] for run in tuning.final])}. Each run needs a new seed."
            call.require(len(seeds) == finals, f"{finals} different seeds in the final", why)
            used = sorted(seeds & {seed for _, seed, _ in tuning.heats})
            why = (
                f"The heats used {show(used)} too. A seed that is used again brings its luck along."
            )
            call.require(not used, "fresh seeds in the final", why)
            final, heat = [score for _, _, score in tuning.final], tuning.scores(winner)
            tuning.estimate.expect(
                np.mean(final),
                "Report the mean of the final's runs.",
                slips=[
                    (np.mean(heat), "That is the mean of its heats, which it won partly by luck."),
                    (sum(final), "That is the sum of the final's runs, not their mean."),
                    (sum(final) / heats, "Divide by `finals`, not by `heats`."),
                    (sum(final) // finals, "// drops the fraction. Divide with /."),
                    (np.median(final), "That is the final's median, not its mean."),
                    (final[-1] / finals, "Only the last run is in the sum. Add them all up."),
                    (sum(heat + final) / finals, "The sum still holds the heats. Start it at 0."),
                    (max(final), "That is the final's best run, not its mean."),
                    (final[-1], "That is the final's last run, not its mean."),
                    (np.mean(heat + final), "Leave the heats out: it won them partly by luck."),
                ],
            )


def _expect_slices(answer: Answer, costs: Any) -> None:
    costs = np.array(costs)
    with np.errstate(all="ignore"):
        call = answer["slices"](costs)
        widths = {
            f"Dividing by the cost fails when it is 0 or below. {GAPS}": [
                1 / (costs + shift) for shift in (0, 1, 1e-6, 1e-9)
            ],
            f"Taking a share from 1 fails when the costs add up to 0 or less. {GAPS}": [
                1 - costs / costs.sum()
            ],
        }
        fitting = [
            cause
            for cause, options in widths.items()
            if any(same(call.raw, width / width.sum(), 1e-5) for width in options)
        ]
    why = fitting[0] if fitting else ""
    if isinstance(call.raw, np.ndarray) and call.raw.dtype.kind == "f":
        broken = "nan and inf come from a division by 0, an overflow, or the root or logarithm of "
        broken += "a negative number. Costs can be any numbers."
        if why.startswith("Dividing"):
            broken = f"Something was divided by 0. {GAPS}"
        if not np.isfinite(call.raw).all():
            call.fail("finite shares", f"{broken}\n{why_slices(answer)}")
    shares = call.array(len(costs))
    call.require(shares.min() >= 0, "no share below 0", why or "No slice is narrower than nothing.")
    total = f"They add up to {shares.sum():g}. Divide them by their own sum."
    call.require(abs(shares.sum() - 1) < 1e-8, "shares that add up to 1", total)
    for a, b in combinations(np.argsort(costs), 2):
        tied = costs[a] == costs[b]
        if not (abs(shares[a] - shares[b]) < 1e-9 if tied else shares[a] > shares[b]):
            expected = f"a larger share for the cost {costs[a]} than for {costs[b]}"
            why = why or why_slices(answer)
            call.fail("equal shares for equal costs" if tied else expected, why)


class TestFaultyWheel(Exercise):
    name = "faulty_wheel"
    debugging = True
    forbidden = ("evolve",)
    hints = (
        "Work out slices(np.array([1, 9])) by hand. Which of the two would you rather breed from?",
        "1 / costs fails at 0, and -costs is no share at all. Measure from the worst cost instead.",
        "Give each individual a slice as wide as what it saves over the worst. If all the costs "
        "are equal, nobody saves anything: treat that case apart.",
    )

    def test_downhill(self, answer: Answer, rng: Generator) -> None:
        """the cost goes down"""

        def ones_plus_one(population: Any) -> np.ndarray:
            return count_ones(population) + 1

        _expect_slices(answer, [1, 9, 4])
        _expect_slices(answer, [0.5, 0.25, 0.375])
        _expect_slices(answer, [5001, 5003, 5000])
        ends = [answer(ones_plus_one, 20, rng).array(60, 20).sum(axis=1).mean() for _ in range(5)]
        if np.mean(ends) > 8:
            raise WrongAnswer(
                f"Asked for few ones, it went from about 10 in a genome to {np.mean(ends):.1f}.\n"
                + why_no_descent(answer, float(np.mean(ends)))
            )

    def test_any_sign(self, answer: Answer, rng: Generator) -> None:
        """costs of zero or below"""
        for costs in ([-5, -1, -3], [0, 2, 1], [-2, 0, 2], rng.integers(-6, 6, size=8)):
            _expect_slices(answer, costs)

    def test_ties(self, answer: Answer, rng: Generator) -> None:
        """a population in which all tie"""
        for costs in ([0, 0, 0], [int(rng.integers(1, 9))] * 4, [-1.5, -1.5]):
            with np.errstate(all="ignore"):
                call = answer["slices"](np.array(costs))
            why = "When all tie, the total may be 0, and 0 / 0 is nan. Give equal shares instead."
            slips = [([math.nan] * len(costs), why)]
            rule = "Equal costs get equal shares, which add up to 1."
            even = [1 / len(costs)] * len(costs)
            if not same(call.raw, even):
                call.require(
                    "nan" in show(call.raw), show(even), why_tied(answer, call.value, len(costs))
                )
                rule += f"\n{why_slices(answer)}"
            call.expect(even, rule, slips=slips)


class TestFaultyFamily(Exercise):
    name = "faulty_family"
    debugging = True
    forbidden = ("evolve",)
    hints = (
        "Try this in a cell: a = np.zeros((2, 3)); row = a[0]; row[1] = 7; print(a).",
        "A row of an array is a view of it, not a copy. Which row is changed after it is taken?",
        "The child must be a copy before it is changed. Then look for a random number that does "
        "not come from `rng`.",
    )

    def test_elite(self, answer: Answer, rng: Generator) -> None:
        """the elite survives unchanged"""
        for genes in (3, 4, 5, 6, 7, 8):
            start = np.array([[0] * genes, [1] * genes, [0] * genes, [0] * genes])
            call = breed(answer, start, 1, rng)
            elite = call.array(4, genes)[0]
            if elite.all() and not same(call.raw, start):
                continue
            why = "Row 0 must be an exact copy of the fittest of the generation before."
            if same(call.raw, start):
                why = "That is `start` itself: no generation has been bred."
            elif flips_pile_up(answer, rng):
                why = "Row 0 changed along with a child that shares its memory. A row of an array "
                why += "is a view, even with [:], so copy the child before you flip its gene."
            elif elite.sum() == genes - 1:
                why += " Yours has one gene flipped: row 0 is mutated like the children."
            elif not any(elite):
                why = "That is the least fit individual, or just the first. Keep the fittest."
            call.fail(f"{[1] * genes} in row 0", why)

        def minus_ones(population: Any) -> np.ndarray:
            return -1 - count_ones(population)

        call = answer(minus_ones, np.array([[1, 1, 1], [0, 1, 0], [1, 1, 0]]), 1, rng)
        why = "`fitness` says who is fittest, and its scores may be below 0."
        call.require(same(call.array(3, 3)[0], [0, 1, 0]), "[0, 1, 0] in row 0", why)
        zeros = np.zeros((30, 200), dtype=int)
        if any(breed(answer, zeros, 1, rng).array(30, 200)[1:].sum(axis=1) != 1):
            return  # wrong children are the next check's business, and would spoil the count
        call = breed(answer, zeros, 3, rng)
        why = "Each of the 3 generations is scored afresh and bred from the one before, so from "
        why += "all zeros the best gains a 1 in each. Row 0 is the best of the second."
        ones = int(call.array(30, 200)[0].sum())
        why = with_finding(why, answer, ones, 2, probe_generations)
        call.measured("the ones in row 0", ones).expect(2, why)

    def test_children(self, answer: Answer, rng: Generator) -> None:
        """a child is one flip from a parent"""
        for size, genes in (*[(4, 3)] * 10, (6, 9), (6, 12)):  # small first, to be easy to read
            call = breed(answer, np.zeros((size, genes), dtype=int), 1, rng)
            children = call.array(size, genes)[1:]
            if np.any(children.sum(axis=1) != 1):
                call.fail("a single 1 in every row after row 0", why_flips(answer, rng))
        call = breed(answer, np.ones((4, 3), dtype=int), 1, rng)
        why = "A flip turns a 1 into a 0, as well as a 0 into a 1."
        call.require(all(call.array(4, 3)[1:].sum(axis=1) == 2), "one 0 in each child", why)
        call = breed(answer, np.zeros((300, 4), dtype=int), 1, rng)
        flipped = call.array(300, 4).any(axis=0)
        for gene in np.flatnonzero(~flipped):
            why = f"Gene {gene} was never flipped. The draw must cover the places 0 to 3."
            if flipped.sum() == 1:
                why = f"All the children had gene {flipped.argmax()} flipped. Each draws its own."
            call.fail("every gene to be flipped in some child", why)
        call = breed(answer, np.array([[0] * 6, [1] * 6] * 500), 1, rng)
        share = np.mean(call.array(1000, 6)[1:].sum(axis=1) > 3)
        why = "Keep the tournament: of two drawn at random, the fitter is the parent."
        slips = [(0.25, "The less fit of the two wins the tournament. The fitter must.")]
        slips += [
            (0.5, "Fitness plays no part in who is the parent. Keep the tournament of two."),
            (0.875, "That is a tournament of three. Draw two."),
            (1.0, "Every parent is one of the fittest. Draw two at random for each child."),
        ]
        what = "of children from the fitter half"
        call.expect_share(what, float(share), 0.75, 999, why, slips=slips)

    def test_repeatable(self, answer: Answer, rng: Generator) -> None:
        """the same seed gives the same run"""
        seed, start = rng.integers(10**6), np.zeros((8, 30), dtype=int)
        first, again, other = (
            breed(answer, start, 3, np.random.default_rng(seed + n)).array(8, 30) for n in (0, 0, 1)
        )
        if not np.array_equal(first, again):
            raise WrongAnswer(
                "Two runs from the same seed differed.\nSome random numbers do not come from `rng`."
            )
        if np.array_equal(first, other):
            raise WrongAnswer(
                "Two runs from different seeds ended alike.\n"
                "Nothing that is drawn from `rng` shows in the last population."
            )
        one, two = (breed(answer, start, 1, np.random.default_rng(seed + n)) for n in (0, 1))
        why = "Which genes are flipped does not depend on `rng`, so every seed flips the same."
        two.require(not same(one.raw, two.raw), "other flips from another seed", why)


def _audit(
    answer: Answer, budget: int, target: float | None, rng: Generator, floor: int | None = None
) -> tuple[Call, dict[tuple[int, ...], float], list[float]]:
    """Run the GA on a cost without any pattern; or on one that falls to `floor` in generation 2."""
    known: dict[tuple[int, ...], float] = {}
    seen: list[float] = []

    def cost(population: Any) -> np.ndarray:
        count = len(count_ones(population))
        for genome in map(tuple, np.asarray(population, dtype=int).tolist()):
            fresh = float(rng.integers(10, 10_000))
            seen.append(
                floor if floor is not None and len(seen) == 25 else known.setdefault(genome, fresh)
            )
        return np.array(seen[len(seen) - count :])

    call = answer(cost, 12, budget, target, rng)
    call.parts(3, "three things: the best genome, its cost and the evaluations")
    why = "A generation may use up the budget exactly." if budget == 10 else ""
    call.require(seen, "it to score some genomes", why)
    return call, known, seen


def _expect_count(call: Call, scored: int, budget: int) -> None:
    reported = call.parts(3, "three things")[2]
    causes = {
        budget: "That is the budget, not what was used of it.",
        scored // 10: "That counts generations. Each row is one evaluation.",
        scored * 12 // 10: "That counts genes. Each row is one evaluation.",
        scored - 10: "One generation is scored but not counted. Count each as soon as it is "
        "scored, the first and the last too.",
        scored + 10: "That counts a generation that was never scored.",
    }
    why = next((cause for count, cause in causes.items() if same(reported.raw, count)), "")
    with read_off(call.answer, probe_rescoring, "\n"):
        why = why or f"{RULE}Each row that `cost` sees is one evaluation."
        reported.require(same(reported.raw, scored), f"{scored}, the rows that `cost` saw", why)


def _why_no_stop(answer: Answer, rng: Generator, target: int, floor: int, scored: int) -> str:
    """Why a run did not end with its third generation, if the cases before this one did."""
    if scored < 30:
        why = f"It stopped after {scored}, when every cost was still above the target."
        if len(_audit(answer, 100, None, rng)[2]) == scored:
            return f"{why} It stops there without a target too."
        return f"{why} Only a scored cost at or below the target ends the run."
    why = f"The 26th genome cost {floor}, yet it scored {scored} in all."
    if scored <= 40:
        return f"{why} It stops a generation late. The test must see the costs just scored."
    if target == 0:
        return f"{why} Python counts 0 as false, so a target of 0 is taken for no target."
    if target < 0:
        return f"{why} It stops for a target of 5. One below 0 is a target too."
    if target == floor:
        return f"{why} A cost equal to the target is enough."
    if len(_audit(answer, 100, target, rng, target)[2]) == 30:
        return f"{why} It stops only for a cost equal to the target. A lower one is enough too."
    return f"{why} One cost at or below the target must end the run."


class TestFaultyLedger(Exercise):
    name = "faulty_ledger"
    debugging = True
    forbidden = ("evolve",)
    hints = (
        "Follow it by hand with a budget of 35, and then with a target of 0.",
        "Python counts 0 as false, so `if target` cannot tell 0 from None. And without elites, "
        "the best of this generation may be worse than the best so far.",
        "Start a generation only if all of it fits the budget. Ask whether the target is None, "
        "not whether it is true. Replace the best only with a better one.",
    )

    def test_budget(self, answer: Answer, rng: Generator) -> None:
        """the budget is used, and never passed"""
        for budget in (35, 10, 39, 40, int(rng.integers(41, 200))):
            call, _, seen = _audit(answer, budget, None, rng)
            if not len(seen) % 10:  # a wrong count would also spoil the test of the budget
                _expect_count(call, len(seen), budget)
            expected = f"it to score {budget // 10 * 10} genomes"
            why = f"It scored {len(seen)}, which "
            if len(seen) % 10:
                why += "is no whole number of generations. Every row given to `cost` counts."
            else:
                why += "passes the budget." if len(seen) > budget else "leaves a generation unused."
                why += " Start a generation if, and only if, all 10 fit the budget."
            call.require(len(seen) == budget // 10 * 10, expected, why)

    def test_target(self, answer: Answer, rng: Generator) -> None:
        """it stops at the target"""
        for target, floor in ((5, 3), (5, 5), (-2, -3), (0, 0)):
            call, _, seen = _audit(answer, 100, target, rng, floor)
            if len(seen) != 30:
                why = _why_no_stop(answer, rng, target, floor, len(seen))
                with read_off(answer, probe_rescoring, "\n"):
                    call.fail("it to stop after 30 evaluations", why)
            _expect_count(call, 30, 100)
        for missed, floor in ((4, 5), (None, 0), (None, -(10**12))):
            call, _, seen = _audit(answer, 60, missed, rng, floor)
            why = f"It stopped after {len(seen)}, though the lowest cost, {floor}, met no target."
            why += " None means that no cost ends the run: do not put a number in its place." * (
                missed is None and len(seen) == 30
            )
            call.require(len(seen) > 40, "it to use its budget", why)

    def test_best(self, answer: Answer, rng: Generator) -> None:
        """the best ever scored, with its own cost"""
        for _ in range(25):
            call, known, seen = _audit(answer, 100, None, rng)
            best, best_cost, _ = call.parts(3, "three things")
            why = "It scored the same genomes again and again. Keep the breeding as it was given."
            call.require(len(seen) < 100 or len(known) > 10, "new genomes to be bred", why)
            slips = [
                (
                    min(seen[-10:]),
                    "That is the last generation's best. It had better, and forgot it.",
                ),
                (min(seen[:10]), "That is the first generation's best. A better one came later."),
                (max(seen), "That is the highest cost. Lower is better."),
                (
                    max(min(seen[k : k + 10]) for k in range(0, len(seen), 10)),
                    "A generation's best replaces the best so far when it is higher, not lower.",
                ),
                (0, "The best cost starts at 0, which no cost here can beat. Start it higher."),
            ]
            best_cost.expect(min(seen), "Report the lowest cost that was ever seen.", slips=slips)
            own = known.get(tuple(best.array(12, whole=True).tolist()))
            why = "The cost belongs to another genome. Replace the two together."
            if own is None:
                why = "That genome was never scored. Take the best before the population changes."
            elif own == min(seen[-10:]):
                why += " The genome is the last generation's best, whatever it cost."
            best.require(own == min(seen), f"the genome that cost {min(seen):.0f}", why)
        call, _, seen = _audit(answer, 100, 5, rng, 3)
        why = "The generation that meets the target counts for the best too."
        with read_off(answer, probe_rescoring):
            call.parts(3, "three things")[1].expect(min(seen), why)
