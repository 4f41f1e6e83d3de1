import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from scipy import stats

from course_lib import ga
from course_lib.ga import statistics
from tests.ga.problems import Spy, ones, story

PAIR = {"random": ga.random_search, "GA": partial(ga.evolve, population=10)}


def scripted(*runs):
    """A search whose runs score the given values of a one-gene genome, in order."""
    scripts = iter(runs)

    def search(problem, *, evaluations, target, rng):
        keeper = ga.Scorekeeper(problem)
        keeper.score(np.array(next(scripts))[:, None])
        return keeper.result()

    return search


def board(searches, runs, **options):
    problem = ga.Problem(ga.Integers(1, 0, 10), np.sum, **options)
    return ga.compare(problem, searches, evaluations=5, runs=runs)


def stories(comparison):
    return [story(result) for results in comparison.results.values() for result in results]


@pytest.mark.parametrize("runs", [1, 7, 30])
def test_the_success_interval_is_wilsons(runs):
    for wins in range(runs + 1):
        expected = stats.binomtest(wins, runs).proportion_ci(method="wilson")
        assert statistics.success_interval(wins, runs) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("runs", [6, 10, 30, 101, 2000])
def test_the_median_interval_is_the_narrowest_that_covers_95_percent(runs):
    low, high = statistics.median_interval(np.arange(runs))
    assert low + high == runs - 1
    assert stats.binom.cdf(low, runs, 0.5) <= 0.025 < stats.binom.cdf(low + 1, runs, 0.5)


def test_five_runs_give_no_interval():
    assert statistics.median_interval(range(5)) == (-np.inf, np.inf)
    assert "too few runs" in repr(ga.compare(ones(), PAIR, evaluations=20, runs=5))


@pytest.mark.parametrize("minimize", [False, True])
def test_the_effect_size_and_the_rank_test(minimize):
    a, b = [1, 4, 4, 6, 7, 9], [0, 1, 2, 2, 4, 5]
    scores = board({"a": scripted(*zip(a)), "b": scripted(*zip(b))}, 6, minimize=minimize)
    higher = np.mean([(x > y) + (x == y) / 2 for x in a for y in b])
    assert scores.fitness["a"].tolist() == a and scores.median("a") == 5
    assert scores.effect_size("a", "b") == pytest.approx(1 - higher if minimize else higher)
    assert scores.p_value("a", "b") == pytest.approx(stats.mannwhitneyu(a, b).pvalue)


def test_identical_results_are_no_evidence():
    scores = board({"a": scripted([3], [3]), "b": scripted([3], [3])}, 2)
    assert (scores.effect_size("a", "b"), scores.p_value("a", "b")) == (0.5, 1)


def test_the_table_and_that_the_quicker_success_wins():
    slow, quick = scripted(*[[1, 2, 9]] * 5, [1, 3, 2]), scripted(*[[1, 9]] * 6)
    scores = board({"slow": slow, "<quick>": quick}, 6, optimum=9)
    assert scores.needed("slow").tolist() == [3] * 5 + [np.inf]
    assert scores.curves("slow", [1, 2, 5])[-2:].tolist() == [[1, 2, 9], [1, 3, 3]]
    assert repr(scores).splitlines() == [
        "6 runs of 5 evaluations each; success is reaching 9; 95% intervals in brackets",
        "search   median best  success           median evaluations  beats slow  p",
        "slow     9 (3 to 9)   83% (44 to 97)    3",
        "<quick>  9 (9 to 9)   100% (61 to 100)  2                   100%        0.002",
    ]
    assert "&lt;quick&gt;" in scores._repr_html_() and "83% (44 to 97)" in scores._repr_html_()


def test_every_run_has_the_same_budget_and_its_own_seed():
    spy = Spy()
    twins = {"a": ga.hill_climb, "b": ga.hill_climb}
    scores = ga.compare(ga.Problem(ga.Reals(3, 0, 1), spy), twins, evaluations=25, runs=4, rng=1)
    assert len(spy.scores) == 2 * 4 * 25
    assert len({*scores.fitness["a"], *scores.fitness["b"]}) == 8


def test_more_runs_or_searches_leave_the_earlier_ones_alone():
    few = ga.compare(ones(), {"random": ga.random_search}, evaluations=30, runs=3, rng=1)
    assert stories(few) == stories(ga.compare(ones(), PAIR, evaluations=30, runs=5, rng=1))[:3]


def test_a_search_may_bring_its_own_encoding():
    digits = ga.Problem(ga.Integers(1, 0, 21), np.sum)
    searches = {"bits": ga.random_search, "digit": (digits, ga.random_search)}
    scores = ga.compare(ones(), searches, evaluations=300, runs=4, target=20, rng=1)
    assert (scores.success_rate("bits"), scores.success_rate("digit")) == (0, 1)


def test_under_noise_only_the_fresh_score_is_a_success():
    def lucky_in_company(genomes, rng):
        return np.full(len(genomes), len(genomes) > 1)

    problem = ga.Problem(ga.Bits(3), lucky_in_company, batch=True, noisy=True)
    assert ga.compare(problem, PAIR, evaluations=50, runs=2, target=1).success_rate("GA") == 0


@pytest.mark.parametrize(
    ("searches", "message"),
    [
        ({"greedy": scripted([1] * 6)}, "spent 6 evaluations of 5"),
        ({"lazy": lambda problem, **_: 3}, "must return a ga.Result"),
        ({"done": 3}, "without brackets"),
        ({"saved": partial(ga.evolve, checkpoint="run.npz")}, "would resume the first"),
        ([ga.evolve], "must be a dict"),
        ({"upside down": (ones(minimize=True), ga.evolve)}, "minimize=False"),
    ],
)
def test_an_unfair_entry_is_refused(searches, message):
    with pytest.raises((TypeError, ValueError), match=message):
        board(searches, 1)


@pytest.mark.parametrize(
    "work",
    [
        partial(ga.compare, searches=PAIR, evaluations=50),
        partial(ga.sweep, settings={"population": [4, 8]}, evaluations=50),
        lambda problem: ga.run_all([partial(ga.evolve, problem, rng=seed) for seed in (1, 2)]),
    ],
)
def test_the_stop_button_ends_all_the_jobs_and_promises_no_result(work, recwarn):
    with pytest.raises(KeyboardInterrupt):
        work(ga.Problem(ga.Bits(9), Spy(stop_after=5)))
    assert not recwarn


def test_workers_and_executors_give_the_serial_result():
    run = partial(ga.compare, ones(), PAIR, evaluations=60, runs=3, rng=1)
    serial = stories(run())
    assert stories(run(workers=2)) == serial
    spawn = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, mp_context=spawn)):
        with executor:
            assert stories(run(executor=executor)) == serial


def test_workers_are_other_processes_and_report_their_errors():
    assert os.getpid() not in ga.run_all([os.getpid] * 2, workers=2)
    with pytest.raises(ValueError, match=r"None for the genome \["):
        ga.compare(ga.Problem(ga.Bits(3), lambda _: None), PAIR, evaluations=9, workers=2)


def test_workers_serve_a_space_and_a_fitness_that_are_in_no_file():
    cell = """
from course_lib import ga
BONUS = 7
class Twos(ga.Space):
    def sample(self, count, rng):
        return rng.integers(2, 3, size=(count, 3))
def fitness(genome):
    return genome.sum() + BONUS
problem = ga.Problem(Twos(), fitness)
print(ga.compare(problem, {"GA": ga.evolve}, evaluations=9, runs=2, workers=2).median("GA"))
"""
    assert subprocess.check_output([sys.executable, "-c", cell], text=True).strip() == "13.0"
