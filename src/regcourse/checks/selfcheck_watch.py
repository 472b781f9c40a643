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
from types import FrameType
from typing import Any, NamedTuple

TICK = 0.03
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
        self._tracer = sys.gettrace()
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
                kind = (
                    self._insistent() if self.why else type("TooLong", (TooLong,), {"message": why})
                )
                self.why = self.why or why
                thread = ctypes.c_ulong(self._watched)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(kind))

    def _insistent(self) -> type[TooLong]:
        """For a loop whose bare `except` caught the first exception: this one is raised again
        from inside the handler. Its `__init__` runs in the watched thread, so it can trace that."""
        watch = self

        def raise_again(frame: FrameType, event: str, _: object) -> Any:
            if event == "line":  # any earlier event is still inside the `try`
                raise Insistent
            return raise_again

        class Insistent(TooLong):
            message = watch.why

            def __init__(self) -> None:
                sys.settrace(lambda *_: None)
                for frame, _ in traceback.walk_stack(sys._getframe()):
                    if frame.f_globals is watch._namespace and frame not in watch._outside:
                        frame.f_trace = raise_again

        return Insistent

    def finish(self) -> None:
        self._done.set()
        with self._raising:
            # An exception that is under way arrives here. It must not be withdrawn: Python 3.11
            # would go on waiting for it, and hang in the next function that it traces.
            pass
        if self.why:
            sys.settrace(self._tracer)
