"""Options that several commands share."""

import functools
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

import click

from greekurl.api.extractor import Extractor, engine_of
from greekurl.cli.paths import EXISTING_FILE, EXISTING_FOLDER, EXISTING_PATH, OUTPUT_FILE, OUTPUT_PATH, is_file_argument
from greekurl.engine.engine import Engine
from greekurl.engine.options import MOST_ALTERNATIVES, URL_PARTS, Form, Method
from greekurl.files.text import STANDARD_INPUT, line_groups
from greekurl.tables.columns import Column
from greekurl.tables.inputs import INPUT_FORMATS
from greekurl.tables.source import InputOptions
from greekurl.text.letters import encodable

Given = TypeVar("Given")
Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

# What an output's extension asks for. One that is not here gets text.
EXTENSIONS = {
    **{name: name for name in "csv json jsonl parquet xlsx html xls ods xml pdf docx zip bz2 xz zst".split()},
    "ndjson": "jsonl",
    "htm": "html",
    "htaccess": "htaccess",
}

output_option = click.option(
    "--output", "-o", type=OUTPUT_PATH, help="Write here. An existing file is replaced only if the run succeeds."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="For text that is not UTF-8 and has no BOM: cp1253 for Greek Excel."
)
decimal_option = click.option("--decimal", type=click.Choice([".", ","]), help="The weights' decimal mark, where it is in doubt.")
keep_option = click.option(
    "--keep", metavar="COLUMN", multiple=True, help="Carry an input column to the output. May be repeated."
)
workers_option = click.option("--workers", type=click.IntRange(1, 256), metavar="N", help="Processes to use.  [default: 1]")


def format_option(*formats: str) -> Decorator:
    return click.option("--format", "-f", type=click.Choice(formats), help="Default: by the extension of --output, or else text.")


def chosen_format(format: str | None, output: Path | None, formats: Sequence[str]) -> str:
    extension = output.name.lower().removesuffix(".gz").rpartition(".")[2] if output and "." in output.name else ""
    asked = format or ("_redirects" if output and output.name == "_redirects" else EXTENSIONS.get(extension, "text"))
    if asked not in formats:
        raise click.UsageError(f"cannot write .{extension}; the formats are {', '.join(formats)}")
    if asked in ("xlsx", "parquet") and str(output or "-") == "-" and sys.stdout and sys.stdout.isatty():
        raise click.UsageError(f"{asked} is not text: name a file with --output")
    return asked


