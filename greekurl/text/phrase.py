"""The reader's input: a stretch of normalised text that remembers where it came from."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

import msgspec

from greekurl.text.letters import repair_lookalikes

Part = Literal["host", "path", "document", "query", "fragment", "text"]
Spans = Sequence[tuple[int, int]]
_MOST_MARKS = 8  # on one letter; sorting a longer run would take quadratic time


class Phrase(msgspec.Struct, gc=False):
    """Words that give each other context: a host label, a path segment, a query value or a clause."""

    part: Part
    text: str
    start: int
    spans: Spans | None = None  # of each character in the original; None if they follow one for one from `start`
    is_folder: bool = False  # a path segment with a slash after it


def _plain(letter: str) -> str:
    """One letter with its marks, as monotonic Greek or unaccented Latin. Other scripts are only composed."""
    base, *marks = list(unicodedata.normalize("NFKD", letter))
    script = unicodedata.name(base, "").partition(" ")[0]
    if script == "GREEK" and base.isalpha():
        accent = "\u0301" if {"\u0301", "\u0300", "\u0342"} & set(marks) else ""
        return unicodedata.normalize("NFC", base + "\u0308" * ("\u0308" in marks) + accent)[0]
    if script == "LATIN" and base.isalpha():
        from unidecode import unidecode

        return unidecode(letter)
    return "" if letter == "\u00ad" else unicodedata.normalize("NFC", letter)


def normalised(part: Part, text: str, spans: Spans) -> Phrase:
    """A phrase of any text, given each character's place in the original."""
    letters: list[str] = []
    places: list[tuple[int, int]] = []
    at = 0
    while at < len(text):
        end = at + 1
        while end < len(text) and "\u0300" <= text[end] <= "\u036f":
            end += 1
        letter = text[at : min(end, at + _MOST_MARKS)]
        if not (len(letter) == 1 and (letter < "\x80" or "Α" <= letter <= "ώ")):
            letter = _plain(letter)
        letters.append(letter)
        places += [(spans[at][0], spans[end - 1][1])] * len(letter)
        at = end
    return Phrase(part, repair_lookalikes("".join(letters)), spans[0][0] if spans else 0, places)


def plain_text(text: str) -> str:
    return text if text.isascii() else normalised("text", text, [(0, 0)] * len(text)).text
