"""Recognises errors that the same code does not give on other versions of Python's libraries."""

import ast
import linecache
import re
import sys
import traceback
from contextlib import suppress
from types import FrameType

import numpy as np

# By library: names that some recent version has and another lacks.
NAMES = {
    "numpy": """
        in1d trapz row_stack float_ complex_ string_ unicode_ object0 bool8 int0 int float object
        NaN NAN Inf Infinity infty PINF NINF product cumproduct alltrue sometrue round_ asfarray
        mat msort asscalar alen issubclass_ cast math matlib chararray ptp itemset tostring
        unstack matvec vecmat cumulative_sum cumulative_prod
    """,
    "pandas": "append iteritems applymap mad lookup first last swapaxes ravel view value_counts",
    "matplotlib": "get_cmap register_cmap plot_date legendHandles",
    "itertools": "batched",
    "math": "sumprod fma",
    "statistics": "kde",
}
KEYWORDS = {
    "squared", "normalize", "sparse", "force_all_finite", "interpolation", "newshape", "normed",
    "method", "downcast", "line_terminator", "use_line_collection", "delim_whitespace",
}  # fmt: skip
CONVERSIONS = re.compile(r"float|int|math\.\w+|sqrt|pow")
# An f-string with its own quote, or a backslash, inside its braces; or type parameters.
NEWER_SYNTAX = re.compile(
    r"""\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*\{(?:(?!\1)[^}])*(?:\1[^}]*\1|\\)[^}]*\}"""
    r"|^\s*(?:def|class) \w+\[|^\s*type \w+ ="
)


def version_cause(error: BaseException) -> str:
    """What the code uses that other versions allow, or nothing."""
    with suppress(Exception):
        if isinstance(error, SyntaxError):
            is_newer = sys.version_info < (3, 12) and NEWER_SYNTAX.search(error.text or "")
            return "syntax that needs Python 3.12" if is_newer else ""
        if isinstance(error, AttributeError | TypeError | ValueError):
            own = [
                (frame, number)
                for frame, number in traceback.walk_tb(error.__traceback__)
                if frame.f_globals.get("__name__") == "__main__"
            ]
            return _cause_on_line(error, *own[-1])
    return ""


def _cause_on_line(error: Exception, frame: FrameType, number: int) -> str:
    tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.Assign) and node.lineno <= number <= (
            node.end_lineno or 0
        ):
            with suppress(Exception):
                if cause := _cause_in(node, error, frame):
                    return cause
    return ""


def _cause_in(node: ast.AST, error: Exception, frame: FrameType) -> str:
    def value_of(expression: ast.expr) -> object:
        return eval(ast.unparse(expression), frame.f_globals | dict(frame.f_locals))

    def library_of(value: object) -> str:
        module = getattr(value, "__module__", None) or getattr(value, "__name__", None)
        return str(module or type(value).__module__).partition(".")[0]

    def holds_one_number(expression: ast.expr) -> bool:
        value = value_of(expression)
        return isinstance(value, np.ndarray) and value.ndim > 0 and value.size == 1

    if isinstance(node, ast.Attribute) and isinstance(error, AttributeError):
        if any(node.attr in names.split() for names in NAMES.values()):
            owner = value_of(node.value)
            if node.attr in NAMES[library_of(owner)].split() and not hasattr(owner, node.attr):
                return f"`{node.attr}` from {library_of(owner)}"
    elif isinstance(node, ast.Call) and isinstance(error, TypeError):
        if CONVERSIONS.fullmatch(ast.unparse(node.func)) and holds_one_number(node.args[0]):
            return "an array of one number where a number belongs"
        for keyword in node.keywords:
            named = keyword.arg in KEYWORDS and repr(keyword.arg) in str(error)
            if named and library_of(value_of(node.func)) != "__main__":
                return f"the argument `{keyword.arg}`"
    elif isinstance(node, ast.Assign) and isinstance(error, ValueError):
        target = node.targets[0]
        if isinstance(target, ast.Subscript) and holds_one_number(node.value):
            return "an array of one number where a number belongs"
    return ""
