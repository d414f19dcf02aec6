"""A URL's features. All are folded.

`=λεμμα` is a word; `προθ*` its first letters; `@group` a vocabulary's group that holds it; `/λεξη` a word that is
a whole path segment; `.gov.gr` the host's suffix; `#shape` the shape or subject of the whole.
"""

from typing import Any

import cython

from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.clues import Clue
from greekurl.reading.keywords import KeywordFilter

PREFIX_SIZES = (4, 6)
SHORTEST_STEM = cython.declare(cython.int, 2)
SHORTEST_INNER_STEM = cython.declare(cython.int, 4)
SHORTEST_HEAD = cython.declare(cython.int, 5)
SHORTEST_REST = cython.declare(cython.int, 3)
LONGEST_STEMMED = cython.declare(cython.int, 40)


@cython.final
@cython.cclass
class Features:
    _vocabulary = cython.declare(dict)
    _stems = cython.declare(dict)
    _first_parts = cython.declare(dict)
    _last_parts = cython.declare(dict)
    _beginnings = cython.declare(set)
    _filter = cython.declare(object)

    def __init__(self, vocabulary: Vocabulary, keyword_filter: KeywordFilter) -> None:
        self._first_parts = {entry[:-1]: groups for entry, groups in vocabulary.items() if entry.endswith("+")}
        self._last_parts = {entry[1:]: groups for entry, groups in vocabulary.items() if entry.startswith("+")}
        self._vocabulary, self._filter = vocabulary, keyword_filter
        self._stems = {entry[:-1]: groups for entry, groups in vocabulary.items() if entry.endswith("*")}
        self._beginnings = {entry[:SHORTEST_INNER_STEM] for entry in vocabulary}

    @cython.cfunc
    def _stem_groups(self, word: str) -> Any:
        size: cython.Py_ssize_t
        for size in range(len(word) if word[:SHORTEST_INNER_STEM] in self._beginnings else SHORTEST_INNER_STEM - 1, 0, -1):
            groups = self._stems.get(word[:size])
            if groups and size >= SHORTEST_STEM:
                return groups
        return None

    @cython.cfunc
    def _part_groups(self, word: str) -> Any:
        """A compound means what its last part does, or failing that its first. What is left must be a stem too."""
        size: cython.Py_ssize_t
        for size in range(len(word) - SHORTEST_REST, SHORTEST_INNER_STEM - 1, -1):
            if groups := self._last_parts.get(word[-size:]):
                return groups
        for size in range(len(word) - 1, SHORTEST_INNER_STEM - 1, -1):
            if groups := self._first_parts.get(word[:size]):
                return groups
        return None

    @cython.cfunc
    def _head_groups(self, lemma: str) -> Any:
        """Failing those, a Greek word means the longest word that ends it after a linking vowel or a prefix."""
        start: cython.Py_ssize_t
        for start in range(SHORTEST_REST, 0 if lemma.isascii() else len(lemma) - SHORTEST_HEAD + 1):
            if lemma[start - 1] in "οαιρ" and (groups := self._vocabulary.get(lemma[start:])):
                return groups
        return None

    def of(self, clue: Clue) -> list[tuple[str, float]]:
        text: str = clue.text
        kind: str = clue.kind
        if kind == "shape":
            return [("#" + clue.lemma, 1.0)]
        if kind == "quantity":
            return [("#quantity", 1.0)]
        if kind == "clipping":
            return [("@" + group, strength) for group, strength in self._vocabulary[clue.lemma].items()]
        silent = self._filter.silent_in_host if clue.part == "host" else self._filter.silent
        if len(text) < 2 or text in silent:
            return []
        word: str = clue.folded
        lemma: str = clue.folded_lemma
        groups = self._vocabulary.get(word) or self._vocabulary.get(lemma)
        if not groups and kind != "suffix" and kind != "phrase" and len(word) <= LONGEST_STEMMED:
            is_new = kind in ("guess", "unknown")
            groups = self._stem_groups(word) or self._stem_groups(lemma)
            groups = groups or (self._part_groups(word) or self._head_groups(lemma) if is_new else None)
        features = [("@" + group, strength) for group, strength in groups.items()] if groups else []
        if kind == "suffix":
            features.append((word, 1.0))
        elif kind not in ("number", "phrase"):
            features.append(("=" + lemma, 1.0))
            features += [(word[:size] + "*", 0.5) for size in PREFIX_SIZES if len(word) > size]
            if clue.part == "section":
                features.append(("/" + word, 1.0))
        return features
