"""Parse HTML, within limits."""

import re
from collections import Counter

import webencodings
from selectolax.lexbor import LexborHTMLParser

from greekurl.errors import InputError
from greekurl.files.text import find_encoding

LARGEST_PAGE = 10 * 2**20
DEEPEST_NESTING = 1000  # the parser's time grows with the square of the depth
MOST_UNDECODABLE = 20
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*)")
_NEVER_NEST = frozenset(
    "area base br col embed hr img input link meta param source track wbr frame p li dt dd tr td th tbody thead tfoot option a "
    "html head body path use circle rect line polygon polyline ellipse stop".split()
)


def _check_nesting(html: str) -> None:
    depths: Counter[str] = Counter()
    depth = 0
    for closing, name in _TAG.findall(html):
        name = name.lower()
        if name not in _NEVER_NEST and (depths[name] or not closing):
            step = -1 if closing else 1
            depths[name] += step
            depth += step
            if depth > DEEPEST_NESTING:
                raise InputError(f"the page is past the nesting limit of {DEEPEST_NESTING:,} open elements")


def _declares_charset(tree: LexborHTMLParser) -> bool:
    return tree.css_first("meta[charset], meta[http-equiv][content*=charset i]") is not None


def parse_html(content: bytes | str, encoding: str | None = None, served_as: str | None = None) -> LexborHTMLParser:
    """The charset is the server's (`served_as`), or else the page's own, or else `encoding`, or else UTF-8."""
    if len(content) > LARGEST_PAGE:
        raise InputError(f"the page is over the size limit of {LARGEST_PAGE >> 20} MB")
    _check_nesting(content if isinstance(content, str) else content.replace(b"\0", b"").decode("latin-1"))
    if isinstance(content, str):
        return LexborHTMLParser(content, scripting=True)
    served = webencodings.lookup(served_as or "")
    tree = LexborHTMLParser(content, encoding=True, scripting=True)
    if served or (encoding and not _declares_charset(tree)):
        tree = LexborHTMLParser(webencodings.decode(content, served or find_encoding(encoding))[0], scripting=True)
    text = tree.root.text() if tree.root else ""
    if text.count("\ufffd") > min(MOST_UNDECODABLE + len(text) // 200, len(text) // 10):
        raise InputError(
            "the page is binary, or is not in the encoding assumed; name one with --encoding (cp1253 for old Greek pages)"
        )
    return tree
