"""What a row-by-row job is. Any such job gets every format, workers, Dask, rejects, kept columns and progress."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from greekurl.tables.shape import Shape


class Encoded(NamedTuple):
    records: Any  # JSON Lines, an Arrow table, or rows of cells
    errors: dict[int, str]  # by row


class RowJob:
    """It is pickled for workers."""

    shape: Shape

    @property
    def settings(self) -> str:
        """Everything that decides its items, so that a rerun on Dask knows what is finished."""
        raise NotImplementedError

    def items(self, inputs: Sequence[str]) -> Sequence[Any]:
        """One for each input. A refused one has its `error` set."""
        raise NotImplementedError

    def is_shown(self, item: Any) -> bool:
        return True

    def encoded(self, inputs: Sequence[str], format: str) -> Encoded | None:
        """The records with no items made, where the job has such a short cut."""
        return None
