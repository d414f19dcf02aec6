"""Turn a missing optional dependency into a one-line hint."""

from collections.abc import Iterator
from contextlib import contextmanager

from greekurl.errors import MissingExtraError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that only `extra` provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(extra) from error
