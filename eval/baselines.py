"""Plain ways to read a URL, on greekurl's own URL splitter so that only the reading differs."""

import re
from collections.abc import Callable, Iterable

import instant_segment
import wordninja
from unidecode import unidecode

from greekurl import Result, Word
from greekurl.engine.engine import default_engine
from greekurl.text.letters import GREEK_LETTERS, final_sigma

# The reverse of unidecode's romanisation, with the commonest Greek letter for each Latin one.
_GREEK_OF = {unidecode(letter): letter for letter in reversed(GREEK_LETTERS)} | {
    "ou": "ου",
    "ch": "χ",
    "f": "φ",
    "v": "β",
    "y": "υ",
}
_GREEK_OF |= {"h": "η", "w": "ω", "c": "κ", "x": "χ"}
_SPELLING = re.compile("|".join(sorted(_GREEK_OF, key=len, reverse=True)))


def letter_for_letter(text: str) -> str:
    return re.sub("[a-z]+", lambda word: final_sigma(_SPELLING.sub(lambda latin: _GREEK_OF[latin[0]], word[0])), text.lower())


def instant_segmenter() -> Callable[[str], list[str]]:
    """instant-segment ships no counts, so it gets those of wordsegment, from which it was ported."""
    import wordsegment

    wordsegment.load()
    pairs = ((tuple(pair.split()), count) for pair, count in wordsegment.BIGRAMS.items())
    segmenter, search = instant_segment.Segmenter(iter(wordsegment.UNIGRAMS.items()), pairs), instant_segment.Search()

    def split(letters: str) -> list[str]:
        segmenter.segment(letters, search)
        return list(search)

    return split


class Baseline:
    def __init__(self, split: Callable[[str], Iterable[str]], spell: Callable[[str], str]) -> None:
        self._split, self.transliterate = split, spell
        self._engine = default_engine()

    def extract(self, url: str) -> Result:
        words = []
        for phrase in self._engine.split(url).phrases:
            spans = phrase.spans or [(at, at + 1) for at in range(phrase.start, phrase.start + len(phrase.text))]
            for run in re.finditer(r"[^\W\d_]+", phrase.text.lower()):
                at = run.start()
                for piece in self._split(run[0]) if run[0].isascii() else [run[0]]:
                    text = self.transliterate(piece)
                    words.append(Word(text, spans[at][0], spans[at + len(piece) - 1][1], phrase.part, "und", text, 1, "word"))
                    at += len(piece)
        return Result(url, self._engine.filter.keywords(tuple(words)), tuple(words))


def baselines() -> dict[str, Baseline]:
    return {
        "split on punctuation": Baseline(lambda run: [run], str),
        "letter for letter": Baseline(lambda run: [run], letter_for_letter),
        "wordninja": Baseline(wordninja.split, str),
        "wordninja, then letter for letter": Baseline(wordninja.split, letter_for_letter),
    }
