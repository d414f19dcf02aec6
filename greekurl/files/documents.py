"""Stored JSON documents that name their kind and format version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from greekurl.errors import DataError
from greekurl.files.outputs import write_output
from greekurl.files.text import open_bytes

VERSION = 1


class Document(msgspec.Struct, tag_field="format", kw_only=True):
    version: int = VERSION


class _Label(msgspec.Struct):
    format: str = ""
    version: int = 0


Kind = TypeVar("Kind", bound=Document)


def read_document(path: Path, kind: type[Kind]) -> Kind:
    name = kind.__struct_config__.tag
    with open_bytes(path) as stream:
        content = stream.read().removeprefix(b"\xef\xbb\xbf")
    try:
        label = msgspec.json.decode(content, type=_Label)
        if label.format == name and label.version == VERSION:
            return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DataError(f"{path} is damaged, or is not a {name}: {error}") from error
    if label.format != name:
        raise DataError(f"{path} is not a {name}")
    raise DataError(f"{path} has format version {label.version}; this greekurl reads version {VERSION}")


def write_document(path: Path, document: Document) -> None:
    write_output(path, msgspec.json.encode(document) + b"\n")
