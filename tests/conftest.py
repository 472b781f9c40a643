import os
import shutil
import sys

import pytest
from hypothesis import settings

sys.modules.setdefault("rfc3987_syntax", None)  # a slow import that notebooks do not need
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    """A fresh copy of the course."""
    from regcourse.course import Course
    from regcourse.scaffold import init_course

    init_course(tmp_path / "course")
    return Course(tmp_path / "course")


@pytest.fixture(scope="module")
def chromium():
    """The system's Chromium, or else the one that `playwright install` fetched."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which(playwright.chromium.executable_path)
        if not program:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("needs Chromium, which `make browser` could not install")
        options = ["--disable-background-networking", "--disable-component-update"]
        options += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]  # loopback only
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture
def page(chromium):
    page = chromium.new_page(viewport={"width": 1300, "height": 1000})
    yield page
    page.close()
