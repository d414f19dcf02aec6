"""What a command makes of each URL, and how each output format shows it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol

from greekurl.extraction.arrow import record_of, result_schema
from greekurl.extraction.extractor import Extractor
from greekurl.files.escaping import printable, printable_json

Record = dict[str, Any]


class Whole(NamedTuple):
    content: Any  # JSON Lines, or an Arrow table
    errors: Mapping[int, str]  # by row


class Task(Protocol):
    """A record is `{"url", "error"}` for a refused URL. `columns` and `cells` leave those two out.

    `later_columns` came after the first release, so they follow every other column. `cells` has them last.
    """

    @property
    def columns(self) -> Sequence[str]: ...
    @property
    def later_columns(self) -> Sequence[str]: ...
    def records(self, urls: Iterable[str]) -> Iterator[Record]: ...
    def line(self, record: Record) -> str: ...
    def cells(self, record: Record) -> Sequence[object]: ...
    def fields(self, arrow: Any) -> list[tuple[str, Any]]: ...
    def whole(self, urls: Sequence[str], format: str) -> Whole | None:
        """A chunk's output made at once, where that is quicker than by records."""


def _reading(words: Any) -> str:
    return " ".join([word.text for word in words])


class ExtractTask:
    columns = ("keywords", "reading", "confidence", "greek_probability", "alternatives")
    later_columns = ("target",)

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor

    def records(self, urls: Iterable[str]) -> Iterator[Record]:
        return map(record_of, self._extractor.extract_many(list(urls)))

    def whole(self, urls: Sequence[str], format: str) -> Whole | None:
        if format == "parquet":
            table = self._extractor.extract_arrow(urls)
            errors = table["error"].to_pylist() if table["error"].null_count < len(table) else []
            return Whole(table, {row: error for row, error in enumerate(errors) if error is not None})
        if format in ("jsonl", "json") and (found := self._extractor.json_lines(urls)):
            lines, remarks = found
            is_plain = all(map(str.isprintable, chain(urls, remarks.targets.values())))
            return Whole(lines if is_plain else printable_json(lines), remarks.errors)
        return None

    def line(self, record: Record) -> str:
        others = (f"\n  {other.probability:6.1%}  {printable(_reading(other.words))}" for other in record.get("alternatives", ()))
        return " ".join(record["keywords"]) + "".join(others)

    def cells(self, record: Record) -> Sequence[object]:
        words = record["words"]
        others = " | ".join(f"{_reading(other.words)} ({other.probability})" for other in record.get("alternatives", ()))
        least = min((word.confidence for word in words), default=None)
        return " ".join(record["keywords"]), _reading(words), least, record["greek_probability"], others, record.get("target")

    def fields(self, arrow: Any) -> list[tuple[str, Any]]:
        return [(field.name, field.type) for field in result_schema() if field.name not in ("url", "error")]
