"""Probes for lesson 05: each reads off what a failed answer computes, one stage at a time."""

from itertools import groupby
from typing import Any

import numpy as np

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function, Stage, first_failing

TRAITS = ("PETALS", "LENGTH", "WIDTH", "POINT", "COLOUR", "BLUSH", "HEART", "STEM")


def probe_bits(spell: Function) -> str:
    """The simplest kind of trait that spell_traits gets wrong."""

    def right(traits: list[int]) -> list[int]:
        return [int(digit) for trait in traits for digit in f"{trait:08b}"]

    worths = [128, 64, 32, 16, 8, 4, 2, 1]
    odd = [worth for worth in worths if not same(spell([worth]), right([worth]))]
    if 0 < len(odd) < 8:
        return (
            f"Of the eight worths, it spells {odd} wrongly and the others rightly: "
            f"{odd[0]} gives {show(spell(odd[:1]))}."
        )
    stages = [
        ("for a single worth", [([128],)], "That is one 1 among eight bits, the 128s bit first."),
        ("for a sum of worths", [([192],), ([255],), ([5],)], "Each bit goes by what is left."),
        ("for a trait of 0", [([0],)], "0 takes eight bits too."),
        ("for a second trait", [([128, 1],), ([3, 64],)], "Each starts afresh, in eight new bits."),
        ("for a trait that comes twice", [([1, 2, 1],)], "Go by its place, not by its value."),
    ]
    return first_failing(lambda traits: spell(list(traits)), right, stages)


