"""Keep users' text as text in a terminal, a spreadsheet, a page and JSON."""

import csv
import html
import re
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any

import msgspec

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@]")
_FORMULA_AFTER_COMMA = re.compile(r',"? *[=+\-@]')
_NUMBER = re.compile(r"[+-]?[\d.,]+%?")
_encode_lines = msgspec.json.Encoder(enc_hook=lambda text: "".join([text])).encode_lines  # a kind of str is written as one


def printable(text: str) -> str:
    """Control and direction characters, written out as \\uXXXX."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def json_line(record: Any) -> bytes:
    return json_lines([record])


def json_lines(records: Sequence[Any]) -> bytes:
    """JSON itself escapes only the first 32 control characters."""
    encoded = _encode_lines(records)
    # Each of the others begins with one of these bytes, which are far quicker to seek.
    is_plain = not any(first in encoded for first in (b"\x7f", b"\xc2", b"\xd8", b"\xe2"))
    return encoded if is_plain else printable_lines(encoded.decode()).encode()


def printable_lines(text: str) -> str:
    return text if text.isprintable() else "\n".join(map(printable, text.split("\n")))


def html_text(text: object) -> str:
    return html.escape(printable(str(text)))


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable_lines(value)
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _joined(rows: Iterable[Sequence[object]]) -> str:
    """The csv module takes four times as long over a row, so it gets only those that need quotes."""
    lines: list[str] = []
    quote = csv.writer(SimpleNamespace(write=lines.append)).writerow
    for row in rows:
        line = ",".join(["" if cell is None else str(cell) for cell in row])
        if line and line.count(",") < len(row) and '"' not in line and "\n" not in line and "\r" not in line:
            lines.append(line + "\r\n")
        else:
            quote(row)
    return "".join(lines)


def csv_lines(rows: Sequence[Sequence[object]]) -> bytes:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = _joined(rows)
    flat = "," + text.replace("\r\n", ",")
    is_plain = text.count("\r\n") == len(rows) and flat.isprintable() and not _FORMULA_AFTER_COMMA.search(flat)
    return (text if is_plain else _joined(list(map(_cell, row)) for row in rows)).encode()


def csv_header(names: Sequence[str]) -> bytes:
    """With the BOM that tells Excel the file is UTF-8."""
    return b"\xef\xbb\xbf" + csv_lines([names])
