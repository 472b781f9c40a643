"""Chooses what the release says about a variable. checks/form.py holds an answer to it."""

from typing import Any

from regcourse.checks.check_digits import check_digits
from regcourse.checks.values import same
from regcourse.checks.views import kind_of
from regcourse.questions.variables import Variable


def form_of(one: Variable, view: Any, mistaken: list[tuple[str, Any]] | None) -> dict[str, Any]:
    """`mistaken` is each known mistake's hint and view, or None if right values vary."""
    form: dict[str, Any] = {"kind": kind_of(view)}
    if isinstance(view, bool):  # to check it would be to give it away
        return form | {"truth": True}
    if form["kind"] == "plot" and not one.check:
        form["panels"] = [panel | {"marks": []} for panel in view["panels"]]
    if mistaken is None:
        return form
    if form["kind"] == "table":
        form["columns"] = view["columns"]
    if right := check_digits(view, one.rules):
        wrong = [(hint, theirs) for hint, theirs in mistaken if not same(theirs, view, one.rules)]
        known = [(check_digits(theirs, one.rules), hint) for hint, theirs in wrong]
        form |= {"right": right, "mistakes": [pair for pair in known if pair[0]]}
    return form
