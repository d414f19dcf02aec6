"""Read phrases: tokens, then the memo or the search, then the lattice, then words."""

from typing import Any

import cython
from cython.cimports.greekurl.reading.lattice import Lattice
from cython.cimports.greekurl.reading.search import Search
from cython.cimports.greekurl.reading.structs import (
    ACRONYM_GUESS,
    BOUNDARY,
    COMPOUND,
    CUT,
    ENDING_NUMBER,
    GLUED,
    GREEK_GUESS,
    IDENTIFIER,
    NUMBER,
    SHARED,
    SLUG,
    STEM,
    TEXT,
    EdgePointer,
)
from cython.cimports.greekurl.reading.tokens import DIGITS_PIECE, LETTERS_PIECE, Piece, find_pieces
from cython.cimports.greekurl.reading.vocabulary import Naming, Vocabulary, named
from cython.cimports.libc.math import exp, floor

from greekurl.reading.memo import Memo
from greekurl.reading.model import Model
from greekurl.reading.phrase import Phrase
from greekurl.reading.results import Word

SLUG_TOKENS = cython.declare(cython.int, 3)  # with this many, a path segment's writer evidently separates words
SHORTEST_CUT_SLUG = cython.declare(cython.int, 40)
LONGEST_TOKEN = cython.declare(cython.int, 60_000)  # an edge's ends are 16-bit


