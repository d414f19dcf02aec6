"""What the classifier concludes."""

from typing import Literal, NamedTuple

import msgspec

NO_EVIDENCE, UNSURE = "no word tells", "no category is likely enough"


class Flagged(msgspec.Struct, frozen=True, gc=False):
    """How many of a site's URLs have a flag or a sensitive topic, and the first few."""

    urls: int
    pages: tuple[str, ...]


class Verdict(msgspec.Struct, frozen=True, gc=False):
    """`category` is None when the classifier abstains, and `abstained` then says why.

    `scores` are probabilities, best first, without the negligible. `urls`, `pages` and `flagged` are a whole site's.
    """

    url: str
    category: str | None = None
    scores: dict[str, float] = {}
    evidence: tuple[str, ...] = ()
    error: str | None = None
    iab: tuple[str, ...] = ()  # ids of the IAB Content Taxonomy 3.1
    flags: tuple[str, ...] = ()
    source: Literal["directory", "name"] = "name"
    sensitive: tuple[str, ...] = ()
    reasons: dict[str, str] = {}  # for each flag and sensitive topic
    urls: int = 1
    pages: tuple[str, ...] = ()
    flagged: dict[str, Flagged] = {}
    subcategory: str | None = None
    place: str | None = None
    region: str | None = None
    abstained: str | None = None


class Known(NamedTuple):
    """An entry of a directory."""

    host: str
    category: str
    precision: float
    subcategory: str | None = None
