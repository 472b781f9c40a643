"""Marks the same synthetic answers in the marking page and in nbgrader's formgrader, in Chromium.

python benchmarks/marking.py [--students 200 --students 2000] [--answers 30] [--formgrader 6]

A script stands in for the marker. It gives half of the answers full marks, two in five one of the
two rubric items, and the rest nothing. It uses each page's shortest keys, counts a chord as one
press, and writes no comments. The formgrader waits for MathJax, from the web, before it scrolls to
the answer; here it is given a stand-in that is ready at once, which is in its favour.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Annotated

import typer
from msgspec.structs import replace
from playwright.sync_api import Browser, Page, sync_playwright

from regcourse import grading
from regcourse.assignment.cells import grade_id
from regcourse.assignment.inputs import read_inputs
from regcourse.assignment.prepare import load_assignment
from regcourse.assignment.rubric import rubrics
from regcourse.course import Course
from regcourse.demo.synthetic import hand_in
from regcourse.findings.result import Graded, WrittenAnswer
from regcourse.scaffold import init_course
from regcourse.standing.ledger import Ledger
from regcourse.standing.saving import Saver
from regcourse.standing.work import handed_in

NAME, QUESTION = "ps1_metrics", "which_metric"
REALLY_GRADED = 6
SCREEN = {"width": 1280, "height": 800}
SCORES = [2, 1, 2, 1, 2, 0, 2, 1, 2, 1]
READING_SECONDS = 0.4  # untimed; the marking page takes anything quicker for a double press
FORMGRADER_SECONDS = 30  # for each class; it marks fewer answers if they take longer
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

# Both pages are timed alike: from the key press to the first frame with the next answer in view.
STOPWATCH = """
addEventListener("keydown", () => { sessionStorage.pressed = Date.now(); }, true);
(function watch() {
  const cell = document.querySelector(".answer")
    ?? document.getElementById("%s")?.closest(".nbgrader_cell");
  const box = cell?.getBoundingClientRect();
  const which = cell?.textContent.match(/answer number (\\d+)/)?.[1];
  if (which && box.top >= 0 && box.top < innerHeight / 2 && which !== sessionStorage.which) {
    Object.assign(sessionStorage, { which, took: Date.now() - sessionStorage.pressed });
  }
  requestAnimationFrame(watch);
})();
"""
INSTANT_MATHJAX = """
window.MathJax = { Hub: { Startup: { signal: { Interest: (listener) => listener("End") } } } };
"""
HIDDEN_PIXELS = """Math.max(...[...document.querySelectorAll("html, .reference, .work, .choices")]
    .map((part) => part.scrollHeight - part.clientHeight))"""


@dataclass
class Marked:
    keys: int
    scrolled: int  # pixels
    milliseconds: int  # until the next answer was on the screen


def graded_class(folder: Path, size: int) -> Course:
    """A few are really graded. The rest copy their results. All the written answers differ."""
    init_course(folder)
    course = Course(folder)
    assignment = load_assignment(course, NAME)
    hand_in(course, assignment, REALLY_GRADED)
    results = grading.grade(course, NAME, grading.Options()).results
    for number in range(REALLY_GRADED, size):
        (course.submitted / f"copy-{number:04}" / NAME).mkdir(parents=True)
    work = handed_in(course, NAME, read_inputs(course, NAME))
    path = f"{NAME}/{NAME}.ipynb"
    originals = [
        (r, json.loads((course.autograded / r.student / path).read_bytes())) for r in results
    ]
    models = {name: rubric.model_answer for name, rubric in rubrics(assignment).items()}
    batch = []
    for number, (student, (result, notebook)) in enumerate(zip(work, cycle(originals))):
        rng = random.Random(number)
        for cell in notebook["cells"]:
            if model := models.get(grade_id(cell)):
                sentences = rng.sample(re.split(r"(?<=\.) ", model), 3)
                cell["source"] = " ".join([*sentences, f"(Synthetic answer number {number}.)"])
        written = {name: WrittenAnswer(f"{name} {number}") for name in models}
        copy = replace(result, student=student, written=written)
        batch.append(Graded(copy, {NAME: json.dumps(notebook).encode()}))
    Saver(Ledger(course, NAME), assignment, work, confined=True, notes=[]).save(batch)
    return course


@contextmanager
def running(course: Course, *command: str) -> Iterator[tuple[str, str]]:
    """A server's address and its token."""
    home = tempfile.mkdtemp(dir=course.root.parent)
    log = Path(home) / "log.txt"
    places = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR"], home)
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=course.root, env=os.environ | places, stdout=output, stderr=output
        ) as server,
    ):
        try:
            link = re.compile(r"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=(\w+)\s")
            while not (found := link.search(log.read_text())):
                if server.poll() is not None:
                    raise SystemExit(log.read_text())
                time.sleep(0.1)
            yield found[1], found[2]
        finally:
            server.terminate()


