"""Runs a few lines as a student's cell."""

import textwrap

from regcourse.checks.outcome import Stopped
from regcourse.isolation.sandbox import Sandbox
from regcourse.run.steps import RunCell
from regcourse.run.supervise import run_program
from regcourse.settings.limits import Limits


def reply(source, *secrets, confined=True, files=None):
    step = RunCell(f"import os, socket, subprocess\n{textwrap.dedent(source)}")
    sandbox = Sandbox(Limits(cell_seconds=30), confined, tuple(map(str, secrets)))
    return run_program([step], files or {}, sandbox).replies[step]


def problem(source, *secrets, **options):
    """What the cell raised, or why it was stopped. Empty if it ran."""
    found = reply(source, *secrets, **options)
    return repr(found) if isinstance(found, Stopped) else repr(found.raised or "").strip("'")


def printed(source, *secrets):
    return reply(source, *secrets).outputs[0]["text"].strip()
