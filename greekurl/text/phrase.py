"""The reader's input: a stretch of normalised text with its place in the original."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from greekurl.text.letters import plain_letter, repair_lookalikes

Part = Literal["host", "path", "document", "query", "fragment", "text"]
Spans = Sequence[tuple[int, int]]


class Phrase(msgspec.Struct, gc=False):
    """Words that give each other context: a host label, a path segment, a query value or a clause."""

    part: Part
    text: str
    start: int
    spans: Spans | None = None  # of each character in the original; None if they follow one for one from `start`
    is_folder: bool = False  # a path segment with a slash after it


def normalised(part: Part, text: str, spans: Spans) -> Phrase:
    """A phrase of any text, given each character's place in the original."""
    letters: list[str] = []
    places: list[tuple[int, int]] = []
    at = 0
    while at < len(text):
        end = at + 1
        while end < len(text) and "\u0300" <= text[end] <= "\u036f":
            end += 1
        letter = plain_letter(text[at:end], True)
        letters.append(letter)
        places += [(spans[at][0], spans[end - 1][1])] * len(letter)
        at = end
    return Phrase(part, repair_lookalikes("".join(letters)), spans[0][0] if spans else 0, places)
