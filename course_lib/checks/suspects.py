"""Lines that can hardly mean what their writer meant. They are shown beside a failed check."""

import ast
import re
from collections.abc import Iterable, Iterator

Remark = tuple[int, str]
LOOPS = (ast.For, ast.While)
IN_PLACE = (
    "sort|reverse|append|extend|insert|remove|shuffle|fill_diagonal|add|update|heappush|heapify"
)
NEW_VALUE = (
    r"sorted|reversed|abs|max|min|round|int|list|(np|numpy)\.(append|sort|delete|concatenate|clip|"
    r"where|maximum|minimum|abs|flip)|.+\.(reshape|flatten|ravel|astype|clip|copy|permutation|zfill)"
)
NARROW_DRAWS = {
    "1": "is always 0",
    "0, 1": "is always 0",
    "1, 2": "is always 1",
    "-1, 1": "gives -1 or 0",
}
OWN_RANDOMNESS = r"((np|numpy)\.)?random\.\w+|default_rng"


def remarks(tree: ast.Module, main: str, open_ended: bool = False) -> str:
    """What is odd about the file's functions. An open-ended task may leave arguments unused."""
    found: set[Remark] = set()
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        if "NotImplementedError" in _names(function.body, ast.Load):
            continue
        arguments = [arg.arg for arg in function.args.args]
        for node in ast.walk(function):
            found.update((getattr(node, "lineno", 0), text) for text in _odd(node, arguments))
            found.update(_odd_loops(node, function))
        found.update(_wasted(function))
        unused = [f"`{name}`" for name in arguments if name not in _names(function.body, ast.Load)]
        if function.name == main and unused and not open_ended:
            found.add((function.lineno, f"{main} never uses {' or '.join(unused)}."))
    return "\n".join(f"Look at line {line}: {text}" for line, text in sorted(found)[:4])


def _names(nodes: Iterable[ast.AST], use: type[ast.expr_context]) -> list[str]:
    inner = (node for top in nodes for node in ast.walk(top))
    return [node.id for node in inner if isinstance(node, ast.Name) and isinstance(node.ctx, use)]


def _calls(node: ast.AST | None, pattern: str) -> bool:
    return isinstance(node, ast.Call) and bool(re.fullmatch(pattern, ast.unparse(node.func)))


