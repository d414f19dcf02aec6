cimport cython

from greekurl.classifying.clues cimport Clue, SharesPointer
from greekurl.text.characters cimport Letters
from greekurl.text.patterns cimport Patterns


@cython.final
cdef class Alarms:
    cdef list topics
    cdef frozenset play
    cdef dict bits       # an entry's topics as a sure, a figurative and a doubtful word
    cdef Patterns stems
    cdef Letters letters

    cdef int judge(self, Clue clue) except -1
    cdef dict raised(self, list clues, SharesPointer shares)
