from pathlib import Path

import click

from greekurl.cli.options import READING_OPTIONS, encoding_option, engine_options, is_typing, output_option
from greekurl.cli.paths import EXISTING_FILE
from greekurl.engine.engine import Engine
from greekurl.engine.running_text import transliterate_text
from greekurl.files.outputs import open_output
from greekurl.files.text import STANDARD_INPUT, iter_lines
from greekurl.tables.escaping import printable


@click.command()
@click.argument("text", nargs=-1)
@click.option("--input", "-i", "path", type=EXISTING_FILE, help="A text file, or -.")
@encoding_option
@output_option
@engine_options(*READING_OPTIONS)
def transliterate(text: tuple[str, ...], path: Path | None, encoding: str | None, output: Path | None, engine: Engine) -> None:
    """Turn running Greeklish into Greek, line for line.

    \b
    Example:
      greekurl transliterate "Kalhmera! Pame gia kafe?"
    """
    if (text and path) or not (text or path or not is_typing()):
        raise click.UsageError("give either some text or --input")
    with open_output(output) as file:
        for line in " ".join(text).split("\n") if text else iter_lines(path or STANDARD_INPUT, encoding):
            file.write("\t".join(map(printable, transliterate_text(engine, line).split("\t"))).encode() + b"\n")
            if not output:
                file.flush()
