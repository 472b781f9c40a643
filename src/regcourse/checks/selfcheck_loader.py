"""Imports this package from text, inside a student's notebook. It is run by `exec`, alone."""

import importlib
import importlib.abc
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGE = "_self_checks"
OLDEST_PYTHON = (3, 11)


class NotReady(Exception):
    """Shown as its message alone: a traceback would print the whole packed cell."""

    def _render_traceback_(self) -> list[str]:
        return [f"The self-checks need {self}. Set up as the README says, and run this cell again."]


class _FromText(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, modules: dict[str, str]) -> None:
        self.sources = {f"{PACKAGE}.{name}": source for name, source in modules.items()}
        self.sources[PACKAGE] = modules["__init__"]

    def find_spec(self, fullname: str, *_: object) -> ModuleSpec | None:
        if fullname not in self.sources:
            return None
        return ModuleSpec(fullname, self, is_package=fullname == PACKAGE)

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.sources[module.__name__], "<self-checks>", "exec"), vars(module))


def load(modules: dict[str, str]) -> Any:
    """The notebook's Sheet. Another notebook's checks may have been loaded in this kernel."""
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    sys.meta_path.insert(0, _FromText(modules))
    return importlib.import_module(f"{PACKAGE}.this_notebook").SHEET


def start(modules: dict[str, str], namespace: dict[str, Any]) -> Any:
    """`check` and `summary`."""
    if sys.version_info[:2] < OLDEST_PYTHON:
        raise NotReady(f"Python 3.{OLDEST_PYTHON[1]} or later")
    try:
        sheet = load(modules)
    except ModuleNotFoundError as error:
        raise NotReady(f"the package {error.name}") from None
    return importlib.import_module(f"{PACKAGE}.selfcheck").start(sheet, namespace)
