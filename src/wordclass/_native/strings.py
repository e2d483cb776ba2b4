"""Turns spans into Python strings, handing out the same string again for a frequent word.

Allocating a string costs more than finding the word did. The cache has a fixed size, is touched
only under the GIL, and is keyed by the word's own bytes, so it cannot change a result.
"""

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.cpython.object import PyObject
from cython.cimports.cpython.ref import Py_INCREF, Py_XDECREF
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.strings import Characters, Slot, characters_of, fill_item
from cython.cimports.wordclass._native.tokens import TokenSpan

from wordclass._native.memory import zeroed

_SLOT_BITS = cython.declare(cython.int, 15)
_MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)  # 2 ** 64 over the golden ratio
_KEY_BYTES = cython.declare(cython.Py_ssize_t, 16)
_MOST_CREDIT = cython.declare(cython.uint, 4)
_GROUP = cython.declare(cython.Py_ssize_t, 32)

_MEMORY = zeroed(cython.sizeof(Slot) << _SLOT_BITS)
_slots = cython.declare(
    cython.pointer[Slot], cython.cast(cython.pointer[Slot], address_of(_MEMORY))
)
# Read from `_KEY_BYTES - size` on, these bytes keep the first `size` bytes of a key.
_MASKS = b"\xff" * _KEY_BYTES + bytes(_KEY_BYTES)
_masks = cython.declare(cython.p_uchar, cython.cast(cython.p_uchar, address_of(_MASKS)))


def cut_words(
    text: str,
    origin: cython.Py_ssize_t,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
) -> list:  # type: ignore[type-arg]
    """Each token's word, where ``text`` begins at the offset ``origin``."""
    words: list[str] = PyList_New(count)
    characters: Characters = characters_of(text)
    keys = cython.declare(Slot[32])
    slots = cython.declare(cython.pointer[Slot][32])
    first: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    # A group's slots, then its strings, are fetched together so that cache misses overlap.
    while first < count:
        group: cython.pointer[TokenSpan] = tokens + first
        size: cython.Py_ssize_t = min(_GROUP, count - first)
        for i in range(size):
            _read_key(
                characters, len(text), group[i].start - origin, group[i].end - origin, keys + i
            )
            slots[i] = _slot_for(keys + i)
            prefetch(slots[i])
        for i in range(size):
            prefetch(slots[i].string)
        for i in range(size):
            if _holds(slots[i], keys + i):
                slots[i].credit += slots[i].credit < _MOST_CREDIT
                fill_item(words, first + i, cython.cast(object, slots[i].string))
            else:
                word = PyUnicode_Substring(text, group[i].start - origin, group[i].end - origin)
                _offer(slots[i], keys + i, word)
                fill_item(words, first + i, word)
        first += size
    return words


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _read_key(
    text: Characters,
    length: cython.Py_ssize_t,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    key: cython.pointer[Slot],
) -> cython.void:
    size: cython.Py_ssize_t = (end - start) * text.width
    source: cython.p_uchar = cython.cast(cython.p_uchar, text.data) + start * text.width
    key.sizes = (size << 3 | text.width) if size <= _KEY_BYTES else 0
    size = min(size, _KEY_BYTES)
    if (length - start) * text.width >= _KEY_BYTES:
        # A copy of a fixed size and a mask take no branch that depends on the word's length.
        mask = cython.declare(cython.ulonglong[2])  # type: ignore[misc, valid-type]
        memcpy(mask, _masks + _KEY_BYTES - size, 16)
        memcpy(key, source, 16)
        key.low &= mask[0]
        key.high &= mask[1]
    else:
        memset(key, 0, 16)
        memcpy(key, source, size)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot_for(key: cython.pointer[Slot]) -> cython.pointer[Slot]:
    mixed: cython.ulonglong = (key.low ^ key.high * _MIXER) * _MIXER
    slot: cython.pointer[Slot] = _slots + (mixed >> (64 - _SLOT_BITS))
    return slot


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _holds(slot: cython.pointer[Slot], key: cython.pointer[Slot]) -> cython.bint:
    difference: cython.ulonglong = (slot.low ^ key.low) | (slot.high ^ key.high)
    difference |= (slot.sizes ^ key.sizes) | (key.sizes == 0)
    return not difference


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _offer(slot: cython.pointer[Slot], key: cython.pointer[Slot], word: object) -> cython.void:
    """Let a word take a slot once the word there has used up the credit that its hits earned."""
    if slot.credit:
        slot.credit -= 1
    elif key.sizes:
        Py_INCREF(word)
        Py_XDECREF(slot.string)
        slot.low, slot.high, slot.sizes = key.low, key.high, key.sizes
        slot.string = cython.cast(cython.pointer[PyObject], word)
