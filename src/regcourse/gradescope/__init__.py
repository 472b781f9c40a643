"""The autograder zip for Gradescope, and the program that runs inside it."""
