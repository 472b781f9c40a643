"""How much a student's process may send back."""

from regcourse.isolation.sandbox import FILE_MB as FILE_MB
from regcourse.isolation.sandbox import Sandbox as Sandbox
from regcourse.isolation.sandbox import course_sandbox as course_sandbox
from regcourse.settings.limits import Limits as Limits

CELL_TEXT = 20_000  # characters of output kept for each cell
NOTEBOOK_OUTPUT_MB = 10
REPLY_MB = 16
ALL_REPLIES_MB = 48
