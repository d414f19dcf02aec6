"""Take a URL that is in no wrapper apart: its host's labels, its path's segments and its parameters' values.

The GIL is taken only to refuse a URL, and for what is rare: IPv6, a session in the path, punycode and unusual letters.
"""

import ipaddress
import re
from typing import Any

import cython
from cython.cimports.greekurl.text.characters import TextPointer, is_alphabetic, is_numeral, text_of
from cython.cimports.greekurl.text.sheet import IN_DOCUMENT, IN_FRAGMENT, IN_PATH, IN_QUERY, Passage, PassagePointer
from cython.cimports.greekurl.urls.escapes import Decoder
from cython.cimports.greekurl.urls.names import Names
from cython.cimports.greekurl.urls.scanning import after_last, begins, find
from cython.cimports.greekurl.urls.suffixes import Suffixes

from greekurl.errors import UrlError

_NO_PAGE = re.compile(r"(mailto|tel|sms|javascript|data|about|blob):(?!\d{1,5}(?:/|$))", re.IGNORECASE)
_PATH_SESSION = re.compile(r";[\w.-]+=|^\((?:[A-Z]\(\w+\))+\)$")
_COUNTRIES = ("us", "gb", "uk", "cy", "au", "ca", "cn", "br", "at", "ch")  # whose code is not their language's


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _is_slash(char: cython.Py_UCS4) -> cython.bint:
    return char in "/\\"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
@cython.inline
def _is_blank(char: cython.Py_UCS4) -> cython.bint:
    return char in " \t\r\n\ufeff\u200b\u00a0"  # wrappers.BLANK, written out so that it compiles to a switch


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_slashes(url: TextPointer, at: cython.int, end: cython.int) -> cython.bint:
    return at + 2 <= end and _is_slash(url[at]) and _is_slash(url[at + 1])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scheme_end(url: TextPointer, start: cython.int, end: cython.int) -> cython.int:
    """The place of the colon after a scheme, or `start`. Only two slashes tell a scheme from a host with a port."""
    for at in range(start, end):
        char: cython.Py_UCS4 = url[at]
        if not ("a" <= char <= "z" or "A" <= char <= "Z" or (at > start and char in "0123456789+.-")):
            return at if char == ":" and _has_slashes(url, at + 1, end) else start
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _part_end(url: TextPointer, start: cython.int, end: cython.int) -> cython.int:
    for at in range(start, end):
        char: cython.Py_UCS4 = url[at]
        if char in "?#/\\":
            return at
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_ipv4(url: TextPointer, start: cython.int, end: cython.int) -> cython.bint:
    dots: cython.int = 0
    digits: cython.int = 0
    for at in range(start, end):
        if url[at] == ord(".") and digits:
            dots, digits = dots + 1, 0
        elif digits == 3 or not is_numeral(url[at]):
            return False
        else:
            digits += 1
    return dots == 3 and digits > 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_embedded_url(url: TextPointer, at: cython.int, end: cython.int) -> cython.bint:
    """Whether http:// or https:// begins here, with or without escapes."""
    if not begins(url, at, end, b"http"):
        return False
    at += 4 + begins(url, at + 4, end, b"s")
    for place in range(3):
        if begins(url, at, end, b"/" if place else b":"):
            at += 1
        elif begins(url, at, end, b"%2f" if place else b"%3a"):
            at += 3
        else:
            return False
    return True


@cython.cfunc
def _refuse_if_no_page(url: TextPointer, size: cython.int) -> cython.int:
    if no_page := _NO_PAGE.match(text_of(url, size)):
        raise UrlError(f"a {no_page[1].lower()}: link is not the address of a page")
    return 0


@cython.cfunc
def _size_before_session(segment: TextPointer, size: cython.int) -> cython.int:
    session = _PATH_SESSION.search(text_of(segment, size))
    return session.start() if session else size


def ipv6_address(host: str) -> str:
    address, closed, _ = host[1:].partition("]")
    if not closed:
        raise UrlError("unclosed [ in the host")
    try:
        return str(ipaddress.IPv6Address(address))
    except ValueError:
        raise UrlError("the host in [ ] is not an IPv6 address") from None


