"""A model's tables as C arrays, for the compiled search and lattice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cython
from cython.cimports.greekurl.reading.structs import (
    SCHEMES,
    SYMBOL_COUNT,
    BytePointer,
    Cells,
    LanguageCosts,
    Reliability,
    Rule,
    SearchCosts,
    SettingCosts,
    WordRecord,
    cell,
    child_link,
    low_bits,
)
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from greekurl.reading.container import Container
from greekurl.reading.layout import PAIR_HASH, PAIR_PROBES, SYMBOLS, TICKS_PER_NAT, ticks
from greekurl.reading.letters import GREEK_LETTERS, LATIN_LETTERS, fold
from greekurl.reading.spelling import SpellingTable

# The search starts each word owing at most this for a rare scheme; the lattice charges the rest once a URL.
MOST_SCHEME_DOUBT = 2.0
_PAIR_HASH = cython.declare(uint64_t, PAIR_HASH)
_PAIR_PROBES = cython.declare(uint32_t, PAIR_PROBES)


def _all_rules(table: SpellingTable) -> Iterator[tuple[int, str, str, Sequence[float]]]:
    """(language, symbols, letters, costs). Greek script and English spell themselves, at no cost."""
    free = [0.0] * len(table.schemes)
    for step in table.steps:
        yield 0, step.latin, step.greek, step.costs
    for unit in table.by_greek:
        yield 0, fold(unit), unit, free
    for letter in LATIN_LETTERS:
        yield 1, letter, letter, free


def _usual_cost(rule: tuple[int, str, str, Sequence[float]]) -> float:
    """Cheap rules are tried first, because what they reach prunes the others."""
    return min(rule[3])


def cost_names() -> dict[str, list[str]]:
    """The entries that each table of `rules/costs.toml` must have: the fields of its C struct."""
    search = cython.declare(SearchCosts)
    language = cython.declare(LanguageCosts)
    setting = cython.declare(SettingCosts)
    reliability = cython.declare(Reliability)
    tables = {
        "search": search,
        "language": language,
        "glued": setting,
        "slug": setting,
        "text": setting,
        "reliability": reliability,
    }
    return {name: list(fields) for name, fields in tables.items()}


@cython.final
@cython.cclass
class Arrays:
    def __init__(self, container: Container, spelling: SpellingTable, costs: Mapping[str, Any]) -> None:
        self.buffers: list[Any] = []
        self.trie = self.mapped(container.section("trie"))
        self.records = self.mapped(container.section("records"))
        self.characters = self.mapped(container.section("characters"))
        self.pairs = self.mapped(container.section("pairs"))
        self.agreement = self.mapped(container.section("agreement"))
        self.guess_endings = self.mapped(container.section("guess endings"))
        self.word_total = self.records.size // 2
        self.ending_total = len(container.facts["endings"])
        self.roots = container.facts["roots"]
        self.first_states = container.facts["first states"]
        self.search = costs["search"]
        self.language = costs["language"]
        self.settings = [costs["glued"], costs["slug"], costs["text"]]
        self.reliability = costs["reliability"]
        self._load_rules(spelling)

    def _load_rules(self, table: SpellingTable) -> None:
        """File the rules by language and first symbol. Spare scheme slots repeat the first scheme, at a high prior."""
        spare = SCHEMES - len(table.schemes)
        self.scheme_priors = [*table.priors, *[100.0] * spare]
        self.scheme_doubt.ticks = [ticks(min(cost - min(table.priors), MOST_SCHEME_DOUBT)) for cost in table.priors] + [
            255
        ] * spare
        filed: list[list[Any]] = [[] for _ in range(2 * SYMBOL_COUNT)]
        for entry in _all_rules(table):
            filed[entry[0] * SYMBOL_COUNT + SYMBOLS.index(entry[1][0])].append(entry)
        rule = cython.declare(Rule)
        for entries in filed:
            self.first_rule.push_back(self.rules.size())
            for language, symbols, letters, costs in sorted(entries, key=_usual_cost):
                alphabet = LATIN_LETTERS if language else GREEK_LETTERS
                memset(cython.address(rule), 0, cython.sizeof(Rule))
                rule.spelling = [ticks(cost) for cost in (*costs, *[costs[0]] * spare)]
                rule.least = min([ticks(cost) for cost in costs]) / TICKS_PER_NAT
                rule.symbols = [*map(SYMBOLS.index, symbols), *[0] * (4 - len(symbols))]
                rule.letters = [*map(alphabet.index, letters), *[0] * (2 - len(letters))]
                rule.symbol_count, rule.letter_count = len(symbols), len(letters)
                for place, letter in enumerate(alphabet):
                    if len(letters) == 1 and letters + letter in table.by_greek:
                        rule.forbids |= 1 << place
                self.rules.push_back(rule)
        self.first_rule.push_back(self.rules.size())

    @cython.cfunc
    def mapped(self, buffer: Any) -> Cells:
        cells = cython.declare(Cells)
        content = cython.declare(cython.const[cython.uchar][::1], buffer)
        self.buffers.append(buffer)
        cells.size = content.shape[0] // 4
        cells.at = cython.cast(cython.pointer[uint32_t], cython.address(content[0])) if cells.size else cython.NULL
        return cells

    @cython.cfunc
    @cython.exceptval(check=False)
    def record(self, place: int32_t) -> WordRecord:
        record = cython.declare(WordRecord)
        rest: uint32_t = cell(self.records, 2 * cython.cast(uint32_t, place) + 1)
        record.lemma = cell(self.records, 2 * cython.cast(uint32_t, place))
        record.ending, record.backoff, record.traits = rest & 0xFFFF, (rest >> 16) & 0xFF, rest >> 24
        return record

    @cython.cfunc
    @cython.exceptval(check=False)
    def pair_gain(self, first: int32_t, second: int32_t) -> cython.float:
        """How much likelier `second` is after `first` than its ending alone says, or -1 for a pair not held."""
        mixed: uint64_t = (cython.cast(uint64_t, first) << 24 | cython.cast(uint64_t, second)) * _PAIR_HASH
        slot: uint32_t = ((mixed >> 40) * self.pairs.size) >> 24
        mark: uint32_t = low_bits(mixed >> 16) | 1
        probe: uint32_t
        for probe in range(_PAIR_PROBES):
            held: uint32_t = cell(self.pairs, slot + probe)
            if held == 0:
                break
            if low_bits(held) == mark:
                return (held >> 24) * 0.125
        return -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def disagreement(self, first: uint32_t, second: uint32_t) -> cython.float:
        """-ln of how much likelier one ending class is after another than by chance. Stored offset by 16 nats."""
        index: uint32_t = first * self.ending_total + second
        return ((cell(self.agreement, index >> 2) >> (8 * (index & 3))) & 0xFF) * 0.125 - 16

    @cython.cfunc
    @cython.exceptval(check=False)
    def node_of(self, language: cython.int, letters: BytePointer, length: cython.int) -> uint32_t:
        """The trie node that some letters lead to, or 0."""
        node: uint32_t = self.roots[language]
        at: cython.int
        for at in range(length):
            link: uint32_t = child_link(self.trie, node, cell(self.trie, node), letters[at])
            if link == 0:
                return 0
            node -= low_bits(link)
        return node

    def traits(self, place: int) -> int:
        return int(self.record(place).traits)

    def lemma(self, place: int) -> int:
        return int(low_bits(self.record(place).lemma) ^ place)
