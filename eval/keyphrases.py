"""Keyphrases against authors' keywords, beside YAKE: `python -m eval.keyphrases DATA`."""

import gc
import re
import sys
import tarfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import trafilatura
import yake

from eval.tables import print_table
from greekurl import InputError, phrases, search_keys
from greekurl.engine.engine import default_engine
from greekurl.evaluation.intervals import Means
from greekurl.pages.document import meta, read_page
from greekurl.pages.keyphrases import Rater
from greekurl.pages.markup import parse_html
from greekurl.pages.tokens import tokens_of
from greekurl.pages.weights import EXTENDED
from greekurl.text.letters import fold

_HIDDEN = re.compile(r"""<meta[^>]+(?:name|property|itemprop)=["']?[\w:.-]*(?:keyword|tag)[^>]*>""", re.IGNORECASE)
_CONSENT = re.compile(
    "cookie|consent|identifier|ip address|vendor|partner|privacy|advertis|device|browsing|συγκαταθ|απορρητ|δεδομεν|διαφημισ"
)
_LITTLE = set("the and for και για από του της των τον την στο στη στην στον στα στις στους".split())
ROUNDS = 5
MASTHEAD_SHARE = 0.2  # text on this share of a site's pages is its furniture


def labelled_pages(data: Path, name: str = "html-en") -> list[tuple[str, list[str]]]:
    """Each page without its keyword tags, and what they said."""
    texts = (path.read_text(encoding="utf-8") for path in sorted((data / name).glob("*.html")))
    return [(_HIDDEN.sub("", text), meta(parse_html(text), "keywords", "news_keywords", "article:tag")) for text in texts]


def _words(texts: Iterable[str]) -> set[str]:
    """Greek words are cut to their stems."""
    words = set(re.findall(r"\w{3,}", " ".join(texts).lower())) - _LITTLE
    return {word.removesuffix("s") if word.isascii() else re.sub("[αεηιουω]*[σν]?$", "", fold(word))[:7] for word in words}


def overlap(wanted: list[str], found: list[str]) -> float:
    """F1 between the words of the author's keywords and of the first nine phrases."""
    first, second = _words(wanted), _words(found[:9])
    return 2 * len(first & second) / (len(first) + len(second))


def ours(html: str, published: bool = False) -> list[str]:
    return [phrase.text for phrase in phrases(html=html, published=published).phrases]


def without_tags(html: str) -> list[str]:
    return [
        phrase.text
        for phrase in Rater(default_engine(), replace(EXTENDED, tag_word=1)).of_page(read_page(parse_html(html))).phrases
    ]


def compare(data: Path, folder: str, language: str) -> None:
    peer = yake.KeywordExtractor(lan=language, n=2, top=9)
    methods: dict[str, Callable[[str], list[str]]] = {
        "greekurl": ours,
        "greekurl, not using links to tag pages": without_tags,
        "greekurl --published": lambda html: ours(html, True),
        "YAKE on trafilatura's text": lambda html: [text for text, _ in peer.extract_keywords(trafilatura.extract(html) or "")],
        "the title alone": lambda html: [read_page(parse_html(html)).title],
    }
    pages, table = labelled_pages(data, folder), []
    found, seconds = {}, dict.fromkeys(methods, float("inf"))
    for _, (name, method) in product(range(ROUNDS), methods.items()):
        for cached in (tokens_of, default_engine().lemmatiser.analyse):
            cached.cache_clear()  # so that no round knows these pages' words already
        method("<title>warm up</title><p>so that loading is not timed")
        gc.freeze()  # or a method pays for sweeping the others' objects
        start = time.perf_counter()
        found[name] = [method(html) for html, _ in pages]
        seconds[name] = min(seconds[name], (time.perf_counter() - start) / len(pages))
    for name, lists in found.items():
        means = Means()
        means.add([""] * len(pages), np.array([[overlap(wanted, each)] for (_, wanted), each in zip(pages, lists, strict=True)]))
        mean = means.mean(0) or {}
        table.append((name, 100 * mean["share"], f"{100 * mean['low']:.1f}–{100 * mean['high']:.1f}", 1000 * seconds[name]))
    print_table((folder, "F1", "95% interval", "ms a page"), table)


def greek_furniture(data: Path) -> None:
    with tarfile.open(data / "html-el.tar.xz") as archive:
        pages = [file.read() for member in archive if member.isfile() and (file := archive.extractfile(member))]
    blocks = [{fold(block.text.strip()) for block in read_page(parse_html(html, "cp1253")).blocks} for html in pages]
    repeated = Counter(text for texts in blocks for text in texts)
    table = []
    for published in (False, True):
        failed = led = listed = 0
        for html, texts in zip(pages, blocks, strict=True):
            furniture = {text for text in texts if repeated[text] > MASTHEAD_SHARE * len(pages) or text.startswith("e online")}
            shared, own = (" ".join(" | ".join(part).split()) for part in (furniture, texts - furniture))
            try:
                found = [fold(phrase.text) for phrase in phrases(html=html, encoding="cp1253", published=published).phrases]
            except InputError:
                failed += 1
                continue
            strays = [text in shared and text not in own for text in found]
            led, listed = led + any(strays[:1]), listed + any(strays)
        table.append(("greekurl" + " --published" * published, len(pages), failed, led, listed))
    print_table(("html-el", "pages", "failed", "led by a phrase found only in menus or mastheads", "listing one"), table)


def recipes(data: Path) -> tuple[float, float]:
    """The percentage of pages with a word of the title in their first three phrases, and of those with consent text in none."""
    with tarfile.open(data / "html-recipes.tar.xz") as archive:
        pages = [file.read() for member in archive if member.isfile() and (file := archive.extractfile(member))]
    on_title = clean = 0
    for html in pages:
        found = [phrase.text for phrase in phrases(html=html).phrases]
        title = {key for key in search_keys(read_page(parse_html(html)).title, lemmas=True) if len(key) > 3}
        on_title += bool(title & set(search_keys(" ".join(found[:3]), lemmas=True)))
        clean += not _CONSENT.search(fold(" ".join(found)))
    return 100 * on_title / len(pages), 100 * clean / len(pages)


def main(data: Path) -> None:
    compare(data, "html-business", "el")
    compare(data, "html-en", "en")
    greek_furniture(data)
    print_table(
        ("html-recipes", "% with a title word in the first three", "% with no consent text"), [("greekurl", *recipes(data))]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
