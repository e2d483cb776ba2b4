"""The kernel that fills a format's templates from a ``Doc``'s records, without the GIL.

A template is a list of steps. Each step copies a piece of text, which is made beforehand for every
label, and then writes one field.
"""

import unicodedata
from array import array
from collections.abc import Sequence
from itertools import accumulate

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass._native.tokens import PARAGRAPH_END, SENTENCE_END, TokenSpan
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.writers.escaping import FORM, MOST_BYTES, fits_form, spell
from cython.cimports.wordclass.writers.numerals import (
    Thousands,
    write_number,
    write_probability,
    write_rising,
)
from cython.cimports.wordclass.writers.rendering import (
    CONFIDENCE,
    END,
    FILE,
    MISC,
    NEWPAR,
    NOTHING,
    NUMBER,
    SENTENCE,
    START,
    TEXT,
    WORD,
)

from wordclass.writers.escapes import exact_form_attribute
from wordclass.writers.escaping import STYLES
from wordclass.writers.labels import Labels

FIELDS = {
    "word": WORD, "number": NUMBER, "start": START, "end": END, "confidence": CONFIDENCE,
    "file": FILE, "sentence": SENTENCE, "newpar": NEWPAR, "text": TEXT, "misc": MISC,
}  # fmt: skip

# Pieces are copied this many bytes at a time, which is quicker than copying just enough.
_STRIDE = cython.declare(cython.int, 16)
_MOST_FIELD_BYTES = cython.declare(cython.int, 24)  # of a number or a fixed attribute
_PIECE_TOKENS = cython.declare(cython.Py_ssize_t, 1 << 17)


@cython.final
@cython.cclass
class Template:
    """``pieces`` has, for each label, the text before each of ``fields`` and after the last."""

    steps: cython.Py_ssize_t
    room: cython.Py_ssize_t  # enough for the pieces and the short fields
    fields: cython.p_uchar
    text: cython.p_uchar
    bounds: cython.p_longlong
    arrays: object

    def __init__(self, fields: Sequence[str], pieces: Sequence[Sequence[bytes]]) -> None:
        flat = [piece for row in pieces for piece in row]
        bounds = array("q", accumulate(map(len, flat), initial=0))
        codes = bytes([*[FIELDS[field] for field in fields], NOTHING])
        self.arrays = arrays = codes, b"".join(flat) + bytes(_STRIDE), bounds
        self.fields = cython.cast(cython.p_uchar, address_of(arrays[0]))
        self.text = cython.cast(cython.p_uchar, address_of(arrays[1]))
        self.bounds = cython.cast(cython.p_longlong, address_of(bounds))
        self.steps = len(codes)
        self.room = self.steps * (max(map(len, flat), default=0) + _MOST_FIELD_BYTES) + _STRIDE


