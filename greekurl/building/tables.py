"""The word tables of `lexicon/`, in memory and as sorted text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

# In `pairs`, the second word that stands for all the pairs too rare to keep.
OTHER_WORDS = "*"
WORD_FILES = ("greek.tsv", "english.tsv")
COUNT_FILES = ("pairs.tsv", "endings.tsv", "spellings.tsv")


class Entry(NamedTuple):
    """A word. Its case tells its kind: δήμος, the name Αθήνα, the acronym ΔΕΗ."""

    written: str
    cost: float  # -ln of its frequency
    lemma: str  # lower case


@dataclass
class Tables:
    greek: dict[str, Entry] = field(default_factory=dict)  # by lower-case form
    english: dict[str, Entry] = field(default_factory=dict)
    pairs: Counter[tuple[str, ...]] = field(default_factory=Counter)  # word, next word
    endings: Counter[tuple[str, ...]] = field(default_factory=Counter)  # ending class, next class
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)  # scheme, Greek, Latin


def read_tables(folder: Traversable, words: tuple[dict[str, Entry], dict[str, Entry]] | None = None) -> Tables:
    """`words` stands in for the Greek and English files."""
    greek, english = words or (_entries(_rows(folder / name)) for name in WORD_FILES)
    return Tables(greek, english, *(_counts(_rows(folder / name)) for name in COUNT_FILES))


def write_tables(tables: Tables, folder: Path) -> None:
    contents = (
        _entry_rows(tables.greek),
        _entry_rows(tables.english),
        *(_count_rows(counts) for counts in (tables.pairs, tables.endings, tables.spellings)),
    )
    for name, rows in zip(WORD_FILES + COUNT_FILES, contents, strict=True):
        with (folder / name).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines("\t".join(row) + "\n" for row in rows)


def _rows(file: Traversable) -> Iterator[list[str]]:
    return (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())


def _entries(rows: Iterable[list[str]]) -> dict[str, Entry]:
    entries = {}
    for written, cost, change in rows:
        word = written.lower()
        drop, _, add = change.partition("+")
        entries[word] = Entry(written, float(cost), word[: len(word) - int(drop)] + add)
    return entries


def _entry_rows(entries: dict[str, Entry]) -> Iterator[tuple[str, ...]]:
    for word, entry in sorted(entries.items()):
        kept = len(commonprefix((word, entry.lemma)))
        yield entry.written, f"{entry.cost:.1f}", f"{len(word) - kept}+{entry.lemma[kept:]}".rstrip("+")


def _counts(rows: Iterable[list[str]]) -> Counter[tuple[str, ...]]:
    return Counter({tuple(row[:-1]): int(row[-1]) for row in rows})


def _count_rows(counts: Counter[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    return ((*key, str(count)) for key, count in sorted(counts.items()))
