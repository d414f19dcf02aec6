"""A solved batch as Arrow buffers, with no Python object for a row or a word."""

from typing import Any, NamedTuple

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.greekurl.model.layout import IDENTIFIER, NUMBER
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.naming import Naming, named
from cython.cimports.greekurl.reading.picks import PickPointer, in_thousandths, is_guessed, naming_of, probability_of, span_of
from cython.cimports.greekurl.text.characters import TextPointer
from cython.cimports.greekurl.text.keys import append_bytes
from cython.cimports.libc.stdint import int32_t, uint8_t
from cython.cimports.libcpp.vector import vector


class Lists(NamedTuple):
    firsts: Any  # each row's first item, and the end of the last
    fields: list[Any]


@cython.cfunc
def _buffer(arrow: Any, values: cython.p_void, size: cython.Py_ssize_t) -> Any:
    return arrow.py_buffer(cython.cast(cython.p_char, values)[:size] if size else b"")


@cython.final
@cython.cclass
class _Numbers:
    values = cython.declare(vector[cython.double])

    def array(self, arrow: Any, kind: Any) -> Any:
        content = _buffer(arrow, self.values.data(), 8 * self.values.size())
        return arrow.Array.from_buffers(arrow.float64(), self.values.size(), [None, content]).cast(kind)


@cython.final
@cython.cclass
class _Texts:
    letters = cython.declare(vector[uint8_t])
    ends = cython.declare(vector[int32_t])

    def __init__(self) -> None:
        self.ends.push_back(0)

    @cython.cfunc
    def add(self, text: str) -> cython.int:
        size: cython.Py_ssize_t = 0
        encoded: cython.p_const_char = PyUnicode_AsUTF8AndSize(text, cython.address(size))
        append_bytes(cython.address(self.letters), encoded, size)
        self.ends.push_back(self.letters.size())
        return 0

    @cython.cfunc
    def add_ascii(self, letters: TextPointer, size: cython.int) -> cython.void:
        self.letters.insert(self.letters.end(), letters, letters + size)
        self.ends.push_back(self.letters.size())

    def array(self, arrow: Any) -> Any:
        ends, letters = (
            _buffer(arrow, self.ends.data(), 4 * self.ends.size()),
            _buffer(arrow, self.letters.data(), self.letters.size()),
        )
        return arrow.StringArray.from_buffers(self.ends.size() - 1, ends, letters)


def greek_probabilities(batch: Batch, arrow: Any) -> Any:
    shares = _Numbers()
    for answer in batch.answers:
        shares.values.push_back(probability_of(answer.greek))
    return shares.array(arrow, arrow.float64())


def keyword_lists(batch: Batch, arrow: Any) -> Lists:
    keywords, firsts = _Texts(), _Numbers()
    firsts.values.push_back(0)
    for number in range(batch.answers.size()):
        batch.find_keywords(number)
        for index in range(batch.found.size()):
            keywords.add(cython.cast(str, batch.found[index]))
        firsts.values.push_back(keywords.ends.size() - 1)
    return Lists(firsts.array(arrow, arrow.int32()), [keywords.array(arrow)])


def word_lists(batch: Batch, arrow: Any) -> Lists:
    """One flat array for each field of `Word`. A missing expansion is empty."""
    text, part, lang, lemma, kind, expansion = _Texts(), _Texts(), _Texts(), _Texts(), _Texts(), _Texts()
    starts, ends, confidence, guessed, firsts = _Numbers(), _Numbers(), _Numbers(), _Numbers(), _Numbers()
    number, identifier = named("", "und", "", "number"), named("", "und", "", "identifier")
    naming: Naming
    for index in range(batch.picks.size()):
        pick: PickPointer = cython.address(batch.picks[index])
        letters: TextPointer = batch.sheet.text(pick.phrase) + pick.offset + pick.edge.start
        size: cython.int = pick.edge.end - pick.edge.start
        is_code: cython.bint = pick.edge.kind in (NUMBER, IDENTIFIER)  # most rows have one of their own, not worth a naming
        for at in range(size if is_code else 0):
            is_code &= letters[at] < 128
        if is_code:
            naming = number if pick.edge.kind == NUMBER else identifier
            text.add_ascii(letters, size)
            lemma.add_ascii(letters, size)
        else:
            naming = naming_of(batch.reader.vocabulary, batch.sheet, pick)
            text.add(naming.text)
            lemma.add(naming.lemma_in_use(pick.takes_other_lemma))
        start, end = span_of(batch.sheet, pick)
        starts.values.push_back(start)
        ends.values.push_back(end)
        part.add(batch.sheet.part(pick.phrase))
        lang.add(naming.lang)
        confidence.values.push_back(in_thousandths(pick.confidence))
        kind.add(naming.kind)
        guessed.values.push_back(is_guessed(naming, pick))
        expansion.add(naming.expansion or "")
    for answer in batch.answers:
        firsts.values.push_back(answer.first_pick)
    firsts.values.push_back(batch.picks.size())
    whole = arrow.int32()
    fields = [
        text.array(arrow),
        starts.array(arrow, whole),
        ends.array(arrow, whole),
        *[texts.array(arrow) for texts in (part, lang, lemma)],
        confidence.array(arrow, arrow.float64()),
        kind.array(arrow),
        guessed.array(arrow, arrow.bool_()),
        expansion.array(arrow),
    ]
    return Lists(firsts.array(arrow, whole), fields)
