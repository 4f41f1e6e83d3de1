"""Probing an answer that has failed, to find which stage of its task goes wrong."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from course_lib.checks.api import Answer, WrongAnswer, same, show
from course_lib.wording import RULE

Function = Callable[..., Any]
Probe = Callable[[Function], str]
"""Tries a student's function, and says what it found, if anything."""
Stage = tuple[str, list[tuple[Any, ...]], str]
"""What some cases have in common, their arguments, and the rule that they alone need."""


def probed(answer: Answer, probe: Probe, name: str | None = None) -> str:
    """What a probe finds. It finds nothing if a call raises or gives a result it cannot read."""
    with answer.used("in a probe", name) as function, suppress(Exception):
        return probe(function)
    return ""


probed_once = lru_cache(maxsize=1)(probed)
"""For a check in which one answer may fail hundreds of cases."""


def with_finding(rule: str, answer: Answer, got: Any, expected: Any, probe: Probe) -> str:
    """A `why` for `expect`: the rule and, after a wrong result, what the probe finds."""
    return rule if same(got, expected) else f"{rule}\n{probed(answer, probe)}".strip()


@contextmanager
def read_off(answer: Answer, probe: Probe, *vague: str) -> Iterator[None]:
    """If the block fails, put the probe's finding in place of the rule, or of a `vague` ending."""
    try:
        yield
    except WrongAnswer as failure:
        message = str(failure)
        cuts = [message.index(words) for words in (RULE, *vague) if words in message]
        if cuts and (finding := probed(answer, probe)):
            raise WrongAnswer(f"{message[: min(cuts)].strip()}\n{finding}") from None
        raise


def first_failing(function: Function, right: Function, stages: Iterable[Stage]) -> str:
    """The first stage that the function gets wrong. Each stage adds one thing to those before."""
    opening = "It is wrong even"
    for what, cases, rule in stages:
        for args in cases:
            expected, given = right(*args), " and ".join(map(show, args))
            if not same(got := function(*args), expected):
                verb = "gives" if len(args) == 1 else "give"
                facts = f"{given} {verb} {show(got)}, not {show(expected)}"
                return f"{opening} {what}: {facts}. {rule}".strip()
        opening = "It gets simpler cases right, but goes wrong"
    return ""
