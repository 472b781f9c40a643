"""A course of one small assignment, as an author would write it, and ways to spoil it."""

from copy import deepcopy

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regcourse.assignment.checks_cell import authors_line
from regcourse.course import Course
from regcourse.release.build import checked_release
from regcourse.release.files import write_release

NAME = "ps5_spread"
SOLUTION = "return np.max(values) - np.min(values)"
MODEL_ANSWER = "One wild value moves the range as far as it likes, and hardly moves the quartiles."
TESTS = """
import numpy as np
from regcourse.questions import Choice, Mistake, Question, case

def half_spread(values):
    return np.ptp(values) / 2

QUESTIONS = [
    Question(
        "spread(values)",
        reference=np.ptp,
        from_scratch=True,
        examples=[case(values=np.array([4, 9, 1]))],
        cases=lambda rng: [case(values=rng.normal(size=n)) for n in (2, 30)],
        mistakes=[Mistake("What is taken from the largest value?", "return max(values)")],
    ),
    Question(
        "radius(values)",
        reference=half_spread,
        examples=[case(values=np.array([4, 9, 1]))],
        cases=lambda rng: [case(values=rng.normal(size=9))],
    ),
    Choice("robust", right="B", wrong={"A": "Think of a single wild value."}),
]
"""


def typed(cell, name, *flags, points=None):
    marks = {flag: flag in flags for flag in ("grade", "solution", "locked", "task")}
    cell.id = name
    cell.metadata.nbgrader = marks | {"grade_id": name, "schema_version": 3}
    if points is not None:
        cell.metadata.nbgrader["points"] = points
    return cell


def answer(name, header, solution):
    indent = "    " if header else ""
    lines = [f"{indent}{line}" for line in ("### BEGIN SOLUTION", solution, "### END SOLUTION")]
    return typed(new_code_cell("\n".join([header, *lines]).strip()), name, "solution")


def checked(name, assignment, points):
    hidden = f'import regcourse; regcourse.hidden_test("{assignment}", "{name}")'
    source = f'check("{name}")\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS'
    return typed(new_code_cell(source), f"test_{name}", "grade", "locked", points=points)


def source_notebook(name=NAME):
    cells = [
        typed(new_code_cell("import numpy as np"), "setup", "locked"),
        typed(new_code_cell(authors_line(name)), "checks", "locked"),
        answer("spread", "def spread(values):", SOLUTION),
        checked("spread", name, 2),
        answer("radius", "def radius(values):", "return spread(values) / 2"),
        checked("radius", name, 1),
        new_code_cell("print(radius(np.arange(5)))", id="given"),
        answer("robust", "", 'robust = "B"'),
        checked("robust", name, 1),
        new_markdown_cell("## Why is the range fragile? (3 points)", id="about-why"),
        typed(new_markdown_cell(MODEL_ANSWER), "why", "grade", "solution", points=3),
        typed(new_code_cell("summary()"), "summary", "locked"),
    ]
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return nbformat.from_dict(new_notebook(cells=cells, metadata={"kernelspec": kernel}))


class Author:
    def __init__(self, root, name=NAME):
        self.root, self.name, self.notebook = root, name, source_notebook(name)
        self.folder = root / "source" / name
        self.folder.mkdir(parents=True)
        self.tests = root / "grader_tests" / f"{name}.py"
        self.tests.parent.mkdir(exist_ok=True)
        self.tests.write_text(TESTS)
        self.save()

    @property
    def course(self):
        return Course(self.root)

    def cell(self, name):
        return next(cell for cell in self.notebook.cells if cell.id == name)

    def replace(self, name, old, new):
        assert old in self.cell(name).source
        self.cell(name).source = self.cell(name).source.replace(old, new)

    def add_below(self, name, cell):
        self.notebook.cells.insert(self.notebook.cells.index(self.cell(name)) + 1, cell)

    def duplicate(self, name, **marks):
        copy = deepcopy(self.cell(name))
        copy.id = "copy"
        copy.metadata.nbgrader.update(marks)
        self.add_below(name, copy)

    def text(self):
        return nbformat.writes(self.notebook)

    def leave(self, file, content):
        path = self.folder / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def write_release(self):
        """`build` without the gradebook, which is slow to make."""
        write_release(self.course, self.name, checked_release(self.course, self.name).files)

    def save(self):
        self.leave(f"{self.name}.ipynb", self.text())


def everything_in(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
