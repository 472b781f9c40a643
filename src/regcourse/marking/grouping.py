"""Puts equal answers together, and similar ones next to each other. It scores nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer


@dataclass(frozen=True)
class Wording:
    text: str
    likeness: str  # see Answer.likeness


def grouped(wordings: Mapping[str, Wording]) -> list[list[str]]:
    """Groups of students whose answers are equal, in the order in which to mark them."""
    by_likeness = defaultdict(list)
    for student, wording in wordings.items():
        by_likeness[wording.likeness or student].append(student)
    groups = sorted(by_likeness.values(), key=len, reverse=True)
    order = similar_order([wordings[group[0]].text for group in groups])
    return [groups[index] for index in order]


def similar_order(texts: Sequence[str]) -> list[int]:
    """From the first text, always on to the most similar one that is left."""
    if len(texts) < 3:
        return list(range(len(texts)))
    words = TfidfVectorizer(
        token_pattern=r"\w+|^", ngram_range=(1, 2), sublinear_tf=True, dtype=np.float32
    ).fit_transform(texts)  # the ^ gives a text with no words one token
    similarity = (words @ words.T).toarray()
    order = [0]
    while len(order) < len(texts):
        similarity[:, order[-1]] = -1
        order.append(int(similarity[order[-1]].argmax()))
    return order
