"""Trains the model of morphological features."""

from __future__ import annotations

import numpy as np

from wordclass.morphology import templates
from wordclass.morphology.analyser import UNKNOWN
from wordclass.morphology.feats import PARTS_WIDTH
from wordclass.morphology.model import FeatsModel
from wordclass.readers.builder import Numbering
from wordclass.section import Array, Section
from wordclass.training.morphology.examples import Examples
from wordclass.training.morphology.learning import (
    Counts,
    Progress,
    Schedule,
    checked_part_count,
    with_weights,
)

__all__ = ["train_feats"]

_SCHEDULE = Schedule(margin=80, dropout=0.25, own_step=3)
_LEAST_SHARE_OF_A_WORD = 0.005
_UNLIKELY = 0.01


def train_feats(examples: Examples, base: FeatsModel | None, on_progress: Progress) -> Section:
    bundles = Numbering({each: i for i, each in enumerate(base.bundles if base else [""])})
    names, ids = examples.corpus.columns["feats"]
    # Among corrections, or beside `_`, a blank cell is one that was not filled in.
    missing = {None, ""} if base or "_" in names else {None}
    numbers = [UNKNOWN if each in missing else bundles[str(each).lstrip("_")] for each in names]
    gold = np.array(numbers, np.uint32)[ids]
    gold[_unannotated(examples, gold)] = UNKNOWN
    counts = Counts(base)
    for key, upos, bundle, seen in examples.by_spelling(gold, _LEAST_SHARE_OF_A_WORD):
        counts.add("word", key, upos, bundle, *seen)
    general = np.where(examples.misspelt, UNKNOWN, gold)
    for group, candidates in (examples.by_upos(general) | examples.by_tag(general)).items():
        for bundle, seen in candidates.items():
            counts.add("class", group, 0, bundle, *seen)
    # A small corpus of corrections must not narrow what the base offers for an ending.
    for (upos, last), candidates in ({} if base else examples.by_ending(general)).items():
        for bundle, seen in candidates.items():
            counts.add("ending", upos, last, bundle, *seen)

    parts: Numbering[object] = Numbering({None: 0})
    table = np.zeros((len(bundles), PARTS_WIDTH), np.int64)
    for row, whole in zip(table, bundles, strict=True):
        own = [parts[part] for part in [(whole,), *filter(None, whole.split("|"))]]
        row[: len(own) + 1] = [min(len(own), PARTS_WIDTH - 1), *own][:PARTS_WIDTH]
    settings = {
        "templates": list(templates.FEATS),
        **(base.section.settings if base else {}),
        "parts": checked_part_count(len(parts), "features"),
    }
    arrays = {
        "bundles": "\n".join(bundles).encode(errors="replace"),
        "parts": table.astype(np.uint16),
        **counts.arrays(),
    }
    model = FeatsModel(Section(settings, arrays))
    return with_weights(model, base, examples, gold, _SCHEDULE, on_progress)


def _unannotated(examples: Examples, bundles: Array) -> Array:
    """The tokens of sentences that have no features, though words with their tags seldom lack them.

    In some treebanks only a part of the text has been given features.
    """
    starts, has_features = np.asarray(examples.corpus.starts), (bundles != 0) & (bundles != UNKNOWN)
    is_annotated = np.repeat(np.logical_or.reduceat(has_features, starts[:-1]), np.diff(starts))
    seen, featured = (
        np.bincount(examples.gold[chosen], minlength=len(examples.tags))
        for chosen in (is_annotated, has_features)
    )
    chance = np.multiply.reduceat(((seen - featured + 1) / (seen + 1))[examples.gold], starts[:-1])
    unannotated: Array = ~is_annotated & np.repeat(chance < _UNLIKELY, np.diff(starts))
    return unannotated
