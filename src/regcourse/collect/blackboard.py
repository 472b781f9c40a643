"""Blackboard's download: `{assignment}_{username}_attempt_{time}_{file}`, and a .txt for each."""

import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from regcourse.collect.download import Attempt, Entry
from regcourse.collect.lms_names import Found, find, timed
from regcourse.collect.receipt import Receipt

TIME_FORMAT = "%Y-%m-%d-%H-%M-%S"
NAME = re.compile(r"(?P<head>[^_]*_.+?)_(?P<word>[^_\d]+)_(?P<time>\d{4}(-\d\d){5})_?(?P<file>.*)")
# The word is translated. Any other is believed if a .txt of Blackboard's has it too.
ATTEMPT = {"attempt", "tentative", "intento", "versuch", "poging", "tentativo", "tentativa"}


def blackboard_attempts(entries: list[Entry], assignment: str) -> Iterator[Attempt]:
    matches = list(find(NAME, entries))
    texts = {found.entry.path: found.entry.start() for found in matches if found.file == ".txt"}
    words = ATTEMPT | {f.fields["word"].lower() for f in matches if f.entry.path in texts}
    matches = [found for found in matches if found.fields["word"].lower() in words]
    people = _people(matches, texts, assignment)
    renamed = {entry.path: entry for entry in entries} if matches else {}
    for found in matches:
        renamed.pop(found.entry.path, None)
    for found in matches:
        name, user = people[found.fields["head"]]
        files = [(found.file, found.entry)]
        if found.file == ".txt":
            files = [("", Entry(found.entry.path))]  # not copied: it changes with the grade
            # Some files lose their whole name, and only this list says whose they are.
            for file in re.findall(r"(?m)^\t[^:\n]+: (.*\S)", texts[found.entry.path]):
                if entry := renamed.pop(f"{found.folder}/{file}".lstrip("/"), None):
                    files.append((file, entry))
        receipt, text = Receipt(name=name, lms="Blackboard", lms_id=user), found.fields["time"]
        yield Attempt(user, timed(receipt, _time(text), text), files)


def account_in(name: str) -> tuple[str, str] | None:
    """The `{title}_{username}` and the time, if Blackboard could have made this file name."""
    match = NAME.fullmatch(name[:500])
    return (match["head"], match["time"]) if match else None


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, TIME_FORMAT).replace(tzinfo=UTC)
    except ValueError:
        return None


def _people(
    matches: list[Found], texts: dict[str, str], assignment: str
) -> dict[str, tuple[str, str]]:
    """The name and username for each `{title}_{username}`, though both may hold underscores."""
    heads = sorted({found.fields["head"] for found in matches})
    people, titles = {}, set()
    for found in matches:
        head = found.fields["head"]
        line = re.match(r"[^:：\n]*[:：]\s*(.*) \((.+)\)", texts.get(found.entry.path, "")[:500])
        if line and head.endswith(f"_{line[2]}"):  # Name: Ann Lee (alee)
            people[head] = (line[1], line[2])
            titles.add(head.removesuffix(line[2]))
    shared = os.path.commonprefix([head[:-1] for head in heads])
    guesses = [*sorted(titles), f"{assignment}_", shared[: shared.rfind("_") + 1]]
    for head in heads:
        title = next(guess for guess in guesses if head[:-1].startswith(guess))
        people.setdefault(head, ("", head.removeprefix(title)))
    return people
