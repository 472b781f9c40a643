"""`build` writes nothing, and names the place and the remedy, for a leak or a broken release."""

import gzip
import io
import json
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from small_course import MODEL_ANSWER, NAME, SOLUTION, Author, everything_in, typed

from regcourse.errors import CourseError
from regcourse.release.build import build_course, checked_release

PICTURE = {"plot.png": {"image/png": "iVBORw0KGgo="}}


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


def refusal(author):
    author.save()
    before = everything_in(author.root)
    with pytest.raises(CourseError) as error:
        build_course(author.course)
    assert everything_in(author.root) == before
    return str(error.value)


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("notes.txt", text)
    return content.getvalue()


def pdf(text):
    from matplotlib.figure import Figure

    content, figure = io.BytesIO(), Figure()
    figure.text(0, 0.5, text, size=6)
    figure.savefig(content, format="pdf")
    return content.getvalue()


def highlighted(code):
    from pygments import formatters, highlight, lexers

    return highlight(code, lexers.PythonLexer(), formatters.HtmlFormatter())


def scratch(*sources):
    return json.dumps(new_notebook(cells=[new_code_cell(source) for source in sources]))


LEFT_IN_THE_FOLDER = {
    "week5.html": lambda author: highlighted(SOLUTION),
    "script.py": lambda author: author.cell("spread").source,
    "notes.md": lambda author: MODEL_ANSWER.replace("wild", "**wild**").replace(", ", ",\n> "),
    "notes.txt": lambda author: SOLUTION.encode("utf-16"),
    "short.txt": lambda author: "\n".join(
        [author.cell("given").source, 'robust = "B"', author.cell("about-why").source]
    ),
    f"{NAME}.ipynb.orig": lambda author: f"<<<<<<< HEAD\n{author.text()}",
    f".{NAME}.ipynb.swp": lambda author: b"b0VIM\xff" + author.text().encode(),
    "old/backup.zip": lambda author: zipped(author.text()),
    "old.gz": lambda author: gzip.compress(zipped(SOLUTION)),
    "handout.pdf": lambda author: pdf(MODEL_ANSWER),
    f"{NAME}.pdf": lambda author: b"%PDF scanned",
    f"{NAME}_files/output_3_0.png": lambda author: b"picture",
    "tests.py": lambda author: author.tests.read_text(),
    f"{NAME}-Copy1.ipynb": lambda author: author.text(),
    f"{NAME} (1).ipynb": lambda author: author.text(),
    "Untitled.ipynb": lambda author: "",
    "last_years_version.ipynb": lambda author: author.text(),
    "trying.ipynb": lambda author: scratch("def spread(v):\n    return max(v) - min(v)"),
    "pasted.ipynb": lambda author: scratch(f"def f(values):\n    {SOLUTION}"),
}


@pytest.mark.parametrize("file", LEFT_IN_THE_FOLDER)
def test_a_file_that_gives_answers_away(author, file):
    author.leave(file, LEFT_IN_THE_FOLDER[file](author))
    message = refusal(author)
    assert f"source/{NAME}/{file}" in message
    assert "move it" in message.lower()


def unset(author, name, source=None):
    cell = author.cell(name)
    del cell.metadata["nbgrader"]
    cell.source = source or cell.source


def marks(author, name):
    return author.cell(name).metadata.nbgrader


