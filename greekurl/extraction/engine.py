"""One thread's machinery for reading URLs with one set of options."""

import os
from pathlib import Path
from typing import Literal

import msgspec

from greekurl.extraction.stored_memo import StoredMemo
from greekurl.model.model import Model
from greekurl.reading.keywords import KeywordFilter
from greekurl.reading.paper_methods import paper_words
from greekurl.reading.reader import Reader
from greekurl.reading.results import Result, Word
from greekurl.reading.solution import Solution
from greekurl.search.memo import Memo
from greekurl.search.user_words import UserWords
from greekurl.urls.parts import SplitUrl
from greekurl.urls.splitter import Splitter

Method = Literal["best", "surface", "hidden"]
Form = Literal["written", "lemma", "folded", "key", "lemma-key"]


class Options(msgspec.Struct, frozen=True):
    method: Method = "best"
    alternatives: int = 0
    form: Form = "written"
    min_confidence: float = 0.0
    parts: frozenset[str] | None = None
    memo: bool | Path = True
    stop_words: frozenset[str] = frozenset()  # folded


def fingerprint_of(model: Model, user: UserWords | None) -> str:
    """Everything that decides a token's entry in the memo."""
    return model.fingerprint + (f", lexicon {user.fingerprint}" if user else "")


class Engine:
    def __init__(self, model: Model, options: Options, user: UserWords | None = None, memo: Memo | None = None) -> None:
        self.model, self.options = model, options
        self.process = os.getpid()
        self.store = StoredMemo(options.memo, fingerprint_of(model, user)) if isinstance(options.memo, Path) else None
        self.reader = Reader(model, user, memo, self.store)
        self.splitter = Splitter(model.public_suffixes, model.lists)
        self.filter = KeywordFilter(model, options.stop_words, options.form)

    def solve(self, split: SplitUrl, only_likely_language: bool = True) -> Solution:
        parts = self.options.parts
        phrases = split.phrases if parts is None else [phrase for phrase in split.phrases if phrase.part in parts]
        return self.reader.solve(phrases, self.model.greek_odds("gr" if split.says_greek else split.suffix), only_likely_language)

    def words(self, solution: Solution) -> tuple[Word, ...]:
        """The reading by the chosen method, without the words below the least confidence."""
        options = self.options
        if options.method == "best":
            words = solution.words()
        else:
            words = paper_words(self.reader, solution, options.method == "hidden", self.model.lists["abbreviations"])
        return tuple(word for word in words if word.confidence >= options.min_confidence) if options.min_confidence else words

    def extract(self, url: str) -> Result:
        split, wanted = self.splitter.split(url), self.options.alternatives
        solution = self.solve(split)
        words, others = self.words(solution), solution.alternatives(wanted) if wanted else ()
        return Result(url, self.filter.keywords(words), words, solution.greek_probability, others, None, split.target)

    def flush(self) -> None:
        if self.store is not None:
            self.store.flush()
