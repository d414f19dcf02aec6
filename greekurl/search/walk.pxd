cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays, Words
from greekurl.model.fans cimport FanPointer, Rule, RulePointer
from greekurl.model.layout cimport *
from greekurl.search.candidates cimport AHEAD, Candidates, PartialPointer
from greekurl.search.symbols cimport Symbols

cdef enum:
    LONGEST_WALK = 48    # symbols

cdef struct Origin:      # the same for all the branches of a root
    float entry          # the price of the reading before it
    uint16_t start
    uint8_t kind, marks  # of its words

cdef struct Branch:
    RulePointer rule     # its last; a root's has no letters
    Origin origin
    float score          # at least this, with the commonest word that it may become
    float frequency      # of that word
    float spelled        # each rule at its cheapest,
    float doubt          # and the most that one of them adds for its scheme
    uint32_t node        # until it arrives, after only the first of its rule's letters
    int32_t parent
    int32_t next         # that will arrive with it, or -1

cdef struct Arrival:     # a branch at a word or stem
    int32_t branch, end
    uint32_t head

cdef struct Counts:
    long long tried, followed, outbid

ctypedef Branch *BranchPointer


@cython.final
cdef class Walk:
    cdef Arrays arrays
    cdef Words words
    cdef Symbols token
    cdef Candidates found
    cdef Counts counts
    cdef Rule no_rule
    cdef vector[Branch] branches
    cdef vector[Arrival] arrivals        # in order of their ends, for each sweep
    cdef uint32_t wanted                 # the bits of a head that make an arrival
    cdef int capacity, total, arrived
    cdef int32_t pending[AHEAD]          # a list of branches for each position ahead

    cdef void seek(self, bint stems) noexcept nogil
    cdef void _widen(self) noexcept nogil
    cdef void _plant(self, int start, float entry, bint latin, int marks) noexcept nogil
    cdef void open(self, bint latin) noexcept nogil
    cdef void begin(self, int start, float *entries, float most) noexcept nogil
    cdef void begin_shared(self, int start, bint with_greek) noexcept nogil
    cdef void advance(self, int at) noexcept nogil
    cdef void _grow(self, Py_ssize_t at, float most) noexcept nogil
    cdef void _sprout(self, int index, uint32_t head, uint32_t letters, FanPointer fan, Py_ssize_t at) noexcept nogil
    cdef bint _finish_rule(self, BranchPointer branch, int at, float most) noexcept nogil
    cdef void spell_out(self, int index, PartialPointer word) noexcept nogil

    cdef inline bint is_awaited(self, int at) noexcept nogil:
        return self.pending[at & (AHEAD - 1)] >= 0
