"""Add keywords to a pandas or Dask DataFrame."""

from typing import Any

from greekurl.api.extractor import Extractor
from greekurl.errors import InputError
from greekurl.extras import needs_extra


def _check(frame: Any, column: str) -> None:
    if column not in frame.columns:
        raise InputError(f"the frame has no column {column!r}")


def map_pandas(frame: Any, column: str = "url", extractor: Extractor | None = None) -> Any:
    """A copy of a pandas DataFrame with the columns `keywords`, `greek_probability` and `error` added. It keeps its index."""
    _check(frame, column)
    table = (extractor or Extractor()).extract_arrow(frame[column]).select(["keywords", "greek_probability", "error"])
    from greekurl.api.list_dtype import dtype_of

    added = table.to_pandas(types_mapper=dtype_of)
    return frame.assign(**{name: added[name].array for name in added})


def map_dask(frame: Any, column: str = "url", extractor: Extractor | None = None) -> Any:
    """The same for a Dask DataFrame."""
    _check(frame, column)
    with needs_extra("dask"):
        from dask.dataframe.extensions import make_array_nonempty

        from greekurl.api.list_dtype import ListDtype, sample_of
    make_array_nonempty.register(ListDtype, sample_of)
    return frame.map_partitions(map_pandas, column, extractor or Extractor())
