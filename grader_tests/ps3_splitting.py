"""Hidden tests of ps3_splitting."""

from .ps3_select_k import SELECT_K
from .ps3_three_ways import SPLIT_THREE_WAYS
from .ps3_train_test import SPLIT_TRAIN_TEST
from .ps3_tune_and_test import TUNE_AND_TEST

QUESTIONS = [SPLIT_TRAIN_TEST, SPLIT_THREE_WAYS, SELECT_K, TUNE_AND_TEST]
