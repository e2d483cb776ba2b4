"""Turns spans into Python strings, handing out the same string again for a frequent word.

Allocating a string costs more than finding the word did. The cache has a fixed size, is touched
only under the GIL, and is keyed by the word's own bytes, so it cannot change a result.
"""

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.cpython.object import PyObject
from cython.cimports.cpython.ref import Py_XDECREF, Py_XINCREF
from cython.cimports.cpython.sequence import PySequence_Fast_ITEMS
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_New, PyUnicode_Substring
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.memory import address_of, prefetch
from cython.cimports.wordclass._native.strings import (
    GROUP,
    KEY_BYTES,
    SLOT_BITS,
    Characters,
    Key,
    Slot,
    Wanted,
    characters_of,
    fill_item,
)
from cython.cimports.wordclass._native.tokens import TokenSpan

from wordclass._native.memory import zeroed

_MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)  # 2 ** 64 over the golden ratio
# For characters of one byte and of two, the bits that only those beyond ASCII and Latin-1 have.
_BEYOND_ASCII = cython.declare(cython.ulonglong, 0x8080808080808080)
_BEYOND_LATIN = cython.declare(cython.ulonglong, 0xFF00FF00FF00FF00)

_MEMORY = zeroed(cython.sizeof(Slot) << SLOT_BITS)
_slots = cython.declare(
    cython.pointer[Slot], cython.cast(cython.pointer[Slot], address_of(_MEMORY))
)
# By a word's size, what keeps its bytes of a key.
_MASKS = b"".join([(b"\xff" * size).ljust(KEY_BYTES, b"\0") for size in [*range(KEY_BYTES), 0]])
_masks = cython.declare(cython.pointer[Key], cython.cast(cython.pointer[Key], address_of(_MASKS)))


def cut_words(
    text: str,
    origin: cython.Py_ssize_t,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
) -> list:  # type: ignore[type-arg]
    """Each token's word, where ``text`` begins at the offset ``origin``."""
    words: list[str] = PyList_New(count)
    characters: Characters = characters_of(text)
    longest: cython.uint = (KEY_BYTES - 1) // characters.width
    wanted = cython.declare(Wanted[GROUP])
    found = cython.declare(cython.int[GROUP])  # type: ignore[misc]
    missing = cython.declare(cython.int[GROUP])  # type: ignore[misc]
    first: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    j: cython.Py_ssize_t
    # A group's slots, then its strings, are fetched together so that cache misses overlap.
    while first < count:
        group: cython.pointer[TokenSpan] = tokens + first
        size: cython.Py_ssize_t = min(GROUP, count - first)
        if characters.width == 1:
            _find_slots(characters.data, 1, len(text), origin, group, size, wanted)
        elif characters.width == 2:
            _find_slots(characters.data, 2, len(text), origin, group, size, wanted)
        else:
            _find_slots(characters.data, 4, len(text), origin, group, size, wanted)
        # Hits and misses are listed apart, since a branch between them cannot be predicted.
        hits: cython.Py_ssize_t = 0
        for i in range(size):
            slot: cython.pointer[Slot] = wanted[i].slot
            prefetch(slot.string)
            found[hits] = missing[i - hits] = i
            hits += (slot.key.low ^ wanted[i].key.low) | (slot.key.high ^ wanted[i].key.high) == 0
        for j in range(size - hits):
            i = missing[j]
            word = _new_word(
                text, characters, group[i].start - origin, group[i].end - origin, wanted[i].key
            )
            fill_item(words, first + i, word)
        items: cython.pointer[cython.pointer[PyObject]] = PySequence_Fast_ITEMS(words) + first
        for j in range(hits):
            string: cython.pointer[PyObject] = wanted[found[j]].slot.string
            items[found[j]] = string
            Py_XINCREF(string)
        # Most missing words are rare, so only every other one displaces the word in its slot.
        for j in range(0, size - hits, 2):
            i = missing[j]
            if group[i].end - group[i].start <= longest:
                Py_XINCREF(items[i])
                Py_XDECREF(wanted[i].slot.string)
                wanted[i].slot[0] = Slot(wanted[i].key, items[i])
        first += size
    return words


@cython.cfunc
@cython.inline
def _new_word(
    text: str, characters: Characters, start: cython.Py_ssize_t, end: cython.Py_ssize_t, key: Key
) -> object:
    """``text[start:end]``. Its key usually shows its width, which Python would have to find."""
    bits: cython.ulonglong = key.low | key.high << 8 >> 8
    if characters.width == 2 and bits & _BEYOND_LATIN:
        word = PyUnicode_New(end - start, 0xFFFF)
    elif characters.width == 1 and bits and not bits & _BEYOND_ASCII:
        word = PyUnicode_New(end - start, 0x7F)
    else:
        return PyUnicode_Substring(text, start, end)
    source: cython.p_uchar = cython.cast(cython.p_uchar, characters.data) + start * characters.width
    memcpy(PyUnicode_DATA(word), source, (end - start) * characters.width)
    return word


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _find_slots(
    text: cython.p_void,
    width: cython.Py_ssize_t,
    length: cython.Py_ssize_t,
    origin: cython.Py_ssize_t,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    wanted: cython.pointer[Wanted],
) -> cython.void:
    slots: cython.pointer[Slot] = _slots
    masks: cython.pointer[Key] = _masks
    mixer: cython.ulonglong = _MIXER
    last_start: cython.Py_ssize_t = origin + length - KEY_BYTES // width
    low = cython.declare(cython.ulonglong)
    high = cython.declare(cython.ulonglong)
    i: cython.Py_ssize_t
    for i in range(count):
        start: cython.Py_ssize_t = tokens[i].start
        size: cython.Py_ssize_t = min((tokens[i].end - start) * width, KEY_BYTES)
        source: cython.p_uchar = cython.cast(cython.p_uchar, text) + (start - origin) * width
        # A copy of a fixed size and a mask take no branch that depends on the word's length.
        if start > last_start:
            source = cython.cast(cython.p_uchar, memcpy(wanted + i, source, size))
        memcpy(cython.address(low), source, 8)
        memcpy(cython.address(high), source + 8, 8)
        low &= masks[size].low
        high = high & masks[size].high | cython.cast(cython.ulonglong, size + 32 * width) << 56
        slot: cython.pointer[Slot] = slots + ((low ^ high * mixer) * mixer >> 64 - SLOT_BITS)
        prefetch(slot)
        wanted[i] = Wanted(Key(low, high), slot)
