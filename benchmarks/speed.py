"""Times regcourse and plain nbgrader side by side, on the same synthetic class.

python benchmarks/speed.py compare [ASSIGNMENT ...]
python benchmarks/speed.py scale ASSIGNMENT
"""

import compileall
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
import typer

import regcourse
from regcourse.assignment.cells import grade_id, is_answer, is_test
from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.demo.synthetic import hand_in
from regcourse.files import write_whole
from regcourse.scaffold import init_course

app = typer.Typer(help=__doc__, add_completion=False)
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def start(folder: Path, command: str) -> psutil.Popen:
    with (folder / "log.txt").open("w") as log:
        return psutil.Popen(command.split(), cwd=folder, stdout=log, stderr=log)


def seconds(command: str, folder: Path) -> float:
    """On the clock, start-up included."""
    began = time.perf_counter()
    if start(folder, command).wait():
        raise SystemExit(f"`{command}` failed:\n{(folder / 'log.txt').read_text()}")
    return time.perf_counter() - began


def peak_megabytes(command: str, folder: Path) -> float:
    """Over all of its processes, with pages that they share counted once."""
    process, peak = start(folder, command), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.25)
    return peak / 2**20


def seconds_until_link(command: str, folder: Path) -> float:
    began, process = time.perf_counter(), start(folder, command)
    while "token=" not in (folder / "log.txt").read_text():
        if process.poll() is not None:
            raise SystemExit(f"`{command}` failed:\n{(folder / 'log.txt').read_text()}")
        time.sleep(0.02)
    taken = time.perf_counter() - began
    process.terminate()
    process.wait()
    return taken


def new_class(scratch: str, name: str, size: int) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    init_course(folder)
    seconds(f"regcourse build {name}", folder)
    hand_in(Course(folder), load_assignment(Course(folder), name), size)
    return folder


def copy_of(course: Path, students: Iterable[Path] | None = None) -> Path:
    folder = Path(tempfile.mkdtemp(dir=course.parent))
    shutil.copytree(course, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("submitted"))
    for student in (course / "submitted").iterdir() if students is None else students:
        shutil.copytree(student, folder / "submitted" / student.name)
    return folder


def plain_course(course: Path, name: str) -> Path:
    """For nbgrader, with none of our code to run: tests, self-checks and summary are emptied."""
    folder = Path(tempfile.mkdtemp(dir=course.parent))
    for path in (course / "source" / name).glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if is_test(cell) or grade_id(cell) in ("checks", "summary"):
                cell["source"] = ""
        write_whole(folder / "source" / name / path.name, json.dumps(notebook))
    seconds(f"nbgrader generate_assignment {name}", folder)
    return folder


def spread(values: list[float]) -> str:
    return f"{median(values):.1f} ({min(values):.1f} to {max(values):.1f})"


@app.command()
def compare(names: list[str], students: int = 200, sample: int = 20, rounds: int = 5) -> None:
    """The two take turns. nbgrader grades one student, then a sample, and is extended linearly."""
    print("| Assignment | nbgrader, s | regcourse, s | Ratio |\n|---|--:|--:|--:|")
    for name in names:
        theirs, ours = [], []
        with tempfile.TemporaryDirectory() as scratch:
            course = new_class(scratch, name, students)
            plain, everyone = plain_course(course, name), sorted((course / "submitted").iterdir())
            for turn in range(rounds):
                chosen = everyone[turn :: students // sample]
                one = seconds(f"nbgrader autograde {name}", copy_of(plain, chosen[:1]))
                some = seconds(f"nbgrader autograde {name}", copy_of(plain, chosen))
                theirs.append(one + (some - one) * (students - 1) / (len(chosen) - 1))
                ours.append(seconds(f"regcourse grade {name}", copy_of(course)))
        ratios = [their / our for their, our in zip(theirs, ours, strict=True)]
        print(f"| {name} | {spread(theirs)} | {spread(ours)} | {spread(ratios)} |", flush=True)


def add_endless_loops(course: Path, name: str) -> None:
    """Every tenth student gets a loop with no end, each in the next function of the notebook."""
    for turn, path in enumerate(sorted(course.glob(f"submitted/*/{name}/*.ipynb"))[::10]):
        notebook = json.loads(path.read_bytes())
        answers = [c for c in notebook["cells"] if is_answer(c) and "def " in "".join(c["source"])]
        cell = answers[turn % len(answers)]
        cell["source"] = f"def {grade_id(cell)}(*args, **kwargs):\n    while True:\n        pass"
        path.write_text(json.dumps(notebook))


@app.command()
def scale(name: str, memory: bool = False) -> None:
    """Every command on classes of 20 and 2,000, and of 200 in which a tenth loop for ever."""
    grade = f"regcourse grade {name}"
    jobs = {"grade": grade, "grade, unchanged": grade, "status": "regcourse status"}
    jobs |= {command: f"regcourse {command} {name}" for command in ("feedback", "report", "export")}
    jobs |= {
        command: f"regcourse {command} {name}" for command in ("build", "verify", "gradescope")
    }
    columns = []
    for size in (20, 2000, 200):
        with tempfile.TemporaryDirectory() as scratch:
            course = new_class(scratch, name, size)
            if size == 200:
                add_endless_loops(course, name)
            times = [seconds(command, course) for command in jobs.values()]
            times.append(seconds_until_link(f"regcourse mark {name} --no-browser", course))
            columns.append([f"{taken:.1f} s" for taken in times])
            if memory:
                columns[-1].append(f"{peak_megabytes(f'{grade} --force', course):.0f} MB")
    print("| Command | 20 | 2,000 | 200, a tenth endless |\n|---|--:|--:|--:|")
    titles = [*jobs, "mark, until its link", *["grade, peak memory"] * memory]
    for row in zip(titles, *columns, strict=True):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    compileall.compile_dir(Path(regcourse.__file__).parent, quiet=1)
    app()
