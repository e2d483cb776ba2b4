"""Slips of the hand in a corrected corpus, which fine-tuning would learn as new tags."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from wordclass import tagsets
from wordclass.corpus import CorpusData, TagPair
from wordclass.errors import DataError, DataWarning
from wordclass.interfaces import Label
from wordclass.model import Model
from wordclass.training.corpus_edits import with_tags
from wordclass.training.corrections import Corrections

__all__ = ["check_pairs", "without_slips"]

_MEANT = 3  # uses of an odd tag or pair show that it is no slip
_ALIKE = 0.8


def without_slips(corpus: CorpusData, base: Model) -> CorpusData:
    """Read what can mean only one thing, such as ``nn``, and refuse what is in the wrong column."""
    labels = [*base.tagger.labels, *(base.refiner.labels if base.refiner else ())]
    tags = {label.tag for label in labels}
    universal = {label.upos for label in labels} | {
        tag.upos for tag in tagsets.tags_of("universal")
    }
    counts = corpus.tag_pair_counts()
    uses: Counter[str | None] = Counter()
    for (upos, xpos), count in counts.items():
        uses.update(dict.fromkeys([upos, xpos], count))
    if 2 * sum(counts[each] for each in counts if each.xpos in {None, *tags}) < len(
        corpus.word_ids
    ):
        tags = set()  # the corpus has another tag set

    def place(pair: TagPair) -> str:
        token = corpus.tag_ids.index(corpus.tag_pairs.index(pair))
        return f"{corpus.name}, {corpus.place_of(token)}"

    def is_odd(name: str, known: Collection[str]) -> bool:
        return name not in known and (corpus.is_output or uses[name] < _MEANT)

    def meant(pair: TagPair) -> TagPair:
        upos, tag = _respelt(pair.upos, universal), _respelt(pair.xpos, tags)
        if tags and tag and is_odd(tag, tags) and tag[1:] and tag.upper() in universal:
            if tag.upper() == upos:
                return TagPair(upos, None)
            raise DataError(
                f"{place(pair)}: {tag!r} is a Universal tag; put it in the upos column, or give "
                f"one of the tags of {base.name}. A new tag needs another name"
            )
        if upos and is_odd(upos, universal):
            if _respelt(upos, tags) == tag and tag in tags:
                return TagPair(None, tag)
            if upos != tag:
                close = get_close_matches(upos.upper(), universal, 1)
                hint = f"did you mean {close[0]}?" if close else "a new tag goes in the tag column"
                hint = "put it in the tag column" if _respelt(upos, tags) in tags else hint
                raise DataError(f"{place(pair)}: {upos!r:.40} is not a Universal tag; {hint}")
        is_new = tag and tag not in tags and not tagsets.describe(tag, base.tagset)
        if (
            is_new
            and uses[tag] < _MEANT
            and (close := get_close_matches(tag or "", tags, 1, _ALIKE))
        ):
            message = f"{place(pair)}: {tag!r:.40} is learnt as a new tag; did you mean {close[0]}?"
            warnings.warn(message, DataWarning, stacklevel=2)
        return TagPair(upos, tag)

    return with_tags(
        corpus, [meant(each) if counts.get(each) else each for each in corpus.tag_pairs]
    )


def check_pairs(corrections: Corrections, corpora: Sequence[CorpusData]) -> None:
    """Refuse a row of a table whose two columns were both edited, and contradict each other."""
    base, first = corrections.base, 0
    known, uses = set(base.tagger.labels), Counter(corrections.wanted.values())
    tags, universal = {label.tag for label in known}, {label.upos for label in known}
    # A refiner chooses Universal tags apart from the tags, so any pair may be meant.
    for corpus in corpora if base.refiner is None else ():
        for token in range(len(corpus.word_ids) if corpus.is_output else 0):
            upos, tag = pair = corrections.wanted.get(first + token, TagPair(None, None))
            if tag not in tags or upos not in universal or Label(tag, upos) in known:
                continue
            if tag != corrections.guesses[first + token].tag and uses[pair] < _MEANT:
                raise DataError(
                    f"{corpus.name}, {corpus.place_of(token)}: {base.name} never has {tag} with "
                    f"{upos}; empty the wrong one, or if the pair is meant, give it {_MEANT} rows"
                )
        first += len(corpus.word_ids)


def _respelt(name: str | None, known: Collection[str]) -> str | None:
    """The one known name that differs only in letter case or spaces, if there is one."""
    if name is None or name in known:
        return name
    alike = [each for each in known if each.lower() == name.strip().lower()]
    return alike[0] if len(alike) == 1 else name
