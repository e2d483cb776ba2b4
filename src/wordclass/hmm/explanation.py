"""The decoder's lattice, read back as the reasons for each label.

A candidate's ``score`` is the log probability of the best whole path through it, so the winner
always ranks first. ``viterbi`` is the part of that path up to its own word: the textbook's cell.
``previous`` is the label before it on that path, or ``None`` at the start of the sentence, and
``history`` is what its ``transition`` is conditioned on: that label, or the last two.
"""

import sys
from array import array
from collections.abc import Sequence
from math import inf
from typing import Any

import cython
from cython.cimports.libc.math import log
from cython.cimports.wordclass._native.interrupts import check_interrupts
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.hmm.transitions import cache_row, cached_probability
from cython.cimports.wordclass.hmm.viterbi import Edge, Lattice, Node, Viterbi

from wordclass.lexicon import Lexicon


def explain(
    decoder: Viterbi, lexicon: Lexicon, words: Sequence[str], forced: Sequence[int | None]
) -> dict[str, Any]:
    if not words:
        return {"score": 0.0, "tokens": []}
    decoder.block_size = sys.maxsize // 2
    labels, _ = decoder.decode_words([words], forced)
    # Without the beam every candidate has a path to show. But if that finds a better path than
    # the decoder did, only the beam's own lattice explains the answer.
    beam, decoder.lattice.beam = decoder.lattice.beam, 0
    if beam and decoder.decode_words([words], forced)[0] != labels:
        decoder.lattice.beam = beam
        decoder.decode_words([words], forced)

    tokens, emissions = [], []
    for i, (word, label) in enumerate(zip(words, labels, strict=True)):
        check_interrupts()
        probabilities, suffix = decoder.emissions.describe(word)
        reason = "forced" if i < len(forced) and forced[i] == label else "scored"
        # A forced label that the model would never consider costs nothing.
        emissions.append({label: 1.0, **probabilities})
        known = bool(lexicon.counts(word))
        tokens.append({"label": label, "reason": reason, "known": known, "suffix": suffix})
    columns = _candidates(decoder.lattice, emissions, labels)
    score = columns[-1][labels[-1]]["score"]
    for token, column in zip(tokens, columns, strict=True):
        check_interrupts()
        winner = column.pop(token["label"])
        rivals = sorted(column.values(), key=lambda candidate: -candidate["score"])
        # Sums in another order differ in their last digits, which must not upset a tie.
        winner["score"] = score
        for rival in rivals:
            rival["score"] = min(rival["score"], score)
        token["candidates"] = [winner, *rivals]
    return {"score": score, "tokens": tokens}


def _candidates(
    lattice: Lattice, emissions: list[dict[int, float]], winners: list[int]
) -> list[dict[int, dict[str, Any]]]:
    """For each word and label, the best of the nodes that end in that label."""
    nodes: cython.pointer[Node] = lattice.nodes
    boundary = lattice.transitions.boundary
    remainders = _remainders(lattice, emissions)
    cells = [0.0]
    columns: list[dict[int, dict[str, Any]]] = [{} for _ in emissions]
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
        if score > columns[word].get(label, {"score": -inf})["score"]:
            history = [None if old == boundary else old for old in divmod(before, 0x10000)]
            columns[word][label] = {
                "label": label,
                "score": score,
                "viterbi": cells[i],
                "emission": emission,
                "transition": transition,
                "previous": history[1],
                "history": history[3 - lattice.transitions.order :],
            }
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
