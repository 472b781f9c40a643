"""Later downloads, earlier downloads, and runs that are cut short."""

import os
import shutil
import tempfile
from itertools import count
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
    write_tree,
    write_zip,
)

from regcourse.collect import archive
from regcourse.collect.collect import collect
from regcourse.collect.folder import folder_digest

ATTEMPTS = {
    "Canvas": "ann_1_90{}_x.ipynb",
    "Moodle": "Ann_1_assignsubmission_file/x.ipynb",
    "Blackboard": "HW_ann_attempt_2027-02-0{}-10-00-00_x.ipynb",
    "Brightspace": "1-5 - Ann - Feb {}, 2027 926 PM/x.ipynb",
    "plain": "ann.ipynb",
}


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def every_copy(course):
    return sorted(path.read_text() for path in course.submitted.rglob("*.ipynb"))


@pytest.mark.parametrize("kind", ATTEMPTS)
@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(days=st.lists(st.integers(1, 4), min_size=2, max_size=5))
def test_the_latest_work_wins_in_any_order_and_none_is_lost(kind, days):
    with tempfile.TemporaryDirectory() as scratch:
        course = make_course(Path(scratch, "course"))
        latest = []
        for day in days:
            files = {ATTEMPTS[kind].format(day): f"{day}"}
            notes = collect(course, PS1, write_zip(Path(scratch, f"{day}.zip"), files, day))
            latest.append(max([*latest, day]))
            assert list(collected(course).values()) == [[f"{latest[-1]}"]]
            assert bool(notes) == (day < latest[-1])
        assert every_copy(course) == sorted({f"{day}" for day in latest})


@pytest.mark.parametrize("kind", ATTEMPTS)
def test_an_old_download_unzipped_today_is_still_old(course, tmp_path, kind):
    old, new = ({ATTEMPTS[kind].format(day): f"{day}"} for day in (1, 2))
    collect(course, PS1, write_zip(tmp_path / "old.zip", old, 1))
    collect(course, PS1, write_zip(tmp_path / "new.zip", new, 2))
    [note] = collect(course, PS1, write_tree(tmp_path / "old", old))
    assert list(collected(course).values()) == [["2"]]
    assert "move submitted/<student>/ps1_metrics away" in note
    shutil.rmtree(next(course.submitted.glob(f"*/{PS1}")))
    assert collect(course, PS1, tmp_path / "old") == []
    assert list(collected(course).values()) == [["1"]]


@pytest.mark.parametrize("kind", ["Moodle", "plain"])
@pytest.mark.parametrize("days", [(1, 2, 3), (1, 1, 1)])
def test_going_back_to_earlier_work(course, tmp_path, kind, days):
    paths = []
    for number, (text, day) in enumerate(zip("ABA", days, strict=True)):
        paths.append(write_zip(tmp_path / f"{number}.zip", {ATTEMPTS[kind]: text}, day))
        os.utime(paths[-1], (1.72e9 + number,) * 2)
        assert collect(course, PS1, paths[-1]) == []
        assert list(collected(course).values()) == [[text]]
    assert collect(course, PS1, paths[1])
    assert list(collected(course).values()) == [["A"]]


def test_a_later_moodle_download_does_not_undo_a_mended_file(course, tmp_path):
    broken = {ATTEMPTS["Moodle"]: "broken"}
    collect(course, PS1, write_zip(tmp_path / "a.zip", broken, 1))
    collect(course, PS1, write_tree(tmp_path, {"x.ipynb": "mended"}) / "x.ipynb", "Ann_1")
    collect(course, PS1, write_zip(tmp_path / "b.zip", broken, 2))
    assert collected(course) == {"Ann_1": ["mended"]}


@pytest.mark.parametrize("assignment", [PS1, PS2])
def test_a_moodle_number_that_is_used_again(course, tmp_path, assignment):
    name = "{}_5_assignsubmission_file/x.ipynb".format
    collect(course, PS1, write_zip(tmp_path / "a.zip", {name("Ann Lee"): "a"}))
    collect(course, assignment, write_zip(tmp_path / "b.zip", {name("Bo Kim"): "b"}, 2))
    collect(course, PS1, write_zip(tmp_path / "c.zip", {name("Ann Roy"): "renamed"}, 3))
    assert collected(course)["Ann Lee_5"] == ["renamed"]
    assert collected(course, assignment)["Bo Kim_5"] == ["b"]


@pytest.mark.parametrize("kind", ATTEMPTS)
def test_the_right_download_replaces_another_assignments_newer_one(course, tmp_path, kind):
    for day, assignment in ((2, PS2), (1, PS1)):
        files = {ATTEMPTS[kind].format(day): notebook(assignment)}
        assert collect(course, PS1, write_zip(tmp_path / f"{day}.zip", files, day)) == []
    assert list(collected(course).values()) == [[notebook(PS1)]]


def test_a_download_is_judged_by_content_and_not_by_names(course, tmp_path):
    files = {f"s_{n}_9{n}_{PS2}.ipynb": notebook(PS1 if n else PS2) for n in range(4)}
    collect(course, PS1, write_zip(tmp_path / "a.zip", files))
    assert len(collected(course)) == 4


