"""Grades one submission from data alone, so that it can run in a thread or on another machine."""

import hashlib
import json
import threading
from collections.abc import Mapping

from regcourse.assignment.cells import grade_id, is_manual, squeezed
from regcourse.assignment.model import Assignment
from regcourse.errors import CourseError, Refusal
from regcourse.intake.choose import choose
from regcourse.judge.answers import TestFault
from regcourse.judge.notebook import judge_notebook
from regcourse.questions.suite import Suite, load_suites
from regcourse.record.autograded import graded_notebook
from regcourse.record.results import Graded, Result
from regcourse.run.launch import prepare
from regcourse.run.limits import Sandbox

_loading = threading.Lock()
_suites: dict[str, dict[str, Suite]] = {}


def suites_of(assignment: Assignment) -> dict[str, Suite]:
    with _loading:
        if assignment.digest not in _suites:
            suites = load_suites(assignment.test_sources, assignment.name)
            for test in (test for t in assignment.templates for test in t.tests.values()):
                known = (
                    {c.part for c in suites[test.question].cases} if test.question in suites else ()
                )
                if test.parts and (not known or set(test.parts) - {"", *known}):
                    raise CourseError(
                        f"The cell {test.grade_id} names a question or a part that has no cases in "
                        f"grader_tests/{assignment.name}.py. Add it to QUESTIONS there."
                    )
            _suites[assignment.digest] = suites
        return _suites[assignment.digest]


def grade_submission(
    assignment: Assignment, sandbox: Sandbox, student: str, files: Mapping[str, bytes]
) -> Graded:
    prepare()
    suites = suites_of(assignment)
    try:
        return _grade(assignment, suites, sandbox, student, files)
    except Refusal as refusal:
        return Graded(Result(student, "refused", str(refusal), assignment.max_score))
    except TestFault as fault:
        reason = str(fault)
    except CourseError:
        raise
    except Exception as error:  # no submission may stop the batch
        reason = f"The fault is in the grader, not in this work: {repr(error)[:200]}. Grade again."
    return Graded(Result(student, "refused", reason, assignment.max_score), our_fault=True)


def _grade(
    assignment: Assignment,
    suites: Mapping[str, Suite],
    sandbox: Sandbox,
    student: str,
    files: Mapping[str, bytes],
) -> Graded:
    submission = choose(files, assignment)
    graded = Graded(Result(student, "graded", max_score=assignment.max_score))
    doubts = submission.doubts
    for rebuilt in submission.notebooks:
        name = rebuilt.template.name
        judged = judge_notebook(rebuilt, suites, submission.files, sandbox)
        doubts += judged.doubts
        graded.result.questions |= judged.questions
        graded.notebooks[name] = graded_notebook(rebuilt, judged.replies, judged.failures)
        graded.scores |= {(name, cell): score for cell, score in judged.scores.items()}
        for piece in rebuilt.pieces:
            key = (name, grade_id(piece.cell))
            if piece.blank:
                graded.blank.add(key)
            if is_manual(piece.cell):
                graded.scores[key] = 0.0 if piece.blank else None
                text = squeezed(piece.cell["source"]).encode()
                question = rebuilt.template.question_of(piece.cell)
                graded.result.written[question] = hashlib.sha256(text).hexdigest()[:12]
    if doubts:
        graded.result.status, graded.result.reason = "review", " ".join(doubts)
    return graded


def prove_solution(assignment: Assignment, sandbox: Sandbox) -> None:
    """Tests that fail the model solution must not score anyone."""
    files = {f"{t.name}.ipynb": json.dumps(t.solved).encode() for t in assignment.templates}
    result = grade_submission(assignment, sandbox, "solution", files).result
    problems = [f"{n}: {q.message}" for n, q in result.questions.items() if q.score < q.max_score]
    if result.status == "refused" or problems:
        raise CourseError(
            f"Nothing was graded, because the model solution of {assignment.name} does not get "
            "full marks. The fault is in the course's own tests or source, not in any student's "
            f"work.\n{problems[0] if problems else result.reason}"
        )
