"""The edits of whole lines that undo everyday mistakes, each with the words for its mistake."""

import ast
from collections.abc import Iterator

from course_lib.checks.small_edits import SIGNS, Edit, altered, bracketed, quoted

Move = tuple[ast.stmt, list[ast.stmt], str]
"""The statement at fault, the new statements of its block, and what was wrong."""

LOOPS = (ast.For, ast.While)


def of_updates(block: list[ast.stmt], around: ast.AST, names: list[str]) -> Iterator[Move]:
    """A variable that a loop or a branch leaves as it was."""
    if isinstance(around, (*LOOPS, ast.If)):
        for name in names:
            for new in (*(f"= {other}" for other in names if other != name), "= 0", "+= 1"):
                fault = f"`{name}` must be brought up to date inside {quoted(around)}, and is not"
                yield around, [*block, *ast.parse(f"{name} {new}").body], fault


def of_block(block: list[ast.stmt], around: ast.AST, names: list[str]) -> Iterator[Move]:
    """A statement changed, dropped, moved or indented differently."""
    for at, statement in enumerate(block):
        before, after, it = block[:at], block[at + 1 :], quoted(statement)
        for new, fault in _of_statement(statement):
            yield statement, [*before, *ast.parse(new).body, *after], f"{it} {fault}"
        for new, fault in _of_pair(statement, after[0]) if after else []:
            yield after[0], [*before, *ast.parse(new).body, *after[1:]], fault
        if after and not isinstance(statement, ast.Return):
            fault = f"{it} and {quoted(after[0])} come in the wrong order"
            yield statement, [*before, after[0], statement, *after[1:]], fault
        if isinstance(statement, ast.While):
            once = ast.If(statement.test, statement.body, [])
            yield statement, [*before, once, *after], f"{it} repeats what must happen only once"
        if not isinstance(statement, (*LOOPS, ast.If)):
            yield statement, [*before, ast.Pass(), *after], f"{it} does not belong there"
            continue

        def holding(*body: ast.stmt, statement: ast.stmt = statement) -> ast.stmt:
            return type(statement)(**{**vars(statement), "body": [*body] or [ast.Pass()]})

        body = statement.body
        fault = f"{quoted(body[-1])} is indented too far: it belongs after {it}, not inside"
        yield body[-1], [*before, holding(*body[:-1]), body[-1], *after], fault
        if after:
            fault = f"{quoted(after[0])} is not indented enough: it belongs inside {it}"
            yield after[0], [*before, holding(*body, after[0]), *after[1:]], fault
        if isinstance(statement, ast.If):
            fault = f"the lines under {it} are needed in the other cases too"
            yield statement, [*before, *body, *after], fault
            fault = f"{it} makes a special case of something that is none"
            yield statement, [*before, ast.Pass(), *statement.orelse, *after], fault
            fault = f"the loop goes on after {it} has found what it looks for"
            yield statement, [*before, holding(*body, ast.Break()), *after], fault
            continue
        for start in (line for line in before if isinstance(line, ast.Assign)):
            fault = f"{quoted(start)} runs once, but is needed on every pass of {it}"
            yield start, [*before, holding(start, *body), *after], fault
        for start in (line for line in body if isinstance(line, ast.Assign)):
            rest = [line for line in body if line is not start]
            fault = f"{quoted(start)} runs on every pass of {it}, but is needed only once"
            yield start, [*before, start, holding(*rest), *after], fault


def _of_pair(first: ast.stmt, second: ast.stmt) -> Iterator[Edit]:
    """Two statements that should be one."""
    match first, second:
        case ast.If(orelse=[]), ast.If():
            fault = f"{quoted(second)} is tested even after {quoted(first)} has held"
            yield altered(first, orelse=[second]), f"{fault}. Only `elif` skips it then"
        case ast.Assign([a], x), ast.Assign([b], y):
            text = f"{bracketed(a)}, {bracketed(b)} = {bracketed(x)}, {bracketed(y)}"
            yield text, f"{quoted(second)} needs the old {quoted(a)}, which has just been replaced"


def _of_statement(statement: ast.stmt) -> Iterator[Edit]:
    match statement:
        case ast.If(orelse=[]):
            text = ast.unparse(statement).replace("if", "while", 1)
            yield text, "acts only once, but its condition can hold again afterwards"
        case ast.If(orelse=[ast.If() as second]):
            text = f"{altered(statement, orelse=[])}\n{ast.unparse(second)}"
            yield text, "keeps its `elif` from being tested, but both can hold"
        case ast.Break() | ast.Return(ast.Constant()):
            yield "continue", "ends the whole loop, where only this pass should end"
        case ast.Continue():
            yield "break", "ends only this pass, where the whole loop should end"
        case ast.Expr(value):
            yield f"return {bracketed(value)}", "works out a value, but does not return it"
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            old, new = ast.unparse(target), bracketed(value)
            for sign in "+*|&":
                yield f"{old} {sign}= {new}", "replaces the value so far, and must build on it"
            for best, way in (("max", "lower"), ("min", "higher")):
                fault = f"takes the new value even when that is {way} than the one so far"
                yield f"{old} = {best}({old}, {new})", fault
        case ast.AugAssign(target, op, value):
            for sign in sorted({"", "+", "-", "*"} - {SIGNS.get(type(op), "")}):
                text = f"{ast.unparse(target)} {sign}= {bracketed(value)}"
                yield text, "combines the old value and the new in the wrong way"
