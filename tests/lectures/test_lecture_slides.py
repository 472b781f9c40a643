"""The slides fit, can be read from the back of a room, and give nothing away early."""

import re

import pytest
from lecture_formulas import assert_formulas_render
from lecture_run import LECTURES, read, run_of
from matplotlib.text import Text

each_lecture = pytest.mark.parametrize("lecture", LECTURES)

MEASURE = """() => Reveal.getSlides().map((slide, number) => {
    Reveal.slide(number);
    const image = slide.querySelector(".figure");
    return {
        fits: slide.scrollHeight === 720 && slide.scrollWidth === 1280,
        figure_scale: image && Math.min(
            image.clientWidth / image.naturalWidth, image.clientHeight / image.naturalHeight),
    };
})"""


def deck(visit, lecture):
    return visit(f"{LECTURES[lecture].stem}.slides.html")


def go_to(element):
    element.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, -1)")


def open_speaker_view(page):
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    popup.value.locator("#current-slide iframe").content_frame.locator(".reveal.ready").wait_for()
    return popup.value


def smallest_label(figure, scale):
    """Its size in pixels, when the saved image is shown at this scale."""
    points = min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
    saved_dpi = 2 * figure.dpi  # The "retina" format.
    return points / 72 * saved_dpi * scale


@each_lecture
def test_slides_fit_and_their_figures_are_legible(lecture, visit):
    page = deck(visit, lecture)
    assert_formulas_render(page)
    slides = page.evaluate(MEASURE)
    kinds = [cell.metadata.slideshow.slide_type for cell in read(lecture).cells]
    assert len(slides) == kinds.count("slide")
    assert [number for number, slide in enumerate(slides, start=1) if not slide["fits"]] == []

    scales = [slide["figure_scale"] for slide in slides if slide["figure_scale"] is not None]
    figures = zip(run_of(lecture).figures.items(), scales, strict=True)
    labels = {name: smallest_label(figure, scale) for (name, figure), scale in figures}
    assert {name: pixels for name, pixels in labels.items() if pixels < 22} == {}


def test_a_slide_keeps_the_result_of_a_prediction_until_a_key_is_pressed(visit):
    page = deck(visit, "02")
    result = page.locator(".output", has_text="test RMSE 0.284629")
    go_to(result)
    assert page.locator("blockquote", has_text="Will the test RMSE equal").is_visible()
    assert not result.is_visible()
    page.keyboard.press("ArrowRight")
    result.wait_for(state="visible")


def test_the_first_prediction_is_made_from_the_dots_alone(visit):
    slide = deck(visit, "01").locator("section", has_text="Predict.").first
    assert slide.locator("img").get_attribute("alt").endswith("no curve drawn through them.")
    (panel,) = run_of("01").figures["reality"].axes
    assert not panel.lines


@pytest.mark.parametrize("from_speaker_view", [False, True])
def test_the_arrow_key_reveals_a_quiz_one_answer_at_a_time(from_speaker_view, visit):
    projector = deck(visit, "01")
    first = projector.locator(".answer", has_text="so it predicts 4")
    second = projector.locator(".answer", has_text="are ratios and stay the same")
    go_to(first)
    presenter = open_speaker_view(projector) if from_speaker_view else projector
    assert not first.is_visible()
    presenter.keyboard.press("ArrowRight")
    first.wait_for(state="visible")
    assert not second.is_visible()
    presenter.keyboard.press("ArrowRight")
    second.wait_for(state="visible")


def test_speaker_notes_show_each_formula_once(visit):
    page = deck(visit, "03")
    go_to(page.locator(".notes", has_text="The last two columns"))
    notes = open_speaker_view(page).locator(".speaker-controls-notes .value")
    notes.get_by_text("The last two columns").wait_for()
    text = re.sub(r"\s", "", notes.text_content())
    assert "firstrow,too:atk=1thevariance" in text

    # What is seen is the drawing. The text is for screen readers, and takes up no room.
    formula = notes.locator("mjx-container").first
    drawing = formula.locator("svg").bounding_box()
    assert formula.bounding_box()["width"] == pytest.approx(drawing["width"], abs=1)
    assert formula.locator("mjx-assistive-mml").bounding_box()["width"] <= 1


def test_a_deck_prints_one_slide_to_a_page(visit):
    page = deck(visit, "02")
    page.goto(page.url.partition("#")[0] + "?print-pdf")
    page.locator(".pdf-page").first.wait_for()
    heights = page.eval_on_selector_all(".pdf-page", "all => all.map(page => page.clientHeight)")
    assert 720 <= min(heights) == max(heights) < 2 * 720
