"""The text of an assignment that students must not get."""

import inspect
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from regcourse.assignment.cells import Cell, grade_id, is_code, is_test, squeezed
from regcourse.assignment.model import Assignment
from regcourse.course import TESTS_FOLDER
from regcourse.questions.suite import Suite

# Shorter text turns up by chance. Both are lengths of `bare` text.
SHORTEST_WHOLE = 22
SHORTEST_LINE = 58
_SAYS_NOTHING = re.compile(r"\s*(###|import |from \S+ import |$)")
_LAYOUT = re.compile(r"[\s#*_`>\\-]+")


def bare(text: str) -> str:
    """Without the spaces and the Markdown that an export changes."""
    return _LAYOUT.sub("", text)


@dataclass
class Secret:
    what: str
    text: list[str]  # its lines
    is_code: bool = True
    is_test: bool = False

    @cached_property
    def lines(self) -> dict[str, str]:
        """As written, by their bare form."""
        return {bare(line): squeezed(line) for line in self.text if not _SAYS_NOTHING.match(line)}

    @cached_property
    def whole(self) -> str:
        return "".join(bare(line) for line in self.text if not _SAYS_NOTHING.match(line))

    def found_in(self, text: str, shortest: int = SHORTEST_WHOLE, in_code: bool = False) -> str:
        """A line of the secret that the bare text gives away, or ""."""
        if len(self.whole) >= shortest and self.whole in text:
            return next(iter(self.lines.values()))
        found = [line for line in self.lines if len(line) >= SHORTEST_LINE and line in text]
        # Given code may well share a long line, such as a split, with an answer.
        if in_code and self.is_code and 2 * sum(map(len, found)) < len(self.whole):
            return ""
        return self.lines[found[0]] if found else ""


def hidden_lines(solved: Cell, released: Cell) -> list[str]:
    public = set(released["source"].splitlines())
    return [line for line in solved["source"].splitlines() if line not in public]


def secrets_of(assignment: Assignment, suites: Mapping[str, Suite]) -> Iterator[Secret]:
    for template in assignment.templates:
        for solved, released in zip(
            template.solved["cells"], template.released["cells"], strict=True
        ):
            if hidden := hidden_lines(solved, released):
                what = f"what {grade_id(solved)} hides"
                yield Secret(what, hidden, is_code(solved), is_test(solved))
    for suite in suites.values():
        for code in suite.question.variants:
            yield Secret(f"an answer to {suite.name}", [squeezed(code)])
        for function in suite.secrets:
            if inspect.isfunction(function) and function.__module__.startswith(TESTS_FOLDER):
                what = f"the hidden cases or the reference of {suite.name}"
                yield Secret(what, [squeezed(inspect.getsource(function))])
