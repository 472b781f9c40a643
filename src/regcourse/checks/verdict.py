"""Turns the outcomes of a question's cases into failures that teach."""

from collections.abc import Sequence
from dataclasses import replace

from .case import Case
from .error_hints import error_hint
from .failure import Cause, Failure
from .judging import call_text, problem
from .outcome import Outcome, Raised, Stopped
from .recognise import Known, KnownSource, Recogniser, symptom_hint

__all__ = ["Case", "Failed", "Known", "failure_of", "failures", "is_blank"]

BLANK = "Not answered yet: replace `raise NotImplementedError()` with your code."
BLANK_VALUE = "Not answered yet: replace the `...` with your answer."
NO_RETURN = (
    "The result is None. Does every way through your function, each `if` and `except` included, "
    "end with `return` and a value that you have set?"
)
CHANGED = "The caller's data must stay as it was. Which step works in place instead of on a copy?"
FROM_SCRATCH = (
    "This question is from scratch, so handing the work to {} earns nothing. "
    "Use NumPy and the standard library; comparing with a library in another cell is fine."
)
READS_GLOBAL = "Your answer reads `{}` from the notebook. Should it use an argument instead?"


class Failed(AssertionError):
    """Shown by Jupyter as its message alone, so no checking code appears."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def is_blank(outcome: Outcome) -> bool:
    return isinstance(outcome, Raised) and outcome.error == "NotImplementedError"


def failure_of(case: Case, outcome: Outcome) -> Failure | None:
    """What is wrong on one case, as the end of a sentence that starts with the call."""
    if isinstance(outcome, Stopped):
        return Failure(Cause.STOPPED, f"{outcome.why}.")
    if library := outcome.library:
        return Failure(Cause.LIBRARY, f"called {library}.", FROM_SCRATCH.format(library))
    if isinstance(outcome, Raised) and case.reads and is_blank(outcome):
        return Failure(Cause.RAISED, "cannot be judged while a `...` stands in for a value.")
    if isinstance(outcome, Raised) and outcome.missing in case.reads:
        name = "" if outcome.missing == case.reads[0] else f"needs `{outcome.missing}`, which "
        return Failure(Cause.UNDEFINED, f"{name}is not defined.")
    if isinstance(outcome, Raised):
        line = f"\nYour line: {outcome.line}" if outcome.line else ""
        return Failure(Cause.RAISED, f"raised {str(outcome)[:300]}{line}")
    if outcome.changed:
        return Failure(Cause.CHANGED, f"changed its argument {outcome.changed}.", CHANGED)
    if outcome.value is None and not case.reads and not (case.exact and case.expected is None):
        return Failure(Cause.WRONG, "returned None.", NO_RETURN)
    wrong = problem(case, outcome.value)
    return Failure(Cause.WRONG, wrong.problem, wrong.hint) if wrong else None


class _Hints:
    """Chooses the hint for each failing part of one answer."""

    def __init__(
        self,
        cases: Sequence[Case],
        outcomes: Sequence[Outcome],
        failed: dict[int, Failure],
        known: KnownSource,
    ) -> None:
        self.cases, self.outcomes, self.failed, self.known = cases, outcomes, failed, known
        self.recogniser = Recogniser(cases, outcomes, known)

    def for_part(self, part: str) -> tuple[int, str]:
        """The case to show, and the hint."""
        failing = [i for i in self.failed if self.cases[i].part == part]
        if hint := self._for_answer(part, failing):
            return failing[0], hint
        # The hint for an error is about its line, so that case is the one to show.
        for i in failing:
            outcome = self.outcomes[i]
            is_call = not self.cases[i].reads
            if is_call and isinstance(outcome, Raised) and (hint := error_hint(outcome)):
                return i, hint
        return failing[0], self.recogniser.pattern_hint(part)

    def _for_answer(self, part: str, failing: list[int]) -> str:
        hinted = [i for i in failing if self.failed[i].hint]
        checked = self.failed[hinted[0]].hint if hinted else ""
        if checked and not self.recogniser.fails(part) and not self._is_explained(hinted[0]):
            return checked
        # A mistake that is only like the answer does not account for its errors.
        if not self.recogniser.same and (symptom := self._symptom_of_errors(part, failing)):
            return symptom
        if recognised := self.recogniser.hints(part):
            also = [CHANGED] if self.failed[failing[0]].cause is Cause.CHANGED else []
            return " ".join(dict.fromkeys([*also, *recognised]))
        if checked and checked != NO_RETURN:
            return checked
        return symptom_hint(self.known, set(self.failed)) or checked

    def _is_explained(self, i: int) -> bool:
        """Whether the mistake that the other cases show would fail this check by itself.

        The self-checks do not know, and take it that it would.
        """
        theirs = [mistake.outcomes[i] for mistake in self.recogniser.same]
        return any(outcome is None or failure_of(self.cases[i], outcome) for outcome in theirs)

    def _symptom_of_errors(self, part: str, failing: list[int]) -> str:
        """A symptom says that only some cases fail, so the others must bear that out."""
        raises = all(isinstance(self.outcomes[i], Raised) for i in failing)
        passes_some = len(failing) < sum(case.part == part for case in self.cases)
        return symptom_hint(self.known, set(failing)) if raises and passes_some else ""


def _with_call(failure: Failure, case: Case) -> Failure:
    inputs, call = call_text(case)
    return replace(failure, call=call, inputs=inputs)


def failed_cases(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> dict[int, Failure]:
    found = map(failure_of, cases, outcomes)
    return {i: failure for i, failure in enumerate(found) if failure}


def failures(
    cases: Sequence[Case],
    outcomes: Sequence[Outcome],
    known: KnownSource,
    arrays_read: Sequence[str] = (),
    touched: bool = False,
) -> dict[str, Failure]:
    """For each part that fails, its smallest failing call and its hint. Cases come smallest first.

    An answer that has been `touched` is never blank, though it may still raise as its stub did.
    """
    if not touched and all(map(is_blank, outcomes)):
        return {c.part: Failure(Cause.BLANK, BLANK_VALUE if c.reads else BLANK) for c in cases}
    return failed_parts(cases, outcomes, failed_cases(cases, outcomes), known, arrays_read)


def failed_parts(
    cases: Sequence[Case],
    outcomes: Sequence[Outcome],
    failed: dict[int, Failure],
    known: KnownSource,
    arrays_read: Sequence[str] = (),
) -> dict[str, Failure]:
    """`failures`, from what `failed_cases` has found."""
    for i, failure in failed.items():
        if failure.cause is Cause.LIBRARY:  # library work anywhere forfeits every part
            return {case.part: _with_call(failure, cases[i]) for case in cases}
    if not failed:
        return {}
    hints = _Hints(cases, outcomes, failed, known)
    fallback = READS_GLOBAL.format(arrays_read[0]) if arrays_read else ""
    by_part: dict[str, Failure] = {}
    for part in dict.fromkeys(cases[i].part for i in failed):
        shown, hint = hints.for_part(part)
        by_part[part] = _with_call(replace(failed[shown], hint=hint or fallback), cases[shown])
    return by_part
