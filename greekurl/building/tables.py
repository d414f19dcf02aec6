"""The word tables of `lexicon/`, in memory and as sorted text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from greekurl.model import layout
from greekurl.model.entries import Entry, change_to, changed

# In `pairs`, the second word that stands for all the pairs too rare to keep.
OTHER_WORDS = "*"
WORD_FILES = ("greek.tsv", "english.tsv")
COUNT_FILES = ("pairs.tsv", "endings.tsv", "spellings.tsv", "strings.tsv", "neighbours.tsv")
SUBJECTS_FILE = "subjects.tsv"
TRAIT_LETTERS = {
    "v": layout.VERB,
    "n": layout.NOUN,
    "a": layout.ADJECTIVE,
    "p": layout.PLACE,
    "f": layout.FIRST_NAME,
    "b": layout.BRAND,  # or a surname
    "t": layout.LIKE_A_THING,
    "r": layout.ARTICLE,  # or a Latin word that is Greeklish too
}


@dataclass
class Subjects:
    priors: dict[str, float] = field(default_factory=lambda: {"general": 0.0})  # -ln of each one's share of all text
    rows: list[list[float]] = field(
        default_factory=lambda: [[0.0]]
    )  # -ln of how much commoner a word is in each than in all text


@dataclass
class Tables:
    greek: dict[str, Entry] = field(default_factory=dict)  # by lower-case form
    english: dict[str, Entry] = field(default_factory=dict)
    pairs: Counter[tuple[str, ...]] = field(default_factory=Counter)  # word, next word
    endings: Counter[tuple[str, ...]] = field(default_factory=Counter)  # ending class, next class
    spellings: Counter[tuple[str, ...]] = field(default_factory=Counter)  # scheme, Greek, Latin
    strings: Counter[tuple[str, ...]] = field(default_factory=Counter)  # letters of foreign hosts
    subjects: Subjects = field(default_factory=Subjects)
    # In real hosts: a word or a class, < or > for before or after it, and the class that stands there.
    neighbours: Counter[tuple[str, ...]] = field(default_factory=Counter)


def read_tables(folder: Traversable, words: tuple[dict[str, Entry], dict[str, Entry]] | None = None) -> Tables:
    """`words` stands in for the Greek and English files."""
    greek, english = words or (_entries(_rows(folder / name)) for name in WORD_FILES)
    names, priors, *rows = _rows(folder / SUBJECTS_FILE)
    subjects = Subjects(dict(zip(names, map(float, priors), strict=True)), [list(map(float, row)) for row in rows])
    pairs, endings, spellings, strings, neighbours = (read_counts(folder / name) for name in COUNT_FILES)
    return Tables(greek, english, pairs, endings, spellings, strings, subjects, neighbours)


def write_tables(tables: Tables, folder: Path) -> None:
    costs = (tables.subjects.priors.values(), *tables.subjects.rows)
    contents = (
        _entry_rows(tables.greek),
        _entry_rows(tables.english),
        *(_count_rows(counts) for counts in (tables.pairs, tables.endings, tables.spellings, tables.strings, tables.neighbours)),
        [tuple(tables.subjects.priors), *(tuple(f"{cost:.1f}" for cost in row) for row in costs)],
    )
    for name, rows in zip((*WORD_FILES, *COUNT_FILES, SUBJECTS_FILE), contents, strict=True):
        with (folder / name).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines("\t".join(row).rstrip("\t") + "\n" for row in rows)


def _rows(file: Traversable) -> Iterator[list[str]]:
    return (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())


@cache
def _grammar(code: str) -> tuple[int, int]:
    letters, _, slots = code.partition(":")
    return sum(TRAIT_LETTERS[letter] for letter in letters), int(slots or "0", 16)


@cache
def _code(traits: int, slots: int) -> str:
    return "".join(letter for letter, trait in TRAIT_LETTERS.items() if traits & trait) + (f":{slots:x}" if slots else "")


def _entries(rows: Iterable[list[str]]) -> dict[str, Entry]:
    entries = {}
    for row in rows:
        written, cost, lemma, grammar, subjects, other, in_greek, in_hosts = row + [""] * (8 - len(row))
        word = written.lower()
        entries[word] = Entry(
            written,
            float(cost),
            changed(word, lemma),
            *_grammar(grammar),
            other and changed(word, other),
            float(in_greek or 0),
            int(subjects or 0),
            float(in_hosts or 0),
        )
    return entries


def _entry_rows(entries: dict[str, Entry]) -> Iterator[tuple[str, ...]]:
    for word, entry in sorted(entries.items()):
        yield (
            entry.written,
            f"{entry.cost:.1f}",
            change_to(word, entry.lemma),
            _code(entry.traits, entry.slots),
            str(entry.subjects or ""),
            change_to(word, entry.other_lemma),
            *(f"{cost:.1f}" if cost else "" for cost in (entry.in_greek, entry.in_hosts)),
        )


def read_counts(file: Traversable) -> Counter[tuple[str, ...]]:
    return Counter({tuple(row[:-1]): int(row[-1]) for row in _rows(file)})


def _count_rows(counts: Counter[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    return ((*key, str(count)) for key, count in sorted(counts.items()))
