"""Which names a notebook's statements set and read, worked out without running them."""

import ast
import builtins
import hashlib
import re
import symtable
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from regcourse.assignment.cells import defined_names, squeezed

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:\w+ *= *)?[%!].*")
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LIBRARIES = {"numpy", "pandas", "scipy", "sklearn", *sys.stdlib_module_names}
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    text: str  # without comments or layout, if it parses
    sets: frozenset[str]
    reads: frozenset[str]
    alters: frozenset[str] = frozenset()  # as `scores.append(1)` alters `scores`
    is_import: bool = False
    is_function: bool = False  # or a class
    only_defines: bool = False  # running it does nothing but give names to functions or libraries


def _globals_of(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _globals_of(child)


def _altered(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _SCOPES + _COMPREHENSIONS):
        return
    target: ast.AST | None = None
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
    elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
        target = node
    if isinstance(target, ast.Attribute | ast.Subscript) and isinstance(target.value, ast.Name):
        yield target.value.id
    for child in ast.iter_child_nodes(node):
        yield from _altered(child)


def _imports_library(node: ast.stmt) -> bool:
    """Importing a file of the student's may run anything."""
    modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    if isinstance(node, ast.ImportFrom) and node.names[0].name != "*":
        modules = [node.module or ""]
    return bool(modules) and all(name.partition(".")[0] in _LIBRARIES for name in modules)


def _statement(node: ast.stmt) -> Statement:
    text = ast.unparse(node)
    symbols = list(_globals_of(symtable.symtable(text, "<cell>", "exec")))
    return Statement(
        text,
        sets=frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported()),
        reads=frozenset(s.get_name() for s in symbols if s.is_referenced()),
        alters=frozenset(_altered(node)),
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_function=isinstance(node, _SCOPES),
        only_defines=isinstance(node, ast.FunctionDef | ast.ClassDef) or _imports_library(node),
    )


@lru_cache(maxsize=512)
def statements_of(source: str) -> tuple[Statement, ...]:
    for text in (source, _MAGIC.sub(r"\1pass", source)):
        try:
            return tuple(map(_statement, ast.parse(text).body))
        except _UNREADABLE:
            continue
    names, words = defined_names(source), re.findall(r"\w+", source)
    return (Statement(squeezed(source), frozenset(names), frozenset(words), is_function=True),)


class CodeMap:
    """`answers` gives the names that each question's answer sets, and `homes` its own cell."""

    def __init__(
        self,
        cells: Iterable[str],
        answers: Mapping[str, Collection[str]],
        homes: Mapping[str, str],
    ) -> None:
        self.answers, self.homes = answers, homes
        self.statements = [statement for cell in cells for statement in statements_of(cell)]
        self.question_of = {name: question for question in answers for name in answers[question]}
        imported = {name for s in self.statements if s.is_import for name in s.sets}
        self._setting: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.sets | (statement.alters - imported):
                self._setting[name].append(statement)

    def _reach(self, question: str, through_answers: bool) -> tuple[set[Statement], set[str]]:
        """The statements and the names that an answer depends on."""
        names = set(self.answers[question])
        waiting = [statement for name in names for statement in self._setting[name]]
        if not any(statement.is_function for statement in waiting):
            waiting += statements_of(self.homes.get(question, ""))
        reached: set[Statement] = set()
        while waiting:
            if (statement := waiting.pop()) not in reached:
                reached.add(statement)
                for name in statement.reads - names:
                    names.add(name)
                    if through_answers or name not in self.question_of:
                        waiting += self._setting[name]
        return reached, names

    def is_ambiguous(self, name: str) -> bool:
        """Whether the name has more than one meaning in the notebook."""
        return len({s.text for s in self._setting[name]}) + hasattr(builtins, name) > 1

    def names_needed(self, question: str) -> set[str]:
        return self._reach(question, through_answers=True)[1]

    def uses(self, question: str) -> set[str]:
        """The other answers that it calls or reads, directly or not."""
        names = self.names_needed(question) & self.question_of.keys()
        return {self.question_of[name] for name in names} - {question}

    def circle_with(self, question: str) -> set[str]:
        """The answers that it uses and that use it in turn."""
        return {other for other in self.uses(question) if question in self.uses(other)}

    def own_code(self, question: str, through_answers: bool = False) -> str:
        """The answer with its own helpers, whichever cells they are in."""
        reached = self._reach(question, through_answers)[0]
        return "\n".join(sorted({statement.text for statement in reached}))

    def answer_hash(self, question: str, through_answers: bool) -> str:
        code = self.own_code(question, through_answers)
        return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:12]
