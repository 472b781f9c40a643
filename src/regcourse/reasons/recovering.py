"""Doubts about which notebook counts."""

from regcourse.reasons.base import Reason


def quoted(path: str) -> str:
    return f"'{path[-80:]}'"


class MissingNotebook(Reason, frozen=True):
    notebook: str

    def for_instructor(self) -> str:
        return f"{self.notebook}.ipynb is missing, so its questions score 0."


class RivalCopies(Reason, frozen=True):
    graded: str
    other: str

    def for_instructor(self) -> str:
        return (
            f"There are different solved copies. {quoted(self.graded)} was graded, not "
            f"{quoted(self.other)}. Accept that, or remove the one that should not count."
        )

    def for_student(self) -> str:
        return (
            f"You handed in different solved copies. {quoted(self.graded)} was graded, not "
            f"{quoted(self.other)}."
        )


class UnfamiliarNotebook(Reason, frozen=True):
    path: str
    notebook: str

    def for_instructor(self) -> str:
        return f"{quoted(self.path)} has little in common with {self.notebook}.ipynb."


class DamagedFile(Reason, frozen=True):
    path: str
    damage: str

    def for_instructor(self) -> str:
        return f"{quoted(self.path)} {self.damage}, and was left out."


class NeverAsked(Reason, frozen=True):
    def for_instructor(self) -> str:
        return f"The notebook has no trace of {self.question}: it may be from an earlier release."

    def for_student(self) -> str:
        return f"The notebook that you handed in does not have the question {self.question}."


RecoveringReason = NeverAsked | MissingNotebook | RivalCopies | UnfamiliarNotebook | DamagedFile
