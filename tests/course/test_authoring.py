"""The authoring guide works as written."""

import re

import nbformat
from support import ROOT, encoded, grade_class, hand_in

from regcourse.release.build import build_course
from regcourse.verify import verify

ROLES = {
    "Read-only": {"locked": True},
    "Autograded answer": {"solution": True},
    "Autograded tests": {"grade": True, "locked": True, "points": 2},
}


def test_the_guides_assignment_builds_verifies_and_grades(course):
    guide = (ROOT / "docs/authoring.md").read_text()
    notebook = nbformat.v4.new_notebook()
    for role, name, source in re.findall(
        r"(?s)\*\*([\w -]+)\*\*, id `(\w+)`.*?python\n(.*?)\n```", guide
    ):
        metadata = {"schema_version": 3, "grade": False, "locked": False, "solution": False}
        metadata |= ROLES[role] | {"grade_id": name}
        notebook.cells.append(nbformat.v4.new_code_cell(source, metadata={"nbgrader": metadata}))
    (course.source / "ps5_spread").mkdir()
    (course.source / "ps5_spread/ps5_spread.ipynb").write_bytes(encoded(notebook))
    tests = re.search(r"(?s)ps5_spread.py`:\n\n```python\n(.*?)```", guide)[1]
    (course.root / "grader_tests/ps5_spread.py").write_text(tests)

    build_course(course, ["ps5_spread"])
    assert verify(course, "ps5_spread").problems == []
    released = nbformat.read(course.release / "ps5_spread/ps5_spread.ipynb", 4)
    assert released.cells[1].metadata.jupyter.source_hidden
    for student, body in {"right": "max(values) - min(values)", "wrong": "values.max()"}.items():
        released.cells[2].source = f"def spread(values):\n    return {body}"
        hand_in(course, student, released, "ps5_spread")
    results = grade_class(course, "ps5_spread")[0]
    assert (results["right"].score, results["wrong"].score) == (2, 0)
    assert results["wrong"].questions["spread"].hint.startswith("That is the largest value")
