"""Pins students' libraries to the versions that grade, so that what runs for them runs here."""

import re
import sys
from importlib.metadata import PackageNotFoundError, version

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
# Always pinned: scikit-learn brings SciPy, and students may call it.
LIBRARIES = ["numpy", "pandas", "scipy", "matplotlib", "seaborn", "scikit-learn"]
EDITORS = ["jupyterlab", "notebook", "ipywidgets", "pip"]  # no answer depends on their versions
_DEPENDENCY = re.compile(
    r"""(?m)^(?P<bullet>[ \t]*- +)["']?(?P<name>[A-Za-z][\w.-]*)"""
    r"""(?: *[<>=!~\d][^#\n"':]*?)?["']?(?=[ \t]*(?:#|$))"""
)


def _installed(name: str) -> str:
    """conda-forge's `matplotlib-base` is `matplotlib` without Qt."""
    try:
        return version(name.removesuffix("-base")).partition("+")[0]
    except PackageNotFoundError:
        return ""


def _pinned(line: re.Match[str]) -> str:
    bullet, name = line["bullet"], line["name"]
    if name == "python":
        return f"{bullet}python={PYTHON}"
    if name in EDITORS or not _installed(name):
        return line[0]
    return f"{bullet}{name}=={_installed(name)}"


def pinned_environment(text: str) -> str:
    """A conda environment file, with what it lists pinned."""
    before, heading, dependencies = text.partition("dependencies:")
    return before + heading + _DEPENDENCY.sub(_pinned, dependencies)


def requirements(environment: str) -> str:
    """The same for pip."""
    listed = _DEPENDENCY.finditer(environment.partition("dependencies:")[2])
    names = dict.fromkeys([*LIBRARIES, *(line["name"].removesuffix("-base") for line in listed)])
    pins = [
        f"{name}=={_installed(name)}" for name in names if name not in EDITORS and _installed(name)
    ]
    header = f"# The versions that your work is graded with, on Python {PYTHON}."
    return "\n".join([header, *pins, "jupyterlab", "ipywidgets", ""])
