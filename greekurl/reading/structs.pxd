# C types shared by the compiled modules.
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t

cdef enum:
    SCHEMES = 8          # layout.SCHEME_SLOTS
    TICKS = 8            # layout.TICKS_PER_NAT
    LETTERS = 26         # in either alphabet
    FIRST_DIGIT = 26     # places in layout.SYMBOLS
    FIRST_GREEK = 36
    SYMBOL_COUNT = 60
    LONGEST_GUESS = 25
    LONGEST_WALK = 48    # symbols that one known word may span
    RING = 64            # positions ahead for which guesses are held; more than LONGEST_WALK
    GUESS_WIDTH = 8      # guesses kept at one position, of one kind
    ENDING_EDGE = 0      # places in layout.SPECIAL_ENDINGS
    ENDING_FOREIGN = 1
    ENDING_NUMBER = 2
    ENDING_ACRONYM = 3

cdef enum:  # an edge's kind
    GREEK_WORD = 0
    ENGLISH_WORD = 1
    GREEK_GUESS = 2
    LATIN_GUESS = 3
    ACRONYM_GUESS = 4
    NUMBER = 5
    IDENTIFIER = 6
    BOUNDARY = 7         # between two phrases of one URL

cdef enum:  # an edge's marks
    SHARED = 1
    CUT = 2
    STEM = 4
    COMPOUND = 8
    DIMINUTIVE = 16

cdef enum:  # a word's traits, as in layout.py
    NAME = 1
    ACRONYM = 2
    FUNCTION_WORD = 4
    HOST_AFFIX = 8
    VERB = 16
    IRREGULAR = 32

cdef enum:  # a token's setting
    GLUED = 0
    SLUG = 1
    TEXT = 2

# One candidate word of one token. The memo stores these as they are.
cdef struct Edge:
    int32_t word         # its place in the lexicon, or -1
    float cost           # of the word itself, without spelling or context
    uint16_t start
    uint16_t end
    uint16_t ending
    uint8_t kind
    uint8_t marks
    uint8_t traits
    uint8_t backoff
    uint8_t spelling[SCHEMES]
    uint8_t length       # of its trie key, or 0 if it holds none
    uint8_t letters[LONGEST_GUESS]

cdef struct WordRecord:
    uint32_t lemma       # low 24 bits: its place xor the word's own; the high 8 hold the accent's index plus one
    uint16_t ending
    uint8_t backoff
    uint8_t traits

# Some symbols of a token stand for one or two letters of a word.
cdef struct Rule:
    int16_t spelling[SCHEMES]
    float least          # of those, in nats
    uint32_t forbids     # letters that may not follow, because the two would be a digraph
    uint8_t symbols[4]
    uint8_t letters[2]
    uint8_t symbol_count
    uint8_t letter_count

cdef struct Spelling:    # a running cost in ticks under each scheme
    int16_t ticks[SCHEMES]

cdef struct Guess:       # a word outside the lexicon, spelled so far
    float score          # of the best reading of the token up to here through it
    float cost
    uint32_t state
    uint32_t forbids
    Spelling spelling
    uint16_t start
    uint8_t marks
    uint8_t length
    uint8_t letters[LONGEST_GUESS]

cdef struct Node:        # an edge, placed in a URL
    Edge edge
    int32_t token
    int32_t first_arc
    int32_t arc_count
    int32_t previous     # on the cheapest way here
    int32_t sibling      # the node before this one that ends at the same place
    float spelling
    float own
    double best
    double total         # -ln of the summed probability of all ways here
    double posterior

cdef struct Arc:
    int32_t source
    float cost
    float share

cdef struct Token:
    int32_t first_node
    int32_t end_node
    int32_t length
    int32_t setting
    float schemes[SCHEMES]  # its evidence against each scheme
    float greek             # its log odds for the URL being Greek

cdef struct Cells:       # a mapped array
    const uint32_t *at
    uint32_t size

cdef struct SearchCosts:
    float beam, walk_beam, next_word, guess_beam, guess_lag, worst_spelling, glued_join, spaced_join, english
    float guess, guess_letters, long_guess, stem, stem_weight, commonest_stem, part_weight, compound, unknown, unknown_letters
    float noise_letter, acronym, number, shared, cut

