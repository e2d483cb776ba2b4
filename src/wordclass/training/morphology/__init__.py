"""Teaches a model the lemmas and features of a corpus, from nothing or on top of those it has."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import cast

from wordclass.corpus import CorpusData
from wordclass.interfaces import OnProgress
from wordclass.model import Model
from wordclass.morphology.model import FeatsModel, LemmaModel
from wordclass.training.labels import LabelSet
from wordclass.training.morphology.examples import Examples
from wordclass.training.morphology.feats import train_feats
from wordclass.training.morphology.lemmas import train_lemmas

__all__ = ["with_morphology"]


def with_morphology(
    model: Model,
    labels: LabelSet,
    treebank: CorpusData,
    labelled: Sequence[CorpusData],
    seed: int,
    on_progress: OnProgress,
) -> Model:
    """``labelled`` text needs no lemmas: it shows which base forms exist."""
    examples, sections = Examples(treebank, model, labels, seed), dict(model.morphology_sections)
    if "feats" in treebank.columns:
        feats = cast("FeatsModel | None", model.morphology("feats"))
        sections["feats"] = train_feats(examples, feats, partial(on_progress, "learning features"))
    if "lemma" in treebank.columns:
        lemmas = cast("LemmaModel | None", model.morphology("lemma"))
        progress = partial(on_progress, "learning lemmas")
        sections["lemma"] = train_lemmas(examples, labelled, lemmas, progress)
    return model.replaced(morphology=sections)
