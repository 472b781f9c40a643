"""Reading grader_tests/, and importing it where the course's folder cannot be seen."""

import shutil

from regcourse.assignment.hidden_tests import read_test_sources
from regcourse.questions.sources import import_source

FILES = {
    "one/__init__.py": "from .inner import VALUE, read",
    "one/inner.py": "from pathlib import Path\nfrom ..shared.maths import TWO\nVALUE = TWO + 1\n"
    "def read(): return (Path(__file__).parent / 'rows.csv').read_text()",
    "one/rows.csv": "1,2",
    "one/__pycache__/inner.cpython-311.pyc": "",
    "shared/maths.py": "TWO = 2",
    "single.py": "from pathlib import Path\nfrom . import (\n    helper,\n)\n"
    "VALUE = helper.FIVE, Path(__file__).with_name('top.txt').read_text()",
    "helper.py": "FIVE = 5",
    "top.txt": "top",
    "broken/__init__.py": "another assignment's fault",
}


def sources_of(root, assignment):
    for name, text in FILES.items():
        path = root / "grader_tests" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    sources = read_test_sources(root, assignment)
    shutil.rmtree(root / "grader_tests")
    return sources


def test_a_package_brings_its_helpers_and_data_but_no_other_assignment(tmp_path):
    sources = sources_of(tmp_path, "one")
    assert set(sources) == {
        "one/__init__.py",
        "one/inner.py",
        "one/rows.csv",
        "shared/maths.py",
        "top.txt",
    }
    module = import_source(sources, "one")
    assert (module.VALUE, module.read()) == (3, "1,2")


def test_a_single_module_still_loads(tmp_path):
    assert import_source(sources_of(tmp_path, "single"), "single").VALUE == (5, "top")


def test_an_assignment_without_hidden_tests_has_no_sources(tmp_path):
    assert sources_of(tmp_path, "inline") == {}
