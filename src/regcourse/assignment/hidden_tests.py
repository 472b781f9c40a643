"""Reads the files of grader_tests/ that one assignment's grades depend on. It imports little."""

import re
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path

from regcourse.course import TESTS_FOLDER

LITTER = [".*", "__pycache__", "*.pyc", "*~"]
_RELATIVE_IMPORT = re.compile(rb"from\s+\.+(\w+|\s+import\s+(?:\([^)]*|.*))")


def has_hidden_tests(root: Path, assignment: str) -> bool:
    folder = root / TESTS_FOLDER
    return (folder / f"{assignment}.py").exists() or (folder / assignment / "__init__.py").exists()


def _names_imported(code: bytes) -> list[str]:
    imports = b" ".join(_RELATIVE_IMPORT.findall(code))
    return re.findall(r"\w+", imports.decode(errors="replace"))


def read_test_sources(root: Path, assignment: str) -> dict[str, bytes]:
    """The assignment's module or package, those that its imports lead to, and every data file.

    The keys are paths inside grader_tests/, such as "ps1_metrics/scores.py". Another assignment's
    code is left out, so that editing it regrades nobody here.
    """
    if not has_hidden_tests(root, assignment):
        return {}
    folder = root / TESTS_FOLDER
    sources: dict[str, bytes] = {}
    code: dict[str, list[str]] = defaultdict(list)  # by top-level module or package
    for path in folder.rglob("*"):
        inside = path.relative_to(folder)
        if not path.is_file() or any(fnmatch(p, litter) for p in inside.parts for litter in LITTER):
            continue
        if path.suffix == ".py":
            code[inside.parts[0].removesuffix(".py")].append(inside.as_posix())
        else:
            sources[inside.as_posix()] = path.read_bytes()
    waiting = [assignment, "__init__"]
    while waiting:
        for name in code.pop(waiting.pop(), []):
            sources[name] = (folder / name).read_bytes()
            waiting += _names_imported(sources[name])
    return dict(sorted(sources.items()))
