"""How a word differs from its lemma, in a form that carries over to other words."""

from __future__ import annotations

from difflib import SequenceMatcher

from wordclass._native.light_typing import NamedTuple

__all__ = ["DOUBLED", "Edit", "edit_between", "shared_length"]

DOUBLED = "\0"  # at the start of a back cut: the letter before it again, as in hottest
_MOST_KEPT = 3
_LONGEST_INNER_CHANGE = 2


class Edit(NamedTuple):
    """Changes at the two ends of a word. The back's may stop short of the last ``kept`` letters."""

    front_cut: str = ""
    front_added: str = ""
    back_cut: str = ""
    back_added: str = ""
    kept: int = 0

    def applied_to(self, word: str) -> str:
        end = len(word) - self.kept
        stem = word[len(self.front_cut) : end - len(self.back_cut)]
        return self.front_added + stem + self.back_added + word[end:]


def edit_between(word: str, lemma: str) -> Edit:
    """The edit that keeps most of the word.

    >>> edit_between("dying", "die"), edit_between("sang", "sing").kept
    (Edit(front_cut='', front_added='', back_cut='ying', back_added='ie', kept=0), 2)
    """
    same = shared_length(word, lemma)
    old, new = word[same:], lemma[same:]
    kept = shared_length(old[::-1], new[::-1])
    changes = len(old) - kept, len(new) - kept
    if (
        same
        and 0 < kept <= _MOST_KEPT
        and 0 < min(changes) <= max(changes) <= _LONGEST_INNER_CHANGE
    ):
        return Edit("", "", old[:-kept], new[:-kept], kept)
    if min(len(old), len(new)) > same:
        start, lemma_start, size = SequenceMatcher(None, word, lemma, False).find_longest_match()
        if size > same + 1:
            back_cut, back_added = word[start + size :], lemma[lemma_start + size :]
            return Edit(word[:start], lemma[:lemma_start], back_cut, back_added)
    if same > 1 and len(old) > 1 and old[0] == word[same - 1] and not new:
        old = DOUBLED + old[1:]
    return Edit("", "", old, new)


def shared_length(first: str, second: str) -> int:
    """The length of their common start."""
    unlike = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))
