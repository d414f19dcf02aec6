from pathlib import Path

import click

from greekurl.cli.options import format_option, model_options, output_option
from greekurl.cli.paths import Input
from greekurl.cli.running import write_listing
from greekurl.engine.engine import Engine
from greekurl.engine.stored_memo import SCHEMA, StoredMemo
from greekurl.tables.write import LIST_FORMATS

file_argument = click.argument("file", type=Input(dir_okay=False, path_type=Path))


def _open(file: Path, engine: Engine) -> StoredMemo:
    return StoredMemo(file, engine.fingerprint, engine.new_reader(), create=False)


@click.group()
def memo() -> None:
    """Look after a memo kept with --memo FILE.

    Entries are served only with the engine, model and lexicon that made them.

    \b
    Example:
      greekurl memo stats memo.sqlite
    """


@memo.command()
@file_argument
@model_options
def stats(file: Path, engine: Engine) -> None:
    """Count the entries.

    \b
    Example:
      greekurl memo stats memo.sqlite
    """
    store = _open(file, engine)
    counts = store.counts()
    click.echo(f"format {SCHEMA.version}, {sum(counts.values()):,} entries, {file.stat().st_size:,} bytes")
    write_listing(
        ("entries", "served", "made by"),
        ((n, "yes" if by == store.fingerprint else "no", by) for by, n in counts.items()),
        "text",
        None,
    )


@memo.command()
@file_argument
@output_option
@format_option(*LIST_FORMATS)
@model_options
def export(file: Path, output: Path | None, format: str | None, engine: Engine) -> None:
    """List every token with its candidate words, whichever release made the entry.

    \b
    Example:
      greekurl memo export memo.sqlite --output memo.csv
    """
    write_listing(("token", "candidates", "made_by"), _open(file, engine).dictionary(), format, output)


@memo.command()
@file_argument
@click.option("--stale", is_flag=True, help="Remove only the entries that are not served.")
@model_options
def clear(file: Path, stale: bool, engine: Engine) -> None:
    """Remove the entries.

    \b
    Example:
      greekurl memo clear memo.sqlite --stale
    """
    click.echo(f"removed {_open(file, engine).clear(stale):,} entries")
