"""Results as Arrow tables, with the columns of the Parquet output."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from greekurl.errors import InputError
from greekurl.extraction.engine import Engine
from greekurl.extras import needs_extra
from greekurl.reading.results import Result
from greekurl.urls.column import arrow_column

BATCH_ROWS = 1024


def import_arrow() -> Any:
    with needs_extra("parquet"):
        import pyarrow
        import pyarrow.compute
        import pyarrow.parquet
    return pyarrow


@cache
def result_schema() -> Any:
    arrow = import_arrow()
    text, whole, share = arrow.string(), arrow.int32(), arrow.float64()
    word = {"text": text, "start": whole, "end": whole, "part": text, "lang": text, "lemma": text, "confidence": share}
    words = arrow.list_(arrow.struct({**word, "kind": text, "guessed": arrow.bool_(), "expansion": text}))
    others = arrow.list_(arrow.struct({"words": words, "probability": share}))
    own = {"keywords": arrow.list_(text), "words": words, "greek_probability": share, "alternatives": others}
    return arrow.schema({"url": text, **own, "error": text, "target": text})


def url_chunks(urls: Any) -> Iterator[Any]:
    """An Arrow array, or a pandas or Polars column, as short arrays of large strings."""
    arrow = import_arrow()
    try:
        if hasattr(urls, "to_arrow"):
            urls = urls.to_arrow()
        elif not isinstance(urls, arrow.Array | arrow.ChunkedArray):
            urls = arrow.array([url if isinstance(url, str) else None for url in urls] if _holds_objects(urls) else urls)
    except (TypeError, ValueError, arrow.ArrowException) as error:
        raise InputError(f"extract_arrow takes one column of URLs: {error}") from error
    for start in range(0, len(urls), BATCH_ROWS):
        chunk = urls.slice(start, BATCH_ROWS)
        # A copy, since a cast of a slice takes time for all the rows before it too.
        yield _as_strings(arrow.concat_arrays(chunk.chunks if isinstance(chunk, arrow.ChunkedArray) else [chunk]), arrow)


def _holds_objects(urls: Any) -> bool:
    if isinstance(urls, str) or hasattr(urls, "columns"):
        raise TypeError(f"not a {type(urls).__name__}")
    return str(getattr(urls, "dtype", "object")) == "object"


def _as_strings(urls: Any, arrow: Any) -> Any:
    """What is not text is a missing URL. Bytes that are not UTF-8 are left to the URL's own decoding."""
    from greekurl.files.rows import as_text  # slow to import, and most runs have no use for it

    kind = urls.type.value_type if arrow.types.is_dictionary(urls.type) else urls.type
    if str(kind).removeprefix("large_").removesuffix("_view") in ("string", "binary"):
        with suppress(arrow.ArrowInvalid, arrow.ArrowNotImplementedError):
            return urls.cast(arrow.large_string())
    return arrow.array([as_text(url) if isinstance(url, str | bytes) else None for url in urls.to_pylist()], arrow.large_string())


def record_of(result: Result) -> dict[str, Any]:
    """A result without its empty fields, as JSON shows it."""
    if result.error is not None:
        return {"url": result.url, "error": result.error}
    record: dict[str, Any] = {
        "url": result.url,
        "keywords": result.keywords,
        "words": result.words,
        "greek_probability": result.greek_probability,
    }
    if result.alternatives:
        record["alternatives"] = result.alternatives
    if result.target is not None:
        record["target"] = result.target
    return record


def _sparse(texts: dict[int, str], rows: int, arrow: Any) -> Any:
    if not texts:
        return arrow.nulls(rows, arrow.string())
    return arrow.array(map(texts.get, range(rows)), arrow.string())


def result_table(engine: Engine, urls: Any) -> Any:
    """`urls` is one of `url_chunks`."""
    from greekurl.reading.columns import greek_probabilities, keyword_lists, word_lists

    arrow, schema = import_arrow(), result_schema()
    if not engine.reads_in_batches:
        given = urls.to_pylist()
        records = [{**record_of(result), "url": url} for url, result in zip(given, engine.results(given), strict=True)]
        return arrow.Table.from_pylist(msgspec.to_builtins(records), schema)
    errors, targets = (_sparse(texts, len(urls), arrow) for texts in engine.solve_many(arrow_column(urls), with_confidence=True))
    refused, keywords, words = errors.is_valid(), keyword_lists(engine.batch, arrow), word_lists(engine.batch, arrow)
    words.fields[-1] = arrow.compute.if_else(arrow.compute.equal(words.fields[-1], ""), None, words.fields[-1])
    structs = arrow.StructArray.from_arrays(words.fields, fields=list(schema.field("words").type.value_type))
    columns = {
        "url": urls.cast(arrow.string()),
        "keywords": arrow.ListArray.from_arrays(keywords.firsts, keywords.fields[0], mask=refused),
        "words": arrow.ListArray.from_arrays(words.firsts, structs, mask=refused),
        "greek_probability": arrow.compute.if_else(refused, None, greek_probabilities(engine.batch, arrow)),
        "alternatives": arrow.nulls(len(urls), schema.field("alternatives").type),
        "error": errors,
        "target": targets,
    }
    return arrow.table(columns, schema)
