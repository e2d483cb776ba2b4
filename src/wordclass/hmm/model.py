"""The hidden Markov model as a tagging method, with its tables readable by tag name."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wordclass.errors import ModelError, UsageError
from wordclass.hmm.emissions import Emissions
from wordclass.hmm.transitions import ABSENT, Transitions
from wordclass.hmm.viterbi import Viterbi
from wordclass.interfaces import Label
from wordclass.lexicon import Lexicon
from wordclass.section import Section

if TYPE_CHECKING:
    from wordclass.evidence import SentenceEvidence

__all__ = ["SMOOTHINGS", "Hmm"]

SMOOTHINGS = ("interpolated", "add-one")


class Hmm:
    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        smoothing = section.setting("smoothing", str)
        if smoothing not in SMOOTHINGS:
            raise ModelError(f"the smoothing {smoothing!r:.60} is unknown")
        if not labels:
            raise ModelError("the model has no tags")
        self.section = section
        self.labels = tuple(labels)
        self.lexicon = Lexicon(section, len(labels))
        self.new_decoder()  # checks the other settings and arrays

    def new_decoder(self) -> Viterbi:
        return Viterbi(self.section, self.labels)

    def explain(
        self, words: Sequence[str], forced: Sequence[int | None], decoder: Any = None
    ) -> SentenceEvidence:
        from wordclass.hmm.explanation import explain

        return explain(decoder or self.new_decoder(), self.labels, words, forced)

    def transition(self, *tags: str | None) -> float:
        """``transition(a, b)`` is P(b | a), and in a trigram model ``(a, b, c)`` is P(c | a, b).

        ``None`` is the start of a sentence, or as the last argument its end.
        """
        transitions = Transitions(self.section, len(self.labels))
        if not 2 <= len(tags) <= transitions.order:
            expected = "two tags" if transitions.order == 2 else "two or three tags"
            raise UsageError(f"this model's transitions take {expected}, not {len(tags)}")
        *before, last = map(self._shares, tags)
        older, newer = [{ABSENT: 1.0}, *before][-2:]
        return sum(
            older[first] * newer[second] * transitions.probability(first << 16 | second, label)
            for first, second, label in itertools.product(older, newer, last)
        )

    def emission(self, word: str, tag: str) -> float:
        """P(word | tag), as the decoder has it: 0 for a tag that it would not consider."""
        probabilities, _ = Emissions(self.section, len(self.labels)).describe(word)
        return sum(
            share * probabilities.get(label, 0) for label, share in self._shares(tag).items()
        )

    def _shares(self, tag: str | None) -> dict[int, float]:
        """P(label | tag) for each of a tag's labels."""
        if tag is None:
            return {len(self.labels): 1.0}
        totals = self.section.array("label_totals", "I")
        counts = {label: max(totals[label], 1) for label in _labels_named(tag, self.labels)}
        return {label: count / sum(counts.values()) for label, count in counts.items()}


def _labels_named(name: str, labels: Sequence[Label]) -> list[int]:
    """The labels whose tag is ``name``, or else those whose Universal tag is."""
    found = [number for number, label in enumerate(labels) if label.tag == name]
    found = found or [number for number, label in enumerate(labels) if label.upos == name]
    if not found:
        tags = " ".join(sorted({label.tag for label in labels}))
        raise UsageError(f"the model has no tag {name!r}; its tags are {tags}")
    return found
