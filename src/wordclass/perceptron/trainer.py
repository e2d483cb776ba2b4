"""Training the perceptron tagger, from nothing or from a saved one."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordclass.errors import ModelError
from wordclass.interfaces import Examples, OnEpoch, OnProgress
from wordclass.lexicon import build_lexicon
from wordclass.perceptron.attributes import ATTRIBUTES
from wordclass.perceptron.cache import WordCache
from wordclass.perceptron.calibration import Outcomes, fit_terms
from wordclass.perceptron.clauses import roles_of
from wordclass.perceptron.decoder import DECISION_FIELDS, USED_TIEBREAKERS
from wordclass.perceptron.features import FeatureSet
from wordclass.perceptron.learner import Learner, Sequences, Weights
from wordclass.perceptron.lexicons import LexiconCounts, describe, extend_lexicon, folds
from wordclass.perceptron.model import Perceptron, has_view, reads_one_word
from wordclass.perceptron.templates import Templates, atoms_of
from wordclass.perceptron.weights import pack_weights
from wordclass.perceptron.words import with_prepared
from wordclass.section import Array, Arrays, Section

__all__ = ["Plan", "pack", "polished", "prepared", "train_perceptron"]

_HELD_OUT_ONE_IN = 20
_MOST_HELD_OUT = 2000
_WORDS_A_CALL, _SCORES_A_CALL = 50_000, 10_000_000  # each word has a score for every label
# Hundreds of labels spread a word class's evidence thin, so a wrong UPOS must lose by more.
_MANY_LABELS, _UPOS_MARGIN = 128, 0.75
# Fine-tuning moves the word's own weights most, so that a correction holds in other sentences, then
# those of the word in its context, and gently those that all other text relies on.
_OWN_STEP, _CONTEXT_STEP, _SHARED_STEP = 8.0, 0.5, 0.1
# A few corrections say little about other words, so that last step is whole only for this many.
_MANY_CORRECTIONS = 300
_TAUGHT_MARGINS = 2  # a correction must win by more, to hold in less helpful sentences
_CONTEXTUAL_MARGINS = 0.5  # but one side of a known word's context must not be enough by itself
_POLISHING_EPOCHS, _POLISHING_STEP = 4, 0.25


class Roles(NamedTuple):
    """For each token, its part in fine-tuning. One with none is only context."""

    is_taught: Array  # its label must win by the margin
    is_kept: Array  # its label must only win, so the model grows no surer of it
    is_contextual: Array  # either way, the weights of its word alone stay as they are
    is_counted: Array  # in the lexicon


class Plan(NamedTuple):
    features: FeatureSet
    epochs: int
    seed: int
    repeats: Array  # how often an epoch visits each sentence
    max_weights: int
    base: Perceptron | None = None
    roles: Roles | None = None  # given with a base
    step_size: float = 1  # without a base


class HeldOut(NamedTuple):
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

    Without it, the first few sentences are held out for half of the epochs, to fit them.
    """
    lexicon, views, held_out = _prepare(examples, plan, has_dev=dev is not None)
    learner = _learner(examples, plan)

    def packed(lexicon: Arrays) -> Perceptron:
        count = len(examples.labels)
        section = pack(learner.averaged(), lexicon, plan.features, count, plan.max_weights)
        return Perceptron(section, examples.labels)

    generator = np.random.default_rng(plan.seed)
    visits = np.repeat(np.arange(len(plan.repeats)), plan.repeats)
    words_a_call = min(_WORDS_A_CALL, _SCORES_A_CALL // len(examples.labels))
    best, best_accuracy, best_outcomes = None, 0.0, None
    for epoch in range(1, plan.epochs + 1):
        skipped = held_out.sentences if held_out and 2 * epoch <= plan.epochs else 0
        order = generator.permutation(visits[visits >= skipped])
        view = views[(plan.epochs - epoch) % len(views)]
        _learn(learner, view, order, words_a_call, f"epoch {epoch} of {plan.epochs}", on_progress)
        if plan.roles is not None:
            _learn_gently(learner, views[0], order, plan)
        accuracy = None
        if dev is not None:
            model = packed(lexicon)
            outcomes = _outcomes(model, dev, len(dev.starts) - 1)
            accuracy = float(outcomes.right.sum()) / max(len(outcomes.right), 1)
            if accuracy >= best_accuracy:
                best, best_accuracy, best_outcomes = model, accuracy, outcomes
        elif held_out and epoch == plan.epochs // 2:
            best_outcomes = _outcomes(packed(held_out.lexicon), examples, held_out.sentences)
        on_epoch(epoch, accuracy)
    return _calibrated(best or packed(lexicon), best_outcomes, plan.base if dev is None else None)


def polished(model: Perceptron, treebank: Examples, dev: Examples, clear_lead: int) -> Perceptron:
    """A model of much model-labelled text, after a last few gentle epochs on its treebank alone.

    They bring back what pruning took of the treebank's conventions, which few updates taught,
    so nothing is pruned again. The result tags with ``clear_lead``.
    """
    features = model.features
    plan = Plan(features, _POLISHING_EPOCHS, 0, np.ones(0), sys.maxsize, step_size=_POLISHING_STEP)
    learner, lexicon = _learner(treebank, plan), build_lexicon(*model.lexicon.items())
    learner.start_from(_weights_of(model))
    view = describe(treebank, [(slice(None), lexicon)], features.closed_count_in_training)
    generator = np.random.default_rng(plan.seed)
    for _ in range(plan.epochs):
        learner.learn(view, generator.permutation(len(treebank.starts) - 1))
    features = features._replace(clear_lead=clear_lead)
    section = pack(learner.averaged(), lexicon, features, len(model.labels), plan.max_weights)
    model = Perceptron(section, model.labels)
    return _calibrated(model, _outcomes(model, dev, len(dev.starts) - 1), None)


def prepared(model: Perceptron, words: Iterable[str], least_count: int) -> Perceptron:
    """The same model, with those of the words prepared that it has seen so often."""
    settings = {**model.section.settings, "prepared": None}
    bare = Perceptron(Section(settings, model.section.arrays), model.labels)
    common = [word for word in set(words) if sum(bare.lexicon.counts(word).values()) >= least_count]
    keys, records = map(np.asarray, WordCache(bare, 0).records(common))
    section = with_prepared(bare.section, keys, records.reshape(-1, len(model.word_columns)))
    return Perceptron(section, model.labels)


def pack(
    weights: Weights, lexicon: Arrays, features: FeatureSet, label_count: int, max_weights: int
) -> Section:
    """A model's section, with the largest weights in 16 bits and the default confidences."""
    template_count = len(features.templates) + len(features.tiebreakers)
    sizes = np.abs(weights.values)
    # With every weight this small, no sum of them overflows 16 bits.
    scale = (0x7FFF // template_count) / float(sizes.max(initial=1))
    values = np.rint(weights.values * scale).astype(np.int16)
    kept = values != 0
    if len(sizes) > max_weights:
        last_dropped = len(sizes) - max_weights - 1
        kept &= sizes > np.partition(sizes, last_dropped)[last_dropped]
    settings = {
        **features._asdict(),
        "algorithm": "perceptron",
        "templates": list(features.templates),
        "tiebreakers": list(features.tiebreakers),
        "scale": scale,
    }
    packed = pack_weights(weights.keys[kept], weights.labels[kept], values[kept], label_count)
    lexicon = {name: array for name, array in lexicon.items() if name.startswith("lexicon.")}
    return Section(settings, {**lexicon, **packed, "confidence": fit_terms(None, label_count)})


def _prepare(
    examples: Examples, plan: Plan, *, has_dev: bool
) -> tuple[Arrays, list[Sequences], HeldOut | None]:
    """The model's lexicon, the views of the examples that epochs take in turn, and any held out."""
    closed_count = plan.features.closed_count_in_training
    if plan.base is not None:
        # The old lexicon shows the examples as new text will look; the new one, as they will.
        assert plan.roles is not None
        counted = plan.roles.is_counted
        news = examples._replace(words=examples.words[counted], gold=examples.gold[counted])
        lexicon, whole = extend_lexicon(plan.base.lexicon, news), slice(0, len(examples.words))
        both = lexicon, plan.base.section.arrays
        views = [describe(examples, [(whole, each)], closed_count) for each in both]
        fixed = ~plan.roles.is_taught | plan.roles.is_contextual
        return lexicon, [view._replace(fixed=fixed) for view in views], None
    counts = LexiconCounts(examples)
    parts = ((fold, counts.lexicon(without=fold)) for fold in folds(examples))
    held_out = None
    if not has_dev and (count := min(len(plan.repeats) // _HELD_OUT_ONE_IN, _MOST_HELD_OUT)):
        held_out = HeldOut(count, counts.lexicon(without=slice(0, examples.starts[count])))
    return counts.lexicon(), [describe(examples, parts, closed_count)], held_out


def _calibrated(
    model: Perceptron, outcomes: Outcomes | None, inherited: Perceptron | None
) -> Perceptron:
    """The model with confidences fitted to ``outcomes``, or else those of ``inherited``."""
    terms = fit_terms(outcomes, len(model.labels))
    if inherited is not None:
        terms[: len(inherited.terms)] = inherited.terms
    arrays = {**model.section.arrays, "confidence": terms}
    return Perceptron(Section(model.section.settings, arrays), model.labels)


def _templates(features: FeatureSet) -> tuple[list[str], int]:
    """In the learner's order, and how many of the first both of its passes share."""
    of_words = [each for each in features.templates if has_view(features) and reads_one_word(each)]
    others = [each for each in features.templates if each not in of_words]
    return [*of_words, *others, *features.tiebreakers], len(of_words)


def _learner(examples: Examples, plan: Plan) -> Learner:
    features = plan.features
    templates, unlabelled = _templates(features)
    is_fine_grained = len(examples.labels) > _MANY_LABELS
    learner = Learner(
        Templates(templates, ATTRIBUTES),
        len(examples.labels),
        margin=features.margin * (1 if plan.base is None else _TAUGHT_MARGINS),
        groups=np.unique([label.upos for label in examples.labels], return_inverse=True)[
            1
        ].tolist(),
        group_margin=features.margin * _UPOS_MARGIN if is_fine_grained else 0,
        dropout=features.dropout,
        tiebreakers=len(features.tiebreakers),
        clear_lead=features.clear_lead,
        step_size=plan.step_size if plan.base is None else _fine_tuning_steps(plan, _OWN_STEP),
        seed=plan.seed,
        partial=examples.partial,
        roles=roles_of(examples.labels) if has_view(features) else b"",
        unlabelled=unlabelled,
    )
    if plan.base is not None:
        learner.start_from(_weights_of(plan.base))
    return learner


def _weights_of(model: Perceptron) -> Weights:
    keys, labels, values = model.weights.unpack()
    if (labels >= len(model.labels)).any():
        raise ModelError("the model is damaged: it has a weight for a label that it lacks")
    return Weights(keys, labels, values / model.scale)


def _fine_tuning_steps(plan: Plan, own: float) -> list[float]:
    assert plan.roles is not None
    count = int(np.sum(plan.roles.is_taught & ~plan.roles.is_contextual))
    shared = _SHARED_STEP * min(1, count / _MANY_CORRECTIONS)

    def step(template: str) -> float:
        atoms = atoms_of(template)
        if not {("lower", 0), ("word", 0)} & set(atoms):
            return shared
        if any(offset for _, offset in atoms):
            return _CONTEXT_STEP
        # Most sentences give a word much the same view, so that is hardly a context.
        return own if len(atoms) == 1 else min(own, _CONTEXT_STEP)

    return list(map(step, _templates(plan.features)[0]))


def _learn_gently(learner: Learner, view: Sequences, order: Array, plan: Plan) -> None:
    """The contextual and the kept tokens. The learner is left with its usual settings."""
    assert plan.roles is not None
    is_taught, is_kept, is_contextual, _ = plan.roles
    for is_learnt, own, is_lenient in [
        (is_contextual & is_taught, 0, False),
        (is_contextual & is_kept, 0, True),
        (~is_contextual & is_kept, _OWN_STEP, True),
    ]:
        margins = _TAUGHT_MARGINS if own else _CONTEXTUAL_MARGINS
        learner.adjust(_fine_tuning_steps(plan, own), plan.features.margin * margins)
        has_any = np.diff(np.append(0, np.cumsum(is_learnt))[view.starts]) > 0
        learner.learn(view._replace(fixed=~is_learnt), order[has_any[order]], is_lenient)


def _learn(
    learner: Learner,
    view: Sequences,
    order: Array,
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


def _outcomes(model: Perceptron, examples: Examples, sentence_count: int) -> Outcomes:
    """How the model does on the labelled tokens of the first sentences."""
    starts = examples.starts[: sentence_count + 1].tolist()
    words = [examples.vocabulary[word] for word in examples.words[: starts[-1]].tolist()]
    labels, decisions = model.new_decoder().trace([words[a:b] for a, b in pairwise(starts)])
    features = np.reshape(decisions, (-1, DECISION_FIELDS))[:, :USED_TIEBREAKERS]
    gold, tags = examples.gold[: starts[-1]], np.asarray(model.tag_numbers)
    is_right = np.zeros((len(tags) + len(examples.partial), len(tags)), bool)
    for number, row in enumerate(is_right):
        row[tags[list(examples.right_labels(number))]] = True
    unlabelled = [
        len(tags) + i for i, some in enumerate(examples.partial) if len(some) == len(tags)
    ]
    kept = ~np.isin(gold, unlabelled)
    right = is_right[gold, tags[labels]]
    return Outcomes(features[kept].astype(np.int64), right[kept])
