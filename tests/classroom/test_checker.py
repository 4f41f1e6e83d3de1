import sys

import psutil
import pytest

from course_lib.checks import catalog
from course_lib.classroom import batch, checker
from course_lib.classroom.job import Job
from course_lib.classroom.report import Outcome, Report, Verdict
from course_lib.classroom.supervisor import Stopwatch
from tests.classroom.answers import OFF_BY_ONE, RIGHT, roll_dice

SWALLOWING = "while True:\n    try:\n        {}\n    except:\n        pass"
CASES = {
    "right": (RIGHT, Verdict.PASSED, "3 of 3 points"),
    "partly": (OFF_BY_ONE, Verdict.PARTLY_RIGHT, "stops just short of `high`"),
    "loop": (roll_dice("while True: pass"), Verdict.TIMED_OUT, "line 3, in roll_dice: while True"),
    "loop in try": (roll_dice(SWALLOWING.format("count += 1")), Verdict.TIMED_OUT, "still running"),
    "sleep": (roll_dice("time.sleep(999)"), Verdict.TIMED_OUT, "roll_dice(4, 6, rng)"),
    "growing list": (
        roll_dice("rolls = []\nwhile True: rolls.append([1] * 1000)"),
        Verdict.CRASHED,
        "more than 200 MB of memory",
    ),
    "sys.exit": (roll_dice("sys.exit()"), Verdict.CRASHED, "calls sys.exit()"),
    "exit on loading": (RIGHT + "raise SystemExit(0)", Verdict.CRASHED, "calls sys.exit()"),
    "os._exit": (roll_dice("os._exit(0)"), Verdict.CRASHED, "line 3, in roll_dice: os._exit(0)"),
    "os._exit(1)": (RIGHT + "import os\nos._exit(1)", Verdict.CRASHED, "calls os._exit()"),
    "abort": (roll_dice("os.abort()"), Verdict.CRASHED, "ended before the checks had finished"),
    "huge array": (roll_dice("rng.random(10**15)"), Verdict.CRASHED, "Unable to allocate"),
    "no such file": (roll_dice("open('rolls.txt')"), Verdict.CRASHED, "FileNotFoundError"),
    "input": (roll_dice(SWALLOWING.format("input()")), Verdict.CRASHED, "nobody is there to type"),
    "flood": (roll_dice("print('x' * 10**8)"), Verdict.CRASHED, "more than"),
    "flood of lines": (
        roll_dice("for _ in range(10**5): print('x' * 1000)"),
        Verdict.CRASHED,
        "printed more than 10 MB",
    ),
    "syntax": (roll_dice("if count\n    pass"), Verdict.SYNTAX_ERROR, "line 3: expected ':'"),
    "binary": ("PK\x03\x04\x00\x00", Verdict.SYNTAX_ERROR, "null bytes"),
    "no return": (RIGHT.replace("return rng", "rng"), Verdict.WRONG, "Is a `return` missing"),
    "renamed": (RIGHT.replace("def roll_dice", "def roll"), Verdict.MISSING, "rename it to `roll`"),
    "fewer arguments": ("def roll_dice(count): ...", Verdict.WRONG, "does not fit your roll_dice("),
    "swapped arguments": ("def roll_dice(sides, count, rng): ...", Verdict.WRONG, "another order"),
    "error": (roll_dice("return 1 / 0"), Verdict.CRASHED, "line 3, in roll_dice: return 1 / 0"),
    "error on loading": (RIGHT + "print(rng)", Verdict.CRASHED, "cannot see the notebook's"),
    "recursion": (roll_dice("roll_dice(count, sides, rng)"), Verdict.CRASHED, "keeps calling"),
    "interrupt": (roll_dice("raise KeyboardInterrupt"), Verdict.CRASHED, "KeyboardInterrupt"),
    "unfinished": (roll_dice("raise NotImplementedError"), Verdict.NOT_ATTEMPTED, "Replace"),
    "empty": ("\n", Verdict.NOT_ATTEMPTED, "The file is empty"),
    "printing": (RIGHT + "print('héllo \\x1b[2J')", Verdict.PASSED, "| héllo \\x1b[2J"),
    "own tests": (RIGHT + "if __name__ == '__main__': input()", Verdict.PASSED, "passed"),
    "tuple": (roll_dice("return tuple(1 + rng.choice(sides, count))"), Verdict.PASSED, "passed"),
    "thread left running": (
        RIGHT + "import threading, time\nthreading.Thread(target=time.sleep, args=[999]).start()",
        Verdict.PASSED,
        "passed",
    ),
}


def job(case):
    source, verdict, _ = CASES[case]
    return Job("roll_dice", source, 1, 1 if verdict == Verdict.TIMED_OUT else None, megabytes=200)


