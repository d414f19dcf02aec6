"""The sources of a batch's features: its words, then each row's name, then each row's suffix. `features.py` lists them."""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.greekurl.classifying.kernel.feature import Feature
from cython.cimports.greekurl.model.layout import FIRST_NAME, PLACE, SURNAME
from cython.cimports.greekurl.reading.columns import IN_FOLDER, IS_CHOSEN, IS_KEYWORD, WordRow
from cython.cimports.greekurl.text.sheet import IN_HOST
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libcpp.vector import vector

from greekurl.text.letters import fold

if TYPE_CHECKING:  # the constants of its .pxd, which a type checker cannot read

    def __getattr__(name: str) -> int: ...


CLASSES = ("", "#place", "#person", "#name", "#acronym", "#guess", "#latin", "#quantity")
FOLDS = [ord(folded) if len(folded := fold(chr(at))) == 1 else at for at in range(0x400)]  # of Latin and Greek letters
NAME_LETTERS = [ord("0" if chr(at).isdigit() else "-" if chr(at) in "._" else chr(at)) for at in range(128)]
GRAM_VALUE = cython.declare(cython.double, 0.3)
LEAST_SUPPORT = cython.declare(cython.double, 0.1)  # in log odds, for a word to be named
TELLING = cython.declare(cython.double, 1.0)  # and for it to stand for the whole name
LEAST_SHARE = cython.declare(cython.double, 0.2)  # of the best word's support, for another to be named

_KINDS = cython.declare(dict, {"name": OTHER_NAME, "acronym": ACRONYM, "unknown": LATIN, "quantity": QUANTITY})
_FOLDS = cython.declare(uint32_t[0x400], FOLDS)
_NAME_LETTERS = cython.declare(uint32_t[128], NAME_LETTERS)
_TIMES = cython.declare(uint64_t, 0x9E3779B97F4A7C15)
Codes = cython.struct(whole=uint64_t, four=uint64_t, six=uint64_t)
Word = cython.struct(form=Codes, lemma=uint64_t, kind=cython.int, part=cython.int, cell=WordRow)


@cython.ccall
def code_of(name: str) -> uint64_t:
    """A feature's 64-bit hash. Each letter is added and then multiplied, so the codes of n-grams can be rolled."""
    code: uint64_t = 0
    for letter in name:
        code = (code + ord(letter)) * _TIMES
    return code


@cython.ccall
@cython.exceptval(check=False)
def pair_code(first: uint64_t, second: uint64_t) -> uint64_t:
    return (first * _TIMES + (second ^ second >> 32)) * _TIMES


_CLASS_CODES = cython.declare(uint64_t[8], list(map(code_of, CLASSES)))
_START = cython.declare(uint64_t, code_of("^"))
_END = cython.declare(uint64_t, code_of("$"))


@cython.cfunc
def _codes(word: str, sign: uint64_t) -> Codes:
    """Of a folded word after a sign, and of its first four and six letters before a *."""
    codes = cython.declare(Codes)
    codes.whole, codes.four, codes.six = sign * _TIMES, 0, 0
    start: uint64_t = 0
    for at in range(min(len(word), LONGEST_WORD)):
        codes.four = (start + ord("*")) * _TIMES if at == 4 else codes.four
        codes.six = (start + ord("*")) * _TIMES if at == 6 else codes.six
        letter: uint32_t = ord(word[at])
        letter = _FOLDS[letter] if letter < 0x400 else letter
        codes.whole, start = (codes.whole + letter) * _TIMES, (start + letter) * _TIMES
    return codes


