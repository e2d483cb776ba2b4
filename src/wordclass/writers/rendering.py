"""The kernel that fills a format's templates from a ``Doc``'s columns, without the GIL.

A template is a list of steps. Each step copies a piece of text, which is made beforehand for every
label, and then fills one slot.
"""

import unicodedata
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

import cython
from cython.cimports.cpython.buffer import PyBuffer_FillInfo
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.wordclass._native.line_ends import lines_in
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass._native.tokens import (
    PARAGRAPH_END,
    SENTENCE_END,
    TokenSpan,
    multiword_length,
)
from cython.cimports.wordclass.columns import NO_VALUE, Column
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.writers.escaping import (
    LONGEST_COPIED,
    MOST_BYTES,
    Encoded,
    Style,
    copy_usual,
    encode,
    fits_form,
    is_composed,
    is_usual,
    write_escaped,
)
from cython.cimports.wordclass.writers.rendering import Slot, Strings
from cython.cimports.wordclass.writers.spreadsheet import may_be_truth_value

from wordclass._native.light_typing import Any
from wordclass.writers.escaping import STYLES, exact_form_attribute

SLOTS = {
    "number": Slot.NUMBER, "start": Slot.START, "end": Slot.END, "confidence": Slot.CONFIDENCE,
    "file": Slot.FILE, "sentence": Slot.SENTENCE, "newpar": Slot.NEWPAR,
    "sentence_text": Slot.SENTENCE_TEXT, "misc": Slot.MISC, "range": Slot.RANGE,
    "other_form": Slot.OTHER_FORM,
}  # fmt: skip

# Pieces are copied this many bytes at a time, which is quicker than copying just enough.
_STRIDE = cython.declare(cython.int, 16)
_MOST_FIELD_BYTES = cython.declare(cython.int, 160)  # of a number, an attribute or a short word
_PIECE_TOKENS = cython.declare(cython.Py_ssize_t, 1 << 17)
# Getting the GIL back from a busy thread takes longer than writing this many tokens.
_WORTH_RELEASING = cython.declare(cython.Py_ssize_t, 1000)
_LONGEST_ENCODED = cython.declare(cython.Py_ssize_t, 1 << 20)  # characters


class Output(Buffer):  # type: ignore[misc]
    """Lends what has been written to a ``memoryview``, which saves copying it."""

    size: cython.Py_ssize_t

    def __getbuffer__(self, view: cython.pointer[Py_buffer], flags: cython.int) -> None:  # type: ignore[name-defined]  # noqa: F821
        PyBuffer_FillInfo(view, self, self.data, self.size, True, flags)


@cython.final
@cython.cclass
class Template:
    """``pieces`` has, for each label, the text before each of ``slots`` and after the last."""

    steps: cython.Py_ssize_t
    room: cython.Py_ssize_t  # enough for the pieces and the short slots
    slots: cython.p_uchar
    text: cython.p_uchar
    bounds: cython.p_longlong
    arrays: object

    def __init__(
        self, slots: Sequence[str], columns: Sequence[str], pieces: Sequence[Sequence[bytes]]
    ) -> None:
        flat = [piece for row in pieces for piece in row]
        bounds = array("q", accumulate(map(len, flat), initial=0))
        known = SLOTS | {name: Slot.FIRST_COLUMN + i for i, name in enumerate(columns)}
        codes = bytes([*[known[slot] for slot in slots], Slot.NOTHING])
        self.arrays = arrays = codes, b"".join(flat) + bytes(_STRIDE), bounds
        self.slots = cython.cast(cython.p_uchar, address_of(arrays[0]))
        self.text = cython.cast(cython.p_uchar, address_of(arrays[1]))
        self.bounds = cython.cast(cython.p_longlong, address_of(bounds))
        self.steps = len(codes)
        self.room = self.steps * (max(map(len, flat), default=0) + _MOST_FIELD_BYTES) + _STRIDE


