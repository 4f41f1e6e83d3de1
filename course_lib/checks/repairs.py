"""Finding a mistake that no check foresaw, by trying small edits of the student's own code.

An edit with which every check passes is evidence of where the mistake is. The search has no end
of its own: it runs in a process that is stopped when its time is up.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from course_lib.checks import line_edits, pitfalls, small_edits, source
from course_lib.checks.api import Exercise
from course_lib.checks.trials import TICK, Generators, Trial, add_ticks, only_computes

Slot = tuple[Any, Any]
"""Where a part of the tree is kept: a list and an index, or a node's fields and a name."""
Repair = tuple[int, str, list[Slot], Any]
"""The line, what is wrong with it, and what to put in which slots."""


def find(text: str, stub: str, exercise: type[Exercise], rng_for: Generators) -> str:
    """Where the mistake in this answer is, unless the checks name it.

    The lines that a debugging exercise hands out are left for the student to search.
    """
    tree = source.parse(text)
    if not only_computes(tree):
        return ""
    unchanged = {ast.dump(node) for node in source.parse(stub).body}
    functions = [
        n for n in tree.body if isinstance(n, ast.FunctionDef) and ast.dump(n) not in unchanged
    ]
    faulty = {line.strip() for line in stub.splitlines() if exercise.debugging}
    given = {n for n, line in enumerate(text.splitlines(), start=1) if line.strip() in faulty}
    trial = Trial(tree, exercise, rng_for)
    if trial.passes() or trial.names_a_cause():
        return ""
    if trap := pitfalls.find(text, exercise, rng_for, given):
        return "Look at line {}: {}.".format(*trap)
    if trial.explained and exercise.open_formula:
        return ""
    # Of so many edits, a wrong one may pass by luck, so each must pass on other draws too.
    retrial = Trial(tree, exercise, lambda test: rng_for(test).spawn(1)[0])
    for (line, fault, slots, new), sure in _repairs(functions):
        with _replaced(slots, new):
            if line not in given and trial.passes() and retrial.passes():
                found = f"Look at line {line}: {fault}. With that mended, every check passes."
                return found if sure or not trial.explained else ""
    return ""


@contextmanager
def _replaced(slots: list[Slot], new: Any) -> Iterator[None]:
    olds = [holder[key] for holder, key in slots]
    for holder, key in slots:
        holder[key] = new
    yield
    for (holder, key), old in zip(slots, olds):
        holder[key] = old


def _repairs(functions: list[ast.FunctionDef]) -> Iterator[tuple[Repair, bool]]:
    """Every small edit, the plainest first, and whether it is sure.

    An unsure edit often passes by making up for a fault elsewhere, so it is worth telling only
    where the checks have no account of their own.
    """
    for search, edits, sure in (
        (_of_expressions, small_edits.of_parts, False),
        (_of_expressions, small_edits.of_brackets, True),
        (_of_expressions, small_edits.of_signs, True),
        (_of_expressions, small_edits.of_ones, False),
        (_of_blocks, line_edits.of_block, True),
        (_of_expressions, small_edits.of_names, True),
        (_of_expressions, small_edits.of_numbers, False),
        (_of_expressions, small_edits.of_values, False),
        (_of_blocks, line_edits.of_updates, False),
        (_of_expressions, small_edits.of_guesses, False),
        (_of_expressions, small_edits.of_terms, False),
    ):
        for function in functions:
            yield from ((repair, sure) for repair in search(function, edits))


def _variables(function: ast.FunctionDef) -> list[str]:
    nodes = list(ast.walk(function))
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = [node.arg for node in nodes if isinstance(node, ast.arg)] + stored
    return [name for name in dict.fromkeys(names) if name not in ("_", "rng")]


def _of_blocks(function: ast.FunctionDef, moves: Callable[..., Iterator[Any]]) -> Iterator[Repair]:
    names = _variables(function)
    for node in list(ast.walk(function)):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list):
                kept = [line for line in block if line is TICK or _is_docstring(line)]
                own = [line for line in block if line not in kept]
                for at, new, fault in moves(own, node, names) if own else []:
                    for line in (line for line in new if line not in own):
                        add_ticks(ast.fix_missing_locations(line))
                    yield at.lineno, fault, [(vars(node), field)], kept + new


def _is_docstring(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _of_expressions(
    function: ast.FunctionDef, edits: Callable[..., Iterator[Any]]
) -> Iterator[Repair]:
    """Edit each expression by itself, and then together with those that read the same."""
    names, found = _variables(function), list(_expressions(function))
    alike = defaultdict(list)
    for node, _, slot in found:
        alike[ast.dump(node)].append(slot)
    for node, around, slot in found:
        twins = alike.pop(ast.dump(node), [])
        for text, fault in edits(node, around, names):
            with suppress(SyntaxError):
                new = ast.parse(text, mode="eval").body
                yield node.lineno, fault, [slot], new
                if len(twins) > 1 and not isinstance(node, ast.Name):
                    yield node.lineno, f"{fault} (and wherever else it stands)", twins, new


def _expressions(
    node: ast.AST, around: ast.AST | None = None
) -> Iterator[tuple[ast.expr, ast.AST, Slot]]:
    """The expressions that give a value, each with the piece of code round it and its slot."""
    hard_to_quote = isinstance(node, ast.Slice | ast.Tuple | ast.List | ast.UnaryOp | ast.Attribute)
    around = around if around and hard_to_quote else node
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        listed = isinstance(value, list)
        for key, child in enumerate(value) if listed else [(field, value)]:
            if not isinstance(child, ast.AST) or child is TICK or _is_docstring(child):
                continue
            if isinstance(child, ast.Raise | ast.JoinedStr):
                continue
            read = isinstance(getattr(child, "ctx", ast.Load()), ast.Load)
            is_module = isinstance(child, ast.Name) and child.id in ("np", "math", "rng")
            if isinstance(child, ast.expr) and read and field != "func" and not is_module:
                yield child, around, (value if listed else vars(node), key)
            yield from _expressions(child, around)
