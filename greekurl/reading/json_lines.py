"""A solved batch as JSON Lines, with no Python object for a word. A test holds it to msgspec's encoding of the same results."""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import msgspec
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.greekurl.reading.batch import Answer, Batch
from cython.cimports.greekurl.reading.naming import Naming
from cython.cimports.greekurl.reading.picks import PickPointer, in_thousandths, is_guessed, naming_of, probability_of, span_of
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.libcpp.vector import vector

_encode = msgspec.json.Encoder().encode


@cython.final
@cython.cclass
class _Writer:
    written = cython.declare(vector[cython.char])
    size = cython.declare(cython.size_t)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def copy(self, first: cython.p_const_char, size: cython.size_t) -> cython.void:
        if self.size + size > self.written.size():
            self.written.resize(2 * (self.size + size))
        memcpy(self.written.data() + self.size, first, size)
        self.size += size

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def syntax(self, syntax: cython.p_const_char) -> cython.void:
        self.copy(syntax, strlen(syntax))

    @cython.cfunc
    def letters(self, word: str) -> cython.int:
        """A word has only letters, digits and hyphens, which need no escapes."""
        size: cython.Py_ssize_t = 0
        encoded: cython.p_const_char = PyUnicode_AsUTF8AndSize(word, cython.address(size))
        self.copy(encoded, size)
        return 0

    @cython.cfunc
    def value(self, value: Any) -> cython.void:
        encoded: bytes = _encode(value)
        self.copy(encoded, len(encoded))

    @cython.cfunc
    @cython.exceptval(check=False)
    def number(self, number: cython.uint) -> cython.void:
        if number >= 10:
            self.number(number // 10)
        digit: cython.char = ord("0") + number % 10
        self.copy(cython.address(digit), 1)

    @cython.cfunc
    @cython.exceptval(check=False)
    def share(self, share: cython.double) -> cython.void:
        """In thousandths, with no zeros at its end but that of 0.0 and 1.0."""
        rest: cython.uint = cython.cast(cython.uint, 1000 * share + 0.5) if 0 <= share <= 1 else 0
        self.number(rest // 1000)
        self.syntax(b".")
        while True:
            rest = rest % 1000 * 10
            self.number(rest // 1000)
            if not rest % 1000:
                return

    @cython.cfunc
    def word(self, batch: Batch, pick: PickPointer) -> cython.void:
        naming: Naming = naming_of(batch.reader.vocabulary, batch.sheet, pick)
        start, end = span_of(batch.sheet, pick)
        self.syntax(b'{"text":"')
        self.letters(naming.text)
        self.syntax(b'","start":')
        self.number(start)
        self.syntax(b',"end":')
        self.number(end)
        self.syntax(b',"part":"')
        self.letters(batch.sheet.part(pick.phrase))
        self.syntax(b'","lang":"')
        self.letters(naming.lang)
        self.syntax(b'","lemma":"')
        self.letters(naming.lemma_in_use(pick.takes_other_lemma))
        self.syntax(b'","confidence":')
        self.share(in_thousandths(pick.confidence))
        self.syntax(b',"kind":"')
        self.letters(naming.kind)
        if is_guessed(naming, pick):
            self.syntax(b'","guessed":true,"expansion":')
        else:
            self.syntax(b'","guessed":false,"expansion":')
        if naming.expansion is None:
            self.syntax(b"null")
        else:
            self.value(naming.expansion)
        self.syntax(b"}")

    @cython.cfunc
    def reading(self, batch: Batch, row: cython.int) -> cython.void:
        answer: Answer = batch.answers[row]
        batch.find_keywords(row)
        self.syntax(b',"keywords":[')
        for index in range(batch.found.size()):
            if index:
                self.syntax(b",")
            self.syntax(b'"')
            self.letters(cython.cast(str, batch.found[index]))
            self.syntax(b'"')
        self.syntax(b'],"words":[')
        for number in range(answer.first_pick, answer.end_pick):
            if number > answer.first_pick:
                self.syntax(b",")
            self.word(batch, cython.address(batch.picks[number]))
        self.syntax(b'],"greek_probability":')
        self.share(probability_of(answer.greek))


def batch_lines(batch: Batch, urls: Sequence[str], errors: Mapping[int, str], targets: Mapping[int, str]) -> bytes:
    writer = _Writer()
    writer.written.resize(1 + 160 * batch.picks.size())
    for row, url in enumerate(urls):
        writer.syntax(b'{"url":')
        writer.value(url)
        if row in errors:
            writer.syntax(b',"error":')
            writer.value(errors[row])
        else:
            writer.reading(batch, row)
        if row in targets:
            writer.syntax(b',"target":')
            writer.value(targets[row])
        writer.syntax(b"}\n")
    return writer.written.data()[: writer.size]
