"""Learns from a corpus how its language's raw text is cut."""

import random
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from wordclass.core.section import Section
from wordclass.core.table import Table, build_table
from wordclass.corpus import Corpus
from wordclass.perceptron.gaps import merge_lanes, pack_lanes
from wordclass.perceptron.learner import Learner, Sequences
from wordclass.perceptron.templates import Templates
from wordclass.text import english
from wordclass.text.layouts import laid_out, running_text
from wordclass.text.rules import Rules
from wordclass.text.sentence_examples import Recorder, word_keys
from wordclass.text.sentence_model import ATTRIBUTES, TEMPLATES
from wordclass.text.spaced import SpacedText

__all__ = ["spaced_rules", "train_spaced"]

_FEWEST_SENTENCES = 300
_EPOCHS = 3
_MARGIN = 60
_DROPOUT = 0.1
_SCALE = 4
_LEAN = 40
_CAUTION = 40
_FEWEST_SIGHTINGS = 3
_MOST_WORDS = 30_000


def spaced_rules(corpus: Corpus) -> SpacedText:
    """The rules that suit the corpus, with no sentence model."""
    return SpacedText(Section(_conventions(corpus), {}))


def train_spaced(corpus: Corpus, *, labelled: Sequence[Corpus] = (), seed: int = 0) -> SpacedText:
    """The rules that suit the corpus, with a sentence model if it is large enough for one.

    ``labelled`` corpora only say which words are names, verbs and so on.
    """
    if len(corpus) < _FEWEST_SENTENCES:
        return spaced_rules(corpus)
    settings = {**_conventions(corpus), "lean": _LEAN, "caution": _CAUTION}
    arrays = _word_classes(max([corpus, *labelled], key=len))
    section = Section(settings, arrays)
    rng = random.Random(seed)
    recorder = Recorder(Rules(section), Table(section, "classes"))
    rows = recorder.rows(laid_out(running_text(corpus), rng))

    numbers = np.arange(len(rows) + 1)
    examples = Sequences(rows, numbers[:-1], rows[:, 0], numbers)
    templates = Templates(TEMPLATES, ATTRIBUTES)
    learner = Learner(templates, 2, margin=_MARGIN, dropout=_DROPOUT, seed=seed)
    generator = np.random.default_rng(rng.getrandbits(64))
    for _ in range(_EPOCHS):
        learner.learn(examples, generator.permutation(len(rows)))
    arrays |= pack_lanes("weights", *merge_lanes(learner.averaged(), _SCALE))
    return SpacedText(Section(settings, arrays))


def _conventions(corpus: Corpus) -> dict[str, Any]:
    """Whether the corpus is English, and how it treats hyphens, dots and apostrophes."""
    counts = np.bincount(np.asarray(corpus.word_ids), minlength=len(corpus.vocabulary))
    sightings = dict(zip(corpus.vocabulary, counts.tolist(), strict=True))
    commonest = english.COMMONEST.split() + english.COMMONEST.title().split()
    is_english = sum(sightings.get(word, 0) for word in commonest) > 0.04 * len(corpus.word_ids)
    hyphenated = sum(n for word, n in sightings.items() if "-" in word[1:-1] and word[-1].isalpha())
    hyphens = sightings.get("-", 0)
    if corpus.joined is not None and hyphens:
        joined_words = np.asarray(corpus.word_ids)[np.asarray(corpus.joined)]
        hyphens = int((joined_words == corpus.vocabulary.index("-")).sum())
    splits_hyphens = hyphens > hyphenated or (is_english and hyphens == hyphenated)

    def ending_in(marks: str) -> str:
        """Words that are seen with such a mark at their end more often than without."""
        found = {
            word[:-1].lower()
            for word, count in sightings.items()
            if word[-1:] in marks
            and re.fullmatch(r"[^\W\d_]+(\.[^\W\d_]+)*", word[:-1])
            and count > sightings.get(word[:-1], 0)
        }
        return " ".join(sorted(found))

    words = {} if is_english else {"abbreviation": ending_in("."), "elided": ending_in("'’")}
    rules = "english" if is_english else "generic"
    return {"kind": "spaced", "rules": rules, "split_hyphens": splits_hyphens, "words": words}


def _word_classes(corpus: Corpus) -> dict[str, Any]:
    """For each common word, one number for its commonest tag and how often it has a capital."""
    keys, key_of_word = np.unique(word_keys(corpus.vocabulary), return_inverse=True)
    word_ids = np.asarray(corpus.word_ids)
    words = key_of_word.astype(np.uint32)[word_ids]
    counts = np.bincount(words, minlength=len(keys))
    common = np.argsort(-counts, kind="stable")[:_MOST_WORDS]
    common = common[counts[common] >= _FEWEST_SIGHTINGS]

    tags = [annotation.upos or annotation.xpos or "" for annotation in corpus.annotations]
    names, tag_of_annotation = np.unique(tags, return_inverse=True)
    pairs = words * np.int64(len(names)) + tag_of_annotation[np.asarray(corpus.annotation_ids)]
    pairs, pair_counts = np.unique(pairs, return_counts=True)
    pairs = pairs[np.argsort(pair_counts, kind="stable")]
    commonest_tag = np.zeros(len(keys), np.int64)
    commonest_tag[pairs // len(names)] = pairs % len(names)

    has_capital = np.array([word[:1].isupper() for word in corpus.vocabulary])[word_ids]
    is_inside = np.ones(len(words), bool)
    is_inside[np.asarray(corpus.starts[:-1])] = False
    capitals = np.bincount(words[has_capital & is_inside], minlength=len(keys))
    share = capitals / np.bincount(words[is_inside], minlength=len(keys)).clip(1)
    # Numbers below 64 are left for the shapes of other words.
    classes = 64 + 3 * commonest_tag + np.digitize(share, [0.2, 0.8])
    return build_table("classes", keys[common], np.outer(classes[common], [1, 0, 0]))
