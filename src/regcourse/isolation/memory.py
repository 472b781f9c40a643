"""Arranges a warm process's memory so that its forks have few pages to copy."""

import ctypes
import gc

BLOCK = 2**14
MOST_BLOCKS = 2**12


def settle() -> None:
    gc.collect()
    gc.freeze()  # or the first collection in each fork would copy every page
    gc.set_threshold(20_000)  # a fork is short-lived, so it can collect less often
    _use_up_gaps_in_heap()


def _use_up_gaps_in_heap() -> None:
    """A fork would fill the gaps a page fault at a time. Past them, it gets huge pages."""
    libc = ctypes.CDLL(None)
    if hasattr(libc, "malloc_trim"):  # glibc
        libc.malloc.restype = libc.sbrk.restype = ctypes.c_void_p
        libc.malloc_trim(0)
        end = libc.sbrk(0)
        for _ in range(MOST_BLOCKS):
            if libc.malloc(BLOCK) + BLOCK >= end:
                break
