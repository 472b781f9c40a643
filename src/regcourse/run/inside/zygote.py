"""The program of the processes that run notebooks: it warms up, then serves runs."""

import gc
import os
import sys
from functools import partial


def main() -> None:
    gc.disable()  # until a run begins: imports make little garbage, and are a sixth quicker so
    from regcourse.run.inside.serve import serve
    from regcourse.run.inside.shell import make_shell
    from regcourse.run.inside.shortcuts.drawing import shorten_drawing
    from regcourse.run.inside.shortcuts.spare_figures import make_spares
    from regcourse.run.inside.threads import allow_thread_pools
    from regcourse.run.inside.warm_up import warm_up

    allow_thread_pools()
    shorten_drawing()
    if sys.argv[1:2] == ["--once"]:
        requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        shell = make_shell()
        warm_up(shell, sys.argv[2:])
        serve(shell, requests, replies)
    else:
        from regcourse.isolation.forking import fork_on_request  # Linux only

        shell = make_shell()

        def learn(topics: list[str]) -> None:
            warm_up(shell, topics)
            make_spares()  # last, since warming up uses spares too

        fork_on_request(partial(serve, shell), learn)


if __name__ == "__main__":
    main()
