"""The memory-mapped file that holds a model: a magic number, a version, a checksum and named sections."""

import json
import mmap
import os
import struct
import sys
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import marisa_trie

from greekurl.errors import DataError
from greekurl.model.checked import is_checked, note_checked
from greekurl.model.layout import MODEL_FORMAT

MAGIC = b"greekurl"
_HEADER = struct.Struct("<8sIII")  # magic, format, CRC-32 of the rest, size of the index
_ALIGNMENT = 8


def write_container(path: Path, facts: Mapping[str, Any], sections: Mapping[str, bytes]) -> None:
    body = bytearray()
    bounds = {}
    for name, content in sections.items():
        bounds[name] = (len(body), len(content))
        body += content + bytes(-len(content) % _ALIGNMENT)
    index = json.dumps({"facts": facts, "sections": bounds}, ensure_ascii=False, sort_keys=True).encode()
    index += b" " * (-(_HEADER.size + len(index)) % _ALIGNMENT)
    checksum = zlib.crc32(body, zlib.crc32(index))
    # Replace, never overwrite: a running process may have the old file mapped.
    draft = path.with_suffix(f".{os.urandom(4).hex()}.part")
    try:
        draft.write_bytes(_HEADER.pack(MAGIC, MODEL_FORMAT, checksum, len(index)) + index + body)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(path: Path) -> int:
    """Read in pieces, not through the map, so that the whole file does not count as the process's memory."""
    checksum = 0
    with path.open("rb") as file:
        file.seek(_HEADER.size)
        while piece := file.read(1 << 18):
            checksum = zlib.crc32(piece, checksum)
    return checksum


class Container:
    def __init__(self, path: Path) -> None:
        self.path = path
        if sys.byteorder != "little":
            raise DataError("greekurl's data is little-endian, and this machine is not")
        try:
            with path.open("rb") as file:
                view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
                status = os.fstat(file.fileno())
            magic, self.version, self.checksum, index_size = _HEADER.unpack(view[: _HEADER.size])
        except OSError as error:
            raise DataError(f"cannot open the model file {path}: {error.strerror}") from error
        except (ValueError, struct.error) as error:
            raise self.damaged("it is cut short") from error
        if magic != MAGIC:
            raise DataError(f"{path} is not a greekurl model file")
        if not 1 <= self.version <= MODEL_FORMAT:
            raise DataError(f"{path} has model format {self.version}; this greekurl reads formats up to {MODEL_FORMAT}")
        if not is_checked(path, status):
            if _checksum(path) != self.checksum:
                raise self.damaged("its checksum is wrong")
            note_checked(path, status)
        self._body = view[_HEADER.size + index_size :]
        try:
            index = json.loads(bytes(view[_HEADER.size : _HEADER.size + index_size]))
            self.facts: dict[str, Any] = index["facts"]
            self._bounds: dict[str, list[int]] = index["sections"]
        except (ValueError, KeyError, TypeError) as error:
            raise self.damaged("its index cannot be read") from error

    def __contains__(self, name: str) -> bool:
        return name in self._bounds

    def __iter__(self) -> Iterator[str]:
        return iter(self._bounds)

    def section(self, name: str) -> memoryview:
        start, size = self._bounds.get(name, (-1, 0))
        if start < 0 or start % _ALIGNMENT or not 0 <= size <= len(self._body) - start:
            raise self.damaged(f"its section {name} is missing")
        return self._body[start : start + size]

    def trie(self, name: str) -> marisa_trie.Trie:
        try:
            return marisa_trie.Trie().map(self.section(name))
        except RuntimeError as error:
            raise self.damaged(f"its section {name} cannot be read") from error

    def damaged(self, cause: str) -> DataError:
        return DataError(f"the model file {self.path} is damaged ({cause}); reinstall greekurl or rebuild the model")
