"""Turns the outcomes of a question's cases into failures that teach."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from .failure import Cause, Failure
from .outcome import Outcome, Raised, Returned, Stopped
from .values import Wrong, as_array, plain, same, shape_text, show

BLANK = "Not answered yet: replace `raise NotImplementedError()` with your code."
NO_RETURN = "Nothing came back. Printing a value does not hand it over: which statement does?"
CHANGED = "The caller's data must stay as it was. Which step works in place instead of on a copy?"
FROM_SCRATCH = (
    "This question is from scratch, so handing the work to {} earns nothing. "
    "Use NumPy and the standard library; comparing with a library in another cell is fine."
)
READS_GLOBAL = "Your answer reads `{}` from the notebook. Should it use an argument instead?"
FIX_FIRST = "Fix `{}` first: this answer calls it, and it fails its own tests."


class Case(NamedTuple):
    code: str  # its last line is the expression to judge
    inputs: dict[str, Any]
    part: str = ""
    check: Callable[..., None] | None = None
    expected: Any = None  # used when there is no check


class Failed(AssertionError):
    """Shown by Jupyter as its message alone, so no checking code appears."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


# A known mistake: its hint, and its outcome on each case.
Known = tuple[str, Sequence[Outcome | None]]


def is_blank(outcome: Outcome) -> bool:
    return isinstance(outcome, Raised) and outcome.error == "NotImplementedError"


def _with_call(failure: Failure, case: Case) -> Failure:
    shown = {name: show(plain(value)) for name, value in case.inputs.items()}
    inline = re.sub(r"(?<![\w.])\w+\b(?!=)", lambda word: shown.get(word[0], word[0]), case.code)
    if len(inline) <= 90 and "\n" not in inline:
        return replace(failure, call=inline)
    inputs = "\n".join(f"{name} = {text}" for name, text in shown.items())
    return replace(failure, call=case.code, inputs=inputs)


def _difference(got: Any, expected: Any) -> str:
    digits = 9 if show(got) == show(expected) else 4
    text = f"returned {show(got, digits)}; expected {show(expected, digits)}."
    got_array, expected_array = as_array(got), as_array(expected)
    if got_array is None or expected_array is None:
        return text
    if got_array.shape != expected_array.shape:
        return (
            f"{text} That is {shape_text(got_array.shape)}, not {shape_text(expected_array.shape)}."
        )
    if not np.isfinite(got_array).all():
        return f"{text} NaN and inf come from steps like 0/0 or the root of a negative number."
    return text


def failure_of(case: Case, outcome: Outcome) -> Failure | None:
    """What is wrong, as the end of a sentence that starts with the call."""
    if isinstance(outcome, Stopped):
        return Failure(Cause.STOPPED, f"{outcome.why}.")
    if library := outcome.library:
        return Failure(Cause.LIBRARY, f"called {library}.", FROM_SCRATCH.format(library))
    if isinstance(outcome, Raised):
        line = f"\nYour line: {outcome.line}" if outcome.line else ""
        return Failure(Cause.RAISED, f"raised {str(outcome)[:300]}{line}")
    value = outcome.value
    if outcome.changed:
        return Failure(Cause.CHANGED, f"changed its argument {outcome.changed}.", CHANGED)
    if value is None and (case.check or case.expected is not None):
        return Failure(Cause.WRONG, "returned None.", NO_RETURN)
    if case.check is None:
        if same(value, case.expected):
            return None
        return Failure(Cause.WRONG, _difference(value, case.expected))
    try:
        case.check(value, **case.inputs)
    except Wrong as wrong:
        return Failure(Cause.WRONG, f"returned {show(value)}.\n{wrong.problem}", wrong.hint)
    return None


def _alike(one: Outcome, other: Outcome | None) -> bool:
    if isinstance(one, Returned) and isinstance(other, Returned):
        return same(one.value, other.value)
    return isinstance(one, Raised) and isinstance(other, Raised) and str(one) == str(other)


def _recognise(cases: Sequence[Case], outcomes: Sequence[Outcome], known: Sequence[Known]) -> str:
    """The hint of the one mistake that behaves like this answer on every case."""
    exact = [
        i for i, case in enumerate(cases) if not case.check and not isinstance(outcomes[i], Stopped)
    ]
    singles = [(k[0] if isinstance(k[0], str) else " ".join(k[0]), k[1]) for k in known]
    hints = {hint for hint, theirs in singles if all(_alike(outcomes[i], theirs[i]) for i in exact)}
    return hints.pop() if len(hints) == 1 else ""


def failures(
    cases: Sequence[Case],
    outcomes: Sequence[Outcome],
    known: Callable[[], Sequence[Known]],
    arrays_read: Sequence[str] = (),
    touched: bool = False,
) -> dict[str, Failure]:
    """For each part that fails, its smallest failing call. Cases come smallest first."""
    if not touched and all(map(is_blank, outcomes)):
        return {case.part: Failure(Cause.BLANK, BLANK) for case in cases}
    pairs = list(zip(cases, outcomes, strict=True))
    # Library work anywhere forfeits every part.
    pairs = next(
        ([(c, o) for c in cases] for o in outcomes if not isinstance(o, Stopped) and o.library),
        pairs,
    )
    found: dict[str, tuple[Case, Failure]] = {}
    wrong_value = False
    for case, outcome in pairs:
        if case.part in found and found[case.part][1].hint:
            continue
        if problem := failure_of(case, outcome):
            wrong_value |= not (
                case.check or problem.hint or is_blank(outcome) or isinstance(outcome, Stopped)
            )
            if case.part not in found or problem.hint:
                found[case.part] = case, problem
    hint = _recognise(cases, outcomes, known()) if wrong_value else ""
    fallback = READS_GLOBAL.format(arrays_read[0]) if arrays_read else ""
    return {
        part: _with_call(replace(problem, hint=hint or problem.hint or fallback), case)
        for part, (case, problem) in found.items()
    }
