"""Problem set 1: simulated data and five metrics."""

from .concepts import CHANGE_OF_UNITS, R2_FROM_RMSE
from .scores import MAE, MAPE, MAX_ERROR, R2, RMSE
from .simulation import SIMULATE_SIN_DATA

QUESTIONS = [SIMULATE_SIN_DATA, RMSE, MAE, MAPE, R2, MAX_ERROR, R2_FROM_RMSE, CHANGE_OF_UNITS]
