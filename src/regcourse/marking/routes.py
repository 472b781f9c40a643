"""The server's addresses."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from tornado.web import Application, HTTPError

from regcourse.errors import CourseError
from regcourse.marking import answer_screens, forms, saving, student_screens
from regcourse.marking.claims import Visitor
from regcourse.marking.classroom import Classroom
from regcourse.marking.guard import Guarded
from regcourse.marking.handed_in import files_of
from regcourse.marking.progress import progress
from regcourse.marking.saving_students import save_student
from regcourse.marking.screen import Screen, Visit, html
from regcourse.pages.render import render
from regcourse.standing.changes import Clash

SCREENS: dict[str, Callable[[Classroom, Visit], Screen]] = {
    "start": answer_screens.start,
    "next": answer_screens.next_answer,
    "answer": answer_screens.answer,
    "answers": answer_screens.answers,
    "decisions": student_screens.next_decision,
    "decision": student_screens.decision,
    "after_marking": student_screens.after_marking,
    "students": student_screens.students,
    "student": student_screens.student,
    "lookup": student_screens.lookup,
    "notebook": student_screens.notebook,
    "progress": progress,
}
SAVES: dict[str, tuple[type, Callable[[Classroom, str, Any], saving.Saved]]] = {
    "answer": (forms.AnswerForm, saving.save_answer),
    "student": (forms.StudentForm, save_student),
    "undo": (forms.UndoForm, saving.undo),
    "comment": (forms.CommentForm, saving.save_comment),
    "item": (forms.ItemForm, saving.save_item),
}


class _Handler(Guarded):
    @property
    def room(self) -> Classroom:
        room: Classroom = self.settings["room"]
        return room

    def asked(self, name: str) -> str:
        return self.get_query_argument(name, "")

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.asked("tab"), self.asked("marker")[:60])

    def refuse(self, status: int, message: object, **more: Any) -> None:
        self.set_status(status)
        self.write({"message": str(message), **more})


class _Page(_Handler):
    is_entrance = True

    def get(self) -> None:
        name = self.room.assignment.name
        self.write(render("page.html", package="regcourse.marking", assignment=name))


class _Screen(_Handler):
    def get(self, name: str) -> None:
        question, student, back = map(self.asked, ("question", "student", "back"))
        visit = Visit(self.visitor, question, student, bool(self.asked("names")), back)
        try:
            self.write(html(self.room, visit, SCREENS[name](self.room, visit)))
        except CourseError as error:
            self.refuse(422, error)


class _Save(_Handler):
    async def post(self, name: str) -> None:
        kind, save = SAVES[name]
        if not self.visitor.name:
            return self.refuse(422, "Give your name first: each decision records who made it.")
        try:
            form: Any = msgspec.json.decode(self.request.body, type=kind, strict=False)
            saved = save(self.room, self.visitor.name, form)
        except Clash as clash:
            return self.refuse(409, clash, can_replace=name == "answer")
        except saving.WorkChanged as error:
            return self.refuse(409, error, can_replace=False)
        except (forms.Invalid, msgspec.DecodeError) as error:
            return self.refuse(422, error)
        except CourseError as error:
            raise HTTPError(503, "%s", error) from error
        if saved.reaches_many:
            await self.room.catch_up()
        return self.write(msgspec.to_builtins(saved))


class _File(_Handler):
    def get(self) -> None:
        try:
            files = files_of(self.room, self.room.student(self.asked("student")))
            file = list(files.values())[int(self.asked("number"))]
        except (CourseError, ValueError, IndexError) as error:
            raise HTTPError(404, "There is no such file.") from error
        self.set_header("Content-Type", file.media_type)
        self.set_header("Content-Disposition", "attachment")
        self.write(file.data)


class _Leave(_Handler):
    def post(self) -> None:
        self.room.claims.release(self.visitor)


def application(room: Classroom, token: str) -> Application:
    """Only /static/, which is this package's own scripts and styles, needs no token."""
    routes: list[Any] = [
        ("/", _Page),
        (f"/screen/({'|'.join(SCREENS)})", _Screen),
        (f"/save/({'|'.join(SAVES)})", _Save),
        ("/file", _File),
        ("/leave", _Leave),
    ]
    return Application(
        routes,
        room=room,
        token=token,
        static_path=str(Path(__file__).parent / "static"),
        default_handler_class=Guarded,
        log_function=lambda handler: None,  # the page's address holds the token
    )
