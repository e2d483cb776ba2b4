"""Pairs a tagger's words with a corpus's, by the rules of the CoNLL 2018 shared task.

Words pair up if they have the same span. Where either side has a multiword token, the words of that
stretch pair up by their forms instead, as a longest common subsequence.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

__all__ = ["UNALIGNED", "Word", "align", "words_of"]

UNALIGNED = -1


class Word(NamedTuple):
    start: int  # of its token
    end: int
    form: str
    in_multiword: bool


def words_of(
    starts: Sequence[int],
    ends: Sequence[int],
    forms: Sequence[str],
    multiwords: Sequence[str | None],
) -> Iterable[Word]:
    """From columns like a ``Doc``'s."""
    start = end = 0
    for own_start, own_end, form, token in zip(starts, ends, forms, multiwords, strict=True):
        if token is None or own_start >= end:
            start, end = own_start, max(own_end, own_start + len(token or ""))
        yield Word(start, end, form, token is not None)


def align(gold: Sequence[Word], found: Sequence[Word]) -> list[int]:
    """For each gold word, the place of its partner, or ``UNALIGNED``."""
    partners = [UNALIGNED] * len(gold)
    i = j = 0
    while i < len(gold) and j < len(found):
        ours, theirs = gold[i], found[j]
        if ours.in_multiword or theirs.in_multiword:
            # A plain word that began earlier is no part of the stretch.
            i += not ours.in_multiword and ours.start < theirs.start
            j += not theirs.in_multiword and theirs.start < ours.start
            end = (ours if ours.in_multiword else theirs).end
            stop_i, stop_j = _stretch(gold, found, i, j, end)
            for left, right in _common(gold[i:stop_i], found[j:stop_j]):
                partners[i + left] = j + right
            i, j = stop_i, stop_j
        elif ours[:2] == theirs[:2]:
            partners[i] = j
            i, j = i + 1, j + 1
        elif ours.start <= theirs.start:
            i += 1
        else:
            j += 1
    return partners


def _stretch(gold: Sequence[Word], found: Sequence[Word], i: int, j: int, end: int) -> list[int]:
    """Where, on each side, the words stop that chains of overlapping multiword tokens cover."""
    sides, places = (gold, found), [i, j]
    while True:
        waiting = [(sides[s][places[s]], s) for s in (0, 1) if places[s] < len(sides[s])]
        if not any(w.start < end if w.in_multiword else w.end <= end for w, _ in waiting):
            return places
        word, side = min(waiting, key=lambda each: each[0].start)
        places[side] += 1
        end = max(end, word.end) if word.in_multiword else end


def _common(gold: Sequence[Word], found: Sequence[Word]) -> Iterable[tuple[int, int]]:
    left, right = ([word.form.lower() for word in side] for side in (gold, found))
    # The length of the longest common subsequence of each two tails.
    longest = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i in reversed(range(len(left))):
        for j in reversed(range(len(right))):
            both = longest[i + 1][j + 1] + 1 if left[i] == right[j] else 0
            longest[i][j] = max(both, longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] == right[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
