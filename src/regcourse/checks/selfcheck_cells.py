"""Follows the cells that a student runs, so that a check can lead to the one that failed."""

import ast
import linecache
import re
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from .selfcheck_limits import TimeLimits
from .selfcheck_sheet import Sheet, fingerprint
from .selfcheck_watch import TooLong, Watch
from .verdict import Failed

OWN_NAME = "_the_self_checks"  # in the notebook's namespace


@dataclass(frozen=True)
class Ran:
    source: str
    cell_id: str | None  # not every front end sends one
    number: int | None  # in the brackets beside it
    error: str = ""  # the exception's class
    problem: str = ""
    parsed: bool = True

    def __str__(self) -> str:
        opening = self.source.strip().partition("\n")[0][:60]
        number = f" [{self.number}]" if self.number else ""
        return f"Cell{number}, which starts `{opening}`, failed:\n{self.problem}"


def _problem(error: BaseException, namespace: dict[str, Any]) -> str:
    if isinstance(error, TooLong):
        return str(error)
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()[:100]
        return f"{type(error).__name__}: {error.msg}\nLine {error.lineno}: {line}"
    text = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            line = linecache.getline(frame.f_code.co_filename, number).strip()[:100]
            return f"{text}\nLine {number}: {line}"
    return text


def _sets(source: str, name: str) -> bool:
    """It reads code that does not parse, too."""
    return bool(
        re.search(rf"(?m)^(?:(?:def|class) +{name}\b|(?:\w+, *)*{name}(?:, *\w+)* *=(?!=))", source)
    )


class KeepChecks(ast.NodeTransformer):
    """Sends the notebook's own calls to the self-checks, whatever `check` and `summary` now are.

    Putting the names back would break an answer that uses its own `check`.
    """

    def __init__(self, namespace: dict[str, Any], questions: Collection[str]) -> None:
        self.namespace, self.questions = namespace, questions

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for line in node.body if OWN_NAME in self.namespace else []:
            call = line.value if isinstance(line, ast.Expr) else None
            if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
                continue
            first = getattr(call.args[0], "value", None) if call.args else None
            is_check = (
                call.func.id == "check" and isinstance(first, str) and first in self.questions
            )
            if is_check or ast.unparse(node) == "summary()":
                own = ast.Attribute(ast.Name(OWN_NAME, ast.Load()), call.func.id, ast.Load())
                call.func = ast.copy_location(own, call.func)
        return node


class Cells:
    """Outside IPython it is never attached, and knows of no cell."""

    def __init__(self, sheet: Sheet, namespace: dict[str, Any], limits: TimeLimits) -> None:
        self.sheet, self.namespace, self.limits = sheet, namespace, limits
        self.failed: dict[str, Ran] = {}  # those whose last run failed
        self.setting: dict[str, Ran] = {}  # the last one run that is meant to set each answer
        self._watch: Watch | None = None
        self._interrupted = False
        self._undo: list[Callable[[], object]] = []

    def attach(self, shell: Any) -> None:
        if earlier := getattr(shell, OWN_NAME, None):
            earlier.detach()
        setattr(shell, OWN_NAME, self)
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        keep = KeepChecks(self.namespace, self.sheet.examples)
        shell.ast_transformers.append(keep)
        self._undo += [
            lambda: shell.events.unregister("pre_run_cell", self._before),
            lambda: shell.events.unregister("post_run_cell", self._after),
            lambda: shell.ast_transformers.remove(keep),
        ]
        self._go_on_after_errors(getattr(shell, "kernel", None))
        # The set-up cell has run already.
        if shell.last_execution_result is not None:
            self._after(shell.last_execution_result)

    def detach(self) -> None:
        self._finish_watch()
        while self._undo:
            self._undo.pop()()

    def _go_on_after_errors(self, kernel: Any) -> None:
        """After an error ipykernel drops the rest of Run All, and with it the summary.

        A tag prevents that for the notebook's own cells, but a student's new cells have none, and
        ipykernel has no setting for it. The Stop button still ends the run.
        """
        if abort := getattr(kernel, "_abort_queues", None):
            kernel._abort_queues = lambda *given: abort(*given) if self._interrupted else None
            self._undo.append(lambda: setattr(kernel, "_abort_queues", abort))

    def _finish_watch(self) -> None:
        if self._watch:
            self._watch.finish()

    def _before(self, info: Any) -> None:
        self._finish_watch()
        self._watch = self.limits.watch_cell()

    def _after(self, result: Any) -> None:
        self._finish_watch()
        if result is None or result.info is None:
            return
        error = result.error_before_exec or result.error_in_exec
        self._interrupted = isinstance(error, KeyboardInterrupt)
        ran = Ran(
            result.info.raw_cell,
            getattr(result.info, "cell_id", None),
            result.execution_count,
            type(error).__name__ if error else "",
            _problem(error, self.namespace) if error else "",
            parsed=not result.error_before_exec,
        )
        self.failed.pop(ran.cell_id or ran.source, None)
        for name, examples in self.sheet.examples.items():
            if any(_sets(ran.source, bind) for bind in examples.binds):
                self._note_setting(name, ran)
        if error and not isinstance(error, Failed | NotImplementedError):
            self.failed[ran.cell_id or ran.source] = ran

    def _note_setting(self, name: str, ran: Ran) -> None:
        earlier = self.setting.get(name)
        if earlier and not earlier.cell_id:  # then this is most likely the same cell, edited
            self.failed.pop(earlier.source, None)
        # A broken scratch copy does not replace an answer that works.
        if ran.parsed or not earlier or earlier.error or earlier.cell_id == ran.cell_id:
            self.setting[name] = ran

    def is_given(self, ran: Ran) -> bool:
        return fingerprint(ran.source) in self.sheet.given
