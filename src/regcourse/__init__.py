"""A notebook autograder built on nbgrader."""
