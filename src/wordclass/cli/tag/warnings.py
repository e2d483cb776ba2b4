"""Warnings about input that can be tagged, but was probably not meant to be."""

from __future__ import annotations

import re
import warnings

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.doc import foreign_count
from wordclass.errors import DataWarning

if TYPE_CHECKING:
    from wordclass.doc import Doc

__all__ = ["ScriptTally", "Warnings"]

# Tagged text has one of these near its start, and a separator or a line end every few characters.
_NOT_PROSE = r"[\t/{#_]|\n\S+ +(?:\S+\r?\n|[A-Z]{2}\S* )"
_SAMPLE, _MOST_CHARACTERS_A_MARK = 20_000, 40
_MARKED_UP = re.compile(
    r"(?P<xml><\?xml )|(?P<html>(?i:<!doctype html|<html))|(?P<vtt>WEBVTT)|(?P<srt>1\s+\S+ --> )"
)
_FOREIGN_SHARE = 0.2
_ENOUGH_WORDS = 1000


def _may_be_tagged(text: str) -> bool:
    """Spares prose a test that costs more than tagging a small file."""
    sample = text[:_SAMPLE]
    marks = sum(map(sample.count, "\t/_\n")) - sample.count("\n\n") - sample.count("\n\r")
    is_marked = marks * _MOST_CHARACTERS_A_MARK >= len(sample) or sample.lstrip().startswith("{")
    return is_marked and re.search(_NOT_PROSE, text[:500]) is not None


class Warnings:
    """Gives each kind of warning once in a run, for the first input that earns it."""

    def __init__(self) -> None:
        self._given: dict[str, object] = {}

    def warn(self, kind: str, message: str) -> None:
        # One step, so that only one of several threads wins.
        if self._given.setdefault(kind, message) is message:
            warnings.warn(message, DataWarning, stacklevel=2)

    def check_untagged(self, name: str, text: str) -> None:
        if start := _MARKED_UP.match(text):
            self.warn(
                "markup",
                f"{name} seems to be {start.lastgroup}, but is read as plain text; "
                f"--from {start.lastgroup} (--markup for a column) tags only its prose",
            )
            return
        if "tagged" in self._given or not _may_be_tagged(text):
            return
        from wordclass.readers.recognise import looks_tagged

        if kind := looks_tagged(text):
            remedy = (
                f"; --from {kind} tags its words again" if kind in ("conllu", "vertical") else ""
            )
            self.warn(
                "tagged",
                f"{name} seems to be tagged already ({kind}), and its tags are read as words"
                f"{remedy}",
            )


class ScriptTally:
    """Counts the words of one input that are in a script which their model never saw."""

    def __init__(self, name: str, once: Warnings) -> None:
        self._name, self._once = name, once
        self._words = self._foreign = 0

    def add(self, doc: Doc) -> None:
        self._words += len(doc)
        self._foreign += foreign_count(doc)
        if self._words >= _ENOUGH_WORDS:
            self.judge()

    def judge(self) -> None:
        if self._foreign > _FOREIGN_SHARE * self._words:
            self._once.warn(
                "script",
                f"much of {self._name} is in another language than the model's: words in a script "
                "that it never saw are tagged X; `wordclass train` makes a model for any language",
            )
