"""The learnt segmenter for scripts that are written without spaces: Chinese, Japanese, Thai."""

from __future__ import annotations

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.perceptron.gaps import GapWeights
from wordclass.section import Section
from wordclass.segmenter.decoder import Segmenter
from wordclass.segmenter.features import ATTRIBUTES, EARLY, LATE
from wordclass.segmenter.word_flags import is_word

if TYPE_CHECKING:
    from wordclass.evidence import GapEvidence

__all__ = ["SegmenterModel"]


class SegmenterModel:
    """A trained segmenter. It is immutable, and all the text that it is given is folded."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self._clear_lead = section.integer("doubt", 0, 100_000)
        self._joins_faces = bool(section.settings.get("emoticons"))
        self._early = GapWeights(section, "gaps", EARLY, ATTRIBUTES)
        self._late = GapWeights(section, "gaps", LATE, ATTRIBUTES)
        self.word_table = self._early.table  # for `CharacterRows.mark_words`

    def new_tokenizer(self) -> Segmenter:
        return Segmenter(self._early, self._late, self._clear_lead, self._joins_faces)

    def knows(self, word: str) -> bool:
        """Whether a word of two to four characters is in one of the segmenter's word lists."""
        return is_word(self.word_table, word)

    def explain(self, text: str) -> list[GapEvidence]:
        """Why each gap between two characters is or is not a boundary."""
        from wordclass.segmenter.explanation import explain_gaps

        return explain_gaps(self.new_tokenizer().inspect(text))