def bundle(name: str, build: Callable[..., Any], options: dict[str, Decorator]) -> Decorator:
    """Add several options to a command, which gets what `build` makes of them as the one argument `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def bundled(*args: Any, **given: Any) -> Any:
            built = build(**{key: given.pop(key) for key in options})
            return command(*args, **given, **{name: built})

        for option in reversed(options.values()):
            option(bundled)
        return bundled

    return decorate


def _names(_context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]) -> list[str] | None:
    return [name.strip() for names in given for name in names.split(",")] or None


_ENGINE_OPTIONS: dict[str, Decorator] = {
    "method": click.option(
        "--method", type=click.Choice(get_args(Method)), default="best", help="surface and hidden are the 2011 paper's."
    ),
    "alternatives": click.option(
        "--alternatives", type=click.IntRange(0, MOST_ALTERNATIVES), default=0, help="Also give the N best readings."
    ),
    "form": click.option("--form", type=click.Choice(get_args(Form)), default="written", help="How keywords are spelled."),
    "min_confidence": click.option("--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Drop less certain words."),
    "parts": click.option("--parts", multiple=True, callback=_names, help=f"Read only these of {','.join(URL_PARTS)}."),
    "lexicon": click.option("--lexicon", type=EXISTING_FILE, help="Your words, one a line: λέξη, latin = λέξη or -λέξη."),
    "stop_words": click.option("--stop-words", type=EXISTING_FILE, help="Words that give no keywords."),
    "language_model": click.option("--language-model", type=EXISTING_FOLDER, help="A folder made by `greekurl build`."),
    "memo": click.option("--memo", type=OUTPUT_FILE, help="Keep the memo in this file between runs."),
    "no_memo": click.option("--no-memo", is_flag=True, help="Search every token afresh. The output is the same."),
}
MODEL_OPTIONS = ("lexicon", "language_model")
READING_OPTIONS = (*MODEL_OPTIONS, "memo", "no_memo")


def _engine(memo: Path | None = None, no_memo: bool = False, **settings: Any) -> Engine:
    if memo and no_memo:
        raise click.UsageError("--memo and --no-memo cannot be used together")
    return engine_of(Extractor(**settings, memo=memo or not no_memo))


def engine_options(*names: str) -> Decorator:
    """The named options, or all, made into the argument `engine`."""
    return bundle("engine", _engine, {name: _ENGINE_OPTIONS[name] for name in names or _ENGINE_OPTIONS})


model_options = engine_options(*MODEL_OPTIONS)


def _directory(directory: Path | None, no_directory: bool) -> bool | Path:
    if directory and no_directory:
        raise click.UsageError("--directory and --no-directory cannot be used together")
    return directory or not no_directory


directory_options = bundle(
    "directory",
    _directory,
    {
        "directory": click.option(
            "--directory", type=EXISTING_FILE, help="Your own known sites: rows of a host and its category."
        ),
        "no_directory": click.option("--no-directory", is_flag=True, help="Judge every site by its name alone."),
    },
)

_FILE_OPTIONS: dict[str, Decorator] = {
    "input_format": click.option(
        "--input-format", type=click.Choice(INPUT_FORMATS), help="Default: auto, but lines for standard input."
    ),
    "column": click.option("--column", metavar="NAME", help="The column that holds the URLs."),
    "sheet": click.option("--sheet", metavar="NAME", help="The table to read, in a workbook, zip or report that has several."),
    "url_patterns": click.option(
        "--url-pattern",
        "url_patterns",
        metavar="PATTERN",
        multiple=True,
        help="For a shop's export that has slugs alone: /product/{slug}/. Give it once, or once for each input.",
    ),
    "encodings": click.option(
        "--encoding",
        "encodings",
        metavar="NAME",
        multiple=True,
        help="For text that is not UTF-8 and has no BOM: cp1253 for Greek Excel. Give it once, or once for each input.",
    ),
}
file_options = bundle("options", lambda input_format, **others: InputOptions(input_format, **others), _FILE_OPTIONS)
more_files_option = click.option(
    "--input", "-i", "more", type=EXISTING_PATH, multiple=True, help="The same as FILE. May be repeated."
)


def given_files(*groups: Sequence[Given]) -> list[Given]:
    if not (files := [file for group in groups for file in group]):
        raise click.UsageError("give a file")
    return files


class Inputs(NamedTuple):
    urls: tuple[str, ...]
    paths: tuple[Path, ...]
    options: InputOptions

    def wanting(self, *columns: Column) -> "Inputs":
        return self._replace(options=self.options._replace(wanted=columns))


_MANNERS: dict[str, Decorator] = {
    "delay": click.option(
        "--delay", type=click.FloatRange(0, 60), default=1.0, show_default=True, help="Seconds between requests to a host."
    ),
    "timeout": click.option(
        "--timeout", type=click.FloatRange(0.1, 600), default=20.0, show_default=True, help="Seconds for one response."
    ),
    "allow_private": click.option(
        "--allow-private", is_flag=True, help="Follow links and rows to private or loopback addresses."
    ),
}
fetch_options = bundle("manners", dict, _MANNERS)


def is_typing() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def text_options(command: Command) -> Command:
    """The arguments `text` and `path`, for `text_groups`."""
    path = click.option("--input", "-i", "path", type=EXISTING_FILE, help="A text file, or -. With neither, standard input.")
    return click.argument("text", nargs=-1)(path(command))


def text_groups(text: tuple[str, ...], path: Path | None, encoding: str | None) -> Iterable[list[str]]:
    """The lines of the arguments, of a file or of standard input, as many at a time as have arrived.

    Each gets one line in answer, so a CR inside a line does not end it.
    """
    if (text and path) or not (text or path or not is_typing()):
        raise click.UsageError("give either some text or --input")
    return [encodable(" ".join(text)).split("\n")] if text else line_groups(path or STANDARD_INPUT, encoding, cr_ends_line=False)


def _inputs(
    urls: tuple[str, ...],
    paths: tuple[Path, ...],
    input_format: str | None,
    column: str | None,
    sheet: str | None,
    url_patterns: tuple[str, ...],
    encodings: tuple[str, ...],
    fetch: bool,
    **manners: Any,
) -> Inputs:
    """An argument that names a file on disk is read as one, so that `*.csv` works."""
    files = [argument for argument in urls if not (fetch and "://" in argument) and is_file_argument(argument)]
    urls, paths = tuple(argument for argument in urls if argument not in files), (*paths, *map(Path, files))
    if not urls and not paths:
        if is_typing():
            raise click.UsageError("give URLs, or a file of them with --input")
        paths = (STANDARD_INPUT,)
    options = InputOptions(input_format, column, encodings, sheet=sheet, url_patterns=url_patterns)
    if fetch:
        from greekurl.fetching.fetcher import Fetcher, Manners

        options = options._replace(fetch=click.get_current_context().with_resource(Fetcher(Manners(**manners))).get_file)
    return Inputs(urls, paths, options)


input_options = bundle(
    "inputs",
    _inputs,
    {
        "urls": click.argument("urls", nargs=-1, metavar="[URL]..."),
        "paths": click.option(
            "--input", "-i", "paths", type=EXISTING_FILE, multiple=True, help="A file of URLs, or -. May be repeated."
        ),
        **_FILE_OPTIONS,
        "fetch": click.option(
            "--fetch", is_flag=True, help="Fetch each URL argument as a sitemap or feed, and an index's sitemaps."
        ),
        **_MANNERS,
    },
)
