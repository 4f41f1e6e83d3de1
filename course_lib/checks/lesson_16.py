"""Checks and hints for lesson 16, evolving a driver."""

from collections.abc import Sequence
from itertools import pairwise
from operator import ge, gt

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import (
    Answer,
    Call,
    Exercise,
    WrongAnswer,
    expect_seeded,
    points,
    same,
    show,
)
from course_lib.checks.causes_16 import (
    CONTROLS,
    STOP_STAGES,
    centre_fault,
    finishing_fault,
    progress_fault,
    punctual_fault,
    wiring_fault,
)
from course_lib.checks.stages import Function, first_failing, probed, with_finding

STEER, PEDAL = 0, 1


def _expect_control(answer: Answer, control: int, rng: Generator) -> None:
    """Try the network where the rule's answer is small, and where the car has to limit it."""
    cases = [((0.1, 10, 0.5), [7, 12, 20, 16, 8, 20.5])]
    for spread in (1, 1, 1, 1, 20, 20, 20, 20):
        rule = gain, slowest, per_metre = (rng.integers([5, 200, 20], [30, 900, 50]) / 100).tolist()
        drawn = rng.integers(21, 41, size=6).astype(float)
        drawn[3] = drawn[1] + round(rng.uniform(-spread, spread), 1)
        drawn[5] = abs(round(slowest + per_metre * drawn[2] + rng.uniform(-spread, spread), 1))
        cases.append((tuple(rule), drawn.tolist()))
    for (gain, slowest, per_metre), readings in cases:
        call = answer(gain, slowest, per_metre)
        genome = call.array(38, why="Join the rows into one flat array of 38 genes.")
        hidden = (genome[:28].reshape(4, 7) @ [*np.divide(readings, 20), 1]).clip(-1, 1)
        given = (genome[28:].reshape(2, 5) @ [*hidden, 1]).clip(-1, 1)[control]
        _, left, ahead, right, _, speed = readings
        wanted = (gain * (right - left), slowest + per_metre * ahead - speed)[control]
        if not same(given, limited := np.clip(wanted, -1, 1), 1e-6):
            where = f"at the distances {show(readings[:5])} and speed {speed:g}"
            why = wiring_fault(genome, control, (gain, slowest, per_metre), readings)
            call.measured(f"the {CONTROLS[control]} ({where})", given).fail(show(limited), why)


class TestWireADriver(Exercise):
    name = "wire_a_driver"
    hints = (
        "Start from all zeros: an array of 4 rows of 7, and one of 2 rows of 5. Two hidden neurons "
        "are enough, one for each line of the rule.",
        "An input is a distance divided by 20. What weight turns it back into gain times the "
        "distance? The number that is added, whatever the inputs are, is the bias.",
        "Let hidden neuron 0 work out all of the steering, and hidden neuron 1 all of the pedal. "
        "Each output then copies its own hidden neuron with a weight of 1. Flatten both arrays "
        "row by row, and join them.",
    )

    @points(2)
    def test_steer(self, answer: Answer, rng: Generator) -> None:
        """steers as the rule does"""
        _expect_control(answer, STEER, rng)

    @points(2)
    def test_pedal(self, answer: Answer, rng: Generator) -> None:
        """works the pedal as the rule does"""
        _expect_control(answer, PEDAL, rng)


Drive = tuple[float, float]  # laps, seconds


def _expect_order(answer: Answer, worse: Drive, better: Drive, rule: str) -> None:
    low, high = answer(*worse), answer(*better)

    def fault(score: Function) -> str:
        if better[0] < 1:
            return progress_fault(score, worse[0], better[0])
        if worse[0] < 1:
            return finishing_fault(score, worse[0], better[1])
        return punctual_fault(score, better[1], worse[1])

    if not high.number() > low.number():
        raise WrongAnswer(
            f"{high} returned {show(high.raw)}, and {low} returned {show(low.raw)}; "
            f"expected the first to be more.\n{rule}\n{probed(answer, fault)}".strip()
        )


def _any_time(rng: Generator) -> float:
    return int(rng.integers(1, 401)) / 10


