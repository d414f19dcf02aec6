"""What an edge is called: its spelling, lemma, language and kind."""

from typing import Any

import cython
from cython.cimports.greekurl.model.layout import ACRONYM, ACRONYM_GUESS, COMPOUND, LATIN_WORD, NAME, STEM, USERS_OWN, EdgePointer
from cython.cimports.greekurl.text.keys import LETTERS, spelled
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy

from greekurl.text.accents import guess_accent
from greekurl.text.letters import GREEK_LETTERS, accent_index, final_sigma, fold, is_greek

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


@cython.final
@cython.no_gc
@cython.cclass
class Naming:
    """Not a tuple, because a run makes so many that they would keep the garbage collector busy."""


def named(text: str, lang: str, lemma: str, kind: str) -> Naming:
    naming: Naming = Naming.__new__(Naming)
    naming.text, naming.lang, naming.lemma, naming.kind = text, lang, lemma, kind
    naming.other_lemma = naming.former_lemma = ""
    return naming


def _antepenult(_suffix: str) -> int:
    return 3


def _parsed(change: str) -> Any:
    drop, _, add = change.partition("+")
    return (int(drop), add) if drop.isdecimal() else None


@cython.cfunc
def _changed(word: str, change: Any) -> str:
    if change is None:
        return ""
    drop: cython.Py_ssize_t = change[0]
    return word[: max(0, len(word) - drop)] + change[1] if drop or change[1] else word


@cython.final
@cython.cclass
class Vocabulary:
    """`user` is a `UserWords`, or None."""

    def __init__(self, model: Any, user: Any) -> None:
        self.model, self.own_words = model, user.own_words if user else []
        self.expansions, self.lemma_rules = model.expansions, model.lexicon.lemma_rules
        self.remembered, self.rules = {}, {}

    def of_edge(self, edge: EdgePointer) -> Naming:
        """Of a word of the lexicon, or a Greek guess."""
        key = cython.declare(uint8_t[40])
        memcpy(key, cython.address(edge.word.lemmas), 4)
        memcpy(key + 4, cython.address(edge.word.traits), 2)
        key[6], key[7] = edge.word.accent, edge.kind + 16 * (edge.marks & (STEM | COMPOUND) != 0)
        memcpy(key + 8, edge.letters, edge.length)
        packed: bytes = cython.cast(cython.p_char, key)[: 8 + edge.length]
        naming = self.remembered.get(packed)
        if naming is None:
            if len(self.remembered) >= MOST_REMEMBERED:
                self.remembered.clear()
            naming = self.remembered[packed] = self._known(edge) if edge.kind <= LATIN_WORD else self._guess(edge, "")
        return cython.cast(Naming, naming)

    def of_greek_guess(self, edge: EdgePointer, source: str) -> Naming:
        """An accent that the writer gave is kept."""
        return self._guess(edge, source) if is_greek(source) and accent_index(source) >= 0 else self.of_edge(edge)

    def _known(self, edge: EdgePointer) -> Naming:
        traits, latin = edge.word.traits, edge.kind == LATIN_WORD
        kind = "acronym" if traits & ACRONYM else "name" if traits & NAME else "word"
        naming: Naming
        if traits & USERS_OWN:
            text: str = self.own_words[edge.word.lemmas] if edge.word.lemmas < len(self.own_words) else ""
            naming = named(text, "en" if latin else "el", text.lower(), kind)
        else:
            rules = self.rules.get(edge.word.lemmas)
            if rules is None:
                listed = self.lemma_rules(edge.word.lemmas)
                rules = self.rules[edge.word.lemmas] = (*map(_parsed, listed[:3]), listed.irregular)
            form: str = rules[3] or spelled(edge.letters, edge.length, edge.length - edge.word.accent, latin)
            text = form.upper() if traits & ACRONYM else form.capitalize() if traits & NAME else form
            naming = named(text, "en" if latin else "el", _changed(form, rules[0]), kind)
            naming.other_lemma, naming.former_lemma = _changed(form, rules[1]), _changed(form, rules[2])
        naming.expansion = self.expansions.get(text) if traits & ACRONYM else None
        return naming

    def _guess(self, edge: EdgePointer, written: str) -> Naming:
        """With no known stem, or with a surname's ending, a guess is taken for a name."""
        key = "".join([GREEK_LETTERS[edge.letters[at] % LETTERS] for at in range(edge.length)])
        naming: Naming
        if edge.kind == ACRONYM_GUESS:
            naming = named(fold(key).upper(), "el", final_sigma(fold(key)), "acronym")
        else:
            # A compound in -ο draws its accent back: γατόσπιτο.
            recedes = edge.marks & COMPOUND and key.endswith("ο")
            word = written or (guess_accent(key, _antepenult) if recedes else self.model.spell_guess(key))
            is_name = not edge.marks & (STEM | COMPOUND) or key.endswith(SURNAME_ENDINGS)
            naming = named(word.capitalize() if is_name else word, "el", word, "name" if is_name else "word")
        naming.guessed = True
        return naming
