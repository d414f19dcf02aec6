"""Read sitemaps and their indexes from disk. Nothing is fetched, and no XML entity is expanded."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from greekurl.errors import InputError
from greekurl.files.text import name_of, open_bytes

LARGEST_SITEMAP = 50 * 2**20  # the sitemap protocol's own limit, after unzipping
DEEPEST_INDEX = 4


class _Capped:
    def __init__(self, stream: IO[bytes], name: str) -> None:
        self._stream, self._name, self._read = stream, name, 0

    def read(self, size: int = LARGEST_SITEMAP) -> bytes:
        # Large reads, because the parser rescans an unfinished token at each one.
        chunk = self._stream.read(max(size, self._read // 8))
        first, self._read = not self._read, self._read + len(chunk)
        if self._read > LARGEST_SITEMAP:
            raise InputError(f"{self._name} is over the sitemap size limit of {LARGEST_SITEMAP >> 20} MB unzipped")
        return chunk.lstrip(b" \t\r\n") if first else chunk


def _locations(stream: IO[bytes], name: str) -> Iterator[tuple[str, str]]:
    """(root element, address) of each entry. An image's or video's own `loc` lies deeper, and is left out."""
    depth, kind = 0, ""
    try:
        for event, element in iterparse(_Capped(stream, name), events=("start", "end")):
            tag = element.tag.rpartition("}")[2]
            depth += 1 if event == "start" else -1
            if not kind:
                root, kind = element, tag
                if kind not in ("urlset", "sitemapindex"):
                    raise InputError(f"{name} is XML with the root <{kind}>, not a sitemap")
            if event == "end" and depth == 2 and tag == "loc":
                yield kind, (element.text or "").strip()
            elif event == "end" and depth == 1:
                root.clear()
    except DefusedXmlException as error:
        raise InputError(f"{name} declares XML entities, which are not expanded") from error
    except (ParseError, LookupError) as error:
        raise InputError(f"{name} is not a well-formed sitemap: {error}") from error


def _saved_copy(index: Path, address: str) -> Path:
    name = PurePosixPath(unquote(address.partition("?")[0]).replace("\\", "/").replace("\0", "")).name
    for candidate in (name, name.removesuffix(".gz"), name + ".gz"):
        if (index.parent / candidate).is_file():
            return index.parent / candidate
    raise InputError(f"{name_of(index)} lists the sitemap {address}; download it to the same folder as {name}")


def sitemap_urls(path: Path, stream: IO[bytes], above: tuple[Path, ...] = (), done: set[Path] | None = None) -> Iterator[str]:
    done = set() if done is None else done
    above = (*above, path.resolve())
    for kind, address in _locations(stream, name_of(path)):
        if kind == "urlset":
            yield address
            continue
        child = _saved_copy(path, address)
        if child.resolve() in above:
            raise InputError(f"sitemap loop: {name_of(path)} lists {child.name}, which leads back to it")
        if len(above) >= DEEPEST_INDEX:
            raise InputError(f"{name_of(path)} is past the sitemap depth limit of {DEEPEST_INDEX} files")
        if child.resolve() not in done:
            done.add(child.resolve())
            with open_bytes(child) as child_stream:
                yield from sitemap_urls(child, child_stream, above, done)
