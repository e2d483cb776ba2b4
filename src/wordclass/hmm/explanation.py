"""The decoder's lattice, read back as the reasons for each label."""

import sys
from array import array
from collections.abc import Sequence
from math import inf

import cython
from cython.cimports.libc.math import log
from cython.cimports.wordclass._native.interrupts import check_interrupts
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.hmm.transitions import cache_row, cached_probability
from cython.cimports.wordclass.hmm.viterbi import Edge, Lattice, Node, Viterbi

from wordclass.evidence import HmmCandidate, SentenceEvidence, WordEvidence
from wordclass.interfaces import Label


def explain(
    decoder: Viterbi, names: Sequence[Label], words: Sequence[str], forced: Sequence[int | None]
) -> SentenceEvidence:
    if not words:
        return SentenceEvidence(0.0, [])
    block_size, decoder.block_size = decoder.block_size, sys.maxsize // 2
    labels, _ = decoder.decode_words([words], forced)
    # Without the beam every candidate has a path to show. But if that finds a better path than
    # the decoder did, only the beam's own lattice explains the answer.
    beam, decoder.lattice.beam = decoder.lattice.beam, 0
    if beam and decoder.decode_words([words], forced)[0] != labels:
        decoder.lattice.beam = beam
        decoder.decode_words([words], forced)

    suffixes, emissions = [], []
    for word, label in zip(words, labels, strict=True):
        check_interrupts()
        probabilities, suffix = decoder.emissions.describe(word)
        suffixes.append(suffix)
        # A forced label that the model would never consider costs nothing.
        emissions.append({label: 1.0, **probabilities})
    columns = _candidates(decoder.lattice, names, emissions, labels)
    decoder.block_size, decoder.lattice.beam = block_size, beam  # it may go on to tag text
    score = columns[-1][labels[-1]].score
    evidence = []
    for label, given, suffix, column in zip(labels, forced, suffixes, columns, strict=True):
        check_interrupts()
        # Sums in another order differ in their last digits, which must not upset a tie.
        candidates = [column.pop(label)._replace(score=score)]
        for rival in sorted(column.values(), key=lambda candidate: -candidate.score):
            candidates.append(rival._replace(score=score) if rival.score > score else rival)
        evidence.append(WordEvidence("forced" if given == label else "scored", candidates, suffix))
    return SentenceEvidence(score, evidence)


def _candidates(
    lattice: Lattice, names: Sequence[Label], emissions: list[dict[int, float]], winners: list[int]
) -> list[dict[int, HmmCandidate]]:
    """For each word and label, the best of the nodes that end in that label."""
    nodes: cython.pointer[Node] = lattice.nodes
    boundary = lattice.transitions.boundary
    remainders = _remainders(lattice, emissions)
    cells = [0.0]
    columns: list[dict[int, HmmCandidate]] = [{} for _ in emissions]
    i: cython.Py_ssize_t
    for i in range(1, lattice.node_count):
        check_interrupts()
        word: cython.Py_ssize_t = nodes[i].position - 1
        label: int = nodes[i].history & 0xFFFF
        before: int = nodes[nodes[i].previous].history
        emission = emissions[word][label]
        transition = lattice.transitions.probability(before, label)
        cells.append(cells[nodes[i].previous] + log(transition * emission))
        score = cells[i] + remainders[i]
        if word and label == winners[word] and before & 0xFFFF != winners[word - 1]:
            continue  # at best a tie with the path that won
        if score > (columns[word][label].score if label in columns[word] else -inf):
            earlier = divmod(before, 0x10000)[3 - lattice.transitions.order :]
            history = [None if old == boundary else names[old] for old in earlier]
            columns[word][label] = HmmCandidate(
                names[label], score, cells[i], emission, transition, history
            )
    return columns


def _remainders(lattice: Lattice, emissions: list[dict[int, float]]) -> Sequence[float]:
    """For each node, the log probability of the best way on to the end of the sentence."""
    nodes: cython.pointer[Node] = lattice.nodes
    result: Sequence[float] = array("d", [-inf]) * lattice.node_count
    remainders: cython.p_double = cython.cast(cython.p_double, address_of(result))
    end: cython.uint = lattice.transitions.boundary
    i: cython.Py_ssize_t
    for i in range(lattice.survivor_count):
        last: cython.uint = lattice.survivors[i].node
        remainders[last] = log(lattice.transitions.probability(nodes[last].history, end))
    target: cython.uint = 0
    label: cython.uint = 0
    emission: cython.double = 1
    for i in range(lattice.edge_count - 1, -1, -1):
        edge: Edge = lattice.edges[i]
        if edge.target != target:
            check_interrupts()
            target = edge.target
            label = nodes[target].history & 0xFFFF
            word: cython.Py_ssize_t = nodes[target].position - 1
            emission = emissions[word][label]
        history: cython.uint = nodes[edge.source].history
        row: cython.uint = cache_row(lattice.transitions, history)
        step: cython.double = log(
            emission * cached_probability(lattice.transitions, history, row, label)
        )
        remainders[edge.source] = max(remainders[edge.source], step + remainders[target])
    return result
