"""Teaches a model the lemmas and features of a corpus, from nothing or on top of those it has."""

from __future__ import annotations

import copy
from array import array
from collections.abc import Sequence
from functools import partial
from typing import cast

from wordclass.corpus import CorpusData
from wordclass.fields import FIELDS
from wordclass.interfaces import OnProgress
from wordclass.model import Model
from wordclass.morphology.model import FeatsModel, LemmaModel
from wordclass.training.labels import LabelSet, labels_in, tagged_by
from wordclass.training.morphology.examples import Examples
from wordclass.training.morphology.feats import train_feats
from wordclass.training.morphology.lemmas import train_lemmas

__all__ = ["with_morphology", "without_stale_values"]


def with_morphology(
    model: Model,
    labels: LabelSet,
    treebank: CorpusData,
    labelled: Sequence[CorpusData],
    seed: int,
    on_progress: OnProgress,
) -> Model:
    """``labelled`` text needs no lemmas: it shows which base forms exist."""
    sections = dict(model.morphology_sections)
    # A tagger that has learnt from more than this corpus makes few of an HMM's mistakes.
    examples = Examples(treebank, model, labels, seed, jackknife=not (labelled or sections))
    if "feats" in treebank.columns:
        feats = cast("FeatsModel | None", model.morphology("feats"))
        sections["feats"] = train_feats(examples, feats, partial(on_progress, "learning features"))
    if "lemma" in treebank.columns:
        lemmas = cast("LemmaModel | None", model.morphology("lemma"))
        progress = partial(on_progress, "learning lemmas")
        sections["lemma"] = train_lemmas(examples, labelled, lemmas, progress)
    return model.replaced(morphology=sections)


def without_stale_values(corpus: CorpusData, base: Model, labels: LabelSet) -> CorpusData:
    """Blank each lemma and bundle that is what ``base`` gives a word whose tag was corrected.

    Someone who changes the tag of "saw" to NN may well leave its lemma as "see".
    """
    docs = list(tagged_by(base, corpus))
    fitting = [{labels.labels[i] for i in labels.matches(pair)} for pair in corpus.tag_pairs]
    pairs = enumerate(zip(corpus.tag_ids, labels_in(docs), strict=True))
    corrected = [i for i, (pair, guess) in pairs if guess not in fitting[pair]]
    fresh = copy.copy(corpus)
    fresh.columns = {}
    for name, (values, ids) in corpus.columns.items():
        given = [value for doc in docs for value in getattr(doc, FIELDS[name].column)]
        kept = array("I", ids)
        for i in corrected:
            if values[ids[i]] == (given[i] or "_"):
                kept[i] = len(values)
        if any(values[i] is not None for i in set(kept) - {len(values)}):
            fresh.columns[name] = [*values, None], kept
    return fresh
