"""Run nbval in strict mode on a notebook that is alone in a folder, as a student's copy may be."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat

SANITIZER = Path(__file__).parent / "sanitize.cfg"


def nbval(notebook, folder):
    """Return the finished pytest process, which has one test for each code cell."""
    nbformat.write(notebook, folder / "lecture.ipynb")
    environment = os.environ | {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "IPYTHONDIR": str(folder / "ipython"),  # No personal start-up files.
        "OMP_NUM_THREADS": "1",
    }
    environment.pop("PYTEST_ADDOPTS", None)
    options = ["--nbval", "--nbval-current-env", f"--nbval-sanitize-with={SANITIZER}"]
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "--color=no", *options],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
