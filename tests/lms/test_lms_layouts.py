"""Each kind of download gives the right files to the right students."""

import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import (
    PS1,
    PS2,
    collected,
    make_course,
    notebook,
    receipt_of,
    snapshot,
    write_tree,
    write_zip,
    zipped,
)

from regcourse.collect.collect import collect
from regcourse.errors import CourseError
from regcourse.ids import fold
from regcourse.reasons.collecting import EarlierAttemptGraded, UnreadableTime

BB = "PS1_metrics_{}_attempt_2027-02-{}-21-30-05{}".format
# In each, two students are called Ann Lee.
DOWNLOADS = {
    "Canvas": (
        {
            "leeann_11_901_ps1_metrics-1.ipynb": "a",
            "leeann_11_902_plot_1_2_final.png": "a2",
            "leeann_LATE_12_903_ps1_metrics.ipynb": "b",
            "de_la_peñajosé_13_904_2_3_work.zip": zipped({"x/ps1.ipynb": "c"}),
            "late_14_link.html": "d",
        },
        {
            "leeann_11": ["a", "a2"],
            "leeann_12": ["b"],
            "de_la_peñajosé_13": ["c"],
            "late_14": ["d"],
        },
    ),
    "anonymous Canvas": (
        {"anon_x7Kq2_901_a.ipynb": "a", "LATE_anon_12345_902_a.ipynb": "b"},
        {"anon_x7Kq2": ["a"], "anon_12345": ["b"]},
    ),
    "Canvas groups": (
        {
            "team_1_4501_98701_ps1.ipynb": "a",
            "team_2_LATE_4502_98702_ps1.ipynb": "b",
            "kimbo_4503_98703_1_ps1.ipynb": "c",
            "class_2027_4504_98704_ps1.ipynb": "d",
            "roycy_4505_98705_20271234_ps1.ipynb": "e",
        },
        {
            "team_1_4501": ["a"],
            "team_2_4502": ["b"],
            "kimbo_4503": ["c"],
            "class_2027_4504": ["d"],
            "roycy_4505": ["e"],
        },
    ),
    "Canvas, all in groups": (
        {"team_1_4501_901_a.ipynb": "a", "lab_1_4502_902_a.ipynb": "b"},
        {"team_1_4501": ["a"], "lab_1_4502": ["b"]},
    ),
    "Canvas, every file numbered": (
        {"ann_11_901_950_ps1.ipynb": "a", "bo_12_902_950_ps1.ipynb": "b"},
        {"ann_11": ["a"], "bo_12": ["b"]},
    ),
    "Moodle groups": (
        {
            "Default group_assignsubmission_file/ps1.ipynb": "a",
            "Team 2_7_assignsubmission_file/ps1.ipynb": "b",
        },
        {"Default group": ["a"], "Team 2_7": ["b"]},
    ),
    "Blackboard in other languages": (
        {
            "TP_1_ann_Tentative_2027-02-03-21-30-05_a.ipynb": "old",
            "TP_1_ann_Tentative_2027-02-04-21-30-05_a.ipynb": "a",
            "TP_1_bo_försök_2027-02-04-21-30-05.txt": "Namn: Bo Kim (bo)",
            "TP_1_bo_försök_2027-02-04-21-30-05_a.ipynb": "b",
        },
        {"ann": ["a"], "bo": ["b"]},
    ),
    "plain, with times": (
        {f"ps1_by_{name}_2027-02-03-21-30-05.ipynb": name for name in "ab"},
        {f"ps1_by_{name}_2027-02-03-21-30-05": [name] for name in "ab"},
    ),
    "Moodle": (
        {
            "Ann Lee_11_assignsubmission_file/ps1.ipynb": "a",
            "Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "a2",
            "Ann Lee_12_assignsubmission_file_/sub/ps1.ipynb": "b",
            "José Peña_13_assignsubmission_file_ps1_1_2_x.ipynb": "c",
        },
        {"Ann Lee_11": ["a", "a2"], "Ann Lee_12": ["b"], "José Peña_13": ["c"]},
    ),
    "Blackboard": (
        {
            BB("ann_lee", "03", ".txt"): "Name: Ann Lee (ann_lee)\n",
            BB("ann_lee", "03", "_old.ipynb"): "old",
            BB("ann_lee", "14", ".txt"): "Name: Ann Lee (ann_lee)\n",
            BB("ann_lee", "14", "_ps1.ipynb"): "a",
            BB("ann_lee2", "10", "_ps1.ipynb"): "b",
            BB("007", "10", ".txt"): "Name: Li Wei (007)\r\nFiles:\r\n\tFilename: 3fa9.ipynb\r\n",
            "3fa9.ipynb": "c",
        },
        {"ann_lee": ["a"], "ann_lee2": ["b"], "007": ["c"]},
    ),
    "Brightspace": (
        {
            "11-500 - Ann Lee - Sep 24, 2024 926 PM/ps1.ipynb": "a",
            "11-500 - Ann Lee - Sep 24, 2024 1015 AM/old.ipynb": "old",
            "12-500 - Ann Lee - Oct 1, 2024 1205 AM - ps1 - Copy.ipynb": "b",
            "12-500 - Ann Lee - Sep 30, 2024 1205 PM - ps1.ipynb": "old",
            "13-500 - Bo Kim - Park - 24 September 2024 2126/ps1.ipynb": "c",
            "index.html": "",
        },
        {"Ann Lee_11": ["a"], "Ann Lee_12": ["b"], "Bo Kim - Park_13": ["c"]},
    ),
    "plain": (
        {
            "007.ipynb": "a",
            "007.pdf": "a2",
            "Ann [2].ipynb.txt": "b",
            "Lee, Ann/work/hw_1_2_final.ipynb": "c",
            "=1+1.zip": zipped({"ps1.ipynb": "d", "__MACOSX/._ps1.ipynb": "junk"}),
            "Jose\u0301.IPYNB": "e",
            "ann.lee.txt": "{f",
            "Lee, Ann/.ipynb_checkpoints/x.ipynb": "junk",
        },
        {
            "007": ["a", "a2"],
            "Ann [2]": ["b"],
            "Lee, Ann": ["c"],
            "=1+1": ["d"],
            "José": ["e"],
            "ann.lee": ["{f"],
        },
    ),
    "nbgrader": (
        {f"ann/{PS1}/x.ipynb": "a", f"ann/{PS2}/x.ipynb": "other", f"bo/{PS1}/x.ipynb": "b"},
        {"ann": ["a"], "bo": ["b"]},
    ),
}


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


