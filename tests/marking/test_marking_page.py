"""The main paths, in a real browser at 1280 by 800."""

import re
from contextlib import ExitStack

import pytest
from marking_class import SAME, TOKEN, serving
from playwright.sync_api import expect
from support import HOSTILE, PS1

from regcourse.assignment.prepare import load_assignment
from regcourse.marking.classroom import alias_of
from regcourse.standing.ledger import Ledger

QUESTION = "noise_floor"
COMMENT = f"total**(1/p) and __init__ {HOSTILE}"


@pytest.fixture
def marker(chromium):
    """Opens the page as a marker, at an answer to QUESTION."""
    expect.set_options(timeout=60_000)
    with ExitStack() as stack:

        def open_page(url, name, place=f"#next?question={QUESTION}"):
            page = stack.enter_context(chromium.new_page(viewport={"width": 1280, "height": 800}))
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(f"{url}/?token={TOKEN}{place}")
            page.get_by_role("textbox", name="What is your name?").fill(name)
            page.keyboard.press("Enter")
            page.locator("[data-place]").wait_for()
            return page

        errors = []
        yield open_page
        assert not errors


def press(page, *keys):
    """As a person would: each key once the page has dealt with the one before."""
    for key in keys:
        page.keyboard.press(key)
        page.locator("body:not([aria-busy]), dialog[open]").first.wait_for()


def settle(page):
    page.locator("body:not([aria-busy])").wait_for()


def mark_of(course, student, question=QUESTION):
    return Ledger(course, PS1).standing(student).marks[question]


def answer_of(student):
    return f"#answer?question={QUESTION}&student={alias_of(PS1, student)}"


