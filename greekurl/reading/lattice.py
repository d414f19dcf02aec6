"""Choose among a URL's candidate words in context: neighbours, one spelling scheme, and the URL's language.

The tokens of a URL form one chain, with a boundary node around each phrase. One forward pass finds
the cheapest reading and sums all readings; one backward pass gives each word its share of them.
"""

import cython
from cython.cimports.greekurl.reading.arrays import Arrays
from cython.cimports.greekurl.reading.structs import (
    ACRONYM,
    BOUNDARY,
    COMPOUND,
    CUT,
    DIMINUTIVE,
    ENDING_EDGE,
    ENDING_FOREIGN,
    ENGLISH_WORD,
    FUNCTION_WORD,
    GLUED,
    GREEK_WORD,
    HOST_AFFIX,
    LATIN_GUESS,
    LONGEST_GUESS,
    NAME,
    NUMBER,
    SCHEMES,
    STEM,
    VERB,
    Arc,
    Edge,
    EdgePointer,
    Node,
    NodePointer,
    SettingPointer,
    Token,
    TokenPointer,
    is_greek_kind,
    is_guess_kind,
    is_latin_kind,
)
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import memcmp, memcpy, memset

UNREACHED = cython.declare(cython.float, 1e20)
NEGLIGIBLE = cython.declare(cython.float, 12.0)  # a way in that is this much dearer than the best is dropped
RARE_WORD = cython.declare(cython.float, 15.0)
SHORT_WORD = cython.declare(cython.int, 2)
LANES = cython.declare(cython.int, SCHEMES + 1)  # each scheme, then Latin words alone


@cython.cfunc
@cython.exceptval(check=False)
def _softplus(odds: cython.float) -> cython.float:
    return odds if odds > 15 else 0 if odds < -15 else logf(1 + expf(odds))