@cython.final
@cython.cclass
class Anatomy:
    def __init__(self, model: Any, wrappers: Any) -> None:
        lists = model.lists
        self.wrapper_labels, self.wrapper_parameters = Names(wrappers.labels), Names(wrappers.parameters)
        self.suffixes, self.decoder = Suffixes(model), Decoder()
        self.extensions, self.server_labels = Names(lists["extensions"] | lists["page_extensions"]), Names(lists["server_labels"])
        languages = lists["languages"] | lists["greek_languages"]
        self.languages, self.regions, self.greek = (
            Names(languages),
            Names(languages.union(_COUNTRIES)),
            Names(lists["greek_languages"]),
        )
        self.boilerplate, self.tracking = Names(lists["boilerplate"]), Names(lists["tracking_parameters"])

    def take_apart(self, url: TextPointer, end: cython.int) -> cython.int:
        """Add its passages to `sheet`."""
        self.url, self.says_greek, self.may_wrap, self.suffix_length = url, False, False, 0
        self.extension.start = self.extension.end = self.address.start = self.address.end = 0
        self.labels.clear()
        while end and _is_blank(url[end - 1]):
            end -= 1
        if not end:
            raise UrlError("the URL is empty")
        start: cython.int = 0
        while _is_blank(url[start]):
            start += 1
        self.scheme.start, self.scheme.end = start, _scheme_end(url, start, end)
        start = self.scheme.end + (self.scheme.end > start)
        slashes: cython.bint = _has_slashes(url, start, end)
        start += 2 * slashes
        path_start: cython.int = _part_end(url, start, end)
        if not slashes and find(url, start, path_start, ord(":")) < path_start:
            with cython.gil:
                _refuse_if_no_page(url + start, end - start)
        if not slashes and self._is_file(start, path_start, begins(url, path_start, end, b"/")):
            path_start = start
        elif path_start > start:
            self._add_host(start, path_start)
        elif begins(url, self.scheme.start, start, b"http:") or begins(url, self.scheme.start, start, b"https:"):
            raise UrlError("the URL has no host")
        fragment: cython.int = find(url, path_start, end, ord("#"))
        query: cython.int = find(url, path_start, fragment, ord("?"))
        if query - path_start > 1:
            self._add_path(path_start, query)
        self._add_parameters(IN_QUERY, query + 1, fragment)
        return self._add_parameters(IN_FRAGMENT, fragment + 1, end)

    def greek_odds(self) -> cython.float:
        """The log odds that the last URL is Greek, before its words are read."""
        if self.says_greek or not self.suffix_length:
            return self.suffixes.greek_odds if self.says_greek else self.suffixes.bare_odds
        return self.suffixes.odds(self.sheet.letters.data() + self.labels.back().first, self.labels.back().size)

    def _extension_start(self, start: cython.int, end: cython.int) -> cython.int:
        """The place of its dot, or `end`."""
        for dot in range(end - 1, max(start, end - self.extensions.longest - 1) - 1, -1):
            if self.url[dot] == ord("."):
                return dot if self.extensions.has(self.url + dot + 1, end - dot - 1) else end
        return end

    def _is_file(self, start: cython.int, end: cython.int, has_path: cython.bint) -> cython.bint:
        """Some extensions are suffixes too: login.do is a file, but kalimera.com.do and www.kalimera.do are hosts."""
        if self._extension_start(start, end) == end:
            return False
        is_www: cython.bint = begins(self.url, start, end, b"www.")
        label = cython.declare(Passage)
        while start < end:
            label.first, label.size = start, find(self.url, start, end, ord(".")) - start
            self.labels.push_back(label)
            start += label.size + 1
        length: cython.int = self.suffixes.length(self.url, self.labels.data(), self.labels.size())
        self.labels.clear()
        return not (length > 1 or (length and (has_path or is_www)))

    def _add_host(self, start: cython.int, end: cython.int) -> cython.int:
        start = after_last(self.url, start, end, ord("@"))
        if begins(self.url, start, end, b"["):
            self.address.start, self.address.end = start, end
            with cython.gil:
                ipv6_address(text_of(self.url + start, end - start))
            return 0
        colon: cython.int = find(self.url, start, end, ord(":"))
        for at in range(colon + 1, end):
            if not is_numeral(self.url[at]):
                raise UrlError("the port is not a number")
        end = colon
        while end > start and self.url[end - 1] == ord("."):
            end -= 1
        if _is_ipv4(self.url, start, end):
            self.address.start, self.address.end = start, end
            return 0
        return self._add_labels(start, end)

    def _add_labels(self, start: cython.int, end: cython.int) -> cython.int:
        """All go to `labels`. Those that name the site stay on the sheet."""
        while start <= end:
            dot: cython.int = find(self.url, start, end, ord("."))
            self.decoder.add_label(self.sheet, self.url + start, dot - start, start)
            self.labels.push_back(self.sheet.passages.back())
            self.may_wrap |= self.wrapper_labels.has(self.sheet.text(self.sheet.passages.size() - 1), self.labels.back().size)
            self.sheet.passages.pop_back()
            start = dot + 1
        letters: TextPointer = self.sheet.letters.data()
        labels: PassagePointer = self.labels.data()
        count: cython.int = self.labels.size()
        self.suffix_length = self.suffixes.length(letters, labels, count)
        kept: cython.int = count - self.suffix_length
        front: TextPointer = letters + labels[0].first
        size: cython.int = labels[0].size
        if kept == 0 or (kept == 1 and count > 2 and size == 3 and begins(front, 0, size, b"www")):
            kept += 1  # the suffix's own site: gov.gr, www.sch.gr
        while size and ord("0") <= front[size - 1] <= ord("9"):
            size -= 1
        first: cython.int = kept > 1 and self.server_labels.has(front, size)
        first += kept > first + 1 and self._is_locale(letters + labels[first].first, labels[first].size)
        self.sheet.passages.insert(self.sheet.passages.end(), labels + first, labels + kept)
        return 0

    def _is_locale(self, name: TextPointer, size: cython.int) -> cython.bint:
        """el, el-gr or en_US. A Greek one is noted."""
        has_region: cython.bint = (
            size == 5 and name[2] in (ord("-"), ord("_")) and is_alphabetic(name[3]) and is_alphabetic(name[4])
        )
        size = 2 if has_region else size
        if size > 3 or not self.languages.has(name, size):
            return False
        self.says_greek |= self.greek.has(name, size)
        return not has_region or self.regions.has(name + 3, 2)

    def _has_words(self, text: TextPointer, size: cython.int) -> cython.bint:
        """Whether a path segment has letters that are neither boilerplate nor part of a hash."""
        start: cython.int = 0
        is_hexadecimal: cython.bint = True
        for at in range(size + 1):
            char: cython.Py_UCS4 = text[at] if at < size else ord(" ")
            if is_alphabetic(char):
                is_hexadecimal &= char in "abcdefABCDEF"
                continue
            if at - start >= 2:
                by_digit: cython.bint = is_numeral(char) or (start > 0 and is_numeral(text[start - 1]))
                if not (by_digit and (at - start < 4 or is_hexadecimal)) and not self.boilerplate.has(text + start, at - start):
                    return True
            start, is_hexadecimal = at + 1, True
        return False

    def _add_path(self, start: cython.int, end: cython.int) -> cython.int:
        passages = cython.address(self.sheet.passages)
        first: cython.int = passages.size()
        while start < end:
            slash: cython.int = _part_end(self.url, start, end)
            stop: cython.int = slash
            if self.url[start] == ord("(") or find(self.url, start, slash, ord(";")) < slash:
                with cython.gil:
                    stop = start + _size_before_session(self.url + start, slash - start)
            dot: cython.int = self._extension_start(start, stop)
            if dot < stop:
                self.extension.start, self.extension.end = dot + 1, stop
            if dot > start and not self._is_locale(self.url + start, dot - start):
                self.decoder.add(self.sheet, IN_PATH, self.url + start, dot - start, start)
                passages.back().is_folder = slash < end
            start = slash + 1
        # The document is the last segment that has words, or else the last.
        for number in range(cython.cast(cython.int, passages.size()) - 1, first - 1, -1):
            if self._has_words(self.sheet.text(number), passages[0][number].size):
                passages[0][number].part = IN_DOCUMENT
                return 0
        if cython.cast(cython.int, passages.size()) > first and not passages.back().is_folder:
            passages.back().part = IN_DOCUMENT
        return 0

    def is_tracking(self, name: TextPointer, size: cython.int) -> cython.bint:
        return self.tracking.has(name, size) or self.tracking.has_prefix_of(name, size)

    def _add_parameters(self, part: cython.int, start: cython.int, end: cython.int) -> cython.int:
        """Names are plumbing, and so is a value that is itself a URL, such as a page to return to."""
        url: TextPointer = self.url
        while start < end:
            stop: cython.int = start
            while stop < end and url[stop] != ord("&") and url[stop] != ord(";"):
                stop += 1
            equals: cython.int = find(url, start, stop, ord("="))
            value: cython.int = equals + 1 if equals < stop else start
            name: cython.int = after_last(url, start, equals, ord("?"))
            self.may_wrap |= equals < stop and self.wrapper_parameters.has(url + name, equals - name)
            is_plumbing: cython.bint = begins(url, start, end, b"amp;") or (
                equals < stop and self.is_tracking(url + name, equals - name)
            )
            if value < stop and not (
                is_plumbing or _is_embedded_url(url, value, stop) or self._is_locale(url + value, stop - value)
            ):
                self.decoder.add(self.sheet, part, url + value, stop - value, value)
            start = stop + 1
        return 0
