"""One URL a line."""

from collections.abc import Iterable, Iterator

from greekurl.errors import InputError
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions, Source
from greekurl.urls.block_lists import BLOCK_LIST_COMMENT, BLOCKED_HOSTS


def _urls(lines: Iterable[str]) -> Iterator[str]:
    """A block list's line stands for its hosts."""
    for line in lines:
        if line.startswith(("h", "/")):
            yield line
        elif blocked := BLOCKED_HOSTS.match(line):
            yield from blocked[blocked.lastindex or 0].split()
        elif line and line[0] != "#" and not BLOCK_LIST_COMMENT.match(line):
            yield line


def read_lines(source: Source, options: InputOptions) -> Iterator[Row]:
    """In a list of URLs, a line that begins with # is a comment."""
    wanted = options.on_header(["1"], 0) if options.on_header else options.wanted
    missing = [options.column] if options.column else [column.names[0] for column in wanted if column.required]
    if missing:
        raise InputError(
            f"{source.name} was read as URLs alone, with no column {missing[0]!r}; name its kind with --input-format"
        )
    blanks = ("",) * len(wanted)
    texts = (line.strip(" \t") for line in source.lines())
    return ((text, *blanks) for text in (_urls(texts) if options.key.is_url else filter(None, texts)))
