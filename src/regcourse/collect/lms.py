"""Whose work an entry is, from the names that Canvas, Moodle, Blackboard and Brightspace give."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from regcourse.collect.download import Attempt, Entry
from regcourse.collect.names import may_be_notebook
from regcourse.collect.receipt import Receipt

CANVAS = re.compile(
    r"(?:(?=(?:LATE_)?anon_)|(?P<name>.*?)_)(?P<late>LATE_)?"
    r"(?!20\d\d_\d\d?_)"  # ann_2027_02_15.ipynb holds a date, not two ids
    r"(?P<id>anon_[A-Za-z0-9]+|\d+)_(?:(?P<upload>\d{1,18})_|(?=(?:text|link)\.html$))(?P<file>.*)"
)
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(r"(?P<head>[^_]*_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})_?(?P<file>.*)")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)(?P<second>-\d+) - (?P<name>.+?)"
    r" - (?P<time>(?:(?! - ).)*\d{4}.*?)(?: - (?P<file>.*))?"
)
WRAPPERS = 8  # how many folders may lie around a download


@dataclass(frozen=True)
class Found:
    """An entry whose path holds a name that an LMS made."""

    entry: Entry
    folder: str  # what comes before that name
    fields: dict[str, str]
    file: str  # the student's own name for it


def lms_attempts(entries: list[Entry], assignment: str) -> tuple[list[Attempt], list[Entry]]:
    """Each student's latest attempt, and the entries that the LMS did not name."""
    # One LMS for the whole download, so that no student's file name can pass for another LMS's.
    readings = _moodle(entries), _blackboard(entries, assignment), _brightspace(entries)
    parts = max(map(list, [*readings, _canvas(entries)]), key=len)
    students = defaultdict(list)
    for part in parts:
        students[part.receipt.lms_id].append(part)
    taken = {entry.path for part in parts for _, entry in part.files}
    return [_latest(own) for own in students.values()], [e for e in entries if e.path not in taken]


def _find(pattern: re.Pattern[str], entries: list[Entry]) -> Iterator[Found]:
    for entry in entries:
        parts = entry.path.split("/", WRAPPERS + 1)
        for depth, part in enumerate(parts[: WRAPPERS + 1]):
            if len(part) < 500 and (match := pattern.fullmatch(part)):
                file = "/".join([match["file"] or "", *parts[depth + 1 :]]).lstrip("/")
                yield Found(entry, "/".join(parts[:depth]), match.groupdict(""), file)
                break


def _attempt(found: Found, lms: str, **facts: Any) -> Attempt:
    name, number = found.fields["name"], found.fields["id"]
    receipt = Receipt(name=name, lms=lms, lms_id=number, **facts)
    return Attempt(f"{name}_{number}" if name else number, receipt, [(found.file, found.entry)])


def _moodle(entries: list[Entry]) -> Iterator[Attempt]:
    return (_attempt(found, "Moodle") for found in _find(MOODLE, entries))


def _canvas(entries: list[Entry]) -> Iterator[Attempt]:
    """Canvas's names are so plain that a student's own can look like one, so they need company."""
    matches = list(_find(CANVAS, entries))
    names, authors = defaultdict(set), defaultdict(set)
    for found in matches:
        names[found.fields["id"]].add(found.fields["name"])
        if may_be_notebook(found.file):
            authors[found.folder].add(found.fields["id"])
    notebooks = [entry.path for entry in entries if may_be_notebook(entry.path)]
    outermost = os.path.commonprefix(notebooks or [e.path for e in entries if e.read])
    for found in matches:
        in_place = len(authors[found.folder]) > 1 or found.folder == outermost.rpartition("/")[0]
        if in_place and len(names[found.fields["id"]]) == 1:
            order = int(found.fields["upload"] or 0)
            yield _attempt(found, "Canvas", late_flag=bool(found.fields["late"]), order=order)


def _brightspace(entries: list[Entry]) -> Iterator[Attempt]:
    matches = list(_find(BRIGHTSPACE, entries))
    names = defaultdict(set)
    for found in matches:
        names[found.fields["id"]].add(found.fields["name"])
    for found in matches:
        if len(names[found.fields["id"]]) > 1:  # then the first number alone is not a student
            found.fields["id"] += found.fields["second"]
        yield _attempt(found, "Brightspace", **_clock(_brightspace_time(found.fields["time"])))


