"""The late policy: [late], and each assignment's due date, extensions and days to charge."""

import re
from datetime import datetime, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from regcourse.ids import fold
from regcourse.settings.clock import parse_deadline
from regcourse.settings.tables import as_table, as_value, read_table, settings_error

Percent = Annotated[float, Meta(ge=0, le=100, description="a number from 0 to 100")]
Minutes = Annotated[float, Meta(ge=0, le=1_440_000, description="a number from 0 to 1440000")]
Days = Annotated[float, Meta(ge=0, le=1000, description="a number from 0 to 1000")]
WholeDays = Annotated[int, Meta(ge=0, le=1000, description="a whole number of days, 0 to 1000")]
NOT_SET = -1


class Rules(Struct, frozen=True):
    """[late]. An assignment's table may override each of these."""

    percent_per_day: Percent = 0  # of the points earned, for each started day
    max_percent: Percent = 100
    grace_minutes: Minutes = 0  # work that is at most this late is on time
    days_if_flagged: Days = NOT_SET  # to charge for work that is marked late but has no time


class Policy(Struct, frozen=True):
    """[assignments.NAME]."""

    rules: Rules = Rules()
    due: datetime | None = None
    extensions: dict[str, timedelta] = {}  # by student; on the clock, from `due`
    days_late: dict[str, int] = {}  # by student; to charge whatever the download says


RULES = Rules.__struct_fields__


def read_rules(value: object, where: str) -> Rules:
    table = dict(as_table(value, where))
    for key in ("percent_per_day", "max_percent"):
        given = table.get(key)
        if isinstance(given, str):
            table[key] = given.strip(" %")
        elif isinstance(given, float) and 0 < given < 1:
            raise settings_error(
                f"{where} {key} = {given} may be a fraction or a percentage. "
                f'Write {given * 100:g} or "{given}%".'
            )
    return read_table(Rules, table, where)


def read_policy(name: str, value: object, late: dict[str, Any], zone: ZoneInfo | None) -> Policy:
    where = f"[assignments.{name}]"
    table = as_table(value, where, ["due", "extensions", "days_late", *RULES])
    due = _date(table["due"], f"{where} due", zone) if "due" in table else None
    return Policy(
        rules=read_rules(late | {key: table[key] for key in RULES if key in table}, where),
        due=due,
        extensions={
            student: _extension(value, place, due, zone)
            for student, value, place in _students(table, name, "extensions")
        },
        days_late={
            student: as_value(value, WholeDays, place)
            for student, value, place in _students(table, name, "days_late")
        },
    )


def _students(table: dict[str, Any], assignment: str, key: str) -> list[tuple[str, Any, str]]:
    where = f"[assignments.{assignment}.{key}]"
    entries = as_table(table.get(key, {}), where)
    seen = {""}
    for student, value in entries.items():
        if isinstance(value, dict):
            raise settings_error(f'{where}: put an id with a dot in quotes, as in "ann.lee" = 2.')
        if student == "due" or student in RULES:
            raise settings_error(
                f"{where} holds {student}. Move it up, below [assignments.{assignment}]."
            )
        if fold(student) in seen:
            raise settings_error(f"{where}: the id {student!r} is empty or given twice.")
        seen.add(fold(student))
    return [(student, value, f"{where} {student}") for student, value in entries.items()]


def _date(value: object, where: str, zone: ZoneInfo | None) -> datetime:
    if zone is None:
        raise settings_error(
            f'{where} needs a time zone. Put timezone = "America/Chicago" at the top.'
        )
    try:
        return parse_deadline(str(value), zone)
    except ValueError as error:
        raise settings_error(
            f'{where} = "{value}" {error}. Write it like "2027-02-15 23:59".'
        ) from error


def _extension(value: object, where: str, due: datetime | None, zone: ZoneInfo | None) -> timedelta:
    span = re.fullmatch(
        r"\+?(-?\d+(?:\.\d+)?) *(?:(h|hours?)|d|days?)?", str(value).strip().lower()
    )
    if span:
        amount = as_value(float(span[1]), Days, where)
        return timedelta(hours=amount) if span[2] else timedelta(days=amount)
    until = _date(value, where, zone)
    if due is None:
        raise settings_error(f"{where} is a date, but the assignment has no due date. Set `due`.")
    if until < due:
        raise settings_error(
            f'{where} = "{value}" is before the due date. Check the month and the year.'
        )
    return until - due
