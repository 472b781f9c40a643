"""Finds what a released notebook needs, and students will not have."""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from regcourse.assignment.cells import Cell, is_code
from regcourse.assignment.checks_cell import holds_self_checks
from regcourse.course import TESTS_FOLDER
from regcourse.release.unmarked import Fault

_FILE_NAME = re.compile(r"[\w./\\: -]{1,200}\.(?!ipynb)\w{1,10}")


def _tree(source: str) -> ast.Module | None:
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError:
        return None


def code_trees(notebook: list[Cell]) -> dict[int, ast.Module | None]:
    """Each code cell but the self-checks, by its index. None if it does not parse."""
    return {
        index: _tree(cell["source"])
        for index, cell in enumerate(notebook)
        if is_code(cell) and not holds_self_checks(cell["source"])
    }


def _imports_the_course(tree: ast.Module) -> bool:
    modules = [a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names]
    modules += [n.module or "" for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)]
    return any(module.partition(".")[0] in ("regcourse", TESTS_FOLDER) for module in modules)


def _files_left_out(tree: ast.Module, folder: Path, released: Collection[str]) -> Iterator[str]:
    """The course's files that a cell names, and that are not released under that name."""
    course = folder.resolve().parents[1]
    texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    for text in filter(_FILE_NAME.fullmatch, texts):
        path = folder / text
        if (
            path.is_file()
            and path.resolve().is_relative_to(course)
            and Path(text).as_posix() not in released
        ):
            yield text


def unmet_needs(notebook: list[Cell], folder: Path, released: Collection[str]) -> Iterator[Fault]:
    """`folder` is the assignment's, in source/. `released` are the files that go along."""
    for index, tree in code_trees(notebook).items():
        if tree is None:
            continue
        if _imports_the_course(tree):
            yield (
                index,
                (
                    "imports the course's own code, which students do not have. Delete the "
                    "import, or move it below ### BEGIN HIDDEN TESTS."
                ),
            )
        for name in _files_left_out(tree, folder, released):
            yield (
                index,
                (
                    f"reads {name}, which students will not have there. Put the file in the "
                    "assignment's folder, and name it by a path from that folder."
                ),
            )
