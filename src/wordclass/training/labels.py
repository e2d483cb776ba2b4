"""From a corpus's two columns of tags to the numbered labels that a tagger learns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from wordclass import tagsets
from wordclass.corpus import CorpusData, TagPair
from wordclass.doc import Doc
from wordclass.engine.engine import Engine
from wordclass.errors import DataError
from wordclass.interfaces import MAX_LABELS, Examples, Label
from wordclass.model import Model
from wordclass.tagger import Tagger
from wordclass.tagsets.treetagger import penn_names
from wordclass.training.corpus_text import text_paragraphs

__all__ = ["LabelSet", "extended_label_set", "label_set_for", "labels_in", "tagged_by", "words_f1"]

_TAGS_SHOWN = 5


class LabelSet:
    """Which columns are learnt (``both``, ``upos`` or ``xpos``), and the labels that they make."""

    def __init__(self, columns: str, labels: Sequence[Label]) -> None:
        if len(labels) > MAX_LABELS:
            raise DataError(
                f"the corpus has {len(labels):,} different tags, and the limit is "
                f"{MAX_LABELS:,}; are its words and tags the right way round?"
            )
        self.columns, self.labels = columns, list(labels)
        self._numbers = {(label.upos, label.tag): i for i, label in enumerate(labels)}

    def examples(self, corpus: CorpusData, vocabulary: Sequence[str]) -> Examples:
        """``vocabulary`` is the corpus's own, or a folded copy."""
        partial: dict[tuple[int, ...], int] = {}
        numbers = [
            matches[0]
            if len(matches) == 1
            else len(self.labels) + partial.setdefault(matches, len(partial))
            for matches in map(self.matches, corpus.tag_pairs)
        ]
        return Examples(
            vocabulary,
            self.labels,
            np.asarray(corpus.word_ids),
            np.array(numbers, np.uint16)[np.asarray(corpus.tag_ids)],
            np.asarray(corpus.starts),
            list(partial),
        )

    def learnt(self, pair: TagPair) -> TagPair:
        return _learnt_part(pair, self.columns)

    def matches(self, pair: TagPair) -> tuple[int, ...]:
        """The labels that agree with a tag pair, or failing that with its XPOS."""
        upos, xpos = _learnt_part(pair, self.columns)
        if upos is not None and xpos is not None and (upos, xpos) in self._numbers:
            return (self._numbers[upos, xpos],)
        if xpos is not None:
            return tuple(i for i, label in enumerate(self.labels) if label.tag == xpos)
        return tuple(i for i, label in enumerate(self.labels) if upos in (None, label.upos))

    def check_usable(self, corpus: CorpusData, role: str) -> None:
        """Refuse a second corpus if nothing in it can be right or wrong for these labels."""
        tagged = [each for each in corpus.tag_pairs if any(_learnt_part(each, self.columns))]
        if not any(map(self.matches, tagged)):
            own = " ".join(list(dict.fromkeys(label.tag for label in self.labels))[:_TAGS_SHOWN])
            raise DataError(
                f"{corpus.name} cannot serve as {role}: it has none of the tags being learnt, "
                f"such as {own}"
            )

    def accuracy(self, corpus: CorpusData, predictions: Iterable[tuple[str, str]]) -> float:
        """The share of labelled words whose ``(tag, upos)`` has their XPOS, or else their UPOS."""
        learnt = [_learnt_part(pair, self.columns) for pair in corpus.tag_pairs]
        golds = map(learnt.__getitem__, corpus.tag_ids)
        hits = [
            gold.upos == upos if gold.xpos is None else gold.xpos == tag
            for gold, (tag, upos) in zip(golds, predictions, strict=True)
            if any(gold)
        ]
        return sum(hits) / len(hits)


def label_set_for(corpus: CorpusData, columns: str) -> LabelSet:
    """The labels of a corpus, commonest first."""
    counts = corpus.tag_pair_counts()
    with_upos = sum(count for (upos, _), count in counts.items() if upos is not None)
    with_xpos = sum(count for (_, xpos), count in counts.items() if xpos is not None)
    if columns == "both" and not (with_upos and 2 * with_xpos >= with_upos):
        # An XPOS column that is mostly empty is no tag set to learn.
        columns = "upos" if with_upos else "xpos"
    learnt = [(_learnt_part(pair, columns), count) for pair, count in counts.items()]
    tags = {xpos for (_, xpos), _ in learnt if xpos is not None}
    penn = penn_names(tags)
    tagset = "penn" if penn else tagsets.recognise(tags)
    whole = [(upos, xpos) for (upos, xpos), _ in learnt if upos is not None and xpos is not None]
    paired_upos, paired_xpos = {upos for upos, _ in whole}, {xpos for _, xpos in whole}
    totals: Counter[Label] = Counter()
    for (upos, xpos), count in learnt:
        # Half a tag pair makes a label only if no whole one has that half.
        if xpos is not None and (upos is not None or xpos not in paired_xpos):
            mapped = tagsets.to_universal(penn.get(xpos, xpos), tagset)
            totals[Label(xpos, upos or mapped)] += count
        elif xpos is None and upos is not None and upos not in paired_upos:
            totals[Label(upos, upos)] += count
    if not totals:
        column = f" in its {columns.upper()} column" if with_upos or with_xpos else ""
        raise DataError(f"{corpus.name} has no tags{column}")
    return LabelSet(columns, sorted(totals, key=lambda label: (-totals[label], label)))


def extended_label_set(labels: Sequence[Label], corpus: CorpusData, columns: str) -> LabelSet:
    """A trained model's labels, followed by those of the corpus that it lacks."""
    own = label_set_for(corpus, columns)
    tags, universal = {label.tag for label in labels}, {label.upos for label in labels}
    if own.columns == "both":
        counts = corpus.tag_pair_counts()
        if 2 * sum(counts[each] for each in counts if each.xpos in tags) < len(corpus.word_ids):
            # The corpus's XPOS is another tag set, so only UPOS can teach this model.
            own = label_set_for(corpus, "upos")
    if own.columns == "upos":
        new = [label for label in own.labels if label.upos not in universal]
    else:
        new = [label for label in own.labels if label.tag not in tags]
    return LabelSet(own.columns, [*labels, *new])


def tagged_by(model: Model, corpus: CorpusData) -> Iterator[Doc]:
    """The corpus's sentences, with the model's tags."""
    return Tagger(Engine([model])).tag_many(corpus.word_lists(), threads=1)


def words_f1(model: Model, corpus: CorpusData) -> float:
    """How well the model cuts the corpus's text into its words."""
    tagger, right, found = Tagger(Engine([model])), 0, 0
    for text, starts, ends, *_ in text_paragraphs(corpus):
        doc = tagger.tag(text)
        right += len({*zip(starts, ends, strict=True)} & {*zip(doc.starts, doc.ends, strict=True)})
        found += len(doc)
    return 2 * right / (found + len(corpus.word_ids))


def labels_in(docs: Iterable[Doc]) -> Iterator[tuple[str, str]]:
    """Each word's tag and Universal tag."""
    return chain.from_iterable(zip(doc.tags, doc.upos, strict=True) for doc in docs)


def _learnt_part(pair: TagPair, columns: str) -> TagPair:
    return TagPair(
        None if columns == "xpos" else pair.upos,
        None if columns == "upos" else pair.xpos,
    )
