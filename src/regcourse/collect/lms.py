"""Whose work an entry is, from the names that Canvas, Moodle, Blackboard and Brightspace give."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from regcourse.collect.blackboard import blackboard_attempts
from regcourse.collect.canvas import canvas_attempts
from regcourse.collect.download import Attempt, Entry
from regcourse.collect.lms_names import find, timed
from regcourse.collect.names import may_be_notebook
from regcourse.collect.receipt import Receipt
from regcourse.collect.times import parse_local_time
from regcourse.reasons.collecting import EarlierAttemptGraded

# The students who are in no group share one submission, "Default group", which has no id.
MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+(?P<end>_?)(?P<file>.*)"
)
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)(?P<second>-\d+) - (?P<name>.+?)"
    r" - (?P<time>(?:(?! - ).)*\d{4}.*?)(?: - (?P<file>.*))?"
)


def lms_attempts(entries: list[Entry], assignment: str) -> tuple[list[Attempt], list[Entry]]:
    """Each student's latest attempt, and the entries that the LMS did not name."""
    # One LMS for the whole download, so that no student's file name can pass for another LMS's.
    readings = _moodle(entries), blackboard_attempts(entries, assignment), _brightspace(entries)
    parts = max(map(list, [*readings, canvas_attempts(entries)]), key=len)
    students = defaultdict(list)
    for part in parts:
        students[part.receipt.lms_id or part.receipt.name].append(part)
    taken = {entry.path for part in parts for _, entry in part.files}
    return [_latest(own) for own in students.values()], [e for e in entries if e.path not in taken]


def _moodle(entries: list[Entry]) -> Iterator[Attempt]:
    for found in find(MOODLE, entries):
        name, number = found.fields["name"], found.fields["id"]
        end = "" if found.fields["file"] else found.fields["end"]  # of a folder's name
        yield found.attempt(Receipt(name=name, lms="Moodle", lms_id=number, reply_to=end))


def _brightspace(entries: list[Entry]) -> Iterator[Attempt]:
    matches = list(find(BRIGHTSPACE, entries))
    names = defaultdict(set)
    for found in matches:
        names[found.fields["id"]].add(found.fields["name"])
    for found in matches:
        first, time = found.fields["id"], found.fields["time"]
        both = first + found.fields["second"]
        user = both if len(names[first]) > 1 else first  # two names cannot be one student's
        receipt = Receipt(name=found.fields["name"], lms="Brightspace", lms_id=user, reply_to=both)
        yield found.attempt(timed(receipt, parse_local_time(time), time))


def _latest(own: list[Attempt]) -> Attempt:
    """Joins the files, each listed by itself so far, of one student's latest attempt."""
    last = max(own, key=lambda part: part.receipt.order)
    receipt = last.receipt
    with_notebook = [part for part in own if any(may_be_notebook(name) for name, _ in part.files)]
    # Canvas and Moodle give only the latest attempt. Without its time, any could be the latest.
    if all(part.receipt.submitted_at for part in own):
        chosen = max(with_notebook or own, key=lambda part: part.receipt.order).receipt
        if chosen.order < receipt.order:
            times = (f"{each.submitted_at:%Y-%m-%d %H:%M}" for each in (receipt, chosen))
            receipt = replace(chosen, doubts=(EarlierAttemptGraded(*times),))
        own = [part for part in own if part.receipt.order == receipt.order]
    elif receipt.lms == "Canvas":
        # Feedback is shown under the name of the upload that it answers.
        answered = max(with_notebook or own, key=_suits_a_notebook).receipt
        receipt = replace(receipt, reply_to=answered.reply_to, reply_name=answered.reply_name)
    else:
        doubts = [doubt for part in own for doubt in part.receipt.doubts]
        receipt = replace(receipt, doubts=tuple(doubts[-1:]))
    return Attempt(last.label, receipt, [file for part in own for file in part.files])


def _suits_a_notebook(part: Attempt) -> tuple[bool, bool, float]:
    name = part.receipt.reply_name.lower()
    return name.endswith(".ipynb"), name.endswith(".zip"), part.receipt.order