class TestTaxiFitness(Exercise):
    name = "taxi_fitness"
    open_formula = True
    debugging = True
    hints = (
        "For each rule, think of the worst driver that would still score well. What does the "
        "formula give a car that crashes at once? And one that crashes later, further on?",
        "One sum of rewards and penalties lets a car trade one for another. Use an `if` to treat "
        "the cars that finished and the others separately.",
        "Score a car that did not finish by its progress alone. Give a finisher a number above all "
        "of those, less a penalty for being early or late that can never use up the difference.",
    )

    def test_progress(self, answer: Answer, rng: Generator) -> None:
        """getting further is always better"""
        rule = "Neither car finished, and the first got further."
        _expect_order(answer, (0, 40), (0.1, 5), rule)
        _expect_order(answer, (0.01, 1), (0.1, 30), rule)
        _expect_order(answer, (0, 0), (0.001, 40), rule)
        _expect_order(answer, (0.5, 30), (0.5001, 1), rule)
        _expect_order(answer, (0.5, 1), (0.5001, 30), rule)
        shares = [
            -1,
            -0.3,
            -0.01,
            0,
            0.001,
            *(percent / 100 for percent in range(1, 100, 3)),
            0.999,
        ]
        for near, far in pairwise(shares):
            _expect_order(answer, (near, _any_time(rng)), (far, _any_time(rng)), rule)

    def test_finishing(self, answer: Answer, rng: Generator) -> None:
        """finishing beats not finishing"""
        rule = "Only the first car finished."
        for seconds in (40, 15, 30, 1, int(rng.integers(10, 400)) / 10):
            for other in (
                (0.99, 40),
                (0.999, 30),
                (0.999, 1),
                (0.99999, 30),
                (0.9, _any_time(rng)),
            ):
                _expect_order(answer, other, (1, seconds), rule)

    def test_punctual(self, answer: Answer, rng: Generator) -> None:
        """a lap nearer to 30 seconds is better"""
        rule = "Both cars finished, and the first one's time is nearer to 30 seconds."
        times = [20, 30, 39.5, 29.9, 2, *(rng.integers(100, 400, size=12) / 10).tolist()]
        by_error = {round(abs(seconds - 30), 1): seconds for seconds in times}
        close = [(29, 31.1), (31, 28.9), (21, 39.1), (39, 20.9), (2, 1)]
        for near, far in [
            (30, 20),
            (30, 35),
            *close,
            *pairwise(by_error[e] for e in sorted(by_error)),
        ]:
            _expect_order(answer, (1, far), (1, near), rule)


def _stopped(scores: Sequence[float], patience: int, *, ties: bool = False) -> tuple[int, int]:
    beats = ge if ties else gt
    records = [g for g, s in enumerate(scores) if all(beats(s, old) for old in scores[:g])]
    last = len(scores) - 1
    kept = next(a for a, b in pairwise([*records, 10**9]) if b - a > patience)
    return kept, min(kept + patience, last)


def _counted(scores: Sequence[float], patience: int, slip: str) -> tuple[int, int]:
    """The result of a loop that counts the generations without a record, but has one fault."""
    kept = waited = 0
    for g in range(1, len(scores)):
        best = {"previous": scores[g - 1], "first": scores[0]}.get(slip, scores[kept])
        if slip == "zero":
            best = max(best, 0)
        if scores[g] < best if slip == "lower" else scores[g] > best:
            kept, waited = g, waited * (slip == "all")
        elif (waited := waited + 1) >= patience:
            return kept, g
    return kept, len(scores) - (slip != "end")


COUNTING = {
    "previous": "That compares with the score just before. A record beats all those before it.",
    "first": "That compares with the first score. A new record raises the score to beat.",
    "zero": "The score to beat starts at 0, but scores can be negative. Start from the first.",
    "lower": "A record is a higher score, not a lower one.",
    "all": "That counts every generation without a record. A record starts the count again.",
    "end": "The last generation's number is one less than the number of scores.",
}


def _stop_fault(stop_early: Function) -> str:
    return first_failing(
        lambda scores, patience: stop_early(list(scores), patience), _stopped, STOP_STAGES
    )


