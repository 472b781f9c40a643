#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It installs the Python and the
# library versions of the machine that wrote this zip, where every user can read them.
set -euo pipefail
umask 022
cd /autograder/source
python=/opt/regcourse/bin/python

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    ca-certificates libseccomp2 python3 python3-venv

# The image's own Python may be too old. It only runs rattler, which fetches conda-forge's.
work=$(mktemp -d)
python3 -m venv "$work/installer"
"$work/installer/bin/pip" install --no-cache-dir --only-binary :all: py-rattler==0.30.2
"$work/installer/bin/python" -I - "$(cat python-version)" "$work/cache" <<'PYTHON'
import asyncio, pathlib, sys
import rattler

async def install(version, cache):
    system = rattler.VirtualPackage.detect()
    wanted = [f"python={version}", "pip"]
    packages = await rattler.solve(["conda-forge"], wanted, virtual_packages=system)
    await rattler.install(packages, "/opt/regcourse", pathlib.Path(cache), show_progress=False)

asyncio.run(install(*sys.argv[1:]))
PYTHON
rm -rf "$work" ~/.cache/rattler

$python -I -m pip install --no-cache-dir --root-user-action ignore --no-warn-script-location \
    -r requirements.txt -c constraints.txt
packages=$($python -I -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp -r regcourse "$packages/"
$python -I -m compileall -q "$packages/regcourse"
chmod -R a+rX "$packages/regcourse"

$python -I -X utf8 -m regcourse.gradescope prove /autograder
