"""Splits lines at white space and numbers the items, making a string only of a new one."""

from array import array
from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.wordclass._native.characters import SPACE, character
from cython.cimports.wordclass._native.hashing import absorb, scramble, text_seed
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at


@cython.final
@cython.cclass
class Items:
    """Calls ``number_of`` once for each distinct item, which it knows by a 64-bit hash."""

    number_of: Any
    table: Any
    slots: cython.p_ulonglong  # in pairs: a hash, or 0 if the slot is free, and its number
    mask: cython.size_t
    count: cython.size_t
    found: Buffer

    def __init__(self, number_of: Callable[[str], int]) -> None:
        self.number_of = number_of
        self.found = Buffer()
        self._resize(256)

    def numbers(self, line: str) -> bytes:
        """The line's items, as the bytes of an ``array("I")``."""
        characters: Characters = characters_of(line)
        text: cython.pointer[Characters] = cython.address(characters)
        length: cython.Py_ssize_t = len(line)
        found = cython.cast(cython.p_uint, self.found.reserve(2 * length + 4))
        count: cython.Py_ssize_t = 0
        end: cython.Py_ssize_t = 0
        while end < length:
            start: cython.Py_ssize_t = end
            key: cython.ulonglong = text_seed()
            while end < length and character(code_at(text, end)).kind != SPACE:
                key = absorb(key, code_at(text, end))
                end += 1
            if end > start:
                key = scramble(absorb(key, end - start)) or 1
                slot: cython.p_ulonglong = self._slot(key)
                found[count] = (
                    slot[1] if slot[0] else self._add(key, self.number_of(line[start:end]))
                )
                count += 1
            end += 1
        return cython.cast(
            bytes, PyBytes_FromStringAndSize(cython.cast(cython.p_char, found), 4 * count)
        )

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _slot(self, key: cython.ulonglong) -> cython.p_ulonglong:
        i: cython.size_t = key & self.mask
        while self.slots[2 * i] and self.slots[2 * i] != key:
            i = (i + 1) & self.mask
        return self.slots + 2 * i

    @cython.cfunc
    def _add(self, key: cython.ulonglong, number: cython.uint) -> cython.uint:
        slot: cython.p_ulonglong = self._slot(key)
        slot[0], slot[1] = key, number
        self.count += 1
        if 2 * self.count > self.mask:
            self._resize(4 * (self.mask + 1))
        return number

    @cython.cfunc
    def _resize(self, size: cython.size_t) -> None:
        old: cython.p_ulonglong = self.slots
        table, self.table = self.table, array("Q", [0]) * (2 * size)
        self.slots = cython.cast(cython.p_ulonglong, address_of(self.table))
        self.mask, self.count = size - 1, 0
        i: cython.Py_ssize_t
        for i in range(0, len(table or ()), 2):
            if old[i]:
                self._add(old[i], old[i + 1])
