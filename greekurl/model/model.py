"""A compiled model, opened: its words, rules, weights and mapped arrays."""

import json
import os
import zlib
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from greekurl.errors import DataError
from greekurl.model.arrays import Arrays
from greekurl.model.container import Container
from greekurl.model.layout import ENGINE_VERSION, MODEL_FORMAT, SETTINGS
from greekurl.model.lexicon import Lexicon
from greekurl.model.weights import Weights, in_columns
from greekurl.text.accents import Accents
from greekurl.text.spelling import SpellingTable, Step

BUILT_IN = Path(__file__).parent.parent / "data"
MODEL_FILE, SEED_FILE, SOURCES_FILE, DEFAULTS_FILE = "model.bin", "seed.bin", "sources.zip", "defaults.json"

Settings = Mapping[str, Mapping[str, float]]


@cache
def defaults() -> dict[str, Any]:
    """This release's features, settings and word lists, for a model that was built before one of them existed."""
    return dict(json.loads((BUILT_IN / DEFAULTS_FILE).read_bytes()))


@cache
def _scratch() -> Any:
    import tempfile  # seldom needed, and slow to import

    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def _current(file: Path) -> Container:
    """A file of an earlier format is left as it is. Its migrated copy goes beside it, or else lasts for this run."""
    container = Container(file)
    if container.version == MODEL_FORMAT:
        return container
    name = f"model-{container.checksum:08x}-format-{MODEL_FORMAT}.bin"
    copy = file.with_name(name)
    if not copy.exists() and not os.access(file.parent, os.W_OK):
        copy = Path(_scratch().name, name)
    if not copy.exists():
        from greekurl.model import spelled_automaton, version1

        try:
            (version1 if container.version == 1 else spelled_automaton).migrate(container, copy)
        except OSError as error:
            raise DataError(f"cannot write {copy}, the migrated copy of {file}: {error.strerror}") from error
    return Container(copy)


class Model:
    """Immutable, and shared by every thread. `weights` and `settings` replace some of its own, for experiments."""

    def __init__(self, folder: Path, weights: Weights | None = None, settings: Settings | None = None) -> None:
        self.folder = folder
        self.container = container = _current(folder / MODEL_FILE)
        facts, usual = container.facts, defaults()
        try:
            self.weights: Weights = {name: [row["default"]] * SETTINGS for name, row in usual["features"].items()}
            self.weights = {**self.weights, **facts["weights"], **(weights or {})}
            self.settings: Settings = {
                table: {**values, **facts["settings"].get(table, {}), **(settings or {}).get(table, {})}
                for table, values in usual["settings"].items()
            }
            self.lists = {name: frozenset[str](words) for name, words in {**usual["lists"], **facts["lists"]}.items()}
            self.spelling = SpellingTable(facts["schemes"], [Step(*step) for step in facts["spellings"]])
            self.subjects: list[str] = [name for name, _ in facts["subjects"]]
            self.expansions: dict[str, str] = facts["expansions"]
            self.shorthand: dict[str, str] = facts["shorthand"]
            self.arrays = Arrays(container, self.spelling, self.settings, in_columns(self.weights))
        except (LookupError, TypeError, OverflowError) as error:
            raise container.damaged("its index lacks a part") from error
        self.function_words = self.lists["gluons"] | self.lists["negations"] | self.lists["stop_words"]
        self.lexicon = Lexicon(self.arrays.words, container.trie("lemma rules"))
        scoring = zlib.crc32(json.dumps([self.weights, self.settings, sorted(self.lists["units"])], sort_keys=True).encode())
        self.fingerprint = f"engine {ENGINE_VERSION}, model {container.checksum ^ scoring:08x}"

    def spell_guess(self, key: str, is_name: bool = False) -> str:
        word: str = (self._name_accents if is_name else self._word_accents).guess(key)
        return word

    @cached_property
    def _word_accents(self) -> Accents:
        return Accents(self.container.section("accents"))

    @cached_property
    def _name_accents(self) -> Accents:
        return Accents(self.container.section("name accents"))

    @property
    def public_suffixes(self) -> str:
        """The Public Suffix List's rules and the hosting suffixes of `rules/urls.toml`, a line each."""
        return str(self.container.section("public suffixes"), "utf-8")


@lru_cache(maxsize=4)
def _open(folder: Path, _modified: int) -> Model:
    return Model(folder)


def open_model(folder: Path = BUILT_IN) -> Model:
    file = folder / MODEL_FILE
    return _open(folder, file.stat().st_mtime_ns if file.is_file() else 0)