def _expect_stop(answer: Answer, scores: Sequence[float], patience: int) -> None:
    kept, stop = _stopped(scores, patience)
    call = answer(scores, patience)
    why = f"Stop once {patience} in a row have set no record, or else at the last generation. Keep "
    why += "the last record up to there."
    call.expect(
        (kept, stop),
        with_finding(why, answer, call.value, (kept, stop), _stop_fault),
        slips=[
            *((_counted(scores, patience, slip), cause) for slip, cause in COUNTING.items()),
            (_stopped(scores, patience - 1), "That stops one generation too soon."),
            ((stop, kept), "The generation to keep comes first, and then the one to stop at."),
            ((kept + 1, stop + 1), "Generations count from 0, not from 1."),
            ((kept, stop + 1), "The stop is the last generation that was seen, not the next."),
            ((int(np.argmax(scores)), len(scores) - 1), "That never stops early."),
            (_stopped(scores, patience, ties=True), "A score that only equals the record is none."),
            (_stopped(scores, patience + 1), "That waits one generation too long."),
            ((scores[kept], stop), "Return the record's generation, not its score."),
            ((int(np.argmax(scores)), stop), "The scores after the stop are never seen."),
        ],
    )


class TestStopEarly(Exercise):
    name = "stop_early"
    hints = (
        "Do the example by hand. At each generation, what do you need to remember?",
        "Remember the generation of the last record. How long ago it was tells you when to stop.",
        "Loop over the generations. First note a new record, if there is one. Then stop if the "
        "last record is `patience` generations old. If the loop ends first, stop at the last one.",
    )

    @points(2)
    def test_stops(self, answer: Answer, rng: Generator) -> None:
        """stops when its patience runs out"""
        _expect_stop(answer, [3, 5, 4, 2, 9, 1], 2)
        _expect_stop(answer, [1, 9, 2, 3, 4, 12], 3)
        _expect_stop(answer, [5, 4, 6, 3, 7, 2, 1, 9], 2)
        _expect_stop(answer, [-3, -5, -2, -4, -1, -6, -7, -8, 0], 2)
        _expect_stop(answer, [0.5, 0.25, 0.501, 0.125, 0.25, 0.75], 2)
        for patience in (1, 2, 3, 4):
            _expect_stop(answer, (rng.permutation(12) * 12 + np.arange(12) * 13).tolist(), patience)

    def test_ties(self, answer: Answer, rng: Generator) -> None:
        """a tie is no record"""
        _expect_stop(answer, [3, 5, 4, 5, 9], 2)
        for patience in (1, 2, 3):
            _expect_stop(answer, np.sort(rng.integers(4, size=12)).tolist(), patience)

    def test_runs_out(self, answer: Answer, rng: Generator) -> None:
        """stops at the last generation otherwise"""
        for scores in [3, 5, 4, 6, 9], [7], [2, 8, 5], rng.permutation(4).tolist():
            _expect_stop(answer, scores, 4)


def _generation(
    answer: Answer, centre: np.ndarray, step: float, children: int, parents: int, rng: Generator
) -> tuple[Call, np.ndarray]:
    """One call, and the children that it scored. A genome's fitness is its last gene."""
    scored = []

    def last_gene(genomes: np.ndarray) -> np.ndarray:
        if np.shape(genomes) != (children, len(centre)):
            raise WrongAnswer(
                f"The fitness was given an array of shape {np.shape(genomes)}; expected "
                f"{(children, len(centre))}: all the children at once, one a row, and nothing else."
            )
        scored.append(np.array(genomes, dtype=float))
        return np.array(scored[-1][:, -1])

    call = answer(last_gene, centre, step, children, parents, rng)
    call.require(len(scored) == 1, "it to call the fitness once", f"It made {len(scored)} calls.")
    return call, scored[0]


def _steps_fault(genomes: np.ndarray, centre: np.ndarray, step: float) -> str:
    """A pattern in thousands of children that Gaussian steps from the centre never show."""
    moves = genomes - centre
    if not np.isfinite(moves).all():
        return ""
    spread = moves.std(axis=0)
    if not moves.any():
        return "Every child that is scored is the centre itself: no step has reached them."
    if spread.max() < 1e-6:
        return "All the children got the same step. Draw a number for each gene of each."
    if spread.min() > 1e-6 and np.corrcoef(moves[1:, 0], moves[:-1, 0])[0, 1] > 0.9:
        return "Each child is a step from the child before. Each must start from the centre."
    if same(genomes, genomes.round()):
        return "Their genes are all whole numbers. The steps must keep their fractions."
    if spread.min() > 1e-6 and moves.min() >= 0 and moves.max() < 10 * step:
        return "No step is negative. A Gaussian step with mean 0 goes down as often as up."
    if spread.min() > 1e-6 and np.mean(moves == 0) > 0.1:
        return "Some genes get no step at all. Every gene of every child gets one."
    if np.allclose(moves.mean(axis=0), step, atol=0.09) and np.allclose(spread, 1, atol=0.09):
        return "`step` is used as the mean of the steps. It is their standard deviation."
    if np.allclose(spread, abs(centre) * step, rtol=0.1):
        return "The Gaussian numbers are multiplied by the centre's genes. They must be added."
    if np.allclose(moves.mean(axis=0), centre, atol=0.09):
        return "The centre is in each child twice. The steps that are added to it have mean 0."
    return ""


