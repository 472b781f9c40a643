"""What release/<assignment>/ should hold, and whether it does."""

import json
import re
from copy import deepcopy

import nbformat
from nbgrader.utils import compute_checksum

from regcourse.assignment.cells import Notebook, is_code
from regcourse.assignment.checks_cell import holds_self_checks, is_checks_cell
from regcourse.assignment.model import Assignment, Template
from regcourse.course import Course
from regcourse.files import write_whole
from regcourse.release.embed import self_check_modules
from regcourse.release.packing import packed_cell, unpacked
from regcourse.settings.limits import Limits
from regcourse.worker import suites_of

GOES_ON = "raises-exception"  # Jupyter's tag for a cell whose error does not end Run All


def released_notebook(assignment: Assignment, template: Template, limits: Limits) -> Notebook:
    """The notebook that students get, with its self-checks."""
    notebook = nbformat.from_dict(deepcopy(template.released))
    notebook.metadata.pop("widgets", None)  # saved widgets hold the outputs of solutions
    suites, checks = suites_of(assignment), next(filter(is_checks_cell, notebook.cells), None)
    if checks is None or not (suites or holds_self_checks(checks.source)):
        return dict(notebook)
    others = [cell for cell in notebook.cells if cell is not checks]
    modules = self_check_modules(assignment.name, template.cells, suites, limits)
    words = {word for cell in others for word in re.findall(r"[A-Za-z]\w+", cell.source)}
    checks.source = packed_cell(modules, sorted(words))
    checks.metadata.update(jupyter={"source_hidden": True}, cellView="form")
    checks.metadata.nbgrader["checksum"] = compute_checksum(checks)
    for cell in filter(is_code, others):
        if GOES_ON not in cell.metadata.setdefault("tags", []):
            cell.metadata.tags.append(GOES_ON)
    return dict(notebook)


def release_files(assignment: Assignment, limits: Limits) -> dict[str, bytes]:
    files = dict(assignment.support)
    for template in assignment.templates:
        notebook = nbformat.from_dict(released_notebook(assignment, template, limits))
        files[f"{template.name}.ipynb"] = f"{nbformat.writes(notebook)}\n".encode()
    return files


def files_on_disk(course: Course, name: str) -> dict[str, bytes]:
    folder = course.release / name
    paths = [p for p in folder.rglob("*") if p.is_file() and ".ipynb_checkpoints" not in p.parts]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _content(name: str, data: bytes) -> object:
    """The same whatever git did to line ends, and whichever zlib packed the self-checks."""
    if not name.endswith(".ipynb"):
        return data.replace(b"\r\n", b"\n")
    try:
        notebook = json.loads(data)
        for cell in notebook["cells"]:
            cell["source"] = unpacked("".join(cell["source"]))
            cell["metadata"].get("nbgrader", {}).pop("checksum", None)
    except (ValueError, KeyError, TypeError):
        return data
    return notebook


def differing(wanted: dict[str, bytes], present: dict[str, bytes]) -> list[str]:
    """The files that are missing, left over or different."""
    return sorted(
        name
        for name in wanted.keys() | present.keys()
        if name not in wanted.keys() & present.keys()
        or _content(name, wanted[name]) != _content(name, present[name])
    )


def write_release(course: Course, name: str, wanted: dict[str, bytes]) -> None:
    for file in differing(wanted, files_on_disk(course, name)):
        if file in wanted:
            write_whole(course.release / name / file, wanted[file])
        else:
            (course.release / name / file).unlink()
