"""Finds the notebooks among a student's files by their content, and reads their cells."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from regcourse.assignment.cells import Cell
from regcourse.assignment.checks_cell import without_self_checks
from regcourse.errors import Refusal
from regcourse.recover.self_checks import passed_checks
from regcourse.sanitize import replace_pictures

MAX_NOTEBOOK_MB = 120
MAX_VALUES = 10_000_000
MAX_CELLS = 2_000
MAX_SOURCE_MB = 5
MAX_NOTEBOOKS = 50
_LOOKS_LIKE_ONE = re.compile(rb'\W*"(cells|metadata|nbformat)')


@dataclass
class Found:
    notebooks: dict[str, list[Cell]] = field(default_factory=dict)
    damaged: dict[str, str] = field(default_factory=dict)  # what is wrong with each
    others: dict[str, bytes] = field(default_factory=dict)


def find_notebooks(files: Mapping[str, bytes]) -> Found:
    found = Found()
    for path, data in files.items():
        named_so = ".ipynb" in path.lower().rpartition("/")[2]
        start = data[:400].replace(b"\0", b"")
        if not named_so and not _LOOKS_LIKE_ONE.match(start):
            found.others[path] = data
            continue
        try:
            found.notebooks[path] = _read_cells(data)
        except ValueError as error:
            is_export = path.lower().endswith((".pdf", ".html", ".htm", ".py"))
            if (named_so and not is_export) or b'"cells"' in start:
                found.damaged[path] = str(error)
            else:
                found.others[path] = data
        if len(found.notebooks) > MAX_NOTEBOOKS:
            raise Refusal(f"There are more than {MAX_NOTEBOOKS} notebooks. Hand in just the one.")
    return found


def _read_cells(data: bytes) -> list[Cell]:
    values = data.count(b'"') // 2 + data.count(b"[") + data.count(b"{")
    if len(data) > MAX_NOTEBOOK_MB * 2**20 or values > MAX_VALUES:
        raise ValueError(f"is past the limit of {MAX_NOTEBOOK_MB} MB or {MAX_VALUES:,} lines")
    try:
        # Grading needs none of the numbers, and their lengths take no memory.
        notebook = json.loads(data, parse_float=len, parse_int=len, strict=False)
    except RecursionError:
        raise ValueError("is nested too deeply to be a notebook") from None
    except ValueError:
        raise ValueError(_damage(data)) from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise ValueError("is JSON but not a notebook of format 4")
    if len(cells) > MAX_CELLS:
        raise ValueError(f"has more than {MAX_CELLS:,} cells")
    cells = [_clean(cell) for cell in cells]
    if (
        sum(len(replace_pictures(cell["source"], lambda _: "")) for cell in cells)
        > MAX_SOURCE_MB * 2**20
    ):
        raise ValueError(f"has more than {MAX_SOURCE_MB} MB of code and text")
    return cells


def _damage(data: bytes) -> str:
    start = data[:1000].strip(b"\xef\xbb\xbf \t\r\n\0").lower()
    if not start:
        return "is empty"
    if start.startswith(b"%pdf"):
        return "is a PDF, not a notebook"
    if re.search(rb"(?m)^(<<<<<<<|>>>>>>>) ", data):
        return "holds git's merge conflict markers"
    if start.startswith(b"<"):
        return "is a web page, not a notebook"
    return "is cut short or damaged" if start.startswith(b"{") else "is not a notebook"


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return text if text.isascii() else text.encode(errors="replace").decode()


def _printed(outputs: Any) -> Iterator[Any]:
    for output in outputs if isinstance(outputs, list) else ():
        text = _table(output).get("text")
        yield from text[:1000] if isinstance(text, list) else [text]


def _clean(cell: Cell) -> Cell:
    """The student's text, the two labels that say which cell it is, and its checks' results."""
    metadata = _table(cell.get("metadata"))
    label = _text(_table(metadata.get("nbgrader")).get("grade_id"))
    return {
        "cell_type": "code" if cell.get("cell_type") == "code" else "markdown",
        "id": _text(cell.get("id") or metadata.get("id")),
        "metadata": {"nbgrader": {"grade_id": label}},
        "source": without_self_checks(_text(cell.get("source"))),
        "passed": passed_checks(_printed(cell.get("outputs"))),
        "attachments": {
            name: {kind: _text(data) for kind, data in _table(bundle).items()}
            for name, bundle in _table(cell.get("attachments")).items()
        },
    }
