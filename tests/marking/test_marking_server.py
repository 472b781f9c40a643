"""The server as the page uses it, without a browser."""

import asyncio
from urllib.parse import parse_qsl

import pytest
import requests
from bs4 import BeautifulSoup
from marking_class import TOKEN, classroom, serving, written
from support import PS1, grade_class, hand_in, mark_by_hand

from regcourse.errors import CourseError
from regcourse.marking import queues
from regcourse.marking.address import Address
from regcourse.marking.claims import Visitor
from regcourse.marking.forms import AnswerForm
from regcourse.marking.saving import WorkChanged, save_answer
from regcourse.standing.changes import Clash

QUESTION = "noise_floor"


def ask(url, method="GET", marker="Ann", **options):
    with requests.Session() as session:
        session.trust_env = False
        headers = {"Authorization": f"token {TOKEN}"} | options.pop("headers", {})
        params = {"marker": marker, "tab": marker} | options.pop("params", {})
        return session.request(method, url, headers=headers, params=params, timeout=60, **options)


def form_for(room, student, **entered):
    mark = room.fresh(student).marks[QUESTION]
    alias = room.alias(student)
    return AnswerForm(QUESTION, alias, mark.answer, {alias: mark.version}, "save", **entered)


def test_it_needs_its_token_and_its_own_origin(graded):
    with serving(graded) as url:
        assert ask(f"{url}/screen/start").ok
        for path in ("/", "/screen/students", "/file", "/elsewhere"):
            assert ask(url + path, headers={"Authorization": "token wrong"}).status_code == 403
        assert ask(url, headers={"Authorization": ""}, params={"token": TOKEN}).ok
        for headers in (
            {"Authorization": ""},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
            {"Host": "elsewhere.invalid"},
        ):
            form = {"question": QUESTION, "text": "A comment."}
            assert ask(f"{url}/save/comment", "POST", headers=headers, json=form).status_code == 403
        assert ask(f"{url}/save/answer", "POST", data="{").status_code == 422
        assert ask(f"{url}/screen/answer", params={"question": "none"}).status_code == 422
    assert classroom(graded).ledger.comments(QUESTION) == []


def test_six_markers_are_never_handed_the_same_answer_and_see_no_name(graded):
    with serving(graded) as url:
        pages = [ask(f"{url}/screen/start", marker=f"marker {n}").text for n in range(6)]
    places = [BeautifulSoup(page, "html.parser").form["data-place"] for page in pages]
    assert len(set(places)) == 6
    assert not any(name in "".join(pages) for name in ("annika", "bruno", "chiara", "evelyn"))


def test_equal_answers_go_to_one_marker(graded):
    room, handed = classroom(graded), []
    for number in range(6):
        visitor = Visitor(str(number), "Ann")
        if student := queues.next_answer(room, visitor, QUESTION):
            room.claims.take(visitor, QUESTION, student)
            handed.append(student)
    assert sorted(handed) == ["annika", "chiara", "dmitri", "evelyn"]


def test_the_formgrader_and_the_page_see_each_others_marks(graded):
    from nbgrader.api import Gradebook

    room = classroom(graded)
    save_answer(room, "Ann", form_for(room, "chiara", score="1,5", new_comment="4*4 **is** 16"))
    with Gradebook(graded.db_url) as gradebook:
        grade = gradebook.find_grade(QUESTION, PS1, PS1, "chiara")
        assert (grade.manual_score, grade.needs_manual_grade) == (1.5, False)
        assert gradebook.find_comment(QUESTION, PS1, PS1, "chiara").comment == "4*4 **is** 16"

    stale = form_for(room, "dmitri", score="2")
    mark_by_hand(graded, "dmitri", QUESTION, 1)
    mark_by_hand(graded, "chiara", QUESTION, 0.5)
    asyncio.run(room.catch_up())
    assert queues.means(room, QUESTION) == {"formgrader": (2, 0.75)}
    assert "chiara" in queues.decisions(room)  # Ann's mark was replaced
    with pytest.raises(Clash):
        save_answer(room, "Ann", stale)


def test_items_that_add_up_to_more_than_the_question_give_its_maximum(graded):
    room = classroom(graded)
    items = [item.id for item in room.ledger.rubric(QUESTION)]
    room.ledger.edit_item("Ann", items[0], 1.5)
    save_answer(room, "Ann", form_for(room, "chiara", items=items))
    mark = room.standings["chiara"].marks[QUESTION]
    assert (mark.score, mark.pending) == (2, False)


def test_a_gradebook_that_cannot_be_written_is_a_failure_and_not_a_typing_error(graded):
    with serving(graded) as url:
        graded.gradebook.write_text("damaged")
        reply = ask(f"{url}/save/comment", "POST", json={"question": QUESTION, "text": "Why?"})
    assert reply.status_code == 503 and "gradebook.db" in reply.text


def test_marking_goes_on_while_grade_runs_and_takes_in_its_work(graded):
    room = classroom(graded)
    with serving(graded) as url, graded.lock:
        mark = room.standings["annika"].marks[QUESTION]
        alias = room.alias("annika")
        form = {"question": QUESTION, "student": alias, "answer": mark.answer, "press": "full"}
        assert ask(f"{url}/save/answer", "POST", json=form | {"seen": {alias: mark.version}}).ok
    stale = form_for(room, "chiara", score="2")

    hand_in(graded, "annika", written("annika", "I have changed my mind."))
    hand_in(graded, "chiara", written("chiara", "The model is perfect."))
    grade_class(graded)
    with pytest.raises(WorkChanged):
        save_answer(room, "Ann", stale)
    asyncio.run(room.catch_up())
    assert queues.equal_answers(room, QUESTION, "chiara") == ["dmitri"]
    assert queues.equal_answers(room, QUESTION, "bruno") == []
    assert "annika" in queues.decisions(room)
    with serving(graded) as url:
        page = ask(f"{url}/screen/decision", params={"student": alias}).text
    assert "the answer has changed since" in page and "I have changed my mind." in page


def test_the_link_outlives_a_restart_and_a_busy_port_is_named(tmp_path):
    first = Address(tmp_path / "marking")
    [socket] = first.listen(0)
    host, port = socket.getsockname()
    with pytest.raises(CourseError, match=f"Port {port} is in use"):
        Address(tmp_path / "other").listen(port)
    socket.close()
    second = Address(tmp_path / "marking")
    second.listen(None)[0].close()
    assert (host, second.link) == ("127.0.0.1", first.link)
    assert len(dict(parse_qsl(first.link.partition("?")[2]))["token"]) >= 32
    assert (tmp_path / "marking").stat().st_mode & 0o077 == 0
