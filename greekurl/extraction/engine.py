"""One thread's machinery for reading URLs with one set of options."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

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
from greekurl.urls.column import UrlColumn, string_column
from greekurl.urls.parts import SplitUrl
from greekurl.urls.splitter import Remarks, Splitter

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
        self.splitter = Splitter(model)
        self.filter = KeywordFilter(model, options.stop_words, options.form)
        self.batch = Batch(self.reader, self.filter, options.min_confidence, options.parts)
        self.reads_in_batches = options.method == "best" and not options.alternatives

    def solve(self, split: SplitUrl, only_likely_language: bool = True) -> Solution:
        parts = self.options.parts
        phrases = split.phrases if parts is None else [phrase for phrase in split.phrases if phrase.part in parts]
        solution: Solution = self.reader.solve(phrases, split.greek_odds, only_likely_language)
        return solution

    def solve_many(self, urls: UrlColumn, with_confidence: bool) -> Remarks:
        """Into `batch`, where a refused URL has its place too, with no words."""
        remarks = self.splitter.split_all(urls, self.batch.sheet)
        self.batch.solve(with_confidence)
        return remarks

    def words(self, solution: Solution) -> tuple[Word, ...]:
        """The reading by the chosen method, without the words below the least confidence."""
        options = self.options
        if options.method == "best":
            words = solution.words()
        else:
            words = paper_words(self.reader, solution, options.method == "hidden", self.model.lists["abbreviations"])
        return tuple(word for word in words if word.confidence >= options.min_confidence) if options.min_confidence else words

    def _result(self, url: Any) -> Result:
        """By way of a `Solution`, which the other methods and the alternatives need."""
        try:
            split, wanted = self.splitter.split(url), self.options.alternatives
        except UrlError as error:
            return _refused(url, str(error))
        solution = self.solve(split)
        words, others = self.words(solution), solution.alternatives(wanted) if wanted else ()
        return Result(url, self.filter.keywords(words), words, solution.greek_probability, others, None, split.target)

    def results(self, urls: Sequence[Any]) -> list[Result]:
        """A refusal is its `error`."""
        if not self.reads_in_batches:
            return list(map(self._result, urls))
        errors, targets = self.solve_many(string_column(urls), with_confidence=True)
        results: list[Result] = self.batch.results(urls, targets)
        for row, error in errors.items():
            results[row] = _refused(urls[row], error)
        return results

    def extract(self, url: str) -> Result:
        [result] = self.results([url])
        if result.error is not None:
            raise UrlError(result.error)
        return result

    def keywords(self, urls: Sequence[Any]) -> list[tuple[str, ...]]:
        if self.options.method != "best":
            return [result.keywords for result in self.results(urls)]
        self.solve_many(string_column(urls), with_confidence=False)
        return list(map(self.batch.keywords, range(len(urls))))

    def json_lines(self, urls: Sequence[str]) -> tuple[bytes, Remarks]:
        """Only if it reads in batches."""
        from greekurl.reading.json_lines import batch_lines

        remarks = self.solve_many(string_column(urls), with_confidence=True)
        return batch_lines(self.batch, urls, *remarks), remarks

    def flush(self) -> None:
        if self.store is not None:
            self.store.flush()
