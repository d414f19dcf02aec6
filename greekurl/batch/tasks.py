"""What a command makes of each URL, and how each output format shows it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from greekurl.extraction.arrow import record_of, result_schema
from greekurl.extraction.extractor import Extractor
from greekurl.files.escaping import printable

Record = dict[str, Any]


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


def _reading(words: Any) -> str:
    return " ".join([word.text for word in words])


class ExtractTask:
    columns = ("keywords", "reading", "confidence", "greek_probability", "alternatives")
    later_columns = ("target",)

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor

    def records(self, urls: Iterable[str]) -> Iterator[Record]:
        return map(record_of, self._extractor.extract_many(list(urls)))

    def table(self, urls: Sequence[str]) -> Any:
        return self._extractor.extract_arrow(urls)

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
