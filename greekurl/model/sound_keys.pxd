from libc.stdint cimport uint8_t

from greekurl.text.keys cimport LETTERS, LONGEST_KEY, BytePointer

cdef enum:
    SOUND_COUNT = 29
    VARIED_SOUNDS = 13   # the first, which have several variants
    VARIANTS = 8         # the most that one has. As a choice, it ends a pattern

cdef struct Heard:       # a Greek word, as it is filed
    int count
    uint8_t sounds[LONGEST_KEY]
    uint8_t pattern[LONGEST_KEY + 1]

# By a letter and the next, or LETTERS for none: a sound times VARIANTS plus a choice, or 255 if the two are no variant.
cdef uint8_t CODES[LETTERS][LETTERS + 1]
cdef uint8_t WRITTEN[256][2]   # the reverse

cdef bint hear(BytePointer letters, int length, Heard *heard) noexcept nogil
cdef int write_sound(int sound, int choice, BytePointer letters) noexcept nogil
