"""Checks a fine-tuned model against its corpus, and says what it learnt."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence

from wordclass.corpus import CorpusData
from wordclass.errors import DataWarning
from wordclass.fields import FIELDS
from wordclass.interfaces import Label
from wordclass.model import Model
from wordclass.training.corrections import Corrections, agrees, guesses_of
from wordclass.training.labels import tagged_by

__all__ = ["summary_of"]

_MOST_LISTED, _OTHERS_LISTED = 30, 5
_REACHES = (
    "remembered only in the same phrase, as the word is frequent",
    "learnt for similar contexts, as the model knows the word",
    "learnt for other sentences too",
)


def summary_of(corrections: Corrections, tuned: Model, corpora: Sequence[CorpusData]) -> str:
    """``corpora`` are the first of those that were joined. It warns of what does not hold."""
    corpus, before = corrections.corpus, corrections.guesses
    end = corrections.end
    after, _, miscut = guesses_of(tuned, corpus)
    del after[end:]

    def change(token: int) -> str:
        word = corpus.vocabulary[corpus.word_ids[token]]
        return f"{word:.40}: {_name(before[token])} -> {_name(after[token])}"

    changes: list[Counter[str]] = [Counter() for _ in _REACHES]
    reaches = corrections.is_learnt * (2 - corrections.is_contextual)
    made = 0
    for (token, wanted), reach in zip(corrections.wanted.items(), reaches.tolist(), strict=True):
        if token >= end:
            continue
        made += 1
        if agrees(wanted, after[token]):
            changes[reach][change(token)] += 1
        else:
            warnings.warn(
                f"{_place(corpora, token)}: the correction of "
                f"{corpus.vocabulary[corpus.word_ids[token]]!r:.40} to {wanted.tag} does not hold, "
                f"because a later copy of its sentence corrects it to {_name(after[token])}",
                DataWarning,
                stacklevel=3,
            )
    others = Counter(
        change(i)
        for i, tags in enumerate(after)
        if tags != before[i] and i not in corrections.wanted
    )
    held = sum(counts.total() for counts in changes)
    lines = [f"corrections of tags: {made:,} in {end:,} words; holding: {held:,}"]
    if not made:
        lines = [
            f"corrections of tags: none, as {corrections.base.name} agrees on all {end:,} words"
        ]
    old = {label.tag for label in corrections.base.tagger.labels}
    new = dict.fromkeys(label.tag for label in tuned.tagger.labels if label.tag not in old)
    lines += [f"new tags: {' '.join(new)}"] if new else []
    for title, counts in zip(_REACHES[::-1], changes[::-1], strict=True):
        if counts:
            lines += [f"{title}: {counts.total():,}", *_listed(counts, _MOST_LISTED)]
    if tuned.folding is not None and (corrections.miscut or miscut):
        places = [_place(corpora, corpus.starts[i]) for i in miscut if corpus.starts[i] < end]
        lines += [
            f"sentences not cut as given: {len(corrections.miscut):,} before, {len(miscut):,} now"
        ]
        lines += _listed(Counter(places), _MOST_LISTED)
    for name in corpus.columns if tuned.card["settings"]["morphology"] == "auto" else ():
        lines += _values(name, corrections, tuned, corpora)
    lines += [f"other tags changed in the text trained on: {others.total():,}"]
    return "\n".join([*lines, *_listed(others, _OTHERS_LISTED)])


def _values(
    name: str, corrections: Corrections, tuned: Model, corpora: Sequence[CorpusData]
) -> Iterator[str]:
    """How many lemmas or features were corrected, and where any of those does not hold."""
    corpus, column = corrections.corpus, FIELDS[name].column
    values, ids = corpus.columns[name]
    before, after = (
        [value or "_" for doc in tagged_by(model, corpus) for value in getattr(doc, column)]
        for model in (corrections.base, tuned)
    )
    made = [i for i in range(corrections.end) if values[ids[i]] not in (None, "", before[i])]
    lost = [i for i in made if values[ids[i]] != after[i]]
    if made:
        yield f"corrections of {column}: {len(made):,}; holding: {len(made) - len(lost):,}"
        faults = (f"{_place(corpora, i)}: gives {after[i]}, not {values[ids[i]]}" for i in lost)
        yield from _listed(Counter(faults), _MOST_LISTED)


def _name(label: Label) -> str:
    return label.tag if label.tag == label.upos else f"{label.tag} ({label.upos})"


def _listed(changes: Counter[str], most: int) -> Iterator[str]:
    shown = changes.most_common(most)
    for change, count in shown:
        yield f"  {change}" + (f", {count:,} times" if count > 1 else "")
    if rest := changes.total() - sum(count for _, count in shown):
        yield f"  and {rest:,} more"


def _place(corpora: Sequence[CorpusData], token: int) -> str:
    for corpus in corpora:
        if token < len(corpus.word_ids):
            break
        token -= len(corpus.word_ids)
    return f"{corpus.name}, {corpus.place_of(token)}"