@cython.final
@cython.cclass
class Lattice:
    """Scratch space for one URL at a time."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @cython.cfunc
    def reset(self, greek: cython.float) -> cython.void:
        """`greek` is the log odds that the URL is Greek, before its words are read."""
        self.nodes.clear()
        self.arcs.clear()
        self.tokens.clear()
        self.greek = greek
        memcpy(self.schemes, self.arrays.scheme_priors, cython.sizeof(self.schemes))
        self.add_plain(BOUNDARY, 1, GLUED)

    @cython.cfunc
    def add_token(self, edges: bytes, length: cython.int, setting: cython.int, may_be_cut: cython.bint) -> cython.void:
        """Edges may come from a stored memo, so any that does not fit the token is passed over."""
        packed: cython.p_char = edges
        first: cython.int = self.nodes.size()
        node = cython.declare(Node)
        edge: EdgePointer = cython.address(node.edge)
        start: cython.int = 0
        place: cython.size_t
        for place in range(cython.cast(cython.size_t, len(edges)) // cython.sizeof(Edge)):
            memcpy(edge, packed + place * cython.sizeof(Edge), cython.sizeof(Edge))
            fits: cython.bint = start <= edge.start < edge.end <= length and edge.length <= LONGEST_GUESS and edge.kind <= NUMBER
            if fits and -1e6 < edge.cost < 1e6 and (may_be_cut or not edge.marks & CUT):
                start = edge.start
                self.nodes.push_back(node)
        self._push_token(first, length, setting)
        self._weigh_evidence(cython.address(self.tokens.back()))

    @cython.cfunc
    def add_plain(self, kind: cython.int, length: cython.int, setting: cython.int) -> cython.void:
        """A token with one reading: an identifier, a number or a boundary."""
        node = cython.declare(Node)
        memset(cython.address(node), 0, cython.sizeof(Node))
        node.edge.word, node.edge.kind, node.edge.end = -1, kind, length
        node.edge.ending = ENDING_EDGE if kind == BOUNDARY else ENDING_FOREIGN
        self.nodes.push_back(node)
        self._push_token(self.nodes.size() - 1, length, setting)

    @cython.cfunc
    def _push_token(self, first_node: cython.int, length: cython.int, setting: cython.int) -> cython.void:
        token = cython.declare(Token)
        memset(cython.address(token), 0, cython.sizeof(Token))
        token.first_node, token.end_node, token.length, token.setting = first_node, self.nodes.size(), length, setting
        self.tokens.push_back(token)

    @cython.cfunc
    def _weigh_evidence(self, token: TokenPointer) -> cython.void:
        """Read the token alone under each scheme and as Latin only, to see what it says about the URL."""
        costs = cython.address(self.arrays.language)
        join: cython.float = self.arrays.settings[token.setting].join
        place: cython.int
        lane: cython.int
        self.lanes.assign((token.length + 1) * LANES, UNREACHED)
        for lane in range(SCHEMES + 1):
            self.lanes[lane] = -join
        for place in range(token.first_node, token.end_node):
            edge: EdgePointer = cython.address(self.nodes[place].edge)
            before: cython.p_float = cython.address(self.lanes[edge.start * LANES])
            after: cython.p_float = cython.address(self.lanes[edge.end * LANES])
            cost: cython.float = edge.cost + join
            for lane in range(SCHEMES):
                after[lane] = min(after[lane], before[lane] + cost + edge.spelling[lane] * cython.cast(cython.float, 0.125))
            if not is_greek_kind(edge.kind):
                after[SCHEMES] = min(after[SCHEMES], before[SCHEMES] + cost)
        whole: cython.p_float = cython.address(self.lanes[token.length * LANES])
        least: cython.float = UNREACHED
        for lane in range(SCHEMES):
            least = min(least, whole[lane])
        if least >= UNREACHED / 2:
            # Every reading was blocked or damaged, so the token stays whole and unread.
            length, setting = token.length, token.setting
            self.nodes.resize(token.first_node)
            self.tokens.pop_back()
            self.add_plain(LATIN_GUESS, length, setting)
            return
        likeliest: cython.float = UNREACHED
        for lane in range(SCHEMES):
            token.schemes[lane] = min(whole[lane] - least, costs.scheme_evidence)
            self.schemes[lane] += token.schemes[lane]
            likeliest = min(likeliest, whole[lane] + self.arrays.scheme_doubt.ticks[lane] * 0.125)
        lead: cython.float = min(whole[SCHEMES] - likeliest, self.arrays.search.beam + 2)
        if lead > 0.01:
            token.greek = logf(
                (costs.english_share + (1 - costs.english_share) * expf(lead)) / (1 + expf(lead - costs.foreign_greek))
            )
        elif self.nodes[token.first_node].edge.kind != NUMBER:
            token.greek = logf(costs.english_share)
        self.greek += token.greek

    @cython.cfunc
    @cython.exceptval(check=False)
    def _own_cost(self, edge: EdgePointer, token: TokenPointer) -> cython.float:
        setting: SettingPointer = cython.address(self.arrays.settings[token.setting])
        size: cython.int = edge.end - edge.start
        cost: cython.float = setting.frequency * edge.cost
        if edge.kind >= NUMBER:
            return cost + (setting.lone_digit if size == 1 and edge.end < token.length else 0)
        if is_guess_kind(edge.kind):
            cost += setting.unknown if edge.kind == LATIN_GUESS else setting.guess
            cost += setting.inner_guess if size < token.length else 0
            cost += setting.derived if edge.marks & (STEM | COMPOUND) else 0
        elif edge.kind == GREEK_WORD and edge.cost > RARE_WORD:
            cost += setting.rare_name if edge.traits & (NAME | ACRONYM) else setting.rare_word
        cost += setting.english if edge.kind == ENGLISH_WORD else 0
        cost += setting.short_word if size <= SHORT_WORD and size < token.length and not edge.traits & HOST_AFFIX else 0
        if edge.traits:
            cost += setting.name if edge.traits & NAME else 0
            cost += setting.acronym if edge.traits & ACRONYM else 0
            cost += setting.function_word if edge.traits & FUNCTION_WORD else 0
            cost += setting.verb if edge.traits & VERB and edge.kind == GREEK_WORD else 0
            cost += setting.affix if edge.traits & HOST_AFFIX else 0
        return cost

    @cython.cfunc
    @cython.exceptval(check=False)
    def _arc_cost(
        self, before: EdgePointer, edge: EdgePointer, setting: SettingPointer, foreign: cython.float, native: cython.float
    ) -> cython.float:
        """`foreign` is the price of turning to Greek in this URL, and `native` the probability that it is Greek."""
        weight: cython.float = setting.edges if before.kind == BOUNDARY or edge.kind == BOUNDARY else setting.endings
        cost: cython.float = weight * self.arrays.disagreement(before.ending, edge.ending)
        if before.backoff and edge.kind < NUMBER:
            gain: cython.float = self.arrays.pair_gain(before.word, edge.word) if edge.word >= 0 else 0
            cost += setting.pairs * (before.backoff * cython.cast(cython.float, 0.125) - max(gain, 0))
        if edge.start and before.kind != NUMBER and edge.kind != NUMBER:
            cost += setting.join
        if edge.marks & DIMINUTIVE and not before.traits & NAME:
            cost += setting.diminutive
        if is_greek_kind(edge.kind):
            cost += setting.to_greek if is_latin_kind(before.kind) else 0
            cost += 0 if edge.start and is_greek_kind(before.kind) else foreign
        elif is_latin_kind(edge.kind) and not is_latin_kind(before.kind):
            cost += setting.to_english if is_greek_kind(before.kind) else native * setting.open_english
        return cost

    @cython.cfunc
    def _link(
        self, place: cython.int, source: int32_t, setting: SettingPointer, foreign: cython.float, native: cython.float
    ) -> cython.void:
        """Join a node to `source` and its siblings."""
        node: NodePointer = cython.address(self.nodes[place])
        arc = cython.declare(Arc)
        scale: cython.float = 1 / setting.temperature
        least: cython.double = UNREACHED
        while source >= 0:
            before: NodePointer = cython.address(self.nodes[source])
            arc.source = source
            arc.cost = scale * (
                node.own + self._arc_cost(cython.address(before.edge), cython.address(node.edge), setting, foreign, native)
            )
            if before.best + arc.cost < node.best:
                node.best, node.previous = before.best + arc.cost, source
            if before.best + arc.cost < node.best + NEGLIGIBLE:
                least = min(least, before.total + arc.cost)
                self.arcs.push_back(arc)
            source = before.sibling
        node.arc_count = self.arcs.size() - node.first_arc
        if node.arc_count == 1:
            node.total, self.arcs[node.first_arc].share = least, 1
            return
        total: cython.float = 0
        index: cython.int
        for index in range(node.first_arc, node.first_arc + node.arc_count):
            self.arcs[index].share = expf(least - self.nodes[self.arcs[index].source].total - self.arcs[index].cost)
            total += self.arcs[index].share
        for index in range(node.first_arc, node.first_arc + node.arc_count):
            self.arcs[index].share /= total
        node.total = least - logf(total)

    @cython.cfunc
    def solve(self) -> cython.void:
        """Fill `path` with the best reading, last node first. The last token must be a boundary."""
        doubt = cython.declare(cython.float[8])
        index: cython.int
        place: cython.int
        lane: cython.int
        node: NodePointer = cython.address(self.nodes[0])
        node.previous = node.sibling = -1
        last: int32_t = 0
        for index in range(1, self.tokens.size()):
            token: TokenPointer = cython.address(self.tokens[index])
            setting: SettingPointer = cython.address(self.arrays.settings[token.setting])
            # A token's own evidence is in its edges already, so only the other tokens' is charged.
            least: cython.float = UNREACHED
            for lane in range(SCHEMES):
                doubt[lane] = self.schemes[lane] - token.schemes[lane]
                least = min(least, doubt[lane])
            foreign: cython.float = _softplus(token.greek - self.greek)
            native: cython.float = expf(-foreign)
            foreign = min(foreign, self.arrays.language.foreign_greek)
            tick: cython.float = setting.spelling / 8
            self.last_at.assign(token.length + 1, -1)
            self.last_at[0] = last
            for place in range(token.first_node, token.end_node):
                node = cython.address(self.nodes[place])
                node.token, node.first_arc, node.arc_count, node.previous = index, self.arcs.size(), 0, -1
                node.best, node.posterior, node.spelling = UNREACHED, 0, UNREACHED
                for lane in range(SCHEMES):
                    node.spelling = min(node.spelling, doubt[lane] - least + node.edge.spelling[lane] * tick)
                node.own = self._own_cost(cython.address(node.edge), token) + node.spelling
                if self.last_at[node.edge.start] >= 0:
                    self._link(place, self.last_at[node.edge.start], setting, foreign, native)
                    node.sibling, self.last_at[node.edge.end] = self.last_at[node.edge.end], place
            last = self.last_at[token.length]
        self.nodes.back().posterior = 1
        for place in range(self.nodes.size() - 1, 0, -1):
            node = cython.address(self.nodes[place])
            for index in range(node.first_arc, node.first_arc + node.arc_count):
                self.nodes[self.arcs[index].source].posterior += node.posterior * self.arcs[index].share
        self.path.clear()
        place = self.nodes.size() - 1
        while place >= 0:
            self.path.push_back(place)
            place = self.nodes[place].previous

    @cython.cfunc
    @cython.exceptval(check=False)
    def confidence(self, place: cython.int) -> cython.float:
        """The share of all readings that have this word here, discounted for the readings that the lattice lacks."""
        edge: EdgePointer = cython.address(self.nodes[place].edge)
        token: TokenPointer = cython.address(self.tokens[self.nodes[place].token])
        while place > token.first_node and self.nodes[place - 1].edge.start == edge.start:
            place -= 1
        share: cython.float = 0
        while place < token.end_node and self.nodes[place].edge.start == edge.start:
            twin: EdgePointer = cython.address(self.nodes[place].edge)
            if twin.end == edge.end and twin.word == edge.word and twin.kind == edge.kind:
                same_letters: cython.bint = twin.length == edge.length and memcmp(twin.letters, edge.letters, edge.length) == 0
                share += self.nodes[place].posterior if edge.word >= 0 or same_letters else 0
            place += 1
        trust = cython.address(self.arrays.reliability)
        share = min(share, 1)
        if edge.kind == GREEK_WORD:
            return share * (trust.rare if edge.cost > RARE_WORD else trust.common)
        if is_guess_kind(edge.kind):
            return share * (trust.unknown if edge.kind == LATIN_GUESS else trust.guess)
        return share * trust.english if edge.kind == ENGLISH_WORD else share
