"""Calling a student's function, and saying what is wrong with what came back."""

import copy
import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np

from course_lib.checks.differences import NOT_FINITE, difference, wrong_kind, wrong_length
from course_lib.checks.evidence import Evidence, Finding, WrongAnswer
from course_lib.checks.values import plain, same, show
from course_lib.wording import RULE, counted

STANDARD_ERRORS = 5.5
"""How far a statistic may stray. A normal one goes further once in 26 million tries."""


def _with_rule(facts: str, rule: str) -> str:
    return "\n".join(filter(None, [facts, rule and RULE + rule]))


def _wrong_shape(array: np.ndarray, shape: tuple[int | None, ...]) -> str:
    if array.ndim == 0:
        return "That is a single value, where a list is needed."
    if array.ndim == len(shape) and shape[0] and array.shape[1:] == shape[1:]:
        return wrong_length(len(array), shape[0], "row" if array.ndim > 1 else "item")
    if array.shape == shape[::-1]:
        return f"Its shape is {array.shape}: the rows and columns have changed places."
    if array.ndim == len(shape):
        return f"Its shape is {array.shape}."
    nesting = "too many" if array.ndim > len(shape) else "too few"
    return f"Its shape is {array.shape}, which has {nesting} levels of brackets."


def _argument(value: Any) -> str:
    """An argument as it must be typed to repeat the call, since a list and an array differ."""
    if not isinstance(value, np.ndarray):
        return show(value)
    unreadable = value.ndim > 1 and value.size > 100  # it would only bury the finding
    return f"<array of shape {value.shape}>" if unreadable else f"np.array({show(value)})"


class Case(NamedTuple):
    """A call that can be made again, and its right result."""

    function: str
    args: tuple[Any, ...]
    expected: Any
    tolerance: float

    def repeat(self, functions: Mapping[str, Any]) -> Any:
        """What this version of the student's functions returns."""
        return functions[self.function](*map(_copy, self.args))


