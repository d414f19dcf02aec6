from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

from greekurl.cli.options import READING_OPTIONS, encoding_option, engine_options, text_groups, text_options
from greekurl.cli.running import Run, line_run_options, run_chunks
from greekurl.engine.engine import Engine
from greekurl.jobs.job import RowJob
from greekurl.matching.keys import keys_of
from greekurl.tables.shape import Field, Shape


class Keyed(NamedTuple):
    text: str
    keys: list[str]


@dataclass(frozen=True)
class Keys(RowJob):
    engine: Engine
    lemmas: bool
    shape = Shape(
        Field("text", str, "The line, as it was given."),
        Field("keys", list[str], "One for each word, number and unit.", lambda keyed: " ".join(keyed.keys)),
        line=lambda keyed, _kept: " ".join(keyed.keys),
    )

    def items(self, inputs: Sequence[str]) -> list[Keyed]:
        return list(map(Keyed, inputs, keys_of(self.engine, inputs, self.lemmas)))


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
    run_chunks(Keys(engine, lemmas), ([(line,) for line in lines] for lines in text_groups(text, path, encoding)), run)
