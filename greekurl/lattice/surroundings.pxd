from greekurl.lattice.lattice cimport Lattice

cdef void infer_surroundings(Lattice lattice, bint tell_all) noexcept nogil
