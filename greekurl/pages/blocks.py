"""A page's text as blocks, each knowing its emphasis."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Literal

from greekurl.pages.markup import Element, Markup
from greekurl.text.letters import clean_text

Role = Literal["body", "title", "keywords", "description", "alt"]

# What each tag adds to the weight of the words inside it. Plain text weighs 1, and nested tags add up.
EMPHASIS = {"h1": 4.0, "h2": 2.0, "h3": 1.5, "h4": 1.0, "h5": 0.5, "h6": 0.5, "b": 1.0, "strong": 1.0, "big": 1.0, "mark": 1.0}
EMPHASIS |= {"em": 0.5, "i": 0.5, "u": 0.5, "dfn": 1.0, "cite": 0.5, "caption": 0.5, "th": 0.5, "dt": 0.5, "small": -0.3}
FONT_STEP = 0.5  # for each size of <font> above the usual 3
LEAST_EMPHASIS, MOST_EMPHASIS = 0.5, 8.0
INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s "
    "samp small span strike strong sub sup time tt u var wbr".split()
)
UNREAD = frozenset("title script style noscript template svg math iframe object canvas select textarea noembed noframes".split())
_FOR_READERS = re.compile("sr-only|visually-?hidden|screen-reader")
MOST_CHARACTERS = 400_000  # of a page's text; the rest is not read
BLOCK_SIZE = 25  # what each block counts for besides its text


@dataclass(slots=True)
class Block:
    role: Role
    runs: list[tuple[str, float]] = field(default_factory=list)  # text, emphasis
    furniture: bool = False  # it is not the page's main content
    linked: int = 0  # characters inside links
    hidden: bool = False  # it is not even the page's: a dialog, or text in another language

    @property
    def text(self) -> str:
        return self.runs[0][0] if len(self.runs) == 1 else "".join([text for text, _ in self.runs])


def _emphasis(element: Element) -> float:
    if element.tag == "font" and (size := re.fullmatch(r"([+-]?)(\d)", element.get("size"))):
        return FONT_STEP * (int(size[0]) if size[1] else int(size[2]) - 3)
    return EMPHASIS.get(element.tag, 0)


class Body:
    def __init__(self, markup: Markup) -> None:
        self.blocks: list[Block] = []
        self._starts: list[int] = []  # the node at which each block begins
        self._ends: list[int] = []
        settings, block, at, room = [(1.0, False, False)], None, 0, MOST_CHARACTERS  # emphasis, in a link, is inline
        # Text for screen readers stands beside its visible twin, which is hidden from them.
        doubled = {span.parent for span in markup.by_tag.get("span", ()) if _FOR_READERS.search(span.get("class"))}
        while at < len(markup.nodes) and room > 0:
            node, (emphasis, in_link, is_inline) = markup.nodes[at], settings[-1]
            if node is None:
                settings.pop()
                block = block if is_inline else None
            elif isinstance(node, str):
                if block or not node.isspace():
                    room -= 0 if block else BLOCK_SIZE
                    block = block or self._begin(Block("body"), at)
                    block.runs.append((clean_text(node[:room]), min(max(emphasis, LEAST_EMPHASIS), MOST_EMPHASIS)))
                    block.linked, room = block.linked + len(node) * in_link, room - len(node.strip()) - 1
                    self._ends[-1] = self._ends[-1] if node.isspace() else at
            elif node.tag in UNREAD or (node.parent in doubled and node.get("aria-hidden") == "true"):
                at = node.end
            else:
                block = block if node.tag in INLINE else None
                settings.append(
                    (emphasis + _emphasis(node), in_link or (node.tag == "a" and "href" in node.attributes), node.tag in INLINE)
                )
                if node.tag == "img" and (alt := node.get("alt")[:room]):
                    self._begin(Block("alt", [(clean_text(alt), 1.0)], linked=len(alt) * in_link), at)
                    room -= len(alt) + BLOCK_SIZE
            at += 1

    def _begin(self, block: Block, at: int) -> Block:
        self.blocks.append(block)
        self._starts.append(at)
        self._ends.append(at)
        return block

    def span(self, element: Element) -> range:
        """The blocks that lie wholly inside an element."""
        first = bisect_left(self._starts, element.start)
        return range(first, max(first, bisect_left(self._ends, element.end)))
