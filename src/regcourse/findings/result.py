"""What the machine found in one submission. It holds nothing that a person decided."""

from typing import Literal

from msgspec import Struct

from regcourse.checks.failure import Failure
from regcourse.reasons import AnyReason
from regcourse.reasons.judging import OurFault

Status = Literal["graded", "review", "refused"]


class TestResult(Struct, omit_defaults=True):
    """One test cell."""

    score: float
    max_score: float
    failure: Failure | None = None
    held: bool = False  # it fails the model solution, so it scores nobody
    line: int = 0  # of an inline test, where it raised


class QuestionResult(Struct, omit_defaults=True):
    tests: dict[str, TestResult] = {}  # by grade_id
    answer: str = ""  # a hash of the student's code for it, with the code that this uses
    carried_through: list[str] = []  # failing answers that it uses, and was judged without
    blank: bool = False
    behaviour: str = ""  # equal for wrong answers that behave alike

    @property
    def score(self) -> float:
        return float(sum(test.score for test in self.tests.values()))

    @property
    def max_score(self) -> float:
        return float(sum(test.max_score for test in self.tests.values()))

    @property
    def failures(self) -> list[Failure]:
        """Each different failure once, those with a hint first."""
        found = dict.fromkeys(test.failure for test in self.tests.values() if test.failure)
        return sorted(found, key=lambda failure: not failure.hint)

    @property
    def message(self) -> str:
        return next((failure.message for failure in self.failures), "")

    @property
    def hint(self) -> str:
        return " ".join(dict.fromkeys(failure.hint for failure in self.failures if failure.hint))


class WrittenAnswer(Struct, omit_defaults=True):
    answer: str  # a hash of its text and pictures
    blank: bool = False


class Result(Struct, omit_defaults=True):
    student: str
    max_score: float = 0.0  # the automatic points
    questions: dict[str, QuestionResult] = {}
    written: dict[str, WrittenAnswer] = {}  # the hand-graded questions
    doubts: list[AnyReason] = []
    refusal: AnyReason | None = None
    digest: str = ""  # of the work and the tests; empty means "grade again"

    @property
    def status(self) -> Status:
        return "refused" if self.refusal else "review" if self.doubts else "graded"

    @property
    def reason(self) -> str:
        reasons = [self.refusal] if self.refusal else self.doubts
        return " ".join(reason.for_instructor() for reason in reasons)

    @property
    def our_fault(self) -> bool:
        return isinstance(self.refusal, OurFault)

    @property
    def score(self) -> float | None:
        """The automatic points."""
        if self.refusal:
            return None
        return float(sum(question.score for question in self.questions.values()))


class Graded(Struct):
    """What a worker hands back."""

    result: Result
    notebooks: dict[str, bytes] = {}  # the graded notebooks, by name
