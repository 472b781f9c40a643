"""What Gradescope must install so that it grades as this machine does."""

import re
from collections.abc import Iterable
from importlib import metadata

from regcourse.assignment.cells import is_code
from regcourse.assignment.model import Assignment

_IMPORT = re.compile(r"(?m)^[ \t]*(?:import|from)[ \t]+(\w+)")
_NAME = re.compile(r"[\w.-]+")
_OPTIONAL = re.compile(r";.*\bextra\b")


def requirements(assignment: Assignment, students_have: Iterable[str]) -> list[str]:
    """regcourse's own, with their conditions, and the packages that the course adds to them."""
    code = [c["source"] for t in assignment.templates for c in t.solved["cells"] if is_code(c)]
    for name, data in (assignment.test_sources | assignment.support).items():
        if name.endswith(".py"):
            code.append(data.decode(errors="replace"))
    packages = metadata.packages_distributions()
    imported = {p for module in _IMPORT.findall("\n".join(code)) for p in packages.get(module, [])}
    return sorted({*_needs("regcourse"), *students_have, *imported} - {"regcourse"})


def constraints(wanted: Iterable[str]) -> list[str]:
    """The version here of each, and of all that it needs. pip ignores those that Linux does not."""
    versions: dict[str, str] = {}
    waiting = list(wanted)
    while waiting:
        name = re.sub(r"[_.]", "-", _NAME.findall(waiting.pop())[0].lower())
        if name not in versions and (found := next(iter(metadata.distributions(name=name)), None)):
            versions[name] = found.version.partition("+")[0]
            waiting += _needs(name)
    return [f"{name}=={version}" for name, version in sorted(versions.items())]


def _needs(package: str) -> list[str]:
    return [line for line in metadata.requires(package) or [] if not _OPTIONAL.search(line)]
