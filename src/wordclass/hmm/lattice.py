"""The lattice of one sentence: a column of nodes for each word, and the edges between them.

One pass finds both Viterbi's best paths and the forward probabilities. They are multiplied, and
rescaled before they can underflow, which spares a logarithm for each edge. A typical word has
only a handful of edges, so mispredicted branches would cost more than the arithmetic: the loops
are flat, and choose by multiplying or masking.
"""

import cython
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.hmm.emissions import MOST_CANDIDATES, Candidates
from cython.cimports.wordclass.hmm.lattice import Edge, Node, Survivor
from cython.cimports.wordclass.hmm.transitions import (
    NO_STATE,
    Transitions,
    cache_row,
    cached_probability,
)

from wordclass.errors import ModelError
from wordclass.section import Section

# The most edges for one word, by order. They bind only under add-one smoothing, where every label
# is a candidate: decoding is exact up to 2,048 labels with bigrams, and up to 20 with trigrams.
_MOST_EDGES = {2: 1 << 22, 3: 1 << 13}
_LEAST_WIDTH = MOST_CANDIDATES * MOST_CANDIDATES


class Lattice:
    survivor_count: cython.Py_ssize_t

    def __init__(self, section: Section, label_count: int) -> None:
        self.transitions = Transitions(section, label_count)
        # A node is dropped if its best path is less likely than this share of the column's best.
        self.beam = section.setting("beam", float)
        if not 0 <= self.beam <= 1:
            raise ModelError(f"the setting 'beam' is {self.beam}, outside 0 to 1")
        self._width = max(_MOST_EDGES[self.transitions.order] // label_count, _LEAST_WIDTH)
        self._node_memory, self._edge_memory, self._survivor_memory = Buffer(), Buffer(), Buffer()

    def start(self) -> cython.int:
        """Begin a sentence."""
        self.node_count = self.edge_count = 0
        self._make_room(1)
        boundary: cython.uint = self.transitions.boundary
        older: cython.uint = boundary if self.transitions.order == 3 else NO_STATE
        self.nodes[0] = Node(1, 1, 0, older << 16 | boundary, 0, 0)
        self.resume(0, 1, 1)
        return 0

    def resume(
        self, first: cython.Py_ssize_t, end: cython.Py_ssize_t, kept: cython.Py_ssize_t
    ) -> cython.void:
        """Go on from the nodes ``first:end``, forgetting the edges and all but ``kept`` nodes."""
        self.node_count, self.edge_count = kept, 0
        self._select(first, end, 0)

    def extend(self, candidates: cython.pointer[Candidates]) -> cython.int:
        """Add the next word's column."""
        first: cython.Py_ssize_t = self.node_count
        first_edge: cython.Py_ssize_t = self.edge_count
        more: cython.Py_ssize_t = candidates.size * self.survivor_count
        if (
            (first + more) * cython.sizeof(Node) >= self._node_memory.capacity
            or (first_edge + more) * cython.sizeof(Edge) >= self._edge_memory.capacity
            or more * cython.sizeof(Survivor) >= self._survivor_memory.capacity
        ):
            self._make_room(more)
        best: cython.double = self._add_column(candidates)
        if best < 1e-100:
            self._rescale(first, first_edge, best)
            best = 1
        share: cython.double = self.beam
        self._select(first, self.node_count, share * best)
        while self.survivor_count > self._width:
            if share == 1:  # those that are left tie
                self.survivor_count = self._width
            else:
                share = min(max(2 * share, 1e-6), 1)
                self._select(first, self.node_count, share * best)
        return 0

    def _make_room(self, more: cython.Py_ssize_t) -> cython.int:
        size: cython.size_t = (self.node_count + more) * cython.sizeof(Node)
        self.nodes = cython.cast(cython.pointer[Node], self._node_memory.reserve(size))
        size = (self.edge_count + more) * cython.sizeof(Edge)
        self.edges = cython.cast(cython.pointer[Edge], self._edge_memory.reserve(size))
        size = more * cython.sizeof(Survivor)
        self.survivors = cython.cast(cython.pointer[Survivor], self._survivor_memory.reserve(size))
        return 0

    def _add_column(self, candidates: cython.pointer[Candidates]) -> cython.double:
        """Join each survivor to each candidate, and return the probability of the best path."""
        nodes: cython.pointer[Node] = self.nodes
        forgotten: cython.uint = 0 if self.transitions.order == 3 else NO_STATE
        count: cython.Py_ssize_t = self.survivor_count
        target: cython.Py_ssize_t = self.node_count - 1
        previous: cython.uint = self.survivors[0].node
        best: cython.double = 0
        total: cython.double = 0
        column_best: cython.double = 0
        candidate: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t = 0
        edge: cython.pointer[Edge] = self.edges + self.edge_count
        self.edge_count += candidates.size * count
        while edge != self.edges + self.edge_count:
            survivor: Survivor = self.survivors[i]
            source: cython.pointer[Node] = nodes + survivor.node
            label: cython.uint = candidates.labels[candidate]
            weight: cython.double = candidates.probabilities[candidate] * cached_probability(
                self.transitions, source.history, survivor.row, label
            )
            target += 1 - survivor.joins
            edge[0] = Edge(weight, survivor.node, target)
            path: cython.double = source.best * weight
            best *= survivor.joins
            previous ^= (previous ^ survivor.node) & -cython.cast(cython.int, path > best)
            best = max(best, path)
            column_best = max(column_best, path)
            total = total * survivor.joins + source.forward * weight
            history: cython.uint = (source.history | forgotten) << 16 | label
            nodes[target] = Node(best, total, 0, history, source.position + 1, previous)
            edge += 1
            i += 1
            candidate += i == count
            i &= -cython.cast(cython.Py_ssize_t, i != count)
        self.node_count = target + 1
        return column_best

    def _rescale(
        self, first: cython.Py_ssize_t, first_edge: cython.Py_ssize_t, best: cython.double
    ) -> cython.void:
        total: cython.double = 0
        i: cython.Py_ssize_t
        for i in range(first, self.node_count):
            total += self.nodes[i].forward
        for i in range(first, self.node_count):
            self.nodes[i].best /= best
            self.nodes[i].forward /= total
        for i in range(first_edge, self.edge_count):
            self.edges[i].weight /= total

    def _select(
        self, first: cython.Py_ssize_t, end: cython.Py_ssize_t, least: cython.double
    ) -> cython.void:
        """Let the nodes that reach ``least`` survive. Those with the same label lie together."""
        # What a history hands on to the next: its newer label, or in a bigram model nothing.
        handed_on: cython.uint = 0xFFFF if self.transitions.order == 3 else 0
        last: cython.uint = NO_STATE
        count: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(first, end):
            history: cython.uint = self.nodes[i].history
            row: cython.uint = cache_row(self.transitions, history)
            self.survivors[count] = Survivor(i, row, history & handed_on == last)
            survives: cython.int = self.nodes[i].best >= least
            last ^= (last ^ history & handed_on) & -survives
            count += survives
        self.survivor_count = count

    def finish(self) -> cython.Py_ssize_t:
        """Step to the end of the sentence, and return the last node of the best path."""
        chosen: cython.Py_ssize_t = self.survivors[0].node
        best: cython.double = 0
        total: cython.double = 0
        i: cython.Py_ssize_t
        for i in range(self.survivor_count):
            node: cython.pointer[Node] = self.nodes + self.survivors[i].node
            node.backward = cached_probability(
                self.transitions, node.history, self.survivors[i].row, self.transitions.boundary
            )
            total += node.forward * node.backward
            if node.best * node.backward > best:
                best, chosen = node.best * node.backward, self.survivors[i].node
        for i in range(self.survivor_count):
            self.nodes[self.survivors[i].node].backward /= total
        return chosen

    def sweep_back(self) -> cython.void:
        """Work out every node's ``backward`` from the survivors'."""
        nodes: cython.pointer[Node] = self.nodes
        i: cython.Py_ssize_t
        for i in range(self.edge_count - 1, -1, -1):
            edge: Edge = self.edges[i]
            nodes[edge.source].backward += edge.weight * nodes[edge.target].backward
