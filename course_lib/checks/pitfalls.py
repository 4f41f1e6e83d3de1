"""Python's traps that raise no error, caught in the act: the values show what the text cannot.

A copy of the code is run with every expression watched. Only a trap that was sprung in a call
whose result was wrong is reported.
"""

import ast
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from types import GeneratorType
from typing import Any

import numpy as np

from course_lib.checks import source
from course_lib.checks.api import Exercise, show
from course_lib.checks.small_edits import quoted
from course_lib.checks.trials import Endless, Generators, Trial

Values = Callable[[ast.AST], Any]
"""What each expression came to when it was last worked out."""

SECONDS = 0.8
LOOKS = 200  # at one expression in one call
INNOCENT = ""
"""Clears an expression for good: it does what it says at least some of the time."""
KINDS: dict[Any, str] = {
    Real: "a number",
    str: "text",
    tuple: "a tuple",
    list: "a list",
    range: "a range",
    GeneratorType: "a generator",
}


def find(
    text: str, exercise: type[Exercise], rng_for: Generators, given: set[int]
) -> tuple[int, str] | None:
    """The line and the words for the first trap in a failing call, outside the `given` lines."""
    watch = _Watch(text, exercise, rng_for)
    sprung: dict[Any, str] = {}
    with suppress(Exception, Endless):
        watch.load()
        for test in watch.tests:
            watch.sprung = {}
            try:
                watch.run(test)
            except Endless:
                break
            except Exception:
                sprung = watch.sprung | sprung
    found = [(node.lineno, words) for node, words in sprung.items() if node not in watch.cleared]
    return min((pair for pair in found if pair[0] not in given), default=None)


class _Watch(Trial):
    """A trial in which every expression reports its value."""

    def __init__(self, text: str, exercise: type[Exercise], rng_for: Generators) -> None:
        self.nodes = list(ast.walk(source.parse(text)))
        super().__init__(_watched(source.parse(text)), exercise, rng_for)
        self.tools["__saw__"] = self._saw
        self.tested = {test for node in self.nodes for test in _tests(node)}
        self.values: dict[ast.AST, Any] = {}
        self.types: dict[ast.AST, set[type]] = defaultdict(set)
        self.sprung: dict[ast.AST, str] = {}  # in the latest call
        self.cleared: set[ast.AST] = set()
        self.looks, self.watching = Counter[int](), object()
        self.end = time.thread_time() + SECONDS

    def _saw(self, place: int, value: Any = None) -> Any:
        if self.answer.running and self.answer.running is not self.watching:
            self.watching, self.sprung, self.looks = self.answer.running, {}, Counter()
        node = self.nodes[place]
        self.values[node] = value
        if self.looks[place] < LOOKS:
            self.looks[place] += 1
            if time.thread_time() > self.end:
                raise Endless
            with suppress(Exception):
                for words in self._traps(node, value):
                    self.sprung.setdefault(node, words)
                    self.cleared |= {node} if words == INNOCENT else set()
        return value

    def _traps(self, node: ast.AST, value: Any) -> Iterator[str]:
        if node in self.tested:
            self.types[node].add(type(value))
            yield from _of_test(node, value, self.types[node])
        for traps in (_of_comparison, _of_call, _of_index):
            yield from traps(node, self.values.get)


def _watched(tree: ast.Module) -> ast.Module:
    """Pass each value through `__saw__`, with the place of its expression in a walk of the tree."""
    places = {node: place for place, node in enumerate(ast.walk(tree))}

    def saw(node: ast.AST, *value: Any) -> ast.Call:
        return ast.Call(ast.Name("__saw__", ast.Load()), [ast.Constant(places[node]), *value], [])

    class Watcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if isinstance(node, ast.JoinedStr | ast.pattern):
                return node
            self.generic_visit(node)
            if isinstance(node, ast.Assign | ast.AugAssign):
                return [node, ast.Expr(saw(node))]
            read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            is_value = isinstance(node, ast.expr) and not isinstance(node, ast.Starred)
            return saw(node, node) if read and is_value else node

    return ast.fix_missing_locations(Watcher().visit(tree))


def _tests(node: ast.AST) -> list[ast.expr]:
    """The expressions directly inside this one that are taken as true or false."""
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
            return [test]
        case ast.BoolOp(values=values) | ast.comprehension(ifs=values):
            return values
    return []


def _kind(value: Any) -> str:
    return next((words for kind, words in KINDS.items() if isinstance(value, kind)), "")


def _is_whole(value: Any) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _of_test(node: ast.AST, value: Any, types: set[type]) -> Iterator[str]:
    if isinstance(node, ast.BoolOp):  # each of its sides is a test of its own
        return
    looked_up = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(".get")
    if _is_whole(value) and value == 0 and (looked_up or types & {type(None), list}):
        yield f"{quoted(node)} is 0 here, and 0 counts as false, just as None and [] do"
    elif isinstance(value, set | list) and not value and type(None) in types:
        yield f"{quoted(node)} is empty here, which counts as false, just as None does"
    elif callable(value) or isinstance(value, GeneratorType):
        yield f"{quoted(node)} is {_kind(value) or 'a function'}, which always counts as true"


