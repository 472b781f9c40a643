"""One assignment's tasks, in the order in which to do them."""

import shlex
from dataclasses import dataclass

from regcourse.course import Course
from regcourse.returning.sent import Sent, last_sent
from regcourse.standing.summary import Summary, summaries
from regcourse.standing.work import ungraded


@dataclass
class Task:
    what: str
    command: str


@dataclass
class Progress:
    students: int  # who handed something in
    tasks: list[Task]


def progress_of(course: Course, name: str) -> Progress:
    graded, waiting = summaries(course, name), set(ungraded(course, name))
    # Grading may settle the rest of a student's tasks, so theirs are not counted yet.
    current = [summary for summary in graded if summary.student not in waiting]
    tasks = []

    def add(count: int, what: str, verb: str, *options: str) -> None:
        if count:
            tasks.append(Task(what, shlex.join(["regcourse", verb, name, *options])))

    add(len(waiting), f"{len(waiting):,} ungraded", "grade")
    to_review = sum(summary.needs_decision for summary in current)
    add(to_review, f"{to_review:,} to review", "mark")
    to_mark = [summary.pending for summary in current if summary.pending]
    add(len(to_mark), f"{len(to_mark):,} to mark, with {sum(to_mark):,} answer(s)", "mark")
    pages = last_sent(course, name, "pages") if course.feedback.is_dir() else Sent()
    stale = max(_changed(graded, pages), _missing_from_zip(course, name, current))
    add(stale, f"feedback out of date for {stale:,}", "feedback")
    exported = last_sent(course, name, "export")
    stale = _changed(graded, exported)
    add(stale, f"export out of date for {stale:,}", "export", *exported.options)
    return Progress(len(waiting | {summary.student for summary in graded}), tasks)


def _changed(graded: list[Summary], sent: Sent) -> int:
    return sum(sent.fingerprints.get(summary.student) != summary.fingerprint for summary in graded)


def _missing_from_zip(course: Course, name: str, current: list[Summary]) -> int:
    """Finished work that the last zip is behind on, though its page may be up to date."""
    sent = last_sent(course, name, "zip")
    finished = [s for s in current if not s.needs_decision and not s.pending]
    return _changed([s for s in finished if s.student in sent.owed], sent)
