"""A URL's features. All are folded.

`=λεμμα` is a word; `προθ*` its first letters; `@group` a vocabulary's group that holds it; `/λεξη` a word that is
a whole path segment; `.gov.gr` the host's suffix.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from greekurl.classifying.category_model import Vocabulary
from greekurl.extraction.engine import Engine
from greekurl.reading.letters import fold
from greekurl.reading.readings import likely_words
from greekurl.urls.parts import SplitUrl

PREFIX_SIZES = (4, 6)
SHORTEST_STEM = 2
SHORTEST_INNER_STEM = 4
INNER_STRENGTH = 0.7  # a stem inside a word may be there by chance
LONGEST_WORD = 40
LEAST_SHARE = 0.1  # of the readings, for a word to count
LONGEST_SECTION = 24  # characters


class Clue(NamedTuple):
    """A word of one of the likely readings, a pair of them, or the suffix."""

    text: str
    lemma: str
    kind: str
    part: str  # "section" for a short path segment


def url_clues(engine: Engine, split: SplitUrl, with_pairs: bool = False) -> list[tuple[tuple[str, str, str, str], float]]:
    """Each clue's fields, with the share of the readings that have it."""
    words = engine.read(split)
    clues = likely_words(engine.reader, LEAST_SHARE, LONGEST_SECTION)
    if with_pairs:
        pairs = pairwise(engine.filter.content_words(words))
        clues += [((f"{a.text} {b.text}", f"{a.lemma} {b.lemma}", "pair", a.part), 1.0) for a, b in pairs if a.part == b.part]
    if split.suffix:
        clues.append((("." + split.suffix, "", "suffix", "host"), 1.0))
    return clues


def _groups(clue: Clue, vocabulary: Vocabulary) -> dict[str, float]:
    word, lemma = fold(clue.text), fold(clue.lemma)
    whole = vocabulary.get(word) or vocabulary.get(lemma)
    if whole or clue.kind in ("suffix", "pair") or len(word) > LONGEST_WORD:
        return whole or {}
    for form in (word, lemma):
        for size in range(len(form), SHORTEST_STEM - 1, -1):
            if groups := vocabulary.get(form[:size] + "*"):
                return groups
    for size in range(len(word) - 1, SHORTEST_INNER_STEM - 1, -1):
        for start in range(len(word) - size + 1):
            part = word[start : start + size]
            # Whole words count too inside a word that the lexicon lacks, which is often a compound.
            groups = vocabulary.get(part + "*") or (vocabulary.get(part) if clue.kind in ("guess", "unknown") else None)
            if groups:
                return {group: INNER_STRENGTH * strength for group, strength in groups.items()}
    return {}


def clue_features(clue: Clue, vocabulary: Vocabulary, engine: Engine) -> Iterator[tuple[str, float]]:
    silent = engine.filter.silent_in_host if clue.part == "host" else engine.filter.silent
    if clue.text in silent or clue.kind == "identifier" or len(clue.text) < 2:
        return
    for group, strength in _groups(clue, vocabulary).items():
        yield "@" + group, strength
    word = fold(clue.text)
    if clue.kind == "suffix":
        yield word, 1.0
    elif clue.kind not in ("number", "pair"):
        yield "=" + fold(clue.lemma), 1.0
        yield from ((word[:size] + "*", 0.5) for size in PREFIX_SIZES if len(word) > size)
        if clue.part == "section":
            yield "/" + word, 1.0
