"""A course of one short assignment, which grades in moments. It imports nothing of regcourse."""

import json

HW = "hw"
HALF = "def half(x):\n    return x / 2"
DOUBLE = "def double(x):\n    return 2 * x"
WRONG_HALF = "def half(x):\n    return x"
STUB = "def half(x):\n    raise NotImplementedError()"
NEEDS_TORCH = "def double(x):\n    import torch\n    return 2 * x"


def _cell(kind, name, source, points=None, solution=False):
    roles = {"grade": points is not None, "solution": solution, "locked": not solution}
    roles |= {"grade_id": name, "schema_version": 3} | (
        {} if points is None else {"points": points}
    )
    cell = {"cell_type": kind, "id": name, "metadata": {"nbgrader": roles}, "source": source}
    return cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def notebook(half=HALF, double=DOUBLE, why="A synthetic answer.", why_points=2, half_points=2):
    """It is worth 7: `half` 2, `double` 1 + 2, and the written `why` 2."""
    cells = [
        _cell("code", "half", half, solution=True),
        _cell("code", "test_half", "assert half(4) == 2", half_points),
        _cell("code", "double", double, solution=True),
        _cell("code", "test_double", "assert double(4) == 8", 1),
        _cell("code", "test_double_zero", "assert double(0) == 0", 2),
        _cell("markdown", "why", why, why_points, solution=True),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(content | {"nbformat": 4, "nbformat_minor": 5}).encode()


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def write_source(root, **points):
    return write(root / "source" / HW / f"{HW}.ipynb", notebook(why="The model answer.", **points))


def submit(root, student, time=None, **answers):
    folder = root / "submitted" / student / HW
    if time:
        write(folder / "timestamp.txt", time)
    return write(folder / f"{HW}.ipynb", notebook(**answers))
