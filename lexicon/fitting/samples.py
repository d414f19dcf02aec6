"""The rows that the classifier is fitted on: real hosts and slugs, and others made from labelled words and written phrases."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from greekurl.building.rules import RuleFile
from greekurl.classifying.built_in import FLAGS, MARKS
from greekurl.classifying.taxonomy import category_of_label
from greekurl.engine.engine import Engine
from greekurl.text.letters import clean_text, fold
from greekurl.text.words import words_of
from lexicon import labelled
from lexicon.builders import sources, written
from lexicon.fitting.design import Sample, fold_of
from lexicon.fitting.meanings import Meaning
from lexicon.fitting.synthetic import Maker

CATEGORY = category_of_label(sources.PROJECT / "rules")
AS_PAGE = {"entertainment": "culture", "finance": "economy"}
OF_SECTION = {"sports": "sports news", "economy": "business news", "technology": "technology news", "food": "recipes"}
SECTIONS = ("culture", "economy", "food", "politics", "society", "sports", "technology", "world")
OF_PRODUCT = {"food": "grocer", "beauty": "cosmetics", "pets": "pet shop"}
TELLING_PAGES = ("products", "jobs", "shipping", "payment", "returns")  # of those that many sites have; the rest say nothing
SMALLEST_SEAT = 4000  # people, of a town that is taken for its municipality's seat
FEWEST_HOSTS = 150  # of a subcategory; made ones fill it up


def slug_of(url: str) -> str:
    """The longest path segment alone, since a site and its section names give the topic away."""
    return "/" + max(urlsplit(url).path.split("/"), key=len)


def page_labels(labels: Sequence[str], sections: Sequence[str] = ()) -> list[str]:
    """A site's labels as those of `content`, or failing them a newspaper's sections."""
    own = [AS_PAGE.get(label, label) for label in labels if CATEGORY.get(label, "news") != "news"]
    return own or [OF_SECTION.get(section, section) for section in sections if section in SECTIONS] or ["?"]


class Samples:
    def __init__(self, data: Path, engine: Engine, meanings: Sequence[Meaning]) -> None:
        self._data, self._engine, self._meanings = data, engine, list({each.word: each for each in meanings}.values())
        self._maker = Maker(engine.model, 0)
        self._pick, self._towns = self._maker.pick, [place.name for place in written.gazetteer()[:400]]
        self.hosts = [*labelled.given_hosts(data), *labelled.own_hosts()]

    def slug(self, text: str) -> str:
        folders = (self._maker.case("", words_of(clean_text(part)), "slug", "-").text for part in text.split(" / "))
        return "/" + "/".join(folders)

    def _host(self, *texts: str) -> str:
        words = [word for text in self._pick.sample(texts, len(texts)) for word in words_of(text)]
        return self._maker.case("", words, "host", self._pick.choice(["", "", "", "-"])).text + ".gr"

    def _institutions(self) -> Iterator[Sample]:
        """The registry keeps a municipality's own name for it. Other bodies join a town's to their initials."""
        pick, headword = self._pick, self._engine.lemmatiser.headword
        names = (words_of(line.split("\t")[0]) for line in sources.text_lines(self._data, "public-bodies.tsv"))
        genitives = [" ".join(words[1:3]).lower() for words in names if words[:1] == ["ΔΗΜΟΣ"] and len(words) > 1]
        settlements = (line.split("\t") for line in sources.text_lines(self._data, "settlements.tsv"))
        towns = [re.sub("(?<=ι)ον$|(?<=ο)ν$", "", name) for name, _, _, people in settlements if int(people) >= SMALLEST_SEAT]
        for name in (*(" ".join(map(headword, name.split())) for name in genitives), *towns) * 2:
            yield Sample(self._host(name), ["municipality"], 0.5, "made")
        for line in written.lines("institutions.txt"):
            label, _, shapes = line.partition(": ")
            for shape in shapes.split(", ") * 25:
                town = self._maker.case("", pick.choice(pick.choice([genitives, towns])).split()[-1:], "host", "").text
                name, dot, suffix = shape.partition(".")
                host = self._host(name.replace("@", town[: pick.choice([4, 30, 30, 30])]))
                yield Sample(host.removesuffix(".gr") + dot + suffix if dot else host, [label], 0.5 if dot else 0.12, "made")

    def _senses(self) -> Iterator[Sample]:
        for line in written.lines("senses.txt"):
            label, _, phrases = line.partition(": ")
            yield from (Sample(self.slug(phrase), [label], 1, "made") for phrase in phrases.split(", "))

    def of_sites(self) -> Iterator[Sample]:
        pick = self._pick
        for host in self.hosts:
            labels = [*host.label.split("|"), *["?"] * host.known]
            yield Sample(host.url, labels, 1, "known" if host.known else "real", fold_of(host.url))
        fillers = [word.split("|")[0] for host in self.hosts if host.label == "?" for word in host.reading.split()]
        fillers += pick.choices(self._towns, k=len(fillers) // 2)
        for word, labels, _ in self._meanings:
            if labels == ["?"]:
                yield Sample(self._host(word), labels, 0.03, "word")
            else:
                yield from (
                    Sample(self._host(word, *pick.sample(fillers, more)), labels, 0.12 if more else 0.2, "word")
                    for more in (0, 1)
                )
        yield from self._institutions()
        counts = Counter(host.label for host in self.hosts)
        for theme in written.businesses():
            own = [*theme.brands, *(each.word for each in self._meanings if each.labels == [theme.category])]
            short = [phrase for phrase in theme.phrases if phrase.count(" ") < 2]
            for _ in range(max(FEWEST_HOSTS - counts[theme.category], 0)):
                words = [pick.choice(own), pick.choice(pick.choice([own, short or own, fillers, fillers]))]
                yield Sample(self._host(*words), [theme.category], 0.08, "made")

    @cached_property
    def news(self) -> list[tuple[Sample, list[str]]]:
        """Real slugs and headlines under their sections, each with its marks. A publisher's own section beats a label."""
        pages, headlines = sources.rows(self._data, "pages.train"), list(sources.text_lines(self._data, "headlines.txt"))
        found = []
        for name, sections, *marks in labelled.rows("news"):
            row = pages[int(name[1:])] if name[0] == "p" else {}
            url = slug_of(row["url"]) if row else self.slug(headlines[int(name[1:])])
            labels = [row["category"]] if "category" in row else sections.split("|")
            sample = Sample(url, labels, 1, "slug" if "category" in row else "headline", fold_of(name))
            found.append((sample, re.findall("[a-z]+", "".join(marks))))
            if row:
                found.append(
                    (
                        sample._replace(
                            url=self.slug(" ".join([row["title"], *row.get("keywords", ())])), weight=0.5, kind="title"
                        ),
                        found[-1][1],
                    )
                )
        return found

    def sections(self) -> Iterator[Sample]:
        for section, words in written.sections("sections.txt"):
            yield from (Sample(self.slug(word) + "/1", [section], 3, "section") for word in words for _ in range(2))

    @cached_property
    def businesses(self) -> list[Sample]:
        pick, frames, found = self._pick, written.items("frames.txt"), []
        for theme in (*written.businesses(), *written.page_themes()):
            for phrase in (*theme.phrases, *theme.brands):
                fold_number = fold_of(fold(phrase))
                others = [
                    other
                    for other in pick.sample(theme.phrases, min(12, len(theme.phrases)))
                    if fold_of(fold(other)) == fold_number
                ]
                for frame in ("*", pick.choice(frames)):
                    text = (
                        frame.replace("*", phrase, 1)
                        .replace("*", pick.choice(others or [""]))
                        .replace("@", pick.choice(self._towns))
                    )
                    found.append(Sample(self.slug(text), [theme.category], 0.5, "business", fold_number))
        return found

    @cached_property
    def products(self) -> list[Sample]:
        says = {fold(each.word): CATEGORY.get(each.labels[0]) for each in self._meanings}
        found = []
        for row in sources.rows(self._data, "shops.train"):
            categories = (says.get(self._engine.lemmatiser.analyse(word).lemma) for word in words_of(row["title"]))
            counts = Counter(OF_PRODUCT.get(category, "general shop") for category in categories if category)
            label = max(counts, key=counts.__getitem__, default="general shop")
            found.append(Sample(slug_of(row["url"]), [label], 0.3, "shop", fold_of(row["title"].split()[0])))
        books = sources.rows(self._data, "books.train")
        return found + [Sample(slug_of(row["url"]), ["books"], 0.15, "book", fold_of(row["url"])) for row in books]

    def of_content(self) -> Iterator[Sample]:
        for sample in (*(sample for sample, _ in self.news), *self.sections()):
            yield sample._replace(labels=page_labels([], sample.labels))
        yield from (sample._replace(labels=page_labels(sample.labels)) for sample in (*self.businesses, *self.products))
        for each in self._senses():
            yield each._replace(labels=page_labels([], each.labels) if each.labels[0] in SECTIONS else each.labels)
        for word, labels, topics in self._meanings:
            yield Sample(self.slug(word), page_labels(labels, topics), 0.15 if labels == ["?"] else 0.4, "word")
        for name, entries in RuleFile(sources.PROJECT / "rules", "matching.toml").texts("pages").items():
            yield from (
                Sample(self.slug(entry), ["?"], 2, "usual") for entry in entries.split(",") * 2 if name not in TELLING_PAGES
            )

    def of_marks(self) -> Iterator[Sample]:
        """News are the rows that may have a topic. Shops, books, businesses, public bodies and hosts are the other side."""
        pick, flag_of = self._pick, {category: flag for flag, category in FLAGS.items()}
        yield from (sample._replace(labels=marks) for sample, marks in self.news)
        yield from (each._replace(labels=[], weight=4) for each in self._senses())
        calm = [sample.url for sample, marks in self.news if not marks and sample.kind == "title"]
        for word, _, topics in self._meanings:
            marks = [topic for topic in topics if topic in MARKS]
            url = self.slug(word) + "-".join(["", *pick.choice(calm)[1:].split("-")[: pick.choice([0, 3, 6])]])
            yield Sample(url, marks, 0.5 if marks else 0.1, "word")
        # One topic's word is no evidence against another's.
        marked = [
            (word, own) for word, _, topics in self._meanings if (own := [each for each in topics if each in MARKS[len(FLAGS) :]])
        ]
        marked += [(word, [mark]) for mark, words in written.sections("mark-words.txt") for word in words]
        for (first, its), (second, others) in zip(marked * 3, pick.choices(marked, k=3 * len(marked)), strict=True):
            yield Sample(self.slug(f"{first} {second}"), sorted({*its, *others}), 0.5, "word")
        for mark, words in written.sections("mark-words.txt"):
            for word in words * 3:
                yield Sample(
                    "-".join([self.slug(word), *pick.choice(calm)[1:].split("-")[: pick.choice([0, 2])]]), [mark], 3, "word"
                )
        for theme in written.businesses():
            if flag := flag_of.get(CATEGORY[theme.category]):
                yield from (Sample(self.slug(" ".join(pick.sample(theme.phrases, 3))), [flag], 0.3, "made") for _ in range(100))
        yield from (each._replace(labels=[]) for each in self.businesses if CATEGORY[each.labels[0]] not in flag_of)
        for theme in (
            *written.page_themes() * 4,
            *(each for each in written.businesses() if CATEGORY[each.category] not in flag_of),
        ):
            long = (" ".join(pick.choices(theme.phrases, k=pick.randint(3, 7))) for _ in range(15))
            yield from (Sample(self.slug(text), [], 0.5, "made") for text in long)
        yield from (each._replace(labels=[], weight=2 if each.kind == "shop" else 0.5) for each in self.products)
        names = [line.split("\t")[0] for line in sources.text_lines(self._data, "public-bodies.tsv")]
        yield from (Sample(self.slug(name), [], 0.5, "body", fold_of(name)) for name in pick.sample(names, min(3000, len(names))))
        for host in self.hosts:
            flags = {flag_of.get(CATEGORY.get(label, "")) for label in host.label.split("|")}
            if None in flags:
                yield Sample(host.url, [], 0.5, "host", fold_of(host.url))
