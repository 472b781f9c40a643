"""Pins students' libraries to the versions that grade, so that what runs for them runs here."""

import re
import sys
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import yaml

from regcourse.errors import CourseError

ENVIRONMENT = "docs/students-environment.yml"
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
# Always pinned: scikit-learn brings SciPy, and students may call it.
LIBRARIES = ["numpy", "pandas", "scipy", "matplotlib", "seaborn", "scikit-learn"]
EDITORS = ["jupyterlab", "notebook", "ipywidgets", "pip"]  # no answer depends on their versions
_HEADER = f"# The versions that your work is graded with, on Python {PYTHON}.\n"


def _name(dependency: str) -> str:
    """On PyPI: conda-forge's `matplotlib-base` is `matplotlib` without Qt."""
    return re.split(r"[^\w.-]", dependency.rpartition("::")[2].strip())[0].removesuffix("-base")


def _pin(dependency: str) -> str:
    """Empty for an editor, and for what is no installed Python package."""
    name = _name(dependency)
    try:
        return f"{name}=={version(name).partition('+')[0]}" if name and name not in EDITORS else ""
    except PackageNotFoundError:
        return ""


def _read(text: str) -> tuple[dict[str, Any], list[str], list[str]]:
    """The file, and what it asks of conda and of pip."""
    try:
        file = dict(yaml.safe_load(text) or {})
        listed = file.get("dependencies") or []
        from_pip = [str(p) for item in listed if isinstance(item, dict) for p in item["pip"]]
    except (yaml.YAMLError, ValueError, TypeError, KeyError) as error:
        problem = " ".join(str(error).split())
        raise CourseError(f"{ENVIRONMENT} is not a conda environment file: {problem}") from error
    return file, [item for item in listed if isinstance(item, str)], from_pip


def _for_pip(from_conda: list[str], from_pip: list[str]) -> list[str]:
    pins = [*filter(None, map(_pin, [*LIBRARIES, *from_conda]))]
    return list(dict.fromkeys([*pins, *(_pin(item) or item for item in from_pip)]))


def pinned_environment(text: str) -> str:
    """The pins go to pip, since conda-forge lacks some of the versions that PyPI has."""
    file, from_conda, from_pip = _read(text)
    kept = [item for item in from_conda if not _pin(item) and _name(item) not in ("python", "pip")]
    pinned = {"pip": _for_pip(from_conda, from_pip)}
    file["dependencies"] = [f"python={PYTHON}", *kept, "pip", pinned]
    return _HEADER + str(yaml.safe_dump(file, sort_keys=False))


def requirements(environment: str) -> str:
    """The same, for pip alone."""
    _, from_conda, from_pip = _read(environment)
    return _HEADER + "\n".join([*_for_pip(from_conda, from_pip), "jupyterlab", "ipywidgets", ""])
