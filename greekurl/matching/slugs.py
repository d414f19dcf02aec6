"""Write Greek titles as slugs: in ELOT 743, in a named scheme, or as a site already does."""

import re
from functools import lru_cache

from unidecode import unidecode

from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.matching.elot import in_elot, sounds_of
from greekurl.matching.habits import Habits
from greekurl.text.letters import final_sigma
from greekurl.text.search_key import key_of, possible_keys
from greekurl.text.words import words_of

ELOT = "elot743"
STANDARD = "standard"  # the reader's scheme for it, whose table cannot say when αυ is av and when af


class Slugger:
    def __init__(
        self, engine: Engine, scheme: str | Habits = ELOT, max_length: int | None = None, stop_words: bool = True
    ) -> None:
        self._table, self._analyse = engine.model.spelling, engine.lemmatiser.analyse
        self._negations = engine.model.lists["negations"]
        if isinstance(scheme, str) and scheme not in (ELOT, *self._table.schemes):
            raise InputError(f"the scheme must be one of {', '.join((ELOT, *self._table.schemes))}, not {scheme!r}")
        if max_length is not None and max_length < 1:
            raise InputError(f"max_length must be at least 1, not {max_length}")
        self._scheme, self._max_length, self._stop_words = scheme, max_length, stop_words
        self._spell = lru_cache(100_000)(self._spelled)

    def _spelled(self, word: str) -> str:
        if word.isascii():
            return word
        latin = in_elot(self._table, word)
        if isinstance(self._scheme, Habits):
            own = "".join(map(self._scheme.spell, sounds_of(self._table, word)))
            # Two habits may meet in letters that read as a third sound.
            latin = own if key_of(word) in possible_keys(own) or key_of(word) not in possible_keys(latin) else latin
        elif self._scheme not in (ELOT, STANDARD):
            latin = self._table.written(word, self._table.schemes.index(self._scheme))
        return latin if latin.isascii() and latin.isalpha() else re.sub("[^a-z0-9]", "", unidecode(latin).lower())

    def _is_stop_word(self, word: str) -> bool:
        """A negation is kept, since it turns the meaning round."""
        return self._analyse(word).is_function_word and final_sigma(word.lower()) not in self._negations

    def __call__(self, text: str) -> str:
        words = words_of(text)
        kept = words if self._stop_words else [word for word in words if not self._is_stop_word(word)] or words
        pieces = list(filter(None, map(self._spell, map(str.lower, kept))))
        slug = "-".join(pieces)
        if self._max_length and len(slug) > self._max_length:
            return slug[: self._max_length + 1].rpartition("-")[0] or pieces[0]
        return slug
