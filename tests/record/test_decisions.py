"""A person's decision holds while what it was about is unchanged, and no longer."""

import pytest
from recording import (
    accept,
    formgrader_gives,
    formgrader_shows,
    give,
    grade,
    ledger,
    nbgrader,
    report,
    root,  # noqa: F401
    standing,
)
from support import edit_json
from tiny import HALF, HW, NEEDS_TORCH, STUB, WRONG_HALF, submit, write, write_source

from regcourse.standing.public import public

# ruff: noqa: F811


@pytest.mark.parametrize(("given", "resubmitted", "score"), [(0.5, HALF, 2), (2, STUB, 0)])
def test_an_override_ends_when_its_answer_changes(root, given, resubmitted, score):
    formgrader_gives(root, "ann", "test_half", given)
    assert standing(root, "ann").marks["half"].score == given
    submit(root, "ann", half=resubmitted)
    ann = grade(root).standings[0]
    assert (ann.marks["half"].score, ann.marks["half"].by_person) == (score, False)
    assert ann.status == "review"
    assert f"half was given {given} of 2 by hand (formgrader), but the answer has" in ann.reason
    assert formgrader_shows(root, "ann", "test_half")[0] == score
    accept(root, "ann")
    ann = standing(root, "ann")
    assert (ann.status, ann.needs_decision, ann.marks["half"].score) == ("graded", False, score)


def test_an_override_outlasts_other_changes_and_returns_with_its_answer(root):
    formgrader_gives(root, "ann", "test_half", 0.5)
    submit(root, "ann", half=WRONG_HALF, why="Another synthetic answer.")
    ann = grade(root, force=True).standings[0]
    assert (ann.status, ann.marks["half"].score, ann.marks["half"].by_person) == (
        "graded",
        0.5,
        True,
    )
    submit(root, "ann")
    grade(root)
    submit(root, "ann", half=WRONG_HALF)
    assert grade(root).standings[0].status == "graded"
    assert formgrader_shows(root, "ann", "test_half") == (0.5, False)


def test_setting_a_tests_points_settles_its_review(root):
    assert standing(root, "cy").status == "review"
    formgrader_gives(root, "cy", "why", 2)
    assert standing(root, "cy").status == "review"
    formgrader_gives(root, "cy", "test_double", 1)
    cy = grade(root, force=True).standings[2]
    assert (cy.status, cy.reason, cy.student_reason, cy.score) == ("graded", "", "", 5)
    assert (public(cy)["status"], public(cy)["score"]) == ("graded", 2)


def test_an_accepted_review_stays_closed_until_its_answer_changes(root):
    accept(root, "cy")
    assert grade(root, force=True).standings[2].status == "graded"
    submit(root, "cy", double=NEEDS_TORCH.replace("2 * x", "x + x"))
    assert grade(root).standings[2].status == "review"


def test_a_rewritten_answer_keeps_its_points_until_someone_looks(root):
    formgrader_gives(root, "bo", "why", 1)
    with nbgrader(root) as book:
        book.find_comment("why", HW, HW, "bo").manual_comment = "Hm."
    submit(root, "bo", why="A better synthetic answer.")
    outcome = grade(root)
    why = outcome.standings[1].marks["why"]
    assert (why.score, why.pending, why.comment, why.comment_is_old) == (1, True, "Hm.", True)
    assert any("bo: why was given 1 of 2" in note for note in outcome.notes)
    assert formgrader_shows(root, "bo", "why") == (1, True)
    formgrader_gives(root, "bo", "why", 1)  # Resolve
    why = standing(root, "bo").marks["why"]
    assert (why.score, why.pending, why.comment_is_old) == (1, False, False)


@pytest.mark.parametrize("worth", [0, 1, 3])
def test_marks_go_back_when_the_points_on_offer_change(root, worth):
    formgrader_gives(root, "bo", "why", 2, extra_credit=0.5)
    write_source(root, why_points=worth)
    bo = report(root)["bo"]
    assert (bo.score, bo.max_score, bo.pending) == (5 + min(2, worth) + 0.5, 5 + worth, ["why"])
    assert formgrader_shows(root, "bo", "why") == (min(2, worth) + 0.5, True)
    accept(root, "bo")
    assert (report(root)["bo"].score, report(root)["bo"].pending) == (bo.score, [])


