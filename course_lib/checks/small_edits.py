"""The edits of an expression that undo everyday mistakes, each with the words for its mistake.

The words say where the mistake is and of what kind. They leave the mending to the student.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import combinations

Edit = tuple[str, str]
"""The new text of an expression, and what was wrong with the old."""

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.And: "and"},
    **{ast.Or: "or", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "=="},
    **{ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
OTHER_SIGNS = {
    **{"+": "- *", "-": "+", "*": "/ ** + @", "/": "// *", "//": "/ %", "%": "//", "**": "*"},
    **{"&": "|", "|": "&", "^": "** &"},
}
BORDERS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
OPPOSITES = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "!=", "!=": "=="}
OPPOSITES |= {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}
CONFUSED = {
    "min max|argmin argmax|minimum maximum": "picks the wrong end",
    "min argmin|max argmax|sort argsort": "mixes up values and their places: only the functions "
    "that start with `arg` give places",
    "any all": "mixes up 'at least one' and 'every one'",
    "floor ceil trunc|int round math.ceil math.floor": "rounds the wrong way",
    "sum mean cumsum|mean median|sum prod|std var|sum len|sum max": "is the wrong summary",
    "append extend|add update|tile repeat|vstack hstack concatenate": "joins things wrongly",
    "uniform normal|random standard_normal|integers uniform": "draws from the wrong distribution",
    "combinations permutations|pop remove|keys values items|set list|max maximum|min minimum|"
    "sin cos|asin atan acos|log log2 log10 exp|zeros ones": "is the wrong function for this",
}
WRAPPINGS = {
    # First, since most of the others make a copy too.
    "{}.copy()": "is shared here, not copied, so a change to one name shows in the other",
    # Next, since a root or a division also turns whole numbers into floats.
    "{} * 1.0": "holds whole numbers only, so a fraction that is stored in it is cut off",
    "{} + 1": "is 1 too low",
    "{} - 1": "is 1 too high",
    "abs({})": "can be negative, and must not be",
    "-{}": "has the wrong sign",
    "1 - {}": "is the complement of what is needed",
    "{}[::-1]": "is in the reverse of the order that is needed",
    "sorted({})": "is not sorted, and the code counts on its order",
    "{}[1:]": "includes its first item, which must be left out",
    "{}[:-1]": "includes its last item, which must be left out",
    "len({})": "is the items themselves, where their number is needed",
    "range({})": "is a number, where the places up to it are needed",
    "range(len({}))": "gives the items, where their places are needed",
    "sum({})": "is several numbers, which must be added up",
    "list({})": "must be a list of its own here",
    "set({})": "holds repeats, or must be a set",
    "tuple({})": "must be a tuple here",
    "int({})": "must be a whole number here",
    "np.array({})": "must be an array here",
    "{}[:, None]": "is matched with the columns, where it has one number for each row",
    "{}()": "is a function, and is never called",
    "{} ** 0.5": "is the square of what is needed",
    "{} ** 2": "is the square root of what is needed",
    "1 / {}": "is upside down: 1 divided by what is needed",
    "{} * 2": "is half of what is needed",
    "{} / 2": "is twice what is needed",
    "max({}, 0)": "can fall below 0, and must not",
    "max({}, 1)": "can fall below 1, and must not",
}


def bracketed(node: ast.AST) -> str:
    """An expression in brackets, so that it can stand anywhere."""
    return f"({ast.unparse(node)})"


def altered(node: ast.AST, **fields: object) -> str:
    """The text of a piece of code with some of its parts replaced."""
    return ast.unparse(type(node)(**{**vars(node), **fields}))


def quoted(node: ast.AST) -> str:
    """The start of a piece of code, as the student will know it."""
    text = ast.unparse(node).partition("\n")[0].removesuffix(":")
    return f"`{text if len(text) < 70 else text[:66] + ' ...'}`"


def of_signs(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """Another operator, function or axis."""
    it = quoted(node)
    match node:
        case ast.Compare(left, ops, others):
            signs, sides = [SIGNS[type(op)] for op in ops], [*map(bracketed, [left, *others])]
            for at, sign in enumerate(signs):
                for other, fault in (
                    (BORDERS.get(sign), "gives the wrong answer when the two sides are equal"),
                    (OPPOSITES.get(sign), "chooses the opposite cases to those that it should"),
                    ({"is": "==", "==": ">="}.get(sign), "is the wrong comparison"),
                ):
                    if other:
                        new = [*signs[:at], other, *signs[at + 1 :], ""]
                        yield " ".join(map(" ".join, zip(sides, new))), f"{it} {fault}"
        case ast.BoolOp(op, values):
            sign, parts = SIGNS[type(op)], [*map(bracketed, values)]
            other = " or " if sign == "and" else " and "
            yield other.join(parts), f"{it} mixes up `and` and `or`"
            fault = f"`{sign}` only picks one of its sides. Sets and masks combine with & and |"
            yield (" & " if sign == "and" else " | ").join(parts), fault
            fault = f"in {it}, only one side of `{sign}` is compared. Each needs its own test"
            match values:
                case [ast.Compare() as test, bare]:
                    yield f"{parts[0]} {sign} {altered(test, comparators=[bare])}", fault
                case [bare, ast.Compare() as test]:
                    yield f"{altered(test, left=bare)} {sign} {parts[1]}", fault
        case ast.BinOp(left, op, right) if sign := SIGNS.get(type(op), ""):
            for other in OTHER_SIGNS[sign].split():
                yield f"{bracketed(left)} {other} {bracketed(right)}", f"`{sign}` is wrong in {it}"
            yield (
                altered(node, left=right, right=left),
                f"the two sides of {it} have changed places",
            )
        case ast.Constant(bool(value)):
            yield str(not value), f"{it} is the wrong way round in {quoted(around)}"
        case ast.Constant(0 | 1 as value) if getattr(around, "arg", "") == "axis":
            yield str(1 - value), f"`axis={value}` is the wrong axis"
        case ast.Subscript(whole, index) if ast.unparse(index) in ("0", "-1"):
            yield f"{bracketed(whole)}[-1 - {bracketed(index)}]", f"{it} takes the wrong end"
        case ast.Call():
            yield from _of_call(node, names)
    if getattr(around, "test", None) is node:
        yield f"not {bracketed(node)}", f"the condition {it} is the wrong way round"


def of_ones(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """A whole number that is off by one."""
    if isinstance(node, ast.Constant) and type(value := node.value) is int:
        for other in (value + 1, value - 1):
            yield str(other), f"the {value} in {quoted(around)} is off by one"


def of_brackets(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """The same steps in another order."""
    fault = f"{quoted(node)} is worked out in the wrong order. Mind the brackets"
    if isinstance(node, ast.BinOp):
        left, op, right = node.left, node.op, node.right
        if isinstance(right, ast.BinOp):
            yield altered(right, left=ast.BinOp(left, op, right.left)), fault
        if isinstance(left, ast.BinOp):
            yield altered(left, right=ast.BinOp(left.right, op, right)), fault
    match node:
        case ast.BinOp(ast.Call(args=[inner]) as call) | ast.Compare(
            ast.Call(args=[inner]) as call
        ) if ast.unparse(call.func) != "len":  # len(array - 1) only drops the 1
            yield altered(call, args=[ast.Name(altered(node, left=inner))]), fault
        case ast.Call(args=[ast.BinOp(left) as inner]):
            yield altered(inner, left=ast.Name(altered(node, args=[left]))), fault
        case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [*firsts, last]), *others]):
            either = ast.BoolOp(ast.Or(), [last, *others])
            yield ast.unparse(ast.BoolOp(ast.And(), [*firsts, either])), fault


def _of_call(call: ast.Call, names: list[str]) -> Iterator[Edit]:
    it = quoted(call)
    owner, dot, name = ast.unparse(call.func).rpartition(".")
    for groups, fault in CONFUSED.items():
        for group in map(str.split, groups.split("|")):
            for other in group if name in group else []:
                if other != name:
                    home = owner + dot or ("" if hasattr(builtins, other) else "np.")
                    function = ast.Name(other if "." in other else home + other)
                    yield altered(call, func=function), f"`{name}` in {it} {fault}"
    for keyword in call.keywords:
        rest = [other for other in call.keywords if other is not keyword]
        if keyword.arg != "axis":
            yield altered(call, keywords=rest), f"{quoted(keyword)} does not belong in {it}"
    options = {
        "sum|mean|max|min|argmax|argmin|any|all|std|var|ptp|prod|sort|repeat|norm|append": (
            "axis=0 axis=1 axis=-1",
            "is given no axis, and must work along one",
        ),
        "sorted|sort": ("reverse=True", "sorts the wrong way"),
        "pop": ("0", "takes the last item, where the first is needed"),
        "enumerate": ("start=1", "counts from 0"),
        "integers": ("endpoint=True", "stops short of its high end"),
        "choice": ("replace=False", "can draw the same item twice"),
        "searchsorted": ("side='right'", "goes wrong exactly on a border"),
        "std|var": ("ddof=1", "divides by n, not by n - 1"),
    }
    for functions, (keywords, fault) in options.items():
        for option in keywords.split() if re.fullmatch(functions, name) else []:
            yield altered(call, args=[*call.args, ast.Name(option)]), f"{it} {fault}"
    if owner == "rng":
        for size in (size for name in names for size in (name, f"len({name})", f"{name}.shape")):
            fault = f"{it} draws one number, which then serves for all. Each needs its own"
            yield altered(call, args=[*call.args, ast.Name(f"size={size}")]), fault
    if owner == "rng" and name in ("normal", "uniform", "integers"):
        fault = f"the first argument of {it} is taken as the mean, or the low end"
        yield altered(call, args=[ast.Constant(0), *call.args]), fault
    if name == "len" and call.args:
        for size in ("size", "shape[1]"):
            yield f"{bracketed(call.args[0])}.{size}", f"{it} counts only the rows of a table"
    for a, b in combinations(range(len(call.args)), 2):
        args = list(call.args)
        args[a], args[b] = args[b], args[a]
        yield altered(call, args=args), f"two arguments of {it} have changed places"


def of_parts(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """A part taken away or turned round."""
    it = quoted(node)
    match node:
        case ast.BinOp(left, _, right):
            yield bracketed(left), f"{quoted(right)} does not belong in {it}"
            yield bracketed(right), f"{quoted(left)} does not belong in {it}"
        case ast.BoolOp(values=values):
            for value in values:
                rest = [other for other in values if other is not value]
                yield altered(node, values=rest), f"the condition {quoted(value)} does not belong"
        case ast.UnaryOp(operand=inner):
            yield bracketed(inner), f"{it} is the opposite of what is needed"
        case ast.Call(keywords=[ast.keyword("axis")]):
            yield altered(node, keywords=[]), f"{it} works along the wrong axis, or needs none"
        case ast.Call(func, [inner], []):
            yield bracketed(inner), f"{quoted(func)} does not belong in {it}"
        case ast.Tuple([a, b]) | ast.List([a, b]):
            yield altered(node, elts=[b, a]), f"the two items of {it} have changed places"
        case ast.IfExp(body=a, orelse=b):
            yield altered(node, body=b, orelse=a), f"the two cases of {it} have changed places"
        case ast.Subscript(whole, ast.Slice(low, high, step)):
            yield bracketed(whole), f"{it} should not be sliced"
            if not step and bool(low) != bool(high) and (end := low or high):
                for part in ("{}:", ":{}", "-{}:", ":-{}"):
                    yield (
                        f"{bracketed(whole)}[{part.format(bracketed(end))}]",
                        f"{it} takes the wrong part",
                    )
        case ast.Subscript(whole, index):
            for part in ("{}:", ":{}"):
                fault = f"{it} is one item, where a slice is needed: the colon is missing"
                yield f"{bracketed(whole)}[{part.format(bracketed(index))}]", fault
            yield (
                f"{bracketed(whole)}[:, {bracketed(index)}]",
                f"{it} is a row, where a column is needed",
            )
            yield bracketed(index), f"{it} is the item, where its place is needed"


def of_names(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """One variable for another."""
    if isinstance(node, ast.Name) and node.id in names:
        for name in names:
            if name != node.id:
                yield name, f"`{node.id}` is the wrong variable in {quoted(around)}"


def of_numbers(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """A number that is far out, or that should not be fixed."""
    it = quoted(node)
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        if node.value >= 50:  # type: ignore[operator]
            yield "10**6", f"{it} in {quoted(around)} is too small for some cases"
        yield (
            f"{node.value!r} * 1.0",
            f"the whole number {it} makes {quoted(around)} drop fractions",
        )
        for other in ("0", "1", "-1", "0.5", "math.inf", "-math.inf"):
            yield other, f"{it} is the wrong number in {quoted(around)}"
        for name in names if node.value not in (1, 2) else []:  # those belong to formulas
            for other in (name, f"len({name})", f"{name}[0]"):
                yield other, f"{it} is fixed in {quoted(around)}, but must depend on `{name}`"


def of_values(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """A step that was left out."""
    if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp | ast.Attribute):
        it = quoted(node) + f" in {quoted(around)}" * isinstance(node, ast.Name)
        for wrapping, fault in WRAPPINGS.items():
            yield wrapping.format(bracketed(node)), f"{it} {fault}"


def of_guesses(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """A variable in place of something longer, or the item at a place."""
    it = quoted(node)
    for name in names:
        if isinstance(node, ast.BinOp | ast.Subscript | ast.Call):
            yield name, f"{it} is wrong in {quoted(around)}: one of your variables belongs there"
        if isinstance(node, ast.Name | ast.Call):
            fault = f"in {quoted(around)}, {it} is a place, where the item of `{name}` is needed"
            yield f"{name}[{bracketed(node)}]", fault


def of_terms(node: ast.expr, around: ast.AST, names: list[str]) -> Iterator[Edit]:
    """A variable that a formula leaves out."""
    if isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp):
        it = quoted(node) + f" in {quoted(around)}" * isinstance(node, ast.Name)
        for name in (name for name in names if name != getattr(node, "id", "")):
            for term in ("- {}", "+ {}", "* {}", "/ {}", "- {}[0]", "- {}[1]", "% len({})"):
                fault = f"{it} needs one more step, with `{name}`"
                yield f"{bracketed(node)} {term.format(name)}", fault
