"""What a module of checks imports. docs/authoring.md shows how to write one."""

import inspect
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from course_lib.checks.calls import Answer, Call, expect_seeded
from course_lib.checks.evidence import WrongAnswer
from course_lib.checks.values import same, show

__all__ = ["Answer", "Call", "Exercise", "WrongAnswer", "expect_seeded", "points", "same", "show"]

Test = TypeVar("Test", bound=Callable[..., None])


class Exercise:
    """A pytest class whose tests are the checks of one exercise.

    A test may ask for the fixtures `answer` and `rng`. Its docstring is its title.
    """

    name: ClassVar[str]
    """The name of the exercise's file, without `.py`."""
    function: ClassVar[str]
    """What `answer(...)` calls. Unless it is set, the function has the exercise's name."""
    hints: ClassVar[tuple[str, ...]] = ()
    """From a nudge to the method. None gives the answer's own line."""
    forbidden: ClassVar[tuple[str, ...]] = ()
    """Names of functions and methods that would do the task for the student."""
    forbidden_modules: ClassVar[tuple[str, ...]] = ()
    """Modules that would, such as `course_lib.ga`."""
    debugging: ClassVar[bool] = False
    """The stub holds faulty code, so its symptoms are shown before it is edited."""
    open_formula: ClassVar[bool] = False
    """Many formulas are right, so an edit that passes may only have hit on another."""
    may_return_none: ClassVar[bool] = False
    may_change_arguments: ClassVar[bool] = False
    seconds: ClassVar[float] = 10
    """Processor time for all the checks together."""
    if_slow: ClassVar[str] = (
        "Is there a loop whose condition never turns false, or a far quicker way?"
    )
    """The advice for an answer that runs out of time."""

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "name") and not hasattr(cls, "function"):
            cls.function = cls.name

    @staticmethod
    def warm_up() -> None:
        """Runs before the clock starts: the place to compile any kernel that the checks use."""

    @classmethod
    def findings(cls, answer: Answer) -> dict[str, Any]:
        """What the checks measured, beside passing or failing: a project's score."""
        return {}

    @classmethod
    def checks(cls) -> dict[str, tuple[str, int]]:
        """Each test's title and points, by the name of its method."""
        members: dict[str, Any] = {}
        for base in reversed(cls.__mro__):
            members.update(vars(base))
        return {
            name: (_title(name, test), getattr(test, "points", 1))
            for name, test in members.items()
            if name.startswith("test") and callable(test)
        }


def points(worth: int) -> Callable[[Test], Test]:
    """Make a check worth more than one point."""

    def mark(test: Test) -> Test:
        test.points = worth  # type: ignore[attr-defined]
        return test

    return mark


def _title(name: str, test: Callable[..., None]) -> str:
    text = inspect.getdoc(test) or name.removeprefix("test_").replace("_", " ")
    return text.splitlines()[0].rstrip(".")
