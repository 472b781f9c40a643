"""The visible checks work from the notebook alone, without regcourse."""

import nbformat
import pytest
from nbclient import NotebookClient
from support import ASSIGNMENTS, MSE, assignment, cell, insert, solved

from regcourse.worker import suites_of


def executed(notebook, folder):
    insert(notebook, "setup", "import sys; sys.modules['regcourse'] = None")
    client = NotebookClient(nbformat.from_dict(notebook), allow_errors=True)
    return client.execute(cwd=folder)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_solution_passes_them_all(name, tmp_path):
    notebook = executed(solved(name), tmp_path)
    outputs = [output for each in notebook.cells for output in each.get("outputs", [])]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    count = len(suites_of(assignment(name)))
    assert f"{count} of {count} answers pass" in "".join(
        o.text for o in cell(notebook, "summary").outputs
    )


def test_wrong_and_blank_answers_are_explained(tmp_path):
    notebook = executed(solved(rmse=MSE, mae=None), tmp_path)
    call, hint = cell(notebook, "test_rmse").outputs[0].traceback
    assert call.startswith("rmse([")
    assert "mean squared error" in hint
    summary = "".join(output.text for output in cell(notebook, "summary").outputs)
    assert "Not answered yet" in summary
    assert "4 of 6 answers pass" in summary
