"""Hidden tests of ps4_lab."""

from .cross_val import CROSS_VAL_RMSE
from .final_test import FINAL_TEST
from .kfold import KFOLD_INDICES
from .results import PLOT_RESIDUALS, RESULTS_TABLE
from .standardize import STANDARDIZE
from .tune import TUNE

QUESTIONS = [
    STANDARDIZE,
    KFOLD_INDICES,
    CROSS_VAL_RMSE,
    TUNE,
    FINAL_TEST,
    RESULTS_TABLE,
    PLOT_RESIDUALS,
]
