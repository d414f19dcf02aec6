"""Spreadsheets."""

import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import IO, Any

from greekurl.errors import InputError
from greekurl.tables.columns import HEAD_ROWS, Cells, fitness
from greekurl.tables.rows import Row, as_text, note, table_rows
from greekurl.tables.source import InputOptions, Source

Sheets = dict[str, Callable[[], Iterator[Any]]]


def _sheets(file: IO[bytes]) -> Sheets:
    """openpyxl streams a sheet. calamine reads the older kinds, but holds every cell up to the farthest stray one."""
    if zipfile.is_zipfile(file) and "xl/workbook.xml" in zipfile.ZipFile(file).namelist():
        import openpyxl

        with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
            sheets: list[Any] = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()
        return {sheet.title: partial(sheet.iter_rows, values_only=True) for sheet in sheets}
    from python_calamine import CalamineWorkbook

    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    return {sheet.name: sheet.iter_rows for sheet in map(book.get_sheet_by_name, book.sheet_names) if sheet.height}


def _cells(name: str, rows: Callable[[], Iterator[Any]]) -> Iterator[Cells]:
    try:
        yield from (list(map(as_text, row)) for row in rows() if row and any(cell not in (None, "") for cell in row))
    except Exception as error:  # a damaged sheet fails in many ways
        raise InputError(f"{name} has a sheet that cannot be read ({error})") from error


def workbook_rows(name: str, file: Any, options: InputOptions) -> Iterator[Row]:
    """The first sheet that best fits the key: a Search Console workbook opens with its queries."""
    try:
        sheets = _sheets(file)
    except Exception as error:
        raise InputError(f"{name} is not a spreadsheet that can be read ({error})") from error
    heads = {title: list(islice(_cells(name, rows), HEAD_ROWS)) for title, rows in sheets.items()}
    fits = {title: fitness(head, options.column, options.key) for title, head in heads.items() if head}
    for best in sorted(fits, key=lambda title: -fits[title])[:1]:
        if others := [title for title in fits if title != best and fits[title] == fits[best] > 0]:
            note(f"{name}: the sheet {best!r} was read, and not {', '.join(map(repr, others))}")
        yield from table_rows(name, _cells(name, sheets[best]), options)


def read_workbook(source: Source, options: InputOptions) -> Iterator[Row]:
    return workbook_rows(source.name, source.seekable(), options)
