"""Every occurrence of a phrase that could be a keyphrase."""

from itertools import pairwise

import numpy as np

from greekurl.engine.words import Integers, Mask, Reals
from greekurl.pages.tokens import CAPITAL, ENDS_IN_S, GREEK_ADJECTIVE, LATIN, PREPOSITION
from greekurl.pages.weights import Weights
from greekurl.pages.wording import Wording, counts_before

LONGEST_PHRASE = 5  # significant words
LONGEST_GLUE = 2  # gluons in a row
SHORTEST_ECHO = 3  # significant words


def _phrase_numbers(keys: Integers) -> Integers:
    """By first word and length less one. A phrase's number is the place in this table where it first stands."""
    table, earliest = np.zeros((len(keys), LONGEST_PHRASE), np.int64), np.zeros(len(keys), np.int64)
    for extra in range(min(LONGEST_PHRASE, len(keys))):
        size = len(keys) - extra
        _, firsts, same = np.unique(earliest[:size] * len(keys) + keys[extra:], return_index=True, return_inverse=True)
        earliest = firsts[same]
        table[:size, extra] = earliest * LONGEST_PHRASE + extra
    return table


def _credits(words: Wording, echo: float) -> Reals:
    """Each word's. A headline stands in the title, the heading and a caption too, which is no sign that its phrases recur."""
    credits, said = words.credit.copy(), set[tuple[str, ...]]()
    for first, end in pairwise([0, *(np.flatnonzero(words.chain[1:] != words.chain[:-1]) + 1).tolist(), len(credits)]):
        if end - first >= SHORTEST_ECHO:
            if (whole := tuple(words.keys[first:end])) in said:
                credits[first:end] *= echo
            elif credits[first] == 1:
                said.add(whole)
    return credits


def _has_any(marks: Mask, first: Integers, last: Integers) -> Mask:
    counts = counts_before(marks)
    return np.asarray(counts[last + 1] > counts[first])


class Candidates:
    """The columns have a cell for each occurrence, in the page's order. `names` says which keys are mostly names."""

    def __init__(self, words: Wording, names: Mask, weights: Weights) -> None:
        self._words, self.numbers = words, _phrase_numbers(words.key)
        # The gluons before each word. None follows the last, nor the last of a chain.
        self._glue = np.full(len(words.key) + 1, LONGEST_GLUE + 1)
        np.copyto(self._glue[1:-1], words.places[1:] - words.places[:-1] - 1, where=words.chain[1:] == words.chain[:-1])
        first, last = self._runs(weights)
        is_name = self._are_names(first, last, names) & weights.extended
        has_preposition = _has_any(words.token_flags & PREPOSITION > 0, words.places[first], words.places[last])
        is_kept = is_name | (last - first < weights.longest_phrase) | ~(has_preposition | (words.flags[first] & LATIN > 0))
        self.first, self.last, self.is_name = first[is_kept], last[is_kept], is_name[is_kept]
        self.phrase: Integers = self.numbers[self.first, self.last - self.first]
        self.credit = _credits(words, weights.echo)[self.first]
        is_negated = words.is_negated[self.first]
        self.is_bare: Mask = ~(has_preposition[is_kept] | is_negated)  # at most an article stands between its words
        self.is_glued: Mask = is_negated | (words.places[self.last] - words.places[self.first] > self.last - self.first)

    def _runs(self, weights: Weights) -> tuple[Integers, Integers]:
        """The first word and the last of each run of significant words."""
        words, is_verb = self._words, self._words.is_verb & weights.extended
        # An English participle may stand before its noun; no other verb belongs in a phrase.
        is_barred = is_verb & (words.flags & (LATIN | ENDS_IN_S) != LATIN)
        breaks = (is_barred | (self._glue[:-1] > LONGEST_GLUE)).cumsum()
        sizes = np.minimum(breaks.searchsorted(breaks, "right") - np.arange(len(breaks)), LONGEST_PHRASE) * ~is_barred
        first, extra = np.nonzero(np.arange(LONGEST_PHRASE) < sizes[:, None])
        last = first + extra
        is_whole = ~(is_verb[last] | (self._lack_nouns(first, last) & weights.extended)) & (
            (extra > 0) | bool(weights.single_word)
        )
        return first[is_whole], last[is_whole]

    def _lack_nouns(self, first: Integers, last: Integers) -> Mask:
        """Whether a Greek phrase ends in an adjective whose noun is outside it."""
        words, precedes_noun = self._words, self._glue[1:] == 0
        precedes_noun[:-1] &= ~words.is_verb[1:] & ((words.slots[1:] & words.slots[:-1] > 0) | (words.slots[1:] == 0))
        return np.asarray(
            (words.flags[last] & GREEK_ADJECTIVE > 0) & (precedes_noun[last] | (last > first) & (self._glue[last] > 0))
        )

    def _are_names(self, first: Integers, last: Integers, names: Mask) -> Mask:
        """Whether it is a whole name, in prose."""
        words, touches = self._words, self._glue == 0
        is_name = np.concatenate([[False], words.is_name, [False]])
        runs_on = (touches[first] & is_name[first]) | (touches[last + 1] & is_name[last + 2])
        has_small = _has_any(words.token_flags & CAPITAL == 0, words.places[first] - words.is_negated[first], words.places[last])
        return np.asarray(words.is_prose[first] & ~(runs_on | has_small | _has_any(~names[words.key], first, last)))
