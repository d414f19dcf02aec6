cpdef enum:  # a word's flags
    IS_CHOSEN = 1
    IS_KEYWORD = 2
    IN_FOLDER = 4

cdef struct WordRow:     # as WORD_COLUMNS lists it
    int row, phrase, token, start, end, part, joint, traits, flags, thousandths
    float cost
    int phrase_size