@pytest.mark.parametrize("wrapper", ["", "Week 3/", "downloads/submissions/"])
@pytest.mark.parametrize("write", [write_zip, write_tree])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_a_download_as_it_comes(course, tmp_path, kind, write, wrapper):
    files, expected = DOWNLOADS[kind]
    files = {wrapper + name: text for name, text in files.items()} | {".DS_Store": ""}
    path = write(tmp_path / "download", files)
    before = snapshot(tmp_path)
    assert collect(course, PS1, path) == []
    assert collected(course) == expected
    after = snapshot(tmp_path)
    assert before.items() <= after.items()
    assert collect(course, PS1, path) == []
    assert snapshot(tmp_path) == after


def test_receipts_hold_names_times_and_flags(course, tmp_path):
    for kind in ("Canvas", "Blackboard", "Brightspace"):
        collect(course, PS1, write_zip(tmp_path / "a.zip", DOWNLOADS[kind][0]))
    assert [receipt_of(course, s).late_flag for s in ("leeann_11", "leeann_12")] == [False, True]
    assert receipt_of(course, "leeann_12").lms_id == "12"
    ann = receipt_of(course, "ann_lee")
    assert (ann.name, ann.lms, ann.wall_clock) == ("Ann Lee", "Blackboard", True)
    assert ann.first_and_last == receipt_of(course, "Ann Lee_12").first_and_last == ("Ann", "Lee")
    assert ann.submitted_at == datetime(2027, 2, 14, 21, 30, 5, tzinfo=UTC)
    assert receipt_of(course, "Ann Lee_12").submitted_at == datetime(2024, 10, 1, 0, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("files", "target", "expected"),
    [
        ({"in/ann.ipynb": "a"}, "in/ann.ipynb", {"ann": ["a"]}),
        ({"in/ann.ipynb": "a"}, "in", {"ann": ["a"]}),
        ({"in/leeann_11_901_x.ipynb": "a"}, "in/leeann_11_901_x.ipynb", {"leeann_11": ["a"]}),
        ({f"ann/{PS1} (1).ipynb": "a"}, f"ann/{PS1} (1).ipynb", {"ann": ["a"]}),
        ({f"ann/{PS1}/{PS1}.ipynb": "a"}, "ann", {"ann": ["a"]}),
        ({f"ann/{PS1}/{PS1}.ipynb": "a"}, f"ann/{PS1}", {"ann": ["a"]}),
        ({"ann.zip": zipped({f"{PS1}.ipynb": "a"})}, "ann.zip", {"ann": ["a"]}),
        ({"in.zip": zipped({"in/ann.ipynb": "a"})}, "in.zip", {"ann": ["a"]}),
        ({"in/ann/homework.ipynb": "a"}, "in", {"ann": ["a"]}),
        ({f"in/ann/{PS1}/a.ipynb": "a", f"in/ann/{PS1}/b.ipynb": "b"}, "in", {"ann": ["a", "b"]}),
        ({f"in/{PS1}/a.ipynb": "a", f"in/{PS1}/b.ipynb": "b"}, "in", {"a": ["a"], "b": ["b"]}),
        ({"in/s.zip": zipped({"ann_1_2_x.ipynb": "a"})}, "in", {"ann_1": ["a"]}),
        ({"in/ann.zip": zipped({"x.ipynb": "a"})}, "in", {"ann": ["a"]}),
        (
            {f"in/{PS1}.ipynb": "a", f"in/{PS1} (1).ipynb": "b"},
            "in",
            {PS1: ["a"], f"{PS1} (1)": ["b"]},
        ),
        (
            {"in/ann_2027_10_15.ipynb": "a", "in/bo_1_2_x.ipynb": "b", "in/cy_1_2_x.ipynb": "c"},
            "in",
            {"ann_2027_10_15": ["a"], "bo_1_2_x": ["b"], "cy_1_2_x": ["c"]},
        ),
        (
            {"in/ann/hw_1_2_final.ipynb": "a", "in/bo/hw_1_2_final.ipynb": "b"},
            "in",
            {"ann": ["a"], "bo": ["b"]},
        ),
        (
            {f"in/{'AB'[n // 3]}/s_{n}_9{n}_x.ipynb": f"{n}" for n in range(1, 5)},
            "in",
            {f"s_{n}": [f"{n}"] for n in range(1, 5)},
        ),
        (
            {"in/w/ann_1_2_x.ipynb": "a", "in/w/by mail.ipynb": "b"},
            "in",
            {"ann_1": ["a"], "by mail": ["b"]},
        ),
        (
            {
                f"in/5-{n} - {name} - Sep 4, 2024 926 PM/x.ipynb": name
                for n, name in enumerate("AB")
            },
            "in",
            {"A_5-0": ["A"], "B_5-1": ["B"]},
        ),
    ],
)
def test_who_the_students_are(course, tmp_path, files, target, expected):
    collect(course, PS1, write_tree(tmp_path, files) / target)
    assert collected(course) == expected


