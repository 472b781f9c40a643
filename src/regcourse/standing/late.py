"""Due dates, extensions and late penalties, as course.toml sets them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from regcourse.collect.receipt import Receipt, read_receipt
from regcourse.course import SETTINGS_FILE, Course
from regcourse.ids import fold
from regcourse.settings.policy import NOT_SET
from regcourse.settings.read import read_settings

DAY = timedelta(days=1)
T = TypeVar("T")


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    percent: float = 0.0
    note: str = ""  # for the student
    doubt: str = ""  # a reason for review
    unchecked: bool = False  # a penalty is set, but the download says nothing about time

    def penalty(self, earned: float) -> float:
        return max(earned, 0.0) * self.percent / 100


class Deadlines:
    def __init__(self, course: Course, assignment: str) -> None:
        self._course = course
        self._assignment = assignment
        self._policy = read_settings(course).policy(assignment)
        self.due: datetime | None = self._policy.due

    def extension(self, student: str, receipt: Receipt) -> timedelta | None:
        """The time that passes between the class's due date and this student's."""
        granted = _entry(self._policy.extensions, student, receipt)
        due = self._due_for(student, receipt)
        if granted is None or due is None or self.due is None:
            return granted
        return due.astimezone(UTC) - self.due.astimezone(UTC)

    def lateness(self, student: str, receipt: Receipt) -> Lateness:
        policy = self._policy
        due = self._due_for(student, receipt)
        if (days := _entry(policy.days_late, student, receipt)) is not None:
            return self._charge(days)
        if due and receipt.submitted_at:
            return self._by_the_clock(due, receipt.submitted_at, receipt.wall_clock)
        if receipt.late_flag and policy.rules.days_if_flagged != NOT_SET:
            granted = _entry(policy.extensions, student, receipt) or timedelta()
            return self._charge(math.ceil(policy.rules.days_if_flagged - granted / DAY))
        if receipt.late_flag and policy.rules.percent_per_day:
            return Lateness(
                doubt=f"{receipt.lms or 'The LMS'} marks this work late but gives no time, so no "
                f'penalty is applied yet. In {SETTINGS_FILE}, add "{student}" = 1 (the days to '
                f"charge, or 0) under [assignments.{self._assignment}.days_late], or set "
                "days_if_flagged under [late]."
            )
        return Lateness(
            unchecked=bool(due and policy.rules.percent_per_day and receipt.lms != "Canvas")
        )

    def unknown_students(self, known: Iterable[str]) -> list[str]:
        """The ids under this assignment in course.toml that mean none of these students."""
        unknown = {fold(key): key for key in [*self._policy.extensions, *self._policy.days_late]}
        for student in known:
            if unknown:
                receipt = read_receipt(self._course.submitted / student / self._assignment)
                unknown.pop(fold(student), None)
                unknown.pop(fold(receipt.lms_id), None)
        return sorted(unknown.values())

    def _due_for(self, student: str, receipt: Receipt) -> datetime | None:
        granted = _entry(self._policy.extensions, student, receipt) or timedelta()
        return self.due + granted if self.due and granted else self.due

    def _by_the_clock(self, due: datetime, time: datetime, wall_clock: bool) -> Lateness:
        time = time.replace(tzinfo=due.tzinfo) if wall_clock else time.astimezone(due.tzinfo)
        time = time.replace(second=0, microsecond=0)  # 23:59 lasts until midnight
        if time.timestamp() - due.timestamp() <= self._policy.rules.grace_minutes * 60:
            return Lateness()
        # Within one zone Python subtracts clock readings, so a day may have 23 or 25 hours.
        days = max(1, math.ceil((time - due) / DAY))
        return self._charge(
            days, f" (due {due:%Y-%m-%d %H:%M %Z}, received {time:%Y-%m-%d %H:%M %Z})"
        )

    def _charge(self, days: int, times: str = "") -> Lateness:
        if days <= 0:
            return Lateness()
        percent = min(days * self._policy.rules.percent_per_day, self._policy.rules.max_percent)
        cost = f": {percent:g}% of the points earned is deducted" if percent else ""
        return Lateness(days, percent, f"Handed in {days} day{'s' * (days > 1)} late{times}{cost}.")


def _entry(table: dict[str, T], student: str, receipt: Receipt) -> T | None:
    folded = {fold(key): value for key, value in table.items()}
    return folded.get(fold(student), folded.get(fold(receipt.lms_id)))
