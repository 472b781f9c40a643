"""How much a student's process may send back."""

CELL_TEXT = 20_000  # characters of output kept for each cell
NOTEBOOK_OUTPUT_MB = 10
REPLY_MB = 16
ALL_REPLIES_MB = 48