@dataclass
class Call:
    """One call of a student's function. Its methods fail the check with a full explanation."""

    answer: "Answer"
    label: str
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any]
    raw: Any = None
    """Exactly what was returned."""
    received: tuple[Any, ...] = ()
    """The copies of `args` that the function was given."""

    def __str__(self) -> str:
        named = [f"{name}={_argument(value)}" for name, value in self.kwargs.items()]
        return f"{self.label}({', '.join([*map(_argument, self.args), *named])})"

    @property
    def value(self) -> Any:
        """What was returned, as lists and Python scalars."""
        return plain(self.raw)

    def fail(self, expected: str, why: str = "") -> NoReturn:
        """Say "f(x) returned y; expected `expected`.", and then `why`."""
        raise WrongAnswer(f"{self._returned(expected)}\n{why}".strip())

    def _returned(self, expected: str) -> str:
        return f"{self} returned {show(self.raw)}; expected {expected}."

    def _differs(self, how: str, rule: str = "") -> str:
        self.answer.evidence.differences.add(how)
        return _with_rule(how, rule)

    def require(self, holds: object, expected: str, why: str = "") -> None:
        """Fail unless `holds` is true."""
        if not holds:
            self.fail(expected, why)

    def expect(
        self,
        expected: Any,
        why: str = "",
        *,
        slips: Iterable[tuple[Any, str]] = (),
        tolerance: float = 1e-9,
    ) -> None:
        """Fail unless `expected` came back.

        `slips` pairs the result of each known mistake with its cause, which is named if the whole
        run bears it out. Otherwise the student is told how the result differs, and the rule `why`.
        """
        slips, evidence = list(slips), self.answer.evidence
        mistakes = evidence.weigh(self.raw, expected, slips, tolerance)
        if same(self.raw, expected, tolerance):
            return
        if self.label.isidentifier() and not self.kwargs and all(map(_is_data, self.args)):
            self.answer.missed = Case(self.label, _copy(self.args), expected, tolerance)
        facts = self._differs(difference(self.raw, expected, tolerance), why)
        if not slips:
            self.fail(show(expected), facts)
        evidence.put_by(Finding(self._returned(show(expected)), self.value, mistakes, facts))

    def expect_statistic(
        self,
        what: str,
        seen: float,
        expected: float,
        standard_error: float,
        why: str = "",
        *,
        slips: Iterable[tuple[float, str]] = (),
    ) -> None:
        """Fail if a statistic of what came back is further from `expected` than luck explains.

        `slips` pairs the statistic of each known mistake with its cause.
        """
        room = STANDARD_ERRORS * standard_error + 1e-12
        if not abs(seen - expected) <= room:
            near = sorted((abs(seen - wrong), cause) for wrong, cause in slips)
            cause = near[0][1] if near and near[0][0] <= room * 0.6 else _with_rule("", why)
            raise WrongAnswer(
                f"From {self}, {what} was {seen:.4g}; "
                f"expected {expected:.4g}, give or take {room:.2g}.\n{cause}".strip()
            )

    def expect_share(
        self,
        what: str,
        seen: float,
        chance: float,
        tries: int,
        why: str,
        *,
        slips: Iterable[tuple[float, str]] = (),
    ) -> None:
        """Fail if "the share `what`", in so many independent `tries`, is too far from `chance`."""
        error = math.sqrt(chance * (1 - chance) / tries)
        self.expect_statistic(f"the share {what}", seen, chance, error, why, slips=slips)

    def number(self) -> float:
        """What came back, which must be one finite number."""
        value = self.value
        is_number = isinstance(value, Real)
        if not (is_number and abs(value) < 1e300):
            self.fail("one finite number", self._differs(wrong_kind(value, 0) or NOT_FINITE))
        return float(value)

    def array(self, *shape: int | None, whole: bool = False, why: str = "") -> np.ndarray:
        """What came back, which must be finite numbers in this shape (None: any length)."""
        sizes = ["any number of" if size is None else f"{size:,}" for size in shape]
        kind = "whole numbers" if whole else "numbers"
        if len(shape) <= 2:
            expected = f"a list or array of {' rows of '.join(sizes)} {kind}"
        else:
            expected = f"an array of {kind} with shape {shape}"
        try:
            array = np.asarray(self.raw if isinstance(self.raw, np.ndarray) else self.value)
            if array.dtype == object and all(isinstance(item, Real) for item in array.flat):
                array = array.astype(float)
        except (ValueError, TypeError, OverflowError):
            self.fail(expected, self._differs("Its rows are not all of one length.", why))
        if array.shape == (0,) and len(shape) > 1 and shape[0] in (0, None):
            array = array.reshape(0, *(size or 0 for size in shape[1:]))
        fits = array.ndim == len(shape) and all(n in (None, m) for n, m in zip(shape, array.shape))
        if array.dtype.kind not in "biuf":
            odd = [item for item in array.ravel().tolist() if not isinstance(item, Real)]
            fact = wrong_kind(self.value, []) or f"It holds {show(odd[:1])[1:-1]}, not a number."
            self.fail(expected, self._differs(fact, why))
        if not fits:
            self.fail(expected, self._differs(_wrong_shape(array, shape), why))
        self.require(np.isfinite(array).all(), expected, self._differs(NOT_FINITE))
        if whole:
            fractions = array != array.astype(float).round()
            self.require(not fractions.any(), expected, "Some of them are not whole numbers.")
        return array.astype(np.int64 if whole else float)

    def parts(self, count: int, expected: str) -> list["Call"]:
        """Split a result such as `return a, b`, so that each part can be examined as a call."""
        sized = isinstance(self.raw, list | tuple) or getattr(self.raw, "ndim", 0) > 0
        if not sized or len(self.raw) != count:
            got = counted(len(self.raw) if sized else 1, "thing")
            self.fail(expected, f"That is {got}, not {count}. `return a, b` gives back two.")
        return [_Part(self.answer, f"{self}[{i}]", (), {}, self.raw[i]) for i in range(count)]

    def measured(self, what: str, value: Any) -> "Call":
        """Something worked out from the result, such as "its totals", to examine as a call."""
        label = f"{self} returned {show(self.raw)}, which makes {what}"
        return _Measure(self.answer, label, (), {}, value)

    def then(self, method: str, *args: Any, **kwargs: Any) -> "Call":
        """Call a method of what came back; "__call__" and "__next__" work too."""
        function = getattr(self.raw, method, None)
        wanted = {"__call__": "a function", "__next__": "an iterator"}
        self.require(callable(function), wanted.get(method, f"an object with a method {method}"))
        label = f"{self}" if method == "__call__" else f"{self}.{method}"
        return self.answer.invoke(function, label, args, kwargs)


class _Part(Call):
    def __str__(self) -> str:
        return self.label


class _Measure(_Part):
    def _returned(self, expected: str) -> str:
        return f"{self} {show(self.raw)}; expected {expected}."


