"""The trained models of features and of lemmas. They are immutable, and lend out analysers."""

from __future__ import annotations

from collections.abc import Sequence

from wordclass.errors import ModelError
from wordclass.morphology.analyser import ATTRIBUTES
from wordclass.morphology.analyser_model import AnalyserModel
from wordclass.morphology.feats import PARTS_WIDTH, FeatsAnalyser
from wordclass.morphology.lemmas import EDIT_WIDTH, FIXED_PARTS, MIXED, Lemmatiser
from wordclass.perceptron.ranker import Ranker
from wordclass.section import Section

__all__ = ["FeatsModel", "LemmaModel"]


class FeatsModel(AnalyserModel):
    """``bundles[0]`` is the empty one."""

    def __init__(self, section: Section) -> None:
        try:
            self.bundles: Sequence[str] = str(section.array("bundles", "B"), "utf-8").split("\n")
        except UnicodeError:
            raise ModelError("its bundles of features are damaged") from None
        if self.bundles[0] or len(set(self.bundles)) < len(self.bundles):
            raise ModelError("its bundles of features are damaged")
        super().__init__(section, len(self.bundles), 1)
        self._parts = section.array("parts", "H", PARTS_WIDTH * len(self.bundles))
        if max(self._parts[::PARTS_WIDTH]) >= PARTS_WIDTH or max(self._parts) >= self.part_count:
            raise ModelError("its bundles of features are damaged")
        self._own_templates = self._templates("templates", ATTRIBUTES)

    def new_analyser(self, ranker: Ranker | None = None) -> FeatsAnalyser:
        return FeatsAnalyser(
            self.lexicon, self._own_templates, ranker or self.ranker(), self._parts
        )


class LemmaModel(AnalyserModel):
    """Its first edit changes nothing. ``lemmas.pxd`` has the layout of one."""

    def __init__(self, section: Section) -> None:
        self.edits, self.letters = section.array("edits", "I"), section.array("letters", "I")
        count, rest = divmod(len(self.edits), EDIT_WIDTH)
        super().__init__(section, count, FIXED_PARTS)
        rows = zip(*[iter(self.edits)] * EDIT_WIDTH, strict=False)
        if (
            rest
            or count <= MIXED
            or any(self.edits[:6])
            or max(self.letters, default=0) > 0x10FFFF
            or any(
                sum(row[:5]) > len(self.letters) or row[5] > 9 or max(row[6:]) >= self.part_count
                for row in rows
            )
        ):
            raise ModelError("its edits of words are damaged")
        # In Turkish and its kin, the small form of I has no dot.
        self.small_i = "\u0131" if section.setting("dotless", bool) else "i"
        self._all_templates = tuple(
            self._templates(name, ATTRIBUTES) for name in ("templates", "context", "casing")
        )

    def new_analyser(self, ranker: Ranker | None = None) -> Lemmatiser:
        ranker = ranker or self.ranker()
        return Lemmatiser(
            self.lexicon, self._all_templates, ranker, self.edits, self.letters, self.small_i
        )
