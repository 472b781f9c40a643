import os
import runpy
from importlib import metadata
from unittest import mock

import pytest
from lecture_run import ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    builder = runpy.run_path(str(ROOT / "site" / "build_site.py"))
    for package, *_ in builder["BORROWED"].values():
        if not list(metadata.distributions(name=package)):
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"needs {package}, from the site extra")
    target = tmp_path_factory.mktemp("site")
    refuse = mock.Mock(side_effect=OSError("no network"))
    with mock.patch("socket.socket.connect", refuse), mock.patch("socket.getaddrinfo", refuse):
        builder["build"](ROOT / "notebooks", target)
    refuse.assert_not_called()
    return target


@pytest.fixture
def visit(site, chromium):
    """Open a page offline. Any script error, failed load or request for the web fails the test."""
    page = chromium.new_page(offline=True, viewport={"width": 1280, "height": 720})
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("requestfailed", lambda request: problems.append(request.url))

    def open_page(name, width=1280):
        page.set_viewport_size({"width": width, "height": 720})
        page.goto((site / name).as_uri())
        page.evaluate("MathJax.startup.promise")
        page.wait_for_function("() => !window.Reveal || Reveal.isReady()")
        return page

    yield open_page
    page.close()
    assert problems == []
