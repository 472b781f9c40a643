"""An assignment's questions, made ready to judge: cases drawn and expected values computed."""

import threading
import traceback
import warnings
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from regcourse.checks.attempt import attempt
from regcourse.checks.outcome import Raised
from regcourse.checks.values import plain
from regcourse.checks.verdict import Case, Known
from regcourse.course import TESTS_FOLDER
from regcourse.errors import CourseError
from regcourse.questions.model import Question
from regcourse.questions.sources import import_source

# Known mistakes may use global state, such as NumPy's legacy generator.
_running_mistakes = threading.RLock()


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, list | tuple) else int(np.size(value))


class Suite:
    """The cases of one question, smallest first."""

    def __init__(self, question: Question, references: dict[str, Any], seed: int) -> None:
        self.question, self.name, self._references = question, question.name, references
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        self.examples = self._prepare(question.examples)
        hidden = self._prepare(question.cases(rng))
        self.cases = sorted(self.examples + hidden, key=lambda c: _size([*c.inputs.values()]))
        self._known: list[Known] | None = None

    def _prepare(self, cases: Iterable[Case]) -> list[Case]:
        prepared = []
        for case in cases:
            case = case._replace(code=case.code or f"{self.name}({', '.join(case.inputs)})")
            plain(list(case.inputs.values()))  # fails now if the inputs are too large to show
            if case.check is None:
                outcome = attempt(self._references, self.name, case.code, case.inputs, False)
                if isinstance(outcome, Raised):
                    raise ValueError(f"the reference of {self.name} raised {outcome}")
                case = case._replace(expected=outcome.value)
            prepared.append(case)
        return prepared

    def mistakes_on(self, cases: Sequence[Case]) -> list[Known]:
        """What each known mistake does on the cases that have one right value."""
        known: list[Known] = []
        with _running_mistakes, warnings.catch_warnings(action="ignore"):
            for mistake in self.question.mistakes:
                namespace = {"np": np, "print": lambda *_, **__: None, **self._references}
                exec(self.question.answer_cell(mistake.code), namespace)
                outcomes = [
                    None
                    if case.check
                    else attempt(namespace, self.name, case.code, case.inputs, False)
                    for case in cases
                ]
                known.append((mistake.hint, outcomes))
        return known

    def known(self) -> list[Known]:
        with _running_mistakes:
            if self._known is None:
                self._known = self.mistakes_on(self.cases)
        return self._known


def load_suites(
    sources: Mapping[str, bytes], assignment: str, seed: int = 0, only: str = ""
) -> dict[str, Suite]:
    """The suites of the `QUESTIONS` in grader_tests/<assignment>.py, if there is such a module."""
    if assignment not in sources:
        return {}
    try:
        questions: list[Question] = import_source(sources, assignment).QUESTIONS
        references = {q.name: q.reference for q in questions if q.reference}
        return {q.name: Suite(q, references, seed) for q in questions if only in ("", q.name)}
    except Exception as error:
        raise CourseError(
            f"The fault is in the course's own tests, not in any student's work: "
            f"{TESTS_FOLDER}/{assignment}.py failed{where(error)} with {error!r}. "
            "Fix it, then run `regcourse verify`."
        ) from error


def where(error: BaseException) -> str:
    """The last line of grader_tests/ that an error passed through."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(TESTS_FOLDER)
    ]
    return f" at {frames[-1].filename} line {frames[-1].lineno}" if frames else ""
