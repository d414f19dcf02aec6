"""What each lemma says about a site or a page: its own labels, and those of the labelled words nearest to it in meaning."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from greekurl.building.model_folder import model_words
from greekurl.engine.engine import Engine
from greekurl.text.letters import fold
from lexicon import labelled
from lexicon.builders.subjects import commonest_lemmas
from lexicon.builders.vectors import word_vectors
from lexicon.fitting.design import label_matrix

GREEK_LEMMAS, ENGLISH_LEMMAS = 50_000, 20_000
AXES, NEIGHBOURS, SHARPNESS, LEAST_SHARE, BLOCK = 384, 16, 14, 0.06, 4000


class Meaning(NamedTuple):
    word: str
    labels: list[str]  # of a site that has it in its name
    topics: list[str]  # a newspaper's sections, flags and sensitive topics


class Meanings:
    """The labelled words come first in `lemmas`, which are folded."""

    def __init__(self, engine: Engine) -> None:
        own: dict[str, Meaning] = {}
        for word, labels, *topics in labelled.rows("words"):
            meaning = Meaning(word, labels.split("|"), "".join(topics).replace("+", "|").split("|") if topics else [])
            own.setdefault(fold(word), meaning)
        for meaning in [each for each in own.values() if each.labels != ["?"] or each.topics]:
            own.setdefault(engine.lemmatiser.analyse(meaning.word).lemma, meaning)
        self.labelled, texts = list(own.values()), {lemma: meaning.word for lemma, meaning in own.items()}
        for entries, most in zip(model_words(engine.model), (GREEK_LEMMAS, ENGLISH_LEMMAS), strict=True):
            for lemma in commonest_lemmas(entries, most):
                texts.setdefault(fold(lemma), lemma)
        self.lemmas, vectors = list(texts), word_vectors([text.lower() for text in texts.values()])
        self.vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -AXES:]
        self._near = sparse.vstack([self._nearest(start) for start in range(0, len(texts), BLOCK)]).tocsr()

    def _nearest(self, start: int) -> Any:
        """A labelled word is not its own neighbour. One that is like no other gets little from any."""
        likeness = self.vectors[start : start + BLOCK] @ self.vectors[: len(self.labelled)].T
        np.fill_diagonal(likeness[:, start:], 0)
        columns = np.argpartition(likeness, -NEIGHBOURS)[:, -NEIGHBOURS:]
        weights = np.exp(SHARPNESS * (np.take_along_axis(likeness, columns, 1) - 0.6))
        weights /= weights.sum(axis=1, keepdims=True) + 1
        return sparse.csr_matrix((weights.ravel(), columns.ravel(), np.arange(len(columns) + 1) * NEIGHBOURS), likeness.shape)

    def blocks(self, names: Sequence[str], labels_of: Callable[[Meaning], Sequence[str]]) -> tuple[Any, Any]:
        """Each lemma's shares of the names: its own, and its neighbours'."""
        own = label_matrix(([label for label in labels_of(each) if label in names] for each in self.labelled), names)
        near = self._near @ own
        own.resize(len(self.lemmas), len(names))
        return own, near.multiply(near >= LEAST_SHARE)