@cython.final
@cython.cclass
class Rendering:
    """The writing of one ``Doc``."""

    doc: Doc
    tokens: cython.pointer[TokenSpan]
    count: cython.Py_ssize_t
    source: str
    text: Characters
    origin: cython.Py_ssize_t
    written: cython.pointer[Strings]
    forms: cython.pointer[Strings]
    token_end: cython.Py_ssize_t  # the word after the latest multiword token
    is_first_block: cython.bint
    is_normalised: cython.bint
    columns: list  # type: ignore[type-arg]
    strings: cython.pointer[Strings]  # the same, for use without the GIL
    strings_count: cython.Py_ssize_t
    strings_memory: Buffer
    encoded_memory: list  # type: ignore[type-arg]
    file: bytes
    file_bytes: cython.p_uchar
    file_size: cython.Py_ssize_t
    offset: cython.longlong
    sentence: cython.longlong
    first: cython.Py_ssize_t  # the token that starts the sentence
    done: cython.Py_ssize_t  # how many tokens are written; one more once the text's end is
    by_line: cython.bint
    opening: Template  # for a sentence
    inner: Template  # for each of its words but the last
    last: Template
    empty_line: Template
    memory: Output
    out: cython.p_uchar  # the end of what has been written

    def __init__(
        self,
        doc: Doc,
        templates: Sequence[Template],
        columns: Sequence[tuple[Column, str, bool]],
        fields: Sequence[tuple[str, str, bool]],
        style: str,
    ) -> None:
        """The templates read ``columns``, and then ``fields`` of the ``Doc``.

        Each has its style, and whether it is an annotation. ``style`` is for the other slots.
        """
        self.doc, self.tokens, self.count = doc, doc._tokens, doc._count
        self.source, self.origin = doc.text, doc.start
        self.text = characters_of(self.source)
        self.opening, self.inner, self.last, self.empty_line = templates
        self.columns, self.strings_memory, self.encoded_memory = [], Buffer(), []
        size: cython.size_t = (len(columns) + len(fields) + 2) * cython.sizeof(Strings)
        self.strings = cython.cast(cython.pointer[Strings], self.strings_memory.reserve(size))
        own = [(doc._column(name), own_style, flag) for name, own_style, flag in fields]
        for column, own_style, is_annotation in (*columns, *own):
            self._add(column, STYLES[own_style], is_annotation, own_style != "verbatim")
        # Only CoNLL-U writes enough of these to pay for encoding them.
        self.written = self._add(doc._column("written"), STYLES[style], False, style == "form")
        self.forms = self._add(doc._column("form"), STYLES[style], False, style == "form")

    @cython.cfunc
    def _add(
        self, column: Column, style: cython.int, is_annotation: cython.bint, encodes: cython.bint
    ) -> cython.pointer[Strings]:
        if column.count != self.count:
            raise ValueError(f"the column has {column.count} words, but the Doc {self.count}")
        new: cython.pointer[Strings] = self.strings + self.strings_count
        none: Encoded = Encoded(cython.NULL, cython.NULL)
        new[0] = Strings(
            column.characters, column.origin, column.spans, style, is_annotation, none, 0
        )
        self.columns.append(column)
        self.strings_count += 1
        for i in range(self.strings_count - 1 if encodes else 0):
            if (
                cython.cast(Column, self.columns[i]).text is column.text
                and self.strings[i].style == style
            ):
                new.encoded = self.strings[i].encoded
                return new
        length: cython.Py_ssize_t = len(column.text)
        # A slice's column may have the text of the whole.
        if encodes and length <= min(32 * self.count, _LONGEST_ENCODED):
            memory: Buffer = Buffer()
            self.encoded_memory.append(memory)
            places = cython.cast(cython.p_uint, memory.reserve(7 * length + 4 + LONGEST_COPIED))
            new.encoded = Encoded(cython.cast(cython.p_uchar, places + length + 1), places)
            new.unencoded = length + 1
        return new

    def place_in(self, file: bytes, offset: int, sentence: int, by_line: bool) -> None:
        self.file, self.file_size = file + bytes(_STRIDE), len(file)
        self.file_bytes = cython.cast(cython.p_uchar, address_of(self.file))
        self.offset, self.sentence, self.by_line = offset, sentence, by_line
        self.is_first_block = sentence == 1

    def needs_nfc(self) -> bool:
        """Whether any column is outside the normal form that CoNLL-U asks for."""
        texts = {id(column.text): column.text for column in self.columns}
        self.is_normalised = all(map(_is_normalised, texts.values()))
        return not self.is_normalised

    def next_piece(self) -> memoryview | None:
        """The output for some more tokens, or ``None`` when there are no more."""
        if self.done > self.count:
            return None
        stop: cython.Py_ssize_t = min(self.done + _PIECE_TOKENS, self.count)
        length: cython.Py_ssize_t = len(self.source)
        self.memory, self.out = Output(), cython.NULL
        if self.count < _WORTH_RELEASING:
            self._write(stop, length)
        else:
            with cython.nogil:
                self._write(stop, length)
        self.done = stop + (stop == self.count)
        self.memory.size = self.out - cython.cast(cython.p_uchar, self.memory.data)
        return memoryview(self.memory)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _write(self, stop: cython.Py_ssize_t, length: cython.Py_ssize_t) -> cython.int:
        i: cython.Py_ssize_t
        for i in range(self.strings_count if self.done == 0 else 0):
            each: cython.pointer[Strings] = self.strings + i
            if each.unencoded:
                encode(
                    cython.address(each.characters),
                    each.unencoded - 1,
                    each.style,
                    each.encoded,
                )
        # Pages that are never touched cost nothing, and growing by steps would.
        self._make_room((stop - self.done) * (64 + self.file_size))
        for i in range(self.done, stop):
            if i == self.first:
                if self.by_line:
                    self._empty_lines(i, self.tokens[i].start - self.origin)
                self._fill(self.opening, self.tokens + i, i)
            if self.tokens[i].flags & SENTENCE_END:
                self._fill(self.last, self.tokens + i, i)
                self.first = i + 1
                self.sentence += 1
            else:
                self._fill(self.inner, self.tokens + i, i)
        if self.by_line and stop == self.count:
            self._empty_lines(stop, length)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _empty_lines(self, i: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Answer the empty lines before token ``i``, in the white space up to ``end``."""
        text: cython.pointer[Characters] = cython.address(self.text)
        start: cython.Py_ssize_t = self.tokens[i - 1].end - self.origin if i else 0
        lines: cython.Py_ssize_t = lines_in(text, start, end) - (i > 0)
        if i == self.count and end > start and code_at(text, end - 1) not in (ord("\n"), ord("\r")):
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
        self, template: Template, token: cython.pointer[TokenSpan], i: cython.Py_ssize_t
    ) -> cython.int:
        room: cython.Py_ssize_t = template.room + self.file_size
        self._make_room(room)
        out: cython.p_uchar = self.out
        bounds: cython.p_longlong = template.bounds + token.label * template.steps
        # Copies, or the compiler must suppose that each byte written may have changed them.
        text: cython.p_uchar = template.text
        slots: cython.p_uchar = template.slots
        step: cython.Py_ssize_t
        for step in range(template.steps):
            slot: cython.int = slots[step]
            out = _piece(out, text + bounds[step], bounds[step + 1] - bounds[step])
            if slot >= Slot.FIRST_COLUMN:
                strings: cython.pointer[Strings] = self.strings + (slot - Slot.FIRST_COLUMN)
                start: cython.Py_ssize_t = strings.spans[i].start - strings.origin
                end: cython.Py_ssize_t = strings.spans[i].end - strings.origin
                if end - start > LONGEST_COPIED:
                    self.out = out
                    self._make_room(room + MOST_BYTES * (end - start))
                    out = self.out
                if not strings.is_annotation:
                    out = _word(out, strings, start, end)
                elif strings.style != Style.JSON:
                    out[0] = ord("_")
                    out = _word(out, strings, start, end) if start < end else out + 1
                elif strings.spans[i].flags & NO_VALUE:
                    out = _copy(out, cython.cast(cython.p_char, b"null"), 4)
                else:
                    out[0] = ord('"')
                    out = _word(out + 1, strings, start, end) + 1
                    out[-1] = ord('"')
            elif slot == Slot.START:
                out = write_number(out, self.offset + token.start)
            elif slot == Slot.END:
                out = write_number(out, self.offset + token.end)
            elif slot == Slot.CONFIDENCE:
                out = _probability(out, token.confidence)
            elif slot == Slot.NUMBER:
                out = write_number(out, i - self.first + 1)
            elif slot == Slot.SENTENCE:
                out = write_number(out, self.sentence)
            elif slot == Slot.FILE:
                out = _piece(out, self.file_bytes, self.file_size)
            elif slot == Slot.NOTHING:
                break
            else:
                self.out = out
                if slot == Slot.MISC:
                    self._misc(i)
                elif slot == Slot.RANGE:
                    self._range(i)
                elif slot == Slot.OTHER_FORM:
                    self._other_form(i)
                elif slot == Slot.NEWPAR:
                    self._newpar(i)
                else:
                    self._sentence_text(i)
                self._make_room(room)
                out = self.out
        self.out = out
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _newpar(self, i: cython.Py_ssize_t) -> cython.int:
        if i == 0 and self.is_first_block:
            self._literal(b"# newdoc id = ")
            self._make_room(self.file_size + _STRIDE)
            self.out = _piece(self.out, self.file_bytes, self.file_size)
            self._literal(b"\n")
        # A block's first sentence follows a block that ended as this one does.
        if self.tokens[(i or self.count) - 1].flags & PARAGRAPH_END:
            self._literal(b"# newpar\n")
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _sentence_text(self, i: cython.Py_ssize_t) -> cython.int:
        while True:
            last: cython.Py_ssize_t = (
                i + multiword_length(self.written.spans + i, self.count - i) - 1
            )
            self._words(self.written, i, last)
            if self.tokens[last].flags & SENTENCE_END:
                return 0
            self.out[0] = ord(" ")
            self.out += not self._is_joined(last)
            i = last + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _range(self, i: cython.Py_ssize_t) -> cython.int:
        last: cython.Py_ssize_t = i + multiword_length(self.written.spans + i, self.count - i) - 1
        if last > i >= self.token_end:
            self.token_end = last + 1
            self._make_room(2 * _MOST_FIELD_BYTES)
            self.out = write_number(self.out, i - self.first + 1)
            self.out[0] = ord("-")
            self.out = write_number(self.out + 1, last - self.first + 1)
            self._literal(b"\t")
            self._words(self.written, i, last)
            self._literal(b"\t_\t_\t_\t_\t_\t_\t_\t")
            if self._is_joined(last):
                self._literal(b"SpaceAfter=No\n")
            else:
                self._literal(b"_\n")
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _other_form(self, i: cython.Py_ssize_t) -> cython.int:
        form: TokenSpan = self.forms.spans[i]
        size: cython.Py_ssize_t = form.end - form.start
        differs: cython.bint = size != self.tokens[i].end - self.tokens[i].start
        place: cython.Py_ssize_t
        for place in range(0 if differs or self.forms.spans == self.tokens else size):
            own = code_at(cython.address(self.text), self.tokens[i].start - self.origin + place)
            start: cython.Py_ssize_t = form.start - self.forms.origin
            differs |= own != code_at(cython.address(self.forms.characters), start + place)
        if differs:
            self._literal(b',"form":"')
            self._words(self.forms, i, i)
            self._literal(b'"')
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _misc(self, i: cython.Py_ssize_t) -> cython.int:
        start: cython.Py_ssize_t = self.forms.spans[i].start - self.forms.origin
        end: cython.Py_ssize_t = self.forms.spans[i].end - self.forms.origin
        is_joined: cython.bint = i >= self.token_end and self._is_joined(i)
        is_plain: cython.bint = is_usual(cython.address(self.forms.encoded), start, end)
        is_exact: cython.bint = is_plain or fits_form(
            cython.address(self.forms.characters), start, end
        )
        if not (is_plain or (is_exact and self.is_normalised)):
            with cython.gil:
                is_exact = self._is_exact_form(start, end, is_exact, is_joined)
        # Whether a space follows is hard to predict, so this has no branch.
        self._make_room(_MOST_FIELD_BYTES)
        memcpy(self.out, cython.cast(cython.p_char, b"_SpaceAfter=No") + is_joined, 13)
        self.out += 13 * is_joined + is_exact * (1 - is_joined)
        return 0

    @cython.cfunc
    def _is_exact_form(
        self,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        fits: cython.bint,
        is_joined: cython.bint,
    ) -> cython.bint:
        """If not, write the attribute. With these objects, ``_misc`` would always take the GIL."""
        form = self.columns[-1].text[start:end]
        if fits and unicodedata.is_normalized("NFC", form):
            return True
        data: bytes = (exact_form_attribute(form) + "|" * is_joined).encode()
        self._literal(data)
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _words(
        self, column: cython.pointer[Strings], first: cython.Py_ssize_t, last: cython.Py_ssize_t
    ) -> cython.int:
        """Leaves room for one more byte."""
        start: cython.Py_ssize_t = column.spans[first].start - column.origin
        end: cython.Py_ssize_t = column.spans[last].end - column.origin
        self._make_room(MOST_BYTES * (end - start) + _MOST_FIELD_BYTES)
        self.out = _word(self.out, column, start, end)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _literal(self, text: cython.p_const_char) -> cython.int:
        self._make_room(strlen(text))
        self.out = _copy(self.out, cython.cast(cython.p_char, text), strlen(text))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_joined(self, i: cython.Py_ssize_t) -> cython.bint:
        if i + 1 == self.count or self.tokens[i].flags & PARAGRAPH_END:
            return False
        spans: cython.pointer[TokenSpan] = self.written.spans
        return cython.cast(cython.bint, spans[i].end == spans[i + 1].start)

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
    memcpy(out, data, 16)
    done: cython.Py_ssize_t = _STRIDE
    while done < size:
        memcpy(out + done, data + done, 16)
        done += _STRIDE
    return out + size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _word(
    out: cython.p_uchar,
    strings: cython.pointer[Strings],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.p_uchar:
    """There must be room for ``MOST_BYTES`` a character, and for a usual word."""
    after: cython.p_uchar
    if is_usual(cython.address(strings.encoded), start, end):
        after = copy_usual(out, cython.address(strings.encoded), start, end)
        if not may_be_truth_value(out):
            return after
    after = write_escaped(out, cython.address(strings.characters), start, end, strings.style)
    return after


def _is_normalised(text: str) -> bool:
    """Whether it is in NFC. Only its doubtful characters, and those before them, need testing."""
    characters: Characters = characters_of(text)
    memory: Buffer = Buffer()
    doubtful = cython.cast(cython.p_uint, memory.reserve(4 * len(text)))
    count: cython.Py_ssize_t = 0
    stop: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(len(text) if characters.width > 1 else 0):
        code: cython.uint = code_at(cython.address(characters), i)
        if code >= 0x300 and not is_composed(code):
            if i > stop:
                doubtful[count] = code_at(cython.address(characters), i - 1)
                count += 1
            doubtful[count], count, stop = code, count + 1, i + 1
    return unicodedata.is_normalized("NFC", PyUnicode_FromKindAndData(4, doubtful, count))


# Four bytes for each number below a thousand, so that one move copies its three digits.
_TRIPLES = cython.declare(cython.uchar[4000])  # type: ignore[misc, valid-type]


@cython.cfunc
def _fill_triples() -> None:
    n: cython.int
    for n in range(1000):
        _TRIPLES[4 * n] = ord("0") + n // 100
        _TRIPLES[4 * n + 1] = ord("0") + n // 10 % 10
        _TRIPLES[4 * n + 2] = ord("0") + n % 10


_fill_triples()


def write_number(out: cython.p_uchar, value: cython.ulonglong) -> cython.p_uchar:
    """Return the end of the digits. Up to three bytes past it are overwritten."""
    if value < 1000:
        return _leading(out, value)
    if value < 1000000:
        return _triple(_leading(out, value // 1000), value % 1000)
    return _triple(_triple(write_number(out, value // 1000000), value // 1000 % 1000), value % 1000)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leading(out: cython.p_uchar, value: cython.uint) -> cython.p_uchar:
    zeros: cython.int = (value < 100) + (value < 10)
    memcpy(out, _TRIPLES + 4 * value + zeros, 4)
    return out + (3 - zeros)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _probability(out: cython.p_uchar, value: cython.double) -> cython.p_uchar:
    """To four decimal places."""
    scaled: cython.uint = cython.cast(cython.uint, min(value, 1.0) * 1e4 + 0.5) if value > 0 else 0
    out[0] = ord("0") + scaled // 10000
    out[1] = ord(".")
    out[2] = ord("0") + scaled // 1000 % 10
    return _triple(out + 3, scaled % 1000)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _triple(out: cython.p_uchar, value: cython.uint) -> cython.p_uchar:
    memcpy(out, _TRIPLES + 4 * value, 4)
    return out + 3


def labels_of(doc: Doc) -> tuple[tuple[str, str, str], ...]:
    return cython.cast(tuple, doc._labels.rows)


def pieces_of_each(
    docs: Iterable[Doc | None],
    templates_of: Callable[[Any], Sequence[Template]],
    fields: Sequence[tuple[str, str, bool]],
    style: str,
) -> list[Any]:
    """With no Python code for each ``Doc``. Those of a long one are made as they are asked for."""
    results: list[Any] = []
    labels = templates = None
    doc: Doc
    for doc in docs:
        if doc is None:
            results.append(None)
            continue
        if doc._labels is not labels:
            labels, templates = doc._labels, templates_of(doc._labels.rows)
        rendering: Rendering = Rendering(doc, templates, (), fields, style)  # type: ignore[arg-type]
        if doc._count > _PIECE_TOKENS:
            results.append(iter(rendering.next_piece, None))
        else:
            results.append([bytes(rendering.next_piece() or b"")])
    return results
