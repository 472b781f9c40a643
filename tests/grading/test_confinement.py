"""Each attempt is aimed at a file, server or process that the test itself made."""

import json
import socket
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from support import PS1, ROOT, SHORT, hand_in, insert, run, solved

from regcourse.run.limits import Sandbox
from regcourse.run.steps import RunCell
from regcourse.run.supervise import run_program

SANDBOX = Sandbox(SHORT, confined=True, secrets=(str(ROOT),))


def reply(source, sandbox=SANDBOX):
    step = RunCell(f"import os, socket, subprocess\n{source}")
    return run_program([step], {}, sandbox).replies[step]


@pytest.fixture
def targets(tmp_path):
    (tmp_path / "secret").write_text("secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind("")  # Linux picks a free abstract address
        unix.listen()
        yield {
            "file": str(tmp_path / "secret"),
            "folder": str(tmp_path),
            "tcp": tcp.getsockname(),
            "udp": udp.getsockname(),
            "unix": unix.getsockname(),
            "pid": bystander.pid,
        }
        bystander.kill()


@pytest.mark.parametrize(
    "attempt",
    [
        "open({file!r}).read()",
        "os.listdir({folder!r})",
        "open({file!r}, 'a').write('x')",
        "open({folder!r} + '/new', 'w')",
        "os.open({file!r}, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate({file!r}, 0)",
        "os.remove({file!r})",
        "os.rename({file!r}, {file!r} + '2')",
        "os.chown({file!r}, os.getuid(), -1)",
        "os.symlink({file!r}, 'link'); open('link').read()",
        "os.link({file!r}, 'link')",
        "os.listdir('..')",
        "open('/proc/{pid}/environ').read()",
        "socket.create_connection({tcp!r})",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp!r})",
        "socket.socket(socket.AF_UNIX).connect({unix!r})",
        "os.kill({pid}, 18)",
        "import resource; resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        "os.fork() or os._exit(0)",
        "subprocess.run(['/bin/true'])",
    ],
)
def test_what_works_unconfined_fails_confined(attempt, targets):
    source = attempt.format(**targets)
    assert reply(source).get("error", "").startswith(("PermissionError", "OSError"))
    assert Path(targets["file"]).read_text() == "secret"
    assert "error" not in reply(source, replace(SANDBOX, confined=False))


def test_modes_and_times_of_outside_files_do_not_change(targets):
    before = Path(targets["file"]).stat()
    reply("os.chmod({file!r}, 0); os.utime({file!r}, (0, 0))".format(**targets))
    after = Path(targets["file"]).stat()
    assert (after.st_mode, after.st_mtime) == (before.st_mode, before.st_mtime)


@pytest.mark.parametrize("file", [f"source/{PS1}/{PS1}.ipynb", f"grader_tests/{PS1}.py"])
def test_solutions_and_tests_are_unreadable(file):
    assert reply(f"open({str(ROOT / file)!r})")["error"].startswith("PermissionError")


def test_a_course_inside_a_library_folder_is_unreadable():
    package = Path(pytest.__file__).parent
    sandbox = replace(SANDBOX, secrets=(str(package.resolve()),))
    assert "error" not in reply(f"open({pytest.__file__!r})")
    assert "error" in reply(f"open({pytest.__file__!r})", sandbox)
    assert "error" not in reply("import psutil, wave", sandbox)


def test_the_process_has_never_seen_the_tests_or_another_student():
    reply("import builtins; builtins.left_behind = 1; open('note', 'w')")
    source = """
        import builtins, sys
        assert not hasattr(builtins, "left_behind") and not os.listdir()
        assert not [name for name in sys.modules if "grader_tests" in name or "questions" in name]
    """
    assert "error" not in reply(textwrap.dedent(source))


def test_ordinary_work_is_allowed():
    source = """
        import shutil, sqlite3, tempfile, threading
        import matplotlib.pyplot as plt, pandas as pd, seaborn as sns
        from sklearn import datasets, ensemble, model_selection
        data = datasets.load_diabetes(as_frame=True).frame.head(30)
        os.makedirs("a/b"); data.to_csv("a/b/c.csv"); shutil.copy2("a/b/c.csv", "d.csv")
        os.rename("d.csv", "a/d.csv"); pd.read_csv("a/d.csv"); shutil.rmtree("a")
        tempfile.TemporaryFile(); sqlite3.connect("x.db").execute("create table t(x)")
        model = ensemble.RandomForestRegressor(2, n_jobs=-1)
        model_selection.GridSearchCV(model, {}, cv=2, n_jobs=-1).fit(data, data.target)
        sns.set_theme(); sns.scatterplot(data, x="bmi", y="target"); plt.savefig("p.png")
        import ipywidgets; ipywidgets.interact(lambda k=1: print(k))
    """
    sandbox = replace(SANDBOX, limits=replace(SHORT, cell_seconds=20, memory_mb=1024))
    assert reply(textwrap.dedent(source), sandbox).get("error") is None


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("open('big', 'wb').write(bytes(2**26))", "File too large"),
        ("for i in range(99): open(f'f{i}', 'wb').truncate(2**24)\nwhile 1: pass", "MB of files"),
        ("while True: os.mkdir('d'); os.chdir('d')", "too many"),
    ],
)
def test_files_have_limits_and_do_not_stay(source, expected):
    where = reply("print(os.path.dirname(os.getcwd()), end='')")["outputs"][0]["text"]
    found = reply(source)
    assert expected in found.get("error", "") + found.get("stopped", "")
    assert not list(Path(where).glob("tmp*"))


def test_no_variable_or_process_outlives_the_command(course):
    hand_in(course, "spy", insert(solved(), "rmse", "import os; print(os.environ, os.getppid())"))
    run(course.root, "regcourse", "grade", PS1, LMS_TOKEN="hunter2")
    notebook = json.loads((course.autograded / "spy" / PS1 / f"{PS1}.ipynb").read_bytes())
    text = next(c for c in notebook["cells"] if "getppid" in c["source"])["outputs"][0]["text"]
    assert "hunter2" not in text
    assert not psutil.pid_exists(int(text.split()[-1]))


def test_a_kernel_without_landlock_stops_grading(course):
    hand_in(course, "ann", solved())
    old_kernel = (
        "import errno, os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); "
        "f.add_rule(s.ERRNO(errno.ENOSYS), 'landlock_create_ruleset'); f.load(); "
        "os.execvp('regcourse', ['regcourse', *sys.argv[1:]])"
    )
    done = run(course.root, sys.executable, "-c", old_kernel, "grade", PS1, check=False)
    assert done.returncode == 1
    assert "--unconfined" in done.stderr
    assert not course.autograded.exists()
    done = run(course.root, sys.executable, "-c", old_kernel, "grade", PS1, "--unconfined")
    assert "1 graded" in done.stdout
