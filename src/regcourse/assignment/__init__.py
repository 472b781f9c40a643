"""An assignment as grading sees it: its inputs, its cells and its master copy."""
