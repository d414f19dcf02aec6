"""The `greekurl` command: finds the sub-command, and turns errors into messages."""

import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from greekurl.errors import GreekurlError, InputNote
from greekurl.files.claims import begin_command, end_command
from greekurl.tables.escaping import printable

COMMANDS = """
extract summary inspect transliterate classify categories train redirects match audit slug keys evaluate
phrases crawl topics build memo serve
completion
""".split()
INTERRUPTED = 130


class Commands(click.Group):
    """Imports only the sub-command that is run, to start quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"greekurl.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        begin_command()
        try:
            with warnings.catch_warnings(action="always", category=InputNote):
                warnings.showwarning = lambda message, *_: _tell(message)
                return super().invoke(ctx)
        except GreekurlError as error:
            _tell(error)
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            ctx.exit(0)

    def main(self, *args: Any, **options: Any) -> Any:
        try:
            return super().main(*args, **options)
        except OSError as error:
            _tell(f"cannot {f'use {error.filename}' if error.filename else 'write standard output'}: {error.strerror}")
            sys.exit(2)
        finally:
            end_command()
            try:
                if sys.stdout:
                    sys.stdout.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python reports it again on exit


def _tell(message: object) -> None:
    click.echo(f"greekurl: {printable(str(message))}", err=True)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="greekurl")
def main() -> None:
    """Find the Greek words hidden in Latin-letter URLs.

    \b
    Example:
      greekurl extract pamediakopes.gr
    """
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
