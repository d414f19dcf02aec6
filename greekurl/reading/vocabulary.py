"""What an edge is called: its spelling, lemma, language and kind."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.greekurl.reading.arrays import Arrays
from cython.cimports.greekurl.reading.structs import (
    ACRONYM,
    ENGLISH_WORD,
    IRREGULAR,
    LETTERS,
    LONGEST_GUESS,
    NAME,
    EdgePointer,
    WordRecord,
    low_bits,
)
from cython.cimports.libc.stdint import int32_t, uint32_t

from greekurl.reading.letters import (
    ACCENTED,
    GREEK_LETTERS,
    LATIN_LETTERS,
    UNACCENTED,
    accent_index,
    final_sigma,
    fold,
    is_greek,
)

MOST_REMEMBERED = cython.declare(cython.int, 100_000)
SURNAME_ENDINGS = tuple(
    stem + ending
    for stems, endings in (
        (("ιδ", "ιαδ", "ακ", "ελλ"), ("ησ", "η", "ου")),
        (("οπουλ", "ατ", "ακ"), ("οσ", "ου")),
        (("ογλ",), ("ου",)),
    )
    for stem in stems
    for ending in endings
)
_LATIN = cython.declare(str, LATIN_LETTERS)
_GREEK = cython.declare(str, GREEK_LETTERS)
_STRESSED = cython.declare(str, GREEK_LETTERS.translate(str.maketrans(UNACCENTED, ACCENTED)))


@cython.final
@cython.no_gc
@cython.cclass
class Naming:
    """Not a tuple, because a run makes so many that they would keep the garbage collector busy."""


@cython.cfunc
def named(text: str, lang: str, lemma: str, kind: str, guessed: cython.bint, expansion: Any) -> Naming:
    naming: Naming = Naming.__new__(Naming)
    naming.text, naming.lang, naming.lemma, naming.kind = text, lang, lemma, kind
    naming.guessed, naming.expansion = guessed, expansion
    return naming


@cython.cfunc
def _spelled(edge: EdgePointer, accent: cython.int) -> str:
    """The word whose trie key the edge holds, as `letters.with_accent` spells it. That is quicker than to look it up."""
    text = cython.declare(uint32_t[25])
    length: cython.int = min(edge.length, LONGEST_GUESS)
    at: cython.int
    for at in range(length):
        letter: cython.int = edge.letters[at] % LETTERS
        char: cython.Py_UCS4 = (
            _LATIN[letter] if edge.kind == ENGLISH_WORD else _STRESSED[letter] if at == accent else _GREEK[letter]
        )
        if at == accent + 1 and at > 0 and char in "ϊϋ" and _GREEK[edge.letters[accent] % LETTERS] in "αεου":
            char = "ι" if char == "ϊ" else "υ"
        if at == length - 1 and char == "σ":
            char = "ς"
        text[at] = char
    return PyUnicode_FromKindAndData(4, text, length)


@cython.final
@cython.cclass
class Vocabulary:
    """`user` is a `UserWords`, or None."""

    def __init__(self, model: Any, user: Any) -> None:
        self.model, self.user = model, user
        self.arrays: Arrays = model.arrays
        self.expansions, self.form_at = model.expansions, model.words.restore_key
        self.remembered, self.lemmas = {}, {}

    @cython.cfunc
    def _remember(self, key: Any, naming: Naming) -> Naming:
        if len(self.remembered) >= MOST_REMEMBERED:
            self.remembered.clear()
            self.lemmas.clear()
        self.remembered[key] = naming
        return naming

    @cython.cfunc
    def of_edge(self, edge: EdgePointer) -> Naming:
        """The naming of an edge that is a word of the lexicon."""
        naming = self.remembered.get(edge.word)
        if naming is not None:
            return naming
        if not edge.length or edge.traits & IRREGULAR or edge.word >= self.arrays.word_total:
            return self.known(edge.word)
        return self._name(edge.word, _spelled(edge, cython.cast(cython.int, self.arrays.record(edge.word).lemma >> 24) - 1))

    @cython.ccall
    def known(self, place: int32_t) -> Naming:
        if self.user is None or place < self.arrays.word_total:
            return self.remembered.get(place) or self._name(place, self.model.form(place))
        text, lemma = self.user.word(place)
        kind = "acronym" if text.isupper() else "name" if text.istitle() else "word"
        return self._remember(place, named(text, "en" if text.isascii() else "el", lemma, kind, False, self.expansions.get(text)))

    @cython.cfunc
    def _name(self, place: int32_t, form: str) -> Naming:
        record: WordRecord = self.arrays.record(place)
        lemma_place: int32_t = low_bits(record.lemma) ^ place
        lemma = form if lemma_place == place else self.lemmas.get(lemma_place)
        if lemma is None:
            lemma = self.form_at(lemma_place) if lemma_place < self.arrays.word_total else self.model.form(lemma_place)
        self.lemmas[lemma_place] = lemma
        language = "en" if form.isascii() else "el"
        if record.traits & ACRONYM:
            return self._remember(
                place, named(form.upper(), language, lemma, "acronym", False, self.expansions.get(form.upper()))
            )
        if record.traits & NAME:
            return self._remember(place, named(form.capitalize(), language, lemma, "name", False, None))
        return self._remember(place, named(form, language, lemma, "word", False, None))

    @cython.cfunc
    def guess(self, letters: bytes, acronym: cython.bint, from_stem: cython.bint, source: str) -> Naming:
        key = (letters, acronym, from_stem, source)
        return self.remembered.get(key) or self._remember(key, self._guess(letters, acronym, from_stem, source))

    def _guess(self, letters: bytes, acronym: bool, from_stem: bool, source: str) -> Naming:
        """A Greek word outside the lexicon. With no known stem, or with a surname's ending, it is taken for a name."""
        key = "".join([_GREEK[letter % LETTERS] for letter in letters])
        if acronym:
            return named(fold(key).upper(), "el", final_sigma(fold(key)), "acronym", True, None)
        word = source if is_greek(source) and accent_index(source) >= 0 else self.model.spell_guess(key)
        if from_stem and not key.endswith(SURNAME_ENDINGS):
            return named(word, "el", word, "word", True, None)
        return named(word.capitalize(), "el", word, "name", True, None)
