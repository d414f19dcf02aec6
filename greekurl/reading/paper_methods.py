"""The surface and hidden tokenisers of Vonitsanou, Kozanidis and Stamou (2011), on the one search.

Splitting and transliteration happen together: a stretch of Latin letters is a word if it is an
English word or spells a Greek one, and every Greek word that it spells is kept.
"""

from collections.abc import Container
from typing import Any, get_args

import cython
from cython.cimports.greekurl.model.layout import LATIN_WORD, SCHEMES, EdgePointer, nats
from cython.cimports.greekurl.reading.keywords import KeywordFilter
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.reader import Reader
from cython.cimports.greekurl.reading.tokens import LETTERS_PIECE
from cython.cimports.greekurl.text.sheet import IN_HOST, Sheet
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector

from greekurl.reading.results import Group, Word
from greekurl.search.walk import ORDINARY
from greekurl.text.phrase import Part

SHORTEST_WORD = cython.declare(cython.int, 3)  # inside a longer token, unless it is a listed abbreviation
# The paper has no costs: a spelling is valid if some scheme finds it this ordinary.
WORST_SPELLING = cython.declare(cython.double, ORDINARY)
RAREST_ENGLISH = cython.declare(cython.double, 15.5)  # the paper used a dictionary, which has none of the rarer strings
# A hidden word outside the likely readings is rated by how much of its token it covers.
COVERAGE_CONFIDENCE = 0.3
MOST_CACHED, LONGEST_CACHED = 50_000, 16  # tokens, and letters

Span = tuple[int, int, list[Any]]  # a start, an end, and the namings of the words there, commonest first
Place = cython.struct(start=cython.int, end=cython.int, cost=cython.double, edge=cython.int)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_before(first: Place, second: Place) -> cython.bint:
    """By start, the longest first, and then the commonest."""
    if first.start != second.start or first.end != second.end:
        return first.start < second.start or (first.start == second.start and first.end > second.end)
    return first.cost < second.cost or (first.cost == second.cost and first.edge < second.edge)


@cython.cfunc
def _surface_ends(places: vector[Place], length: cython.int) -> vector[cython.int]:
    """Longest words first, going back where that strands letters: contrast sensitivity, not contrasts and a remainder.

    Gives the end of the word at each start, or 0.
    """
    # From each position: the least cost, in which a skipped letter outweighs any number of words, and the first step's end.
    costs, ends = cython.declare(vector[cython.longlong]), cython.declare(vector[cython.int])
    costs.resize(length + 1)
    ends.resize(length + 1)
    at: cython.int = places.size() - 1
    start: cython.int
    for start in range(length - 1, -1, -1):
        costs[start] = costs[start + 1] + length + 1
        while at >= 0 and places[at].start == start:
            if costs[places[at].end] + 1 <= costs[start]:
                costs[start], ends[start] = costs[places[at].end] + 1, places[at].end
            at -= 1
    reached: cython.int = 0
    for start in range(length):
        ends[start] *= start >= reached
        reached = max(reached, ends[start])
    return ends


@cython.final
@cython.cclass
class PaperMethod:
    """Each thread needs its own."""

    _reader: Reader
    _filter: KeywordFilter
    _is_hidden: cython.bint
    _abbreviations: object
    _cached: tuple[Any, ...]  # tokens' keywords, in a path and in a host

    def __init__(self, reader: Reader, filter: KeywordFilter, is_hidden: bool, abbreviations: Container[str]) -> None:
        self._reader, self._filter, self._is_hidden, self._abbreviations = reader, filter, is_hidden, abbreviations
        self._cached = ({}, {})

    @cython.cfunc
    def _places(self, token: str) -> vector[Place]:
        places = cython.declare(vector[Place])
        shortest: cython.int = min(SHORTEST_WORD, len(token))
        for number in range(cython.cast(cython.int, self._reader.search.find_every_word(token, shortest))):
            edge: EdgePointer = cython.address(self._reader.search.found.kept[number])
            spelling: cython.double = WORST_SPELLING + 1
            for lane in range(SCHEMES):
                if self._reader.arrays.scheme_doubt.ticks[lane] < 255:
                    spelling = min(spelling, nats(edge.spelling.ticks[lane]))
            is_english: cython.bint = edge.kind == LATIN_WORD
            if spelling <= WORST_SPELLING and (
                (edge.end - edge.start >= shortest and not (is_english and edge.frequency > RAREST_ENGLISH))
                or (is_english and token[edge.start : edge.end] in self._abbreviations)  # type: ignore[operator]
            ):
                places.push_back(Place(edge.start, edge.end, edge.frequency + spelling, number))
        sort(places.begin(), places.end(), _is_before)
        return places

    @cython.cfunc
    def _spans(self, token: str) -> list[Span]:
        places, spans, namings = self._places(token), [], []
        ends: vector[cython.int] = _surface_ends(places, len(token))
        for at in range(places.size()):
            place: Place = places[at]
            if self._is_hidden or ends[place.start] == place.end:
                naming: Naming = self._reader.vocabulary.of_edge(cython.address(self._reader.search.found.kept[place.edge]))
                if not at or places[at - 1].start != place.start or places[at - 1].end != place.end:
                    spans.append((place.start, place.end, namings := []))
                if naming.text not in [cython.cast(Naming, other).text for other in namings]:
                    namings.append(naming)
        return spans

    @cython.cfunc
    def _keywords_in(self, token: str, in_host: cython.bint) -> Any:
        cached: dict[str, Any] = self._cached[in_host]
        if (held := cached.get(token)) is None:
            own = [self._filter.keyword_of(naming, False, in_host) for span in self._spans(token) for naming in span[2]]
            held = Group([keyword for keyword in own if keyword is not None])
            if len(cached) >= MOST_CACHED:
                cached.clear()
            if len(token) <= LONGEST_CACHED:
                cached[token] = held
        return held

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

    def groups(self, sheet: Sheet, parts: Container[str] | None) -> list[list[Group]]:
        """The keywords of each of a sheet's URLs, token by token. They need no lattice."""
        reader: Reader = self._reader
        is_read, rows = [parts is None or part in parts for part in get_args(Part)], []
        reader.vocabulary.tidy()
        for job in sheet.jobs:
            rows.append(found := [])
            for phrase in range(job.first, job.end):
                reader.finder.clear()
                reader.stretches.clear()
                if is_read[sheet.passages[phrase].part]:
                    reader._cut(sheet, phrase)
                for stretch in reader.stretches:
                    if stretch.kind == LETTERS_PIECE:
                        token = sheet.source(phrase, stretch.start, stretch.end).lower()
                        found.append(self._keywords_in(token, sheet.passages[phrase].part == IN_HOST))
        return rows


def merged(groups: Any) -> tuple[str, ...]:
    return tuple({keyword: None for group in groups for keyword in group})
