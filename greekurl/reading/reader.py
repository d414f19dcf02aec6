"""Read phrases: tokens, then the memo or the search, then the lattice."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUCS4
from cython.cimports.greekurl.lattice.lattice import Lattice
from cython.cimports.greekurl.lattice.surroundings import infer_surroundings
from cython.cimports.greekurl.model.layout import BOUNDARY, GLUED, SLUG, TEXT
from cython.cimports.greekurl.reading.picks import Stretch, StretchesPointer
from cython.cimports.greekurl.reading.solution import Solution
from cython.cimports.greekurl.reading.tokens import LETTERS_PIECE, TextPointer, find_pieces
from cython.cimports.greekurl.reading.vocabulary import Vocabulary
from cython.cimports.greekurl.search.memo import Held, Memo
from cython.cimports.greekurl.search.search import Search
from cython.cimports.greekurl.text.keys import symbol_of

from greekurl.text.keys import token_of
from greekurl.text.phrase import Phrase

SHORTEST_CUT_SLUG = cython.declare(cython.int, 40)
LONGEST_TOKEN = cython.declare(cython.int, 60_000)  # an edge's ends are 16-bit
KEY_PREFIXES = (" ", "", "'")  # by setting, before a token in a stored memo


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note(
    stretches: StretchesPointer, phrase: cython.int, start: cython.int, end: cython.int, is_searched: cython.bint
) -> cython.void:
    stretch = cython.declare(Stretch)
    stretch.phrase, stretch.start, stretch.end, stretch.is_searched = phrase, start, end, is_searched
    stretches.push_back(stretch)


def setting_of(part: str) -> cython.int:
    return GLUED if part == "host" else TEXT if part == "text" else SLUG


@cython.final
@cython.cclass
class Reader:
    """Holds scratch space, so each thread needs its own. `store` keeps entries between runs, and has `get` and `put`."""

    def __init__(self, model: Any, user: Any = None, memo: Memo | None = None, store: Any = None) -> None:
        self.arrays, self.search, self.vocabulary = model.arrays, Search(model, user), Vocabulary(model, user)
        self.memo, self.has_memo = memo, memo is not None
        self.store, self.has_store = store, store is not None

    def _stored_key(self) -> str:
        return KEY_PREFIXES[self.key[0]] + token_of(self.key.data()[1 : self.key.size()])

    def _fetch_stored(self) -> cython.bint:
        stored = self.store.get(self._stored_key())
        if stored:
            self.entry = stored
        return bool(stored)

    def _store_entry(self) -> cython.int:
        self.store.put(self._stored_key(), self.entry.data()[: self.entry.size()])
        return 0

    def _find_entry(self, held: cython.pointer[Held]) -> cython.int:
        held.size = 0
        if self.has_memo:
            held[0] = self.memo.recall(self.key.data(), self.key.size(), cython.address(self.entry))
        is_known: cython.bint = held.size != 0
        if not is_known and self.has_store:
            with cython.gil:
                is_known = self._fetch_stored()
        self.memo_hits += is_known
        if not is_known:
            self.searches += 1
            self.search.find(self.key.data() + 1, self.key.size() - 1, self.key[0], cython.address(self.entry))
            if self.has_store:
                with cython.gil:
                    self._store_entry()
        if not held.size:
            held.at, held.size = self.entry.data(), self.entry.size()
            if self.has_memo:
                self.memo.keep(self.key.data(), self.key.size(), cython.address(self.entry))
        return 0

    def begin(self, lattice: Lattice, stretches: StretchesPointer, greek: cython.float) -> None:
        self.memo_hits = self.searches = 0
        lattice.reset(greek)
        stretches.clear()
        _note(stretches, -1, 0, 0, False)

    def add_phrase(
        self,
        lattice: Lattice,
        stretches: StretchesPointer,
        text: TextPointer,
        size: cython.int,
        setting: cython.int,
        number: cython.int,
    ) -> cython.int:
        held = cython.declare(Held)
        find_pieces(text, size, self.arrays.words, cython.address(self.pieces))
        for piece in self.pieces:
            length: cython.int = min(piece.end - piece.start, LONGEST_TOKEN)
            if piece.kind == LETTERS_PIECE:
                self.key.resize(length + 1)
                self.key[0] = setting
                for at in range(length):
                    self.key[at + 1] = symbol_of(text[piece.start + at])
                self._find_entry(cython.address(held))
                may_be_cut: cython.bint = setting == SLUG and piece.end == size >= SHORTEST_CUT_SLUG and self.pieces.size() > 2
                lattice.add_token(held.at, held.size, length, setting, may_be_cut)
            else:
                lattice.add_plain(piece.kind, length, setting)
            _note(stretches, number, piece.start, piece.end, piece.kind == LETTERS_PIECE)
        if not self.pieces.empty():
            lattice.add_plain(BOUNDARY, 1, setting)
            _note(stretches, -1, 0, 0, False)
        return 0

    def finish(self, lattice: Lattice, only_likely_language: cython.bint) -> None:
        infer_surroundings(lattice)
        if only_likely_language and lattice.greek < 0:
            lattice.bar_greek()
        lattice.find_best(self.arrays.weights.data(), self.arrays.beams.arc_beam)

    def _blank(self, phrases: list[Any]) -> Solution:
        solution: Solution = Solution.__new__(Solution)
        solution.lattice, solution.vocabulary, solution.phrases = Lattice(self.arrays), self.vocabulary, phrases
        solution.stretches.reserve(24)
        return solution

    def solve(self, phrases: list[Any], greek: cython.float, only_likely_language: cython.bint = True) -> Solution:
        """`greek` is the log odds that the text is Greek, before it is read. If it seems not to be, it gets no Greek words."""
        solution: Solution = self._blank(phrases)
        self.begin(solution.lattice, cython.address(solution.stretches), greek)
        number: cython.int
        for number, phrase in enumerate(phrases):
            text: str = phrase.text
            self.text.resize(len(text) + 1)
            PyUnicode_AsUCS4(text, cython.cast(cython.pointer[cython.Py_UCS4], self.text.data()), len(text) + 1, False)
            setting: cython.int = setting_of(phrase.part)
            self.add_phrase(solution.lattice, cython.address(solution.stretches), self.text.data(), len(text), setting, number)
        self.finish(solution.lattice, only_likely_language)
        solution.lattice.sum_paths()
        solution.memo_hits, solution.searches = self.memo_hits, self.searches
        return solution

    def solve_entries(self, tokens: list[tuple[str, bytes]], setting: cython.int = GLUED) -> Solution:
        """One phrase of tokens whose entries are given."""
        solution: Solution = self._blank([Phrase("text", " ".join([token for token, _ in tokens]), 0)])
        self.begin(solution.lattice, cython.address(solution.stretches), 0)
        start: cython.int = 0
        entry: bytes
        for token, entry in tokens:
            solution.lattice.add_token(entry, len(entry), min(len(token), LONGEST_TOKEN), setting, False)
            _note(cython.address(solution.stretches), 0, start, start + len(token), True)
            start += len(token) + 1
        solution.lattice.add_plain(BOUNDARY, 1, setting)
        _note(cython.address(solution.stretches), -1, 0, 0, False)
        self.finish(solution.lattice, False)
        solution.lattice.sum_paths()
        return solution
