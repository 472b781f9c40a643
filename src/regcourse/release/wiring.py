"""Finds what would make a right answer fail in the notebook that students get."""

import ast
import builtins
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from regcourse.assignment import cells
from regcourse.assignment.cells import CHECKS_CELL, Cell
from regcourse.assignment.checks_cell import (
    authors_line,
    holds_self_checks,
    is_checks_cell,
    without_self_checks,
)
from regcourse.assignment.metadata import PANEL
from regcourse.assignment.model import Template, TestCell
from regcourse.course import TESTS_FOLDER
from regcourse.questions.suite import Suite
from regcourse.release.needs import code_trees
from regcourse.release.unmarked import Fault

_OLD_PLACEHOLDER = "filled in by regcourse build"
_ALWAYS_THERE = {*dir(builtins), "check", "summary", "display", "get_ipython"}


def _calls(tree: ast.Module | None, name: str) -> list[ast.Call]:
    """The lines of a cell that are a call of this name."""
    values = [line.value for line in tree.body if isinstance(line, ast.Expr)] if tree else []
    return [v for v in values if isinstance(v, ast.Call) and ast.unparse(v.func) == name]


def _arguments(call: ast.Call) -> list[str] | None:
    nodes = [*call.args, *(keyword.value for keyword in call.keywords)]
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return texts if len(texts) == len(nodes) and len(nodes) in (1, 2) else None


def _choices(word: str, known: list[str]) -> str:
    close = get_close_matches(word, known, 1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(known) or 'none'}."


def _check_call(call: ast.Call, asked: Mapping[str, Suite]) -> str:
    """What is wrong with a call of `check`, if anything."""
    arguments = _arguments(call)
    if arguments is None:
        return 'should be `check("NAME")` or `check("NAME", "PART")`, with the quotes.'
    name, part = [*arguments, ""][:2]
    if name not in asked:
        return f"names no question of this notebook. {_choices(name, list(asked))}"
    parts = sorted({case.part for case in asked[name].cases} - {""})
    return f"names no part of {name}. {_choices(part, parts)}" if part and part not in parts else ""


def _test_cell(tree: ast.Module | None, test: TestCell, words: set[str]) -> Iterator[str]:
    """`words` are those of the notebook's other cells."""
    if tree is None:
        yield "has a syntax error in the lines that students get. Mend it."
        return
    source = ast.unparse(tree)
    for line in tree.body:
        called = re.match(r"(\w+)\(", ast.unparse(line))
        if (
            called
            and called[1] not in words | _ALWAYS_THERE
            and len(re.findall(rf"\b{called[1]}\b", source)) == 1
        ):
            yield f"calls `{called[1]}`, which students do not have. Did you mean `check`?"
    checked = [[*(_arguments(call) or []), "", ""][:2] for call in _calls(tree, "check")]
    if checked and not any(
        name == test.question and (not part or {part, ""} & set(test.parts))
        for name, part in checked
    ):
        wanted = ", ".join(f'"{word}"' for word in (test.question, test.parts[0]) if word)
        yield f"checks one thing and grades another. Its first line should be `check({wanted})`."


def _checks_cell(assignment: str, notebook: list[Cell], first_use: int | None) -> Iterator[Fault]:
    line = authors_line(assignment)
    meant = [
        index
        for index, cell in enumerate(notebook)
        if holds_self_checks(cell["source"])
        or _OLD_PLACEHOLDER in cell["source"]
        or (cells.grade_id(cell) == CHECKS_CELL and first_use is not None)
    ]
    if not meant and first_use is not None:
        yield (
            first_use,
            (
                f"calls the self-checks, but no cell has the id `{CHECKS_CELL}`. Above the first "
                f"question, add a Read-only code cell with that id, which holds: {line}"
            ),
        )
    for index in meant:
        cell = notebook[index]
        named = re.search(r"""regcourse\.self_checks\(\s*["']([^"']*)""", cell["source"])
        if cells.grade_id(cell) != CHECKS_CELL or not cells.is_locked(cell):
            yield (
                index,
                (
                    "is meant to hold the self-checks, so students could not run them. Make it "
                    f"Read-only, with the id `{CHECKS_CELL}`, {PANEL}. "
                    "Delete it if it is a second one."
                ),
            )
        elif not is_checks_cell(cell) or (named and named[1] != assignment):
            yield index, f"is replaced in the release. Make it a code cell with only this: {line}"
        elif first_use is not None and first_use < index:
            yield index, f"must run before the checks do. Move it above cell {first_use + 1}."


def _unanswerable(template: Template, asked: Mapping[str, Suite]) -> Iterator[Fault]:
    """A hidden test that asks for a name which the model solution never mentions."""
    words = _words_of_code(template)
    for index, cell in enumerate(template.cells):
        test = template.tests.get(cells.grade_id(cell))
        if test and test.parts and (missing := set(asked[test.question].binds) - words):
            yield (
                index,
                (
                    f"tests `{min(missing)}`, which no cell defines. Spell the name in the "
                    f"answer cell as it is in {TESTS_FOLDER}/."
                ),
            )


def _words_of_code(template: Template) -> set[str]:
    code = [c for c in template.solved["cells"] if cells.is_code(c) and not cells.is_test(c)]
    return {w for c in code for w in re.findall(r"\w+", without_self_checks(c["source"]))}


def _duplicates(template: Template) -> Iterator[Fault]:
    first_with: dict[tuple[str, tuple[str, ...]], int] = {}
    for index, cell in enumerate(template.cells):
        test = template.tests.get(cells.grade_id(cell))
        first = (
            first_with.setdefault((test.question, test.parts), index)
            if test and test.parts
            else index
        )
        if first != index:
            yield (
                index,
                (
                    f"grades the same thing as cell {first + 1}, which would count twice. "
                    "Delete it if it is a copy, or name another question or part in its two lines."
                ),
            )


def wiring_faults(
    assignment: str, template: Template, suites: Mapping[str, Suite]
) -> Iterator[Fault]:
    notebook = template.released["cells"]
    questions = [test.question.removeprefix(template.prefix) for test in template.tests.values()]
    asked = {name: suites[name] for name in questions if name in suites}
    # An ordinary nbgrader assignment may have a `check` of its own.
    has_checks = asked or any(holds_self_checks(cell["source"]) for cell in notebook)
    trees = code_trees(notebook) if has_checks else {}
    uses = [i for i, tree in trees.items() if _calls(tree, "check") or _calls(tree, "summary")]
    yield from _checks_cell(assignment, notebook, min(uses, default=None))
    yield from _duplicates(template)
    yield from _unanswerable(template, asked)
    words = _words_of_code(template)
    for index, tree in trees.items():
        found = [
            f"has `{ast.unparse(call)}`, which {fault}"
            for call in _calls(tree, "check")
            if (fault := _check_call(call, asked))
        ]
        test = template.tests.get(cells.grade_id(notebook[index]))
        if test and test.parts and not found:
            found += _test_cell(tree, test, words)
        yield from ((index, fault) for fault in found)
