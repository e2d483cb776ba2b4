"""The segmenter's features in plain words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from wordclass.perceptron.templates import LABEL, atoms_of
from wordclass.text.unspaced.features import ATTRIBUTES, EARLY, LATE

__all__ = ["explain_gaps"]

Inspected = tuple[int, list[int], list[int]]  # a gap's score, row and weights

# In the order of rules.pxd. The last stands for every unspaced script.
_KINDS = (
    "edge",
    "edge",
    "punctuation",
    "sign",
    "digit",
    "year-digit",
    "numeral",
    "letter",
    "character",
)
_PLACES = {-3: "3 gaps back", -2: "2 gaps back", -1: "at the previous gap", 1: "at the next gap"}
_ATOMS = [atoms_of(template) for template in EARLY + LATE]


def explain_gaps(gaps: Sequence[Inspected]) -> list[dict[str, Any]]:
    """``UnspacedText.explain``'s result, from ``UnspacedSplitter.inspect``'s."""
    return [
        {
            "offset": offset,
            "boundary": score > 0,
            "score": score,
            "reason": "scored" if weights else "rule",
            "features": [
                {"name": _name(atoms, gaps, offset), "weight": weight}
                for atoms, weight in zip(_ATOMS, weights, strict=False)
                if weight
            ],
        }
        for offset, (score, _, weights) in enumerate(gaps)
        if offset > 0
    ]


def _name(atoms: Sequence[tuple[str, int]], gaps: Sequence[Inspected], gap: int) -> str:
    def value(attribute: str, i: int) -> int:
        if attribute == LABEL:
            return i < 0 or gaps[i][0] > 0
        return gaps[i][1][ATTRIBUTES.index(attribute)] if 0 <= i < len(gaps) else 0

    return "; ".join(
        _phrase(attribute, {at: value(attribute, gap + at) for _, at in group})
        for attribute, group in groupby(atoms, key=lambda atom: atom[0])
    )


def _phrase(attribute: str, values: Mapping[int, int]) -> str:
    if attribute == "char":
        return "characters " + _around({at: chr(code or 0x2423) for at, code in values.items()}, "")
    if attribute == "kinds":
        kinds = {
            at - back: _KINDS[min(packed >> 5 * back & 31, len(_KINDS) - 1)]
            for at, packed in values.items()
            for back in range(3)
        }
        return "kinds " + _around(kinds, " ")
    if attribute == LABEL:
        return ", ".join(f"{'' if cut else 'no '}cut {_PLACES[at]}" for at, cut in values.items())
    ((at, lengths),) = values.items()
    known, listed = _words("known", lengths & 63), _words("listed", lengths >> 6)
    return f"{_PLACES.get(at, 'here')}, {known} and {listed}"


def _around(items: Mapping[int, str], separator: str) -> str:
    """Items by their offsets, with | for the gap and _ for a place that is not read."""
    before = [items.get(at, "_") for at in range(min(items), 0)]
    after = [items.get(at, "_") for at in range(max(items) + 1)]
    return separator.join([*before, "|", *after])


def _words(which: str, lengths: int) -> str:
    places = {"ends": lengths >> 4, "spans": lengths >> 2 & 3, "starts": lengths & 3}
    found = [f"{length + 1} {verb}" for verb, length in places.items() if length]
    return f"a {which} word of length {', of '.join(found)}" if found else f"no {which} word"
