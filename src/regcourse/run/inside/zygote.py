"""A warm process that forks on request. A job goes straight to the fork, never through here."""

import gc
import os
import shutil
import socket
from contextlib import suppress
from pathlib import Path

from regcourse.run.inside.confine import die_with_parent, library_paths, system_call_filter
from regcourse.run.inside.serve import serve, warm_up


def main() -> None:
    control = socket.socket(fileno=os.dup(0))
    home = Path.cwd()
    shell = warm_up()
    with suppress(Exception):  # each fork tries again, and reports what is missing
        library_paths()
        system_call_filter()
        import py_landlock  # noqa: F401
    gc.collect()
    gc.freeze()  # or the first collection in each fork would copy every page
    gc.set_threshold(20_000)  # a fork is short-lived, so it can collect less often
    living: set[int] = set()
    try:
        while True:
            message, channels, *_ = socket.recv_fds(control, 2**16, 1)
            if not channels:
                return
            # Reaped only when the grader says so: until then the id cannot go to another process.
            for ended in map(int, message.split()):
                os.waitpid(ended, 0)
                living.remove(ended)
            if (child := os.fork()) == 0:
                control.close()
                os.setsid()
                die_with_parent()
                serve(shell, os.fdopen(channels[0], "rb"), os.fdopen(channels[0], "wb"))
            living.add(child)
            os.close(channels[0])
            control.send(b"%d" % child)
    finally:
        for child in living:
            os.kill(child, 9)
            os.waitpid(child, 0)
        shutil.rmtree(home, ignore_errors=True)
        os._exit(0)


if __name__ == "__main__":
    main()
