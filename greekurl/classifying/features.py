"""A batch of URLs as features. Each has a name, of which only the hash is kept, and all are folded.

| name | value | stands for |
| --- | --- | --- |
| `=λεμμα` | the word's probability | a likely word, by its lemma |
| `προθ*` | half that | its first four letters, and its first six |
| `/λεξη` | the same | a word that is a short folder |
| `#place` | the same | its class: also `#person`, `#name`, `#acronym`, `#guess`, `#latin` and `#quantity` |
| `=λεμμα #place` | 1 | two neighbours of the best reading. A name stands as its class, and `^` and `$` as the ends of a host |
| `=λεμμα ^` | 1 | the only word of a host's name, and its class |
| `%-odon` | `GRAM_VALUE` | three to five letters of the host's name, where `-` is an edge and 0 any digit |
| `.gov.gr` | 1 | the host's suffix |
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from greekurl.classifying.kernel import MULTIPLIER, code_of, word_codes
from greekurl.engine.readings import Readings
from greekurl.engine.words import HOST, Integers, Mask, Reals, WordTable
from greekurl.model import layout
from greekurl.reading.results import Lexeme
from greekurl.text.letters import fold

GRAM_SIZES, GRAM_VALUE = (3, 4, 5), 0.3
LONGEST_SECTION, LONGEST_WORD = 24, 64
CLASSES = ("", "#place", "#person", "#name", "#acronym", "#guess", "#latin", "#quantity")
PLACE, PERSON, NAME, ACRONYM, GUESS, LATIN, QUANTITY = range(1, len(CLASSES))
LEMMA, SHORT_STEM, LONG_STEM, FORM, KIND = range(5)  # of a word's codes
_KINDS = {"name": NAME, "acronym": ACRONYM, "unknown": LATIN, "quantity": QUANTITY}
_FOLDS = [ord(folded) if len(folded := fold(chr(at))) == 1 else at for at in range(0x400)]  # of Latin and Greek letters
_FOLD_TABLE = np.array(_FOLDS, np.uint32)
_NAME_LETTERS = np.array([ord("0" if chr(at).isdigit() else "-" if chr(at) in "._" else chr(at)) for at in range(128)], np.uint64)
_TIMES = np.uint64(MULTIPLIER)


class Features(NamedTuple):
    """One entry in each column for each feature. Its `source` is a word of the table, or after those a host's name or suffix."""

    row: Integers
    code: Integers
    value: Reals
    source: Integers
    size: int  # of the batch

    def where(self, wanted: Mask) -> "Features":
        at = np.flatnonzero(wanted)
        return Features(self.row[at], self.code[at], self.value[at], self.source[at], self.size)


def joined(*parts: Features) -> Features:
    row, code, value, source = (np.concatenate([part[column] for part in parts]) for column in range(4))
    return Features(row, code, value, source, parts[0].size)


def _pair(first: Integers, second: Integers) -> Integers:
    return np.asarray((first * _TIMES + (second ^ second >> np.uint64(32))) * _TIMES)


def codes_of(names: Iterable[str]) -> Integers:
    return np.array([_pair_code(name) if " " in name else code_of(name) for name in names], np.uint64)


def _pair_code(name: str) -> int:
    return int(reduce(_pair, (np.array([code_of(word)], np.uint64) for word in name.split(" ")))[0])


_CLASS_CODES, (_START, _END) = codes_of(CLASSES), codes_of("^$")


def _word_names(lexeme: Lexeme) -> tuple[str, str, str, str]:
    form, lemma = (text[:LONGEST_WORD].translate(_FOLDS) for text in (lexeme.text, lexeme.lemma))
    return "=" + lemma, form[:4] + "*" if len(form) > 4 else "", form[:6] + "*" if len(form) > 6 else "", "/" + form


def _word_codes(lexemes: Sequence[Lexeme]) -> Integers:
    """The codes of `_word_names`, and then each word's class."""
    codes = np.empty((len(lexemes), KIND + 1), np.uint64)
    codes[:, [FORM, SHORT_STEM, LONG_STEM]] = word_codes([each.text for each in lexemes], "/", _FOLD_TABLE, LONGEST_WORD)
    codes[:, LEMMA] = word_codes([each.lemma for each in lexemes], "=", _FOLD_TABLE, LONGEST_WORD)[:, 0]
    codes[:, KIND] = [_KINDS.get(each.kind) or GUESS * each.guessed for each in lexemes]
    return codes


