"""Count keywords by lemma, or URLs by category, overall or for each site."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from greekurl.engine.engine import Engine
from greekurl.engine.words import HOST, WordTable, by_row
from greekurl.errors import InputError
from greekurl.jobs.classify import Classify
from greekurl.jobs.tally import Entry, Tally
from greekurl.reading.batch import LIKELY, WORDS
from greekurl.tables.numbers import parse_number
from greekurl.tables.rows import Row
from greekurl.text.letters import encodable


class Counted(NamedTuple):
    entries: list[Entry]
    rows: int
    refused: int


def counted_words(engine: Engine, words: WordTable) -> list[dict[str, str]]:
    """Each row's keywords, as lemmas with their forms.

    A site's name is in all its URLs, so it counts only where nothing else does.
    """
    counts = words.is_keyword
    if not engine.options.parts:
        has_others = np.bincount(words.row[counts & (words.part != HOST)], minlength=words.size) > 0
        counts = counts & ~((words.part == HOST) & has_others[words.row])
    pairs = list(zip(words.lemma[counts], words.word[counts], strict=True))
    return list(map(dict, by_row(pairs, words.row[counts], words.size)))


@dataclass(frozen=True)
class Counting:
    """A worker's task. A row's second cell, if it has one, is its weight."""

    engine: Engine
    by_site: bool
    decimal: str | None
    classify: Classify | None = None  # if given, categories are counted
    by: str = "category"  # or another field of a verdict

    def _weight(self, row: Row) -> float:
        try:
            return parse_number(row[1], self.decimal) if len(row) > 1 else 1.0
        except InputError as error:
            raise InputError(f"the weight of {row[0]}: {error}") from error

    def __call__(self, rows: Sequence[Row]) -> Counted:
        tally, readings = Tally(), self.engine.read([row[0] for row in rows], LIKELY if self.classify else WORDS)
        if self.classify:
            counted = [{getattr(verdict, self.by) or "?": ""} for verdict in self.classify.judge.verdicts(readings)]
        else:
            counted = counted_words(self.engine, readings.words())
        for row in readings.rows():
            site, weight = encodable(readings.site(row)) if self.by_site else "", self._weight(rows[row])
            tally.add([(site, lemma, form, 1, weight) for lemma, form in counted[row].items()])
        return Counted(tally.entries(), len(rows), len(readings.errors))
