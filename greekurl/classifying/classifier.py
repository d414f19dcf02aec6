"""The public way to classify URLs."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from greekurl.classifying.category_model import load_category_model
from greekurl.classifying.directory import built_in_directory, parse_directory
from greekurl.classifying.flags import verdict_rules
from greekurl.classifying.pooling import site_verdicts
from greekurl.classifying.scorer import Scorer
from greekurl.classifying.verdicts import Finding, Verdict
from greekurl.errors import InputError, UrlError
from greekurl.extraction.extractor import Extractor, default_extractor
from greekurl.files.text import read_lines
from greekurl.model.model import BUILT_IN

BUILT_IN_MODELS = ("sites", "pages", "content")


class Classifier:
    """`model` is "sites", "pages", "content", or a file made by `greekurl train`. It pickles small and is safe across threads.

    `directory` is whether "sites" looks known sites up, or a file of your own to lay over them. A file serves any model.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "sites",
        *,
        threshold: float | None = None,
        extractor: Extractor | None = None,
        directory: bool | str | os.PathLike[str] = True,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold must be from 0 to 1, not {threshold}")
        if model not in BUILT_IN_MODELS and not Path(model).is_file():
            raise InputError(f"the model must be {', '.join(BUILT_IN_MODELS)} or a file, and there is no file {model}")
        own = {} if isinstance(directory, bool) else parse_directory(read_lines(Path(directory)), str(directory))
        source = model if model in BUILT_IN_MODELS else Path(model).absolute()
        self.__setstate__((source, threshold, extractor or default_extractor(), bool(directory), own))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._state = source, threshold, extractor, use_directory, own = state
        model = load_category_model(source if isinstance(source, Path) else BUILT_IN / f"{source}.json")
        self._directory = {**(built_in_directory() if use_directory and source == "sites" else {}), **own}
        self._scorer = Scorer(
            model, extractor, threshold, self._directory, {} if isinstance(source, Path) else verdict_rules().iab
        )

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(self._scorer.model.categories)

    def classify(self, url: str) -> Verdict:
        """Raises `UrlError` if the string cannot be read as a URL."""
        verdict: Verdict = self._scorer.classify(url)
        self._scorer.extractor.flush()
        return verdict

    def classify_many(self, urls: Iterable[str]) -> Iterator[Verdict]:
        """One verdict for each URL, lazily and in order. A refused URL has its `error` set."""
        for url in urls:
            try:
                yield self._scorer.classify(url)
            except UrlError as error:
                yield Verdict(url if isinstance(url, str) else "", error=str(error))
        self._scorer.extractor.flush()

    def classify_sites(self, urls: Iterable[str]) -> Iterator[Verdict]:
        """One verdict for each site, from all its URLs, after one for each refused URL."""
        return self.pool(self.findings(urls))

    # What follows serves the rest of greekurl. Its types are private, and may change.

    def findings(self, urls: Iterable[str]) -> Iterator[Finding | Verdict]:
        yield from self._scorer.findings(urls)
        self._scorer.extractor.flush()

    def pool(self, findings: Iterable[Finding | Verdict]) -> Iterator[Verdict]:
        return site_verdicts(self._scorer, findings)

    @property
    def settings(self) -> str:
        """Everything that decides the verdicts."""
        digest = hashlib.sha256(msgspec.json.encode([self._scorer.model, self._directory])).hexdigest()
        return f"classify {digest} {self._state[1]} {self._scorer.extractor.settings}"


@cache
def _built_in(model: str) -> Classifier:
    return Classifier(model)


def classify(url: str, model: str = "sites") -> Verdict:
    """A site's category, or with `model="content"` or `"pages"` a page's."""
    return (_built_in(model) if model in BUILT_IN_MODELS else Classifier(model)).classify(url)
