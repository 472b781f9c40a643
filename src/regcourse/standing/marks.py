"""Works out one question's points from what the machine found and what people decided."""

from regcourse.reasons import deciding
from regcourse.record.decisions import FORMGRADER, UNSURE, Decided, Decision
from regcourse.record.findings import Finding
from regcourse.record.outline import GradedCell, Question
from regcourse.record.rubric import Scheme
from regcourse.standing.model import CellScore, Mark, RubricLine

TOLERANCE = 1e-9  # sums of rubric items are not exact


def mark_of(
    name: str, question: Question, finding: Finding, decided: Decided, scheme: Scheme
) -> Mark:
    mark = Mark(name, question.written, [], finding.answers.get(question.key, ""))
    version = [mark.answer]
    for graded in question.cells:
        cell = _as_found(name, graded, question.written, finding)
        decision = decided.get(("points", graded.key))
        if decision and (decision.extra_credit or given(decision, scheme) is not None):
            _apply(decision, cell, finding.answers.get(graded.key, ""), scheme)
        mark.cells.append(cell)
        version.append(f"{graded.points}:{decision.id if decision else 0}")
    first = mark.cells[0]
    mark.unanswered = question.written and first.automatic == 0 and not first.by_person
    if first.decision and first.decision.items is not None and not first.outdated:
        mark.rubric = [
            RubricLine(item.id, item.text, item.points, item.id in first.decision.items)
            for item in scheme.rubrics.get(question.key, [])
        ]
    if said := decided.get(("comment", question.key)):
        mark.comments, mark.bank, mark.text = comments_of(said, scheme), said.bank, said.text
        marked_since = first.decision and first.decision.id > said.id and not first.outdated
        mark.comment_is_old = bool(
            mark.comments and said.answer != mark.answer and not marked_since
        )
        version.append(str(said.id))
    mark.version = " ".join(version)
    return mark


def comments_of(decision: Decision, scheme: Scheme) -> list[str]:
    texts = [*(scheme.comments[id] for id in decision.bank), decision.text]
    return [text for text in texts if text.strip()]


def given(decision: Decision, scheme: Scheme) -> float | None:
    """A typed score, or else what the items that were met are worth today."""
    if decision.score is not None or decision.items is None:
        return decision.score
    return max(0.0, sum(scheme.points[id] for id in decision.items))


def _as_found(question: str, graded: GradedCell, written: bool, finding: Finding) -> CellScore:
    notebook, _, name = graded.key.partition("/")
    cell = CellScore(question, notebook, name, graded.points)
    if written:
        answer = finding.result.written.get(question)
        cell.automatic = 0.0 if answer and answer.blank else None
    elif (found := finding.result.questions.get(question)) and (test := found.tests.get(name)):
        cell.failure = test.failure
        if not test.held and test.max_score == graded.points:
            cell.automatic = test.score
        elif not test.held:  # its points have changed since grading
            share = test.score / test.max_score if test.max_score else float(not test.failure)
            cell.automatic = share * graded.points
    cell.score, cell.pending = cell.automatic or 0.0, cell.automatic is None
    return cell


def _apply(decision: Decision, cell: CellScore, answer: str, scheme: Scheme) -> None:
    score = given(decision, scheme)
    outdated = _why_outdated(decision, cell, answer, scheme)
    if outdated:
        cell.outdated, cell.earlier = outdated, decision
        if not outdated.kept:
            return
    cell.decision, cell.extra_credit = decision, decision.extra_credit or 0.0
    if score is not None:
        cell.score, cell.by_person, cell.pending = min(score, cell.max_score), True, False
    cell.pending |= bool(outdated)
    before = decision.replaced
    over_a_marker = before and decision.who == FORMGRADER and before.who != FORMGRADER
    if before and over_a_marker and before.answer == decision.answer:
        cell.overwrote = before if given(before, scheme) not in (None, score) else None


def _why_outdated(
    decision: Decision, cell: CellScore, answer: str, scheme: Scheme
) -> deciding.Outdated | None:
    """Outdated points count meanwhile only where the machine has no better score to offer."""
    score = given(decision, scheme) or 0.0
    facts = (decision.who, score, decision.out_of or 0.0)
    kept = cell.automatic is None
    if decision.answer != answer:
        kept |= decision.answer == UNSURE
        return deciding.AnswerChanged(*facts, kept, question=cell.question)
    if decision.out_of != cell.max_score:
        return deciding.PointsChanged(*facts, kept, cell.max_score, question=cell.question)
    if decision.items is not None:
        rubric = scheme.rubrics.get(decision.subject, [])
        if set(decision.offered) != {item.id for item in rubric}:
            return deciding.RubricChanged(*facts, True, question=cell.question)
    if score > cell.max_score + TOLERANCE:
        return deciding.AboveMaximum(*facts, True, question=cell.question)
    return None
