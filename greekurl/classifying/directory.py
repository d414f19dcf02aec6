"""The directory of known sites."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from greekurl.classifying.taxonomy import category_of_label
from greekurl.classifying.verdicts import Known
from greekurl.errors import InputError
from greekurl.files.text import read_lines
from greekurl.model.model import BUILT_IN
from greekurl.text.letters import clean_text

DIRECTORY_FILE = "directory.json"
PRECISION = 0.95  # of the built-in one, as `eval.categories` measures it
ACROSS_SUFFIXES = 0.8  # of a name under .cy that it has under .gr
FORGOTTEN = "?"  # as a category, it leaves a host to be judged by its name
_HEADING = re.compile(r'"?\[(.+)\]["\s,;]*(?:#.*)?')
_HOST = re.compile(r"(?:https?://)?(?:www\.)?((?:[\w-]+\.)+[\w-]+)/?")


def _host(entry: str, source: str) -> str:
    """As the splitter gives one: in lower case, with punycode decoded."""
    found = _HOST.fullmatch(clean_text(entry).strip().lower())
    if not found:
        raise InputError(f"{source}: {entry!r} is not a host")
    labels = found[1].split(".")
    with suppress(UnicodeError):
        labels = [label[4:].encode().decode("punycode") if label.startswith("xn--") else label for label in labels]
    return ".".join(labels)


def parse_directory(lines: Iterable[str], source: str) -> dict[str, str]:
    """Hosts under a line `[category]`."""
    found, category = dict[str, str](), ""
    for line in lines:
        if heading := _HEADING.fullmatch(line.strip()):
            category = heading[1].strip()
        else:
            found |= dict.fromkeys((_host(entry, source) for entry in re.findall(r'[^\s,;"]+', line.partition("#")[0])), category)
    return found


def read_directory(path: Path) -> dict[str, str]:
    """A file of that kind, or any table of hosts and their categories."""
    from greekurl.tables.columns import CATEGORY, Column, position_of  # slow to import
    from greekurl.tables.inputs import file_rows
    from greekurl.tables.source import InputOptions

    with suppress(InputError):
        lines = read_lines(path)
        if _HEADING.fullmatch(next((line.strip() for line in lines if line.partition("#")[0].strip()), "")):
            return parse_directory(lines, str(path))

    def category_column(header: list[str], key: int) -> tuple[Column, ...]:
        others = [at for at, name in enumerate(header) if at != key and name]
        named = position_of(header, CATEGORY.names)
        return (CATEGORY._replace(position=others[0]) if named is None and len(others) == 1 else CATEGORY,)

    rows = file_rows(path, InputOptions("csv" if path.suffix.lower() == ".txt" else None, on_header=category_column))
    return {_host(host, str(path)): clean_text(category) for host, category in rows if category}


@cache
def built_in_directory() -> dict[str, str]:
    """Each host's category or subcategory."""
    return msgspec.json.decode((BUILT_IN / DIRECTORY_FILE).read_bytes(), type=dict[str, str])


class Directory:
    """The user's known sites, which are taken on trust, laid over the built-in ones."""

    def __init__(self, own: dict[str, str], built_in: bool) -> None:
        self.own, self._listed, self._categories = own, built_in_directory() if built_in else {}, category_of_label()
        self._labels = frozenset(host.split(".")[-2] for host in (*own, *self._listed))  # a known host has one of these

    def known(self, hosts: Sequence[str]) -> list[tuple[int, Known]]:
        """Each with its row."""
        likely = [host for host in set(hosts) if not self._labels.isdisjoint(host.split("."))] if self._labels else []
        found = {host: known for host in likely if (known := self.look_up(host))}
        return [(row, found[host]) for row, host in enumerate(hosts) if host in found] if found else []

    def look_up(self, host: str) -> Known | None:
        """A host covers its subdomains."""
        name = host
        while name and name not in self.own and name not in self._listed:
            name = name.partition(".")[2]
        if name in self.own:
            return Known(name, self.own[name], 1.0) if self.own[name] != FORGOTTEN else None
        if name:
            category = self._categories[label := self._listed[name]]
            return Known(name, category, PRECISION, label if label != category else None)
        twin = self.look_up(host.removesuffix(".cy").removesuffix(".com") + ".gr") if host.endswith(".cy") else None
        return twin._replace(precision=ACROSS_SUFFIXES) if twin and twin.host in self._listed else None
