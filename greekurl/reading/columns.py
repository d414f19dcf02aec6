"""A solved batch's words as Arrow buffers, with no Python object for a word."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.greekurl.model.layout import CUT
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.picks import PickPointer, in_thousandths, lemma_of, naming_of, span_of
from cython.cimports.greekurl.reading.vocabulary import Naming
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.vector import vector


@cython.cfunc
def _array(arrow: Any, kind: Any, count: cython.Py_ssize_t, values: cython.p_void, size: cython.Py_ssize_t) -> Any:
    content: bytes = cython.cast(cython.p_char, values)[:size] if size else b""
    return arrow.Array.from_buffers(kind, count, [None, arrow.py_buffer(content)])


@cython.final
@cython.cclass
class _Numbers:
    values = cython.declare(vector[cython.double])

    @cython.cfunc
    def add(self, value: cython.double) -> cython.void:
        self.values.push_back(value)

    def array(self, arrow: Any, kind: Any) -> Any:
        return _array(arrow, arrow.float64(), self.values.size(), self.values.data(), 8 * self.values.size()).cast(kind)


@cython.final
@cython.cclass
class _Texts:
    letters = cython.declare(vector[cython.char])
    ends = cython.declare(vector[int32_t])

    def __init__(self) -> None:
        self.ends.push_back(0)

    @cython.cfunc
    def add(self, text: str) -> cython.void:
        size: cython.Py_ssize_t = 0
        encoded: cython.p_const_char = PyUnicode_AsUTF8AndSize(text, cython.address(size))
        self.letters.resize(self.ends.back() + size + 1)
        memcpy(self.letters.data() + self.ends.back(), encoded, size)
        self.ends.push_back(self.ends.back() + size)

    def array(self, arrow: Any) -> Any:
        ends: bytes = cython.cast(cython.p_char, self.ends.data())[: 4 * self.ends.size()]
        letters: bytes = self.letters.data()[: self.ends.back()] if self.ends.back() else b""
        return arrow.StringArray.from_buffers(self.ends.size() - 1, arrow.py_buffer(ends), arrow.py_buffer(letters))


def word_columns(batch: Batch, arrow: Any) -> tuple[Any, list[Any]]:
    """Each text's first word, and one flat array for each field of `Word`. A missing expansion is empty."""
    text, part, lang, lemma, kind, expansion = _Texts(), _Texts(), _Texts(), _Texts(), _Texts(), _Texts()
    starts, ends, confidence, guessed, firsts = _Numbers(), _Numbers(), _Numbers(), _Numbers(), _Numbers()
    for index in range(batch.picks.size()):
        pick: PickPointer = cython.address(batch.picks[index])
        phrase = batch.phrases[pick.phrase]
        naming: Naming = naming_of(batch.reader.vocabulary, phrase, pick)
        start, end = span_of(phrase, pick)
        text.add(naming.text)
        starts.add(start)
        ends.add(end)
        part.add(phrase.part)
        lang.add(naming.lang)
        lemma.add(lemma_of(naming, pick))
        confidence.add(in_thousandths(pick.confidence))
        kind.add(naming.kind)
        guessed.add(naming.guessed or pick.edge.marks & CUT != 0)
        expansion.add(naming.expansion or "")
    for job in batch.jobs:
        firsts.add(job.first_pick)
    firsts.add(batch.picks.size())
    whole = arrow.int32()
    return firsts.array(arrow, whole), [
        text.array(arrow),
        starts.array(arrow, whole),
        ends.array(arrow, whole),
        *[texts.array(arrow) for texts in (part, lang, lemma)],
        confidence.array(arrow, arrow.float64()),
        kind.array(arrow),
        guessed.array(arrow, arrow.bool_()),
        expansion.array(arrow),
    ]
