import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from support import environment


@pytest.fixture
def jupyterlab(tmp_path):
    """Starts JupyterLab on loopback in a folder, and gives the address of a path in it."""
    with ExitStack() as stack:

        def start(folder, **variables):
            home = tmp_path / "jupyter"
            places = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR", "HOME"]
            options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
            options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
            options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
            home.mkdir()
            server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options],
                cwd=folder,
                env=environment(**dict.fromkeys(places, str(home)), **variables),
            )
            stack.enter_context(server)
            stack.callback(server.terminate)
            while server.poll() is None and not list(home.glob("jpserver-*-open.html")):
                time.sleep(0.1)
            found = json.loads(next(home.glob("jpserver-*.json")).read_text())
            return lambda path: f"{found['url']}{path}?token={found['token']}"

        yield start
