"""Writes format_1.zip. Run it with the Python of a checkout of commit 79c51ff:

CHECKOUT/.venv/bin/python tests/record/make_format_1.py CHECKOUT
"""

import shutil
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from nbgrader.api import Gradebook
from tiny import HW, NEEDS_TORCH, WRONG_HALF, submit, write, write_source

SETTINGS = """\
timezone = "America/Chicago"
[late]
percent_per_day = 10
[assignments.hw]
due = "2027-02-01"
extensions = { bo = 1 }
"""


def main(checkout, root):
    def regcourse(*arguments):
        subprocess.run([sys.executable, "-m", "regcourse", *arguments], cwd=root, check=True)

    shutil.copy(checkout / "nbgrader_config.py", root)
    write(root / "course.toml", SETTINGS)
    write_source(root)
    submit(root, "ann", "2027-02-01 12:00:00 UTC", half=WRONG_HALF)
    submit(root, "bo", "2027-02-04 12:00:00 UTC")
    submit(root, "cy", "2027-02-01 12:00:00 UTC", double=NEEDS_TORCH, why="YOUR ANSWER HERE")
    submit(root, "di", "2027-02-01 12:00:00 UTC")
    write(root / "submitted/ed" / HW / "work.pdf", b"%PDF-1.4")
    regcourse("grade", HW)
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        for student, cell, score, extra in [
            ("ann", "test_half", 0.5, None),
            ("ann", "why", 1.5, None),
            ("bo", "why", 2, 0.25),
            ("di", "why", 1, None),
        ]:
            grade = book.find_grade(cell, HW, HW, student)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
        book.find_comment("half", HW, HW, "ann").manual_comment = "Divide by two."
        book.find_comment("why", HW, HW, "ann").manual_comment = "Say *why*, José."
        book.find_submission_notebook(HW, HW, "bo").flagged = True
        book.db.commit()
    submit(root, "di", why="A synthetic answer, rewritten.")
    regcourse("grade", HW)
    regcourse("export")
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        book.find_submission(HW, "di").extension = timedelta(days=3)
        book.db.commit()
    shutil.make_archive(Path(__file__).with_name("format_1"), "zip", root)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
