"""A pandas column of Arrow lists that can be read back from Parquet."""

from typing import Any

import pandas
import pyarrow


class ListDtype(pandas.ArrowDtype):  # type: ignore[misc]
    """pandas notes a column's `str(dtype)` in the file, and cannot parse the one that it writes for an Arrow list."""

    def __str__(self) -> str:
        return "object"

    @classmethod
    def construct_array_type(cls) -> type:
        return ListArray

    def __from_arrow__(self, array: Any) -> Any:
        return ListArray(array)


class ListArray(pandas.arrays.ArrowExtensionArray):  # type: ignore[misc]
    @property
    def dtype(self) -> ListDtype:
        return ListDtype(super().dtype.pyarrow_dtype)


def sample_of(dtype: ListDtype) -> ListArray:
    """Dask works out a frame's schema from two rows."""
    return ListArray(pyarrow.array([[], None], dtype.pyarrow_dtype))


def dtype_of(kind: Any) -> Any:
    return ListDtype(kind) if pyarrow.types.is_list(kind) else pandas.ArrowDtype(kind)
