"""The kinds of path that commands take. Each is claimed as it is parsed, so that a clash is refused before any work."""

import re
from pathlib import Path
from typing import Any

import click

from greekurl.errors import InputError
from greekurl.files.claims import claim_input, claim_output

DATA_FILE = re.compile(r"\.(?:txt|csv|tsv|xlsx?|ods|jsonl?|ndjson|parquet|cdxj?|xml|log(?:\.\d+)?|gz|zip)$", re.IGNORECASE)
STORED_FILES = ("model.bin", "seed.bin", "crawl.sqlite")  # those that greekurl keeps in a folder
_BEGINS_WITH_HOST = re.compile(r"[a-z][a-z0-9+.-]*://|[\w-]+(?:\.[\w-]+)+(?::\d+)?/|.*\?", re.IGNORECASE)


class Input(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(str(super().convert(value, param, ctx)))
        for file in (path / name for name in STORED_FILES) if path.is_dir() else [path]:
            claim_input(file)
        return path


class Output(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(str(super().convert(value, param, ctx)))
        claim_output(path)
        return path


FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
EXISTING_FILE = Input(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
EXISTING_FOLDER = Input(exists=True, file_okay=False, path_type=Path)
EXISTING_PATH = Input(exists=True, allow_dash=True, path_type=Path)
OUTPUT_FILE = Output(dir_okay=False, allow_dash=True, path_type=Path)
OUTPUT_PATH = Output(path_type=Path)


def is_file_argument(argument: str) -> bool:
    """Whether an argument that may be a URL names a file. What can only be a mistyped file's name is refused."""
    path = Path(argument)
    try:
        if argument == "-" or (path.exists() and not path.is_dir()):
            claim_input(path)
            return True
        is_url_path = argument.startswith("/") and not path.parent.is_dir()
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        return False
    if DATA_FILE.search(argument) and not is_url_path and not _BEGINS_WITH_HOST.match(argument):
        raise InputError(f"there is no file {argument}; if it is a URL, begin it with its host or give it on standard input")
    return False
