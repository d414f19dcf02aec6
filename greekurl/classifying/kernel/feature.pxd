from libc.stdint cimport uint64_t

cdef struct Feature:     # as `features.FEATURE` describes it
    uint64_t code
    double value
    int source, row
