"""The two kinds of job: row by row, and on whole lists. The command, the function and the route all call the same one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from greekurl.engine.threads import Advance
from greekurl.tables.listing import Listing
from greekurl.tables.shape import Shape

if TYPE_CHECKING:
    from greekurl.redirecting.maps import RedirectMap

Item = TypeVar("Item")


class RowJob:
    """It gets every format, workers, rejects, kept columns and progress. It is pickled for the workers."""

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

    def table(self, inputs: Sequence[str]) -> Any:
        """The records as an Arrow table with no items made, or None if the job has no such short cut."""
        return None


class ListJob(Generic[Item]):
    """It needs all its rows before it can answer for one. All that follows from its items is a function of them."""

    shape: Shape
    listing: Listing  # the rows that its items are about
    steps: int  # that `items` tells of

    def items(self, advance: Advance = int) -> list[Item]:
        """One for each row of `listing`, in order."""
        raise NotImplementedError

    def shown(self, items: Sequence[Item], format: str) -> Sequence[tuple[int, Item]]:
        """The items that go into an output, each with its row."""
        return list(enumerate(items))

    def summary(self, items: Sequence[Item], format: str) -> str:
        raise NotImplementedError

    def report(self, items: Sequence[Item], format: str, language: str) -> bytes:
        """A page or a workbook for a client."""
        raise NotImplementedError

    def redirect_map(self, items: Sequence[Item], format: str, advance: Advance = int) -> "RedirectMap":
        raise NotImplementedError
