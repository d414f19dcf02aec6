"""Name edges, and cache the names."""

from typing import Any

import cython
from cython.cimports.greekurl.model.layout import (
    ACRONYM,
    ACRONYM_GUESS,
    COMPOUND,
    GREEK_GUESS,
    IDENTIFIER,
    LATIN_WORD,
    NAME,
    NUMBER,
    QUANTITY,
    STEM,
    USERS_OWN,
    EdgePointer,
)
from cython.cimports.greekurl.model.lexicon import in_case
from cython.cimports.greekurl.reading.hash_cache import HashCache
from cython.cimports.greekurl.reading.naming import Naming, named
from cython.cimports.greekurl.text.characters import FIRST_HASH, TextPointer, mixed, mixed_text, text_of
from cython.cimports.greekurl.text.keys import spelled
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

from greekurl.model.coinages import Coiner
from greekurl.text.letters import accent_index, final_sigma, fold, is_greek

MOST_CACHED = cython.declare(cython.int, 100_000)


def digest_of_edge(edge: EdgePointer) -> uint64_t:
    """A hash of all that a naming depends on."""
    grown: uint64_t = edge.marks & (STEM | COMPOUND)
    digest: uint64_t = mixed(
        mixed(FIRST_HASH, edge.word.lemmas), edge.word.traits | edge.word.accent << 16 | edge.kind << 24 | grown << 26
    )
    at: cython.int = 0
    eight: uint64_t
    while at + 8 <= edge.length:
        memcpy(cython.address(eight), edge.letters + at, 8)
        digest, at = mixed(digest, eight), at + 8
    eight = edge.length
    while at < edge.length:
        eight, at = eight << 8 | edge.letters[at], at + 1
    return mixed(digest, eight)


@cython.final
@cython.cclass
class Vocabulary:
    """`user` is a `UserWords`, or None."""

    def __init__(self, model: Any, user: Any) -> None:
        self.coiner, self.own_words = Coiner(model), user.own_words if user else []
        self.expansions, self.lexicon = model.expansions, model.lexicon
        self.namings, self.lexemes = HashCache(), HashCache()

    def tidy(self) -> cython.int:
        """A naming stays at least until this is called."""
        if self.load >= MOST_CACHED:
            self.namings.clear()
            self.load = 0
        if 2 * len(self.lexemes.items) >= MOST_CACHED:
            self.lexemes.clear()
        return 0

    def _cached(self, digest: uint64_t, naming: Naming) -> Naming:
        self.load += 1 + len(naming.text) // 32
        self.namings.put(digest, naming)
        return naming

    def of_edge(self, edge: EdgePointer) -> Naming:
        """Of a word of the lexicon, or a Greek guess."""
        return self.of_digest(edge, digest_of_edge(edge))

    def of_digest(self, edge: EdgePointer, digest: uint64_t) -> Naming:
        if (held := self.namings.get(digest)) is not None:
            return cython.cast(Naming, held)
        return self._cached(digest, self._known(edge) if edge.kind <= LATIN_WORD else self._guess(edge, ""))

    def of_source(self, edge: EdgePointer, digest: uint64_t, letters: TextPointer) -> Naming:
        """Of what stays as it is written. In a Greek guess, that is the accent that the writer gave."""
        size: cython.int = edge.end - edge.start
        source: str
        if edge.kind == IDENTIFIER or edge.kind == NUMBER:
            source = text_of(letters, size)
            return named(source, "und", source, "number" if edge.kind == NUMBER else "identifier")
        digest = mixed_text(digest, letters, size)
        if (held := self.namings.get(digest)) is not None:
            return cython.cast(Naming, held)
        source = text_of(letters, size).lower()
        if edge.kind == GREEK_GUESS:
            return self._cached(digest, self._guess(edge, source if is_greek(source) and accent_index(source) >= 0 else ""))
        if edge.kind == QUANTITY and (ordinal := self.coiner.ordinal(source)):
            return self._cached(digest, named(ordinal, "el", ordinal, "number"))
        if edge.kind == QUANTITY and (numeral := self.coiner.numeral_word(source)):
            return self._cached(digest, named(numeral.text, "el", numeral.lemma, "word"))
        return self._cached(digest, named(source, "und", source, "quantity" if edge.kind == QUANTITY else "unknown"))

    def _known(self, edge: EdgePointer) -> Naming:
        traits, latin = edge.word.traits, edge.kind == LATIN_WORD
        kind = "acronym" if traits & ACRONYM else "name" if traits & NAME else "word"
        naming: Naming
        if traits & USERS_OWN:
            text: str = self.own_words[edge.word.lemmas] if edge.word.lemmas < len(self.own_words) else ""
            naming = named(text, "en" if latin else "el", text.lower(), kind)
        else:
            form: str = self.lexicon.form(cython.address(edge.word), edge.letters, edge.length, latin)
            text = in_case(form, traits)
            naming = named(text, "en" if latin else "el", form, kind)
            naming.lexicon, naming.row = self.lexicon, edge.word.lemmas
        naming.expansion = self.expansions.get(text) if traits & ACRONYM else None
        return naming

    def _guess(self, edge: EdgePointer, written: str) -> Naming:
        key = spelled(edge.letters, edge.length, -1, False).replace("ς", "σ")
        naming: Naming
        if edge.kind == ACRONYM_GUESS:
            naming = named(fold(key).upper(), "el", final_sigma(fold(key)), "acronym")
        else:
            grown = edge.marks & STEM != 0, edge.marks & COMPOUND != 0
            word, lemma, is_name = self.coiner.name(key) if edge.word.traits & NAME else self.coiner.guess(key, *grown)
            if written and written != word:
                word = lemma = written
            naming = named(word.capitalize() if is_name else word, "el", lemma, "name" if is_name else "word")
        naming.guessed = True
        return naming
