"""Migrations, queries and reused pages, made from the real URLs and titles of the `train` sets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from greekurl.building.rules import RuleFile
from greekurl.engine.engine import Engine
from greekurl.text.letters import fold
from greekurl.text.words import words_of
from lexicon.builders import sources, written
from lexicon.fitting.samples import slug_of
from lexicon.fitting.synthetic import Maker

Row = tuple[str, str]  # a URL and its title
_IN_GREEK_LETTERS = str.maketrans(
    {**dict(zip("acefgiklmnoprstvxyz", "ακεφγικλμνοπρστβξιζ", strict=True)), "b": "μπ", "d": "ντ", "u": "ου"}
)
GONE, LIVE = 0.15, 0.1


class Migration(NamedTuple):
    old: list[Row]
    new: list[Row]
    wanted: list[str | None]


class Query(NamedTuple):
    text: str
    words: frozenset[str]  # folded, that a page must have
    source: str = ""  # the page that it was made from


class Material:
    def __init__(self, data: Path, engine: Engine) -> None:
        self._maker, self._lemmatiser = Maker(engine.model, 1), engine.lemmatiser
        self.pick, rules = self._maker.pick, RuleFile(sources.PROJECT / "rules", "matching.toml")
        self._usual = [[name.strip() for name in names.split(",")] for names in rules.texts("pages").values()]
        self._asides = [phrase.strip() for phrases in rules.texts("intents").values() for phrase in phrases.split(",")]
        lines = (
            line.split("\t") for line in (sources.PROJECT / "lexicon" / "glosses.tsv").read_text(encoding="utf-8").splitlines()
        )
        self._english = {fold(word): gloss for word, gloss, *_ in lines if gloss.isalpha()}
        own = (
            {fold(row["title"]): (row["url"], row["title"]) for row in sources.rows(data, f"{name}.train")}
            for name in ("shops", "books", "pages")
        )
        self.sites = [list(rows.values()) for rows in own]
        phrases = dict.fromkeys(phrase for theme in self.pick.sample(written.businesses(), 30) for phrase in theme.phrases)
        self.sites.append([(f"https://example.gr/{self.slug(phrase)}", phrase) for phrase in phrases])
        self._forms = defaultdict[str, list[str]](list)
        for word in sorted({word.lower() for site in self.sites for _, title in site for word in words_of(title)}):
            self._forms[self._lemmatiser.analyse(word).lemma].append(word)

    def slug(self, text: str | Sequence[str]) -> str:
        return self._maker.case("", words_of(text) if isinstance(text, str) else text, "slug", "-").text

    def in_english(self, text: str) -> list[str]:
        """A translator's words are not always the glosses'."""
        analyses = [each for each in map(self._lemmatiser.analyse, words_of(text)) if not each.is_function_word]
        strays = self.pick.sample(self._common, len(analyses))
        return [
            self._english.get(each.lemma, stray) if self.pick.random() < 0.7 else stray
            for each, stray in zip(analyses, strays, strict=True)
        ]

    @cached_property
    def _common(self) -> list[str]:
        return [word for word in sources.frequencies("en") if word.isalpha() and len(word) > 3][200:3000]

    def _old_row(self, way: str, slug: str, title: str, code: int) -> Row:
        words = words_of(title)
        dropped = self.pick.randrange(1, len(words) + 1)
        shorter = words[:dropped] + words[dropped + 1 :]
        return {
            "same": (f"/shop/{slug}", ""),
            "respelled": (f"/proionta/{self.pick.randrange(100, 9999)}-{self.slug(words)}.html", ""),
            "greek": ("/" + quote("προϊόν/" + "-".join(words).lower()), title),
            "title": (f"/index.php?route=product&product_id={self.pick.randrange(99999)}", f"{title} | Το Μαγαζί"),
            "id": (f"/view.aspx?sku={code}", ""),
            "id and words": (f"/item/{self.slug(words[:2])}/{code}", ""),
            "shorter": (f"/shop/neo-{self.slug(shorter)}", "Νέο " + " ".join(shorter)),
            "english": ("/" + "-".join(self.in_english(title)) + ".html", ""),
            "locale": (f"/en/product/{slug}", title),
            "file": (f"/uploads/{slug}.{self.pick.choice(['jpg', 'pdf', 'js'])}", ""),
        }[way]

    def shortened(self, site: Sequence[Row]) -> list[Row]:
        """As small sites have them: a slug has only a few of its title's words."""
        own = (([word for word in words_of(title) if len(word) > 3] or [title], title) for _, title in site)
        return [
            (f"/{self.slug(self.pick.sample(words, min(self.pick.randint(2, 4), len(words))))}", title) for words, title in own
        ]

    def migration(self, site: Sequence[Row], size: int) -> Migration:
        pick, rows = self.pick, self.pick.sample(site, min(size, len(site)))
        ways = pick.sample(
            ["same", "respelled", "greek", "title", "id", "id and words", "shorter", "english", "locale", "file"], 4
        )
        made, has_titles, folder = Migration([], [], []), pick.random() < 0.7, pick.choice(["p", "product", "proionta"])
        has_ids = pick.random() < 0.3 or "id" in " ".join(ways).split()
        for at, (url, title) in enumerate(rows):
            slug, code, way = re.sub(r"-\d{5,}|\.html$|/", "", slug_of(url)), 40_000 + 17 * at, pick.choice(ways)
            new: str | None = f"/{folder}/{slug}" + f"/{code}" * has_ids
            if (is_gone := pick.random() < GONE) and way == "id":
                continue
            twins = [f"/en{new}"] * (way == "locale") + [f"/{pick.choice(['blog', 'tag'])}/{slug}"] * (pick.random() < 0.03)
            made.new.extend((own, title * has_titles) for own in (str(new), *twins) if not is_gone)
            if at < 400:
                old = (str(new), title) if pick.random() < LIVE else self._old_row(way, slug, title, code)
                made.old.append(old)
                made.wanted.append(
                    None if is_gone or old[0].startswith("/uploads") else f"/en{new}" if old[0].startswith("/en/") else new
                )
        for names in pick.sample(self._usual, 6):
            old_name, new_name = (self.slug(name) for name in (pick.choice([names[-1], *names[:2]]), pick.choice(names)))
            made.old.append((f"/{old_name}.html", ""))
            made.new.extend([(f"/en/{self.slug(names[-1])}", ""), (f"/{new_name}", "")][pick.random() < 0.5 :])
            made.wanted.append(made.new[-1][0])
        return made

    def _typed(self, word: str, is_alone: bool) -> str:
        """One of the ways that people type a word."""
        pick, way, at = self.pick, self.pick.random(), self.pick.randrange(1, max(len(word) - 2, 2))
        if way < 0.12 and len(word) > 5:
            word = fold(word)
            return (
                word[:at]
                + pick.choice([word[at + 1], word[at + 1] + word[at], pick.choice("αερτιοπσκλν") + word[at + 1]])
                + word[at + 2 :]
            )
        if way < 0.22:
            return pick.choice(self._forms[self._lemmatiser.analyse(word).lemma] or [word])
        if way < 0.6 and word.isascii():
            return word.translate(_IN_GREEK_LETTERS)
        if way < 0.3 or (way < 0.5 and is_alone):
            return self._english.get(self._lemmatiser.analyse(word).lemma, word)
        return self.slug([word]) if way < 0.4 else fold(word) if way < 0.7 else word

    def _query(self, url: str, title: str, others: Sequence[str]) -> Query:
        pick, words = self.pick, words_of(title.lower())
        long = [word for word in words if len(word) > 3 and word.isalpha()]
        if pick.random() < 0.3 or not long:
            tail = pick.sample(others, pick.choice([0, 0, 2, 4, 7]))  # a site's name, or a slogan
            return Query(" ".join([title, *tail]) if pick.random() < 0.7 else self.slug(words), frozenset(map(fold, words)), url)
        own = pick.sample(long, min(pick.choice([1, 2, 2, 2, 3, 3]), len(long)))
        typed, extra = [self._typed(word, len(own) == 1) for word in own], pick.random()
        if pick.random() < 0.15 and len(own[-1]) > 5:
            typed[-1] = own[-1][: max(5, len(own[-1]) - 3)]
        if extra < 0.2 and (sizes := [word for word in words if word[0].isdigit()]):
            own.append(sizes[-1])
            typed.append(sizes[-1])
        elif extra < 0.45:
            typed.append(pick.choice([pick.choice(self._asides), pick.choice(self._asides), str(pick.randrange(2020, 2030))]))
        elif extra < 0.6 and len(own) > 2:
            typed.append(pick.choice(others))
        return Query(" ".join(typed), frozenset(map(fold, own)), url)

    def queries(self, site: Sequence[Row], count: int) -> Iterator[Query]:
        """Some are of pages that the site lacks, and some are of other sites."""
        titles = [words_of(title) for other in self.sites if other[0] not in site for _, title in other]
        strange = [own for words in titles if (own := [word.lower() for word in words if len(word) > 3])]
        others = [word for words in strange[::5] for word in words]
        for url, title in self.pick.choices(site, k=count):
            yield self._query(url, title, others)
        for words in self.pick.choices(strange, k=count):
            own = words[(start := self.pick.randrange(len(words))) : start + self.pick.choice([1, 1, 2, 2, 3, 9])]
            yield Query(" ".join(own), frozenset(map(fold, own)))

    def audited(self, site: Sequence[Row]) -> tuple[list[Row], list[bool]]:
        """With whether each is the page that its slug names. Some sound slugs are translations, or have words of their own."""
        pick, rows, sound = self.pick, [], []
        for url, title in pick.sample(site, min(len(site), 2500)):
            way = pick.random()
            if way < 0.1:
                url = "https://example.gr/" + "-".join(self.in_english(title)[: pick.choice([1, 2, 3, 4])])
            elif way < 0.25:
                own, others = (
                    [word for word in words_of(text) if len(word) > 3] or [text] for text in (title, pick.choice(site)[1])
                )
                shared = pick.sample(own, min(pick.choice([0, 1, 1, 2]), len(own)))
                url = "https://example.gr/" + self.slug([*shared, *others[: pick.randint(1, 4) if shared else 1]])
            elif way < 0.55:
                title = pick.choice(pick.choice([site, *self.sites, *self.sites]))[1]
            rows.append((url, title))
            sound.append(not 0.25 <= way < 0.55)
        return rows, sound
