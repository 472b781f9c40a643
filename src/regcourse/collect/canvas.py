"""Canvas's download: `{name}_[LATE_]{user id}_{attachment id}_{file}`."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import median_low

from regcourse.collect.download import Attempt, Entry
from regcourse.collect.lms_names import Found, find
from regcourse.collect.names import may_be_notebook
from regcourse.collect.receipt import Receipt

NAME = re.compile(
    r"(?:(?=(?:LATE_)?anon_)|(?P<name>.*?)_)(?P<late>LATE_)?"
    r"(?!20\d\d_\d\d?_)"  # ann_2027_02_15.ipynb holds a date, not two ids
    r"(?P<id>anon_[A-Za-z0-9]+|\d+)_(?:(?P<upload>\d{1,19})_|(?=(?:text|link)\.html$))(?P<file>.*)"
)
THIRD_NUMBER = re.compile(r"(?s)([1-9]\d{0,18})_(.+)")


def canvas_attempts(entries: list[Entry]) -> Iterator[Attempt]:
    """Canvas's names are so plain that a student's own can look like one, so they need company."""
    matches = _with_group_numbers(list(find(NAME, entries)))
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
            yield found.attempt(
                Receipt(
                    name=found.fields["name"],
                    lms="Canvas",
                    lms_id=found.fields["id"],
                    reply_to=found.fields["upload"],
                    reply_name=found.file,
                    late_flag=bool(found.fields["late"]),
                    order=int(found.fields["upload"] or 0),
                )
            )


def _with_group_numbers(matches: list[Found]) -> list[Found]:
    """Of three numbers in a row, either the first ends a group's name or the last starts a file's.

    `team_1_4501_98701_ps1.ipynb` and `ann_4501_98701_1_ps1.ipynb` are both user 4501's.
    """
    clear = [found for found in matches if found.fields["upload"] and not _as_group(found)]
    users = [len(found.fields["id"]) for found in clear]
    typical = median_low(int(found.fields["upload"]) for found in clear) if clear else 0
    takers = defaultdict(set)
    for group in filter(None, map(_as_group, matches)):
        takers[group.fields["upload"]].add(group.fields["id"])

    def read(found: Found) -> Found:
        group = _as_group(found)
        if not group or len(takers[group.fields["upload"]]) > 1:  # no two share an attachment
            return found
        first, second = int(found.fields["id"]), int(found.fields["upload"])
        third = int(group.fields["upload"])
        too_short_for_a_user = len(str(first)) < min(users, default=4)
        # One assignment's uploads have ids of much the same size.
        if typical and _is_near(third, typical) != _is_near(second, typical):
            return group if _is_near(third, typical) else found
        is_year = 2000 <= third < 2100 and not _is_near(third, second)
        is_group = too_short_for_a_user and first < min(second, third) and not is_year
        return group if is_group else found

    return [read(found) for found in matches]


def _is_near(number: int, other: int) -> bool:
    return other / 2 <= number <= other * 2


def _as_group(found: Found) -> Found | None:
    """The other reading, if there is one."""
    fields, third = found.fields, THIRD_NUMBER.fullmatch(found.file)
    if not third or fields["late"] or not fields["id"].isdigit() or not fields["upload"]:
        return None
    shifted = {"name": f"{fields['name']}_{fields['id']}", "id": fields["upload"]}
    return replace(found, fields=fields | shifted | {"upload": third[1]}, file=third[2])
