cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t
from libcpp.vector cimport vector

from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *
from greekurl.model.moves cimport MovePointer, Moves
from greekurl.model.words cimport Words
from greekurl.search.candidates cimport PartialPointer
from greekurl.text.keys cimport BytePointer

cdef enum:
    MOST_BRANCHES = 1024 # at one position, which only a damaged model could pass
    LANES = 4            # the model's Greek words and its Latin ones, then the user's
    POINTS = 512         # to a nat. The walk's costs are whole points
    FAR = 1 << 29
    EVERY_WORD = SETTINGS   # in place of a setting: each word that is spelled in an ordinary way, however rare

cdef struct Branch:
    uint32_t link        # to its node, with the cost of the commonest word that it may become
    uint32_t head
    int32_t score        # of the reading up to here, with that word. Odd once it has paid a doubt
    int32_t least        # the same with the commonest word that it is, or FAR
    int32_t parent
    uint16_t start, move

cdef struct Stop:        # the walk at one position
    int32_t firsts[LANES + 1]   # of each lane's branches, which begin with a root, and their end
    int32_t entry        # the score of its roots
    int32_t most         # that a branch may score, to go on from here
    int32_t offsets[2]   # for the sweep: what turns the `least` of a Greek or Latin word that starts here into a reading's price
    int64_t onward       # for the dive: the least cost of the rest, above the number of the branch that it begins with

cdef struct Prices:      # of one setting, in points
    int frequency[2]     # for a tick, of a Greek word and of a Latin one
    int spelling         # for a tick
    int word[2]          # what a word is expected to cost besides
    int in_hosts, rarity # for a tick, of a Greek word
    int seen_in_hosts, rare
    int beam, any_start
    int slack            # that a root, or a branch from the token's start, has over the others

cdef struct Trail:       # one token's walk
    BytePointer symbols
    int length, setting
    int first_stop
    uint32_t behind      # the last four symbols, the last lowest. SYMBOL_COUNT stands for none
    uint32_t state       # in the character model of Latin words, which is walked too,
    float letters_cost   # and the cost of the symbols by it

ctypedef Branch *BranchPointer
ctypedef Stop *StopPointer
ctypedef Trail *TrailPointer


@cython.final
cdef class Walk:
    cdef Arrays arrays
    cdef Moves moves
    cdef Words words, added
    cdef Prices prices[SETTINGS + 1]     # the last is EVERY_WORD's
    cdef Branch roots[LANES]
    cdef int lanes, total, capacity, stop_total
    cdef long long tried
    cdef vector[Branch] branches
    cdef vector[Stop] all_stops
    cdef vector[Trail] trails
    cdef TrailPointer trail              # of the token in hand,
    cdef StopPointer stops               # and its stops

    cdef void clear(self) noexcept nogil
    cdef void add(self, BytePointer symbols, int length, int setting) noexcept nogil
    cdef void run(self) noexcept nogil
    cdef void _widen(self, int more) noexcept nogil
    cdef void _arrive(self, int at) noexcept nogil
    cdef void _step(self, int at) noexcept nogil
    cdef int extend(self, int at, int lane, int kind) noexcept nogil
    cdef bint spell_out(self, int index, int lane, uint32_t pattern, PartialPointer word) noexcept nogil

    cdef inline void take(self, int number) noexcept nogil:
        self.trail = &self.trails[number]
        self.stops = self.all_stops.data() + self.trail.first_stop

    cdef inline void *words_in(self, int lane) noexcept nogil:
        return <void *>self.words if lane < 2 else <void *>self.added

    cdef inline float own_score(self, BranchPointer branch) noexcept nogil:
        return in_nats(branch.score - self.stops[branch.start].entry)


cdef inline int in_points(float cost) noexcept nogil:
    return <int>min(max(cost * <float>POINTS, -<float>FAR), <float>FAR)


cdef inline float in_nats(int points) noexcept nogil:
    return points * (<float>1 / <float>POINTS)


cdef inline int allowance(Prices *prices, int frequency, uint32_t pattern_cell) noexcept nogil:
    # What a Greek word of this frequency, or a later one of its node, may be let off for being known in hosts or for being rare.
    cdef int in_hosts = pattern_cell >> LINK_BITS
    cdef int as_known = min(prices.in_hosts * (in_hosts - frequency) + prices.seen_in_hosts, 0) & -<int>(in_hosts < 255)
    return as_known - prices.rarity * max(frequency - prices.rare, 0)
