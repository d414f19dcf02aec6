"""What a host says besides its words: its clipped stems, as the ortho of orthobyron; an institution's shape; and its suffix."""

from typing import Any

import cython
from cython.cimports.greekurl.classifying.clues import Clue
from cython.cimports.greekurl.classifying.table import CategoryTable
from cython.cimports.greekurl.reading.batch import Batch
from cython.cimports.greekurl.reading.marked import Marked
from cython.cimports.greekurl.text.characters import TextPointer, is_alphabetic, load_text
from cython.cimports.greekurl.text.patterns import Patterns
from cython.cimports.libc.stdint import uint64_t

CLIPPING = "%"  # before such an entry of a vocabulary. `rules/sites.toml` lists them
MOST_REMEMBERED = cython.declare(cython.int, 20_000)


@cython.final
@cython.no_gc
@cython.cclass
class Host:
    """`name` is the whole host."""


@cython.cfunc
def _own_label(host: Host) -> str:
    """The one before the suffix, or else the first."""
    end: cython.Py_ssize_t = len(host.name) - len(host.suffix) - 1
    return host.name[host.name.rfind(".", 0, end) + 1 : end] if host.suffix and end > 0 else host.name.partition(".")[0]


@cython.final
@cython.cclass
class Hosts:
    """Safe across threads. `institutions` may be None."""

    def __init__(self, table: CategoryTable, institutions: Any) -> None:
        by_stem: dict[str, list[Any]] = {}
        listed = sorted([(-len(entry), entry[1:]) for entry in table.name_parts if entry.startswith(CLIPPING)])
        for _, entry in listed:
            if len(stem := entry.strip("-")) > 1:
                clue = Clue(stem, CLIPPING + entry, "clipping", "host")
                by_stem.setdefault(stem, []).append((clue, entry.endswith("-"), entry.startswith("-")))
        self.stems = Patterns(by_stem)
        self.clippings = [by_stem[stem] for stem in self.stems.texts]
        self.institutions, self.recent, self.suffixes = institutions, Marked(), {}

    def _clippings_in(self, name: str) -> list[Any]:
        """From the left, the longest that fits."""
        found = []
        load_text(cython.address(self.letters), name)
        letters: TextPointer = self.letters.data()
        size: cython.int = self.letters.size()
        at: cython.int = 0
        while at < size:
            end: cython.int = at + 1
            number: cython.int = self.stems.fitting(letters + at, size - at, -1)
            while number >= 0 and end == at + 1:
                after: cython.int = at + self.stems.runs[number].size
                for clue, opens, closes in self.clippings[number]:
                    if not (opens and at and is_alphabetic(letters[at - 1])) and not (
                        closes and after < size and is_alphabetic(letters[after])
                    ):
                        found.append(clue)
                        end = after
                        break
                number = self.stems.fitting(letters + at, size - at, number)
            at = end
        return found

    def _complete(self, hosts: list[Any], batch: Batch, rows: list[Any]) -> cython.int:
        host: Host
        names, local = [], []
        for host in hosts:
            names.append(name := _own_label(host))
            local.append(name if host.suffix.endswith("gr") or host.suffix.endswith("cy") else "")
        shapes = self.institutions.shapes_of(local, batch, rows) if self.institutions else [None] * len(hosts)
        for at, host in enumerate(hosts):
            clues = self._clippings_in(names[at])
            if shape := shapes[at]:
                clues.append(Clue(shape.evidence, shape.name, "shape", "host"))
            if host.suffix:
                clue = self.suffixes.get(host.suffix)
                clues.append(clue or self.suffixes.setdefault(host.suffix, Clue("." + host.suffix, "", "suffix", "host")))
            host.clues = tuple(clues)
        return 0

    def of(self, batch: Batch) -> list[Any]:
        """Each row's `Host`."""
        if len(self.recent.items) >= MOST_REMEMBERED:
            self.recent.clear()
            self.suffixes = {}
        hosts, rows = [], []
        new: dict[int, Host] = {}  # another thread must not find these before they are complete
        for row in range(cython.cast(cython.int, batch.answers.size())):
            mark: uint64_t = batch.sheet.host_mark(row)
            host: Host | None = self.recent.get(mark) or new.get(mark)
            if host is None:
                host = new[mark] = Host.__new__(Host)
                host.name, host.suffix = batch.sheet.host(row)
                rows.append(row)
            hosts.append(host)
        if new:
            self._complete(list(new.values()), batch, rows)
        for mark, host in new.items():
            self.recent.put(mark, host)
        return hosts
