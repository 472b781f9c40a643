"""A quick question on what averaging does."""

from regcourse.questions import Number

ONE_WRONG_TARGET = Number(
    "one_wrong_target",
    right=15,
    tolerance=0.05,
    wrong={
        120: "The mistyped row is one of several neighbours. How much say does each one have?",
        0.6: "You shared the error among all the training rows. Which rows does KNN average?",
        0: "The neighbours stay the same, but what does the model do with their targets?",
        -15: "The target is too large. Which way does that move a mean?",
        120 / 7: "The mistyped row is itself one of the k neighbours. How many are averaged?",
    },
)
