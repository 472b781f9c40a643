"""Looks for solutions, rubrics and hidden tests in what students get."""

import json
import re
from collections.abc import Iterator, Mapping

from regcourse.assignment.cells import Cell, is_code, is_test, place
from regcourse.assignment.checks_cell import holds_self_checks, without_self_checks
from regcourse.assignment.model import Assignment
from regcourse.course import TESTS_FOLDER
from regcourse.questions.suite import Suite
from regcourse.release.packing import packed_modules, released_code
from regcourse.release.readings import readings
from regcourse.release.secrets import SHORTEST_WHOLE, Secret, bare, secrets_of

PUBLIC = "public"  # the tag of a cell that shows on purpose what looks like an answer
IF_INTENDED = f"If students are meant to see this, give the cell the tag `{PUBLIC}`."
SHORTEST_IN_AN_EXPORT = 5
# Also with a slip in the spelling, which is how a region comes to be released.
_MARKER = re.compile(
    r"(?:BEGIN|END) +(?:SOLUTION|HIDDEN[ _]?TEST|MARK ?SCHEME)|regcourse\.hidden_test"
    r"|(?im:^[ \t]*[#=]{2,} *(?:begin|end)[ _]+(?:solution|hidden[ _]*test|mark[ _]*scheme)s?\W*$)"
)


def is_public(cell: Cell) -> bool:
    return PUBLIC in cell["metadata"].get("tags", [])


def marker_in(text: str) -> str:
    found = _MARKER.search(text)
    return found[0].strip() if found else ""


def _holds(secret: Secret, line: str) -> str:
    return f'holds {secret.what}: "{line[:60]}".'


def _cell_leaks(cell: Cell, secrets: list[Secret]) -> Iterator[str]:
    source = "".join(cell["source"])
    if holds_self_checks(source):
        text = bare(released_code(packed_modules(source)))
        for secret in secrets:
            if line := secret.found_in(text, in_code=True):
                yield (
                    f"{_holds(secret, line)} It comes from a hint or from the check of a visible "
                    f"example, which are released. Reword that in {TESTS_FOLDER}/."
                )
        source = without_self_checks(source)
    if is_public(cell):
        return
    if marker := marker_in(source):
        yield (
            f'shows "{marker}", so what it should hide is released. Put that between lines such '
            "as ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS, spelled exactly so."
        )
        return
    text = bare(source)
    for secret in secrets:
        repeats_a_test = secret.is_test and is_test(cell)
        if not repeats_a_test and (line := secret.found_in(text, in_code=is_code(cell))):
            yield f"{_holds(secret, line)} Remove it. {IF_INTENDED}"


def _file_leak(data: bytes, secrets: list[Secret], public: set[str]) -> str:
    """`public` is the bare text of the cells that students get."""
    for reading in readings(data):
        if marker := marker_in(reading):
            return f'holds the words "{marker}", so it seems to hold solutions or hidden tests.'
        text = bare(reading)
        # In an export of the notebook, even `answer = 4` is not there by chance.
        is_export = sum(cell in text for cell in public) >= 2
        shortest = SHORTEST_IN_AN_EXPORT if is_export else SHORTEST_WHOLE
        for secret in secrets:
            if line := secret.found_in(text, shortest):
                return _holds(secret, line)
    return ""


def _cells(name: str, data: bytes) -> list[Cell]:
    try:
        return list(json.loads(data)["cells"]) if name.endswith(".ipynb") else []
    except (ValueError, KeyError, TypeError):
        return []


def find_leaks(
    assignment: Assignment, suites: Mapping[str, Suite], files: Mapping[str, bytes]
) -> list[str]:
    """Each starts with the name of one of the files, and ends with the remedy."""
    secrets = list(secrets_of(assignment, suites))
    public = {bare(c["source"]) for t in assignment.templates for c in t.released["cells"]}
    public = {text for text in public if len(text) >= SHORTEST_WHOLE}
    found = []
    for name, data in files.items():
        if cells := _cells(name, data):
            for index, cell in enumerate(cells):
                found += [f"{name}: {place(cells, index)} {t}" for t in _cell_leaks(cell, secrets)]
        elif leak := _file_leak(data, secrets, public):
            found.append(f"{name} {leak} Every file in the folder is released: move it out.")
    return list(dict.fromkeys(found))
