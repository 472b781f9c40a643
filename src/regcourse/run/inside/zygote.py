"""The program of the processes that run notebooks: it warms up, then serves runs."""

import os
import sys
from functools import partial

from regcourse.run.inside.serve import serve
from regcourse.run.inside.shell import make_shell
from regcourse.run.inside.shortcuts.fonts import keep_fonts_in_memory
from regcourse.run.inside.shortcuts.repeats import watch_for_repeats
from regcourse.run.inside.shortcuts.spare_figures import hand_out_spares
from regcourse.run.inside.shortcuts.ticks import copy_new_ticks
from regcourse.run.inside.threads import allow_thread_pools
from regcourse.run.inside.warm_up import warm_up


def main() -> None:
    allow_thread_pools()
    keep_fonts_in_memory()
    watch_for_repeats()
    hand_out_spares()
    copy_new_ticks()
    if sys.argv[1:2] == ["--once"]:
        requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        shell = make_shell()
        warm_up(shell, sys.argv[2:])
        serve(shell, requests, replies)
    else:
        from regcourse.isolation.forking import fork_on_request  # Linux only

        shell = make_shell()
        fork_on_request(partial(serve, shell), partial(warm_up, shell))


if __name__ == "__main__":
    main()
