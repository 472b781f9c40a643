"""The plain CSV: a row for each student and assignment."""

import csv
import io
import re

from regcourse.pages.summary import set_by_hand
from regcourse.points import points
from regcourse.standing.model import Standing

HEADER = ["student", "name", "assignment", "status", "reason"]
HEADER += ["score", "max_score", "late_penalty", "ungraded"]
LAST = "set_by_hand"  # after the questions
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|march|april|june|july)"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_TEXT = re.compile(
    rf"(?is)\s*([=+\-@'＝＋－＠].*|true|false|[$(.]?\d[\d\s.,:/%)-]*(e[+-]?\d+|[ap]m)?"
    rf"|(\d+[ /-]?)?{MONTH}[ /-]?\d+|\d+[ /-]?{MONTH})"
)
SURVIVES = re.compile(r"[1-9][0-9]{0,10}")  # a number that comes back digit for digit


def as_text(text: str) -> str:
    return f"'{text}" if NOT_TEXT.fullmatch(text) and not SURVIVES.fullmatch(text) else text


def grade_table(standings: dict[str, list[Standing]]) -> tuple[bytes, list[str]]:
    everyone = [(name, standing) for name, graded in standings.items() for standing in graded]
    questions = list(dict.fromkeys(name for _, standing in everyone for name in standing.marks))
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    titles = [as_text(name + " (question)" * (name in [*HEADER, LAST])) for name in questions]
    writer.writerow([*HEADER, *titles, LAST])
    writer.writerows(_row(name, standing, questions) for name, standing in everyone)
    notes = [
        f"{name}: {waiting} score(s) are provisional, because written answers are still ungraded."
        for name, graded in standings.items()
        if (waiting := sum(s.score is not None and bool(s.pending) for s in graded))
    ]
    # Excel shows José rightly only after a byte-order mark.
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace"), notes


def _row(assignment: str, standing: Standing, questions: list[str]) -> list[str]:
    def texts(status: str, reason: str) -> list[str]:
        cells = (standing.student, standing.receipt.name, assignment, status, reason)
        return [as_text(cell) for cell in cells]

    if standing.score is None:
        numbers = ["", points(standing.max_score), "", ""] + [""] * len(questions)
        return [*texts("refused", standing.reason), *numbers, ""]
    flags = ["review"] * (standing.status == "review")
    flags += ["provisional"] * bool(standing.pending)
    marks = {name: points(mark.score) for name, mark in standing.marks.items() if not mark.pending}
    return [
        *texts(", ".join(flags) or "graded", standing.reason),
        *(points(number) for number in (standing.score, standing.max_score, standing.penalty)),
        as_text(" ".join(standing.pending)),
        *(marks.get(name, "") for name in questions),
        as_text(" ".join(set_by_hand(standing))),
    ]
