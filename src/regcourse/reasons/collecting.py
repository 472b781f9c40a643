"""Reasons that come from a download or from the files handed in."""

from regcourse.reasons.base import Reason


class NothingToGrade(Reason, frozen=True):
    explanation: str  # a Refusal's, which is written to be forwarded

    def for_instructor(self) -> str:
        return self.explanation


CollectingReason = NothingToGrade
