"""Which files confined code may read: libraries, and never a secret that lies among them."""

import importlib.machinery
import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SYSTEM_PATHS = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom
    /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu
"""
PACKAGE = Path(__file__).resolve().parents[1]


class Grant(NamedTuple):
    """What may be read at a path, and all the way down from it."""

    path: Path
    files: bool
    names: bool


def packaged_courses() -> list[Path]:
    """The copy of the course that came with regcourse, wherever the installer put it."""
    found = [parent / "share" / "regcourse" for parent in PACKAGE.parents]
    if (checkout := PACKAGE.parents[1]).joinpath("grader_tests").is_dir():
        found += [checkout, checkout / "source", checkout / "grader_tests"]
    return [path.resolve() for path in found if path.is_dir()]


def grants(secrets: list[Path]) -> list[Grant]:
    return [
        grant
        for library in _libraries(secrets)
        if not _is_part_of_a_course(library, secrets)
        for grant in _around(library, secrets)
    ]


def _libraries(secrets: list[Path]) -> list[Path]:
    names = [*SYSTEM_PATHS.split(), f"{sys.base_prefix}/lib", sysconfig.get_path("stdlib")]
    names += [f"{sys.prefix}/{name}" for name in ("lib", "fonts", "share/zoneinfo")]
    found = [PACKAGE, *map(Path, [*names, *site.getsitepackages()])]
    for entry in {Path(entry).resolve() for entry in sys.path} - set(secrets):
        found += _importable(entry)
    return sorted({path.resolve() for path in found if path.exists()})


def _importable(entry: Path) -> list[Path]:
    """All of a folder that an installer filled. Of any other, such as a home, only its code."""
    if not entry.is_dir() or entry.name == "site-packages" or any(entry.glob("*.dist-info")):
        return [entry]
    if entry.is_relative_to(sysconfig.get_path("stdlib")):
        return [entry] if entry.name == "lib-dynload" else []
    suffixes = tuple(importlib.machinery.all_suffixes())
    modules = [path for path in entry.glob("*") if path.name.endswith(suffixes)]
    packages = [path.parent for path in entry.glob("*/__init__.py")]
    return [] if (entry / "grader_tests").is_dir() else modules + packages


def _is_part_of_a_course(library: Path, secrets: list[Path]) -> bool:
    """A course may hold an environment, but not in its source, tests or students' work."""
    environment = Path(sys.prefix).resolve()
    holders = [secret for secret in secrets if library.is_relative_to(secret)]
    if library.is_relative_to(environment):
        holders = [holder for holder in holders if environment in holder.parents]
    return library.name == "grader_tests" or any(holder.parent in secrets for holder in holders)


def _around(path: Path, secrets: list[Path]) -> Iterator[Grant]:
    """Landlock can only grant, so a folder with a secret in it is granted child by child."""
    if path in secrets:
        return
    whole = not any(secret.is_relative_to(path) for secret in secrets)
    yield Grant(path, files=whole, names=path.is_dir())
    for child in [] if whole else path.iterdir():
        if not child.is_symlink():
            yield from _around(child, secrets)
