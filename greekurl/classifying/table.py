"""A category model as flat arrays, in which a feature is found by the hash of its letters. The built-in ones are mapped.

Each group of the vocabulary has the row after its place in `groups`. An entry's memberships are a count, then each group's row
and strength.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cython
import msgspec
from cython.cimports.greekurl.model.arrays import mapped
from cython.cimports.greekurl.text.characters import Letters, load_text, mixed_text
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.vector import vector

from greekurl.classifying.category_model import CategoryModel
from greekurl.model.container import Container, write_container
from greekurl.model.layout import checked

SECTIONS = ("slots", "memberships", "rows")


@cython.final
@cython.cclass
class CategoryTable:
    """`name_parts` are the vocabulary's entries that are sought in the letters of a site's name, each with its first group."""

    def __init__(self, facts: Mapping[str, Any], sections: Mapping[str, Any]) -> None:
        self.facts, self.sections = facts, sections
        self.categories, self.bias, self.parts = facts["categories"], facts["bias"], facts["parts"]
        self.groups, self.name_parts, self.threshold = facts["groups"], facts["name parts"], facts["threshold"]
        self.slots, self.memberships = mapped(sections["slots"], []), mapped(sections["memberships"], [])
        self.rows = mapped(sections["rows"], [])
        self.width = min(len(self.categories), self.rows.size)

    def number_of(self, kind: cython.int, key: Any) -> uint32_t:
        load_text(cython.address(self.given), key)
        return self.number(mixed_text(mark_for(kind), self.given.data(), self.given.size()))

    def has_feature(self, name: str) -> bool:
        return self.number_of(FEATURE, name) != 0

    @property
    def digest(self) -> str:
        digest = hashlib.sha256(msgspec.json.encode(self.facts, order="deterministic"))
        for name in SECTIONS:
            digest.update(self.sections[name])
        return digest.hexdigest()

    def write(self, path: Path) -> None:
        write_container(path, self.facts, self.sections)


def open_table(path: Path) -> CategoryTable:
    container = Container(path)
    return CategoryTable(container.facts, {name: container.section(name) for name in SECTIONS})


@cython.cfunc
def _as_cell(value: cython.float) -> uint32_t:
    bits: uint32_t = 0
    memcpy(cython.address(bits), cython.address(value), cython.sizeof(bits))
    return bits


@cython.cfunc
def _packed(cells: cython.pointer[vector[uint32_t]]) -> bytes:
    return cython.cast(cython.p_char, cells.data())[: 4 * cells.size()]


@cython.cfunc
def _slots(keys: dict[int, dict[str, int]]) -> bytes:
    """Open addressing, at most half full."""
    slots = cython.declare(vector[uint32_t])
    slots.resize(2 << (2 * sum(map(len, keys.values()))).bit_length())
    letters = cython.declare(Letters)
    for kind, numbers in keys.items():
        for key, number in numbers.items():
            load_text(cython.address(letters), key)
            mark: uint64_t = mixed_text(mark_for(kind), letters.data(), letters.size())
            slot: uint32_t = 2 * mark & slots.size() - 1
            while slots[slot + 1]:
                slot = slot + 2 & slots.size() - 1
            slots[slot] = mark >> 32
            slots[slot + 1] = cython.cast(uint32_t, mark) >> NUMBER_BITS << NUMBER_BITS | cython.cast(uint32_t, number)
    return _packed(cython.address(slots))


def pack_table(model: CategoryModel) -> CategoryTable:
    vocabulary = {entry: groups for entry, groups in model.vocabulary.items() if groups}
    groups = sorted({group for own in vocabulary.values() for group in own})
    features = {name: row + 1 for row, name in enumerate(dict.fromkeys([*["@" + group for group in groups], *model.weights]))}
    rows = cython.declare(vector[uint32_t])
    rows.resize(len(model.categories))
    for name in features:
        for weight in model.weights.get(name) or [0] * len(model.categories):
            rows.push_back(_as_cell(weight))
    memberships = cython.declare(vector[uint32_t])
    memberships.push_back(0)
    entries = {}
    for entry, own in vocabulary.items():
        entries[entry] = memberships.size()
        memberships.push_back(len(own))
        for group, strength in own.items():
            memberships.push_back(features["@" + group])
            memberships.push_back(_as_cell(strength))
    checked(max(len(features), memberships.size()), NUMBER_BITS, "features or cells of vocabulary")
    phrases = [entry.split(" ") for entry in vocabulary if " " in entry]
    keys = {
        FEATURE: features,
        ENTRY: entries,
        OPENER: {" ".join(words[:size]): 1 for words in phrases for size in range(1, len(words))},
        BEGINNING: {entry[:BEGINNING_SIZE]: 1 for entry in vocabulary if entry.endswith("*")},
    }
    facts = {"categories": model.categories, "bias": model.bias, "parts": model.parts, "threshold": model.threshold}
    name_parts = {entry: min(own) for entry, own in vocabulary.items() if entry.startswith(("%", "<")) or entry.endswith(">")}
    sections = (_slots(keys), _packed(cython.address(memberships)), _packed(cython.address(rows)))
    return CategoryTable({**facts, "groups": groups, "name parts": name_parts}, dict(zip(SECTIONS, sections, strict=True)))
