"""Look words up by their letters, in an automaton that is keyed by sound."""

from collections.abc import Iterator, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.model.layout import (
    Cells,
    address_in,
    cell,
    child_link,
    child_place,
    cost_in,
    has_more,
    has_stem,
    has_word,
    pattern_in,
)
from cython.cimports.greekurl.model.sound_keys import SOUND_COUNT, VARIANTS, VARIED_SOUNDS, hear, write_sound
from cython.cimports.greekurl.text.keys import LETTERS, LONGEST_KEY, BytePointer
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint8_t, uint32_t

from greekurl.text.keys import key_numbers
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS


def mapped(buffer: Any, keeper: list[Any]) -> Cells:
    """`keeper` keeps the buffer alive."""
    cells = cython.declare(Cells)
    content = cython.declare(cython.const[cython.uchar][::1], buffer)
    keeper.append(buffer)
    cells.size = content.shape[0] // 4
    cells.at = cython.cast(cython.pointer[uint32_t], cython.address(content[0])) if cells.size else cython.NULL
    return cells


@cython.final
@cython.cclass
class Words:
    """An automaton with its records: the model's, or the user's."""

    def __init__(self, cells: Any, records: Any, patterns: Any, roots: Sequence[int]) -> None:
        self.buffers = []
        self.cells, self.records = mapped(cells, self.buffers), mapped(records, self.buffers)
        self.patterns, self.roots = mapped(patterns, self.buffers), roots

    def look_up(self, lookup: LookupPointer, latin: cython.bint, letters: BytePointer, length: cython.int) -> None:
        """Then `find_next` gives each word with these letters, commonest first."""
        link: uint32_t = self.roots[latin] if latin or hear(letters, length, cython.address(lookup.heard)) else 0
        lookup.least, lookup.latin = cost_in(link), latin
        for at in range(length if latin else lookup.heard.count):
            sound: cython.int = letters[at] % LETTERS if latin else lookup.heard.sounds[at]
            link = child_link(self.cells, address_in(link), cell(self.cells, address_in(link)), sound)
            lookup.least += cost_in(link)
            if link == 0:
                break
        lookup.node, lookup.head = address_in(link), cell(self.cells, address_in(link))
        lookup.next = (lookup.node - 1) * has_word(lookup.head)

    def _has_pattern(self, lookup: LookupPointer, pattern: uint32_t) -> cython.bint:
        for at in range(LONGEST_KEY + 1):
            if pattern + at >= 4 * self.patterns.size:
                break
            choice: cython.int = cython.cast(BytePointer, self.patterns.at)[pattern + at]
            if choice != lookup.heard.pattern[at] or choice == VARIANTS:
                return choice == lookup.heard.pattern[at]
        return False

    def find_next(self, lookup: LookupPointer) -> cython.bint:
        while lookup.next:
            link, pattern = cell(self.cells, lookup.next), 0 if lookup.latin else cell(self.cells, lookup.next - 1)
            lookup.next = (lookup.next - 2) * has_more(pattern)
            if lookup.latin or self._has_pattern(lookup, pattern_in(pattern)):
                lookup.record, lookup.cost = address_in(link), lookup.least + cost_in(link)
                return True
        return False

    def has_key(self, latin: cython.bint, letters: BytePointer, length: cython.int) -> cython.bint:
        lookup = cython.declare(Lookup)
        self.look_up(cython.address(lookup), latin, letters, length)
        return self.find_next(cython.address(lookup))

    def stem_cost(self, letters: BytePointer, length: cython.int) -> cython.float:
        """Of the commonest word that begins with a Greek stem, or infinity if it is none."""
        lookup = cython.declare(Lookup)
        self.look_up(cython.address(lookup), False, letters, length)
        place: uint32_t = child_place(lookup.node, lookup.head, SOUND_COUNT) * has_stem(lookup.head)
        while place:
            stem: uint32_t = cell(self.cells, place)
            if self._has_pattern(cython.address(lookup), pattern_in(stem)):
                return lookup.least + cost_in(stem)
            place = (place + 1) * has_more(stem)
        return INFINITY

    def write(
        self, sounds: BytePointer, count: cython.int, pattern: cython.pointer[uint32_t], letters: BytePointer
    ) -> cython.int:
        """A word's last sounds as letters, which may be twice as many. `pattern` is left at the sound before them."""
        choices = cython.declare(uint8_t[64])
        length: cython.int = 0
        for at in range(count - 1, -1, -1):
            choices[at] = next_choice(self.patterns, pattern, sounds[at] < VARIED_SOUNDS)
        for at in range(count):
            length += write_sound(sounds[at], choices[at], letters + length)
        return length

    def with_key(self, key: str) -> list[tuple[float, dict[str, int]]]:
        """The cost and record of each word that has a trie key, commonest first."""
        numbers: bytes = key_numbers(key)
        lookup = cython.declare(Lookup)
        self.look_up(cython.address(lookup), key.isascii(), numbers, len(numbers))
        found = []
        while self.find_next(cython.address(lookup)):
            found.append((lookup.cost, self.record(lookup.record)))
        return found

    def least_cost(self, key: str, wanted: cython.int) -> float:
        """Of the commonest word with a trie key that has one of the `wanted` traits, or infinity."""
        numbers: bytes = key_numbers(key)
        lookup = cython.declare(Lookup)
        self.look_up(cython.address(lookup), key.isascii(), numbers, len(numbers))
        while self.find_next(cython.address(lookup)):
            if self.record(lookup.record).traits & wanted:
                return lookup.cost
        return INFINITY

    def _keys_at(self, node: uint32_t, sounds: bytes) -> dict[str, Any]:
        letters = cython.declare(uint8_t[128])
        keys, place = {}, node - 2
        while True:
            pattern: uint32_t = pattern_in(cell(self.cells, place))
            length: cython.int = self.write(sounds, len(sounds), cython.address(pattern), letters)
            keys["".join([GREEK_LETTERS[letters[at]] for at in range(length)])] = None
            if not has_more(cell(self.cells, place)):
                return keys
            place -= 2

    def keys(self) -> Iterator[str]:
        node: uint32_t
        sound: cython.int
        for latin in range(2):
            pending = [(b"", address_in(self.roots[latin]))]
            while pending:
                sounds, node = pending.pop()
                head = cell(self.cells, node)
                if has_word(head):
                    yield from ["".join([LATIN_LETTERS[each] for each in sounds])] if latin else self._keys_at(node, sounds)
                for sound in range(0 if len(sounds) == LONGEST_KEY else LETTERS if latin else SOUND_COUNT):
                    if link := child_link(self.cells, node, head, sound):
                        pending.append((sounds + bytes([sound]), address_in(link)))
