"""Write workbooks, which open alike in every locale. Users' text is never a formula or a link."""

import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from greekurl.errors import InputError
from greekurl.tables.escaping import printable_lines
from greekurl.tables.numbers import NumberColumn

MOST_ROWS = 1_048_576  # of one sheet
LONGEST_CELL = 32_767


class Worksheet:
    """Rows past the limit go on in a further sheet."""

    def __init__(self, book: Any, title: str, columns: Sequence[str], widths: Sequence[int] = ()) -> None:
        self._book, self._title, self._columns, self._widths, self._number = book, title, columns, widths, 0
        self._percent = book.add_format({"num_format": "0.0#%"})
        self._begin()

    def _begin(self) -> None:
        self._number += 1
        self._sheet, self._row = self._book.add_worksheet(self._title + (f" {self._number}" if self._number > 1 else "")), 1
        bold = self._book.add_format({"bold": True})
        for at, name in enumerate(self._columns):
            self._sheet.set_column(at, at, self._widths[at] if at < len(self._widths) else 50 if at < 2 else 18)
            self._sheet.write_string(0, at, printable_lines(name), bold)
        self._sheet.freeze_panes(1, 0)

    def _write(self, at: int, value: object, numbers: NumberColumn | None) -> None:
        if numbers and isinstance(value, str) and (number := numbers.number(value)) is not None:
            is_share = value.endswith("%")
            self._sheet.write_number(self._row, at, number / 100 if is_share else number, self._percent if is_share else None)
        elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**53):
            self._sheet.write_number(self._row, at, value)
        elif value:
            text = printable_lines(str(value))
            if len(text) >= LONGEST_CELL:
                where = f"row {self._row + 1:,} of the sheet {self._sheet.name!r}, under {self._columns[at]!r},"
                raise InputError(f"{where} is past a workbook's limit of {LONGEST_CELL:,} characters; write CSV or JSON Lines")
            # The library takes a string in these tags for its own rich text.
            self._sheet.write_string(self._row, at, text + " " * (text.startswith("<r>") and text.endswith("</r>")))

    def add(self, rows: Iterable[Sequence[object]], numbers: Mapping[int, NumberColumn] | None = None) -> None:
        """`numbers` read the columns that came as text, so that they can be summed."""
        for row in rows:
            if self._row == MOST_ROWS:
                self._begin()
            for at, value in enumerate(row):
                self._write(at, value, numbers.get(at) if numbers else None)
            self._row += 1

    def make_editable(self, choices: Mapping[int, Sequence[str]], hidden: int) -> None:
        """Add a filter, a drop-down to some columns, and hide the last few. Call it after the rows."""
        last = len(self._columns) - 1
        self._sheet.autofilter(0, 0, self._row - 1, last)
        for at in range(last - hidden + 1, last + 1):
            self._sheet.set_column(at, at, None, None, {"hidden": True})
        for at, names in choices.items():
            self._sheet.data_validation(1, at, max(self._row - 1, 1), at, {"validate": "list", "source": list(names)})


def workbook_sink(file: IO[bytes], columns: Sequence[str], given: Iterable[int]) -> Iterator[Callable[[Any], None]]:
    """`given` are the places of the user's own columns. The rows wait on disk until it is known which of those hold numbers."""
    numbers, chunks = {at: NumberColumn() for at in given}, 0
    with tempfile.TemporaryFile() as held, open_workbook(file) as book:

        def put(rows: Sequence[Sequence[object]]) -> None:
            nonlocal chunks
            for at, column in numbers.items():
                for cell in (row[at] for row in rows):
                    column.show(cell if isinstance(cell, str) else "")
            pickle.dump(rows, held)
            chunks += 1

        yield put
        held.seek(0)
        Worksheet(book, "greekurl", columns).add((row for _ in range(chunks) for row in pickle.load(held)), numbers)


@contextmanager
def open_workbook(file: IO[bytes]) -> Iterator[Any]:
    import xlsxwriter

    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            book = xlsxwriter.Workbook(Path(folder, "book"), {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
            book.set_properties({"created": datetime(2000, 1, 1)})  # so that the same rows give the same bytes
            yield book
            book.close()
            with Path(folder, "book").open("rb") as whole:
                shutil.copyfileobj(whole, file)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise InputError(f"cannot write the workbook's draft in {tempfile.gettempdir()}: {error}") from error
