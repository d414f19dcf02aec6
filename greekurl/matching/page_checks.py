"""What the audit makes of a page in itself, before the rest of its site is heard."""

from collections.abc import Sequence

import msgspec

from greekurl.matching.comparing import Comparer, Comparison
from greekurl.matching.findings import CONTRASTS, GARBLED
from greekurl.matching.site_pages import PageTerms, Site, SitePage
from greekurl.matching.site_rules import site_rules
from greekurl.matching.traits import NUMBERS, Describer, Traits, content_key

LONGEST_SLUG = 100  # words
LONGEST_USUAL = 5  # of the slug of a page that every site has
FEWEST_UNUSUAL = 4  # of a title that is more than such a page's name
SMALL_PRINT = ("privacy", "terms", "cookies", "shipping", "payment", "returns", "jobs")
_DISTINCTIVE = frozenset((*NUMBERS, *CONTRASTS))


class Check(msgspec.Struct, gc=False):
    found: Comparison | None = None  # if it has words and a title to compare
    is_wordless: bool = False
    subject: int | None = None  # a hash of what it shares with the pages that compete with it
    is_garbled: bool = False


class Checker:
    def __init__(self, describer: Describer, site: Site) -> None:
        self._compare, self._rules, self._boilerplate = (
            Comparer().compare,
            site_rules(),
            describer.engine.model.lists["boilerplate"],
        )
        texts = [" ".join([host.rpartition(".")[0], *sorted(names)]) for host, names in site.names.items()]
        self._names = dict(zip(site.names, describer.of_texts(texts), strict=True))

    def _words(self, terms: Sequence[Traits]) -> list[str]:
        own = (each.term for each in terms if each.is_word)
        return [term.lemma for term in own if len(term.written) > 1 and term.written not in self._boilerplate]

    def _is_usual(self, slug: Sequence[Traits], title: Sequence[Traits]) -> bool:
        """A page that every site has may have any slogan for a title, unless it is the small print, which says what it is."""
        name = self._rules.pages.get(content_key(slug)) if len(slug) <= LONGEST_USUAL else None
        return name is not None and (name not in SMALL_PRINT or len(self._words(title)) < FEWEST_UNUSUAL)

    def check(self, page: SitePage, wording: PageTerms, meta: Sequence[Traits]) -> Check:
        layout, slug, title = page.layout, wording.name[:LONGEST_SLUG], wording.title
        if layout and GARBLED.search(page.own_title):
            return Check(is_garbled=True)
        if layout is None or (not layout.name and layout.is_home) or (not layout.codes and self._is_usual(slug, title)):
            return Check()
        words = self._words(slug)
        if not words or (len(words) == 1 and layout.codes and words[0] in self._rules.kinds):
            has_subject = any(word not in self._rules.kinds for word in self._words(wording.folders))
            return Check(None, bool(layout.codes) and not has_subject)
        own = frozenset([*words, *(each.term.lemma for each in (*slug, *title) if each.kind in _DISTINCTIVE)])
        subject, slug = (
            hash((layout.locale, layout.folders, own)),
            [each for each in slug if each.term.written not in self._boilerplate],
        )
        around = [*meta, *wording.folders, *self._names[layout.address.host]]
        return Check(self._compare(slug, title, page.own_title, around) if title else None, False, subject)
