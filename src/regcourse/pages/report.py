"""The class report: what to reteach, and who needs help."""

import json
import os
import statistics
from collections import Counter
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from regcourse.assignment import cells
from regcourse.assignment.model import Assignment, Template
from regcourse.assignment.rubric import rubrics
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.pages.class_results import mistakes, pass_rates, tested_points, written_results
from regcourse.pages.render import render
from regcourse.standing.model import Standing

BANDS = 10


def _link_to_work(course: Course, assignment: Assignment, student: str, start: Path) -> str:
    """To the feedback page if there is one, or else to the graded notebook, or what came in."""
    place = f"{student}/{assignment.name}"
    choices = [
        course.feedback / place / f"{assignment.name}.html",
        course.autograded / place / f"{assignment.templates[0].name}.ipynb",
    ]
    target = next(filter(Path.exists, choices), course.submitted / place)
    return quote(Path(os.path.relpath(target, start)).as_posix(), errors="replace")


def _answer_text(course: Course, name: str, template: Template, cell_id: str, student: str) -> str:
    path = course.autograded / student / name / f"{template.name}.ipynb"
    graded = json.loads(path.read_bytes())["cells"] if path.exists() else []
    return next(("".join(cell["source"]) for cell in graded if cells.grade_id(cell) == cell_id), "")


def write_report(course: Course, assignment: Assignment, standings: list[Standing]) -> Path:
    path = course.root / "reports" / f"{assignment.name}.html"
    scored = [standing for standing in standings if standing.score is not None]
    scores, most = {s.student: tested_points(s) for s in scored}, assignment.max_score
    bands = Counter(min(int(BANDS * score / (most or 1)), BANDS - 1) for score in scores.values())
    recognised, unrecognised = mistakes(scored)
    written, equal = {}, []
    for template in assignment.templates:
        for cell in filter(cells.is_manual, template.cells):
            question = template.question_of(cell)
            written[question] = written_results(scored, question)
            for same in written[question].equal if cells.is_answer(cell) else ():
                text = _answer_text(
                    course, assignment.name, template, cells.grade_id(cell), same[0]
                )
                equal.append((question, text, same))
    page = render(
        "report.html",
        assignment=assignment.name,
        date=f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}",
        standings=standings,
        links={
            s.student: _link_to_work(course, assignment, s.student, path.parent) for s in standings
        },
        scores=scores,
        most=most,
        median=statistics.median(scores.values() or [0]),
        bands=[bands[band] for band in range(BANDS)],
        rates=pass_rates(scored),
        recognised=recognised,
        unrecognised=unrecognised,
        struggling=sorted((score, name) for name, score in scores.items() if 2 * score < most),
        flagged=[standing for standing in standings if standing.status != "graded"],
        rubrics=rubrics(assignment),
        written=written,
        equal=sorted(equal, key=lambda group: -len(group[2])),
    )
    write_whole(path, page)
    return path
