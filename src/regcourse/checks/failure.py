"""Why an answer failed a test."""

from dataclasses import dataclass
from enum import Enum


class Cause(Enum):
    BLANK = "blank"  # the stub is untouched
    UNDEFINED = "undefined"  # nothing has the answer's name
    LIBRARY = "library"  # a from-scratch answer handed its work over
    STOPPED = "stopped"  # it passed a limit
    RAISED = "raised"
    CHANGED = "changed"  # it changed an argument
    WRONG = "wrong"  # its result
    COMPLAINED = "complained"  # an inline test wrote to standard error


@dataclass(frozen=True)
class Failure:
    cause: Cause
    problem: str  # the end of a sentence that starts with the call, or a whole one
    hint: str = ""  # only for a recognised mistake
    call: str = ""
    inputs: str = ""  # lines that set the call's arguments, where they do not fit in it

    @property
    def message(self) -> str:
        return f"{self.inputs}\n{self.call} {self.problem}".strip()
