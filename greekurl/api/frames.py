"""Add keywords to a Dask DataFrame."""

from typing import Any

from greekurl.api.extractor import Extractor
from greekurl.errors import InputError


def _with_keywords(frame: Any, column: str, extractor: Extractor) -> Any:
    from greekurl.api.list_dtype import dtype_of

    table = extractor.extract_arrow(frame[column]).select(["keywords", "greek_probability", "error"])
    return frame.assign(**table.to_pandas(types_mapper=dtype_of).set_index(frame.index))


def map_dask(frame: Any, column: str = "url", extractor: Extractor | None = None) -> Any:
    """A Dask DataFrame with the columns `keywords`, `greek_probability` and `error` added."""
    if column not in frame.columns:
        raise InputError(f"the frame has no column {column!r}")
    return frame.map_partitions(_with_keywords, column, extractor or Extractor())
