"""What a run gets of the grader's environment: its packages, and nothing else."""

import site
import sys

import psutil
import pytest
from confined import printed, problem

from regcourse.isolation.launcher import Forker
from regcourse.isolation.process import start_python
from regcourse.run import launch

FILES = """
    home/helper.py home/toolkit/__init__.py home/toolkit/table.csv home/Downloads/ann.py
    home/.netrc home/course/solutions.py home/course/source/ps/answers.py
    home/course/grader_tests/__init__.py home/course/grader_tests/cases.py
    home/course/lib/in_course.py home/course/submitted/ann/ps/work.py
    target/spaced/part.py target/spaced-1.dist-info/METADATA
"""
ON_PATH = """
    home target home/course home/course/lib home/course/grader_tests home/course/source/ps
"""


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    root = tmp_path_factory.mktemp("machine")
    for name in FILES.split():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("value = 1")
    (root / "home/linked.py").symlink_to(root / "home/course/source/ps/answers.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        patch.setenv("PYTHONPATH", ":".join(ON_PATH.split()))
        patch.setenv("LMS_TOKEN", "hunter2")
        forker = Forker(launch.MODULE, launch.VARIABLES)
        patch.undo()
        patch.setattr(launch, "_forkers", [forker])
        yield root
    forker.close()
    assert not forker.home.exists()


def secrets(root):
    return [root / "home/course" / name for name in ("", "source", "grader_tests", "submitted")]


def test_packages_on_pythonpath_can_be_imported(machine):
    source = """
        import helper, toolkit, spaced.part, in_course
        open(os.path.join(toolkit.__path__[0], "table.csv"))
    """
    assert not problem(source, *secrets(machine))


@pytest.mark.parametrize(
    "name",
    [name for name in FILES.split() if "course/" in name and "lib" not in name]
    + ["home/.netrc", "home/Downloads/ann.py", "home/linked.py"],
)
def test_pythonpath_opens_nothing_but_packages(machine, name):
    assert "PermissionError" in problem(f"open({str(machine / name)!r})", *secrets(machine))


def test_pythonpath_does_not_list_the_class(machine):
    source = f"os.listdir({str(machine / 'home/course/submitted')!r})"
    assert "PermissionError" in problem(source, *secrets(machine))


def test_no_variable_is_handed_on(machine):
    variables = printed("print(dict(os.environ))", *secrets(machine))
    assert "TMPDIR" in variables
    assert "hunter2" not in variables and str(machine) not in variables


def test_a_library_that_one_student_imports_is_loaded_ahead_for_them_alone(machine):
    loaded = "import sys; print('pan' 'das' in sys.modules)"
    assert printed(loaded, *secrets(machine)) == "False"
    assert printed(f"{loaded}\nimport pandas", *secrets(machine)) == "True"
    assert printed(loaded, *secrets(machine)) == "False"


def test_no_process_outlives_its_launcher():
    forker = Forker(launch.MODULE, launch.VARIABLES)
    forker.usual.copy()
    family = [psutil.Process(forker.process.pid), *psutil.Process(forker.process.pid).children()]
    forker.close()
    assert len(family) == 2 and not any(process.is_running() for process in family)


def test_packages_installed_with_user_are_found(tmp_path, monkeypatch):
    packages = tmp_path / f"base/lib/python3.{sys.version_info.minor}/site-packages"
    packages.mkdir(parents=True)
    (packages / "mine.py").touch()
    # As on Windows, where the place comes from APPDATA, which is not handed on.
    monkeypatch.setattr(site, "USER_BASE", str(tmp_path / "base"))
    monkeypatch.setattr(site, "ENABLE_USER_SITE", True)
    monkeypatch.setattr(sys, "executable", sys._base_executable)
    assert start_python(["-c", "import mine"], {}, tmp_path).wait() == 0
