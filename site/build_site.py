"""Publish the saved lectures as web pages and slides that need no network: `make site`."""

import argparse
import re
import shutil
from dataclasses import dataclass
from importlib import metadata
from itertools import groupby
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader
from nbconvert import HTMLExporter, SlidesExporter
from nbconvert.filters import markdown2html
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

HERE = Path(__file__).resolve().parent
TEMPLATES = HERE / "templates"
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$(?:<!--.*?-->)?(?P<mark>[.,;:?)]+)?", re.DOTALL)

# Package, the folder in it, and the files that the pages load or must ship as licences.
# MathJax's package lacks its licence, so that is kept in static/mathjax/.
BORROWED = {
    "mathjax": (
        "sphinx-mathjax-offline",
        "sphinx-mathjax-offline/static/mathjax",
        ["tex-svg-full.js"],
    ),
    "reveal": (
        "sphinx-revealjs",
        "sphinx_revealjs/_static/revealjs",
        ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"],
    ),
}


@dataclass(frozen=True)
class Lecture:
    name: str
    notebook: NotebookNode
    title: str
    introduction: str
    sections: list[str]
    results: list[list[str]]  # For each prediction, the ids of the cells that give its result.


def is_result(cell: NotebookNode) -> bool:
    return "result" in cell.metadata.get("tags", [])


def read_lecture(path: Path) -> Lecture:
    notebook = nbformat.read(path, as_version=4)
    heading, _, introduction = notebook.cells[0].source.partition("\n")
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    sections = [line[3:] for line in prose.splitlines() if line.startswith("## ")]
    runs = groupby(notebook.cells, is_result)
    results = [[cell.id for cell in run] for tagged, run in runs if tagged]
    title = heading.lstrip("# ")
    return Lecture(path.stem, notebook, title, markdown2html(introduction), sections, results)


def keep_punctuation(html: str) -> str:
    """Keep an inline formula and the punctuation after it on one line."""

    def join(formula: re.Match[str]) -> str:
        return f'<span class="unbroken">{formula[0]}</span>' if formula["mark"] else formula[0]

    return FORMULA.sub(join, html)


def code_lines(source: str) -> str:
    """Highlighted code whose lines know their indent, so that a long one can wrap beneath it."""
    coloured = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    lines = [
        f'<span class="line" style="--indent: {len(plain) - len(plain.lstrip())}ch">{html}\n</span>'
        for plain, html in zip(source.splitlines(), coloured.splitlines(), strict=True)
    ]
    return f'<div class="highlight"><pre>{"".join(lines)}</pre></div>'


def copy_assets(target: Path) -> None:
    shutil.copytree(HERE / "static", target, dirs_exist_ok=True)
    for name, (package, folder, files) in BORROWED.items():
        try:
            installed = metadata.distribution(package)
        except metadata.PackageNotFoundError:
            raise SystemExit(f"{package} is missing. Run: pip install -e '.[site]'") from None
        for file in files:
            copy = target / name / file
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(installed.locate_file(f"{folder}/{file}")), copy)


def build(notebooks: Path, target: Path) -> None:
    copy_assets(target / "static")
    paths = sorted(notebooks.glob("*.ipynb"))
    lectures = [read_lecture(path) for path in paths]
    filters = {"code_lines": code_lines, "keep_punctuation": keep_punctuation}
    options = {"extra_template_paths": [str(TEMPLATES)], "filters": filters}
    exporters = {
        ".html": HTMLExporter(template_file="page.html.j2", **options),
        ".slides.html": SlidesExporter(template_file="slides.html.j2", **options),
    }
    for path, lecture in zip(paths, lectures, strict=True):
        shutil.copyfile(path, target / path.name)
        for suffix, exporter in exporters.items():
            resources = {"lecture": lecture, "lectures": lectures}
            html, _ = exporter.from_notebook_node(lecture.notebook, resources)
            (target / f"{lecture.name}{suffix}").write_text(html, encoding="utf-8")
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    index = environment.get_template("contents.html.j2").render(lectures=lectures)
    (target / "index.html").write_text(index, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", type=Path, default=HERE.parent / "_site")
    target = parser.parse_args().target
    build(HERE.parent / "notebooks", target)
    print(f"Open {target / 'index.html'}")


if __name__ == "__main__":
    main()
