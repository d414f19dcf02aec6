"""Put the tables together from general text, the subjects' text and the training sets."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from greekurl.building.adapting import count_titled_spellings
from greekurl.building.characters import count_grams
from greekurl.building.counting import Casing, Restorer, is_well_formed, sentences
from greekurl.building.rules import Rules
from greekurl.building.spellings import count_spellings, spelling_table
from greekurl.building.tables import OTHER_WORDS, Tables
from greekurl.model.entries import Entry
from greekurl.text.letters import fold
from greekurl.text.search_key import as_heard
from greekurl.text.spelling import SpellingTable
from lexicon.builders import sources, written
from lexicon.builders.diminutives import with_diminutives
from lexicon.builders.english import (
    COMMON_WORD,
    UNCOMMON_WORD,
    WORD,
    english_entries,
    shares_in_greek,
    with_doubles_marked,
    with_greek_use,
)
from lexicon.builders.general import General, Pairs, distinct
from lexicon.builders.grammar import with_grammar
from lexicon.builders.hosts import add_hosts, host_spellings, readings
from lexicon.builders.names import with_kinds_of_name
from lexicon.builders.paradigms import regular_forms
from lexicon.builders.settlements import settlement_names
from lexicon.builders.subjects import EMBEDDED_LEMMAS, NEWS, TALK, THINGS, commonest_lemmas, mix_subjects
from lexicon.builders.variants import with_variants_merged, without_slips
from lexicon.labelled import Host, given_hosts, own_hosts

ABSENT = 40.0  # the cost of a word that general text lacks
WRITTEN_SHARE = 0.5  # of a subject that also has a corpus
PAIR_WEIGHT = 3  # of titles and written phrases; other text counts 1
FEWEST_PAIRS = 2
FEWEST_STRINGS = 4
Corpus = list[list[str]]


class Material(NamedTuple):
    """The training material that a fold may lack part of."""

    pages: Sequence[dict[str, Any]]
    products: Sequence[str]
    themes: Sequence[written.Theme]
    english: Sequence[dict[str, Any]]
    foreign_hosts: Sequence[str]
    books: Sequence[dict[str, Any]]
    hosts: Sequence[Host]


def all_material(data: Path) -> Material:
    products, foreign = (
        [line.strip() for line in sources.text_lines(data, f"{name}.txt")] for name in ("product-names", "foreign-hosts")
    )
    pages, english, books = (sources.rows(data, f"{name}.train") for name in ("pages", "english", "books"))
    # Most Greek firms' names are Greek words, or words run together, and are to be read as such.
    abroad = sources.frequencies("en")
    common = {word for word, share in abroad.items() if share > math.exp(-COMMON_WORD)}

    def is_whole(name: str) -> bool:
        return name in common or (name in abroad and not any({name[:at], name[at:]} <= common for at in range(3, len(name) - 2)))

    trades = [theme._replace(brands=list(filter(is_whole, theme.brands))) for theme in written.businesses()]
    return Material(pages, products, [*written.themes(), *trades], english, foreign, books, [*given_hosts(data), *own_hosts()])


def _corpora(data: Path, material: Material) -> dict[str, Corpus]:
    # Every word of a product's name has a capital, so only the first is taken for a name.
    products = (first + " " + rest.lower() for first, _, rest in (name.partition(" ") for name in material.products))
    texts = {
        NEWS: (row["title"] for row in material.pages),
        "groceries": products,
        "education": (row["title"] for row in material.books),
        **{name: sources.text_lines(data, f"{name}.txt") for name in ("travel", "trades")},
        THINGS: sources.everyday_things(),
    }
    return {subject: distinct(sentences(lines)) for subject, lines in texts.items()}


def _vocabulary(data: Path, general: General, rules: Rules, material: Material) -> dict[str, Entry]:
    """General text's words and the subjects' own, with their grammar. A new word that sounds like a common one is a typo."""
    greek, casing, seen = dict(general.greek), Casing(), Counter[str]()
    restore, common = Restorer(greek).restore, {as_heard(word) for word, entry in greek.items() if entry.cost < 13}
    for subject, corpus in _corpora(data, material).items():
        for sentence in corpus:
            casing.observe(["", *sentence] if subject == "groceries" else sentence)
            seen.update(map(restore, sentence))
    for word in seen.keys() - greek.keys():
        is_acronym = casing.written(word).isupper() and is_well_formed(word + "ά") and fold(word) == word.replace("ς", "σ")
        if len(word) > 1 and (is_acronym or (is_well_formed(word) and as_heard(word) not in common)):
            greek[word] = Entry(casing.written(word), ABSENT, word)
    own = {
        word for theme in material.themes for phrase in theme.phrases for word in phrase.split() if is_well_formed(word.lower())
    }
    for form in {form for word in own if word.islower() for form in regular_forms(word)} - greek.keys():
        greek[form] = Entry(form, ABSENT, form)
    for word in sorted(own):
        known = greek.get(word.lower(), Entry(word, ABSENT, word.lower()))
        is_thing = word.islower() and known.written != word and known.cost > 12
        greek[word.lower()] = known._replace(written=word, lemma=word) if is_thing else known
    for word in [word for word in greek if re.search("[άέ]υ", word)]:  # an accent on the wrong letter of a digraph
        if word.replace("άυ", "αύ").replace("έυ", "εύ") in greek:
            del greek[word]
    function_words = {word for name in ("gluons", "negations", "stop_words") for word in rules.lists[name]}
    greek = with_grammar(dict(sorted(greek.items())), sources.nouns(), sources.lemmas("el"), function_words, general.pairs)
    return with_kinds_of_name(with_diminutives(with_variants_merged(without_slips(greek))), settlement_names(data))


def _kept_pairs(pairs: Pairs, tables: Tables) -> Pairs:
    known = tables.greek.keys() | tables.english.keys()
    kept: Pairs = Counter({pair: count for pair, count in pairs.items() if count >= FEWEST_PAIRS and known.issuperset(pair)})
    followed = {first for first, _ in kept}
    for pair, count in pairs.items():
        if pair[0] in followed and pair not in kept:
            kept[pair[0], OTHER_WORDS] += count
    return kept


def _foreign_strings(hosts: Iterable[str], english: Mapping[str, Entry]) -> Pairs:
    """The letter sequences of foreign hosts' names that are not one or two common English words."""
    common = {word for word, entry in english.items() if entry.cost < 13 and len(word) > 2}
    labels = {run for host in hosts for run in re.findall("[a-z]{3,}", host.partition(".")[0])}
    odd = [
        run for run in labels if len(run) <= 14 and not any(run[:at] in common and run[at:] in common for at in range(len(run)))
    ]
    return Counter({(gram,): count for gram, count in count_grams(odd).items() if count >= FEWEST_STRINGS})


