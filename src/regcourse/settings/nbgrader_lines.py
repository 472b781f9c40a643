"""Brings the nbgrader_config.py of a course that an earlier `init` wrote up to date."""

import logging

from regcourse.course import NBGRADER_CONFIG, Course

ROUTE = b"regcourse.nbgrader_route."
LINES = """
# Generate does what `regcourse build` does, and Generate Feedback what `regcourse feedback` does.
c.GenerateAssignment.exporter_class = "regcourse.nbgrader_route.Build"
c.GenerateFeedback.exporter_class = "regcourse.nbgrader_route.Feedback"

# nbgrader reads the gradebook's path as a URL, in which % and ? need escaping.
if "db_url" not in c.CourseDirectory and {"%", "?"} & set(__file__):
    from pathlib import Path

    address = Path(__file__).with_name("gradebook.db").as_uri()
    c.CourseDirectory.db_url = "sqlite:///" + address.removeprefix("file://")
"""


def complete_nbgrader_config(course: Course) -> None:
    """A course that has taken our autograder out of the file is left alone."""
    path = course.root / NBGRADER_CONFIG
    if "Autograde" in course.routed and path.exists() and path.read_bytes().count(ROUTE) == 1:
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\n{LINES}")
        logging.getLogger(__name__).warning(
            "Added lines to %s, for the formgrader's Generate buttons. Restart Jupyter if it is "
            "running.",
            NBGRADER_CONFIG,
        )
