"""Problem set 2: k-nearest neighbours from scratch."""

from .concepts import ONE_WRONG_TARGET
from .distances import EUCLIDEAN, MANHATTAN
from .minkowski import MINKOWSKI
from .neighbors import NEAREST_NEIGHBORS
from .predict import KNN_PREDICT
from .regressor import KNN_REGRESSOR

QUESTIONS = [
    EUCLIDEAN,
    MANHATTAN,
    MINKOWSKI,
    NEAREST_NEIGHBORS,
    KNN_PREDICT,
    KNN_REGRESSOR,
    ONE_WRONG_TARGET,
]
