"""A text's candidate words, and the choice among them.

The tokens form one chain, with a boundary node around each phrase. A forward pass finds the cheapest reading; a second sums all
readings, and a backward pass gives each word its share of them.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import Tally, tally_arc, tally_doubt, tally_for, tally_in_url
from cython.cimports.greekurl.model.layout import (
    BOUNDARY,
    CUT,
    GLUED,
    GREEK_SCRIPT,
    LATIN_GUESS,
    LONGEST_WORD,
    PINNED,
    QUANTITY,
    Edge,
    EdgePointer,
    Evidence,
    blank_edge,
    is_greek_kind,
)
from cython.cimports.greekurl.text.keys import BytePointer
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.libc.string import memcmp, memcpy

UNREACHED = cython.declare(cython.double, 1e20)


@cython.final
@cython.cclass
class Lattice:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.nodes.reserve(64)
        self.arcs.reserve(128)
        self.tokens.reserve(24)

    def reset(self, greek: cython.float) -> None:
        """`greek` is the log odds that the text is Greek, before its words are read."""
        self.nodes.clear()
        self.tokens.clear()
        self.greek = greek
        self.add_plain(BOUNDARY, 1, GLUED)

    def add_token(
        self, entry: BytePointer, size: uint32_t, length: cython.int, setting: cython.int, may_be_cut: cython.bint
    ) -> None:
        """An entry may come from a file, so an edge that does not fit is passed over. With none left, the token is unread."""
        first: cython.int = self.nodes.size()
        node = cython.declare(Node)
        edge: EdgePointer = cython.address(node.edge)
        start: cython.int = 0
        node.barred, node.token = False, self.tokens.size()
        self.last_at.assign(length + 1, False)
        self.last_at[0] = True
        for index in range((size - cython.sizeof(Evidence)) // cython.sizeof(Edge) if size > cython.sizeof(Evidence) else 0):
            memcpy(edge, entry + cython.sizeof(Evidence) + index * cython.sizeof(Edge), cython.sizeof(Edge))
            fits: cython.bint = start <= edge.start < edge.end <= length and edge.length <= LONGEST_WORD and edge.kind <= QUANTITY
            is_priced: cython.bint = -1e6 < edge.cost + edge.frequency < 1e6
            if fits and is_priced and self.last_at[edge.start] and (may_be_cut or not edge.marks & CUT):
                start, self.last_at[edge.end] = edge.start, True
                self.nodes.push_back(node)
        if not self.last_at[length]:
            self.nodes.resize(first)
            self.add_plain(LATIN_GUESS, length, setting)
            return
        token: TokenPointer = self._push_token(first, length, setting)
        memcpy(cython.address(token.evidence), entry, cython.sizeof(Evidence))
        if not -1e6 < token.evidence.greek < 1e6:
            token.evidence.greek = 0

    def add_plain(self, kind: cython.int, length: cython.int, setting: cython.int) -> None:
        """A token with one reading, which says nothing of the others."""
        node = cython.declare(Node)
        node.edge, node.barred, node.token = blank_edge(kind, 0, length), False, self.tokens.size()
        self.nodes.push_back(node)
        self._push_token(self.nodes.size() - 1, length, setting)

    def _push_token(self, first_node: cython.int, length: cython.int, setting: cython.int) -> TokenPointer:
        self.tokens.resize(self.tokens.size() + 1)
        token: TokenPointer = cython.address(self.tokens.back())
        token.first_node, token.end_node, token.length, token.setting = first_node, self.nodes.size(), length, setting
        return token

    def bar_greek(self) -> None:
        """Leave only the readings with no Greek word, but for what is written in Greek or pinned."""
        for index in range(self.tokens.size()):
            token: TokenPointer = cython.address(self.tokens[index])
            is_kept: cython.bint = token.evidence.flags & GREEK_SCRIPT or not token.evidence.words
            for number in range(token.first_node, token.end_node):
                is_kept |= self.nodes[number].edge.marks & PINNED != 0
            if is_kept:
                continue
            self.last_at.assign(token.length + 1, False)
            self.last_at[0] = True
            for number in range(token.first_node, token.end_node):
                node: NodePointer = cython.address(self.nodes[number])
                node.barred = is_greek_kind(node.edge.kind) or not self.last_at[node.edge.start]
                self.last_at[node.edge.end] |= not node.barred
            if not self.last_at[token.length]:
                node = cython.address(self.nodes[token.first_node])
                node.edge, node.barred = blank_edge(LATIN_GUESS, 0, token.length), False

    def _link(self, index: cython.int, source: int32_t, weights: cython.p_const_float, beam: cython.float) -> None:
        """Join a node to `source` and its siblings."""
        node: NodePointer = cython.address(self.nodes[index])
        token: TokenPointer = cython.address(self.tokens[node.token])
        arc = cython.declare(Arc)
        tally: Tally = tally_for(weights, cython.NULL, 0, token.setting)
        tally_in_url(cython.address(tally), self.arrays, cython.address(node.edge), cython.address(token.around))
        node.own = node.edge.cost + tally.cost
        while source >= 0:
            before: NodePointer = cython.address(self.nodes[source])
            tally.cost = node.own
            tally_arc(
                cython.address(tally),
                self.arrays,
                cython.address(before.edge),
                cython.address(node.edge),
                cython.address(token.around),
            )
            arc.source, arc.cost = source, tally.cost
            if before.best + arc.cost < node.best:
                node.best, node.previous = before.best + arc.cost, source
            if before.best + arc.cost < node.best + beam:
                self.arcs.push_back(arc)
            source = before.sibling
        node.arc_count = self.arcs.size() - node.first_arc

    def find_best(self, weights: cython.p_const_float, beam: cython.float) -> cython.bint:
        """Fill `path`. The last token must be a boundary. False if the barred nodes leave no reading."""
        node: NodePointer = cython.address(self.nodes[0])
        node.previous = node.sibling = -1
        node.best = node.total = node.arc_count = 0
        self.arcs.clear()
        self.path.clear()
        last: int32_t = 0
        for index in range(1, self.tokens.size()):
            token: TokenPointer = cython.address(self.tokens[index])
            self.last_at.assign(token.length + 1, -1)
            self.last_at[0] = last
            for number in range(token.first_node, token.end_node):
                node = cython.address(self.nodes[number])
                node.first_arc, node.arc_count, node.previous, node.best = self.arcs.size(), 0, -1, UNREACHED
                if self.last_at[node.edge.start] >= 0 and not node.barred:
                    self._link(number, self.last_at[node.edge.start], weights, beam)
                    node.sibling, self.last_at[node.edge.end] = self.last_at[node.edge.end], number
            last = self.last_at[token.length]
        while last >= 0:
            self.path.push_back(last)
            last = self.nodes[last].previous
        return not self.path.empty()

    def sum_paths(self) -> None:
        """After `find_best`, give each node its posterior."""
        node: NodePointer
        self.nodes[0].posterior = 0
        for number in range(1, self.nodes.size()):
            node = cython.address(self.nodes[number])
            node.posterior = 0
            arcs: cython.pointer[Arc] = self.arcs.data() + node.first_arc
            if node.arc_count == 1:
                node.total, arcs[0].share = self.nodes[arcs[0].source].total + arcs[0].cost, 1
            elif node.arc_count:
                least: cython.double = UNREACHED
                total: cython.double = 0
                for index in range(node.arc_count):
                    least = min(least, self.nodes[arcs[index].source].total + arcs[index].cost)
                for index in range(node.arc_count):
                    arcs[index].share = expf(least - self.nodes[arcs[index].source].total - arcs[index].cost)
                    total += arcs[index].share
                for index in range(node.arc_count):
                    arcs[index].share /= total
                node.total = least - logf(total)
        self.nodes.back().posterior = 1
        for later in range(cython.cast(cython.int, self.nodes.size()) - 1, 0, -1):
            node = cython.address(self.nodes[later])
            for index in range(node.first_arc, node.first_arc + node.arc_count):
                self.nodes[self.arcs[index].source].posterior += node.posterior * self.arcs[index].share

    def confidence(self, index: cython.int) -> cython.float:
        """The share of all readings that have this word here, discounted for the readings that the lattice lacks."""
        edge: EdgePointer = cython.address(self.nodes[index].edge)
        token: TokenPointer = cython.address(self.tokens[self.nodes[index].token])
        while index > token.first_node and self.nodes[index - 1].edge.start == edge.start:
            index -= 1
        share: cython.double = 0
        while index < token.end_node and self.nodes[index].edge.start == edge.start:
            twin: EdgePointer = cython.address(self.nodes[index].edge)
            if twin.end == edge.end and twin.kind == edge.kind and twin.word.accent == edge.word.accent:
                is_same: cython.bint = twin.length == edge.length and memcmp(twin.letters, edge.letters, edge.length) == 0
                share += self.nodes[index].posterior if is_same else 0
            index += 1
        tally: Tally = tally_for(self.arrays.weights.data(), cython.NULL, 0, token.setting)
        tally_doubt(cython.address(tally), edge)
        return min(share, 1) * expf(-max(tally.cost, 0))
