"""The spelling rules, filed for the walk. A *move* is all the rules by which some symbols stand for the same sounds.

So `i` has one move, which holds the rules for ι, η, υ, ει and οι. A word's pattern says which of them it needs.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import cython
from cython.cimports.greekurl.model.fans import spelling_of
from cython.cimports.greekurl.model.layout import Spelling, add_spelling, nats
from cython.cimports.greekurl.model.sound_keys import VARIANTS, VARIED_SOUNDS
from cython.cimports.greekurl.text.keys import SYMBOL_COUNT
from cython.cimports.libcpp.vector import vector

from greekurl.model.fans import all_steps, forbidden_after
from greekurl.model.layout import checked, ticks
from greekurl.model.sound_keys import SOUNDS, filed, variants_in
from greekurl.text.keys import key_numbers
from greekurl.text.letters import SYMBOLS
from greekurl.text.spelling import SpellingTable, Step

LONGEST_SPELLING = 4
LARGE_DOUBT = 0.5


def _steps(table: SpellingTable) -> Iterator[tuple[int, Step]]:
    """Each with its kind. A digraph that the rules lack is spelled letter by letter."""
    steps, by_greek = list(all_steps(table)), dict[str, list[Step]]()
    for step in steps:
        by_greek.setdefault(step.greek, []).append(step)
        yield step.greek.isascii(), step
    for digraph in (variant for variants in SOUNDS for variant in variants if len(variant) == 2):
        firsts, seconds = by_greek.get(digraph[0], ()), () if digraph in by_greek else by_greek.get(digraph[1], ())
        yield from ((CUT_MOVES, first._replace(greek=digraph)) for first in firsts)
        for first, second in product(firsts, seconds):
            if len(latin := first.latin + second.latin) <= LONGEST_SPELLING:
                yield GREEK_MOVES, Step(digraph, latin, list(map(sum, zip(first.costs, second.costs, strict=True))))


@cython.final
@cython.cclass
class Moves:
    def __init__(self, table: SpellingTable, doubts: list[int]) -> None:
        """`doubts` are the ticks that a word owes for each scheme."""
        doubt = cython.declare(Spelling)
        doubt.ticks = doubts
        self.ways.resize(1)
        self.moves.resize(1)
        grouped: dict[tuple[int, str, bytes], list[Any]] = {}
        for kind, step in _steps(table):
            sounds, pattern = filed(step.greek)
            grouped.setdefault((kind, step.latin, sounds), []).append((step, pattern[:-1]))
        by_last = cython.declare(vector[vector[Move]])
        by_last.resize(SYMBOL_COUNT * MOVE_KINDS)
        forbidden = forbidden_after(table)
        for (kind, latin, sounds), steps in grouped.items():
            by_last[SYMBOLS.index(latin[-1]) * MOVE_KINDS + kind].push_back(self._move(latin, sounds, steps, forbidden, doubt))
        for place in range(SYMBOL_COUNT * MOVE_KINDS):
            alone: Sheaf = self._file(cython.address(by_last[place]), SYMBOL_COUNT)
            for before in range(SYMBOL_COUNT + 1):
                self.sheaves[place // MOVE_KINDS][before][place % MOVE_KINDS] = alone
            for move in by_last[place]:
                sheaf = cython.address(self.sheaves[place // MOVE_KINDS][move.symbols >> 8 & 0xFF][place % MOVE_KINDS])
                if move.symbol_count > 1 and sheaf.end == alone.end:
                    sheaf[0] = self._file(cython.address(by_last[place]), move.symbols >> 8 & 0xFF)
        checked(max(self.moves.size(), self.ways.size()), 16, "spelling rules")

    def _move(self, latin: str, sounds: bytes, steps: list[Any], forbidden: dict[Any, Any], doubt: Spelling) -> Move:
        move = cython.declare(Move)
        way = cython.declare(Way)
        owed = cython.declare(Spelling)
        move.symbols, move.symbol_bits = int.from_bytes(map(SYMBOLS.index, latin)), int.from_bytes(b"\xff" * len(latin))
        move.symbol_count, move.sound_count, move.sounds = len(latin), len(sounds), list(sounds.ljust(3, b"\0"))
        move.varied_count = sum([sound < VARIED_SOUNDS for sound in sounds]) * (not steps[0][0].greek.isascii())
        move.first_way, doubted, least = self.choices.size(), nats(255), nats(255)
        self.choices.resize(move.first_way + (1 << 3 * move.varied_count))
        for step, pattern in steps:
            letters: bytes = key_numbers(step.greek)
            way.spelling, way.letters, way.letter_count = spelling_of(step.costs), list(letters.rjust(4, b"\0")), len(letters)
            way.forbids = forbidden.get(step.greek, 0)
            way.opening = 1 << letters[0] if step.greek.isascii() or len(variants_in(step.greek)[0]) == 1 else 0
            code: cython.int = 0
            for choice in pattern.ljust(move.varied_count, b"\0"):
                code = code * VARIANTS + choice
            self.choices[move.first_way + code] = self.ways.size()
            self.ways.push_back(way)
            least = min(least, min(step.costs))
            doubted = min(doubted, add_spelling(cython.address(owed), cython.address(way.spelling), cython.address(doubt)))
        move.ticks, move.is_doubted = [ticks(doubted), ticks(least)], doubted - least >= LARGE_DOUBT
        return move

    def _file(self, moves: cython.pointer[vector[Move]], before: cython.int) -> Sheaf:
        """Those that allow this symbol before their last."""
        sheaf = cython.declare(Sheaf)
        sheaf.first = self.moves.size()
        for move in moves[0]:
            if move.symbol_count == 1 or cython.cast(cython.int, move.symbols >> 8 & 0xFF) == before:
                self.moves.push_back(move)
        sheaf.end = self.moves.size()
        return sheaf
