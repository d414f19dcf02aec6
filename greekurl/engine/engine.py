"""One set of options, with the machinery that reads by them on any thread."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from greekurl.engine.options import Options
from greekurl.engine.readings import Readings
from greekurl.engine.threads import chunks_of
from greekurl.errors import Unreadable, UrlError
from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import BUILT_IN, Model, open_model
from greekurl.reading.batch import KEYWORDS, WORDS, Batch
from greekurl.reading.keywords import KeywordFilter
from greekurl.reading.paper_methods import PaperMethod, merged
from greekurl.reading.reader import Reader
from greekurl.reading.results import Group, Result, Word
from greekurl.reading.solution import Solution
from greekurl.search.memo import Memo
from greekurl.search.user_words import UserWords
from greekurl.text.phrase import Phrase
from greekurl.text.sheet import Sequel, Sheet
from greekurl.text.words import plain_prose
from greekurl.urls.address import is_url
from greekurl.urls.column import arrow_column, string_column
from greekurl.urls.parts import SplitUrl
from greekurl.urls.splitter import Remarks, Splitter

if TYPE_CHECKING:
    from greekurl.engine.words import WordTable

BATCH_ROWS = 256


class _Lane:
    """One thread's scratch space."""

    def __init__(self, engine: "Engine", memo: Memo | None) -> None:
        self.process, self.store = os.getpid(), None
        if isinstance(engine.options.memo, Path):
            from greekurl.engine.stored_memo import StoredMemo  # SQLite is slow to import

            self.store = StoredMemo(engine.options.memo, engine.fingerprint, engine.new_reader())
        self.reader, self.splitter = Reader(engine.model, engine.user, memo, self.store), Splitter(engine.model)
        is_hidden = engine.options.method == "hidden"
        self.paper = PaperMethod(self.reader, engine.filter, is_hidden, engine.model.lists["abbreviations"])

    def flush(self) -> None:
        if self.store is not None:
            self.store.flush()


