"""How public bodies name their sites: a bare place, or an abbreviation with a place. `rules/sites.toml` has the abbreviations."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.model.layout import PLACE
from greekurl.reading.results import Word
from greekurl.text.letters import fold
from greekurl.text.phrase import Phrase
from greekurl.text.search_key import possible_keys
from greekurl.text.stems import key_stem

SHORTEST_PLACE = 3
SHORTEST_STEM = 4
RAREST_THING = 12.0  # a commoner word is taken for itself, though a village has its name
LONGEST_INITIALS = 4
WHOLE_WORD = 5  # letters, from which an opening or an ending needs no place beside it
_NAME = re.compile("[a-z][a-z-]{1,40}")
_PLACE_WORDS = frozenset(
    "νεοσ αγιοσ ανω κατω βορειοσ νοτιοσ δυτικοσ ανατολικοσ κεντρικοσ παλαιοσ αρχαιοσ και "
    "nea neo agia agios north south west east".split()
)


class Shape(NamedTuple):
    name: str
    evidence: str


def place_entry(key: str) -> str:
    """How a vocabulary lists a place, whatever its case or spelling."""
    return "~" + key_stem(key, SHORTEST_STEM)


class Institutions:
    """`vocabulary` has an entry `<gn` for an opening, `chamber>` for an ending, and a `place_entry` for each place."""

    def __init__(self, engine: Engine, vocabulary: Mapping[str, Mapping[str, float]]) -> None:
        self._engine, self._vocabulary = engine, vocabulary
        self._openings = tuple(sorted((entry[1:] for entry in vocabulary if entry.startswith("<")), key=len, reverse=True))
        self._endings = tuple(sorted((entry[:-1] for entry in vocabulary if entry.endswith(">")), key=len, reverse=True))
        self._is_place, self._analyse = lru_cache(50_000)(self._is_listed), engine.lemmatiser.analyse
        self._of_name = lru_cache(50_000)(self._shape)

    def _is_listed(self, name: str) -> bool:
        return any(place_entry(key) in self._vocabulary for key in possible_keys(name))

    def _is_place_word(self, word: Word) -> bool:
        return self._is_place(word.text) or (word.kind == "name" and bool(self._analyse(word.text).traits & PLACE))

    def _kind_of(self, name: str) -> str:
        """place, name or nothing."""
        odds = self._engine.model.settings["priors"]["greek_suffix"]
        words = self._engine.solve([Phrase("host", name, 0)], odds).words() if len(name) >= SHORTEST_PLACE else ()
        own = [word for word in words if fold(word.lemma) not in _PLACE_WORDS]
        if len(own) == 1 and own[0].kind == "word" and self._analyse(own[0].text).cost < RAREST_THING:
            return ""
        if own and all(map(self._is_place_word, own)):
            return "place"
        if len(own) > 1 and all(word.kind == "word" and not word.guessed and len(word.text) >= SHORTEST_STEM for word in own):
            return ""
        if all(part in _PLACE_WORDS or self._is_place(part) for part in name.split("-")):
            return "place"
        return "name" if own and all(word.kind == "name" or self._is_place_word(word) for word in own) else ""

    def _shape(self, name: str) -> Shape | None:
        openings, endings = self._openings * name.startswith(self._openings), self._endings * name.endswith(self._endings)
        cuts = [(f"<{part}", name[len(part) :]) for part in openings if name.startswith(part)]
        cuts += [(f"{part}>", name[: -len(part)]) for part in endings if name.endswith(part)]
        first, _, others = name.partition("-")
        cuts += [(f"{first}>", others)] * (first in self._endings)  # with a hyphen, an ending may come first
        if self._kind_of(name) == "place":
            return Shape("a place", name)
        kinds = [(self._kind_of(rest.strip("-")) or "name" * (len(entry) > WHOLE_WORD), entry) for entry, rest in cuts if rest]
        kind, entry = max(kinds, key=lambda each: ("", "name", "place").index(each[0]), default=("", ""))
        if kind:
            return Shape(f"{min(self._vocabulary[entry])} and a {kind}", entry.strip("<>"))
        for entry, rest in cuts:
            if 0 < len(rest) <= LONGEST_INITIALS and name not in self._engine.model.lexicon:
                return Shape(f"{min(self._vocabulary[entry])} and initials", entry.strip("<>"))
        return None

    def shape_of(self, name: str, suffix: str) -> Shape | None:
        return self._of_name(name) if suffix.endswith(("gr", "cy")) and _NAME.fullmatch(name) else None