def _of_comparison(node: ast.AST, seen: Values) -> Iterator[str]:
    if not isinstance(node, ast.Compare):
        return
    it, op, a, b = quoted(node), node.ops[0], seen(node.left), seen(node.comparators[0])
    if (
        isinstance(op, ast.In | ast.NotIn)
        and isinstance(b, list | tuple | set | dict | range)
        and b
    ):
        op, b = ast.Eq(), next((item for item in b if _kind(item) == _kind(a)), next(iter(b)))
    kinds = {_kind(a), _kind(b)}
    if isinstance(op, ast.Eq | ast.NotEq):
        if kinds == {"a generator"}:
            yield f"{it} compares two generators, which are never equal. Put tuple(...) round them"
        elif len(kinds) == 2 and "" not in kinds:
            yield (
                f"{it} compares {_kind(a)}, {show(a, 30)}, with {_kind(b)}, {show(b, 30)}. "
                "Those are never equal"
            )
        else:
            yield INNOCENT
    elif isinstance(op, ast.Is | ast.IsNot):
        if a is not b and a is not None and np.ndim(a) == np.ndim(b) == 0 and a == b:
            yield f"`is` in {it} asks if two things are one object. Compare values with == or !="
    elif kinds == {"a tuple"} and len(a) > 1 and all(map(_is_whole, a + b)):
        if isinstance(op, ast.LtE | ast.GtE) or len(node.ops) > 1:
            yield f"{it} orders tuples like words in a dictionary, not coordinate by coordinate"
    elif isinstance(a, bool | np.bool_) and isinstance(b, float) and 0 < b < 1:
        yield f"{quoted(node.left)} is already True or False, and that is what {it} compares"


def _of_call(node: ast.AST, seen: Values) -> Iterator[str]:
    if not isinstance(node, ast.Call) or not node.args:
        return
    it, first, keywords = quoted(node), seen(node.args[0]), {k.arg for k in node.keywords}
    match ast.unparse(node.func).rpartition(".")[2]:
        case "max" | "min" if len(node.args) == 1 and "key" not in keywords:
            if isinstance(first, dict):
                yield f"{it} compares the keys of the dict, and takes no notice of its values"
            elif isinstance(seen(node), tuple) and isinstance(seen(node)[0], str):
                yield f"{it} compares pairs by their first item, and that is the name"
        case "update" | "extend" | "set" if isinstance(first, str) and len(first) > 1:
            if first.islower() and first.isalpha():
                yield f"{it} takes {first!r} letter by letter, not as one item"
        case "Fraction" if isinstance(first, float) and Fraction(first).denominator > 2**30:
            yield f"{it} is given a float, which is rounded already. Give it two whole numbers"
        case "any" | "all" if isinstance(first, list) and first:
            if all(isinstance(item, list | tuple) and item for item in first):
                yield f"the items in {it} are lists, and even [False] counts as true"
        case "argmin" | "argmax" | "argsort" if ast.unparse(node.func).startswith("np."):
            if np.ndim(first) == 0:
                what = _kind(first) or f"a {type(first).__name__}"
                yield f"{it} is given {what}, not a list or array, so it always gives 0"


def _of_index(node: ast.AST, seen: Values) -> Iterator[str]:
    match node:
        case ast.Assign([ast.Subscript(whole)], new) | ast.AugAssign(ast.Subscript(whole), _, new):
            if seen(whole).dtype.kind in "iu" and np.any(np.asarray(seen(new)) % 1 > 0):
                yield f"{quoted(whole)} is an array of whole numbers, so it cuts off every fraction"
        case ast.Subscript(whole, index) if isinstance(seen(whole), list | str | np.ndarray):
            for part in index.elts if isinstance(index, ast.Tuple) else [index]:
                place = part.lower if isinstance(part, ast.Slice) else part
                if place is not None and _is_whole(seen(place)):
                    yield from _of_place(place, seen(place), quoted(node), place is not part)


def _of_place(place: ast.expr, value: int, it: str, starts_a_slice: bool) -> Iterator[str]:
    from_the_end = ast.unparse(place).startswith("-")
    if from_the_end and value == 0:
        yield f"{quoted(place)} in {it} is -0 here, which is 0: the start, not the end"
    wraps_on_purpose = ast.unparse(place).endswith(" - 1") and not starts_a_slice
    if value < 0 and not (from_the_end or wraps_on_purpose):
        yield f"{quoted(place)} in {it} is {value} here, and so counts back from the far end"
