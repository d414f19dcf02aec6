"""What Python code may ask of `characters.pxd`."""

from typing import Any

import cython


def is_normal_text(text: Any) -> bool:
    letters = cython.declare(Letters)
    load_text(cython.address(letters), text)
    return is_normal(letters.data(), letters.size())
