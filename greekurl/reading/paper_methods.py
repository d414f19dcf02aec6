"""The surface and hidden tokenisers of Vonitsanou, Kozanidis and Stamou (2011), on the one search.

Splitting and transliteration happen together: a stretch of Latin letters is a word if it is an
English word or spells a Greek one, and every Greek word that it spells is kept.
"""

import math
from collections.abc import Container
from typing import Any

import cython
from cython.cimports.greekurl.reading.reader import Reader
from cython.cimports.greekurl.reading.structs import SCHEMES, Edge
from cython.cimports.greekurl.reading.vocabulary import Naming
from cython.cimports.libc.string import memcpy

from greekurl.reading.readings import candidates
from greekurl.reading.results import Word

SHORTEST_WORD = 3  # inside a longer token, unless it is a listed abbreviation
WORST_SPELLING = 3.0  # the paper has no costs: a spelling is valid if some scheme finds it this ordinary
RAREST_ENGLISH = 15.5  # the paper used a dictionary, which has none of the rarer strings
# A hidden word outside the likely readings is rated by how much of its token it covers.
COVERAGE_CONFIDENCE = 0.3


def _token_words(reader: Reader, token: str, abbreviations: Container[str]) -> dict[int, dict[int, list[int]]]:
    """start -> end -> the places of the words there, commonest first."""
    edges: bytes = reader.search.edges(token, False, True)
    packed: cython.p_char = edges
    edge = cython.declare(Edge)
    found = []
    index: cython.size_t
    for index in range(len(edges) // cython.sizeof(Edge)):
        memcpy(cython.address(edge), packed + index * cython.sizeof(Edge), cython.sizeof(Edge))
        spelling = min([edge.spelling[lane] for lane in range(SCHEMES)]) / 8
        if edge.word < 0 or spelling > WORST_SPELLING:
            continue
        is_english = reader.vocabulary.known(edge.word).lang == "en"
        ordinary = edge.end - edge.start >= min(SHORTEST_WORD, len(token)) and not (is_english and edge.cost > RAREST_ENGLISH)
        if ordinary or (is_english and token[edge.start : edge.end] in abbreviations):
            found.append((edge.start, edge.cost + spelling, edge.end, edge.word))
    words: dict[int, dict[int, list[int]]] = {}
    for start, _, end, place in sorted(found):
        places = words.setdefault(start, {}).setdefault(end, [])
        if place not in places:
            places.append(place)
    return words


def _surface_spans(words: dict[int, dict[int, list[int]]], length: int) -> list[tuple[int, int]]:
    """Longest words first, going back where that strands letters: contrast sensitivity, not contrasts and a remainder."""
    best = {length: (0, 0, 0)}  # from each position: letters skipped, words used, minus the first step's end
    for start in range(length - 1, -1, -1):
        steps = [(best[end][0], best[end][1] + 1, -end) for end in words.get(start, ())]
        steps.append((best[start + 1][0] + 1, best[start + 1][1], 0))
        best[start] = min(steps)
    spans, at = [], 0
    while at < length:
        end = -best[at][2]
        spans += [(at, end)] if end else []
        at = end or at + 1
    return spans


def paper_words(reader: Reader, hidden: bool, abbreviations: Container[str]) -> tuple[Word, ...]:
    """The words of the URL that `reader` last read. Its lattice gives their confidence."""
    likely = {(item.word.text, item.word.start, item.word.end): item.word.confidence for item in candidates(reader)}
    found = []
    index: cython.int
    for index, token in enumerate(reader.keys):
        if not reader.is_lettered(index):
            continue
        words = _token_words(reader, token, abbreviations)
        spans: Any = (
            [(start, end) for start in words for end in sorted(words[start], reverse=True)]
            if hidden
            else _surface_spans(words, len(token))
        )
        for start, end in spans:
            first, last = reader.span(index, start, end)
            for place in words[start][end]:
                name: Naming = reader.vocabulary.known(place)
                floor = COVERAGE_CONFIDENCE * math.pow((end - start) / len(token), 2) / len(words[start][end])
                sure = max(likely.get((name.text, first, last), 0.0), round(floor, 3))
                part = reader.phrases[index].part
                found.append(Word(name.text, first, last, part, name.lang, name.lemma, sure, name.kind, False, name.expansion))
    return tuple(found)
