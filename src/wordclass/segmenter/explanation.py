"""The segmenter's features in plain words. In a piece of text, | marks the gap."""

from __future__ import annotations

from collections.abc import Sequence

from wordclass.evidence import Feature, GapEvidence
from wordclass.perceptron.templates import LABEL, atoms_of
from wordclass.segmenter.features import ATTRIBUTES, EARLY, LATE

__all__ = ["explain_gaps"]

Inspected = tuple[int, list[int], list[int]]  # a gap's score, row and weights

# In the order of rules.pxd. The last stands for every script that is written without spaces.
_KINDS = ("edge", "edge", "stop", "sign", "digit", "year", "numeral", "letter", "character")
_PLACES = {-2: "second last", -1: "last", 0: "next", 1: "second next"}
_SOURCES = {
    "char": "the characters",
    "kinds": "the kinds of character",
    "words": "the known words",
    LABEL: "the cuts before",
}
_ATOMS = [atoms_of(template) for template in EARLY + LATE]


def explain_gaps(gaps: Sequence[Inspected]) -> list[GapEvidence]:
    """``SegmenterModel.explain``'s result, from ``Segmenter.inspect``'s."""
    evidence = []
    for offset, (score, _, weights) in enumerate(gaps[1:], 1):
        name, used = _Gap(gaps, offset).name, zip(_ATOMS, weights, strict=False)
        features = [
            Feature(name(atoms), weight, _SOURCES[atoms[0][0]]) for atoms, weight in used if weight
        ]
        reason = "scored" if weights else "rule"
        evidence.append(GapEvidence(offset, score > 0, score, reason, features))
    return evidence


class _Gap:
    """Reads the rows around one gap by their offsets, as templates do."""

    def __init__(self, gaps: Sequence[Inspected], offset: int) -> None:
        self._gaps, self._offset = gaps, offset

    def name(self, atoms: Sequence[tuple[str, int]]) -> str:
        phrases = {
            "char": self._characters,
            "kinds": self._kinds,
            "words": self._words,
            LABEL: self._decisions,
        }
        return "; ".join(
            phrases[attribute]([at for name, at in atoms if name == attribute])
            for attribute in dict(atoms)
        )

    def _value(self, attribute: str, at: int) -> int:
        i = self._offset + at
        return self._gaps[i][1][ATTRIBUTES.index(attribute)] if 0 <= i < len(self._gaps) else 0

    def _text(self, start: int, end: int) -> str:
        """The characters between two offsets, with ␣ for the edge of a sentence."""
        text = "".join(chr(self._value("char", at) or ord("␣")) for at in range(start, end))
        return f"{text[:-start]}|{text[-start:]}" if start < 0 < end else text

    def _characters(self, offsets: list[int]) -> str:
        start, end = offsets[0], offsets[-1] + 1
        text = self._text(start, end)
        if len(offsets) == 1:
            return f"{_PLACES[start]} character is {text}"
        return f"characters {'|' * (start == 0)}{text}{'|' * (end == 0)}"

    def _kinds(self, offsets: list[int]) -> str:
        packed = self._value("kinds", offsets[0])
        kinds = [_KINDS[min(packed >> shift & 31, len(_KINDS) - 1)] for shift in (10, 5, 0)]
        kinds.insert(2 - offsets[0], "|")
        return f"kinds {' '.join(kinds)}"

    def _decisions(self, offsets: list[int]) -> str:
        for at in reversed(offsets):
            if self._gaps[max(self._offset + at, 0)][0] > 0:
                return f"word so far has {-at}"
        return f"word so far has over {len(offsets)}"

    def _words(self, offsets: list[int]) -> str:
        at = offsets[0]
        known, listed = (self._matches(at, self._value("words", at) >> shift) for shift in (0, 6))
        if known == listed:
            found = f"words: {known}" if known else "no word"
        else:
            found = f"known {known or 'none'}, listed {listed or 'none'}"
        return f"{_PLACES[at - (at > 0)]} gap: {found}" if at else found

    def _matches(self, at: int, lengths: int) -> str:
        """The words that end and start at a gap, and the length of one across it."""
        ends, spans, starts = (lengths >> shift & 3 for shift in (4, 2, 0))
        before = self._text(at - ends - 1, at).replace("|", "") if ends else ""
        after = self._text(at, at + starts + 1).replace("|", "") if starts else ""
        parts = [f"{before}|{after}"] if ends or starts else []
        return " and ".join([*parts, f"one of {spans + 1} across"] if spans else parts)
