"""Learns from a corpus how its language's raw text is cut."""

import random
import re
from collections.abc import Mapping

import numpy as np

from wordclass.corpus import CorpusData
from wordclass.language.rule_sets import rule_settings
from wordclass.language.word_roles import Rules
from wordclass.perceptron.gaps import merge_lanes, pack_lanes
from wordclass.perceptron.learner import Learner, Sequences
from wordclass.perceptron.templates import Templates
from wordclass.section import Section
from wordclass.sentences.model import ATTRIBUTES, TEMPLATES
from wordclass.tokenizer.model import RuleTokenizerModel
from wordclass.training.augment import augmented, running_text
from wordclass.training.sentence_examples import GapCollector

__all__ = ["is_english", "rule_tokenizer_for", "train_tokenizer"]

# These make up a tenth or so of any English text, and next to nothing of other languages.
_COMMONEST_ENGLISH = "the of and you that with this it was are they have she"
_LEAST_ENGLISH_SHARE = 0.04
_FEWEST_SENTENCES = 300
_EPOCHS = 3
_MARGIN = 60
_DROPOUT = 0.1
_SCALE = 4
_SMALLEST_WEIGHT = 16


def rule_tokenizer_for(corpus: CorpusData) -> RuleTokenizerModel:
    """The rules that suit the corpus, with no sentence model."""
    return RuleTokenizerModel(Section(_rule_settings_for(corpus), {}))


def train_tokenizer(
    corpus: CorpusData, *, seed: int = 0, rules: RuleTokenizerModel | None = None
) -> RuleTokenizerModel:
    """``rules``, or those that suit the corpus, with a sentence model if it is large enough."""
    plain = rules or rule_tokenizer_for(corpus)
    if len(corpus) < _FEWEST_SENTENCES:
        return plain
    rng = random.Random(seed)
    rows = GapCollector(Rules(plain.section)).rows(augmented(running_text(corpus), rng))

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


def is_english(corpus: CorpusData) -> bool:
    counts = corpus.word_counts()
    commonest = f"{_COMMONEST_ENGLISH} {_COMMONEST_ENGLISH.title()}".split()
    found = sum(counts.get(word, 0) for word in commonest)
    return found > _LEAST_ENGLISH_SHARE * len(corpus.word_ids)


def _rule_settings_for(corpus: CorpusData) -> dict[str, object]:
    """A rule set, adjusted to how the corpus treats hyphens, dots and apostrophes."""
    counts = corpus.word_counts()
    if is_english(corpus):
        settings = rule_settings("english")
    else:
        learnt = {"abbreviation": _ending_in(".", counts), "elided": _ending_in("'’", counts)}
        settings = rule_settings("generic", learnt)

    hyphenated = sum(n for word, n in counts.items() if "-" in word[1:-1] and word[-1].isalpha())
    hyphens = counts.get("-", 0)
    if corpus.joined is not None and hyphens:
        joined_words = np.asarray(corpus.word_ids)[np.asarray(corpus.joined)]
        hyphens = int((joined_words == corpus.vocabulary.index("-")).sum())
    if hyphens != hyphenated:
        settings["split_hyphens"] = hyphens > hyphenated
    return settings


def _ending_in(marks: str, counts: Mapping[str, int]) -> list[str]:
    """The words that are seen with such a mark at their end more often than without."""
    found = {
        word[:-1].lower()
        for word, count in counts.items()
        if word[-1:] in marks
        and re.fullmatch(r"[^\W\d_]+(\.[^\W\d_]+)*", word[:-1])
        and count > counts.get(word[:-1], 0)
    }
    return sorted(found)
