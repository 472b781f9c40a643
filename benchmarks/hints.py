"""Measures the self-checks and the hints on model-labelled answers, in this process.

    python benchmarks/hints.py benchmarks/answers/third.txt [--list] [--only QUESTION]

It counts the answers that get a hint. Whether a hint is true takes reading: `--list` prints each
answer's slips, the parts that it loses, and its hints.
"""

import argparse
import io
import json
import linecache
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from regcourse.assignment.hidden_tests import read_test_sources
from regcourse.checks.attempt import attempt
from regcourse.checks.failure import Failure
from regcourse.checks.verdict import failures
from regcourse.questions.known import KnownMistakes
from regcourse.questions.suite import Suite, load_suites

ROOT = Path(__file__).parents[1]


class Answer(NamedTuple):
    question: str
    slips: list[str]  # none for a right answer
    code: str


class Judged(NamedTuple):
    answer: Answer
    graded: dict[str, Failure]
    self_checked: dict[str, Failure]


def read_answers(path: Path) -> Iterator[Answer]:
    for section in re.split(r"(?m)^=== ", path.read_text("utf-8"))[1:]:
        question, *answers = re.split(r"(?m)^--- ", section)
        for answer in answers:
            label, _, code = answer.partition("\n")
            yield Answer(question.strip(), [] if label == "right" else label.split(" | "), code)


def solved_namespace(assignment: str, suites: dict[str, Suite]) -> dict[str, Any]:
    """The set-up cell's imports and the model solutions, so that every helper is right."""
    notebook = json.loads((ROOT / "source" / assignment / f"{assignment}.ipynb").read_bytes())
    namespace: dict[str, Any] = {}
    for cell in notebook["cells"]:
        name, source = cell["metadata"].get("nbgrader", {}).get("grade_id"), "".join(cell["source"])
        if name == "setup" or (name in suites and source.startswith(("def ", "class "))):
            exec(source, namespace)
    return namespace


def judge(suite: Suite, solved: dict[str, Any], answer: Answer, released: Any) -> Judged:
    namespace = dict(solved)
    cell = suite.question.answer_cell(answer.code)
    linecache.cache["<cell>"] = (len(cell), None, cell.splitlines(True), "<cell>")  # as a kernel
    exec(compile(cell, "<cell>", "exec"), namespace)

    def failures_on(cases: Any, known: Any) -> dict[str, Failure]:
        outcomes = [attempt(namespace, case.request) for case in cases]
        return failures(cases, outcomes, known, touched=True)

    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        graded = failures_on(suite.cases, suite.known)
        return Judged(answer, graded, failures_on(suite.examples, lambda: released))


def judge_all(answers: list[Answer]) -> Iterator[Judged]:
    for folder in sorted((ROOT / "source").glob("ps*")):
        suites = load_suites(read_test_sources(ROOT, folder.name), folder.name)
        solved = solved_namespace(folder.name, suites)
        for name, suite in suites.items():
            if own := [answer for answer in answers if answer.question == name]:
                released = KnownMistakes(
                    suite.question, suite.references, suite.examples
                ).released()
                yield from (judge(suite, solved, answer, released) for answer in own)


def hints_in(failed: dict[str, Failure]) -> list[str]:
    return list(dict.fromkeys(failure.hint for failure in failed.values() if failure.hint))


def describe(judged: Judged) -> str:
    answer, graded, self_checked = judged
    lost = ", ".join(part or "all" for part in graded) or "nothing"
    lines = [f"{answer.question}: {' | '.join(answer.slips) or 'right'} (loses {lost})"]
    lines += [f"    {hint}" for hint in hints_in(graded)]
    if graded and not self_checked:
        lines.append("    PASSES THE SELF-CHECKS")
    if graded and not hints_in(graded):
        lines.append(f"    NO HINT: {next(iter(graded.values())).problem[:150]!r}")
    lines += [f"    self-check: {h}" for h in hints_in(self_checked) if h not in hints_in(graded)]
    return "\n".join(lines)


def share(label: str, hits: list[Any]) -> str:
    count = sum(map(bool, hits))
    return f"{label}: {count} of {len(hits)} ({count / max(len(hits), 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("answers", type=Path)
    parser.add_argument("--list", action="store_true", help="print each answer's hints")
    parser.add_argument("--only", nargs="*", metavar="QUESTION")
    options = parser.parse_args()
    answers = [a for a in read_answers(options.answers) if a.question in (options.only or a[:1])]
    if not answers:
        sys.exit(f"{options.answers} holds no such answers.")
    judged = list(judge_all(answers))
    right = [j for j in judged if not j.answer.slips]
    wrong = [j for j in judged if j.answer.slips]
    if options.list:
        print("\n".join(describe(j) for j in judged if j.answer.slips or j.graded), end="\n\n")
    print(share("Right answers that fail a test", [j.graded or j.self_checked for j in right]))
    print(share("Wrong answers with full marks", [not j.graded for j in wrong]))
    print(share("Wrong answers that pass the self-checks", [not j.self_checked for j in wrong]))
    for count, label in [(1, "One slip"), (2, "Two slips")]:
        group = [j for j in wrong if len(j.answer.slips) == count]
        print(share(f"{label}, hinted in grading", [hints_in(j.graded) for j in group]))
        print(share(f"{label}, hinted in a self-check", [hints_in(j.self_checked) for j in group]))


if __name__ == "__main__":
    main()
