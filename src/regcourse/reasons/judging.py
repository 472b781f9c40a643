"""Reasons to think that points were lost to something other than a wrong answer."""

from regcourse.reasons.base import Reason


class NotThereDuringGrading(Reason, frozen=True):
    error: str

    def for_instructor(self) -> str:
        return (
            f"{self.question} lost points, and its code uses something that is not there during "
            f"grading ({self.error})."
        )

    def for_student(self) -> str:
        return f"{self.question} uses something that is not there during grading ({self.error})."


class OtherVersions(Reason, frozen=True):
    uses: str
    error: str

    def for_instructor(self) -> str:
        return (
            f"{self.question} lost points for using {self.uses}, which works on other versions "
            f"than grading has, such as Colab's ({self.error})."
        )

    def for_student(self) -> str:
        return (
            f"{self.question} uses {self.uses}. That may have run for you, but not on the "
            f"versions that grading has ({self.error})."
        )


class PassedForStudent(Reason, frozen=True):
    error: str

    def for_instructor(self) -> str:
        return (
            f"{self.question} lost points to an error ({self.error}), but the notebook's saved "
            "output shows it passing its self-checks."
        )

    def for_student(self) -> str:
        return f"{self.question} passed its self-checks for you, but here it gave {self.error}."


class NotCarriedThrough(Reason, frozen=True):
    helper: str

    def for_instructor(self) -> str:
        return (
            f"{self.question} lost points, perhaps only to a slip in {self.helper}. It calls that "
            "with arguments that the model solution does not take, so no right version could "
            "take its place."
        )

    def for_student(self) -> str:
        return f"{self.question} may have lost points only because of a slip in {self.helper}."


class CodeInTextCell(Reason, frozen=True):
    def for_instructor(self) -> str:
        return f"{self.question} lost points, but a text cell holds code for it, which never runs."

    def for_student(self) -> str:
        return f"Your code for {self.question} is in a text cell, where it never runs."


class TestComplained(Reason, frozen=True):
    def for_instructor(self) -> str:
        return f"{self.question}: The test wrote to standard error, which counts as a failure."

    def for_student(self) -> str:
        return f"{self.question} gave a warning while it was tested."


class EarlierCellStopped(Reason, frozen=True):
    def for_instructor(self) -> str:
        return f"{self.question} lost points, and an earlier cell had to be stopped."

    def for_student(self) -> str:
        return f"A cell had to be stopped before {self.question} was tested."


class OutOfTime(Reason, frozen=True):
    def for_instructor(self) -> str:
        return "The notebook ran out of time before all of it had run."


class OurFault(Reason, frozen=True):
    """The grader or the course's tests failed. Such work is graded again on the next run."""

    explanation: str

    def for_instructor(self) -> str:
        return self.explanation

    def for_student(self) -> str:
        return "Grading did not finish, through no fault of your work. It will be graded again."


JudgingReason = (
    NotThereDuringGrading
    | OtherVersions
    | PassedForStudent
    | NotCarriedThrough
    | CodeInTextCell
    | TestComplained
    | EarlierCellStopped
    | OutOfTime
    | OurFault
)
