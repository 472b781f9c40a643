import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regcourse.errors import CourseError
from regcourse.marking.answers import Answer
from regcourse.marking.claims import LASTS_SECONDS, Claims, Visitor
from regcourse.marking.forms import typed_score
from regcourse.marking.grouping import Wording, grouped, similar_order


def likeness(text, printed="", picture=""):
    attachments = {"a.png": {"image/png": picture}} if picture else {}
    cell = {"cell_type": "markdown", "source": text, "attachments": attachments}
    output = {"output_type": "stream", "name": "stdout", "text": printed}
    above = {"metadata": {"nbgrader": {"solution": True}}, "outputs": [output]}
    return Answer([cell], [above]).likeness()


def test_only_white_space_is_ignored():
    assert likeness("k is\n too  small ") == likeness("k is too small")
    texts = ["k is too small", "k is not too small", "K is too small", "k is too small?"]
    assert len({likeness(text) for text in texts}) == len(texts)
    assert likeness("See it.", picture="AAAA") != likeness("See it.", picture="BBBB")


def test_the_same_words_are_not_equal_where_only_one_student_got_that_number():
    text = "It misses by 57 points."
    assert likeness(text, "RMSE 57.2") == likeness(text, "RMSE 56.9") != likeness(text, "RMSE 61.0")
    assert likeness("It overfits.", "RMSE 57.2") == likeness("It overfits.", "RMSE 61.0")


def test_similar_answers_come_one_after_another():
    texts = ["noise in the data", "k is too big", "the data has noise", "too big a k", "noise data"]
    topics = ["noise" in texts[index] for index in similar_order(texts)]
    assert topics == [True, True, True, False, False]


@settings(max_examples=30)
@given(st.lists(st.text("ab ?", max_size=4), max_size=8))
def test_everybody_is_in_one_group_with_just_their_equals(texts):
    groups = grouped({f"s{i}": Wording(text, text) for i, text in enumerate(texts)})
    assert sorted(sum(groups, [])) == [f"s{i}" for i in range(len(texts))]
    assert all(len({texts[int(student[1:])] for student in group}) == 1 for group in groups)
    assert len(groups) == len(set(texts) - {""}) + texts.count("")


@pytest.mark.parametrize(("text", "score"), [("1,5", 1.5), (" 1.5 ", 1.5), (",5", 0.5), ("", None)])
def test_scores_as_people_type_them(text, score):
    assert typed_score(text, 2) == score


@pytest.mark.parametrize("text", ["15", "-1", "1,5,", "1 5", "1_0", "nan", "1e0", "1/2", "one"])
def test_anything_else_is_an_error(text):
    with pytest.raises(CourseError):
        typed_score(text, 2)


def test_a_claim_lapses_when_its_page_falls_silent():
    now = [0.0]
    claims, ann, bob = Claims(lambda: now[0]), Visitor("1", "Ann"), Visitor("2", "Bob")
    claims.take(ann, "q", "s1")
    assert claims.of_others(bob, "q") == {"s1": "Ann"}
    assert claims.of_others(ann, "q") == claims.of_others(bob, "other") == {}
    now[0] += LASTS_SECONDS + 1
    assert claims.of_others(bob, "q") == {}
