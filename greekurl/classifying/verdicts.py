"""What the classifier finds in a URL, and what it concludes."""

from typing import Literal, NamedTuple

import msgspec

ClueFields = tuple[str, str, str, str]  # text, lemma, kind and part


class Verdict(msgspec.Struct, frozen=True, gc=False):
    """`category` is None when the classifier abstains. `scores` are probabilities, best first, without the negligible."""

    url: str
    category: str | None = None
    scores: dict[str, float] = {}
    evidence: tuple[str, ...] = ()
    error: str | None = None
    iab: tuple[str, ...] = ()  # ids of the IAB Content Taxonomy 3.1
    flags: tuple[str, ...] = ()
    source: Literal["directory", "name"] = "name"


class Known(NamedTuple):
    """An entry of the directory."""

    host: str
    category: str


class Finding(NamedTuple):
    """A URL's clues that say something, each with its share of the readings."""

    site: str
    said: list[tuple[ClueFields, float]]
    flags: tuple[str, ...] = ()
    known: Known | None = None
