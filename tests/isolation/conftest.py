import os
import shutil
import site
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import pytest

import regcourse
from regcourse.isolation.launcher import Forker
from regcourse.run import launch

NO_LANDLOCK = (
    "import errno, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); "
    "f.add_rule(s.ERRNO(errno.ENOSYS), 'landlock_create_ruleset'); f.load()"
)


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)


@pytest.fixture(scope="session")
def container():
    """A folder that any user can reach, with a Python that sees a kernel without Landlock."""
    if os.geteuid():
        pytest.skip("the back end with separate users is for root")
    folder = Path(tempfile.mkdtemp(prefix="container-")).resolve()
    folder.chmod(0o755)
    # This Python and its libraries may be under /root, which other users cannot enter.
    stdlib = Path(sysconfig.get_path("stdlib"))
    unneeded = shutil.ignore_patterns("site-packages", "test", "config-*", "*.opt-?.pyc")
    shutil.copytree(stdlib, folder / "lib" / stdlib.name, False, unneeded, link_or_copy)
    venv.create(folder / "env", symlinks=True)
    (folder / "env/pyvenv.cfg").write_text(f"home = {folder / 'bin'}\n")
    (folder / "bin").mkdir()
    packages = next(folder.glob("env/lib/*/site-packages"))
    libraries = [Path(path) for path in site.getsitepackages()]
    if not all(parent.stat().st_mode & 1 for path in libraries for parent in path.parents):
        libraries = [shutil.copytree(libraries[0], folder / "more", False, None, link_or_copy)]
    shutil.copytree(Path(regcourse.__file__).parent, packages / "regcourse")
    (packages / "old_kernel.pth").write_text("\n".join([*map(str, libraries), NO_LANDLOCK]))
    (folder / "tmp").mkdir()
    (folder / "tmp").chmod(0o1777)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def forker_in_container(container):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "executable", str(container / "env/bin/python"))
        patch.delenv("PYTHONPATH", raising=False)
        patch.setattr(tempfile, "tempdir", str(container / "tmp"))
        forker = Forker(launch.MODULE, launch.VARIABLES)
    yield forker
    forker.close()


@pytest.fixture
def separate_users(forker_in_container, monkeypatch):
    monkeypatch.setattr(launch, "_forkers", [forker_in_container])


@pytest.fixture(params=["Landlock", "SeparateUser"])
def backend(request):
    """The test runs once on each back end."""
    if request.param == "SeparateUser":
        request.getfixturevalue("separate_users")
    return request.param
