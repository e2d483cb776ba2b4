"""The Penn, PKU and Universal tag sets: what each tag means, and how it maps to other schemes."""

from __future__ import annotations

from collections.abc import Iterable

from wordclass._native.light_typing import NamedTuple
from wordclass.tagsets import penn, pku, universal

__all__ = ["TITLES", "Tag", "describe", "recognise", "tags_of", "to_universal", "to_wordnet"]

TITLES = {"penn": "Penn", "pku": "PKU", "universal": "Universal"}

_TABLES = {"penn": penn.TAGS, "pku": pku.TAGS, "universal": universal.TAGS}
_WORDNET = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}

# Corpora have a few slips and additions. Other tag sets borrow a far smaller share of names.
_LEAST_SHARE_KNOWN = 0.85
# Many tag sets are single letters, and PKU has nearly every letter. With this many tags, a PKU
# corpus also has punctuation or a longer name.
_MANY_LETTERS = 8


class Tag(NamedTuple):
    """One entry of a tag set."""

    name: str
    upos: str
    meaning: str
    examples: str

    @property
    def wordnet(self) -> str | None:
        return _WORDNET.get(self.upos)


def recognise(tags: Iterable[str]) -> str | None:
    """The tag set that ``tags`` come from: "penn", "pku", "universal", or ``None`` for any other.

    >>> recognise(["DT", "NN", "VBZ"]), recognise(["Det", "Noun", "Verb"])
    ('penn', None)
    """
    names = set(tags)
    for tagset in ("universal", "penn", "pku"):
        known = names & _TABLES[tagset].keys()
        if not any(map(str.isalpha, known)) or len(known) < _LEAST_SHARE_KNOWN * len(names):
            continue
        if tagset != "pku" or _looks_like_pku(known):
            return tagset
    return None


def _looks_like_pku(names: set[str]) -> bool:
    if any(name == "w" or len(name) > 1 for name in names):
        return True
    return len(names) < _MANY_LETTERS and bool(names & {"n", "v"})


def describe(tag: str, tagset: str | None) -> Tag | None:
    """What ``tag`` means in ``tagset``, if both are known."""
    entry = _TABLES.get(tagset or "", {}).get(tag)
    return None if entry is None else Tag(tag, *entry)


def tags_of(tagset: str) -> list[Tag]:
    """Every tag of a known tag set."""
    return [Tag(name, *entry) for name, entry in _TABLES[tagset].items()]


def to_universal(tag: str, tagset: str | None) -> str:
    """The Universal tag that ``tag`` most often stands for; ``X`` for an unknown tag.

    >>> to_universal("VBD", "penn"), to_universal("ns", "pku")
    ('VERB', 'PROPN')
    """
    entry = describe(tag, tagset)
    return "X" if entry is None else entry.upos


def to_wordnet(tag: str, tagset: str | None = "universal") -> str | None:
    """WordNet's part of speech ("n", "v", "a" or "r"); ``None`` for a class that WordNet lacks.

    >>> to_wordnet("JJR", "penn"), to_wordnet("ADP")
    ('a', None)
    """
    return _WORDNET.get(to_universal(tag, tagset))
