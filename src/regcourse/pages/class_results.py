"""What a class's standings add up to: pass rates, shared mistakes and results by rubric item."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from regcourse.checks.failure import Cause
from regcourse.pages.summary import failure_in_force
from regcourse.standing.model import Mark, RubricLine, Standing


@dataclass
class Group:
    """Students who went wrong on a question in the same way."""

    question: str
    hint: str
    example: str
    students: list[str] = field(default_factory=list)


@dataclass
class Written:
    """One hand-graded question."""

    pending: list[str] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)  # of the answers that a person has marked
    blank: int = 0
    itemised: int = 0  # answers that were marked by the rubric's items
    items: dict[int, RubricLine] = field(default_factory=dict)
    met: Counter[int] = field(default_factory=Counter)
    equal: list[list[str]] = field(default_factory=list)  # students with the same words


def mistakes(standings: Sequence[Standing]) -> tuple[list[Group], list[Group]]:
    """Recognised mistakes, and the rest by equal behaviour. The largest group comes first."""
    groups: dict[tuple[str, str], Group] = {}
    for standing in standings:
        for name, found in standing.result.questions.items():
            cells = standing.marks[name].cells if name in standing.marks else []
            failures = [f for f in map(failure_in_force, cells) if f and f.cause is not Cause.BLANK]
            hinted = {failure.hint: failure for failure in reversed(failures) if failure.hint}
            for failure in hinted.values() or failures[:1]:
                example = f"{failure.call} {failure.problem}".strip()
                key = (name, failure.hint or found.behaviour)
                group = groups.setdefault(key, Group(name, failure.hint, example))
                group.students.append(standing.student)
    ranked = sorted(groups.values(), key=lambda group: -len(group.students))
    return [group for group in ranked if group.hint], [group for group in ranked if not group.hint]


def _outcome(mark: Mark) -> str:
    failures = [failure for failure in map(failure_in_force, mark.cells) if failure]
    if mark.pending:
        return "ungraded"
    if mark.score >= mark.max_score and not failures:
        return "right"
    if mark.score:
        return "partly"
    return "blank" if any(failure.cause is Cause.BLANK for failure in failures) else "wrong"


def pass_rates(standings: Sequence[Standing]) -> dict[str, Counter[str]]:
    rates: dict[str, Counter[str]] = defaultdict(Counter)
    for standing in standings:
        for name, mark in standing.marks.items():
            if not mark.written:
                rates[name][_outcome(mark)] += 1
                rates[name]["by a person"] += mark.by_person
    return rates


def written_results(standings: Sequence[Standing], question: str) -> Written:
    written, by_answer = Written(), defaultdict(list)
    for standing in standings:
        mark, found = standing.marks[question], standing.result.written.get(question)
        if mark.pending:
            written.pending.append(standing.student)
        elif mark.unanswered:
            written.blank += 1
        else:
            written.scores.append(mark.score)
            written.itemised += bool(mark.rubric)
            written.items |= {item.id: item for item in mark.rubric}
            written.met.update(item.id for item in mark.rubric if item.met)
        if found and found.answer and not found.blank:
            by_answer[found.answer].append(standing.student)
    written.equal = sorted((same for same in by_answer.values() if same[1:]), key=len, reverse=True)
    return written


def tested_points(standing: Standing) -> float:
    """The points of the automatic questions, with any that a person set."""
    return sum(mark.score for mark in standing.marks.values() if not mark.written)
