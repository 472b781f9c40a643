"""Marking by rubric, comments, undo, and clashes between markers and with the formgrader."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from recording import (
    formgrader_gives,
    formgrader_shows,
    give,
    grade,
    ledger,
    nbgrader,
    points_for,
    root,  # noqa: F401
    standing,
)
from tiny import HW, submit

from regcourse.course import Course
from regcourse.errors import CourseError
from regcourse.standing.changes import Clash, Flag, SetComments
from regcourse.standing.summary import summaries
from regcourse.standing.work import ungraded

# ruff: noqa: F811

RUBRIC = [("Names the cause.", 1.0), ("Gives an example.", 1.0)]


def why(root, student):
    return standing(root, student).marks["why"]


def test_editing_an_item_reaches_every_answer_that_has_it(root):
    cause, example = ledger(root).set_rubric("why", RUBRIC)
    give(root, "ann", "why", items=(cause.id,))
    give(root, "bo", "why", items=(cause.id, example.id))
    give(root, "cy", "why", items=())
    assert [(line.text, line.met) for line in why(root, "ann").rubric] == [
        ("Names the cause.", True),
        ("Gives an example.", False),
    ]
    formgrader_gives(root, "ann", "why", 1, extra_credit=1)
    ledger(root).edit_item("tam", cause.id, 0.5)
    assert ledger(root).set_rubric("why", RUBRIC)[0].points == 0.5
    assert [formgrader_shows(root, s, "why")[0] for s in ("ann", "bo", "cy")] == [1.5, 1.5, 0]
    assert not why(root, "cy").pending
    ledger(root).edit_item("tam", cause.id, 1.5)
    assert (why(root, "bo").score, why(root, "bo").pending) == (2, True)


def test_marks_go_back_when_the_sources_rubric_gains_or_loses_an_item(root):
    [whole] = ledger(root).set_rubric("why", [("Explains it.", 2)])
    give(root, "ann", "why", items=(whole.id,))
    give(root, "bo", "why", score=2)
    ledger(root).set_rubric("why", RUBRIC)
    assert [(why(root, s).score, why(root, s).pending) for s in ("ann", "bo")] == [
        (2, True),
        (2, False),
    ]
    with pytest.raises(Clash, match="rubric"):
        give(root, "cy", "why", items=(whole.id,))


def test_editing_a_comment_reaches_every_answer_and_the_formgrader(root):
    book = ledger(root)
    comment = book.add_comment("why", "Say *why* \ud800")
    assert book.add_comment("why", "Say *why* \ud800") == comment
    changes = [SetComments(s, "why", why(root, s).version, (comment.id,), s) for s in ("ann", "bo")]
    book.decide("tam", changes)
    book.edit_comment("tam", comment.id, "Say <why>.")
    assert why(root, "ann").comments == ["Say <why>.", "ann"]
    with nbgrader(root) as gradebook:
        assert gradebook.find_comment("why", HW, HW, "bo").comment == "Say <why>.\n\nbo"


def test_a_clash_saves_nothing_and_says_who(root):
    stale = [points_for(root, student, "why", score=1) for student in ("ann", "bo")]
    formgrader_gives(root, "bo", "why", 2)
    with pytest.raises(Clash, match="last by formgrader. It now has 2 of 2") as clash:
        ledger(root).decide("tam", stale)
    assert (clash.value.student, why(root, "ann").pending) == ("bo", True)
    submit(root, "ann", why="A new synthetic answer.")
    grade(root)
    with pytest.raises(Clash, match="answer to why has changed"):
        ledger(root).decide("tam", stale[:1])


def test_the_formgrader_replacing_a_markers_score_is_shown(root):
    give(root, "ann", "why", score=2)
    formgrader_gives(root, "ann", "why", 1)
    lost = why(root, "ann").cells[0].overwrote
    assert (why(root, "ann").score, lost.who, lost.score) == (1, "tam", 2)


def test_one_of_six_markers_wins_even_while_the_course_is_locked(root):
    change, book = points_for(root, "ann", "why", score=1), ledger(root)

    def attempt(who):
        try:
            return book.decide(who, [change]) and who
        except Clash:
            return None

    with Course(root).lock, ThreadPoolExecutor(6) as pool:
        [winner] = filter(None, pool.map(attempt, "abcdef"))
    assert why(root, "ann").who == winner
    assert book.decide(winner, [change]) == 0  # a double press


def test_undo_steps_back_but_not_over_someone_else(root):
    first, second = (give(root, "ann", "why", score=score) for score in (1, 2))
    with pytest.raises(Clash):
        ledger(root).undo("tam", first)
    ledger(root).undo("tam", second)
    assert formgrader_shows(root, "ann", "why") == (1, False)
    ledger(root).undo("tam", first)
    assert formgrader_shows(root, "ann", "why") == (0, True)
    assert [(d.score, d.undone_by) for d in ledger(root).history("ann")] == [(1, "tam"), (2, "tam")]


@pytest.mark.parametrize("score", [-1, 2.01, float("nan"), float("inf")])
def test_a_score_out_of_range_is_refused(root, score):
    with pytest.raises(CourseError, match="from 0 to 2"):
        give(root, "ann", "why", score=score)


def test_flags_are_shared_with_the_formgrader(root):
    ledger(root).decide("tam", [Flag("ann", "why", note="Copied?")])
    assert standing(root, "ann").flags["why"].text == "Copied?"
    with nbgrader(root) as book:
        for student in ("ann", "bo"):
            copy = book.find_submission_notebook(HW, HW, student)
            copy.flagged = not copy.flagged
    assert [list(standing(root, student).flags) for student in ("ann", "bo")] == [[], [""]]


def test_summaries_follow_the_record_and_the_folders(root):
    def fingerprints():
        return [summary.fingerprint for summary in summaries(Course(root), HW)]

    before = fingerprints()
    grade(root, force=True)
    assert (fingerprints(), ungraded(Course(root), HW)) == (before, [])
    formgrader_gives(root, "bo", "why", 2)
    assert [a == b for a, b in zip(before, fingerprints(), strict=True)] == [1, 0, 1, 1]
    submit(root, "bo")
    submit(root, "cy")
    submit(root, "ed")
    assert ungraded(Course(root), HW) == ["cy", "ed"]


STEPS = st.tuples(st.sampled_from(["page", "formgrader", "undo"]), st.sampled_from([None, 0, 1, 2]))


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, max_size=6))
def test_the_formgrader_and_the_record_always_agree(root, steps):
    formgrader_gives(root, "ann", "why", None)
    undoable, expected = [], None
    for place, score in steps:
        if place == "formgrader" and score != expected:
            formgrader_gives(root, "ann", "why", score)
            undoable, expected = [], score
        elif place == "page" and (action := give(root, "ann", "why", score=score)):
            undoable.append((action, expected))
            expected = score
        elif place == "undo" and undoable:
            action, expected = undoable.pop()
            ledger(root).undo("tam", action)
        mark, wanted = why(root, "ann"), (expected or 0, expected is None)
        assert (mark.score, mark.pending) == formgrader_shows(root, "ann", "why") == wanted
