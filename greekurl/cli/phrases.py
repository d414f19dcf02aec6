import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from greekurl.cli.options import chosen_format, encoding_option, fetch_options, format_option, model_options, output_option
from greekurl.errors import FetchError, InputError
from greekurl.extraction.extractor import Extractor
from greekurl.files.claims import claim_input
from greekurl.files.escaping import csv_header, csv_lines, json_line, printable
from greekurl.files.outputs import open_output
from greekurl.files.text import files_in
from greekurl.pages.keyphrases import Rater
from greekurl.pages.sources import PAGE_SUFFIXES, Loader, is_url
from greekurl.pages.weights import EXTENDED, PUBLISHED
from greekurl.text.letters import encodable

FORMATS = ("text", "jsonl", "csv")


def _sources(pages: tuple[str, ...]) -> Iterator[str]:
    for page in pages:
        if not is_url(page) and page != "-" and not Path(page).exists():
            raise InputError(f"there is no file {page}; a URL must begin with http:// or https://")
        for source in [page] if is_url(page) else map(str, files_in([Path(page)], PAGE_SUFFIXES)):
            claim_input(Path(source))
            yield source


def _encoded(record: dict[str, Any], format: str) -> bytes:
    record["source"] = source = encodable(record["source"])
    found = record.get("phrases", ())
    if format == "jsonl":
        return json_line(record)
    if format == "csv":
        rows: list[tuple[Any, ...]] = [
            (source, rank, phrase["text"], phrase["score"], record["confidence"], None) for rank, phrase in enumerate(found, 1)
        ]
        return csv_lines(rows or [(source, None, None, None, record.get("confidence"), record.get("error"))])
    remark = f"error: {record['error']}" if "error" in record else f"confidence {record['confidence']:.2f}"
    lines = [f"{source} ({remark})", *(f"  {phrase['score']:10.1f}  {phrase['text']}" for phrase in found)]
    return "".join(printable(line) + "\n" for line in lines).encode()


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
    extractor: Extractor,
) -> None:
    """Find the keyphrases of pages: HTML files, folders of them, or URLs.

    \b
    Example:
      greekurl phrases article.html
    """
    rater, format = Rater(extractor, PUBLISHED if published else EXTENDED, top), chosen_format(format, output, FORMATS)
    sources, failed = list(_sources(pages)), 0
    with Loader(encoding, **manners) as loader, open_output(output) as file:
        file.write(csv_header(("source", "rank", "text", "score", "confidence", "error")) if format == "csv" else b"")
        for source in sources[-1:] if snapshots else sources:
            try:
                found = rater.of_snapshots(loader, sources) if snapshots else rater.of_source(loader, source, not no_about)
                record = msgspec.to_builtins(found)
            except (FetchError, InputError) as error:
                record, failed = {"source": source, "error": str(error)}, failed + 1
            file.write(_encoded(record, format))
            file.flush()
    if failed:
        click.echo(f"greekurl: {failed:,} of {len(sources):,} pages could not be read", err=True)
        sys.exit(1 if strict else 0)
