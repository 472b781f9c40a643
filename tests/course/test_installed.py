"""The package works outside the checkout, installed as `pip install --user` would."""

import site
import sys
from functools import partial
from zipfile import ZipFile

from support import ASSIGNMENTS, PS1, ROOT, hand_in, insert, run, solved

from regcourse.course import Course


def test_init_demo_confinement_and_gradescope_from_a_wheel(tmp_path):
    run(ROOT, sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    wheel, base, python = next(tmp_path.glob("*.whl")), tmp_path / "user", sys._base_executable
    install = ["uv", "pip", "install", "--no-deps", "--no-cache", "--python", python]
    run(tmp_path, *install, "--prefix", base, wheel)
    # The libraries are this environment's. A .pth line does not bring along its regcourse.
    packages = next(base.glob("lib/*/site-packages"))
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    as_user = partial(run, PYTHONUSERBASE=str(base))
    command = base / "bin/regcourse"
    found = as_user(tmp_path, python, "-c", "import regcourse; print(regcourse.__file__)")
    assert found.stdout.startswith(str(packages))

    printed = as_user(tmp_path, command, "demo", "demo", PYTHONIOENCODING="cp1252").stdout
    assert "14 graded, 1 review, 1 refused" in printed
    assert len(list(tmp_path.glob("demo/feedback/*/*/*.html"))) == 16 * len(ASSIGNMENTS)
    assert len(list(tmp_path.glob("demo/reports/*.html"))) == len(ASSIGNMENTS)
    assert (tmp_path / "demo/grades.csv").exists()

    as_user(tmp_path, command, "init", "course")
    course = Course(tmp_path / "course")
    assert not course.autograded.exists()
    assert (course.root / ".gitattributes").exists()
    packaged = base / f"share/regcourse/source/{PS1}/{PS1}.ipynb"
    assert packaged.exists()
    hand_in(course, "ann", insert(solved(), "rmse", f"open({str(packaged)!r})"))
    as_user(course.root, command, "grade", PS1)
    assert "PermissionError" in (course.autograded / "ann" / PS1 / f"{PS1}.ipynb").read_text()

    as_user(course.root, command, "gradescope", PS1)
    assert "setup.sh" in ZipFile(course.root / f"dist/{PS1}-gradescope.zip").namelist()
