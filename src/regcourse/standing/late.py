"""Due dates, extensions and late penalties, as course.toml or nbgrader sets them."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from regcourse.collect.receipt import Receipt
from regcourse.course import NBGRADER_CONFIG, SETTINGS_FILE, Course
from regcourse.ids import fold
from regcourse.points import points
from regcourse.reasons.base import Reason
from regcourse.reasons.collecting import UnreadableTime
from regcourse.reasons.deciding import LateWithoutTime
from regcourse.record.database import column_span, column_time
from regcourse.record.decisions import Decided
from regcourse.settings.policy import NOT_SET
from regcourse.settings.read import Settings
from regcourse.standing.penalty_method import PenaltyMethod

DAY = timedelta(days=1)
T = TypeVar("T")


class Lateness(Struct, frozen=True):
    days: int = 0
    percent: float = 0.0
    note: str = ""  # for the student
    seconds: float = 0
    by_notebook: dict[str, float] = {}  # points that a person or a plugin set, in place of percent
    doubts: tuple[Reason, ...] = ()  # about the hand-in
    unchecked: bool = False  # a penalty is set, but the download says nothing about time
    conflict: str = ""  # between course.toml and nbgrader

    def penalty(self, earned: float) -> float:
        if self.by_notebook:
            return min(sum(self.by_notebook.values()), max(earned, 0.0))
        return max(earned, 0.0) * self.percent / 100


class Deadlines:
    """`for_class` holds the due date that was set through nbgrader, if one was."""

    def __init__(
        self, course: Course, settings: Settings, assignment: str, for_class: Decided
    ) -> None:
        self._assignment, self._zone = assignment, settings.timezone
        self._policy = policy = settings.policy(assignment)
        self._extensions = {fold(student): span for student, span in policy.extensions.items()}
        self._days_late = {fold(student): days for student, days in policy.days_late.items()}
        self._method = PenaltyMethod(course.config)
        self._charges = bool(policy.rules.percent_per_day or self._method.name)
        entered = for_class.get(("due", ""))
        theirs = column_time(entered.text) if entered and entered.text else None
        self.due = theirs.astimezone(self._zone or UTC) if theirs else policy.due
        self.conflict = ""
        if self.due and policy.due and _minute(self.due) != _minute(policy.due):
            self.conflict = (
                f"{assignment} has two due dates: {_when(policy.due)} in {SETTINGS_FILE}, and "
                f"{_when(self.due)} in nbgrader's gradebook. Make them agree, or clear one: in "
                f"{SETTINGS_FILE}, or in the formgrader under Manage Assignments."
            )
        elif self._method.name and policy.rules.percent_per_day:
            self.conflict = (
                f"{assignment} has two late policies: percent_per_day = "
                f"{policy.rules.percent_per_day:g} in {SETTINGS_FILE}, and {self._method.name} in "
                f"{NBGRADER_CONFIG}. Remove one."
            )

    def extension(self, student: str, receipt: Receipt, decided: Decided) -> timedelta | None:
        """The time that passes between the class's due date and this student's."""
        entered = decided.get(("extension", ""))
        if entered and entered.text:
            return column_span(entered.text)
        return self._extension_in_settings(student, receipt)

    def lateness(
        self, student: str, receipt: Receipt, decided: Decided, earned: Mapping[str, float]
    ) -> Lateness:
        """`earned` is by notebook, which is how nbgrader charges."""
        extension = self.extension(student, receipt, decided)
        late = self._by_policy(student, receipt, extension)
        entered = {
            notebook: decision.score
            for (kind, notebook), decision in decided.items()
            if kind == "penalty" and decision.score is not None
        }
        conflict = (
            self.conflict or late.conflict or self._two_extensions(student, receipt, extension)
        )
        if entered:
            conflict = conflict or self._two_penalties(student, late, entered, earned)
            note = "Your instructor has set a late penalty." if any(entered.values()) else ""
            late = Lateness(late.days, note=note, by_notebook=entered)
        elif late.days and self._method.is_plugin:
            late = replace(late, by_notebook=self._method.penalties(student, earned, late.seconds))
        time_is_settled = entered or _entry(self._days_late, student, receipt) is not None
        doubts = tuple(
            doubt
            for doubt in receipt.doubts
            if not isinstance(doubt, UnreadableTime) or (self.due and not time_is_settled)
        )
        return replace(late, doubts=doubts + late.doubts, conflict=conflict)

    def unknown_students(self, receipts: Mapping[str, Receipt]) -> list[str]:
        """The ids under this assignment in course.toml that mean none of these students."""
        known = {fold(id) for student, r in receipts.items() for id in (student, r.lms_id)}
        named = {*self._policy.extensions, *self._policy.days_late}
        return sorted(student for student in named if fold(student) not in known)

    def _extension_in_settings(self, student: str, receipt: Receipt) -> timedelta | None:
        granted = _entry(self._extensions, student, receipt)
        if granted is None or self.due is None:
            return granted
        return (self.due + granted).astimezone(UTC) - self.due.astimezone(UTC)

    def _by_policy(self, student: str, receipt: Receipt, extension: timedelta | None) -> Lateness:
        flagged_days = self._policy.rules.days_if_flagged
        if (days := _entry(self._days_late, student, receipt)) is not None:
            return self._charge(days * DAY)
        if self.due and (time := receipt.received(self._zone or UTC)):
            if receipt.wall_clock and not self._zone:
                return Lateness(conflict=self._needs_zone() if self._charges else "")
            due = self.due.astimezone(UTC) + (extension or timedelta())
            return self._by_the_clock(max(due, receipt.extended(self._zone or UTC) or due), time)
        if receipt.late_flag and flagged_days != NOT_SET:
            granted = _entry(self._extensions, student, receipt) or extension or timedelta()
            return self._charge(flagged_days * DAY - granted)
        if receipt.late_flag and self._charges:
            return Lateness(doubts=(LateWithoutTime(receipt.lms, student, self._assignment),))
        return Lateness(unchecked=bool(self.due and self._charges and receipt.lms != "Canvas"))

    def _by_the_clock(self, due: datetime, time: datetime) -> Lateness:
        if _minute(time) - due.timestamp() <= self._policy.rules.grace_minutes * 60:
            return Lateness()
        due, time = (moment.astimezone(self._zone or UTC) for moment in (due, time))
        # Within one zone Python subtracts clock readings, so a day may have 23 or 25 hours.
        late = max(time.replace(second=0, microsecond=0) - due, timedelta(seconds=1))
        return self._charge(late, f" (due {_when(due)}, received {_when(time)})")

    def _charge(self, late: timedelta, times: str = "") -> Lateness:
        days, rules = math.ceil(late / DAY), self._policy.rules
        if days <= 0:
            return Lateness()
        percent = min(days * rules.percent_per_day, rules.max_percent)
        percent = 100 if self._method.is_zero else percent
        cost = f": {percent:g}% of the points earned is deducted" if percent else ""
        note = f"Handed in {days} day{'s' * (days > 1)} late{times}{cost}."
        return Lateness(days, percent, note, late.total_seconds())

    def _needs_zone(self) -> str:
        return (
            f"The times of {self._assignment}'s download name no zone, so lateness is unknown. "
            f'Put yours at the top of {SETTINGS_FILE}, as in timezone = "America/Chicago".'
        )

    def _two_extensions(self, student: str, receipt: Receipt, entered: timedelta | None) -> str:
        granted = self._extension_in_settings(student, receipt)
        if granted is None or entered is None or entered == granted:
            return ""
        return (
            f"{student} has two extensions for {self._assignment}: {granted / DAY:g} day(s) in "
            f"{SETTINGS_FILE}, and {entered / DAY:g} in nbgrader's gradebook. Make them agree, or "
            "remove one."
        )

    def _two_penalties(
        self, student: str, late: Lateness, entered: dict[str, float], earned: Mapping[str, float]
    ) -> str:
        ours, theirs = points(late.penalty(sum(earned.values()))), points(sum(entered.values()))
        if not late.percent or self._method.name or ours == theirs:
            return ""
        return (
            f"{student} has two late penalties for {self._assignment}: {ours} ({late.percent:g}%) "
            f"from {SETTINGS_FILE}, and {theirs} in nbgrader's gradebook. To keep the second, add "
            f'"{student}" = 0 under [assignments.{self._assignment}.days_late]. To keep the first, '
            "set late_submission_penalty to None."
        )


def _minute(time: datetime) -> float:
    """Seconds are ignored, so 23:59 lasts until midnight."""
    return time.timestamp() // 60 * 60


def _when(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}"


def _entry(table: dict[str, T], student: str, receipt: Receipt) -> T | None:
    return table.get(fold(student), table.get(fold(receipt.lms_id))) if table else None
