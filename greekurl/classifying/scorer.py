"""Add up what a URL's words say for each category."""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any

import cython
from cython.cimports.libc.math import exp, floor
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.vector import vector

from greekurl.classifying.category_model import CategoryModel
from greekurl.classifying.clues import ClueKinds, url_clues
from greekurl.classifying.features import Features
from greekurl.classifying.verdicts import Finding, Verdict
from greekurl.errors import UrlError
from greekurl.extraction.extractor import Extractor

MOST_EVIDENCE = cython.declare(cython.int, 5)
LEAST_EVIDENCE = cython.declare(cython.double, 0.1)  # in log odds, for a word to be named
LEAST_SCORE_SHOWN = cython.declare(cython.double, 0.005)
MOST_REMEMBERED = cython.declare(cython.int, 200_000)
DOUBLE = cython.declare(cython.int, cython.sizeof(cython.double))


@cython.cfunc
@cython.inline
def _value(packed: bytes, column: cython.Py_ssize_t) -> cython.double:
    value: cython.double = 0
    if (column + 1) * DOUBLE <= len(packed):
        memcpy(cython.address(value), cython.cast(cython.p_char, packed) + column * DOUBLE, DOUBLE)
    return value


@cython.ccall
def added(held: bytes | None, packed: bytes, scale: cython.double) -> bytes:
    """One vector, if there is one, plus a multiple of another."""
    if held is None and scale == 1:
        return packed
    total = cython.declare(vector[cython.double])
    total.resize(len(packed) // DOUBLE)
    column: cython.Py_ssize_t
    for column in range(len(packed) // DOUBLE):
        total[column] = scale * _value(packed, column) + (0 if held is None else _value(held, column))
    return cython.cast(cython.p_char, total.data())[: total.size() * DOUBLE]


@cython.final
@cython.cclass
class Scorer:
    model = cython.declare(object, visibility="readonly")
    extractor = cython.declare(object, visibility="readonly")
    _features = cython.declare(object)
    _kinds = cython.declare(object)
    _threshold = cython.declare(cython.double)
    _bias = cython.declare(vector[cython.double])
    _categories = cython.declare(list)
    _weights = cython.declare(dict)
    _vectors = cython.declare(dict)

    def __init__(self, model: CategoryModel, extractor: Extractor, threshold: Any = None) -> None:
        self.model, self.extractor = model, extractor
        self._features = Features(model.vocabulary, extractor.keyword_filter)
        self._kinds = ClueKinds(self._features.has_pairs, model.version == 1)
        self._threshold = model.threshold if threshold is None else threshold
        self._bias, self._categories = model.bias, model.categories
        self._weights = {name: array("d", row).tobytes() for name, row in model.weights.items()}
        self._vectors = {}

    @cython.cfunc
    def _vector(self, clue: Any) -> bytes:
        """Empty for a clue that says nothing."""
        scale: cython.double = self.model.parts.get("path" if clue.part == "section" else clue.part, 0)
        total: bytes = b""
        value: cython.double
        if scale:
            for name, value in self._features.of(clue):
                row = self._weights.get(name)
                if row is not None:
                    total = added(total or None, row, scale * value)
        if len(self._vectors) >= MOST_REMEMBERED:
            self._vectors.clear()
        self._vectors[clue] = total
        return total

    @cython.cfunc
    def _weigh(self, url: Any, in_host: dict[str, bytes], elsewhere: dict[str, bytes]) -> Any:
        split = self.extractor.split(url)
        share: cython.double
        for clue, share in url_clues(self.extractor, split, self._kinds):
            packed = self._vectors.get(clue)
            if packed is None:
                packed = self._vector(clue)
            if packed:
                words: dict[str, bytes] = in_host if clue.part == "host" else elsewhere
                words[clue.text] = added(words.get(clue.text), packed, share)
        return split

    def classify(self, url: Any) -> Verdict:
        in_host: dict[str, bytes] = {}
        elsewhere: dict[str, bytes] = {}
        self._weigh(url, in_host, elsewhere)
        return self.verdict(url, [*in_host.items(), *elsewhere.items()])

    def findings(self, urls: Iterable[str]) -> Iterator[Any]:
        """Each URL's `Finding`, or a `Verdict` that says why it was refused."""
        for url in urls:
            in_host: dict[str, bytes] = {}
            elsewhere: dict[str, bytes] = {}
            try:
                yield Finding(self._weigh(url, in_host, elsewhere).site, in_host, elsewhere)
            except UrlError as error:
                yield Verdict(url if isinstance(url, str) else "", error=str(error))

    @cython.ccall
    def verdict(self, url: Any, words: list[Any]) -> Any:
        odds = cython.declare(vector[cython.double], self._bias)
        size: cython.Py_ssize_t = odds.size()
        best: cython.Py_ssize_t = 0
        column: cython.Py_ssize_t
        for _, packed in words:
            for column in range(size):
                odds[column] += _value(packed, column)
        for column in range(size):
            best = column if odds[column] > odds[best] else best
        top: cython.double = odds[best]
        whole: cython.double = 0
        for column in range(size):
            odds[column] = exp(odds[column] - top)
            whole += odds[column]
        scores = {}
        while True:
            likeliest: cython.Py_ssize_t = 0
            for column in range(size):
                likeliest = column if odds[column] > odds[likeliest] else likeliest
            if odds[likeliest] < min(LEAST_SCORE_SHOWN * whole, 1):
                break
            scores[self._categories[likeliest]] = floor(1000 * odds[likeliest] / whole + 0.5) / 1000
            odds[likeliest] = 0
        support = [(-_value(packed, best), word) for word, packed in words if word and _value(packed, best) >= LEAST_EVIDENCE]
        support.sort()
        category = self._categories[best] if support and 1 / whole >= self._threshold else None
        return Verdict(url, category, scores, tuple({word: None for _, word in support[:MOST_EVIDENCE]}))
