"""The HTML for a sheet's comment column."""

import re
from html import escape

from regcourse.checks.failure import Failure
from regcourse.pages.summary import Line, lateness_of, lines_of
from regcourse.points import points
from regcourse.standing.model import Standing

LONGEST_MESSAGE = 300
# Moodle's download may have lost the tags, so an earlier summary is known by its two ends.
EARLIER = r"(?s)(<p>)?Summary of {}:.*Total: [\d.]+ of [\d.]+\.(</p>)?"


def comment_for(assignment: str, standing: Standing, before: str, utf8: bool) -> str:
    """Our summary, after whatever a person has already written in the LMS."""
    title = f"Summary of {escape(assignment)}:"
    theirs = re.sub(EARLIER.format(re.escape(escape(assignment))), "", before).strip()
    items = "".join(f"<li>{_item(line)} </li>" for line in lines_of(standing))
    total = f"Total: {points(standing.score or 0)} of {points(standing.max_score)}."
    closing = " ".join(filter(None, [escape(lateness_of(standing)), total]))
    ours = f"<p>{title} </p><ul>{items}</ul><p>{closing}</p>"
    return theirs + (ours if utf8 else ours.encode("ascii", "xmlcharrefreplace").decode())


def _item(line: Line) -> str:
    reasons = (failure.hint or _problem(failure) for failure in line.failures)
    first = f"{line.question}: {line.score}. {line.remark}".strip()
    texts = [first, *dict.fromkeys(reasons), *line.rubric, *line.comments]
    return " <br>".join(" <br>".join(escape(text).splitlines()) for text in texts)


def _problem(failure: Failure) -> str:
    """Without its inputs, which may be long."""
    message = f"{failure.call} {failure.problem}".strip()
    return message if len(message) <= LONGEST_MESSAGE else message[:LONGEST_MESSAGE] + "..."
