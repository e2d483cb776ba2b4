"""Moves text from Arrow's buffers into a batch, and tokens back out, without the GIL."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.columns import NO_VALUE, Column
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.engine.batch import TEXT, Batch, Item
from cython.cimports.wordclass.writers.escaping import Style, write_escaped

from wordclass.errors import DataError
from wordclass.fields import FIELDS

__all__ = ["ArrowBatch"]

# Copying this many bytes whatever a word's length avoids a branch that is hard to predict.
_BLOCK = cython.declare(cython.Py_ssize_t, 16)
_MOST_BYTES = cython.declare(cython.Py_ssize_t, 2**31 - 1)  # of one array


@cython.final
@cython.cclass
class ArrowBatch:
    """A valid ``large_string`` array on its way through the engine. A null is an empty text."""

    strings: Any
    _batch: Batch
    _doc: Doc
    _is_marked_up: cython.bint
    _bytes: cython.p_uchar
    _size: cython.Py_ssize_t
    _places: Buffer  # where each character of the batch's text is in `_bytes`

    def __init__(self, strings: Any) -> None:
        self.strings, self._batch, self._places = strings, Batch(), Buffer()

    def load(self) -> Any:
        """Decode the strings into the batch, and return it."""
        validity_buffer, offset_buffer, data_buffer = self.strings.buffers()
        first: cython.Py_ssize_t = self.strings.offset
        count: cython.Py_ssize_t = len(self.strings)
        offsets: cython.p_longlong = cython.cast(cython.p_longlong, address_of(offset_buffer))
        validity: cython.p_uchar = cython.NULL
        if validity_buffer is not None:
            validity = cython.cast(cython.p_uchar, address_of(validity_buffer))
        self._bytes = cython.cast(cython.p_uchar, address_of(data_buffer or b"")) + offsets[first]
        self._size = offsets[first + count] - offsets[first]
        row: cython.Py_ssize_t
        with cython.nogil:
            for row in range(first, first + count):
                is_null: cython.bint = (
                    validity != cython.NULL and not validity[row >> 3] >> (row & 7) & 1
                )
                end: cython.Py_ssize_t = offsets[row if is_null else row + 1] - offsets[first]
                self._load_row(offsets[row] - offsets[first], end)
        return self._batch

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

    def token_count(self) -> int:
        return cython.cast(int, self._batch.tokens.count)

    def row_starts(self, allocate: Callable[[int], Any]) -> Any:
        """The offsets of the list of tokens."""
        buffer = allocate(4 * (self._batch.count + 1))
        starts: cython.p_int = cython.cast(cython.p_int, address_of(buffer))
        starts[0] = 0
        for row in range(self._batch.count):
            starts[row + 1] = self._batch.items[row].stop
        return buffer

    def buffers(self, name: str, allocate: Callable[[int], Any]) -> list[Any]:
        """Those of one field's array, starting with its validity."""
        field, batch = FIELDS[name], self._batch
        if field.kind == "number":
            return [None, self._numbers(name, allocate)]
        if field.kind == "label":
            return [None, *self._names(batch.labels.columns[name], allocate)]
        if field.kind == "word":
            return [None, *self._words(allocate)]
        if name == "form" and self._is_as_written():
            return self.buffers("text", allocate)
        if self._doc is None:
            self._doc = self._batch.whole_doc()
        return _strings(self._doc._column(name), allocate)

    @cython.cfunc
    def _is_as_written(self) -> cython.bint:
        return not (self._is_marked_up or self._batch.spellings.length)

    @cython.cfunc
    def _numbers(self, name: str, allocate: Callable[[int], Any]) -> Any:
        tokens: cython.pointer[TokenSpan] = self._batch.tokens.items
        buffer = allocate(4 * self._batch.tokens.count)
        out: cython.p_int = cython.cast(cython.p_int, address_of(buffer))
        is_offset: cython.bint = name != "confidence"
        is_start: cython.bint = name == "start"
        row: cython.Py_ssize_t
        i: cython.Py_ssize_t
        with cython.nogil:
            for row in range(self._batch.count):
                item: Item = self._batch.items[row]
                for i in range(item.first, item.stop):
                    if is_offset:
                        out[i] = (tokens[i].start if is_start else tokens[i].end) - item.start
                    else:
                        cython.cast(cython.p_float, out)[i] = tokens[i].confidence
        return buffer

    @cython.cfunc
    def _words(self, allocate: Callable[[int], Any]) -> tuple[Any, Any]:
        tokens: cython.pointer[TokenSpan] = self._batch.tokens.items
        places: cython.p_uint = cython.cast(cython.p_uint, self._places.data)
        room: cython.Py_ssize_t = self._size + _BLOCK
        i: cython.Py_ssize_t
        # Words that share a span each have a copy of it.
        for i in range(0 if self._is_as_written() else self._batch.tokens.count):
            room += places[tokens[i].end] - places[tokens[i].start]
        buffers = allocate(4 * (self._batch.tokens.count + 1)), allocate(room)
        offsets: cython.p_int = cython.cast(cython.p_int, address_of(buffers[0]))
        out: cython.p_uchar = cython.cast(cython.p_uchar, address_of(buffers[1]))
        data: cython.p_uchar = self._bytes
        written: cython.Py_ssize_t = 0
        offsets[0] = 0
        with cython.nogil:
            for i in range(self._batch.tokens.count):
                start: cython.Py_ssize_t = places[tokens[i].start]
                size: cython.Py_ssize_t = places[tokens[i].end] - start
                _copy(out + written, data + start, size, self._size - start)
                written += size
                offsets[i + 1] = written
        return buffers

    @cython.cfunc
    def _names(self, names: Sequence[str], allocate: Callable[[int], Any]) -> tuple[Any, Any]:
        """The offsets and bytes of a column that has each token's label spelt out."""
        encoded = [name.encode("utf-8", "replace") for name in names]
        table = b"".join(encoded) + bytes(_BLOCK)
        start_array = array("q", accumulate(map(len, encoded), initial=0))
        data: cython.p_uchar = cython.cast(cython.p_uchar, address_of(table))
        starts: cython.p_longlong = cython.cast(cython.p_longlong, address_of(start_array))
        tokens: cython.pointer[TokenSpan] = self._batch.tokens.items
        count: cython.Py_ssize_t = self._batch.tokens.count
        offset_buffer = allocate(4 * (count + 1))
        offsets: cython.p_int = cython.cast(cython.p_int, address_of(offset_buffer))
        total: cython.longlong = 0
        i: cython.Py_ssize_t
        offsets[0] = 0
        for i in range(count):
            total += starts[tokens[i].label + 1] - starts[tokens[i].label]
            offsets[i + 1] = total
        if total >= _MOST_BYTES:
            raise DataError("the tags of one string are over Arrow's limit of 2 GB")
        byte_buffer = allocate(total + _BLOCK)
        out: cython.p_uchar = cython.cast(cython.p_uchar, address_of(byte_buffer))
        with cython.nogil:
            for i in range(count):
                size: cython.Py_ssize_t = offsets[i + 1] - offsets[i]
                _copy(out + offsets[i], data + starts[tokens[i].label], size, _BLOCK)
        return offset_buffer, byte_buffer


