"""Write a file whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from greekurl.errors import InputError

DRAFT_SUFFIX = ".draft"


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a draft that takes the file's place only if the block ends well."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    direct = path.exists() and not path.is_file()  # a pipe or device cannot be replaced
    target = path.resolve()
    draft = path if direct else target.with_name(f".{target.name}.{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    try:
        with draft.open("wb") as file:
            yield file
        if not direct:
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if not direct and draft.exists():
            draft.unlink()


def write_output(path: Path | None, content: bytes | str) -> None:
    with open_output(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
