"""Judges what came back from one case, whatever the kind of answer."""

import re
from typing import Any

from .case import Case
from .compare import difference, same
from .display import show, typed
from .form import check_form
from .values import Wrong, for_check
from .views import too_deep


def problem(case: Case, value: Any) -> Wrong | None:
    """What is wrong with a view, as the end of a sentence that starts with the call."""
    verb = "is" if case.reads else "drew" if case.rules.draws else "returned"
    if case.exact and not case.rules.draws and value == case.expected:
        return None
    if too_deep(value):
        return Wrong(f"{verb} something that is nested far too deeply.")
    try:
        if case.reads:
            _check_variable(case, value)
        elif case.check:
            _run_check(case, verb, value)
        elif not same(value, case.expected, case.rules):
            return Wrong(f"{verb} {difference(value, case.expected, case.rules)}")
    except Wrong as wrong:
        return wrong
    return None


def _check_variable(case: Case, views: Any) -> None:
    if not isinstance(views, list) or len(views) != len(case.reads):
        raise Wrong("could not be read.")
    if case.form is not None:
        check_form(views[0], case.form, case.rules)
        _run_check(case, "is", *views)
    elif case.check:
        case.check(*views)


def _run_check(case: Case, verb: str, view: Any, *others: Any) -> None:
    try:
        if case.check:
            case.check(for_check(view), *map(for_check, others), **case.inputs)
    except Wrong as wrong:
        raise Wrong(f"{verb} {show(view)}.\n{wrong.problem}", wrong.hint) from None


def alike(case: Case, one: Any, other: Any) -> bool:
    """Whether two answers gave the same on this case. `other` is a known mistake's view."""
    if too_deep(one):
        return False
    if one == other:
        return True
    # A plot may have more on it than the one that it is compared with.
    both_ways = not case.rules.draws or same(other, one, case.rules)
    return both_ways and same(one, other, case.rules)


def call_text(case: Case) -> tuple[str, str]:
    """Lines that set the inputs, where these do not fit in the call, and then the call."""
    if case.reads:
        return "", case.reads[0]
    shown = {name: typed(value) for name, value in case.inputs.items()}
    inline = re.sub(
        r"""(["']).*?\1|(?<![\w.])\w+\b(?!=)""", lambda word: shown.get(word[0], word[0]), case.code
    )
    if len(inline) <= 100 and "\n" not in inline:
        return "", inline
    return "\n".join(f"{name} = {text}" for name, text in shown.items()), case.code
