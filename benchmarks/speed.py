"""Times regcourse and plain nbgrader side by side, on the same synthetic class.

python benchmarks/speed.py compare [ASSIGNMENT ...]
python benchmarks/speed.py scale [ASSIGNMENT]
"""

import compileall
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import typer

import regcourse
from regcourse.assignment.prepare import load_assignment
from regcourse.course import Course
from regcourse.demo.synthetic import hand_in
from regcourse.scaffold import init_course

app = typer.Typer(help=__doc__, add_completion=False)
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def start(folder: Path, command: str) -> psutil.Popen:
    with (folder / "log.txt").open("w") as log:
        return psutil.Popen(command.split(), cwd=folder, stdout=log, stderr=log)


def seconds(command: str, *folders: Path) -> float:
    """On the clock, start-up included, with the command running in all the folders at once."""
    began = time.perf_counter()
    processes = {folder: start(folder, command) for folder in folders}
    if failed := [folder for folder, process in processes.items() if process.wait()]:
        raise SystemExit(f"`{command}` failed:\n{(failed[0] / 'log.txt').read_text()}")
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


def new_class(scratch: str, name: str, size: int) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    init_course(folder)
    hand_in(Course(folder), load_assignment(Course(folder), name), size)
    seconds(f"regcourse build {name}", folder)
    return folder


def sample_of(course: Path, students: slice, plain: bool = True) -> Path:
    folder = Path(tempfile.mkdtemp(dir=course.parent))
    shutil.copytree(course, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("submitted"))
    for student in sorted((course / "submitted").iterdir())[students]:
        shutil.copytree(student, folder / "submitted" / student.name)
    if plain:
        (folder / "nbgrader_config.py").write_text("")
    return folder


@app.command()
def compare(names: list[str], students: int = 200, sample: int = 20) -> None:
    """nbgrader runs on a sample. Its start-up counts once, and the rest is extended."""
    print("| Assignment | Job | nbgrader, s | regcourse, s | Ratio |\n|---|---|--:|--:|--:|")
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            course = new_class(scratch, name, students)
            step = students // sample
            few, left, right = (sample_of(course, slice(i, None, step)) for i in (0, 1, 2))
            one, our_one = sample_of(course, slice(1)), sample_of(course, slice(1), plain=False)
            autograde, grade = f"nbgrader autograde {name}", f"regcourse grade {name}"
            start_up = min(seconds("nbgrader --version", few) for _ in range(2))

            def extended(measured: float, done: int, start_up: float = start_up) -> float:
                return start_up + (measured - start_up) * students / done

            ours = seconds(grade, course)
            rows = {
                f"Grade {students}": (extended(seconds(autograde, few), sample), ours),
                "The same, two nbgraders": (
                    extended(seconds(autograde, left, right), 2 * sample),
                    ours,
                ),
                "Grade 1": (seconds(autograde, one), seconds(grade, our_one)),
                f"Feedback for {students}": (
                    extended(seconds(f"nbgrader generate_feedback {name}", few), sample),
                    seconds(f"regcourse feedback {name}", course),
                ),
            }
            for job, (theirs, mine) in rows.items():
                print(f"| {name} | {job} | {theirs:.1f} | {mine:.1f} | {theirs / mine:.1f} |")
            again = seconds(grade, course)
            print(
                f"| {name} | Rerun | | {again:.2f} | 1/{ours / again:.0f} of the first |",
                flush=True,
            )


@app.command()
def scale(name: str) -> None:
    """Every command on classes of 20, 200 and 2,000, with two workers."""
    grade = f"regcourse grade {name} --jobs 2"
    jobs = {
        "grade": grade,
        "grade, unchanged": grade,
        "feedback": f"regcourse feedback {name}",
        "report": f"regcourse report {name}",
        "export": "regcourse export",
        "build": "regcourse build",
    }
    columns = []
    for size in (20, 200, 2000):
        with tempfile.TemporaryDirectory() as scratch:
            course = new_class(scratch, name, size)
            times = [f"{seconds(command, course):.1f} s" for command in jobs.values()]
            columns.append([*times, f"{peak_megabytes(f'{grade} --force', course):.0f} MB"])
    print("| Command | 20 | 200 | 2,000 |\n|---|--:|--:|--:|")
    for row in zip([*jobs, "grade, peak memory"], *columns, strict=True):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    compileall.compile_dir(Path(regcourse.__file__).parent, quiet=1)
    app()
