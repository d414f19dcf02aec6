from pathlib import Path

import click

from greekurl.classifying.taxonomy import Kind, taxonomy
from greekurl.cli.options import chosen_format, format_option, output_option
from greekurl.cli.running import write_listing
from greekurl.tables.write import LIST_FORMATS


@click.command()
@output_option
@format_option(*LIST_FORMATS)
def categories(output: Path | None, format: str | None) -> None:
    """List the subcategories of sites, with their ids in other schemes.

    Each has its Greek name, IAB id, NACE class (ΚΑΔ) and OpenStreetMap tag, where there is one.

    \b
    Example:
      greekurl categories --output categories.csv
    """
    divided = {kind.category for kind in taxonomy() if kind.subcategory}
    kinds = (kind for kind in taxonomy() if kind.subcategory or kind.category not in divided)
    rows = (tuple(cell or None for cell in kind) for kind in kinds)
    write_listing(Kind._fields, rows, chosen_format(format, output, LIST_FORMATS), output)
