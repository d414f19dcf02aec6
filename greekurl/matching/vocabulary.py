"""A site's terms and its index of pages. For a term that is sought, it finds those of the site that may stand for it."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, count, pairwise, repeat

import numpy as np

from greekurl.engine.collector import seldom_collecting
from greekurl.matching.glosses import glosses_of
from greekurl.matching.index import Index, slots_for, texts_of
from greekurl.matching.relations import NEAR_SIZE, SHORTEST_CUT, Relation, relation, skeleton
from greekurl.matching.site_pages import PageTerms
from greekurl.matching.traits import WEIGHTS, Class, Traits
from greekurl.text.patterns import Rewriter
from greekurl.text.search_key import key_of

MOST_ALIKE, MOST_COMPLETIONS, MOST_OF_KEY = 14, 30, 24
SHORT_WORD, SWAP_WEIGHT = 5, 4.0
Ways = dict[int, int]  # terms by number, each with its relation


def _grams(traits: Traits, longest_in_pairs: int) -> list[Sequence[str]]:
    """Of its key, and of its letters one by one, since a slip may make or break a digraph.

    The first is its letters in order, which survive a swap.
    """
    key, letters = traits.term.key, _letter_keys().of(traits.plain)
    grams: list[Sequence[str]] = ["".join(sorted(letters))]
    for text in (f"^{key}$",) if key == letters else (f"^{key}$", f"^{letters}$"):
        grams += zip(text, text[1:], text[2:], strict=False)
        grams += pairwise(text) if len(key) <= longest_in_pairs else ()
    return grams


@cache
def _letter_keys() -> Rewriter:
    return Rewriter({letter: key_of(letter) for letter in "αβγδεζηθικλμνξοπρστυφχψω"})


@seldom_collecting()
def _grouped(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for key, number in pairs:
        found[key].append(number)
    found.default_factory = None
    return found


class Alike:
    """Keys by their letter n-grams, in an index of the same kind as the pages'."""

    @seldom_collecting()
    def __init__(self, words: Collection[Traits]) -> None:
        self._keys, numbers = [each.term.key for each in words], defaultdict[Sequence[str], int](count().__next__)
        self._index = Index(
            field for each in words for field in (set(map(numbers.__getitem__, _grams(each, SHORT_WORD + 1))), (), ())
        )
        self._slot_of = dict(numbers)
        self._index.weigh(np.ones(len(numbers)), np.zeros(len(numbers)))
        is_swap = np.fromiter(map(isinstance, numbers, repeat(str)), bool, len(numbers))
        self._slots = slots_for(np.where(is_swap, SWAP_WEIGHT, 1 + 1 / np.diff(self._index.starts)))

    def nearest(self, words: Sequence[Traits]) -> list[list[str]]:
        rows = ([[slot for slot in map(self._slot_of.get, _grams(each, SHORT_WORD)) if slot is not None]] for each in words)
        found = self._index.candidates(self._slots, texts_of(self._slots, rows), MOST_ALIKE, 0.25, 1500)
        return [list(map(self._keys.__getitem__, own)) for own in found]


