"""Starts a Python that knows nothing of the grader's environment, and clears up after one."""

import os
import shutil
import signal
import site
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

# Python needs these to find its libraries and caches. No other variable is handed on.
SEARCH_PATHS = (
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "LD_LIBRARY_PATH",
    "XDG_CACHE_HOME",
    "MPLCONFIGDIR",
    "IPYTHONDIR",
)
INHERITED = (*SEARCH_PATHS, "HOME", "SYSTEMROOT", "USERPROFILE")
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def start_python(
    arguments: Sequence[str], variables: Mapping[str, str], home: Path, **streams: Any
) -> "subprocess.Popen[bytes]":
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    if "PYTHONPATH" in inherited:
        paths = inherited["PYTHONPATH"].split(os.pathsep)
        inherited["PYTHONPATH"] = os.pathsep.join(str(Path(path).absolute()) for path in paths)
    # Where `pip install --user` puts packages depends on variables that are not handed on.
    inherited["PYTHONUSERBASE"] = str(Path(site.getuserbase()).absolute())
    return subprocess.Popen(
        [sys.executable, "-P", *([] if site.ENABLE_USER_SITE else ["-s"]), *arguments],
        env={**inherited, **variables, "IPYTHONDIR": str(home)},
        cwd=home,
        start_new_session=True,
        **streams,
    )


def kill_group(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    with suppress(OSError, AttributeError):
        os.killpg(pid, signal.SIGKILL)


def remove(path: Path) -> None:
    with suppress(OSError):
        if not path.is_dir():
            return path.unlink()
        return path.rmdir()  # most runs write nothing
    try:
        shutil.rmtree(path, ignore_errors=True)
    except RecursionError:
        subprocess.run(["rm", "-rf", "--", path], check=False)
    return None
