"""Runs a question's known mistakes, each only on the cases that recognition asks about."""

import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any, Protocol

from regcourse.checks.attempt import attempt
from regcourse.checks.case import Case
from regcourse.checks.outcome import Outcome, Returned
from regcourse.checks.recognise import Known
from regcourse.checks.verdict import failure_of
from regcourse.course import TESTS_FOLDER
from regcourse.errors import CourseError
from regcourse.questions.mistakes import Mistake, pairs_of_slips
from regcourse.questions.usual_names import usual_names

# The self-checks carry every mistake, but only this many pairs of the commonest slips.
PAIRS_RELEASED = 60

# Known mistakes may use global state, such as NumPy's legacy generator.
_running = threading.RLock()


class _Question(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def mistakes(self) -> Sequence[Mistake]: ...

    def answer_cell(self, code: str) -> str: ...


class _Outcomes(Sequence[Outcome]):
    """One wrong answer's outcomes on the cases, each computed on first use."""

    def __init__(self, known: "KnownMistakes", code: Callable[[], str]) -> None:
        self._known, self._code = known, code
        self._found: dict[int, Outcome] = {}

    @cached_property
    def _namespace(self) -> dict[str, Any]:
        code = self._known.question.answer_cell(self._code())
        namespace = {**usual_names(code), **self._known.references}
        try:
            exec(code, namespace)
        except Exception as error:
            raise CourseError(
                f"A known mistake of `{self._known.question.name}` in {TESTS_FOLDER}/ cannot be "
                f"run: {error!r}. Fix its code:\n{code}"
            ) from error
        return namespace

    def __getitem__(self, index: Any) -> Any:
        if index not in self._found:
            request = self._known.cases[index].request._replace(from_scratch=False)
            with _running, warnings.catch_warnings(action="ignore"):
                self._found[index] = attempt(self._namespace, request)
        return self._found[index]

    def __len__(self) -> int:
        return len(self._known.cases)


class KnownMistakes:
    """Call it for the question's mistakes, and then its pairs of slips, on these cases."""

    def __init__(
        self, question: _Question, references: Mapping[str, Any], cases: Sequence[Case]
    ) -> None:
        self.question, self.references, self.cases = question, references, cases

    def __call__(self) -> Iterator[Known]:
        yield from self._singles
        yield from self._pairs

    @cached_property
    def _singles(self) -> list[Known]:
        known = []
        for mistake in self.question.mistakes:
            outcomes = _Outcomes(self, partial(str, mistake.code))
            cases = enumerate(self.cases if mistake.symptom else [])
            symptom = tuple(i for i, case in cases if failure_of(case, outcomes[i]))
            known.append(Known((mistake.hint,), outcomes, symptom))
        return known

    @cached_property
    def _pairs(self) -> list[Known]:
        return [
            Known(
                (one.step_hint, other.step_hint),
                _Outcomes(self, partial(one.steps.code, **one.changes, **other.changes)),
            )
            for one, other in pairs_of_slips(self.question.mistakes)
        ]

    def released(self) -> list[tuple[Any, ...]]:
        """For the self-checks: each `Known` that shows on these cases, as a plain tuple."""
        found = []
        for hints, outcomes, symptom in [*self._singles, *islice(self._pairs, PAIRS_RELEASED)]:
            # Where many results are right, a mistake's own may differ from run to run.
            kept = [_portable(outcomes[i]) if c.exact else None for i, c in enumerate(self.cases)]
            values = [(c, o) for c, o in zip(self.cases, kept, strict=True) if o is not None]
            if symptom or any(failure_of(case, outcome) for case, outcome in values):
                found.append((hints, kept, symptom))
        return found


def _portable(outcome: Outcome | None) -> Returned | None:
    """Error messages differ between versions of Python, so only values are released."""
    return outcome if isinstance(outcome, Returned) and not outcome.changed else None
