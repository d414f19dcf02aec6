"""What every reader is given."""

import io
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from greekurl.errors import InputError
from greekurl.files.text import decoded_lines
from greekurl.tables.columns import HEAD_ROWS, URLS, Column, Key


class InputOptions(NamedTuple):
    """How to read the input files."""

    format: str | None = None
    column: str | None = None
    encodings: tuple[str, ...] = ()  # one for all the inputs, or one for each
    wanted: tuple[Column, ...] = ()
    key: Key = URLS
    fetch: Callable[[str, bool], bytes] | None = None  # takes an address, and whether the user typed it
    on_header: Callable[[list[str], int], tuple[Column, ...]] | None = None  # told the names and the key's, it gives `wanted`
    sheet: str | None = None
    url_patterns: tuple[str, ...] = ()  # for exports that have slugs alone: one for all the inputs, or one for each
    needs_real_urls: bool = False  # no path may be guessed from a slug

    @property
    def encoding(self) -> str | None:
        return self.encodings[0] if self.encodings else None

    @property
    def url_pattern(self) -> str | None:
        return self.url_patterns[0] if self.url_patterns else None

    def of_input(self, number: int, count: int) -> "InputOptions":
        def own(values: tuple[str, ...], option: str) -> tuple[str, ...]:
            if len(values) not in (0, 1, count):
                raise InputError(f"give {option} once, or once for each of the {count} inputs in order")
            return values[number : number + 1] if len(values) > 1 else values

        return self._replace(encodings=own(self.encodings, "--encoding"), url_patterns=own(self.url_patterns, "--url-pattern"))


class Source:
    """An open file. `path` is None if it is not on disk."""

    def __init__(self, name: str, stream: io.BufferedReader, encoding: str | None, path: Path | None = None) -> None:
        self.name, self.stream, self.path = name, stream, path
        self._lines = decoded_lines(stream, name, encoding)

    @cached_property
    def head(self) -> list[str]:
        return list(islice(self._lines, HEAD_ROWS))

    def lines(self) -> Iterator[str]:
        """From the first, without waiting for the head if nobody has asked for it."""
        return chain(self.__dict__.get("head", ()), self._lines)

    def seekable(self) -> io.BufferedIOBase:
        return (
            self.stream
            if self.path and self.stream.seekable() and isinstance(self.stream.raw, io.FileIO)
            else io.BytesIO(self.stream.read())
        )
