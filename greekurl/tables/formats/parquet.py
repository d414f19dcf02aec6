"""Parquet."""

from collections.abc import Iterator
from itertools import islice

from greekurl.errors import InputError
from greekurl.extras import needs_extra
from greekurl.tables.columns import HEAD_ROWS
from greekurl.tables.rows import Row, as_text, positions
from greekurl.tables.source import InputOptions, Source


def read_parquet(source: Source, options: InputOptions) -> Iterator[Row]:
    with needs_extra("parquet"):
        import pyarrow
        import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(source.seekable())
        header = file.schema_arrow.names
        sample = [
            list(map(as_text, row.values())) for batch in islice(file.iter_batches(HEAD_ROWS), 1) for row in batch.to_pylist()
        ]
        chosen, finish = positions(source.name, header, sample, options)
        for batch in file.iter_batches(10_000, columns=list({header[at] for at in chosen if at is not None})):
            columns = [[""] * len(batch) if at is None else map(as_text, batch.column(header[at]).to_pylist()) for at in chosen]
            yield from finish(zip(*columns, strict=True))
    except pyarrow.ArrowException as error:
        raise InputError(f"{source.name} is not a Parquet file that can be read: {error}") from error
