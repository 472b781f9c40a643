"""A real scheduler and two worker processes on loopback."""

import json
import subprocess
import time
from contextlib import ExitStack

import pytest
from support import PS1, assignment, environment, grade_class, hand_in, insert, solved

from regcourse.demo import synthetic

pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    file = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", file]
    with ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(["dask", *command, *common], cwd=tmp_path, env=environment())
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        while scheduler.poll() is None and not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], workers


def test_equal_scores_and_confinement_even_when_a_worker_is_killed(course, cluster):
    address, workers = cluster
    synthetic.hand_in(course, assignment(PS1), 20)
    proof = course.root / "escaped"
    hand_in(course, "ann", insert(solved(), "rmse", f"open({str(proof)!r}, 'w')"))

    def kill_midway(finished, total):
        # From here on the course exists only as the data that the workers were sent.
        (course.root / "grader_tests").rename(course.root / "moved")
        for count, graded in enumerate(finished):
            if count == 10:
                workers[0].kill()
            yield graded
        (course.root / "moved").rename(course.root / "grader_tests")

    remote = grade_class(course, scheduler=address, progress=kill_midway)[0]
    assert workers[0].poll() is not None
    assert not proof.exists()
    assert remote == grade_class(course, force=True)[0]