def _odd(node: ast.AST, arguments: list[str]) -> Iterator[str]:
    """Remarks on one expression or statement."""
    match node:
        case ast.Call(args=args) if _calls(node, r"\w+\.integers"):
            ends = ", ".join(map(ast.unparse, args[:2]))
            if ends in NARROW_DRAWS and not re.search("endpoint|high", ast.unparse(node)):
                yield f"integers({ends}) {NARROW_DRAWS[ends]}, as it stops short of the high end."
        case ast.Call() if "rng" in arguments and _calls(node, OWN_RANDOMNESS):
            if "rng" not in _names([node], ast.Load):
                yield f"{ast.unparse(node.func)} does not draw from the `rng` that you are given."
        case ast.Call(keywords=[ast.keyword("axis", ast.Constant(0))]) if _calls(node, r".+\.sort"):
            yield "a sort along axis 0 sorts each column by itself, which tears the rows apart."
        case ast.Call(args=[_, ast.Constant(0)]) if _calls(node, r"(np|numpy)\.(max|min)"):
            yield "the 0 in np.max(x, 0) is an axis. To compare with 0, use np.maximum or minimum."
        case ast.BinOp(left, ast.BitXor(), right) if any(
            re.match(r"([2-9]|10)\b|0\.5", ast.unparse(side)) for side in (left, right)
        ):
            yield "in Python a power is `**`. `^` is something else, an operation on bits."
        case ast.BinOp(left, ast.Div()) if ast.unparse(left).endswith(" ** 1"):
            yield "`x ** 1 / 2` is half of x. For a square root, write x ** 0.5."
        case ast.BinOp(ast.List([ast.List() | ast.BinOp(left=ast.List())]), ast.Mult()):
            yield "`[a_list] * n` holds the same list n times, so a change to one shows in all."
        case ast.BinOp(ast.List([ast.Call() as call]), ast.Mult()) if _calls(call, r"rng\.\w+"):
            yield "`[one draw] * n` draws once, and repeats that one value."
        case ast.Compare(a, [ast.Eq() | ast.Lt() | ast.Gt()], [b]) | ast.BinOp(a, ast.Sub(), b) if (
            ast.dump(a) == ast.dump(b) and "Call" not in ast.dump(a)
        ):
            yield f"both sides of `{ast.unparse(node)}` are the same."
        case ast.Compare(ops=[ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], comparators=[b]):
            if re.fullmatch(r"\w+\.nan|float\('nan'\)", ast.unparse(b), re.IGNORECASE):
                yield "NaN is equal to nothing, not even to itself. Test for it with np.isnan."
        case ast.Compare(comparators=[ast.BinOp(op=ast.BitOr() | ast.BitAnd()), _]):
            yield "& and | come before comparisons. Give each its own brackets: (a < b) & (c < d)."
        case ast.BoolOp(
            ast.Or(), [ast.BoolOp(ast.And(), [_, ast.Name()]), ast.UnaryOp(ast.USub())]
        ):
            yield "`test and a or b` gives b whenever a is 0. Write `a if test else b`."
        case ast.UnaryOp(ast.UAdd(), ast.UnaryOp(ast.UAdd())):
            yield "`++x` changes nothing in Python. Write `x += 1`."
        case ast.BoolOp(values=[ast.Compare(), ast.Constant(), *_]):
            yield "`x == a or b` does not compare x with b. Write `x in (a, b)`."
        case ast.BoolOp(values=[ast.Constant() | ast.Tuple(), *_, ast.Compare()]):
            yield "in `a and b in x` or `a or b in x`, only b is tested. Each needs its own test."
        case ast.UnaryOp(ast.Invert(), ast.Subscript(slice=ast.UnaryOp() | ast.Constant())):
            yield "`~` turns the numbers 0 and 1 into -1 and -2. The opposite of a bit is 1 - bit."
        case (
            ast.BinOp(ast.BinOp(op=ast.Mult()), ast.Add(), ast.BinOp(op=ast.Mod()))
            | ast.BinOp(op=ast.Add(), right=ast.BinOp(ast.Constant(), ast.Mod()))
        ):
            yield "`%` comes before `+`, so `a + b % n` wraps only b. Write `(a + b) % n`."
        case ast.Subscript(slice=ast.BinOp(ast.BinOp(op=ast.Mod()), ast.Add(), ast.Constant())):
            yield "`a % n + 1` can reach n. To wrap round, write `(a + 1) % n`."
        case ast.Subscript(
            ast.Subscript(slice=ast.Slice(ast.AST(), ast.AST(), None)),
            ast.Slice(ast.AST(), ast.AST(), None),
        ):
            yield "`x[a:b][c:d]` cuts the rows twice. An array's rows and columns are x[a:b, c:d]."
        case ast.Slice(None, ast.UnaryOp(ast.USub(), ast.Name() | ast.Call() as size)):
            if ast.unparse(size) not in arguments:
                yield "`x[:-k]` is empty when k is 0. `x[: len(x) - k]` is not."
        case ast.Assign(value=ast.UnaryOp(op=ast.UAdd())):
            yield "`=+` replaces the value. To add to it, write `+=`."
        case ast.Return(value=value) if _calls(value, r"\w+Error"):
            yield "an error must be raised, not returned: write `raise`."
        case (
            ast.Assign(value=value)
            | ast.Return(value=value)
            | ast.ListComp(elt=value)
            | ast.Compare(left=value)
        ) if _calls(value, rf"(?!(np|numpy)\.(sort|append|insert|add)$).+\.({IN_PLACE})"):
            method = ast.unparse(value.func).rpartition(".")[2]  # type: ignore[union-attr]
            yield f"`{method}` makes its change in place, and gives None."
        case ast.Expr(value=value) if _calls(value, r"\w+Error"):
            yield "this makes an error, but does not `raise` it."
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            yield "`==` only compares. To store a value, write `=`."
        case ast.Expr(value=value) if isinstance(value, ast.BinOp) or _calls(value, NEW_VALUE):
            if "out=" not in ast.unparse(value):
                yield "this works out a new value, which is then neither stored nor returned."


def _wasted(function: ast.FunctionDef) -> Iterator[Remark]:
    """Results that are worked out and then lost."""
    read, nodes = _names([function], ast.Load), list(ast.walk(function))
    gives = any(isinstance(node, ast.Return) and node.value for node in nodes)
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if name not in read:
                if name not in ("_", "rng") and not isinstance(value, ast.Constant):
                    yield node.lineno, f"`{name}` is worked out, but never used."
            case ast.Expr(value) if gives and _calls(value, function.name):
                yield node.lineno, "what this call gives is neither stored nor returned."


