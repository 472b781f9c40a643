"""Hashes of answers as a graded notebook shows them, for findings that kept no hash of their own.

They let a mark of format 1, or one on work that plain nbgrader graded, outlast the next regrade.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping

from regcourse.assignment import cells
from regcourse.findings.result import QuestionResult, Result
from regcourse.record.findings import Finding
from regcourse.record.outline import Outline


def _hash(texts: list[str]) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:12]


def text_hashes(outline: Outline, notebooks: Mapping[str, bytes]) -> dict[str, str]:
    """By key: a hash of the answer's cell, a colon, and a hash of the notebook's loose code."""
    texts: dict[str, list[str]] = defaultdict(list)
    for name, data in notebooks.items():
        for cell in json.loads(data)["cells"]:
            if cells.is_answer(cell) or (cells.is_code(cell) and not cells.grade_id(cell)):
                text = cells.squeezed("".join(cell["source"]))
                texts[f"{name}/{cells.grade_id(cell)}"].append(text)
    return {
        key: f"{_hash(texts[question.key])}:{_hash(texts[question.cells[0].notebook + '/'])}"
        for question in outline.values()
        for key in question.keys
    }


def unchanged_keys(
    outline: Outline, old: Finding, new: Result, notebooks: Mapping[str, bytes]
) -> set[str]:
    """Loose code may hold or serve an answer, so a change in it counts if the score moved too."""
    hashes, unchanged = text_hashes(outline, notebooks), set()
    for name, question in outline.items():
        was, now = old.answers.get(question.key, ""), hashes[question.key]
        found = [result.questions.get(name, QuestionResult()) for result in (old.result, new)]
        same_cell = was.partition(":")[0] == now.partition(":")[0]
        if was == now or (same_cell and found[0].score == found[1].score):
            unchanged.update(question.keys)
    return unchanged
