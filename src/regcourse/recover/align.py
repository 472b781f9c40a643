"""Works out which of a student's cells is which cell of the released notebook."""

import re
from collections import defaultdict
from dataclasses import dataclass

from regcourse.assignment.cells import (
    Cell,
    defined_names,
    grade_id,
    is_answer,
    is_code,
    squeezed,
)


@dataclass
class Alignment:
    matched: dict[int, Cell]  # by index in the released notebook
    added: dict[int, list[Cell]]  # the student's own cells, by the index that they come before

    def is_blank(self, index: int, released: list[Cell]) -> bool:
        return index not in self.matched or is_untouched(self.matched[index], released[index])


def is_untouched(cell: Cell, released: Cell) -> bool:
    theirs, ours = cell["source"], released["source"]
    return bool(theirs == ours or squeezed(theirs) in ("", squeezed(ours)))


def new_lines(cell: Cell, *originals: Cell) -> str:
    known = {squeezed(line) for old in originals for line in old["source"].splitlines()} - {""}
    return "\n".join(line for line in cell["source"].splitlines() if squeezed(line) not in known)


def answer_names(released: Cell) -> set[str]:
    """What an answer cell is meant to define."""
    if not is_answer(released) or not is_code(released):
        return set()
    names = defined_names(released["source"])
    return {grade_id(released)} if grade_id(released) in names or not names else names


def compiles(source: str) -> bool:
    try:
        compile(source, "<unknown>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _rejoined(cells: list[Cell]) -> list[Cell]:
    """Joins again a definition that was split across two cells."""
    joined: list[Cell] = []
    for cell in cells:
        if joined and is_code(cell) and is_code(joined[-1]) and len(joined[-1]["source"]) < 20_000:
            head, tail = joined[-1]["source"], cell["source"]
            twin = grade_id(cell) and grade_id(cell) == grade_id(joined[-1])
            if twin or re.match(r"\n*[ \t]", tail):
                belongs = twin or re.search(r"\b(return|yield|self)\b", tail) or not compiles(head)
                broken = belongs and not (compiles(head) and compiles(tail))
                # JupyterLab may leave the indentation of the split line behind.
                glue = [g for g in ("\n", "", "\n    ") if broken and compiles(head + g + tail)]
                if glue:
                    joined[-1] = joined[-1] | {"source": head + glue[0] + tail}
                    continue
        joined.append(cell)
    return joined


def _claims(cells: list[Cell], released: list[Cell]) -> dict[int, list[int]]:
    """For each released cell, the student's cells that claim to be it."""
    by_label = {grade_id(cell): i for i, cell in enumerate(released) if grade_id(cell)}
    by_id = {cell["id"]: i for i, cell in enumerate(released) if cell.get("id")}
    by_text = defaultdict(list)
    for index, cell in enumerate(released):
        by_text[squeezed(cell["source"])].append(index)
    claims: dict[int, list[int]] = defaultdict(list)
    previous = -1
    for position, cell in enumerate(cells):
        known = by_label.get(grade_id(cell), by_id.get(cell["id"]))
        if known is None and cell["source"].strip():
            # Stubs of written answers all read alike: this one is the next after the last match.
            alike = by_text.get(squeezed(cell["source"]), [])
            known = next(
                (index for index in alike if index > previous), alike[-1] if alike else None
            )
        if known is not None:
            claims[known].append(position)
            previous = known
    claimed = {position for positions in claims.values() for position in positions}
    for index, cell in enumerate(released):
        if index not in claims and (names := answer_names(cell)):
            for position, own in enumerate(cells):
                if (
                    position not in claimed
                    and is_code(own)
                    and names & defined_names(own["source"])
                ):
                    claims[index].append(position)
                    claimed.add(position)
                    break
    return claims


def _best(claimants: list[Cell], released: Cell) -> Cell:
    def fit(cell: Cell) -> tuple[bool, bool]:
        if not is_answer(released):
            return bool(cell["source"].strip()), is_untouched(cell, released)
        defines = bool(answer_names(released) & defined_names(cell["source"]))
        return not is_untouched(cell, released), defines

    return max(claimants, key=fit)


def align(cells: list[Cell], released: list[Cell]) -> Alignment:
    cells = _rejoined(cells)
    matched, index_of, copies = {}, {}, set()
    for index, positions in _claims(cells, released).items():
        matched[index] = _best([cells[position] for position in positions], released[index])
        for position in positions:
            if cells[position] is matched[index]:
                index_of[position] = index
            elif any(is_untouched(cells[position], c) for c in (released[index], matched[index])):
                copies.add(position)
    added: dict[int, list[Cell]] = defaultdict(list)
    waiting: list[Cell] = []
    after = 0
    for position, cell in enumerate(cells):
        if position in index_of:
            index = index_of[position]
            # A helper stays above its answer, wherever the cell before it has been moved.
            added[min(after, index) if is_answer(released[index]) else after] += waiting
            waiting, after = [], index + 1
        elif position not in copies and cell["source"].strip():
            waiting.append(cell)
    added[after] += waiting
    return Alignment(matched, added)
