"""Readers for files with one request a line: access logs and CDXJ indexes."""

import re
from collections.abc import Iterator

from greekurl.files.tables import Unreadable

CDXJ_LINE = re.compile(r"\S+ \d{4,17} (?=\{)")
# Apache and nginx quote the request; Squid's seventh field is the URL.
LOG_LINE = re.compile(r'[^"\[]*\[[^\]]*\] "[A-Z]+ (\S+?)(?: HTTP/[\d.]+)?"(?: |$)|\d{9,}\.\d+\s+\d+(?:\s+\S+){4}\s+(\S+)')
_RAW_BYTE = re.compile(r"\\x([0-9a-fA-F]{2})")


def log_urls(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if match := LOG_LINE.match(line):
            yield _RAW_BYTE.sub(r"%\1", match[1] or match[2])  # servers log unescaped Greek as \xce\xb1
        elif line.strip() and not line.startswith("#"):
            yield Unreadable(line, "the log line has no request")


def cdxj_records(lines: Iterator[str]) -> Iterator[str]:
    """The JSON part of each line."""
    for line in lines:
        if not line.startswith(("!", "@")):
            match = CDXJ_LINE.match(line)
            yield line[match.end() :] if match else line
