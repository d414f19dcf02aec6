"""Columns from Arrow, pandas and Polars, and records as Arrow tables."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from greekurl.errors import InputError
from greekurl.extras import needs_extra
from greekurl.tables.shape import Shape

CHUNK_ROWS, BLOCK_ROWS = 1024, 32_768


def import_arrow() -> Any:
    with needs_extra("parquet"):
        import pyarrow
        import pyarrow.compute
        import pyarrow.parquet
    return pyarrow


def _arrow_type(kind: Any) -> Any:
    """Of a type as `msgspec.inspect` describes it."""
    from msgspec import inspect

    arrow = import_arrow()
    match kind:
        case inspect.UnionType():  # with None, which every Arrow type allows
            return _arrow_type(kind.types[0])
        case inspect.StructType():
            return arrow.struct([(field.name, _arrow_type(field.type)) for field in kind.fields])
        case inspect.ListType() | inspect.VarTupleType():
            return arrow.list_(_arrow_type(kind.item_type))
        case inspect.DictType():
            return arrow.map_(_arrow_type(kind.key_type), _arrow_type(kind.value_type))
    plain = {inspect.IntType: arrow.int32(), inspect.FloatType: arrow.float64(), inspect.BoolType: arrow.bool_()}
    return plain.get(type(kind), arrow.string())


@cache
def schema_of(shape: Shape, kept: tuple[str, ...] = ()) -> Any:
    from msgspec.inspect import type_info

    return import_arrow().schema([(field.name, _arrow_type(type_info(field.kind))) for field in shape.layout("records", kept)])


def table_of(shape: Shape, items: Iterable[Any]) -> Any:
    return import_arrow().Table.from_pylist(msgspec.to_builtins(list(map(shape.record, items))), schema_of(shape))


def with_kept(table: Any, shape: Shape, names: Sequence[str], cells: Sequence[Sequence[str]]) -> Any:
    arrow = import_arrow()
    for at, name in enumerate(names):
        table = table.append_column(name, arrow.array([row[at] for row in cells], arrow.string()))
    return table.select(schema_of(shape, tuple(names)).names)


def table_for(urls: Any, shape: Shape, tables_of: Callable[[Iterable[Any]], Iterator[Any]]) -> Any:
    """A row for each URL of a column. `tables_of` gives a table for each short array, and gets a block's repeated URLs once."""
    arrow, blocks = import_arrow(), deque[Any]()

    def distinct() -> Iterator[Any]:
        for block in column_chunks(urls, BLOCK_ROWS):
            blocks.append(block.dictionary_encode(null_encoding="encode"))
            yield from column_chunks(blocks[-1].dictionary)

    tables, whole = tables_of(distinct()), []
    for first in tables:
        block = blocks.popleft()
        table = arrow.concat_tables([first, *islice(tables, (len(block.dictionary) - 1) // CHUNK_ROWS)])
        whole.append(table.take(block.indices) if len(table) < len(block) else table)
    return arrow.concat_tables(whole or [schema_of(shape).empty_table()])


def column_chunks(urls: Any, rows: int = CHUNK_ROWS) -> Iterator[Any]:
    """An Arrow array, a pandas or Polars column or a list, as short arrays of large strings."""
    arrow = import_arrow()
    try:
        if hasattr(urls, "to_arrow"):
            urls = urls.to_arrow()
        elif not isinstance(urls, arrow.Array | arrow.ChunkedArray):
            urls = arrow.array([url if isinstance(url, str) else None for url in urls] if _holds_objects(urls) else urls)
    except (TypeError, ValueError, arrow.ArrowException) as error:
        raise InputError(f"expected one column of URLs: {error}") from error
    for start in range(0, len(urls), rows):
        chunk = urls.slice(start, rows)
        pieces = chunk.chunks if isinstance(chunk, arrow.ChunkedArray) else [chunk]
        yield arrow.concat_arrays([_as_strings(piece, arrow) for piece in pieces])


def _holds_objects(urls: Any) -> bool:
    if isinstance(urls, str) or hasattr(urls, "columns"):
        raise TypeError(f"not a {type(urls).__name__}")
    return str(getattr(urls, "dtype", "object")) == "object"


def _as_strings(urls: Any, arrow: Any) -> Any:
    """What is not text is a missing URL. Bytes that are not UTF-8 are left to the URL's own decoding."""
    from greekurl.tables.rows import as_text  # slow to import, and most runs have no use for it

    try:
        # A copy, since a cast of a slice takes time for all the rows before it too.
        plain = urls.dictionary_decode() if arrow.types.is_dictionary(urls.type) else arrow.concat_arrays([urls])
        if str(plain.type).removeprefix("large_").removesuffix("_view") in ("string", "binary"):
            return plain.cast(arrow.large_string())
    except (arrow.ArrowInvalid, arrow.ArrowNotImplementedError):
        pass
    return arrow.array([as_text(url) if isinstance(url, str | bytes) else None for url in urls.to_pylist()], arrow.large_string())
