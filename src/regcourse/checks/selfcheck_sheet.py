"""What the self-checks know about one notebook. All of it is released to students."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .case import Case


class Examples(NamedTuple):
    """The visible side of one question."""

    cases: list[Case]
    known: Callable[[], Sequence[Any]]  # what known mistakes do on the cases
    binds: tuple[str, ...]  # the names that the answer sets


class Entry(NamedTuple):
    """A line of the summary."""

    name: str
    points: float
    by_hand: bool = False


class Sheet(NamedTuple):
    entries: list[Entry]  # every question, in the notebook's order
    examples: dict[str, Examples]  # of those that can be checked
    given: list[int]  # the fingerprints of the code cells that are not the student's to write
    call_seconds: float
    cell_seconds: float


def fingerprint(source: str) -> int:
    return zlib.crc32("".join(source.split()).encode(errors="replace"))