def probe_wheel(winners: Function) -> str:
    """Where wheel_winners puts the slices, or else which kind of wheel it gets wrong."""

    def ask(fitness: list[float], stops: list[float]) -> Any:
        return winners(np.array(fitness), np.array(stops))

    def right(fitness: Any, stops: Any) -> Any:
        return np.searchsorted(np.cumsum(fitness), stops, "right")

    fitness, stops = np.array([8, 4, 20, 12]), np.arange(44) + 0.25
    ends, got = np.cumsum(fitness), [ask(fitness.tolist(), [stop])[0] for stop in stops]
    if same(got, right(fitness, stops)):
        stages: list[Stage] = [
            ("", [([8, 4], [1.5])], ""),
            (
                "with several stops in one call",
                [([8, 4, 20], order) for order in ([9.5, 9.5], [1.5, 9.5, 15.5], [15.5, 1.5, 9.5])],
                "Each stop needs its own search from 0, and its own place in the result.",
            ),
            ("with fractions", [([0.5, 0.25, 1.5], [0.6]), ([8, 4], [7.75])], "Fractions count."),
            ("with equal fitnesses", [([4, 4, 4], [9.5])], "Go by place, not by value."),
            (
                "on the border of a slice",
                [([8, 4, 20], [stop]) for stop in (8, 12, 0)],
                "A slice includes its start but not its end.",
            ),
            (
                "with a fitness of 0",
                [([0, 2, 0, 3], [stop]) for stop in (0.5, 0, 2)],
                "It never wins, but it keeps its index.",
            ),
        ]
        return first_failing(ask, right, stages)
    for name, marks in ("end", ends), ("start", ends - fitness), ("middle", ends - fitness / 2):
        if same(got, abs(stops[:, None] - marks).argmin(axis=1)):
            return f"It picks the slice whose {name} is nearest, not the one that holds the stop."
    if same(got, stops // 11):
        return "It makes all the slices equally long. Each is as long as its fitness."
    for order in np.argsort(fitness), np.argsort(-fitness):
        places = right(fitness[order], stops)
        if same(got, places) or same(got, order[places]):
            return "It sorts the slices by length. They lie in the order of `fitness`."
    runs = [(winner, list(run)) for winner, run in groupby(range(44), got.__getitem__)]
    said = ", ".join(f"{show(k)} from {run[0]} to {run[-1] + 1}" for k, run in runs[:5])
    return (
        f"Its slices lie in the wrong places. The fitness {show(fitness)} makes them end at "
        f"{show(ends)}, but your winner is {said}."
    )


def probe_split(cross: Function) -> str:
    """How traits come to be split, seen in the children of all ones and all zeros."""
    ones = np.ones((100, 32), dtype=int)
    genes = np.asarray(cross(ones, 1 - ones, np.random.default_rng(0))).reshape(100, 32)
    changes = genes[:, 1:] != genes[:, :-1]
    cuts = (np.flatnonzero(changes.any(axis=0)) + 1).tolist()
    fixed = np.flatnonzero((genes == genes[0]).all(axis=0)).tolist()
    if len(fixed) == 32:
        return "The same genes come from the same parent in every child."
    if set(cuts) <= {8, 16, 24}:
        return (
            "The coins do cover whole traits, but the genes are read from another couple or "
            "place. Trait t starts at gene 8 * t of the child's own parents."
        )
    if fixed == [7, 15, 23, 31]:
        return "Only seven genes of a trait are crossed: a slice or range stops short of its end."
    if len(fixed) == 28:
        return "Only one gene in eight is ever crossed. Copy all eight genes of a trait."
    if cuts[-1] <= 20 and 31 in fixed:
        return "Only the first genes are ever crossed. Trait t starts at gene 8 * t."
    if (changes.sum(axis=1) <= 1).all() and len(cuts) > 12:
        return "That is one cut, at any gene. Toss a coin for each trait of eight instead."
    if (genes[:, 4:] == genes[:, :-4]).all():
        return "The coins are repeated as a whole row. Repeat each coin eight times in its place."
    if (genes[:, 8:] == genes[:, :-8]).all():
        return "One coin decides every eighth gene. A trait is eight genes side by side."
    if changes.mean() > 0.45:
        return "That is a coin for each gene."
    return f"With 32 genes, your pieces start at {show([0, *cuts])}, and traits at [0, 8, 16, 24]."


def why_survivors(kept: Any, old: list[int], new: list[int]) -> str:
    """What the scores that were kept show, if they are as many as the parents."""
    if not isinstance(kept, list) or len(kept) != len(old):
        return ""
    if strange := [score for score in kept if not any(same(score, s) for s in old + new)]:
        return f"Nobody has the score {show(strange[0])}. Return the scores as they were given."
    if len(set(kept)) < len(kept):
        return "One individual survives twice. Once chosen, it must leave the contest."
    best = max(set(old + new) - set(kept))
    if best < min(kept):
        return "The right ones survive, but not in order, the highest first."
    out, stays = ("parent" if score in old else "child" for score in (best, min(kept)))
    return f"A {out} with {best} is left out, while a {stays} with {min(kept)} survives."


def probe_florist(fitness: Function) -> str:
    """Which columns florist_fitness reads, and whether its low scores are cut off or turned."""

    def scores(traits: np.ndarray) -> np.ndarray:
        return np.asarray(fitness(traits.copy()), dtype=float).reshape(len(traits))

    flowers = np.random.default_rng(0).integers(10, 226, size=(200, 8))
    before = scores(flowers)

    def matters(columns: list[int], values: np.ndarray) -> bool:
        changed = flowers.copy()
        changed[:, columns] = values[:, columns]
        return not same(scores(changed), before)

    wanted = {"PETALS": [0], "COLOUR and BLUSH": [4, 5], "STEM": [7]}
    for name, columns in wanted.items():
        if matters(columns, flowers // 2) and not matters(columns, flowers[::-1]):
            return (
                f"All the flowers get one and the same mark for {name}. np.max, np.min, sum and "
                "mean make one number of a whole column; work flower by flower."
            )
    counts = [name for column, name in enumerate(TRAITS) if matters([column], flowers[::-1])]
    if counts and set(counts) != {"PETALS", "COLOUR", "BLUSH", "STEM"}:
        return f"It depends on {', '.join(counts)}. It needs PETALS, COLOUR, BLUSH and STEM."
    if matters([4, 5], flowers + 20):
        return "Raising COLOUR and BLUSH together changes it. They count only by the gap."
    for name, columns in wanted.items():
        sweep = np.tile([0, 9, 9, 9, 0, 255, 9, 255], (256, 1))
        sweep[:, columns[-1]] = np.arange(256)
        if 1 < (levels := len(set(scores(sweep)))) < 100:
            return f"It tells only {levels} levels of {name} apart. Every step of 1 must count."
    steps = np.arange(255)  # from the worst flower to the best, better in every way at each step
    path = scores(np.outer(steps, [-1, 0, 0, 0, 0, 1, 0, 1]) + [255, 9, 9, 9, 0, 0, 9, 0])
    rises, low = np.diff(path), int(path.argmin())
    if rises[-1] > 0 and not rises[:5].any():
        if not rises[np.flatnonzero(rises)[0] :].all():
            return "The score rises in jumps, so flowers that differ a little tie. Keep fractions."
        return (
            f"All the poorest flowers get {path[0]:g}: the score is cut off there, so they tie. "
            "To stay above 0, raise every score instead."
        )
    if 3 < low < 250 and (rises[:low] < 0).all() and (rises[low:] > 0).all():
        return (
            "Among the poorest flowers, worse ones score more, as when abs() or a square turns a "
            "negative total round. To stay above 0, raise every score instead."
        )
    return ""
