"""The directory of known sites."""

import re
from collections.abc import Iterable
from functools import cache

from greekurl.classifying.verdicts import Known
from greekurl.errors import InputError
from greekurl.model.model import BUILT_IN

DIRECTORY_FILE = "directory.txt"
FORGOTTEN = "?"  # as a category, it leaves a host to be judged by its name
_HOST = re.compile(r"(?:https?://)?(?:www\.)?((?:[\w-]+\.)+[\w-]+)/?")


def parse_directory(lines: Iterable[str], source: str) -> dict[str, str]:
    """Hosts under a line `[category]`, or rows of a host and a category."""
    found, category = dict[str, str](), ""
    for number, line in enumerate(lines, 1):
        text = line.partition("#")[0].strip()
        cells = [cell.strip(' "') for cell in re.split("[,;\t]", text) if cell.strip(' "')]
        if heading := re.fullmatch(r"\[(.+)\]", cells[0] if cells else ""):
            category = heading[1].strip()
            continue
        is_row = len(cells) == 2 and not _HOST.fullmatch(cells[1])
        if is_row and not found and "." not in cells[0]:
            continue  # a header
        for entry in cells[:1] if is_row else " ".join(cells).split():
            host = _HOST.fullmatch(entry.lower())
            if not host or not (is_row or category):
                raise InputError(
                    f"{source}, line {number}: expected [category], hosts under one, or host,category; not {entry!r}"
                )
            found[host[1]] = cells[1] if is_row else category
    return found


@cache
def built_in_directory() -> dict[str, str]:
    return parse_directory((BUILT_IN / DIRECTORY_FILE).read_text(encoding="utf-8").splitlines(), DIRECTORY_FILE)


def look_up(directory: dict[str, str], host: str) -> Known | None:
    while host and host not in directory:
        host = host.partition(".")[2]
    return Known(host, directory[host]) if host and directory[host] != FORGOTTEN else None
