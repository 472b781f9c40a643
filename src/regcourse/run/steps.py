"""A program for the student's process. Each step gets one reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from regcourse.checks.case import Request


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
    muted: bool = False  # nobody will see its outputs, so its figures are not drawn


@dataclass(eq=False)
class SetNames:
    values: dict[str, Any]


@dataclass(eq=False)
class Inspect:
    """After an answer's calls: which of the notebook's arrays and helpers it relied on."""

    name: str


@dataclass(eq=False)
class Call:
    name: str
    part: str
    request: Request
    uses: frozenset[str] = frozenset()  # the other answers that this one calls


Step = RunCell | SetNames | Inspect | Call


class Helper(NamedTuple):
    """A function or class of the model solution that takes the place of the student's."""

    name: str
    ranks: tuple[int, ...] = ()  # of the array that each argument is, or 0
    by_rows: bool = False  # the student's version takes many rows in one call


class Loan(NamedTuple):
    """The model solution runs in a process of its own, the lender, and never in the student's."""

    program: Sequence[Step]  # that defines the helpers there
    helpers: Sequence[Helper]
    files: dict[str, bytes]


class Link(NamedTuple):
    """Where a student's process and its lender meet, before either is confined."""

    address: str | None  # None lets the lender choose
    key: bytes
    helpers: Sequence[Helper]
    is_lender: bool
