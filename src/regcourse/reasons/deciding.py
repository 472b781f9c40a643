"""Reasons that come from the record: earlier results, people's decisions and lateness."""

from regcourse.reasons.base import Reason


class StoredWording(Reason, frozen=True):
    """A reason of format 1, which kept only its words."""

    text: str

    def for_instructor(self) -> str:
        return self.text


DecidingReason = StoredWording
