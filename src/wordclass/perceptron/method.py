"""A trained perceptron tagger."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any

from wordclass.core.lexicon import Lexicon
from wordclass.core.method import Label
from wordclass.core.section import Section
from wordclass.errors import ModelError
from wordclass.perceptron.attributes import ATTRIBUTES, SHARED
from wordclass.perceptron.decoder import CONFIDENCE_SHAPE, PerceptronDecoder
from wordclass.perceptron.templates import LABEL, Templates, atoms_of
from wordclass.perceptron.weights import PackedWeights

__all__ = ["MAX_LEAD", "Perceptron"]

MAX_LEAD = 0xFFFF
_HISTORY = {(LABEL, -2), (LABEL, -1)}


class Perceptron:
    """Scores are integers: the learner's weights times ``scale``. See ``FeatureSet``."""

    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        self.section, self.labels = section, labels
        self.lexicon = Lexicon(section, len(labels))
        self.weights = PackedWeights(section, len(labels))
        self.scale = section.setting("scale", float)
        if not 1e-9 < self.scale < 1e9:
            raise ModelError(f"the scale of the weights is {self.scale}")
        self.closed_count = section.integer("closed_count", 0, 1 << 30)
        self.guesses = section.integer("guesses", 1, len(labels))
        self.guess_beam = section.integer("guess_beam", 0, MAX_LEAD)
        self.clear_lead = section.integer("clear_lead", 0, MAX_LEAD)
        self.lead_step = section.integer("lead_step", 1, MAX_LEAD)
        self.confidences = section.array(
            "confidences", "f", CONFIDENCE_SHAPE[0] * CONFIDENCE_SHAPE[1]
        )
        numbers = {label.tag: number for number, label in enumerate(labels)}
        self.tag_numbers = array("H", [numbers[label.tag] for label in labels])

        templates = section.setting("templates", list)
        try:
            of_words = [template for template in templates if _reads_one_word(template)]
            of_history = [template for template in templates if template not in of_words]
            if not {atom for each in of_history for atom in atoms_of(each)} <= _HISTORY:
                raise ValueError("only a tiebreaker may read more than a word or two labels")
            self.word_templates = Templates(of_words, ATTRIBUTES, stride=0)
            self.history_templates = Templates(of_history, SHARED)
            self.tiebreakers = Templates(section.setting("tiebreakers", list), SHARED)
        except (ValueError, TypeError) as error:
            raise ModelError(f"a feature template is not valid: {error}") from None

    def new_decoder(self) -> PerceptronDecoder:
        return PerceptronDecoder(self)

    def explain(self, words: Sequence[str], forced: Sequence[int | None]) -> dict[str, Any]:
        from wordclass.perceptron.reasons import explain_sentence

        return explain_sentence(self, words, forced)


def _reads_one_word(template: str) -> bool:
    atoms = atoms_of(template)
    return len({offset for _, offset in atoms}) <= 1 and all(name != LABEL for name, _ in atoms)
