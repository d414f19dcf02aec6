"""A text's candidate words, and the choice among them.

The tokens form one chain, with a boundary node around each phrase. A forward pass finds the cheapest reading; a second sums all
readings, and a backward pass gives each word its share of them.
"""

import cython
from cython.cimports.greekurl.model.arrays import Arrays
from cython.cimports.greekurl.model.features import Tally, arc_cost, tally_doubt, tally_for, url_cost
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
    SurroundingsPointer,
    blank_edge,
    is_greek_kind,
)
from cython.cimports.greekurl.text.keys import BytePointer
from cython.cimports.libc.math import expf, logf
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.libc.string import memcmp, memcpy, memset

UNREACHED = cython.declare(cython.double, 1e20)
LARGEST = cython.declare(cython.float, 1e6)  # of a sound cost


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
        if cython.cast(cython.int, self.last_at.size()) <= length:
            self.last_at.resize(length + 1, -1)
        last_at: cython.pointer[int32_t] = self.last_at.data()
        last_at[0] = 0
        for index in range((size - cython.sizeof(Evidence)) // cython.sizeof(Edge) if size > cython.sizeof(Evidence) else 0):
            memcpy(edge, entry + cython.sizeof(Evidence) + index * cython.sizeof(Edge), cython.sizeof(Edge))
            fits: cython.bint = start <= edge.start < edge.end <= length and edge.length <= LONGEST_WORD and edge.kind <= QUANTITY
            is_priced: cython.bint = -LARGEST < edge.cost + edge.frequency < LARGEST
            if fits and is_priced and last_at[edge.start] >= 0 and may_be_cut | (not edge.marks & CUT):
                start, last_at[edge.end] = edge.start, 0
                self.nodes.push_back(node)
        is_read: cython.bint = last_at[length] >= 0
        self._wipe(first, self.nodes.size())
        if not is_read:
            self.nodes.resize(first)
            self.add_plain(LATIN_GUESS, length, setting)
            return
        token: TokenPointer = self._push_token(first, length, setting)
        memcpy(cython.address(token.evidence), entry, cython.sizeof(Evidence))
        token.testifies = True
        if not -LARGEST < token.evidence.greek < LARGEST:
            token.evidence.greek = 0

    def add_plain(self, kind: cython.int, length: cython.int, setting: cython.int) -> None:
        """A token with one reading, which says nothing of the others."""
        node = cython.declare(Node)
        node.edge, node.barred, node.token = blank_edge(kind, 0, length), False, self.tokens.size()
        self.nodes.push_back(node)
        self._push_token(self.nodes.size() - 1, length, setting)

    def _push_token(self, first_node: cython.int, length: cython.int, setting: cython.int) -> TokenPointer:
        token = cython.declare(Token)
        memset(cython.address(token.evidence), 0, cython.sizeof(Evidence))
        token.first_node, token.end_node, token.length, token.setting = first_node, self.nodes.size(), length, setting
        token.testifies, token.is_settled = False, token.end_node == first_node + 1
        self.tokens.push_back(token)
        return cython.address(self.tokens.back())

    def _wipe(self, first: cython.int, end: cython.int) -> None:
        """Leave `last_at` as a token's nodes found it."""
        for number in range(first, end):
            self.last_at[self.nodes[number].edge.end] = -1

    def bar_greek(self) -> None:
        """Leave only the readings with no Greek word, but for what is written in Greek or pinned."""
        for index in range(self.tokens.size()):
            token: TokenPointer = cython.address(self.tokens[index])
            is_kept: cython.bint = token.evidence.flags & GREEK_SCRIPT or not token.evidence.words
            for number in range(token.first_node, token.end_node):
                is_kept |= self.nodes[number].edge.marks & PINNED != 0
            if is_kept:
                continue
            self.last_at[0] = 0
            for number in range(token.first_node, token.end_node):
                node: NodePointer = cython.address(self.nodes[number])
                node.barred = is_greek_kind(node.edge.kind) or self.last_at[node.edge.start] < 0
                if not node.barred:
                    self.last_at[node.edge.end] = 0
            is_read: cython.bint = self.last_at[token.length] >= 0
            self._wipe(token.first_node, token.end_node)
            if not is_read:
                node = cython.address(self.nodes[token.first_node])
                node.edge, node.barred = blank_edge(LATIN_GUESS, 0, token.length), False

    def join(self) -> None:
        """Give each node an arc from each that ends where it starts, and prefetch what their costs need."""
        nodes: NodePointer = self.nodes.data()
        arc = cython.declare(Arc)
        last: int32_t = 0
        nodes[0].sibling = -1
        self.arcs.clear()
        for index in range(1, self.tokens.size()):
            token: TokenPointer = cython.address(self.tokens[index])
            entered: int32_t = last
            last = -1
            for number in range(token.first_node, token.end_node):
                node: NodePointer = nodes + number
                arc.source = -1 if node.barred else self.last_at[node.edge.start] if node.edge.start else entered
                if arc.source >= 0:
                    ending: cython.pointer[int32_t] = (
                        cython.address(last) if node.edge.end == token.length else cython.address(self.last_at[node.edge.end])
                    )
                    node.sibling, ending[0] = ending[0], number
                node.first_arc = self.arcs.size()
                while arc.source >= 0:
                    self.arrays.expect_arc(cython.address(nodes[arc.source].edge.word), cython.address(node.edge.word))
                    self.arcs.push_back(arc)
                    arc.source = nodes[arc.source].sibling
                node.arc_count = self.arcs.size() - node.first_arc
            if not token.is_settled:
                self._wipe(token.first_node, token.end_node)
        self.last = last

    def find_best(self, weights: cython.p_const_float, beam: cython.float) -> cython.bint:
        """After `join`, fill `path`. The last token must be a boundary. False if the barred nodes leave no reading.

        What every path pays alike is left out: a settled token's word, and the arc between two such.
        """
        last: int32_t = self.last
        nodes: NodePointer = self.nodes.data()
        arcs: cython.pointer[Arc] = self.arcs.data()
        kept: int32_t = 0
        nodes[0].previous = -1
        nodes[0].best = nodes[0].total = nodes[0].arc_count = 0
        for number in range(1, self.nodes.size()):
            node: NodePointer = nodes + number
            token: TokenPointer = cython.address(self.tokens[node.token])
            edge: EdgePointer = cython.address(node.edge)
            around: SurroundingsPointer = cython.address(token.around)
            own: cython.float = 0 if token.is_settled else edge.cost + url_cost(weights, token.setting, self.arrays, edge, around)
            is_forced: cython.bint = token.is_settled & self.tokens[node.token - 1].is_settled
            first: int32_t = kept
            best: cython.double = UNREACHED
            previous: int32_t = -1
            for index in range(node.first_arc, node.first_arc + node.arc_count):
                source: int32_t = arcs[index].source
                cost: cython.float = own
                if not is_forced:
                    cost += arc_cost(weights, token.setting, self.arrays, cython.address(nodes[source].edge), edge, around)
                total: cython.double = nodes[source].best + cost
                previous = source if total < best else previous
                best = min(best, total)
                arcs[kept].source, arcs[kept].cost = source, cost
                kept += total < best + beam
            node.best, node.previous, node.first_arc, node.arc_count = best, previous, first, kept - first
        self.path.clear()
        while last >= 0:
            self.path.push_back(last)
            last = nodes[last].previous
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
