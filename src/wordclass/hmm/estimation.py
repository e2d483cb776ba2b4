"""Training a hidden Markov model, which is counting. The default follows TnT (Brants 2000)."""

from __future__ import annotations

import numpy as np

from wordclass._native.perfect_hash import build_table
from wordclass.counts import PairCounts, count_pairs, resolve_labels
from wordclass.errors import UsageError
from wordclass.hmm.emissions import backoff_keys
from wordclass.hmm.model import SMOOTHINGS, Hmm
from wordclass.hmm.transitions import ABSENT, ngram_keys
from wordclass.interfaces import Examples
from wordclass.lexicon import build_lexicon
from wordclass.section import Array, Arrays, Section

__all__ = ["train_hmm"]

_RARE_WORD_MAX_COUNT = 10
_BEAM = 0.02

# Or-ing a trigram with these leaves its unigram, its bigram and itself.
_SHORTENERS = (ABSENT << 32 | ABSENT << 16, ABSENT << 32, 0)


def train_hmm(examples: Examples, order: int = 3, smoothing: str = "interpolated") -> Hmm:
    """``order=2, smoothing="add-one"`` gives the textbook model."""
    if order not in (2, 3):
        raise UsageError(f"order must be 2 or 3, not {order!r}")
    if smoothing not in SMOOTHINGS:
        raise UsageError(f"smoothing must be {' or '.join(SMOOTHINGS)}, not {smoothing!r}")
    interpolated = smoothing == "interpolated"
    labels = resolve_labels(examples)
    pairs = count_pairs(examples.words, labels)
    trigrams, counts = _count_trigrams(examples, labels, with_end=interpolated)
    if order == 2:
        trigrams, counts = _add_up(trigrams | _SHORTENERS[1], counts)
    arrays = {
        **pairs.lexicon_arrays(examples),
        **_ngram_arrays(trigrams, counts, order),
        **(_backoff_arrays(examples, pairs) if interpolated else {}),
        "label_totals": pairs.label_totals(len(examples.labels)),
    }
    settings = {
        "algorithm": "hmm",
        "order": int(order),
        "smoothing": smoothing,
        "beam": _BEAM if interpolated else 0.0,
        "word_types": int(np.count_nonzero(np.bincount(pairs.words))),
    }
    return Hmm(Section(settings, arrays), examples.labels)


def _count_trigrams(examples: Examples, labels: Array, with_end: bool) -> tuple[Array, Array]:
    """Each label's trigram as three 16-bit fields, and the counts of the distinct ones.

    Fields from an unlabelled token back are ``ABSENT``, which leaves a bigram or a unigram.
    """
    boundary = len(examples.labels)
    ends = np.unique(examples.starts)
    padded = np.insert((labels & ABSENT).astype(np.uint16), ends, boundary)
    label, newer = padded[1:], padded[:-1]
    older = np.where((newer == boundary) | (newer == ABSENT), newer, np.roll(newer, 1))
    trigrams = (older.astype(np.uint32) << 16 | newer).astype(np.int64) << 16 | label
    trigrams, counts = np.unique(trigrams, return_counts=True)
    last = trigrams & 0xFFFF
    kept = (last != ABSENT) & ((last != boundary) | with_end)
    return trigrams[kept], counts[kept]


def _add_up(keys: Array, counts: Array) -> tuple[Array, Array]:
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts, len(distinct)).astype(np.int64)


def _ngram_arrays(trigrams: Array, counts: Array, order: int) -> Arrays:
    """The count of every n-gram and of every history, and the weight of each length."""
    keys, totals = [], []
    # How well each length predicts each trigram's last label once that occurrence is left out.
    held_out = np.full((3, len(trigrams)), -1.0)
    for length, shortener in enumerate(_SHORTENERS[:order]):
        whole = (trigrams >> 16 * length & 0xFFFF) != ABSENT
        own = trigrams[whole] | shortener
        ngrams, ngram_counts = _add_up(own, counts[whole])
        histories, history_counts = _add_up(ngrams | ABSENT, ngram_counts)
        keys += [ngrams, histories]
        totals += [ngram_counts, history_counts]
        seen = ngram_counts[np.searchsorted(ngrams, own)]
        opportunities = history_counts[np.searchsorted(histories, own | ABSENT)]
        held_out[length, whole] = (seen - 1) / np.maximum(opportunities - 1, 1)

    # Deleted interpolation. A tie goes to the shorter n-gram, and each length starts with a vote,
    # so that even a tiny corpus leaves something for sequences that it lacks.
    votes = np.bincount(held_out.argmax(axis=0), counts, 3)
    votes[:order] += 1
    values = np.zeros((sum(map(len, totals)), 3), np.uint32)
    values[:, 0] = np.concatenate(totals)
    table = build_table("ngrams", ngram_keys(np.concatenate(keys)), values)
    return {**table, "ngrams.weights": votes / votes.sum()}


def _backoff_arrays(examples: Examples, pairs: PairCounts) -> Arrays:
    """Label counts by caseless form, and by shape and suffix for the words most like new ones."""
    caseless, others, suffixes = backoff_keys(examples.vocabulary)
    frequencies = pairs.frequencies()
    rare = frequencies <= max(_RARE_WORD_MAX_COUNT, frequencies.min())
    # Long suffixes that end only one word say little, and would be most of the table.
    longer = suffixes[:, 2:]
    _, places, sharers = np.unique(longer, return_inverse=True, return_counts=True)
    longer[sharers[places.reshape(longer.shape)] == 1] = 0
    endings = np.hstack([others, suffixes])
    width = endings.shape[1]
    keys = np.concatenate([caseless[pairs.words], endings[pairs.words[rare]].ravel()])
    labels = np.concatenate([pairs.labels, np.repeat(pairs.labels[rare], width)])
    # A rare word counts once with each of its labels, so that no one word speaks for a suffix.
    counts = np.concatenate([pairs.counts, np.ones(rare.sum() * width, np.int64)])
    return build_lexicon(keys[keys != 0], labels[keys != 0], counts[keys != 0], "clues")
