"""One URL a line."""

from collections.abc import Iterator

from greekurl.errors import InputError
from greekurl.tables.rows import Row
from greekurl.tables.source import InputOptions, Source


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
    return ((text, *blanks) for text in texts if text and (text[0] != "#" or not options.key.is_url))
