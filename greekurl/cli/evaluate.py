from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import click

from greekurl.cli import options as shared
from greekurl.cli.paths import EXISTING_FILE, OUTPUT_FILE, Input
from greekurl.engine.engine import Engine
from greekurl.evaluation.references import PHRASES, fetch_references, read_references
from greekurl.evaluation.report import html_report
from greekurl.evaluation.text_report import text_report
from greekurl.evaluation.wordnet import read_synsets
from greekurl.files.outputs import open_output, write_output
from greekurl.jobs.evaluate import SCORED, Evaluation
from greekurl.pages.sources import Loader
from greekurl.running.progress import progress
from greekurl.tables.columns import META, TITLE, Column
from greekurl.tables.escaping import json_line
from greekurl.tables.source import InputOptions
from greekurl.tables.write import LIST_FORMATS, Writer
from greekurl.urls.address import has_scheme

FORMATS = ("text", "json", "html")


class Design(NamedTuple):
    title_column: str | None
    keywords_column: str | None
    wordnet: Path | None
    paper: bool
    both_only: bool
    by_site: bool
    fetch: bool
    fetched: Path | None
    per_url: Path | None
    report: Path | None


design_options = shared.bundle(
    "design",
    Design,
    {
        "title_column": click.option("--title-column", metavar="NAME", help="If it is not Title or Title 1."),
        "keywords_column": click.option("--keywords-column", metavar="NAME", help="If it is not Keywords or Meta Keywords 1."),
        "wordnet": click.option("--wordnet", type=EXISTING_FILE, help="Also match synonyms (Open Multilingual Wordnet tabs)."),
        "paper": click.option("--paper", is_flag=True, help="Set the 2011 paper's conditions, and show its figures too."),
        "both_only": click.option(
            "--both-only", is_flag=True, help="Keep only rows with a title and meta keywords, as the paper did."
        ),
        "by_site": click.option("--by-site", is_flag=True, help="Add a table with a row for each site."),
        "fetch": click.option("--fetch", is_flag=True, help="Fetch each page for its title, meta keywords and keyphrases."),
        "fetched": click.option("--fetched", type=OUTPUT_FILE, help="Where --fetch keeps them.  [default: FILE.fetched.sqlite]"),
        "per_url": click.option(
            "--per-url", type=OUTPUT_FILE, help="Write each URL's results here: .csv, .xlsx, or else JSON Lines."
        ),
        "report": click.option("--report", type=OUTPUT_FILE, help="Also write an HTML report with charts and the worst misses."),
    },
)


def _flag(name: str, value: Any) -> str:
    """As it would be typed."""
    values = value if isinstance(value, list | tuple) else [value]
    typed = ",".join(each.name if isinstance(each, Path) else str(each) for each in values if each is not True)
    return f"--{name.replace('_', '-')} {typed}".strip()


def _reading_options() -> dict[str, Any]:
    given = click.get_current_context().params
    return {name: given[name] for name in ("min_confidence", "parts", "stop_words", *shared.MODEL_OPTIONS)}


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@shared.more_files_option
@design_options
@shared.file_options
@shared.output_option
@shared.format_option(*FORMATS)
@shared.engine_options("min_confidence", "parts", "stop_words", *shared.READING_OPTIONS)
@shared.fetch_options
def evaluate(
    files: tuple[str, ...],
    more: tuple[Path, ...],
    design: Design,
    options: InputOptions,
    output: Path | None,
    format: str | None,
    engine: Engine,
    manners: dict[str, Any],
) -> None:
    """Compare URLs' keywords with their pages' titles and meta keywords.

    FILE is a table or JSON Lines with url, title and keywords, a feed, or saved pages that name their canonical URL.

    This measures the reader. To judge a site's slugs, use `greekurl audit`.

    \b
    Example:
      greekurl evaluate crawl.csv --report report.html
      greekurl evaluate hosts.csv --paper
    """
    format = shared.chosen_format(format, output, FORMATS)
    files = tuple(shared.given_files(files, list(map(str, more))))
    if design.paper and engine.options.parts not in (None, {"host"}):
        raise click.UsageError("--paper reads the host alone, so it cannot be used with other --parts")
    evaluation = Evaluation(engine, read_synsets(design.wordnet) if design.wordnet else None, design.both_only, design.paper)
    writer = Writer(SCORED, shared.chosen_format(None, design.per_url, LIST_FORMATS).replace("text", "jsonl"))
    named = ((design.title_column, TITLE), (design.keywords_column, META), (None, PHRASES))
    failures = evaluation.failures
    options = options._replace(wanted=tuple(Column((name,)) if name else usual for name, usual in named))
    addresses = [file for file in files if design.fetch and has_scheme(file)]
    paths = [Input(exists=True, allow_dash=True).convert(file, None, None) for file in files if file not in addresses]
    with ExitStack() as stack:
        loader = stack.enter_context(Loader(options.encoding, **manners))
        options = options._replace(fetch=loader.fetcher.get_file) if design.fetch else options
        rows = read_references(engine, addresses, paths, options, failures)
        if design.fetch:
            kept = design.fetched or OUTPUT_FILE.convert(f"{paths[0] if paths else 'sitemap'}.fetched.sqlite", None, None)
            rows = fetch_references(engine, rows, loader, kept, failures, stack.enter_context(progress("pages")))
        put = stack.enter_context(writer.sink(stack.enter_context(open_output(design.per_url)))) if design.per_url else None
        results = evaluation.run(rows, design.by_site, lambda scored: put(writer.encode(list(scored))) if put else None)
    chosen = {**design._asdict(), **_reading_options(), "column": options.column, "encoding": options.encoding}
    flags = [_flag(name, value) for name, value in chosen.items() if value and name not in ("report", "per_url", "memo")]
    given = [("input", ", ".join([*addresses, *(path.name for path in paths)])), ("options", " ".join(flags) or "none")]
    if design.report:
        write_output(design.report, html_report(results, given))
    write_output(
        output,
        json_line(results) if format == "json" else html_report(results, given) if format == "html" else text_report(results),
    )
