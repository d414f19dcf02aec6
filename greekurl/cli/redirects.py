from pathlib import Path

import click

from greekurl.cli import options as shared
from greekurl.cli.lists import ListRun, list_options, read_listing, run_list_job
from greekurl.cli.paths import EXISTING_FILE
from greekurl.engine.engine import Engine
from greekurl.jobs.redirects import Migration
from greekurl.redirecting.review import read_review
from greekurl.tables.columns import TITLE, WEIGHT
from greekurl.tables.source import InputOptions


@click.command()
@click.argument("old", type=EXISTING_FILE)
@click.argument("new", type=EXISTING_FILE)
@click.option("--reviewed", type=EXISTING_FILE, help="The workbook, as a reviewer has edited it. It is the third input.")
@shared.file_options
@list_options
@shared.model_options
def redirects(old: Path, new: Path, reviewed: Path | None, options: InputOptions, run: ListRun, engine: Engine) -> None:
    """Find each old URL's successor on a new site, and write the redirects.

    OLD and NEW are any files of URLs, best with their titles. Only sure rows become rules.

    \b
    Examples:
      greekurl redirects old.csv sitemap.xml --output review.xlsx
      greekurl redirects old.csv sitemap.xml --reviewed review.xlsx --format nginx --output redirects.conf
    """
    given = options.encodings
    lists = options._replace(needs_real_urls=True, encodings=given[:2] if reviewed and len(given) == 3 else given)
    review = read_review(reviewed, options._replace(encodings=given if len(given) == 1 else given[2:])) if reviewed else None
    old_pages = read_listing([(old, lists.of_input(0, 2))], [TITLE], run, WEIGHT)
    new_pages = read_listing([(new, lists.of_input(1, 2))], [TITLE], only_live=True)
    run_list_job(Migration(engine, old_pages, new_pages, review), run, workbook_is_report=True)
