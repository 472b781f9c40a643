"""`python -m regcourse.gradescope prove|autograde FOLDER`, as the zip's scripts call it."""

import sys
from pathlib import Path

from regcourse.errors import CourseError
from regcourse.gradescope.autograder import autograde, prove

if __name__ == "__main__":
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]  # slow, and unused
    command, folder = sys.argv[1:]
    try:
        {"prove": prove, "autograde": autograde}[command](Path(folder))
    except CourseError as error:
        sys.exit(f"Error: {error}")
