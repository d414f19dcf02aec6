"""Two models, each built without half of the training material, and the cases that each has not seen.

A word's frequency comes from the same titles that the weights are fitted on. Weights fitted on a model that had seen their cases
would trust it too much. Pages are parted by site. The first fold has no supermarket text at all, as for an unseen kind of shop.
"""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from greekurl.building.counting import sentences
from greekurl.building.model_folder import write_model_folder
from greekurl.building.rules import read_rules
from greekurl.building.tables import Tables
from greekurl.model import layout
from greekurl.model.model import Model
from greekurl.text.letters import fold
from lexicon.builders import sources, written
from lexicon.builders.general import read_general
from lexicon.builders.hosts import located
from lexicon.builders.rebuild import Builder, Material, all_material
from lexicon.fitting.cases import Case
from lexicon.fitting.synthetic import Maker
from lexicon.labelled import Host

KEPT = sources.PROJECT / "build" / "folds"
COINED_FILE, COINED, SHORTEST_COINED, RARE = "coined.txt", 320, 9, (15.5, 19.0)
OTHER_LANGUAGES = ("en", "en", "en", "de", "es", "it", "fr", "pl", "tr", "id", "ro", "fi")


class Fold(NamedTuple):
    folder: Path
    cases: list[Case]
    foreign: list[str]  # URLs that are not Greek, under a suffix that does not say so


def _fold_of(host: Host) -> int:
    """A fold's model lacks a fifth of the hosts, so that it knows nearly as many of their words as the shipped one."""
    return zlib.crc32(host.url.encode()) % 5


def halves(material: Material, number: int) -> tuple[Material, Material]:
    """What a fold's model sees, and what it does not."""
    sizes, sides, totals = Counter(urlsplit(row["url"]).netloc for row in material.pages), {}, [0, 0]
    for site, size in sorted(sizes.items(), key=lambda item: (-item[1], item[0])):
        sides[site] = totals.index(min(totals))
        totals[sides[site]] += size
    seen, unseen = (
        Material(
            [row for row in material.pages if sides[urlsplit(row["url"]).netloc] == side],
            material.products[side::2],
            [theme._replace(phrases=theme.phrases[side::2], brands=theme.brands[side::2]) for theme in material.themes],
            material.english[side::2],
            material.foreign_hosts[side::2],
            material.books[side::2],
            [host for host in material.hosts if (_fold_of(host) != number) == (side == number)],
        )
        for side in (number, 1 - number)
    )
    return (seen if number else seen._replace(products=[])), unseen


def _quantities(url: str) -> list[tuple[int, int, str]]:
    """The sets leave these unlabelled."""
    return [(*match.span(), match[0]) for match in re.finditer(r"(?<=-)\d+(?:gr?|ml|lt|kg|cm)(?=-|$)", url)]


def _real_cases(data: Path, model: Model, seen: Material, unseen: Material, pick: random.Random) -> Iterator[Case]:
    urls, titles = {row["url"] for row in unseen.pages}, set(unseen.products) - set(seen.products)
    yield from (Case("pages", row["url"], row["gold"]) for row in unseen.pages)
    shops = [row for row in sources.rows(data, "shops.train") if row["title"] in titles]
    yield from (
        Case("shops", row["url"], [*row["gold"], *_quantities(row["url"])]) for row in pick.sample(shops, min(1200, len(shops)))
    )
    yield from (Case("books", row["url"], row["gold"]) for row in pick.sample(list(unseen.books), 1500))
    hosts = [("glued", row["url"], row["reading"]) for row in sources.rows(data, "glued.train") if row["from"] in urls]
    hosts += [("english", row["url"], row["reading"]) for row in pick.sample(list(unseen.english), 4000)]
    for host in filter(attrgetter("reading"), unseen.hosts):
        has_greek = any(len(word) > 1 and not any(map(str.isascii, word.split("|"))) for word in host.reading.split())
        is_plain = all(model.lexicon.with_letters(word.split("|")[0].lower()) and len(word) > 2 for word in host.reading.split())
        hosts.append(("greek hosts" if has_greek else "english hosts" if is_plain else "latin hosts", host.url, host.reading))
    for kind, url, reading in hosts:
        if gold := located(model.spelling, url.partition(".")[0], reading.split()):
            yield Case(kind, url, gold)


