"""`regcourse demo`."""

import tempfile
from pathlib import Path
from typing import Annotated

from typer import Argument


def demo(
    folder: Annotated[
        Path | None, Argument(help="A new folder. By default, a temporary one.")
    ] = None,
) -> None:
    """Grade a synthetic class in a scratch course, with feedback, grades and reports."""
    from regcourse.demo.tour import run_demo

    run_demo(folder or Path(tempfile.mkdtemp(prefix="regcourse-demo-")))
