"""Read numbers as a spreadsheet writes them. Whether 1.234 is thousands or a fraction is for its column to say."""

import math
import re
from collections.abc import Iterable, Sequence

from greekurl.errors import InputError

_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_NUMBER = re.compile(r"[€$]? ?[+-]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[., \xa0]\d{3})+)(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})? ?[%€$]?")
_DECIMAL = re.compile(r"([.,])(?:\d{1,2}|\d{4,})(?!\d)|(?<!\d)0([.,])|\d{4}([.,])|[.,]\d{3}([.,])\d+$")
MOST_DIGITS = 15  # that a spreadsheet keeps


class Real(str):
    """A number that its file held as one, so that its point is decimal."""


def parse_number(cell: str, decimal: str | None = None) -> float:
    """An empty cell is 0. Without `decimal`, the last mark is the decimal one unless it repeats."""
    text = re.sub(r"[\s€$%']", "", cell)
    if text in ("", "-") or isinstance(cell, Real):
        return float(cell) if isinstance(cell, Real) else 0.0
    if decimal is None:
        if _AMBIGUOUS.fullmatch(text):
            raise InputError(f"{cell!r} could be thousands or a fraction; name the decimal mark with --decimal . or --decimal ,")
        marks = re.findall("[.,]", text)
        decimal = marks[-1] if marks and marks.count(marks[-1]) == 1 else "none"
    whole, _, fraction = text.partition(decimal)
    try:
        grouped = re.fullmatch(r"-?\d{1,3}(?:[.,]\d{3})+", whole)
        number = float((re.sub("[.,]", "", whole) if grouped else whole) + ("." + fraction if fraction else ""))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{cell!r} is not a number")
    return number


def _is_number(cell: str) -> bool:
    """A code with a leading zero, or with more digits than a spreadsheet keeps, is not."""
    return isinstance(cell, Real) or (_NUMBER.fullmatch(cell) is not None and not (cell.isdigit() and len(cell) > MOST_DIGITS))


class NumberColumn:
    """Shown all of a column's cells, it can read each. If none has a clear decimal mark, every mark parts thousands."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self._numbers = self._others = 0
        self.decimal = "none"
        for cell in cells:
            self.show(cell)

    def show(self, cell: str) -> None:
        if not _is_number(cell):
            self._others += bool(cell)
            return
        self._numbers += 1
        if (
            not isinstance(cell, Real)
            and (found := _DECIMAL.search(cell))
            and cell.count(mark := found[found.lastindex or 0]) == 1
        ):
            self.decimal = mark

    @property
    def is_numeric(self) -> bool:
        return self._numbers >= max(self._others, 1)

    def number(self, cell: str) -> float | None:
        try:
            return parse_number(cell, self.decimal) if self.is_numeric and _is_number(cell) else None
        except InputError:
            return None


def column_numbers(cells: Sequence[str], decimal: str | None = None) -> list[float]:
    """A few cells that are no numbers, such as n/a, count as 0."""
    column = NumberColumn(cells)
    column.decimal = decimal or column.decimal
    if not column.is_numeric:
        raise InputError(f"the weights are not numbers: the first is {next(filter(None, cells), '')!r}")
    return [column.number(cell) or 0.0 for cell in cells]
