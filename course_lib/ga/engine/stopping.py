"""The stop button. A lone search hands back its best; but one press must also end a cell's loop."""

import ast
import inspect
import linecache
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from course_lib.ga.progress import hidden

LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

_pressed = False  # during the cell that is running now


def may_hand_back() -> bool:
    """Whether an interrupted search should return its best so far; if so, warn that it does."""
    global _pressed
    if hidden.get():  # it is one job of many, and all of them must end
        return False
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    frames = [info.frame for info in inspect.stack(0)]
    package = Path(__file__).parents[1]
    ours = next(
        n for n, f in enumerate(frames) if package not in Path(f.f_code.co_filename).parents
    )
    if shell is not None:
        names = [frame.f_code.co_name for frame in frames]
        # With no cell on the stack, this is a widget's callback.
        if "run_code" not in names or any(map(_in_a_loop, frames[ours : names.index("run_code")])):
            return False
        _pressed = True
        shell.events.register("post_execute", _release)
    warnings.warn("The search was interrupted; this is its best so far.", stacklevel=ours + 1)
    return True


def refuse_if_pressed() -> None:
    """Begin no further search in a cell that was told to stop."""
    if _pressed:
        raise KeyboardInterrupt


def _release() -> None:
    global _pressed
    _pressed = False


def _in_a_loop(frame: FrameType) -> bool:
    """Whether the call that this frame is waiting for is written inside a loop."""
    call: Any = inspect.getframeinfo(frame, 0).positions
    place = call.lineno, call.col_offset
    with suppress(SyntaxError, TypeError):  # its source is not to be had
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
        loops: list[Any] = [node for node in ast.walk(tree) if isinstance(node, LOOPS)]
        return any(
            (loop.lineno, loop.col_offset) <= place < (loop.end_lineno, loop.end_col_offset)
            for loop in loops
        )
    return False
