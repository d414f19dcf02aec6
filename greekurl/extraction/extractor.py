"""The public way in: one function for the common case, one class for options."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, get_args

import msgspec

from greekurl.errors import InputError, UrlError
from greekurl.extraction.arrow import import_arrow, result_schema, result_table, url_chunks
from greekurl.extraction.engine import Engine, Form, Method, Options, fingerprint_of
from greekurl.extraction.running_text import transliterate_text
from greekurl.extraction.threads import Answer, chunks_of, on_threads
from greekurl.files.text import read_lines
from greekurl.model.lemmas import Lemmatiser
from greekurl.model.model import BUILT_IN, Model, open_model
from greekurl.reading.keywords import KeywordFilter
from greekurl.reading.reader import Reader
from greekurl.reading.results import Result, Word
from greekurl.reading.solution import Solution
from greekurl.search.memo import Memo
from greekurl.search.user_words import UserWords
from greekurl.text.letters import clean_text, fold
from greekurl.text.phrase import Part, Phrase, normalised
from greekurl.urls.parts import SplitUrl
from greekurl.urls.splitter import Remarks

PathName = str | os.PathLike[str]
MOST_ALTERNATIVES = 100
BATCH_URLS = 256
URL_PARTS = tuple(part for part in get_args(Part) if part != "text")


def _check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{option} must be one of {', '.join(choices)}, not {value!r}")


class Extractor:
    """Reads URLs with fixed options. It pickles small and is safe across threads.

    `memo` is True for a memo in memory, False for none, or a file that keeps it between runs.
    `lexicon` and `stop_words` are text files; `language_model` is a folder made by `greekurl build`.
    """

    def __init__(
        self,
        *,
        method: Method = "best",
        alternatives: int = 0,
        form: Form = "written",
        min_confidence: float = 0.0,
        parts: Iterable[str] | None = None,
        memo: bool | PathName = True,
        lexicon: PathName | None = None,
        stop_words: PathName | None = None,
        language_model: PathName | None = None,
    ) -> None:
        _check_choice("method", method, get_args(Method))
        _check_choice("form", form, get_args(Form))
        chosen_parts = None if parts is None else frozenset([parts] if isinstance(parts, str) else parts)
        for part in chosen_parts or ():
            _check_choice("each of parts", part, URL_PARTS)
        if not 0 <= alternatives <= MOST_ALTERNATIVES:
            raise InputError(f"alternatives must be from 0 to {MOST_ALTERNATIVES}, not {alternatives}")
        if not 0 <= min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        stop_lines = read_lines(Path(stop_words)) if stop_words else []
        silenced = frozenset(fold(word) for line in stop_lines for word in clean_text(line).partition("#")[0].split())
        kept_memo = memo if isinstance(memo, bool) else Path(memo).absolute()
        options = Options(method, alternatives, form, min_confidence, chosen_parts, kept_memo, silenced)
        user_lines = read_lines(Path(lexicon)) if lexicon else []
        folder = Path(language_model).absolute() if language_model else None
        self.__setstate__((options, folder, user_lines, str(lexicon)))
        self._engine()  # so that a bad file is reported now

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._state = state
        self._options, folder, user_lines, user_source = state
        self.model: Model = open_model(folder or BUILT_IN)
        self._user = UserWords(self.model, user_lines, user_source) if user_lines else None
        self._memo = Memo(None if self._user else self.model) if self._options.memo else None
        self._local = threading.local()

    def _engine(self) -> Engine:
        engine: Engine | None = getattr(self._local, "engine", None)
        # An SQLite connection must not cross a fork.
        if engine is None or (engine.store is not None and engine.process != os.getpid()):
            engine = self._local.engine = Engine(self.model, self._options, self._user, self._memo)
        return engine

    def _flushed(self, read: Callable[[Engine, Any], Answer], given: object) -> Answer:
        engine = self._engine()
        answer = read(engine, given)
        engine.flush()
        return answer

    def extract(self, url: str) -> Result:
        """Raises `UrlError` if the string cannot be read as a URL."""
        if not isinstance(url, str):
            raise UrlError(f"a URL must be a string, not {type(url).__name__}")
        return self._flushed(Engine.extract, url)

    def extract_many(self, urls: Iterable[str]) -> Iterator[Result]:
        """One result for each URL, lazily and in order. A refused URL, or a missing value, has its `error` set."""
        if isinstance(urls, str):
            raise InputError("extract_many takes many URLs; use extract for one")
        if isinstance(urls, list | tuple):  # reading ahead cannot keep anyone waiting
            for chunk in chunks_of(urls, BATCH_URLS):
                yield from self._flushed(Engine.results, chunk)
            return
        try:
            for url in urls:
                yield from self._engine().results([url])
        finally:
            self._engine().flush()

    def keywords(self, url: str) -> list[str]:
        return list(self.extract(url).keywords)

    def keywords_many(self, urls: Iterable[str], threads: int = 1) -> Iterator[tuple[str, ...]]:
        """Each URL's keywords, lazily and in order; none for a refused URL. It reads some hundreds of URLs ahead."""
        if isinstance(urls, str):
            raise InputError("keywords_many takes many URLs; use keywords for one")
        chunks = chunks_of(urls, BATCH_URLS, first=1)
        return chain.from_iterable(on_threads(partial(self._flushed, Engine.keywords), chunks, threads))

    def extract_arrow(self, array: Any, threads: int = 1) -> Any:
        """A `pyarrow.Table` with a row for each URL of an Arrow array, or of a pandas or Polars column.

        It has the columns of the Parquet output. A refused or missing URL has its `error` set.
        """
        tables = on_threads(partial(self._flushed, result_table), url_chunks(array), threads)
        return import_arrow().concat_tables([*tables] or [result_schema().empty_table()])

    def transliterate(self, text: str) -> str:
        """Running Greeklish as Greek. Punctuation, case, links and English words are kept."""
        return self._flushed(transliterate_text, text)

    # What follows serves the rest of greekurl. Its types are private, and may change.

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.model, self._user)

    @property
    def settings(self) -> str:
        """Everything that decides the results."""
        options = msgspec.structs.replace(self._options, memo=False)
        return f"{self.fingerprint} {msgspec.json.encode(options, order='deterministic').decode()}"

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        return Lemmatiser(self.model, self._user.own_words if self._user else ())

    @property
    def keyword_filter(self) -> KeywordFilter:
        return self._engine().filter

    def json_lines(self, urls: Sequence[str]) -> tuple[bytes, Remarks] | None:
        """The results as the command line shows them, or None if they must be made one by one."""
        return self._flushed(Engine.json_lines, urls) if self._engine().reads_in_batches else None

    def split(self, url: str) -> SplitUrl:
        return self._engine().splitter.split(url)

    def is_tracking(self, parameter: str) -> bool:
        return self._engine().splitter.is_tracking(parameter)

    def content_words(self, split: SplitUrl) -> list[Word]:
        """The words behind the keywords. A site's name is in all its URLs, so it counts only where nothing else does."""
        engine = self._engine()
        words = engine.filter.content_words(engine.words(engine.solve(split)))
        return words if self._options.parts else [word for word in words if word.part != "host"] or words

    def solve(self, split: SplitUrl) -> Solution:
        """Call `flush` after the last, to write a stored memo."""
        return self._engine().solve(split)

    def solve_text(self, text: str) -> Solution:
        """A title or a query, tokenised and read as a slug is."""
        phrase = (
            Phrase("document", text, 0) if text.isascii() else normalised("document", text, list(pairwise(range(len(text) + 1))))
        )
        phrase.text += " "  # so that its last word is not taken to be cut short
        solution: Solution = self._engine().reader.solve([phrase], self.model.settings["priors"]["greek_suffix"])
        return solution

    def with_lexicon(self, lines: Sequence[str]) -> "Extractor":
        """The same, with no memo and with more lines in its lexicon."""
        options, folder, own, source = self._state
        other = Extractor.__new__(Extractor)
        other.__setstate__((msgspec.structs.replace(options, memo=False), folder, [*own, *lines], source))
        return other

    def new_reader(self) -> Reader:
        """One with no memo."""
        return Reader(self.model, self._user)

    def flush(self) -> None:
        self._engine().flush()


@cache
def default_extractor() -> Extractor:
    return Extractor()


def extract(url: str) -> Result:
    """A URL's whole reading. Raises `UrlError` if the string cannot be read as a URL."""
    return default_extractor().extract(url)


def keywords(url: str) -> list[str]:
    """A URL's keywords. Raises `UrlError` if the string cannot be read as a URL."""
    return default_extractor().keywords(url)


def transliterate(text: str) -> str:
    """Running Greeklish as Greek.

    >>> transliterate("kalhmera sas")
    'καλημέρα σας'
    """
    return default_extractor().transliterate(text)
