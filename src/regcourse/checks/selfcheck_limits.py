"""When a check, or a cell, has run too long."""

from collections.abc import Callable
from types import CodeType
from typing import Any

from .outcome import Outcome, Stopped
from .selfcheck_watch import Spot, TooLong, Watch

# A loop that was stopped once gets this long, so that Run All does not wait for it at every turn.
AGAIN_IN_A_CHECK = 0.1
AGAIN_IN_A_CELL = 1.0
ENDLESS = "Can that loop end? Something in it has to change its condition."


def _seconds(amount: float) -> str:
    return f"{amount:g} second{'' if amount == 1 else 's'}"


class TimeLimits:
    def __init__(self, namespace: dict[str, Any], call_seconds: float, cell_seconds: float) -> None:
        self.namespace, self.call_seconds, self.cell_seconds = namespace, call_seconds, cell_seconds
        self._endless: dict[int, CodeType] = {}  # by id: running its cell again starts afresh
        self._checking = False

    def _known_endless(self, ages: dict[Spot, float], seconds: float) -> list[Spot]:
        known = [spot for spot in ages if id(spot.frame.f_code) in self._endless]
        return [spot for spot in known if ages[spot] >= seconds]

    def _remember(self, spot: Spot) -> None:
        self._endless[id(spot.frame.f_code)] = spot.frame.f_code

    def _judge_call(self, spent: float, ages: dict[Spot, float]) -> str:
        if again := self._known_endless(ages, AGAIN_IN_A_CHECK):
            return f"did not end, and was stopped {again[-1]}"
        if spent < self.call_seconds:
            return ""
        why = f"was stopped after {_seconds(self.call_seconds)}"
        if stuck := [spot for spot, age in ages.items() if age > spent / 2]:
            self._remember(stuck[-1])
            return f"{why}, {stuck[-1]}"
        return why

    def _judge_cell(self, _: float, ages: dict[Spot, float]) -> str:
        """Slow work of the student's own is left alone, unless it is one `while` loop."""
        if self._checking:
            return ""
        if again := self._known_endless(ages, AGAIN_IN_A_CELL):
            return f"Stopped {again[-1]}, which did not end earlier either."
        if stuck := [spot for spot, age in ages.items() if spot.loop and age >= self.cell_seconds]:
            self._remember(stuck[-1])
            limit = _seconds(self.cell_seconds)
            return f"Stopped after {limit}, as grading would, {stuck[-1]}.\n{ENDLESS}"
        return ""

    def call(self, attempt: Callable[[], Outcome]) -> Outcome:
        """Make one call of an answer."""
        self._checking = True
        watch = Watch(self.namespace, self._judge_call)
        try:
            try:
                outcome = attempt()
            finally:
                watch.finish()
        except TooLong:
            watch.finish()
        finally:
            self._checking = False
        # Also when a bare `except` in the answer caught the exception and went on.
        return Stopped(watch.why) if watch.why else outcome

    def watch_cell(self) -> Watch:
        return Watch(self.namespace, self._judge_cell)
