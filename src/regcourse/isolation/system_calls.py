"""The system calls that confined code may make. Seccomp refuses all the others."""

import ctypes
import errno
import fcntl
import os
import signal
import tempfile
from functools import cache

# Anything that is not listed fails: sockets, processes, signals to others, ownership, mounts.
SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir unlink unlinkat rmdir rename renameat renameat2 ftruncate
    fsync fdatasync sendfile copy_file_range
    brk mmap munmap mremap mprotect madvise mbind membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    poll ppoll select pselect6 pause nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit
    getpid getppid gettid getuid geteuid getgid getegid getrandom uname sysinfo
"""
# These do nothing but succeed, so that shutil.copy works.
IGNORED_CALLS = "chmod fchmod fchmodat utimensat"
CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
INSTRUCTION_BYTES = 8

_prctl = ctypes.CDLL(None, use_errno=True).prctl
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class Program(ctypes.Structure):
    """The kernel's `sock_fprog`."""

    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


@cache
def compiled_filter() -> Program:
    """Compiled once, in the warm process. libseccomp's own `load` would do it for each run."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(call: str, argument: int, mask: int, value: int) -> None:
        rules.add_rule(seccomp.ALLOW, call, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value))

    for call in SYSTEM_CALLS.split():
        rules.add_rule(seccomp.ALLOW, call)
    for call in IGNORED_CALLS.split():
        rules.add_rule(seccomp.ERRNO(0), call)
    rules.add_rule(seccomp.ERRNO(errno.ENOTTY), "ioctl")
    rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), "listxattr")
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be filtered
    allow("clone", 0, CLONE_THREAD, CLONE_THREAD)
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # reading only
    for call, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        allow(call, flags, os.O_TRUNC, 0)
        allow(call, flags, os.O_ACCMODE, os.O_WRONLY)
        allow(call, flags, os.O_ACCMODE, os.O_RDWR)
    allow("mkdir", 1, 0o700, 0o700)  # a folder that the grader can always remove
    allow("mkdirat", 2, 0o700, 0o700)
    for command in ["DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK", "SETLK"]:
        allow("fcntl", 1, 0xFFFFFFFF, getattr(fcntl, f"F_{command}"))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        instructions = file.read()
    return Program(len(instructions) // INSTRUCTION_BYTES, instructions)


def _set(option: int, value: int, address: int = 0) -> None:
    if _prctl(option, value, address, 0, 0):
        raise OSError(ctypes.get_errno(), f"prctl({option}): {os.strerror(ctypes.get_errno())}")


def die_with_parent() -> None:
    _set(PR_SET_PDEATHSIG, signal.SIGKILL)


def forbid_new_privileges() -> None:
    _set(PR_SET_NO_NEW_PRIVS, 1)


def filter_system_calls() -> None:
    forbid_new_privileges()
    _set(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(compiled_filter()))
