"""The lemma of a word of running text, whatever its case or accents."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec

from greekurl.model.entries import Entry
from greekurl.model.layout import VERB
from greekurl.model.model import Model
from greekurl.text.letters import encodable, fold, own_accent, unstressed

MOST_CACHED = 300_000
_PARTICIPLES = ("μενοσ", "μενη", "μενο", "μενοι", "μενεσ", "μενα", "μενων", "μενου", "μενησ", "μενουσ")


class Analysis(msgspec.Struct, frozen=True, gc=False):
    lemma: str  # folded; the word itself if it is not known
    known: bool
    is_function_word: bool
    is_verb: bool
    is_name: bool
    traits: int = 0
    slots: int = 0
    cost: float = 20.0  # of its frequency


class Lemmatiser:
    """Safe across threads. `own_words` are the user's, which the model lacks."""

    def __init__(self, model: Model, own_words: Iterable[str] = ()) -> None:
        self.model = model
        self._own = {fold(word): Entry(word, 0, word.lower()) for word in own_words}
        self._function_words = {fold(word) for word in model.function_words if len(word) > 1}
        self.analyse = lru_cache(MOST_CACHED)(self._analyse)

    def _entry(self, word: str) -> Entry | None:
        """Capitals have no accents, so failing the word itself, it is the commonest with its letters."""
        lexicon = self.model.lexicon
        own = self._own.get(fold(word)) if self._own else None
        return own or lexicon.get(word) or next(iter(lexicon.with_letters(unstressed(word))), None)

    def headword(self, word: str) -> str:
        """Its lemma as that is written, with its accent."""
        entry = self._entry(own_accent(encodable(word.lower())))
        return entry.lemma if entry else word

    def _analyse(self, written: str) -> Analysis:
        word = own_accent(encodable(written.lower())).removesuffix("'s").removesuffix("’s")
        key, entry = fold(word), self._entry(word)
        is_function_word = word in self.model.function_words or (
            written.isupper() and not word.isascii() and key in self._function_words
        )
        if entry is None:
            return Analysis(key, False, is_function_word, False, written[:1].isupper())
        is_verb = bool(entry.traits & VERB) and not key.endswith(_PARTICIPLES)
        return Analysis(
            fold(entry.lemma),
            True,
            is_function_word,
            is_verb,
            not entry.written.islower(),
            entry.traits,
            entry.slots,
            entry.cost or 20.0,
        )