class SiteVocabulary:
    def __init__(self, wordings: Iterable[PageTerms]) -> None:
        numbers = defaultdict[Traits, int](count().__next__)
        self.index = Index(
            list(map(numbers.__getitem__, dict.fromkeys(field))) if field else () for wording in wordings for field in wording
        )
        self.numbers, self.terms = dict(numbers), list(numbers)
        own = defaultdict[str, int](count().__next__)
        keys = np.array([own[each.keys[0]] for each in self.terms], np.int64)
        held = np.unique(keys[self.index.entries] * max(self.index.size, 1) + self.index.entry_pages) // max(self.index.size, 1)
        self.pages_with: list[int] = np.bincount(held, minlength=len(own))[keys].tolist()  # each term, or one with its key
        weights = [self.weight(each.kind, pages) for each, pages in zip(self.terms, self.pages_with, strict=True)]
        self.index.weigh(np.array(weights), np.array([each.kind for each in self.terms]))

    def weight(self, kind: Class, pages: float) -> float:
        return WEIGHTS.get(kind, 1) * math.log(2 + (self.index.size + 10) / (pages + 1))

    def pages_for(self, ways: Ways) -> int:
        least = Relation.BEGINS
        return max([self.pages_with[number] for number, how in ways.items() if how >= least] or (0,))

    @cached_property
    def by_key(self) -> dict[str, list[int]]:
        return _grouped((key, number) for number, each in enumerate(self.terms) for key in each.keys)

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        stems = ((each.stem + "-", number) for number, each in self._words)
        return _grouped(chain(((key, number) for number, each in enumerate(self.terms) for key in each.lemmas), stems))

    @cached_property
    def _words(self) -> list[tuple[int, Traits]]:
        return [(number, each) for number, each in enumerate(self.terms) if each.is_word]

    @cached_property
    def _by_gloss(self) -> dict[str, list[int]]:
        return _grouped((gloss, number) for number, each in self._words for gloss in glosses_of(each.term))

    @cached_property
    def _by_skeleton(self) -> dict[str, list[int]]:
        return _grouped((skeleton(each), number) for number, each in self._words if not each.is_greek or not each.is_known)

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted({each.term.key for _, each in self._words})

    @cached_property
    def _alike(self) -> Alike:
        return Alike({each.plain: each for _, each in self._words}.values())

    @cached_property
    def _amounts(self) -> list[tuple[float, int]]:
        return sorted((float(each.term.key), number) for number, each in enumerate(self.terms) if each.kind == Class.AMOUNT)

    def _related(self, traits: Traits, groups: Iterable[Sequence[int] | None], known: Container[int] = ()) -> Ways:
        numbers, terms = {number: None for group in groups if group for number in group[:MOST_OF_KEY]}, self.terms
        return {number: how for number in numbers if number not in known and (how := relation(traits, terms[number]))}

    def by_form(self, traits: Traits) -> Ways:
        """The same word in any spelling or inflection, and the sizes near to an amount."""
        keys = traits.keys + traits.lemmas
        groups = [*map(self.by_key.get, keys), *map(self._by_lemma.get, keys)]
        if traits.is_word:
            groups.append(self._by_lemma.get(traits.stem + "-"))
        elif traits.term.kind == "amount":
            size = float(traits.term.key)
            low, own, high = (bisect_left(self._amounts, (size * by,)) for by in (1 / NEAR_SIZE, 1, NEAR_SIZE))
            groups += [[number] for _, number in self._amounts[max(low, own - 20) : min(high, own + 20)]]
        return self._related(traits, groups)

    def _cuts(self, key: str) -> list[str]:
        """The site's keys that begin with it, the shortest first, and those that it begins with."""
        cuts, keys = [], self._in_order
        # A word may be cut in the middle of ου.
        for start in () if len(key) < SHORTEST_CUT else (key, key[:-1] + "u") if key[-1] == "o" else (key,):
            first = bisect_left(keys, start)
            cuts += sorted(keys[first : bisect_left(keys, start + "\uffff", first, min(first + 200, len(keys)))], key=len)[
                :MOST_COMPLETIONS
            ]
        return cuts + [key[:size] for size in range(SHORTEST_CUT, len(key))]

    def add_likenesses(self, words: Mapping[Traits, Ways], lacking: Sequence[Traits]) -> None:
        """To each word's ways: cut words and translations, and if it is `lacking` as it stands, those with like letters too."""
        near = dict(zip(lacking, self._alike.nearest(lacking), strict=True)) if lacking else {}
        for traits, ways in words.items():
            groups = [*map(self.by_key.get, self._cuts(traits.term.key) + near.get(traits, []))]
            groups += map(self._by_gloss.get, sorted(glosses_of(traits.term)))
            groups += [self._by_skeleton.get(skeleton(traits))] if traits in near and not traits.is_known else ()
            ways |= self._related(traits, groups, ways)

    def halves(self, traits: Traits) -> tuple[str, str] | None:
        """The keys of two words of the site that the term runs together."""
        for key in traits.keys:
            firsts = [at for at in range(3, len(key) - 2) if key[:at] in self.by_key]
            for at in sorted(firsts, key=lambda at: abs(2 * at - len(key))):
                for second in (key[at:], key[at - 1 :]):  # a letter that ends one and begins the other is written once
                    if second in self.by_key:
                        return key[:at], second
        return None
