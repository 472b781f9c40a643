"""Finds hidden regions that leave an answer or a test in view."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping

from regcourse.assignment import cells
from regcourse.assignment.cells import Cell
from regcourse.release.leaks import is_public
from regcourse.release.unmarked import Fault


def _is_constant(text: str) -> bool:
    try:
        return ast.literal_eval(text.strip()) not in (None, ..., "")
    except (ValueError, SyntaxError):
        return False


def _shows_solution(source: str, begin: str, end: str, binds: Collection[str]) -> bool:
    """Whether the regions hide no code, or a tested name gets its final value outside them."""
    before, *regions = source.split(begin)
    hidden = re.sub(r"#.*", "", "".join(region.partition(end)[0] for region in regions))
    outside = [before, *(region.partition(end)[2] for region in regions)]
    for text in outside:
        for name, value in re.findall(r"(?m)^(\w+) *=(?!=)(.*)", text):
            is_final = text is outside[-1] or not re.search(rf"\b{name}\b", hidden)
            if name in binds and is_final and _is_constant(value):
                return True
    return not re.search(r"\w", hidden)


def faulty_regions(
    solved: list[Cell],
    delimiters: Mapping[str, tuple[str, str]],
    questions: Mapping[str, Collection[str]],
) -> Iterator[Fault]:
    """Hidden regions that nbgrader accepts, and that hide less than their author meant.

    `questions` gives the names that each tested answer sets.
    """
    for index, cell in enumerate(solved):
        source = cell["source"]
        for kind, (begin, end) in delimiters.items():
            # An answer with no region at all is hidden whole.
            is_whole = kind == "solution" and cells.is_answer(cell) and begin not in source
            if source.count(end) > source.count(begin) and not is_whole and not is_public(cell):
                fault = (
                    f"has an {end} line with no {begin} line above it, so what it should hide is "
                    "released. Add that line, spelled exactly so."
                )
                yield index, fault
        begin, end = delimiters["solution"]
        if cells.grade_id(cell) in questions and begin in source and not is_public(cell):
            binds = questions[cells.grade_id(cell)]
            if _shows_solution(source, begin, end, binds):
                yield index, f"shows its answer. Move its solution between {begin} and {end}."