class Urls:
    """What a batch offers a classifier. It takes readings of the depth `LIKELY`."""

    def __init__(self, readings: Readings, with_hosts: bool = True) -> None:
        self.words: WordTable = readings.words()
        words, self.size = self.words, self.words.size
        self.hosts, self.suffixes = readings.hosts()
        self.names = [
            host[: len(host) - len(suffix)].strip(".").removeprefix("www.") * (with_hosts and bool(suffix))
            for host, suffix in zip(self.hosts, self.suffixes, strict=True)
        ]
        self.codes = _word_codes(words.lexemes)
        self.classes = self.codes[:, KIND].astype(np.int64)
        self.classes[(self.classes == NAME) & (words.traits & (layout.FIRST_NAME | layout.SURNAME) != 0)] = PERSON
        self.classes[words.traits & layout.PLACE != 0] = PLACE
        self.in_host: Mask = words.part == HOST
        self.source_rows = np.concatenate([words.row, np.arange(self.size), np.arange(self.size)]).astype(np.int64)

    def texts(self, sources: Integers) -> list[str]:
        lexemes, count = self.words.lexemes, len(self.words.lexemes)
        return [
            lexemes[at].text
            if at < count
            else self.names[at - count]
            if at < count + self.size
            else "." + self.suffixes[at - count - self.size]
            for at in sources.tolist()
        ]

    def of_sources(self, sources: Integers, codes: Integers, values: Reals) -> Features:
        return Features(self.source_rows[sources], codes, values, sources, self.size)

    def neighbours(self, wanted: Mask) -> tuple[Integers, Mask]:
        """The best reading's keywords, and whether each but the last is in one phrase with the next."""
        at = np.flatnonzero(wanted & self.words.is_chosen & self.words.is_keyword)
        return at, self.words.phrase[at[1:]] == self.words.phrase[at[:-1]]

    def pair_codes(self, column: int, at: Integers) -> Integers:
        return _pair(self.codes[at[:-1], column], self.codes[at[1:], column])

    def _pairs(self, wanted: Mask) -> tuple[Integers, Integers]:
        at, is_joined = self.neighbours(wanted)
        classes = self.classes[at]
        items = np.where((classes > 0) & (classes <= NAME), _CLASS_CODES[classes], self.codes[at, LEMMA])
        edges = np.concatenate([[True], ~is_joined, [True]])[: len(at) + 1]
        firsts, lasts = (np.flatnonzero(own & self.in_host[at]) for own in (edges[:-1], edges[1:]))
        alone = np.intersect1d(firsts, lasts, assume_unique=True)
        named = alone[items[alone] != self.codes[at[alone], LEMMA]]
        codes = (
            _pair(items[:-1], items[1:])[is_joined],
            _pair(np.full(len(firsts), _START), items[firsts]),
            _pair(items[lasts], np.full(len(lasts), _END)),
            _pair(np.concatenate([items[alone], self.codes[at[named], LEMMA]]), np.full(len(alone) + len(named), _START)),
        )
        return np.concatenate([at[1:][is_joined], at[firsts], at[lasts], at[alone], at[named]]), np.concatenate(codes)

    def word_features(self, wanted: Mask) -> Features:
        words = self.words
        at = np.flatnonzero(wanted & (words.is_keyword | (self.classes == QUANTITY)))
        if not len(at):
            return self.of_sources(at, np.zeros(0, np.uint64), np.zeros(0))
        codes = self.codes[at]
        codes[:, FORM] *= words.in_folder[at] & (words.phrase_size[at] <= LONGEST_SECTION)
        codes[:, KIND] = _CLASS_CODES[self.classes[at]]
        codes[~words.is_keyword[at], :KIND] = 0
        held = codes.ravel() != 0
        values = (words.probability[at, None] * [1, 0.5, 0.5, 1, 1]).ravel()[held]
        pairs, pair_codes = self._pairs(wanted)
        sources = np.concatenate([np.repeat(at, KIND + 1)[held], pairs])
        return self.of_sources(
            sources, np.concatenate([codes.ravel()[held], pair_codes]), np.concatenate([values, np.ones(len(pairs))])
        )

    def _letters(self) -> tuple[Integers, Integers]:
        """Of all the names in a row, each between two edges, and the row of each."""
        text = f"-{'--'.join(self.names)}-"[: 2 * self.size + sum(map(len, self.names))]
        letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint64)
        letters = np.where(letters < len(_NAME_LETTERS), _NAME_LETTERS[letters & np.uint64(127)], letters)
        return letters, np.repeat(np.arange(self.size), np.fromiter(map(len, self.names), int, self.size) + 2)

    def name_features(self) -> Features:
        letters, rows = self._letters()
        first, rolled = len(self.words.lexemes), (np.uint64(code_of("%")) + letters) * _TIMES
        named = np.flatnonzero(np.fromiter(map(bool, self.names), bool, self.size))
        codes, sources = [codes_of(["." + self.suffixes[row] for row in named.tolist()])], [first + self.size + named]
        for size in range(2, GRAM_SIZES[-1] + 1):
            rolled = (rolled[:-1] + letters[size - 1 :]) * _TIMES
            if size in GRAM_SIZES:
                is_inside = rows[: len(rolled)] == rows[size - 1 :]
                codes.append(rolled[is_inside])
                sources.append(first + rows[size - 1 :][is_inside])
        values = np.full(sum(map(len, codes)), GRAM_VALUE)
        values[: len(named)] = 1
        return self.of_sources(np.concatenate(sources), np.concatenate(codes), values)

    def path_features(self) -> Features:
        return self.word_features(~self.in_host)

    def feature_names(self) -> Iterator[str]:
        """Of every feature that the batch has, and of some that it has not."""
        names = list(map(_word_names, self.words.lexemes))
        yield from (name for own in names for name in own)
        yield from (*CLASSES, *("." + suffix for suffix in self.suffixes))
        at = self.neighbours(np.ones(len(names), bool))[0].tolist()
        items = [CLASSES[self.classes[each]] if 0 < self.classes[each] <= NAME else names[each][LEMMA] for each in at]
        for before, item in zip(["^", *items], items, strict=False):
            yield from (f"{before} {item}", f"^ {item}", f"{item} $", f"{item} ^")
        yield from (f"{names[each][LEMMA]} ^" for each in at)
        text = "".join(map(chr, self._letters()[0].tolist()))
        yield from ("%" + text[at : at + size] for size in GRAM_SIZES for at in range(len(text)))


def per_row(urls: Urls, names: Sequence[str], values: Reals, least: float) -> Features:
    """Features that are a matrix's columns. Their source is the host's name."""
    rows, columns = np.nonzero(values >= least)
    return urls.of_sources(len(urls.words.lexemes) + rows, codes_of(names)[columns], values[rows, columns].astype(float))
