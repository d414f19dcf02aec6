"""A user's list of pages or queries, held whole."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Listing(NamedTuple):
    """A row is a URL or a query, alone or before its other cells. `weights` and `kept` go with the rows, or are empty."""

    rows: Sequence[Any] = ()
    name: str = ""
    weights: Sequence[float] = ()
    weight_name: str = ""
    kept_names: Sequence[str] = ()
    kept: Sequence[Sequence[str]] = ()

    def weight(self, at: int) -> float:
        return self.weights[at] if at < len(self.weights) else 0.0 if self.weights else 1.0

    def kept_cells(self, at: int) -> Sequence[str]:
        return self.kept[at] if at < len(self.kept) else [""] * len(self.kept_names)
