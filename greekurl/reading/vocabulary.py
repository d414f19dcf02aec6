"""What an edge is called: its spelling, lemma, language and kind."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from greekurl.reading.layout import ACRONYM, NAME
from greekurl.reading.letters import GREEK_LETTERS, accent_index, final_sigma, fold, is_greek
from greekurl.reading.model import Model

if TYPE_CHECKING:
    from greekurl.reading.user_words import UserWords

Naming = tuple[str, str, str, str, bool, str | None]  # text, language, lemma, kind, guessed, expansion

MOST_REMEMBERED = 100_000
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


class Vocabulary:
    def __init__(self, model: Model, user: "UserWords | None") -> None:
        self._model, self._user = model, user
        self.remembered: dict[Hashable, Naming] = {}

    def _remember(self, key: Hashable, naming: Naming) -> Naming:
        if len(self.remembered) >= MOST_REMEMBERED:
            self.remembered.clear()
        self.remembered[key] = naming
        return naming

    def known(self, place: int) -> Naming:
        model = self._model
        if self._user is not None and place >= model.arrays.word_total:
            text, lemma = self._user.word(place)
            traits = ACRONYM if text.isupper() else NAME if text.istitle() else 0
        else:
            text, lemma, traits = model.written(place), model.lemma(place), model.arrays.traits(place)
        kind = "acronym" if traits & ACRONYM else "name" if traits & NAME else "word"
        return self._remember(place, (text, "en" if text.isascii() else "el", lemma, kind, False, model.expansions.get(text)))

    def guess(self, letters: bytes, acronym: bool, from_stem: bool, source: str) -> Naming:
        key = (letters, acronym, from_stem, source)
        return self.remembered.get(key) or self._remember(key, self._guess(*key))

    def _guess(self, letters: bytes, acronym: bool, from_stem: bool, source: str) -> Naming:
        """A Greek word outside the lexicon. With no known stem, or with a surname's ending, it is taken for a name."""
        key = "".join([GREEK_LETTERS[letter % len(GREEK_LETTERS)] for letter in letters])
        if acronym:
            return fold(key).upper(), "el", final_sigma(fold(key)), "acronym", True, None
        word = source if is_greek(source) and accent_index(source) >= 0 else self._model.spell_guess(key)
        if from_stem and not key.endswith(SURNAME_ENDINGS):
            return word, "el", word, "word", True, None
        return word.capitalize(), "el", word, "name", True, None
