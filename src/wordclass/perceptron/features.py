"""The tagger's feature sets. Training, decoding and ``explain`` all read these tables."""

import math
from typing import NamedTuple

from wordclass.core.method import MAX_LABELS

__all__ = ["FEATURE_SETS", "FeatureSet"]


class FeatureSet(NamedTuple):
    # Each reads one word or the last two labels, so their sums are cached and cost next to nothing.
    templates: tuple[str, ...]
    # Each costs a look-up, made where the others leave the best label under `clear_lead` ahead.
    tiebreakers: tuple[str, ...] = ()
    margin: float = 0
    dropout: float = 0
    clear_lead: float = math.inf
    # A word seen this often takes only labels that it has had. 0: every word may take any label.
    closed_count: int = 0
    # Any other word may also take the labels that its own features score best: this many in all,
    # and none that is further than the beam behind the best.
    guesses: int = MAX_LABELS
    guess_beam: float = math.inf


BASIC = FeatureSet(
    templates=(
        "",
        *("lower+0", "initial+0", "suffix3+0"),
        *("lower-2", "lower-1", "lower+1", "lower+2"),
        *("suffix3-2", "suffix3-1", "suffix3+1", "suffix3+2"),
        *("label-1", "label-2", "label-2 label-1"),
    ),
    tiebreakers=("label-1 lower+0",),
)

FULL = FeatureSet(
    templates=(
        "",
        *("word+0", "lower+0", "shape+0", "length+0", "pattern+0", "likely+0", "commonest+0"),
        *("recased+0", "recased+0 shape+0", "suffix2+0 shape+0", "suffix3+0 likely+0"),
        *("prefix1+0", "prefix2+0", "prefix3+0", "prefix4+0"),
        *("suffix1+0", "suffix2+0", "suffix3+0", "suffix4+0", "suffix5+0"),
        *("lower-1", "shape-1", "suffix3-1", "suffix2-1", "suffix1-1", "likely-1", "recased-1"),
        *("lower+1", "shape+1", "suffix3+1", "suffix2+1", "suffix1+1", "likely+1", "recased+1"),
        "commonest+1",
        *("lower-2", "lower+2", "likely+2", "commonest+2"),
        *("label-1", "label-2 label-1"),
    ),
    tiebreakers=(
        "label-1 lower+0",
        "label-1 likely+0",
        "lower-1 lower+0",
        "lower+0 lower+1",
        "lower+0 commonest+1",
        "likely+0 commonest+1 commonest+2",
        "lower-1 likely+0",
        "likely+0 lower+1",
        "label-2 label-1 likely+0",
        "label-1 lower+0 commonest+1",
        "label-1 likely+0 commonest+1",
        "label-1 lower+1",
        "shape-1 shape+0 shape+1",
        "label-3 label-2 label-1",
    ),
    margin=40,
    dropout=0.2,
    clear_lead=60,
    closed_count=100,
    guesses=16,
    guess_beam=160,
)

FEATURE_SETS = {"full": FULL, "basic": BASIC}
