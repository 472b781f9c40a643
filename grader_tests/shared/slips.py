"""Hints that several assignments give, and the slips that spoil any formula over an array."""

from regcourse.checks.recognise import ROUNDED
from regcourse.checks.verdict import NO_RETURN
from regcourse.questions import Mistake

NO_ROOT = "No root is taken of the squares. Which step brings the result back to the units of y?"
CARET = "In Python, ^ is not a power. Which operator is?"
HALVED = "The result is halved where a root belongs. In `** 1/2`, which operator acts first?"
SQUARES_FIRST = "This subtracts squares instead of squaring a difference. Which step goes first?"
SIGNS_FIRST = "The signs are removed before subtracting. What should the bars enclose?"
FLOOR = "Decimals are cut off. Are you using // or int() where you need plain division?"
EVERY_ROW = (
    "This goes wrong when k is the number of rows, whose last position is then k - 1. "
    "Does your code ask for position k, or need a row to spare?"
)
ALL_PAIRS = (
    "Every target is compared with every prediction. "
    "Print the shape of your residuals: is one side a column?"
)


def loop_hints(thing):
    """For a loop or a slice that leaves some out, by the slice that it amounts to."""
    return {
        ":1": f"Only the first {thing} counts. Do you return before your loop has finished?",
        "-1:": f"Only the last {thing} counts. Does your loop keep what it found, or overwrite it?",
        ":-1": f"The last {thing} is left out. Where does your loop or slice stop?",
        "1:": f"The first {thing} is left out. At which index does Python start counting?",
    }


def endings(steps):
    """For steps that finish with `$end`, and hold their result in `score`."""
    return [
        *[Mistake(ROUNDED, steps.code(end=f"return round(score, {digits})")) for digits in (2, 6)],
        steps.slip(FLOOR, end="return int(score)"),
        Mistake(NO_RETURN, steps.code(end="print(score)")),
    ]
