"""A topic as a weighted query of words and phrases, and how relevant a text is to it."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from greekurl.engine.engine import Engine
from greekurl.engine.running_text import transliterate_text
from greekurl.errors import InputError
from greekurl.text.letters import clean_text
from greekurl.text.words import words_of

PROXIMITY = 3  # a phrase's words, in any order, with at most this step from one to the next
PHRASE_WORD_SHARE = 0.25  # what one word of a phrase counts for on its own
USUAL_LENGTH = 300  # content words; a longer text needs more matches
_TERM = re.compile(r"(.*?)(?:\^\s*(\d+(?:\.\d+)?))?", re.DOTALL)


def content_lemmas(engine: Engine, text: str) -> list[str]:
    analyses = map(engine.lemmatiser.analyse, words_of(text))
    return [analysis.lemma for analysis in analyses if not analysis.is_function_word]


class TopicTerm(NamedTuple):
    text: str
    readings: tuple[tuple[str, ...], ...]  # its lemmas as typed, and as Greek if it may be Greeklish
    weight: float


def parse_terms(engine: Engine, topic: str) -> list[TopicTerm]:
    """Terms are parted by commas, and `^2` after one doubles its weight."""
    terms = []
    for piece in filter(None, (piece.strip() for piece in clean_text(topic).split(","))):
        match = _TERM.fullmatch(piece)
        assert match is not None
        text, weight = match[1].strip(), float(match[2] or 1)
        readings = tuple(
            dict.fromkeys(
                filter(None, (tuple(content_lemmas(engine, each)) for each in (text, transliterate_text(engine, text))))
            )
        )
        if "^" in text or not readings or not weight:
            raise InputError(
                f"the topic's term {piece!r} must be words that are not all stop words, then perhaps a weight such as ^2"
            )
        terms.append(TopicTerm(text, readings, weight))
    if not terms:
        raise InputError("the topic is empty")
    return terms


def _near_matches(words: Sequence[str], places: dict[str, list[int]], lemmas: Sequence[str]) -> int:
    reach, wanted = PROXIMITY * (len(words) - 1), set(words)
    return sum(wanted.issubset(lemmas[max(0, at - reach) : at + reach + 1]) for at in places.get(words[0], ()))


class TopicQuery:
    def __init__(self, engine: Engine, topic: str) -> None:
        self.terms = parse_terms(engine, topic)
        self._mean_weight = sum(term.weight for term in self.terms) / len(self.terms)
        self._words = {word for term in self.terms for reading in term.readings for word in reading}

    def _evidence(self, reading: Sequence[str], places: dict[str, list[int]], lemmas: Sequence[str]) -> float:
        apart = sum(math.log1p(len(places.get(word, ()))) for word in reading) / len(reading) if len(reading) > 1 else 0
        return math.log1p(_near_matches(reading, places, lemmas)) + PHRASE_WORD_SHARE * apart

    def relevance(self, lemmas: Sequence[str]) -> float:
        """From 0 to 1. One mention in a short text gives 0.41, and two give 0.52."""
        places: dict[str, list[int]] = {}
        for at, lemma in enumerate(lemmas):
            if lemma in self._words:
                places.setdefault(lemma, []).append(at)
        if not places:
            return 0.0
        total = sum(
            term.weight * max(self._evidence(reading, places, lemmas) for reading in term.readings) for term in self.terms
        )
        total /= self._mean_weight * max(1, len(lemmas) / USUAL_LENGTH) ** 0.25
        return float(total / (1 + total))
