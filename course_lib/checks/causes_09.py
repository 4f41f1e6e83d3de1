"""Why an answer of lesson 09 has failed: probes, and models of mistakes."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.checks.api import same, show
from course_lib.checks.stages import Function


def why_rate(rate: Function) -> str:
    """The first stage that fails: the worth of each outcome, the totals, the dice's sizes."""
    high, low = [7, 8, 9], [1, 2, 3]
    sure = [rate(high, low), rate(low, high)]
    if same(*sure):
        return (
            f"{high} against {low} gets {show(sure[0])} either way round. Which total is "
            "higher makes no difference to it."
        )
    if not same(sure, [1, 0]):
        return (
            f"{high} always beats {low}, but gets {show(sure[0])}, and {show(sure[1])} the other "
            "way round. Count over all 9 × 9 pairs of totals, and divide by that number."
        )
    if not same(tie := rate([2] * 3, [2] * 3), 0.5) and same(rate([3] * 3, [2] * 3), 1):
        return f"Sure wins and losses are right, but a sure tie gets {show(tie)}, not 1/2."
    if not same([rate(high[:2], low), rate(high, low[:2])], [1, 1]):
        return "A sure win gets 1 only if both dice are of one size. Each has its own size."
    shares = [rate([0, 6], [1, 1]), rate([0, 6], [5, 5]), rate([5, 5], [0, 6])]
    if same(shares, [1, 0, 1]) or same(shares, [1, 1, 0]):
        return "It calls one die the winner of all. The rate is a share of all the pairs of totals."
    if not same(shares, [0.75, 0.25, 0.75]):
        return (
            "Sure wins are right, but not dice that win only sometimes. A die's totals add each of "
            "its own faces to each: [0, 6] gives 0, 6, 6 and 12. Each meets every total of the "
            "other die."
        )
    return ""


def house_slips(rates: np.ndarray) -> Iterator[tuple[Any, str]]:
    """The results of allowing the wrong replies, or of having the guest choose wrongly."""
    house, guest = np.indices(rates.shape)
    other, last = house != guest, len(rates) - 1
    replies = {
        "Every rate of 0.5 is skipped, but another die can tie too. Skip by place.": rates != 0.5,
        "The house may have no winning die. Its best reply counts even below 0.5.": rates > 0.5,
        "The house tries only the dice after the guest's. It may take any other.": house > guest,
        "The house tries only the dice before the guest's. It may take any other.": house < guest,
        "The house never tries the last die.": other & (house < last),
        "The house never tries die 0.": other & (house > 0),
    }
    for cause, allowed in replies.items():
        best = np.where(allowed, rates, 0).max(axis=0)
        yield min(best[best > 0], default=0), cause
    best = np.where(rates > 0.5, rates, 0).max(axis=0)
    yield best.min(), "The house's best reply counts even if its rate is 0.5 or less."
    for shift in 1, -1:
        cause = "The house tries only a neighbour of the guest's die. It may take any other."
        yield np.roll(rates, shift, axis=0).diagonal().min(), cause
    best = np.where(other, rates, 0).max(axis=0)
    yield best[:-1].min(), "The guest never tries the last die."
    yield best[1:].min(), "The guest never tries die 0."
    cause = "The guest takes the die that is best on average. Only the best reply to it matters."
    yield best[rates.sum(axis=1).argmax()], cause
    cause = "That averages the replies to a die. The house takes the best one."
    yield rates.mean(axis=0).min(), cause
    yield (rates.sum(axis=0).min() - 0.5) / last, cause
    yield (rates.sum(axis=0).min() - 0.5) / len(rates), cause
    yield best, "Those are the best replies to all the dice. The guest picks the lowest."
    yield round(best.min(), 1), "That is rounded. Return the rate as it is."


def why_house(house_rate: Function) -> str:
    """Which entry of a table of unlike rates it picks, and so whose choice is wrong."""
    rates = np.array([[50, 91, 62, 23], [9, 50, 84, 35], [38, 16, 50, 72], [77, 65, 28, 50]]) / 100
    got, replies = house_rate(rates.copy()), (rates - np.eye(4)).argmax(axis=0)
    if same(got, 0) and house_rate(rates * 100) > 1:
        return "It works on whole numbers, but cuts off fractions, and every rate is a fraction."
    if any(same(got, own) for own in (0, 0.5, 1, np.inf)):
        return (
            f"It gives {show(got)} where no die has that rate against another. So a value from the "
            "diagonal, or one that you start from, is never replaced by a real rate."
        )
    for (house, guest), rate in np.ndenumerate(rates):
        if same(got, rate) and house != replies[guest]:
            return "The house's choice is wrong: your rate is not the highest of its column."
        if same(got, rate) and guest != 3:
            return "Your rate is a best reply, but the guest's choice is wrong: another is lower."
    return "" if got in rates else "Your result is no entry of the table, and it must be one."


