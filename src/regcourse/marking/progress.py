"""The page's header and footer, which it asks for every few seconds."""

from regcourse.marking import queues
from regcourse.marking.classroom import Classroom
from regcourse.marking.screen import Screen, Visit


def progress(room: Classroom, visit: Visit) -> Screen:
    """Asking also renews the marker's claim on what is open."""
    if visit.student:
        room.claims.take(visit.visitor, visit.question, room.student(visit.student))
    shown = visit.question in room.questions
    values = {
        "progress": {name: queues.progress(room, name) for name in room.questions},
        "decisions": sum(map(queues.awaits_decision, room.standings.values())),
        "means": queues.means(room, visit.question) if shown else {},
        "problem": room.problem,
    }
    return Screen("progress.html", "", values)
