"""Grades one submission from data alone, so that it can run in a thread or on another machine."""

import hashlib
import json
import threading
from collections.abc import Collection, Mapping

from regcourse.assignment.cells import Cell, is_manual, squeezed
from regcourse.assignment.model import Assignment
from regcourse.errors import CourseError, Refusal
from regcourse.findings.result import Graded, Result, WrittenAnswer
from regcourse.isolation.sandbox import Sandbox
from regcourse.judge.answers import TestFault
from regcourse.judge.graded_notebook import graded_notebook
from regcourse.judge.notebook import judge_notebook
from regcourse.judge.proof import Held, held_tests
from regcourse.judge.visible import as_released, examples_only
from regcourse.judge.work import Work
from regcourse.questions.suite import Suite, load_suites
from regcourse.reasons.collecting import NothingToGrade
from regcourse.reasons.judging import OurFault
from regcourse.reasons.recovering import NeverAsked
from regcourse.recover.choose import choose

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
                        f"grader_tests/{assignment.name}. Add it to QUESTIONS there."
                    )
            _suites[assignment.digest] = suites
        return _suites[assignment.digest]


def grade_submission(
    assignment: Assignment,
    sandbox: Sandbox,
    student: str,
    files: Mapping[str, bytes],
    held: Collection[tuple[str, str]] = (),
    visible_only: bool = False,
) -> Graded:
    """With `visible_only` it finds just what the self-checks would, and no secret is in reach."""
    suites = suites_of(assignment)
    if visible_only:
        assignment = as_released(assignment)
        suites = {name: examples_only(suite) for name, suite in suites.items()}
    try:
        return _grade(assignment, suites, sandbox, student, files, held, carry=not visible_only)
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
    held: Collection[tuple[str, str]],
    carry: bool,
) -> Graded:
    submission = choose(files, assignment)
    graded = Graded(Result(student, assignment.max_score, doubts=submission.doubts))
    for rebuilt in submission.notebooks:
        name = rebuilt.template.name
        work = Work(rebuilt, suites, submission.files, assignment.support, sandbox)
        judged = judge_notebook(work, [cell for place, cell in held if place == name], carry)
        graded.result.doubts += judged.doubts
        graded.result.questions |= judged.questions
        graded.notebooks[name] = graded_notebook(rebuilt, judged.replies, judged.questions.values())
        for piece in rebuilt.pieces:
            if is_manual(piece.cell):
                answer = WrittenAnswer(_written_hash(piece.cell), piece.blank)
                graded.result.written[rebuilt.template.question_of(piece.cell)] = answer
        names = (rebuilt.template.prefix + cell for cell in rebuilt.never_had)
        graded.result.doubts += _never_asked(graded.result, [*rebuilt.never_had, *names])
    return graded


def _never_asked(result: Result, names: Collection[str]) -> list[NeverAsked]:
    answers = result.questions | result.written
    return [NeverAsked(question=name) for name in answers if name in names and answers[name].blank]


def _written_hash(cell: Cell) -> str:
    pictures = [data for bundle in cell.get("attachments", {}).values() for data in bundle.values()]
    text = "".join([squeezed(cell["source"]), *map(str, pictures)])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def prove_solution(assignment: Assignment, sandbox: Sandbox) -> Held:
    """Tests that fail the model solution must not score anyone."""
    files = {f"{t.name}.ipynb": json.dumps(t.solved).encode() for t in assignment.templates}
    return held_tests(assignment, grade_submission(assignment, sandbox, "solution", files).result)
