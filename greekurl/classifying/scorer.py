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
from greekurl.classifying.directory import look_up
from greekurl.classifying.features import Features
from greekurl.classifying.flags import flags_of, may_flag, verdict_rules
from greekurl.classifying.institutions import Institutions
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
    _directory = cython.declare(dict)
    _iab = cython.declare(dict)
    _kinds = cython.declare(object)
    _threshold = cython.declare(cython.double)
    _bias = cython.declare(vector[cython.double])
    _categories = cython.declare(list)
    _vectors = cython.declare(dict)

    def __init__(
        self, model: CategoryModel, extractor: Extractor, threshold: Any, directory: dict[str, str], iab: dict[str, Any]
    ) -> None:
        self._directory, self._iab = directory, iab
        self.model, self.extractor = model, extractor
        self._features = Features(model.vocabulary, extractor.keyword_filter, model.version == 1)
        institutions = Institutions(extractor, model.vocabulary) if "#a place" in model.weights else None
        self._kinds = ClueKinds(self._features.has_pairs, model.version == 1, institutions, "#news" in model.weights)
        self._threshold = model.threshold if threshold is None else threshold
        self._bias, self._categories = model.bias, model.categories
        self._vectors = {}

    @cython.cfunc
    def _meaning(self, clue: Any) -> tuple[bytes, bool]:
        """A clue's vector, which is empty if it says nothing, and whether it may raise a flag."""
        scale: cython.double = self.model.parts.get("path" if clue.part == "section" else clue.part, 0)
        total: bytes = b""
        value: cython.double
        if scale:
            for name, value in self._features.of(clue):
                row = self.model.weights.get(name)
                if row is not None:
                    total = added(total or None, array("d", row).tobytes(), scale * value)
        if len(self._vectors) >= MOST_REMEMBERED:
            self._vectors.clear()
        meaning = self._vectors[clue] = (total, may_flag(clue))
        return meaning

    @cython.ccall
    def finding(self, url: Any) -> Any:
        split = self.extractor.split(url)
        in_host: dict[str, bytes] = {}
        elsewhere: dict[str, bytes] = {}
        is_suspect: cython.bint = False
        share: cython.double
        clues = url_clues(self.extractor, split, self._kinds)
        for clue, share in clues:
            packed, suspect = self._vectors.get(clue) or self._meaning(clue)
            is_suspect |= suspect
            if packed:
                words: dict[str, bytes] = in_host if clue.part == "host" else elsewhere
                words[clue.text] = added(words.get(clue.text), packed, share)
        known = look_up(self._directory, split.host) if self._directory else None
        return Finding(split.site, in_host, elsewhere, flags_of(clues) if is_suspect else (), known)

    def classify(self, url: Any) -> Verdict:
        found = self.finding(url)
        return self.verdict(url, [*found.in_host.items(), *found.elsewhere.items()], found.flags, found.known)

    def findings(self, urls: Iterable[str]) -> Iterator[Any]:
        """Each URL's `Finding`, or a `Verdict` that says why it was refused."""
        for url in urls:
            try:
                yield self.finding(url)
            except UrlError as error:
                yield Verdict(url if isinstance(url, str) else "", error=str(error))

    @cython.ccall
    def verdict(self, url: Any, words: list[Any], flags: Any, known: Any) -> Any:
        if known is not None:
            flags = tuple(
                [name for name, rule in verdict_rules().flags.items() if name in flags or rule.category == known.category]
            )
            return Verdict(
                url,
                known.category,
                {known.category: 1.0},
                (known.host,),
                None,
                self._iab.get(known.category, ()),
                flags,
                "directory",
            )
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
        return Verdict(
            url,
            category,
            scores,
            tuple({word: None for _, word in support[:MOST_EVIDENCE]}),
            None,
            self._iab.get(category, ()),
            flags,
        )