@pytest.fixture(scope="module")
def hosted():
    return dict(zip(CASES, batch.run_all([job(case) for case in CASES]), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_each_trouble_has_its_verdict(case, hosted):
    _, verdict, words = CASES[case]
    assert hosted[case].verdict == verdict, str(hosted[case])
    assert words in str(hosted[case])
    assert "course_lib" not in str(hosted[case])


@pytest.mark.parametrize("case", ["partly", "loop in try", "growing list", "os._exit", "printing"])
def test_a_new_python_says_the_same_as_the_host(case, hosted):
    alone = checker.run(job(case))
    assert (alone.verdict, alone.outcomes) == (hosted[case].verdict, hosted[case].outcomes)


def test_a_seed_repeats_even_an_answer_that_makes_its_own_randomness():
    source = "import random, numpy\nprint(random.random(), numpy.random.default_rng().random())\n"
    first, again, other = batch.run_all([Job("roll_dice", source, seed) for seed in (1, 1, 2)])
    assert first.printed == again.printed != other.printed


def test_an_answer_sees_neither_the_environment_nor_the_current_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SECRET_OF_THE_INSTRUCTOR", "1")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "numpy.py").write_text("raise RuntimeError", encoding="utf-8")
    peek = "import os\nprint(os.listdir(), 'SECRET_OF_THE_INSTRUCTOR' in os.environ)"
    assert checker.run(Job("roll_dice", RIGHT + peek)).printed == "[] False"


def test_a_process_left_behind_is_ended():
    start = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    source = f"{RIGHT}import subprocess, sys, time\nprint({start}.pid)\ntime.sleep(0.3)"
    report = checker.run(Job("roll_dice", source))
    assert report.verdict == Verdict.PASSED
    try:
        leftover = psutil.Process(int(report.printed))
        psutil.wait_procs([leftover], timeout=2)
        assert leftover.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass


@pytest.mark.skipif(sys.platform == "win32", reason="a launcher stands between the processes")
def test_losing_the_host_costs_one_answer():
    ending = "import os, psutil, time\npsutil.Process(os.getppid()).kill()\ntime.sleep(999)"
    reports = batch.run_all([Job("roll_dice", text) for text in (RIGHT, ending, RIGHT)])
    assert [r.verdict for r in reports] == [Verdict.PASSED, Verdict.CHECKER_FAULT, Verdict.PASSED]


def test_a_fault_in_a_check_is_no_zero():
    breaks_the_check = RIGHT + "import course_lib.checks.lesson_00 as checks\nchecks.np = None"
    report = checker.run(Job("roll_dice", breaks_the_check))
    assert (report.verdict, report.earned) == (Verdict.CHECKER_FAULT, None)
    assert "not in your answer" in str(report)


def test_a_worker_that_cannot_start_is_no_zero(monkeypatch):
    monkeypatch.setattr(checker, "python", lambda _: [sys.executable, "-c", "import no_such"])
    for jobs in (1, 2):
        for report in batch.run_all([Job("roll_dice", RIGHT)] * jobs):
            assert (report.verdict, report.earned) == (Verdict.CHECKER_FAULT, None)
            assert "no_such" in report.message


def test_the_stub_with_a_comment_added_is_not_attempted():
    report = checker.run(Job("roll_dice", "# later\n" + catalog.find("roll_dice").stub))
    assert (report.verdict, report.earned, report.out_of) == (Verdict.NOT_ATTEMPTED, 0, 3)


@pytest.mark.parametrize(("share", "charged"), [(1, 20), (0.1, 2), (0, 20)])
def test_waiting_for_a_busy_machine_is_not_charged_but_sleeping_is(share, charged, monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    stopwatch = Stopwatch()
    for now[0] in range(1, 21):
        reading = stopwatch.read(now[0] * share)
    assert reading == pytest.approx(charged)


def test_a_process_that_waits_its_turn_is_not_asleep(monkeypatch):
    now = [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    stopwatch = Stopwatch()
    for now[0] in range(1, 21):
        assert stopwatch.read(0, held_up=True) == 0


def test_feedback_reads_as_documented():
    failure = "f(3) returned 1; expected 2.\nCount again."
    outcomes = [Outcome("a", 1, True), Outcome("b", 2, True), Outcome("c", 1, False, failure)]
    assert str(Report("f", Verdict.PARTLY_RIGHT, outcomes)).splitlines() == [
        "f: partly right (3 of 4 points)",
        "  ✓ a   ✓ b",
        "  ✗ c",
        "      f(3) returned 1; expected 2.",
        "      Count again.",
    ]


def test_an_exercise_can_say_why_its_answers_are_slow():
    endless = "def yahtzee_endgame(boxes):\n    while True:\n        pass\n"
    report = checker.run(Job("yahtzee_endgame", endless, seconds=1))
    assert report.verdict == Verdict.TIMED_OUT and "each smaller endgame once" in report.message
