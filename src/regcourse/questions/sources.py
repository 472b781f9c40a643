"""Imports grader_tests/ from text, so that it needs no shared disk and no stale bytecode."""

import importlib
import importlib.abc
import importlib.util
import linecache
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from uuid import uuid4

from regcourse.course import TESTS_FOLDER


class _TextPackage(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self.name, self.sources = f"{TESTS_FOLDER}_{uuid4().hex}", {"__init__": b"", **sources}

    def find_spec(self, fullname: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = fullname.partition(".")
        if package != self.name or (module or "__init__") not in self.sources:
            return None
        return ModuleSpec(fullname, self, is_package=not module)

    def exec_module(self, module: ModuleType) -> None:
        stem = module.__name__.partition(".")[2] or "__init__"
        text = importlib.util.decode_source(self.sources[stem])
        filename = module.__file__ = f"{TESTS_FOLDER}/{stem}.py"
        linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
        exec(compile(text, filename, "exec"), vars(module))


def import_source(sources: Mapping[str, bytes], module: str) -> ModuleType:
    """Import one of the modules. They reach each other by relative imports."""
    package = _TextPackage(sources)
    sys.meta_path.append(package)
    try:
        return importlib.import_module(f"{package.name}.{module}")
    finally:
        sys.meta_path.remove(package)
