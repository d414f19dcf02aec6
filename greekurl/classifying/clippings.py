"""Clipped stems in a site's name: the ortho of orthobyron. `rules/sites.toml` lists them."""

from collections.abc import Iterable

import cython

MARK = "%"  # before such an entry of a vocabulary


@cython.final
@cython.cclass
class Clippings:
    _by_start = cython.declare(dict)

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_start = {}
        for listed in sorted([entry[1:] for entry in entries if entry.startswith(MARK)], key=lambda each: (-len(each), each)):
            stem = listed.strip("-")
            self._by_start.setdefault(stem[:2], []).append((stem, listed, listed.endswith("-"), listed.startswith("-")))

    def found_in(self, name: str) -> list[str]:
        """From the left, the longest that fits."""
        found = []
        end: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        stem: str
        for at in range(len(name) - 1):
            for stem, listed, opens, closes in self._by_start.get(name[at : at + 2], ()) if at >= end else ():
                if not name.startswith(stem, at) or (opens and at and name[at - 1].isalpha()):
                    continue
                if not closes or not name[at + len(stem) : at + len(stem) + 1].isalpha():
                    found.append(listed)
                    end = at + len(stem)
                    break
        return found
