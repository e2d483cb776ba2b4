"""From tagged corpora to a ``Tagger``."""

from __future__ import annotations

import copy
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordclass._native.exact_types import is_sequence
from wordclass.card import Card, Settings, TrainingData
from wordclass.corpus import Corpus, CorpusData, TagPair
from wordclass.engine.engine import Engine
from wordclass.errors import DataError, DataWarning, UsageError
from wordclass.hmm.estimation import train_hmm
from wordclass.interfaces import Examples, Label, OnEpoch, OnProgress, TaggerModel, TokenizerModel
from wordclass.language.folding import Folding, folding_for
from wordclass.language.scripts import scripts_in
from wordclass.model import Model
from wordclass.perceptron.features import FeatureSet, choose_features
from wordclass.perceptron.model import Perceptron, checked_features
from wordclass.perceptron.trainer import Plan, train_perceptron
from wordclass.readers.corpus import CorpusSource, as_corpus
from wordclass.segmenter.model import SegmenterModel
from wordclass.tagger import Tagger, load
from wordclass.tokenizer.model import RuleTokenizerModel
from wordclass.training.corpus_edits import as_model_has_it, concatenate, merge_tokens
from wordclass.training.corrections import Corrections
from wordclass.training.labels import (
    LabelSet,
    label_set_for,
    labels_in,
    tagged_by,
    words_f1,
)
from wordclass.training.options import checked_settings
from wordclass.training.segmenter import train_segmenter
from wordclass.training.slips import check_pairs, without_slips
from wordclass.training.summary import summary_of
from wordclass.training.tokenizer import is_english, rule_tokenizer_for, train_tokenizer
from wordclass.unigram import train_unigram

__all__ = ["scripts_of", "train"]

# By default, as many epochs as visit this many words, but within the two bounds that follow.
_EPOCHS = 60_000_000, 3, 12
_FINE_TUNING_EPOCHS = 150_000, 5, 300
_MAX_WEIGHTS = 2_000_000
_MAX_TUNED_WEIGHTS = 5_000_000  # room for all of a base model's, and the new ones
# Beside model-labelled text the treebank is repeated, up to ten times, to make this share of it.
_TREEBANK_SHARE = 0.25
# A script in a smaller share of the vocabulary is only a few stray words, which teach nothing.
_MIN_SCRIPT_SHARE = 1 / 5000


def train(
    corpora: CorpusSource | Sequence[CorpusSource],
    algorithm: str = "perceptron",
    *,
    dev: CorpusSource | None = None,
    labelled: CorpusSource | Sequence[CorpusSource] | None = None,
    base: Tagger | str | os.PathLike[str] | None = None,
    epochs: int | None = None,
    seed: int | None = None,
    tags: str | None = None,
    segmenter: str | None = None,
    morphology: str | None = None,
    features: str | FeatureSet | None = None,
    max_weights: int | None = None,
    order: int | None = None,
    smoothing: str | None = None,
    compounds: str | None = None,
    encoding: str | None = None,
    on_progress: OnProgress | None = None,
    on_epoch: OnEpoch | None = None,
    on_summary: Callable[[str], None] | None = None,
) -> Tagger:
    """Train a tagger on a corpus, a path, sentences of ``(word, tag)``, or a list of corpora.

    The same corpus and options give the same model. ``docs/training.md`` describes the options.

    >>> tagger = train([[("dogs", "NNS"), ("bark", "VBP")]], "hmm")
    >>> tagger.tag_words(["dogs", "bark"]).tags
    ['NNS', 'VBP']
    """
    sources = _corpus_list(corpora) or [[]]
    labelled_sources = [] if labelled is None else _corpus_list(labelled)
    settings = checked_settings(
        algorithm=algorithm,
        labelled=labelled_sources or None,
        base=base,
        epochs=epochs,
        seed=seed,
        tags=tags,
        segmenter=segmenter,
        morphology=morphology,
        features="full" if isinstance(features, FeatureSet) else features,
        max_weights=max_weights,
        order=order,
        smoothing=smoothing,
        compounds=compounds,
    )
    custom = checked_features(features) if isinstance(features, FeatureSet) else None
    if encoding is not None and not any(map(_is_path, [*sources, *labelled_sources, dev])):
        raise UsageError("encoding is for files, and none of the corpora is one")
    base_model = None if base is None else _base_model(base)
    progress = on_progress or (lambda activity, done, total: None)

    def read(source: CorpusSource) -> CorpusData:
        compounds = settings["compounds"]
        tokenize = None if base_model is None else Engine([base_model]).tokenize
        corpus = as_corpus(
            source,
            encoding=encoding,
            compounds=compounds,
            on_progress=progress,
            tokenize=tokenize,
            tags_alone=settings["morphology"] == "none",
        )
        if compounds == "merge" and corpus.compounds:
            corpus = merge_tokens(corpus, corpus.compounds)
        return as_model_has_it(corpus, [base_model]) if base_model else corpus

    treebanks, texts = list(map(read, sources)), list(map(read, labelled_sources))
    if base_model is not None:
        treebanks = [without_slips(corpus, base_model) for corpus in treebanks]
    held_out = None if dev is None else read(dev)
    if not all(corpus.has_tags for corpus in [*treebanks, *texts]):
        if segmenter == "none":
            raise UsageError("words without tags teach only a segmenter, but segmenter is none")
        if not any(each.has_tags for each in treebanks) and (tags or features or max_weights):
            raise UsageError("tags, features and max_weights need a corpus that has tags")
        settings["segmenter"] = "auto"
    trainer = _Trainer(treebanks, texts, held_out, base_model, settings, progress, on_epoch)
    tagger = trainer.tagger(custom)
    data = [_summary(each, False) for each in treebanks] + [_summary(each, True) for each in texts]
    model = trainer.model(tagger, data)
    if trainer.corrections is not None:
        summary = summary_of(
            trainer.corrections, model, [each for each in treebanks if each.has_tags]
        )
        if on_summary is not None:
            on_summary(summary)
    return Tagger(Engine([model]))


