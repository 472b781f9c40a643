"""Run the lectures, and save their outputs and figure records: `make lectures`."""

import sys

import nbformat
from lecture_figures import record
from lecture_run import LECTURES, cells, read, run_of
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def resave(lecture: str) -> None:
    notebook = read(lecture)
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute()
    for cell in cells(notebook, "code"):  # Viewers with no kernel cannot show a slider.
        cell.outputs = [output for output in cell.outputs if WIDGET not in output.get("data", {})]
    notebook.metadata.language_info.pop("version", None)
    nbformat.write(notebook, LECTURES[lecture])
    record(lecture, run_of(lecture).figures)


if __name__ == "__main__":
    for lecture in sys.argv[1:] or LECTURES:
        resave(lecture)
        print(f"Saved {LECTURES[lecture].name}")
