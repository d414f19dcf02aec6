from libc.stdint cimport uint8_t
from libcpp.vector cimport vector

cpdef enum:
    LETTERS = 26         # in either alphabet
    FIRST_DIGIT = 26     # positions in letters.SYMBOLS
    FIRST_GREEK = 36
    SYMBOL_COUNT = 60
    NO_SYMBOL = 127      # a character of another script
    ACCENT_BIT = 128
    LONGEST_KEY = 64

ctypedef uint8_t *BytePointer
ctypedef vector[uint8_t] *BytesPointer

cdef uint8_t SYMBOL_OF[0x400]

cdef str spelled(BytePointer letters, int length, int accent, bint latin)


cdef inline void append_bytes(BytesPointer buffer, const void *first, size_t size) noexcept nogil:
    buffer.insert(buffer.end(), <const uint8_t *>first, <const uint8_t *>first + size)


cdef inline uint8_t symbol_of(Py_UCS4 character) noexcept nogil:
    # Whatever its case. An accented vowel has ACCENT_BIT set.
    return SYMBOL_OF[<unsigned int>character] if character < 0x400 else <uint8_t>NO_SYMBOL
