"""Teaches a model where a corpus's tokens, words and sentences end."""

from __future__ import annotations

from functools import partial

from wordclass.boundaries.model import Boundaries
from wordclass.corpus import CorpusData
from wordclass.interfaces import OnProgress
from wordclass.model import Model
from wordclass.training.boundaries.gaps import train_gaps
from wordclass.training.boundaries.multiwords import train_multiwords
from wordclass.training.boundaries.tokens import Tokens
from wordclass.training.sentence_examples import has_final_stop
from wordclass.training.tokenizer import is_english

__all__ = ["learn_boundaries"]

_FEW_STOPS = 0.2


def learn_boundaries(
    model: Model, corpus: CorpusData, seed: int, on_progress: OnProgress
) -> Boundaries | None:
    """``None`` if the model's own tokenizer needs no correction."""
    if model.folding is not None:
        # A segmenter finds the words, and the sentences too wherever they end in stops.
        finals = [corpus.vocabulary[corpus.word_ids[end - 1]] for end in corpus.starts[1:]]
        if sum(map(has_final_stop, finals)) > _FEW_STOPS * len(finals):
            return None
    # The English rules split contractions themselves, and a small corpus has little to add to them.
    has_rules = is_english(corpus)
    if has_rules and (corpus.joined is None or not model.tokenizer.section.arrays):
        return None
    tokens = Tokens(corpus, model, seed)
    learnt = {"gaps": train_gaps(tokens, model, partial(on_progress, "learning tokens"))}
    if not has_rules:
        progress = partial(on_progress, "learning multiword tokens")
        learnt["multiwords"] = train_multiwords(tokens, progress)
    sections = {name: section for name, section in learnt.items() if section is not None}
    return Boundaries(sections) if sections else None
