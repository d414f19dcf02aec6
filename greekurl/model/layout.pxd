# Every record that is stored or passed between the compiled modules, and every number that they must agree on.
# A `cpdef enum` is also an attribute of greekurl.model.layout.
from libc.stdint cimport uint8_t, uint16_t, uint32_t

cpdef enum:
    MODEL_FORMAT = 2
    ENGINE_VERSION = 2   # raise it whenever the search would give other edges for the same model: stored memos check it
    TICKS_PER_NAT = 8    # stored costs are whole ticks
    SIGNED_OFFSET = 16   # nats added to a stored cost that may be negative
    SCHEMES = 16         # the most spelling schemes
    SUBJECTS = 16        # the most subjects
    LONGEST_WORD = 29    # letters that an edge holds
    LINK_BITS = 24       # a cell is a cost in ticks, then this many bits of address
    STEM_BIT = 26        # in a node's head cell
    COUNT_SHIFT = 27
    NO_PAIR = 0xFFFFFF   # the pair id of a word that is in no pair
    PAIR_PROBES = 16

cpdef enum:  # a token's setting, which chooses a column of weights
    GLUED = 0
    SLUG = 1
    TEXT = 2
    SETTINGS = 3

cpdef enum:  # the ending classes that are not endings
    ENDING_EDGE = 0
    ENDING_FOREIGN = 1
    ENDING_NUMBER = 2
    ENDING_ACRONYM = 3

cpdef enum:  # the rows of subject costs that are not a word's
    ANY_SUBJECT = 0
    QUANTITY_SUBJECTS = 1
    LATIN_SUBJECTS = 2
    ACRONYM_SUBJECTS = 3
    FIRST_WORD_SUBJECTS = 4

cpdef enum:  # a word's traits
    NAME = 1
    ACRONYM = 2
    FUNCTION_WORD = 4
    HOST_AFFIX = 8
    VERB = 16
    NOUN = 32
    ADJECTIVE = 64
    ARTICLE = 128
    BEFORE_VERB = 256    # να, θα, δεν
    PLACE = 512
    FIRST_NAME = 1024
    BRAND = 2048
    LIKE_A_THING = 4096  # a name that sounds like an ordinary word, or a Latin word that is also two
    IRREGULAR = 8192     # its spelling does not follow from its key and accent
    USERS_OWN = 16384    # `lemmas` is its position in the user's lexicon

cpdef enum:  # a word's slots: a bit for each case, number and gender that it may have, at 6 × case + 3 × number + gender
    NOMINATIVE = 0x00003F
    GENITIVE = 0x000FC0
    VOCATIVE = 0xFC0000
    PLURAL = 0xE38E38

cpdef enum:  # an edge's kind
    GREEK_WORD = 0
    LATIN_WORD = 1
    GREEK_GUESS = 2
    LATIN_GUESS = 3
    ACRONYM_GUESS = 4
    NUMBER = 5
    QUANTITY = 6
    IDENTIFIER = 7
    BOUNDARY = 8         # between two phrases

cpdef enum:  # an edge's marks
    SHARED = 1           # its first letter is also the last of the word before
    CUT = 2
    STEM = 4
    COMPOUND = 8
    DIMINUTIVE = 16
    JOINED_BEFORE = 32   # it touches a letter of another word
    JOINED_AFTER = 64
    PINNED = 128

# Words that agree in all of this share one record, which lets them share the automaton's nodes.
cdef struct WordRecord:
    uint32_t pair        # its id in the table of pairs
    uint32_t lemmas      # its row of `lemma rules`
    uint32_t slots
    uint32_t subjects    # its row of `subjects`
    uint16_t ending
    uint16_t traits
    uint8_t backoff      # ticks, for being followed by a word of no listed pair; 0 if it begins no pair
    uint8_t accent       # the stressed letter, counted from the end from 1; 0 for none
    uint8_t in_greek     # a Latin word's cost inside Greek text, in ticks; 0 if that is not known
    uint8_t spare

cdef struct Spelling:    # a cost in ticks under each scheme
    uint8_t ticks[SCHEMES]

# One candidate word of one token. The memo stores these as they are.
cdef struct Edge:
    WordRecord word
    float cost           # of its own features, which need no context
    float frequency      # -ln of its frequency, or of its stems'; for a Latin guess, its count of digits
    float letters_cost   # of a guess's letters, by the character model
    uint16_t start
    uint16_t end
    Spelling spelling
    uint8_t kind
    uint8_t marks
    uint8_t length
    uint8_t letters[LONGEST_WORD]

# What one token says about its URL. The memo stores it before the token's edges.
cdef struct Evidence:
    uint8_t schemes[SCHEMES]    # ticks against each
    uint8_t subjects[SUBJECTS]
    float greek          # log odds for the URL being Greek, from the fields below
    float greek_lead     # of its best reading over its best with no Greek word
    float letters_lead   # of its best reading over leaving it whole and unread
    float rarest         # the frequency cost of that reading's rarest Greek word
    uint8_t words        # in that reading
    uint8_t greek_size   # the symbols that its known Greek words cover
    uint8_t guessed_size
    uint8_t flags

cdef enum:  # an Evidence's flags
    HAS_LATIN_READING = 1
    RUNS_TOGETHER = 2
    GREEK_SCRIPT = 4

