"""Record which large model files have passed their checksum, so that only the first start reads one whole.

A note is a few bytes in the user's cache folder. Any write to the file outdates it. Without one, the file is just checked again.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path

SMALLEST_NOTED = 2_000_000


def _note(path: Path) -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(cache, "greekurl", f"checked-{zlib.crc32(os.fsencode(path.absolute())):08x}")


def _state(status: os.stat_result) -> bytes:
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode()


def is_checked(path: Path, status: os.stat_result) -> bool:
    with suppress(OSError, RuntimeError):
        return _note(path).read_bytes() == _state(status)
    return False


def note_checked(path: Path, status: os.stat_result) -> None:
    if status.st_size >= SMALLEST_NOTED:
        with suppress(OSError, RuntimeError):
            _note(path).parent.mkdir(parents=True, exist_ok=True)
            _note(path).write_bytes(_state(status))
