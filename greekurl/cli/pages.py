"""What the commands that take a whole site's pages share."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from greekurl.errors import InputError
from greekurl.files.outputs import write_output
from greekurl.files.text import name_of
from greekurl.redirecting.maps import MAP_FORMATS, RedirectMap
from greekurl.tables.columns import TITLE, WEIGHT, Column
from greekurl.tables.escaping import printable
from greekurl.tables.inputs import file_rows
from greekurl.tables.numbers import column_numbers
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions
from greekurl.tables.write import OUTPUT_FORMATS

FORMATS = (*OUTPUT_FORMATS, *MAP_FORMATS)


def page_rows(path: Path, options: InputOptions, *others: Column) -> list[Row]:
    """Each is a URL, its title if the file has titles, and the other columns."""
    rows = list(file_rows(path, options._replace(wanted=(TITLE, *others))))
    if not rows:
        raise InputError(f"{name_of(path)} holds no URLs")
    return rows


def weight_column(name: str | None) -> Column:
    return Column((name,), option="--weight") if name else WEIGHT


def weights_of(cells: Sequence[str], decimal: str | None) -> list[float]:
    """With no weights, each row counts once."""
    return column_numbers(cells, decimal) if any(cells) else [1.0] * len(cells)


def write_map(written: RedirectMap, output: Path | None) -> None:
    write_output(output, written.text)
    click.echo(f"greekurl: {written.rules:,} rules", err=True)
    examples = {cause: url for url, cause in reversed(written.left_out)}
    for cause, count in Counter(cause for _, cause in written.left_out).most_common(10):
        click.echo(printable(f"greekurl: {count:,} with no rule, such as {examples[cause][:200]}: {cause}"), err=True)
