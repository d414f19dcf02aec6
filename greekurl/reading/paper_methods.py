"""The surface and hidden tokenisers of Vonitsanou, Kozanidis and Stamou (2011), on the one search.

Splitting and transliteration happen together: a stretch of Latin letters is a word if it is an
English word or spells a Greek one, and every Greek word that it spells is kept.
"""

import math
from collections.abc import Container
from typing import Any

import cython
from cython.cimports.greekurl.model.layout import LATIN_WORD, SCHEMES, Edge, nats, unpacked_edge
from cython.cimports.greekurl.reading.reader import Reader

from greekurl.reading.results import Word

SHORTEST_WORD = 3  # inside a longer token, unless it is a listed abbreviation
WORST_SPELLING = 3.0  # the paper has no costs: a spelling is valid if some scheme finds it this ordinary
RAREST_ENGLISH = 15.5  # the paper used a dictionary, which has none of the rarer strings
# A hidden word outside the likely readings is rated by how much of its token it covers.
COVERAGE_CONFIDENCE = 0.3


def _token_words(reader: Reader, token: str, abbreviations: Container[str]) -> dict[int, dict[int, list[Any]]]:
    """start -> end -> the namings of the words there, commonest first."""
    found = []
    for packed in reader.search.every_word(token):
        edge: Edge = unpacked_edge(packed)
        spelling = min(
            [nats(edge.spelling.ticks[lane]) for lane in range(SCHEMES) if reader.arrays.scheme_doubt.ticks[lane] < 255]
        )
        is_english = edge.kind == LATIN_WORD
        ordinary = edge.end - edge.start >= min(SHORTEST_WORD, len(token)) and not (
            is_english and edge.frequency > RAREST_ENGLISH
        )
        if spelling <= WORST_SPELLING and (ordinary or (is_english and token[edge.start : edge.end] in abbreviations)):
            found.append(
                (edge.start, edge.frequency + spelling, edge.end, len(found), reader.vocabulary.of_edge(cython.address(edge)))
            )
    words: dict[int, dict[int, list[Any]]] = {}
    for start, _, end, _, naming in sorted(found):
        namings = words.setdefault(start, {}).setdefault(end, [])
        if naming.text not in [other.text for other in namings]:
            namings.append(naming)
    return words


def _surface_spans(words: dict[int, dict[int, list[Any]]], length: int) -> list[tuple[int, int]]:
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


def paper_words(reader: Reader, solution: Any, hidden: bool, abbreviations: Container[str]) -> tuple[Word, ...]:
    """The words of a solved URL. Its lattice gives their confidence."""
    likely = {(item.word.text, item.word.start, item.word.end): item.word.confidence for item in solution.candidates()}
    found = []
    for number, token, _, part in solution.tokens():
        words = _token_words(reader, token, abbreviations)
        spans: Any = (
            [(start, end) for start in words for end in sorted(words[start], reverse=True)]
            if hidden
            else _surface_spans(words, len(token))
        )
        for start, end in spans:
            first, last = solution.span(number, start, end)
            for name in words[start][end]:
                least = COVERAGE_CONFIDENCE * math.pow((end - start) / len(token), 2) / len(words[start][end])
                sure = max(likely.get((name.text, first, last), 0.0), round(least, 3))
                found.append(Word(name.text, first, last, part, name.lang, name.lemma, sure, name.kind, False, name.expansion))
    return tuple(found)
