"""Moves text from Arrow's buffers into a batch, and tokens back out, without the GIL."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.columns import NO_VALUE, Column
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.engine.batch import TEXT, Batch, Item
from cython.cimports.wordclass.writers.escaping import Style, write_escaped
from cython.cimports.wordclass.writers.rendering import Output

from wordclass.errors import DataError
from wordclass.fields import FIELDS

__all__ = ["ArrowBatch", "TokenLists"]

# Copying this many bytes whatever a word's length avoids a branch that is hard to predict.
_BLOCK = cython.declare(cython.Py_ssize_t, 16)
MOST_BYTES = 2**31 - 1  # of one array


@cython.final
@cython.cclass
class ArrowBatch:
    """A valid array of strings on its way through the engine. A null is an empty text."""

    strings: Any
    _batch: Batch
    _doc: Doc
    _is_marked_up: cython.bint
    _bytes: cython.p_uchar
    _size: cython.Py_ssize_t
    _places: Buffer  # where each character of the batch's text is in `_bytes`
    _is_large: cython.bint
    _validity: cython.p_uchar
    _first: cython.Py_ssize_t  # the first row's place in the array's buffers
    _values: list  # type: ignore[type-arg]
    _sizes: list  # type: ignore[type-arg]

    def __init__(self, strings: Any, is_large: bool) -> None:
        """The offsets of a large array have 64 bits."""
        self.strings, self._is_large = strings, is_large
        self._batch, self._places = Batch(), Buffer()

    def load(self) -> Any:
        """Decode the strings into the batch, and return it."""
        validity_buffer, offset_buffer, data_buffer = self.strings.buffers()
        self._first = self.strings.offset
        count: cython.Py_ssize_t = len(self.strings)
        offsets: cython.p_void = address_of(offset_buffer)
        if self.strings.null_count:
            self._validity = cython.cast(cython.p_uchar, address_of(validity_buffer))
        origin: cython.Py_ssize_t = self._offset(offsets, 0)
        self._bytes = cython.cast(cython.p_uchar, address_of(data_buffer or b"")) + origin
        self._size = self._offset(offsets, count) - origin
        row: cython.Py_ssize_t
        with cython.nogil:
            for row in range(count):
                end: cython.Py_ssize_t = self._offset(offsets, row + self._is_valid(row))
                self._load_row(self._offset(offsets, row) - origin, end - origin)
        return self._batch

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _offset(self, offsets: cython.p_void, row: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if self._is_large:
            return cython.cast(cython.p_longlong, offsets)[self._first + row]
        return cython.cast(cython.p_int, offsets)[self._first + row]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_valid(self, row: cython.Py_ssize_t) -> cython.int:
        row += self._first
        return 1 if self._validity == cython.NULL else self._validity[row >> 3] >> (row & 7) & 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _load_row(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        data: cython.p_uchar = self._bytes
        length: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(start, end):
            length += data[i] & 0xC0 != 0x80
        self._batch.make_room(length)
        # One place to spare after each row holds where it ends.
        self._places.reserve(4 * (self._batch.length + length + 1))
        text: cython.p_uint = self._batch.text + self._batch.length
        places: cython.p_uint = cython.cast(cython.p_uint, self._places.data) + self._batch.length
        if length == end - start:
            for i in range(length):
                text[i] = data[start + i]
            for i in range(length):
                places[i] = start + i
        else:
            for i in range(length):
                places[i] = start
                start += _decode(data + start, text + i)
        places[length], text[length] = end, ord("\n")
        self._batch.close_item(self._batch.length + length, TEXT)
        self._batch.length += 1
        return 0

    def tag_prose(
        self, read: Callable[[str, str], Any], names: Iterator[str], tag: Callable[[Any], Any]
    ) -> None:
        """Tag marked-up strings, and give their batch the tokens of their prose."""
        batch: Batch = self.load()
        prose: Batch = Batch()
        passages = []
        item: cython.pointer[Item]
        row: cython.Py_ssize_t
        i: cython.Py_ssize_t
        for row in range(batch.count):
            item = batch.items + row
            source = PyUnicode_FromKindAndData(4, batch.text + item.start, item.end - item.start)
            passages.append(read(source, next(names)))
            prose.add_text(passages[row].prose + "\n", TEXT)
        tag(prose)
        self._doc, self._is_marked_up = prose.whole_doc(), True
        batch.tokens, batch.labels = prose.tokens, prose.labels
        for row in range(batch.count):
            item = batch.items + row
            item.first, item.stop = prose.items[row].first, prose.items[row].stop
            tokens: cython.pointer[TokenSpan] = batch.tokens.items + item.first
            shift: cython.Py_ssize_t = prose.items[row].start
            starts, ends = passages[row].offsets(self._doc, item.first, item.stop, shift)
            new_starts: cython.p_uint = cython.cast(cython.p_uint, address_of(starts))
            new_ends: cython.p_uint = cython.cast(cython.p_uint, address_of(ends))
            for i in range(item.stop - item.first):
                tokens[i].start, tokens[i].end = (
                    item.start + new_starts[i],
                    item.start + new_ends[i],
                )

    def prepare(self, fields: Sequence[str]) -> None:
        """Work out the annotations, and how many bytes each field's strings may take."""
        self._values, self._sizes = [], []
        for name in fields:
            kind, values, size = FIELDS[name].kind, None, 0
            if kind == "label":
                values = _spelt_out(self._batch.labels.columns[name])
                size = self._label_bytes(values[1])
            elif kind == "word" or (name == "form" and self._is_as_written()):
                size = self._word_bytes()
            elif kind == "annotation":
                if self._doc is None:
                    self._doc = self._batch.whole_doc()
                values = self._doc._column(name)
                size = _most_bytes(values)
            if size >= MOST_BYTES:
                what = "tags" if kind == "label" else "annotations"
                raise DataError(f"the {what} of one string are over Arrow's limit of 2 GB")
            self._values.append(values)
            self._sizes.append(size)

    @cython.cfunc
    def _is_as_written(self) -> cython.bint:
        return not (self._is_marked_up or self._batch.spellings.length)

    @cython.cfunc
    def _word_bytes(self) -> cython.longlong:
        tokens: cython.pointer[TokenSpan] = self._batch.tokens.items
        places: cython.p_uint = cython.cast(cython.p_uint, self._places.data)
        total: cython.longlong = 0
        i: cython.Py_ssize_t
        for i in range(self._batch.tokens.count):
            total += places[tokens[i].end] - places[tokens[i].start]
        return total

    @cython.cfunc
    def _label_bytes(self, bounds: object) -> cython.longlong:
        tokens: cython.pointer[TokenSpan] = self._batch.tokens.items
        starts: cython.p_longlong = cython.cast(cython.p_longlong, address_of(bounds))
        total: cython.longlong = 0
        i: cython.Py_ssize_t
        for i in range(self._batch.tokens.count):
            total += starts[tokens[i].label + 1] - starts[tokens[i].label]
        return total