class Engine:
    """It pickles small and is safe across threads. `lexicon` is the user's lines, and `source` their file's name."""

    def __init__(
        self, options: Options, model: Path | Model | None = None, lexicon: Sequence[str] = (), source: str = ""
    ) -> None:
        self._given = options, model, lexicon, source
        self.options = options
        self.model: Model = model if isinstance(model, Model) else open_model(model or BUILT_IN)
        self.user = UserWords(self.model, lexicon, source) if lexicon else None
        self.filter = KeywordFilter(self.model, options.stop_words, options.form)
        self._memo = Memo(None if self.user else self.model) if options.memo else None
        self._local = threading.local()
        self._lane()  # so that a bad file is reported now

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, self._given

    def _lane(self) -> _Lane:
        lane: _Lane | None = getattr(self._local, "lane", None)
        # An SQLite connection must not cross a fork.
        if lane is None or (lane.store is not None and lane.process != os.getpid()):
            lane = self._local.lane = _Lane(self, self._memo)
        return lane

    @property
    def fingerprint(self) -> str:
        """Everything that decides a token's entry in the memo."""
        return self.model.fingerprint + (f", lexicon {self.user.fingerprint}" if self.user else "")

    @property
    def settings(self) -> str:
        """Everything that decides the results."""
        options = msgspec.structs.replace(self.options, memo=False)
        return f"{self.fingerprint} {msgspec.json.encode(options, order='deterministic').decode()}"

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        return Lemmatiser(self.model, self.user.own_words if self.user else ())

    def varied(self, lexicon: Sequence[str] = (), **options: Any) -> "Engine":
        """The same with other options, or with more lines in its lexicon."""
        own, model, lines, source = self._given
        return Engine(msgspec.structs.replace(own, **options), model, [*lines, *lexicon], source)

    def new_reader(self) -> Reader:
        """One with no memo."""
        return Reader(self.model, self.user)

    def _split_all(self, urls: Any, sheet: Sheet, sequel: Sequel) -> Remarks:
        is_list, causes = isinstance(urls, list | tuple), {}
        if is_list and Unreadable in set(map(type, urls)):
            causes = {row: url.cause for row, url in enumerate(urls) if isinstance(url, Unreadable)}
            urls = [None if row in causes else url for row, url in enumerate(urls)]
        remarks: Remarks = self._lane().splitter.split_all(string_column(urls) if is_list else arrow_column(urls), sheet, sequel)
        remarks.errors.update(causes)
        return remarks

    def read(self, urls: Any, depth: int = WORDS) -> Readings:
        """Of a list, or of an Arrow array of large strings. `depth` is how much a `Batch` is to work out."""
        lane = self._lane()
        batch = Batch(lane.reader, self.filter, depth, self.options.min_confidence, self.options.parts)
        errors, targets = self._split_all(urls, batch.sheet, batch)
        lane.flush()
        return Readings(urls, batch, errors, targets)

    def split_only(self, urls: Sequence[Any]) -> Readings:
        """Their hosts, their refusals and the URLs inside wrappers, without reading their words."""
        batch = Batch(self._lane().reader, self.filter, KEYWORDS)
        return Readings(urls, batch, *self._split_all(urls, batch.sheet, Sequel()))

    def batches(self, urls: Iterable[Any], depth: int = WORDS) -> Iterator[Readings]:
        return (self.read(chunk, depth) for chunk in chunks_of(urls, BATCH_ROWS))

    def text_batch(self, texts: Iterable[str], depth: int) -> tuple[Batch, list[int]]:
        """Titles or queries, read as slugs are: in lower case, since a slug would be. With it, where each one's jobs end."""
        lane, odds = self._lane(), self.model.settings["priors"]["greek_suffix"]
        batch = Batch(lane.reader, self.filter, depth)
        ends = [batch.sheet.add_text(plain_prose(text).lower(), odds) for text in texts]
        batch.solve()
        lane.flush()
        return batch, ends

    def text_words(self, texts: Sequence[str], depth: int = WORDS) -> "WordTable":
        from greekurl.engine.words import WordTable  # NumPy is slow to import

        batch, ends = self.text_batch(texts, depth)
        return WordTable(batch, len(texts), ends)

    @cached_property
    def _endings(self) -> frozenset[str]:
        return (
            frozenset(rule for rule in self.model.public_suffixes.split() if "." not in rule)
            | self.model.lists["page_extensions"]
        )

    def is_url(self, text: str) -> bool:
        return ("." in text or "/" in text) and is_url(text, self._endings)

    def results(self, urls: Sequence[Any]) -> list[Result]:
        """By the chosen method. A refusal is its `error`."""
        return list(map(self._result, urls)) if self.options.needs_lattices else self.read(urls).results()

    def keywords(self, urls: Sequence[Any]) -> list[tuple[str, ...]]:
        """By the chosen method. A refused URL has none."""
        if self.options.method == "best":
            return self.read(urls, KEYWORDS).keywords()
        return list(map(merged, self.keyword_groups(urls)))

    def keyword_groups(self, urls: Sequence[Any]) -> Sequence[Sequence[tuple[str, ...]]]:
        """Each URL's keywords, in groups that recur from URL to URL where the method reads each token alone."""
        if self.options.method == "best":
            return list(zip(self.keywords(urls)))
        if self.options.min_confidence:
            return [(result.keywords,) for result in self.results(urls)]
        groups: list[list[Group]] = self._lane().paper.groups(self.split_only(urls).batch.sheet, self.options.parts)
        return groups

    def extract(self, url: str) -> Result:
        [result] = self.results([url])
        if result.error is not None:
            raise UrlError(result.error)
        return result

    def _result(self, url: Any) -> Result:
        try:
            split, options = self.split(url), self.options
        except UrlError as error:
            return Result(str(url) if isinstance(url, str) else "", error=str(error))
        solution = self.solve_url(split)
        words: tuple[Word, ...] = solution.words() if options.method == "best" else self._lane().paper.words(solution)
        words = tuple(word for word in words if word.confidence >= options.min_confidence)
        others = solution.alternatives(options.alternatives) if options.alternatives else ()
        return Result(url, self.filter.keywords(words), words, solution.greek_probability, others, None, split.target)

    def split(self, url: str) -> SplitUrl:
        if isinstance(url, Unreadable):
            raise UrlError(url.cause)
        return self._lane().splitter.split(url)

    def is_tracking(self, parameter: str) -> bool:
        return self._lane().splitter.is_tracking(parameter)

    def solve(self, phrases: list[Phrase], greek_odds: float) -> Solution:
        """One text with its whole lattice, for what needs more than its best reading."""
        lane = self._lane()
        solution: Solution = lane.reader.solve(phrases, greek_odds)
        lane.flush()
        return solution

    def solve_url(self, split: SplitUrl) -> Solution:
        parts = self.options.parts
        return self.solve([phrase for phrase in split.phrases if parts is None or phrase.part in parts], split.greek_odds)


@cache
def default_engine() -> Engine:
    return Engine(Options())
