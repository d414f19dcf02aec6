"""The Greeklish-to-Greek memo: a token's candidate edges, kept so that it is searched once.

A key is the token, with a leading space if its writer runs words together. Edges do not depend on
context, so a reading is the same whether they come from here or from the search.
"""

from array import array
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cython
import marisa_trie

from greekurl.reading.container import Container, write_container
from greekurl.reading.model import SEED_FILE, Model, map_trie

GENERATION_BYTES = 24_000_000
ENTRY_OVERHEAD = 160  # what Python spends on a key, a value and their slot


def write_seed(path: Path, fingerprint: str, edges: Mapping[str, bytes]) -> None:
    keys = marisa_trie.Trie(edges, num_tries=1)  # larger, and quicker to search
    ordered = [edges[keys.restore_key(place)] for place in range(len(keys))]
    ends = array("I", [0])
    for packed in ordered:
        ends.append(ends[-1] + len(packed))
    write_container(
        path, {"fingerprint": fingerprint}, {"keys": keys.tobytes(), "ends": ends.tobytes(), "edges": b"".join(ordered)}
    )


@cython.final
@cython.cclass
class Seed:
    """The edges of the commonest tokens, searched when the model was built."""

    _place_of = cython.declare(object)
    _ends = cython.declare(object)
    _edges = cython.declare(object)

    def __init__(self, container: Container) -> None:
        keys = map_trie(container, "keys")
        self._place_of = keys.get
        self._ends = container.section("ends").cast("I")
        self._edges = container.section("edges")
        if len(self._ends) != len(keys) + 1:
            raise container.damaged("its tables differ in length")

    @cython.cfunc
    def get(self, key: str) -> Any:
        place = self._place_of(key)
        return None if place is None else self._edges[self._ends[place] : self._ends[place + 1]].tobytes()


def open_seed(model: Model) -> Seed | None:
    """The seed beside a model, if it was made with that model."""
    path = model.folder / SEED_FILE
    container = Container(path) if path.is_file() else None
    return Seed(container) if container and container.facts.get("fingerprint") == model.fingerprint else None


@cython.final
@cython.cclass
class Memo:
    """Two generations in memory: when the young one is full, the old one is dropped. Behind them, the seed and the store.

    The store keeps edges between runs, and has `get` and `put`.
    """

    young = cython.declare(dict, visibility="readonly")
    _old = cython.declare(dict)
    _seed = cython.declare(Seed)
    _store = cython.declare(object)
    _room = cython.declare(cython.Py_ssize_t)
    _generation_bytes = cython.declare(cython.Py_ssize_t)

    def __init__(self, seed: Seed | None = None, store: Any = None, generation_bytes: int = GENERATION_BYTES) -> None:
        self.young, self._old = {}, {}
        self._seed, self._store = seed, store
        self._room = self._generation_bytes = generation_bytes

    def recall(self, key: str) -> bytes | None:
        """Look behind the young generation, which the reader consults by itself."""
        edges = self._old.get(key)
        if edges is None and self._seed is not None:
            edges = self._seed.get(key)
        if edges is None and self._store is not None:
            edges = self._store.get(key)
        if edges is not None:
            self._hold(key, edges)
        return edges

    def keep(self, key: str, edges: bytes) -> None:
        self._hold(key, edges)
        if self._store is not None:
            self._store.put(key, edges)

    @cython.cfunc
    def _hold(self, key: str, edges: bytes) -> cython.void:
        self._room -= len(key) + len(edges) + ENTRY_OVERHEAD
        if self._room < 0:
            self._old = self.young.copy()
            self.young.clear()
            self._room = self._generation_bytes
        self.young[key] = edges
