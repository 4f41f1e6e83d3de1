"""Weighing all the calls of one run, before a cause is named or a point is kept.

One result can match a mistake by chance: any wrong True is some mistake's True. So a check that
knows some mistakes goes on after its first wrong result, and every call has a say.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from course_lib.checks.values import is_distinctive, leaves, plain, same, show
from course_lib.wording import RULE

Mistake = tuple[str, int]
"""A cause, and which of its forms: several slips may share one cause."""
EITHER = "Either of two mistakes would give this."


class WrongAnswer(AssertionError):
    """A check's finding, worded for the student."""


@dataclass(frozen=True)
class Finding:
    """One wrong result."""

    what: str
    result: Any
    mistakes: list[Mistake]
    """The mistakes that would have given this very result."""
    otherwise: str
    """What can be said if none of those holds up."""


@dataclass
class _Tally:
    """How one mistake's results compare with the answer's."""

    fits: int = 0
    """Both were wrong, and alike."""
    clashes: int = 0
    """The mistake was wrong, and the answer was right or wrong in another way."""
    gaps: int = 0
    """Only the answer was wrong, so it has some other fault."""
    cleared: bool = False
    """The answer was right where the mistake was not."""

    @property
    def score(self) -> int:
        return self.fits - self.clashes - self.gaps

    def holds_for(self, result: Any) -> bool:
        """Is a match with this mistake, on this result, more than chance?"""
        if self.fits >= 5 * (self.clashes + self.gaps):
            return True
        if is_distinctive(result):
            return not self.cleared and self.clashes <= 2 * self.fits
        either_way = same(result, 0) or same(result, 1)  # any wrong bit fits any mistake
        return self.fits >= max(3, self.gaps / 2) and not self.clashes and not either_way


@dataclass
class _Habit:
    """Whether one function's results have ever depended on more than copying."""

    first: Any = None
    calls: set[str] = field(default_factory=set)
    items: set[str] = field(default_factory=set)
    constant: bool = True
    echo: bool = True

    def note(self, call: object, args: tuple[Any, ...], result: Any) -> None:
        if not (self.constant or self.echo or len(self.items) < 2):
            return
        if not self.calls:
            self.first = plain(result)
        self.calls.add(str(call))
        self.items |= {show(item) for item in leaves(result)[:1000]}
        self.constant = self.constant and same(result, self.first)
        parts = result if isinstance(result, tuple) and result else [result]
        self.echo = self.echo and all(any(same(part, arg) for arg in args) for part in parts)

    def idleness(self) -> str:
        if not self.calls:
            return "raised an error in every call"
        if len(self.calls) < 2:
            return ""
        if self.constant:
            return f"returned {show(self.first, 60)} in every call"
        if self.echo:
            return "returned one of its own arguments, unchanged, in every call"
        one_value = len(self.items) == 1
        return f"never returned a result with any value but {min(self.items)}" if one_value else ""


class Evidence:
    """What the checks have seen of one answer."""

    def __init__(self) -> None:
        self._tallies: dict[Mistake, _Tally] = defaultdict(_Tally)
        self._habits: dict[str, _Habit] = defaultdict(_Habit)
        self._findings: dict[str, list[Finding]] = defaultdict(list)
        self._called: dict[str, set[str]] = defaultdict(set)
        self._failed: set[str] = set()
        self._check = ""
        self.differences: set[str] = set()
        """What has been said of how results differ from the right ones."""

    @contextmanager
    def check(self, name: str) -> Iterator[None]:
        """Run one check. Wrong results that were put by meanwhile fail it at the end."""
        self._check = name
        try:
            yield
        except Exception:
            self._failed.add(name)
            if not self._findings[name]:
                raise
        finally:
            self._check = ""
        if self._findings[name]:
            self._failed.add(name)
            raise WrongAnswer(self._word(self._findings[name]))

    def calling(self, function: str) -> None:
        """Note that the present check relies on this function of the answer."""
        self._called[self._check].add(function)

    def returned(self, function: str, call: object, args: tuple[Any, ...], result: Any) -> None:
        """Note a result, to tell later whether the function does any work."""
        self._habits[function].note(call, args, result)

    def weigh(
        self, result: Any, right: Any, slips: Iterable[tuple[Any, str]], tolerance: float
    ) -> list[Mistake]:
        """Set a result beside those of known mistakes, and return the mistakes that it fits."""
        result, right = plain(result), plain(right)
        correct, forms, fitting = same(result, right, tolerance), Counter[str](), []
        for wrong, cause in slips:
            forms[cause] += 1
            tally = self._tallies[cause, forms[cause]]
            if same(wrong, right, tolerance):
                tally.gaps += not correct
            elif not correct and same(result, wrong, tolerance):
                tally.fits += 1
                fitting.append((cause, forms[cause]))
            else:
                tally.clashes += 1
                tally.cleared |= correct
        return fitting

    def put_by(self, finding: Finding) -> None:
        """Keep a wrong result until the end of the check; outside a check, raise it."""
        if not self._check:
            raise WrongAnswer(self._word([finding]))
        self._findings[self._check].append(finding)

    def review(self) -> dict[str, str]:
        """After the last check: the final message of each check that needs a new one."""
        messages = {name: self._word(found) for name, found in self._findings.items() if found}
        suspect = {function for name in self._failed for function in self._called[name]}
        idle = {function: self._habits[function].idleness() for function in suspect}
        for name, functions in self._called.items():
            if name and name not in self._failed and functions and all(map(idle.get, functions)):
                function = min(functions)
                messages[name] = f"{function} {idle[function]}, so it passed this only by chance."
        return messages

    def names_a_cause(self) -> bool:
        """Has one known mistake been found in the results, beyond doubt?"""
        causes = [self._cause(finding) for found in self._findings.values() for finding in found]
        return not self._constant() and any(c and not c.startswith(EITHER) for c in causes)

    def explains(self, failure: Exception) -> bool:
        """Does a check's message end in an account of the fault, and not in a symptom or a rule?"""
        if isinstance(failure, ZeroDivisionError):  # an edit could only hide the zero
            return True
        _, more, last = str(failure).rpartition("\n")
        plain_fact = last in self.differences or last.startswith((RULE, EITHER))
        return isinstance(failure, WrongAnswer) and bool(more) and not plain_fact

    def _constant(self) -> bool:
        return any(len(habit.calls) > 2 and habit.constant for habit in self._habits.values())

    def _word(self, findings: list[Finding]) -> str:
        for finding in findings:
            if cause := self._cause(finding):
                hedge = "Every call gave that. One mistake that does so: " * self._constant()
                return f"{finding.what}\n{hedge}{cause}"
        first = findings[0]
        fact, _, rest = first.otherwise.partition("\n")
        shared = sum(finding.otherwise.startswith(fact) for finding in findings)
        by_chance = isinstance(first.result, Real) and rest and 2 * shared < len(findings)
        return f"{first.what}\n{rest if by_chance else first.otherwise}".strip()

    def _cause(self, finding: Finding) -> str:
        """The mistake that accounts best for the whole run, or the two that do so equally."""
        tallies = [(cause, self._tallies[cause, form]) for cause, form in finding.mistakes]
        scores = [(t.score, cause) for cause, t in tallies if t.holds_for(finding.result)]
        best = list(dict.fromkeys(cause for score, cause in scores if score == max(scores)[0]))
        if len(best) == 2:
            return f"{EITHER} It may be: {best[0]} Or: {best[1]}"
        return best[0] if len(best) == 1 else ""
