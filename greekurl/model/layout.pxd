# Every record that is stored or passed between the compiled modules, and every number that they must agree on.
# A `cpdef enum` is also an attribute of greekurl.model.layout.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from greekurl.model.machine cimport *

cpdef enum:
    MODEL_FORMAT = 4
    ENGINE_VERSION = 7   # raise it whenever the search would give other edges for the same model: stored memos check it
    TICKS_PER_NAT = 8    # stored costs are whole ticks
    SIGNED_OFFSET = 16   # nats added to a stored cost that may be negative
    SCHEMES = 16         # the most spelling schemes
    SUBJECTS = 16        # the most subjects
    LONGEST_WORD = 29    # letters that an edge holds
    LONGEST_CONTEXT = 5  # letters that a character model looks back on
    LINK_BITS = 24       # a cell is a cost in ticks, then this many bits of address
    PREFIX_BIT = 29      # in a node's head cell
    STEM_BIT = 30
    WORD_BIT = 31
    MORE_BIT = 23        # in a pattern's cell, above its place in `patterns`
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

cpdef enum:  # the classes of word that a host's word may have beside it
    NO_WORD = 0
    GREEK_CLASS = 1
    LATIN_CLASS = 2
    UNKNOWN_CLASS = 3
    PLACE_CLASS = 4
    FIRST_NAME_CLASS = 5
    SURNAME_CLASS = 6
    ACRONYM_CLASS = 7
    CLASSES = 8

cpdef enum:  # a word's traits
    NAME = 1
    ACRONYM = 2
    FUNCTION_WORD = 4
    HOST_AFFIX = 8
    VERB = 16
    NOUN = 32
    ADJECTIVE = 64
    ARTICLE = 128
    GREEKLISH = 128      # a Latin word that spells a Greek one too
    BEFORE_VERB = 256    # να, θα, δεν
    PLACE = 512
    FIRST_NAME = 1024
    BRAND = 2048         # of a Latin word
    SURNAME = 2048       # of a Greek one
    LIKE_A_THING = 4096  # a name that sounds like an ordinary word, or a Latin word that is also two
    IRREGULAR = 8192     # its spelling does not follow from its key and accent
    USERS_OWN = 16384    # `lemmas` is its position in the user's lexicon
    PREFIX = 32768       # it may begin a new word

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
    COMPOUND = 8         # with STEM too, its first part is a prefix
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
    uint8_t in_hosts     # its cost among the words of Greek hosts, likewise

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
    float greek_lead     # of its best reading with a Greek word over its best with none
    float letters_lead   # of its best reading over leaving it whole and unread
    float rarest         # the frequency cost of that reading's rarest Greek word
    uint8_t words        # in that reading
    uint8_t greek_size   # the symbols that its known Greek words cover
    uint8_t guessed_size
    uint8_t flags
    float rival_size     # if that reading has no Greek word: the symbols that known ones cover in the best reading that has

cdef enum:  # an Evidence's flags
    HAS_LATIN_READING = 1
    RUNS_TOGETHER = 2
    GREEK_SCRIPT = 4
    ALL_ENGLISH = 8      # its best reading is Latin words of the lexicon alone

# What the other tokens of a URL say about one token.
cdef struct Surroundings:
    float schemes[SCHEMES]      # nats against each; the likeliest has 0
    float subjects[SUBJECTS]    # the probability of each
    float foreign        # -ln of the probability that the URL is Greek
    float native         # that probability
    float latin_share    # of the phrase's other tokens
    float company        # ln of the number of the phrase's tokens
    float greek_company  # ln of one more than the number of its other tokens that are Greek
    float run_together   # 1 if another token of the phrase evidently is

cdef struct Cells:       # a mapped array
    const uint32_t *at
    uint32_t size

# The tables of rules/search.toml, which explains them.
cdef struct Beams:
    float beam, walk_beam, any_start, discount, guess_beam, guess_margin, usual_letter, cheap_letter, worst_spelling, arc_beam

cdef struct Inference:
    float scheme_evidence, subject_evidence, subject_weight, most_against_greek, most_foreign

ctypedef WordRecord *RecordPointer
ctypedef Spelling *SpellingPointer
ctypedef Edge *EdgePointer
ctypedef Evidence *EvidencePointer
ctypedef Surroundings *SurroundingsPointer


cdef inline float nats(int ticks) noexcept nogil:
    return ticks * (<float>1 / <float>TICKS_PER_NAT)


cdef inline uint32_t cell(Cells cells, uint32_t index) noexcept nogil:
    # Every read of mapped data is checked, so a damaged file cannot lead outside it.
    return cells.at[index] if index < cells.size else 0


cdef inline void expect_cell(Cells cells, uint32_t index) noexcept nogil:
    # The loops mostly wait for memory, so they say early what they will read.
    # No address is unsafe to prefetch.
    greekurl_prefetch(<const void *>(<size_t>cells.at + 4 * <size_t>index))


cdef inline uint32_t address_in(uint32_t link) noexcept nogil:
    return link & ((1u << LINK_BITS) - 1)


cdef inline float cost_in(uint32_t link) noexcept nogil:
    return nats(link >> LINK_BITS)


