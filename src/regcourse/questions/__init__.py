"""What a module in grader_tests/ imports to define its questions."""

from regcourse.checks.case import Case
from regcourse.checks.values import Wrong, items, numbers, table
from regcourse.questions.choices import Choice, Number
from regcourse.questions.mistakes import Mistake, Steps
from regcourse.questions.model import Question, case
from regcourse.questions.variables import Variables, variable

__all__ = [
    "Case",
    "Choice",
    "Mistake",
    "Number",
    "Question",
    "Steps",
    "Variables",
    "Wrong",
    "case",
    "items",
    "numbers",
    "table",
    "variable",
]
