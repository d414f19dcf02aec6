"""Decode percent-escapes and punycode, keeping each character's place in the URL."""

import re
from itertools import pairwise

from greekurl.text.phrase import Part, Phrase, Spans, normalised

_ESCAPE = re.compile(r"%(?:25)*([0-9a-f]{2})", re.IGNORECASE)
# A run of escaped bytes, a JavaScript %uXXXX escape, or an escape that the end of the text cuts short.
_ESCAPED = re.compile(r"((?:%(?:25)*[0-9a-f]{2})+)|%u([0-9a-f]{4})|%[0-9a-f]?$", re.IGNORECASE)
_CUT_UTF8 = re.compile(rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$")
# The bytes of UTF-8's Greek letters, as they look when they are read as cp1252 or Latin-1.
_BYTE_OF = {
    character: byte
    for byte in range(0x80, 0xD0)
    for character in (chr(byte), bytes([byte]).decode("cp1252", "ignore"))
    if character
}
_MISREAD = re.compile(f"[ÎÏ][{''.join(character for character, byte in _BYTE_OF.items() if byte < 0xC0)}]")
LONGEST_LABEL = 63


def _is_utf8(runs: list[bytes]) -> bool:
    """Old Greek sites escape cp1253 bytes, which are almost never valid UTF-8. The last letter may be cut short."""
    whole = b" ".join(runs)
    uncut = _CUT_UTF8.sub(b"", whole)
    try:
        uncut.decode()
    except UnicodeDecodeError:
        return False
    return uncut == whole or not uncut.isascii() or whole[-1] in b"\xce\xcf"


def _reread(part: Part, text: str, spans: Spans) -> Phrase:
    pieces, kept, done = [], list[tuple[int, int]](), 0
    for match in _MISREAD.finditer(text):
        pieces += [text[done : match.start()], bytes(map(_BYTE_OF.__getitem__, match[0])).decode()]
        kept += [*spans[done : match.start()], (spans[match.start()][0], spans[match.end() - 1][1])]
        done = match.end()
    return normalised(part, "".join(pieces) + text[done:], [*kept, *spans[done:]])


def unescaped(part: Part, text: str, start: int) -> Phrase:
    if "%" not in text:
        return (
            Phrase(part, text, start)
            if text.isascii()
            else _reread(part, text, list(pairwise(range(start, start + len(text) + 1))))
        )
    matches = list(_ESCAPED.finditer(text))
    escapes = [list(_ESCAPE.finditer(text, *match.span())) if match[1] else [] for match in matches]
    runs = [bytes(int(escape[1], 16) for escape in run) for run in escapes]
    encoding = "utf-8" if _is_utf8([run for run in runs if run]) else "cp1253"
    characters: list[str] = []
    spans: list[tuple[int, int]] = []
    at = 0
    for match, run, raw in zip(matches, escapes, runs, strict=True):
        characters.append(text[at : match.start()])
        spans += [(start + place, start + place + 1) for place in range(at, match.start())]
        if match[2]:
            characters.append(chr(int(match[2], 16)))
            spans.append((start + match.start(), start + match.end()))
        byte = 0
        for character in raw.decode(encoding, "surrogateescape"):
            size = len(character.encode(encoding, "surrogateescape"))
            characters.append("Ά" if (character, encoding) == ("¶", "cp1253") else character)  # where ISO-8859-7 differs
            spans.append((start + run[byte].start(), start + run[byte + size - 1].end()))
            byte += size
        at = match.end()
    characters.append(text[at:])
    spans += [(start + place, start + place + 1) for place in range(at, len(text))]
    return _reread(part, "".join(characters), spans)


def host_label(label: str, start: int) -> Phrase:
    """Punycode has no letter-for-letter places, so its letters share out the label evenly."""
    if label[:4].lower() == "xn--" and len(label) <= LONGEST_LABEL:
        try:
            text = label[4:].lower().encode("ascii").decode("punycode")
        except UnicodeError:
            text = ""
        if text:
            bounds = [start + place * len(label) // len(text) for place in range(len(text) + 1)]
            return normalised("host", text, list(pairwise(bounds)))
    return unescaped("host", label, start)