class TestCentreStep(Exercise):
    name = "centre_step"
    forbidden_modules = ("course_lib.ga", "cma")
    hints = (
        "There are three steps: make the children, find the best of them, and take their mean.",
        "rng.normal takes a `size` of (rows, columns), and adding the centre adds it to every row. "
        "np.argsort gives row numbers from the lowest score to the highest.",
        "Use the row numbers of the highest scores to pick rows of the children. Then take the "
        "mean down the columns, so that one value is left for each gene.",
    )

    def test_children(self, answer: Answer, rng: Generator) -> None:
        """the children are Gaussian steps from the centre"""
        centre, step = np.array([5.0, -3.0]), int(rng.integers(2, 5)) / 10
        call, genomes = _generation(answer, centre, step, 4000, 10, rng)
        rule = "Each gene gets a Gaussian number of its own, with standard deviation `step`."
        if fault := _steps_fault(genomes, centre, step):
            raise WrongAnswer(f"From {call}, the children were made wrongly.\n{fault}")
        for gene, moves in enumerate((genomes - centre).T):
            slips = [
                (
                    -centre[gene],
                    "In the genomes that are scored, steps are not added to the centre.",
                )
            ]
            what = f"the children's mean step in gene {gene}"
            call.expect_statistic(what, moves.mean(), 0, step / 4000**0.5, rule, slips=slips)
            what = f"the standard deviation of their gene {gene}"
            slips = [
                (step / 3**0.5, "Those are uniform steps from -step to step, not Gaussian ones."),
                (1, "The Gaussian numbers are not scaled by `step`."),
                (step**2, "`step` is the standard deviation itself. Do not square it."),
                (step**0.5, "`step` is the standard deviation itself, not the variance."),
            ]
            call.expect_statistic(what, moves.std(), step, step / 8000**0.5, rule, slips=slips)
        near = np.mean(abs(genomes - centre) < step)
        call.expect_share("of steps shorter than `step`", near, 0.6827, genomes.size, rule)
        slips = [(1.0, "All the genes of a child got the same number.")]
        alike = np.corrcoef(genomes.T)[0, 1]
        what = "the correlation of two genes"
        call.expect_statistic(what, alike, 0, 1 / 4000**0.5, rule, slips=slips)

    @points(2)
    def test_mean_of_best(self, answer: Answer, rng: Generator) -> None:
        """moves to the mean of the best children"""
        for genes, children, parents in (2, 3, 2), (3, 8, 1), (4, 12, 3), (3, 5, 5):
            centre = rng.integers(-5, 6, size=genes).astype(float)
            call, genomes = _generation(answer, centre, 0.5, children, parents, rng)
            ranked = genomes[np.argsort(-genomes[:, -1])]
            why = "The next centre is the mean of the `parents` children with the highest scores."
            call.expect(
                mean := ranked[:parents].mean(axis=0),
                with_finding(why, answer, call.value, mean, centre_fault),
                slips=[
                    (ranked[-parents:].mean(axis=0), "That is the mean of the worst children."),
                    (ranked[0], "That is the best child alone."),
                    (ranked.mean(axis=0), "That is the mean of all the children."),
                    (ranked[:parents].mean(), "Take one mean for each gene, with `axis=0`."),
                    (ranked[:parents].mean(axis=1), "That is a mean for each child. Use `axis=0`."),
                    (ranked[:parents].sum(axis=0), "That is the sum of the best, not their mean."),
                    (genomes[:parents].mean(axis=0), "Those are the first children, not the best."),
                ],
            )

    def test_seeded(self, answer: Answer, rng: Generator) -> None:
        """draws from `rng`"""
        expect_seeded(
            lambda seeded: _generation(answer, np.zeros(3), 1, 6, 2, seeded)[0], rng, "centre"
        )
