"""Grades one submission from data alone, so that it can run in a thread or on another machine."""

import hashlib
import json
import threading
from collections.abc import Mapping

from regcourse.assignment.cells import is_manual, squeezed
from regcourse.assignment.model import Assignment
from regcourse.errors import CourseError, Refusal
from regcourse.findings.result import Graded, Result, WrittenAnswer
from regcourse.judge.answers import TestFault
from regcourse.judge.graded_notebook import graded_notebook
from regcourse.judge.notebook import judge_notebook
from regcourse.questions.suite import Suite, load_suites
from regcourse.reasons.collecting import NothingToGrade
from regcourse.reasons.judging import OurFault
from regcourse.recover.choose import choose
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
        return Graded(Result(student, assignment.max_score, refusal=NothingToGrade(str(refusal))))
    except TestFault as fault:
        reason = str(fault)
    except CourseError:
        raise
    except Exception as error:  # no submission may stop the batch
        reason = f"The fault is in the grader, not in this work: {repr(error)[:200]}. Grade again."
    return Graded(Result(student, assignment.max_score, refusal=OurFault(reason)))


def _grade(
    assignment: Assignment,
    suites: Mapping[str, Suite],
    sandbox: Sandbox,
    student: str,
    files: Mapping[str, bytes],
) -> Graded:
    submission = choose(files, assignment)
    graded = Graded(Result(student, assignment.max_score, doubts=submission.doubts))
    for rebuilt in submission.notebooks:
        name = rebuilt.template.name
        judged = judge_notebook(rebuilt, suites, submission.files, sandbox)
        graded.result.doubts += judged.doubts
        graded.result.questions |= judged.questions
        graded.notebooks[name] = graded_notebook(rebuilt, judged.replies, judged.failures)
        for piece in rebuilt.pieces:
            if is_manual(piece.cell):
                text = squeezed(piece.cell["source"]).encode()
                answer = WrittenAnswer(hashlib.sha256(text).hexdigest()[:12], piece.blank)
                graded.result.written[rebuilt.template.question_of(piece.cell)] = answer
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
