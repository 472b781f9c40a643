"""Sends `nbgrader autograde` and the formgrader's button through `regcourse grade`.

nbgrader has no plugin for autograding as a whole, and it ignores errors in its hooks. It does
make its exporter before it touches any submission, so this exporter does the grading as it is
made and leaves nbgrader nothing to run.
"""

from fnmatch import filter as matching
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.grading import Options, grade


class ConfinedAutograde(NotebookExporter):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        converter: Any = self.parent
        converter.assignments = {}
        places, log = converter.coursedir, converter.log
        options = Options(
            force=converter.force,
            students=places.student_id,
            excluded=places.student_id_exclude.split(","),
        )
        try:
            course = Course(Path(places.root), converter.config)
            for name in matching(course.assignments(), places.assignment_id) or [
                places.assignment_id
            ]:
                outcome = grade(course, course.assignment(name), options)
                for note in outcome.notes:
                    log.warning("%s", note)
                for result in outcome.results:
                    if result.status == "graded":
                        log.info("%s: %g of %g", result.student, result.score, result.max_score)
                    else:
                        log.warning("%s: %s. %s", result.student, result.status, result.reason)
        except CourseError as error:
            log.error("%s", error)
            raise NbGraderException(str(error)) from None
