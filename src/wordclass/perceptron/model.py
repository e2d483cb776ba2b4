"""A trained perceptron tagger."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from wordclass._native.exact_types import is_sequence, plain
from wordclass._native.light_typing import TYPE_CHECKING, Any
from wordclass.errors import ModelError, UsageError
from wordclass.interfaces import Label, tag_numbers
from wordclass.lexicon import Lexicon
from wordclass.perceptron.attributes import ATTRIBUTES, SHARED, VIEW
from wordclass.perceptron.clauses import roles_of
from wordclass.perceptron.confidence import TABLE_STARTS, Confidence
from wordclass.perceptron.decoder import PLACE_COLUMNS, PerceptronDecoder
from wordclass.perceptron.features import NO_LIMIT, FeatureSet
from wordclass.perceptron.templates import LABEL, Templates, atoms_of
from wordclass.perceptron.weights import PackedWeights
from wordclass.perceptron.words import columns_of, prepared_in
from wordclass.section import Section

if TYPE_CHECKING:
    from wordclass.evidence import SentenceEvidence

__all__ = ["Perceptron", "checked_features", "has_view", "reads_one_word"]

_LEAD_STEPS_PER_MARGIN = 12
_HISTORY = {(LABEL, -2), (LABEL, -1)}


class Perceptron:
    """Scores are integers: the learner's weights times ``scale``. See ``FeatureSet``."""

    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        self.section, self.labels = section, tuple(labels)
        self.lexicon = Lexicon(section, len(labels))
        self.weights = PackedWeights(section, len(labels))
        self.scale = section.setting("scale", float)
        if not 1e-9 < self.scale < 1e9:
            raise ModelError(f"the scale of the weights is {self.scale}")
        self.features = features = _features_of(section)
        self.guesses = min(features.guesses, len(labels))
        self.guess_beam = self._scaled(features.guess_beam)
        self.clear_lead = self._scaled(features.clear_lead)
        self.lead_step = self._scaled(
            (features.margin or len(features.templates)) / _LEAD_STEPS_PER_MARGIN
        )
        self.terms = section.array("confidence", "h", TABLE_STARTS[-1] + len(labels))
        self.confidence = Confidence(self.terms)
        self.tag_numbers = tag_numbers(labels)
        self.roles = roles_of(labels) if has_view(features) else b""

        # How many places back a label can bear on a decision.
        atoms = [atom for template in features.tiebreakers for atom in atoms_of(template)]
        self.label_reach = max([2, *[-offset for name, offset in atoms if name == LABEL]])
        self.word_templates, self.history_templates, self.tiebreakers = _compile(features)
        self.word_columns = columns_of(self.word_templates, self.guesses)
        self.prepared = prepared_in(section)
        self.has_roomy_decoder = False

    def new_decoder(self) -> PerceptronDecoder:
        return PerceptronDecoder(self)

    def explain(
        self, words: Sequence[str], forced: Sequence[int | None], decoder: Any = None
    ) -> SentenceEvidence:
        from wordclass.perceptron.explanation import explain_sentence

        return explain_sentence(self, decoder or self.new_decoder(), words, forced)

    def _scaled(self, lead: float) -> int:
        return max(1, round(min(self.scale * lead, 0xFFFF)))


def checked_features(features: FeatureSet) -> FeatureSet:
    """A caller's own features, put to the checks that the trained model will meet."""
    settings: dict[str, object] = {}
    try:
        for name, value in features._asdict().items():
            if name in ("templates", "tiebreakers"):
                if not is_sequence(value):
                    raise ModelError(f"{name} must be a list of templates, not {value!r:.60}")
                settings[name] = list(map(plain, value))
            else:
                settings[name] = float(value) if name == "dropout" else operator.index(value)
        checked = _features_of(Section(settings, {}))
        _compile(checked)
        Templates((*checked.templates, *checked.tiebreakers), ATTRIBUTES)  # as the learner has them
    except (ValueError, TypeError) as error:
        raise UsageError(f"the features cannot be used: {error}") from None
    return checked


def has_view(features: FeatureSet) -> bool:
    return any(name in VIEW for each in features.tiebreakers for name, _ in atoms_of(each))


def _compile(features: FeatureSet) -> tuple[dict[int, list[str]], Templates, Templates]:
    """The templates of one word, by its offset; those of the last labels; the tiebreakers."""
    try:
        of_words = [template for template in features.templates if reads_one_word(template)]
        Templates(of_words, ATTRIBUTES)  # only to check them; each decoder lays out its own
        by_offset: dict[int, list[str]] = {0: []}
        for template in of_words:
            atoms = atoms_of(template)
            by_offset.setdefault(atoms[0][1] if atoms else 0, []).append(template)
        of_history = [template for template in features.templates if template not in of_words]
        for template in of_history:
            if not set(atoms_of(template)) <= _HISTORY:
                raise ValueError(
                    f"{template!r:.60} reads more than a word or the last two labels, "
                    "which only a tiebreaker may"
                )
        for template in features.tiebreakers:
            if any(name in VIEW and offset for name, offset in atoms_of(template)):
                raise ValueError(f"{template!r:.60} reads another word's view")
        # Without a view, the learner has no labels from the word on, and sees only the edges.
        unknown = {(LABEL, at): len(SHARED) for at in range(0 if has_view(features) else 4)}
        return (
            by_offset,
            Templates(of_history, SHARED, PLACE_COLUMNS),
            Templates(features.tiebreakers, SHARED, PLACE_COLUMNS, unknown),
        )
    except (ValueError, TypeError) as error:
        raise ModelError(f"a feature template is not valid: {error}") from None


def _features_of(section: Section) -> FeatureSet:
    dropout = section.setting("dropout", float)
    if not 0 <= dropout < 1:
        raise ModelError(f"the dropout is {dropout}")
    return FeatureSet(
        tuple(section.setting("templates", list)),
        tuple(section.setting("tiebreakers", list)),
        section.integer("clear_lead", 0, NO_LIMIT),
        section.integer("margin", 0, NO_LIMIT),
        dropout,
        section.integer("closed_count", 0, NO_LIMIT),
        section.integer("closed_count_in_training", 0, NO_LIMIT),
        section.integer("guesses", 1, NO_LIMIT),
        section.integer("guess_beam", 0, NO_LIMIT),
    )


def reads_one_word(template: str) -> bool:
    atoms = atoms_of(template)
    return len({at for _, at in atoms}) <= 1 and not {name for name, _ in atoms} & {LABEL, *VIEW}
