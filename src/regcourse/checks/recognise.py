"""Finds the known mistake, or the two slips, that an answer behaves like."""

from collections.abc import Sequence
from typing import NamedTuple

from .outcome import Outcome


class Known(NamedTuple):
    """What a known mistake does, or two slips together. It holds no code."""

    hints: tuple[str, ...]
    outcomes: Sequence[Outcome | None]  # one for each case; None where there is nothing to match
    symptom: tuple[int, ...] = ()  # the cases that it fails, if its hint names only those
