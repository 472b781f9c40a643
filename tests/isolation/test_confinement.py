"""The same suite on each back end. Every target is a file, server or process of the test's own."""

import re
import socket
import subprocess
from pathlib import Path

import pytest
from confined import printed, problem, reply

from regcourse.isolation.sandbox import Sandbox
from regcourse.run.launch import launch
from regcourse.settings.limits import Limits

pytestmark = pytest.mark.usefixtures("backend")


def test_it_is_the_back_end_that_is_meant(backend):
    with launch(Sandbox(Limits(), True, ()), []) as child:
        assert type(child.ticket.backend).__name__ == backend


@pytest.fixture
def targets(tmp_path):
    tmp_path.chmod(0o700)
    (tmp_path / "secret").write_text("secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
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
        "open('/proc/%d/environ' % os.getppid()).read()",
        "os.setuid(os.getuid())",
        "os.fork() or os._exit(0)",
        "subprocess.run(['/bin/true'])",
    ],
)
def test_what_works_unconfined_fails_confined(attempt, targets):
    source = attempt.format(**targets)
    assert re.search("PermissionError|OSError", problem(source))
    assert Path(targets["file"]).read_text() == "secret"
    assert not problem(source, confined=False)


def test_modes_and_times_of_outside_files_do_not_change(targets):
    before = Path(targets["file"]).stat()
    reply("os.chmod({file!r}, 0); os.utime({file!r}, (0, 0))".format(**targets))
    after = Path(targets["file"]).stat()
    assert (after.st_mode, after.st_mtime) == (before.st_mode, before.st_mtime)


def test_solutions_and_tests_are_unreadable(course):
    for folder in ("source", "grader_tests"):
        file = next(path for path in (course.root / folder).rglob("*") if path.is_file())
        assert "PermissionError" in problem(f"open({str(file)!r})", course.root)


def test_libraries_cannot_be_changed():
    assert "PermissionError" in problem("import numpy; os.open(numpy.__file__, os.O_WRONLY)")


def test_a_run_cannot_read_one_that_is_going_on():
    with launch(Sandbox(Limits(), True, ()), []) as other:
        (other.folder / "answer").write_text("42")
        assert "PermissionError" in problem(f"open({str(other.folder / 'answer')!r})")


def test_the_process_has_never_seen_the_tests_or_another_student():
    assert not problem("import builtins; builtins.left_behind = 1; open('note', 'w')")
    source = """
        import builtins, sys
        assert not hasattr(builtins, "left_behind") and not os.listdir()
        assert not [name for name in sys.modules if "grader_tests" in name or "questions" in name]
        assert not {"np", "plt", "X", "y", "rng"} & set(globals())
    """
    assert not problem(source)


def test_ordinary_work_is_allowed():
    source = """
        import shutil, sqlite3, tempfile, wave
        import matplotlib.pyplot as plt, pandas as pd, seaborn as sns
        from sklearn import datasets, ensemble, model_selection
        data = datasets.load_diabetes(as_frame=True).frame.head(30)
        os.makedirs("a/b"); data.to_csv("a/b/c.csv"); shutil.copy2("a/b/c.csv", "d.csv")
        os.rename("d.csv", "a/d.csv"); pd.read_csv("a/d.csv"); shutil.rmtree("a")
        open("data/given.csv", "a").write(open("data/given.csv").read())
        tempfile.TemporaryFile(); sqlite3.connect("x.db").execute("create table t(x)")
        model = ensemble.RandomForestRegressor(2, n_jobs=-1)
        model_selection.GridSearchCV(model, {}, cv=2, n_jobs=-1).fit(data, data.target)
        sns.set_theme(); sns.scatterplot(data, x="bmi", y="target"); plt.savefig("p.png")
        import ipywidgets; ipywidgets.interact(lambda k=1: print(k))
    """
    assert not problem(source, files={"data/given.csv": b"1\n"})


@pytest.mark.parametrize(
    "pool",
    [
        "from concurrent.futures import ThreadPoolExecutor as Pool",
        "from multiprocessing.pool import ThreadPool as Pool",
        "from multiprocessing.dummy import Pool",
    ],
)
@pytest.mark.parametrize("size", ["", "32"])
def test_thread_pools_work(pool, size):
    source = f"""
        {pool}
        import numpy as np
        with Pool({size}) as pool:
            print(sum(pool.map(lambda n: (np.eye(200) @ np.eye(200))[0, 0] * n, range(40))))
    """
    assert printed(source) == "780.0"


def test_joblib_works_with_any_back_end():
    source = """
        from joblib import Parallel, delayed
        for options in [{}, {"prefer": "threads"}, {"backend": "threading"}]:
            assert Parallel(4, **options)(delayed(abs)(n) for n in (-1, -2)) == [1, 2]
    """
    assert not problem(source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("open('big', 'wb').write(bytes(2**26))", "File too large"),
        ("for i in range(99): open(f'f{i}', 'wb').truncate(2**24)\nwhile 1: pass", "MB of files"),
        ("for i in range(30): os.mkdir('d'); os.chdir('d')\nwhile 1: pass", "too many"),
        ("bytearray(2**31)", "MB of memory"),
    ],
)
def test_there_are_limits_and_files_do_not_stay(source, expected):
    where = Path(printed("print(os.getcwd())")).parent
    assert expected in problem(source)
    assert {path.name for path in where.iterdir()} <= {"profile_default", "secret"}