def _odd_loops(block: ast.AST, function: ast.FunctionDef) -> Iterator[Remark]:
    """Remarks on the loops that stand directly in this block."""
    body = getattr(block, "body", None)
    for place, loop in enumerate(body if isinstance(body, list) else []):
        if not isinstance(loop, LOOPS):
            continue
        inner = list(ast.walk(loop))
        later = [n for n in ast.walk(function) if getattr(n, "lineno", 0) > (loop.end_lineno or 0)]
        if _ends(loop.body) and not any(isinstance(node, ast.Continue) for node in inner):
            ending = "every path through this loop meets a `return` or `break`, "
            yield loop.lineno, ending + "so it never gets past its first pass."
        if isinstance(loop, ast.For):
            yield from _odd_for(loop, inner, later)
        elif _stuck(loop):
            yield loop.lineno, "nothing in this loop changes its condition, so it cannot end."
        starts = dict(filter(None, map(_start, body[:place])))  # type: ignore[index]
        yield from _odd_totals(loop, starts, _names(later, ast.Load))


def _ends(body: list[ast.stmt]) -> bool:
    last = body[-1]
    if isinstance(last, ast.If):
        return bool(last.orelse) and _ends(last.body) and _ends(last.orelse)
    return isinstance(last, ast.Return | ast.Break)


def _stuck(loop: ast.While) -> bool:
    """Does the body neither leave, nor set or hand to a call anything that the condition reads?"""
    inner = [node for top in loop.body for node in ast.walk(top)]
    stores = [node for node in inner if isinstance(getattr(node, "ctx", None), ast.Store)]
    touched = _names(inner, ast.Store) + _names(stores, ast.Load)
    touched += _names((node for node in inner if isinstance(node, ast.Expr | ast.Call)), ast.Load)
    leaves = any(isinstance(node, ast.Break | ast.Return | ast.Raise) for node in inner)
    asks = any(_calls(node, "(?!len$|sum$).*") for node in ast.walk(loop.test))
    return not (leaves or asks or {*_names([loop.test], ast.Load)} & {*touched} - {"len", "sum"})


def _odd_for(loop: ast.For, inner: list[ast.AST], later: list[ast.AST]) -> Iterator[Remark]:
    over, leaves = ast.unparse(loop.iter), any(isinstance(n, ast.Break | ast.Return) for n in inner)
    item = ast.unparse(loop.target)
    anew = _names(later, ast.Store) + [node.arg for node in later if isinstance(node, ast.arg)]
    for name in set(_names([loop.target], ast.Store)) & set(_names(later, ast.Load)) - set(anew):
        if not leaves:
            yield loop.lineno, f"`{name}` is used after this loop too, where it is the loop's last."
    for node in inner:
        if isinstance(node, ast.Call) and ast.unparse(node) == f"{over}.index({item})":
            yield (
                node.lineno,
                "index finds only the first of equal items. enumerate gives each place.",
            )
        if _calls(node, rf"{re.escape(over)}\.(remove|pop)") and not leaves:
            text = f"taking items out of `{over}` while looping over it makes the loop skip some."
            yield getattr(node, "lineno", 0), text
        if isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])):
            after = [n for n in inner if getattr(n, "lineno", 0) > node.lineno]
            nested = any(isinstance(n, LOOPS) for n in inner[1:])
            if (
                name == item
                and name.isidentifier()
                and not (nested or name in _names(after, ast.Load))
            ):
                yield node.lineno, f"a new value for `{name}` does not change `{over}`."


def _start(statement: ast.stmt) -> tuple[str, int] | None:
    """The name and line, if this statement starts a total, a flag or an empty list."""
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant(0) | ast.Constant(1) | ast.List([])):
            return name, statement.lineno
    return None


def _odd_totals(
    loop: ast.For | ast.While, starts: dict[str, int], used_later: list[str]
) -> Iterator[Remark]:
    """Totals that start again too often, or not often enough."""
    inner = list(ast.walk(loop))
    added = [ast.unparse(node.target) for node in inner if isinstance(node, ast.AugAssign)]
    read, stored = _names([loop], ast.Load), _names([loop], ast.Store)
    for statement in loop.body:
        if not isinstance(statement, ast.Assign):
            continue
        name = ast.unparse(statement.targets[0])
        appends = sum(_calls(node, rf"{re.escape(name)}\.append") for node in inner)
        is_total = _start(statement) or (name in starts and name not in added)
        if is_total and name in used_later and read.count(name) == appends:
            text = f"`{name}` is replaced on every pass of the loop, so only the last counts."
            yield statement.lineno, text
    deeper = [top for top in loop.body if isinstance(top, ast.For)]
    outside = _names((top for top in loop.body if top not in deeper), ast.Load)
    indices = _names((node.slice for node in inner if isinstance(node, ast.Subscript)), ast.Load)
    changed = _names(deeper, ast.Store)
    for name in starts.keys() & set(changed) - {*used_later, *indices}:
        matters = name in outside or name in added
        if matters and stored.count(name) == changed.count(name) and isinstance(loop, ast.For):
            text = f"`{name}` is started only once, so each pass of the loop on line {loop.lineno}"
            yield starts[name], f"{text} goes on from the value that the pass before it left."
