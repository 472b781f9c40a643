"""Downloads and submissions that are damaged, too large or point elsewhere."""

import errno
import json
import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_samples import PS1, collected, make_course, receipt_of, write_tree, write_zip, zipped

from regcourse.collect import archive, download
from regcourse.collect.collect import collect
from regcourse.collect.folder import folder_digest, read_submission
from regcourse.collect.names import safe_name, safe_paths, shortened, student_id
from regcourse.collect.receipt import RECEIPT_FILE
from regcourse.errors import CourseError, Refusal
from regcourse.ids import fold
from regcourse.reasons.collecting import DamagedReceipt

ANN, BO = "Ann_1_assignsubmission_file/", {"Bo_2_assignsubmission_file/x.ipynb": "b"}
QUICK = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def nested(depth):
    return zipped({"x.zip": nested(depth - 1)} if depth > 1 else {"x.ipynb": "a"})


def only_ann_is_refused(course, reason):
    found = collected(course)
    assert reason in found.pop("Ann_1")
    assert found == {"Bo_2": ["b"]}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({ANN + "../../../../x.ipynb": ""}, "points outside"),
        ({ANN + "..\\..\\x.ipynb": ""}, "points outside"),
        ({f"/{ANN}x.ipynb": ""}, "points outside"),
        ({ANN + "x.zip": zipped({"../x.ipynb": ""})}, "points outside"),
        ({ANN + "x.zip": zipped({"C:/x.ipynb": ""})}, "points outside"),
        ({ANN + "x.zip": nested(4)}, "nested more than 3"),
        ({ANN + "x.zip": nested(1)[:40]}, "damaged"),
        ({ANN + "x.zip": zipped({"x": "a"}, method=zipfile.ZIP_LZMA)}, "unusual method"),
        ({f"{ANN}{n}": "" for n in range(5001)}, "more than 5,000 files"),
        ({ANN: ""}, "no files"),
    ],
)
def test_one_bad_entry_refuses_one_student(course, tmp_path, files, reason):
    collect(course, PS1, write_zip(tmp_path / "a.zip", files | BO))
    only_ann_is_refused(course, reason)
    assert [path.parts[-3] for path in tmp_path.rglob("x.ipynb")] == ["Bo_2"]


def test_nesting_at_the_limit_is_read(course, tmp_path):
    collect(course, PS1, write_zip(tmp_path / "a.zip", {ANN + "x.zip": nested(3)}))
    assert collected(course) == {"Ann_1": ["a"]}


def test_an_outside_entry_that_is_nobodys_is_named(course, tmp_path):
    [note] = collect(
        course, PS1, write_zip(tmp_path / "a.zip", {"../x.ipynb": "", "bo.ipynb": "b"})
    )
    assert "points outside its folder: ../x.ipynb" in note
    assert collected(course) == {"bo": ["b"]}


def test_a_damaged_entry_is_taken_from_a_whole_download_later(course, tmp_path):
    whole = zipped({ANN + "x.ipynb": "whole"} | BO, method=zipfile.ZIP_STORED)
    write_tree(tmp_path, {"a.zip": whole.replace(b"whole", b"wh0le"), "b.zip": whole})
    for _ in range(2):
        collect(course, PS1, tmp_path / "a.zip")
        only_ann_is_refused(course, "damaged")
    collect(course, PS1, tmp_path / "b.zip")
    assert collected(course)["Ann_1"] == ["whole"]


def test_an_encrypted_entry(course, tmp_path):
    data = bytearray(zipped({ANN + "x.ipynb": "a"} | BO))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    collect(course, PS1, write_tree(tmp_path, {"a.zip": bytes(data)}) / "a.zip")
    only_ann_is_refused(course, "encrypted")


def test_a_file_added_by_the_instructor_lifts_a_refusal(course, tmp_path):
    path = write_zip(tmp_path / "a.zip", {ANN + "../x": ""})
    collect(course, PS1, path)
    refused = folder_digest(course.submitted / "Ann_1" / PS1)
    write_tree(course.submitted / "Ann_1" / PS1, {"x.ipynb": "a"})
    collect(course, PS1, path)
    assert collected(course) == {"Ann_1": ["a"]}
    assert folder_digest(course.submitted / "Ann_1" / PS1) != refused


def test_links_are_not_followed(course, tmp_path):
    folder = write_tree(tmp_path / "in", BO)
    (folder / ANN).mkdir()
    (folder / ANN / "x.ipynb").symlink_to(course.source / PS1 / f"{PS1}.ipynb")
    (folder / ANN / "source").symlink_to(course.source)
    collect(course, PS1, folder)
    only_ann_is_refused(course, "links are not followed")
    assert read_submission(folder / ANN) == {}


