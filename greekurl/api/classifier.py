"""Classifying URLs and sites."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any

from greekurl.api.extractor import Extractor, PathName, checked_url, engine_of, url_chunks
from greekurl.classifying.verdicts import Verdict
from greekurl.engine.repeats import Repeats
from greekurl.engine.threads import on_threads
from greekurl.errors import UrlError
from greekurl.jobs.classify import BUILT_IN_MODELS, VERDICT, classify_job
from greekurl.tables.arrow import table_for, table_of


class Classifier:
    """`model` is "sites", "pages", "content", or a file made by `greekurl train`. It pickles small and is safe across threads.

    `directory` is whether "sites" looks known sites up, or a file of your own to lay over them. A file serves any model.
    """

    def __init__(
        self,
        model: PathName = "sites",
        *,
        threshold: float | None = None,
        extractor: Extractor | None = None,
        directory: bool | PathName = True,
    ) -> None:
        source = model if isinstance(model, str) else Path(model)
        self._job = classify_job(
            engine_of(extractor), source, threshold, directory if isinstance(directory, bool) else Path(directory)
        )

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(self._job.judge.model.labels.categories)

    def classify(self, url: str) -> Verdict:
        """Raises `UrlError` if the string cannot be read as a URL."""
        [verdict] = self._job.verdicts([checked_url(url)])
        if verdict.error is not None:
            raise UrlError(verdict.error)
        return verdict

    def classify_many(self, urls: Iterable[str], threads: int = 1) -> Iterator[Verdict]:
        """One verdict for each URL, lazily and in order. A refused URL has its `error` set. It reads some hundreds ahead."""
        chunks = url_chunks(urls, "classify_many", "classify", first=1)
        return chain.from_iterable(on_threads(Repeats(partial(self._job.verdicts, turn=Lock())), chunks, threads))

    def classify_arrow(self, column: Any, threads: int = 1) -> Any:
        """A `pyarrow.Table` with a row for each URL of an Arrow array, or of a pandas or Polars column."""
        return table_for(column, VERDICT, partial(on_threads, partial(self._table, Lock()), threads=threads))

    def _table(self, turn: Any, urls: Any) -> Any:
        return table_of(VERDICT, self._job.verdicts(urls.to_pylist(), turn)).set_column(0, "url", urls.cast("string"))

    def classify_sites(self, urls: Iterable[str]) -> Iterator[Verdict]:
        """One verdict for each site, from all its URLs, after one for each refused URL."""
        return self._job.pooled(map(self._job.findings, url_chunks(urls, "classify_sites", "classify")))


@cache
def _built_in(model: str) -> Classifier:
    return Classifier(model)


def classify(url: str, model: str = "sites") -> Verdict:
    """A site's category, or with `model="content"` or `"pages"` a page's."""
    return (_built_in(model) if model in BUILT_IN_MODELS else Classifier(model)).classify(url)
