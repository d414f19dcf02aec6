"""Many URLs where they lie, in Python strings or in an Arrow array, to be read without the GIL."""

from collections.abc import Iterable
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.greekurl.text.characters import TextPointer
from cython.cimports.greekurl.urls.escapes import STRAY_BYTE, utf8_character
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libcpp.vector import vector

from greekurl.errors import UrlError

LONGEST_URL = cython.declare(cython.Py_ssize_t, 16_384)


@cython.final
@cython.cclass
class UrlColumn:
    def load(self, row: cython.Py_ssize_t, letters: cython.pointer[vector[uint32_t]]) -> cython.int:
        given: Given = self.rows[row]
        narrow: cython.p_const_uchar = cython.cast(cython.p_const_uchar, given.first)
        size: cython.Py_ssize_t = given.size
        if given.width == MISSING:
            raise UrlError("the URL is missing")
        if given.width == UTF8:
            for at in range(given.size):
                size -= narrow[at] & 0xC0 == 0x80
        if size > LONGEST_URL or given.size > 4 * LONGEST_URL:
            raise UrlError(f"the URL has {size:,} characters; the limit is {LONGEST_URL:,}")
        if given.width == 4:
            letters.assign(cython.cast(TextPointer, given.first), cython.cast(TextPointer, given.first) + size)
        elif given.width == 2:
            letters.assign(cython.cast(cython.p_ushort, given.first), cython.cast(cython.p_ushort, given.first) + size)
        elif size == given.size:
            letters.assign(cython.cast(cython.p_uchar, given.first), cython.cast(cython.p_uchar, given.first) + size)
        else:
            letters.clear()
            done: cython.Py_ssize_t = 0
            while done < given.size:
                character, count = utf8_character(narrow + done, given.size - done)
                letters.push_back(character if count > 0 else STRAY_BYTE + narrow[done])
                done += max(count, 1)
        return 0


def string_column(urls: Iterable[Any]) -> UrlColumn:
    """Whatever is not a string is a missing URL."""
    column: UrlColumn = UrlColumn()
    column.owner = tuple(urls)
    given = cython.declare(Given)
    for url in column.owner:
        given.width, given.size = MISSING, 0
        if isinstance(url, str):
            given.size = PyUnicode_GetLength(url)
            given.first, given.width = PyUnicode_DATA(url), PyUnicode_KIND(url)
        column.rows.push_back(given)
    return column


def arrow_column(urls: Any) -> UrlColumn:
    """Of a `pyarrow.LargeStringArray`."""
    column: UrlColumn = UrlColumn()
    column.owner = urls
    validity, offsets, content = (memoryview(buffer or b"").cast("B") for buffer in urls.buffers())
    valid = cython.declare(cython.const[cython.uchar][::1], validity)
    ends = cython.declare(cython.const[cython.longlong][::1], offsets[: len(offsets) // 8 * 8].cast("q"))
    letters = cython.declare(cython.const[cython.uchar][::1], content or b" ")
    given = cython.declare(Given)
    row: cython.Py_ssize_t
    for row in range(urls.offset, urls.offset + len(urls)):
        is_valid: cython.bint = not valid.shape[0] or valid[row >> 3] >> (row & 7) & 1
        if not 0 <= ends[row] <= ends[row + 1] <= letters.shape[0]:
            raise ValueError("the array's offsets lie outside its text")
        given.first, given.size, given.width = cython.address(letters[0]) + ends[row], ends[row + 1] - ends[row], UTF8 * is_valid
        column.rows.push_back(given)
    return column
