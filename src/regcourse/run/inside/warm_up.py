"""Runs the topics' code as cells, and leaves no trace of it for a notebook to find."""

from regcourse.run.inside.outputs import OUTPUTS
from regcourse.run.inside.shell import Shell
from regcourse.run.inside.shortcuts.estimators import shorten_estimators_checks
from regcourse.run.steps import RunCell
from regcourse.run.topics import SMALL_DATA, TOPICS


def warm_up(shell: Shell, topics: list[str]) -> None:
    names, cells_run, room = dict(shell.user_ns), shell.cells_run, OUTPUTS.notebook_room
    for topic in topics:
        # An error is left for the notebook that needs this library to meet, and to report.
        shell.run_step(RunCell(f"import numpy as np\n{SMALL_DATA}{TOPICS[topic].code}"))
    if "sklearn" in topics:
        shorten_estimators_checks()
    shell.user_ns.clear()
    shell.user_ns.update(names)
    shell.cells_run, OUTPUTS.notebook_room = cells_run, room
