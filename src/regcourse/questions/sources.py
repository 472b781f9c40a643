"""Imports grader_tests/ from text, so that it needs no shared disk and no stale bytecode."""

import importlib
import importlib.abc
import importlib.util
import linecache
import shutil
import sys
import tempfile
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from multiprocessing.util import Finalize
from pathlib import Path
from types import ModuleType
from uuid import uuid4

from regcourse.course import TESTS_FOLDER


def _folder_with_data(sources: Mapping[str, bytes]) -> Path:
    """Where `__file__` points, so that tests find their data files beside it on any machine."""
    if all(name.endswith(".py") for name in sources):
        return Path(TESTS_FOLDER)
    private = tempfile.mkdtemp(prefix="regcourse-tests-")
    # Unlike atexit, this also runs when a pool's worker ends, and never in a forked child.
    Finalize(None, shutil.rmtree, (private, True), exitpriority=0)
    folder = Path(private, TESTS_FOLDER)
    for name, data in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not name.endswith(".py"):
            (folder / name).write_bytes(data)
    return folder


class _TextPackage(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self.name = f"{TESTS_FOLDER}_{uuid4().hex}"
        self.sources = {"__init__.py": b"", **sources}
        self.folder = _folder_with_data(sources)

    def _file(self, fullname: str) -> str | None:
        package, *parts = fullname.split(".")
        if package != self.name:
            return None
        inside = "".join(f"{part}/" for part in parts)
        for file in (f"{inside}__init__.py", f"{'/'.join(parts)}.py"):
            if file in self.sources:
                return file
        # A folder of helpers needs no __init__.py.
        is_folder = any(name.startswith(inside) for name in self.sources)
        return f"{inside}__init__.py" if is_folder else None

    def find_spec(self, fullname: str, *_: object) -> ModuleSpec | None:
        if (file := self._file(fullname)) is None:
            return None
        return ModuleSpec(fullname, self, origin=file, is_package=file.endswith("__init__.py"))

    def exec_module(self, module: ModuleType) -> None:
        file = str(self._file(module.__name__))
        text = importlib.util.decode_source(self.sources.get(file, b""))
        module.__file__ = str(self.folder / file)
        shown = f"{TESTS_FOLDER}/{file}"
        linecache.cache[shown] = (len(text), None, text.splitlines(keepends=True), shown)
        exec(compile(text, shown, "exec"), vars(module))


def defines(sources: Mapping[str, bytes], module: str) -> bool:
    """Whether the sources hold a module or a package of this name."""
    return f"{module}.py" in sources or f"{module}/__init__.py" in sources


def import_source(sources: Mapping[str, bytes], module: str) -> ModuleType:
    """Import one of the modules or packages. They reach each other by relative imports."""
    package = _TextPackage(sources)
    sys.meta_path.append(package)
    try:
        return importlib.import_module(f"{package.name}.{module}")
    finally:
        sys.meta_path.remove(package)
