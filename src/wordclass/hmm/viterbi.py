"""The HMM's decoder: Viterbi's best path, and each tag's posterior by forward-backward.

One pass finds both the best paths and the forward probabilities. They are multiplied, and rescaled
before they can underflow, which spares a logarithm for each edge. A typical word has only a
handful of edges, so mispredicted branches would cost more than the arithmetic: the loops are flat,
and choose by multiplying or masking.
"""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import Buffer, address_of, prefetch
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.hmm import emissions, transitions
from cython.cimports.wordclass.hmm.emissions import Candidates, Emissions, candidates_of
from cython.cimports.wordclass.hmm.transitions import Transitions, cache_row, cached_probability
from cython.cimports.wordclass.hmm.viterbi import LOOK_AHEAD, Edge, Node, Survivor
from cython.cimports.wordclass.interfaces import Decoder

from wordclass.errors import ModelError
from wordclass.interfaces import Label, tag_numbers
from wordclass.section import Section

_BLOCK_SIZE = 1 << 21  # in edges; a node counts as four
# The most edges for one word, by order. They bind only under add-one smoothing, where every label
# is a candidate: decoding is exact up to 2,048 labels with bigrams, and up to 20 with trigrams.
_MOST_EDGES = {2: 1 << 22, 3: 1 << 13}
_LEAST_WIDTH = emissions.MOST_CANDIDATES * emissions.MOST_CANDIDATES


class Lattice:
    """One sentence: a column of nodes for each word, and the edges between them."""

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
        older: cython.uint = boundary if self.transitions.order == 3 else transitions.NO_STATE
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
        forgotten: cython.uint = 0 if self.transitions.order == 3 else transitions.NO_STATE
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
        last: cython.uint = transitions.NO_STATE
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


class Viterbi(Decoder):  # type: ignore[misc]
    """A long sentence is done in blocks, with the same result and little memory.

    The way out keeps only the survivors at the end of each block, and the way back rebuilds one
    block at a time.
    """

    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        self.lattice = Lattice(section, len(labels))
        self.emissions = Emissions(section, len(labels))
        self.block_size = _BLOCK_SIZE
        self._label_count = len(labels)
        self._tag_array = tag_numbers(labels)
        self._tags = cython.cast(cython.p_ushort, address_of(self._tag_array))

    def decode_sentence(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        self.lattice.start()
        # The column that the current block starts from. Those of earlier blocks lie below it.
        first: cython.Py_ssize_t = 0
        end: cython.Py_ssize_t = 1
        i: cython.Py_ssize_t
        while self._read_block(text, tokens, count) < count:
            first, end = end, end + self.lattice.survivor_count
            for i in range(end - first):
                self.lattice.nodes[first + i] = self.lattice.nodes[self.lattice.survivors[i].node]
            self.lattice.resume(first, end, end)

        chosen: cython.Py_ssize_t = self._label_block(tokens, end, self.lattice.finish())
        while first:
            later: cython.Py_ssize_t = first
            position: cython.uint = self.lattice.nodes[later - 1].position
            while first and self.lattice.nodes[first - 1].position == position:
                first -= 1
            self.lattice.resume(first, later, end)
            self._read_block(text, tokens, self.lattice.nodes[later].position)
            nodes: cython.pointer[Node] = self.lattice.nodes
            for i in range(end - later):
                nodes[self.lattice.survivors[i].node].backward = nodes[later + i].backward
            chosen = self._label_block(tokens, end, self.lattice.survivors[chosen - later].node)
            end = later
        return 0

    def _read_block(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Extend the lattice to ``count`` words or until it is full; return the words read."""
        first: cython.Py_ssize_t = self.lattice.node_count
        start: cython.Py_ssize_t = self.lattice.nodes[self.lattice.survivors[0].node].position
        certain: cython.float = 1
        i: cython.Py_ssize_t
        for i in range(count - start):
            token: cython.pointer[TokenSpan] = tokens + start + i
            if i % LOOK_AHEAD == 0:
                self._look_ahead(text, token, min(count - start - i, LOOK_AHEAD))
            candidates: Candidates = candidates_of(
                self.emissions,
                self._keys[i % LOOK_AHEAD],
                text + token.start,
                token.end - token.start,
            )
            if token.label < self._label_count:
                candidates = Candidates(cython.address(token.label), cython.address(certain), 1)
            edges: cython.Py_ssize_t = candidates.size * self.lattice.survivor_count
            if count_steps(cython.address(self._unchecked), edges):
                check_interrupts()
            self.lattice.extend(cython.address(candidates))
            if self.lattice.edge_count + 4 * (self.lattice.node_count - first) > self.block_size:
                return start + i + 1
        return count

    def _look_ahead(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.void:
        """Hash several words together, so that their waits for memory overlap."""
        i: cython.Py_ssize_t
        for i in range(count):
            self._keys[i] = hash_text(text + tokens[i].start, tokens[i].end - tokens[i].start)
            prefetch(self.emissions.cache + (self._keys[i] & emissions.CACHE_MASK))

    def _label_block(
        self, tokens: cython.pointer[TokenSpan], first: cython.Py_ssize_t, chosen: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Label the words of the nodes from ``first`` on; return the best path's node before."""
        nodes: cython.pointer[Node] = self.lattice.nodes
        while chosen >= first:
            token: cython.pointer[TokenSpan] = tokens + nodes[chosen].position - 1
            token.label, token.confidence = nodes[chosen].history & 0xFFFF, 0
            chosen = nodes[chosen].previous
        self.lattice.sweep_back()
        i: cython.Py_ssize_t
        for i in range(first, self.lattice.node_count):
            token = tokens + nodes[i].position - 1
            same_tag: cython.int = self._tags[nodes[i].history & 0xFFFF] == self._tags[token.label]
            posterior: cython.float = same_tag * nodes[i].forward * nodes[i].backward
            token.confidence = min(token.confidence + posterior, 1)
        return chosen
