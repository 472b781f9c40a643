"""What `build` writes, and when `verify` finds it out of date."""

import json
import re
import sys
import zipfile
import zlib
from importlib.metadata import version

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from small_course import NAME, SOLUTION, Author, everything_in
from support import ASSIGNMENTS, ROOT, assignment, cell, edit_json

from regcourse.assignment.checks_cell import authors_line, is_checks_cell, without_self_checks
from regcourse.assignment.prepare import load_assignment
from regcourse.cli.build import build
from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.release.audit import release_problems
from regcourse.release.build import build_release, checked_release
from regcourse.release.bundle import BUNDLE, bundle_content
from regcourse.release.gate import lecture_faults
from regcourse.release.notes import build_notes
from regcourse.release.packing import packed_cell, packed_modules, released_code
from regcourse.release.pins import pinned_environment, requirements

LATER = "ps6_later"
OLD_CELL = (
    "# @title Self-checks: run this cell, there is no need to read it\n"
    "_CHECKER = r'''\nclass SelfChecks: pass\n'''\ncheck, summary = _checks.check, _checks.summary"
)


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


def handed_out(author):
    with zipfile.ZipFile(author.root / BUNDLE) as bundle:
        return {name.split("/")[2] for name in bundle.namelist() if "/assignments/" in name}


def problems(author):
    return release_problems(author.course, checked_release(author.course, NAME).assignment)


def released_checks(author):
    notebook = json.loads(checked_release(author.course, NAME).files[f"{NAME}.ipynb"])
    return "".join(cell(notebook, "checks")["source"])


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_shipped_release_passes_the_gate_and_is_current(name):
    assert release_problems(Course(ROOT), assignment(name)) == []


def test_the_shipped_bundle_holds_the_lectures_and_the_set_up_files(tmp_path):
    course = Course(ROOT)
    assert list(lecture_faults(course)) == []
    (tmp_path / "bundle.zip").write_bytes(bundle_content(course, {}))
    with zipfile.ZipFile(tmp_path / "bundle.zip") as bundle:
        others = {name for name in bundle.namelist() if "/notebooks/" not in name}
        assert len(bundle.namelist()) - len(others) == len([*course.lectures.glob("*.ipynb")]) > 0
        conda = yaml.safe_load(bundle.read("course/environment.yml"))["dependencies"]
        pip = bundle.read("course/requirements.txt").decode().splitlines()
    assert others == {"course/README.md", "course/environment.yml", "course/requirements.txt"}
    assert f"python={sys.version_info.major}.{sys.version_info.minor}" in conda
    for library in ("numpy", "pandas", "scipy", "matplotlib", "seaborn", "scikit-learn"):
        assert f"{library}=={version(library)}" in set(conda[-1]["pip"]) & set(pip)


def test_an_instructors_own_environment_is_pinned_too():
    text = 'dependencies:\n- "pytest >=2, <99"  # why\n- r-base=4\n- pip: [hypothesis, absent>1]'
    _, *from_conda, from_pip = yaml.safe_load(pinned_environment(text))["dependencies"]
    own = [f"pytest=={version('pytest')}", f"hypothesis=={version('hypothesis')}", "absent>1"]
    assert from_conda == ["r-base=4", "pip"]
    assert from_pip["pip"][-3:] == own
    assert set(own) < set(requirements(text).splitlines())
    with pytest.raises(CourseError, match="students-environment.yml is not"):
        requirements("dependencies: [")


def test_prepared_notebooks_are_kept_until_they_change(author, monkeypatch):
    prepared = load_assignment(author.course, NAME)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "regcourse.assignment.preprocess", None)
        assert load_assignment(author.course, NAME) == prepared
    [file] = (author.root / ".regcourse/templates").iterdir()
    file.write_bytes(file.read_bytes().replace(b"np.max", b"np.min"))
    assert load_assignment(author.course, NAME) == prepared

    course = author.course
    course.config.ClearSolutions.text_stub = "Write here"
    [template] = load_assignment(course, NAME).templates
    assert cell(template.released, "why")["source"] == "Write here"
    author.cell("test_spread").metadata.nbgrader.points = 5
    author.save()
    assert load_assignment(author.course, NAME).max_score == 7


def test_the_author_hears_of_an_old_checks_cell_and_of_a_question_without_cells(author):
    author.cell("checks").source = OLD_CELL
    for name in ("robust", "test_robust"):
        author.notebook.cells.remove(author.cell(name))
    author.save()
    old, unasked = build_notes(author.course, NAME)
    assert authors_line(NAME) in old
    assert "does not ask `robust`" in unasked


