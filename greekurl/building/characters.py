"""Character models for words outside the lexicon, as automata: one row a context, one cell a letter."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from greekurl.model.layout import LINK_BITS, LONGEST_CONTEXT, TICKS_PER_NAT

START, END = "^", "$"
NOVELTY_WEIGHT = 2.5  # Witten-Bell smoothing, made stronger because new words are less regular than listed ones


def count_grams(keys: Sequence[str]) -> Counter[str]:
    padded = [START + key + END for key in keys]
    grams: Counter[str] = Counter()
    for size in range(1, LONGEST_CONTEXT + 2):
        grams.update(word[at : at + size] for word in padded for at in range(len(word) - size + 1))
    return grams


def character_automaton(grams: Counter[str], alphabet: str, most_states: int, first_row: int) -> tuple[NDArray[np.uint32], int]:
    """Rows of links (a cost and the next state), numbered from `first_row`, and the state in which a word begins."""
    # A context is never commoner than its parts, so the commonest contexts include all their parts.
    ranked = sorted(
        (gram for gram in grams if len(gram) <= LONGEST_CONTEXT and END not in gram), key=lambda g: (-grams[g], len(g), g)
    )
    contexts = sorted({"", START, *ranked[:most_states]}, key=lambda gram: (len(gram), gram))
    state = {context: row for row, context in enumerate(contexts)}
    symbols = alphabet + END
    shares = np.full((len(contexts), len(symbols)), 1 / len(symbols))
    onward = np.zeros(shares.shape, dtype=np.uint32)
    for row, context in enumerate(contexts):
        shorter = state[context[1:]]
        counts = np.array([grams.get(context + symbol, 0) for symbol in symbols])
        novelty = NOVELTY_WEIGHT * max(1, int(np.count_nonzero(counts)))
        shares[row] = (counts + novelty * shares[shorter]) / (counts.sum() + novelty)
        onward[row] = [
            state.get(context + symbol, fallback) for symbol, fallback in zip(symbols, onward[shorter].tolist(), strict=True)
        ]
    costs = np.minimum(np.round(-np.log(shares) * TICKS_PER_NAT), 255).astype(np.uint32)
    return (costs << LINK_BITS | onward + first_row).astype(np.uint32), first_row + state[START]
