"""A URL's keywords and its whole reading."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

from greekurl.engine.engine import Engine
from greekurl.engine.repeats import Repeats
from greekurl.errors import Unreadable
from greekurl.jobs.job import Encoded, RowJob
from greekurl.reading.batch import KEYWORDS
from greekurl.reading.results import Alternative, Result, Word
from greekurl.tables.arrow import import_arrow, schema_of, table_for, table_of
from greekurl.tables.escaping import printable, printable_json
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape, url_line


def _reading(words: Sequence[Word]) -> str:
    return " ".join([word.text for word in words])


def _line(result: Result) -> str:
    others = (f"\n  {other.probability:6.1%}  {printable(_reading(other.words))}" for other in result.alternatives)
    return " ".join(result.keywords) + "".join(others)


def _others(result: Result) -> str:
    return " | ".join([f"{_reading(other.words)} ({other.probability})" for other in result.alternatives])


def _least_confidence(result: Result) -> float | None:
    return min([word.confidence for word in result.words], default=None)


RESULT = Shape(
    URL,
    Field("keywords", list[str], "The words that carry meaning, each once.", lambda result: " ".join(result.keywords)),
    Field("words", list[Word], "The whole reading, word by word.", shown="records"),
    Field("reading", str, "The words, with spaces between them.", lambda result: _reading(result.words), "cells"),
    Field("confidence", float, "That of the least certain word.", _least_confidence, "cells"),
    Field("greek_probability", float, "That the URL is in Greek."),
    Field("alternatives", list[Alternative], "The best readings, if `--alternatives` asks for them.", _others, when="set"),
    ERROR,
    KEPT,
    Field("target", str, "The URL that was read, if it was found inside a wrapper.", when="set"),
    line=url_line(_line),
)


def keywords_of(engine: Engine, urls: Sequence[Any]) -> list[tuple[str, ...]]:
    if engine.options.method == "best":
        return engine.read(urls, KEYWORDS).keywords()
    return [result.keywords for result in engine.results(urls)]


def result_table(engine: Engine, urls: Any) -> Any:
    """`urls` is one of `column_chunks`."""
    from greekurl.reading.columns import greek_probabilities, keyword_lists, word_lists

    arrow, schema = import_arrow(), schema_of(RESULT)
    if engine.options.needs_lattices:
        return table_of(RESULT, engine.results(urls.to_pylist())).set_column(0, "url", urls.cast(arrow.string()))
    _, batch, *remarks = engine.read(urls)
    errors, targets = (
        arrow.array(map(texts.get, range(len(urls))), arrow.string()) if texts else arrow.nulls(len(urls), arrow.string())
        for texts in remarks
    )
    refused, keywords, words = errors.is_valid(), keyword_lists(batch, arrow), word_lists(batch, arrow)
    words.fields[-1] = arrow.compute.if_else(arrow.compute.equal(words.fields[-1], ""), None, words.fields[-1])
    structs = arrow.StructArray.from_arrays(words.fields, fields=list(schema.field("words").type.value_type))
    columns = {
        "url": urls.cast(arrow.string()),
        "keywords": arrow.ListArray.from_arrays(keywords.firsts, keywords.fields[0], mask=refused),
        "words": arrow.ListArray.from_arrays(words.firsts, structs, mask=refused),
        "greek_probability": arrow.compute.if_else(refused, None, greek_probabilities(batch, arrow)),
        "alternatives": arrow.nulls(len(urls), schema.field("alternatives").type),
        "error": errors,
        "target": targets,
    }
    return arrow.table(columns, schema)


def _encoded_rows(engine: Engine, urls: Sequence[str], format: str) -> list[tuple[Any, str | None]]:
    """Each URL's JSON line or its cells, with its error."""
    from greekurl.reading.json_lines import batch_lines

    _, batch, causes, targets = engine.read(urls)
    if format == "csv":
        rows: list[Any] = [(url, *batch.cells(row), "", None, targets.get(row)) for row, url in enumerate(urls)]
        for row, cause in causes.items():
            rows[row] = RESULT.cells(Result(urls[row], error=cause), ())
    else:
        lines = batch_lines(batch, urls, causes, targets)
        rows = (lines if all(map(str.isprintable, chain(urls, targets.values()))) else printable_json(lines)).splitlines(True)
    return list(zip(rows, map(causes.get, range(len(rows))), strict=True))


class Extract(RowJob):
    shape = RESULT

    def __init__(self, engine: Engine) -> None:
        self.engine, self._results = engine, Repeats(engine.results)
        self._rows = {format: Repeats(partial(_encoded_rows, engine, format=format)) for format in ("csv", "jsonl", "json")}

    def __reduce__(self) -> tuple[Any, ...]:
        return Extract, (self.engine,)

    @property
    def settings(self) -> str:
        return self.engine.settings

    def items(self, inputs: Sequence[str]) -> Sequence[Result]:
        return self._results(inputs)

    def encoded(self, inputs: Sequence[str], format: str) -> Encoded | None:
        if self.engine.options.needs_lattices or Unreadable in set(map(type, inputs)):
            return None
        if format == "parquet":
            table = table_for(inputs, RESULT, partial(map, partial(result_table, self.engine)))
            errors = table["error"].to_pylist() if table["error"].null_count < len(table) else []
            return Encoded(table, {row: error for row, error in enumerate(errors) if error is not None})
        if format not in self._rows:
            return None
        found = self._rows[format](inputs)
        rows, refused = [own for own, _ in found], {row: cause for row, (_, cause) in enumerate(found) if cause}
        return Encoded(rows if format == "csv" else b"".join(rows), refused)