def _brightspace_time(text: str) -> datetime | None:
    """Reads `Sep 24, 2024 926 PM`. A date in digits alone could have its day or its month first."""
    from dateutil import parser

    match = re.fullmatch(r"(?i)(.*[a-z]{3}.*\d{4}),?\s+(\d\d?)\D?(\d\d)\s*([ap]\.?m\.?)?", text)
    try:
        return match and parser.parse(f"{match[1]} {match[2]}:{match[3]} {match[4] or ''}")
    except (ValueError, OverflowError):
        return None


def _clock(time: datetime | None) -> dict[str, object]:
    if time is None:
        return {"problem": "The time in its file name cannot be read, so it may be late."}
    time = time.replace(tzinfo=UTC)
    return {"submitted_at": time, "wall_clock": True, "order": time.timestamp()}


def _blackboard(entries: list[Entry], assignment: str) -> Iterator[Attempt]:
    matches = list(_find(BLACKBOARD, entries))
    texts = {found.entry.path: found.entry.start() for found in matches if found.file == ".txt"}
    people = _blackboard_people(matches, texts, assignment)
    renamed = {entry.path: entry for entry in entries} if matches else {}
    for found in matches:
        renamed.pop(found.entry.path, None)
    for found in matches:
        name, user = people[found.fields["head"]]
        try:
            time = datetime.strptime(found.fields["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            time = None
        attempt = _attempt(
            replace(found, fields={"name": name, "id": user}), "Blackboard", **_clock(time)
        )
        if found.file == ".txt":
            attempt.files = [("", Entry(found.entry.path))]  # not copied: it changes with the grade
            # Some files lose their whole name, and only this list says whose they are.
            for file in re.findall(r"(?m)^\t[^:\n]+: (.*\S)", texts[found.entry.path]):
                if entry := renamed.pop(f"{found.folder}/{file}".lstrip("/"), None):
                    attempt.files.append((file, entry))
        yield replace(attempt, label=user)


def _blackboard_people(
    matches: list[Found], texts: dict[str, str], assignment: str
) -> dict[str, tuple[str, str]]:
    """The name and username for each `{title}_{username}`, though both may hold underscores."""
    heads = sorted({found.fields["head"] for found in matches})
    people, titles = {}, set()
    for found in matches:
        head = found.fields["head"]
        line = re.match(r"[^:\n]*: *(.*) \((.+)\)", texts.get(found.entry.path, "")[:500])
        if line and head.endswith(f"_{line[2]}"):  # Name: Ann Lee (alee)
            people[head] = (line[1], line[2])
            titles.add(head.removesuffix(line[2]))
    shared = os.path.commonprefix([head[:-1] for head in heads])
    guesses = [*sorted(titles), f"{assignment}_", shared[: shared.rfind("_") + 1]]
    for head in heads:
        title = next(guess for guess in guesses if head[:-1].startswith(guess))
        people.setdefault(head, ("", head.removeprefix(title)))
    return people


def _latest(own: list[Attempt]) -> Attempt:
    """Joins the files, each listed by itself so far, of one student's latest attempt."""
    last = max(own, key=lambda part: part.receipt.order)
    with_notebook = [part for part in own if any(may_be_notebook(name) for name, _ in part.files)]
    # Canvas and Moodle give only the latest attempt. Without its time, any could be the latest.
    if all(part.receipt.submitted_at for part in own):
        chosen = max(with_notebook or own, key=lambda part: part.receipt.order)
        if chosen.receipt.order < last.receipt.order:
            problem = (
                f"The last attempt ({last.receipt.submitted_at:%Y-%m-%d %H:%M}) has no notebook, "
                f"so the one of {chosen.receipt.submitted_at:%Y-%m-%d %H:%M} was graded."
            )
            last = replace(chosen, receipt=replace(chosen.receipt, problem=problem))
        own = [part for part in own if part.receipt.order == last.receipt.order]
    return replace(last, files=[file for part in own for file in part.files])