@cython.final
@cython.cclass
class Reader:
    """Holds the last URL's lattice and scratch space, so each thread needs its own."""

    def __init__(self, model: Model, user: Any = None, memo: Memo | None = None) -> None:
        self.search = Search(model.arrays, user)
        self.lattice = Lattice(model.arrays)
        self.vocabulary = Vocabulary(model, user)
        self.known = model.words
        self.hits = self.searches = 0
        self.memo = memo
        self.young = {} if memo is None else memo.young

    @cython.cfunc
    def _edges(self, token: str, spaced: cython.bint) -> bytes:
        if self.memo is not None:
            key: str = token if spaced else " " + token
            edges = self.young.get(key)
            if edges is None:
                edges = self.memo.recall(key)
            if edges is not None:
                self.hits += 1
                return edges
        self.searches += 1
        edges = self.search.edges(token, spaced, False)
        if self.memo is not None:
            self.memo.keep(key, edges)
        return edges

    @cython.cfunc
    def _note_token(self, phrase: Any, origin: cython.int, offset: cython.int, key: str) -> cython.void:
        """`origin` is where the phrase starts in the text, or -1 if only its spans can tell."""
        self.phrases.append(phrase)
        self.keys.append(key)
        self.origins.push_back(origin)
        self.offsets.push_back(offset)

    @cython.cfunc
    def _add_phrase(self, phrase: Any) -> cython.void:
        text: str = phrase.text
        part: str = phrase.part
        find_pieces(text, self.known, cython.address(self.pieces))
        if self.pieces.empty():
            return
        is_small: cython.bint = text == text.lower()
        origin: cython.int = -1 if phrase.spans is not None else phrase.start
        piece: Piece
        lettered: cython.int = 0
        for piece in self.pieces:
            lettered += piece.kind == LETTERS_PIECE
        setting: cython.int = TEXT if part == "text" else SLUG if lettered >= SLUG_TOKENS and part != "host" else GLUED
        for piece in self.pieces:
            token: str = text[piece.start : piece.end]
            size: cython.int = piece.end - piece.start
            if piece.kind == LETTERS_PIECE and size <= LONGEST_TOKEN:
                token = token if is_small else token.lower()
                may_be_cut: cython.bint = setting == SLUG and piece.end == len(text) and piece.end >= SHORTEST_CUT_SLUG
                self.lattice.add_token(self._edges(token, setting != GLUED), size, setting, may_be_cut)
            elif piece.kind == DIGITS_PIECE:
                self.lattice.add_plain(NUMBER, min(size, LONGEST_TOKEN), setting)
                self.lattice.nodes.back().edge.ending = ENDING_NUMBER
            else:
                self.lattice.add_plain(IDENTIFIER, min(size, LONGEST_TOKEN), setting)
            self._note_token(phrase, origin, piece.start, token)
        self.lattice.add_plain(BOUNDARY, 1, setting)
        self._note_token(None, 0, 0, "")

    @cython.cfunc
    def _begin(self, greek_odds: cython.float) -> cython.void:
        self.phrases, self.keys = [], []
        self.origins.clear()
        self.offsets.clear()
        self.lattice.reset(greek_odds)
        self._note_token(None, 0, 0, "")

    def read_edges(self, token: str, edges: bytes) -> None:
        """Solve the lattice of one token's given edges."""
        self._begin(0)
        self.lattice.add_token(edges, min(len(token), LONGEST_TOKEN), GLUED, False)
        self._note_token(Phrase("text", token, 0), 0, 0, token)
        self.lattice.add_plain(BOUNDARY, 1, GLUED)
        self._note_token(None, 0, 0, "")
        self.lattice.solve()

    def solve(self, phrases: list[Any], greek_odds: cython.float) -> None:
        """Find the readings of a text. `greek_odds` is the log odds that the text is Greek, before it is read."""
        self._begin(greek_odds)
        for phrase in phrases:
            self._add_phrase(phrase)
        self.lattice.solve()

    def best_words(self) -> tuple[Word, ...]:
        """Of the text last solved."""
        words = []
        step: cython.int
        for step in range(cython.cast(cython.int, self.lattice.path.size()) - 1, -1, -1):
            place: cython.int = self.lattice.path[step]
            if self.lattice.nodes[place].edge.kind != BOUNDARY:
                words.append(self.word(place, self.lattice.confidence(place)))
        return tuple(words)

    def greek_probability(self) -> float:
        """Of the text last solved."""
        return floor(1000 / (1 + exp(-self.lattice.greek)) + 0.5) / 1000

    @cython.cfunc
    def naming(self, place: cython.int) -> Naming:
        edge: EdgePointer = cython.address(self.lattice.nodes[place].edge)
        if edge.word >= 0:
            return self.vocabulary.of_edge(edge)
        source: str = self.keys[self.lattice.nodes[place].token][edge.start : edge.end]
        if edge.kind == GREEK_GUESS or edge.kind == ACRONYM_GUESS:
            letters: bytes = cython.cast(cython.p_char, edge.letters)[: edge.length]
            return self.vocabulary.guess(letters, edge.kind == ACRONYM_GUESS, edge.marks & (STEM | COMPOUND) != 0, source)
        kind = "number" if edge.kind == NUMBER else "identifier" if edge.kind == IDENTIFIER else "unknown"
        return named(source, "und", source, kind, False, None)

    @cython.cfunc
    def word(self, place: cython.int, confidence: cython.double) -> Any:
        edge: EdgePointer = cython.address(self.lattice.nodes[place].edge)
        token: cython.int = self.lattice.nodes[place].token
        first: cython.int = edge.start - (1 if edge.marks & SHARED and edge.start else 0)
        naming: Naming = self.naming(place)
        start, end = self.span(token, first, edge.end)
        guessed: cython.bint = naming.guessed or edge.marks & CUT != 0
        return Word(
            naming.text,
            start,
            end,
            self.phrases[token].part,
            naming.lang,
            naming.lemma,
            floor(confidence * 1000 + 0.5) / 1000,
            naming.kind,
            guessed,
            naming.expansion,
        )

    @cython.cfunc
    def span(self, token: cython.int, start: cython.int, end: cython.int) -> tuple[cython.int, cython.int]:
        """Where a stretch of a token lies in the original text."""
        start, end = self.offsets[token] + start, self.offsets[token] + end
        if self.origins[token] >= 0:
            return self.origins[token] + start, self.origins[token] + end
        spans = self.phrases[token].spans
        return spans[start][0], spans[end - 1][1]

    @cython.ccall
    def is_lettered(self, token: cython.int) -> cython.bint:
        """Whether a token of the last text was searched for words."""
        return (
            self.keys[token] != ""
            and self.lattice.nodes[self.lattice.tokens[token].first_node].edge.kind != IDENTIFIER
            and not self.keys[token].isdigit()
        )

    def is_spaced(self, token: cython.int) -> bool:
        return self.lattice.tokens.at(token).setting != GLUED