# What the other tokens of a URL say about one token.
cdef struct Surroundings:
    float schemes[SCHEMES]      # nats against each; the likeliest has 0
    float subjects[SUBJECTS]    # the probability of each
    float foreign        # -ln of the probability that the URL is Greek
    float native         # that probability
    float latin_share    # of the phrase's other tokens
    float company        # ln of the number of the phrase's tokens
    float run_together   # 1 if another token of the phrase evidently is

# Some symbols of a token stand for one to three letters of a word.
cdef struct Rule:
    Spelling spelling
    float least          # of those costs, in nats
    uint32_t forbids     # letters that may not follow, because the two would be a digraph
    uint8_t symbols[4]
    uint8_t letters[3]
    uint8_t symbol_count
    uint8_t letter_count

cdef struct Cells:       # a mapped array
    const uint32_t *at
    uint32_t size

# The tables of rules/search.toml, which explains them.
cdef struct Beams:
    float beam, walk_beam, next_word, guess_beam, guess_lag, worst_spelling, arc_beam

cdef struct Inference:
    float scheme_evidence, subject_evidence, subject_weight, most_against_greek, most_foreign

ctypedef WordRecord *RecordPointer
ctypedef Spelling *SpellingPointer
ctypedef Edge *EdgePointer
ctypedef Evidence *EvidencePointer
ctypedef Surroundings *SurroundingsPointer
ctypedef Rule *RulePointer

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define greekurl_prefetch(address) __builtin_prefetch(address)
    #else
    #define greekurl_prefetch(address)
    #endif
    """
    void greekurl_prefetch(const void *address) noexcept nogil


cdef inline float nats(int ticks) noexcept nogil:
    return ticks * (<float>1 / <float>TICKS_PER_NAT)


cdef inline uint32_t cell(Cells cells, uint32_t index) noexcept nogil:
    # Every read of mapped data is checked, so a damaged file cannot lead outside it.
    return cells.at[index] if index < cells.size else 0


cdef inline void expect_cell(Cells cells, uint32_t index) noexcept nogil:
    # The loops mostly wait for memory, so they say early what they will read.
    if index < cells.size:
        greekurl_prefetch(cells.at + index)


cdef inline uint32_t address_in(uint32_t link) noexcept nogil:
    return link & ((1u << LINK_BITS) - 1)


cdef inline float cost_in(uint32_t link) noexcept nogil:
    return nats(link >> LINK_BITS)


cdef inline uint32_t count_bits(uint32_t bits) noexcept nogil:
    bits = bits - ((bits >> 1) & 0x55555555u)
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u)
    return (((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24


# A node of the automaton is a head cell (a bit for each child's letter, a stem bit, a count of words), links to its
# words' records, then links to its children. The costs on the way to a node add up to that of its cheapest word below.
cdef inline uint32_t word_count(uint32_t head) noexcept nogil:
    return head >> COUNT_SHIFT


cdef inline bint is_stem(uint32_t head) noexcept nogil:
    return (head >> STEM_BIT) & 1


cdef inline uint32_t child_link(Cells automaton, uint32_t node, uint32_t head, uint32_t letter) noexcept nogil:
    if not (head >> letter) & 1:
        return 0
    return cell(automaton, node + 1 + word_count(head) + count_bits(head & ((1u << letter) - 1)))


cdef inline float least_spelling(const Spelling *spelling) noexcept nogil:
    cdef int scheme
    cdef uint8_t least = 255
    for scheme in range(SCHEMES):
        least = spelling.ticks[scheme] if spelling.ticks[scheme] < least else least
    return nats(least)


cdef inline float add_spelling(Spelling *total, const Spelling *before, const Spelling *more) noexcept nogil:
    # Returns the total's cost under its cheapest scheme. A sum stops at 255.
    cdef int scheme
    cdef uint8_t room
    cdef Spelling result
    for scheme in range(SCHEMES):
        room = ~before.ticks[scheme]
        result.ticks[scheme] = before.ticks[scheme] + (more.ticks[scheme] if more.ticks[scheme] < room else room)
    total[0] = result
    return least_spelling(&result)


cdef inline Spelling spelling_less(Spelling spelling, Spelling owed) noexcept nogil:
    cdef int scheme
    for scheme in range(SCHEMES):
        spelling.ticks[scheme] -= owed.ticks[scheme]
    return spelling


cdef inline bint is_greek_kind(uint8_t kind) noexcept nogil:
    return kind == GREEK_WORD or kind == GREEK_GUESS or kind == ACRONYM_GUESS


cdef inline bint is_latin_kind(uint8_t kind) noexcept nogil:
    return kind == LATIN_WORD or kind == LATIN_GUESS


cdef Edge blank_edge(int kind, int start, int end) noexcept nogil
cdef uint32_t word_hash(const uint8_t *letters, int length, int accent, bint latin) noexcept nogil
cpdef (uint32_t, uint32_t) pair_slot(uint32_t first, uint32_t second, uint32_t size) noexcept nogil
cdef bytes packed_edge(Edge edge)
cdef Edge unpacked_edge(bytes packed) except *
cdef bytes moved_edge(bytes packed, int offset)
