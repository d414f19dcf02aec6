cpdef enum:  # a word's class, in the order of CLASSES
    PLACE_NAME = 1
    PERSON, OTHER_NAME, ACRONYM, GUESS, LATIN, QUANTITY

cpdef enum:  # bits
    HOST_WORDS = 1
    PATH_WORDS = 2

cpdef enum:
    LONGEST_SECTION = 24
    LONGEST_WORD = 64
    MOST_EVIDENCE = 5
