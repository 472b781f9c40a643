"""Refuses a question whose right answer could not be told from a wrong one."""

import os
from typing import Any

from regcourse.checks.attempt import variable_view
from regcourse.checks.case import Rules
from regcourse.checks.views import MAX_DEPTH, MAX_ITEMS, kind_of, walk

ORDERS = ("", "rows", "columns", "both")


class AuthorError(ValueError):
    """A question cannot be graded as it is written. The message says what to change."""


def require_known_rules(name: str, rules: Rules) -> None:
    if rules.any_order not in ORDERS:
        raise AuthorError(
            f'`{name}` has any_order={rules.any_order!r}. Use "rows", "columns" or "both".'
        )
    if not 0 <= rules.tolerance < float("inf"):
        raise AuthorError(f"`{name}` needs a tolerance of 0 or more.")


def view_of(name: str, value: Any, predicts: Any = None) -> Any:
    try:
        return variable_view(value, predicts)
    except OverflowError:
        raise AuthorError(
            f"`{name}` has a value of more than {MAX_ITEMS:,} items or {MAX_DEPTH} levels. "
            "Use a sample of the data, or ask for a summary of it."
        ) from None


def require_comparable(name: str, view: Any) -> None:
    for item in walk(view):
        kind = kind_of(item)
        if kind == "other":
            raise AuthorError(
                f"The right value of `{name}` holds a {item['name']}, which cannot be compared. "
                "If that is a fitted model, give the rows to try it on as `predicts=`. Otherwise "
                "ask for the numbers, strings or tables in it, or take it apart in a case's code."
            )
        if kind == "model" and item["error"]:
            raise AuthorError(f"The right value of `{name}` is a model that {item['error']}.")
        if kind == "plot" and not item["panels"]:
            raise AuthorError(
                f"The right plot of `{name}` has nothing that can be compared. It needs points, "
                "lines, bars, boxes, slices or a grid of values."
            )


def draw_off_screen() -> None:
    """References and mistakes draw in the grader's own process, which must open no window."""
    if "MPLBACKEND" not in os.environ:  # a Jupyter kernel sets it
        import matplotlib

        matplotlib.use("agg")
