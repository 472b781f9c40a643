"""What every reason has."""

from msgspec import Struct


class Reason(Struct, frozen=True, tag=True, kw_only=True):
    """Why a person should look, or why there is no score. Its class name is stored: keep it."""

    question: str = ""  # empty if it concerns the whole submission

    def for_instructor(self) -> str:
        """The cause, and what to do about it."""
        raise NotImplementedError

    def for_student(self) -> str:
        return self.for_instructor()
