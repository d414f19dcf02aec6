"""Split whatever people paste into the phrases that may hold words. Only a wrapped or damaged URL needs the GIL."""

from typing import Any, NamedTuple

import cython
from cython.cimports.greekurl.text.characters import TextPointer, append_text, lowered, text_of
from cython.cimports.greekurl.text.sheet import FEWEST_WITHOUT_GIL, Sequel, Sheet, Span
from cython.cimports.greekurl.urls.anatomy import Anatomy
from cython.cimports.greekurl.urls.column import UrlColumn
from cython.cimports.greekurl.urls.scanning import begins, find
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libcpp.vector import vector

from greekurl.errors import UrlError
from greekurl.text.phrase import Phrase
from greekurl.urls.anatomy import ipv6_address
from greekurl.urls.column import string_column
from greekurl.urls.parts import SplitUrl
from greekurl.urls.wrappers import BLANK, Wrappers

_IS_HARMLESS = cython.declare(uint8_t[128], [(each.isalnum() and each != "h") or each in "-./_" for each in map(chr, range(128))])


class Remarks(NamedTuple):
    """By row, for the few URLs that have one."""

    errors: dict[int, str]
    targets: dict[int, str]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_mangled(url: TextPointer, end: cython.int) -> cython.bint:
    """False for most URLs: those with a sound scheme or none, and no quotes, brackets, backslashes or inner URL."""
    start: cython.int = 8 if begins(url, 0, end, b"https://") else 7 if begins(url, 0, end, b"http://") else 0
    slash: cython.int = find(url, start, end, ord("/"))
    if start and (slash == start < end or url[0] != ord("h")):
        return True
    for at in range(start, end):
        if url[at] < 128 and _IS_HARMLESS[url[at]]:
            continue
        char: cython.Py_UCS4 = url[at]
        if (
            char in "\"'<>()[]{}«»“”‘’`\\:"
            or (char in ",;" and (at < slash or at == end - 1))
            or (char in "%| \t=" and at < slash)
        ):
            return True
        if (char == "h" and begins(url, at, end, b"http")) or (char == "=" and begins(url, at, end, b"=ahr0c")):
            return True
    return False


def _first_position(phrase: Phrase) -> int:
    return phrase.spans[0][0] if phrase.spans else 0


@cython.final
@cython.cclass
class Splitter:
    """Holds scratch space, so each thread needs its own."""

    _anatomy = cython.declare(Anatomy)
    _wrappers = cython.declare(object)
    _sheet = cython.declare(Sheet)
    _url = cython.declare(vector[uint32_t])

    def __init__(self, model: Any) -> None:
        self._wrappers, self._sheet = Wrappers(model.lists), Sheet()
        self._anatomy = Anatomy(model, self._wrappers)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _add_plain(self) -> cython.int:
        """Whether the URL needed no unwrapping, and so has been added."""
        if _may_be_mangled(self._url.data(), self._url.size()):
            return False
        self._anatomy.take_apart(self._url.data(), self._url.size())
        return not self._anatomy.may_wrap

    @cython.cfunc
    def _add_wrapped(self, targets: dict[int, str]) -> cython.int:
        """A URL found inside goes into `targets`."""
        sheet: Sheet = self._anatomy.sheet
        url = text_of(self._url.data(), self._url.size())
        inner = self._wrappers.unwrapped(url)
        sheet.undo_job()
        if inner.text == url.strip(BLANK):
            self._anatomy.take_apart(self._url.data(), self._url.size())
            return 0
        self._url.clear()
        append_text(cython.address(self._url), inner.text)
        self._anatomy.take_apart(self._url.data(), self._url.size())
        phrases = [sheet.phrase(number) for number in range(sheet.first_open(), sheet.passages.size())]
        for phrase in phrases:
            own = phrase.spans or [(at, at + 1) for at in range(phrase.start, phrase.start + len(phrase.text))]
            phrase.spans = [(inner.spans[first][0], inner.spans[max(first, last - 1)][1]) for first, last in own]
        sheet.undo_job()
        for phrase in sorted(phrases, key=_first_position):  # a SURT has its labels backward
            sheet.add_phrase(phrase)
        targets[sheet.jobs.size()] = inner.text
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _add_rest(self, urls: UrlColumn, targets: dict[int, str]) -> cython.int:
        while self._anatomy.sheet.jobs.size() < urls.rows.size():
            urls.load(self._anatomy.sheet.jobs.size(), cython.address(self._url))
            if not self._add_plain():
                with cython.gil:
                    self._add_wrapped(targets)
            self._end_job()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _end_job(self) -> cython.void:
        hosts: cython.pointer[vector[uint32_t]] = cython.address(self._anatomy.sheet.hosts)
        for at in range(self._anatomy.address.start, self._anatomy.address.end):
            hosts.push_back(lowered(self._url[at]))
        for index in range(self._anatomy.labels.size()):
            if index:
                hosts.push_back(ord("."))
            for at in range(self._anatomy.labels[index].size):
                hosts.push_back(lowered(self._anatomy.sheet.letters[self._anatomy.labels[index].first + at]))
        self._anatomy.sheet.end_job(self._anatomy.greek_odds())
        self._anatomy.sheet.jobs.back().suffix_labels = self._anatomy.suffix_length

    def split_all(self, urls: UrlColumn, sheet: Sheet, sequel: Sequel) -> Remarks:
        """Fill a sheet with a job for each URL, then follow with the sequel. A refused URL has no passages."""
        errors: dict[int, str] = {}
        targets: dict[int, str] = {}
        self._anatomy.sheet = sheet
        sheet.clear()
        while True:
            try:
                if urls.rows.size() < FEWEST_WITHOUT_GIL:
                    self._add_rest(urls, targets)
                    sequel.follow()
                else:
                    with cython.nogil:
                        self._add_rest(urls, targets)
                        sequel.follow()
                return Remarks(errors, targets)
            except UrlError as error:
                errors[sheet.jobs.size()] = str(error)
                sheet.undo_job()
                sheet.end_job(0)

    def split(self, url: Any) -> SplitUrl:
        anatomy: Anatomy = self._anatomy
        sheet: Sheet = self._sheet
        targets: dict[int, str] = {}
        sheet.clear()
        anatomy.sheet = sheet
        self._add_rest(string_column((url,)), targets)
        host, suffix = sheet.host(0)
        return SplitUrl(
            [sheet.phrase(number) for number in range(sheet.passages.size())],
            anatomy.greek_odds(),
            self._text(anatomy.scheme).lower(),
            ipv6_address(host) if host.startswith("[") else host,
            suffix,
            self._text(anatomy.extension).lower(),
            targets.get(0),
        )

    @cython.cfunc
    def _text(self, span: Span) -> str:
        return text_of(self._url.data() + span.start, span.end - span.start)

    def is_tracking(self, parameter: str) -> bool:
        self._url.clear()
        append_text(cython.address(self._url), parameter)
        return self._anatomy.is_tracking(self._url.data(), self._url.size())
