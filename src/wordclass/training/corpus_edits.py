"""New corpora from old ones, which are never changed."""

from __future__ import annotations

import copy
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordclass.corpus import CorpusData, TagPair
from wordclass.fields import LEARNT
from wordclass.model import Model
from wordclass.readers.builder import Numbering
from wordclass.tagsets.treetagger import penn_names
from wordclass.training.corpus_text import spaces_after

__all__ = [
    "as_model_has_it",
    "concatenate",
    "join_names",
    "merge_tokens",
    "select",
    "with_tags",
    "with_words",
]

Span = tuple[int, int, str]
_T = TypeVar("_T")


def with_words(corpus: CorpusData, change: Callable[[str], str]) -> CorpusData:
    """The same corpus with ``change`` applied to every word: ``with_words(corpus, str.lower)``."""
    changed = copy.copy(corpus)
    changed.vocabulary = [change(word) for word in corpus.vocabulary]
    changed.multiwords = [(start, end, change(form)) for start, end, form in corpus.multiwords]
    return _deduplicated(changed)


def concatenate(corpora: Sequence[CorpusData]) -> CorpusData:
    """One corpus after another."""
    if len(corpora) == 1:
        return corpora[0]
    whole = CorpusData(", ".join(dict.fromkeys(corpus.name for corpus in corpora)))
    if any(corpus.joined is not None for corpus in corpora):
        has_space = np.concatenate([spaces_after(corpus) for corpus in corpora])
        whole.joined = _array("q", np.flatnonzero(~has_space))
    if any(corpus.paragraph_starts for corpus in corpora):
        whole.paragraph_starts = array("q")
    tag_pairs: Numbering[TagPair] = Numbering()
    for corpus in corpora:
        tokens, sentences = len(whole.word_ids), len(whole)
        if whole.paragraph_starts is not None:
            firsts = corpus.paragraph_starts or range(len(corpus))
            whole.paragraph_starts.extend(first + sentences for first in firsts)
        whole.starts += _array("q", np.asarray(corpus.starts)[1:] + tokens)
        whole.word_ids += _array("I", np.asarray(corpus.word_ids) + len(whole.vocabulary))
        whole.vocabulary += corpus.vocabulary
        numbers = np.array([tag_pairs[each] for each in corpus.tag_pairs], np.uint16)
        whole.tag_ids += _array("H", numbers[np.asarray(corpus.tag_ids)])
        whole.multiwords += [(a + tokens, b + tokens, form) for a, b, form in corpus.multiwords]
        whole.compounds += [(a + tokens, b + tokens, tag) for a, b, tag in corpus.compounds]
    whole.tag_pairs = list(tag_pairs)
    for name in LEARNT:
        if any(name in corpus.columns for corpus in corpora):
            values, ids = whole.columns.setdefault(name, ([], array("I")))
            for own_values, own_ids in (corpus.column(name) for corpus in corpora):
                ids += _array("I", np.asarray(own_ids) + len(values))
                values += own_values
    return _deduplicated(whole)


def select(corpus: CorpusData, sentences: Iterable[int]) -> CorpusData:
    """The sentences with these numbers, in the corpus's order and once each."""
    chosen = np.zeros(len(corpus), np.bool_)
    chosen[np.fromiter(sentences, np.int64)] = True
    lengths = np.diff(corpus.starts)
    kept = np.repeat(chosen, lengths)
    part = _keep_tokens(corpus, kept, kept)
    part.starts = _array("q", np.append(0, np.cumsum(lengths[chosen])))
    if corpus.paragraph_starts:
        paragraphs = np.searchsorted(corpus.paragraph_starts, np.flatnonzero(chosen), "right")
        part.paragraph_starts = _array("q", np.flatnonzero(np.diff(paragraphs, prepend=0)))
    return _deduplicated(part)


def merge_tokens(corpus: CorpusData, spans: Sequence[Span]) -> CorpusData:
    """Make one word of each ``(first token, token after the last, tag)``, as of ``compounds``."""
    whole = copy.copy(corpus)
    whole.word_ids, whole.tag_ids = corpus.word_ids[:], corpus.tag_ids[:]
    whole.vocabulary, whole.tag_pairs = corpus.vocabulary[:], corpus.tag_pairs[:]
    firsts, lasts = np.ones((2, len(corpus.word_ids)), np.bool_)
    for start, end, tag in spans:
        words = (corpus.vocabulary[word] for word in corpus.word_ids[start:end])
        whole.word_ids[start] = len(whole.vocabulary)
        whole.vocabulary.append("".join(words))
        if corpus.tag_pairs[corpus.tag_ids[start]].tag != tag:
            if TagPair(None, tag) not in whole.tag_pairs:
                whole.tag_pairs.append(TagPair(None, tag))
            whole.tag_ids[start] = whole.tag_pairs.index(TagPair(None, tag))
        firsts[start + 1 : end] = lasts[start : end - 1] = False
    return _deduplicated(_keep_tokens(whole, firsts, lasts))