class Answer:
    """A student's file as a check sees it: `answer(...)` calls the exercise's function."""

    def __init__(
        self,
        functions: Mapping[str, Any],
        main: str,
        *,
        may_return_none: bool = False,
        may_change_arguments: bool = False,
    ) -> None:
        self._functions = functions
        self._main = main
        self._may_return_none = may_return_none
        self._may_change_arguments = may_change_arguments
        self.evidence = Evidence()
        self.running: Call | None = None
        """The call that has not returned: it is still going, or it raised."""
        self.missed: Case | None = None
        """The latest call with a wrong result that depends on plain data alone."""

    def __call__(self, *args: Any, **kwargs: Any) -> Call:
        return self[self._main](*args, **kwargs)

    def __getitem__(self, name: str) -> Callable[..., Call]:
        """Another function of the file: `answer["helper"](...)`."""
        return lambda *args, **kwargs: self.invoke(self._functions[name], name, args, kwargs)

    @contextmanager
    def used(self, how: str, name: str | None = None) -> Iterator[Any]:
        """Lend out the bare function; whatever goes wrong meanwhile is put down to it."""
        name = name or self._main
        self.evidence.calling(f"{name}, unwatched")
        try:
            yield self._functions[name]
        except (AssertionError, NotImplementedError):
            raise
        except Exception as error:
            raise WrongAnswer(f"Used {how}, {name} led to an error.") from error

    def refuses(self, error: type[Exception], *args: Any, why: str = "", **kwargs: Any) -> None:
        """Fail unless the exercise's function raises `error` for these arguments."""
        try:
            call = self._run(self._functions[self._main], self._main, args, kwargs)
        except NotImplementedError:
            raise
        except error:
            self.running = None
        else:
            call.fail(f"it to raise {error.__name__}", why)

    def invoke(
        self, function: Any, label: str, args: tuple[Any, ...], kwargs: Mapping[str, Any]
    ) -> Call:
        """Call `function`, catching the slips that any exercise invites."""
        call = self._run(function, label, args, kwargs)
        if call.raw is None and not self._may_return_none:
            raise WrongAnswer(
                f"{call} returned None.\n"
                "Is a `return` missing on this path (printing is not returning), or is its value "
                "still None, such as a best so far that was never replaced?"
            )
        return call

    def _run(
        self, function: Any, label: str, args: tuple[Any, ...], kwargs: Mapping[str, Any]
    ) -> Call:
        call = self.running = Call(self, label, args, kwargs, received=tuple(map(_copy, args)))
        named = {name: _copy(value) for name, value in kwargs.items()}
        watched = label in self._functions and not self._may_change_arguments
        if watched:
            self.evidence.calling(label)
        try:
            call.raw = function(*call.received, **named)
        except TypeError:
            _explain_signature(function, call)
            raise
        self.running = None
        if watched:
            self.evidence.returned(label, call, args, call.raw)
        if not self._may_change_arguments:
            for before, after in zip([*args, *kwargs.values()], [*call.received, *named.values()]):
                if before is not after and not _unchanged(before, after):
                    raise WrongAnswer(
                        f"{call} changed its argument {show(before)} into {show(after)}.\n"
                        "The caller still needs the original. Work on a copy, `b = a.copy()`: "
                        "`b = a` is only a second name, and a slice or reshape of an array "
                        "shares its numbers."
                    )
        return call


def expect_seeded(
    call_with: Callable[[np.random.Generator], Call], rng: np.random.Generator, what: str
) -> Call:
    """Fail unless one seed gives the same `what` twice, and another seed does not.

    `call_with(generator)` calls the answer. The repeated call is returned, for further checks.
    """
    seed = rng.integers(10**6)
    first, again, other = (call_with(np.random.default_rng(seed + step)) for step in (0, 0, 1))
    why = "Some of its randomness comes from elsewhere. Draw all of it from the `rng` that you are "
    why += "given, not from a generator of your own, and pass `rng` on to whatever draws for you."
    again.require(again.value == first.value, f"the same {what} from the same seed", why)
    why = "The result does not depend on `rng`, and it must."
    other.require(other.value != first.value, f"other {what} from another seed", why)
    return again


def _copy(value: Any) -> Any:
    """Copy containers, but share generators, functions and other objects with the check."""
    if type(value) in (list, tuple):
        return type(value)(map(_copy, value))
    if type(value) is dict:
        return {key: _copy(item) for key, item in value.items()}
    return copy.copy(value) if isinstance(value, np.ndarray | set) else value


def _is_data(value: Any) -> bool:
    """Is it free of generators and functions, which may not do the same a second time?"""
    if isinstance(value, list | tuple | set | dict):
        return all(map(_is_data, value.items() if isinstance(value, dict) else value))
    return value is None or isinstance(value, Real | str | np.ndarray | np.generic)


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    return same(after, before, tolerance=math.ulp(0))


def _explain_signature(function: Any, call: Call) -> None:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*call.args, **call.kwargs)
    except TypeError as error:
        raise WrongAnswer(
            f"{call} does not fit your {call.label}({', '.join(signature.parameters)}): {error}.\n"
            "Keep the arguments of the `def` line as the stub had them."
        ) from None
