"""Check that MathJax has set every formula on a page or in a deck."""

import re


def assert_formulas_render(page):
    assert page.locator("mjx-container svg").count() > 0
    assert page.locator("[data-mml-node=merror]").count() == 0
    assert page.locator("mjx-container [fill=red]").count() == 0  # An unknown command.
    assert not re.search(r"[$\\]|<!--", "".join(page.locator(".prose").all_text_contents()))
