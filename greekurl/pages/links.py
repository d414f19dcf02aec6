"""A page's links, each with its anchor and the text around it."""

from collections.abc import Iterator
from typing import NamedTuple

from ada_url import join_url

from greekurl.pages.blocks import UNREAD
from greekurl.pages.markup import Element, Markup
from greekurl.text.letters import clean_text

CONTEXT_NODES = 5  # on either side, in document order
LONGEST_TEXT = 300  # of an anchor, or of one node of its context


class Link(NamedTuple):
    url: str
    anchor: str
    context: str
    nofollow: bool = False


def resolved(base: str, reference: str) -> str:
    """An absolute URL without its fragment, as a browser makes it, or "" if the reference is malformed."""
    try:
        return str(join_url(base, reference)).partition("#")[0]
    except ValueError:
        return ""


def page_links(markup: Markup, url: str) -> Iterator[Link]:
    base = resolved(url, "".join([each.get("href") for each in markup.all("base") if each.get("href")][:1])) or url
    texts: list[str] = []  # one for each element and each text that is not blank
    found, unread_until = [], 0
    for at, node in enumerate(markup.nodes):
        if isinstance(node, Element):
            unread_until = max(unread_until, node.end * (node.tag in UNREAD))
            if node.tag in ("a", "area", "frame") and (target := node.get("src" if node.tag == "frame" else "href")):
                found.append((len(texts), node, target))
            texts.append("")
        elif node and at >= unread_until and (text := node.strip()):
            texts.append(text[:LONGEST_TEXT])
    for at, element, reference in found:
        if target := resolved(base, reference):
            images = (each.get("alt") for each in (element, *markup.inside(element)) if isinstance(each, Element))
            anchor = " ".join(filter(None, (markup.text(element, LONGEST_TEXT), *images)))[:LONGEST_TEXT]
            context = " . ".join(filter(None, texts[max(0, at - CONTEXT_NODES) : at + CONTEXT_NODES + 1]))
            yield Link(target, clean_text(anchor), clean_text(context), "nofollow" in element.get("rel").lower())
