"""What an answer did on one case. Nothing here is a verdict."""

from dataclasses import dataclass
from typing import Any

from .versions import version_cause


@dataclass(frozen=True)
class Returned:
    value: Any  # as plain data
    changed: str = ""  # an argument that the answer changed
    library: str = ""  # that did a from-scratch answer's work


@dataclass(frozen=True)
class Raised:
    error: str  # the exception's class
    text: str = ""
    line: str = ""  # the student's last line that it passed through
    missing: str = ""  # the name, attribute or module that was not found
    library: str = ""
    version: str = ""  # what the code uses that other versions of the libraries allow

    def __str__(self) -> str:
        return f"{self.error}: {self.text}".removesuffix(": ")


@dataclass(frozen=True)
class Stopped:
    why: str  # the end of a sentence, such as "ended or crashed Python"


Outcome = Returned | Raised | Stopped


def raised(error: BaseException, line: str = "", library: str = "") -> Raised:
    text = error.msg if isinstance(error, SyntaxError) else error
    lookup = isinstance(error, NameError | AttributeError | ImportError)
    missing = str(getattr(error, "name", None) or "") if lookup else ""
    name = type(error).__name__[:100]
    return Raised(name, str(text)[:1000], line, missing[:200], library, version_cause(error))


def undefined(name: str) -> Raised:
    return Raised("NameError", f"name '{name}' is not defined", missing=name)