@cython.final
@cython.cclass
class Sources:
    """`packed` and `lexemes` are a table of words. Features come packed too. `parts` has HOST_WORDS, PATH_WORDS or both."""

    words: vector[Word]
    made: vector[Feature]
    lexemes: list[Any]
    names: list[Any]
    suffixes: Any

    def __init__(self, packed: bytes, lexemes: list[Any], names: list[Any], suffixes: Any) -> None:
        self.lexemes, self.names, self.suffixes = lexemes, names, suffixes
        self.words.resize(len(lexemes))
        # A loop that only fetches the strings does not wait for each.
        texts, lemmas = [lexeme.text for lexeme in lexemes], [lexeme.lemma for lexeme in lexemes]
        for at in range(len(lexemes)):
            word, lexeme = cython.address(self.words[at]), lexemes[at]
            word.cell = cython.cast(cython.pointer[WordRow], cython.cast(cython.p_char, packed))[at]
            word.form, word.lemma = _codes(texts[at], ord("/")), _codes(lemmas[at], ord("=")).whole
            word.kind, word.part = (
                _KINDS.get(lexeme.kind) or GUESS * (lexeme.guessed is True),
                HOST_WORDS if word.cell.part == IN_HOST else PATH_WORDS,
            )
            is_person: cython.bint = word.kind == OTHER_NAME and word.cell.traits & (FIRST_NAME | SURNAME) != 0
            word.kind = PLACE_NAME if word.cell.traits & PLACE else PERSON if is_person else word.kind

    def classes(self) -> list[int]:
        """Each word's place in `CLASSES`."""
        return [word.kind for word in self.words]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _add(self, row: cython.int, source: cython.int, code: uint64_t, value: cython.double) -> cython.void:
        feature = cython.declare(Feature)
        feature.code, feature.value, feature.row, feature.source = code, value, row, source
        if code:
            self.made.push_back(feature)

    @cython.cfunc
    def _packed(self) -> bytes:
        packed = (
            cython.cast(cython.p_char, self.made.data())[: self.made.size() * cython.sizeof(Feature)] if self.made.size() else b""
        )
        self.made.clear()
        return packed

    @cython.cfunc
    @cython.exceptval(check=False)
    def _neighbour(self, at: cython.int, step: cython.int) -> cython.int:
        """The best reading's next keyword in the same phrase, forward or back, or -1."""
        other: cython.int = at + step
        while (
            0 <= other < cython.cast(cython.int, self.words.size())
            and self.words[other].cell.phrase == self.words[at].cell.phrase
        ):
            if ~self.words[other].cell.flags & (IS_CHOSEN | IS_KEYWORD) == 0:
                return other
            other += step
        return -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _item(self, at: cython.int) -> uint64_t:
        """In a pair, a name stands as its class."""
        return _CLASS_CODES[self.words[at].kind] if 0 < self.words[at].kind <= OTHER_NAME else self.words[at].lemma

    def word_features(self, parts: cython.int) -> bytes:
        for at in range(cython.cast(cython.int, self.words.size())):
            word: cython.pointer[Word] = cython.address(self.words[at])
            row, flags, probability = word.cell.row, word.cell.flags, word.cell.thousandths / 1000.0
            if word.part & parts and (flags & IS_KEYWORD or word.kind == QUANTITY):
                self._add(row, at, _CLASS_CODES[word.kind], probability)
            if not word.part & parts or not flags & IS_KEYWORD:
                continue
            self._add(row, at, word.lemma, probability)
            self._add(row, at, word.form.four, probability / 2)
            self._add(row, at, word.form.six, probability / 2)
            self._add(
                row, at, word.form.whole * (flags & IN_FOLDER != 0 and word.cell.phrase_size <= LONGEST_SECTION), probability
            )
            if flags & IS_CHOSEN:
                item, before = self._item(at), self._neighbour(at, -1)
                is_host: cython.bint = word.part == HOST_WORDS
                self._add(row, at, pair_code(self._item(before), item) if before >= 0 else pair_code(_START, item) * is_host, 1)
                if is_host and self._neighbour(at, 1) < 0:
                    self._add(row, at, pair_code(item, _END), 1)
                    self._add(row, at, pair_code(item, _START) * (before < 0), 1)
                    self._add(row, at, pair_code(word.lemma, _START) * (before < 0 and item != word.lemma), 1)
        return self._packed()

    def name_features(self) -> bytes:
        rolled = cython.declare(uint64_t[6])  # the codes of the n-grams that end at a letter, by their size
        size: cython.int = len(self.names)
        rolled[0] = ord("%") * _TIMES
        self.made.reserve(3 * sum(map(len, self.names)) + size)
        for row in range(size):
            name: str = self.names[row]
            if not name:
                continue
            self._add(row, self.words.size() + size + row, code_of("." + self.suffixes[row]), 1)
            for at in range(len(name) + 2):
                letter: uint32_t = ord(name[at - 1]) if 0 < at <= len(name) else ord("-")
                letter = _NAME_LETTERS[letter] if letter < 128 else letter
                for gram in range(min(at + 1, 5), 0, -1):
                    rolled[gram] = (rolled[gram - 1] + letter) * _TIMES
                    if gram >= 3:
                        self._add(row, self.words.size() + row, rolled[gram], GRAM_VALUE)
        return self._packed()

    def row_features(self, values: bytes, width: cython.int, codes: list[int], least: cython.float) -> bytes:
        """Of the columns of a matrix of 32-bit reals. Their source is the row's name."""
        own: vector[uint64_t] = codes
        cells: cython.p_float = cython.cast(cython.p_float, cython.cast(cython.p_char, values))
        count: cython.int = min(len(codes), width)
        for row in range(cython.cast(cython.int, len(self.names))):
            for column in range(count):
                if cells[row * width + column] >= least:
                    self._add(row, self.words.size() + row, own[column], cells[row * width + column])
        return self._packed()

    def forms(self, parts: cython.int, in_pairs: cython.bint) -> bytes:
        """Each word as it is written, or each two neighbours. A word of the best reading counts whole."""
        for at in range(cython.cast(cython.int, self.words.size())):
            word: cython.pointer[Word] = cython.address(self.words[at])
            if word.part & parts and not in_pairs:
                self._add(word.cell.row, at, word.form.whole, max(word.cell.thousandths / 1000.0, word.cell.flags & IS_CHOSEN))
            elif word.part & parts and ~word.cell.flags & (IS_CHOSEN | IS_KEYWORD) == 0 and self._neighbour(at, -1) >= 0:
                self._add(word.cell.row, at, pair_code(self.words[self._neighbour(at, -1)].form.whole, word.form.whole), 1)
        return self._packed()

    def chosen(self) -> bytes:
        """The best reading's words, by form and by lemma."""
        for at in range(cython.cast(cython.int, self.words.size())):
            if self.words[at].cell.flags & IS_CHOSEN:
                self._add(self.words[at].cell.row, at, self.words[at].form.whole, 1)
                self._add(self.words[at].cell.row, at, self.words[at].lemma, 1)
        return self._packed()

    def evidence(self, support: cython.const[cython.double][::1], least_best: cython.double = 0) -> list[tuple[str, ...]]:
        """Each row's most telling sources, if the best has `least_best`. A name is one only if no word of it tells."""
        count, size, found = cython.cast(cython.int, self.words.size()), cython.cast(cython.int, len(self.names)), []
        ranked = cython.declare(vector[cython.int])
        at: cython.int = 0
        for row in range(size):
            ranked.clear()
            is_told: cython.bint = False
            while at < count and self.words[at].cell.row == row:
                _rank(cython.address(ranked), cython.address(support[0]), at)
                is_told, at = is_told | (self.words[at].part == HOST_WORDS and support[at] >= TELLING), at + 1
            if not is_told:
                _rank(cython.address(ranked), cython.address(support[0]), count + row)
            _rank(cython.address(ranked), cython.address(support[0]), count + size + row)
            texts: list[Any] = []
            for source in ranked:
                if (
                    support[source] < LEAST_SHARE * support[ranked[0]]
                    or support[ranked[0]] < least_best
                    or len(texts) == MOST_EVIDENCE
                ):
                    break
                text = (
                    self.lexemes[source].text
                    if source < count
                    else self.names[row]
                    if source == count + row
                    else "." + self.suffixes[row]
                )
                if text not in texts:
                    texts.append(text)
            found.append(tuple(texts))
        return found


@cython.cfunc
@cython.exceptval(check=False)
def _rank(ranked: cython.pointer[vector[cython.int]], support: cython.p_const_double, source: cython.int) -> cython.void:
    """Put a source after those with as much support. Only the first few are kept."""
    place: cython.size_t = ranked.size()
    while place and support[ranked[0][place - 1]] < support[source]:
        place -= 1
    if support[source] >= LEAST_SUPPORT:
        ranked.insert(ranked.begin() + place, source)
        if ranked.size() > 64:
            ranked.pop_back()
