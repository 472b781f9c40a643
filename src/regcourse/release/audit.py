"""What `regcourse verify` asks about an assignment's release."""

from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.release.files import differing, files_on_disk, release_files
from regcourse.release.leaks import find_leaks
from regcourse.settings.read import read_settings
from regcourse.worker import suites_of


def release_problems(course: Course, assignment: Assignment) -> list[str]:
    """All that `build` would refuse, any leak in release/ as it is now, and whether it is stale."""
    present = files_on_disk(course, assignment.name)
    problems = find_leaks(assignment, suites_of(assignment), present)
    if differing(release_files(assignment, read_settings(course).limits), present):
        problems.append(
            f"{course.release.name}/{assignment.name} is out of date. Run `regcourse build`."
        )
    return problems
