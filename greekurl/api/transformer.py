"""URLs as features for scikit-learn."""

from collections.abc import Iterable
from typing import Any

from greekurl.api.extractor import Extractor, engine_of, url_chunks
from greekurl.classifying.fitting import batches, by_name
from greekurl.errors import InputError
from greekurl.extras import needs_extra

with needs_extra("train"):
    import numpy as np
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.utils.validation import check_is_fitted


def _narrow(matrix: Any) -> Any:
    """With 32-bit indices, which the support vector machines and SGD require."""
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


class UrlFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns URLs into a sparse matrix of words, letter n-grams and the built-in models' scores, for a `Pipeline`."""

    def __init__(self, extractor: Extractor | None = None) -> None:
        self.extractor = extractor

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
        return tags

    def _features(self, urls: Iterable[str]) -> list[dict[str, float]]:
        if hasattr(urls, "to_pylist") and not hasattr(urls, "columns"):
            urls = [url for chunk in url_chunks(urls, "", "") for url in chunk]
        column = np.asarray(urls if hasattr(urls, "shape") else list(urls), dtype=object)
        if isinstance(urls, str) or column.size != len(column):
            raise InputError("UrlFeatures takes one column of URLs")
        return [row for batch in batches(engine_of(self.extractor), column.ravel()) for row in by_name(batch)]

    def fit(self, X: Iterable[str], y: Any = None) -> "UrlFeatures":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> Any:
        self.vectorizer_ = DictVectorizer()
        return _narrow(self.vectorizer_.fit_transform(self._features(X)))

    def transform(self, X: Iterable[str]) -> Any:
        check_is_fitted(self)
        return _narrow(self.vectorizer_.transform(self._features(X)))

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return self.vectorizer_.get_feature_names_out()
