"""Rate the phrases of a page."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import compress, groupby
from typing import NamedTuple

import msgspec
import numpy as np

from greekurl.classifying.telling import telling
from greekurl.engine.words import Integers, Mask, Reals
from greekurl.pages.candidates import LONGEST_PHRASE, Candidates
from greekurl.pages.tokens import GREEK_PLACE
from greekurl.pages.weights import Weights
from greekurl.pages.wording import Wording

TELLING, MOST_TELLING = 2.0, 5.0  # in log odds
WHOLE = 0.85  # of a phrase's occurrences that a longer one has, for it to be only a piece of that
ENOUGH_WORDS = 60  # significant words of prose, from which a page has something to say
Key = tuple[str, ...]
NO_FACTORS: Mapping[str, float] = {}


class Rated(msgspec.Struct, gc=False):
    text: str
    score: float
    occurrences: float


class Rating(NamedTuple):
    best_first: Iterable[tuple[Key, Rated]]  # they may be written out only as they are taken
    is_greek: bool
    prose_size: int  # in significant words


def in_order(phrases: Iterable[tuple[Key, Rated]]) -> list[tuple[Key, Rated]]:
    return sorted(phrases, key=lambda each: (-each[1].score, -len(each[0]), each[0]))


class _Keys:
    """What the page as a whole says about each distinct word."""

    def __init__(self, words: Wording, weights: Weights, factors: Mapping[str, float]) -> None:
        def total(values: Reals) -> Reals:
            return np.bincount(words.key, values, len(words.distinct))

        in_prose, is_place = total(words.is_prose), total(words.flags & GREEK_PLACE) > 0
        self.prose_size, self.is_name = int(in_prose.sum()), 2 * total(words.is_prose & words.is_name) > in_prose
        self.is_greek: Mask = ~np.fromiter(map(str.isascii, words.distinct), bool, len(words.distinct))
        in_headings = total(words.is_heading & ~words.is_prose) > 0
        given = np.array([factors.get(key, 1.0) for key in words.distinct])
        self.is_subject: Mask = in_headings | (given > 1)
        says, is_told = np.zeros(len(given)), self.is_greek & bool(weights.telling)
        if greek := list(compress(words.distinct, is_told.tolist())):
            says[is_told] = telling(greek).clip(0, MOST_TELLING)
        self.weight = total(words.weight).astype(float)
        if self.prose_size >= ENOUGH_WORDS:
            self.weight *= np.where(in_prose, 1, weights.unsupported * np.where(says >= TELLING, weights.listed, 1))
        self.weight *= given * np.where(is_place & in_headings, weights.place, 1)
        self.weight *= np.where(is_told & ~is_place, ((1 + says) / (1 + TELLING)) ** weights.telling, 1)


class _Phrases:
    """The distinct candidates. `first` is a word at which each begins."""

    def __init__(self, words: Wording, found: Candidates, weights: Weights) -> None:
        self._words, self._found, self._weights = words, found, weights
        self._order = found.phrase.argsort(kind="stable")
        self.number, starts = np.unique(found.phrase[self._order], return_index=True)
        self._bounds, self._place = np.append(starts, len(self._order)), self.number.searchsorted(found.phrase)
        self.first, self.size = self.number // LONGEST_PHRASE, self.number % LONGEST_PHRASE + 1
        self.count, self.is_name = self._total(found.credit), self._total(found.is_name) > 0

    def _total(self, values: Reals) -> Reals:
        return np.bincount(self._place, values, len(self.number))

    def text(self, at: int) -> str:
        """As the page most often writes it."""
        words, found, seen = self._words, self._found, dict[str, float]()
        for each in self._order[self._bounds[at] : self._bounds[at + 1]].tolist():
            text = words.written(first := found.first[each], found.last[each])
            seen[text] = seen.get(text, 0) + words.credit[first] + words.is_prose[first]
        text = max(seen, key=seen.__getitem__)
        return text.removesuffix("'s").removesuffix("’s") if self._weights.extended else text

    def _are_glued(self) -> Mask:
        times = self._total(self._found.is_glued)
        is_glued: Mask = times > 0
        for at in np.flatnonzero(is_glued & (times < np.diff(self._bounds))).tolist():
            is_glued[at] = self.text(at).count(" ") >= self.size[at]
        return is_glued

    def are_pieces(self, is_greek: Mask) -> Mask:
        """The Greek phrases that hardly occur but inside a longer one that recurs, with at most an article between its words."""
        numbers, is_bare = self._found.numbers, self._found.is_bare[self._order[self._bounds[:-1]]]
        whole, most = np.flatnonzero((self.count >= 2) & (self.size > 2) & is_greek & is_bare), np.full(numbers.size, -1.0)
        for shift in (0, 1):
            np.maximum.at(most, numbers[self.first[whole] + shift, self.size[whole] - 2], self.count[whole])
        return np.asarray(most[self.number] >= WHOLE * self.count)

    def scores(self, keys: _Keys) -> Reals:
        words, weights, size = self._words, self._weights, self.size
        is_inside = np.arange(LONGEST_PHRASE) < size[:, None]
        own = keys.weight[words.key].take(self.first[:, None] + np.arange(LONGEST_PHRASE), mode="clip")
        scores = size / (is_inside / own).sum(axis=1)
        scores *= np.where(self.count < 2, weights.one_off, 1) * np.where(self._are_glued(), weights.glued, 1)
        if keys.prose_size >= ENOUGH_WORDS:
            scores *= np.where(self._total(words.is_prose[self._found.first]), 1, weights.headline)
        # A name is as weighty as its parts: a page says Donald Trump once, and Trump from then on.
        scores = np.where(self.is_name, weights.name * (is_inside * own).sum(axis=1) / size, scores)
        is_subject = self.is_name | keys.is_subject[words.key[self.first]]
        scores *= np.where(size > 1, 1, weights.single_word * np.where(is_subject, 1, weights.one_off))
        return np.asarray(size**weights.length_power * scores * self.count**weights.occurrence_power)

    def best_first(self, places: Integers, scores: Reals) -> Iterator[tuple[Key, Rated]]:
        for score, tied in groupby(places[(-scores[places]).argsort()], scores.item):
            yield from in_order((self._key(at), Rated(self.text(at), score, self.count.item(at))) for at in tied)

    def _key(self, at: int) -> Key:
        return tuple(self._words.keys[self.first[at] : self.first[at] + self.size[at]])


def rate(words: Wording, weights: Weights, factors: Mapping[str, float] = NO_FACTORS, never_alone: Container[str] = ()) -> Rating:
    """Every candidate's √k × harmonic mean × occurrences².

    `factors` multiply the weights of words about which there is evidence from outside the text.
    """
    keys = _Keys(words, weights, factors)
    phrases = _Phrases(words, Candidates(words, keys.is_name, weights), weights)
    opening = words.key[phrases.first]
    is_greek, may_be_alone = keys.is_greek[opening], np.array([key not in never_alone for key in words.distinct], bool)
    is_kept = (phrases.size <= weights.longest_phrase) | (phrases.count >= 2) | phrases.is_name
    is_kept &= ~(phrases.are_pieces(is_greek) & weights.extended) & ((phrases.size > 1) | may_be_alone[opening])
    kept = np.flatnonzero(is_kept)
    return Rating(phrases.best_first(kept, phrases.scores(keys)), 2 * int(is_greek[kept].sum()) > len(kept), keys.prose_size)
