"""The self-checks of a source notebook, made from grader_tests/ when the author runs its cell."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import nbformat

from regcourse.assignment.hidden_tests import has_hidden_tests, read_test_sources
from regcourse.assignment.left_behind import is_left_behind
from regcourse.checks.selfcheck import start
from regcourse.checks.selfcheck_sheet import Examples, Sheet
from regcourse.course import TESTS_FOLDER, Course
from regcourse.errors import CourseError
from regcourse.questions.suite import load_suites
from regcourse.release.embed import visible_mistakes
from regcourse.release.outline import entries_of, given_cells
from regcourse.settings.read import read_settings


def _course_above(folder: Path, assignment: str) -> Course:
    for root in (folder, *folder.parents):
        if has_hidden_tests(root, assignment):
            return Course(root)
    raise CourseError(
        f"There is no {TESTS_FOLDER}/{assignment} above {folder}. If you wrote this assignment, "
        "write its tests there, and run this cell again. If you are a student, this copy was not "
        "made by `regcourse build`: ask your instructor for the released one."
    )


def start_in_source(assignment: str, namespace: dict[str, Any]) -> Any:
    course = _course_above(Path.cwd(), assignment)
    suites = load_suites(read_test_sources(course.root, assignment), assignment)
    entries, given = [], []
    for path in sorted((course.source / assignment).glob("*.ipynb")):
        if is_left_behind(path.stem):
            continue
        cells = nbformat.reads(path.read_text("utf-8-sig"), 4).cells
        entries += entries_of(assignment, cells)
        given += given_cells(cells)
    examples = {
        name: Examples(suite.examples, cache(partial(visible_mistakes, suite)), suite.binds)
        for name, suite in suites.items()
    }
    limits = read_settings(course).limits
    sheet = Sheet(entries, examples, given, limits.call_seconds, limits.cell_seconds)
    return start(sheet, namespace)
