"""Runs a notebook's cells as Jupyter would: magics and rich output work, the terminal does not."""

import ast
import io
import linecache
import re
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from traitlets.config import Config

from regcourse.checks.outcome import raised
from regcourse.run.inside import figures
from regcourse.run.inside.definitions import run_definitions
from regcourse.run.inside.outputs import CELL_FILE, KEPT, OUTPUTS, Stream
from regcourse.run.inside.stand_in import StandIn
from regcourse.run.replies import CellRan
from regcourse.run.steps import Extent, RunCell


class Publisher(DisplayPublisher):
    def publish(self, data: Any, *_: Any, **__: Any) -> None:
        OUTPUTS.show(data)

    def clear_output(self, wait: bool = False) -> None:
        OUTPUTS.items.clear()


class Shell(InteractiveShell):
    cells_run = 0
    stand_ins: Sequence[StandIn] = ()
    compile: Any
    display_formatter: Any

    def system(self, command: str) -> None:
        print("Shell commands and installs do not run during grading.")

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        return None, "inline"

    def run_step(self, cell: RunCell) -> CellRan:
        self.reset_streams(muted=cell.muted or cell.extent < Extent.EVERYTHING)
        self.cells_run += 1
        file = f"{CELL_FILE}{self.cells_run}>"
        reply = CellRan()
        statements: Iterator[ast.stmt] = iter(())

        def run(statement: ast.stmt) -> None:
            exec(self.compile(ast.Module([statement], []), file, "exec"), self.user_ns)
            self.place_stand_ins()

        self.place_stand_ins()
        try:
            body = self._parse(cell, file)
            statements = iter(body)
            for statement in statements if cell.extent == Extent.EVERYTHING else ():
                if statement is body[-1] and isinstance(statement, ast.Expr):
                    code = self.compile(ast.Expression(statement.value), file, "eval")
                    reply.result = self._display(eval(code, self.user_ns), cell)
                else:
                    run(statement)
            figures.show()
        except BaseException as error:
            reply.raised, reply.lines = raised(error), _lines(error, file if cell.is_test else "")
            reply.test_line = _last_line(error, file) if cell.is_test else 0
            with suppress(Exception):
                figures.show()
        if not cell.is_test:
            extent = min(cell.extent, Extent.DEFINITIONS)
            run_definitions(statements, extent, cell.without, self.user_ns, run)
            with suppress(Exception):  # a definition's empty figure would show under the next cell
                plt.close("all")
        reply.outputs, reply.complained = OUTPUTS.items, OUTPUTS.complained
        return reply

    def place_stand_ins(self) -> None:
        for stand_in in self.stand_ins:
            stand_in.take_place(self.user_ns)

    def reset_streams(self, muted: bool) -> None:
        OUTPUTS.start(muted)
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), Stream("stdout"), Stream("stderr")

    def _parse(self, cell: RunCell, file: str) -> list[ast.stmt]:
        source = re.sub(r"\A\s*%%(time|capture)\b.*", "", cell.source)
        try:
            tree = ast.parse(source, file)
        except SyntaxError:
            # A fresh look for magics, without any transformer that a cell has added.
            source = self.input_transformer_manager.transform_cell(source)
            tree = ast.parse(source, file)
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        return tree.body

    def _display(self, value: Any, cell: RunCell) -> bool | float | None:
        if value is None or cell.source.rstrip().endswith(";"):
            return None
        shown_anyway = isinstance(value, Figure) and plt.get_fignums()
        if not shown_anyway and not OUTPUTS.full:
            OUTPUTS.show(self.display_formatter.format(value, include=KEPT)[0])
        value = value.item() if isinstance(value, np.number | np.bool_) else value
        return value if isinstance(value, int | float) and abs(value) != np.inf else None


def _last_line(error: BaseException, file: str) -> int:
    frames = traceback.walk_tb(error.__traceback__)
    numbers = [number for frame, number in frames if frame.f_code.co_filename == file]
    return numbers[-1] if numbers else getattr(error, "lineno", None) or 0


def _lines(error: BaseException, hidden_file: str) -> list[str]:
    lines = [
        f"line {number}: {linecache.getline(file, number).strip()[:200]}"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if (file := frame.f_code.co_filename).startswith(CELL_FILE) and file != hidden_file
    ]
    if isinstance(error, SyntaxError) and not hidden_file:
        lines.append(f"line {error.lineno}: {(error.text or '').strip()[:200]}")
    return [*dict.fromkeys(lines)][-5:]


def _show_warning(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
    OUTPUTS.write("stderr", f"{category.__name__}: {message}\n")


def make_shell() -> Shell:
    config = Config(
        {"HistoryManager": {"enabled": False}, "InteractiveShell": {"xmode": "Minimal"}}
    )
    shell: Shell = Shell.instance(config=config, display_pub_class=Publisher)
    shell.display_formatter.formatters["image/png"].for_type(Figure, figures.png)
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    shell.builtin_trap.activate()
    warnings.showwarning = _show_warning
    return shell
