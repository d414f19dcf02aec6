"""The spelling rules, filed for guesses. A *fan* is all the rules of one alphabet that fit two symbols of a token."""

from collections.abc import Iterator, Mapping
from typing import Any

import cython
from cython.cimports.greekurl.model.layout import SCHEMES, TICKS_PER_NAT, Spelling, nats
from cython.cimports.greekurl.text.keys import SYMBOL_COUNT
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset
from cython.cimports.libcpp.vector import vector

from greekurl.model.layout import ticks
from greekurl.text.keys import key_numbers
from greekurl.text.letters import GREEK_LETTERS, LATIN_LETTERS, SYMBOLS, fold
from greekurl.text.spelling import SpellingTable, Step


def all_steps(table: SpellingTable) -> Iterator[Step]:
    """Greek script and Latin words spell themselves, at no cost."""
    free = [0.0] * len(table.schemes)
    yield from table.steps
    for unit in (*table.by_greek, *LATIN_LETTERS):
        yield Step(unit, fold(unit), free)


def _filing_order(step: Step) -> tuple[int, int]:
    """By first letter. A step comes after those that may be its sequels."""
    return key_numbers(step.greek)[0], -len(step.greek)


def _sequel(step: Step, by_spelling: Mapping[tuple[str, str], Step]) -> Step | None:
    """What a step of two letters adds to the step of its first letter and the same symbols, if it never costs less."""
    first = by_spelling.get((step.greek[0], step.latin)) if len(step.greek) == 2 else None
    more = (
        [(ticks(whole) - ticks(part)) / TICKS_PER_NAT for whole, part in zip(step.costs, first.costs, strict=True)]
        if first
        else []
    )
    return Step(step.greek[1], "", more) if more and min(more) >= 0 else None


def forbidden_after(table: SpellingTable) -> dict[str, int]:
    """For some letters, a bit for each that would make a digraph with them."""
    forbidden: dict[str, int] = {}
    for unit in table.by_greek:
        forbidden[unit[:-1]] = forbidden.get(unit[:-1], 0) | 1 << GREEK_LETTERS.index(unit[-1])
    return forbidden


def spelling_of(costs: Any) -> Spelling:
    spelling = cython.declare(Spelling)
    memset(spelling.ticks, 0, SCHEMES)
    for scheme in range(min(len(costs), SCHEMES)):
        spelling.ticks[scheme] = ticks(costs[scheme])
    return spelling


@cython.cfunc
def _rule(step: Step, forbids: uint32_t) -> Rule:
    rule = cython.declare(Rule)
    rule.spelling = spelling_of(step.costs)
    rule.least, rule.forbids, rule.sequel_fan = nats(ticks(min(step.costs))), forbids, 0
    rule.symbols = int.from_bytes(map(SYMBOLS.index, step.latin), "little")
    rule.symbol_bits = int.from_bytes(b"\xff" * len(step.latin))
    rule.letters = list(key_numbers(step.greek).ljust(4, b"\0"))
    rule.symbol_count, rule.letter_count = len(step.latin), len(step.greek)
    return rule


@cython.final
@cython.cclass
class Fans:
    def __init__(self, table: SpellingTable) -> None:
        forbidden = forbidden_after(table)
        steps = sorted(all_steps(table), key=_filing_order)
        by_spelling = {(step.greek, step.latin): step for step in steps}
        sequels: dict[tuple[str, str], list[Step]] = {}
        filed = cython.declare(vector[vector[Rule]])
        filed.resize(2 * SYMBOL_COUNT)
        more = cython.declare(vector[Rule])
        self._file(cython.address(more), 0)
        for step in steps:
            if sequel := _sequel(step, by_spelling):
                sequels.setdefault((step.greek[0], step.latin), []).append(sequel)
                continue
            more.clear()
            for sequel in sorted(sequels.get((step.greek, step.latin), ()), key=_filing_order):
                more.push_back(_rule(sequel, forbidden.get(step.greek + sequel.greek, 0)))
            rule: Rule = _rule(step, forbidden.get(step.greek, 0))
            rule.sequel_fan = 0 if more.empty() else self._file(cython.address(more), 0)
            filed[2 * SYMBOLS.index(step.latin[0]) + step.greek.isascii()].push_back(rule)
        for place in range(2 * SYMBOL_COUNT):
            alone: cython.int = self._file(cython.address(filed[place]), SYMBOL_COUNT)
            for second in range(SYMBOL_COUNT + 1):
                self.numbers[place // 2][second][place % 2] = alone
            for rule in filed[place]:
                number = cython.address(self.numbers[place // 2][rule.symbols >> 8 & 0xFF][place % 2])
                if rule.symbol_count > 1 and number[0] == alone:
                    number[0] = self._file(cython.address(filed[place]), rule.symbols >> 8 & 0xFF)
        self._point()

    def _point(self) -> None:
        """Last of all, since a growing vector moves."""
        first: RulePointer = self.rules.data()
        for index in range(self.fans.size()):
            self.fans[index].rules = first
            first += self.fans[index].count
        for index in range(self.rules.size()):
            self.rules[index].sequels = self.fans.data() + self.rules[index].sequel_fan

    def _file(self, rules: cython.pointer[vector[Rule]], second: cython.int) -> cython.int:
        """Make a fan of the rules that allow this second symbol, and give its number."""
        fan = cython.declare(Fan)
        memset(cython.address(fan), 0, cython.sizeof(Fan))
        for rule in rules[0]:
            if rule.symbol_count <= 1 or cython.cast(cython.int, rule.symbols >> 8 & 0xFF) == second:
                self.rules.push_back(rule)
                fan.count += 1
        self.fans.push_back(fan)
        return self.fans.size() - 1
