"""Tell a page's main content from its furniture, its dialogs and its hidden text, by structure."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from greekurl.pages.blocks import Block, Body
from greekurl.pages.markup import Element, Markup
from greekurl.text.letters import fold
from greekurl.text.patterns import Patterns

FURNITURE_TAGS = frozenset(("nav", "footer", "aside", "button", "label", "menu"))
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|masthead|banner|footer|sidebar|breadcrumbs?|newsletter|subscribe|share|sharing|social"
    r"|related|recommended|trending|popular|promo|advert\w*|comments?|modal|popup|byline|contentinfo|complementary)(?![a-z])"
)
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_CONSENT = re.compile(
    r"cookie|consent|legitimate interest|personal data|\bvendors\b|"
    r"συγκαταθεσ|συναινεσ|εννομο συμφερον|προσωπικ\w+ δεδομεν|απορρητ"
)
_IMPRINT = re.compile(
    r"©|Copyright\s+(?:\([cC]\)|\d{4})|[Rr]ights [Rr]eserved|(?i:απαγορε[υύ]εται\s+η\s+(?:αναδημοσ|αναπαραγ|αντιγραφ))"
)
# Quicker tests of folded text, which most blocks fail.
_MAY_ASK = Patterns("cookie consent legitimate personal vendors συγκαταθεσ συναινεσ εννομο δεδομεν απορρητ".split())
_MAY_RESERVE = Patterns("© copyright reserved απαγορευεται".split())
_GREEK, _WORD = re.compile("[α-ω]"), re.compile(r"\w{3,}")
LONGEST_IMPRINT = 600
SHORTEST_PROSE = 50  # characters
LARGEST_FURNITURE = 0.5  # of the page's text: a wrapper named "has-sidebar" is not furniture
MAIN_SHARE = 0.6  # of the page's prose, which the main content holds
CONSENT_SPACING = 400  # characters for each word of consent, at most, in a notice


@lru_cache(5000)
def _is_furniture_name(names: str) -> bool:
    return _FURNITURE_NAME.search(names) is not None


def _lineage(element: Element | None) -> Iterator[Element]:
    while element:
        yield element
        element = element.parent


def main_heading(markup: Markup, title: str) -> Element | None:
    """The heading that best repeats the title; or else the first h1."""
    words, headings = set(_WORD.findall(fold(title))), [*markup.all("h1")[:20], *markup.all("h2")[:40]]
    shared = [len(words.intersection(_WORD.findall(fold(markup.text(heading, 300))))) for heading in headings]
    if headings and max(shared) >= min(2, len(words)) > 0:
        return headings[shared.index(max(shared))]
    return next(iter(markup.all("h1")), None)


def _is_unseen(element: Element) -> bool:
    attributes = element.attributes
    if (
        element.tag == "dialog"
        or "hidden" in attributes
        or "true" in (attributes.get("aria-hidden"), attributes.get("aria-modal"))
    ):
        return True
    role, style = attributes.get("role"), attributes.get("style")
    return bool((role and role.endswith("dialog")) or (style and _UNSEEN_STYLE.search(style[:500])))


class _Sums:
    def __init__(self, values: Iterable[int]) -> None:
        self._before = list(accumulate(values, initial=0))
        self.whole = self._before[-1]

    def of(self, span: range) -> int:
        return self._before[span.stop] - self._before[span.start]


def _is_prose(block: Block, size: int) -> bool:
    return block.role == "body" and size >= SHORTEST_PROSE and 2 * block.linked <= size and not (block.furniture or block.hidden)


def mark_content(markup: Markup, body: Body, title: str, heading: Element | None) -> None:
    """Set the blocks' `furniture` and `hidden`. Nothing that holds the main heading is either."""
    blocks, around = body.blocks, list(_lineage(heading))
    texts = [fold(block.text) for block in blocks]
    sizes, kept, about = _Sums(map(len, texts)), set(around), fold(title + (markup.text(heading) if heading else ""))
    is_on_consent = _CONSENT.search(about) is not None
    consent = _Sums(len(_CONSENT.findall(text)) if not is_on_consent and _MAY_ASK.occur_in(text) else 0 for text in texts)
    in_article, hidden_until, furniture_until = any(element.tag == "article" for element in around), 0, 0
    for element in (node for node in markup.nodes if isinstance(node, Element) and node.start >= hidden_until):
        span = body.span(element)
        if not span or element in kept or element.tag in ("html", "body", "main"):
            continue
        size = sizes.of(span)
        is_notice = 2 <= consent.of(span) >= size / CONSENT_SPACING and (heading is not None or size < sizes.whole)
        if is_notice or (element.attributes and _is_unseen(element) and (heading is not None or size < 0.9 * sizes.whole)):
            hidden_until = element.end
            for at in span:
                blocks[at].hidden = blocks[at].furniture = True
        elif element.start >= furniture_until:
            names = (
                f"{element.get('class')} {element.get('id')} {element.get('role')}"[:500].lower() if element.attributes else ""
            )
            is_named = element.tag != "article" and _is_furniture_name(names)
            is_teaser = element.tag == "article" and in_article
            if element.tag in FURNITURE_TAGS or ((is_named or is_teaser) and size <= LARGEST_FURNITURE * sizes.whole):
                furniture_until = element.end
                for at in span:
                    blocks[at].furniture = True
    is_greek = len(_GREEK.findall(about)) > len(about) / 4
    is_latin = (
        bool(about) and not _GREEK.search(about) and 4 * sum(len(text) for text in texts if _GREEK.search(text)) < sizes.whole
    )
    for block, text in zip(blocks, texts, strict=True):
        is_other = (is_greek and not _GREEK.search(text) and text.count(" ") >= 3) or (
            is_latin and len(_GREEK.findall(text)) > len(text) / 2
        )
        block.hidden |= is_other
        block.furniture |= is_other or (
            len(text) <= LONGEST_IMPRINT and _MAY_RESERVE.occur_in(text) and _IMPRINT.search(block.text) is not None
        )
    prose = _Sums(len(text) * _is_prose(block, len(text)) for block, text in zip(blocks, texts, strict=True))
    main = next((span for span in map(body.span, around) if prose.of(span) >= MAIN_SHARE * prose.whole > 0), range(len(blocks)))
    for block in (*blocks[: main.start], *blocks[main.stop :]):
        block.furniture = True
