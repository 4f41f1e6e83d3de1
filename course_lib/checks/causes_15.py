"""Probes that say why an answer of lesson 15 failed."""

import math
from itertools import product

import numpy as np

from course_lib.checks.api import same
from course_lib.checks.stages import Function
from course_lib.wording import counted

CUT = "The schema is lost only if there is a cut and it falls inside. With no cut, it survives."


def bound_fault(bound: Function) -> str:
    """The first level whose wait is wrong, read off from short genomes."""
    one, two, three = (float(bound(n, 0.1)) for n in (1, 2, 3))
    if same(three, bound(3, 0.3)):
        return "`rate` makes no difference to the result. It is the chance that a bit flips."
    if same(one, 0):
        return "With one bit it adds no wait at all. There are n levels, from 0 to n - 1."
    if not same(one, 10):
        return (
            f"With one bit and a rate of 0.1 it gives {one:.4g}. There is only level 0 then, where "
            "one bit must flip and none must stay, so the wait is 10."
        )
    if not same(two, 10 + 1 / 0.09):
        return (
            f"It is right for one bit. At a rate of 0.1, a second bit adds {two - one:.4g} to the "
            "result. It must add just the wait on level 1, where one bit flips and one stays."
        )
    if not same(three, two + 1 / 0.081):
        return (
            "It is right for two bits, but not for three. On level 2, both leading ones must "
            "stay, so their chances multiply. The waits of all the levels add up."
        )
    return ""


def _mutation_fault(survival: Function) -> str:
    for schema in "*1***", "*0***", "*11**", "1*0*1", "**1001*":
        got, fixed = float(survival(schema, 0.0, 0.1)), len(schema.replace("*", ""))
        if not same(got, 0.9**fixed):
            genes = math.log(got, 0.9) if 0 < got <= 1 else math.nan
            said = f"With no crossover and a rate of 0.1, {schema!r} gives {got:.4g}"
            if same(genes, np.round(genes)):
                return (
                    f"{said}, as if it had {counted(round(genes), 'fixed gene')}. It has {fixed}."
                )
            return f"{said}, not {0.9**fixed:.4g}. Each fixed gene must stay, with chance 0.9."
    return ""


def _crossover_fault(survival: Function) -> str:
    for schema in "**1*****", "*11*****", "*1**0***", "*1*01*1*", "1******0":
        got, inside = float(survival(schema, 1.0, 0.0)), len(schema.strip("*")) - 1
        if not same(cuts := 7 * (1 - got), inside):
            said = f"With a certain cut and no mutation, {schema!r} gives {got:.4g}"
            if same(cuts, round(cuts)):
                said += f", as if {round(cuts)} of its 7 cuts were inside"
            return (
                f"{said}. The cuts inside are those between the first and the last fixed gene: "
                f"{inside} of 7."
            )
    if not same(survival("*1**0***", 0.4, 0.0), 1 - 0.4 * 3 / 7):
        return f"It counts the cuts rightly, but misuses `crossover_chance`. {CUT}"
    return ""


def _factor_fault(survival: Function) -> str:
    """Which factor is right, where a wrong one would spoil every call that tries the other."""
    low, more_cuts, more_flips = (
        survival("*1*0*", chance, rate) for chance, rate in [(0.2, 0.1), (0.6, 0.1), (0.2, 0.3)]
    )
    if low and same(more_cuts / low, 0.7 / 0.9):
        return (
            f"The part for crossover is right. At a rate of 0.1, the part for mutation comes to "
            f"{low / 0.9:.4g} for two fixed genes. Each must stay, with chance 0.9, so it is 0.81."
        )
    if low and same(more_flips / low, 0.49 / 0.81):
        return (
            "The part for mutation is right. With a `crossover_chance` of 0.2 and half the cuts "
            f"inside, the part for crossover comes to {low / 0.81:.4g}, not 0.9. {CUT}"
        )
    return ""


