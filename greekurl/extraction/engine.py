"""One thread's machinery for reading URLs with one set of options."""

import os
from pathlib import Path
from typing import Literal

import msgspec

from greekurl.extraction.stored_memo import StoredMemo
from greekurl.reading.keywords import KeywordFilter
from greekurl.reading.memo import Memo, open_seed
from greekurl.reading.model import Model
from greekurl.reading.paper_methods import paper_words
from greekurl.reading.reader import Reader
from greekurl.reading.readings import alternatives
from greekurl.reading.results import Result, Word
from greekurl.reading.user_words import UserWords
from greekurl.urls.parts import SplitUrl
from greekurl.urls.splitter import Splitter

Method = Literal["best", "surface", "hidden"]
Form = Literal["written", "lemma", "folded"]


class Options(msgspec.Struct, frozen=True):
    method: Method = "best"
    alternatives: int = 0
    form: Form = "written"
    min_confidence: float = 0.0
    parts: frozenset[str] | None = None
    memo: bool | Path = True
    stop_words: frozenset[str] = frozenset()  # folded


class Engine:
    def __init__(self, model: Model, options: Options, user: UserWords | None = None) -> None:
        self.model, self.options = model, options
        self.process = os.getpid()
        self.fingerprint = model.fingerprint + (f", lexicon {user.fingerprint}" if user else "")
        self.store = StoredMemo(options.memo, self.fingerprint) if isinstance(options.memo, Path) else None
        self.reader = Reader(model, user, Memo(None if user else open_seed(model), self.store) if options.memo else None)
        self.splitter = Splitter(model.public_suffixes, model.lists)
        self.filter = KeywordFilter(model, options.stop_words, options.form)
        self._greek_suffixes = model.lists["greek_suffixes"]
        self._odds: dict[str, float] = model.costs["language"]

    def settings(self) -> str:
        """Everything that decides the results."""
        options = msgspec.structs.replace(self.options, memo=False)
        return f"{self.fingerprint} {msgspec.json.encode(options, order='deterministic').decode()}"

    def greek_odds(self, suffix: str) -> float:
        if not suffix:
            return self._odds["no_suffix"]
        return self._odds["greek_suffix" if suffix.rpartition(".")[2] in self._greek_suffixes else "other_suffix"]

    def solve(self, split: SplitUrl) -> None:
        parts = self.options.parts
        phrases = split.phrases if parts is None else [phrase for phrase in split.phrases if phrase.part in parts]
        self.reader.solve(phrases, self.greek_odds(split.suffix))

    def words(self, split: SplitUrl) -> tuple[Word, ...]:
        """The reading by the chosen method, without the words below the least confidence."""
        options = self.options
        self.solve(split)
        if options.method == "best":
            words = self.reader.best_words()
        else:
            words = paper_words(self.reader, options.method == "hidden", self.model.lists["abbreviations"])
        return tuple(word for word in words if word.confidence >= options.min_confidence) if options.min_confidence else words

    def extract(self, url: str) -> Result:
        words, wanted = self.words(self.splitter.split(url)), self.options.alternatives
        others = alternatives(self.reader, wanted) if wanted else ()
        return Result(url, self.filter.keywords(words), words, self.reader.greek_probability(), others)

    def flush(self) -> None:
        if self.store is not None:
            self.store.flush()