def test_a_folder_changed_in_place_is_followed_whatever_its_times_say(course, tmp_path):
    digests = []
    for text in "aba":
        write_tree(tmp_path / "in", {"ann.ipynb": text})
        os.utime(tmp_path / "in/ann.ipynb", (1e9, 1e9))
        collect(course, PS1, tmp_path / "in")
        assert collected(course) == {"ann": [text]}
        digests.append(folder_digest(course.submitted / "ann" / PS1))
    assert digests[0] == digests[2] != digests[1]


def test_nbgraders_timestamp_decides_between_copies(course, tmp_path):
    def copy(day):
        stamp = f"2027-02-0{day} 21:30:00.123456 UTC"
        return {f"ann/{PS1}/x.ipynb": f"{day}", f"ann/{PS1}/timestamp.txt": stamp}

    write_tree(course.submitted, copy(2))
    assert collect(course, PS1, write_tree(tmp_path / "a", copy(1)))
    assert not collect(course, PS1, write_tree(tmp_path / "b", copy(3)))
    assert collected(course) == {"ann": ["3"]}
    assert receipt_of(course, "ann").submitted_at.day == 3
    assert every_copy(course) == ["2", "3"]


def test_another_courses_submitted_folder(course, tmp_path):
    other = make_course(tmp_path / "other")
    for day in (1, 2):
        collect(other, PS1, write_zip(tmp_path / "a.zip", {f"ann_1_9{day}_x.ipynb": f"{day}"}))
    collect(course, PS1, other.submitted)
    assert collected(course) == {"ann_1": ["2"]}


def test_an_id_survives_a_change_of_name(course, tmp_path):
    collect(course, PS1, write_zip(tmp_path / "a.zip", {"leeann_1_8_x.ipynb": "a"}))
    collect(course, PS2, write_zip(tmp_path / "b.zip", {"kimann_1_9_x.ipynb": "b"}))
    assert collected(course, PS2) == {"leeann_1": ["b"]}


def test_a_lifted_late_flag_is_followed_but_not_undone(course, tmp_path):
    late = write_zip(tmp_path / "a.zip", {"ann_LATE_1_8_x.ipynb": "a"}, 1)
    for path in (late, write_zip(tmp_path / "b.zip", {"ann_1_8_x.ipynb": "a"}, 2), late):
        collect(course, PS1, path)
    assert not receipt_of(course, "ann_1").late_flag


def test_the_instructors_replacement_keeps_the_lms_identity_and_stays(course, tmp_path):
    download = write_zip(tmp_path / "a.zip", {"ann_LATE_1_8_x.ipynb": "broken"})
    collect(course, PS1, download)
    collect(course, PS1, write_tree(tmp_path, {"ann_1.ipynb": "mended"}) / "ann_1.ipynb")
    collect(course, PS1, download)
    assert collected(course) == {"ann_1": ["mended"]}
    receipt = receipt_of(course, "ann_1")
    assert (receipt.lms, receipt.lms_id, receipt.late_flag) == ("Canvas", "1", True)
    collect(course, PS1, write_zip(tmp_path / "b.zip", {"ann_1_9_x.ipynb": "newer"}))
    assert collected(course) == {"ann_1": ["newer"]}


def test_an_edit_in_submitted_survives_the_same_download(course, tmp_path):
    download = write_zip(tmp_path / "a.zip", {"ann_1_8_x.ipynb": "broken"})
    collect(course, PS1, download)
    (course.submitted / "ann_1" / PS1 / "x.ipynb").write_text("mended")
    collect(course, PS1, download)
    assert collected(course) == {"ann_1": ["mended"]}


def test_an_unchanged_zip_of_2000_is_not_unpacked_again(course, tmp_path, monkeypatch):
    download = write_zip(tmp_path / "a.zip", {f"lee_{n}_9{n}_x.ipynb": "a" for n in range(2000)})
    collect(course, PS1, download)
    assert len(list(course.submitted.iterdir())) == 2000
    monkeypatch.setattr(archive, "pieces", lambda _: pytest.fail("unpacked again"))
    assert collect(course, PS1, download) == []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_killed_at_every_step_then_rerun(tmp_path):
    old = write_zip(tmp_path / "a.zip", {"ann_1_7_x.ipynb": "old"})
    files = {"ann_1_8_x.ipynb": "new", "ann_1_9_y.ipynb": "new2", "bo_2_6_x.ipynb": "bo"}
    new = write_zip(tmp_path / "b.zip", files)
    for step in count():
        course = make_course(tmp_path / f"course{step}")
        collect(course, PS1, old)
        if (child := os.fork()) == 0:
            try:
                die_at(step)
                collect(course, PS1, new)
            finally:
                os._exit(0)
        killed = os.waitpid(child, 0)[1] != 0
        assert collected(course).get("ann_1") in (None, ["old"], ["new", "new2"])
        collect(course, PS1, new)
        assert collected(course) == {"ann_1": ["new", "new2"], "bo_2": ["bo"]}
        assert every_copy(course) == ["bo", "new", "new2", "old"]
        if not killed:
            break
    assert step > 10


def die_at(step):
    steps = count()

    def deadly(action):
        return lambda *args, **kw: os._exit(9) if next(steps) == step else action(*args, **kw)

    for name in ("open", "mkdir", "rename", "replace"):
        setattr(Path, name, deadly(getattr(Path, name)))
