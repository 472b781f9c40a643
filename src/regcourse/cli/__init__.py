"""The `regcourse` command. Each command imports what it needs, so that the others start fast."""

import atexit
import gc
import io
import os
import sys
import warnings

import typer

from regcourse.cli import (
    build,
    demo,
    export,
    feedback,
    grade,
    gradescope,
    init,
    mark,
    report,
    status,
    verify,
)
from regcourse.errors import CourseError
from regcourse.isolation.process import ONE_THREAD
from regcourse.terminal import err

app = typer.Typer(
    help="Release, grade and give feedback on the course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(init.init)
app.command()(demo.demo)
app.command()(build.build)
app.command()(verify.verify)
app.command()(grade.grade)
app.command()(mark.mark)
app.command()(feedback.feedback)
app.command()(export.export)
app.command()(report.report)
app.command()(status.status)
app.command()(gradescope.gradescope)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # on Windows they may be cp1252, which has no ✓
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    gc.set_threshold(50_000)  # most of what a command makes lives until it ends
    atexit.register(gc.freeze)  # and is not worth collecting then
    for name, value in ONE_THREAD.items():  # idle threads would spin on the students' cores
        os.environ.setdefault(name, value)
    # jsonschema spends over a second loading this, for a format that notebooks do not use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    for from_students_work in (RuntimeWarning, SyntaxWarning):
        warnings.simplefilter("ignore", from_students_work)
    try:
        app()
    except (CourseError, OSError) as error:
        err.print(f"Error: {error}", style="red")
        sys.exit(1)
