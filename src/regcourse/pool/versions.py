"""What must be the same on every machine that grades a class."""

import hashlib
import sys
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from regcourse.errors import CourseError

T = TypeVar("T")
LIBRARIES = ("numpy", "pandas", "scipy", "matplotlib", "scikit-learn")
ADVICE = "Install the same versions on every machine, start the workers again, and grade again."


def feature_release(number: str) -> str:
    return ".".join(number.split(".")[:2])


@cache
def versions_here() -> dict[str, str]:
    """regcourse goes by its code, since its number stays the same between releases."""
    package = Path(__file__).parents[1]
    code = sorted(path.read_text("utf-8") for path in package.rglob("*.py"))
    return {
        "regcourse": hashlib.sha256("".join(code).encode()).hexdigest()[:8],
        "python": feature_release(sys.version),
        **{name: feature_release(version(name)) for name in LIBRARIES},
    }


def require_same(ours: Mapping[str, str], theirs: Mapping[str, str], machine: str) -> None:
    if differences := [
        f"{name} {theirs.get(name)} (here: {ours[name]})"
        for name in ours
        if ours[name] != theirs.get(name)
    ]:
        raise CourseError(f"Grading stopped: {machine} has {', '.join(differences)}. {ADVICE}")


def call_if_same(ours: Mapping[str, str], task: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """Runs on a worker, which may have joined after the others were checked."""
    require_same(ours, versions_here(), "a worker")
    return task(*args, **kwargs)
