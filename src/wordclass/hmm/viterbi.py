"""Viterbi's best path through the lattice, and each label's posterior by forward-backward.

Probabilities are multiplied, and rescaled at every word, which spares a logarithm per edge.
A long sentence is done in blocks: the way out keeps only each block's first column, and the way
back rebuilds one block at a time, so the result is the same and the memory is small.
"""

from collections.abc import Sequence

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.wordclass.core.hashing import hash_text
from cython.cimports.wordclass.core.memory import Buffer, address_of, prefetch
from cython.cimports.wordclass.core.records import SENTENCE_END, Decoder, Record
from cython.cimports.wordclass.hmm.emissions import CACHE_MASK, Candidates, Emissions, candidates_of
from cython.cimports.wordclass.hmm.transitions import (
    NO_STATE,
    Transitions,
    cache_row,
    cached_probability,
)
from cython.cimports.wordclass.hmm.viterbi import Column, Node

from wordclass.core.method import Label
from wordclass.core.section import Section
from wordclass.errors import ModelError
from wordclass.hmm.labels import tag_numbers

_BLOCK_SIZE = 1 << 17
# The most nodes in a trigram column. A bigram column is never cut: it has one node a label.
_TRIGRAM_WIDTH = 400


class Viterbi(Decoder):  # type: ignore[misc]
    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        self.transitions = Transitions(section, len(labels))
        self.emissions = Emissions(section, len(labels))
        # A node is dropped if its best path is less likely than this share of the column's best.
        self.beam = section.setting("beam", float)
        if not 0 <= self.beam <= 1:
            raise ModelError(f"the setting 'beam' is {self.beam}, outside 0 to 1")
        self._width = _TRIGRAM_WIDTH if self.transitions.order == 3 else len(labels)
        self.block_size = _BLOCK_SIZE
        self._buffer = Buffer()
        self._tag_array = tag_numbers(labels)
        self._tags = cython.cast(cython.p_ushort, address_of(self._tag_array))

    def decode(
        self, text: cython.p_uint, tokens: cython.pointer[Record], count: cython.Py_ssize_t
    ) -> cython.int:
        first: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(count):
            if tokens[i].flags & SENTENCE_END or i == count - 1:
                self._sentence(text, tokens + first, i + 1 - first)
                first = i + 1
        return 0

    def _sentence(
        self, text: cython.p_uint, tokens: cython.pointer[Record], count: cython.Py_ssize_t
    ) -> cython.int:
        self.size = 0
        self._make_room(1)
        boundary: cython.uint = self.transitions.boundary
        history: cython.uint = (boundary if self.transitions.order == 3 else NO_STATE) << 16
        history |= boundary
        self.nodes[0] = Node(1, 1, 0, 1, history, cache_row(self.transitions, history), 0, 0, 0, 0)
        self.size = 1
        start: Column = Column(0, 1)
        last: Column = start
        self._forward(text, tokens, count, cython.address(last))
        while self.nodes[last.first].position < count:
            start = Column(start.end, start.end + last.end - last.first)
            size: cython.size_t = (last.end - last.first) * cython.sizeof(Node)
            memmove(self.nodes + start.first, self.nodes + last.first, size)
            self.size, last = start.end, start
            self._forward(text, tokens, count, cython.address(last))

        chosen: cython.Py_ssize_t = self._backward(tokens, start.end, self._finish(last))
        while start.first:
            later: Column = start
            start = Column(later.first - 1, later.first)
            position: cython.uint = self.nodes[start.first].position
            while start.first and self.nodes[start.first - 1].position == position:
                start.first -= 1
            self.size, last = later.end, start
            self._forward(text, tokens, self.nodes[later.first].position, cython.address(last))
            i: cython.Py_ssize_t
            for i in range(later.end - later.first):
                self.nodes[last.first + i].backward = self.nodes[later.first + i].backward
            chosen = self._backward(tokens, later.end, chosen - later.first + last.first)
        return 0

    def _forward(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[Record],
        count: cython.Py_ssize_t,
        column: cython.pointer[Column],
    ) -> cython.int:
        """Move ``column`` on until ``count`` words are read or the block is full."""
        limit: cython.Py_ssize_t = self.size + self.block_size
        certain: cython.float = 1
        token: cython.pointer[Record] = tokens + self.nodes[column.first].position
        key: cython.ulonglong = hash_text(text + token.start, token.end - token.start)
        while token != tokens + count and self.size < limit:
            candidates: Candidates = candidates_of(
                self.emissions, key, text + token.start, token.end - token.start
            )
            if token.label < self.transitions.boundary:
                candidates = Candidates(cython.address(token.label), cython.address(certain), 1)
            token += 1
            if token != tokens + count:
                key = hash_text(text + token.start, token.end - token.start)
                prefetch(self.emissions.cache + (key & CACHE_MASK))
            runs: cython.Py_ssize_t = column.end - column.first
            self._make_room(candidates.size * (runs if self.transitions.order == 3 else 1))
            column[0] = self._extend(column[0], candidates)
        return 0

    def _make_room(self, more: cython.Py_ssize_t) -> cython.int:
        size: cython.size_t = (self.size + more) * cython.sizeof(Node)
        if size >= self._buffer.capacity:
            self.nodes = cython.cast(cython.pointer[Node], self._buffer.reserve(size))
        return 0

    def _extend(self, column: Column, candidates: Candidates) -> Column:
        """Add the next word's column. Nodes with the same last label lie together."""
        nodes: cython.pointer[Node] = self.nodes
        node: cython.pointer[Node] = nodes + self.size
        # What a history hands on to the next: its newer label, or in a bigram model nothing.
        forgotten: cython.uint = 0 if self.transitions.order == 3 else 0xFFFF
        column_best: cython.double = 0
        column_total: cython.double = 0
        size: cython.Py_ssize_t = self.size
        i: cython.Py_ssize_t
        for i in range(candidates.size):
            label: cython.uint = candidates.labels[i]
            emission: cython.double = candidates.probabilities[i]
            source: cython.Py_ssize_t = column.first
            while source < column.end:
                older: cython.uint = (nodes[source].history | forgotten) << 16
                first: cython.Py_ssize_t = source
                previous: cython.Py_ssize_t = source
                best: cython.double = 0
                total: cython.double = 0
                while source < column.end and (nodes[source].history | forgotten) << 16 == older:
                    step: cython.double = cached_probability(
                        self.transitions, nodes[source].history, nodes[source].row, label
                    )
                    total += nodes[source].forward * step
                    path: cython.double = nodes[source].best * step
                    previous += (source - previous) & -cython.cast(cython.Py_ssize_t, path > best)
                    best = max(best, path)
                    source += 1
                node.best, node.forward, node.gain = best * emission, total * emission, emission
                node.history = older | label
                node.position = nodes[first].position + 1
                node.first, node.end, node.previous = first, source, previous
                column_best = max(column_best, node.best)
                column_total += node.forward
                node += 1
                size += 1

        column = Column(self.size, size)
        least: cython.double = self.beam
        column.end = self._prune(column, least, column_best, column_total)
        while column.end - column.first > self._width and least < 1:
            least = min(max(2 * least, 1e-9), 1)
            column.end = self._prune(column, least, 1, 1)
        self.size = column.end = min(column.end, column.first + self._width)
        return column

    def _prune(
        self, column: Column, least: cython.double, best: cython.double, total: cython.double
    ) -> cython.Py_ssize_t:
        """Rescale a column, keep the nodes within the beam, and return its new end."""
        end: cython.Py_ssize_t = column.first
        scale: cython.double = 1 / total
        i: cython.Py_ssize_t
        for i in range(column.first, column.end):
            node: Node = self.nodes[i]
            node.best /= best
            node.forward *= scale
            node.gain *= scale
            node.backward = 0
            node.row = cache_row(self.transitions, node.history)
            self.nodes[end] = node
            end += node.best >= least
        return end

    def _finish(self, last: Column) -> cython.Py_ssize_t:
        """Step to the end of the sentence, and return the last node of the best path."""
        chosen: cython.Py_ssize_t = last.first
        best: cython.double = 0
        total: cython.double = 0
        i: cython.Py_ssize_t
        for i in range(last.first, last.end):
            node: cython.pointer[Node] = self.nodes + i
            node.backward = cached_probability(
                self.transitions, node.history, node.row, self.transitions.boundary
            )
            total += node.forward * node.backward
            if node.best * node.backward > best:
                best, chosen = node.best * node.backward, i
        for i in range(last.first, last.end):
            self.nodes[i].backward /= total
        return chosen

    def _backward(
        self, tokens: cython.pointer[Record], first: cython.Py_ssize_t, chosen: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Label the block that starts at node ``first``; return the best path's node before it."""
        nodes: cython.pointer[Node] = self.nodes
        while chosen >= first:
            token: cython.pointer[Record] = tokens + nodes[chosen].position - 1
            token.label, token.confidence = nodes[chosen].history & 0xFFFF, 0
            chosen = nodes[chosen].previous
        i: cython.Py_ssize_t
        source: cython.Py_ssize_t
        for i in range(self.size - 1, first - 1, -1):
            node: cython.pointer[Node] = nodes + i
            label: cython.uint = node.history & 0xFFFF
            token = tokens + node.position - 1
            same_tag: cython.int = self._tags[label] == self._tags[token.label]
            token.confidence = min(token.confidence + same_tag * node.forward * node.backward, 1)
            onward: cython.double = node.gain * node.backward
            for source in range(node.first, node.end):
                nodes[source].backward += onward * cached_probability(
                    self.transitions, nodes[source].history, nodes[source].row, label
                )
        return chosen
