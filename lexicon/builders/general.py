"""What general text gives: the Greek vocabulary with its grammar, and counts of neighbours. This is the slow stage."""

import json
import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from greekurl.building.counting import Casing, Restorer, sentences
from greekurl.building.endings import BOUNDARY, choose_labels, ending_of
from greekurl.model.entries import Entry
from greekurl.text.letters import clean_text
from lexicon.builders import sources
from lexicon.builders.greek import greek_entries
from lexicon.builders.settlements import settlement_names

# What one occurrence of a pair counts for, by source.
PAIR_WEIGHTS = {"newspaper": 1, "other text": 1, "headlines": 3, "public bodies": 1}
Pairs = Counter[tuple[str, ...]]


class General(NamedTuple):
    greek: dict[str, Entry]  # with a first guess at each lemma
    pairs: Pairs
    endings: Pairs
    counts: dict[str, Mapping[str, float]]  # each source's words, as written


def distinct(corpus: Iterable[list[str]]) -> list[list[str]]:
    """Mastheads and listings repeat in every issue of a newspaper, and count once."""
    return [list(sentence) for sentence in dict.fromkeys(map(tuple, corpus))]


def read_general(data: Path, without_bodies: Container[str] = ()) -> General:
    """`without_bodies` leaves registered names out, to measure on them."""
    lines = [line.rstrip("\n").split("\t") for line in sources.text_lines(data, "public-bodies.tsv")]
    register = [(name, short) for name, short in lines if name.strip() not in without_bodies]
    articles = list(map(json.loads, sources.text_lines(data, "newspaper-2000.jsonl")))
    texts: dict[str, Iterable[str]] = {
        "newspaper": (article["text"].replace("\n", " ") for article in articles),
        "headlines": sources.text_lines(data, "headlines.txt"),
        "other text": (line for name in ("parliament", "subtitles", "web") for line in sources.text_lines(data, f"{name}.txt")),
        "public bodies": (f"{name}\n{short}" for name, short in register),
    }
    corpora = {source: distinct(sentences(lines)) for source, lines in texts.items()}
    casing = Casing()
    for corpus in corpora.values():
        for sentence in corpus:
            casing.observe(sentence)
    counts: dict[str, Mapping[str, float]] = {
        source: Counter(word for sentence in corpus for word in sentence) for source, corpus in corpora.items()
    }
    counts["subtitle counts"] = {word: int(n) for word, n in map(str.split, sources.text_lines(data, "subtitle-word-counts.txt"))}
    acronyms = {
        clean_text(word).replace(".", "").lower()
        for name, short in register
        for word in (*short.split(), *re.findall(r"\(([^ )]+)", name))
    }
    greek = greek_entries(counts, casing, acronyms, settlement_names(data))
    sport = sentences(article["text"] for article in articles if article["section"] == "sport")
    counts["sport"] = Counter(word for sentence in distinct(sport) for word in sentence)
    return General(greek, *_neighbours(greek, corpora), counts)


def _neighbours(greek: dict[str, Entry], corpora: Mapping[str, list[list[str]]]) -> tuple[Pairs, Pairs]:
    restore = Restorer(greek).restore
    pairs: Pairs = Counter()
    for source, corpus in corpora.items():
        for sentence in corpus:
            for pair in pairwise(("", *map(restore, sentence), "")):
                pairs[pair] += PAIR_WEIGHTS[source]
    words: Counter[str] = Counter()
    for (first, _), count in pairs.items():
        words[first] += count
    labels = choose_labels(words, greek)
    ending = {word: ending_of(word, greek.get(word, Entry(word, math.inf, word)).written, labels) for word in words if word}
    ending[""] = BOUNDARY
    endings: Pairs = Counter()
    for (first, second), count in pairs.items():
        endings[ending[first], ending[second]] += count
    return pairs, endings