@pytest.mark.parametrize("place", [f"ann/assignments/{PS1}", "ann/Downloads"])
def test_a_notebook_in_everybodys_folder_needs_an_id(course, tmp_path, place):
    path = write_tree(tmp_path / place, {f"{PS1}.ipynb": "a"}) / f"{PS1}.ipynb"
    with pytest.raises(CourseError, match="--student"):
        collect(course, PS1, path)
    collect(course, PS1, path, "ann")
    path.write_text("b")
    collect(course, PS1, path, "bo")
    assert collected(course) == {"ann": ["a"], "bo": ["b"]}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"ann/stat101/{PS1}.ipynb", f"bo/stat101/{PS1}.ipynb"),
        (f"mail/{PS1}.ipynb", f"mail/{PS1} (1).ipynb"),
        ("ann/Copy of hw1.ipynb", "bo/Copy of hw1.ipynb"),
    ],
)
def test_a_guessed_id_never_replaces_another_file(course, tmp_path, first, second):
    write_tree(tmp_path, {first: "a", second: "b"})
    collect(course, PS1, tmp_path / first)
    with pytest.raises(CourseError, match="may be another student's"):
        collect(course, PS1, tmp_path / second)
    assert list(collected(course).values()) == [["a"]]
    (tmp_path / first).write_text("changed in place")
    collect(course, PS1, tmp_path / first)
    assert list(collected(course).values()) == [["changed in place"]]


def test_a_students_file_name_cannot_pass_for_another_lms(course, tmp_path):
    files = {"ann_LATE_1_8_Ann_7_assignsubmission_file_x.ipynb": "a", "bo_2_9_x.ipynb": "b"}
    collect(course, PS1, write_zip(tmp_path / "a.zip", files))
    assert collected(course) == {"ann_1": ["a"], "bo_2": ["b"]}


def test_a_students_file_cannot_pass_for_the_receipt(course, tmp_path):
    files = {
        "ann_LATE_1_8_.receipt.json": "a",
        "ann_LATE_1_9_timestamp.txt": "2020-01-01 00:00:00 UTC",
    }
    collect(course, PS1, write_zip(tmp_path / "a.zip", files))
    receipt = receipt_of(course, "ann_1")
    assert (receipt.late_flag, receipt.submitted_at, len(receipt.files)) == (True, None, 2)


