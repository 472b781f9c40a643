"""Reads a whole class for marking. This is the slow part, so it runs beside the requests."""

from dataclasses import dataclass

from regcourse.assignment.inputs import read_inputs
from regcourse.assignment.model import Assignment
from regcourse.commands import recorded
from regcourse.course import Course
from regcourse.marking.answers import find_answer
from regcourse.marking.grouping import Wording, grouped
from regcourse.marking.notebooks import graded_notebooks
from regcourse.marking.questions import WrittenQuestion, written_questions
from regcourse.standing.ledger import Ledger
from regcourse.standing.model import Standing


class Groups:
    """One question's answers: equal ones together, in the order of marking."""

    def __init__(self, wordings: dict[str, Wording]) -> None:
        self.wordings = wordings
        self.all = grouped(wordings)
        self.index = {student: i for i, group in enumerate(self.all) for student in group}

    def of(self, student: str) -> list[str]:
        return self.all[self.index[student]] if student in self.index else [student]


@dataclass(frozen=True)
class Snapshot:
    assignment: Assignment
    questions: dict[str, WrittenQuestion]
    standings: dict[str, Standing]
    groups: dict[str, Groups]  # by question
    digests: dict[str, str]  # of each student's work, when their answers were read


def read_class(course: Course, ledger: Ledger, assignment: Assignment) -> Snapshot:
    questions = written_questions(assignment)
    for name, question in questions.items():
        ledger.set_rubric(name, [(item.text, item.points) for item in question.rubric.items])
    return _with_work(course, ledger, Snapshot(assignment, questions, {}, {}, {}))


def read_again(course: Course, ledger: Ledger, earlier: Snapshot) -> Snapshot:
    name = earlier.assignment.name
    if read_inputs(course, name).digest != earlier.assignment.digest:
        return read_class(course, ledger, recorded(course, name)[0])
    return _with_work(course, ledger, earlier)


def _with_work(course: Course, ledger: Ledger, earlier: Snapshot) -> Snapshot:
    """Only the notebooks that have been graded since `earlier` are read."""
    standings = {standing.student: standing for standing in ledger.standings()}
    digests = {s: st.result.digest for s, st in standings.items() if not st.result.refusal}
    wordings: dict[str, dict[str, Wording]] = {name: {} for name in earlier.questions}
    for student, digest in digests.items():
        if digest and earlier.digests.get(student) == digest:
            for name, groups in earlier.groups.items():
                wordings[name][student] = groups.wordings[student]
            continue
        notebooks = graded_notebooks(course, earlier.assignment, student)
        for name, question in earlier.questions.items():
            answer = find_answer(notebooks, question)
            wordings[name][student] = Wording(answer.text, answer.likeness())
    kept = {n: groups for n, groups in earlier.groups.items() if groups.wordings == wordings[n]}
    by_question = {name: kept.get(name) or Groups(wordings[name]) for name in wordings}
    return Snapshot(earlier.assignment, earlier.questions, standings, by_question, digests)
