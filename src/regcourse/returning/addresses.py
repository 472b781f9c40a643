"""The name in a feedback zip that takes a file to one student."""

import re

from regcourse.collect.names import safe_name
from regcourse.collect.receipt import Receipt

UPLOAD = {
    "Canvas": 'On the assignment\'s page in Canvas, choose "Re-Upload Submissions". Each upload '
    "adds a comment, so next time use --changed.",
    "Moodle": 'In the Moodle assignment, choose "Upload multiple feedback files in a zip". Upload '
    "the grading worksheet first, or Moodle will skip its rows.",
    "Brightspace": "On the assignment's submissions page in Brightspace, choose \"Add Feedback "
    'Files".',
}


class NoAddress(Exception):
    """The LMS could not deliver a file to this student. The message says why."""


def address(receipt: Receipt, assignment: str, lms: str) -> str:
    """Its extension is that of the file to send."""
    if receipt.lms != lms:
        raise NoAddress(f"the work did not come from {lms}")
    name = safe_name(receipt.name).replace("_", " ").strip()  # Moodle splits at underscores
    page = safe_name(f"{assignment}-feedback.html")
    if receipt.lms == "Moodle":
        if not receipt.lms_id:
            raise NoAddress("Moodle gives the default group no number")
        # Moodle's older importer takes any number for a participant's, but only reads folders
        # that end in an underscore. Downloads that have those never hold a group's number.
        return f"{name}_{receipt.lms_id}_assignsubmission_file{receipt.reply_to}/{page}"
    if not receipt.reply_to:
        if receipt.lms == "Canvas" and not receipt.order:
            raise NoAddress("they uploaded no file for Canvas to answer")
        raise NoAddress(f"collected by an older version, so grade {receipt.lms}'s download again")
    if receipt.lms == "Brightspace":
        return f"{receipt.reply_to} - {name}/{page}"
    # Canvas takes the first two numbers between underscores, so a name must not be one.
    letters = re.sub(r"[\W_]", "", receipt.name)[:60]
    start = f"user{letters}" if letters.isdigit() or letters == "anon" else letters
    parts = [start, receipt.lms_id, receipt.reply_to, f"feedback{_canvas_suffix(receipt)}"]
    return "_".join(filter(None, parts))


def _canvas_suffix(receipt: Receipt) -> str:
    """Canvas shows the file under the name of the student's upload, so it must be of that kind."""
    upload = receipt.reply_name.lower()
    if upload.endswith(".zip"):
        return ".zip"
    if upload.endswith((".html", ".htm")):
        return ".html"
    if re.search(r"\.ipynb(\.txt)?$|\.json$|^[^.]*$", upload):
        return ".ipynb"
    raise NoAddress("Canvas would name the feedback after their upload, which is not a notebook")
