"""Lets thread pools work in a confined process, and alike on any machine."""

import multiprocessing.context
import multiprocessing.pool
import os
import threading

CORES = 2


def allow_thread_pools() -> None:
    # Even ThreadPool takes multiprocessing's locks, which are files in /dev/shm. Where those are
    # out of reach no second process can start either, so a thread's lock does the same work.
    shared_lock = multiprocessing.context.BaseContext.Lock

    def lock(context: multiprocessing.context.BaseContext) -> object:
        try:
            return shared_lock(context)
        except OSError:
            return threading.Lock()

    multiprocessing.context.BaseContext.Lock = lock  # type: ignore[method-assign, assignment]
    # Pools size themselves by this, and on a large server would pass the limit on threads.
    os.cpu_count = lambda: CORES
    if hasattr(os, "process_cpu_count"):
        os.process_cpu_count = lambda: CORES
