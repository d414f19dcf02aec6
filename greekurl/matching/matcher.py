"""Find the URLs that answer a query, a title or an old URL."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from greekurl.engine.engine import Engine
from greekurl.matching.comparing import SHORTEST_ID
from greekurl.matching.likeness import INFLECTED, INSIDE, Likeness
from greekurl.matching.terms import Term, text_terms, url_terms
from greekurl.text.search_key import key_of

LEAST_SCORE = 0.45
PAGE_SHARE = 0.2  # of a score, for how much of the page's words the query has
FOLDER_WEIGHT, FUNCTION_WEIGHT, ID_WEIGHT = 0.35, 0.15, 0.2
LONGEST_QUERY = 16_384


class Match(msgspec.Struct, frozen=True, gc=False):
    """`score` runs from 0 to 1, and is comparable between queries."""

    url: str
    score: float


class Answer(msgspec.Struct):
    query: str
    matches: list[Match]


class _Sought(NamedTuple):
    text: str
    greek: str
    lemma_key: str


class _Found(NamedTuple):
    """The pages that have a word, in any form."""

    pages: Any
    likeness: Any
    shares: Any  # of each page's own weight
    rarity: float


class PageIndex:
    """URLs that cannot be read are left out, and counted in `refused`."""

    def __init__(self, engine: Engine, urls: Iterable[str]) -> None:
        self._engine, self._likeness, distinct = engine, Likeness(engine), dict.fromkeys(urls)
        self.urls: list[str] = []
        self._postings: dict[str, tuple[array[int], array[float]]] = {}  # a spelling's pages, and its weight in each
        self._by_key: defaultdict[str, dict[str, str]] = defaultdict(dict)  # spellings, each with a reading
        self._related: defaultdict[str, dict[str, float]] = defaultdict(dict)
        indexed: set[tuple[str, str]] = set()
        for url, terms in url_terms(engine, distinct):
            self._add(url, self._weighted(terms), indexed)
        self.refused = len(distinct) - len(self.urls)
        self._totals = np.full(len(self.urls), 1e-9, np.float32)
        for pages, weights in self._postings.values():
            self._totals[np.asarray(pages)] += np.asarray(weights) * self._rarity(len(pages))
        self._find = lru_cache(20_000)(self._look_up)

    def _rarity(self, pages: int) -> float:
        return math.log(2 + (len(self.urls) + 10) / (pages + 1))

    def _weighted(self, terms: list[Term], in_url: bool = True) -> dict[str, tuple[Term, float]]:
        """A site's name counts only where nothing else does, and a folder less than the page's own name."""
        boilerplate = self._engine.model.lists["boilerplate"] if in_url else ()
        terms = [term for term in terms if term.part == "document" or term.is_unit or term.text not in boilerplate]
        weighted: dict[str, tuple[Term, float]] = {}
        for term in [term for term in terms if term.part != "host"] or terms:
            weight = FUNCTION_WEIGHT if self._likeness.is_function_word(term) else 1.0
            weight *= FOLDER_WEIGHT if term.part == "path" else 1.0
            text = term.text.lstrip("0") or "0" if term.text.isdigit() else term.text
            weighted[text] = (term._replace(text=text), max(weight, weighted.get(text, (term, 0.0))[1]))
        return weighted

    def _add(self, url: str, terms: dict[str, tuple[Term, float]], indexed: set[tuple[str, str]]) -> None:
        for text, (term, weight) in terms.items():
            pages, weights = self._postings.get(text) or self._postings.setdefault(text, (array("i"), array("f")))
            pages.append(len(self.urls))
            weights.append(weight * (ID_WEIGHT if text.isdigit() and len(text) >= SHORTEST_ID else 1))
            if (text, greek := term.greek) not in indexed:
                indexed.add((text, greek))
                for key in self._likeness.keys(text, greek):
                    self._by_key[key][text] = self._by_key[key].get(text) or greek
                self._related[self._likeness.lemma_key(term)].setdefault(text, INFLECTED)
                for word in term.words if len(term.words) > 1 else ():
                    self._related[key_of(word.lemma)][text] = self._related[key_of(word.text)][text] = INSIDE
        self.urls.append(url)

    def _look_up(self, sought: _Sought) -> _Found:
        keys = self._likeness.keys(sought.text, sought.greek)
        alike = {text: share for key in (*keys, sought.lemma_key) for text, share in self._related.get(key, {}).items()}
        for text, greek in (item for key in sorted(keys) for item in self._by_key.get(key, {}).items()):
            alike[text] = max(alike.get(text, 0), self._likeness.of_spellings(sought.text, sought.greek, text, greek))
        ranked = sorted(alike, key=lambda text: (-alike[text], text))
        if not ranked:
            return _Found(np.zeros(0, int), np.zeros(0), np.zeros(0), self._rarity(0))
        pages, first = np.unique(np.concatenate([self._postings[text][0] for text in ranked]), return_index=True)
        sizes = [len(self._postings[text][0]) for text in ranked]
        likeness = np.repeat(np.float32([alike[text] for text in ranked]), sizes)[first]  # type: ignore[arg-type]
        weights = np.concatenate(
            [np.asarray(self._postings[text][1]) * self._rarity(size) for text, size in zip(ranked, sizes, strict=True)]
        )
        return _Found(pages, likeness, (weights[first] / self._totals[pages]).astype(np.float32), self._rarity(len(pages)))

    def _sought(self, terms: list[Term], in_url: bool) -> Iterator[tuple[_Found, float]]:
        for text, (term, weight) in self._weighted(terms, in_url).items():
            found = self._find(_Sought(text, term.greek, self._likeness.lemma_key(term)))
            if len(term.words) > 1 and text not in self._postings and not len(found.pages):
                parts = [Term(word.text.lower(), (word,)) for word in term.words]
                for part, share in self._weighted(parts, False).values():
                    yield self._find(_Sought(part.text, part.greek, key_of(part.words[0].lemma))), weight * share
            else:
                is_lost_id = not len(found.pages) and not text.isalpha() and len(text) >= SHORTEST_ID and not term.greek
                yield found, weight * (ID_WEIGHT if is_lost_id else 1)

    def answers(self, queries: Sequence[str], top: int, min_score: float) -> list[Answer]:
        texts = [query if isinstance(query, str) and len(query) <= LONGEST_QUERY else "" for query in queries]
        of_urls = dict(url_terms(self._engine, filter(self._engine.is_url, texts)))
        of_texts = text_terms(self._engine, ("" if text in of_urls else text for text in texts))
        sought = (
            list(self._sought(of_urls.get(text, terms), text in of_urls)) for text, terms in zip(texts, of_texts, strict=True)
        )
        return [Answer(str(query), self._best(each, top, min_score)) for query, each in zip(queries, sought, strict=True)]

    def _best(self, sought: list[tuple[_Found, float]], top: int, min_score: float) -> list[Match]:
        has, covers = np.zeros((2, len(self.urls)), np.float32)
        whole = sum(weight * found.rarity for found, weight in sought)
        for found, weight in sought:
            has[found.pages] += found.likeness * (weight * found.rarity / whole)
        pages = np.flatnonzero(has >= max(min_score, 1e-6))
        for found, _ in sought if len(pages) else ():
            covers[found.pages] += found.shares
        scores = has[pages] * (1 - PAGE_SHARE * (1 - np.minimum(covers[pages], 1)))
        # A closer spelling outranks a shorter page, as the scores alone would not let it.
        order = np.lexsort((-scores, -has[pages].round(2)))[:top]
        ranked = np.minimum.accumulate(scores[order])
        return [
            Match(self.urls[page], round(float(score), 3))
            for page, score in zip(pages[order], ranked, strict=True)
            if score >= min_score
        ]
