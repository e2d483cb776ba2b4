"""What the trained model of every analyser has: a lexicon, templates and weights."""

from __future__ import annotations

from collections.abc import Sequence

from wordclass.errors import ModelError
from wordclass.lexicon import Lexicon
from wordclass.morphology.analyser import Analyser
from wordclass.perceptron.ranker import Ranker
from wordclass.perceptron.templates import Templates, atoms_of
from wordclass.perceptron.weights import PackedWeights
from wordclass.section import Section

__all__ = ["MOST_PARTS", "AnalyserModel"]

MOST_PARTS = 60_000
_MOST_TEMPLATES = 96


class AnalyserModel:
    """``value_count`` is how many bundles or edits it chooses among."""

    def __init__(self, section: Section, value_count: int, least_parts: int) -> None:
        if value_count == 0:
            raise ModelError("it has no bundles of features, or no edits")
        self.section = section
        self.part_count = section.integer("parts", least_parts, MOST_PARTS)
        self.lexicon = Lexicon(section, value_count)
        self.idle: list[Analyser] = []

    def new_analyser(self, ranker: Ranker | None = None) -> Analyser:
        """With the model's own weights, unless ``ranker`` is a learner."""
        raise NotImplementedError

    def weights(self) -> PackedWeights:
        return PackedWeights(self.section, self.part_count)

    def ranker(self) -> Ranker:
        return Ranker(self.weights(), self.section.setting("scale", float))

    def _templates(
        self, name: str, attributes: Sequence[str], offsets: range = range(-4, 4)
    ) -> Templates:
        templates = self.section.setting(name, list)
        try:
            if len(templates) > _MOST_TEMPLATES:
                raise ValueError(f"there are over {_MOST_TEMPLATES}")
            if any(at not in offsets for each in templates for _, at in atoms_of(each)):
                raise ValueError("one reads too far")
            return Templates(templates, attributes)
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelError(f"a feature template is not valid: {error}") from None
