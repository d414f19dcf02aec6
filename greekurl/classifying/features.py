"""A URL's features. All are folded.

`=λεμμα` is a word; `προθ*` its first letters; `@group` a vocabulary's group that holds it; `/λεξη` a word that is
a whole path segment; `.gov.gr` the host's suffix.
"""

from typing import Any

import cython

from greekurl.classifying.category_model import Vocabulary
from greekurl.classifying.clues import Clue
from greekurl.reading.keywords import KeywordFilter
from greekurl.text.letters import fold

PREFIX_SIZES = (4, 6)
SHORTEST_STEM = cython.declare(cython.int, 2)
SHORTEST_INNER_STEM = cython.declare(cython.int, 4)
INNER_STRENGTH = 0.7  # a stem inside a word may be there by chance
LONGEST_WORD = cython.declare(cython.int, 40)


@cython.final
@cython.cclass
class Features:
    has_pairs = cython.declare(cython.bint, visibility="readonly")
    _vocabulary = cython.declare(dict)
    _stems = cython.declare(dict)
    _beginnings = cython.declare(set)
    _filter = cython.declare(object)

    def __init__(self, vocabulary: Vocabulary, keyword_filter: KeywordFilter) -> None:
        self._vocabulary, self._filter = vocabulary, keyword_filter
        self._stems = {entry[:-1]: groups for entry, groups in vocabulary.items() if entry.endswith("*")}
        self._beginnings = {entry[:SHORTEST_INNER_STEM] for entry in vocabulary}
        self.has_pairs = any(" " in entry for entry in vocabulary)

    @cython.cfunc
    def _stem_groups(self, word: str) -> Any:
        size: cython.Py_ssize_t
        for size in range(len(word) if word[:SHORTEST_INNER_STEM] in self._beginnings else SHORTEST_INNER_STEM - 1, 0, -1):
            groups = self._stems.get(word[:size])
            if groups and size >= SHORTEST_STEM:
                return groups
        return None

    @cython.cfunc
    def _inner_groups(self, word: str, is_new: cython.bint) -> Any:
        """Whole words count too inside a word that the lexicon lacks, which is often a compound."""
        start: cython.Py_ssize_t
        size: cython.Py_ssize_t
        longest: cython.Py_ssize_t = SHORTEST_INNER_STEM - 1
        found = {}
        for start in range(len(word) - SHORTEST_INNER_STEM + 1):
            if word[start : start + SHORTEST_INNER_STEM] in self._beginnings:
                for size in range(longest + 1, min(len(word) - start + 1, len(word))):
                    part: str = word[start : start + size]
                    groups = self._stems.get(part) or (self._vocabulary.get(part) if is_new else None)
                    if groups:
                        found, longest = groups, size
        return {group: INNER_STRENGTH * strength for group, strength in found.items()}

    def of(self, clue: Clue) -> list[tuple[str, float]]:
        text: str = clue.text
        kind: str = clue.kind
        silent = self._filter.silent_in_host if clue.part == "host" else self._filter.silent
        if len(text) < 2 or kind == "identifier" or text in silent:
            return []
        word: str = fold(text)
        lemma: str = word if clue.lemma == text else fold(clue.lemma)
        groups = self._vocabulary.get(word) or self._vocabulary.get(lemma)
        if not groups and kind != "suffix" and kind != "pair" and len(word) <= LONGEST_WORD:
            groups = self._stem_groups(word) or self._stem_groups(lemma) or self._inner_groups(word, kind in ("guess", "unknown"))
        features = [("@" + group, strength) for group, strength in groups.items()] if groups else []
        if kind == "suffix":
            features.append((word, 1.0))
        elif kind not in ("number", "quantity", "pair"):
            features.append(("=" + lemma, 1.0))
            features += [(word[:size] + "*", 0.5) for size in PREFIX_SIZES if len(word) > size]
            if clue.part == "section":
                features.append(("/" + word, 1.0))
        return features
