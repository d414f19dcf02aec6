"""A page's links, each with its anchor and the text around it."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser

from greekurl.pages.document import UNREAD, attribute
from greekurl.text.letters import clean_text

CONTEXT_NODES = 5  # on either side, in document order
LONGEST_TEXT = 300  # of an anchor, or of one node of its context


class Link(NamedTuple):
    url: str
    anchor: str
    context: str


def resolved(base: str, reference: str) -> str:
    """An absolute URL without its fragment, or "" if the reference is malformed."""
    try:
        return urldefrag(urljoin(base, reference.strip())).url
    except ValueError:
        return ""


def page_links(tree: LexborHTMLParser, url: str) -> Iterator[Link]:
    base = resolved(url, "".join(attribute(tree, "base[href]", "href")[:1])) or url
    texts: list[str] = []  # one for each element and each text that is not blank
    found = []
    for node in tree.root.traverse(include_text=True) if tree.root else ():
        if node.is_element_node:
            target = node.attrs.get("src" if node.tag == "frame" else "href") if node.tag in ("a", "area", "frame") else None
            if target:
                labels = (node.text(), node.attrs.get("alt"), *(image.attrs.get("alt") for image in node.css("img")))
                found.append((len(texts), resolved(base, target), " ".join(filter(None, labels))[:LONGEST_TEXT]))
            texts.append("")
        elif (text := (node.text_content or "").strip()) and node.parent and node.parent.tag not in UNREAD:
            texts.append(text[:LONGEST_TEXT])
    for at, target, anchor in found:
        if target:
            yield Link(
                target,
                clean_text(anchor),
                clean_text(" . ".join(filter(None, texts[max(0, at - CONTEXT_NODES) : at + CONTEXT_NODES + 1]))),
            )
