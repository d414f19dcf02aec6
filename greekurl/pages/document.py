"""A page as blocks of text, each knowing its emphasis and whether it is the page's furniture."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from greekurl.text.letters import clean_text

Role = Literal["body", "title", "keywords", "description", "alt"]

# What each tag adds to the weight of the words inside it. Plain text weighs 1, and nested tags add up.
EMPHASIS = {"h1": 4.0, "h2": 2.0, "h3": 1.5, "h4": 1.0, "h5": 0.5, "h6": 0.5, "b": 1.0, "strong": 1.0, "big": 1.0, "mark": 1.0}
EMPHASIS |= {"em": 0.5, "i": 0.5, "u": 0.5, "dfn": 1.0, "cite": 0.5, "caption": 0.5, "th": 0.5, "dt": 0.5, "small": -0.3}
FONT_STEP = 0.5  # for each size of <font> above the usual 3
LEAST_EMPHASIS, MOST_EMPHASIS = 0.5, 8.0
INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span strike".split()
)
INLINE |= frozenset("strong sub sup time tt u var wbr".split())
UNREAD = frozenset("head script style noscript template svg math iframe object canvas select textarea noembed noframes".split())
FURNITURE_TAGS = frozenset(("nav", "footer", "aside", "button", "label", "menu", "dialog"))
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|masthead|banner|footer|sidebar|breadcrumbs?|cookies?|consent|newsletter|subscribe|share"
    r"|sharing|social|related|recommended|trending|popular|promo|advert\w*|comments?|modal|popup|byline|contentinfo|complementary)(?![a-z])"
)
_IMPRINT = re.compile(r"©|Copyright\s+(?:\([cC]\)|\d{4})|[Rr]ights [Rr]eserved")
LONGEST_IMPRINT = 300
TAG_LINKS = "a:is([rel~=tag i], [href*='/tag/'], [href*='/tags/'], [href*='/topic/'], [href*='/topics/'])"
MOST_TAGS = 100
LARGEST_FURNITURE = 0.5  # of the page's text: a wrapper named "has-sidebar" is not furniture


class Setting(NamedTuple):
    emphasis: float = 1.0
    in_link: bool = False
    in_furniture: bool = False


@dataclass
class Block:
    role: Role
    runs: list[tuple[str, float]] = field(default_factory=list)  # text, emphasis
    furniture: bool = False
    linked: int = 0  # characters inside links

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)


@dataclass
class Page:
    title: str = ""
    keywords: str = ""
    description: str = ""
    canonical: str = ""
    frames: list[str] = field(default_factory=list)
    site_name: str = ""
    tags: list[str] = field(default_factory=list)  # the text of its links to tag pages
    blocks: list[Block] = field(default_factory=list)

    def lines(self) -> list[str]:
        """The title, and each block of running text that is neither furniture nor mostly links."""
        kept = (
            b for b in self.blocks if b.role == "title" or (b.role == "body" and not b.furniture and 2 * b.linked <= len(b.text))
        )
        return [" ".join(block.text.split()) for block in kept]


def attribute(tree: LexborHTMLParser, selector: str, name: str = "content") -> list[str]:
    return [clean_text(" ".join(value.split())) for node in tree.css(selector) if (value := node.attrs.get(name))]


class _Walk:
    def __init__(self, root: LexborNode) -> None:
        self.blocks: list[Block] = []
        self._open = Block("body")
        self._largest_furniture = LARGEST_FURNITURE * len(root.text(strip=True))
        stack: list[tuple[LexborNode | None, Setting]] = [(root, Setting())]
        while stack:
            node, setting = stack.pop()
            if node is None:
                self._close()
            elif node.is_text_node:
                self._add_text(node.text_content or "", setting)
            elif node.is_element_node and (tag := node.tag or "") not in UNREAD:
                inner = self._inside(node, tag, setting)
                if tag not in INLINE:
                    self._close()
                    stack.append((None, setting))
                if tag == "img" and (alt := node.attrs.get("alt")):
                    self.blocks.append(Block("alt", [(clean_text(alt), 1.0)], inner.in_furniture, len(alt) * inner.in_link))
                stack += [(child, inner) for child in reversed(list(node.iter(include_text=True)))]
        self._close()

    def _inside(self, node: LexborNode, tag: str, setting: Setting) -> Setting:
        emphasis, in_link, in_furniture = setting
        attributes = node.attributes
        emphasis += EMPHASIS.get(tag, 0)
        if tag == "font" and (size := re.fullmatch(r"([+-]?)(\d)", attributes.get("size") or "")):
            emphasis += FONT_STEP * (int(size[0]) if size[1] else int(size[2]) - 3)
        if not in_furniture and tag not in ("html", "body", "main", "article"):
            names = f"{attributes.get('class')} {attributes.get('id')} {attributes.get('role')}".lower() if attributes else ""
            if tag in FURNITURE_TAGS or "hidden" in attributes or _FURNITURE_NAME.search(names):
                in_furniture = tag in FURNITURE_TAGS or len(node.text(strip=True)) <= self._largest_furniture
        return Setting(emphasis, in_link or (tag == "a" and "href" in attributes), in_furniture)

    def _add_text(self, text: str, setting: Setting) -> None:
        if self._open.runs or text.strip():
            self._open.furniture = setting.in_furniture and (self._open.furniture or not self._open.runs)
            self._open.runs.append((clean_text(text), min(max(setting.emphasis, LEAST_EMPHASIS), MOST_EMPHASIS)))
            self._open.linked += len(text) * setting.in_link

    def _close(self) -> None:
        if self._open.runs:
            text = self._open.text
            self._open.furniture |= len(text) <= LONGEST_IMPRINT and _IMPRINT.search(text) is not None
            self.blocks.append(self._open)
            self._open = Block("body")


def read_head(tree: LexborHTMLParser) -> Page:
    """A page without its blocks."""
    title = tree.css_first("title:not(svg title)")
    canonical = attribute(tree, "link[rel~=canonical i]", "href") + attribute(tree, "meta[property='og:url' i]")
    return Page(
        title=clean_text(" ".join(title.text().split())) if title else "",
        keywords=", ".join(attribute(tree, "meta[name=keywords i], meta[name=news_keywords i]")),
        description="".join(attribute(tree, "meta[name=description i], meta[property='og:description' i]")[:1]),
        canonical="".join(canonical[:1]),
        site_name="".join(attribute(tree, "meta[property='og:site_name' i]")[:1]),
        frames=attribute(tree, "frameset frame", "src"),
    )


def read_page(tree: LexborHTMLParser) -> Page:
    page = read_head(tree)
    heads: dict[Role, str] = {"title": page.title, "keywords": page.keywords, "description": page.description}
    page.blocks = [Block(role, [(text, 1.0)]) for role, text in heads.items() if text]
    if tree.body is not None:
        page.blocks += _Walk(tree.body).blocks
        page.tags = [clean_text(link.text()) for link in tree.css(TAG_LINKS)[:MOST_TAGS]]
    return page
