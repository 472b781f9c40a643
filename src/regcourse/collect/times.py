"""Times as nbgrader and the LMSs write them."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from regcourse.ids import fold

# Hours from UTC. Some of these mean several zones, so the course's own zone is tried first.
USUAL_OFFSETS = {"HST": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6}
USUAL_OFFSETS |= {"CST": -6, "CDT": -5, "EST": -5, "EDT": -4, "AST": -4, "ADT": -3, "WET": 0}
USUAL_OFFSETS |= {"WEST": 1, "BST": 1, "CET": 1, "WAT": 1, "CEST": 2, "EET": 2, "SAST": 2}
USUAL_OFFSETS |= {"EEST": 3, "MSK": 3, "EAT": 3, "PKT": 5, "HKT": 8, "AWST": 8, "JST": 9}
USUAL_OFFSETS |= {"KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
LANGUAGES = "en de fr es it pt nl ca gl sv da nb pl cs sk hu ro tr el ru uk fi id he ar"
CLOCK = re.compile(
    r"(?i)(?P<before>[ap]m|[上下]午|午[前後]|오[전후])?\s*(?<!\d)(?P<hour>\d\d?)\s?[:.h_時]?\s?"
    r"(?P<minute>\d\d)(:\d\d)?\s*(?P<after>[ap]\.?\s?m\.?)?\s*(uhr|uur|h|分)?$"
)
YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年년]\s*(\d\d?)\s*[-/.月월]\s*(\d\d?)")


def parse_timestamp(text: str) -> tuple[datetime, str]:
    """Reads nbgrader's `2027-02-05 21:30:00.123456 UTC`, or raises ValueError.

    Returns the moment and "". For an abbreviation such as CST, it returns the clock's reading,
    labelled UTC, and the abbreviation.
    """
    from dateutil import parser

    text = " ".join(text[:100].split())
    clock, _, name = text.rpartition(" ")
    zone: tzinfo = UTC
    abbreviation = ""
    try:
        if re.fullmatch(r"[A-Z]{3,5}", name) and name not in ("UTC", "GMT"):
            text, abbreviation = clock, name
        elif re.fullmatch(r"[A-Za-z]+/[\w/+-]+|[A-Z]{3}\d[A-Z]{3}", name):
            text, zone = clock, ZoneInfo(name)
        text = re.sub(r"(UTC|GMT)(?=[+-]\d)", "", text)  # dateutil reads UTC+2 as -02:00
        time: datetime = parser.parse(text, default=datetime.min)
    except (KeyError, OSError, OverflowError) as error:
        raise ValueError("no such time or zone") from error
    if not 1970 < time.year < 9000:
        raise ValueError("no year")
    return time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC), abbreviation


def on_the_clock(reading: datetime, zone: tzinfo, abbreviation: str = "") -> datetime:
    """The moment at which a clock showed this: the course's, unless another is named."""
    for repeated_hour in (0, 1):
        moment = reading.replace(tzinfo=zone, fold=repeated_hour)
        if moment.tzname() == abbreviation:
            return moment
    if abbreviation in USUAL_OFFSETS:
        zone = timezone(timedelta(hours=USUAL_OFFSETS[abbreviation]))
    return reading.replace(tzinfo=zone)


def parse_local_time(text: str) -> datetime | None:
    """Reads `Sep 24, 2024 926 PM` or `Freitag, 5. Februar 2027, 21:30`, and labels it UTC.

    None if it is unclear, as a date in digits is that could have its day or its month first.
    """
    text = " ".join(text[:200].split())
    if not (clock := CLOCK.search(text)):
        return None
    hour = int(clock["hour"])
    if half := (clock["before"] or clock["after"] or "").lower():
        hour = hour % 12 + 12 * (half[0] == "p" or half in ("下午", "午後", "오후"))
    try:
        year, month, day = _date(text[: clock.start()])
        return datetime(year, month, day, hour, int(clock["minute"]), tzinfo=UTC)
    except ValueError:
        return None


def _date(text: str) -> tuple[int, int, int]:
    if found := YEAR_FIRST.search(text):
        return int(found[1]), int(found[2]), int(found[3])
    [year] = re.findall(r"(?<!\d)\d{4}(?!\d)", text)
    numbers = [int(number) for number in re.findall(r"\d+", text.replace(year, " "))]
    if len(numbers) == 2 and (max(numbers) > 12 or len(set(numbers)) == 1):
        return int(year), min(numbers), max(numbers)
    [day] = numbers
    # From the end, since a weekday can look like a month: mar. 2 févr.
    for word in reversed(re.findall(r"[^\W\d_]+", fold(text))):
        if months := _months("en").get(word) or _months(LANGUAGES).get(word):
            [month] = months
            return int(year), month, day
    raise ValueError("no month")


@cache
def _months(languages: str) -> dict[str, set[int]]:
    from babel.dates import get_month_names

    months = defaultdict(set)
    for language in languages.split():
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        ):
            for number, name in names.items():
                for word in re.findall(r"[^\W\d_]{3,}", fold(name)):
                    months[word].add(number)
    return dict(months)
