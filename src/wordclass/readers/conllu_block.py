"""Finds the words in CoNLL-U: for reading a corpus, and for changing a file's tags alone."""

import re
from itertools import pairwise

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at, cut_words
from cython.cimports.wordclass._native.tokens import (
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.doc import Doc, new_doc
from cython.cimports.wordclass.readers.conllu_fields import (
    COLUMNS,
    FORM,
    ID,
    MISC,
    UPOS,
    XPOS,
    Fields,
    first_mark,
    number_in,
    split_line,
)
from cython.cimports.wordclass.writers.escaping import VERBATIM, spell

from wordclass.errors import DataError
from wordclass.files import count_lines
from wordclass.writers.escapes import EXACT_FORM, exact_form
from wordclass.writers.labels import conllu_tags
from wordclass.writers.rendering import labels_of

_RANGE = re.compile(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_NEW_PARAGRAPH = re.compile(r"#\s*new(par|doc)\b")


@cython.final
@cython.cclass
class ConlluBlock:
    """Whole sentences of a file, from its character ``offset`` and its line ``first_line``.

    They are parsed when first needed, so that each thread can parse its own.
    """

    text = cython.declare(str, visibility="readonly")
    offset = cython.declare(cython.Py_ssize_t, visibility="readonly")
    # Multiword tokens: first word, the word after the last, FORM and MISC.
    multiwords = cython.declare(list, visibility="readonly")
    # The first word of each paragraph that a comment announces.
    paragraphs = cython.declare(list, visibility="readonly")
    name: str
    first_line: cython.Py_ssize_t
    characters: Characters
    # For each word, the spans of four of its fields. The FORMs mark the sentences' ends.
    forms: TokenBuffer
    upos: TokenBuffer
    xpos: TokenBuffer
    misc: TokenBuffer
    place: cython.Py_ssize_t  # the last word's ID
    range_end: cython.Py_ssize_t
    range_start: cython.Py_ssize_t  # where the last range's line is
    is_parsed: cython.bint

    def __init__(self, text: str, name: str, first_line: int = 1, offset: int = 0) -> None:
        self.text, self.name, self.first_line, self.offset = text, name, first_line, offset
        self.characters = characters_of(text)

    def words(self) -> list[str]:
        self._parse()
        words: list[str] = self._column(self.forms)
        if EXACT_FORM in self.text:
            for i, misc in enumerate(self._column(self.misc)):
                if EXACT_FORM in misc:
                    words[i] = exact_form(misc, words[i])
        return words

    def sentence_ends(self) -> list[int]:
        """For each sentence, how many words the block has by its end."""
        self._parse()
        return [i + 1 for i in range(self.forms.count) if self.forms.items[i].flags]

    def sentences(self) -> list[list[str]]:
        words = self.words()
        return [words[start:end] for start, end in pairwise([0, *self.sentence_ends()])]

    def columns(self) -> tuple[list[str], list[str], list[str]]:
        """The words' UPOS, XPOS and MISC."""
        self._parse()
        return self._column(self.upos), self._column(self.xpos), self._column(self.misc)

    def line_of(self, word: cython.Py_ssize_t) -> int:
        self._parse()
        if not 0 <= word < self.forms.count:
            raise IndexError(word)
        return self._line_at(self.forms.items[word].start)

    def locate(self, doc: Doc) -> Doc:
        """``doc``, which is ``sentences()`` tagged, with the offsets of the FORMs in the block."""
        self._check_length(doc)
        located: Doc = new_doc(self.text, doc.labels, doc.records, doc.count, 0)
        for i in range(doc.count):
            located.records[i].start = self.forms.items[i].start
            located.records[i].end = self.forms.items[i].end
        return located

    def retag(self, doc: Doc) -> bytes:
        """The block as UTF-8, with the two tags from ``doc``, which is ``sentences()`` tagged."""
        self._check_length(doc)
        tags: bytes
        tags, bounds_array, longest = conllu_tags(labels_of(doc))
        names = cython.cast(cython.p_char, tags)
        bounds = cython.cast(cython.p_longlong, address_of(bounds_array))
        length: cython.Py_ssize_t = len(self.text)
        memory: Buffer = Buffer()
        first = cython.cast(cython.p_uchar, memory.reserve(4 * length + 2 * longest * doc.count))
        out: cython.p_uchar = first
        text: cython.pointer[Characters] = cython.address(self.characters)
        done: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(2 * doc.count):
                old: cython.pointer[TokenSpan] = (
                    self.xpos.items if i & 1 else self.upos.items
                ) + i // 2
                new: cython.p_longlong = bounds + 2 * doc.records[i // 2].label + (i & 1)
                out = spell(out, text, done, old.start, VERBATIM)
                memcpy(out, names + new[0], new[1] - new[0])
                out, done = out + (new[1] - new[0]), old.end
            out = spell(out, text, done, length, VERBATIM)
        return cython.cast(
            bytes, PyBytes_FromStringAndSize(cython.cast(cython.p_char, first), out - first)
        )

    @cython.cfunc
    def _check_length(self, doc: Doc) -> None:
        self._parse()
        if doc.count != self.forms.count:
            raise ValueError(f"the block has {self.forms.count} words, but the Doc {doc.count}")

    @cython.cfunc
    def _column(self, spans: TokenBuffer) -> list:  # type: ignore[type-arg]
        return cython.cast(list, cut_words(self.text, 0, spans.items, spans.count))

    @cython.cfunc
    def _parse(self) -> None:
        if self.is_parsed:
            return
        self.forms, self.upos, self.xpos, self.misc = (
            TokenBuffer(),
            TokenBuffer(),
            TokenBuffer(),
            TokenBuffer(),
        )
        self.multiwords, self.paragraphs, self.place, self.range_end = [], [], 0, 0
        text: cython.pointer[Characters] = cython.address(self.characters)
        length: cython.Py_ssize_t = len(self.text)
        start: cython.Py_ssize_t = 0
        fields = cython.declare(Fields)
        memset(cython.address(fields), 0, cython.sizeof(Fields))
        with cython.nogil:
            while start < length:
                end: cython.Py_ssize_t = split_line(text, start, length, cython.address(fields))
                if fields.count:
                    self._row(cython.address(fields), end)
                start = end + 1
            self._end_sentence()
        self.is_parsed = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _row(self, fields: cython.pointer[Fields], end: cython.Py_ssize_t) -> cython.int:
        text: cython.pointer[Characters] = cython.address(self.characters)
        start: cython.Py_ssize_t = fields.starts[ID]
        if code_at(text, start) == ord("#"):
            if first_mark(text, start + 1, end) == ord("n"):
                with cython.gil:
                    if _NEW_PARAGRAPH.match(self.text, start, end):
                        self.paragraphs.append(self.forms.count)
            return 0
        place: cython.Py_ssize_t = number_in(text, start, fields.ends[ID])
        if fields.count != COLUMNS or (place != 1 and place != self.place + 1):
            with cython.gil:
                self._other_row(fields, end)
            return 0
        if place == 1 and self.place:
            self._end_sentence()
        if first_mark(text, fields.starts[FORM], fields.ends[FORM]) == 0:
            with cython.gil:
                raise self._error(start, "the word's FORM is empty")
        self.place = place
        _add(self.forms, fields, FORM)
        _add(self.upos, fields, UPOS)
        _add(self.xpos, fields, XPOS)
        _add(self.misc, fields, MISC)
        return 0

    @cython.cfunc
    def _other_row(self, fields: cython.pointer[Fields], end: cython.Py_ssize_t) -> None:
        """A range, an empty node, the columns' names, or a fault."""
        start: cython.Py_ssize_t = fields.starts[ID]
        if fields.count != COLUMNS:
            raise self._error(
                start,
                f"expected CoNLL-U's 10 fields with tabs between them, but found {fields.count}: "
                f"{self.text[start:end]!r:.80}",
            )
        name = self.text[start : fields.ends[ID]]
        if _EMPTY_NODE.fullmatch(name) or (name.lower() == "id" and not self.forms.count):
            return
        span = _RANGE.fullmatch(name)
        if not span or int(span[1]) not in (1, self.place + 1) or int(span[2]) < int(span[1]):
            expected = f"1 or {self.place + 1}" if self.place else "1"
            raise self._error(start, f"expected the word ID {expected}, but found {name!r:.40}")
        if span[1] == "1":
            self._end_sentence()
        if self.range_end > self.forms.count:
            raise self._error(start, f"the range {name} overlaps the one before it")
        self.range_start = start
        self.range_end = self.forms.count + int(span[2]) - self.place
        form = self.text[fields.starts[FORM] : fields.ends[FORM]]
        misc = self.text[fields.starts[MISC] : fields.ends[MISC]]
        self.multiwords.append((self.forms.count, self.range_end, form, misc))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _end_sentence(self) -> cython.int:
        if self.range_end > self.forms.count:
            with cython.gil:
                raise self._error(self.range_start, "the range runs past the end of its sentence")
        if self.forms.count:
            self.forms.items[self.forms.count - 1].flags = SENTENCE_END
        self.place = 0
        return 0

    @cython.cfunc
    def _line_at(self, offset: cython.Py_ssize_t) -> int:
        return self.first_line + count_lines(self.text[:offset])

    @cython.cfunc
    def _error(self, offset: cython.Py_ssize_t, cause: str) -> DataError:
        return DataError(f"{self.name}, line {self._line_at(offset)}: {cause}")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def _add(spans: TokenBuffer, fields: cython.pointer[Fields], column: cython.int) -> cython.int:
    if spans.count & 1023 == 0:
        spans.make_room(1024)
    append_token(spans, fields.starts[column], fields.ends[column])
    return 0
