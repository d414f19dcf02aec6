import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from greekurl.cli.options import chosen_format, encoding_option, fetch_options, format_option, model_options, output_option
from greekurl.engine.engine import Engine
from greekurl.errors import FetchError, InputError
from greekurl.files.claims import claim_input
from greekurl.files.outputs import open_output
from greekurl.files.text import files_in
from greekurl.jobs.phrases import PAGE_PHRASES, Unread
from greekurl.pages.keyphrases import Rater
from greekurl.pages.sources import PAGE_SUFFIXES, Loader
from greekurl.pages.weights import EXTENDED, PUBLISHED
from greekurl.tables.write import Writer
from greekurl.text.letters import encodable
from greekurl.urls.address import has_scheme

FORMATS = ("text", "jsonl", "csv")


def _sources(pages: tuple[str, ...]) -> Iterator[str]:
    for page in pages:
        if not has_scheme(page) and page != "-" and not Path(page).exists():
            raise InputError(f"there is no file {page}; a URL must begin with http:// or https://")
        for source in [page] if has_scheme(page) else map(str, files_in([Path(page)], PAGE_SUFFIXES)):
            claim_input(Path(source))
            yield source


@click.command()
@click.argument("pages", nargs=-1, required=True, metavar="PAGE...")
@click.option("--top", type=click.IntRange(1, 1000), help="Phrases for each page.  [default: up to nine that stand out]")
@click.option("--published", is_flag=True, help="Rate exactly as the PhraseRate paper does.")
@click.option("--snapshots", is_flag=True, help="The pages are one page over time, oldest first: average them.")
@click.option("--no-about", is_flag=True, help="Do not try the site's about page when confidence is low.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if any page fails.")
@encoding_option
@output_option
@format_option(*FORMATS)
@fetch_options
@model_options
def phrases(
    pages: tuple[str, ...],
    top: int | None,
    published: bool,
    snapshots: bool,
    no_about: bool,
    strict: bool,
    encoding: str | None,
    output: Path | None,
    format: str | None,
    manners: dict[str, Any],
    engine: Engine,
) -> None:
    """Find the keyphrases of pages: HTML files, folders of them, or URLs.

    \b
    Example:
      greekurl phrases article.html
    """
    rater, format = Rater(engine, PUBLISHED if published else EXTENDED, top), chosen_format(format, output, FORMATS)
    sources, failed = list(_sources(pages)), 0
    writer = Writer(PAGE_PHRASES, format)
    with Loader(encoding, **manners) as loader, open_output(output) as file, writer.sink(file) as put:
        for source in sources[-1:] if snapshots else sources:
            try:
                found = rater.of_snapshots(loader, sources) if snapshots else rater.of_source(loader, source, not no_about)
                put(writer.encode([msgspec.structs.replace(found, source=encodable(found.source))]))
            except (FetchError, InputError) as error:
                put(writer.encode([Unread(encodable(source), str(error))]))
                failed += 1
    if failed:
        click.echo(f"greekurl: {failed:,} of {len(sources):,} pages could not be read", err=True)
        sys.exit(1 if strict else 0)
