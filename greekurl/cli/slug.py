from itertools import chain
from pathlib import Path

import click

from greekurl.cli.options import encoding_option, model_options, output_option, text_groups, text_options
from greekurl.cli.paths import EXISTING_FILE
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.files.outputs import open_output
from greekurl.matching.habits import habits_of
from greekurl.matching.slugs import ELOT, Slugger
from greekurl.tables.inputs import file_rows
from greekurl.tables.source import InputOptions

MOST_COLLISIONS_SHOWN = 20


@click.command()
@text_options
@click.option("--scheme", metavar="NAME", help=f"{ELOT}, or one of rules/spellings.toml, such as informal.  [default: {ELOT}]")
@click.option("--like", type=EXISTING_FILE, metavar="URLS", help="Spell as the site with these URLs does.")
@click.option("--max-length", type=click.IntRange(1), help="Leave out the words past this length.")
@click.option("--no-stop-words", is_flag=True, help="Leave out articles, prepositions and the like.")
@encoding_option
@output_option
@model_options
def slug(
    text: tuple[str, ...],
    path: Path | None,
    scheme: str | None,
    like: Path | None,
    max_length: int | None,
    no_stop_words: bool,
    encoding: str | None,
    output: Path | None,
    engine: Engine,
) -> None:
    """Write Greek titles as slugs, line for line.

    \b
    Example:
      greekurl slug "Ευχάριστα νέα για την Εύβοια"
    """
    lines = chain.from_iterable(text_groups(text, path, encoding))
    if scheme and like:
        raise click.UsageError("--scheme and --like cannot be used together")
    habits = (
        habits_of(engine, (url for (url,) in file_rows(like, InputOptions(encodings=(encoding,) if encoding else ()))))
        if like
        else None
    )
    if habits and not habits.counts:
        raise InputError(f"the URLs of {like} have no Greek words in Latin letters to learn from")
    write, first_lines, collisions = (
        Slugger(engine, habits or scheme or ELOT, max_length, not no_stop_words),
        dict[str, int](),
        0,
    )
    with open_output(output) as file:
        for number, line in enumerate(lines, 1):
            file.write((made := write(line)).encode() + b"\n")
            if (
                made
                and first_lines.setdefault(made, number) != number
                and (collisions := collisions + 1) <= MOST_COLLISIONS_SHOWN
            ):
                click.echo(f"greekurl: collision: line {number} has the same slug as line {first_lines[made]}, {made}", err=True)
    if collisions > MOST_COLLISIONS_SHOWN:
        click.echo(f"greekurl: {collisions:,} collisions in all", err=True)
