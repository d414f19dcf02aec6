"""One thread's machinery for reading URLs with one set of options."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from greekurl.errors import UrlError
from greekurl.model.model import Model
from greekurl.reading.batch import Batch
from greekurl.reading.keywords import KeywordFilter
from greekurl.reading.paper_methods import paper_words
from greekurl.reading.reader import Reader
from greekurl.reading.results import Result, Word
from greekurl.reading.solution import Solution
from greekurl.search.memo import Memo
from greekurl.search.user_words import UserWords
from greekurl.text.phrase import Phrase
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


class Solved(NamedTuple):
    """A refused URL has its place in the batch too, with no words."""

    batch: Batch
    errors: list[str | None]
    targets: list[str | None]


def fingerprint_of(model: Model, user: UserWords | None) -> str:
    """Everything that decides a token's entry in the memo."""
    return model.fingerprint + (f", lexicon {user.fingerprint}" if user else "")


def _refused(url: object, error: str) -> Result:
    return Result(url if isinstance(url, str) else "", error=error)


class Engine:
    def __init__(self, model: Model, options: Options, user: UserWords | None = None, memo: Memo | None = None) -> None:
        self.model, self.options = model, options
        self.process = os.getpid()
        self.store = None
        if isinstance(options.memo, Path):
            from greekurl.extraction.stored_memo import StoredMemo  # SQLite is slow to import

            self.store = StoredMemo(options.memo, fingerprint_of(model, user))
        self.reader = Reader(model, user, memo, self.store)
        self.splitter = Splitter(model.public_suffixes, model.lists)
        self.filter = KeywordFilter(model, options.stop_words, options.form)
        self.reads_in_batches = options.method == "best" and not options.alternatives
        self._greek_odds = lru_cache(maxsize=1024)(model.greek_odds)

    def _chosen(self, split: SplitUrl) -> tuple[list[Phrase], float]:
        """The phrases to read, and the log odds that they are Greek."""
        parts = self.options.parts
        phrases = split.phrases if parts is None else [phrase for phrase in split.phrases if phrase.part in parts]
        return phrases, self._greek_odds("gr" if split.says_greek else split.suffix)

    def solve(self, split: SplitUrl, only_likely_language: bool = True) -> Solution:
        solution: Solution = self.reader.solve(*self._chosen(split), only_likely_language)
        return solution

    def solve_many(self, urls: Sequence[Any], with_confidence: bool) -> Solved:
        batch = Batch(self.reader, self.filter, self.options.min_confidence)
        solved = Solved(batch, [None] * len(urls), [None] * len(urls))
        for number, url in enumerate(urls):
            try:
                split = self.splitter.split(url)
            except UrlError as error:
                split, solved.errors[number] = SplitUrl([]), str(error)
            solved.targets[number] = split.target
            batch.add(*self._chosen(split))
        batch.solve(with_confidence)
        self.flush()
        return solved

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

    def result(self, url: Any) -> Result:
        """A refusal is its `error`."""
        try:
            return self.extract(url)
        except UrlError as error:
            return _refused(url, str(error))

    def results(self, urls: Sequence[Any]) -> list[Result]:
        if not self.reads_in_batches:
            results = list(map(self.result, urls))
            self.flush()
            return results
        batch, errors, targets = self.solve_many(urls, with_confidence=True)
        return [
            _refused(url, error)
            if error is not None
            else Result(url, batch.keywords(at), batch.words(at), batch.greek_probability(at), (), None, targets[at])
            for at, (url, error) in enumerate(zip(urls, errors, strict=True))
        ]

    def keywords(self, urls: Sequence[Any]) -> list[tuple[str, ...]]:
        if self.options.method != "best":
            return [result.keywords for result in self.results(urls)]
        return list(map(self.solve_many(urls, with_confidence=False).batch.keywords, range(len(urls))))

    def flush(self) -> None:
        if self.store is not None:
            self.store.flush()