def test_a_link_in_a_zip_is_not_made(course, tmp_path):
    with zipfile.ZipFile(write_zip(tmp_path / "a.zip", BO), "a") as file:
        link = zipfile.ZipInfo(ANN + "x.ipynb")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        file.writestr(link, str(course.source))
    collect(course, PS1, tmp_path / "a.zip")
    only_ann_is_refused(course, "links are not followed")


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="root reads everything")
@pytest.mark.parametrize("locked", [ANN, ANN + "x.ipynb"])
def test_what_cannot_be_read(course, tmp_path, locked):
    folder = write_tree(tmp_path / "in", {ANN + "x.ipynb": "a"} | BO)
    (folder / locked).chmod(0)
    collect(course, PS1, folder)
    (folder / locked).chmod(0o700)
    only_ann_is_refused(course, "cannot be read")


def test_a_virtual_environment_does_not_count(course, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_FILES", 3)
    venv = {f"env/lib/{n}.py": "" for n in range(9)} | {"env/pyvenv.cfg": "", "env/x.ipynb": "a"}
    write_tree(tmp_path / "in", {f"ann/{name}": text for name, text in venv.items()})
    write_zip(tmp_path / "in/bo.zip", venv)
    collect(course, PS1, tmp_path / "in")
    assert collected(course) == {"ann": ["a"], "bo": ["a"]}


@pytest.mark.parametrize("write", [write_zip, write_tree])
@pytest.mark.parametrize(
    ("limit", "message"),
    [("download.MAX_ENTRIES", "lists more than"), ("collect.MAX_GIGABYTES", "when unpacked")],
)
def test_limits_on_the_whole_download(course, tmp_path, monkeypatch, write, limit, message):
    monkeypatch.setattr(f"regcourse.collect.{limit}", 0)
    with pytest.raises(CourseError, match=message):
        collect(course, PS1, write(tmp_path / "download", BO))
    assert not course.submitted.exists()


UNDER_A_CAP = """
import json, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20,) * 2)
from lms_samples import PS1, Course, collected
from regcourse.errors import CourseError
from regcourse.collect.collect import collect
course = Course(Path(sys.argv[1]))
try:
    collect(course, PS1, Path(sys.argv[2]))
    print(json.dumps(collected(course)))
except CourseError as error:
    print(json.dumps(str(error)))
"""


def under_a_cap(course, path):
    command = [sys.executable, "-c", UNDER_A_CAP, course.root, path]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
def test_bombs_are_refused_within_200_mb_of_memory(course, tmp_path):
    path = tmp_path / "a.zip"
    file = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with file, file.open("ann.ipynb", "w") as entry:
        entry.writelines([bytes(2**20)] * (archive.MAX_MEGABYTES + 1))
    bomb = path.read_bytes()
    # The same bomb, with an index that claims 10 bytes.
    size = bomb.rindex(b"PK\x01\x02") + 24
    liar = bomb[:size] + (10).to_bytes(4, "little") + bomb[size + 4 :]
    with zipfile.ZipFile(path, "a") as file:
        for name, content in {"bo.zip": bomb, "cy.zip": liar, "di.ipynb": "d"}.items():
            file.writestr(name, content)
        file.writestr("ed.zip", endless_index(200_000))
    found = under_a_cap(course, path)
    assert "larger than 250 MB" in found["ann"] and "larger than 250 MB" in found["bo"]
    assert "damaged" in found["cy"] and "more than 5,000 files" in found["ed"]
    assert found["di"] == ["d"]
    path.write_bytes(endless_index(download.MAX_INDEX_MEGABYTES * 2**20 // 40))
    assert "lists more than" in under_a_cap(course, path)


def endless_index(entries):
    """A zip that claims one entry and lists it many times."""
    data = zipped({"x": ""})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    index = data[start:end] * entries
    tail = data[end : end + 12] + len(index).to_bytes(4, "little") + data[end + 16 :]
    return data[:start] + index + tail


@QUICK
@given(st.data())
def test_any_damage_to_a_zip_is_read_or_refused(data):
    damaged = bytearray(zipped({"a/x.ipynb": "a" * 50, "é.zip": nested(1)}))
    for _ in range(3):
        damaged[data.draw(st.integers(4, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    try:
        files = dict(archive.expand("a.zip", bytes(damaged), archive.Budget()))
    except Refusal as refusal:
        assert "Hand in" in str(refusal)
    else:
        assert set(files.values()) <= {b"a" * 50, b"a", b""}


@QUICK
@given(st.text() | st.text("é李.", min_size=100) | st.sampled_from(["..", "NUL.txt", " .a"]))
def test_any_name_gives_a_safe_id(name):
    student = student_id(name)
    assert student == student_id(student) == safe_name(student)
    assert 0 < len(student.encode()) <= 121 and student.isprintable()
    assert not student.startswith(".") and not set(student) & set("/\\<>&\"'")


@QUICK
@given(st.lists(st.text("aA/.1_", max_size=5) | st.just(RECEIPT_FILE), max_size=8))
def test_any_file_names_can_be_written_side_by_side(names):
    paths = safe_paths([(name, n) for n, name in enumerate(names)], from_lms=True)
    assert list(paths.values()) == list(range(len(names)))
    folded = [fold(path) for path in [*paths, RECEIPT_FILE]]
    assert len(set(folded)) == len(folded)
    assert not any(other.startswith(f"{path}/") for path in folded for other in folded)
    assert not any(part in ("", ".", "..") for path in paths for part in path.split("/"))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"submitted_at": 1, "files": []}', "\xff"])
def test_a_damaged_receipt_asks_for_review_until_collected_again(course, tmp_path, text):
    collect(course, PS1, write_zip(tmp_path / "a.zip", BO))
    (course.submitted / "Bo_2" / PS1 / RECEIPT_FILE).write_text(text, "latin-1")
    assert receipt_of(course, "Bo_2").doubts == (DamagedReceipt(),)
    collect(course, PS1, tmp_path / "a.zip")
    assert (receipt_of(course, "Bo_2").doubts, receipt_of(course, "Bo_2").lms_id) == ((), "2")


def test_a_refused_students_sound_files_are_kept_for_marking(course, tmp_path):
    files = {ANN + "x.ipynb": "a", ANN + "../y.ipynb": "", ANN + "z.csv": "whole"}
    damaged = zipped(files | BO, method=zipfile.ZIP_STORED).replace(b"whole", b"wh0le")
    collect(course, PS1, write_tree(tmp_path, {"a.zip": damaged}) / "a.zip")
    only_ann_is_refused(course, "points outside")
    assert receipt_of(course, "Ann_1").files == ("x.ipynb",)
    assert (course.submitted / "Ann_1" / PS1 / "x.ipynb").read_text() == "a"


def test_names_that_are_not_utf8(course, tmp_path, monkeypatch):
    monkeypatch.setattr(
        os, "fsdecode", lambda name: name if isinstance(name, str) else name.decode()
    )
    files = {"Jos#_3_assignsubmission_file/x.ipynb": "c", ANN + "é.ipynb": "a"} | BO
    data = zipped(files).replace(b"Jos#", "José".encode("cp437"))
    data = data.replace("é.ipynb".encode(), b"\xff\xff.ipynb")  # this one claims to be UTF-8
    collect(course, PS1, write_tree(tmp_path, {"a.zip": data}) / "a.zip")
    found = collected(course)
    assert "damaged" in found.pop("Ann_1")
    assert found == {"José_3": ["c"], "Bo_2": ["b"]}


@pytest.mark.parametrize("room", [259, 70])
def test_long_paths_as_on_windows(course, tmp_path, monkeypatch, room):
    limit = 259 if room == 259 else len(str(course.submitted)) + room

    def limited(action):
        def act(path, *arguments, **options):
            if len(str(path)) > limit and path.is_relative_to(course.submitted):
                raise OSError(errno.ENOENT, "No such file or directory", str(path))
            return action(path, *arguments, **options)

        return act

    deep = ANN + ("d" * 100 + "/") * 4
    files = {deep + "x.ipynb": "a", deep + "e" * 100 + ".csv": "a2"} | BO
    files[f"{'C' * 110}_3_assignsubmission_file/x.ipynb"] = "c"
    path = write_zip(tmp_path / "a.zip", files)
    for name in ("open", "mkdir"):
        monkeypatch.setattr(Path, name, limited(getattr(Path, name)))
    notes = collect(course, PS1, path)
    found = collected(course)
    assert (found["Ann_1"], found["Bo_2"]) == (["a", "a2"], ["b"])
    assert len(found) == 3 or "Not collected: CCC" in notes[0]


@QUICK
@given(st.lists(st.lists(st.sampled_from(["a", "b" * 40, "c" * 90]), min_size=1, max_size=4)))
def test_shortened_paths_fit_and_stay_apart(parts):
    files = {"/".join(path) + ".ipynb": n for n, path in enumerate(parts)}
    short = shortened(files, 60)
    assert list(short.values()) == list(files.values())
    assert all(len(path) <= 60 and path.endswith(".ipynb") for path in short)
    folders = [{path.rpartition("/")[0] for path in paths} for paths in (files, short)]
    assert len(folders[0]) == len(folders[1])
