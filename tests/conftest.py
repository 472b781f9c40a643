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


@pytest.fixture
def page():
    """A page in a real browser."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield browser.new_page(viewport={"width": 1300, "height": 1000})
        browser.close()


def chromium_path():
    """The system's Chromium, or None for the one that `playwright install` fetched."""
    return shutil.which("chromium") or shutil.which("chromium-browser")
