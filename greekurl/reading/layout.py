"""Numbers on which the model compiler and the compiled loop agree. `docs/formats.md` has the layout."""

MODEL_FORMAT = 1
# Raise this whenever the search would give other edges for the same model: stored memos check it.
ENGINE_VERSION = 1

TICKS_PER_NAT = 8  # stored costs are whole ticks
SCHEME_SLOTS = 8

# The symbols of a token, as the search numbers them.
SYMBOLS = "abcdefghijklmnopqrstuvwxyz0123456789αβγδεζηθικλμνξοπρστυφχψω"

SPECIAL_ENDINGS = ("<edge>", "<foreign>", "<number>", "<acronym>", "<other>")

# Bits of a word's traits. An irregular word's spelling does not follow from its trie key and accent.
NAME, ACRONYM, FUNCTION_WORD, HOST_AFFIX, VERB, IRREGULAR = 1, 2, 4, 8, 16, 32

# Word pairs sit in an open-addressed table, by the product of their places and this odd number.
PAIR_HASH = 0x9E3779B97F4A7C15
PAIR_PROBES = 16


def ticks(cost: float) -> int:
    """A cost in nats as one stored byte."""
    return max(0, min(255, round(cost * TICKS_PER_NAT)))
