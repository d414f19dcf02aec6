"""A set of names that is asked without the GIL, whatever the case. It holds only their 64-bit hashes."""

from collections.abc import Collection

import cython
from cython.cimports.greekurl.text.characters import FIRST_HASH, TextPointer, append_text, mixed
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libcpp.vector import vector


@cython.final
@cython.cclass
class Names:
    def __init__(self, names: Collection[str]) -> None:
        self.marks.resize(1 << (2 * len(names)).bit_length())
        letters = cython.declare(vector[uint32_t])
        for name in names:
            letters.clear()
            append_text(cython.address(letters), name)
            mark: uint64_t = before(FIRST_HASH, letters.data(), letters.size())
            self.marks[self.place(mark)] = mark
            self.longest = max(self.longest, cython.cast(cython.int, letters.size()))

    def has_prefix_of(self, text: TextPointer, size: cython.int) -> cython.bint:
        """Whether it holds the start of the text followed by *."""
        for length in range(min(size + 1, self.longest)):  # noqa: SIM110 - only a plain loop compiles to C
            if self.holds(before(mixed(FIRST_HASH, ord("*")), text, length)):
                return True
        return False
