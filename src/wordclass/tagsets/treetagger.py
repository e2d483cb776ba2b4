"""The English TreeTagger's tags, which are Penn's under other names."""

from __future__ import annotations

from collections.abc import Collection

from wordclass.tagsets import recognise

__all__ = ["penn_names"]

# VB is only "be" there: VH is "have", VD is "do" and VV is any other verb.
_VERBS = {f"V{verb}{end}": f"VB{end}" for verb in "HDV" for end in ("", *"DGNPZ")}
_NAMES = {"NP": "NNP", "NPS": "NNPS", "PP": "PRP", "PP$": "PRP$", "PPZ": "PRP$", "IN/that": "IN"}
_PENN = {**_VERBS, **_NAMES, "SENT": ".", "(": "-LRB-", ")": "-RRB-"}


def penn_names(tags: Collection[str]) -> dict[str, str]:
    """Penn's names for those that have another; nothing unless ``tags`` are TreeTagger's."""
    is_treetagger = "SENT" in tags and recognise(_PENN.get(tag, tag) for tag in tags) == "penn"
    return {tag: _PENN[tag] for tag in tags if tag in _PENN} if is_treetagger else {}
