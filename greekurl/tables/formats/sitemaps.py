"""Sitemaps and feeds, with the sitemaps that an index lists: saved beside it, or fetched."""

import io
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from greekurl.errors import InputError
from greekurl.files.text import decoded_lines, open_bytes, unzipped
from greekurl.tables.formats.markup import is_xml, listed_in
from greekurl.tables.rows import Record, Row, record_rows
from greekurl.tables.source import InputOptions, Source

DEEPEST_INDEX = 4


def _saved_names(address: str) -> list[str]:
    """Where wget or a browser would have put a sitemap, the most telling first."""
    path, mark, query = address.partition("://")[2].partition("?")
    folders = [unquote(part) for part in path.replace("\\", "/").split("/")]
    folders = [part for part in folders if part.strip(".") and not set(part) & set("/\\\0:")]
    stems = ["/".join(folders[at:]) for at in range(len(folders))]
    if mark:
        return [stem + sign + query.replace("/", "%2F") for stem in stems for sign in "?@_"]
    return [name for stem in stems for name in (stem, stem.removesuffix(".gz"), stem + ".gz")]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


class _Walk:
    def __init__(self, top: Source, options: InputOptions) -> None:
        self._folder, self._fetch = top.path.parent if top.path else None, options.fetch
        self._addresses: dict[Path, str] = {}  # of each file so far, so that none stands for two
        self._done: set[str] = set()

    def _saved(self, address: str, above: tuple[str, ...]) -> Path | None:
        names = _saved_names(address)
        found = (path.resolve() for name in names if self._folder and _is_file(path := self._folder / name))
        for path in found:
            is_whole_name = address.count("/") == 3 and "?" not in address
            if self._addresses.get(path, address) == address and (is_whole_name or str(path) not in above):
                self._addresses[path] = address
                return path
        return None

    def _child(self, parent: str, address: str, above: tuple[str, ...]) -> Iterator[Record]:
        path = self._saved(address, above)
        if address in above or (str(path) in above and not self._fetch):
            raise InputError(f"sitemap loop: {parent} lists {address}, which leads back to it")
        if len(above) >= DEEPEST_INDEX:
            raise InputError(f"{parent} is past the sitemap depth limit of {DEEPEST_INDEX} files")
        if address in self._done:
            return
        self._done.add(address)
        if path and str(path) not in above:
            with open_bytes(path) as stream:
                yield from self.records(str(path), stream, (*above, str(path)))
        elif self._fetch:
            with unzipped(io.BytesIO(self._fetch(address, False)), address) as stream:
                yield from self.records(address, stream, (*above, address))
        else:
            name = next(iter(_saved_names(address.replace(address.split("/")[2], "", 1) if "//" in address else address)), "")
            raise InputError(f"{parent} lists the sitemap {address}; add --fetch, or download it to the index's folder as {name}")

    def records(self, name: str, stream: io.BufferedReader, above: tuple[str, ...]) -> Iterator[Record]:
        if not is_xml(stream.peek(512)):
            yield from ({"url": line.strip()} for line in decoded_lines(stream, name) if line.strip())
            return
        for is_sitemap, fields in listed_in(stream, name):
            yield from self._child(name, fields["url"], above) if is_sitemap else [fields]


def read_sitemap(source: Source, options: InputOptions) -> Iterator[Row]:
    records = _Walk(source, options).records(
        source.name, source.stream, (str(source.path.resolve()) if source.path else source.name,)
    )
    return record_rows(source.name, records, options)
