"""Judges what an answer did on a question's cases."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from regcourse.assignment.model import TestCell
from regcourse.checks.failure import Failure
from regcourse.checks.outcome import Outcome, Raised, Returned, Stopped
from regcourse.checks.values import show
from regcourse.checks.verdict import failed_cases, failed_parts
from regcourse.errors import CourseError
from regcourse.questions.suite import Suite, where
from regcourse.run.replies import Inspected
from regcourse.run.steps import Call, Inspect, Step
from regcourse.run.supervise import Transcript


class TestFault(CourseError):
    """One of the course's own checks broke on what a student's answer returned."""


@dataclass
class Finding:
    """How one answer did in one run."""

    failed: dict[str, Failure]  # by part
    outcomes: list[Outcome]  # by case
    failed_cases: dict[int, Failure] = field(default_factory=dict)
    arrays: list[str] = field(default_factory=list)  # of the notebook, that the answer reads
    carried_through: list[str] = field(default_factory=list)  # answers replaced by right ones
    fell_back: list[str] = field(default_factory=list)  # those that could not always be replaced

    def failure(self, part: str) -> Failure | None:
        """Cases without a part count for every part, and "" asks about them all."""
        return next((f for name, f in self.failed.items() if part in ("", name) or not name), None)

    def points(self, tests: Iterable[TestCell]) -> float:
        return sum(test.points for test in tests if not any(map(self.failure, test.parts)))

    def improves_on(self, other: "Finding", tests: Collection[TestCell]) -> bool:
        return (self.points(tests), self._how_far) > (other.points(tests), other._how_far)

    @property
    def _how_far(self) -> int:
        """A value says more to the student than an error, and a missing name says least."""
        if any(error.error == "NameError" for error in self.errors):
            return 0
        return 1 if self.errors or self.stopped else 2

    @property
    def errors(self) -> list[Raised]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Raised)]

    @property
    def stopped(self) -> bool:
        return any(isinstance(outcome, Stopped) for outcome in self.outcomes)


def steps_for(suite: Suite, uses: Collection[str] = ()) -> list[Step]:
    calls = [Call(suite.name, case.part, case.request, frozenset(uses)) for case in suite.cases]
    return [*calls, Inspect(suite.name)]


def judge_answer(suite: Suite, steps: list[Step], transcript: Transcript) -> Finding:
    """Known mistakes are slow to match, so `add_hints` does that for the finding that counts."""
    *replies, last = (transcript.replies[step] for step in steps)
    inspected = last if isinstance(last, Inspected) else Inspected()
    outcomes = [reply for reply in replies if isinstance(reply, Outcome)]
    with _blaming_the_tests(suite):
        by_case = failed_cases(suite.cases, outcomes)
        by_part = failed_parts(suite.cases, outcomes, by_case, known=list)
    return Finding(by_part, outcomes, by_case, inspected.arrays, fell_back=inspected.fell_back)


def add_hints(suite: Suite, finding: Finding) -> None:
    if finding.failed:
        with _blaming_the_tests(suite):
            finding.failed = failed_parts(
                suite.cases, finding.outcomes, finding.failed_cases, suite.known, finding.arrays
            )


@contextmanager
def _blaming_the_tests(suite: Suite) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise TestFault(
            f"The fault is in the course's tests, not in this work: the test of {suite.name} failed"
            f"{where(error)} with {repr(error)[:200]}. Fix it, then grade again."
        ) from error


def behaviour(suite: Suite, finding: Finding) -> str:
    """Equal for answers that go wrong in the same way."""
    traits = []
    for case, outcome in zip(suite.cases, finding.outcomes, strict=True):
        if isinstance(outcome, Returned):
            traits.append("" if case.check else show(outcome.value, digits=5))
        else:
            traits.append(outcome.error if isinstance(outcome, Raised) else "stopped")
    return hashlib.sha256(ascii([sorted(finding.failed), traits]).encode()).hexdigest()[:12]
