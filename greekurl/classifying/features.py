"""A URL's features: their rows in a table for scoring, or their names for fitting. All are folded.

`=λεμμα` is a word; `προθ*` its first letters; `@group` a vocabulary's group that holds it; `/λεξη` a word that is
a whole path segment; `.gov.gr` the host's suffix; `#shape` the shape or subject of the whole.
"""

import cython
from cython.cimports.greekurl.classifying.clues import Clue
from cython.cimports.greekurl.classifying.table import BEGINNING, BEGINNING_SIZE, ENTRY, FEATURE, CategoryTable, mark_for
from cython.cimports.greekurl.model.layout import cell
from cython.cimports.greekurl.model.machine import greekurl_prefetch
from cython.cimports.greekurl.reading.keywords import KeywordFilter
from cython.cimports.greekurl.text.characters import LettersPointer, TextPointer, load_text, mixed, mixed_text, text_of
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy

PREFIX_SIZES = cython.declare(cython.int[2], [4, 6])
SHORTEST_STEM = cython.declare(cython.int, 2)
SHORTEST_INNER_STEM = cython.declare(cython.int, 4)
SHORTEST_HEAD = cython.declare(cython.int, 5)
SHORTEST_REST = cython.declare(cython.int, 3)
LONGEST_STEMMED = cython.declare(cython.int, 40)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mark(kind: cython.int, before: uint32_t, letters: TextPointer, size: cython.Py_ssize_t, after: uint32_t) -> uint64_t:
    """Of some letters between two signs. A sign of 0 is none."""
    mark: uint64_t = mixed_text(mixed(mark_for(kind), before) if before else mark_for(kind), letters, size)
    return mixed(mark, after) if after else mark


@cython.final
@cython.cclass
class Features:
    """Holds scratch space, but never lets go of the GIL."""

    def __init__(self, table: CategoryTable, keyword_filter: KeywordFilter) -> None:
        self.table, self.filter = table, keyword_filter

    def _entry(self, before: uint32_t, letters: TextPointer, size: cython.Py_ssize_t, after: uint32_t) -> uint32_t:
        return self.table.number(_mark(ENTRY, before, letters, size, after))

    def _stem_entry(self, word: LettersPointer) -> uint32_t:
        """The longest stem that begins it."""
        longest: cython.int = min(word.size(), BEGINNING_SIZE)
        if longest == BEGINNING_SIZE and self.table.number(_mark(BEGINNING, 0, word.data(), longest, 0)):
            longest = min(word.size(), LONGEST_STEMMED)
        for size in range(longest, SHORTEST_STEM - 1, -1):
            if entry := self._entry(0, word.data(), size, ord("*")):
                return entry
        return 0

    def _part_entry(self) -> uint32_t:
        """A compound means what its last part does, or failing that its first. What is left must be a stem too."""
        length: cython.int = self.word.size()
        for size in range(length - SHORTEST_REST, SHORTEST_INNER_STEM - 1, -1):
            if entry := self._entry(ord("+"), self.word.data() + length - size, size, 0):
                return entry
        for size in range(length - 1, SHORTEST_INNER_STEM - 1, -1):
            if entry := self._entry(0, self.word.data(), size, ord("+")):
                return entry
        return 0

    def _head_entry(self) -> uint32_t:
        """Failing those, a Greek word means the longest word that ends it after a linking vowel or a prefix."""
        length: cython.int = self.lemma.size()
        for start in range(SHORTEST_REST, length - SHORTEST_HEAD + 1):
            link: cython.Py_UCS4 = self.lemma[start - 1]
            if link in "οαιρ" and (entry := self._entry(0, self.lemma.data() + start, length - start, 0)):
                return entry
        return 0

    def _note(
        self, before: uint32_t, letters: TextPointer, size: cython.Py_ssize_t, after: uint32_t, value: cython.float
    ) -> cython.int:
        if self.named is not None:
            self.named.append(((chr(before) + text_of(letters, size) + chr(after)).strip("\0"), value))
            return 0
        feature = cython.declare(Feature)
        feature.row, feature.value = self.table.number(_mark(FEATURE, before, letters, size, after)), value
        if feature.row:
            greekurl_prefetch(self.table.row(feature.row))
            self.found.push_back(feature)
        return 0

    def _note_groups(self, entry: uint32_t) -> cython.int:
        feature = cython.declare(Feature)
        for index in range(min(cell(self.table.memberships, entry), len(self.table.groups))):
            strength: uint32_t = cell(self.table.memberships, entry + 2 + 2 * index)
            feature.row = cell(self.table.memberships, entry + 1 + 2 * index)
            memcpy(cython.address(feature.value), cython.address(strength), cython.sizeof(strength))
            self.found.push_back(feature)
            if self.named is not None:
                self.named.append(("@" + self.table.groups[feature.row - 1], feature.value))
        return 0

    def find(self, clue: Clue) -> cython.int:
        kind: str = clue.kind
        self.found.clear()
        if kind == "shape" or kind == "quantity":
            load_text(cython.address(self.lemma), clue.lemma if kind == "shape" else kind)
            return self._note(ord("#"), self.lemma.data(), self.lemma.size(), 0, 1)
        if kind == "clipping":
            return self._note_groups(self.table.number_of(ENTRY, clue.lemma))
        if len(clue.text) < 2 or clue.text in (self.filter.silent_in_host if clue.part == "host" else self.filter.silent):
            return 0
        load_text(cython.address(self.word), clue.folded)
        load_text(cython.address(self.lemma), clue.folded_lemma)
        word: TextPointer = self.word.data()
        length: cython.int = self.word.size()
        self.table.expect(_mark(FEATURE, ord("="), self.lemma.data(), self.lemma.size(), 0))
        entry: uint32_t = self._entry(0, word, length, 0) or self._entry(0, self.lemma.data(), self.lemma.size(), 0)
        if not entry and kind != "suffix" and kind != "phrase" and length <= LONGEST_STEMMED:
            entry = self._stem_entry(cython.address(self.word)) or self._stem_entry(cython.address(self.lemma))
            if not entry and (kind == "guess" or kind == "unknown"):
                entry = self._part_entry() or self._head_entry()
        self._note_groups(entry)
        if kind == "suffix":
            self._note(0, word, length, 0, 1)
        elif kind != "number" and kind != "phrase":
            self._note(ord("="), self.lemma.data(), self.lemma.size(), 0, 1)
            for size in PREFIX_SIZES:
                if length > size:
                    self._note(0, word, size, ord("*"), 0.5)
            if clue.part == "section":
                self._note(ord("/"), word, length, 0, 1)
        return 0

    def of(self, clue: Clue) -> list[tuple[str, float]]:
        """By name, whether or not the table has their weights."""
        named = self.named = []
        self.find(clue)
        self.named = None  # type: ignore[assignment]
        return named
