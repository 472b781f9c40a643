"""The course's time zone, and dates as people type them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from regcourse.course import SETTINGS_FILE, Course
from regcourse.errors import CourseError


def course_zone(course: Course) -> ZoneInfo | None:
    name = course.settings.get("timezone")
    try:
        return None if name is None else ZoneInfo(str(name).strip())
    except (KeyError, ValueError, OSError) as error:
        raise CourseError(
            f"{SETTINGS_FILE}: timezone = {name!r} is not a time zone. "
            'Give a region and city, such as "America/Chicago" or "Europe/Berlin".'
        ) from error


def parse_deadline(text: str, zone: tzinfo) -> datetime:
    """The one moment that the text can mean, or a ValueError that says what is unclear."""
    from dateutil import parser

    text = re.sub(r"(?i)\b(UTC|GMT)\s*(?=[+-]\d)", "", text)  # dateutil reads UTC+2 as -02:00
    text = re.sub(r"(?i)\b(12(:00)? *)?noon\b", "12:00", " ".join(text.split()))
    written: list[tuple[str | None, int | None]] = []

    def read(default: datetime, dayfirst: bool = False) -> datetime:
        try:
            time: datetime = parser.parse(
                text, default=default, dayfirst=dayfirst, tzinfos=lambda *z: written.append(z)
            )
        except (ValueError, OverflowError):
            raise ValueError("is not a date") from None
        return time

    time, other = read(datetime(2000, 1, 1)), read(datetime(2004, 3, 2, 1))
    if time.date() != other.date() or not re.search(r"(19|2\d)\d\d", text) or time.year > 2999:
        raise ValueError("needs a day, a month and a four-digit year")
    if not re.match(r"\D*\d{4}", text) and read(time, dayfirst=True) != time:
        raise ValueError("can be read with the day or the month first")
    if time != other:  # no time of day
        time = time.replace(hour=23, minute=59)
    name, offset = written[0] if written else (None, None)
    if offset is not None:
        return time.replace(tzinfo=timezone(timedelta(seconds=offset))).astimezone(zone)
    readings = [time.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    readings = [reading for reading in readings if name in (None, reading.tzname())]
    if not readings:
        raise ValueError(f"says {name}, which is not the time in {zone} on that day")
    if len({reading.astimezone(UTC) for reading in readings}) > 1:
        raise ValueError("is skipped or repeated when the clocks change")
    return readings[0]
