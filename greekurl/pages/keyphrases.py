"""A page's keyphrases, with the paper's two rescues for pages that say too little."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import msgspec

from greekurl.engine.engine import Engine
from greekurl.errors import FetchError, InputError, UrlError
from greekurl.pages.choosing import averaged, choose, confidence
from greekurl.pages.document import Page
from greekurl.pages.headwords import dictionary_form
from greekurl.pages.links import Link, page_links
from greekurl.pages.rating import Rating, rate
from greekurl.pages.sources import Loaded, Loader
from greekurl.pages.tokens import tokens_of
from greekurl.pages.weights import EXTENDED, Weights
from greekurl.pages.wording import Wording
from greekurl.text.letters import fold

USUAL_TOP = 9
LOW_CONFIDENCE = 0.3  # below this, the site's "about" page is tried
NEWEST_SNAPSHOT_SHARE = 0.3
MOST_LINKS = 500  # searched for an "about" page
_ABOUT = re.compile(
    r"about(?: us| the \w+)?|who we are|our (?:story|company)|(?:company )?profile|σχετικα(?: με(?: εμασ| το site)?)?"
    r"|ποιοι ειμαστε|(?:λιγα λογια )?για [εμ]+ασ|η εταιρε?ια(?: μασ)?|(?:εταιρικο )?προφιλ|ταυτοτητα"
)


class Keyphrase(msgspec.Struct, frozen=True):
    text: str
    score: float


class PagePhrases(msgspec.Struct, frozen=True, omit_defaults=True):
    """`about` is the page that was rated too, if this one said too little."""

    source: str
    phrases: tuple[Keyphrase, ...]
    confidence: float
    about: str | None = None


def _url_words(engine: Engine, url: str) -> set[str]:
    try:
        return {fold(word.lemma) for word in engine.extract(url).words if word.part != "host"}
    except UrlError:
        return set()


def _firm(title: str, url: str) -> str:
    """The words of a title that the host's name has, where they are not Greek. Greek ones are as often the trade."""
    name = url.partition("//")[2].partition("/")[0].replace("-", "")
    return " ".join(word for word in re.findall("[A-Za-z]{3,}", title) if word.lower() in name)


def _is_about(engine: Engine, link: Link) -> bool:
    if _ABOUT.fullmatch(" ".join(re.findall(r"\w+", fold(link.anchor)))):
        return True
    name = link.url.partition("?")[0].rstrip("/").rpartition("/")[2]
    with suppress(UrlError):
        return bool(_ABOUT.fullmatch(" ".join(fold(word.text) for word in engine.extract("/" + name).words)))
    return False


class Rater:
    def __init__(self, engine: Engine, weights: Weights = EXTENDED, top: int | None = None, use_url: bool = True) -> None:
        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        self._engine, self._tokens = engine, tokens_of(engine.lemmatiser, weights)
        self._weights, self._top, self._use_url = weights, top, use_url and weights.extended

    def _rate(self, page: Page, address: str) -> Rating:
        url = address if address.startswith("http") else page.canonical
        tokens, weights = self._tokens, self._weights
        evidence = (
            (_url_words(self._engine, url) if self._use_url else set(), weights.url_word),
            (tokens.keys(page.tags), weights.tag_word),
            (tokens.keys(page.headlines), weights.title_word),
            (tokens.keys([page.site_name or _firm(page.title, url)]), weights.site_word),
        )
        factors: dict[str, float] = {}
        for words, factor in evidence:
            factors |= {word: factors.get(word, 1) * factor for word in words}
        return rate(Wording(page.blocks, tokens, weights), weights, factors, tokens.never_alone)

    def _best(self, source: str, rating: Rating, page: Page) -> PagePhrases:
        chosen = choose(
            rating,
            self._top or USUAL_TOP,
            self._weights.extended,
            0 if self._top else self._weights.least_share,
            self._weights.fewest,
        )
        if self._weights.extended:
            chosen = [
                msgspec.structs.replace(phrase, text=dictionary_form(self._engine.lemmatiser, phrase.text)) for phrase in chosen
            ]
        keys = partial(self._tokens.keys, only_significant=True)
        titles = keys([page.title, *page.headlines]) if self._weights.extended else None
        on_title = sum(bool(titles & keys([phrase.text])) for phrase in chosen) if titles else None
        return PagePhrases(
            source, tuple(Keyphrase(p.text, round(p.score, 2)) for p in chosen), confidence(chosen, rating.prose_size, on_title)
        )

    def of_page(self, page: Page, source: str = "", address: str = "") -> PagePhrases:
        return self._best(source, self._rate(page, address), page)

    def of_source(self, loader: Loader, source: str | Path, rescue: bool = True) -> PagePhrases:
        loaded = loader.typed(source)
        found = self.of_page(loaded.page, str(source), loaded.address)
        about = _about_page(self._engine, loader, loaded) if rescue and found.confidence < LOW_CONFIDENCE else None
        if about is not None:
            both = self.of_page(Page(blocks=about.page.blocks + loaded.page.blocks), str(source))
            if both.confidence > found.confidence:
                return msgspec.structs.replace(both, about=about.address)
        return found

    def of_snapshots(self, loader: Loader, sources: Sequence[str | Path]) -> PagePhrases:
        ratings = (self._rate(loaded.page, loaded.address) for loaded in map(loader.typed, sources))
        return self._best(str(sources[-1]), averaged(ratings, NEWEST_SNAPSHOT_SHARE), Page())


def _about_page(engine: Engine, loader: Loader, loaded: Loaded) -> Loaded | None:
    site = "/".join(loaded.address.split("/")[:3]) + "/"
    for link in islice(page_links(loaded.tree, loaded.address), MOST_LINKS):
        if link.url.startswith(site) and link.url != loaded.address and _is_about(engine, link):
            with suppress(FetchError, InputError):
                return loader.linked(loaded.address, link.url)
            break
    return None
