"""A real scheduler and two worker processes on loopback."""

import json
import subprocess
import time
from contextlib import ExitStack

import pytest
from support import PS1, assignment, environment, grade_class, hand_in, insert, solved

from regcourse.demo import synthetic
from regcourse.errors import CourseError
from regcourse.pool import open_pool
from regcourse.pool.versions import versions_here

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    file = folder / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", file]
    with ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(["dask", *command, *common], cwd=folder, env=environment())
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        while scheduler.poll() is None and not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], workers


@pytest.mark.parametrize("package", ["regcourse", "numpy"])
def test_other_versions_are_refused_by_name(cluster, monkeypatch, package):
    monkeypatch.setitem(versions_here(), package, "0.1")
    refusal = pytest.raises(CourseError, match=rf"has {package} \S+ \(here: 0.1\)")
    with refusal, open_pool(None, cluster[0]):
        pass


def test_another_dask_is_refused(cluster, monkeypatch):
    real = distributed.versions.get_package_info
    older = {"distributed": "2020.1.0"}
    monkeypatch.setattr(distributed.versions, "get_package_info", lambda names: real(names) | older)
    refusal = pytest.raises(CourseError, match="the scheduler has distributed .*here: 2020.1.0")
    with refusal, open_pool(None, cluster[0]):
        pass


def test_a_worker_that_differs_later_does_no_work(cluster, monkeypatch):
    with open_pool(None, cluster[0]) as (pool, _):
        assert pool.submit(abs, -1).result() == 1
        monkeypatch.setitem(versions_here(), "regcourse", "newer")
        with pytest.raises(CourseError, match="a worker has regcourse"):
            pool.submit(abs, -1).result()


def test_equal_scores_and_confinement_even_when_a_worker_is_killed(course, cluster):
    address, workers = cluster
    synthetic.hand_in(course, assignment(PS1), 9)
    proof = course.root / "escaped"
    hand_in(course, "ann", insert(solved(), "rmse", f"open({str(proof)!r}, 'w')"))

    def kill_midway(finished, total):
        # From here on the course exists only as the data that the workers were sent.
        (course.root / "grader_tests").rename(course.root / "moved")
        for count, graded in enumerate(finished):
            if count == 3:
                workers[0].kill()
            yield graded
        (course.root / "moved").rename(course.root / "grader_tests")

    remote = grade_class(course, scheduler=address, progress=kill_midway)[0]
    assert workers[0].poll() is not None
    assert not proof.exists()
    assert remote == grade_class(course, force=True)[0]
