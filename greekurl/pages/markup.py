"""Parse HTML into a flat list of elements and texts, in time and memory that grow only with its size.

libxml2 tokenises as browsers do, but never reopens or clones an element, so no markup makes more elements than it has tags.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree
from w3lib.encoding import html_to_unicode

from greekurl.errors import InputError
from greekurl.files.text import find_encoding

LARGEST_PAGE = 10 * 2**20
DEEPEST_NESTING = 1500  # the parser looks through the open elements at each closing tag
MOST_ELEMENTS = 250_000
MOST_UNDECODABLE = 20


@dataclass(slots=True, eq=False)
class Element:
    """It holds the nodes between `start` and `end`."""

    tag: str
    attributes: Mapping[str, str]
    parent: "Element | None"
    start: int
    end: int = 0

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""


class Markup:
    """The parser's target. `nodes` has each element where it opens, each text, and None where an element closes."""

    def __init__(self) -> None:
        self.nodes: list[Element | str | None] = []
        self.by_tag: dict[str, list[Element]] = {}
        self._open: list[Element] = []
        self._pieces: list[str] = []
        self._elements = 0
        self.data = self._pieces.append

    def _flush(self) -> None:
        if self._pieces:
            self.nodes.append("".join(self._pieces))
            self._pieces.clear()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._flush()
        self._elements += 1
        if len(self._open) >= DEEPEST_NESTING:
            raise InputError(f"the page is past the nesting limit of {DEEPEST_NESTING:,} open elements")
        if self._elements > MOST_ELEMENTS:
            raise InputError(f"the page is over the limit of {MOST_ELEMENTS:,} elements")
        element = Element(tag, attributes, self._open[-1] if self._open else None, len(self.nodes))
        self.nodes.append(element)
        self._open.append(element)
        self.by_tag.setdefault(tag, []).append(element)

    def end(self, _tag: str = "") -> None:
        self._flush()
        if self._open:
            self._open.pop().end = len(self.nodes)
            self.nodes.append(None)

    def close(self) -> None:
        while self._open:
            self.end()

    def all(self, *tags: str) -> list[Element]:
        return sorted((element for tag in tags for element in self.by_tag.get(tag, ())), key=lambda element: element.start)

    def inside(self, element: Element, most: int = 60) -> Iterator[Element | str]:
        """Its first nodes."""
        return filter(None, self.nodes[element.start + 1 : min(element.end, element.start + 1 + most)])

    def text(self, element: Element, longest: int = 2000) -> str:
        return "".join([node[:longest] for node in self.inside(element) if isinstance(node, str)])[:longest]


def parse_html(content: bytes | str, encoding: str | None = None, served_as: str | None = None) -> Markup:
    """The charset is a BOM's, or else the server's (`served_as`), or the page's own, or `encoding`, or UTF-8."""
    if len(content) > LARGEST_PAGE:
        raise InputError(f"the page is over the size limit of {LARGEST_PAGE >> 20} MB")
    header, markup = f"text/html; charset={served_as}" if served_as else None, Markup()
    text = content if isinstance(content, str) else html_to_unicode(header, content, find_encoding(encoding).codec_info.name)[1]
    if text.strip():
        etree.fromstring(text.encode(errors="replace"), etree.HTMLParser(target=markup, encoding="utf-8", huge_tree=True))
    if isinstance(content, bytes) and "\ufffd" in text:
        shown = "".join([node for node in markup.nodes if isinstance(node, str)])
        if shown.count("\ufffd") > min(MOST_UNDECODABLE + len(shown) // 200, len(shown) // 10):
            raise InputError(
                "the page is binary, or is not in the encoding assumed; name one with --encoding (cp1253 for old Greek pages)"
            )
    return markup
