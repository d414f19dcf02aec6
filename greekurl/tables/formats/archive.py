"""A zip of exports, such as Search Console's. A spreadsheet is a zip too."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from greekurl.errors import InputError
from greekurl.tables.choosing import chosen_tables
from greekurl.tables.formats.delimited import find_delimiter, head_cells
from greekurl.tables.formats.workbook import workbook_rows
from greekurl.tables.rows import Row, note
from greekurl.tables.source import InputOptions, Source

TABLES = (".csv", ".tsv", ".txt")
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def read_archive(source: Source, options: InputOptions, read: Callable[[Source, InputOptions], Iterator[Row]]) -> Iterator[Row]:
    """`read` reads a member."""

    def opened(member: str) -> Source:
        raw: Any = archive.open(member)
        return Source(f"{source.name}, {member}", io.BufferedReader(raw), options.encoding)

    file = source.seekable()
    try:
        archive = zipfile.ZipFile(file)
        if _WORKBOOK_PARTS & set(archive.namelist()):
            yield from workbook_rows(source.name, file, options)
            return
        members = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
        texts = {member: opened(member).head for member in members if member.lower().endswith(TABLES)}
        heads = {member: head_cells(head, find_delimiter(head, options)[0]) for member, head in texts.items()}
        chosen = members if len(members) == 1 else chosen_tables(source.name, heads, options)
        if not chosen:
            raise InputError(
                f"{source.name} holds no CSV file with {options.key.title}; unpack it, and give the files that you want"
            )
        if unread := [member for member in members if member not in heads and member not in chosen]:
            note(f"{source.name}: {len(unread):,} of its files, such as {unread[0]}, are not CSV and were not read")
        for member in chosen:
            inner = opened(member)
            if inner.stream.peek(2).startswith(b"PK") and not member.lower().endswith((".xlsx", ".ods")):
                raise InputError(f"{inner.name} is an archive inside an archive; unpack it")
            yield from read(inner, options._replace(format="auto", sheet=options.sheet if len(members) == 1 else None))
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{source.name} is not a zip archive or spreadsheet that can be read ({error})") from error
