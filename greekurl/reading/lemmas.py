"""The lemma of a word of running text, whatever its case or accents."""

from functools import lru_cache
from typing import NamedTuple

from greekurl.reading.layout import ACRONYM, NAME, VERB
from greekurl.reading.letters import fold, is_greek, own_accent, unstressed, with_accent
from greekurl.reading.model import Model

MOST_REMEMBERED = 300_000
LONGEST_WORD = 40
_PARTICIPLES = ("μενοσ", "μενη", "μενο", "μενοι", "μενεσ", "μενα", "μενων", "μενου", "μενησ", "μενουσ")


class Analysis(NamedTuple):
    lemma: str  # folded; the word itself if it is not known
    known: bool
    is_function_word: bool
    is_verb: bool
    is_name: bool


class Lemmatiser:
    """Safe across threads."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._function_words = {fold(word) for word in model.function_words if len(word) > 1}
        self.analyse = lru_cache(MOST_REMEMBERED)(self._analyse)

    def _place(self, word: str) -> int | None:
        """Capitals have no accents, so each place for one is tried, from the end."""
        words = self._model.words
        options = [word]
        if word not in words and is_greek(word) and len(word) <= LONGEST_WORD:
            bare = unstressed(word)
            options += [with_accent(bare, at) for at in range(len(bare) - 1, -1, -1) if bare[at] in "αεηιουω"]
        return next((words[option] for option in options if option in words), None)

    def _analyse(self, written: str) -> Analysis:
        word = own_accent(written.lower().encode(errors="replace").decode()).removesuffix("'s").removesuffix("’s")
        key, place = fold(word), self._place(word)
        is_function_word = word in self._model.function_words or (
            written.isupper() and not word.isascii() and key in self._function_words
        )
        if place is None:
            return Analysis(key, False, is_function_word, False, written[:1].isupper())
        traits, lemma = self._model.arrays.traits(place), fold(self._model.lemma(place))
        is_verb = bool(traits & VERB) and not key.endswith(_PARTICIPLES)
        return Analysis(lemma, True, is_function_word, is_verb, bool(traits & (NAME | ACRONYM)))


@lru_cache(maxsize=4)
def lemmatiser_of(model: Model) -> Lemmatiser:
    return Lemmatiser(model)
