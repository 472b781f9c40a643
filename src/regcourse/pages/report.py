"""The class report: what to reteach, and who needs help."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.pages.render import render
from regcourse.standing.model import Standing

BANDS = 10


@dataclass
class Group:
    """Students who went wrong on a question in the same way."""

    question: str
    hint: str
    example: str
    students: list[str] = field(default_factory=list)


def _groups(standings: list[Standing]) -> tuple[list[Group], list[Group]]:
    """Recognised mistakes, and the rest by equal behaviour. The largest group comes first."""
    groups: dict[tuple[str, str], Group] = {}
    for standing in standings:
        for name, q in standing.result.questions.items():
            if q.score < q.max_score and not q.blank and not q.fix_first:
                group = groups.setdefault(
                    (name, q.hint or q.behaviour), Group(name, q.hint, q.message)
                )
                group.students.append(standing.student)
    ranked = sorted(groups.values(), key=lambda group: -len(group.students))
    return [group for group in ranked if group.hint], [group for group in ranked if not group.hint]


def _pass_rates(standings: list[Standing]) -> dict[str, Counter[str]]:
    rates: dict[str, Counter[str]] = defaultdict(Counter)
    for standing in standings:
        for name, mark in standing.marks.items():
            found = standing.result.questions.get(name)
            if mark.written:
                continue
            if mark.score >= mark.max_score:
                rates[name]["right"] += 1
            elif found and (found.blank or found.fix_first):
                rates[name]["blank" if found.blank else "blocked"] += 1
            else:
                rates[name]["partly" if mark.score else "wrong"] += 1
    return rates


def _automatic(standing: Standing) -> float:
    return sum(mark.score for mark in standing.marks.values() if not mark.written)


def write_report(course: Course, assignment: Assignment, standings: list[Standing]) -> Path:
    scored = [standing for standing in standings if standing.score is not None]
    scores, most = {s.student: _automatic(s) for s in scored}, assignment.max_score
    bands = Counter(min(int(BANDS * score / (most or 1)), BANDS - 1) for score in scores.values())
    recognised, unrecognised = _groups(scored)
    rubrics = {
        template.question_of(cell): cell
        for template in assignment.templates
        for cell in filter(cells.is_manual, template.solved["cells"])
    }
    page = render(
        "report.html",
        assignment=assignment.name,
        standings=standings,
        scored=len(scored),
        most=most,
        median=statistics.median(scores.values() or [0]),
        bands=[bands[band] for band in range(BANDS)],
        rates=_pass_rates(scored),
        recognised=recognised,
        unrecognised=unrecognised,
        struggling=sorted(
            (score, student) for student, score in scores.items() if 2 * score < most
        ),
        flagged=[standing.result for standing in standings if standing.result.status != "graded"],
        rubrics=rubrics,
        pending={name: [s.student for s in scored if s.marks[name].pending] for name in rubrics},
    )
    path = course.root / "reports" / f"{assignment.name}.html"
    write_whole(path, page)
    return path
