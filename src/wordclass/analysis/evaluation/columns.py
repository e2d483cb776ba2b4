"""Which of a corpus's two columns of labels a model can be scored on, and what to say about it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from wordclass import tagsets
from wordclass.corpus import TagPair
from wordclass.interfaces import Label

__all__ = ["Columns", "match_columns"]

# Two sets of tags that are not known by name are one set if this much of either is in the other.
# A known set lends its names to others (UD Chinese-GSD has half of Penn's), so it needs more.
_OVERLAP_OF_UNKNOWN_SETS = 0.5
_OVERLAP_WITH_KNOWN_SET = 0.9


class Columns(NamedTuple):
    """The gold tags for each of a corpus's tag pairs. ``None`` cannot be scored."""

    tags: list[str | None]
    upos: list[str | None]
    tagset: str | None  # the model's
    mapped: bool  # the corpus has no Universal tags of its own
    mismatch: str = ""  # why the model's own tags cannot be scored


def match_columns(counts: Mapping[TagPair, int], labels: Sequence[Label]) -> Columns:
    """Match a corpus, given as each tag pair's number of words, with a model's labels."""
    corpus_tags: Counter[str] = Counter()
    for pair, count in counts.items():
        if pair.xpos is not None:
            corpus_tags[pair.xpos] += count
    corpus_set = tagsets.recognise(corpus_tags)
    model_tags = {label.tag for label in labels}
    model_set = tagsets.recognise(model_tags)

    mapped = all(pair.upos is None for pair in counts)
    upos = [_mapped(entry.xpos, corpus_set) if mapped else entry.upos for entry in counts]
    nothing: list[str | None] = [None] * len(counts)
    if all(label.upos == "X" for label in labels):
        upos = nothing

    if corpus_tags and _same_set(corpus_tags, corpus_set, model_tags, model_set):
        return Columns([entry.xpos for entry in counts], upos, model_set, mapped)
    universal = model_set == "universal" or all(label.tag == label.upos for label in labels)
    if universal and not mapped:
        return Columns(upos, upos, "universal", mapped)
    mismatch = (
        f"The model has {_name(model_set, model_tags)} and the corpus has "
        f"{_name(corpus_set, corpus_tags) if corpus_tags else 'Universal tags alone'}."
    )
    return Columns(nothing, upos, model_set, mapped, mismatch)


def _mapped(tag: str | None, tagset: str | None) -> str | None:
    entry = None if tag is None else tagsets.describe(tag, tagset)
    return None if entry is None else entry.upos


def _same_set(
    corpus: Mapping[str, int], corpus_set: str | None, model: set[str], model_set: str | None
) -> bool:
    if corpus_set and model_set:
        return corpus_set == model_set
    shared = model & corpus.keys()
    overlap = max(
        sum(map(corpus.__getitem__, shared)) / sum(corpus.values()), len(shared) / len(model)
    )
    known = corpus_set or model_set
    return overlap >= (_OVERLAP_WITH_KNOWN_SET if known else _OVERLAP_OF_UNKNOWN_SETS)


def _name(tagset: str | None, tags: Collection[str]) -> str:
    if tagset is not None:
        return f"the {tagsets.TITLES[tagset]} tag set"
    words = sorted(tags, key=lambda tag: (not tag.isalpha(), tag))
    return f"another tag set ({', '.join(words[:4])}{', …' if len(words) > 4 else ''})"
