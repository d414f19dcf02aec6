"""Rank a topic's phrases by importance, and keep them in a file."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.files.documents import Document
from greekurl.files.outputs import write_output
from greekurl.files.text import read_lines
from greekurl.topics.corpora import Corpora, Phraser
from greekurl.topics.query import parse_terms

KNOWN_PHRASES = 10
USUAL_LEAST_SCORE = 1.0


class TopicPhrase(msgspec.Struct, frozen=True):
    text: str  # its commonest spelling
    key: str  # its lemmas
    score: float
    counts: tuple[int, int, int, int]  # in the four corpora


class PhraseList(Document, tag="greekurl phrase list"):
    topic: str
    known: list[str]
    phrases: list[TopicPhrase]


def importance(counts: tuple[int, int, int, int]) -> float:
    """IS = ln(F1 · F2 · F3 / F4), with zeros as ones."""
    relevant, with_title, with_known, irrelevant = (max(count, 1) for count in counts)
    return math.log(relevant * with_title * with_known / irrelevant)


def build_list(
    engine: Engine,
    topic: str,
    relevant: Iterable[str],
    irrelevant: Iterable[str],
    phraser: Phraser,
    known: Sequence[str] = (),
    pruned: Iterable[str] = (),
    least_score: float = USUAL_LEAST_SCORE,
) -> tuple[PhraseList, list[str]]:
    """The list, and warnings. With no `known` keyphrases, the ten best by the other three corpora stand in."""
    titles = [" ".join(reading) for term in parse_terms(engine, topic) for reading in term.readings]
    titles += filter(None, (phraser.key(term.text) for term in parse_terms(engine, topic)))
    corpora = Corpora(phraser, titles, relevant)
    if not corpora.relevant:
        raise InputError("the relevant pages hold no phrases; for a crawl, try a lower --relevance")
    corpora.add_irrelevant(irrelevant)
    dropped = set(map(phraser.key, pruned))

    def ranked(with_known: dict[str, int]) -> list[tuple[float, str, tuple[int, int, int, int]]]:
        counted = (
            (key, (n, corpora.with_title[key], with_known.get(key, 0), corpora.irrelevant[key]))
            for key, n in corpora.relevant.items()
        )
        return sorted(
            ((importance(counts), key, counts) for key, counts in counted if key not in dropped),
            key=lambda row: (-row[0], row[1]),
        )

    known_keys = (
        list(filter(None, map(phraser.key, known))) or [key for _, key, _ in ranked({}) if key not in titles][:KNOWN_PHRASES]
    )
    kept = [row for row in ranked(corpora.with_known(known_keys)) if row[0] >= least_score]
    spellings = corpora.commonest_spellings({*known_keys, *(key for _, key, _ in kept)})
    shown = list(known) or [spellings[key] for key in known_keys]
    warnings = {
        "the irrelevant corpus is empty, so phrases common to every topic are not held down; give one with --irrelevant": (
            not corpora.irrelevant_lines
        ),
        "no line has the topic's title phrase, so phrases are ranked by frequency alone": not corpora.with_title,
        f"no keyphrases were given with --known, so these were proposed and used: {'; '.join(shown)}": not known and shown,
    }
    phrases = [TopicPhrase(spellings[key], key, round(score, 3), counts) for score, key, counts in kept]
    return PhraseList(topic, shown, phrases), [warning for warning, holds in warnings.items() if holds]


def prune_file_of(path: Path) -> Path:
    return path.with_suffix(".prune.txt")


def read_phrases(path: Path) -> list[str]:
    """A phrase on each line."""
    return [phrase for line in read_lines(path) if (phrase := line.partition("#")[0].strip())]


def add_to_prune_file(path: Path, phrases: Iterable[str]) -> None:
    write_output(path, "".join(line + "\n" for line in (*(read_lines(path) if path.exists() else ()), *phrases)))
