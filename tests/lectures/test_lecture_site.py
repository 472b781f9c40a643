"""The site builds with no network, and its pages read well offline, on a desk and on a phone."""

import pytest
from lecture_formulas import assert_formulas_render
from lecture_run import LECTURES, cells, read

each_lecture = pytest.mark.parametrize("lecture", LECTURES)
PHONE = 390

# Whatever runs off the screen or out of its box, unless it scrolls under a sign that says so.
CUT_OFF = """() => [...document.querySelectorAll("html, main, main *")].filter(element => {
    if (element.closest("svg *, mjx-assistive-mml") || !element.checkVisibility()) return false;
    const sign = element.closest(".scroller")?.previousElementSibling;
    if (sign?.checkVisibility() && sign.innerText.includes("Scroll")) return false;
    const spills = element.clientWidth && element.scrollWidth > element.clientWidth + 1;
    return spills || element.getBoundingClientRect().right > innerWidth;
}).map(element => `${element.tagName}: ${element.textContent.slice(0, 60)}`)"""


def open_everything(page):
    page.evaluate(
        """async () => {
            for (const details of document.querySelectorAll("main details")) details.open = true;
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }"""
    )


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
    prose = "".join(cell.source for cell in cells(notebook, "markdown"))
    assert page.locator("mjx-container[display=true]").count() == prose.count("$$") / 2
    loaded = page.evaluate("[...document.images].filter(i => i.naturalWidth).map(i => i.alt)")
    assert loaded == [cell.metadata.alt for cell in notebook.cells if "alt" in cell.metadata]

    answer = page.locator(".prose details").last
    assert not answer.locator("p").is_visible()
    answer.locator("summary").click()
    assert answer.locator("p").is_visible()
    assert_links_resolve(page, site)


@pytest.mark.parametrize(
    ("library", "words"), [("mathjax", "Apache License"), ("reveal", "Hakim El Hattab")]
)
def test_a_borrowed_library_ships_with_its_licence(library, words, site):
    assert words in (site / "static" / library / "LICENSE").read_text(encoding="utf-8")


@each_lecture
def test_the_result_of_each_prediction_waits_for_a_click(lecture, visit):
    page = visit(f"{LECTURES[lecture].stem}.html")
    prompts = page.locator(".prose", has=page.locator("blockquote", has_text="Predict."))
    assert prompts.count() == page.locator(".result").count() >= 3
    for prompt in prompts.all():
        assert prompt.is_visible()
        result = prompt.locator("xpath=following-sibling::*[1]")
        first_output = result.locator(".output, .output-table, .figure").first
        assert not first_output.is_visible()
        result.get_by_text("Show the result").click()
        assert first_output.is_visible()


def test_one_button_shows_and_hides_all_results(visit):
    page = visit(f"{LECTURES['02'].stem}.html")
    assert page.get_by_alt_text("Flowchart.").bounding_box()["width"] > 600
    page.get_by_text("Show all results").click()
    assert page.locator(".result:not([open])").count() == 0
    page.get_by_text("Hide all results").click()
    assert page.locator(".result[open]").count() == 0


@each_lecture
def test_a_phone_hides_nothing_without_a_sign(lecture, visit):
    page = visit(f"{LECTURES[lecture].stem}.html", PHONE)
    open_everything(page)
    assert page.evaluate(CUT_OFF) == []
    shrunk_to = page.eval_on_selector_all(
        "mjx-container[display] > svg",
        "all => all.map(svg => svg.getBoundingClientRect().width / svg.width.baseVal.value)",
    )
    assert min(shrunk_to) > 0.85


def test_the_check_for_cut_off_text_can_fail(visit):
    page = visit(f"{LECTURES['04'].stem}.html", PHONE)
    page.add_style_tag(content=".scroll-sign { display: none } pre { white-space: pre }")
    assert {"TABLE", "PRE"} <= {found.partition(":")[0] for found in page.evaluate(CUT_OFF)}


def test_a_figure_enlarges_on_a_phone(visit):
    page = visit(f"{LECTURES['02'].stem}.html", PHONE)
    page.get_by_alt_text("Flowchart.").click()
    enlarged = page.get_by_role("dialog")
    assert enlarged.get_by_alt_text("Flowchart.").bounding_box()["width"] > 700
    enlarged.get_by_text("Scroll sideways").wait_for()
    enlarged.get_by_text("Close").click()
    assert not enlarged.is_visible()


def test_a_phone_has_contents_and_a_link_to_the_next_lecture(visit):
    page = visit(f"{LECTURES['01'].stem}.html", PHONE)
    for section in ["Recap", "Objectives"]:  # The second is chosen from far down the page.
        bar = page.get_by_text("Contents", exact=True)
        assert bar.bounding_box()["y"] == 0
        bar.click()
        page.get_by_role("link", name=section).click()
        heading = page.get_by_role("heading", name=section)
        assert bar.bounding_box()["height"] <= heading.bounding_box()["y"] < 100
    page.get_by_role("link", name="Next:").click()
    page.wait_for_url(f"**/{LECTURES['02'].stem}.html")
