"""What training the two analysers has in common: counting into a lexicon, and learning weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordclass.errors import DataError, ModelError
from wordclass.lexicon import build_lexicon
from wordclass.morphology.analyser import FOLDS, KINDS, PINNED, SHIFT, lexicon_key
from wordclass.morphology.analyser_model import MOST_PARTS, AnalyserModel
from wordclass.perceptron.learner import RankingLearner, Weights
from wordclass.perceptron.weights import pack_weights
from wordclass.section import Array, Arrays, Section
from wordclass.training.morphology.examples import Examples

__all__ = ["Counts", "Progress", "Schedule", "checked_part_count", "packed", "with_weights"]

Progress = Callable[[int, int], None]

_MOST_COUNT = (1 << (32 - SHIFT)) - 1
_WORDS_TO_VISIT, _FEWEST_EPOCHS, _MOST_EPOCHS = 10_000_000, 2, 10
_SENTENCES_A_CALL = 2000
_SMALL_VOCABULARY = 1500  # words
_FINE_TUNING_STEP = 0.25
# In such small steps, a correction that is made once takes many epochs to outweigh the base.
_WORDS_TO_FINE_TUNE, _MOST_FINE_TUNING_EPOCHS = 300_000, 80
_SMALLEST_WEIGHT = 1.0  # in steps
_LEAST_SCALE = 1e-9
_LARGEST_PACKED = 320  # so that no sum of a decision's weights overflows 16 bits


class Schedule(NamedTuple):
    margin: float
    dropout: float
    own_step: float


class Counts:
    """What goes into a lexicon: for each key and value, a count and the folds that it was in."""

    def __init__(self, base: AnalyserModel | None) -> None:
        self._packed: dict[int, dict[int, int]] = defaultdict(dict)
        if base is not None:
            for key, value, count in zip(*(a.tolist() for a in base.lexicon.items()), strict=True):
                self._packed[key][value] = count

    def add(self, kind: str, first: int, second: int, value: int, count: int, folds: int) -> None:
        self.add_at(lexicon_key(KINDS[kind], first, second), value, count, folds)

    def add_at(self, key: int, value: int, count: int, folds: int) -> None:
        entry = self._packed[key]
        old = entry.get(value, 0)
        total = min((old >> SHIFT) + count, _MOST_COUNT)
        entry[value] = total << SHIFT | old & (FOLDS | PINNED) | folds

    def size(self, kind: str, first: int, second: int) -> int:
        return len(self._packed.get(lexicon_key(KINDS[kind], first, second), ()))

    def pin(self, kind: str, first: int, second: int, value: int) -> None:
        """Make this the key's only value, which is taken without a decision."""
        self._packed[lexicon_key(KINDS[kind], first, second)] = {value: PINNED | FOLDS}

    def arrays(self) -> Arrays:
        rows = [(key, *item) for key, entry in self._packed.items() for item in entry.items()]
        keys, values, counts = np.array(rows, np.uint64).reshape(-1, 3).T
        return build_lexicon(keys, values.astype(np.int64), counts.astype(np.int64))


def checked_part_count(count: int, what: str) -> int:
    if count > MOST_PARTS:
        raise DataError(f"the corpus's {what} are too varied to learn; set morphology to none")
    return count


def with_weights(
    model: AnalyserModel,
    base: AnalyserModel | None,
    examples: Examples,
    gold: Array,
    schedule: Schedule,
    on_progress: Progress,
) -> Section:
    """The model's section, with weights learnt from the ``gold`` answers."""
    step = 1.0 if base is None else _FINE_TUNING_STEP
    learner = RankingLearner(model.part_count, *schedule, step, examples.seed)
    # Calls take turns between views, each of labels, folds to keep and folds to add: the examples
    # as new text will look, and as they are.
    views = [(examples.guessed, FOLDS, 0), (examples.gold, FOLDS, 0 if base is None else FOLDS)]
    epochs = min(max(_WORDS_TO_VISIT // len(gold), _FEWEST_EPOCHS), _MOST_EPOCHS)
    if base is not None:
        epochs = max(epochs, min(_WORDS_TO_FINE_TUNE // len(gold), _MOST_FINE_TUNING_EPOCHS))
        keys, parts, values = base.weights().unpack()
        old_scale = base.section.setting("scale", float)
        if not _LEAST_SCALE < old_scale <= _LARGEST_PACKED or (parts >= model.part_count).any():
            raise ModelError("the model is damaged: its weights are out of range")
        learner.start_from(Weights(keys, parts, values / old_scale))
    elif len(examples.facts) < _SMALL_VOCABULARY:
        # Nine tenths of such a corpus may hold all its lemmas, or none. It must still learn both to
        # go by a new word's ending and to trust what it has seen.
        views += [(examples.gold, 1, 0), (examples.gold, FOLDS, FOLDS)]
        epochs *= len(views)
    analyser, generator = model.new_analyser(learner), np.random.default_rng(examples.seed)
    order = np.concatenate([generator.permutation(examples.spans) for _ in range(epochs)])
    size = min(_SENTENCES_A_CALL, len(examples.spans))
    for call, first in enumerate(range(0, len(order), size)):
        (labels, usable, added), spans = views[call % len(views)], order[first : first + size]
        spans[:, 2] = spans[:, 2] & usable | added
        analyser.run(examples.words, labels, examples.classes, spans, gold)
        on_progress(first + len(spans), len(order))
    is_large = base is None and len(order) > _SENTENCES_A_CALL
    return packed(model, learner, _SMALLEST_WEIGHT if is_large else 0)


def packed(model: AnalyserModel, learner: RankingLearner, smallest: float) -> Section:
    """The model's section, with those of the learner's weights that are not too small."""
    weights = learner.averaged()
    scale = _LARGEST_PACKED / float(np.abs(weights.values).max(initial=1))
    values = np.rint(weights.values * scale).astype(np.int16)
    kept = (np.abs(weights.values) >= smallest) & (values != 0)
    arrays = pack_weights(weights.keys[kept], weights.labels[kept], values[kept], model.part_count)
    return Section({**model.section.settings, "scale": scale}, {**model.section.arrays, **arrays})
