"""Decode percent-escapes and punycode, keeping each character's place in the URL."""

from itertools import pairwise

import cython
from cython.cimports.greekurl.text.characters import TextPointer, is_normal, lowered, text_of
from cython.cimports.greekurl.text.sheet import IN_HOST, Sheet, Span
from cython.cimports.greekurl.urls.scanning import begins
from cython.cimports.libc.stdint import uint8_t, uint32_t

from greekurl.text.phrase import normalised

LONGEST_LABEL = cython.declare(cython.int, 63)
# ISO-8859-7 differs from cp1253 in its Ά, which the other has as ¶.
_OLD_GREEK = cython.declare(
    uint32_t[256], [ord(each) for each in bytes(range(256)).decode("cp1253", "surrogateescape").replace("¶", "Ά")]
)
_CP1252 = cython.declare(
    uint32_t[32], [ord(each) for each in bytes(range(0x80, 0xA0)).decode("cp1252", "replace").replace("\ufffd", "\x80")]
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hexadecimal(text: TextPointer, at: cython.int, size: cython.int, digits: cython.int) -> cython.int:
    """The number that some digits spell, or -1."""
    number: cython.int = 0
    for place in range(at, at + digits):
        digit: cython.Py_UCS4 = lowered(text[place]) if place < size else 0
        if not ("0" <= digit <= "9" or "a" <= digit <= "f"):
            return -1
        number = 16 * number + cython.cast(cython.int, digit) - (ord("0") if digit <= "9" else ord("a") - 10)
    return number


def utf8_character(first: cython.p_const_uchar, size: cython.Py_ssize_t) -> tuple[uint32_t, cython.int]:
    """The character that some bytes begin with, and its size. The size is 0 if they are not UTF-8, and -1 if they stop short."""
    if first[0] < 0x80:
        return first[0], 1
    length: cython.int = 0 if not 0xC2 <= first[0] <= 0xF4 else 2 if first[0] < 0xE0 else 3 if first[0] < 0xF0 else 4
    code: uint32_t = first[0] & 0x7F >> length
    for at in range(1, length):
        if at == size or first[at] & 0xC0 != 0x80:
            return 0, -(at == size)
        code = code << 6 | first[at] & 0x3F
    is_sound: cython.bint = length == 2 or (
        (0x800 if length == 3 else 0x10000) <= code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
    )
    return code, length * is_sound


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _misread_byte(character: uint32_t) -> uint32_t:
    """The second byte of a UTF-8 letter that looks like this in cp1252 or Latin-1, or 0."""
    if character < 0xC0:
        return character if character >= 0x80 else 0
    for byte in range(32):
        if _CP1252[byte] == character:
            return 0x80 + byte
    return 0


@cython.cfunc
def _add_punycode(sheet: Sheet, label: str, origin: cython.int) -> cython.bint:
    """Whether it could be. Punycode has no letter-for-letter places, so its letters share out the label evenly."""
    try:
        text = label[4:].lower().encode("ascii").decode("punycode")
    except UnicodeError:
        return False
    if text:
        bounds = [origin + place * len(label) // len(text) for place in range(len(text) + 1)]
        sheet.add_phrase(normalised("host", text, list(pairwise(bounds))))
    return bool(text)


@cython.cfunc
def _normalise_last(sheet: Sheet) -> cython.int:
    phrase = sheet.phrase(sheet.passages.size() - 1)
    sheet.passages.pop_back()
    return sheet.add_phrase(normalised(phrase.part, phrase.text, phrase.spans))


@cython.final
@cython.cclass
class Decoder:
    def add(self, sheet: Sheet, part: cython.int, text: TextPointer, size: cython.int, origin: cython.int) -> cython.int:
        """Add a stretch of a URL to a sheet, as one passage."""
        is_plain: cython.bint = True
        for at in range(size):
            is_plain &= (text[at] < 128) & (text[at] != ord("%"))
        if is_plain:
            sheet.add_passage(part, text, size, origin, cython.NULL)
            return 0
        self._unescape(text, size, origin)
        self._decode_bytes()
        self._reread()
        sheet.add_passage(
            part, self.letters.data(), self.letters.size(), 0 if self.letters.empty() else origin, self.spans.data()
        )
        if not is_normal(self.letters.data(), self.letters.size()):
            with cython.gil:
                _normalise_last(sheet)
        return 0

    def add_label(self, sheet: Sheet, text: TextPointer, size: cython.int, origin: cython.int) -> cython.int:
        if 4 < size <= LONGEST_LABEL and begins(text, 0, size, b"xn--"):
            with cython.gil:
                if _add_punycode(sheet, text_of(text, size), origin):
                    return 0
        return self.add(sheet, IN_HOST, text, size, origin)

    def _unescape(self, text: TextPointer, size: cython.int, origin: cython.int) -> None:
        """Take %CE, %25CE and JavaScript's %u03B1 each as one, and drop an escape that the end of the text cuts short."""
        self.letters.clear()
        self.spans.clear()
        span = cython.declare(Span)
        at: cython.int = 0
        while at < size:
            letter: uint32_t = text[at]
            end: cython.int = at + 1
            if letter == ord("%"):
                if end == size or (end + 1 == size and _hexadecimal(text, end, size, 1) >= 0):
                    return
                if lowered(text[end]) == ord("u") and _hexadecimal(text, end + 1, size, 4) >= 0:
                    letter, end = _hexadecimal(text, end + 1, size, 4), end + 5
                while letter == ESCAPED_BYTE + ord("%") or end == at + 1:
                    byte: cython.int = _hexadecimal(text, end, size, 2)
                    if byte < 0:
                        break
                    letter, end = ESCAPED_BYTE + byte, end + 2
            span.start, span.end = origin + at, origin + end
            self.letters.push_back(letter)
            self.spans.push_back(span)
            at = end

    def _utf8_at(self, at: cython.int) -> tuple[uint32_t, cython.int]:
        run = cython.declare(uint8_t[4])
        size: cython.int = 0
        while size < 4 and at + size < cython.cast(cython.int, self.letters.size()) and self.letters[at + size] >= ESCAPED_BYTE:
            run[size] = self.letters[at + size] - ESCAPED_BYTE
            size += 1
        return utf8_character(run, size)

    def _is_utf8(self) -> cython.bint:
        """Old Greek sites escape cp1253 bytes, which are almost never valid UTF-8. The last letter may be cut short."""
        end: cython.int = self.letters.size()
        while end and self.letters[end - 1] < ESCAPED_BYTE:
            end -= 1
        at: cython.int = 0
        is_ascii: cython.bint = True
        while at < end:
            size: cython.int = self._utf8_at(at)[1] if self.letters[at] >= ESCAPED_BYTE else 1
            if size <= 0:
                is_last: cython.bint = size < 0
                for later in range(at, end):
                    is_last &= self.letters[later] >= ESCAPED_BYTE
                return is_last and (not is_ascii or self.letters[end - 1] - ESCAPED_BYTE in (0xCE, 0xCF))
            at, is_ascii = at + size, is_ascii and size == 1
        return True

    def _merge(self, place: cython.int, character: uint32_t, at: cython.int, count: cython.int) -> None:
        """Put one character, at an earlier place, for some that begin at `at`."""
        self.letters[place] = character
        self.spans[place].start, self.spans[place].end = self.spans[at].start, self.spans[at + count - 1].end

    def _decode_bytes(self) -> None:
        is_utf8: cython.bint = self._is_utf8()
        at: cython.int = 0
        place: cython.int = 0
        while at < cython.cast(cython.int, self.letters.size()):
            character: uint32_t = self.letters[at]
            count: cython.int = 1
            if character >= ESCAPED_BYTE and not is_utf8:
                character = _OLD_GREEK[character - ESCAPED_BYTE]
            elif character >= ESCAPED_BYTE:
                character, count = self._utf8_at(at)
                if count <= 0:
                    character, count = self.letters[at] - ESCAPED_BYTE + STRAY_BYTE, 1
            self._merge(place, character, at, count)
            at, place = at + count, place + 1
        self.letters.resize(place)

    def _reread(self) -> None:
        """Mend Greek whose UTF-8 was read as cp1252 or Latin-1: Î± for α."""
        at: cython.int = 0
        place: cython.int = 0
        size: cython.int = self.letters.size()
        while at < size:
            character: uint32_t = self.letters[at]
            second: uint32_t = _misread_byte(self.letters[at + 1]) if character in (0xCE, 0xCF) and at + 1 < size else 0
            self._merge(place, (character & 0x1F) << 6 | second & 0x3F if second else character, at, 1 + (second != 0))
            at, place = at + 1 + (second != 0), place + 1
        self.letters.resize(place)