def why_order(best_order: Function) -> str:
    """Whether it finds a loop of strong links, wherever that is put."""
    orders, missed = [(0, *rest) for rest in permutations((1, 2, 3))], []
    for order in orders:
        rates, following = np.full((4, 4), 0.5), np.roll(order, -1)
        rates[order, following], rates[following, order] = 0.9, 0.1
        if not same(best_order(rates), order):
            missed.append(order)
    if not missed:
        return (
            "It finds a loop that alone has only strong links, but not the best in a closer race."
        )
    if len(missed) < len(orders):
        return (
            f"It misses {show(missed)} even if all its links are 0.9. "
            "Every order must be tried, and judged by the rates between its own dice."
        )
    return ""


def order_aims(rates: np.ndarray) -> dict[str, Callable[[list[int]], float]]:
    """What a mistaken answer makes as high as it can."""
    table, count = rates.tolist(), len(rates)

    def links(order: list[int]) -> list[float]:
        return [table[a][b] for a, b in zip(order, order[1:] + order[:1])]

    orders = [[0, *rest] for rest in permutations(range(1, count))]
    greedy = [0]
    while len(greedy) < count:
        greedy.append(max({*range(count)} - {*greedy}, key=rates[greedy[-1]].__getitem__))
    ranked = [0, *sorted(range(1, count), key=lambda die: -sum(table[die]))]
    by_first = max(orders, key=lambda order: links(order)[0])
    by_last = max(orders, key=lambda order: links(order)[-1])
    loop = next((order for order in orders if min(links(order)) > 0.5), orders[0])
    return {
        "It runs backwards: rates[i, j] is how often i beats j.": lambda o: min(links(o[::-1])),
        "Remember the link from the last die back to the first.": lambda o: min(links(o)[:-1]),
        "The link from die 0 to the next is left out.": lambda o: min(links(o)[1:]),
        "Both links of die 0 are left out. Put it in front first.": lambda o: min(links(o)[1:-1]),
        "The closing link is backwards. It is the last die's rate against the first.": lambda o: (
            min(*links(o)[:-1], 1 - links(o)[-1])
        ),
        "Only an order's first link is judged. Find its weakest.": lambda o: o == by_first,
        "Only an order's last link is judged. Find its weakest.": lambda o: o == by_last,
        "That has the highest sum or mean of links. Go by the weakest.": lambda o: round(
            sum(links(o)), 9
        ),
        "That has the highest product of links. Go by the weakest.": lambda o: np.prod(links(o)),
        "That has the highest strongest link. Go by the weakest.": lambda o: max(links(o)),
        "That has the most links above 0.5. Go by the weakest.": lambda o: sum(
            link > 0.5 for link in links(o)
        ),
        "That judges each die against all the later ones. A link is to the next only.": lambda o: (
            min(table[a][b] for a, b in combinations(o, 2))
        ),
        "That has the lowest weakest link. Find the highest.": lambda o: -min(links(o)),
        "That has the strongest first link, then the strongest next one, and so on, and can end in "
        "a weak one. Whole orders must be compared, by their weakest link alone.": lambda o: (
            o == greedy
        ),
        "That sorts the dice by their average rate. Try every order.": lambda o: o == ranked,
        "That is the first order whose links are all above 0.5, or else the very first. A later "
        "one may be better.": lambda o: o == loop,
        "That is the best order only if its links are all above 0.5. Weaker ones must be compared "
        "too.": lambda o: min(links(o)) if min(links(o)) > 0.5 else -(o != orders[0]),
        "That is always the first order, whatever the rates: no later one is tried, or all get "
        "one score. A score must come from the dice in that order.": lambda o: o == orders[0],
        "That is always the last order, whatever the rates. Each order needs a score from its own "
        "dice, and must be compared by that score with the best one so far.": lambda o: (
            o == orders[-1]
        ),
    }


def why_not_one_step(moves: np.ndarray) -> str:
    """How the changes of many sets, away from the limits, differ from one step each."""
    changed = np.count_nonzero(moves, axis=(1, 2))
    if not changed.any():
        return "No face of any set changed: no new value reaches the array that you return."
    if np.count_nonzero(changed) == 1:
        return "Only one set changed at all. Each needs a move of its own."
    if (np.count_nonzero(moves, axis=2) == 1).all():
        return "Every die of the set changed. Choose just one."
    if (changed == moves[0].size).all():
        return "Every face of the set changed. Choose just one."
    if (moves.any(axis=2).sum(axis=1) == 1).all() and changed.min() > 1:
        return "Several faces of one die changed. Choose a face as well as a die."
    if changed.min() > 1 and ((moves != 0) == (moves[0] != 0)).all():
        return "The same faces changed in every set. Pair each set with its own die and face."
    if changed.max() > 1:
        return (
            f"From {changed.min()} to {changed.max()} faces of a set changed. Choose exactly one "
            "place for each set, and read and write only there."
        )
    steps = np.unique(moves.sum(axis=(1, 2))).tolist()
    if max(map(abs, steps)) > 1:
        return f"The face changes by {show(steps)}. Its new value is its old one, plus or minus 1."
    said = f"The steps are {steps}, but 0 is no move. Each set takes one step, of -1 or 1."
    return said + " If you use rng.integers, it leaves out its high end." * (steps == [-1, 0])


