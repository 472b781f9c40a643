"""Self-contained pages with no script: feedback for a student, and the report on a class."""