def survival_fault(survival: Function) -> str:
    """Try mutation alone, crossover alone, and then both."""
    if same(survival("0**0", 0.5, 0.1), 1) and not same(survival("1**1", 0.5, 0.1), 1):
        return "Only the 1s count as fixed. A 0 is a fixed gene too."
    if not same(unharmed := survival("*1*0*", 0.0, 0.0), 1):
        return _factor_fault(survival) or (
            f"With no crossover and no mutation, nothing can harm '*1*0*', but it gives "
            f"{unharmed:.4g}, not 1."
        )
    mutation, crossover = _mutation_fault(survival), _crossover_fault(survival)
    if mutation and crossover:
        return f"{mutation}\n{crossover}"
    if mutation:
        return f"The part for crossover is right. {mutation}"
    if crossover:
        return f"The part for mutation is right. {crossover}"
    alone = [survival("*1*0*", 0.5, 0.0), survival("*1*0*", 0.0, 0.1)]
    if same(alone, [0.75, 0.81]) and not same(survival("*1*0*", 0.5, 0.1), 0.6075):
        return (
            "Crossover alone and mutation alone are both right, but they are joined wrongly. The "
            "schema must escape both, and mutation happens with or without a cut."
        )
    return ""


def chance_fault(chance: Function) -> str:
    """Try each kind of gene alone, and then how the genes are joined."""
    kinds = {
        (1, 1): (0.9, "both parents have a 1", "that 1 must not flip"),
        (0, 0): (0.1, "both parents have a 0", "that 0 must flip"),
        (1, 0): (0.5, "only the mother has a 1", "a picked 1 may stay, or a picked 0 may flip"),
        (0, 1): (0.5, "only the father has a 1", "a picked 1 may stay, or a picked 0 may flip"),
    }
    wrong = [
        f"where {kind} it gives {got:.4g}, not {right} ({how})"
        for (hers, his), (right, kind, how) in kinds.items()
        if not same(got := float(chance([hers], [his], 0.1)), right)
    ]
    if wrong:
        rest = " The other cases are right." * (len(wrong) < 3)
        return f"For a single gene and a rate of 0.1: {'; '.join(wrong)}.{rest}"
    several = [chance([1, 0, 1], [1, 0, 0], 0.1), chance([1, 1, 1], [0, 1, 1], 0.1)]
    genes = np.array([[0.9, 0.1, 0.5], [0.5, 0.9, 0.9]])
    if same(several, genes.prod(axis=1)):
        return ""
    joins = {
        "only the first gene counts": genes[:, 0],
        "only the last gene counts": genes[:, -1],
        "only the least likely gene counts": genes.min(axis=1),
        "their chances are averaged": genes.mean(axis=1),
        "their chances are added": genes.sum(axis=1),
    }
    how = next((words for words, value in joins.items() if same(several, value)), "it goes wrong")
    return (
        f"It is right for every single gene, but with several {how}. Each place has a coin and a "
        "flip of its own, and the chances of all the places multiply."
    )


def place_fault(place: Function) -> str:
    """Try the contest with no rival to choose, and then the choice with a child that must win."""

    def result(rows: list[list[int]], scores: list[float], child: list[int], score: float) -> int:
        return int(place(np.array(rows), np.array(scores), np.array(child), score))

    for score, right in (9, 0), (2, -1), (5, 0):
        if (got := result([[1, 0, 1]], [5], [1, 0, 0], score)) != right:
            return (
                f"Even with one row, which scores 5, a child that scores {score} gives {got}, not "
                f"{right}. Return the rival's row number if the child scores at least as much, "
                "and otherwise -1."
            )
    child, near, far = [1, 1, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 1, 1, 1]
    tables = [[near, far, far], [far, near, far], [far, far, near]]
    rivals = [result(rows, [1, 1, 1], child, 9) for rows in tables]
    if rivals != [0, 1, 2]:
        return (
            f"With the nearest row at place 0, 1 and 2 in turn, a winning child gives {rivals}. "
            "Each row needs its own count of differing genes, and the rival is the place of the "
            "least."
        )
    for rows, row in product(tables, range(3)):
        scores, rival = [9.0 if k == row else 1.0 for k in range(3)], rows.index(near)
        if result(rows, scores, child, 5) != (-1 if row == rival else rival):
            return (
                "It finds the nearest row when all the rows score alike, but not the right result "
                "when they differ. Compare the child's score with that row's score, and no other."
            )
    others = [[bit ^ (k == gene) for k, bit in enumerate(child)] for gene in range(5)]
    missed = [other for other in others if result([other, child], [1, 1], child, 9) != 1]
    if missed == others:
        return (
            "It settles for an earlier row that differs in one gene, though a later row is an "
            "exact copy of the child. The rival is the nearest of all the rows."
        )
    if missed:
        return (
            f"It does not prefer an exact copy of the child {child} to {missed[0]}. Every gene "
            "that differs must count, a 1 against a 0 as much as a 0 against a 1."
        )
    return ""