@contextmanager
def timed_page(browser: Browser) -> Iterator[Page]:
    with browser.new_page(viewport=SCREEN) as page:
        page.set_default_timeout(60_000)
        page.add_init_script(STOPWATCH % QUESTION)
        yield page


def time_keys(page: Page, keys: list[str]) -> int:
    page.wait_for_function("() => sessionStorage.which")
    time.sleep(READING_SECONDS)
    before = page.evaluate("sessionStorage.which")
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_function("(before) => sessionStorage.which !== before", arg=before)
    return int(page.evaluate("sessionStorage.took"))


def in_marking_page(browser: Browser, course: Course, count: int) -> list[Marked]:
    marked = []
    with (
        running(course, "regcourse", "mark", NAME, "--no-browser", "--port=0") as (url, token),
        timed_page(browser) as page,
    ):
        page.goto(f"{url}/?token={token}#next?question={QUESTION}")
        page.get_by_role("textbox", name="What is your name?").fill("benchmark")
        page.keyboard.press("Enter")
        page.locator(".answer").wait_for()
        for _, score in zip(range(count), cycle(SCORES)):
            keys = ["f"] if score == 2 else [str(score), "Enter"]
            marked.append(Marked(len(keys), page.evaluate(HIDDEN_PIXELS), time_keys(page, keys)))
    return marked


def in_formgrader(browser: Browser, course: Course, count: int) -> list[Marked]:
    """By its own shortcut to the same question of the next student, which scrolls by itself."""
    from nbgrader.api import Gradebook

    with Gradebook(course.db_url) as gradebook:
        first = min(copy.id for copy in gradebook.notebook_submissions(NAME, NAME))
    server = ["jupyter", "server", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    marked = []
    with running(course, *server) as (url, token), timed_page(browser) as page:
        page.add_init_script(INSTANT_MATHJAX)
        page.goto(f"{url}/api/status?token={token}")  # to log in
        page.goto(f"{url}/formgrader/submissions/{first}/")
        enough = time.monotonic() + FORMGRADER_SECONDS
        for _, score in zip(range(count), cycle(SCORES)):
            if len(marked) >= 2 and time.monotonic() > enough:
                break
            page.wait_for_function("() => MathJax.loaded && formgrader.grades.loaded")
            page.locator(f"#{QUESTION}").select_text()
            page.wait_for_function("() => !$('body, html').is(':animated')")
            keys = [str(score), "Control+."]
            marked.append(Marked(len(keys), round(page.evaluate("scrollY")), time_keys(page, keys)))
    return marked


def marks_by(course: Course, who: str) -> int:
    return sum(s.marks[QUESTION].who == who for s in Ledger(course, NAME).standings())


def row(page: str, size: int, marked: list[Marked]) -> str:
    times = [answer.milliseconds for answer in marked]
    return (
        f"| {page} | {size} | {len(marked)} | {median(answer.keys for answer in marked):g} "
        f"| {median(answer.scrolled for answer in marked):g} "
        f"| {median(times):g} ({min(times)} to {max(times)}) |"
    )


def main(
    students: Annotated[list[int] | None, typer.Option(help="By default, 200 and 2000.")] = None,
    answers: Annotated[int, typer.Option(help="To mark in the marking page.")] = 30,
    formgrader: Annotated[int, typer.Option(help="To mark in the formgrader.")] = 6,
) -> None:
    print("| Page | Students | Answers | Key presses | Scrolled, px | Next answer, ms (range) |")
    print("|---|--:|--:|--:|--:|--:|")
    options = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with tempfile.TemporaryDirectory() as scratch:
        sizes = students or [200, 2000]
        courses = {size: graded_class(Path(scratch) / str(size), size) for size in sizes}
        with sync_playwright() as playwright:
            program = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=program, args=options)
            for size, course in courses.items():
                ours = in_marking_page(browser, course, min(answers, size - 1))
                assert marks_by(course, "benchmark") == len(ours)
                print(row("`regcourse mark`", size, ours), flush=True)
                theirs = in_formgrader(browser, course, min(formgrader, size - 1))
                assert marks_by(course, "formgrader")
                print(row("Formgrader", size, theirs), flush=True)


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command(help=__doc__)(main)
    app()
