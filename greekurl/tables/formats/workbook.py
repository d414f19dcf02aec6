"""Spreadsheets."""

import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, repeat
from typing import IO, Any

from greekurl.errors import InputError
from greekurl.tables.choosing import chosen_tables
from greekurl.tables.columns import HEAD_ROWS, Cells
from greekurl.tables.rows import Row, as_text, table_rows
from greekurl.tables.source import InputOptions, Source

Sheets = dict[str, Callable[[], Iterator[Any]]]
MOST_COLUMNS, MOST_REPEATS = 16_384, 10_000  # of an OpenDocument sheet, and of one of its filled rows
_OFFICE, _TABLE, _TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text"))


def _open_cells(row: Any) -> list[object]:
    cells: list[object] = []
    for cell in row:
        is_number = cell.get(_OFFICE + "value-type") in ("float", "percentage", "currency")
        value = (
            float(cell.get(_OFFICE + "value"))
            if is_number
            else "\n".join("".join(each.itertext()) for each in cell.findall(_TEXT + "p"))
        )
        cells += [value] * min(int(cell.get(_TABLE + "number-columns-repeated", 1)), MOST_COLUMNS - len(cells))
    while cells and cells[-1] == "":
        cells.pop()
    return cells


def _open_rows(archive: zipfile.ZipFile, sheet: str | None) -> Iterator[Any]:
    """One OpenDocument sheet's filled rows, or with no name, each sheet's name. A gap of any size costs nothing."""
    from lxml import etree

    for _, element in etree.iterparse(
        archive.open("content.xml"), tag=(_TABLE + "table-row", _TABLE + "table"), resolve_entities=False
    ):
        if element.tag == _TABLE + "table":
            yield from [element.get(_TABLE + "name")] * (sheet is None)
        elif next(element.iterancestors(_TABLE + "table")).get(_TABLE + "name") == sheet and (cells := _open_cells(element)):
            if (times := int(element.get(_TABLE + "number-rows-repeated", 1))) > MOST_REPEATS:
                raise ValueError(f"a row is repeated past the limit of {MOST_REPEATS:,} times")
            yield from repeat(cells, times)
        element.clear()
        del element.getparent()[: element.getparent().index(element)]


def _excel_rows(sheet: Any) -> Iterator[Any]:
    """openpyxl undoes the escape of a literal _x0020_ in shared strings, and not in inline ones."""
    rows = sheet.iter_rows(values_only=True)
    return ([cell.replace("_x005F_", "_") if isinstance(cell, str) else cell for cell in row] for row in rows)


def _sheets(file: IO[bytes]) -> Sheets:
    """calamine holds every cell up to the farthest stray one, so it reads only the old kind, whose sheets are small."""
    members = zipfile.ZipFile(file).namelist() if zipfile.is_zipfile(file) else []
    if "content.xml" in members:
        archive = zipfile.ZipFile(file)
        return {name: partial(_open_rows, archive, name) for name in _open_rows(archive, None)}
    if "xl/workbook.xml" in members:
        import openpyxl

        with warnings.catch_warnings(action="ignore"):  # of styles, which are not read
            sheets: list[Any] = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()
        return {sheet.title: partial(_excel_rows, sheet) for sheet in sheets}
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
    try:
        sheets = _sheets(file)
    except Exception as error:
        raise InputError(f"{name} is not a spreadsheet that can be read ({error})") from error
    heads = {title: head for title, rows in sheets.items() if (head := list(islice(_cells(name, rows), HEAD_ROWS)))}
    for title in chosen_tables(name, heads, options) or list(heads)[:1]:
        yield from table_rows(name, _cells(name, sheets[title]), options)


def read_workbook(source: Source, options: InputOptions) -> Iterator[Row]:
    return workbook_rows(source.name, source.seekable(), options)
