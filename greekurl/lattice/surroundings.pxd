from greekurl.lattice.lattice cimport Lattice

cdef void infer_surroundings(Lattice lattice) noexcept nogil
