"""Whether a text is a URL at all."""

import re

_SCHEME = r"[a-z][a-z0-9+.-]+://"
_HOST = r"(?:[\w-]+\.)+(?P<last>[^\W\d]{2,}|xn--[\w-]+)\.?"
_URL = re.compile(rf"\s*(?:{_SCHEME}\S|(?:/\S*|{_HOST}(?:[/:?#]\S*)?|[\d.]{{7,15}}(?::\d+)?/\S*)\s*$)", re.IGNORECASE)
_LONGEST_TRIED = 300  # characters


def looks_like_url(text: str) -> bool:
    """One with a scheme, a path from the root, or a host with or without a path."""
    return _URL.match(text[:_LONGEST_TRIED]) is not None


def is_url(text: str, endings: frozenset[str]) -> bool:
    """The same, among words: `dr.oetker` is none, since a bare name must have one of `endings`, a suffix or an extension."""
    found = _URL.match(text[:_LONGEST_TRIED])
    return found is not None and (not found["last"] or found["last"].lower() in endings)


def has_scheme(text: object) -> bool:
    return isinstance(text, str) and re.match(_SCHEME, text, re.IGNORECASE) is not None
