"""Write workbooks, which open alike in every locale. Users' text is never a formula or a link."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from greekurl.errors import InputError
from greekurl.tables.escaping import printable_lines

MOST_ROWS = 1_048_576  # of one sheet
_COUNT = re.compile("0|[1-9][0-9]{0,8}")


class Sheet:
    """Rows past the limit go on in a further sheet."""

    def __init__(self, book: Any, title: str, columns: Sequence[str], widths: Sequence[int] = ()) -> None:
        self._book, self._title, self._columns, self._widths, self._number = book, title, columns, widths, 0
        self._begin()

    def _begin(self) -> None:
        self._number += 1
        self._sheet, self._row = self._book.add_worksheet(self._title + (f" {self._number}" if self._number > 1 else "")), 1
        bold = self._book.add_format({"bold": True})
        for at, name in enumerate(self._columns):
            self._sheet.set_column(at, at, self._widths[at] if at < len(self._widths) else 50 if at < 2 else 18)
            self._sheet.write_string(0, at, printable_lines(name), bold)
        self._sheet.freeze_panes(1, 0)

    def add(self, rows: Iterable[Sequence[object]], first_kept: int = 1_000_000) -> None:
        """From the column `first_kept` on, a plain count that came as text is written as a number, so that it can be summed."""
        for row in rows:
            if self._row == MOST_ROWS:
                self._begin()
            for at, value in enumerate(row):
                if (
                    isinstance(value, float)
                    or (isinstance(value, int) and abs(value) < 2**53)
                    or (at >= first_kept and _COUNT.fullmatch(str(value)))
                ):
                    self._sheet.write_number(self._row, at, float(str(value)))
                elif value:
                    text = printable_lines(str(value))
                    # The library takes a string in these tags for its own rich text.
                    self._sheet.write_string(self._row, at, text + " " * (text.startswith("<r>") and text.endswith("</r>")))
            self._row += 1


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
