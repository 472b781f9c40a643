"""Stops code that does not end, in a student's own kernel.

A second thread looks at the running one now and then, and raises an exception inside it. That
needs no signal, so it works on Windows, and no tracing, so right answers run at full speed.
"""

import ast
import ctypes
import linecache
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .outcome import Outcome, Stopped

TICK = 0.03
# A loop that was stopped once gets this long, so that Run All does not wait for it at every turn.
AGAIN_IN_A_CHECK = 0.1
AGAIN_IN_A_CELL = 1.0
ENDLESS = "Can that loop end? Something in it has to change its condition."
_NOT_THE_STUDENTS_TIME = re.compile(r"importlib\._bootstrap|pydevd|[/\\]bdb\.py")


class TooLong(BaseException):
    """Not an Exception, so that `except Exception` in the loop does not swallow it."""

    message = ""

    def __str__(self) -> str:
        return self.message

    def _render_traceback_(self) -> list[str]:
        return self.message.splitlines()


class Spot(NamedTuple):
    """One call of a notebook's function, and the `while` loop that it is in."""

    frame: FrameType
    loop: int  # the line of its `while`, or 0

    def __str__(self) -> str:
        code, number = self.frame.f_code, self.loop or self.frame.f_lineno
        name = "this cell" if code.co_name == "<module>" else f"`{code.co_qualname}`"
        line = linecache.getline(code.co_filename, number).strip()[:100]
        return f"in {name} at line {number}" + (f", `{line}`" if line else "")


@lru_cache(maxsize=64)
def _loops(source: str) -> list[range]:
    with suppress(SyntaxError):
        loops = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.While)]
        return sorted((range(n.lineno, (n.end_lineno or 0) + 1) for n in loops), key=min)
    return []


def _spots(frames: list[FrameType], namespace: dict[str, Any]) -> list[Spot]:
    """Outermost first."""
    spots = []
    for frame in reversed(frames):
        if frame.f_globals is namespace:
            loops = _loops("".join(linecache.getlines(frame.f_code.co_filename)))
            inside = [loop.start for loop in loops if frame.f_lineno in loop]
            inside = [line for line in inside if line >= frame.f_code.co_firstlineno]
            spots += [Spot(frame, line) for line in [0, *inside]]
    return spots


# Given the seconds spent in all, and in each spot so far, says why to stop; "" lets it run.
Judge = Callable[[float, dict[Spot, float]], str]


class Watch(threading.Thread):
    """Watches the thread that made it, leaving out the frames that are running by then."""

    def __init__(self, namespace: dict[str, Any], judge: Judge) -> None:
        super().__init__(daemon=True)
        self._namespace, self._judge, self._watched = namespace, judge, threading.get_ident()
        self._outside = {frame for frame, _ in traceback.walk_stack(sys._getframe())}
        self._done, self._raising = threading.Event(), threading.Lock()
        self.why = ""
        with suppress(RuntimeError):  # Python in a browser has no threads
            self.start()

    def run(self) -> None:
        spent, ages = 0.0, dict[Spot, float]()
        wall, cpu = time.monotonic(), time.process_time()
        while not self._done.wait(TICK):
            waited, worked = time.monotonic() - wall, time.process_time() - cpu
            wall, cpu = wall + waited, cpu + worked
            if (running := sys._current_frames().get(self._watched)) is None:
                return
            stack = traceback.walk_stack(running)
            frames = [frame for frame, _ in stack if frame not in self._outside]
            if any(_NOT_THE_STUDENTS_TIME.search(frame.f_code.co_filename) for frame in frames):
                continue
            # Time spent waiting counts for less, since a busy machine is not the student's fault.
            step = min(waited, max(worked, min(waited, 1) / 4))
            spent += step
            ages = {spot: ages.get(spot, 0) + step for spot in _spots(frames, self._namespace)}
            if why := self._judge(spent, ages):
                self._interrupt(why)

    def _interrupt(self, why: str) -> None:
        with self._raising:
            if not self._done.is_set():
                self.why = self.why or why
                self._set_exception(ctypes.py_object(type("TooLong", (TooLong,), {"message": why})))

    def _set_exception(self, kind: object) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._watched), kind)

    def finish(self) -> None:
        self._done.set()
        with self._raising:
            if self.why:  # one that has not arrived yet must not hit later code
                self._set_exception(None)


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
