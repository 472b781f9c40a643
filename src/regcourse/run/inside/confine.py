"""Confinement by the Linux kernel: Landlock for files, seccomp for everything else."""

import ctypes
import errno
import fcntl
import os
import resource
import signal
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from regcourse.run import limits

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
# Landlock does not cover these. They do nothing but succeed, so that shutil.copy works.
IGNORED_CALLS = "chmod fchmod fchmodat utimensat"
SYSTEM_PATHS = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom
    /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu
"""
CLONE_THREAD = 0x10000
PR_SET_PDEATHSIG = 1


@cache
def system_call_filter() -> Any:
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
    return rules


@cache
def library_paths() -> list[Path]:
    found = {*SYSTEM_PATHS.split(), f"{sys.prefix}/lib", f"{sys.base_prefix}/lib"}
    found |= {sysconfig.get_path("stdlib"), *site.getsitepackages(), str(Path(__file__).parents[2])}
    found |= {path for path in sys.path if any(Path(path).glob("numpy-*.dist-info"))}
    found |= {path for path in sys.path if path.endswith(("site-packages", "dist-packages"))}
    found |= {f"{sys.prefix}/{name}" for name in ("fonts", "share/zoneinfo")}
    return sorted({Path(path).resolve() for path in found if Path(path).exists()})


def _around(path: Path, secrets: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Landlock can only grant, so a folder with a secret in it is granted child by child."""
    if path not in secrets:
        whole = not any(str(secret).startswith(f"{path}/") for secret in secrets)
        yield path, whole
        for child in [] if whole else path.iterdir():
            if not child.is_symlink():
                yield from _around(child, secrets)


def confine(folder: Path, secrets: list[Path], memory_mb: float) -> None:
    """From here on this process can write only `folder`, and read only that and libraries."""
    from py_landlock import AccessFs, Landlock

    files = Landlock(strict=False)
    for library in library_paths():
        for path, whole in _around(library, secrets):
            reading = AccessFs.READ_FILE if whole else AccessFs(0)
            files.add_path_rule(path, access=reading | AccessFs.READ_DIR * path.is_dir())
    files.add_path_rule("/proc/self/maps", "/proc/self/statm", access=AccessFs.READ_FILE)
    files.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    files.allow_read_write(folder).add_path_rule(folder, access=AccessFs.REFER)
    limit_resources(memory_mb)
    files.apply()
    system_call_filter().load()


def limit_resources(memory_mb: float) -> None:
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, most in {
        resource.RLIMIT_AS: in_use + int(memory_mb * 2**20),
        resource.RLIMIT_FSIZE: limits.FILE_MB * 2**20,
        resource.RLIMIT_NOFILE: limits.OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }.items():
        hard = resource.getrlimit(kind)[1]
        allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (allowed, allowed))


def die_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
