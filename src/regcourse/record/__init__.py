"""Stores what the machine found and what people decided, in tables of our own in gradebook.db.

docs/record.md describes them. Only gradebook.py and cell_rows.py import nbgrader.
"""
