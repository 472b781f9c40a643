"""Problem set 2: k-nearest neighbours from scratch."""

from .ps2_distances import EUCLIDEAN, MANHATTAN, MINKOWSKI
from .ps2_neighbors import NEAREST_NEIGHBORS
from .ps2_predict import KNN_PREDICT
from .ps2_regressor import KNN_REGRESSOR

QUESTIONS = [EUCLIDEAN, MANHATTAN, MINKOWSKI, NEAREST_NEIGHBORS, KNN_PREDICT, KNN_REGRESSOR]
