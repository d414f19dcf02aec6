"""A job's record, declared once. Its JSON, its table's columns, its Arrow schema and its table in the docs follow from that."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from greekurl.tables.escaping import printable
from greekurl.tables.terminal import Line


class Field(NamedTuple):
    """An attribute of the job's items.

    `shown` is where: in records (JSON and Parquet), in cells (CSV and workbooks), or in both.
    `when` is for which items: those that were read, all, or those in which it is not empty.
    `cell` makes its cell from an item, where that is not the attribute itself.
    """

    name: str
    kind: Any
    meaning: str = ""
    cell: Callable[[Any], object] | None = None
    shown: Literal["records", "cells", "both"] = "both"
    when: Literal["read", "always", "set"] = "read"


KEPT = Field("", str)  # the place of the input's columns that the user keeps
URL = Field("url", str, "The URL, as it was given.", when="always")
ERROR = Field("error", str, "Why the URL was refused. Its other fields are then left out.", when="set")


class Shape:
    """`line` writes an item as text, if it shows there, given the kept cells with a tab before each. Without it, text is a table.

    `screen` gives its lines for a terminal. `spread` gives the items that stand for one in cells, where it takes several rows.
    """

    def __init__(
        self,
        *fields: Field,
        line: Callable[[Any, str], str | None] | None = None,
        screen: Callable[[Any], Sequence[Line]] | None = None,
        spread: Callable[[Any], Iterable[Any]] | None = None,
    ) -> None:
        self.fields = [field for field in fields if field is not KEPT]
        self._ordered = fields if KEPT in fields else (*fields, KEPT)
        self.line, self.screen, self.spread = line, screen, spread
        self._of_records = [(field.name, field.when) for field in self.fields if field.shown != "cells"]

    def kept_names(self, names: Iterable[str]) -> list[str]:
        own = {field.name for field in self.fields}
        return [f"input_{name}" if name in own else name for name in names]

    def layout(self, shown: Literal["records", "cells"], kept: Sequence[str] = ()) -> list[Field]:
        """In order. A kept column is a field with no meaning."""
        places = ([Field(name, str) for name in kept] if field is KEPT else [field] for field in self._ordered)
        return [field for fields in places for field in fields if field.shown in (shown, "both")]

    def record(self, item: Any) -> dict[str, Any]:
        is_read, record = getattr(item, "error", None) is None, {}
        for name, when in self._of_records:
            value = getattr(item, name, None)
            if is_read if when == "read" else when == "always" or value:
                record[name] = value
        return record

    def cells(self, items: Sequence[Any], kept: Sequence[Sequence[object]]) -> list[Sequence[object]]:
        """A row for each item. It is made a column at a time, which is quicker."""
        refused = [at for at, item in enumerate(items) if getattr(item, "error", None) is not None]
        columns: list[Iterable[object]] = []
        for field in self._ordered:
            if field is KEPT:
                columns += zip(*kept, strict=True)
            elif field.shown != "records":
                columns.append(column := list(map(field.cell or attrgetter(field.name), items)))
                for at in refused if field.when != "always" and field.name != "error" else ():
                    column[at] = None
        return list(zip(*columns, strict=True))


def listing(*names: str) -> Shape:
    """Of items that are plain rows."""
    return Shape(*(Field(name, object, cell=lambda row, at=at: row[at]) for at, name in enumerate(names)))  # type: ignore[misc]


def url_line(own: Callable[[Any], str]) -> Callable[[Any, str], str]:
    """A line that begins with the URL, and has the cause in place of the rest if it was refused."""
    return lambda item, kept: f"{printable(item.url)}{kept}\t" + (f"error: {printable(item.error)}" if item.error else own(item))