def why_never_moved(moved: np.ndarray) -> str:
    """Which places of a set are never chosen."""
    dice, faces = (np.flatnonzero(moved.any(axis=axis)).tolist() for axis in (1, 0))
    if (len(dice), len(faces)) == moved.shape:
        return "Each die moves only some of its faces. Draw a die and a face for each set, apart."
    return (
        f"Of {len(moved)} dice with {moved.shape[1]} sides, only the dice {dice} and the faces at "
        f"{faces} ever move. Draw a die and a face for each set, each from place 0 to the last "
        "that genomes.shape allows."
    )


def why_never_up(nudge: Function, rng: Generator) -> str:
    """Does a face go both ways once there is a higher one beside it?"""
    if {1, 3} <= set(np.ravel(nudge(np.tile([2, 2, 2, 4], (100, 2, 1)), rng)[:, :, :3])):
        return "A 2 goes up only if a higher face is there. The limit is the number of sides."
    return ""


def why_misranked(fitness: Function) -> str:
    """What a few plain sets, which differ in one thing at a time, show about the formula."""

    def scores(*sets: Any, weakest: Any = 0.5) -> np.ndarray:
        return np.array(fitness(np.array(sets), np.full(len(sets), weakest, float)), dtype=float)

    def differ(*sets: Any) -> bool:
        return bool(np.ptp(scores(*sets)) > 1e-9)

    def gapped(gap: int, sides: int = 2) -> list[list[int]]:
        die = [1] * (sides - 1)
        return [[*die, 1], [*die, 1], [*die, 1 + gap]]

    dice = [[1, 4], [3, 3], [4, 4]]
    sets = [gapped(gap) for gap in range(4)]
    low, middle, high = scores(*sets * 3, weakest=np.repeat([0, 0.5, 1], 4)).reshape(3, 4)
    if differ(dice, dice, dice):
        return "Copies of one set score differently. A set's fitness depends on that set alone."
    if differ(dice, [[4, 1], *dice[1:]], [[2, 3], [1, 5], [2, 6]]):
        return (
            "Sets with the same totals but other faces score differently, so your gap does not "
            "come from the totals. A die's total is the sum of its own faces, along axis 2."
        )
    if differ(*permutations(dice)):
        return (
            "The same dice score differently in another order. The gap is the highest total minus "
            "the lowest, whichever dice have them."
        )
    if differ(dice, np.add(dice, 1)):
        return (
            "Adding 1 to every face changes the score, but not the gap. Only the highest total "
            "minus the lowest counts, not how large they are."
        )
    if np.ptp(middle) == 0:
        if scores(sets[0], sets[0])[0] != middle[0]:
            return "One gap is used for all the sets. Each needs its own, from its own totals."
        return "The gap makes no difference to your fitness."
    if middle[0] < middle[1]:
        return "Your fitness rises with the gap. A gap must cost."
    if (low == high).all():
        return "The weakest link makes no difference, but with equal gaps the weakest link decides."
    if low[0] > high[0]:
        return "Your fitness falls as the weakest link rises."
    if differ(*([dice[0], die, dice[2]] for die in dice)):
        return (
            "The totals [5, 5, 8], [5, 6, 8] and [5, 8, 8] score differently, but all have a gap "
            "of 3. Only the highest and the lowest total count."
        )
    if np.ptp(middle[1:]) == 0:
        return "Even with equal weakest links, gaps of 1, 2 and 3 score alike. Its size must count."
    if (low == high)[1:].all():
        return "The weakest link counts only when the gap is 0. It must count at every gap."
    if np.ptp(low) == 0:
        return (
            "With a weakest link of 0 the gap makes no difference: the gap only scales the weakest "
            "link, so a strong link makes up for it."
        )
    if (low > high).any():
        return "Once there is a gap, your fitness falls as the weakest link rises."
    near = scores(*[dice] * 4, weakest=[0.25, 0.5, 0.501, 0.6])
    if (np.diff(near) == 0).any():
        return (
            f"Weakest links of 0.25, 0.5, 0.501 and 0.6 get {show(near)}: some are rounded or cut "
            "off. With equal gaps the weakest link decides."
        )
    if not same(*(scores(gapped(1, sides), gapped(0, sides))[0] for sides in (2, 6))):
        return (
            "The cost of a gap of 1 changes with the number of sides, as a mean does. Each point "
            "between the totals must cost more than a weakest link can earn, for any dice."
        )
    if beaten := [gap for gap in range(3) if low[gap] <= high[gap + 1]]:
        gap = beaten[0]
        return (
            f"Going from a gap of {gap} to {gap + 1} costs {low[gap] - low[gap + 1]:.3g}, and the "
            f"weakest link can earn {high[gap + 1] - low[gap + 1]:.3g}. The gap must cost more."
        )
    return ""
