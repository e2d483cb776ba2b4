"""Learns from a corpus how its language's raw text is cut."""

import random
import re
from typing import Any

import numpy as np

from wordclass.corpus import CorpusData
from wordclass.language import english
from wordclass.language.word_roles import Rules
from wordclass.perceptron.gaps import merge_lanes, pack_lanes
from wordclass.perceptron.learner import Learner, Sequences
from wordclass.perceptron.templates import Templates
from wordclass.section import Section
from wordclass.sentences.model import ATTRIBUTES, TEMPLATES
from wordclass.tokenizer.model import RuleTokenizerModel
from wordclass.training.augment import laid_out, running_text
from wordclass.training.sentence_examples import Recorder

__all__ = ["rule_tokenizer_for", "train_tokenizer"]

_FEWEST_SENTENCES = 300
_EPOCHS = 3
_MARGIN = 60
_DROPOUT = 0.1
_SCALE = 4
_SMALLEST_WEIGHT = 16


def rule_tokenizer_for(corpus: CorpusData) -> RuleTokenizerModel:
    """The rules that suit the corpus, with no sentence model."""
    return RuleTokenizerModel(Section(_conventions(corpus), {}))


def train_tokenizer(
    corpus: CorpusData, *, seed: int = 0, rules: RuleTokenizerModel | None = None
) -> RuleTokenizerModel:
    """``rules``, or those that suit the corpus, with a sentence model if it is large enough."""
    plain = rules or rule_tokenizer_for(corpus)
    if len(corpus) < _FEWEST_SENTENCES:
        return plain
    rng = random.Random(seed)
    rows = Recorder(Rules(plain.section)).rows(laid_out(running_text(corpus), rng))

    numbers = np.arange(len(rows) + 1)
    examples = Sequences(rows, numbers[:-1], rows[:, 0], numbers)
    templates = Templates(TEMPLATES, ATTRIBUTES)
    learner = Learner(templates, 2, margin=_MARGIN, dropout=_DROPOUT, seed=seed)
    generator = np.random.default_rng(rng.getrandbits(64))
    for _ in range(_EPOCHS):
        learner.learn(examples, generator.permutation(len(rows)))
    keys, lanes = merge_lanes(learner.averaged(), _SCALE)
    kept = np.abs(lanes).max(axis=1) >= _SMALLEST_WEIGHT
    arrays = pack_lanes("weights", keys[kept], lanes[kept])
    return RuleTokenizerModel(Section(plain.section.settings, arrays))


def _conventions(corpus: CorpusData) -> dict[str, Any]:
    """Whether the corpus is English, and how it treats hyphens, dots and apostrophes."""
    sightings = corpus.word_counts()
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
