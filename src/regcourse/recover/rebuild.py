"""Builds a clean notebook from the master copy and the student's own cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from regcourse.assignment.cells import (
    Cell,
    defined_names,
    grade_id,
    is_answer,
    is_code,
    is_locked,
    squeezed,
)
from regcourse.assignment.checks_cell import is_checks_cell
from regcourse.assignment.model import Template
from regcourse.recover.align import Alignment, align, answer_names, is_untouched, new_lines
from regcourse.recover.self_checks import NO_CHECKS
from regcourse.recover.written import gather_written_answers
from regcourse.run.steps import Extent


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
    passed_checks: set[str] = field(default_factory=set)  # as its saved output shows
    never_had: list[str] = field(default_factory=list)  # answer cells of which it has no trace

    @property
    def work(self) -> list[str]:
        return [squeezed(piece.cell["source"]) for piece in self.pieces if piece.typed]

    @property
    def answered(self) -> int:
        return sum(is_answer(piece.cell) and not piece.blank for piece in self.pieces)


def _own(cell: Cell, extent: Extent = Extent.EVERYTHING) -> Piece:
    own = {"cell_type": cell["cell_type"], "metadata": {}, "source": cell["source"]}
    return Piece(own | {"attachments": cell["attachments"]}, typed=True, extent=extent)


def _move_code_answers(alignment: Alignment, released: list[Cell]) -> None:
    """An answer typed below a stub takes the stub's place, above its tests."""
    for index, stub in enumerate(released):
        if (names := answer_names(stub)) and alignment.is_blank(index, released):
            for place in sorted(
                (place for place in alignment.added if place > index), reverse=True
            ):
                cells = alignment.added[place]
                typed = [c for c in cells if is_code(c) and names & defined_names(c["source"])]
                if typed:
                    alignment.matched[index] = typed[-1]
                    cells.remove(typed[-1])
                    break


def _never_had(alignment: Alignment, released: list[Cell]) -> list[str]:
    """An earlier release lacks a question's text and test too, which students seldom delete."""
    if 2 * len(alignment.matched) < len(released):
        return []  # written from nothing
    return [
        grade_id(cell)
        for index, cell in enumerate(released)
        if is_answer(cell)
        and alignment.matched.keys().isdisjoint([index - 1, index, index + is_code(cell)])
    ]


def rebuild(cells: list[Cell], template: Template, documents: Sequence[str] = ()) -> Rebuilt:
    released: list[Cell] = template.released["cells"]
    alignment = align(cells, released)
    never_had = _never_had(alignment, released)
    _move_code_answers(alignment, released)
    gather_written_answers(alignment, released, documents)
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
            if new_lines(theirs, released[index], master).strip():
                pieces.append(_own(theirs, Extent.DEFINITIONS))
            pieces.append(Piece(dict(master)))
        else:
            changes = {"source": theirs["source"], "attachments": theirs["attachments"]}
            pieces.append(Piece(master | changes, typed=True))
    pieces += map(_own, alignment.added[len(released)])
    _silence_stubs(pieces)
    return Rebuilt(template, pieces, {name for cell in cells for name in cell["passed"]}, never_had)


def _silence_stubs(pieces: list[Piece]) -> None:
    """A stub must not replace an answer that was typed somewhere else."""
    typed = [piece.cell["source"] for piece in pieces if piece.typed and is_code(piece.cell)]
    defined = set().union(*map(defined_names, typed))
    for piece in pieces:
        if piece.blank and (names := answer_names(piece.cell)) and names <= defined:
            piece.extent, piece.blank = Extent.NOTHING, False
