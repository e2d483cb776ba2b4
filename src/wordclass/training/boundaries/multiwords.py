"""Finds the splits of a corpus's multiword tokens, and learns when each applies."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import numpy as np

from wordclass._native.tokens import PretokenizedText
from wordclass.boundaries.model import MultiwordModel
from wordclass.boundaries.multiwords import LONGEST_TOKEN
from wordclass.boundaries.rows import key_for
from wordclass.boundaries.templates import SPLIT_TEMPLATES
from wordclass.morphology.analyser import FOLDS, UNKNOWN, word_facts
from wordclass.morphology.edits import shared_length
from wordclass.perceptron.learner import RankingLearner
from wordclass.readers.builder import Numbering
from wordclass.section import Section
from wordclass.training.boundaries.tokens import Tokens
from wordclass.training.morphology.learning import Counts, Progress, Schedule, packed

__all__ = ["train_multiwords"]

_SCHEDULE = Schedule(margin=20, dropout=0.15, own_step=2)
_MOST_EDGES = 10_000
# An edge is productive if two tokens have it, or if it is too long to be met by chance.
_LONG_EDGE = 3


Analysis = tuple[str, tuple[str, ...]]  # a token, and its words if it has several


class Edge(NamedTuple):
    is_front: bool
    cut: str
    added: str  # with a tab between words


def train_multiwords(tokens: Tokens, on_progress: Progress) -> Section | None:
    sentences = tokens.sentences
    if not any(sentence.words for sentence in sentences):
        return None
    distinct = {token for sentence in sentences for token in sentence.tokens}
    lower = {token: word_facts(token).lower for token in distinct}
    analyses = [
        (lower[token], tuple([word_facts(word).lower for word in sentence.words.get(i, ())]))
        for sentence in sentences
        for i, token in enumerate(sentence.tokens)
    ]
    as_clitic = Counter(word for _, words in set(analyses) for word in words)
    edges: Numbering[Edge | None] = Numbering({None: 0})
    splits = {}
    for (token, words), _ in Counter(analyses).most_common():
        front, back = edges_of(token, words, as_clitic) if words else (None, None)
        if len(token) <= LONGEST_TOKEN and (len(edges) < _MOST_EDGES or not words):
            splits[token, words] = edges[front] | edges[back] << 16
    folds = [sentence.fold for sentence in sentences for _ in sentence.tokens]
    numbers: Numbering[int] = Numbering({0: 0})
    counts, listed = tokens.lexicon(of_stems=True), list(edges)
    users: dict[int, dict[str, int]] = defaultdict(dict)
    for ((token, words), fold), count in Counter(zip(analyses, folds, strict=True)).items():
        if (split := splits.get((token, words))) is not None:
            counts.add_at(key_for("splits", token), numbers[split], count, fold)
            for number in (split & 0xFFFF, split >> 16):
                users[number][token] = users[number].get(token, 0) | fold
    for number, edge in enumerate(listed):
        if edge and edge.cut and (len(users[number]) > 1 or len(edge.cut) >= _LONG_EDGE):
            _add_productive(counts, edge, number, users[number])
    opened = _open_edges(splits, analyses, folds)
    described = [
        [*edge, number not in opened and edge.cut != edge.added.replace("\t", "")]
        for number, edge in enumerate(listed)
        if edge
    ]
    settings = {"edges": described, **SPLIT_TEMPLATES}
    arrays = {**counts.arrays(), "splits": np.array(list(numbers), np.uint32)}
    model = MultiwordModel(Section(settings, arrays))
    learner = RankingLearner(model.part_count, *_SCHEDULE, 1.0, tokens.seed)
    splitter, text = model.new_analyser(learner), PretokenizedText(s.tokens for s in sentences)
    gold = np.array([splits.get(analysis, UNKNOWN) for analysis in analyses], np.uint32)
    lengths = [len(sentence.tokens) for sentence in sentences]
    usable = [FOLDS ^ sentence.fold for sentence in sentences]
    spans = np.array([[0, *accumulate(lengths[:-1])], lengths, usable], np.uint32).T
    for epoch in range(tokens.epochs):
        splitter.learn(text, np.ascontiguousarray(tokens.generator.permutation(spans)), gold)
        on_progress(epoch + 1, tokens.epochs)
    return packed(model, learner, 0)


def _open_edges(
    splits: Mapping[Analysis, int], analyses: Sequence[Analysis], folds: Sequence[int]
) -> set[int]:
    """Those seen on a rare word. Any other that changes letters, like *aux*, needs a known stem."""
    pairs = zip(analyses, folds, strict=True)
    sightings = {(word, fold) for (token, words), fold in pairs for word in words or [token]}
    spread = Counter(word for word, _ in sightings)
    rare = [split for (_, words), split in splits.items() if 1 in map(spread.get, words)]
    return {number for split in rare for number in (split & 0xFFFF, split >> 16)}


def _add_productive(counts: Counts, edge: Edge, number: int, folds: Mapping[str, int]) -> None:
    """``folds`` has those of each token with the edge. The way to the edge is marked too."""
    kind = "front" if edge.is_front else "back"
    counts.add_at(key_for(kind, edge.cut), number, len(folds), reduce(or_, folds.values()))
    for size in range(1, len(edge.cut)):
        part = edge.cut[:size] if edge.is_front else edge.cut[-size:]
        counts.add_at(key_for(kind, part), 0, 1, FOLDS)


def edges_of(
    token: str, words: Sequence[str], as_clitic: Mapping[str, int]
) -> tuple[Edge | None, Edge | None]:
    """The front and the back that make ``words`` of ``token``. The stem is the least used word.

    >>> edges_of("dándolo", ["dando", "lo"], {"dando": 1, "lo": 9})
    (None, Edge(is_front=False, cut='ándolo', added='ando\\tlo'))
    """
    place = min(range(len(words)), key=lambda i: (as_clitic[words[i]], -len(words[i])))
    before, stem, after = words[:place], words[place], words[place + 1 :]
    if "".join(words) == token:
        start, offset, size = len("".join(before)), 0, len(stem)
    elif not before:
        start, offset, size = 0, 0, shared_length(token, stem)
    elif not after:
        size = shared_length(token[::-1], stem[::-1])
        start, offset = len(token) - size, len(stem) - size
    else:
        start, offset, size = SequenceMatcher(None, token, stem).find_longest_match()
    front = Edge(True, token[:start], "\t".join([*before, stem[:offset]]))
    back = Edge(False, token[start + size :], "\t".join([stem[offset + size :], *after]))
    return front if front.cut or front.added else None, back if back.cut or back.added else None
