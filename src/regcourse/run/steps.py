"""The steps of a program for the student's process. Each gets one reply."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any


class Extent(IntEnum):
    """How much of a cell runs. A cell that had to be stopped runs again with less."""

    NOTHING = 0
    FUNCTIONS = 1  # imports, functions and classes
    DEFINITIONS = 2  # and constants
    EVERYTHING = 3


@dataclass(eq=False)
class RunCell:
    source: str
    extent: Extent = Extent.EVERYTHING
    without: frozenset[str] = frozenset()  # names whose definitions are left out
    is_test: bool = False


@dataclass(eq=False)
class Inspect:
    """Asks which of the notebook's functions and arrays an answer uses."""

    name: str


@dataclass(eq=False)
class Call:
    name: str
    part: str
    code: str
    inputs: dict[str, Any]
    from_scratch: bool


Step = RunCell | Inspect | Call