def test_what_is_handed_out_lasts_and_is_printed(author, monkeypatch, capsys):
    Author(author.root, LATER)
    monkeypatch.chdir(author.root)
    source = everything_in(author.root / "source")
    build()
    assert handed_out(author) == {NAME, LATER}
    build([f"source/{NAME}/"])
    build_release(author.course, LATER)
    capsys.readouterr()
    build()
    assert handed_out(author) == {NAME}
    assert f"Handed out: {NAME}.\nHeld back: {LATER}." in capsys.readouterr().out
    assert everything_in(author.root / "source") == source

    choice = author.root / "handed_out.txt"
    choice.unlink()  # as version 0.1 left a course
    build()
    assert handed_out(author) == {NAME}
    choice.write_bytes(f"\ufeff# mine\r\n\r\n {LATER} \r\n".encode())
    build()
    assert handed_out(author) == {LATER}
    assert "# mine" in choice.read_text()
    choice.write_text("ps5_sprad")
    with pytest.raises(CourseError, match="handed_out.txt names 'ps5_sprad'"):
        build()


def test_a_release_is_stale_only_when_its_content_is(author, monkeypatch):
    author.leave("data.csv", "a\n1\n")
    author.write_release()
    for path, data in everything_in(author.root).items():
        if path.suffix in (".py", ".ipynb", ".csv") and "release" in path.parts:
            path.write_bytes(data.replace(b"\n", b"\r\n"))
    for path in (author.tests, author.folder / f"{NAME}.ipynb"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    compress = zlib.compress
    monkeypatch.setattr(zlib, "compress", lambda data, level: compress(data, 1))
    assert problems(author) == []

    author.tests.write_text(author.tests.read_text().replace("4, 9, 1", "4, 9, 2"))
    assert problems(author) == [f"release/{NAME} is out of date. Run `regcourse build`."]

    modules = packed_modules(released_checks(author)) | {"verdict": SOLUTION}
    edit_json(
        author.root / "release" / NAME / f"{NAME}.ipynb",
        lambda notebook: cell(notebook, "checks").update(source=packed_cell(modules, [])),
    )
    assert "cell 2 (id checks) holds what spread hides" in problems(author)[0]


def test_a_copy_left_in_source_after_the_release_is_not_graded(author):
    author.leave(f"{NAME}-Copy1.ipynb", author.text())
    assert load_assignment(author.course, NAME).max_score == 4


@pytest.mark.parametrize("source", [OLD_CELL, "# filled in by regcourse build"])
def test_a_checks_cell_of_version_0_1_gives_the_same_release(author, source):
    expected = released_checks(author)
    author.cell("checks").source = source
    author.save()
    assert is_checks_cell(author.cell("checks"))
    assert released_checks(author) == expected


def test_the_released_cell_is_short_and_keeps_the_answers_to_itself(author):
    source = released_checks(author)
    assert len(source.splitlines()) < 10
    assert not re.search("(?i)spread|radius|np|why", source)
    code = released_code(packed_modules(source))
    assert "What is taken from the largest value?" in code
    assert not re.search(r"ptp|max\(values|wild value", code)

    author.tests.write_text(author.tests.read_text().replace('"B", wrong={"A"', '"A", wrong={"B"'))
    assert released_checks(author) == source


def test_a_visible_check_may_not_use_a_reference(author):
    check = "def near(result, values):\n    assert result == half_spread(values)\n\nQUESTIONS"
    tests = author.tests.read_text().replace("QUESTIONS", check)
    author.tests.write_text(tests.replace("examples=[case(", "examples=[case(check=near, "))
    with pytest.raises(CourseError, match="uses `half_spread`, which would give an answer away"):
        checked_release(author.course, NAME)


@given(st.dictionaries(st.text(), st.text(), min_size=1), st.lists(st.from_regex(r"\A\w{2}\Z")))
def test_packing_loses_nothing_and_can_be_taken_out_of_a_students_cell(modules, words):
    source = packed_cell(modules, words)
    assert packed_modules(source) == modules
    for checks in (source, source.replace("\n", "\r\n"), OLD_CELL, authors_line(NAME)):
        assert without_self_checks(f"a = 1\n{checks}\nb = 2").split() == [*"a=1b=2"]
