"""Learns where the rough cut is wrong, from a corpus's sentences run on as paragraphs."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from math import prod
from typing import NamedTuple

import numpy as np

from wordclass.boundaries.gaps import CLASSES, FLAGS, LETTER_SHAPES
from wordclass.boundaries.model import GapModel
from wordclass.boundaries.templates import GAP_TEMPLATES
from wordclass.language.usage import Usage
from wordclass.model import Model
from wordclass.morphology.analyser import FOLDS, word_facts
from wordclass.perceptron.learner import RankingLearner
from wordclass.section import Array, Section
from wordclass.training.boundaries.tokens import Sentence, Tokens
from wordclass.training.morphology.learning import Progress, Schedule, packed
from wordclass.training.sentence_examples import has_final_stop

__all__ = ["train_gaps"]

_SCHEDULE = Schedule(margin=20, dropout=0.15, own_step=1)
_LEAST_ERROR_RATE = 0.002
_SENTENCES_A_PARAGRAPH = 30
_SHARE_IN_SMALL_LETTERS = 0.1
_SPACED, _CUTS, _ENDS = FLAGS["spaced"], FLAGS["cuts"], FLAGS["ends"]


class _Text(NamedTuple):
    text: str
    gold: array[int]  # the flags of the gap before each character


def train_gaps(tokens: Tokens, model: Model, on_progress: Progress) -> Section | None:
    rough = model.tokenizer.new_tokenizer()
    rough.consult(Usage(model.tagger.lexicon, model.tagger.labels))
    settings = {
        "parts": 3,
        "cuts_tokens": not tokens.is_segmented,
        **GAP_TEMPLATES,
    }
    arrays = {**tokens.lexicon(of_stems=False).arrays(), "open": np.zeros(CLASSES, np.uint8)}
    texts = [_text_of(sentence) for sentence in tokens.sentences]
    learner = RankingLearner(3, *_SCHEDULE, 1.0, tokens.seed)
    decider = GapModel(Section(settings, arrays)).new_analyser(learner)
    classes, gold = [], []
    for (text, flags), _ in _paragraphs(tokens, texts, 0):
        for kind, start in decider.survey(rough, text):
            classes.append(kind)
            gold.append(flags[start])
    arrays["open"] = _open_classes(np.array(classes, int), np.array(gold, int), tokens.is_segmented)
    if not arrays["open"].any():
        return None
    untrained = GapModel(Section(settings, arrays))
    decider = untrained.new_analyser(learner)
    for epoch in range(tokens.epochs):
        for (text, flags), fold in _paragraphs(tokens, texts, epoch):
            # People write without capitals too.
            is_small = tokens.generator.random() < _SHARE_IN_SMALL_LETTERS
            decider.learn(rough, word_facts(text).lower if is_small else text, flags, FOLDS ^ fold)
        on_progress(epoch + 1, tokens.epochs)
    return packed(untrained, learner, 0)


def _open_classes(classes: Array, gold: Array, is_segmented: bool) -> Array:
    """For each class of gap, the flags that the rough cut gets wrong there."""
    table = np.zeros(CLASSES, np.uint8)
    before, after, state = np.indices(CLASSES)
    # What is seen of one letter case holds for the others, except at the start of a sentence.
    before[before < LETTER_SHAPES] = 0
    after[(after < LETTER_SHAPES) & (state & _SPACED == 0)] = 0
    groups = np.ravel_multi_index((before, after, state), CLASSES)
    # A date or a time is cut only where the corpus cuts most of them.
    is_in_pattern = state & (_CUTS | _ENDS) == _ENDS
    least_rate = np.where(is_in_pattern, 0.5, _LEAST_ERROR_RATE)
    seen = groups.ravel()[classes]
    total = np.bincount(seen, None, prod(CLASSES))[groups]
    for flag in (_CUTS, _ENDS):
        is_wrong = (np.where(is_in_pattern, 0, state).ravel()[classes] ^ gold) & flag != 0
        wrong = np.bincount(seen, is_wrong, prod(CLASSES))[groups]
        table[wrong > least_rate * total] |= flag
    if is_segmented:
        # A segmenter has learnt its words already, and is right about the stops that it finds.
        table &= np.where(state & _ENDS, 0, _ENDS).astype(np.uint8)
    return table


def _text_of(sentence: Sentence) -> _Text:
    pieces = [
        token + " " * space for token, space in zip(sentence.tokens, sentence.spaces, strict=True)
    ]
    text = "".join(pieces)
    gold = array("I", bytes(4 * len(text)))
    for start in accumulate(map(len, pieces[:-1])):
        gold[start] = _CUTS
    gold[0] = _CUTS | _ENDS
    return _Text(text, gold)


def _paragraphs(tokens: Tokens, texts: Sequence[_Text], epoch: int) -> list[tuple[_Text, int]]:
    """Each with its fold. Every other epoch shuffles the sentences, to give them new neighbours."""
    found = []
    for fold, members in groupby(range(len(texts)), lambda i: tokens.sentences[i].fold):
        numbers = list(members)
        if epoch % 2:
            tokens.generator.shuffle(numbers)
        for some in _runs_of(numbers, tokens.sentences, texts):
            gold = array("I")
            for i in some:
                gold += texts[i].gold
            found.append((_Text("".join([texts[i].text for i in some]), gold), fold))
    return [found[i] for i in tokens.generator.permutation(len(found))]


def _runs_of(
    numbers: Sequence[int], sentences: Sequence[Sentence], texts: Sequence[_Text]
) -> Iterator[list[int]]:
    some: list[int] = []
    for i in numbers:
        some.append(i)
        # Nothing shows the end of a heading but the end of its paragraph.
        is_last = i + 1 == len(sentences) or sentences[i + 1].starts_paragraph
        if is_last and not has_final_stop(texts[i].text):
            yield some
            some = []
        elif len(some) == _SENTENCES_A_PARAGRAPH:
            yield some
            some = [i]
    yield some
