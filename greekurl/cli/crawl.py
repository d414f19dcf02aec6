import math
from pathlib import Path
from typing import Any

import click

from greekurl.cli.options import encoding_option, fetch_options, model_options
from greekurl.engine.engine import Engine
from greekurl.errors import FetchError
from greekurl.pages.sources import Loader, with_scheme
from greekurl.running.progress import progress
from greekurl.tables.escaping import printable
from greekurl.topics.crawl_store import CrawlStore
from greekurl.topics.crawler import Crawler, CrawlPlan, CrawlProgress

MOST_CAUSES_SHOWN = 5


@click.command()
@click.argument("starts", nargs=-1, required=True, metavar="START...")
@click.option("--topic", required=True, help="Words and phrases parted by commas; ^2 after one doubles its weight.")
@click.option("--max-pages", type=click.IntRange(1), required=True, help="Pages to store, counting earlier runs.")
@click.option(
    "--max-depth", type=click.IntRange(0, 10_000), default=CrawlPlan.max_depth, show_default=True, help="Links from a start page."
)
@click.option("--max-seconds", type=click.FloatRange(0), default=math.inf, help="Stop after this long.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=CrawlPlan.threshold,
    show_default=True,
    help="A relevant page's least score.",
)
@click.option("--output", "-o", type=click.Path(file_okay=False, path_type=Path), required=True, help="The crawl's folder.")
@encoding_option
@fetch_options
@model_options
def crawl(
    starts: tuple[str, ...], output: Path, encoding: str | None, manners: dict[str, Any], engine: Engine, **plan: Any
) -> None:
    """Crawl for a topic, most promising links first.

    It keeps to the start sites, their subdomains and pages one link away. Run it again to resume.

    \b
    Example:
      greekurl crawl https://example.gr --topic "κλιματική αλλαγή^2, ξηρασία" --max-pages 200 --output climate
    """
    store, done = CrawlStore(output, create=True), CrawlProgress(0, 0)
    with Loader(encoding, **manners) as loader, progress("pages", plan["max_pages"]) as advance:
        for now in Crawler(CrawlPlan(**plan), engine, store, loader, list(map(with_scheme, starts))).run():
            advance(now.pages - done.pages, f"harvest rate {now.harvest_rate:.0%}")
            done = now
    failures = store.failures()
    if failures and not done.pages:
        raise FetchError(f"no page could be fetched: {failures[0][0]}")
    for cause, count in failures[:MOST_CAUSES_SHOWN]:
        click.echo(f"greekurl: {count:,} failed: {printable(cause)}", err=True)
    click.echo(f"{done.pages:,} pages, {done.relevant:,} relevant, harvest rate {done.harvest_rate:.0%}")
