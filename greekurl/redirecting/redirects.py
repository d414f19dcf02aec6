"""What is said of one old URL."""

from typing import Literal

import msgspec

Status = Literal["sure", "review", "live", "none", "gone"]
MOST_ALTERNATIVES = 3
CHOSEN, REFUSED, GONE, HELD = (
    "chosen by the reviewer",
    "refused by the reviewer",
    "gone, says the reviewer",
    "held by the reviewer",
)
DECIDED = (CHOSEN, REFUSED, GONE, HELD)  # the reasons of a reviewer's decisions


class Successor(msgspec.Struct, frozen=True, gc=False):
    url: str
    score: float


class Redirect(msgspec.Struct, frozen=True, gc=False):
    """`score` is the probability that `new` is the old page's successor. Only a reviewer says that a page is `gone`."""

    old: str
    new: str | None
    status: Status
    score: float
    reason: str
    alternatives: tuple[Successor, ...] = ()
