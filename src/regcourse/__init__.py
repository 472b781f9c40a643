"""A notebook autograder built on nbgrader."""

import sys
from typing import Any


def hidden_test(assignment: str, question: str, part: str = "") -> None:
    """The one line of a hidden test region: raise unless the notebook's answer is right.

    `regcourse grade` reads this line and judges outside the student's process. It only runs
    under plain nbgrader, or when an instructor runs the source notebook.
    """
    # Imported late, so that commands which judge nothing do not wait for NumPy.
    from regcourse.judge.in_kernel import run_hidden_test

    run_hidden_test(sys._getframe(1).f_globals, assignment, question, part)


def self_checks(assignment: str) -> Any:
    """The one line of a source notebook's `checks` cell: gives `check` and `summary`.

    `regcourse build` replaces the cell with one that needs neither regcourse nor the course.
    """
    from regcourse.release.in_source import start_in_source

    return start_in_source(assignment, sys._getframe(1).f_globals)
