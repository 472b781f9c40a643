"""Compares Series and DataFrames: the columns, then the rows' labels, then the cells."""

from typing import Any

from .case import Rules
from .display import count, show
from .matching import Equal, pair_up

View = dict[str, Any]


def index_counts(expected: View, rules: Rules) -> bool:
    """Rows that may come in any order are not held to the numbers that pandas gave them."""
    numbered = expected["levels"] == [None] and expected["index"] == [
        *range(len(expected["index"]))
    ]
    return not rules.ignore_index and not (numbered and rules.any_row_order)


def table_difference(got: View, expected: View, rules: Rules, exact: Equal, near: Equal) -> str:
    """Labels are compared by `exact`, and cells by `near`. Empty if nothing differs."""
    if expected["kind"] == "series":
        places = [""]
        rows, wanted = ([[cell] for cell in view["values"]] for view in (got, expected))
    else:
        columns = pair_up(got["columns"], expected["columns"], exact)
        if columns.missing is not None:
            name = expected["columns"][columns.missing]
            where = " It is in the index." if name in got["levels"] else ""
            return f"It has no column {show(name)}.{where}"
        if columns.extra:
            name = got["columns"][columns.extra[0]]
            where = " That should be the index." if name in expected["levels"] else ""
            return f"It has an extra column, {show(name)}.{where}"
        if columns.found != sorted(columns.found) and not rules.any_column_order:
            return f"Its columns should be in the order {show(expected['columns'])}."
        places = [f", column {show(name)}" for name in expected["columns"]]
        rows, wanted = [[row[i] for i in columns.found] for row in got["rows"]], expected["rows"]

    labelled = index_counts(expected, rules)
    if not labelled and not rules.ignore_index and not all(type(i) is int for i in got["index"]):
        return f"Its rows should be numbered, but their labels are {show(got['index'])}."
    labels = got["index"] if labelled else [None] * len(rows)
    wanted_labels = expected["index"] if labelled else [None] * len(wanted)
    if problem := _label_difference(labels, wanted_labels, exact):
        return problem

    def equal(one: list[Any], other: list[Any]) -> bool:
        return exact(one[0], other[0]) and near(one[1], other[1])

    mine = [[label, row] for label, row in zip(labels, rows, strict=True)]
    theirs = [[label, row] for label, row in zip(wanted_labels, wanted, strict=True)]
    wrong = next((i for i, row in enumerate(theirs) if not equal(mine[i], row)), None)
    if wrong is None:
        return ""
    pairing = pair_up(mine, theirs, equal)
    if pairing.missing is None:
        first = show(wanted_labels[wrong] if labelled else wanted[wrong])
        problem = f"Its rows are out of order: the one at position {wrong} should be {first}."
        return "" if rules.any_row_order else problem
    wrong = pairing.missing

    # The row that was meant for the missing one has its label, and most of its cells.
    def likeness(position: int) -> tuple[bool, int]:
        return exact(labels[position], wanted_labels[wrong]), sum(
            map(near, rows[position], wanted[wrong])
        )

    meant = max(pairing.extra, key=likeness)
    label = show(got["index"][meant])
    for place, cell, right in zip(places, rows[meant], wanted[wrong], strict=True):
        if not near(cell, right):
            return f"In row {label}{place} it has {_cell(cell)}; expected {_cell(right)}."
    return f"Row {label} should have the label {show(wanted_labels[wrong])}."


def _cell(view: Any) -> str:
    return "a missing value" if view is None else show(view, 7)


def _label_difference(got: list[Any], expected: list[Any], exact: Equal) -> str:
    size = f"It has {count(len(got), 'row')}, not {len(expected)}. " * (len(got) != len(expected))
    if all(label is None for label in [*got, *expected]):
        return size.strip()
    pairing = pair_up(got, expected, exact)
    if pairing.missing is not None:
        label = show(expected[pairing.missing])
        return f"{size}It has no row labelled {label}: its labels should be {show(expected)}."
    return f"{size}The row labelled {show(got[pairing.extra[0]])} is extra." if size else ""
