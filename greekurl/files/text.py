"""Users' files as bytes and as lines of text."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, cast

import webencodings

from greekurl.errors import InputError
from greekurl.files.claims import claim_input

STANDARD_INPUT = Path("-")
LONGEST_LINE = 1_000_000
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """A file or standard input, unzipped if it is gzip whatever its name says."""
    claim_input(path)
    if path == STANDARD_INPUT and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    with _naming(name_of(path)), ExitStack() as stack:
        raw = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        yield stack.enter_context(unzipped(raw, name_of(path)))


@contextmanager
def unzipped(raw: IO[bytes], name: str) -> Iterator[io.BufferedReader]:
    with _naming(name):
        stream = cast(io.BufferedReader, raw) if hasattr(raw, "peek") else io.BufferedReader(cast(io.RawIOBase, raw))
        if stream.peek(2).startswith(_GZIP):
            stream = io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=stream)), _CHUNK)
        yield cast(io.BufferedReader, stream)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from error


def find_encoding(label: str | None) -> webencodings.Encoding:
    encoding = webencodings.lookup(label or "utf-8")
    if encoding is None:
        raise InputError(f"unknown encoding {label!r}; try utf-8, cp1253, iso-8859-7 or utf-16")
    return encoding


def not_text(name: str, encoding: str | None) -> InputError:
    return InputError(
        f"{name} is not {encoding or 'UTF-8'} text; name its encoding with --encoding (cp1253 for Greek Excel), "
        "which may be given once for each input, in order"
    )


def decoded_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    return chain.from_iterable(_line_groups(stream, name, encoding))


def _line_groups(stream: IO[bytes], name: str, encoding: str | None, cr_ends_line: bool = True) -> Iterator[list[str]]:
    """Lines without their ends, as many at a time as have arrived. A BOM overrides `encoding`."""
    decoder = io.IncrementalNewlineDecoder(None, translate=cr_ends_line)
    chunks = iter(partial(cast(io.BufferedReader, stream).read1, _CHUNK), b"")
    rest, has_ends = "", False
    try:
        for text in webencodings.iter_decode(chunks, find_encoding(encoding), errors="strict")[0]:
            if text.count("\0") > len(text) // 4 + 8:
                raise not_text(name, encoding)
            *lines, rest = (rest + decoder.decode(text)).replace("\r\n", "\n").split("\n")
            if len(lines[0] if lines else rest) > LONGEST_LINE:
                raise InputError(f"{name} has a line longer than the line length limit of {LONGEST_LINE:,} characters")
            has_ends |= bool(lines)
            yield lines
    except UnicodeDecodeError as error:
        raise not_text(name, encoding) from error
    if rest:
        yield [rest] if has_ends else rest.split("\r")  # as old Macs end lines


def line_groups(path: Path, encoding: str | None = None, cr_ends_line: bool = True) -> Iterator[list[str]]:
    with open_bytes(path) as stream:
        yield from filter(None, _line_groups(stream, name_of(path), encoding, cr_ends_line))


def iter_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    return chain.from_iterable(line_groups(path, encoding))


def read_lines(path: Path) -> list[str]:
    """A small file of settings, such as a word list, which has no --encoding of its own."""
    try:
        return list(iter_lines(path))
    except InputError as error:
        if isinstance(error.__cause__, UnicodeDecodeError):
            raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
        raise


def files_in(paths: Iterable[Path], suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Files as they are, and folders as the files under them with these suffixes."""
    for path in paths:
        found = (
            sorted(file for file in path.rglob("*") if file.suffix.lower() in suffixes and file.is_file())
            if path.is_dir()
            else [path]
        )
        if not found:
            raise InputError(f"{path} holds no {' or '.join(suffixes[:2])} files")
        yield from found
