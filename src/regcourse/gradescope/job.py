"""What the zip carries of the course: one assignment, as data."""

from dataclasses import replace
from typing import NamedTuple

from regcourse.assignment.model import Assignment
from regcourse.judge.proof import Held
from regcourse.settings.limits import Limits

JOB_FILE = "assignment.pickle"  # read by the copy of regcourse that lies beside it
# Gradescope's default container has half a core, and 768 MB of which the grader needs about half.
SLOWER = 2
MEMORY_MB = 350


class Job(NamedTuple):
    assignment: Assignment
    limits: Limits
    held: Held


def fitted(limits: Limits) -> Limits:
    """The course's limits in that container. A course that sets its own memory keeps it."""
    return replace(
        limits,
        call_seconds=limits.call_seconds * SLOWER,
        cell_seconds=limits.cell_seconds * SLOWER,
        memory_mb=MEMORY_MB if limits.memory_mb == Limits().memory_mb else limits.memory_mb,
    )
