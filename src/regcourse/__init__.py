"""A notebook autograder built on nbgrader."""


def hidden_test(assignment: str, question: str, part: str = "") -> None:
    """The one line of a hidden test region: raise unless the notebook's answer is right.

    `regcourse grade` reads this line and judges outside the student's process. It only runs
    under plain nbgrader, or when an instructor runs the source notebook.
    """
    # Imported late, so that commands which judge nothing do not wait for NumPy.
    import sys

    from regcourse.judge.in_kernel import run_hidden_test

    run_hidden_test(sys._getframe(1).f_globals, assignment, question, part)
