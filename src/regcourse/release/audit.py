"""What `regcourse verify` asks about an assignment's release."""

from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.release.build import checked_release
from regcourse.release.files import differing, files_on_disk
from regcourse.release.leaks import find_leaks
from regcourse.worker import suites_of


def release_problems(course: Course, assignment: Assignment) -> list[str]:
    """All that `build` would refuse, any leak in release/ as it is now, and whether it is stale."""
    try:
        wanted = checked_release(course, assignment.name).files
    except CourseError as error:
        return str(error).splitlines()
    present = files_on_disk(course, assignment.name)
    if not (stale := differing(wanted, present)):
        return []
    folder = f"{course.release.name}/{assignment.name}"
    others = {name: present[name] for name in stale if name in present}
    leaks = find_leaks(assignment, suites_of(assignment), others)
    return [
        *(f"{folder}/{leak}" for leak in leaks),
        f"{folder} is out of date. Run `regcourse build`.",
    ]
