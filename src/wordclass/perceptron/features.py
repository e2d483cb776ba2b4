"""The tagger's feature sets. Training, decoding and ``explain`` all read these tables."""

from __future__ import annotations

from wordclass._native.light_typing import NamedTuple
from wordclass.interfaces import MAX_LABELS

__all__ = ["BASIC", "FULL", "LARGE_CORPUS", "NO_LIMIT", "WIDE", "FeatureSet", "choose_features"]

NO_LIMIT = 1_000_000
LARGE_CORPUS = 2_000_000  # words


class FeatureSet(NamedTuple):
    """A model keeps its own. Margins and leads are in units of one update to one weight."""

    # Each reads one word or the last two labels, so their sums are cached and cost next to nothing.
    templates: tuple[str, ...]
    # Each costs a look-up, made where the others leave the best label under `clear_lead` ahead.
    tiebreakers: tuple[str, ...]
    clear_lead: int = NO_LIMIT
    margin: int = 0
    dropout: float = 0.0
    # A word seen this often takes only labels that it has had; 0 if every word may take any.
    closed_count: int = 0
    # The same in training, where the words that stay open are what teaches the model to guess.
    closed_count_in_training: int = 0
    # An open word may also take the labels that its own features score best: this many labels in
    # all, and none that is further than the beam behind the best.
    guesses: int = MAX_LABELS
    guess_beam: int = NO_LIMIT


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

_CONJOINED = (
    "label-1 lower+0",
    "lower-1 lower+0",
    "lower+0 lower+1",
    "lower+0 commonest+1",
    "likely+0 commonest+1 commonest+2",
    "label-1 likely+0 commonest+1",
    "label-1 likely+0",
    "lower-1 likely+0",
    "likely+0 lower+1",
    "label-2 label-1 likely+0",
)

FULL = FeatureSet(
    templates=(
        "",
        *("word+0", "lower+0", "shape+0", "length+0", "pattern+0", "likely+0", "commonest+0"),
        *("recased+0", "recased+0 shape+0", "suffix2+0 shape+0", "suffix3+0 likely+0"),
        *("prefix1+0", "prefix2+0", "prefix3+0", "prefix4+0"),
        *("suffix1+0", "suffix2+0", "suffix3+0", "suffix4+0", "suffix5+0"),
        *("lower-1", "shape-1", "suffix1-1", "suffix2-1", "suffix3-1", "likely-1", "recased-1"),
        *("lower+1", "shape+1", "suffix1+1", "suffix2+1", "suffix3+1", "likely+1", "recased+1"),
        *("commonest+1", "lower-2", "lower+2", "likely+2", "commonest+2"),
        *("label-1", "label-2 label-1"),
    ),
    tiebreakers=(
        *_CONJOINED,
        "label-1 lower+0 commonest+1",
        "label-1 lower+1",
        "shape-1 shape+0 shape+1",
        "label-3 label-2 label-1",
        "label-1 suffix3+0",
        "suffix3+0 commonest+1",
        "lower+0 commonest+1 commonest+2",
        "label-2 label-1 lower+0",
        "lower-2 lower-1",
        "lower+1 lower+2",
    ),
    clear_lead=60,
    margin=40,
    dropout=0.2,
    closed_count=100,
    closed_count_in_training=100,
    guesses=16,
    guess_beam=160,
)

# For a great deal of text. Close decisions also read the word's view of its sentence.
WIDE = FULL._replace(
    tiebreakers=(
        *("label-1 lower+0", "lower-1 lower+0", "lower+0 lower+1", "lower+0 commonest+1"),
        *("label-2 label-1 lower+0", "lower-2 lower-1", "lower+1 lower+2", "label-1 lower+1"),
        *("lower-1 likely+0", "likely+0 lower+1", "label-1 likely+0 commonest+1"),
        *("label-3 label-2 label-1", "label-1 suffix3+0", "shape-1 shape+0 shape+1"),
        *("suffix3+0 next+0", "label-1 likely+0 next+0", "label-1 shape+0 shape+1 next+0"),
        *("lower+0 next+0 second+0", "likely+0 next+0 second+0", "lower+0 beyond+0 ahead+0"),
        *("lower+0 finite+0 ahead+0", "label-1 likely+0 finite+0 ahead+0", "lower+0 quote+0"),
        *("likely+0 opener+0 finite+0", "likely+0 verbword+0", "likely+0 anchor+0"),
        *("label-1 anchor+0 verb+0", "label-1 opener+0 verb+0 ending+0"),
        "label-1 shape+0 ending+0",
    ),
    clear_lead=55,
    margin=30,
    dropout=0.1,
    guesses=7,
)

# For any text that needs a segmenter. Short words without case have no use for long affixes.
_SEGMENTED = FULL._replace(
    templates=(
        "",
        *("lower+0", "shape+0", "length+0", "pattern+0", "likely+0"),
        *("prefix1+0", "prefix2+0", "suffix1+0", "suffix2+0"),
        *("lower-1", "suffix1-1", "likely-1"),
        *("lower+1", "prefix1+1", "suffix1+1", "likely+1", "commonest+1"),
        *("lower-2", "lower+2", "likely+2"),
        *("label-1", "label-2 label-1"),
    ),
    tiebreakers=_CONJOINED,
)


def choose_features(name: str, has_segmenter: bool, word_count: int) -> FeatureSet:
    if name == "basic":
        return BASIC
    features = _SEGMENTED if has_segmenter else FULL
    if word_count < LARGE_CORPUS:
        return features
    # A model of this much text needs few guesses.
    # A lead past 60 is seldom overturned, but a closer look tells doubtful tags from safe ones.
    return features._replace(margin=25, dropout=0.1, guesses=7, clear_lead=80)
