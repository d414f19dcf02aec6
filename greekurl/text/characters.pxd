# Text as C arrays of code points, and its hash.
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FromKindAndData, PyUnicode_GetLength, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

cdef extern from "Python.h":
    # Look-ups in constant tables, which need no GIL.
    bint is_capital "Py_UNICODE_ISUPPER"(Py_UCS4 character) noexcept nogil
    bint is_alphabetic "Py_UNICODE_ISALPHA"(Py_UCS4 character) noexcept nogil
    bint is_numeral "Py_UNICODE_ISDIGIT"(Py_UCS4 character) noexcept nogil
    Py_UCS4 in_lower_case "Py_UNICODE_TOLOWER"(Py_UCS4 character) noexcept nogil

cdef enum:
    FIRST_HASH = 0x2545F491

ctypedef uint32_t *TextPointer
ctypedef vector[uint32_t] Letters
ctypedef vector[uint32_t] *LettersPointer


cdef inline str text_of(TextPointer letters, Py_ssize_t size):
    return PyUnicode_FromKindAndData(4, letters, size) if size else ""


cdef inline int append_text(LettersPointer letters, object text) except -1:
    cdef Py_ssize_t size = PyUnicode_GetLength(text)
    cdef void *first = PyUnicode_DATA(text)
    if PyUnicode_KIND(text) == 1:
        letters.insert(letters.end(), <uint8_t *>first, <uint8_t *>first + size)
    elif PyUnicode_KIND(text) == 2:
        letters.insert(letters.end(), <uint16_t *>first, <uint16_t *>first + size)
    else:
        letters.insert(letters.end(), <uint32_t *>first, <uint32_t *>first + size)
    return 0


cdef inline int load_text(LettersPointer letters, object text) except -1:
    letters.clear()
    return append_text(letters, text)


cdef inline uint64_t mixed(uint64_t digest, uint64_t more) noexcept nogil:
    # One step of a 64-bit hash.
    digest = (digest ^ more) * 0x9E3779B97F4A7C15ull
    return digest ^ digest >> 29


cdef inline uint64_t mixed_text(uint64_t digest, TextPointer letters, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(size):
        digest = mixed(digest, letters[at])
    return digest


cdef inline uint32_t lowered(uint32_t character) noexcept nogil:
    if character < 128:
        return character + 32 * (character - 65u < 26)
    return character if 0x3AC <= character <= 0x3CE else in_lower_case(character)   # ά to ώ


cdef inline bint is_normal(TextPointer letters, Py_ssize_t size) noexcept nogil:
    # Whether it is ASCII and monotonic Greek, with no word that mixes them. The normaliser leaves such text as it is.
    cdef bint after_greek = False, after_latin = False
    cdef Py_UCS4 letter
    cdef Py_ssize_t at
    for at in range(size):
        letter = letters[at]
        if letter > 127:
            if after_latin or not ("Ύ" <= letter <= "ώ" or letter in "ΆΈΉΊΌ"):
                return False
            after_greek = True
        else:
            after_latin = (letters[at] | 32) - 97u < 26
            if after_latin and after_greek:
                return False
            after_greek = False
    return True
