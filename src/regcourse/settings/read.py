"""course.toml as a whole. A mistake anywhere in the file is an error."""

from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from regcourse.course import Course
from regcourse.settings.clock import course_zone
from regcourse.settings.limits import Limits
from regcourse.settings.policy import Policy, Rules, read_policy, read_rules
from regcourse.settings.tables import as_table, as_value, read_table

Address = Annotated[str, Meta(description='an address in quotes, such as "tcp://127.0.0.1:8786"')]


class Settings(Struct, frozen=True):
    timezone: ZoneInfo | None  # of due dates, and of downloads whose times name none
    scheduler: str | None  # the Dask scheduler whose workers grade
    limits: Limits
    late: Rules
    assignments: dict[str, Policy]

    def policy(self, assignment: str) -> Policy:
        return self.assignments.get(assignment) or Policy(self.late)


def read_settings(course: Course) -> Settings:
    file = as_table(course.settings, "the file", Settings.__struct_fields__)
    zone, late = course_zone(course), file.get("late", {})
    tables = as_table(file.get("assignments", {}), "[assignments]", course.assignments())
    return Settings(
        timezone=zone,
        scheduler=as_value(file.get("scheduler", ""), Address, "scheduler").strip() or None,
        limits=read_table(Limits, file.get("limits", {}), "[limits]"),
        late=read_rules(late, "[late]"),
        assignments={name: read_policy(name, table, late, zone) for name, table in tables.items()},
    )
