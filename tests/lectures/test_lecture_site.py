"""The site builds with no network, and renders offline in a real browser."""

import re
import runpy
from importlib import metadata
from unittest import mock

import pytest
from lecture_run import LECTURES, ROOT, cells, read

each_lecture = pytest.mark.parametrize("lecture", LECTURES)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    builder = runpy.run_path(str(ROOT / "site" / "build_site.py"))
    for package, *_ in builder["BORROWED"].values():
        if not list(metadata.distributions(name=package)):
            pytest.skip(f"needs {package}, from the site extra")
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

    def open_page(name):
        page.goto((site / name).as_uri())
        page.evaluate("MathJax.startup.promise")
        page.wait_for_function("() => !window.Reveal || Reveal.isReady()")
        return page

    yield open_page
    page.close()
    assert problems == []


def assert_formulas_render(page):
    assert page.locator("mjx-container svg").count() > 0
    assert page.locator("[data-mml-node=merror]").count() == 0
    assert page.locator("mjx-container [fill=red]").count() == 0  # An unknown command.
    assert not re.search(r"[$\\]|<!--", "".join(page.locator(".prose").all_text_contents()))


def assert_links_resolve(page, site):
    for link in page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
        if not link.startswith("#"):
            assert (site / link).is_file()
        elif link != "#top":
            follow = "link => (location.hash = link, document.querySelector(':target') !== null)"
            assert page.evaluate(follow, link), link


def test_site_holds_a_page_slides_and_the_notebook_of_each_lecture(site):
    for path in LECTURES.values():
        assert (site / path.name).read_bytes() == path.read_bytes()
        for name in (path.name, f"{path.stem}.html", f"{path.stem}.slides.html"):
            assert f'href="{name}"' in (site / "index.html").read_text(encoding="utf-8")
            assert (site / name).is_file()


@each_lecture
def test_page_renders(lecture, visit, site):
    page = visit(f"{LECTURES[lecture].stem}.html")
    notebook = read(lecture)
    assert_formulas_render(page)
    assert_links_resolve(page, site)
    prose = "".join(cell.source for cell in cells(notebook, "markdown"))
    assert page.locator("mjx-container[display=true]").count() == prose.count("$$") / 2
    loaded = page.evaluate("[...document.images].filter(i => i.naturalWidth).map(i => i.alt)")
    assert loaded == [cell.metadata.alt for cell in notebook.cells if "alt" in cell.metadata]

    answer = page.locator(".prose details").first
    assert not answer.locator("p").is_visible()
    answer.locator("summary").click()
    assert answer.locator("p").is_visible()


@each_lecture
def test_slides_render_and_fit(lecture, visit):
    page = visit(f"{LECTURES[lecture].stem}.slides.html")
    assert_formulas_render(page)
    kinds = [cell.metadata.slideshow.slide_type for cell in read(lecture).cells]
    heights = page.evaluate(
        """() => {
            for (const answer of document.querySelectorAll(".prose details")) answer.open = true;
            return Reveal.getSlides().map((slide, i) => (Reveal.slide(i), slide.scrollHeight));
        }"""
    )
    assert len(heights) == kinds.count("slide")
    assert {number: h for number, h in enumerate(heights, start=1) if not 0 < h <= 720} == {}


def test_flowchart_shows_on_the_page_and_on_its_slide(visit):
    stem = LECTURES["02"].stem
    flowchart = visit(f"{stem}.html").get_by_alt_text("Flowchart.")
    assert flowchart.bounding_box()["width"] > 600

    flowchart = visit(f"{stem}.slides.html").get_by_alt_text("Flowchart.")
    assert not flowchart.is_visible()
    flowchart.evaluate("i => Reveal.slide(Reveal.getIndices(i.closest('section')).h)")
    assert flowchart.is_visible()
    assert flowchart.evaluate("image => image.naturalWidth") > 600


def test_a_slide_keeps_the_result_of_a_prediction_until_a_key_is_pressed(visit):
    page = visit(f"{LECTURES['02'].stem}.slides.html")
    result = page.locator(".output", has_text="test RMSE 0.284629")
    result.evaluate("text => Reveal.slide(Reveal.getIndices(text.closest('section')).h, 0, -1)")
    assert page.locator("blockquote", has_text="Will the test RMSE equal").is_visible()
    assert not result.is_visible()
    page.keyboard.press("ArrowRight")
    result.wait_for(state="visible")
