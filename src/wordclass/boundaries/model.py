"""The trained models of gaps and of multiword tokens, and the tokenizer that applies them."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from math import prod

import cython
from cython.cimports.wordclass._native.spellings import Spellings
from cython.cimports.wordclass._native.tokens import TokenBuffer
from cython.cimports.wordclass.boundaries.gaps import GapDecider
from cython.cimports.wordclass.boundaries.multiwords import Splitter
from cython.cimports.wordclass.interfaces import Tokenizer

from wordclass.boundaries import gaps, multiwords
from wordclass.boundaries.rows import ATTRIBUTES, VALUE_COUNT
from wordclass.boundaries.templates import GAP_TEMPLATES, SPLIT_TEMPLATES
from wordclass.errors import ModelError
from wordclass.morphology.analyser_model import AnalyserModel
from wordclass.perceptron.ranker import Ranker
from wordclass.section import Section

__all__ = ["Boundaries", "GapModel", "MultiwordModel"]

_EDGE_WIDTH = 8


class GapModel(AnalyserModel):
    def __init__(self, section: Section) -> None:
        super().__init__(section, VALUE_COUNT, 3)
        self._open = bytes(section.array("open", "B", prod(gaps.CLASSES)))
        self._cuts_tokens = section.setting("cuts_tokens", bool)
        self._all_templates = tuple(
            [self._templates(name, ATTRIBUTES, gaps.OFFSETS) for name in GAP_TEMPLATES]
        )

    def new_analyser(self, ranker: Ranker | None = None) -> GapDecider:
        ranker = ranker or self.ranker()
        return GapDecider(self.lexicon, self._all_templates, ranker, self._open, self._cuts_tokens)


class MultiwordModel(AnalyserModel):
    """Its ``edges`` are whether each is a front, what it cuts and adds, and if it is closed."""

    def __init__(self, section: Section) -> None:
        self._edges, self._letters = array("I", [0] * _EDGE_WIDTH), array("I")
        parts: dict[object, int] = dict.fromkeys(range(multiwords.FIXED_PARTS), 0)
        try:
            for number, (is_front, cut, added, is_closed) in enumerate(
                section.setting("edges", list)
            ):
                stem, *words = added.split("\t")[:: -1 if is_front else 1]
                ends = (
                    [(is_front, "inner", words[0]), (is_front, "outer", words[-1])] if words else []
                )
                names = [("edge", number), *ends]
                numbers = [parts.setdefault(name, len(parts)) for name in names]
                self._edges.extend(
                    [len(cut), len(self._letters), len(added), len(stem), bool(is_closed)]
                )
                self._edges.extend([*numbers, 0, 0][:3])
                self._letters.extend(map(ord, added))
        except (ValueError, TypeError, AttributeError):
            raise ModelError("its splits of tokens are damaged") from None
        super().__init__(
            Section({"parts": len(parts), **section.settings}, section.arrays),
            VALUE_COUNT,
            len(parts),
        )
        self._splits = section.array("splits", "I")
        if max(section.array("splits", "H"), default=0) >= len(self._edges) // _EDGE_WIDTH:
            raise ModelError("its splits of tokens are damaged")
        self._own_templates = tuple(
            [self._templates(name, ATTRIBUTES, multiwords.OFFSETS) for name in SPLIT_TEMPLATES]
        )

    def new_analyser(self, ranker: Ranker | None = None) -> Splitter:
        arrays = self._edges, self._letters, self._splits
        return Splitter(self.lexicon, self._own_templates, ranker or self.ranker(), *arrays)


class Boundaries:
    """What a corpus taught beyond the rough cut: a section ``gaps``, ``multiwords``, or both."""

    def __init__(self, sections: Mapping[str, Section]) -> None:
        self.sections = dict(sections)
        self._gaps = GapModel(sections["gaps"]) if "gaps" in sections else None
        self._splits = MultiwordModel(sections["multiwords"]) if "multiwords" in sections else None
        for model in filter(None, [self._gaps, self._splits]):
            model.ranker()  # to find any damage now

    def around(self, rough: Tokenizer) -> Tokenizer:
        analysers = [model and model.new_analyser() for model in (self._gaps, self._splits)]
        return _LearntTokenizer(rough, *analysers)


@cython.final
@cython.cclass
class _LearntTokenizer(Tokenizer):  # type: ignore[misc]
    _rough: Tokenizer
    _gaps: GapDecider
    _splitter: Splitter

    def __init__(
        self, rough: Tokenizer, gaps: GapDecider | None, splitter: Splitter | None
    ) -> None:
        self._rough, self._gaps, self._splitter = rough, gaps, splitter

    def consult(self, usage: object) -> None:
        self._rough.consult(usage)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def split(
        self,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tokens: TokenBuffer,
    ) -> cython.int:
        first: cython.Py_ssize_t = tokens.count
        self._rough.split(text, start, end, tokens)
        if self._gaps is not None and tokens.count > first:
            self._gaps.revise(text, tokens, first)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(
        self,
        text: cython.p_uint,
        tokens: TokenBuffer,
        first: cython.Py_ssize_t,
        spellings: Spellings,
    ) -> cython.int:
        if self._splitter is not None:
            self._splitter.expand(text, tokens, first, spellings)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gap_scores(self) -> cython.p_int:
        return cython.cast(cython.p_int, self._rough.gap_scores())
