from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, get_args

import click

from greekurl.cli import options as shared
from greekurl.cli.paths import EXISTING_FILE, OUTPUT_FILE, Input
from greekurl.engine.engine import BATCH_ROWS, Engine
from greekurl.engine.options import Method
from greekurl.engine.threads import chunks_of
from greekurl.errors import InputError
from greekurl.evaluation.matching import Matching
from greekurl.evaluation.measures import MEASURES, Experiment
from greekurl.evaluation.references import PHRASES, References, fetch_references, read_references
from greekurl.evaluation.report import facts, html_report
from greekurl.evaluation.wordnet import read_synsets
from greekurl.files.outputs import open_output, write_output
from greekurl.jobs.extract import keywords_of
from greekurl.pages.sources import Loader
from greekurl.reading.batch import KEYWORDS
from greekurl.running.progress import progress
from greekurl.tables.columns import META, TITLE, Column
from greekurl.tables.escaping import json_line, printable
from greekurl.tables.source import InputOptions
from greekurl.tables.write import aligned
from greekurl.urls.address import has_scheme

FORMATS = ("text", "json", "html")


class Design(NamedTuple):
    title_column: str | None
    keywords_column: str | None
    wordnet: Path | None
    both_only: bool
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
        "both_only": click.option(
            "--both-only", is_flag=True, help="Keep only rows with a title and meta keywords, as the paper did."
        ),
        "fetch": click.option("--fetch", is_flag=True, help="Fetch each page for its title, meta keywords and keyphrases."),
        "fetched": click.option("--fetched", type=OUTPUT_FILE, help="Where --fetch keeps them.  [default: FILE.fetched.sqlite]"),
        "per_url": click.option("--per-url", type=OUTPUT_FILE, help="Write each URL's results here, as JSON Lines."),
        "report": click.option("--report", type=OUTPUT_FILE, help="Also write an HTML report with charts and the worst misses."),
    },
)


def _run(
    engine: Engine,
    experiment: Experiment,
    rows: Iterable[References],
    both_only: bool,
    failures: Counter[str],
    per_url: IO[bytes] | None,
) -> dict[str, Any]:
    without_title = without_meta = 0
    for chunk in chunks_of(rows, BATCH_ROWS):
        without_title += sum(not row.title for row in chunk)
        without_meta += sum(not row.meta for row in chunk)
        chunk = [row for row in chunk if ((row.title and row.meta) if both_only else (row.title or row.meta or row.phrases))]
        readings = engine.read([row.url for row in chunk], KEYWORDS)
        failures.update(readings.errors.values())
        chunk = [chunk[at] for at in readings.rows()]
        for row, scores in zip(chunk, experiment.add(chunk), strict=True):
            if per_url:
                per_url.write(json_line({"url": row.url, **{name: score._asdict() for name, score in scores.items()}}))
    if not experiment.rows:
        lacking = "both a title and meta keywords" if both_only else "a title or meta keywords"
        hint = (
            failures.most_common(1)[0][0]
            if failures
            else "name the columns with --title-column and --keywords-column, or use --fetch"
        )
        raise InputError(f"no row has a URL and {lacking}: {hint}")
    return {
        **experiment.results(),
        "without_title": without_title,
        "without_meta": without_meta,
        "failures": dict(failures.most_common()),
    }


def _reading_options() -> dict[str, Any]:
    given = click.get_current_context().params
    return {name: given[name] for name in ("min_confidence", "parts", "stop_words", *shared.MODEL_OPTIONS)}


def _as_text(results: dict[str, Any]) -> str:
    shown = [measure for measure in MEASURES if results["grid"]["best"]["exact"][measure]]
    rows = [
        (method, level, *("{share:.1%} ({low:.1%}-{high:.1%})".format(**cells[measure]).replace("%", "") for measure in shown))
        for method, levels in results["grid"].items()
        for level, cells in levels.items()
    ]
    notes = "".join(f"{printable(name)}: {value}\n" for name, value in facts(results))
    return f"Percent found, as a mean over URLs (95% interval)\n\n{aligned(('method', 'matching', *shown), rows)}\n{notes}"


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@design_options
@shared.file_options
@shared.output_option
@shared.format_option(*FORMATS)
@shared.engine_options("min_confidence", "parts", "stop_words", *shared.READING_OPTIONS)
@shared.fetch_options
def evaluate(
    files: tuple[str, ...],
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
    """
    format = shared.chosen_format(format, output, FORMATS)
    methods = {method: partial(keywords_of, engine.varied(method=method)) for method in get_args(Method)}
    experiment = Experiment(Matching(engine, read_synsets(design.wordnet) if design.wordnet else None), methods)
    named = ((design.title_column, TITLE), (design.keywords_column, META), (None, PHRASES))
    failures: Counter[str] = Counter()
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
        per_url = stack.enter_context(open_output(design.per_url)) if design.per_url else None
        results = _run(engine, experiment, rows, design.both_only, failures, per_url)
    chosen = {**design._asdict(), **_reading_options(), "column": options.column, "encoding": options.encoding}
    flags = [
        f"--{name.replace('_', '-')} {'' if value is True else value.name if isinstance(value, Path) else value}".strip()
        for name, value in chosen.items()
        if value and name not in ("report", "per_url", "memo")
    ]
    given = [("input", ", ".join([*addresses, *(path.name for path in paths)])), ("options", " ".join(flags) or "none")]
    if design.report:
        write_output(design.report, html_report(results, given))
    write_output(
        output, json_line(results) if format == "json" else html_report(results, given) if format == "html" else _as_text(results)
    )