class Builder:
    """Reads the grammar once, and then makes tables from all the material or from part of it."""

    def __init__(self, data: Path, rules: Rules, general: General) -> None:
        self._data, self._rules, self._general = data, rules, general
        self._greek = _vocabulary(data, general, rules, all_material(data))
        self._restore = Restorer(self._greek).restore
        self._embedded = commonest_lemmas(self._greek, EMBEDDED_LEMMAS)

    def _restored(self, counts: Mapping[str, float]) -> Counter[str]:
        restored: Counter[str] = Counter()
        for word, count in counts.items():
            restored[self._restore(word)] += int(count)
        return restored

    def _texts(self, material: Material, pairs: Pairs) -> tuple[dict[str, Mapping[str, float]], dict[str, Counter[str]]]:
        """Each subject's counts, and those of its written words alone. Their pairs are added to `pairs`."""

        def counted(corpus: Iterable[list[str]], weight: int) -> Counter[str]:
            words: Counter[str] = Counter()
            for sentence in corpus:
                words.update(restored := list(map(self._restore, sentence)))
                for pair in pairwise((*restored, "")):
                    pairs[pair] += weight
            return words

        found = {
            name: counted(corpus, 1 if name in ("travel", "trades") else PAIR_WEIGHT)
            for name, corpus in _corpora(self._data, material).items()
        }
        for subject, source in ((TALK, "subtitle counts"), ("sport", "sport"), ("administration", "public bodies")):
            found[subject] = self._restored(self._general.counts[source])
        typical: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for theme in material.themes:
            typical[theme.subject] += counted(sentences(theme.phrases), PAIR_WEIGHT) + Counter(theme.brands)
        texts: dict[str, Mapping[str, float]] = {**found, THINGS: sum(typical.values(), found[THINGS])}
        for subject, own in typical.items():
            corpus = found.get(subject, Counter())
            scale = max(1.0, WRITTEN_SHARE * corpus.total() / own.total() / (4 if subject == "groceries" else 1))
            texts[subject] = {word: corpus[word] + scale * own[word] for word in (*corpus, *own)}
        return texts, typical

    def _greeklish(self, table: SpellingTable) -> dict[str, float]:
        """The English lists have Greeklish in them (polemos), and rare words that Greeks never mean (sth)."""
        common = (
            word for word, entry in self._greek.items() if entry.cost < COMMON_WORD and entry.written == word and len(word) > 4
        )
        little = (table.written(word, scheme) for word in self._rules.lists["gluons"] for scheme in range(len(table.schemes)))
        spellings = (latin for word in common for latin in table.ordinary_spellings(word))
        return dict.fromkeys(spellings, UNCOMMON_WORD) | dict.fromkeys(little, COMMON_WORD)

    def tables(self, material: Material) -> Tables:
        general, pairs = self._general, self._general.pairs.copy()
        hosts = [row["reading"].split() for row in material.english]
        pairs.update(pair for host in hosts for pair in pairwise((*host, "")))
        texts, typical = self._texts(material, pairs)
        spellings = count_titled_spellings(
            self._rules, Counter(), self._restore, [(row["url"], row["title"]) for row in material.pages]
        )
        edited = [general.counts[source] for source in ("newspaper", "headlines", "other text")]
        table = spelling_table(self._rules, spellings)
        shares = shares_in_greek(edited, self._greek, table)
        latin = {word: Entry(word, ABSENT, word) for words in texts.values() for word in words if WORD.fullmatch(word)}
        latin |= {word: Entry(word, -math.log(share), word) for word, share in shares.items()}
        mixed, subjects = mix_subjects({**self._greek, **dict(sorted(latin.items()))}, texts, typical, self._embedded)
        brands = {*sources.brands(), *(brand for theme in material.themes for brand in theme.brands)}
        english = english_entries(Counter(word for host in hosts for word in host), self._greeklish(table))
        tables = Tables(
            greek={word: entry for word, entry in mixed.items() if not word.isascii()},
            english=with_greek_use(english, {word: entry for word, entry in mixed.items() if word.isascii()}, brands),
            endings=general.endings,
            spellings=spellings,
            strings=_foreign_strings(material.foreign_hosts, english),
            subjects=subjects,
        )
        add_hosts(tables, material.hosts)
        tables.english = with_doubles_marked(tables.english, tables.greek, table)
        for pair in (pair for words in readings(material.hosts) for pair in pairwise((*words, ""))):
            pairs[pair] += FEWEST_PAIRS
        tables.spellings += count_spellings(self._rules, filter(None, host_spellings(table, material.hosts)))
        tables.pairs = _kept_pairs(pairs, tables)
        return tables