@cython.final
@cython.cclass
class Rendering:
    """The writing of one ``Doc``."""

    doc: Doc
    records: cython.pointer[TokenSpan]
    count: cython.Py_ssize_t
    source: str
    text: Characters
    origin: cython.Py_ssize_t
    style: cython.int
    is_normalised: cython.bint
    file: bytes
    file_bytes: cython.p_uchar
    file_size: cython.Py_ssize_t
    offset: cython.longlong
    sentence: cython.longlong
    offsets: Thousands
    sentences: Thousands
    first: cython.Py_ssize_t  # the token that starts the sentence
    done: cython.Py_ssize_t  # how many tokens are written; one more once the text's end is
    by_line: cython.bint
    opening: Template  # for a sentence
    inner: Template  # for each of its words but the last
    last: Template
    empty_line: Template
    memory: Buffer
    out: cython.p_uchar  # the end of what has been written

    def __init__(
        self,
        doc: Doc,
        style: str,
        templates: Sequence[Template],
        file: bytes,
        offset: int,
        sentence: int,
        by_line: bool,
    ) -> None:
        self.doc, self.records, self.count = doc, doc.records, doc.count
        self.source, self.origin = doc.text, doc.start
        self.text = characters_of(self.source)
        self.opening, self.inner, self.last, self.empty_line = templates
        self.style, self.offset, self.sentence = STYLES[style], offset, sentence
        self.is_normalised = self.style != FORM or unicodedata.is_normalized("NFC", self.source)
        self.file, self.file_size = file + bytes(_STRIDE), len(file)
        self.file_bytes = cython.cast(cython.p_uchar, address_of(self.file))
        self.by_line, self.memory = by_line, Buffer()

    def next_piece(self) -> bytes:
        """The output for some more tokens, which is empty when there are no more."""
        if self.done > self.count:
            return b""
        stop: cython.Py_ssize_t = min(self.done + _PIECE_TOKENS, self.count)
        length: cython.Py_ssize_t = len(self.source)
        i: cython.Py_ssize_t
        with cython.nogil:
            self.out = cython.cast(cython.p_uchar, self.memory.data)
            # Pages that are never touched cost nothing, and growing by steps would.
            self._make_room((stop - self.done) * (64 + self.file_size))
            for i in range(self.done, stop):
                if i == self.first:
                    if self.by_line:
                        self._empty_lines(i, self.records[i].start - self.origin)
                    self._fill(self.opening, self.records + i, i)
                if self.records[i].flags & SENTENCE_END:
                    self._fill(self.last, self.records + i, i)
                    self.first = i + 1
                    self.sentence += 1
                else:
                    self._fill(self.inner, self.records + i, i)
            if self.by_line and stop == self.count:
                self._empty_lines(stop, length)
        self.done = stop + (stop == self.count)
        first = cython.cast(cython.p_char, self.memory.data)
        data: bytes = PyBytes_FromStringAndSize(first, cython.cast(cython.p_char, self.out) - first)
        return data if self.is_normalised else unicodedata.normalize("NFC", data.decode()).encode()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _empty_lines(self, i: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Answer the empty lines before token ``i``, in the white space up to ``end``."""
        text: cython.pointer[Characters] = cython.address(self.text)
        start: cython.Py_ssize_t = self.records[i - 1].end - self.origin if i else 0
        lines: cython.Py_ssize_t = -1 if i else 0
        returns: cython.Py_ssize_t = 0  # an LF shares its line end with up to two CRs before it
        code: cython.uint = 0
        place: cython.Py_ssize_t
        for place in range(start, end):
            code = code_at(text, place)
            if code == ord("\r"):
                lines, returns = lines + 1, returns + 1
            else:
                if code == ord("\n"):
                    lines += 1 - min(returns, 2)
                returns = 0
        if i == self.count and end > start and code not in (ord("\n"), ord("\r")):
            lines += 1
        nothing: TokenSpan = TokenSpan(0, 0, 0, 0, 0)
        while lines > 0:
            lines -= 1
            self._fill(self.empty_line, cython.address(nothing), i)
            self.sentence += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _fill(
        self, template: Template, record: cython.pointer[TokenSpan], i: cython.Py_ssize_t
    ) -> cython.int:
        start: cython.Py_ssize_t = record.start - self.origin
        end: cython.Py_ssize_t = record.end - self.origin
        room: cython.Py_ssize_t = template.room + self.file_size + MOST_BYTES * (end - start)
        self._make_room(room)
        out: cython.p_uchar = self.out
        bounds: cython.p_longlong = template.bounds + record.label * template.steps
        step: cython.Py_ssize_t
        for step in range(template.steps):
            out = _piece(out, template.text + bounds[step], bounds[step + 1] - bounds[step])
            field: cython.int = template.fields[step]
            if field == WORD:
                out = spell(out, cython.address(self.text), start, end, self.style)
            elif field == START:
                out = write_rising(out, self.offset + record.start, cython.address(self.offsets))
            elif field == END:
                out = write_rising(out, self.offset + record.end, cython.address(self.offsets))
            elif field == CONFIDENCE:
                out = write_probability(out, record.confidence)
            elif field == NUMBER:
                out = write_number(out, i - self.first + 1)
            elif field == SENTENCE:
                out = write_rising(out, self.sentence, cython.address(self.sentences))
            elif field == FILE:
                out = _piece(out, self.file_bytes, self.file_size)
            elif field == NEWPAR:
                # A block's first sentence follows a block that ended as this one does.
                if self.records[(i or self.count) - 1].flags & PARAGRAPH_END:
                    out = _copy(out, cython.cast(cython.p_char, b"# newpar\n"), 9)
            elif field in (TEXT, MISC):
                self.out = out
                if field == TEXT:
                    self._sentence_text(i)
                else:
                    self._misc(i, start, end)
                self._make_room(room)
                out = self.out
        self.out = out
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _sentence_text(self, i: cython.Py_ssize_t) -> cython.int:
        while True:
            start: cython.Py_ssize_t = self.records[i].start - self.origin
            end: cython.Py_ssize_t = self.records[i].end - self.origin
            self._make_room(MOST_BYTES * (end - start) + 1)
            self.out = spell(self.out, cython.address(self.text), start, end, FORM)
            if self.records[i].flags & SENTENCE_END:
                return 0
            self.out[0] = 0x20
            self.out += not self._is_joined(i)
            i += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _misc(
        self, i: cython.Py_ssize_t, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        is_joined: cython.bint = self._is_joined(i)
        is_exact: cython.bint = fits_form(cython.address(self.text), start, end)
        if not (is_exact and self.is_normalised):
            with cython.gil:
                is_exact = is_exact and unicodedata.is_normalized("NFC", self.source[start:end])
                if not is_exact:
                    self._append(exact_form_attribute(self.source[start:end]) + "|" * is_joined)
        self._make_room(_MOST_FIELD_BYTES)
        if is_joined:
            self.out = _copy(self.out, cython.cast(cython.p_char, b"SpaceAfter=No"), 13)
        elif is_exact:
            self.out = _copy(self.out, cython.cast(cython.p_char, b"_"), 1)
        return 0

    @cython.cfunc
    def _append(self, text: str) -> None:
        data: bytes = text.encode()
        self._make_room(len(data))
        self.out = _copy(self.out, cython.cast(cython.p_char, data), len(data))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_joined(self, i: cython.Py_ssize_t) -> cython.bint:
        if i + 1 == self.count or self.records[i].flags & PARAGRAPH_END:
            return False
        return cython.cast(cython.bint, self.records[i].end == self.records[i + 1].start)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _make_room(self, more: cython.Py_ssize_t) -> cython.int:
        size: cython.size_t = self.out - cython.cast(cython.p_uchar, self.memory.data)
        if size + more >= self.memory.capacity:
            self.out = cython.cast(cython.p_uchar, self.memory.reserve(size + more)) + size
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(out: cython.p_uchar, data: cython.p_char, size: cython.Py_ssize_t) -> cython.p_uchar:
    memcpy(out, data, size)
    return out + size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _piece(out: cython.p_uchar, data: cython.p_uchar, size: cython.Py_ssize_t) -> cython.p_uchar:
    done: cython.Py_ssize_t = 0
    while done < size:
        memcpy(out + done, data + done, 16)
        done += _STRIDE
    return out + size


def labels_of(doc: Doc) -> Labels:
    return doc.labels.tags, doc.labels.upos, doc.labels.models
