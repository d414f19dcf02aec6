"""The surface and hidden tokenisers of Vonitsanou, Kozanidis and Stamou (2011), on the one search.

Splitting and transliteration happen together: a stretch of Latin letters is a word if it is an
English word or spells a Greek one, and every Greek word that it spells is kept.
"""

from collections.abc import Container
from typing import Any, get_args

import cython
from cython.cimports.greekurl.model.layout import LATIN_WORD, SCHEMES, EdgePointer, nats
from cython.cimports.greekurl.reading.keywords import KeywordFilter
from cython.cimports.greekurl.reading.reader import Reader
from cython.cimports.greekurl.reading.tokens import LETTERS_PIECE
from cython.cimports.greekurl.text.sheet import IN_HOST, Sheet
from cython.cimports.libcpp.vector import vector

from greekurl.reading.results import Word
from greekurl.search.walk import ORDINARY
from greekurl.text.phrase import Part

SHORTEST_WORD = cython.declare(cython.int, 3)  # inside a longer token, unless it is a listed abbreviation
# The paper has no costs: a spelling is valid if some scheme finds it this ordinary.
WORST_SPELLING = cython.declare(cython.double, ORDINARY)
RAREST_ENGLISH = cython.declare(cython.double, 15.5)  # the paper used a dictionary, which has none of the rarer strings
# A hidden word outside the likely readings is rated by how much of its token it covers.
COVERAGE_CONFIDENCE = 0.3
MOST_CACHED, LONGEST_CACHED = 20_000, 16  # tokens, and letters

Span = tuple[int, int, list[Any]]  # a start, an end, and the namings of the words there, commonest first
Place = tuple[int, int, float, int]  # a start, minus the end, a cost, and the edge's number


def _surface_ends(places: list[Place], length: cython.int) -> dict[int, int]:
    """Longest words first, going back where that strands letters: contrast sensitivity, not contrasts and a remainder."""
    # From each position: the least cost, in which a skipped letter outweighs any number of words, and the first step's end.
    costs, ends = cython.declare(vector[cython.longlong]), cython.declare(vector[cython.int])
    costs.resize(length + 1)
    ends.resize(length + 1)
    at: cython.int = len(places) - 1
    start: cython.int
    for start in range(length - 1, -1, -1):
        costs[start] = costs[start + 1] + length + 1
        while at >= 0 and places[at][0] == start:
            end: cython.int = -places[at][1]
            if costs[end] + 1 <= costs[start]:
                costs[start], ends[start] = costs[end] + 1, end
            at -= 1
    chosen, start = {}, 0
    while start < length:
        chosen[start] = ends[start]
        start = ends[start] or start + 1
    return chosen


@cython.final
@cython.cclass
class PaperMethod:
    """Each thread needs its own."""

    _reader: Reader
    _filter: KeywordFilter
    _is_hidden: cython.bint
    _abbreviations: object
    _cached: dict[str, Any]

    def __init__(self, reader: Reader, filter: KeywordFilter, is_hidden: bool, abbreviations: Container[str]) -> None:
        self._reader, self._filter, self._is_hidden, self._abbreviations = reader, filter, is_hidden, abbreviations
        self._cached = {}

    def _places(self, token: str) -> list[Place]:
        places = []
        for number in range(cython.cast(cython.int, self._reader.search.find_every_word(token))):
            edge: EdgePointer = cython.address(self._reader.search.found.kept[number])
            spelling: cython.double = WORST_SPELLING + 1
            for lane in range(SCHEMES):
                if self._reader.arrays.scheme_doubt.ticks[lane] < 255:
                    spelling = min(spelling, nats(edge.spelling.ticks[lane]))
            is_english: cython.bint = edge.kind == LATIN_WORD
            is_long: cython.bint = edge.end - edge.start >= min(SHORTEST_WORD, len(token))
            if spelling <= WORST_SPELLING and (
                (is_long and not (is_english and edge.frequency > RAREST_ENGLISH))
                or (is_english and token[edge.start : edge.end] in self._abbreviations)  # type: ignore[operator]
            ):
                places.append((edge.start, -cython.cast(cython.int, edge.end), edge.frequency + spelling, number))
        places.sort()
        return places

    def _spans(self, token: str) -> list[Span]:
        if (held := self._cached.get(token)) is not None:
            return held
        places, spans = self._places(token), list[Span]()
        ends = None if self._is_hidden else _surface_ends(places, len(token))
        for start, minus_end, _, number in places:
            if ends is None or ends.get(start) == -minus_end:
                naming = self._reader.vocabulary.of_edge(cython.address(self._reader.search.found.kept[number]))
                if not spans or spans[-1][0] != start or spans[-1][1] != -minus_end:
                    spans.append((start, -minus_end, [naming]))
                elif naming.text not in [other.text for other in spans[-1][2]]:
                    spans[-1][2].append(naming)
        if len(self._cached) >= MOST_CACHED:
            self._cached.clear()
        if len(token) <= LONGEST_CACHED:
            self._cached[token] = spans
        return spans

    def words(self, solution: Any) -> tuple[Word, ...]:
        """Of a solved URL. Its lattice gives their confidence."""
        likely = {(item.word.text, item.word.start, item.word.end): item.word.confidence for item in solution.candidates()}
        found = []
        for number, token, _, part in solution.tokens():
            for start, end, namings in self._spans(token):
                first, last = solution.span(number, start, end)
                least = round(COVERAGE_CONFIDENCE * ((end - start) / len(token)) ** 2 / len(namings), 3)
                for name in namings:
                    sure = max(likely.get((name.text, first, last), 0.0), least)
                    found.append(
                        Word(name.text, first, last, part, name.lang, name.lemma, sure, name.kind, False, name.expansion)
                    )
        return tuple(found)

    def keywords(self, sheet: Sheet, parts: Container[str] | None) -> list[tuple[str, ...]]:
        """Of each of a sheet's URLs. They need no lattice."""
        reader: Reader = self._reader
        is_read, rows = [parts is None or part in parts for part in get_args(Part)], []
        reader.vocabulary.tidy()
        for job in sheet.jobs:
            found = {}
            for phrase in range(job.first, job.end):
                reader.finder.clear()
                reader.stretches.clear()
                if is_read[sheet.passages[phrase].part]:
                    reader._cut(sheet, phrase)
                for stretch in reader.stretches:
                    if stretch.kind == LETTERS_PIECE:
                        for span in self._spans(sheet.source(phrase, stretch.start, stretch.end).lower()):
                            for naming in span[2]:
                                found[self._filter.keyword_of(naming, False, sheet.passages[phrase].part == IN_HOST)] = None
            found.pop(None, None)
            rows.append(tuple(found))
        return rows
