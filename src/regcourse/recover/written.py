"""Finds the text that might answer a written question whose own box is empty.

A person must see all of it: only a question with no such text gets an automatic 0.
"""

import re
from collections.abc import Sequence

from regcourse.assignment.cells import Cell, is_answer, is_code, is_manual
from regcourse.recover.align import Alignment, compiles, new_lines

MOST_SEARCHED = 20_000  # characters of a code cell
_COMMENT_OR_STRING = re.compile(
    r'''(?P<indent>^[ \t]+)?(?:(?:#.*(?:\n[ \t]*(?=#))?)+|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\''''
    r"""|"[^"\n]*"|'[^'\n]*')""",
    re.M,
)
_NEXT_POINT = re.compile(r"[.?!;:)。]\s+\S|\S\s*\n\s*\S|。\S")


def gather_written_answers(
    alignment: Alignment, released: list[Cell], documents: Sequence[str] = ()
) -> None:
    """`documents` names other files handed in that may hold answers."""
    slots = [i for i, cell in enumerate(released) if is_answer(cell) and is_manual(cell)]
    for index in slots:
        if alignment.is_blank(index, released):
            _move_in_what_is_near(alignment, index, released)
    if not (empty := [index for index in slots if alignment.is_blank(index, released)]):
        return
    found = _text_elsewhere(alignment, released)
    texts = [cell["source"] for cell in found] + [f"See the file `{name}`." for name in documents]
    pictures = {name: data for cell in found for name, data in cell["attachments"].items()}
    has_added_code = any(is_code(cell) for cells in alignment.added.values() for cell in cells)
    for index in empty:
        stub = released[index]
        if is_code(stub) and (has_added_code or documents):
            note = "# Not answered here: see the cells and files that the student added."
            alignment.matched[index] = stub | {"source": note, "attachments": {}}
        elif not is_code(stub) and texts:
            source = "\n\n".join(["*Typed in other cells:*", *texts])
            alignment.matched[index] = stub | {"source": source, "attachments": pictures}


def _move_in_what_is_near(alignment: Alignment, index: int, released: list[Cell]) -> None:
    stub = released[index]
    near = alignment.added[index] + alignment.added[index + 1]
    prompt = alignment.matched.get(index - 1)
    if prompt and not is_code(prompt) and not is_answer(released[index - 1]):
        text = new_lines(prompt, released[index - 1]).strip()
        near = [prompt | {"source": text}, *near] if text else near
    fitting = [cell for cell in near if is_code(cell) == is_code(stub)]
    for place in (index, index + 1):
        alignment.added[place] = [cell for cell in alignment.added[place] if cell not in fitting]
    texts = [cell["source"] for cell in fitting]
    if not fitting and not is_code(stub):
        texts = [_fenced(cell["source"]) for cell in near]
    if texts:
        pictures = {name: data for cell in fitting for name, data in cell["attachments"].items()}
        alignment.matched[index] = stub | {"source": "\n\n".join(texts), "attachments": pictures}


def _text_elsewhere(alignment: Alignment, released: list[Cell]) -> list[Cell]:
    found, given = [], "\n".join(cell["source"] for cell in released)
    for index in range(len(released) + 1):
        found += [cell | {"source": _added_text(cell, given)} for cell in alignment.added[index]]
        if index in alignment.matched and not alignment.is_blank(index, released):
            cell = alignment.matched[index]
            found.append(cell | {"source": _changed_text(cell, released[index])})
    return [cell for cell in found if cell["source"].strip()]


def _added_text(cell: Cell, given: str) -> str:
    if not is_code(cell):
        return str(cell["source"])
    source = cell["source"]
    is_only_comments = not re.search(r"(?m)^\s*[^#\s]", source)
    if is_only_comments or (not compiles(source) and _is_prose(source, 4)):
        return _fenced(source) if source.strip() else ""
    return _prose_in_code(source, given)


def _changed_text(cell: Cell, original: Cell) -> str:
    if is_code(original):
        return _prose_in_code(cell["source"], original["source"])
    text = new_lines(cell, original).strip()
    # One short sentence in another question's box answers that question and no other.
    is_one_point = not _NEXT_POINT.search(text) and len(text) < 150
    return "" if is_manual(original) and is_one_point else text


def _prose_in_code(source: str, original: str) -> str:
    """Its new comments and strings. Inside a function, a short one explains the code."""
    texts = [
        match[0].strip()
        for match in _COMMENT_OR_STRING.finditer(source[:MOST_SEARCHED])
        if match[0].strip() not in original and _is_prose(match[0], 7 if match["indent"] else 4)
    ]
    return _fenced("\n".join(texts)) if texts else ""


def _is_prose(text: str, fewest_words: int) -> bool:
    unspaced = len(re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff]", text)) // 2
    return len(re.findall(r"[^\W\d_]+", text)) + unspaced >= fewest_words


def _fenced(text: str) -> str:
    return f"````\n{text}\n````"
