"""Reads one program, confines itself, runs the steps and ends."""

import importlib
import json
import os
import pickle
import random
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import BinaryIO, NoReturn

import numpy as np

from regcourse.checks.attempt import attempt, globals_used
from regcourse.checks.outcome import Raised
from regcourse.run.inside import figures
from regcourse.run.inside.shell import Shell, make_shell
from regcourse.run.limits import Sandbox
from regcourse.run.replies import CallRaised, CallReturned, Inspected, Sent, encode_reply
from regcourse.run.steps import Inspect, RunCell, Step

PRELOADED = """
    pandas seaborn scipy.spatial scipy.stats sklearn.datasets sklearn.linear_model sklearn.metrics
    sklearn.model_selection sklearn.neighbors sklearn.pipeline sklearn.preprocessing
    sklearn.datasets.data sklearn.datasets.descr numpy.testing numpy.random heapq statistics
"""
# First uses are slow too: fonts, tables, thread pools.
WARM_UP = """
import matplotlib.pyplot as plt, pandas, sklearn.metrics, sklearn.neighbors
sklearn.neighbors.KNeighborsRegressor(1).fit([[0], [1]], [0, 1]).predict([[0]])
sklearn.metrics.mean_squared_error([0], [1])
plt.subplots(1, 2)
plt.scatter([0], [0], label="$x$"), plt.plot([0, 1]), plt.bar([0], [1]), plt.legend()
plt.show()
del plt, sklearn
globals().pop("pandas").DataFrame({"x": [0.5]})
"""


def warm_up() -> Shell:
    for module in PRELOADED.split():
        importlib.import_module(module)
    shell = make_shell()
    if error := shell.run_step(RunCell(WARM_UP)).raised:
        raise RuntimeError(error)
    return shell


def _enter(folder: Path, sandbox: Sandbox) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    tempfile.tempdir = str(folder)
    for name in ("PYTHONPATH", "LD_LIBRARY_PATH", "IPYTHONDIR", "XDG_CACHE_HOME", "MPLCONFIGDIR"):
        os.environ.pop(name, None)
    os.environ.update(HOME=str(folder), TMPDIR=str(folder))
    # The same work gets the same grade, even if it forgets to seed.
    random.seed(0)
    np.random.seed(0)
    if sys.platform == "linux":
        from regcourse.run.inside.confine import confine, limit_resources

        if sandbox.confined:
            packaged = Path(sysconfig.get_path("data"), "share/regcourse").resolve()
            beside = Path(__file__).resolve().parents[3] / "share"  # after pip install --target
            secrets = [*map(Path, sandbox.secrets), packaged, beside, folder.parent]
            confine(folder, secrets, sandbox.limits.memory_mb)
        else:
            limit_resources(sandbox.limits.memory_mb)


def _perform(shell: Shell, step: Step) -> Sent:
    if isinstance(step, RunCell):
        return shell.run_step(step)
    if isinstance(step, Inspect):
        used = globals_used(shell.user_ns, step.name)
        return Inspected(used["calls"][:200], used["arrays"][:200])
    shell.reset_streams(muted=True)
    outcome = attempt(shell.user_ns, step.name, step.code, step.inputs, step.from_scratch)
    figures.show()
    return CallRaised(outcome) if isinstance(outcome, Raised) else CallReturned(outcome)


def serve(shell: Shell, requests: BinaryIO, replies: BinaryIO) -> NoReturn:
    def send(line: bytes) -> None:
        replies.write(line)
        replies.flush()

    try:
        folder, sandbox, steps, lockstep = pickle.load(requests)
        try:
            _enter(folder, sandbox)
        except Exception as error:
            send(json.dumps({"unconfined": str(error)}).encode() + b"\n")
        else:
            send(b"{}\n")
            for step in steps:
                send(encode_reply(_perform(shell, step)))
                if lockstep:
                    requests.read(1)
    finally:
        os._exit(0)


if __name__ == "__main__":
    channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    serve(warm_up(), *channel)
