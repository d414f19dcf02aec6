from pathlib import Path

import click

from greekurl.cli.options import READING_OPTIONS, encoding_option, engine_options, text_groups, text_options
from greekurl.cli.running import Run, line_run_options, run_chunks
from greekurl.engine.engine import Engine
from greekurl.jobs.keys import SearchKeys


@click.command()
@text_options
@click.option("--lemmas", is_flag=True, help="Give the inflections of a word one key.")
@encoding_option
@line_run_options
@engine_options(*READING_OPTIONS)
def keys(text: tuple[str, ...], path: Path | None, lemmas: bool, encoding: str | None, run: Run, engine: Engine) -> None:
    """Print a line of search keys for each line of text or URL.

    Give it both what you index and what is asked. Each line is answered at once, so a program can keep it running.

    \b
    Example:
      greekurl keys "Γάλα 1,5 λίτρα"
    """
    run_chunks(SearchKeys(engine, lemmas), ([(line,) for line in lines] for lines in text_groups(text, path, encoding)), run)
