cimport cython
from libcpp.pair cimport pair
from libcpp.vector cimport vector

cdef enum:  # a page's fields, of which a search has the first two
    NAME = 0
    TITLE = 1
    AROUND = 2
    MOST_SLOTS = 64

cdef struct Entry:       # a term of a page
    int term, field

cdef struct Way:         # a term that fills a slot
    int term
    float likeness

cdef struct Slot:        # something that is sought
    int first_way, end_way, kind, pages
    float weight, best_likeness, best_share

cdef struct Link:        # from a term to a slot of the search under way
    int place, next
    float likeness

cdef struct Sought:
    int slot, field
    float share          # of its field's weight

cdef struct Hit:
    float rank, has, also, covers
    int page, missing, extra

ctypedef pair[float, int] Ordered


@cython.final
cdef class Postings:
    cdef vector[Entry] entries
    cdef vector[int] firsts                # each page's first entry, and the end of the last
    cdef vector[float] totals              # two for each page: of its name and of its title
    cdef vector[vector[int]] pages_of      # by term, the shortest page first
    cdef vector[float] weights
    cdef vector[int] kinds
    cdef vector[Way] ways
    cdef vector[Slot] slots

    # Scratch, for one search at a time.
    cdef vector[int] seen, first_link
    cdef int stamp
    cdef vector[Link] links
    cdef vector[Sought] sought
    cdef vector[Hit] hits
    cdef float cover_share, step

    cdef float _rarity(self, int pages) noexcept
    cdef float _shortest(self, int page) noexcept
    cdef float _rank(self, float has, float also, float covers) noexcept
    cdef Hit _judge(self, int page) noexcept
    cdef void _keep(self, Hit hit, size_t top) noexcept
    cdef int _want(self, list slots, int field) except -1
    cdef void _scan(self, size_t top, float least) noexcept
