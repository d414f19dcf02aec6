"""A compiled model, opened: its words, rules and mapped arrays."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path

import marisa_trie

from greekurl.reading.accents import place_accent
from greekurl.reading.arrays import Arrays
from greekurl.reading.container import Container
from greekurl.reading.layout import ACRONYM, ENGINE_VERSION, NAME
from greekurl.reading.spelling import SpellingTable, Step

BUILT_IN = Path(__file__).parent.parent / "data"
MODEL_FILE, SEED_FILE, SOURCES_FILE = "model.bin", "seed.bin", "sources.zip"


def map_trie(container: Container, section: str) -> marisa_trie.Trie:
    try:
        return marisa_trie.Trie().map(container.section(section))
    except RuntimeError as error:
        raise container.damaged(f"its section {section} cannot be read") from error


class Model:
    """Immutable, and shared by every thread. `costs` replaces entries of `rules/costs.toml`, for experiments."""

    def __init__(self, folder: Path, costs: Mapping[str, Mapping[str, float]] | None = None) -> None:
        self.folder = folder
        self.container = container = Container(folder / MODEL_FILE)
        facts = container.facts
        self.costs = {table: {**values, **(costs or {}).get(table, {})} for table, values in facts["costs"].items()}
        self.fingerprint = f"engine {ENGINE_VERSION}, model {container.checksum:08x}"
        if self.costs["search"] != facts["costs"]["search"]:
            self.fingerprint += f", {sorted(self.costs['search'].items())}"
        self.spelling = SpellingTable(facts["schemes"], [Step(*step) for step in facts["spellings"]])
        self.words = map_trie(container, "words")
        self.lists: dict[str, frozenset[str]] = {name: frozenset(words) for name, words in facts["lists"].items()}
        self.function_words = self.lists["gluons"] | self.lists["negations"] | self.lists["stop_words"]
        self.expansions: dict[str, str] = facts["expansions"]
        self.shorthand: dict[str, str] = facts["shorthand"]
        self.arrays = Arrays(container, self.spelling, self.costs)
        if self.arrays.word_total != len(self.words):
            raise container.damaged("its word tables differ in length")

    def form(self, place: int) -> str:
        """The lower-case form at a place in the lexicon."""
        if not 0 <= place < len(self.words):
            raise self.container.damaged("it refers to a word that it does not hold")
        return str(self.words.restore_key(place))

    def written(self, place: int) -> str:
        """With a capital if it is a name, and all in capitals if it is an acronym."""
        word, traits = self.form(place), self.arrays.traits(place)
        return word.upper() if traits & ACRONYM else word.capitalize() if traits & NAME else word

    def lemma(self, place: int) -> str:
        return self.form(self.arrays.lemma(place))

    def spell_guess(self, key: str) -> str:
        return place_accent(key, self._stressed_syllable)

    def _stressed_syllable(self, suffix: str) -> int | None:
        place = self._accent_suffixes.get(suffix)
        if place is None:
            return None
        syllables = self.container.section("accent syllables")
        return syllables[place] if place < len(syllables) else None

    @cached_property
    def _accent_suffixes(self) -> marisa_trie.Trie:
        return map_trie(self.container, "accent suffixes")

    @cached_property
    def public_suffixes(self) -> frozenset[str]:
        """The Public Suffix List's rules, and the hosting suffixes of `rules/urls.toml`."""
        return frozenset(str(self.container.section("public suffixes"), "utf-8").split())


@lru_cache(maxsize=4)
def _open(folder: Path, _modified: int) -> Model:
    return Model(folder)


def open_model(folder: Path = BUILT_IN) -> Model:
    file = folder / MODEL_FILE
    return _open(folder, file.stat().st_mtime_ns if file.is_file() else 0)
