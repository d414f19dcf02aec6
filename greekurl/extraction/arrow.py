"""Results as Arrow tables, with the columns of the Parquet output."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from greekurl.errors import InputError
from greekurl.extraction.engine import Engine
from greekurl.extras import needs_extra
from greekurl.reading.results import Result

BATCH_ROWS = 1024
_ESCAPES = {0xDC00 + byte: f"%{byte:02X}" for byte in range(128, 256)}


def import_arrow() -> Any:
    with needs_extra("parquet"):
        import pyarrow
        import pyarrow.compute
        import pyarrow.parquet
    return pyarrow


def result_schema() -> Any:
    arrow = import_arrow()
    text, whole, share = arrow.string(), arrow.int32(), arrow.float64()
    word = {"text": text, "start": whole, "end": whole, "part": text, "lang": text, "lemma": text, "confidence": share}
    words = arrow.list_(arrow.struct({**word, "kind": text, "guessed": arrow.bool_(), "expansion": text}))
    others = arrow.list_(arrow.struct({"words": words, "probability": share}))
    own = {"keywords": arrow.list_(text), "words": words, "greek_probability": share, "alternatives": others}
    return arrow.schema({"url": text, **own, "error": text, "target": text})


def url_chunks(urls: Any) -> Iterator[list[str | None]]:
    """Of an Arrow array, or of a pandas or Polars column. Bytes that are not UTF-8 are left to the URL's own decoding."""
    arrow = import_arrow()
    try:
        if hasattr(urls, "to_arrow"):
            urls = urls.to_arrow()
        elif not isinstance(urls, arrow.Array | arrow.ChunkedArray):
            urls = arrow.array([url if isinstance(url, str) else None for url in urls] if _holds_objects(urls) else urls)
    except (TypeError, ValueError, arrow.ArrowException) as error:
        raise InputError(f"extract_arrow takes one column of URLs: {error}") from error
    for start in range(0, len(urls), BATCH_ROWS):
        yield [_as_text(url) for url in urls.slice(start, BATCH_ROWS).to_pylist()]


def _holds_objects(urls: Any) -> bool:
    if isinstance(urls, str) or hasattr(urls, "columns"):
        raise TypeError(f"not a {type(urls).__name__}")
    return str(getattr(urls, "dtype", "object")) == "object"


def _as_text(url: object) -> str | None:
    if isinstance(url, bytes):
        return url.decode("utf-8", "surrogateescape").translate(_ESCAPES)
    return url if isinstance(url, str) else None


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


def result_table(engine: Engine, urls: Sequence[str | None]) -> Any:
    from greekurl.reading.columns import word_columns

    arrow, schema = import_arrow(), result_schema()
    if not engine.reads_in_batches:
        records = [{**record_of(result), "url": url} for url, result in zip(urls, engine.results(urls), strict=True)]
        return arrow.Table.from_pylist(msgspec.to_builtins(records), schema)
    batch, errors, targets = engine.solve_many(urls, with_confidence=True)
    read = [number if error is None else None for number, error in enumerate(errors)]
    firsts, fields = word_columns(batch, arrow)
    fields[-1] = arrow.compute.if_else(arrow.compute.equal(fields[-1], ""), None, fields[-1])
    words = arrow.StructArray.from_arrays(fields, fields=list(schema.field("words").type.value_type))
    columns = {
        "url": urls,
        "keywords": [None if number is None else batch.keywords(number) for number in read],
        "words": arrow.ListArray.from_arrays(firsts, words, mask=arrow.array([number is None for number in read], arrow.bool_())),
        "greek_probability": [None if number is None else batch.greek_probability(number) for number in read],
        "alternatives": arrow.nulls(len(urls), schema.field("alternatives").type),
        "error": errors,
        "target": targets,
    }
    return arrow.table(columns, schema)
