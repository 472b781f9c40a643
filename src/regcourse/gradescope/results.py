"""Findings in the form of Gradescope's results.json. All text in it is plain text."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from regcourse.findings.result import QuestionResult, Result
from regcourse.pages.summary import lines_of
from regcourse.points import rounded
from regcourse.reasons.base import Reason
from regcourse.standing.model import Standing

WAS_READ = (
    "Your file could be read. The self-checks below earn no points. "
    "Your score comes from more tests, which you will see after the due date."
)


class Test(Struct, kw_only=True):
    name: str
    score: float = 0.0
    max_score: float = 0.0
    status: Literal["passed", "failed"]
    output: str
    output_format: Literal["text"] = "text"
    visibility: Literal["visible", "after_due_date"]


class Results(Struct, kw_only=True, omit_defaults=True):
    output: str
    output_format: Literal["text"]
    stdout_visibility: Literal["hidden"]
    tests: list[Test] = []
    score: float | None = None  # only where it is not the tests' sum


def no_score(why: str) -> Results:
    return Results(output=why, output_format="text", stdout_visibility="hidden", score=0.0)


def results_of(visible: Result, checked: Collection[str], standing: Standing) -> Results:
    """What shows before the due date comes from `visible` alone, where `checked` have checks."""
    if visible.refusal:
        return no_score(f"Your file could not be graded. {visible.refusal.for_student()}")
    tests = [
        Test(
            name=f"Self-check: {name}",
            status="failed" if question.failures else "passed",
            output=_explanation(question) or "It passes the visible checks.",
            visibility="visible",
        )
        for name, question in visible.questions.items()
        if name in checked
    ]
    full, remarks = standing.result, {line.question: line.remark for line in lines_of(standing)}
    tests += [_scored(name, question, remarks[name]) for name, question in full.questions.items()]
    if reasons := [full.refusal] if full.refusal else full.doubts:
        tests.append(
            Test(
                name="For your instructor to look at",
                status="failed",
                output=_for_student(reasons),
                visibility="after_due_date",
            )
        )
    total = rounded(full.score or 0)
    return Results(
        output=f"{WAS_READ}\n{_for_student(visible.doubts)}".strip(),
        output_format="text",
        stdout_visibility="hidden",
        tests=tests,
        score=None if total == rounded(sum(test.score for test in tests)) else total,
    )


def _scored(name: str, question: QuestionResult, remark: str) -> Test:
    return Test(
        name=name,
        score=rounded(question.score),
        max_score=rounded(question.max_score),
        status="passed" if question.score == question.max_score else "failed",
        output=f"{'' if question.blank else _explanation(question)}\n\n{remark}".strip(),
        visibility="after_due_date",
    )


def _explanation(question: QuestionResult) -> str:
    parts = [question.hint, *(failure.message for failure in question.failures)]
    return "\n\n".join(dict.fromkeys(filter(None, parts)))


def _for_student(reasons: Collection[Reason]) -> str:
    return "\n".join(reason.for_student() for reason in reasons)
