"""Looks for solutions, rubrics and hidden tests in what students get."""

import inspect
import json
import re
from collections.abc import Iterator, Mapping

from regcourse.assignment.cells import grade_id, squeezed
from regcourse.assignment.model import Assignment
from regcourse.questions.suite import Suite
from regcourse.release.packing import unpacked

MARKERS = ("BEGIN SOLUTION", "BEGIN HIDDEN TESTS", "BEGIN MARK SCHEME", "regcourse.hidden_test")
# Shorter text turns up by chance.
SHORTEST_WHOLE = 25
SHORTEST_LINE = 70


def _telling_pieces(lines: list[str]) -> list[str]:
    lines = [squeezed(line) for line in lines if not re.match(r"\s*(###|import |from |$)", line)]
    whole = [" ".join(lines)] if len(" ".join(lines)) >= SHORTEST_WHOLE else []
    return whole + [line for line in lines if len(line) >= SHORTEST_LINE]


def _secrets(assignment: Assignment, suites: Mapping[str, Suite]) -> Iterator[tuple[str, str]]:
    yield from ((f"the words {marker!r}", marker) for marker in MARKERS)
    for template in assignment.templates:
        for solved, released in zip(
            template.solved["cells"], template.released["cells"], strict=True
        ):
            public = released["source"].splitlines()
            hidden = [line for line in solved["source"].splitlines() if line not in public]
            yield from ((f"what {grade_id(solved)} hides", p) for p in _telling_pieces(hidden))
    for suite in suites.values():
        question = suite.question
        for code in question.variants:
            yield from (
                (f"an answer to {suite.name}", p) for p in _telling_pieces([squeezed(code)])
            )
        for function in (question.cases, question.reference):
            if inspect.isfunction(function) and function.__module__.startswith("grader_tests"):
                source = squeezed(inspect.getsource(function))
                yield f"the hidden cases or the reference of {suite.name}", source


def _readable(name: str, data: bytes) -> str:
    if name.endswith(".ipynb"):
        try:
            return "\n".join(
                unpacked("".join(cell["source"])) for cell in json.loads(data)["cells"]
            )
        except (ValueError, KeyError):
            pass
    return data.decode(errors="replace")


def find_leaks(
    assignment: Assignment, suites: Mapping[str, Suite], files: Mapping[str, bytes]
) -> list[str]:
    texts = {name: squeezed(_readable(name, data)) for name, data in files.items()}
    found = {
        f"The released {name} holds {what}: {secret[:60]}"
        for what, secret in _secrets(assignment, suites)
        for name, text in texts.items()
        if secret in text
    }
    return sorted(found)