@cython.cfunc
def _strings(column: Column, allocate: Callable[[int], Any]) -> list[Any]:
    spans: cython.pointer[TokenSpan] = column.spans
    characters: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(column.count):
        characters += spans[i].end - spans[i].start
    if characters >= _MOST_BYTES // 4:
        raise DataError("the annotations of one string are over Arrow's limit of 2 GB")
    valid, scratch = bytearray(column.count // 8 + 1), Buffer()
    offset_buffer = allocate(4 * (column.count + 1))
    bits: cython.p_uchar = cython.cast(cython.p_uchar, address_of(valid))
    offsets: cython.p_int = cython.cast(cython.p_int, address_of(offset_buffer))
    first = cython.cast(cython.p_uchar, cython.cast(Buffer, scratch).reserve(4 * characters))
    offsets[0] = 0
    with cython.nogil:
        for i in range(column.count):
            bits[i >> 3] |= (not spans[i].flags & NO_VALUE) << (i & 7)
            end: cython.p_uchar = write_escaped(
                first + offsets[i],
                cython.address(column.characters),
                spans[i].start,
                spans[i].end,
                Style.VERBATIM,
            )
            offsets[i + 1] = end - first
    validity, data = allocate(len(valid)), allocate(offsets[column.count])
    memcpy(address_of(validity), bits, len(valid))
    memcpy(address_of(data), first, offsets[column.count])
    return [validity, offset_buffer, data]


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
