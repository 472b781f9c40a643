"""Files beside an assignment that give it away, though no hidden text can be read in them."""

import re
from collections.abc import Collection, Iterator
from itertools import permutations
from pathlib import PurePosixPath

from regcourse.assignment.cells import defined_names, grade_id, is_answer, is_code, is_graded
from regcourse.assignment.left_behind import is_left_behind
from regcourse.assignment.model import Assignment, Template

MOVE_IT = "Every file in the folder is released: move it out"
_ANSWERS = re.compile(r"(?i)(?<![a-z])(?:solutions?|solved|answers|answer.?key|rubric)(?![a-z])")
PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}
DOCUMENTS = {".pdf", ".doc", ".ps"}  # whose text may be unreadable


def stray_notebooks(names: Collection[str]) -> Iterator[str]:
    """Judged by name, since such a notebook is often too broken to load."""
    for name in filter(is_left_behind, names):
        yield (
            f"{name}.ipynb looks like a copy or a scratch notebook. {MOVE_IT}, "
            "or rename it if it is part of the assignment."
        )


def _answers(template: Template) -> set[tuple[str, str]]:
    return {(grade_id(c), c["source"]) for c in template.solved["cells"] if is_answer(c)}


def _is_copy(template: Template, original: Template) -> bool:
    """Of two alike, the copy is the one with the longer name."""
    later = (len(template.name), template.name) > (len(original.name), original.name)
    return later and 2 * len(_answers(template) & _answers(original)) > len(_answers(template))


def _functions(template: Template, answers: bool) -> set[str]:
    cells = [c for c in template.solved["cells"] if is_code(c) and is_answer(c) == answers]
    return {name for cell in cells for name in defined_names(cell["source"])}


def _copies(assignment: Assignment) -> Iterator[str]:
    for template, other in permutations(assignment.templates, 2):
        asks = any(is_answer(cell) or is_graded(cell) for cell in template.cells)
        solves = _functions(template, answers=False) & _functions(other, answers=True)
        if _is_copy(template, other):
            yield f"{template.name}.ipynb is a copy of {other.name}.ipynb. {MOVE_IT}."
        elif solves and not asks:
            yield (
                f"{template.name}.ipynb asks nothing, and defines `{min(solves)}`, which "
                f"{other.name}.ipynb asks for. {MOVE_IT}."
            )


def stray_files(assignment: Assignment) -> Iterator[str]:
    yield from _copies(assignment)
    templates = assignment.templates
    solved = "\n".join(cell["source"] for t in templates for cell in t.solved["cells"])
    released = "\n".join(cell["source"] for t in templates for cell in t.released["cells"])
    for name in assignment.support:
        path = PurePosixPath(name)
        suffix = path.suffix.lower()
        if path.name in released or suffix not in PICTURES | DOCUMENTS:
            continue
        if path.name in solved:
            yield f"{name} is used only by a model answer or a mark scheme. {MOVE_IT}."
        elif any(
            path.parts[0] == f"{t.name}_files" or (suffix in DOCUMENTS and t.name in path.stem)
            for t in templates
        ) or _ANSWERS.search(name):
            yield (
                f"{name} looks like an export with the answers in it. {MOVE_IT}, "
                "or mention its name in the notebook if it is meant for students."
            )
