"""Parse HTML into a flat list of elements and texts, in time and memory that grow only with its size.

The parser, Lexbor, follows the HTML5 standard. That reopens unclosed elements, so a page is first checked for size.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from greekurl.errors import InputError
from greekurl.files.text import find_encoding
from greekurl.text.letters import encodable

LARGEST_PAGE = 10 * 2**20
DEEPEST_NESTING = 1500  # the parser looks through the open elements at each closing tag
MOST_ELEMENTS = 250_000
FEW_TAGS, MOST_COPIES = 20_000, 500_000  # under these, a page parses quickly however it is nested
MOST_UNDECODABLE = 20
_FORMATTING = "b big code em font i nobr s small strike strong tt u".split()
_FORMATTING_TAG = re.compile(rf"<(/?)({'|'.join(_FORMATTING)})([\s/>])", re.IGNORECASE)
_NEVER_NESTED = frozenset(
    """a area base br col embed frame hr img input link meta param source track wbr p li dd dt option td th tr tbody
    html head body path circle rect line polygon polyline use stop ellipse""".split()
)
_TAG = re.compile(
    r"""<(?:!--.*?(?:-->|\Z)|(script|style|textarea|title)\b.*?(?:</\1|\Z)|(/?)([a-z][^\s/>]*+)(?:=\s*"[^"]*+"|[^>])*+)""",
    re.I | re.S,
)


class Element:
    """It holds the nodes between `start` and `end`."""

    __slots__ = ("_attributes", "_node", "end", "parent", "start", "tag")

    def __init__(self, tag: str, node: LexborNode, parent: "Element | None", start: int) -> None:
        self.tag, self._node, self.parent, self.start, self.end = tag, node, parent, start, 0
        self._attributes: Mapping[str, str | None] | None = None

    @property
    def attributes(self) -> Mapping[str, str | None]:
        if self._attributes is None:
            self._attributes = self._node.attributes
        return self._attributes

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""


def _check_size(depth: int, elements: int) -> None:
    if depth > DEEPEST_NESTING:
        raise InputError(f"the page is past the nesting limit of {DEEPEST_NESTING:,} open elements")
    if elements > MOST_ELEMENTS:
        raise InputError(f"the page is over the limit of {MOST_ELEMENTS:,} elements")


def _safe_to_parse(text: str) -> str:
    """Each block may get a copy of every formatting element that is still open. If that could be many, they become spans."""
    tags, unclosed = text.count("<"), Counter[str]()
    for closes, name, _ in _FORMATTING_TAG.findall(text) if tags * tags > MOST_COPIES else ():
        unclosed[name.lower()] = max(unclosed[name.lower()] + (-1 if closes else 1), 0)
        if unclosed.total() * tags > MOST_COPIES:
            text = _FORMATTING_TAG.sub(r"<\1span\3", text)
            break
    depth, elements, opened = 0, 0, Counter[str]()
    for _, closes, name in _TAG.findall(text) if tags > FEW_TAGS else ():
        name, elements = name.lower(), elements + (not closes)
        if name and name not in _NEVER_NESTED and (not closes or opened[name]):
            step = -1 if closes else 1
            opened[name], depth = opened[name] + step, depth + step
        _check_size(depth, elements)
    return text


class Markup:
    """`nodes` has each element where it opens, each text, and None where an element closes. A drawing's parts are left out."""

    def __init__(self, text: str) -> None:
        self.nodes: list[Element | str | None] = []
        self.by_tag: dict[str, list[Element]] = {}
        nodes, parent, later = self.nodes, None, list[LexborNode | None]()
        node = LexborHTMLParser(_safe_to_parse(text)).root
        while node is not None or parent is not None:
            if node is None and parent is not None:
                parent.end = len(nodes)
                nodes.append(None)
                parent, node = parent.parent, later.pop()
            elif node is not None and (tag := node.tag or "-")[0] != "-":
                parent = Element(tag, node, parent, len(nodes))
                nodes.append(parent)
                self.by_tag.setdefault(tag, []).append(parent)
                later.append(node.next)
                if len(later) > DEEPEST_NESTING or len(nodes) > 3 * MOST_ELEMENTS:
                    _check_size(len(later), len(nodes))
                node = node.first_child if tag != "svg" else None
            elif node is not None:
                nodes += [node.text_content or ""] if tag == "-text" else []
                node = node.next

    def all(self, *tags: str) -> list[Element]:
        return sorted((element for tag in tags for element in self.by_tag.get(tag, ())), key=lambda element: element.start)

    def inside(self, element: Element, most: int = 60) -> Iterator[Element | str]:
        """Its first nodes."""
        return filter(None, self.nodes[element.start + 1 : min(element.end, element.start + 1 + most)])

    def text(self, element: Element, longest: int = 2000) -> str:
        return "".join([node[:longest] for node in self.inside(element) if isinstance(node, str)])[:longest]


def _decoded(content: bytes, encoding: str | None, served_as: str | None) -> str:
    charset = served_as or html_body_declared_encoding(content) or encoding or "utf-8"
    return html_to_unicode(f"text/html; charset={charset}", content)[1]


def parse_html(content: bytes | str, encoding: str | None = None, served_as: str | None = None) -> Markup:
    """The charset is a BOM's, or else the server's (`served_as`), or the page's own, or `encoding`, or UTF-8."""
    if len(content) > LARGEST_PAGE:
        raise InputError(f"the page is over the size limit of {LARGEST_PAGE >> 20} MB")
    text = content if isinstance(content, str) else _decoded(content, encoding and find_encoding(encoding).name, served_as)
    markup = Markup(encodable(text))
    if isinstance(content, bytes) and "\ufffd" in text:
        shown = "".join([node for node in markup.nodes if isinstance(node, str)])
        if shown.count("\ufffd") > min(MOST_UNDECODABLE + len(shown) // 200, len(shown) // 10):
            raise InputError(
                "the page is binary, or is not in the encoding assumed; name one with --encoding (cp1253 for old Greek pages)"
            )
    return markup