def test_a_question_is_marked_from_the_keyboard(graded, marker):
    with serving(graded) as url:
        page = marker(url, "Ann")
        expect(page.locator(".answer")).to_have_text(SAME)
        for part in (".prompt", ".model", ".answer", ".results .picture", ".choices", ".commit"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        press(page, "Enter")
        expect(page.locator(".commit .error")).to_contain_text("Choose the items")

        press(page, "Shift+Digit2", "c")
        page.keyboard.type(COMMENT)
        press(page, "Enter")
        page.reload()
        expect(page.locator("[name=items]").first).to_be_checked()
        press(page, "Enter")
        for student in ("annika", "bruno"):
            mark = mark_of(graded, student)
            assert (mark.score, mark.who, mark.comments) == (1, "Ann", [COMMENT])
            assert [line.met for line in mark.rubric] == [True, False]

        second = page.url
        press(page, "f")
        press(page, "u")
        assert page.url == second
        assert sum(not mark_of(graded, s).pending for s in ("chiara", "dmitri", "evelyn")) == 0

        press(page, "1", ",", "5", "Enter")
        press(page, "0", "3", "Enter")
        press(page, "2", "f")
        expect(page.get_by_role("heading", name="All answers to noise_floor")).to_be_visible()
        expect(page.locator("#means")).to_have_text("Ann 5 marked, mean 1.1")
        page.go_back()
        expect(page.locator(".chip.good")).to_have_text("2 / 2 by Ann")

        page.get_by_title("Change this item's points").first.click()
        page.get_by_role("textbox", name="This item's points").fill("0,5")
        page.keyboard.press("Enter")
        settle(page)
        page.get_by_title("Reword this comment").click()
        page.get_by_role("textbox", name="Reword the comment").fill("Say why.")
        page.keyboard.press("Enter")
        settle(page)
        mark = mark_of(graded, "bruno")
        assert (mark.score, mark.comments) == (0.5, ["Say why."])
        assert page.evaluate("window.attacked") is None


def test_formulas_and_pictures_show_and_text_stays_text(graded, marker):
    with serving(graded) as url:
        page = marker(url, "Ann", answer_of("chiara"))
        expect(page.locator(".answer msqrt")).to_be_visible()
        expect(page.locator(".answer img")).to_have_js_property("naturalWidth", 1)
        assert "chiara" not in page.content()
        press(page, "i")
        expect(page.locator(".who")).to_have_text("chiara")

        page.goto(f"{url}/?token={TOKEN}{answer_of('evelyn')}")
        expect(page.locator(".answer")).to_contain_text("attacked=1")
        press(page, "n")
        expect(page.locator("#sheet .wanted")).to_be_in_viewport()
        assert page.locator("[onerror], [href^='javascript' i], body script").count() == 0


def test_a_question_with_no_rubric_takes_typed_scores(graded, marker):
    source = graded.source / PS1 / f"{PS1}.ipynb"
    source.write_text(source.read_text().replace("- 1 point:", "Look for:"))
    with serving(graded, load_assignment(graded, PS1)) as url:
        page = marker(url, "Ann")
        press(page, "e", "0", ".", "5", "Enter")
        assert mark_of(graded, "annika").score == 0.5 and mark_of(graded, "bruno").pending
        page.goto(f"{url}/?token={TOKEN}{answer_of('bruno')}")
        expect(page.get_by_text("Ann gave an equal answer 0.5")).to_be_visible()
        press(page, "f")
        assert (mark_of(graded, "annika").score, mark_of(graded, "bruno").score) == (0.5, 2)


def test_a_double_press_marks_one_answer(graded, marker):
    with serving(graded) as url:
        page = marker(url, "Ann", answer_of("chiara"))
        page.evaluate("performance.now = () => 0")  # however slow the machine, no time passes
        press(page, "f", "f")
        expect(page.locator("#means")).to_have_text("Ann 1 marked, mean 2")
        assert sum(not s.marks[QUESTION].pending for s in Ledger(graded, PS1).standings()) == 1


def test_two_markers_get_different_answers_and_a_clash_is_shown(graded, marker):
    with serving(graded) as url:
        ann, bob = marker(url, "Ann"), marker(url, "Bob")
        assert ann.url != bob.url
        bob.goto(ann.url)
        expect(bob.get_by_text("Ann has this answer open too.")).to_be_visible()
        press(ann, "f")
        press(bob, "2", "Enter")
        expect(bob.locator("#clash")).to_contain_text(re.compile("Ann.*2 of 2"))
        assert (mark_of(graded, "annika").score, mark_of(graded, "annika").who) == (2, "Ann")
        bob.get_by_role("button", name="Replace it with mine").click()
        expect(bob.locator("#said")).to_contain_text("Saved 1 of 2")
        press(ann, "u")
        expect(ann.locator("#clash")).to_contain_text("Bob")
        assert (mark_of(graded, "bruno").score, mark_of(graded, "bruno").who) == (1, "Bob")


def test_a_failed_save_stops_the_page_and_is_made_good_after_a_restart(graded, marker):
    with serving(graded) as url:
        page = marker(url, "Ann")
        place = page.url
    press(page, "2", "Enter")
    expect(page.get_by_role("alertdialog", name="Not saved")).to_be_visible()
    assert page.url == place and mark_of(graded, "annika").pending
    with serving(graded, port=int(url.rpartition(":")[2])):
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#said")).to_contain_text("Saved 1 of 2")
        settle(page)
    assert page.url != place and mark_of(graded, "annika").score == 1


def test_flags_reviews_refusals_and_regrade_requests_are_decided(graded, marker):
    ledger = Ledger(graded, PS1)
    with serving(graded) as url:
        page = marker(url, "Ann", answer_of("chiara"))
        press(page, "g")
        page.keyboard.type("Is the plot enough?")
        page.keyboard.press("Enter")
        expect(page.locator(".tab.decisions .chip")).to_have_text("3")

        def decide(student, shown):
            settle(page)
            page.goto(f"{url}/?token={TOKEN}#decision?student={alias_of(PS1, student)}")
            expect(page.locator(".work")).to_contain_text(shown)

        decide("chiara", "Flagged by Ann: Is the plot enough?")
        press(page, "m", "1", "Enter")
        decide("dmitri", "import torch")
        expect(page.locator("[data-about=mae] .notice")).to_be_in_viewport()
        press(page, "a")
        assert ledger.standing("dmitri").status == "graded"
        press(page, "u")
        assert ledger.standing("dmitri").status == "review"
        press(page, "s", "2", "Enter")
        decide("farida", "work.pdf")
        for field in page.locator(".score input").all():
            field.fill("0,5")
        press(page, "Enter")
        expect(page.get_by_role("heading", name="Nothing needs a decision")).to_be_visible()

        press(page, "/")
        page.keyboard.type("BRU")
        press(page, "Enter")
        expect(page.locator(".who")).to_have_text("bruno")
        page.locator("[name='score:rmse/test_rmse']").fill("15")
        press(page, "Enter")
        expect(page.locator(".commit .error")).to_contain_text("rmse: 15 is not between 0 and 2")
        page.locator("[name='score:rmse/test_rmse']").fill("1")
        page.get_by_role("button", name="Save scores").click()
        settle(page)

    dmitri, farida = ledger.standing("dmitri"), ledger.standing("farida")
    assert (dmitri.status, dmitri.marks["mae"].score) == ("graded", 2)
    assert (farida.status, farida.score) == ("graded", 0.5 * len(farida.cells))
    assert not ledger.standing("chiara").flags and mark_of(graded, "bruno", "rmse").score == 1
