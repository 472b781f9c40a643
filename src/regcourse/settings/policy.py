"""Reading and checking the late policy in course.toml."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import Any
from zoneinfo import ZoneInfo

from regcourse.course import SETTINGS_FILE, Course
from regcourse.errors import CourseError
from regcourse.ids import fold
from regcourse.settings.clock import course_zone, parse_deadline

MAX_DAYS = 1000
# The settings of [late], which an assignment may override, and the largest value of each.
RULES = {
    "percent_per_day": 100,
    "max_percent": 100,
    "grace_minutes": MAX_DAYS * 24 * 60,
    "days_if_flagged": MAX_DAYS,
}


@dataclass(frozen=True)
class Policy:
    due: datetime | None = None
    percent_per_day: float = 0
    max_percent: float = 100
    grace_minutes: float = 0
    days_if_flagged: float | None = None
    extensions: dict[str, timedelta] = field(default_factory=dict)  # on the clock, from `due`
    days_late: dict[str, int] = field(default_factory=dict)


def read_policy(course: Course, assignment: str) -> Policy:
    """One assignment's policy. A mistake anywhere in the file is an error."""
    settings = _table(course.settings, "the file", ["timezone", "late", "assignments", "limits"])
    zone = course_zone(course)
    shared = _rules(_table(settings.get("late", {}), "[late]", RULES), "[late]")
    tables = _table(settings.get("assignments", {}), "[assignments]", course.assignments())
    policies = {name: _policy(name, table, shared, zone) for name, table in tables.items()}
    return policies.get(assignment) or _policy(assignment, {}, shared, zone)


def _policy(name: str, value: object, shared: dict[str, Any], zone: ZoneInfo | None) -> Policy:
    where = f"[assignments.{name}]"
    table = _table(value, where, ["due", "extensions", "days_late", *RULES])
    due = _date(table["due"], f"{where} due", zone) if "due" in table else None
    return Policy(
        due=due,
        extensions={
            student: _extension(value, place, due, zone)
            for student, value, place in _students(table, name, "extensions")
        },
        days_late={
            student: _days(value, place)
            for student, value, place in _students(table, name, "days_late")
        },
        **shared | _rules(table, where),
    )


def _error(message: str) -> CourseError:
    return CourseError(f"{SETTINGS_FILE}: {message}")


def _table(value: object, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _error(f"{where} must be a heading of its own, with `name = value` lines below it.")
    for key in value:
        if keys is not None and key not in keys:
            close = get_close_matches(key, keys, n=1)
            remedy = f"Did you mean {close[0]}?" if close else f"It takes: {', '.join(keys)}."
            if key == "timezone":
                remedy = "Move it to the top, above the first [heading]."
            raise _error(f"{where} has {key!r}, which is not known there. {remedy}")
    return value


def _students(table: dict[str, Any], assignment: str, key: str) -> list[tuple[str, Any, str]]:
    where = f"[assignments.{assignment}.{key}]"
    entries = _table(table.get(key, {}), where)
    seen = {""}
    for student, value in entries.items():
        if isinstance(value, dict):
            raise _error(f'{where}: put an id with a dot in quotes, as in "ann.lee" = 2.')
        if student == "due" or student in RULES:
            raise _error(f"{where} holds {student}. Move it up, below [assignments.{assignment}].")
        if fold(student) in seen:
            raise _error(f"{where}: the id {student!r} is empty or given twice.")
        seen.add(fold(student))
    return [(student, value, f"{where} {student}") for student, value in entries.items()]


def _rules(table: dict[str, Any], where: str) -> dict[str, Any]:
    rules = {k: _number(table[k], f"{where} {k}", most) for k, most in RULES.items() if k in table}
    for key in ("percent_per_day", "max_percent"):
        if not isinstance(table.get(key), str) and 0 < rules.get(key, 0) < 1:
            raise _error(
                f"{where} {key} = {table[key]} may be a fraction or a percentage. "
                f'Write {table[key] * 100:g} or "{table[key]}%".'
            )
    return rules


def _number(value: object, where: str, most: int) -> float:
    text = str(value).strip().removesuffix("%" if most == 100 else "").strip()
    if not re.fullmatch(r"\d+(\.\d+)?", text) or float(text) > most:
        raise _error(f"{where} = {value!r} must be a number from 0 to {most}.")
    return float(text)


def _days(value: object, where: str) -> int:
    days = _number(value, where, MAX_DAYS)
    if not days.is_integer():
        raise _error(f"{where} = {value!r} must be a whole number of days.")
    return int(days)


def _date(value: object, where: str, zone: ZoneInfo | None) -> datetime:
    if zone is None:
        raise _error(f'{where} needs a time zone. Put timezone = "America/Chicago" at the top.')
    try:
        return parse_deadline(str(value), zone)
    except ValueError as error:
        raise _error(f'{where} = "{value}" {error}. Write it like "2027-02-15 23:59".') from error


def _extension(value: object, where: str, due: datetime | None, zone: ZoneInfo | None) -> timedelta:
    span = re.fullmatch(r"\+?(-?[\d.]+) *(?:(h|hours?)|d|days?)?", str(value).strip().lower())
    if span and span[1].count(".") < 2:
        amount = _number(span[1], where, MAX_DAYS)
        return timedelta(hours=amount) if span[2] else timedelta(days=amount)
    until = _date(value, where, zone)
    if due is None:
        raise _error(f"{where} is a date, but the assignment has no due date. Set `due`.")
    if until < due:
        raise _error(f'{where} = "{value}" is before the due date. Check the month and the year.')
    return until - due