def _made_cases(data: Path, model: Model, unseen: Material, number: int) -> Iterator[Case]:
    maker = Maker(model, number)
    pick, titles = maker.pick, list(sentences(row["title"] for row in unseen.pages))
    phrases = []
    for theme in unseen.themes:
        own = list(sentences(theme.phrases))
        phrases += own
        for phrase in pick.sample(own, len(own) * 2 // 3):
            brand = [pick.choice(theme.brands)] if theme.brands and pick.random() < 0.3 else []
            more = pick.choice(own) if pick.random() < 0.6 else []
            yield maker.slug([*brand, *phrase, *more] if pick.random() < 0.5 else [*phrase, *more, *brand])
    nouns = [word for phrase in phrases for word in phrase if re.fullmatch("[α-ωά-ώ]{3,}[^αεηιουω][αιο]", word)]
    # In capitals, so that any accent is right.
    small = [fold(noun[:-1] + "ακι").upper() for noun in pick.sample(nouns, 60)]
    coined = [fold(word).upper() for word in (model.folder / COINED_FILE).read_text("utf-8").split()]
    for words in (coined, small):
        for word in words:
            yield maker.slug(pick.choice([[word], [word, *pick.choice(phrases)], [*pick.choice(phrases), word]]))
    # Institutions' slugs are full of acronyms, and of abbreviations that no list has.
    for acronym in pick.sample([word for word in written.items("acronyms.txt") if word.isalpha()], 300):
        before, after = pick.sample(phrases, 2)
        yield maker.slug([*before, acronym, *after[: pick.randrange(3)]])
    short = [phrase for phrase in phrases if len(phrase) <= 3]
    yield from (
        maker.joined_slug(phrase[:5]) for phrase in pick.sample([each for each in (*phrases, *titles) if len(each) > 1], 120)
    )
    english = [
        word for row in unseen.english for word in row["reading"].split() if len(word) > 2 and word not in model.function_words
    ]
    for phrase in pick.sample(short, 250):  # a product of a foreign make
        yield maker.slug([*pick.sample(english, pick.randint(2, 4)), *phrase, *pick.sample(english, pick.randint(0, 2))])
    borrowed = [word for words in titles for word in words if word.isascii() and word.isalpha()]
    fiction = [line.partition("= ")[2] for line in sources.text_lines(data, "treebank.conllu") if line.startswith("# text =")]
    for words in (*pick.sample(list(sentences(fiction[number::2])), 600), *pick.sample(titles, 200)):
        if all(word.isascii() or model.spelling.align(word, model.spelling.written(word, 0)) for word in words):
            at = pick.randrange(8 * len(words))  # a message now and then has an English word
            yield maker.case("text", [*words[:at], *[pick.choice(borrowed)] * (at < len(words)), *words[at:]], "text", " ")


def _foreign_urls(unseen: Material, pick: random.Random) -> list[str]:
    urls = [host.partition(".")[0] + ".com" for host in pick.sample(list(unseen.foreign_hosts), 6000)]
    for language in OTHER_LANGUAGES:
        shares = {word: share for word, share in sources.frequencies(language).items() if re.fullmatch("[a-z]+", word)}
        words = pick.choices(list(shares), [share**0.8 for share in shares.values()], k=1000)
        urls += [f"example.com/{'-'.join(pick.sample(words, pick.choice((1, 2, 3, 5, 8))))}" for _ in range(120)]
    return urls


def _take_rare_words(tables: Tables, number: int) -> list[str]:
    """Some rare nouns and adjectives leave a fold's model, to stand for the words that trades coin."""
    families = defaultdict(list)
    for word, entry in tables.greek.items():
        families[entry.lemma].append(word)
    paired = {word for pair in tables.pairs for word in pair}
    heads = (lemma for lemma in sorted(families) if len(lemma) >= SHORTEST_COINED and paired.isdisjoint(families[lemma]))
    entries = [own for own in map(tables.greek.get, heads) if own and own.traits & (layout.NOUN | layout.ADJECTIVE)]
    taken = random.Random(number).sample([entry.lemma for entry in entries if RARE[0] < entry.cost < RARE[1]], COINED)
    commonest = [min(families[lemma], key=lambda word: tables.greek[word].cost) for lemma in taken]
    for word in (word for lemma in taken for word in families[lemma]):
        del tables.greek[word]
    return commonest


def read_folds(data: Path) -> list[Fold]:
    """The models take ten minutes, so they are kept under build/folds. Delete that after changing the lexicon."""
    material, folds = all_material(data), []
    if not all((KEPT / str(number) / COINED_FILE).exists() for number in range(2)):
        rules = read_rules(sources.PROJECT / "rules")
        builder = Builder(data, rules, read_general(data))
        for number in range(2):
            tables = builder.tables(halves(material, number)[0])
            coined = _take_rare_words(tables, number)
            write_model_folder(tables, rules, (), KEPT / str(number))
            (KEPT / str(number) / COINED_FILE).write_text("\n".join(coined), encoding="utf-8")
    for number in range(2):
        model, (seen, unseen), pick = Model(KEPT / str(number)), halves(material, number), random.Random(number)
        cases: Sequence[Case] = [*_real_cases(data, model, seen, unseen, pick), *_made_cases(data, model, unseen, number)]
        folds.append(Fold(model.folder, list(cases), _foreign_urls(unseen, pick)))
    return folds