def join_names(corpus: CorpusData) -> CorpusData:
    """Join a one-character ``nr`` to a following ``nr`` of one or two: 江 泽民 becomes 江泽民.

    A corpus with no such pair is itself returned.
    """
    is_name = np.array([each.tag == "nr" for each in corpus.tag_pairs], np.bool_)
    if not is_name.any():
        return corpus
    lengths = np.array([min(len(word), 3) for word in corpus.vocabulary], np.uint8)
    name = lengths[np.asarray(corpus.word_ids)] * is_name[np.asarray(corpus.tag_ids)]
    pairs = (name[:-1] == 1) & ((name[1:] == 1) | (name[1:] == 2))
    pairs[np.asarray(corpus.starts)[1:-1] - 1] = False
    spans: list[Span] = []
    for surname in np.flatnonzero(pairs).tolist():
        if not spans or spans[-1][1] <= surname:
            spans.append((surname, surname + 2, "nr"))
    return merge_tokens(corpus, spans) if spans else corpus


def as_model_has_it(corpus: CorpusData, models: Sequence[Model]) -> CorpusData:
    """The corpus in the conventions of models that are to be scored or fine-tuned on it."""
    if any(model.card.get("names") == "joined" for model in models) and not corpus.is_output:
        corpus = join_names(corpus)
    names = penn_names({xpos for _, xpos in corpus.tag_pairs if xpos})
    own = {label.tag for model in models if model.tagset == "penn" for label in model.tagger.labels}
    # CoNLL-2003 and NLTK tag a bracket as itself.
    names |= {"(": "-LRB-", ")": "-RRB-"}
    names = {name: penn for name, penn in names.items() if penn in own and name not in own}
    pairs = [TagPair(upos, names.get(xpos or "", xpos)) for upos, xpos in corpus.tag_pairs]
    return with_tags(corpus, pairs)


def with_tags(corpus: CorpusData, pairs: list[TagPair]) -> CorpusData:
    """The same corpus with these in place of its tag pairs."""
    if pairs == corpus.tag_pairs:
        return corpus
    renamed = copy.copy(corpus)
    renamed.tag_pairs = pairs
    return _deduplicated(renamed)


def _keep_tokens(
    corpus: CorpusData, firsts: NDArray[np.bool_], lasts: NDArray[np.bool_]
) -> CorpusData:
    """Keep the tokens in ``firsts``, each with the spacing of the matching one in ``lasts``."""
    before = np.append(0, np.cumsum(firsts))

    def moved(spans: list[Span]) -> list[Span]:
        return [
            (int(before[a]), int(before[b]), s) for a, b, s in spans if firsts[a] and lasts[b - 1]
        ]

    kept = copy.copy(corpus)
    kept.word_ids = _array("I", np.asarray(corpus.word_ids)[firsts])
    kept.tag_ids = _array("H", np.asarray(corpus.tag_ids)[firsts])
    # A word that several were merged into has no known lemma or features.
    kept.columns = {
        name: ([None, *values], _array("I", ((np.asarray(ids) + 1) * lasts)[firsts]))
        for name, (values, ids) in corpus.columns.items()
    }
    kept.starts = _array("q", before[np.asarray(corpus.starts)])
    kept.lines = corpus.lines and _array("q", np.asarray(corpus.lines)[firsts])
    if corpus.joined is not None:
        kept.joined = _array("q", np.flatnonzero(~spaces_after(corpus)[lasts]))
    kept.multiwords, kept.compounds = moved(corpus.multiwords), moved(corpus.compounds)
    return kept


def _deduplicated(corpus: CorpusData) -> CorpusData:
    """Leave each word and tag pair that is in use in its list once, and no others."""
    corpus.vocabulary, corpus.word_ids = _distinct(corpus.vocabulary, corpus.word_ids)
    corpus.tag_pairs, corpus.tag_ids = _distinct(corpus.tag_pairs, corpus.tag_ids)
    return corpus


def _distinct(values: Sequence[_T], ids: array[int]) -> tuple[list[_T], array[int]]:
    used = np.zeros(len(values), np.bool_)
    used[np.asarray(ids)] = True
    numbering: Numbering[_T] = Numbering()
    numbers = np.zeros(len(values), ids.typecode)
    numbers[used] = [numbering[values[i]] for i in np.flatnonzero(used).tolist()]
    return list(numbering), _array(ids.typecode, numbers[np.asarray(ids)])


def _array(code: str, values: ArrayLike) -> array[int]:
    return array(code, np.asarray(values, code).tobytes())
