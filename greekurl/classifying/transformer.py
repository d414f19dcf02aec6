"""URLs as features for scikit-learn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from greekurl.classifying.category_model import Vocabulary, load_category_model
from greekurl.classifying.clues import ClueKinds, url_clues
from greekurl.classifying.features import Features
from greekurl.errors import InputError, UrlError
from greekurl.extraction.extractor import Extractor, default_extractor
from greekurl.extras import needs_extra
from greekurl.model.model import BUILT_IN

with needs_extra("train"):
    import numpy as np
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.utils.validation import check_is_fitted


def built_in_vocabulary() -> Vocabulary:
    """The groups of both built-in models, each at a strength of 1 at most."""
    merged: Vocabulary = {}
    for name in ("sites", "pages"):
        vocabulary = load_category_model(BUILT_IN / f"{name}.json").vocabulary
        strongest = max(strength for groups in vocabulary.values() for strength in groups.values())
        for entry, groups in (item for item in vocabulary.items() if item[0] == item[0].strip("<>~")):
            merged.setdefault(entry, {}).update(
                {f"{name} {group}": round(strength / strongest, 2) for group, strength in groups.items()}
            )
    return merged


def url_features(
    extractor: Extractor, urls: Iterable[str], vocabulary: Vocabulary, kinds: ClueKinds | None = None
) -> Iterator[dict[str, float]]:
    """A refused URL or a missing value has none."""
    features = Features(vocabulary, extractor.keyword_filter)
    for url in urls:
        found: defaultdict[str, float] = defaultdict(float)
        with suppress(UrlError):
            for clue, share in url_clues(extractor, extractor.split(url), kinds or ClueKinds()):
                for name, value in features.of(clue):
                    found[name] += share * value
        yield found


def _narrow(matrix: Any) -> Any:
    """With 32-bit indices, which the support vector machines and SGD require."""
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


class UrlFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns URLs into a sparse matrix of lemmas, word beginnings and topic groups, for a `Pipeline`."""

    def __init__(self, extractor: Extractor | None = None) -> None:
        self.extractor = extractor

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags

    def _features(self, urls: Iterable[str]) -> list[dict[str, float]]:
        column = np.asarray(urls if hasattr(urls, "shape") else list(urls), dtype=object)
        if isinstance(urls, str) or column.size != len(column):
            raise InputError("UrlFeatures takes one column of URLs")
        return list(url_features(self.extractor or default_extractor(), column.ravel(), self.vocabulary_))

    def fit(self, X: Iterable[str], y: Any = None) -> "UrlFeatures":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> Any:
        self.vocabulary_ = built_in_vocabulary()
        self.vectorizer_ = DictVectorizer()
        return _narrow(self.vectorizer_.fit_transform(self._features(X)))

    def transform(self, X: Iterable[str]) -> Any:
        check_is_fitted(self)
        return _narrow(self.vectorizer_.transform(self._features(X)))

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return self.vectorizer_.get_feature_names_out()
