"""Who has what open, so that no two markers are handed the same work."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

# An open page renews its claim. Browsers let a tab in the background do so once a minute.
LASTS_SECONDS = 150
DECISIONS = ""  # in place of a question: the queue of decisions


@dataclass(frozen=True)
class Visitor:
    tab: str
    name: str


@dataclass(frozen=True)
class _Claim:
    name: str
    question: str
    student: str
    until: float


class Claims:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._by_tab: dict[str, _Claim] = {}

    def take(self, visitor: Visitor, question: str, student: str) -> None:
        until = self._clock() + LASTS_SECONDS
        self._by_tab[visitor.tab] = _Claim(visitor.name, question, student, until)

    def release(self, visitor: Visitor) -> None:
        self._by_tab.pop(visitor.tab, None)

    def of_others(self, visitor: Visitor, question: str) -> dict[str, str]:
        """The marker's name, by student."""
        now = self._clock()
        return {
            claim.student: claim.name
            for tab, claim in self._by_tab.items()
            if tab != visitor.tab and claim.question == question and claim.until > now
        }
