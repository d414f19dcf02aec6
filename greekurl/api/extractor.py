"""Reading URLs: one function for the common case, one class for options."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from greekurl.engine.engine import BATCH_ROWS, Engine, default_engine
from greekurl.engine.options import Form, Method, Options
from greekurl.engine.repeats import Repeats
from greekurl.engine.running_text import transliterate_text
from greekurl.engine.threads import chunks_of, on_threads
from greekurl.errors import InputError, UrlError
from greekurl.files.text import read_lines
from greekurl.jobs.extract import RESULT, result_table
from greekurl.reading.results import Result
from greekurl.tables.arrow import column_chunks, table_for
from greekurl.text.letters import clean_text, fold

PathName = str | os.PathLike[str]


def checked_url(url: object) -> str:
    if not isinstance(url, str):
        raise UrlError(f"a URL must be a string, not {type(url).__name__}")
    return url


def url_chunks(urls: Iterable[str], method: str, for_one: str, first: int | None = None) -> Iterator[list[Any]]:
    """A slow source has its first answers soon, since its first chunks are small."""
    if isinstance(urls, str):
        raise InputError(f"{method} takes many URLs; use {for_one} for one")
    if hasattr(urls, "to_pylist"):  # an Arrow array's items are not strings
        return (chunk.to_pylist() for chunk in column_chunks(urls))
    return chunks_of(urls, BATCH_ROWS, first)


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
        chosen_parts = None if parts is None else frozenset([parts] if isinstance(parts, str) else parts)
        stop_lines = read_lines(Path(stop_words)) if stop_words else []
        silenced = frozenset(fold(word) for line in stop_lines for word in clean_text(line).partition("#")[0].split())
        kept_memo = memo if isinstance(memo, bool) else Path(memo).absolute()
        self._engine = Engine(
            Options(method, alternatives, form, min_confidence, chosen_parts, kept_memo, silenced),
            Path(language_model).absolute() if language_model else None,
            read_lines(Path(lexicon)) if lexicon else (),
            str(lexicon),
        )

    def extract(self, url: str) -> Result:
        """Raises `UrlError` if the string cannot be read as a URL."""
        return self._engine.extract(checked_url(url))

    def extract_many(self, urls: Iterable[str]) -> Iterator[Result]:
        """One result for each URL, lazily and in order. A refused URL, or a missing value, has its `error` set."""
        # Reading ahead of a stream could keep its first result waiting.
        chunks = ([url] for url in urls) if isinstance(urls, Iterator) else url_chunks(urls, "extract_many", "extract")
        return chain.from_iterable(map(Repeats(self._engine.results), chunks))

    def keywords(self, url: str) -> list[str]:
        return list(self.extract(url).keywords)

    def keywords_many(self, urls: Iterable[str], threads: int = 1) -> Iterator[tuple[str, ...]]:
        """Each URL's keywords, lazily and in order; none for a refused URL. It reads some hundreds of URLs ahead."""
        chunks = url_chunks(urls, "keywords_many", "keywords", first=1)
        return chain.from_iterable(on_threads(Repeats(self._engine.keywords), chunks, threads))

    def extract_arrow(self, array: Any, threads: int = 1) -> Any:
        """A `pyarrow.Table` with a row for each URL of an Arrow array, or of a pandas or Polars column.

        It has the columns of the Parquet output. A refused or missing URL has its `error` set.
        """
        return table_for(array, RESULT, partial(on_threads, partial(result_table, self._engine), threads=threads))

    def transliterate(self, text: str) -> str:
        """Running Greeklish as Greek. Punctuation, case, links and English words are kept."""
        return transliterate_text(self._engine, text)


def engine_of(extractor: Extractor | None) -> Engine:
    return extractor._engine if extractor else default_engine()


def extract(url: str) -> Result:
    """A URL's whole reading. Raises `UrlError` if the string cannot be read as a URL."""
    return default_engine().extract(checked_url(url))


def keywords(url: str) -> list[str]:
    """A URL's keywords. Raises `UrlError` if the string cannot be read as a URL."""
    return list(extract(url).keywords)


def transliterate(text: str) -> str:
    """Running Greeklish as Greek.

    >>> transliterate("kalhmera sas")
    'καλημέρα σας'
    """
    return transliterate_text(default_engine(), text)