@cython.final
@cython.cclass
class _Array:
    """The buffers of an Arrow array that grows. Its ``items`` are numbers, or else offsets."""

    count: cython.Py_ssize_t
    validity: Output
    items: Output
    data: Output
    has_null: cython.bint

    def __init__(self, has_offsets: bool) -> None:
        self.validity, self.items, self.data = Output(), Output(), Output()
        memset(_grow(self.items, 4 * has_offsets), 0, 4)
        _grow(self.data, 0)  # Arrow takes no null pointer

    @cython.cfunc
    def extend(self, count: cython.Py_ssize_t) -> cython.p_int:
        """Add valid items, and return the first."""
        bits: cython.Py_ssize_t = (self.count + count) // 8 + 1 - self.validity.size
        memset(_grow(self.validity, bits), 0xFF, bits)
        self.count += count
        first: cython.p_int = cython.cast(cython.p_int, _grow(self.items, 4 * count))
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def set_null(self, i: cython.Py_ssize_t) -> cython.void:
        cython.cast(cython.p_uchar, self.validity.data)[i >> 3] &= ~(1 << (i & 7))
        self.has_null = True

    def buffers(self) -> list[object]:
        return [self.validity if self.has_null else None, self.items, self.data]


@cython.final
@cython.cclass
class TokenLists:
    """The result, to which batches are added in order. So it is never copied or held twice."""

    _fields: Sequence[str]
    _rows: _Array
    _arrays: list  # type: ignore[type-arg]
    token_count = cython.declare(cython.Py_ssize_t, visibility="readonly")

    def __init__(self, fields: Sequence[str]) -> None:
        self._fields, self._rows = fields, _Array(True)
        self._arrays = [_Array(FIELDS[name].kind != "number") for name in fields]

    @property
    def row_count(self) -> int:
        return self._rows.count

    def buffers(self) -> list[list[object]]:
        """Those of the lists, then those of each field."""
        counts = [2, *[2 if FIELDS[name].kind == "number" else 3 for name in self._fields]]
        arrays = [self._rows, *self._arrays]
        return [each.buffers()[:count] for each, count in zip(arrays, counts, strict=True)]

    def has_room_for(self, batch: ArrowBatch) -> bool:
        sizes = [batch._batch.tokens.count + self.token_count]
        for each, size in zip(self._arrays, batch._sizes, strict=True):
            sizes.append(cython.cast(_Array, each).data.size + size)
        return bool(max(sizes) < MOST_BYTES)

    def add(self, batch: ArrowBatch) -> None:
        ends: cython.p_int = self._rows.extend(batch._batch.count)
        row: cython.Py_ssize_t
        for row in range(batch._batch.count):
            ends[row] = self.token_count + batch._batch.items[row].stop
            if not batch._is_valid(row):
                self._rows.set_null(self._rows.count - batch._batch.count + row)
        self.token_count += batch._batch.tokens.count
        field: _Array
        for i, field in enumerate(self._arrays):
            name, values = self._fields[i], batch._values[i]
            items: cython.p_int = field.extend(batch._batch.tokens.count)
            if FIELDS[name].kind == "number":
                _numbers(batch._batch, name, items)
                continue
            _grow(field.data, batch._sizes[i])
            if values is None:
                _words(batch, items, cython.cast(cython.p_uchar, field.data.data))
            elif isinstance(values, Column):
                _strings(values, items, field)
            else:
                _labels(batch._batch, values, items, cython.cast(cython.p_uchar, field.data.data))
            field.data.size = items[batch._batch.tokens.count - 1]


