"""Write a file whole or not at all."""

import errno
import gzip
import io
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from greekurl.errors import InputError

DRAFT_PREFIX, DRAFT_SUFFIX = ".greekurl-", ".draft"
NEW_SECONDS = 60
STANDARD_OUTPUT = "standard output"


@contextmanager
def _naming(name: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and name == STANDARD_OUTPUT:  # its word for a closed pipe
            raise BrokenPipeError from error
        raise InputError(f"cannot write {name}: {error.strerror or error}") from error


class _Named(io.BufferedIOBase):
    """Its errors name it, since several outputs may be open when the disk fills."""

    def __init__(self, file: IO[bytes], name: object) -> None:
        self._file, self._name, self._written = file, name, 0

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._written

    def write(self, content: Any) -> int:
        with _naming(self._name):
            self._written += (size := self._file.write(content))
        return size

    def flush(self) -> None:
        with _naming(self._name):
            self._file.flush()

    def close(self) -> None:
        """The file is its opener's to close."""


def _lock(file: IO[bytes]) -> None:
    """Raises `OSError` if a live run has it. Windows needs no lock, since it lets nobody remove an open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def remove_left_drafts(folder: Path, new_seconds: float = NEW_SECONDS) -> None:
    """Those of killed runs. One that is new and empty may be about to be locked."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*{DRAFT_SUFFIX}"):
        with suppress(OSError):
            status = draft.lstat()
            if stat.S_ISREG(status.st_mode) and (status.st_size or time.time() - status.st_mtime > new_seconds):
                with draft.open("rb") as file:
                    _lock(file)
                draft.unlink()


@contextmanager
def _open_file(path: Path) -> Iterator[IO[bytes]]:
    with _naming(path):
        direct = path.exists() and not path.is_file()  # a pipe or device cannot be replaced
        target = Path(os.path.realpath(path))
        draft = path if direct else target.with_name(DRAFT_PREFIX + os.urandom(8).hex() + DRAFT_SUFFIX)
    file = None
    try:
        with _naming(path):
            file = draft.open("wb")
        if not direct:
            with suppress(OSError):  # some file systems have no locks, and then no draft is removed either
                _lock(file)
            remove_left_drafts(draft.parent)
        yield file
        with _naming(path):
            file.flush()
            if sys.platform == "win32":  # elsewhere it stays locked until it has its name
                file.close()
            if not direct:
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
    finally:
        with suppress(OSError):
            if file:
                file.close()
        with suppress(OSError):
            if not direct:
                draft.unlink()


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a draft that takes the file's place only if the block ends well. A name in .gz is compressed."""
    with ExitStack() as stack:
        if path is not None and str(path) != "-":
            file = cast(IO[bytes], _Named(stack.enter_context(_open_file(path)), path))
        elif sys.stdout is None:
            raise InputError("cannot write standard output: it is closed")
        else:
            file = cast(IO[bytes], _Named(sys.stdout.buffer, STANDARD_OUTPUT))
        if path is not None and path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, file, 0) as zipped:
                yield cast(IO[bytes], zipped)
        else:
            yield file
        file.flush()


def write_output(path: Path | None, content: bytes | str) -> None:
    with open_output(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
