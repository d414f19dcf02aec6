"""A URL's keywords and its whole reading."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from greekurl.engine.engine import Engine
from greekurl.engine.repeats import Repeats
from greekurl.errors import Unreadable
from greekurl.jobs.job import RowJob
from greekurl.jobs.screen import SURE, url_lines
from greekurl.reading.results import Alternative, Result, Word
from greekurl.tables.arrow import import_arrow, schema_of, table_for, table_of
from greekurl.tables.escaping import printable
from greekurl.tables.shape import ERROR, KEPT, URL, Field, Shape, url_line
from greekurl.tables.terminal import Line, Span, cell

if TYPE_CHECKING:
    from greekurl.engine.words import WordTable


def _reading(words: Sequence[Word]) -> str:
    return " ".join([word.text for word in words])


def _line(result: Result) -> str:
    others = (f"\n  {other.probability:6.1%}  {printable(_reading(other.words))}" for other in result.alternatives)
    return " ".join(result.keywords) + "".join(others)


def _screen(result: Result) -> list[Line]:
    doubtful = {word.text for word in result.words if word.confidence < SURE}
    words = [Span(printable(word), "doubt" if word in doubtful else "good") for word in result.keywords]
    return [[words], *([cell(f"{other.probability:.1%} {_reading(other.words)}", "faint")] for other in result.alternatives)]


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
    screen=url_lines(_screen),
)


def _word_structs(words: "WordTable", kind: Any) -> Any:
    """Each field of `Word` is a column of the table, or else its lexeme's."""
    from greekurl.engine.words import PARTS

    arrow = import_arrow()
    own = {"start": words.start, "end": words.end, "part": arrow.array(PARTS).take(words.part), "confidence": words.probability}
    columns = (own[field.name] if field.name in own else list(map(attrgetter(field.name), words.lexemes)) for field in kind)
    return arrow.StructArray.from_arrays(list(map(arrow.array, columns, (field.type for field in kind))), fields=list(kind))


def result_table(engine: Engine, urls: Any) -> Any:
    """`urls` is one of `column_chunks`."""
    from greekurl.engine.words import row_bounds  # NumPy is slow to import
    from greekurl.reading.columns import greek_probabilities

    arrow, schema = import_arrow(), schema_of(RESULT)
    if engine.options.needs_lattices:
        return table_of(RESULT, engine.results(urls.to_pylist())).set_column(0, "url", urls.cast(arrow.string()))
    readings = engine.read(urls)
    errors, targets = (
        arrow.array(map(texts.get, range(len(urls))), arrow.string()) if texts else arrow.nulls(len(urls), arrow.string())
        for texts in (readings.errors, readings.targets)
    )
    words = readings.words()
    structs = _word_structs(words, schema.field("words").type.value_type)
    read = {
        "keywords": arrow.array(readings.keywords(), schema.field("keywords").type),
        "words": arrow.ListArray.from_arrays(row_bounds(words.row, words.size), structs),
        "greek_probability": arrow.array(greek_probabilities(readings.batch)),
    }
    if readings.errors:
        read = {name: arrow.compute.if_else(errors.is_valid(), None, column) for name, column in read.items()}
    others = {"url": urls.cast(arrow.string()), "error": errors, "target": targets}
    return arrow.table({**read, **others, "alternatives": arrow.nulls(len(urls), schema.field("alternatives").type)}, schema)


class Extract(RowJob):
    shape = RESULT

    def __init__(self, engine: Engine) -> None:
        self.engine, self._results = engine, Repeats(engine.results)

    def __reduce__(self) -> tuple[Any, ...]:
        return Extract, (self.engine,)

    @property
    def settings(self) -> str:
        return self.engine.settings

    def items(self, inputs: Sequence[str]) -> Sequence[Result]:
        return self._results(inputs)

    def table(self, inputs: Sequence[str]) -> Any:
        if self.engine.options.needs_lattices or Unreadable in set(map(type, inputs)):
            return None
        return table_for(inputs, RESULT, partial(map, partial(result_table, self.engine)))
