from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple, get_args

import click

from greekurl.cli import options as shared
from greekurl.cli.listing import aligned
from greekurl.cli.paths import EXISTING_FILE, OUTPUT_FILE, Input
from greekurl.cli.progress import progress
from greekurl.errors import InputError, UrlError
from greekurl.evaluation.matching import Matcher
from greekurl.evaluation.measures import MEASURES, Experiment
from greekurl.evaluation.references import PHRASES, References, fetch_references, read_references
from greekurl.evaluation.report import facts, html_report
from greekurl.evaluation.wordnet import read_synsets
from greekurl.extraction.engine import Method
from greekurl.extraction.extractor import Extractor
from greekurl.files.columns import META, TITLE, Column
from greekurl.files.escaping import json_line, printable
from greekurl.files.outputs import open_output, write_output
from greekurl.files.source import InputOptions
from greekurl.pages.sources import Loader, is_url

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
    experiment: Experiment, rows: Iterable[References], both_only: bool, failures: Counter[str], per_url: IO[bytes] | None
) -> dict[str, Any]:
    without_title = without_meta = 0
    for row in rows:
        without_title, without_meta = without_title + (not row.title), without_meta + (not row.meta)
        try:
            if (row.title and row.meta) if both_only else (row.title or row.meta or row.phrases):
                scores = experiment.add(row)
                if per_url:
                    per_url.write(json_line({"url": row.url, **{name: score._asdict() for name, score in scores.items()}}))
        except UrlError as error:
            failures[str(error)] += 1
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
@shared.settings_options("min_confidence", "parts", "stop_words", *shared.READING_OPTIONS)
@shared.fetch_options
def evaluate(
    files: tuple[str, ...],
    design: Design,
    options: InputOptions,
    output: Path | None,
    format: str | None,
    settings: dict[str, Any],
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
    extractors = {method: Extractor(method=method, **settings) for method in get_args(Method)}
    matcher = Matcher(extractors["best"], read_synsets(design.wordnet) if design.wordnet else None)
    experiment = Experiment(matcher, {method: extractor.keywords for method, extractor in extractors.items()})
    named = ((design.title_column, TITLE), (design.keywords_column, META), (None, PHRASES))
    failures: Counter[str] = Counter()
    options = options._replace(wanted=tuple(Column((name,)) if name else usual for name, usual in named))
    addresses = [file for file in files if design.fetch and is_url(file)]
    paths = [Input(exists=True, allow_dash=True).convert(file, None, None) for file in files if file not in addresses]
    with ExitStack() as stack:
        loader = stack.enter_context(Loader(options.encoding, **manners))
        options = options._replace(fetch=loader.fetcher.get_file) if design.fetch else options
        rows = read_references(extractors["best"], addresses, paths, options, failures)
        if design.fetch:
            kept = design.fetched or OUTPUT_FILE.convert(f"{paths[0] if paths else 'sitemap'}.fetched.sqlite", None, None)
            rows = fetch_references(extractors["best"], rows, loader, kept, failures, stack.enter_context(progress("pages")))
        per_url = stack.enter_context(open_output(design.per_url)) if design.per_url else None
        results = _run(experiment, rows, design.both_only, failures, per_url)
    chosen = {**design._asdict(), **settings, "column": options.column, "encoding": options.encoding}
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
