"""Our jobs hold many small objects and make few cycles, so Python's collector would spend a quarter of their time in vain."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SELDOM = 100_000  # new objects between collections


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """The caller's own setting is put back, unless it was as seldom already."""
    usual = gc.get_threshold()
    if is_often := 0 < usual[0] < SELDOM:
        gc.set_threshold(SELDOM)
    try:
        yield
    finally:
        if is_often:
            gc.set_threshold(*usual)
