"""An assignment as plain data, which can be sent to a worker on another machine."""

from dataclasses import dataclass

from regcourse.assignment.cells import Cell, Notebook, grade_id, is_manual


@dataclass(frozen=True)
class TestCell:
    grade_id: str
    points: float
    question: str
    parts: tuple[str, ...]  # that its hidden_test lines name; "" is the whole question
    inline: str  # test code that has to run beside the student's


@dataclass(frozen=True)
class Template:
    """One notebook in three forms, whose cells correspond one to one."""

    name: str
    solved: Notebook
    master: Notebook  # stubs and hidden tests
    released: Notebook
    tests: dict[str, TestCell]
    prefix: str  # tells its questions from those of the assignment's other notebooks

    @property
    def cells(self) -> list[Cell]:
        return list(self.master["cells"])

    def question_of(self, cell: Cell) -> str:
        """The question that a graded cell's points count for."""
        name = grade_id(cell)
        return self.prefix + name if is_manual(cell) else self.tests[name].question


@dataclass(frozen=True)
class Assignment:
    name: str
    digest: str
    templates: list[Template]
    support: dict[str, bytes]  # the other files in its source folder
    editable: list[str]  # those of them that the student's copy replaces
    test_sources: dict[str, bytes]
    landmarks: dict[str, set[str]]  # of every notebook in the course, by "assignment/notebook"

    @property
    def max_score(self) -> float:
        """The automatic points."""
        return sum(test.points for template in self.templates for test in template.tests.values())
