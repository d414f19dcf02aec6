"""Functions for DuckDB. Each takes a vector of rows at once."""

from functools import cache, partial
from typing import Any

from greekurl.api.extractor import Extractor, engine_of
from greekurl.engine.engine import Engine
from greekurl.jobs.classify import Classify, classify_job
from greekurl.jobs.keys import keys_of
from greekurl.tables.arrow import import_arrow


def _keywords(engine: Engine, urls: list[str]) -> list[tuple[str, ...] | None]:
    refused = engine.split_only(urls).errors
    return [None if row in refused else own for row, own in enumerate(engine.keywords(urls))]


def _categories(job: Classify, urls: list[str]) -> list[str | None]:
    return [verdict.category for verdict in job.verdicts(urls)]


def register(connection: Any, *, extractor: Extractor | None = None) -> None:
    """Give a DuckDB connection `greekurl_keywords(url)`, `greekurl_category(url)` and `greekurl_keys(text)`.

    NULL gives NULL. In the first two, so does a URL that cannot be read, or a site of which the classifier is unsure.
    """
    arrow, engine = import_arrow(), engine_of(extractor)
    classifier, texts = cache(partial(classify_job, engine, "sites")), arrow.list_(arrow.string())

    def add(name: str, kind: Any, function: Any) -> None:
        def vectorised(column: Any) -> Any:
            distinct = arrow.compute.unique(column).drop_null()
            return arrow.array(function(distinct.to_pylist()), kind).take(arrow.compute.index_in(column, distinct))

        returned = "VARCHAR[]" if kind == texts else "VARCHAR"
        connection.create_function(name, vectorised, ["VARCHAR"], returned, type="arrow", null_handling="special")

    add("greekurl_keywords", texts, partial(_keywords, engine))
    add("greekurl_category", arrow.string(), lambda urls: _categories(classifier(), urls))
    add("greekurl_keys", texts, partial(keys_of, engine))