@cython.cfunc
def _grow(output: Output, more: cython.Py_ssize_t) -> cython.p_uchar:
    """Return where the new bytes start. A block may be copied past their end."""
    output.size += more
    return cython.cast(cython.p_uchar, output.reserve(output.size + _BLOCK)) + (output.size - more)  # type: ignore[no-any-return]


@lru_cache(maxsize=8)
def _spelt_out(names: tuple[str, ...]) -> tuple[bytes, array[int]]:
    """The labels' names end to end, and where each starts."""
    encoded = [name.encode("utf-8", "replace") for name in names]
    return b"".join(encoded) + bytes(_BLOCK), array("q", accumulate(map(len, encoded), initial=0))


@cython.cfunc
def _most_bytes(column: Column) -> cython.longlong:
    characters: cython.longlong = 0
    i: cython.Py_ssize_t
    for i in range(column.count):
        characters += column.spans[i].end - column.spans[i].start
    return 4 * characters


@cython.cfunc
def _numbers(batch: Batch, name: str, out: cython.p_int) -> None:
    tokens: cython.pointer[TokenSpan] = batch.tokens.items
    is_offset: cython.bint = name != "confidence"
    is_start: cython.bint = name == "start"
    row: cython.Py_ssize_t
    i: cython.Py_ssize_t
    with cython.nogil:
        for row in range(batch.count):
            item: Item = batch.items[row]
            for i in range(item.first, item.stop):
                if is_offset:
                    out[i] = (tokens[i].start if is_start else tokens[i].end) - item.start
                else:
                    cython.cast(cython.p_float, out)[i] = tokens[i].confidence


@cython.cfunc
def _words(batch: ArrowBatch, ends: cython.p_int, out: cython.p_uchar) -> None:
    """Like the other strings, they go on from the offset before ``ends``."""
    tokens: cython.pointer[TokenSpan] = batch._batch.tokens.items
    places: cython.p_uint = cython.cast(cython.p_uint, batch._places.data)
    data: cython.p_uchar = batch._bytes
    length: cython.Py_ssize_t = batch._size
    written: cython.Py_ssize_t = ends[-1]
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(batch._batch.tokens.count):
            start: cython.Py_ssize_t = places[tokens[i].start]
            size: cython.Py_ssize_t = places[tokens[i].end] - start
            _copy(out + written, data + start, size, length - start)
            written += size
            ends[i] = written


@cython.cfunc
def _labels(batch: Batch, names: Any, ends: cython.p_int, out: cython.p_uchar) -> None:
    tokens: cython.pointer[TokenSpan] = batch.tokens.items
    data: cython.p_uchar = cython.cast(cython.p_uchar, address_of(names[0]))
    starts: cython.p_longlong = cython.cast(cython.p_longlong, address_of(names[1]))
    written: cython.Py_ssize_t = ends[-1]
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(batch.tokens.count):
            start: cython.Py_ssize_t = starts[tokens[i].label]
            size: cython.Py_ssize_t = starts[tokens[i].label + 1] - start
            _copy(out + written, data + start, size, _BLOCK)
            written += size
            ends[i] = written


@cython.cfunc
def _strings(column: Column, ends: cython.p_int, field: _Array) -> None:
    spans: cython.pointer[TokenSpan] = column.spans
    out: cython.p_uchar = cython.cast(cython.p_uchar, field.data.data)
    text = cython.address(column.characters)
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(column.count):
            if spans[i].flags & NO_VALUE:
                field.set_null(field.count - column.count + i)
            end: cython.p_uchar = write_escaped(
                out + ends[i - 1], text, spans[i].start, spans[i].end, Style.VERBATIM
            )
            ends[i] = end - out


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    out: cython.p_uchar, data: cython.p_uchar, size: cython.Py_ssize_t, readable: cython.Py_ssize_t
) -> cython.void:
    if size <= _BLOCK <= readable:
        memcpy(out, data, 16)
    else:
        memcpy(out, data, size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _decode(data: cython.p_uchar, code: cython.p_uint) -> cython.int:
    """Read one character of valid UTF-8, and return how many bytes it took."""
    lead: cython.uint = data[0]
    if lead < 0x80:
        code[0] = lead
        return 1
    if lead < 0xE0:
        code[0] = (lead & 0x1F) << 6 | data[1] & 63
        return 2
    if lead < 0xF0:
        code[0] = (lead & 0x0F) << 12 | (data[1] & 63) << 6 | data[2] & 63
        return 3
    code[0] = (lead & 7) << 18 | (data[1] & 63) << 12 | (data[2] & 63) << 6 | data[3] & 63
    return 4
