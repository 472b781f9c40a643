"""Gives a failing cell of variables another try, on the given data as it was released.

Other cells may have changed that data in place, or changed the variables before their test.
"""

from typing import Any

from regcourse.assignment.cells import is_answer, is_code
from regcourse.judge.answers import Finding
from regcourse.judge.code_map import statements_of
from regcourse.judge.work import Program, Work
from regcourse.recover.rebuild import Piece
from regcourse.run.steps import Extent, RunCell, SetNames


def recompute(work: Work, findings: dict[str, Finding]) -> None:
    """Replaces each finding that another try improves on."""
    has_scratch = any(map(_is_scratch, work.code.values()))
    slow = [name for name, finding in findings.items() if finding.stopped]
    for scratch in (Extent.EVERYTHING, Extent.DEFINITIONS) if has_scratch else (Extent.EVERYTHING,):
        asked = [name for name in findings if _may_gain(work, name, findings[name], has_scratch)]
        if not asked:
            return
        work.try_again(_program(work, asked, scratch), findings, slow)


def _is_scratch(piece: Piece) -> bool:
    return piece.typed and not piece.cell["metadata"]


def _may_gain(work: Work, name: str, finding: Finding, has_scratch: bool) -> bool:
    suite = work.suites[name]
    if not suite.is_variables or not finding.failed or work.is_untouched(name):
        return False
    if suite.form_only:  # a choice that has a value keeps it, or two options could be tried
        return has_scratch and bool(finding.errors)
    return has_scratch or _given_may_have_changed(work, name)


def _given_may_have_changed(work: Work, name: str) -> bool:
    given = set(work.suites[name].given)
    earlier = [piece for index, piece in work.code.items() if index < work.homes.get(name, 0)]
    for piece in (piece for piece in earlier if piece.typed):
        for statement in statements_of(piece.cell["source"]):
            if (statement.sets | statement.alters) & given:
                return True
            if statement.text.partition(" = ")[2] in given:
                given |= statement.sets  # another name for the same thing
    return False


def _program(work: Work, asked: list[str], scratch: Extent) -> Program:
    program = Program()
    at_home = {work.homes.get(name): name for name in asked}
    for index, piece in work.code.items():
        name = at_home.get(index)
        if name:
            program.steps.append(SetNames(_released_values(work, name)))
        extent = min(scratch, piece.extent) if _is_scratch(piece) else piece.extent
        work.run_cell(program, index, RunCell(piece.cell["source"], extent, muted=True))
        if name and _sets_everything(work, name, piece):
            work.ask(program, name)
        if len(program.asked) == len(asked):
            break
    for name in asked:
        if name not in program.asked:
            work.ask(program, name)
    return program


def _sets_everything(work: Work, name: str, piece: Piece) -> bool:
    names = {name for statement in statements_of(piece.cell["source"]) for name in statement.sets}
    return piece.typed and names.issuperset(work.suites[name].binds)


def _released_values(work: Work, name: str) -> dict[str, Any]:
    """Only what a released cell sets: the author's other values may be secret."""
    cells = [cell for cell in work.rebuilt.template.released["cells"] if not is_answer(cell)]
    sources = [cell["source"] for cell in cells if is_code(cell)]
    public = {key for source in sources for s in statements_of(source) for key in s.sets}
    return {key: value for key, value in work.suites[name].given.items() if key in public}
