from itertools import chain
from pathlib import Path

import click

from greekurl.cli.options import file_options
from greekurl.cli.paths import EXISTING_FILE, EXISTING_FOLDER
from greekurl.extras import needs_extra
from greekurl.files.text import iter_lines
from greekurl.tables.columns import TITLE
from greekurl.tables.inputs import file_rows
from greekurl.tables.source import InputOptions


@click.command()
@click.option("--text", "texts", type=EXISTING_FILE, multiple=True, help="Greek running text. May be repeated.")
@click.option("--titles", type=EXISTING_FILE, multiple=True, help="A table of URLs and their pages' titles. May be repeated.")
@click.option("--rules", type=EXISTING_FOLDER, help="Your own copy of the rules folder.")
@click.option("--output", "-o", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder to write.")
@file_options
def build(texts: tuple[Path, ...], titles: tuple[Path, ...], rules: Path | None, output: Path, options: InputOptions) -> None:
    """Build a language model that has also read your text.

    It takes a minute or two and needs no compiler.

    \b
    Example:
      greekurl build --text articles.txt --titles crawl.csv --output mine
      greekurl extract --language-model mine pamediakopes.gr
    """
    if not (texts or titles or rules):
        raise click.UsageError("give --text, --titles or --rules")
    with needs_extra("train"):
        import publicsuffixlist  # noqa: F401 - it is read last, after minutes of work

        from greekurl.building.model_folder import build_adapted
    count = len(texts) + len(titles)
    lines = chain.from_iterable(iter_lines(path, options.of_input(at, count).encoding) for at, path in enumerate(texts))
    wanted = options._replace(wanted=(TITLE._replace(required=True),))
    titled = [
        (url, title) for at, path in enumerate(titles, len(texts)) for url, title in file_rows(path, wanted.of_input(at, count))
    ]
    build_adapted(lines, titled, rules, output)
    click.echo(f"greekurl: built; use it with --language-model {output}", err=True)
