"""Put the tables together from the pinned packages and a folder of text."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from itertools import pairwise
from pathlib import Path

from greekurl.building.counting import Casing, Restorer, sentences
from greekurl.building.endings import BOUNDARY, choose_labels, ending_of
from greekurl.building.tables import OTHER_WORDS, Tables
from greekurl.reading.letters import clean_text
from lexicon import sources
from lexicon.english import english_entries
from lexicon.greek import greek_entries

# What one occurrence of a pair counts for, by source, and the least count that is kept.
PAIR_WEIGHTS = {"newspaper": 1, "other text": 1, "headlines": 3, "public bodies": 1}
ENGLISH_HOST_PAIR_WEIGHT = 1
FEWEST_PAIRS = 2


def general_tables(data: Path, without_bodies: Container[str] = ()) -> Tables:
    """Everything but what `pages.train` teaches. `without_bodies` leaves registered names out, to measure on them."""
    lines = [line.rstrip("\n").split("\t") for line in sources.text_lines(data, "public-bodies.tsv")]
    register = [(name, short) for name, short in lines if name.strip() not in without_bodies]
    texts: dict[str, Iterable[str]] = {
        "newspaper": (json.loads(line)["text"].replace("\n", " ") for line in sources.text_lines(data, "newspaper-2000.jsonl")),
        "headlines": sources.text_lines(data, "headlines.txt"),
        "other text": (line for name in ("parliament", "subtitles", "web") for line in sources.text_lines(data, f"{name}.txt")),
        "public bodies": (f"{name}\n{short}" for name, short in register),
    }
    corpora = {source: _distinct(sentences(lines)) for source, lines in texts.items()}
    casing = Casing()
    for corpus in corpora.values():
        for sentence in corpus:
            casing.observe(sentence)
    counts: dict[str, Mapping[str, float]] = {
        source: Counter(word for sentence in corpus for word in sentence) for source, corpus in corpora.items()
    }
    counts["subtitle counts"] = {word: int(n) for word, n in map(str.split, sources.text_lines(data, "subtitle-word-counts.txt"))}
    acronyms = {
        word.replace(".", "").lower()
        for name, short in register
        for word in (*short.split(), *re.findall(r"\(([^ )]+)", name))
        for word in [clean_text(word)]
    }
    hosts = [row["reading"].split() for row in sources.rows(data, "english.train")]
    tables = Tables(greek_entries(counts, casing, acronyms), english_entries(Counter(word for host in hosts for word in host)))
    _count_context(tables, corpora, hosts)
    return tables


def _distinct(corpus: Iterable[list[str]]) -> list[list[str]]:
    """Mastheads and listings repeat in every issue of a newspaper, and count once."""
    return [list(sentence) for sentence in dict.fromkeys(map(tuple, corpus))]


def _count_context(tables: Tables, corpora: dict[str, list[list[str]]], hosts: list[list[str]]) -> None:
    restore = Restorer(tables.greek).restore
    pairs: Counter[tuple[str, str]] = Counter()
    for source, corpus in corpora.items():
        for sentence in corpus:
            for pair in pairwise(("", *map(restore, sentence), "")):
                pairs[pair] += PAIR_WEIGHTS[source]
    words: Counter[str] = Counter()
    for (first, _), count in pairs.items():
        words[first] += count
    labels = choose_labels(words, tables.greek)
    ending = {
        word: ending_of(word, tables.greek[word].written if word in tables.greek else word, labels) for word in words if word
    }
    ending[""] = BOUNDARY
    for (first, second), count in pairs.items():
        tables.endings[ending[first], ending[second]] += count
    for host in hosts:
        for pair in pairwise((*host, "")):
            pairs[pair] += ENGLISH_HOST_PAIR_WEIGHT
    known = tables.greek.keys() | tables.english.keys()
    for (first, second), count in pairs.items():
        if first in known and count >= FEWEST_PAIRS and second in known:
            tables.pairs[first, second] = count
    followed = {first for first, _ in tables.pairs}
    for (first, second), count in pairs.items():
        if first in followed and (first, second) not in tables.pairs:
            tables.pairs[first, OTHER_WORDS] += count