cdef struct LanguageCosts:
    float greek_suffix, other_suffix, no_suffix, english_share, foreign_greek, scheme_evidence

cdef struct SettingCosts:
    float spelling, frequency, pairs, endings, edges, join, to_english, to_greek, open_english, english
    float lone_digit, short_word, rare_word, rare_name, derived, diminutive, name, acronym, function_word, verb, affix
    float guess, unknown, inner_guess, temperature

cdef struct Reliability:
    float common, rare, english, guess, unknown

ctypedef Edge *EdgePointer
ctypedef Rule *RulePointer
ctypedef Guess *GuessPointer
ctypedef Node *NodePointer
ctypedef Token *TokenPointer
ctypedef Spelling *SpellingPointer
ctypedef SettingCosts *SettingPointer
ctypedef uint8_t *BytePointer


cdef inline uint32_t cell(Cells cells, uint32_t index) noexcept:
    # Every read of mapped data comes through here, so a damaged file cannot lead outside it.
    return cells.at[index] if index < cells.size else 0


cdef extern from *:
    """
    #if defined(__GNUC__)
    #define greekurl_prefetch(address) __builtin_prefetch(address)
    #else
    #define greekurl_prefetch(address)
    #endif
    """
    void greekurl_prefetch(const void *address) noexcept


cdef inline void expect_cell(Cells cells, uint32_t index) noexcept:
    # The loop mostly waits for memory, so it says early what it will read.
    if index < cells.size:
        greekurl_prefetch(cells.at + index)


cdef inline uint32_t count_bits(uint32_t bits) noexcept:
    bits = bits - ((bits >> 1) & 0x55555555u)
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u)
    return (((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24


# A trie node is a head cell (a bit for each child letter, a stem bit, a word count),
# its words (cost << 24 | place), then its children (cheapest word below << 24 | distance back).
cdef inline uint32_t word_count(uint32_t head) noexcept:
    return head >> 27


cdef inline bint is_stem(uint32_t head) noexcept:
    return (head >> 26) & 1


cdef inline uint32_t child_link(Cells trie, uint32_t node, uint32_t head, uint32_t letter) noexcept:
    if not (head >> letter) & 1:
        return 0
    return cell(trie, node + 1 + word_count(head) + count_bits(head & ((1u << letter) - 1)))


cdef inline uint32_t low_bits(uint32_t value) noexcept:
    return value & 0xFFFFFFu


cdef inline float high_cost(uint32_t value) noexcept:
    return (value >> 24) * <float>0.125


cdef inline float add_spelling(Spelling *total, const Spelling *before, const Rule *rule) noexcept:
    # Returns the new total's cost in nats under its cheapest scheme.
    cdef int scheme
    cdef int16_t least = 32767
    cdef Spelling result
    for scheme in range(SCHEMES):
        result.ticks[scheme] = before.ticks[scheme] + rule.spelling[scheme]
    for scheme in range(SCHEMES):
        least = result.ticks[scheme] if result.ticks[scheme] < least else least
    total[0] = result
    return least * <float>0.125


cdef inline float least_spelling(const Spelling *spelling) noexcept:
    cdef int scheme
    cdef int16_t least = 32767
    for scheme in range(SCHEMES):
        least = spelling.ticks[scheme] if spelling.ticks[scheme] < least else least
    return least * <float>0.125


cdef inline void pack_spelling(uint8_t *packed, Spelling spelling, Spelling owed) noexcept:
    cdef int scheme
    cdef int16_t ticks
    for scheme in range(SCHEMES):
        ticks = spelling.ticks[scheme] - owed.ticks[scheme]
        packed[scheme] = ticks if ticks < 255 else 255


cdef inline bint is_greek_kind(uint8_t kind) noexcept:
    return kind == GREEK_WORD or kind == GREEK_GUESS or kind == ACRONYM_GUESS


cdef inline bint is_latin_kind(uint8_t kind) noexcept:
    return kind == ENGLISH_WORD or kind == LATIN_GUESS


cdef inline bint is_guess_kind(uint8_t kind) noexcept:
    return GREEK_GUESS <= kind <= ACRONYM_GUESS
