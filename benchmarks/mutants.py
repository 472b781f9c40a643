"""Mutates an assignment's model functions, and lists the mutants that its tests still accept.

Run it in the course's folder: python benchmarks/mutants.py ps1_metrics [ps2_knn ...]
A survivor either is a right answer too, or shows a case that the tests lack.
"""

import ast
import copy
import multiprocessing
import os
import resource
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import nbformat
import typer
from threadpoolctl import threadpool_limits

from regcourse.assignment.hidden_tests import read_test_sources
from regcourse.checks.attempt import attempt
from regcourse.checks.verdict import failure_of
from regcourse.questions.suite import Suite, load_suites

SECONDS = 10
MEMORY_BYTES = 4 * 2**30
ACCEPTED, REJECTED = 0, 3  # exit codes; a Python error in the tests themselves gives 1

ARITHMETIC = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
CONFUSABLE = [
    {"mean", "median", "sum", "max", "min"},
    {"argmin", "argmax"},
    {"argsort", "sort"},
    {"std", "var"},
    {"sin", "cos"},
    {"sqrt", "square", "abs"},
    {"uniform", "normal"},
    {"round", "int"},
    {"floor", "ceil"},
    {"zeros", "ones"},
]


def edited(node: ast.AST, **fields: Any) -> ast.AST:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def confused_with(name: str) -> list[str]:
    return [other for group in CONFUSABLE if name in group for other in sorted(group - {name})]


def call_edits(call: ast.Call) -> Iterator[ast.AST]:
    yield from call.args[:1]
    if isinstance(call.func, ast.Attribute) and ast.unparse(call.func.value) != "np":
        yield call.func.value
    for i in range(len(call.keywords)):
        yield edited(call, keywords=call.keywords[:i] + call.keywords[i + 1 :])
    for i in range(len(call.args)):
        yield edited(call, args=call.args[:i] + call.args[i + 1 :])
    yield from (edited(call, args=args) for args in neighbours_swapped(call.args))


def neighbours_swapped(nodes: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i in range(len(nodes) - 1):
        yield [*nodes[:i], nodes[i + 1], nodes[i], *nodes[i + 2 :]]


def edits(node: ast.AST, parameters: list[str]) -> Iterator[ast.AST]:
    """What a slip could turn this node into."""
    match node:
        case ast.BinOp():
            yield from (edited(node, op=op()) for op in ARITHMETIC)
            yield from (node.left, node.right, edited(node, left=node.right, right=node.left))
        case ast.AugAssign():
            yield from (edited(node, op=op()) for op in ARITHMETIC)
        case ast.Assign(targets=[target], value=ast.BinOp(left=ast.Name() as left) as value):
            in_place = ast.AugAssign(ast.Name(left.id, ast.Store()), value.op, value.right)
            yield ast.parse(f"{ast.unparse(in_place)}; {ast.unparse(target)} = {left.id}")
        case ast.Compare(ops=[_]):
            yield from (edited(node, ops=[op()]) for op in COMPARISONS)
        case ast.BoolOp():
            yield from node.values
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from map(ast.Constant, (value + 1, value - 1, value * 2, value / 2))
        case ast.Call():
            yield from call_edits(node)
        case ast.Attribute():
            yield from (edited(node, attr=name) for name in confused_with(node.attr))
        case ast.Name(ctx=ast.Load()):
            others = parameters if node.id in parameters else confused_with(node.id)
            yield from (edited(node, id=name) for name in others)
        case ast.Tuple():
            yield from (edited(node, elts=elts) for elts in neighbours_swapped(node.elts))
        case ast.Slice():
            yield ast.Slice(node.upper, node.lower, node.step)
            for end in ("lower", "upper"):
                bound = getattr(node, end) or ast.Constant(0)
                for op in (ast.Add, ast.Sub):
                    yield edited(node, **{end: ast.BinOp(bound, op(), ast.Constant(1))})
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return) and not is_docstring:
        yield ast.Pass()


def mutants(cell: str) -> list[str]:
    """Every different cell that is one edit away."""
    tree = ast.parse(cell)
    parameters = sorted({node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)})
    # A deep copy takes whatever its memo holds in place of the original node.
    texts = [
        ast.unparse(copy.deepcopy(tree, {id(node): edit}))
        for node in ast.walk(tree)
        for edit in edits(node, parameters)
    ]
    return [text for text in dict.fromkeys(texts) if text != ast.unparse(tree)]


def judge_and_exit(suite: Suite, namespace: dict[str, Any], cell: str) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    errors = sys.stderr
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    try:
        exec(cell, namespace)
    except Exception:
        sys.exit(REJECTED)
    try:
        for case in suite.cases:
            if failure_of(case, attempt(namespace, case.request)):
                sys.exit(REJECTED)
    finally:
        sys.stderr = errors
    sys.exit(ACCEPTED)


def accepts(suite: Suite, namespace: dict[str, Any], cell: str) -> bool:
    """Judged in a process of its own, so that an endless loop can be ended."""
    context = multiprocessing.get_context("fork")
    process = context.Process(target=judge_and_exit, args=(suite, namespace, cell))
    process.start()
    process.join(SECONDS)
    code = process.exitcode
    process.kill()
    process.join()
    if code == 1:
        sys.exit(f"A check of {suite.name} raised something other than Wrong, on:\n{cell}")
    return code == ACCEPTED


def difference(cell: str, mutant: str) -> str:
    before, after = ast.unparse(ast.parse(cell)).splitlines(), mutant.splitlines()
    lines = [f"    - {line.strip()}" for line in before if line not in after]
    return "\n".join(lines + [f"    + {line.strip()}" for line in after if line not in before])


def report(assignment: str, only: str) -> None:
    suites = load_suites(read_test_sources(Path.cwd(), assignment), assignment)
    suites = {name: suite for name, suite in suites.items() if not suite.is_variables}
    if not suites or (only and only not in suites):
        sys.exit(f"grader_tests/{assignment} is missing or has no such function question.")
    notebook = nbformat.read(Path("source", assignment, f"{assignment}.ipynb"), as_version=4)
    cells = {c.metadata.get("nbgrader", {}).get("grade_id"): c.source for c in notebook.cells}
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for name in ("setup", *suites):
        exec(cells[name], namespace)
    total = survived = 0
    for name in [only] if only else suites:
        if not accepts(suites[name], namespace, cells[name]):
            sys.exit(f"The model solution of {name} fails its own tests.")
        tried = mutants(cells[name])
        survivors = [mutant for mutant in tried if accepts(suites[name], namespace, mutant)]
        print(f"{name}: {len(tried)} mutants, {len(survivors)} survive", flush=True)
        for mutant in survivors:
            print(difference(cells[name], mutant), end="\n\n", flush=True)
        total, survived = total + len(tried), survived + len(survivors)
    print(f"{assignment}: {total} mutants, {total - survived} rejected, {survived} survive")


def main(
    assignments: list[str],
    only: Annotated[str, typer.Option(help="Mutate just this question.")] = "",
) -> None:
    """List the mutants of the model solutions that the tests still accept."""
    # A fork cannot use the thread pools that the references would otherwise start.
    os.environ["OMP_NUM_THREADS"] = "1"
    with threadpool_limits(1):
        for assignment in assignments:
            report(assignment, only)


if __name__ == "__main__":
    typer.run(main)
