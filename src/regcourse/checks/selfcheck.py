"""The `check` and `summary` that students call in their notebooks."""

import sys
from typing import Any

from .selfcheck_cells import OWN_NAME, Cells
from .selfcheck_limits import TimeLimits
from .selfcheck_round import Round, State
from .selfcheck_sheet import Sheet
from .selfcheck_summary import show_summary
from .verdict import Failed


class SelfChecks:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells

    def check(self, name: str, part: str = "") -> None:
        """Try an answer on the visible examples, and explain the first that fails."""
        questions = list(self._cells.sheet.examples)
        if name not in questions:
            known = ", ".join(f'"{question}"' for question in questions)
            raise Failed(f"No question is called {name!r}. Try one of these, in quotes: {known}.")
        tried = Round(self._cells)
        report = tried.report(name, part)
        print(tried.tried(name).printed, end="")
        if report.state in (State.FAILS, State.WAITS):
            raise Failed(report.text)
        print(report.state.value, f"{name} ({part})" if part else name, report.text)

    def summary(self) -> None:
        """List every question, and say which pass their visible checks."""
        show_summary(self._cells)


def start(sheet: Sheet, namespace: dict[str, Any]) -> Any:
    """Gives `check` and `summary` for the notebook that has this namespace."""
    cells = Cells(sheet, namespace, TimeLimits(namespace, sheet.call_seconds, sheet.cell_seconds))
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and shell.user_ns is namespace:
        cells.attach(shell)
    checks = namespace[OWN_NAME] = SelfChecks(cells)
    print("The self-checks are ready.")
    return checks.check, checks.summary
