"""Training the perceptron tagger, from nothing or from a saved one."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordclass.errors import ModelError
from wordclass.interfaces import Examples, OnEpoch, OnProgress
from wordclass.perceptron.attributes import ATTRIBUTES
from wordclass.perceptron.calibration import Trial, fit_terms
from wordclass.perceptron.confidence import Confidence
from wordclass.perceptron.decoder import PerceptronDecoder
from wordclass.perceptron.features import FeatureSet
from wordclass.perceptron.learner import Learner, Sequences, Weights
from wordclass.perceptron.lexicons import Arrays, LexiconCounts, describe, extend_lexicon, folds
from wordclass.perceptron.model import Perceptron
from wordclass.perceptron.packing import pack
from wordclass.perceptron.templates import Templates
from wordclass.section import Section

__all__ = ["Plan", "train_perceptron"]

_SPARE_ONE_IN = 20
_MOST_SPARE = 2000
_WORDS_A_CALL, _SCORES_A_CALL = 50_000, 10_000_000  # each word has a score for every label
# Hundreds of labels spread a word class's evidence thin, so a wrong UPOS must lose by more.
_MANY_LABELS, _UPOS_MARGIN = 128, 0.75
# Fine-tuning moves the word's own weights most, so that a correction holds in other sentences, then
# those of the word in its context, and gently those that all other text relies on.
_OWN_STEP, _CONTEXT_STEP, _SHARED_STEP = 16.0, 1.0, 0.1


class Plan(NamedTuple):
    features: FeatureSet
    epochs: int
    seed: int
    repeats: NDArray[Any]  # how often an epoch visits each sentence
    max_weights: int
    base: Perceptron | None = None


class _Spare(NamedTuple):
    """The first sentences, set aside to fit the confidences, and the lexicon without them."""

    sentences: int
    lexicon: Arrays


def train_perceptron(
    examples: Examples,
    plan: Plan,
    dev: Examples | None,
    on_progress: OnProgress,
    on_epoch: OnEpoch,
) -> Perceptron:
    """With ``dev``, keep the epoch that is best on it, and fit the confidences there.

    Without it, the first few sentences sit out half of the epochs to fit the confidences.
    """
    lexicon, views, spare = _prepare(examples, plan, has_dev=dev is not None)
    learner = _learner(examples, plan)

    def packed(lexicon: Arrays) -> Perceptron:
        count = len(examples.labels)
        section = pack(learner.averaged(), lexicon, plan.features, count, plan.max_weights)
        return Perceptron(section, examples.labels)

    generator = np.random.default_rng(plan.seed)
    visits = np.repeat(np.arange(len(plan.repeats)), plan.repeats)
    words_a_call = min(_WORDS_A_CALL, _SCORES_A_CALL // len(examples.labels))
    best, best_accuracy, best_trial = None, 0.0, None
    for epoch in range(1, plan.epochs + 1):
        sitting_out = spare.sentences if spare and 2 * epoch <= plan.epochs else 0
        order = generator.permutation(visits[visits >= sitting_out])
        view = views[(plan.epochs - epoch) % len(views)]
        _learn(learner, view, order, words_a_call, f"epoch {epoch} of {plan.epochs}", on_progress)
        accuracy = None
        if dev is not None:
            model = packed(lexicon)
            trial = _try(model, dev, len(dev.starts) - 1)
            accuracy = float(trial.right.sum()) / max(len(trial.right), 1)
            if accuracy >= best_accuracy:
                best, best_accuracy, best_trial = model, accuracy, trial
        elif spare and epoch == plan.epochs // 2:
            best_trial = _try(packed(spare.lexicon), examples, spare.sentences)
        on_epoch(epoch, accuracy)
    return _calibrated(best or packed(lexicon), best_trial, plan.base if dev is None else None)


def _prepare(
    examples: Examples, plan: Plan, *, has_dev: bool
) -> tuple[Arrays, list[Sequences], _Spare | None]:
    """The model's lexicon, the views of the examples that epochs take in turn, and any spare."""
    closed_count = plan.features.closed_count_in_training
    if plan.base is not None:
        # The old lexicon shows the examples as new text will look; the new one, as they will.
        lexicon, whole = extend_lexicon(plan.base.lexicon, examples), slice(0, len(examples.words))
        both = lexicon, plan.base.section.arrays
        return lexicon, [describe(examples, [(whole, each)], closed_count) for each in both], None
    census = LexiconCounts(examples)
    parts = ((fold, census.lexicon(without=fold)) for fold in folds(examples))
    spare = None
    if not has_dev and (count := min(len(plan.repeats) // _SPARE_ONE_IN, _MOST_SPARE)):
        spare = _Spare(count, census.lexicon(without=slice(0, examples.starts[count])))
    return census.lexicon(), [describe(examples, parts, closed_count)], spare


def _calibrated(model: Perceptron, trial: Trial | None, inherited: Perceptron | None) -> Perceptron:
    """The model with confidences fitted to ``trial``, or else those of ``inherited``."""
    terms = fit_terms(trial, len(model.labels))
    if inherited is not None:
        terms[: len(inherited.terms)] = inherited.terms
    arrays = {**model.section.arrays, "confidence": terms}
    return Perceptron(Section(model.section.settings, arrays), model.labels)


def _learner(examples: Examples, plan: Plan) -> Learner:
    features = plan.features
    templates = (*features.templates, *features.tiebreakers)
    is_fine_grained = len(examples.labels) > _MANY_LABELS
    learner = Learner(
        Templates(templates, ATTRIBUTES),
        len(examples.labels),
        margin=features.margin,
        kinds=np.unique([label.upos for label in examples.labels], return_inverse=True)[1].tolist(),
        kind_margin=features.margin * _UPOS_MARGIN if is_fine_grained else 0,
        dropout=features.dropout,
        tiebreakers=len(features.tiebreakers),
        clear_lead=features.clear_lead,
        step_size=1 if plan.base is None else list(map(_fine_tuning_step, templates)),
        seed=plan.seed,
        partial=examples.partial,
    )
    if plan.base is not None:
        keys, labels, values = plan.base.weights.unpack()
        if (labels >= len(plan.base.labels)).any():
            raise ModelError("the model is damaged: it has a weight for a label that it lacks")
        learner.start_from(Weights(keys, labels, values / plan.base.scale))
    return learner


def _fine_tuning_step(template: str) -> float:
    if template in ("lower+0", "word+0"):
        return _OWN_STEP
    return _CONTEXT_STEP if "lower+0" in template else _SHARED_STEP


def _learn(
    learner: Learner,
    view: Sequences,
    order: NDArray[Any],
    words_a_call: int,
    activity: str,
    on_progress: OnProgress,
) -> None:
    """Learn in short calls, between which progress is shown and Ctrl-C is noticed."""
    done = np.cumsum(np.diff(view.starts)[order])
    start = 0
    while start < len(order):
        end = int(np.searchsorted(done, done[start] + words_a_call))
        learner.learn(view, order[start:end])
        on_progress(activity, int(done[end - 1]), int(done[-1]))
        start = end


def _try(model: Perceptron, examples: Examples, sentence_count: int) -> Trial:
    """How the model does on the labelled tokens of the first sentences."""
    starts = examples.starts[: sentence_count + 1].tolist()
    words = [examples.vocabulary[word] for word in examples.words[: starts[-1]].tolist()]
    sentences = (words[start:end] for start, end in pairwise(starts))
    labels, reports = PerceptronDecoder(model, Confidence(None)).decode_words(sentences)
    gold, tags = examples.gold[: starts[-1]], np.asarray(model.tag_numbers)
    is_right = np.zeros((len(tags) + len(examples.partial), len(tags)), bool)
    for number, row in enumerate(is_right):
        row[tags[list(examples.right_labels(number))]] = True
    unlabelled = [
        len(tags) + i for i, some in enumerate(examples.partial) if len(some) == len(tags)
    ]
    kept = ~np.isin(gold, unlabelled)
    right = is_right[gold, tags[labels]]
    return Trial(np.array(reports, np.int64)[kept], np.array(labels)[kept], right[kept])
