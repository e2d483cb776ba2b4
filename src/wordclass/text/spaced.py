"""Raw text to tokens and sentences, for languages that put spaces between words."""

import cython
from cython.cimports.wordclass.core.records import SENTENCE_END, Records, Splitter, append_record
from cython.cimports.wordclass.text.chunks import Chunker
from cython.cimports.wordclass.text.rules import Rules
from cython.cimports.wordclass.text.sentences import SentenceFinder
from cython.cimports.wordclass.text.shapes import NUMBERING_DOT, Piece

from wordclass.core.section import Section
from wordclass.text.sentence_model import LearntFinder, read_weights


class SpacedText:
    """A model's way of cutting text. The section's ``rules`` are "english" or "generic"."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self._rules = Rules(section)
        self._weights = read_weights(section) if section.arrays else None

    def new_splitter(self) -> Splitter:
        if self._weights is None:
            return SpacedSplitter(self._rules, SentenceFinder(self._rules))
        return SpacedSplitter(self._rules, LearntFinder(self._rules, self._weights))


@cython.final
@cython.cclass
class SpacedSplitter(Splitter):  # type: ignore[misc]
    _chunker: Chunker
    _sentences: SentenceFinder

    def __init__(self, rules: Rules, sentences: SentenceFinder) -> None:
        self._chunker, self._sentences = Chunker(rules), sentences

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def split(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, tokens: Records
    ) -> cython.int:
        self._chunker.cut(text, start, end)
        pieces: cython.pointer[Piece] = self._chunker.pieces
        count: cython.Py_ssize_t = self._chunker.count
        if count == 0:
            return 0
        self._sentences.mark(text, pieces, count)
        tokens.make_room(count)
        i: cython.Py_ssize_t
        for i in range(count):
            if pieces[i].shape < NUMBERING_DOT:
                append_record(tokens, pieces[i].start, pieces[i].end)
            else:
                tokens.items[tokens.count - 1].end = pieces[i].end
            tokens.items[tokens.count - 1].flags = SENTENCE_END * pieces[i].ends_sentence
        return 0
