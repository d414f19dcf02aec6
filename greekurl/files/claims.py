"""Keep a command from writing over a file that it reads, or writing two outputs to one file."""

import os
import stat
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from greekurl.errors import InputError


class _Claim(NamedTuple):
    name: str
    is_output: bool


_claims: ContextVar[dict[object, _Claim] | None] = ContextVar("claims", default=None)


def begin_command() -> None:
    """Outside a command nothing is tracked. Standard output counts if it is a file."""
    _claims.set({})
    _claim(1, _Claim("standard output", True))


def end_command() -> None:
    _claims.set(None)


def _claim(file: Path | int, new: _Claim) -> None:
    claims, identity = _claims.get(), None
    try:
        status = os.stat(file)  # noqa: PTH116 - it may be a descriptor
        identity = (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    except (OSError, ValueError):
        with suppress(OSError, ValueError, RuntimeError):
            identity = file.resolve() if isinstance(file, Path) and new.is_output else None  # type: ignore[assignment]
    if claims is None or identity is None:
        return
    old = claims.setdefault(identity, new)
    if old is not new and (old.is_output or new.is_output) and {old.name, new.name} != {"standard output", "/dev/stdout"}:
        output, other = (new, old) if new.is_output else (old, new)
        also = "" if other.name == output.name else f" ({other.name})"
        raise InputError(f"cannot write {output.name}: it is also {'another output' if other.is_output else 'an input'}{also}")


def claim_input(path: Path) -> None:
    _claim(*((0, _Claim("standard input", False)) if str(path) == "-" else (path, _Claim(str(path), False))))


def claim_output(path: Path) -> None:
    if str(path) == "-":
        return
    with suppress(OSError):
        if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError(f"cannot write {path}: it is read-only")
    _claim(path, _Claim(str(path), True))