def test_tests_follow_their_new_points_before_any_regrade(root):
    formgrader_gives(root, "ann", "test_half", 2)
    write_source(root, half_points=1)
    ann, bo = (report(root)[student] for student in ("ann", "bo"))
    assert (ann.marks["half"].score, ann.status, bo.marks["half"].score) == (0, "review", 1)
    write_source(root)
    assert report(root)["ann"].marks["half"].score == 2


def test_a_score_above_the_maximum_never_counts(root):
    formgrader_gives(root, "bo", "why", 20)
    bo = standing(root, "bo")
    assert (bo.score, bo.pending, bo.needs_decision) == (7, ["why"], True)


def test_refused_work_can_be_graded_by_hand_or_accepted(root):
    accept(root, "di")
    di = standing(root, "di")
    assert (di.status, di.score, di.needs_decision) == ("refused", None, False)
    assert "work.pdf" in di.reason
    give(root, "di", "half", score=2)
    assert (standing(root, "di").status, standing(root, "di").pending) == (
        "graded",
        ["double", "why"],
    )
    give(root, "di", "double", test="test_double", score=1)
    give(root, "di", "double", test="test_double_zero", score=0)
    give(root, "di", "why", score=1.5)
    di = grade(root, force=True).standings[3]
    assert (di.score, di.pending, di.by_hand) == (4.5, [], True)
    with nbgrader(root) as book:
        assert book.find_submission(HW, "di").score == 4.5
    submit(root, "di", half=WRONG_HALF)
    di = grade(root).standings[3]
    assert (di.marks["half"].score, di.status, di.pending) == (0, "review", ["why"])


def test_a_damaged_resubmission_leaves_marks_alone(root):
    give(root, "bo", "why", score=2)
    give(root, "bo", "half", score=2)
    write(root / "submitted/bo" / HW / f"{HW}.ipynb", b"")
    bo = grade(root).standings[1]
    assert (bo.status, bo.score, bo.pending) == ("review", 7, [])
    accept(root, "bo")
    assert grade(root, force=True).standings[1].status == "graded"


def test_readers_leave_the_gradebook_as_it_is(root):
    grade(root)
    give(root, "ann", "why", score=1)
    formgrader_gives(root, "bo", "why", 2)
    before = (root / "gradebook.db").read_bytes()
    report(root)
    assert grade(root).graded_now == 0
    assert (root / "gradebook.db").read_bytes() == before


def test_a_student_whom_nbgrader_removes_is_gone(root):
    give(root, "ann", "why", score=1)
    with nbgrader(root) as book:
        book.remove_student("ann")
    assert [each.student for each in ledger(root).standings()] == ["bo", "cy", "di"]
    assert grade(root).standings[0].pending == ["why"]


def test_a_test_that_fails_the_model_solution_waits_for_a_person(root):
    source = write_source(root)
    source.write_text(source.read_text().replace("half(4) == 2", "half(4) == 3"))
    for _ in range(2):
        outcome = grade(root)
        assert any("test_half" in note for note in outcome.notes)
    assert outcome.standings[1].pending == ["half", "why"]
    assert formgrader_shows(root, "bo", "test_half") == (0, True)
    give(root, "bo", "half", score=2)
    assert (standing(root, "bo").pending, standing(root, "bo").score) == (["why"], 5)


def test_a_mark_on_a_task_is_about_the_whole_hand_in(root):
    def as_task(notebook):
        notebook["cells"][-1]["metadata"]["nbgrader"].update(
            task=True, grade=False, solution=False, locked=True
        )

    edit_json(write_source(root), as_task)
    grade(root)
    formgrader_gives(root, "bo", "why", 2)
    assert grade(root, force=True).standings[1].pending == []
    submit(root, "bo", half=WRONG_HALF)
    assert grade(root).standings[1].pending == ["why"]
