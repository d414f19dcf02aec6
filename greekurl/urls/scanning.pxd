# Small searches in a URL's letters, from `start` to `end`.
from libc.stdint cimport uint32_t

from greekurl.text.characters cimport TextPointer, lowered


cdef inline int find(TextPointer url, int start, int end, uint32_t character) noexcept nogil:
    # Its first place, or `end`. Most searches fail, so whole blocks are ruled out first, which a compiler does four at a time.
    cdef int at, seen
    while start + 16 <= end:
        seen = 0
        for at in range(16):
            seen |= url[start + at] == character
        if seen:
            break
        start += 16
    while start < end and url[start] != character:
        start += 1
    return start


cdef inline int after_last(TextPointer url, int start, int end, uint32_t character) noexcept nogil:
    # The place after its last, or `start`.
    while end > start and url[end - 1] != character:
        end -= 1
    return end


cdef inline bint begins(TextPointer url, int start, int end, const char *prefix) noexcept nogil:
    # Whatever the URL's case.
    while prefix[0] and start < end and lowered(url[start]) == <uint32_t>prefix[0]:
        start, prefix = start + 1, prefix + 1
    return not prefix[0]
