"""A hidden test that runs inside the notebook's own kernel, as plain nbgrader needs."""

import io
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from regcourse.assignment.hidden_tests import has_hidden_tests, read_test_sources
from regcourse.checks.attempt import attempt
from regcourse.checks.verdict import Failed, failures
from regcourse.course import TESTS_FOLDER
from regcourse.errors import CourseError
from regcourse.questions.suite import Suite, load_suites


@cache
def _suites(folder: Path, assignment: str) -> dict[str, Suite]:
    for root in (folder, *folder.parents):
        if has_hidden_tests(root, assignment):
            return load_suites(read_test_sources(root, assignment), assignment)
    raise CourseError(f"No {TESTS_FOLDER}/{assignment} above {folder}: run this in the course.")


def run_hidden_test(namespace: dict[str, Any], assignment: str, name: str, part: str) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        suite = _suites(Path.cwd(), assignment)[name]
        cases = [case for case in suite.cases if not part or case.part in ("", part)]
        if not cases:
            raise CourseError(f"{name} has no cases in a part called {part!r}.")
        outcomes = [attempt(namespace, case.request) for case in cases]
        # Hints need every part's outcomes, so they are left to `regcourse grade`.
        found = failures(cases, outcomes, list)
    for failure in found.values():
        raise Failed(f"{failure.message}\n{failure.hint}".strip())
