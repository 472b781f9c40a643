"""The self-checks tell the truth, from the released notebook alone and from the source notebook."""

import json
import re
import sys

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from small_course import NAME, Author
from support import ASSIGNMENTS, ROOT, assignment, cell, insert

from regcourse.assignment.cells import grade_id, is_code, is_test
from regcourse.release.build import checked_release

SPREAD = "def spread(values):\n    return max(values) - min(values)"
RADIUS = "def radius(values):\n    return spread(values) / 2"
ENDLESS = """\
def spread(values):
    i = 0
    while i < len(values):
        try:
            print(values[i])
        except Exception:
            pass
"""


@pytest.fixture(scope="module")
def author(tmp_path_factory):
    author = Author(tmp_path_factory.mktemp("course"))
    (author.root / "course.toml").write_text("[limits]\ncall_seconds = 1\ncell_seconds = 1.5")
    return author


@pytest.fixture(scope="module")
def release(author):
    return checked_release(author.course, NAME).files[f"{NAME}.ipynb"].decode()


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])


@pytest.fixture
def student(release, capsys):
    """Runs code beside the self-checks without IPython, and gives what the student would read."""
    namespace = {"np": np}

    def run(*sources):
        capsys.readouterr()
        try:
            for source in sources:
                exec(source, namespace)
        except AssertionError as failed:
            print(f"Failed: {failed}")
        return capsys.readouterr().out

    assert run(cell(nbformat.reads(release, 4), "checks").source) == "The self-checks are ready.\n"
    assert not {"json", "zlib", "base64"} & set(namespace)
    return run


def test_a_check_passes_fails_and_hints(student):
    assert "is not defined yet" in student('check("spread")')
    blank = student("def spread(values): raise NotImplementedError()", 'check("spread")')
    assert "Not answered yet" in blank and "run its cell" in blank
    wrong = student("def spread(values): return max(values)", 'check("spread")')
    assert wrong.startswith("Failed: spread(") and "What is taken from the largest" in wrong
    assert student(SPREAD, 'check("spread")') == "✓ spread passes the visible checks.\n"
    assert '"spread", "radius"' in student("check(spread)")


def test_a_choice_is_only_said_to_be_well_formed(student):
    right, wrong = (student(f'robust = "{option}"', 'check("robust")') for option in "BA")
    assert right == wrong
    assert right.startswith("• robust is well formed")
    assert student('robust = "Z"', 'check("robust")').startswith("Failed")


def test_an_answer_waits_for_its_helper_unless_they_call_each_other(student):
    for helper in ("", "def spread(values): print(8)"):
        waiting = student(RADIUS, helper, 'check("radius")')
        assert "cannot be checked until `spread` works" in waiting
        assert "not charged twice" in waiting
    own_slip = student(SPREAD, RADIUS.replace("/ 2", "/ 4"), 'check("radius")')
    assert "expected 4" in own_slip
    circle = student(RADIUS, "def spread(values): return 2 * radius(values)", "summary()")
    assert circle.count("RecursionError") == 2


def test_the_summary_lists_every_question_with_its_points(student):
    lines = student(SPREAD, 'robust = "A"', "summary()").splitlines()
    listed = [re.match(r". \w+ \(.*?\)", line)[0] for line in lines if line[1:2] == " " != line[0]]
    assert listed == [
        "✓ spread (2 points)",
        "✗ radius (1 point)",
        "• robust (1 point)",
        "• why (3 points)",
    ]
    assert "Questions: 4 (7 points)" in lines
    assert "Cannot be checked here: 2 (4 points): robust, why" in lines


def test_a_loop_that_catches_everything_is_still_stopped(student):
    swallowing = "def spread(v):\n while True:\n  try:\n   while True: v.sum()\n  except:\n   pass"
    tracer = sys.gettrace()
    assert "was stopped after 1 second" in student(swallowing, 'check("spread")')
    assert sys.gettrace() is tracer
    assert student(SPREAD, 'check("spread")').startswith("✓")


def shown(notebook, name):
    outputs = cell(notebook, name).outputs
    return "\n".join(o.get("text") or "\n".join(o.get("traceback", [])) for o in outputs)


def test_run_all_in_a_kernel_without_regcourse(release, tmp_path):
    notebook = nbformat.reads(release, 4)
    insert(notebook, "setup", "import sys; sys.modules['regcourse'] = None")
    cell(notebook, "spread").source = ENDLESS
    cell(notebook, "radius").source = f"check, summary = 2, 'mine'\n{RADIUS.replace('2', 'check')}"
    cell(notebook, "robust").source = 'robust = "B'
    for source in ("n = 0\nwhile n < 1:\n    pass", "print(check, summary)\n1 / 0"):
        insert(notebook, "summary", source)
        notebook.cells[-2]["metadata"]["tags"] = ["raises-exception"]  # nbclient stops otherwise
    notebook = NotebookClient(nbformat.from_dict(notebook)).execute(cwd=tmp_path)

    stopped = shown(notebook, "test_spread")
    assert "in `spread` at line 3, `while i < len(values):`" in stopped
    assert len(stopped) < 4000
    assert "until `spread` works" in shown(notebook, "test_radius")
    assert "Stopped in `spread` at line 3" in shown(notebook, "given")
    assert "SyntaxError" in shown(notebook, "test_robust")
    assert notebook.cells[-2].outputs[0].text == "2 mine\n"
    summary = shown(notebook, "summary")
    for expected in ('starts `robust = "B`', "line 2, `while n < 1:`", "Line 2: 1 / 0", "• why"):
        assert expected in summary
    assert "print(radius" not in summary


def test_the_authors_line_works_in_the_source_notebook(author, monkeypatch, capsys):
    monkeypatch.chdir(author.folder)
    namespace = {}
    for each in filter(is_code, author.notebook.cells):
        exec(each.source, namespace)
    assert "Pass the visible checks: 2 (3 points)" in capsys.readouterr().out
    exec("def spread(values): return max(values)", namespace)
    with pytest.raises(AssertionError, match="What is taken"):
        namespace["check"]("spread")


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_shipped_solutions_pass_the_released_checks(name, capsys, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    released = json.loads((ROOT / "release" / name / f"{name}.ipynb").read_bytes())["cells"]
    namespace = {}
    for solved, given in zip(assignment(name).templates[0].solved["cells"], released, strict=True):
        source = "".join(
            (given if grade_id(given) == "checks" or is_test(given) else solved)["source"]
        )
        if is_code(solved) and (grade_id(solved) or "plt.show()" not in source):
            exec(source, namespace)
    summary = capsys.readouterr().out
    assert "Still to do" not in summary
    assert re.search(r"Pass the visible checks: [1-9]", summary)