cdef inline uint32_t count_bits(uint32_t bits) noexcept nogil:
    return greekurl_count_bits(bits)


cdef inline uint32_t lowest_bit(uint32_t bits) noexcept nogil:
    return greekurl_lowest_bit(bits)


# A node of the automaton is a head cell: a bit for each child's sound, and for having a prefix, a stem and a word. After it come
# the links to its children, then a cell for each stem: a cost and a pattern. Going back from it, each word has a link to its record
# and, if it is Greek, a cell with its pattern and the least cost in hosts of it and the later words, or 255.
# Both lists begin with the commonest, and MORE_BIT says that one goes on.
# The costs on the way to a node add up to that of its cheapest word below.
cdef inline bint has_word(uint32_t head) noexcept nogil:
    return head >> WORD_BIT


cdef inline bint has_stem(uint32_t head) noexcept nogil:
    return (head >> STEM_BIT) & 1


cdef inline bint has_more(uint32_t pattern_cell) noexcept nogil:
    return (pattern_cell >> MORE_BIT) & 1


cdef inline uint32_t pattern_in(uint32_t pattern_cell) noexcept nogil:
    return pattern_cell & ((1u << MORE_BIT) - 1)


cdef inline uint32_t child_place(uint32_t node, uint32_t head, uint32_t sound) noexcept nogil:
    return node + 1 + count_bits(head & ((1u << sound) - 1))


cdef inline uint32_t child_link(Cells automaton, uint32_t node, uint32_t head, uint32_t sound) noexcept nogil:
    return cell(automaton, child_place(node, head, sound)) if (head >> sound) & 1 else 0


cdef inline float add_spelling(Spelling *total, const Spelling *before, const Spelling *more) noexcept nogil:
    # Returns the total's cost under its cheapest scheme. A sum stops at 255.
    return nats(greekurl_add_ticks(total.ticks, before.ticks, more.ticks))


cdef inline Spelling spelling_less(const Spelling *spelling, const Spelling *owed) noexcept nogil:
    cdef Spelling rest
    greekurl_subtract_ticks(rest.ticks, spelling.ticks, owed.ticks)
    return rest


# Each scheme and each subject has a lane. The loops over lanes are shaped so that a compiler does four at a time.
cdef inline float least_lane(const float *lanes) noexcept nogil:
    cdef float four[4]
    cdef int lane
    for lane in range(4):
        four[lane] = min(min(lanes[lane], lanes[lane + 4]), min(lanes[lane + 8], lanes[lane + 12]))
    return min(min(four[0], four[2]), min(four[1], four[3]))


cdef inline float sum_of_lanes(const float *lanes) noexcept nogil:
    cdef float four[4]
    cdef int lane
    for lane in range(4):
        four[lane] = (lanes[lane] + lanes[lane + 4]) + (lanes[lane + 8] + lanes[lane + 12])
    return (four[0] + four[2]) + (four[1] + four[3])


cdef inline bint is_greek_kind(uint8_t kind) noexcept nogil:
    return kind == GREEK_WORD or kind == GREEK_GUESS or kind == ACRONYM_GUESS


cdef inline bint is_latin_kind(uint8_t kind) noexcept nogil:
    return kind == LATIN_WORD or kind == LATIN_GUESS


cdef inline int class_of(int kind, uint32_t traits) noexcept nogil:
    if kind >= NUMBER:
        return NO_WORD
    if traits & PLACE and (traits & NAME or kind == LATIN_WORD):
        return PLACE_CLASS
    if traits & FIRST_NAME:
        return FIRST_NAME_CLASS
    if is_latin_kind(kind):
        return LATIN_CLASS if kind == LATIN_WORD else UNKNOWN_CLASS
    return ACRONYM_CLASS if traits & ACRONYM else SURNAME_CLASS if traits & SURNAME else GREEK_CLASS


cdef inline (uint32_t, uint32_t) slot_of_pair(uint32_t first, uint32_t second, uint32_t size) noexcept nogil:
    # Where a pair's search begins in the open-addressed table, and the mark that it has there.
    cdef uint64_t mixed = (<uint64_t>first << LINK_BITS | second) * 0x9E3779B97F4A7C15ull
    return ((mixed >> 40) * size) >> 24, address_in(mixed >> 16) | 1


cdef inline Edge blank_edge(int kind, int start, int end) noexcept nogil:
    # An edge that is no word of the lexicon.
    cdef Edge edge
    memset(&edge, 0, sizeof(Edge))
    edge.kind, edge.start, edge.end = kind, start, end
    edge.word.pair = NO_PAIR
    edge.word.subjects = LATIN_SUBJECTS if kind == LATIN_GUESS else ACRONYM_SUBJECTS if kind == ACRONYM_GUESS else ANY_SUBJECT
    edge.word.ending = ENDING_EDGE if kind == BOUNDARY else ENDING_NUMBER if kind in (NUMBER, QUANTITY) else ENDING_FOREIGN
    return edge


cdef uint32_t word_hash(const uint8_t *letters, int length, int accent, bint latin) noexcept nogil
cdef bytes packed_edge(Edge edge)
cdef Edge unpacked_edge(bytes packed) except *
cdef bytes moved_edge(bytes packed, int offset)
