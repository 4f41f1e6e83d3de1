"""Running the checks on a changed copy of a student's code, to learn where its mistake is."""

import ast
import inspect
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from course_lib.checks.api import Answer, Exercise, WrongAnswer, same
from course_lib.checks.calls import Case

Generators = Callable[[str], np.random.Generator]
"""For the name of a check, a new generator with the seed that it had."""

HARMLESS = set(
    "bisect collections copy course_lib dataclasses fractions functools heapq itertools math numpy "
    "operator random re statistics typing".split()
)
TICK = ast.parse("__tick__()").body[0]
SECONDS_A_CALL = 0.3


class Endless(BaseException):
    """Ends a call that has had its time. No `except Exception` catches it."""


def only_computes(tree: ast.Module) -> bool:
    """Code is changed and run only if it can do nothing but compute."""
    nodes = list(ast.walk(tree))
    modules = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    modules += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)]
    names = {ast.unparse(n.func).rpartition(".")[2] for n in nodes if isinstance(n, ast.Call)}
    acts = names & {"open", "exec", "eval", "__import__", "save", "savez", "savetxt", "tofile"}
    return not acts and {module.partition(".")[0] for module in modules} <= HARMLESS


def add_ticks(tree: ast.AST) -> None:
    """Have whatever could run for ever look at the clock."""
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef) and TICK not in node.body:
            node.body.insert(0, TICK)


class Trial:
    """Runs the checks on the tree as it stands, and gives up at the first sign of failure."""

    def __init__(self, tree: ast.Module, exercise: type[Exercise], rng_for: Generators) -> None:
        add_ticks(tree)
        self.tree, self.exercise, self.rng_for = tree, exercise, rng_for
        self.tests = list(exercise.checks())
        self.tools: dict[str, Any] = {"__tick__": self._tick, "math": math, "np": np}
        self.patience: float | None = None
        """The seconds that a call may take in the check that most edits fail."""
        self.missed: list[Case] = []
        """The cases that edits have failed. They refute the next far sooner than a check does."""
        self.explained = False
        """Some check has said more than the result and the rule."""

    def load(self) -> None:
        """Run the file."""
        names = {"__name__": "answer", "print": lambda *_, **__: None, **self.tools}
        exercise = self.exercise
        self.names, self.answer = (
            names,
            Answer(
                names,
                exercise.function,
                may_return_none=exercise.may_return_none,
                may_change_arguments=exercise.may_change_arguments,
            ),
        )
        self.call: object = self
        self.seconds = self.patience or SECONDS_A_CALL
        exec(compile(self.tree, "<edited>", "exec"), names)

    def run(self, test: str) -> None:
        """Run one check, which raises at its first wrong result."""
        check = getattr(self.exercise(), test)
        fixtures = {"answer": self.answer, "rng": self.rng_for(test)}
        check(*(fixtures[name] for name in inspect.signature(check).parameters))

    def names_a_cause(self) -> bool:
        """Do the checks themselves know this mistake?"""
        self.patience, patience = None, self.patience
        failures: dict[str, Exception] = {}
        with suppress(Exception, Endless):
            self.load()
            for test in self.tests:
                try:
                    with self.answer.evidence.check(test):
                        self.run(test)
                except Exception as error:
                    failures[test] = error
        self.patience, evidence = patience, self.answer.evidence
        failures |= {test: WrongAnswer(message) for test, message in evidence.review().items()}
        self.explained = any(map(evidence.explains, failures.values()))
        return evidence.names_a_cause()

    def passes(self) -> bool:
        """Does it pass every check?"""
        test, started = "", time.thread_time()
        try:
            self.load()
            if not all(map(self._meets, self.missed)):
                return False
            for test in self.tests:
                started = time.thread_time()
                self.run(test)
                self.seconds = SECONDS_A_CALL
        except (Exception, Endless) as error:
            if self.answer.missed and len(self.missed) < 10:
                self.missed.append(self.answer.missed)
            if self.patience is None and test:
                self.tests.sort(key=lambda other: other != test)
                spent = 0 if isinstance(error, Endless) else time.thread_time() - started
                self.patience = 0.005 + 3 * spent
            return False
        return True

    def _meets(self, case: Case) -> bool:
        self.call = self  # so that the clock starts again
        if case is not self.missed[0]:  # it may come from a slower check
            self.seconds = SECONDS_A_CALL
        return same(case.repeat(self.names), case.expected, case.tolerance)

    def _tick(self) -> None:
        if self.call is not self.answer.running:
            self.call, self.ticks = self.answer.running, 0
            self.deadline = time.thread_time() + self.seconds
        self.ticks += 1
        if self.ticks % 16 == 0 and time.thread_time() > self.deadline:
            raise Endless
