"""What a module in grader_tests/ imports to define its questions."""

from regcourse.checks.values import Wrong, items, numbers
from regcourse.checks.verdict import Case
from regcourse.questions.model import Mistake, Question, case

__all__ = ["Case", "Mistake", "Question", "Wrong", "case", "items", "numbers"]
