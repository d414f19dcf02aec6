"""The `greekurl` command: finds the sub-command, and turns errors into messages."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from greekurl.errors import GreekurlError
from greekurl.files.escaping import printable

COMMANDS = """
extract summary inspect transliterate classify train evaluate phrases crawl topics build memo serve completion
""".split()
INTERRUPTED = 130


class Commands(click.Group):
    """Imports only the sub-command that is run, to start quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"greekurl.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GreekurlError as error:
            click.echo(f"greekurl: {printable(str(error))}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python reports it again on exit
            ctx.exit(0)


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
