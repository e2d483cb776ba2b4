"""The HMM's decoder: Viterbi's best path, and each tag's posterior by forward-backward.

A long sentence is done in blocks. The way out keeps only the survivors at the end of each block,
and the way back rebuilds one block at a time, so the result is the same and the memory is small.
"""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.hmm.emissions import CACHE_MASK, Candidates, Emissions, candidates_of
from cython.cimports.wordclass.hmm.lattice import Lattice, Node
from cython.cimports.wordclass.hmm.viterbi import LOOK_AHEAD
from cython.cimports.wordclass.interfaces import Decoder

from wordclass.interfaces import Label, tag_numbers
from wordclass.section import Section

# In edges; a node counts as four.
_BLOCK_SIZE = 1 << 21


class Viterbi(Decoder):  # type: ignore[misc]
    _unchecked: cython.Py_ssize_t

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
            prefetch(self.emissions.cache + (self._keys[i] & CACHE_MASK))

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
