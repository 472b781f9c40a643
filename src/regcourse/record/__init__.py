"""Keeps and reads back what grading found: results, autograded notebooks and the gradebook."""