def test_a_last_attempt_with_no_notebook_is_flagged(course, tmp_path):
    files = {BB("ann", "03", "_ps1.ipynb"): "a", BB("ann", "04", "_plot.pdf"): "b"}
    collect(course, PS1, write_zip(tmp_path / "a.zip", files))
    assert collected(course) == {"ann": ["a"]}
    doubt = EarlierAttemptGraded("2027-02-04 21:30", "2027-02-03 21:30")
    assert receipt_of(course, "ann").doubts == (doubt,)
    assert receipt_of(course, "ann").submitted_at.day == 3


def test_attempts_with_unreadable_times_are_all_kept_and_flagged(course, tmp_path):
    files = {f"1-5 - Ann - 0{n}.02.2027 0926/x.ipynb": f"{n}" for n in (1, 2)}
    collect(course, PS1, write_zip(tmp_path / "a.zip", files))
    assert collected(course) == {"Ann_1": ["1", "2"]}
    assert list(map(type, receipt_of(course, "Ann_1").doubts)) == [UnreadableTime]


def test_what_is_left_out_is_named(course, tmp_path):
    files = {"ann.ipynb": "a", "bo.pdf": "b", "roster.csv": "", f"cy/{PS2}/x.ipynb": ""}
    [note] = collect(course, PS1, write_tree(tmp_path / "in", files))
    assert note.endswith(": cy; roster.csv.")
    assert collected(course) == {"ann": ["a"], "bo": ["b"]}


@pytest.mark.parametrize("part", ["", "ann", f"ann/{PS1}", f"ann/{PS1}/x.ipynb"])
def test_the_courses_own_submitted_folder_stays_as_it_is(course, part):
    write_tree(course.submitted, {f"ann/{PS1}/x.ipynb": "a", f"bo/{PS2}/x.ipynb": "b"})
    before = snapshot(course.root)
    assert collect(course, PS1, course.submitted / part) == []
    assert snapshot(course.root) == before


def test_a_download_saved_into_submitted(course):
    write_tree(course.submitted, {f"bo/{PS1}/x.ipynb": "b"})
    path = write_zip(course.submitted / "submissions.zip", {"ann_1_2_x.ipynb": "a"})
    for target in (course.submitted, path):
        assert collect(course, PS1, target) == []
        assert collected(course) == {"ann_1": ["a"], "bo": ["b"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no file or folder"),
        (zipped({"ann.ipynb": "a"})[:-30], "Download it again"),
        (b"<html>Please log in</html>", "Download it again"),
        (zipped({}), "holds no work"),
        (zipped({"grades.csv": ""}), "grades.csv"),
        (zipped({f"s_{n}_9{n}_{PS1}.ipynb": notebook(PS2) for n in (1, 2)}), f"for {PS2}, not"),
    ],
)
def test_an_unusable_download_changes_nothing(course, tmp_path, content, message):
    if content is not None:
        (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(CourseError, match=message):
        collect(course, PS1, tmp_path / "a.zip")
    assert not course.submitted.exists()


def test_a_whole_class_is_not_one_students(course, tmp_path):
    with pytest.raises(CourseError, match="several students"):
        collect(course, PS1, write_zip(tmp_path / "a.zip", DOWNLOADS["Moodle"][0]), "ann")


def test_the_course_itself_is_no_download(course):
    with pytest.raises(CourseError, match="holds the course itself"):
        collect(course, PS1, course.root)


NAMES = st.text("aAéÉe\u0301ß.:'’_ ~=<\t李", min_size=1, max_size=4)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(NAMES, min_size=2, max_size=6, unique_by=lambda n: fold(n) + str(n.isupper())))
def test_no_two_students_share_a_folder_and_ids_last(names):
    with tempfile.TemporaryDirectory() as scratch:
        course = make_course(Path(scratch, "course"))
        files = {f"{name}.ipynb": f"{n}" for n, name in enumerate(names) if name[:2] != "._"}
        files["zed.ipynb"] = "zed"
        collect(course, PS1, write_zip(Path(scratch, "a.zip"), files))
        first = collected(course)
        assert sorted(first.values()) == sorted([text] for text in files.values())
        assert len(set(map(fold, first))) == len(first)
        collect(course, PS2, write_zip(Path(scratch, "b.zip"), dict(list(files.items())[1::2])))
        assert collected(course, PS2).items() <= first.items()


def test_nothing_heavy_is_imported():
    code = (
        "import sys, regcourse.collect.collect, regcourse.collect.folder, regcourse.export,"
        " regcourse.status, regcourse.cli;"
        "print({'nbgrader', 'nbformat', 'pandas', 'numpy', 'sqlalchemy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
