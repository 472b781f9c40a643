"""What a self-check may know of a variable without giving its value away.

A form is plain data. It has "options" for a choice. Otherwise it has a "kind", and may have a
table's "columns", a plot's "panels" without their data, and the `check_digits` of the right value
and of known mistakes.
"""

import re
from typing import Any

from .case import Rules
from .check_digits import matches
from .compare import NAMES
from .compare_plots import label_difference
from .display import count, show
from .values import Wrong
from .views import kind_of, without_labels


def chosen(view: Any, options: list[str], many: bool) -> set[str]:
    """The options that an answer names, in either case and however they are listed, or Wrong."""
    known = {option.casefold(): option for option in options}
    listed = view["items"] if kind_of(view) == "set" else view if isinstance(view, list) else [view]
    words: list[str] = []
    for item in listed:
        text = (item if isinstance(item, str) else show(item)).strip().casefold()
        pieces = [text] if text in known else re.findall(r"[^\s,;.()]+", text) or [text]
        together = many and len(pieces) == 1 and text not in known and text.isalpha()
        words += text if together else pieces
    if not set(words) <= known.keys() or not (many or len(words) == 1):
        example = show(options)
        wanted = f"a list of any of {example}" if many else f"just one of {example[1:-1]}"
        raise Wrong(f"is {show(view)}, but should be {wanted}.")
    return {known[word] for word in words}


def check_form(view: Any, form: dict[str, Any], rules: Rules) -> None:
    """Raises Wrong, with the end of a sentence that starts with the variable's name."""
    if "options" in form:
        chosen(view, form["options"], form["many"])
        return
    kind = form["kind"]
    if kind_of(without_labels(view) if kind == "list" else view) != kind:
        raise Wrong(f"is {show(view)}, but should be {NAMES[kind]}.")
    if kind == "number" and (isinstance(view, bool) != form.get("truth", False) or view != view):
        wanted = "True or False" if form.get("truth") else "a number"
        raise Wrong(f"is {show(view)}, but should be {wanted}.")
    if kind == "model" and view["error"]:
        raise Wrong(f"is {show(view)}.")
    hints = {hint for digits, hint in form.get("mistakes", ()) if matches(view, digits, rules)}
    hint = hints.pop() if len(hints) == 1 else ""
    if problem := _layout_problem(view, form, rules):
        raise Wrong(f"is {show(view)}.\n{problem}", hint)
    if "right" in form and not matches(view, form["right"], rules):
        raise Wrong(f"is {show(view)}, which is not right.", hint)


def _layout_problem(view: Any, form: dict[str, Any], rules: Rules) -> str:
    if "columns" in form:
        for name in form["columns"]:
            if name not in view["columns"]:
                return f"It has no column {show(name)}."
        in_order = rules.any_column_order or view["columns"] == form["columns"]
        if len(view["columns"]) != len(form["columns"]) or not in_order:
            return f"Its columns should be {show(form['columns'])}."
    if "panels" in form:
        if len(view["panels"]) != len(form["panels"]):
            return f"It should have data on {count(len(form['panels']), 'set')} of axes."
        return next(filter(None, map(label_difference, view["panels"], form["panels"])), "")
    return ""
