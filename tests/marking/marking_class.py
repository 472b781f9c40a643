"""A small synthetic class with something of every kind in it, and a server for it."""

import asyncio
import threading
from contextlib import contextmanager

from support import MSE, PS1, assignment, hand_in, hostile_notebook, solved
from tornado.netutil import bind_sockets

from regcourse.marking.classroom import Classroom
from regcourse.marking.server import serve

TOKEN = "synthetic-token"
DOT = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
SAME = "It is close to sd, because the residuals are the noise."
TORCH = "def mae(y_true, y_pred):\n    import torch\n    return torch.abs(y_true - y_pred).mean()"


def written(name, noise_floor, **code):
    prose = {"which_metric": f"MAE prefers glitchy, in view {name[::-1]}.", "mape_trouble": None}
    return solved(noise_floor=noise_floor, **prose, **code)


def hand_in_class(course):
    """Five answers to noise_floor, of which two are equal; a review; and a PDF."""
    hand_in(course, "annika", written("annika", SAME))
    hand_in(course, "bruno", written("bruno", SAME.replace(", ", ",\n"), rmse=MSE))
    picture = f"![plot](data:image/png;base64,{DOT})"
    hand_in(course, "chiara", written("chiara", f"It is $\\sqrt{{\\bar e^2}}$: {picture}"))
    hand_in(course, "dmitri", written("dmitri", "The model is perfect.", mae=TORCH))
    hand_in(course, "evelyn", hostile_notebook())
    folder = course.submitted / "farida" / PS1
    folder.mkdir(parents=True)
    (folder / "work.pdf").write_bytes(b"%PDF-1.4\n%synthetic\n")


def classroom(course):
    return Classroom(course, assignment(PS1))


@contextmanager
def serving(course, edited=None, port=0):
    """In a thread of this process. It gives the server's address."""
    sockets, ready, running = bind_sockets(port, "127.0.0.1"), threading.Event(), []
    room = Classroom(course, edited or assignment(PS1))

    async def until_stopped():
        running.append((asyncio.get_running_loop(), stop := asyncio.Event()))
        server = asyncio.create_task(serve(room, TOKEN, sockets, ready.set))
        await stop.wait()
        server.cancel()
        await asyncio.wait([server])

    thread = threading.Thread(target=lambda: asyncio.run(until_stopped()))
    thread.start()
    ready.wait()
    try:
        yield f"http://127.0.0.1:{sockets[0].getsockname()[1]}"
    finally:
        loop, stop = running[0]
        loop.call_soon_threadsafe(stop.set)
        thread.join()