# The slip, the cell that must be named, and words of the remedy.
SLIPS = {
    "picture attached": (
        lambda a: a.cell("why").update(source="![](attachment:plot.png)", attachments=PICTURE),
        "cell 11 (id why)",
        "Delete the picture",
    ),
    "picture linked": (
        lambda a: (a.leave("plot.png", b"x"), a.cell("why").update(source="![](plot.png)")),
        "plot.png",
        "move it out",
    ),
    "written type unset": (lambda a: unset(a, "why"), "cell 10", "Set the answer cell's type"),
    "labelled type unset": (
        lambda a: unset(a, "why", "**Model answer.** It is."),
        "cell 11",
        "Manually graded answer",
    ),
    "rubric in a read-only cell": (
        lambda a: (
            marks(a, "why").update(grade=False, solution=False, locked=True),
            a.cell("why").update(source="It is.\n\n- 3 points: says so."),
        ),
        "cell 11 (id why)",
        "Manually graded answer",
    ),
    "code type unset": (lambda a: unset(a, "spread"), "cell 3", "Make it Autograded answer"),
    "code type and region unset": (
        lambda a: unset(a, "robust", 'robust = "B"'),
        "cell 8",
        "Make it an Autograded answer",
    ),
    "type unset in a helper": (
        lambda a: unset(a, "spread", "def spread(values):\n    return np.ptp(values)"),
        "cell 3",
        "Make it an Autograded answer",
    ),
    "rubric outside its region": (
        lambda a: a.cell("why").update(source="BEGIN SOLUTION\nSo.\nEND SOLUTION\n**Rubric.** So."),
        "id why",
        "Move that into its hidden region",
    ),
    "solution outside its region": (
        lambda a: a.cell("robust").update(source='robust = "B"\n# BEGIN SOLUTION\n# END SOLUTION'),
        "id robust",
        "Move its solution",
    ),
    "choice below its region": (
        lambda a: a.replace("robust", "END SOLUTION", 'END SOLUTION\nrobust = "B"  # check'),
        "id robust",
        "Move its solution",
    ),
    "second region not begun": (
        lambda a: a.replace(
            "robust", "END SOLUTION", "END SOLUTION\n# BEGN\nn = 1\n# END SOLUTION"
        ),
        "id robust",
        "Add that line",
    ),
    "solution pasted": (
        lambda a: a.add_below("setup", new_markdown_cell(f"Try `{SOLUTION}`.")),
        "cell 2",
        "Remove it",
    ),
    "solution in a hint": (
        lambda a: a.tests.write_text(a.tests.read_text().replace("What is taken", SOLUTION)),
        "cell 2 (id checks)",
        "Reword",
    ),
    "region misspelled": (
        lambda a: a.replace("test_spread", "BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST"),
        "id test_spread",
        "spelled exactly",
    ),
    "region not ended": (
        lambda a: a.replace("spread", "### END SOLUTION", ""),
        "id spread",
        "Add that line",
    ),
    "checks id at its default": (
        lambda a: marks(a, "checks").update(grade_id="cell-9f2c41d07be3"),
        "cell 2 (id cell-9f2c41d07be3)",
        "with the id `checks`",
    ),
    "checks cell missing": (
        lambda a: a.notebook.cells.remove(a.cell("checks")),
        "id test_spread",
        f'regcourse.self_checks("{NAME}")',
    ),
    "checks cell too low": (
        lambda a: a.notebook.cells.insert(5, a.notebook.cells.pop(1)),
        "id checks",
        "Move it above cell 3",
    ),
    "checks cell with more in it": (
        lambda a: a.replace("checks", "import regcourse;", "import math\nimport regcourse;"),
        "id checks",
        "only this",
    ),
    "checks of another assignment": (
        lambda a: a.replace("checks", NAME, "ps1_metrics"),
        "id checks",
        f'self_checks("{NAME}")',
    ),
    "question misspelled": (
        lambda a: a.replace("test_spread", 'check("spread")', 'check("sprad")'),
        "id test_spread",
        'Did you mean "spread"?',
    ),
    "part unknown": (
        lambda a: a.replace("test_spread", 'check("spread")', 'check("spread", "size")'),
        "id test_spread",
        "names no part",
    ),
    "quotes left out": (
        lambda a: a.replace("test_spread", 'check("spread")', "check(spread)"),
        "id test_spread",
        "with the quotes",
    ),
    "check misspelled": (
        lambda a: a.replace("test_spread", "check(", "chek("),
        "id test_spread",
        "Did you mean `check`?",
    ),
    "check of another question": (
        lambda a: a.replace("test_radius", 'check("radius")', 'check("spread")'),
        "id test_radius",
        '`check("radius")`',
    ),
    "answer misspelled": (
        lambda a: a.replace("robust", "robust =", "robusd ="),
        "id test_robust",
        "Spell the name",
    ),
    "import left visible": (
        lambda a: a.replace("setup", "import numpy", "import regcourse, numpy"),
        "id setup",
        "Delete the import",
    ),
    "data outside the folder": (
        lambda a: (
            a.leave("../../x.csv", "1"),
            a.replace("given", "print(", "open('../../x.csv', "),
        ),
        "cell 7",
        "Put the file in the assignment's folder",
    ),
    "test duplicated": (
        lambda a: a.duplicate("test_spread"),
        "cell 5 (id test_spread) has the same id as cell 4",
        "Delete it",
    ),
    "test duplicated and renamed": (
        lambda a: a.duplicate("test_spread", grade_id="test_spread_2"),
        "cell 5 (id test_spread_2)",
        "Delete it",
    ),
    "old schema": (
        lambda a: marks(a, "spread").update(schema_version=1),
        "id spread",
        f'nbgrader update "source/{NAME}/{NAME}.ipynb"',
    ),
    "no points": (lambda a: marks(a, "why").pop("points"), "id why", "needs its points"),
    "bad id": (lambda a: marks(a, "why").update(grade_id="a b"), "cell 11", "needs an id"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_the_notebook(author, slip):
    make, place, remedy = SLIPS[slip]
    make(author)
    assert any(place in line and remedy in line for line in refusal(author).splitlines())


def test_an_answer_that_has_lost_its_type_since_the_last_release(author):
    author.replace("about-why", " (3 points)", "")
    author.save()
    author.write_release()
    unset(author, "why")
    assert "was an answer cell and is none now" in refusal(author)


def test_a_source_notebook_among_the_lectures(author):
    author.leave("../../notebooks/week5.ipynb", author.text())
    assert "notebooks/week5.ipynb holds an assignment's solutions" in refusal(author)


def test_one_faulty_assignment_stops_them_all(author):
    Author(author.root, "ps6_next").leave("Untitled.ipynb", scratch())
    assert "ps6_next/Untitled.ipynb" in refusal(author)


def test_what_is_sound_is_released(author):
    sound = {
        "data/solutions.csv": "salt,water\n1,2",
        f"{NAME}.py": "def load():\n    return [1, 2]",
        "handout.pdf": pdf("Read chapter 5."),
        "data.zip": zipped("1,2"),
        "broken.zip": b"PK and no more",
        "diagram.png": b"picture",
        "reading.ipynb": scratch("print('Welcome')"),
    }
    for file, content in sound.items():
        author.leave(file, content)
    question = "Why? ![](diagram.png) ![](attachment:plot.png)\n\n- 3 points: names a cause."
    author.add_below("about-why", new_markdown_cell(question, attachments=PICTURE))
    shown = new_markdown_cell(f"**Model answer.** `{SOLUTION}`", metadata={"tags": ["public"]})
    author.add_below("why", shown)
    author.add_below("setup", typed(new_code_cell("%time open('data.zip')"), "load", "locked"))
    author.notebook.metadata.widgets = {"state": MODEL_ANSWER}
    author.save()
    files = checked_release(author.course, NAME).files
    assert set(files) == {*sound, f"{NAME}.ipynb"}
    assert MODEL_ANSWER.encode() not in files[f"{NAME}.ipynb"]
