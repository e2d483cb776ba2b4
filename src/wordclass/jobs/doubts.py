"""Warnings about input that can be tagged, but was probably not meant to be."""

from __future__ import annotations

import re
import warnings
from typing import TYPE_CHECKING

from wordclass.errors import DataWarning
from wordclass.formats.recognise import looks_tagged

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.tagger import Tagger

__all__ = ["Doubts", "LanguageTally"]

# Without one of these near its start, a text is spared a test that costs more than a small file.
_NOT_PROSE = re.compile(r"[\t/{#]|\n\S+ +\S+\r?\n")
_UTF8_MARK_AS_CP1252 = "ï»¿"
_FOREIGN_SHARE = 0.2
_ENOUGH_WORDS = 1000
_SAMPLED_WORDS = 100
_FEWEST_SAMPLED = 8
_UNKNOWN_SHARE = 0.35


class Doubts:
    """Gives each kind of warning once in a run, for the first input that earns it."""

    def __init__(self) -> None:
        self._given: dict[str, object] = {}

    def is_open(self, kind: str) -> bool:
        return kind not in self._given

    def warn(self, kind: str, message: str) -> None:
        # One step, so that only one of several threads wins.
        if self._given.setdefault(kind, message) is message:
            warnings.warn(message, DataWarning, stacklevel=2)

    def check_encoding(self, name: str, text: str) -> None:
        """Some wrong encodings decode without an error, to nonsense."""
        if text.count("\0", 0, 20) > 2:
            self.warn("UTF-16", f"{name} is full of NUL characters; try --encoding utf-16-le")
        elif text.startswith(_UTF8_MARK_AS_CP1252):
            self.warn("UTF-8", f"{name} is marked as UTF-8, so --encoding garbles it")

    def check_untagged(self, name: str, text: str) -> None:
        if (
            self.is_open("tagged")
            and _NOT_PROSE.search(text, 0, 500)
            and (kind := looks_tagged(text))
        ):
            remedy = "; --from conllu tags its words again" if kind == "conllu" else ""
            self.warn(
                "tagged",
                f"{name} seems to be tagged already ({kind}), and its tags are read as words"
                f"{remedy}",
            )


class LanguageTally:
    """Counts the words of one input that are foreign to their model."""

    def __init__(self, name: str, tagger: Tagger, doubts: Doubts) -> None:
        self._name, self._tagger, self._doubts = name, tagger, doubts
        self._words = self._foreign = self._sampled = self._unknown = 0

    def add(self, doc: Doc) -> None:
        if not self._doubts.is_open("language"):
            return
        if self._words < _SAMPLED_WORDS:
            self._sample(doc[: _SAMPLED_WORDS - self._words])
        self._words += len(doc)
        self._foreign += doc.foreign_count
        if self._words >= _ENOUGH_WORDS:
            self.judge()

    def judge(self) -> None:
        opening = f"much of {self._name} is in another language than the model's"
        remedy = "`wordclass train` makes a model for any language"
        if self._foreign > _FOREIGN_SHARE * self._words:
            cause = "words in a script that it never saw are tagged X"
            self._doubts.warn("language", f"{opening}: {cause}; {remedy}")
        elif self._sampled >= _FEWEST_SAMPLED and self._unknown > _UNKNOWN_SHARE * self._sampled:
            cause = "few of its first words are English"
            self._doubts.warn("language", f"{opening}: {cause}; {remedy}")

    def _sample(self, doc: Doc) -> None:
        """Only ``en`` has seen enough words for an unknown one to mean something."""
        if doc.model != "en" or not (model := self._tagger.decoder_input(doc[:1]).model).is_bundled:
            return
        words = [word for word in doc.words if word.isalpha() and word.islower()]
        self._sampled += len(words)
        self._unknown += sum(not model.method.lexicon.counts(word) for word in words)
