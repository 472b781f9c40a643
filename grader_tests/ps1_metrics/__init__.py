"""Problem set 1: simulated data and five metrics."""

from .concepts import CHANGE_OF_UNITS, R2_FROM_RMSE
from .mae import MAE
from .mape import MAPE
from .max_error import MAX_ERROR
from .r2 import R2
from .rmse import RMSE
from .simulation import SIMULATE_SIN_DATA

QUESTIONS = [SIMULATE_SIN_DATA, RMSE, MAE, MAPE, R2, MAX_ERROR, R2_FROM_RMSE, CHANGE_OF_UNITS]
