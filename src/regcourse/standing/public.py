"""The record that `grade --json` prints. docs/record.md specifies it."""

from typing import Any

from regcourse.standing.model import Standing


def public(standing: Standing) -> dict[str, Any]:
    """The scores are the automatic ones, and the status is that after people's decisions."""
    result = standing.result
    return {
        "student": standing.student,
        "status": standing.status,
        "reason": standing.reason,
        "score": None if standing.refusal else result.score or 0.0,
        "max_score": result.max_score,
        "questions": {
            name: {"score": q.score, "max_score": q.max_score, "hint": q.hint}
            for name, q in result.questions.items()
        },
    }