class _Trainer:
    """One run of training: first the tagger, then the model around it."""

    def __init__(
        self,
        treebanks: list[CorpusData],
        labelled: list[CorpusData],
        dev: CorpusData | None,
        base: Model | None,
        settings: Settings,
        on_progress: OnProgress,
        on_epoch: OnEpoch | None,
    ) -> None:
        # The segmenter also learns from the corpora that have no tags.
        self._cut, self._cut_labelled = concatenate(treebanks), labelled
        tagged = [corpus for corpus in treebanks if corpus.has_tags]
        treebank = concatenate(tagged) if 0 < len(tagged) < len(treebanks) else self._cut
        labelled = [corpus for corpus in labelled if corpus.has_tags and tagged]
        self._treebank, self._labelled, self._dev, self._base = treebank, labelled, dev, base
        self._settings, self._on_progress, self._on_epoch = settings, on_progress, on_epoch
        self._curve: list[float] = []
        self._folding: Folding | None = None
        self.corrections: Corrections | None = None
        if not tagged:
            self._labels = LabelSet("both", [Label("X", "X")])
            self._folding = folding_for(treebank) if base is None else base.folding
        elif base is not None:
            if not isinstance(base.tagger, Perceptron):
                raise UsageError(f"only a perceptron can be a base, and {base.name} is not one")
            self.corrections = Corrections(base, [treebank, *labelled], settings["tags"])
            check_pairs(self.corrections, tagged)
            self._labels, self._folding = self.corrections.labels, base.folding
        else:
            self._labels = label_set_for(treebank, settings["tags"])
            if settings["algorithm"] == "perceptron" or settings["segmenter"] == "auto":
                self._folding = folding_for(treebank)
            if settings.get("features") == "basic":
                # Ties go to the lower number, and the textbook gives them to the later tag.
                self._labels = LabelSet(self._labels.columns, sorted(self._labels.labels)[::-1])
        if self._folding is None and not all(
            each.has_tags for each in [*treebanks, *self._cut_labelled]
        ):
            raise DataError(
                "words without tags teach only a segmenter, and a model of a language with spaces "
                "has none; use --base zh, or add the tags"
            )
        for corpus in labelled:
            self._labels.check_usable(corpus, "labelled text")
        if dev is not None and tagged:
            self._labels.check_usable(dev, "dev")
            if base is not None and base.refiner is not None:
                # A Universal tag that only the refiner gives says nothing about the tagger.
                self._dev, blank = copy.copy(dev), TagPair(None, None)
                self._dev.tag_pairs = [
                    p if self._labels.matches(p) else blank for p in dev.tag_pairs
                ]

    def tagger(self, features: FeatureSet | None) -> TaggerModel:
        if self._treebank.has_tags:
            is_perceptron = self._settings["algorithm"] == "perceptron"
            return self._perceptron(features) if is_perceptron else self._hmm_or_unigram()
        if self._base is not None:
            return self._base.tagger
        warnings.warn(
            f"{self._treebank.name} has no tags, so the model only cuts text into words and tags "
            "each X; fine-tune a base, such as zh, to get tags too",
            DataWarning,
            stacklevel=3,
        )
        return train_unigram(self._examples(self._treebank))

    def _hmm_or_unigram(self) -> TaggerModel:
        """Counting is one pass over the corpus, so it is reported as one epoch."""
        examples = self._examples(self._treebank)
        if self._settings["algorithm"] == "unigram":
            tagger: TaggerModel = train_unigram(examples)
        else:
            tagger = train_hmm(examples, self._settings["order"], self._settings["smoothing"])
        self._record_epoch(1, None if self._dev is None else self._accuracy(tagger, self._dev))
        return tagger

    def _perceptron(self, features: FeatureSet | None) -> Perceptron:
        corpus = concatenate([self._treebank, *self._labelled])
        base = self._base.tagger if self._base else None
        assert base is None or isinstance(base, Perceptron)
        plan = Plan(
            self._features(features, base, len(corpus.word_ids)),
            self._settings.setdefault("epochs", self._default_epochs(len(corpus.word_ids))),
            self._settings["seed"],
            self._repeats(corpus),
            self._settings.get("max_weights", _MAX_WEIGHTS if base is None else _MAX_TUNED_WEIGHTS),
            base,
        )
        dev = None if self._dev is None else self._examples(self._dev)
        if self.corrections is None:
            examples = self._examples(corpus)
        else:
            examples, roles = self.corrections.examples()
            plan = plan._replace(roles=roles)
        return train_perceptron(examples, plan, dev, self._on_progress, self._record_epoch)

    def model(self, tagger: TaggerModel, data: list[TrainingData]) -> Model:
        card: Card = {"settings": self._settings, "training_data": data}
        tokenizer = self._tokenizer()
        if self._dev is not None and not self._treebank.has_tags:
            cutter = Model({}, tagger, tokenizer, self._folding)
            self._record_epoch(1, words_f1(cutter, self._dev))
        if self._curve:
            card["learning_curve"] = self._curve
        if self._base is not None:
            inherited = self._base.card
            for key in ("tagset", "names", "licence"):
                if key in inherited:
                    card[key] = inherited[key]
            card["training_data"] = [*inherited.get("training_data", ()), *data]
            card["base"] = self._base.name
        model = Model(card, tagger, tokenizer, self._folding, self._scripts())
        if self._base is not None:
            model = model.replaced(
                morphology=self._base.morphology_sections,
                upos=self._base.refiner and self._base.refiner.section,
                boundaries=self._base.boundaries,
                corrections=self._base.remembered and self._base.remembered.section,
            )
            if self.corrections is not None:
                model = self.corrections.applied_to(model)
        elif self._settings["segmenter"] == "auto":
            from wordclass.training.boundaries import learn_boundaries

            seed = self._settings["seed"]
            boundaries = learn_boundaries(model, self._treebank, seed, self._on_progress)
            model = model.replaced(boundaries=boundaries)
        if self._settings["morphology"] == "none" or not self._treebank.columns:
            return model
        from wordclass.training.morphology import with_morphology, without_stale_values

        treebank, seed = self._treebank, self._settings["seed"]
        if self._base is not None:
            treebank = without_stale_values(treebank, self._base, self._labels)
        return with_morphology(
            model, self._labels, treebank, self._labelled, seed, self._on_progress
        )

    def _scripts(self) -> set[int] | None:
        known = () if self._base is None else self._base.scripts
        words = self.corrections.words() if self.corrections else self._folded(self._treebank)
        return None if known is None else {*known, *scripts_of(words)}

    def _record_epoch(self, epoch: int, accuracy: float | None) -> None:
        if accuracy is not None:
            self._curve.append(accuracy)
        if self._on_epoch is not None:
            self._on_epoch(epoch, accuracy)

    def _accuracy(self, tagger: TaggerModel, dev: CorpusData) -> float:
        model = Model({}, tagger, rule_tokenizer_for(dev), self._folding, self._scripts())
        return self._labels.accuracy(dev, labels_in(tagged_by(model, dev)))

    def _features(
        self, custom: FeatureSet | None, base: Perceptron | None, word_count: int
    ) -> FeatureSet:
        """The features to learn. The settings then say where they came from."""
        if base is not None:
            del self._settings["features"]
            return base.features
        if custom is not None:
            self._settings["features"] = "custom"
            return custom
        return choose_features(self._settings["features"], self._folding is not None, word_count)

    def _default_epochs(self, word_count: int) -> int:
        words, fewest, most = _EPOCHS if self._base is None else _FINE_TUNING_EPOCHS
        return min(max(words // word_count, fewest), most)

    def _repeats(self, corpus: CorpusData) -> NDArray[np.int64]:
        """How often an epoch visits each sentence of the treebank, then of the labelled text."""
        repeats = np.ones(len(corpus), np.int64)
        if self._labelled:
            ratio = len(corpus.word_ids) / len(self._treebank.word_ids)
            repeats[: len(self._treebank)] = np.clip(round(_TREEBANK_SHARE * ratio), 2, 10)
        return repeats

    def _tokenizer(self) -> TokenizerModel:
        treebank, seed = self._treebank, self._settings["seed"]
        base = self._base.tokenizer if self._base else None
        if self._settings["segmenter"] == "none":
            return base or rule_tokenizer_for(treebank)
        # Only a language that is written without spaces has a folding.
        if self._folding is None:
            if base is not None and base.section.arrays:
                return base  # a sentence model cannot be fine-tuned
            rules = base if isinstance(base, RuleTokenizerModel) else None
            if not is_english(treebank) or (self._base and self._base.boundaries):
                return rules or rule_tokenizer_for(treebank)
            return train_tokenizer(treebank, seed=seed, rules=rules)
        is_all_tagged = self._cut is treebank and len(self._cut_labelled) == len(self._labelled)
        if base is not None and is_all_tagged and self.corrections and not self.corrections.miscut:
            return base  # which has nothing to learn from its own cuts
        return train_segmenter(
            self._cut,
            self._folding,
            labelled=self._cut_labelled,
            epochs=None if treebank.has_tags else self._settings.get("epochs"),
            base=base if isinstance(base, SegmenterModel) else None,
            seed=seed,
            on_progress=self._on_progress,
        )

    def _examples(self, corpus: CorpusData) -> Examples:
        return self._labels.examples(corpus, self._folded(corpus))

    def _folded(self, corpus: CorpusData) -> list[str]:
        if self._folding is None:
            return corpus.vocabulary
        return [self._folding.fold(word) for word in corpus.vocabulary]


def scripts_of(vocabulary: Iterable[str]) -> list[int]:
    """The scripts that a model learns from a corpus with these words."""
    words = set(vocabulary)
    counts = Counter(script for word in words for script in scripts_in(word))
    return sorted(script for script in counts if counts[script] >= _MIN_SCRIPT_SHARE * len(words))


def _base_model(base: Tagger | str | os.PathLike[str]) -> Model:
    models = (base if isinstance(base, Tagger) else load(base))._engine.models
    if len(models) != 1:
        raise UsageError("auto is two models; choose en or zh as the base")
    return models[0]


def _corpus_list(sources: Any) -> list[CorpusSource]:
    """Several paths or corpora as a list; one corpus, in whatever form, as a list of one."""
    if isinstance(sources, Corpus | CorpusData) or not is_sequence(sources):
        return [sources]
    # Sentences may come from a generator, which can be read only once.
    rest = iter(sources)
    first = list(islice(rest, 1))
    items = chain(first, rest)
    several = all(isinstance(each, Corpus | CorpusData) or _is_path(each) for each in first)
    return list(items) if several else [items]


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def _summary(corpus: CorpusData, model_labelled: bool) -> TrainingData:
    return {
        # The folder would make the model's bytes depend on where it was trained.
        "name": PurePath(corpus.name).name,
        "sentences": len(corpus),
        "words": len(corpus.word_ids),
        "model_labelled": model_labelled,
    }
