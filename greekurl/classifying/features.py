"""A batch of URLs as features. Each has a name, of which only the hash is kept, and all are folded.

| name | value | stands for |
| --- | --- | --- |
| `=λεμμα` | the word's probability | a likely word, by its lemma |
| `προθ*` | half that | its first four letters, and its first six |
| `/λεξη` | the same | a word that is a short folder |
| `#place` | the same | its class: also `#person`, `#name`, `#acronym`, `#guess`, `#latin` and `#quantity` |
| `=λεμμα #place` | 1 | two neighbours of the best reading. A name stands as its class, and `^` and `$` as the ends of a host |
| `=λεμμα ^` | 1 | the only word of a host's name, and its class |
| `%-odon` | 0.3 | three to five letters of the host's name, where `-` is an edge and 0 any digit |
| `.gov.gr` | 1 | the host's suffix |
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from greekurl.classifying.kernel.sources import (
    CLASSES,
    FOLDS,
    LONGEST_WORD,
    NAME_LETTERS,
    OTHER_NAME,
    Sources,
    code_of,
    pair_code,
)
from greekurl.engine.readings import Readings
from greekurl.engine.words import HOST, Integers, Mask, Reals, WordTable
from greekurl.reading.results import Lexeme

GRAM_SIZES = (3, 4, 5)
FEATURE = np.dtype([("code", np.uint64), ("value", np.float64), ("source", np.int32), ("row", np.int32)])


class Features(NamedTuple):
    """A feature's source is a word of the table, or after those a host's name or suffix."""

    parts: tuple[bytes, ...]  # each packed in the order of its rows
    size: int  # of the batch

    @property
    def columns(self) -> Reals:
        """Of the type `FEATURE`."""
        return np.frombuffer(b"".join(self.parts), FEATURE)

    def in_rows(self) -> Mask:
        """Whether each row has any."""
        has_any = np.zeros(self.size, bool)
        has_any[self.columns["row"]] = True
        return has_any


def features_of(rows: Integers, sources: Integers, codes: Integers, values: Reals, size: int) -> Features:
    columns, order = np.zeros(len(rows), FEATURE), np.argsort(rows, kind="stable")
    columns["row"], columns["source"], columns["code"], columns["value"] = (
        rows[order],
        sources[order],
        codes[order],
        values[order],
    )
    return Features((columns.tobytes(),), size)


def joined(first: Features, *others: Features) -> Features:
    return Features(sum([each.parts for each in others], first.parts), first.size)


def codes_of(names: Iterable[str]) -> Integers:
    return np.array(
        [reduce(pair_code, map(code_of, name.split(" "))) if " " in name else code_of(name) for name in names], np.uint64
    )


def _word_names(lexeme: Lexeme) -> tuple[str, str, str, str]:
    form, lemma = (text[:LONGEST_WORD].translate(FOLDS) for text in (lexeme.text, lexeme.lemma))
    return "=" + lemma, form[:4] + "*" if len(form) > 4 else "", form[:6] + "*" if len(form) > 6 else "", "/" + form


class Urls:
    """What a batch offers a classifier. It takes readings of the depth `LIKELY`."""

    def __init__(self, readings: Readings, with_hosts: bool = True) -> None:
        self.readings, self.size, (packed, self.lexemes) = readings, len(readings.urls), readings.word_rows()
        self.hosts, self.suffixes = readings.hosts()
        self.names = [
            host.removesuffix(suffix).strip(".").removeprefix("www.") if with_hosts and suffix else ""
            for host, suffix in zip(self.hosts, self.suffixes, strict=True)
        ]
        self.sources = Sources(packed, self.lexemes, self.names, self.suffixes)
        self._words: WordTable | None = None

    @property
    def words(self) -> WordTable:
        self._words = self._words or self.readings.words()
        return self._words

    @property
    def in_host(self) -> Mask:
        return np.asarray(self.words.part == HOST)

    @property
    def source_rows(self) -> Integers:
        return np.concatenate([self.words.row, np.arange(self.size), np.arange(self.size)])

    def no_support(self) -> Reals:
        return np.zeros(len(self.lexemes) + 2 * self.size)

    def evidence(self, support: Reals, least_best: float = 0) -> list[tuple[str, ...]]:
        evidence: list[tuple[str, ...]] = self.sources.evidence(support, least_best)
        return evidence

    def word_features(self, parts: int) -> Features:
        return Features((self.sources.word_features(parts),), self.size)

    def name_features(self) -> Features:
        return Features((self.sources.name_features(),), self.size)

    def row_features(self, values: bytes, width: int, codes: list[int], least: float) -> Features:
        return Features((self.sources.row_features(values, width, codes, least),), self.size)

    def keywords(self) -> list[int]:
        """Those of the best reading, by their places in the table of words."""
        return list(np.flatnonzero(self.words.is_chosen & self.words.is_keyword).tolist())

    def feature_names(self) -> Iterator[str]:
        """Of every feature that the batch has, and of some that it has not."""
        names, classes, at = list(map(_word_names, self.lexemes)), self.sources.classes(), self.keywords()
        yield from (name for own in names for name in own)
        yield from (*CLASSES, *("." + suffix for suffix in self.suffixes))
        items = [CLASSES[classes[each]] if 0 < classes[each] <= OTHER_NAME else names[each][0] for each in at]
        for before, item in zip(["^", *items], items, strict=False):
            yield from (f"{before} {item}", f"^ {item}", f"{item} $", f"{item} ^")
        yield from (f"{names[each][0]} ^" for each in at)
        text = f"-{'--'.join(self.names)}-".translate(NAME_LETTERS)
        yield from ("%" + text[at : at + size] for size in GRAM_SIZES for at in range(len(text)))
