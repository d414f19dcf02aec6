"""The entries of one sitemap, sitemap index, RSS feed or Atom feed. No XML entity is expanded."""

import html
import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import webencodings
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from greekurl.errors import InputError

XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*<(?:\?xml|urlset|sitemapindex|rss|feed|rdf:|!--|!DOCTYPE|html)", re.IGNORECASE)
ENTRY_OF_ROOT = {"urlset": "url", "sitemapindex": "sitemap", "rss": "item", "RDF": "item", "feed": "entry"}
_BARE_AMPERSAND = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)", re.DOTALL
)


class Listed(NamedTuple):
    is_sitemap: bool
    fields: dict[str, str]


def is_xml(start: bytes) -> bool:
    return XML_START.match(start[:512].replace(b"\0", b"")) is not None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _fields(entry: Element) -> dict[str, str]:
    """An image's or video's own `loc` and `title` lie deeper, and are left out."""
    children = [each for child in entry for each in (child if _name(child) == "news" else [child])]
    texts = {_name(child): "".join(child.itertext()).strip() for child in reversed(children)}
    links = [child for child in children if _name(child) == "link" and child.get("rel", "alternate") == "alternate"]
    addresses = (texts.get("loc"), *((link.text or "").strip() or link.get("href") for link in links), texts.get("guid"))
    tags = [child.get("term") or child.text or "" for child in children if _name(child) in ("category", "keywords")]
    return {
        "url": next(filter(None, addresses), ""),
        "title": html.unescape(texts.get("title", "")),
        "keywords": ", ".join(tags),
        "lastmod": texts.get("lastmod") or texts.get("updated") or texts.get("pubDate", ""),
    }


class _Growing(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        # Large reads, because the parser rescans an unfinished token at each one.
        return super().read(max(size or 0, self.tell() // 8))


def listed_in(content: bytes, name: str) -> Iterator[Listed]:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        content = re.sub(r"^\s*<\?xml.*?\?>", "", webencodings.decode(content, "utf-8")[0]).encode()
    content = _BARE_AMPERSAND.sub(lambda match: match[1] or b"&amp;", content.removeprefix(b"\xef\xbb\xbf").lstrip())
    path: list[Element] = []
    try:
        for event, element in iterparse(_Growing(content), events=("start", "end")):
            if event == "start":
                path.append(element)
                if _name(path[0]) not in ENTRY_OF_ROOT:
                    raise InputError(f"{name} is XML with the root <{_name(element)}>, not a sitemap or a feed")
            elif path.pop() is element and 0 < len(path) <= 2 and _name(element) == ENTRY_OF_ROOT[_name(path[0])]:
                if len(path) == 2 and _name(path[-1]) != "channel":
                    continue
                yield Listed(_name(element) == "sitemap", _fields(element))
                path[-1].clear()
    except DefusedXmlException as error:
        raise InputError(f"{name} declares XML entities, which are not expanded") from error
    except (ParseError, LookupError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{name} is not a well-formed sitemap or feed: {error}") from error
