from greekurl.model.arrays cimport Arrays
from greekurl.model.layout cimport *

# A sum of features under way. With `values`, each feature's value is also added there, times `scale`.
cdef struct Tally:
    const float *weights
    double *values
    double scale
    float cost
    int setting

# The weights by which the search judges a word that it has not finished spelling.
cdef struct Estimates:
    float spelling, join, split
    float frequency[2]   # of a Greek word and of a Latin one
    float word[2]        # what each costs besides, if it is an ordinary one
    float in_hosts, seen_in_hosts, rarity, rare   # of a Greek one. The last is the frequency from which its rarity counts
    float change[2]      # into Greek after a Latin word, and into Latin after a Greek one
    float opening[3]     # of a Greek guess, a Latin one and an acronym
    float letters[3]
    float size[2]        # for each letter of a Greek guess, and of a Latin one
    float stem, stem_frequency, compound, part_frequency, shared, cut
    float open_latin, unknown, unknown_size   # what a Greek URL will add

ctypedef Tally *TallyPointer

cdef Tally tally_for(const float *weights, double *values, double scale, int setting) noexcept nogil
cdef Estimates estimates(const float *weights, int setting) noexcept nogil
cdef void tally_edge(TallyPointer tally, EdgePointer edge) noexcept nogil
cdef void tally_in_url(TallyPointer tally, Arrays arrays, EdgePointer edge, SurroundingsPointer around) noexcept nogil
cdef void tally_arc(TallyPointer tally, Arrays arrays, EdgePointer before, EdgePointer edge, SurroundingsPointer around) noexcept nogil
cdef void tally_language(TallyPointer tally, EvidencePointer evidence) noexcept nogil
cdef void tally_doubt(TallyPointer tally, EdgePointer edge) noexcept nogil
cdef float edge_cost(const float *weights, int setting, EdgePointer edge) noexcept nogil
cdef float url_cost(const float *weights, int setting, Arrays arrays, EdgePointer edge, SurroundingsPointer around) noexcept nogil
cdef float arc_cost(const float *weights, int setting, Arrays arrays, EdgePointer before, EdgePointer edge, SurroundingsPointer around) noexcept nogil
