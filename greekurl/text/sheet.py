"""The phrases of many texts in C arrays, which the splitter writes and the reader reads without the GIL."""

import re
from typing import Any, get_args

import cython
from cython.cimports.greekurl.text.characters import TextPointer, append_text, text_of

from greekurl.text.phrase import Part, Phrase

PARTS = cython.declare(tuple, get_args(Part))
LONGEST_TEXT = cython.declare(cython.int, 2000)
_PIECE = re.compile(r"\S.{0,2000}(?!\S)|\S{1,2000}", re.DOTALL)


@cython.cclass
class Sequel:
    """Work to do on a sheet as soon as it is full. Taking the GIL in between would mean waiting out another thread's turn."""

    def follow(self) -> cython.int:
        return 0


@cython.final
@cython.cclass
class Sheet:
    """Add a text's passages, then end its job."""

    def clear(self) -> None:
        self.letters.clear()
        self.hosts.clear()
        self.spans.clear()
        self.passages.clear()
        self.jobs.clear()

    def add_passage(
        self, part: cython.int, letters: TextPointer, size: cython.int, origin: cython.int, spans: SpanPointer
    ) -> None:
        """`spans` may be NULL."""
        passage = cython.declare(Passage)
        passage.first, passage.size, passage.origin, passage.part, passage.is_folder = (
            self.letters.size(),
            size,
            origin,
            part,
            False,
        )
        passage.spans = -1
        self.letters.insert(self.letters.end(), letters, letters + size)
        if spans:
            passage.spans = self.spans.size()
            self.spans.insert(self.spans.end(), spans, spans + size)
        self.passages.push_back(passage)

    def add_phrase(self, phrase: Any) -> cython.int:
        text: str = phrase.text
        span = cython.declare(Span)
        self.add_passage(PARTS.index(phrase.part), cython.NULL, 0, phrase.start, cython.NULL)
        passage: PassagePointer = cython.address(self.passages.back())
        passage.size, passage.is_folder = len(text), phrase.is_folder
        append_text(cython.address(self.letters), text)
        if phrase.spans is not None:
            passage.spans = self.spans.size()
            for span.start, span.end in phrase.spans:
                self.spans.push_back(span)
            self.spans.resize(passage.spans + passage.size)
        return 0

    def join_letters(self, number: cython.int, start: cython.int, end: cython.int) -> cython.int:
        """Take every second character out of a stretch of a passage."""
        phrase, size = self.phrase(number), self.passages[number].size
        kept = [*range(start), *range(start, end, 2), *range(end, size)]
        phrase.text, phrase.spans = "".join([phrase.text[at] for at in kept]), [self.span(number, at, at + 1) for at in kept]
        self.add_phrase(phrase)
        self.passages[number] = self.passages.back()
        self.passages.pop_back()
        return 0

    def end_job(self, greek: cython.float) -> None:
        job = cython.declare(Job)
        job.first, job.end, job.greek = self.first_open(), self.passages.size(), greek
        job.host_end, job.suffix_labels = self.hosts.size(), 0
        self.jobs.push_back(job)

    def add_text(self, text: str, greek: cython.float) -> int:
        """A long one becomes several jobs, to bound memory. Gives the number of jobs so far."""
        for piece in _PIECE.findall(text) if len(text) > LONGEST_TEXT else (text,):
            self.add_passage(IN_DOCUMENT, cython.NULL, 0, 0, cython.NULL)
            self.passages.back().size = len(piece) + 1
            append_text(cython.address(self.letters), piece)
            self.letters.push_back(ord(" "))  # so that its last word is not taken to be cut short
            self.end_job(greek)
        return self.jobs.size()

    def host(self, job: cython.int) -> tuple[Any, ...]:
        """A URL's host and its suffix, in lower case."""
        first: cython.int = self.jobs[job - 1].host_end if job else 0
        start: cython.int = self.jobs[job].host_end
        host: str = text_of(self.hosts.data() + first, start - first)
        labels: cython.int = self.jobs[job].suffix_labels
        while labels and start > first:
            labels -= self.hosts[start - 1] == ord(".")
            start -= labels > 0
        return host, host[start - first :]

    def undo_job(self) -> None:
        self.passages.resize(self.first_open())

    def part(self, number: cython.int) -> str:
        return PARTS[self.passages[number].part]

    def source(self, number: cython.int, start: cython.int, end: cython.int) -> str:
        return text_of(self.text(number) + start, end - start)

    def phrase(self, number: cython.int) -> Any:
        passage: Passage = self.passages[number]
        spans = None if passage.spans < 0 else [self.span(number, at, at + 1) for at in range(passage.size)]
        return Phrase(PARTS[passage.part], self.source(number, 0, passage.size), passage.origin, spans, passage.is_folder)
