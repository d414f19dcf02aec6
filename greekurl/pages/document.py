"""A page: what it says of itself, and its blocks of text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from typing import Any

import msgspec

from greekurl.pages.blocks import Block, Body, Role
from greekurl.pages.content import main_heading, mark_content
from greekurl.pages.markup import Markup
from greekurl.text.letters import clean_text

MOST_TAGS = 100
LONGEST_FACT = 2000
LARGEST_DATA = 200_000  # characters of one JSON-LD script
_TAG_LINK = re.compile("/(?:tag|topic)s?/")
_SUBJECT_TYPE = re.compile("Article|Posting|Recipe|Product|Event|Review")
_REFRESH = re.compile(r"""\s*[0-5](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)


@dataclass
class Page:
    title: str = ""
    keywords: str = ""
    description: str = ""
    canonical: str = ""
    frames: list[str] = field(default_factory=list)
    site_name: str = ""
    tags: list[str] = field(default_factory=list)  # from its links to tag pages, Open Graph and JSON-LD
    blocks: list[Block] = field(default_factory=list)
    headlines: list[str] = field(default_factory=list)  # its main heading, and those of Open Graph and JSON-LD
    robots: str = ""
    refresh: str = ""  # where it sends the reader at once

    def lines(self) -> list[str]:
        """The title, and each block of running text that is neither furniture nor mostly links."""
        kept = (
            b for b in self.blocks if b.role == "title" or (b.role == "body" and not b.furniture and 2 * b.linked <= len(b.text))
        )
        return [" ".join(block.text.split()) for block in kept]


def _plain(text: str) -> str:
    return clean_text(" ".join(text[:LONGEST_FACT].split()))


def meta(markup: Markup, *names: str) -> list[str]:
    """The contents of the meta tags with any of these names."""
    named = (
        tag
        for tag in markup.by_tag.get("meta", ())
        if (tag.get("name") or tag.get("property") or tag.get("http-equiv")).lower() in names
    )
    return [_plain(tag.get("content")) for tag in named if tag.get("content")][:MOST_TAGS]


def _subjects(markup: Markup) -> Iterator[dict[str, Any]]:
    """The articles, recipes and products that JSON-LD describes."""
    for script in [each for each in markup.by_tag.get("script", ()) if "ld+json" in each.get("type")][:20]:
        with suppress(msgspec.DecodeError, RecursionError):
            data = msgspec.json.decode(markup.text(script, LARGEST_DATA))
            items = data.get("@graph", data) if isinstance(data, dict) else data
            listed = items if isinstance(items, list) else [items]
            yield from (item for item in listed if isinstance(item, dict) and _SUBJECT_TYPE.search(str(item.get("@type"))))


def _texts(value: Any) -> list[str]:
    return [
        _plain(unescape(each)) for each in (value if isinstance(value, list) else [value])[:MOST_TAGS] if isinstance(each, str)
    ]


def read_page(markup: Markup) -> Page:
    titles = markup.all("title")
    links = [link.get("href") for link in markup.all("link") if "canonical" in link.get("rel").lower().split()]
    subject = next(_subjects(markup), {})
    tag_links = [
        link for link in markup.all("a") if _TAG_LINK.search(link.get("href")) or "tag" in link.get("rel").lower().split()
    ]
    page = Page(
        title=_plain(markup.text(titles[0])) if titles else "",
        keywords=", ".join(meta(markup, "keywords", "news_keywords"))[:LONGEST_FACT],
        description="".join(meta(markup, "description", "og:description")[:1]),
        canonical=_plain("".join([*filter(None, links), *meta(markup, "og:url")][:1])),
        site_name="".join(meta(markup, "og:site_name")[:1]),
        frames=[frame.get("src") for frame in markup.all("frame") if frame.get("src")],
        tags=[
            *(_plain(markup.text(link)) for link in tag_links[:MOST_TAGS]),
            *meta(markup, "article:tag"),
            *_texts(subject.get("keywords")),
        ],
        headlines=[*_texts(subject.get("headline") or subject.get("name"))[:1], *meta(markup, "og:title")[:1]],
        robots=",".join(meta(markup, "robots", "greekurl")),
        refresh=next((found[1].strip() for content in meta(markup, "refresh") if (found := _REFRESH.match(content))), ""),
    )
    title = " ".join([*page.headlines, page.title])
    body, heading = Body(markup), main_heading(markup, title)
    mark_content(markup, body, title, heading)
    # A title that only names the site gives way to the headline.
    stated = page.headlines[0] if page.headlines and page.headlines[0][:20] not in page.title else ""
    heads: list[tuple[Role, str]] = [
        ("title", page.title),
        ("title", stated),
        ("keywords", page.keywords),
        ("description", page.description),
    ]
    page.blocks = [*(Block(role, [(text, 1.0)]) for role, text in heads if text), *body.blocks]
    page.headlines += [_plain(markup.text(heading))] if heading else []
    return page
