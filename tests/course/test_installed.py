"""The package works outside the checkout."""

import site
import sys

from support import ASSIGNMENTS, PS1, ROOT, hand_in, insert, run, solved

from regcourse.course import Course


def test_init_demo_and_confinement_from_a_wheel(tmp_path):
    run(ROOT, sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    # The libraries are this environment's. A .pth line does not bring along its regcourse.
    run(tmp_path, sys.executable, "-m", "venv", "--without-pip", "env")
    packages = next(tmp_path.glob("env/lib/*/site-packages"))
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    wheel, python = next(tmp_path.glob("*.whl")), tmp_path / "env/bin/python"
    run(tmp_path, "uv", "pip", "install", "--no-deps", "--no-cache", "--python", python, wheel)
    command = tmp_path / "env/bin/regcourse"
    found = run(tmp_path, python, "-c", "import regcourse; print(regcourse.__file__)")
    assert found.stdout.startswith(str(packages))

    printed = run(tmp_path, command, "demo", "demo").stdout
    assert "14 graded, 1 review, 1 refused" in printed
    assert len(list(tmp_path.glob("demo/feedback/*/*/*.html"))) == 16 * len(ASSIGNMENTS)
    assert len(list(tmp_path.glob("demo/reports/*.html"))) == len(ASSIGNMENTS)
    assert (tmp_path / "demo/grades.csv").exists()

    run(tmp_path, command, "init", "course")
    course = Course(tmp_path / "course")
    assert not course.autograded.exists()
    packaged = tmp_path / f"env/share/regcourse/source/{PS1}/{PS1}.ipynb"
    assert packaged.exists()
    hand_in(course, "ann", insert(solved(), "rmse", f"open({str(packaged)!r})"))
    run(course.root, command, "grade", PS1)
    assert "PermissionError" in (course.autograded / "ann" / PS1 / f"{PS1}.ipynb").read_text()
