"""Two quick questions on what the metrics mean."""

from regcourse.questions import Choice, Number

R2_FROM_RMSE = Number(
    "r2_from_rmse",
    right=0.84,
    tolerance=0.005,
    wrong={
        0.6: "R² compares squared errors. Did you compare the RMSEs as they are?",
        0.16: "That is the share of the baseline's squared error that is left. R² is what is gone.",
        0.4: "That is the ratio of the two RMSEs. R² compares squares, and is 1 for a perfect fit.",
        84: "That is a percentage. R² is at most 1.",
        -5.25: "Which of the two errors belongs on top of the fraction?",
    },
)

CHANGE_OF_UNITS = Choice(
    "change_of_units",
    right={
        "A": "RMSE squares the misses and then takes a root. What are its units?",
        "B": "MAE is a mean of misses. What happens to each miss in centimetres?",
        "E": "The maximum error is one of the misses. What happens to it in centimetres?",
    },
    wrong={
        "C": "MAPE divides each miss by its true value. What happens to the top and the bottom?",
        "D": "R² divides one sum of squares by another. What happens to each of them?",
    },
)
