"""What the classifier finds in a URL, and what it concludes."""

from typing import Literal, NamedTuple

import msgspec

Vector = bytes  # a double for each category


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
    """What a URL's words add to each category's score."""

    site: str
    in_host: dict[str, Vector]
    elsewhere: dict[str, Vector]
    flags: tuple[str, ...] = ()
    known: Known | None = None
