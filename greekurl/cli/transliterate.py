from itertools import chain
from pathlib import Path

import click

from greekurl.cli.options import (
    READING_OPTIONS,
    encoding_option,
    engine_options,
    output_option,
    text_groups,
    text_options,
)
from greekurl.engine.engine import Engine
from greekurl.engine.running_text import transliterate_text
from greekurl.files.outputs import open_output
from greekurl.tables.escaping import printable


@click.command()
@text_options
@encoding_option
@output_option
@engine_options(*READING_OPTIONS)
def transliterate(text: tuple[str, ...], path: Path | None, encoding: str | None, output: Path | None, engine: Engine) -> None:
    """Turn running Greeklish into Greek, line for line.

    \b
    Example:
      greekurl transliterate "Kalhmera! Pame gia kafe?"
    """
    lines = chain.from_iterable(text_groups(text, path, encoding))
    with open_output(output) as file:
        for line in lines:
            file.write("\t".join(map(printable, transliterate_text(engine, line).split("\t"))).encode() + b"\n")
            if not output:
                file.flush()
