"""Hidden tests of ps4_lab."""

from .ps4_cross_val import CROSS_VAL_RMSE
from .ps4_kfold import KFOLD_INDICES
from .ps4_standardize import STANDARDIZE

QUESTIONS = [STANDARDIZE, KFOLD_INDICES, CROSS_VAL_RMSE]
