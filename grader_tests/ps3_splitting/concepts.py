"""Two quick questions on bias and variance."""

from regcourse.questions import Choice

BIAS_AND_VARIANCE = Choice(
    "bias_and_variance",
    right="C",
    wrong={
        "A": "A mean of 80 targets takes in points far along the wave. Can it still reach a peak?",
        "B": "Which fit follows the noise of its own sample: the one with k = 1 or with k = 80?",
        "D": "Does a mean of 80 noisy targets move more from sample to sample than one target?",
    },
)

REPEATED_FITS = Choice(
    "repeated_fits",
    right={
        "A": "Bias is how far the average prediction is from the signal. Compare both with 1.0.",
        "D": "Variance is how much the predictions move between samples. Compare the two ranges.",
    },
    wrong={
        "B": "Variance is about the spread of the predictions, not their distance from the signal.",
        "C": "Bias is about the average prediction, not the worst one. Where is Q's average?",
        "E": "Being right on average is not being right each time, and you get only one sample.",
    },
)
