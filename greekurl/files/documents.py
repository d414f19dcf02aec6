"""Stored JSON documents that name their kind and format version."""

from pathlib import Path
from typing import ClassVar, TypeVar

import msgspec

from greekurl.errors import DataError
from greekurl.files.outputs import write_output
from greekurl.files.text import open_bytes


class Document(msgspec.Struct, tag_field="format", kw_only=True):
    version: int = 0  # a new document gets the newest
    NEWEST: ClassVar[int] = 1  # every version up to this one is read

    def __post_init__(self) -> None:
        self.version = self.version or self.NEWEST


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
        if label.format == name and 1 <= label.version <= kind.NEWEST:
            return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DataError(f"{path} is damaged, or is not a {name}: {error}") from error
    if label.format != name:
        raise DataError(f"{path} is not a {name}")
    raise DataError(f"{path} has format version {label.version}; this greekurl reads up to version {kind.NEWEST}")


def write_document(path: Path, document: Document) -> None:
    write_output(path, msgspec.json.encode(document) + b"\n")
