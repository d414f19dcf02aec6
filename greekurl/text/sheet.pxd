cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from greekurl.text.characters cimport TextPointer

cdef enum:  # in the order of phrase.Part
    IN_HOST = 0
    IN_PATH = 1
    IN_DOCUMENT = 2
    IN_QUERY = 3
    IN_FRAGMENT = 4
    IN_TEXT = 5

cdef enum:
    FEWEST_WITHOUT_GIL = 8   # jobs; for fewer, winning the GIL back from a busy thread would take longer than the work

cdef struct Span:
    int start, end

cdef struct Passage:     # a `Phrase`
    Py_ssize_t first     # in the sheet's letters
    Py_ssize_t spans     # in its spans; -1 if the letters follow one for one from `origin`
    int size, origin, part
    bint is_folder

cdef struct Job:         # a URL or other text
    int first, end       # its passages
    float greek          # the log odds that it is Greek, before it is read
    int host_end         # in the sheet's hosts, where the next job's begins
    int suffix_labels

ctypedef Passage *PassagePointer
ctypedef Span *SpanPointer


cdef class Sequel:
    cdef int follow(self) except -1 nogil


@cython.final
cdef class Sheet:
    cdef vector[uint32_t] letters, hosts
    cdef vector[Span] spans
    cdef vector[Passage] passages
    cdef vector[Job] jobs

    cdef void clear(self) noexcept nogil
    cdef void add_passage(self, int part, TextPointer letters, int size, int origin, SpanPointer spans) noexcept nogil
    cdef int add_phrase(self, object phrase) except -1
    cdef int join_letters(self, int number, int start, int end) except -1
    cdef void end_job(self, float greek) noexcept nogil
    cdef void undo_job(self) noexcept nogil
    cpdef tuple host(self, int job)
    cdef str part(self, int number)
    cdef str source(self, int number, int start, int end)
    cdef object phrase(self, int number)

    cdef inline int first_open(self) noexcept nogil:
        # The first passage of the job under way.
        return 0 if self.jobs.empty() else self.jobs.back().end

    cdef inline TextPointer text(self, int number) noexcept nogil:
        return self.letters.data() + self.passages[number].first

    cdef inline (int, int) span(self, int number, int start, int end) noexcept nogil:
        # Where a stretch of a passage lies in the original text.
        cdef PassagePointer passage = &self.passages[number]
        if passage.spans < 0:
            return passage.origin + start, passage.origin + end
        return self.spans[passage.spans + start].start, self.spans[passage.spans + end - 1].end
