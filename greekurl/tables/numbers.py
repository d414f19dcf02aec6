"""Read a number as a spreadsheet writes it, without guessing between 1.234 and 1,234."""

import math
import re

from greekurl.errors import InputError

_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def parse_number(cell: str, decimal: str | None = None) -> float:
    """An empty cell is 0. Without `decimal`, the last mark is the decimal one unless it repeats."""
    text = re.sub(r"[\s€$%']", "", cell)
    if text in ("", "-"):
        return 0.0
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
