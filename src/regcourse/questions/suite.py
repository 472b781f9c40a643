"""An assignment's questions, made ready to judge: cases drawn and expected values computed."""

import traceback
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from regcourse.checks.attempt import variable_view
from regcourse.checks.case import Case, Request
from regcourse.checks.judging import problem
from regcourse.checks.values import same
from regcourse.course import TESTS_FOLDER
from regcourse.errors import CourseError
from regcourse.questions.choices import Choice, ShortAnswer
from regcourse.questions.comparable import AuthorError
from regcourse.questions.known import KnownMistakes
from regcourse.questions.model import Question
from regcourse.questions.sources import defines, import_source
from regcourse.questions.variable_cases import VariableCases
from regcourse.questions.variables import Variables

AnyQuestion = Question | Variables | ShortAnswer
CONSTANTS = ["None", "0", "1", "np.nan", "[]", "([], [])", "np.zeros(3)", "{}", "''"]


class Suite:
    """All that grading, `verify` and `build` know of a question, whatever its kind."""

    cases: list[Case]  # graded, smallest first
    binds: tuple[str, ...]  # the names that its answer sets
    is_variables = True  # a cell sets them, so that cell has to run in full
    one_answer = True  # trying several versions would let a student list the possible answers
    form_only = False  # the self-check says only that the answer is well formed

    def __init__(self, question: AnyQuestion, references: dict[str, Any]) -> None:
        self.question, self.name, self.references = question, question.name, references
        self.binds = (self.name,)
        self.own: tuple[str, ...] = ()  # names from other cells that it is judged from
        self.sample: dict[str, Any] = {}  # a right value for each variable in `binds`
        self.given: dict[str, Any] = {}
        self.secrets: list[Any] = []  # functions that must never be released

    @property
    def examples(self) -> list[Case]:
        """The cases that are released as self-checks."""
        raise NotImplementedError

    @property
    def junk(self) -> list[str]:
        """Answer cells that must earn nothing."""
        raise NotImplementedError

    @property
    def before(self) -> Request | None:
        """To attempt just before the answer's cell, so that the cell cannot change `own`."""
        return Request(self.name, "", {}, reads=self.own, keeps=True) if self.own else None

    @cached_property
    def known(self) -> KnownMistakes:
        """Variables recognise their own mistakes, which have to run on the student's values."""
        return KnownMistakes(
            self.question, self.references, [] if self.is_variables else self.cases
        )


def _size(value: Any) -> int:
    if isinstance(value, dict):
        return _size([*value.values()])
    if isinstance(value, list | tuple | set):
        return sum(map(_size, value))
    return 1 + len(value) // 10 if isinstance(value, str) else int(np.size(value))


class FunctionSuite(Suite):
    is_variables = False

    def __init__(self, question: Question, references: dict[str, Any], seed: int) -> None:
        super().__init__(question, references)
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        self._examples = [question.prepare(case, references) for case in question.examples]
        hidden = [question.prepare(case, references) for case in question.cases(rng)]
        self.cases = sorted(self._examples + hidden, key=lambda case: _size(case.inputs))
        self.secrets = [secret for secret in (question.reference, question.cases) if secret]
        expected = [case.expected for case in self.cases if case.exact]
        if len(expected) == len(self.cases) and all(value is None for value in expected):
            raise AuthorError(
                f"`{self.name}` has no case with a result, so an empty function would pass. Return "
                "the result from the reference, or give the question `draws=True` if it draws."
            )
        takes_nothing = all(case.code == f"{self.name}()" for case in self.cases)
        constant = len(expected) == len(self.cases) and all(same(e, expected[0]) for e in expected)
        self.one_answer = takes_nothing or constant

    @property
    def examples(self) -> list[Case]:
        return self._examples

    @property
    def junk(self) -> list[str]:
        return [f"import numpy as np\ndef {self.name}(*_, **__): return {c}" for c in CONSTANTS]


class VariablesSuite(Suite):
    def __init__(self, question: Variables, references: dict[str, Any]) -> None:
        super().__init__(question, references)
        self._judge = VariableCases(question, references)
        self.cases = self._judge.cases
        self.binds = tuple(one.name for one in question.sets)
        self.own, self.given = tuple(question.own), dict(question.given)
        self.sample = {name: self._judge.typical[name] for name in self.binds}
        self.secrets = [one.reference for one in question.sets]

    @cached_property
    def examples(self) -> list[Case]:
        return self._judge.examples()

    @property
    def junk(self) -> list[str]:
        return _constant_cells(self, [self._judge.views[name] for name in self.binds])


class ShortAnswerSuite(Suite):
    form_only = True

    def __init__(self, question: ShortAnswer, references: dict[str, Any]) -> None:
        super().__init__(question, references)
        self._short = question
        self.cases, self.sample = [question.case], {self.name: question.right}

    @property
    def examples(self) -> list[Case]:
        return [self._short.example]

    @property
    def junk(self) -> list[str]:
        wrong = [c for c in CONSTANTS if problem(self.cases[0], [_constant_view(c)])]
        if isinstance(self._short, Choice) and self._short.wrong:
            wrong.append(repr(self._short.options))
        return [f"import numpy as np\n{self.name} = {constant}" for constant in wrong]


def _constant_view(constant: str) -> Any:
    return variable_view(eval(constant, {"np": np}))


def _constant_cells(suite: Suite, right: list[Any]) -> list[str]:
    """A constant that happens to be a right value is no junk."""
    wrong = [c for c in CONSTANTS if not any(same(_constant_view(c), view) for view in right)]
    return [f"import numpy as np\n{' = '.join(suite.binds)} = {constant}" for constant in wrong]


def make_suite(question: AnyQuestion, references: dict[str, Any], seed: int = 0) -> Suite:
    if isinstance(question, Variables):
        return VariablesSuite(question, references)
    if isinstance(question, ShortAnswer):
        return ShortAnswerSuite(question, references)
    return FunctionSuite(question, references, seed)


def load_suites(
    sources: Mapping[str, bytes], assignment: str, seed: int = 0, only: str = ""
) -> dict[str, Suite]:
    """The suites of the assignment's `QUESTIONS` in grader_tests/, if it has any there."""
    if not defines(sources, assignment):
        return {}
    try:
        questions: list[AnyQuestion] = import_source(sources, assignment).QUESTIONS
        names = [question.name for question in questions]
        if twice := [name for name in names if names.count(name) > 1]:
            raise AuthorError(f"Two questions are called `{twice[0]}`.")
        references = {q.name: q.reference for q in questions if q.reference}
        return {q.name: make_suite(q, references, seed) for q in questions if only in ("", q.name)}
    except Exception as error:
        place = f"{TESTS_FOLDER}/{assignment}" + (".py" if f"{assignment}.py" in sources else "")
        cause = f". {error}" if isinstance(error, AuthorError) else f" with {error!r}."
        raise CourseError(
            f"The fault is in the course's own tests, not in any student's work: "
            f"{place} failed{where(error)}{cause} Fix it, then run `regcourse verify`."
        ) from error


def where(error: BaseException) -> str:
    """The last line of grader_tests/ that an error passed through."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(TESTS_FOLDER)
    ]
    return f" at {frames[-1].filename} line {frames[-1].lineno}" if frames else ""
