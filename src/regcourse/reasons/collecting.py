"""Reasons that come from a download or from the files handed in."""

from regcourse.reasons.base import Reason

MAY_BE_LATE = "We could not tell when this was handed in, so your instructor will check."


class NothingToGrade(Reason, frozen=True):
    explanation: str  # a Refusal's, which is written to be forwarded

    def for_instructor(self) -> str:
        return self.explanation


class DamagedReceipt(Reason, frozen=True):
    def for_instructor(self) -> str:
        return "Its .receipt.json is damaged. Grade from the download again."

    def for_student(self) -> str:
        return MAY_BE_LATE


class UnreadableTime(Reason, frozen=True):
    text: str
    place: str  # such as "timestamp.txt"

    def for_instructor(self) -> str:
        return (
            f"The time in {self.place}, {self.text!r}, cannot be read, so the work may be late. "
            "If it is, list the student under days_late in course.toml."
        )

    def for_student(self) -> str:
        return MAY_BE_LATE


class EarlierAttemptGraded(Reason, frozen=True):
    last: str  # both are times, as the LMS gives them
    graded: str

    def for_instructor(self) -> str:
        return (
            f"The last attempt ({self.last}) has no notebook, so the one of {self.graded} was "
            "graded."
        )


class Draft(Reason, frozen=True):
    def for_instructor(self) -> str:
        return (
            "Moodle lists this as a draft that was never submitted. Accept it to let it count: "
            "until then no grade goes into the worksheet."
        )

    def for_student(self) -> str:
        return "Moodle lists this as a draft that you never submitted."


class ChangedSinceDownload(Reason, frozen=True):
    changed: str  # the time that the worksheet gives

    def for_instructor(self) -> str:
        return (
            f"Moodle's worksheet says that this work was changed on {self.changed}, after the "
            "download was made. Download the submissions again, and grade them."
        )

    def for_student(self) -> str:
        return f"Your change of {self.changed} has not been graded yet."


class StoredProblem(Reason, frozen=True):
    """From a receipt of format 1, which kept only the words."""

    text: str

    def for_instructor(self) -> str:
        return self.text


ReceiptReason = (
    DamagedReceipt
    | UnreadableTime
    | EarlierAttemptGraded
    | Draft
    | ChangedSinceDownload
    | StoredProblem
)
CollectingReason = NothingToGrade | ReceiptReason
