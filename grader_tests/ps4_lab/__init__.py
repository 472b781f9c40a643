"""Hidden tests of ps4_lab."""

from .cross_val import CROSS_VAL_RMSE
from .kfold import KFOLD_INDICES
from .standardize import STANDARDIZE

QUESTIONS = [STANDARDIZE, KFOLD_INDICES, CROSS_VAL_RMSE]
