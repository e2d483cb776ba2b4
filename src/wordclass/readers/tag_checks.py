"""Signs that a corpus's tags are not what its maker meant."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Collection, Sequence

from wordclass import tagsets
from wordclass.corpus import TagPair
from wordclass.errors import DataError, DataWarning
from wordclass.tagsets.universal import TAGS as UNIVERSAL

__all__ = ["check_tags", "refuse_swapped_columns"]

_MOST_SHOWN = 5
_TAG_SET_SIZES = range(3, 100)
_SHORTEST_POSITIONAL_TAG = 5
_FEWEST_LEMMAS = 3


def check_tags(
    name: str, words: Collection[str], tag_pairs: Sequence[TagPair], places: Sequence[str]
) -> None:
    """``places`` says where each tag pair first occurs."""
    tags = {each.tag for each in tag_pairs if each.tag}
    refuse_swapped_columns(name, words, tags)
    _refuse_lemmas(name, words, tags)
    spellings: dict[str, dict[str, str]] = {}
    strangers: dict[str, str] = {}
    is_positional = _are_positional({xpos for _, xpos in tag_pairs if xpos})
    for (upos, xpos), place in zip(tag_pairs, places, strict=True):
        if xpos and not is_positional:
            spellings.setdefault(xpos.casefold(), {}).setdefault(xpos, f"{xpos!r} ({place})")
        if upos and upos not in UNIVERSAL:
            strangers.setdefault(upos, f"{upos!r:.40} ({place})")
    _warn(
        f"{name} has tags that differ only in letter case, and they count as different tags "
        "unless a base model has just one of them",
        [" and ".join(found.values()) for found in spellings.values() if len(found) > 1],
    )
    _warn(f"{name} has UPOS values that are not Universal tags", list(strangers.values()))


def _are_positional(tags: Collection[str]) -> bool:
    """Such tags, like Czech "VB-S---3P-AA---", have one length and use both cases on purpose."""
    return any(
        length >= _SHORTEST_POSITIONAL_TAG and count > 0.9 * len(tags)
        for length, count in Counter(map(len, tags)).most_common(1)
    )


def refuse_swapped_columns(name: str, words: Collection[str], tags: Collection[str]) -> None:
    # PKU's tags are left out: they are single letters, as the words of a small example may be.
    looks_swapped = (
        len(words) in _TAG_SET_SIZES
        and tagsets.recognise(words) in ("penn", "universal")
        and tagsets.recognise(tags) is None
    )
    if looks_swapped:
        raise DataError(f"{name}: the words look like tags; put each word before its tag")


def _refuse_lemmas(name: str, words: Collection[str], tags: Collection[str]) -> None:
    """Tags like "noun" are words too, but each of those has many words, and a lemma has few."""
    alike = sum(len(tag) > 2 and tag.islower() and tag in words for tag in tags)
    if alike >= _FEWEST_LEMMAS and 2 * len(tags) > len(words):
        raise DataError(f"{name}: the tags look like lemmas; a corpus needs each word's tag")


def _warn(message: str, findings: Sequence[str]) -> None:
    if findings:
        shown = "; ".join(findings[:_MOST_SHOWN])
        more = f"; and {len(findings) - _MOST_SHOWN} more" * (len(findings) > _MOST_SHOWN)
        warnings.warn(f"{message}: {shown}{more}", DataWarning, stacklevel=5)
