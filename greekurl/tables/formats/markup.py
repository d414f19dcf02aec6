"""The records of an XML file, streamed: a sitemap or its index, an RSS or Atom feed, or a shop's feed. No entity is expanded."""

import html
import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urljoin

from lxml import etree

from greekurl.errors import InputError
from greekurl.tables.columns import is_aside
from greekurl.urls.address import has_scheme

XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*<(?:[?!]|[A-Za-z][\w:.-]*(?:\s+[\w:]+=|\s*>))")
ENTRY_OF_ROOT = {"urlset": "url", "sitemapindex": "sitemap", "rss": "item", "RDF": "item", "feed": "entry"}
LARGEST_SITEMAP = 50 * 2**20  # the sitemap protocol's own limit, after unzipping
MOST_HELD = 200_000  # elements of one record, or before the first
_OF_PRODUCT = re.compile("variation|variant|combination|manufacturer|brand", re.IGNORECASE)
_OF_MEDIA = ("mrss", "itunes", "sitemap-image", "sitemap-video")  # namespaces of what is attached to a page


class Listed(NamedTuple):
    is_sitemap: bool
    fields: dict[str, str]


def is_xml(start: bytes) -> bool:
    return XML_START.match(start[:512].replace(b"\0", b"")) is not None


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _text(element: Any) -> str:
    return "".join(element.itertext()).strip()


def _address(element: Any) -> str:
    """Under any xml:base."""
    given, base = _text(element) or element.get("href", ""), element.base or ""
    return urljoin(base, given) if given and has_scheme(base) else given


def _entry(entry: Any) -> dict[str, str]:
    """The entry's own namespace comes before any other that has the same name, as Google's has for shops."""
    nested = (each for child in entry for each in (child if _name(child) == "news" else [child]))
    children = [child for child in nested if not any(media in str(child.tag) for media in _OF_MEDIA)]
    children.sort(key=lambda child: child.prefix != entry.prefix)
    texts = {_name(child): _text(child) for child in reversed(children)}
    addresses = (
        _address(child)
        for name, attribute, wanted in (("loc", "", ""), ("link", "rel", "alternate"), ("guid", "isPermaLink", "true"))
        for child in children
        if _name(child) == name and (not attribute or child.get(attribute, wanted).lower() == wanted)
    )
    tags = [child.get("term") or child.text or "" for child in children if _name(child) in ("category", "keywords")]
    own = {
        "url": next(filter(None, addresses), ""),
        "title": html.unescape(texts.get("title", "")),
        "keywords": ", ".join(tags),
        "lastmod": texts.get("lastmod") or texts.get("updated") or texts.get("pubDate", ""),
    }
    return own | {name: text for name, text in texts.items() if name not in (*own, "loc", "link", "guid", "id")}


def _record(element: Any) -> dict[str, str]:
    return {**element.attrib, **{_name(child): _text(child) for child in reversed(element) if not len(child)}}


def _holder_of_url(element: Any) -> Any:
    """The record that an element shows to be one, by holding a page's URL in its text or in an attribute."""
    if any(has_scheme(value) and not is_aside(name) and "{" not in name for name, value in element.items()) and not _text(
        element
    ):
        return element
    return element.getparent() if not len(element) and has_scheme(_text(element)) and not is_aside(_name(element)) else None


def _is_page(holder: Any, places: set[tuple[str, str]]) -> bool:
    """A product's variations have links too, and may come before its own. They are part of it, as all else inside a record is."""
    outer = ((each.tag, each.getparent().tag) for each in holder.iterancestors() if each.getparent() is not None)
    return not _OF_PRODUCT.match(_name(holder)) and places.isdisjoint(outer)


def _records(elements: Iterator[Any], stream: io.BufferedReader, name: str) -> Iterator[Listed]:
    root, held = None, 0
    places: set[tuple[str, str]] = set()  # a record's tag, and its parent's
    for element in elements:
        if root is None:
            tree = element.getroottree()
            root = _name(tree.getroot())
            if root.lower() == "html":
                raise InputError(f"{name} is a web page, not a sitemap or a feed")
            if tree.docinfo.internalDTD is not None and tree.docinfo.internalDTD.entities():
                raise InputError(f"{name} declares XML entities, which are not expanded")
        if (held := held + 1) > MOST_HELD:
            raise InputError(f"{name} is past the limit of {MOST_HELD:,} elements with no record of a URL")
        if (parent := element.getparent()) is None:
            break
        if root in ENTRY_OF_ROOT and (
            root != "feed" or "Atom" in element.getroottree().getroot().tag or _name(element) == "entry"
        ):
            is_record = _name(element) == ENTRY_OF_ROOT[root] and _name(parent) in (root, "channel")
            fields = _entry(element) if is_record else None
        else:
            if (holder := _holder_of_url(element)) is not None and holder.getparent() is not None and _is_page(holder, places):
                places.add((holder.tag, holder.getparent().tag))
            fields = _record(element) if (element.tag, parent.tag) in places else None
        if fields is not None:
            if root in ("urlset", "sitemapindex") and stream.seekable() and stream.tell() > LARGEST_SITEMAP:
                raise InputError(f"{name} is over the sitemap size limit of {LARGEST_SITEMAP >> 20} MB unzipped")
            yield Listed(root == "sitemapindex", fields)
            element.clear()
            if root in ENTRY_OF_ROOT or getattr(element.getprevious(), "tag", None) == element.tag:
                del parent[: parent.index(element)]
            held = 0
    if root not in ENTRY_OF_ROOT and not places:
        raise InputError(f"{name} is XML with the root <{root}>, and has no records with URLs")


def listed_in(stream: io.BufferedReader, name: str) -> Iterator[Listed]:
    stream.read(
        len(start := stream.peek(512)) - len(start.removeprefix(b"\xef\xbb\xbf").lstrip())
    )  # plug-ins print blank lines first
    ended = etree.iterparse(stream, resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        yield from _records((element for _, element in ended), stream, name)
    except etree.XMLSyntaxError as error:
        if "huge" in error.msg.lower():
            raise InputError(f"{name} has a text over the size limit of 10 MB, or is nested too deep") from error
        advice = "; XML must write & as &amp;" * ("entity" in error.msg.lower())
        raise InputError(f"{name} is not a well-formed sitemap or feed: {error.msg}{advice}") from error
