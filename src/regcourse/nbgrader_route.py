"""Sends nbgrader's commands, and so the formgrader's buttons, through ours.

nbgrader has no plugin for a command as a whole, and it ignores errors in its hooks. It does make
its exporter before it touches any file, so each exporter here does the work as it is made and
leaves nbgrader nothing to convert.
"""

from fnmatch import filter as matching
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.grading import Options, grade
from regcourse.points import points


class Route(NotebookExporter):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        converter: Any = self.parent
        converter.assignments = {}
        wanted = converter.coursedir.assignment_id
        try:
            course = Course(Path(converter.coursedir.root), converter.config)
            for name in matching(course.assignments(), wanted) or [wanted]:
                self.run(course, course.assignment(name), converter)
        except CourseError as error:
            converter.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    def run(self, course: Course, name: str, converter: Any) -> None:
        raise NotImplementedError


class ConfinedAutograde(Route):
    """`nbgrader autograde`."""

    def run(self, course: Course, name: str, converter: Any) -> None:
        places, log = converter.coursedir, converter.log
        excluded = places.student_id_exclude.split(",")
        options = Options(force=converter.force, students=places.student_id, excluded=excluded)
        outcome = grade(course, name, options)
        for note in outcome.notes:
            log.warning("%s", note)
        for standing in outcome.standings:
            if standing.status == "graded":
                score, most = points(standing.automatic), points(standing.result.max_score)
                log.info("%s: %s of %s", standing.student, score, most)
            else:
                log.warning("%s: %s. %s", standing.student, standing.status, standing.reason)


class Build(Route):
    """`nbgrader generate_assignment`."""

    def run(self, course: Course, name: str, converter: Any) -> None:
        from regcourse.release.build import build_release

        build_release(course, name)
        converter.log.info("Wrote %s/%s", course.release.name, name)


class Feedback(Route):
    """`nbgrader generate_feedback`."""

    def run(self, course: Course, name: str, converter: Any) -> None:
        from regcourse.returning import give_feedback

        for note in give_feedback(course, name, converter.coursedir.student_id):
            converter.log.warning("%s", note)
        converter.log.info("Wrote the pages of %s in %s/", name, course.feedback.name)
