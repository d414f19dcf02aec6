"""Turn a page's blocks into chains of weighted words. No phrase crosses from one chain to the next."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import msgspec

from greekurl.model.lemmas import Analysis, Lemmatiser
from greekurl.pages.blocks import Block
from greekurl.pages.weights import Weights
from greekurl.text.letters import fold
from greekurl.text.words import TOKEN

SHORTEST_PROSE = 8  # words in a block
SHORTEST_ARTICLE = 150  # words of prose, beside which the furniture is not worth reading
LONGEST_CHAIN = 500
LONGEST_TOKEN = 40
MOST_CACHED = 100_000
USUAL_COST, RAREST = 10.0, 13.0  # of a word's frequency
MOST_WORDS = 20_000  # that are rated
_ADVERB = ("ωσ", "οτε", "αντι", "ξυ", "θεν", "ω", "ον", "ιν")
_CONTRACTION = re.compile(r"['’](?:t|re|ve|ll|d|m)$")


class WeightedWord(msgspec.Struct, gc=False):
    key: str  # "" for a gluon
    text: str
    weight: float
    is_name: bool
    is_verb: bool
    traits: int = 0
    slots: int = 0


class Chain(msgspec.Struct, gc=False):
    terms: list[WeightedWord]
    credit: float  # what one occurrence here counts for
    is_prose: bool
    is_heading: bool


class Wording:
    def __init__(self, lemmatiser: Lemmatiser, weights: Weights) -> None:
        model, self._analyse = lemmatiser.model, lemmatiser.analyse
        self._weights = weights
        self._gluons, self._negations, self._filler = (
            set(map(fold, model.lists[name])) for name in ("gluons", "negations", "filler")
        )
        self._sorted = lru_cache(MOST_CACHED)(self._sort)
        self.never_alone = frozenset(self.keys(model.lists["never_alone"]))

    def _sort(self, text: str) -> tuple[str, Analysis, str, float]:
        """A word's sort (word, gluon, negation or stop), its analysis, its key, and its weight by its rarity."""
        analysis, plain, extended = self._analyse(text), fold(text), self._weights.extended
        is_acronym = text.isascii() and text.isupper() and len(text) == 2 and plain not in self._gluons  # US, IT
        if analysis.is_function_word and not is_acronym:
            sort = "gluon" if plain in self._gluons else "negation" if extended and plain in self._negations else "stop"
        elif (
            not 1 < len(text) <= LONGEST_TOKEN
            or not any(map(str.isalpha, text))
            or (not text.isalpha() and _CONTRACTION.search(plain))
        ):
            sort = "stop"
        else:
            sort = "stop" if extended and plain in self._filler and not is_acronym else "word"
        # A known Greek word that neither declines nor is a name is an adverb or a preposition.
        if (
            sort == "word"
            and extended
            and analysis.known
            and not (text.isascii() or analysis.traits or analysis.is_name)
            and plain.endswith(_ADVERB)
        ):
            sort = "stop"
        return (
            sort,
            analysis,
            analysis.lemma if extended else plain,
            (min(analysis.cost, RAREST) / USUAL_COST) ** self._weights.rarity,
        )

    def keys(self, texts: Iterable[str]) -> set[str]:
        return {self._sorted(word)[2] for text in texts for word in TOKEN.findall(text) if word}

    def content_keys(self, texts: Iterable[str]) -> set[str]:
        return {
            key
            for text in texts
            for word in TOKEN.findall(text)
            for sort, _, key, _ in [self._sorted(word or ".")]
            if sort == "word"
        }

    def _credit(self, block: Block, size: int) -> float:
        if block.furniture or 2 * block.linked > len(block.text.strip()):
            return self._weights.furniture
        is_fragment = block.role == "alt" or (block.role == "body" and size < SHORTEST_PROSE and block.runs[0][1] <= 1)
        return self._weights.fragment if is_fragment else 1.0

    def chains(self, blocks: Sequence[Block]) -> Iterator[Chain]:
        weights, room = self._weights, MOST_WORDS
        sizes = [len(block.text.split()) for block in blocks]
        credits = list(map(self._credit, blocks, sizes))
        body = [size * credit * (block.role == "body") for block, size, credit in zip(blocks, sizes, credits, strict=True)]
        reach = weights.introduction_words + weights.introduction_share * sum(body)
        has_article = sum([size for size in body if size >= SHORTEST_PROSE]) >= SHORTEST_ARTICLE
        for block, size, credit, before in zip(blocks, sizes, credits, accumulate(body, initial=0.0), strict=False):
            if weights.extended and (block.hidden or (has_article and credit == weights.furniture)):
                continue
            base = credit * (
                getattr(weights, block.role) + (weights.sparse_keywords / max(size, 1) if block.role == "keywords" else 0)
            )
            is_prose = block.role == "body" and credit == 1 and size >= SHORTEST_PROSE
            is_heading = credit == 1 and (block.role in ("title", "keywords") or block.runs[0][1] >= 5)
            for terms in self._terms(block, base, before / reach, credit / reach):
                if (room := room - len(terms)) < 0:
                    return
                yield Chain(terms, credit, is_prose, is_heading)

    def _terms(self, block: Block, base: float, decay: float, decay_step: float) -> Iterator[list[WeightedWord]]:
        weights = self._weights
        ends = list(accumulate(len(text) for text, _ in block.runs))
        introduction = weights.introduction if block.role == "body" else 0
        terms: list[WeightedWord] = []
        negation, opens_sentence = "", True
        runs, sorted_word = block.runs, self._sorted
        for match in TOKEN.finditer(block.text):
            text = match[1]
            sort, analysis, key, rarity = sorted_word(text or ".")
            if sort == "word":
                capital = text[0].isupper()
                weight = rarity * base * runs[bisect_right(ends, match.start())][1] * (1 + introduction * math.exp(-decay))
                is_name = capital and (analysis.is_name or not opens_sentence)
                if negation:
                    key, text = f"{fold(negation)} {key}", f"{negation} {text}"
                terms.append(
                    WeightedWord(
                        key,
                        text,
                        weight * (weights.capital if capital else 1),
                        is_name,
                        analysis.is_verb and not is_name,
                        analysis.traits,
                        analysis.slots,
                    )
                )
                if len(terms) >= LONGEST_CHAIN:
                    yield terms
                    terms = []
            elif sort == "gluon":
                terms += [WeightedWord("", text, 0, False, False)] if terms else []
            elif terms:
                yield terms
                terms = []
            negation = text if sort == "negation" else ""
            opens_sentence = not text and match[0] not in ",()"
            decay += decay_step if text else 0
        if terms:
            yield terms


@lru_cache(maxsize=4)
def wording_of(lemmatiser: Lemmatiser, weights: Weights) -> Wording:
    return Wording(lemmatiser, weights)
