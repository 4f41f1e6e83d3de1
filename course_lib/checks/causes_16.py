"""Probes that say why an answer of lesson 16 failed."""

from collections.abc import Sequence

import numpy as np

from course_lib.checks.api import same
from course_lib.checks.stages import Function, Stage

CONTROLS = ("steering", "pedal")
INPUTS = ("far left", "left", "ahead", "right", "far right", "speed", "the bias")


def _paths(hidden: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """For each control, the weight of each input and the bias, multiplied through both layers."""
    return outputs[:, :4] @ hidden + np.outer(outputs[:, 4], np.eye(7)[6])


def _misread(genome: np.ndarray, rule: np.ndarray) -> str:
    """Another layout of the genes in which this genome would be right."""
    hidden, outputs = genome[:28].reshape(4, 7), genome[28:].reshape(2, 5)
    layouts = {
        "Steering and pedal have changed places. The row for steering comes first.": (
            hidden,
            outputs[::-1],
        ),
        "The bias comes first in your rows. It must be the last number of each row.": (
            np.roll(hidden, -1, axis=1),
            np.roll(outputs, -1, axis=1),
        ),
        "The genes are joined column by column. Join them row by row, one neuron at a time.": (
            genome[:28].reshape(7, 4).T,
            genome[28:].reshape(5, 2).T,
        ),
        "The output rows come first in your genome. The hidden rows must come first.": (
            genome[10:].reshape(4, 7),
            genome[:10].reshape(2, 5),
        ),
    }
    return next((words for words, rows in layouts.items() if same(_paths(*rows), rule)), "")


def _misweighted(got: np.ndarray, needed: np.ndarray, name: str) -> str:
    """How one control's weights and bias differ from the rule's."""
    wrong = ~np.isclose(got, needed, atol=1e-6)
    if same(got, -needed):
        return f"The signs for the {name} are the wrong way round."
    if not wrong[:6].any() and same(got[6], 20 * needed[6]):
        return "The bias is not divided by 20, as the inputs are. Do not multiply it by 20."
    for factor, size in (20, "20 times too small"), (400, "divided by 20 once more"):
        if same(got[:6] * factor, needed[:6]):
            return f"Inputs are divided by 20: the {name} weights must undo that. Yours are {size}."
    if same(got, np.trunc(needed)):
        return "The weights are cut to whole numbers: an array of integers drops fractions."
    places = "; ".join(
        f"the weight of {INPUTS[k]} (place {k} of a row) must come to {needed[k] + 0:g}, "
        f"and yours comes to {got[k] + 0:g}"
        for k in np.flatnonzero(wrong)[:3]
    )
    return f"Multiplied through both layers, {places}."


def wiring_fault(
    genome: np.ndarray, control: int, settings: Sequence[float], readings: Sequence[float]
) -> str:
    """Why this genome gets a control wrong at these readings."""
    gain, slowest, per_metre = settings
    rule = 20 * np.array([[0, -gain, 0, gain, 0, 0, 0], [0, 0, per_metre, 0, 0, -1, slowest / 20]])
    hidden, outputs = genome[:28].reshape(4, 7), genome[28:].reshape(2, 5)
    paths, name = _paths(hidden, outputs), CONTROLS[control]
    used = outputs[control, :4] != 0
    if np.allclose(paths[control], rule[control], atol=1e-6):
        sums = hidden @ [*np.divide(readings, 20), 1] * used
        neuron = abs(sums).argmax()
        return (
            f"The weights add up to the rule, but hidden neuron {neuron} sums to {sums[neuron]:g} "
            "here. Each neuron, also a hidden one, limits its sum to the range -1 to 1, so that "
            f"part is cut off before the rest is added. Keep all of the {name}, with any bias, in "
            "one hidden neuron."
        )
    if layout := _misread(genome, rule):
        return layout
    if not hidden[used].any():
        return (
            f"No input reaches the {name}: genes {28 + 5 * control} to {31 + 5 * control}, its "
            "weights for the hidden neurons, pass on no hidden neuron that has any weights."
        )
    for neuron, row in enumerate(hidden):
        if same(row, rule[control]):
            return (
                f"Hidden neuron {neuron} works out the {name} rightly, but the output row for the "
                f"{name} is {outputs[control].tolist()}. It must pass on that neuron, unchanged."
            )
    return _misweighted(paths[control], rule[control], name)


def _time_counts(score: Function, laps: float) -> bool:
    return len({score(laps, seconds) for seconds in (1, 20, 30, 40)}) > 1


def _false_finish(score: Function, *shares: float) -> str:
    """Is a car that stopped short given a finisher's score?"""
    for laps in shares:
        if all(score(laps, seconds) == score(1, seconds) for seconds in (1, 20, 30, 40)):
            return f"A car with `laps` of {laps} is scored as a finisher. Only 1 is a finish."
    return ""


def progress_fault(score: Function, near: float, far: float) -> str:
    """Why a car that got to `far` did not beat one that got to `near`."""
    low, high = score(near, 20), score(far, 20)
    if score(0, 20) != score(1, 20) and (early := _false_finish(score, near, far)):
        return early
    if score(0.2, 20) == score(0.7, 20):
        also = " They are scored by their time instead." * _time_counts(score, 0.2)
        return f"`laps` makes no difference between cars that got 0.2 and 0.7 of the way.{also}"
    if score(0.2, 20) > score(0.7, 20):
        return "At equal times, the score falls as the car gets further. It must rise."
    if _time_counts(score, near) or _time_counts(score, far):
        return (
            "`seconds` changes the score of a car that did not finish, so time can outweigh "
            "progress. It must count only for cars that finished."
        )
    if near < 0 and score(-0.5, 20) > score(-0.1, 20):
        return "Driving backwards counts as progress: a negative `laps` has lost its sign."
    if near < 0 and score(-0.5, 20) == score(-0.1, 20):
        return "All cars that went backwards get the same score. A negative `laps` counts too."
    if low == high:
        return "Different distances get the same score: `laps` is rounded, banded or capped."
    return f"The score falls between {near} and {far} laps, whatever the time."


def finishing_fault(score: Function, laps: float, seconds: float) -> str:
    """Why a car that finished in this time did not beat all those that did not finish."""
    times = (1, 20, 30, 40)
    if early := _false_finish(score, laps):
        return early
    if all(same(score(1, time), score(1 - 1e-9, time), 1e-6) for time in times):
        return (
            "A car with `laps` of exactly 1 is scored just like one that stops short of the line. "
            "It has finished, so it must score above all the others."
        )
    if _time_counts(score, 0.9):
        return "`seconds` changes the score of a car that did not finish. Only progress may."
    almost, punctual = score(1 - 1e-9, 30), score(1, 30)
    if punctual > almost:
        return (
            f"A lap of 30 s scores {punctual:.4g}, but one of {seconds} s falls to "
            f"{score(1, seconds):.4g}, and a car that did not finish can reach {almost:.4g}. The "
            "penalty for time, up to 30 s off, can use up more than the reward for finishing."
        )
    return (
        f"Even a lap of exactly 30 s scores only {punctual:.4g}, and a car that did not finish can "
        f"reach {almost:.4g}. Finishers need a reward that lifts them all above that."
    )


def punctual_fault(score: Function, near: float, far: float) -> str:
    """The shape of a finisher's score over time, given two times that it ranks wrongly."""
    scores = np.array([score(1, seconds) for seconds in range(1, 41)], dtype=float)
    early, late = np.sign(np.diff(scores[:30])), np.sign(np.diff(scores[29:]))
    signed = "on both sides of 30 s. Early and late must both cost: use the size of the gap."
    shapes = {
        (0, 0): "Every finisher gets the same score: `seconds` makes no difference when laps is 1.",
        (-1, -1): f"The score falls as the lap time rises, {signed}",
        (1, 1): f"The score rises with the lap time, {signed}",
        (-1, 1): "The score is lowest at 30 s: the gap is rewarded, where it must cost.",
        (0, -1): "Being early costs nothing. It must cost as much as being late.",
        (1, 0): "Being late costs nothing. It must cost as much as being early.",
    }
    for (before, after), words in shapes.items():
        if (early == before).all() and (late == after).all():
            return words
    if scores.max() > scores[29]:
        return f"The score is highest at {scores.argmax() + 1} s. It must be highest at 30 s."
    if not all(same(score(1, 30 - gap), score(1, 30 + gap)) for gap in (1, 5, 9)):
        return "Being early and being late by the same time cost different amounts."
    if score(1, near) == score(1, far):
        return "Different gaps from 30 s get the same score: the gap is rounded, banded or capped."
    return ""


STOP_STAGES: list[Stage] = [
    (
        "with one score",
        [([7], 2)],
        "Generation 0 is the first record, and generations count from 0.",
    ),
    (
        "when every score is a record",
        [([3, 5, 6, 9], 2), ([3, 5, 6, 9], 1)],
        "Then the last generation is both the one to keep and the one to stop at.",
    ),
    (
        "when the scores end before the patience does",
        [([3, 9, 5], 4), ([9, 5, 3], 4)],
        "Then keep the last record, and stop at the last generation.",
    ),
    (
        "when only generation 0 is a record",
        [([9, 7, 5, 4, 3, 2], patience) for patience in (1, 2, 3)],
        "Keep generation 0, and stop at once when `patience` later ones have set no record.",
    ),
    (
        "when the scores rise and then fall",
        [([3, 5, 9, 7, 6, 4, 2, 1], patience) for patience in (1, 2, 3)],
        "Keep the record, and count the wait from the generation after it.",
    ),
    (
        "when a score rises but stays below the record",
        [([1, 9, 2, 3, 4, 5], 3)],
        "A record must beat all the scores before it.",
    ),
    (
        "when a record comes after a wait",
        [([5, 4, 6, 3, 7, 2, 1, 0], 2), ([5, 4, 3, 6, 2, 1, 0, -1], 3)],
        "Each record starts the count again from 0, even one that comes just in time.",
    ),
    (
        "when a higher score comes after the stop",
        [([5, 4, 3, 9, 2], 2), ([5, 4, 3, 2, 9], 2)],
        "Stop at once: nothing after the stop may change the result.",
    ),
    (
        "when a score equals an earlier one",
        [([3, 5, 5, 4, 2, 1], 2), ([3, 5, 4, 5, 2, 1], 3), ([4, 5, 4, 4, 2, 1], 2)],
        "A tie is no record. It counts as a wait, and the earlier generation is kept.",
    ),
    (
        "with scores of 0 or less",
        [([0, -1, -2, -3], 2), ([-3, -2, -4, -5, -6], 2), ([-1, 0, -2, -3, -4], 2)],
        "The score to beat starts as generation 0's own, and 0 or less is a score like any other.",
    ),
    (
        "when a record wins by a small fraction",
        [([0.5, 0.501, 0.25, 0.125], 2)],
        "Any higher score is a record, however small the gain.",
    ),
]


def centre_fault(centre_step: Function) -> str:
    """How much each child counts in the next centre. Many genes make that plain to solve for."""
    rng, scored = np.random.default_rng(0), []
    centre, scores = rng.normal(0, 10, size=12), np.array([3.0, 20, 1, 5, 2, 4])

    def fitness(genomes: np.ndarray) -> np.ndarray:
        scored.append(np.array(genomes, dtype=float))
        return scores.copy()

    result = np.array(centre_step(fitness, centre.copy(), 0.5, 6, 3, rng), dtype=float)
    (children,), chosen = scored, scores > 3
    sources = np.vstack([children, centre]).T
    if abs(children - centre).mean() > 3:
        return "The genomes that it scores do not lie round the centre, as the children must."
    if np.linalg.matrix_rank(sources) < 7:  # then many weights would give the same result
        return ""
    if same(result, np.sort(children, axis=0)[3:].mean(axis=0)):
        return "That takes the highest values of each gene. Choose whole children, by their scores."
    if same(result, np.median(children[chosen], axis=0)):
        return "That is the median of the best children, not their mean."
    weights = np.linalg.lstsq(sources, result, rcond=None)[0]
    if not same(sources @ weights, result):
        return "The result is no mean of whole children, as they were when they were scored."
    shares, own = weights[:6].round(6), weights[6].round(6)
    if not shares.any():
        return "No child counts in the result."
    if own > 0:
        return "The old centre is counted into the result. The children already hold it."
    if own < 0:
        return "The old centre is taken off the result. Return the new centre, not the step to it."
    if ((shares != 0) != chosen).any():
        return (
            f"When the children score {scores.astype(int).tolist()} and `parents` is 3, it uses "
            f"those that score {scores[shares != 0].astype(int).tolist()}: it chooses wrongly."
        )
    if np.ptp(shares[chosen]):
        return "It chooses the right children, but weights them. Each must count equally."
    if not same(shares.sum(), 1, 1e-4):
        return f"It chooses the right 3 children of 6, but divides by {1 / shares.max():.3g}."
    return ""
