"""Builds a clean notebook from the master copy and the student's own cells."""

from dataclasses import dataclass, field

from regcourse.assignment.cells import (
    Cell,
    defined_names,
    grade_id,
    is_answer,
    is_code,
    is_locked,
    is_manual,
    squeezed,
)
from regcourse.assignment.checks_cell import is_checks_cell, without_self_checks
from regcourse.assignment.model import Template
from regcourse.recover.align import Alignment, align, answer_names, is_untouched
from regcourse.run.steps import Extent

NO_CHECKS = """\
# The self-checks are left out here. Each test cell shows its result from grading.
def check(*question): pass
def summary(): pass"""


@dataclass
class Piece:
    """A cell of the rebuilt notebook."""

    cell: Cell
    typed: bool = False  # the student wrote or changed it
    blank: bool = False  # an answer cell with no answer
    extent: Extent = Extent.EVERYTHING


@dataclass
class Rebuilt:
    template: Template
    pieces: list[Piece] = field(default_factory=list)

    @property
    def work(self) -> list[str]:
        return [squeezed(piece.cell["source"]) for piece in self.pieces if piece.typed]

    @property
    def answered(self) -> int:
        return sum(is_answer(piece.cell) and not piece.blank for piece in self.pieces)


def _new_lines(cell: Cell, *originals: Cell) -> str:
    known = {squeezed(line) for old in originals for line in old["source"].splitlines()}
    return "\n".join(line for line in cell["source"].splitlines() if squeezed(line) not in known)


def _own(cell: Cell, extent: Extent = Extent.EVERYTHING) -> Piece:
    source = without_self_checks(cell["source"])
    own = {"cell_type": cell["cell_type"], "metadata": {}, "source": source}
    return Piece(own | {"attachments": cell["attachments"]}, typed=True, extent=extent)


def _is_blank(alignment: Alignment, index: int, released: list[Cell]) -> bool:
    return index not in alignment.matched or is_untouched(alignment.matched[index], released[index])


def _move_code_answers(alignment: Alignment, released: list[Cell]) -> None:
    """An answer typed below a stub takes the stub's place, above its tests."""
    for index, stub in enumerate(released):
        if (names := answer_names(stub)) and _is_blank(alignment, index, released):
            for place in sorted(
                (place for place in alignment.added if place > index), reverse=True
            ):
                cells = alignment.added[place]
                typed = [c for c in cells if is_code(c) and names & defined_names(c["source"])]
                if typed:
                    alignment.matched[index] = typed[-1]
                    cells.remove(typed[-1])
                    break


def _as_prose(cell: Cell) -> str:
    return f"````\n{cell['source']}\n````" if is_code(cell) else str(cell["source"])


def _gather_written_answers(alignment: Alignment, released: list[Cell]) -> None:
    """A person must see any text that could be the answer to a question that looks unanswered."""
    slots = [i for i, cell in enumerate(released) if is_answer(cell) and is_manual(cell)]
    beside = {place for index in slots for place in (index, index + 1)}
    elsewhere = [
        cell
        for place, cells in sorted(alignment.added.items())
        for cell in cells
        if place not in beside
    ]
    for index in slots:
        if not _is_blank(alignment, index, released):
            continue
        stub = released[index]
        near = alignment.added[index] + alignment.added[index + 1]
        if index - 1 in alignment.matched and not is_answer(released[index - 1]):
            prompt = alignment.matched[index - 1]
            if not is_code(prompt) and (text := _new_lines(prompt, released[index - 1]).strip()):
                near.insert(0, prompt | {"source": text})
        fitting = [cell for cell in near if is_code(cell) == is_code(stub)]
        if fitting:
            source = "\n\n".join(cell["source"] for cell in fitting)
            pictures = {k: v for cell in fitting for k, v in cell["attachments"].items()}
            for place in (index, index + 1):
                alignment.added[place] = [c for c in alignment.added[place] if c not in fitting]
        elif is_code(stub):
            if not any(is_code(cell) for cell in elsewhere):
                continue
            source, pictures = "# Not answered here: see the cells that the student added.", {}
        elif texts := near or [cell for cell in elsewhere if not is_code(cell)]:
            source = "\n\n".join(["*Typed in other cells:*", *map(_as_prose, texts)])
            pictures = {}
        else:
            continue
        alignment.matched[index] = stub | {"source": source, "attachments": pictures}


def rebuild(cells: list[Cell], template: Template) -> Rebuilt:
    released: list[Cell] = template.released["cells"]
    alignment = align(cells, released)
    _move_code_answers(alignment, released)
    _gather_written_answers(alignment, released)
    pieces: list[Piece] = []
    for index, master in enumerate(template.cells):
        added = alignment.added[index]
        pieces += map(_own, added)
        theirs = alignment.matched.get(index)
        if is_checks_cell(master):
            master = master | {"source": NO_CHECKS}
        if theirs is None and not grade_id(master) and any(is_code(c) for c in added):
            if not is_code(master):
                pieces.append(Piece(dict(master)))  # given code that was rewritten stays rewritten
        elif theirs is None or is_untouched(theirs, released[index]):
            pieces.append(Piece(dict(master), blank=is_answer(master)))
        elif is_locked(master):
            # What they added is kept, above the original so that the original wins.
            if _new_lines(_own(theirs).cell, released[index], master).strip():
                pieces.append(_own(theirs, Extent.DEFINITIONS))
            pieces.append(Piece(dict(master)))
        else:
            changes = {"source": theirs["source"], "attachments": theirs["attachments"]}
            pieces.append(Piece(master | changes, typed=True))
    pieces += map(_own, alignment.added[len(released)])
    _silence_stubs(pieces)
    return Rebuilt(template, pieces)


def _silence_stubs(pieces: list[Piece]) -> None:
    """A stub must not replace an answer that was typed somewhere else."""
    typed = [piece.cell["source"] for piece in pieces if piece.typed and is_code(piece.cell)]
    defined = set().union(*map(defined_names, typed))
    for piece in pieces:
        if piece.blank and (names := answer_names(piece.cell)) and names <= defined:
            piece.extent, piece.blank = Extent.NOTHING, False
