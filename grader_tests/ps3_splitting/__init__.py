"""Hidden tests of ps3_splitting."""

from .concepts import BIAS_AND_VARIANCE, REPEATED_FITS
from .select_k import SELECT_K
from .three_ways import SPLIT_THREE_WAYS
from .train_test import SPLIT_TRAIN_TEST
from .tune_and_test import TUNE_AND_TEST

QUESTIONS = [
    SPLIT_TRAIN_TEST,
    SPLIT_THREE_WAYS,
    SELECT_K,
    TUNE_AND_TEST,
    BIAS_AND_VARIANCE,
    REPEATED_FITS,
]
