"""What a word's spelling says of its label: its shape, its ends and its caseless form.

Each clue is a key in a lexicon of its own, which counts the labels of the words that share it.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.wordclass._native.characters import (
    DIGIT,
    LOWER,
    NUMERIC,
    UNSPACED,
    UPPER,
    Character,
    character,
    codes_of,
)
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.hmm.unknown_words import ANY_RARE_WORD, LONGEST_SUFFIX, Clues

# Where suffixes of two or more characters are in a row from `clue_keys`.
LONGER_SUFFIXES = slice(4, None)


def read_clues(
    word: cython.p_uint, length: cython.Py_ssize_t, clues: cython.pointer[Clues]
) -> cython.void:
    caseless: cython.ulonglong = 0x13198A2E03707344
    kinds: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(length):
        properties: cython.pointer[Character] = character(word[i])
        kinds |= 1 << properties.kind
        caseless = absorb(caseless, word[i] + properties.to_lower)
    clues.caseless = scramble(caseless) if kinds & (1 << UPPER | 1 << LOWER) else 0

    suffix: cython.ulonglong = absorb(0x299F31D0082EFA98, _shape(word, length, kinds))
    clues.suffixes[0] = scramble(suffix)
    # A Chinese name shows in its first character, as other words do in their last.
    has_initial: cython.bint = length > 1 and character(word[0]).flags & UNSPACED
    clues.initial = scramble(absorb(~suffix, word[0])) if has_initial else 0
    clues.longest = min(length, LONGEST_SUFFIX)
    for i in range(1, clues.longest + 1):
        code: cython.uint = word[length - i]
        properties = character(code)
        suffix = absorb(suffix, 0x30 if properties.kind == DIGIT else code + properties.to_lower)
        clues.suffixes[i] = scramble(suffix)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _shape(word: cython.p_uint, length: cython.Py_ssize_t, kinds: cython.uint) -> cython.uint:
    """The kinds of character in a word, and how it starts."""
    if length == 0:
        return 0
    first: cython.pointer[Character] = character(word[0])
    if first.flags & UNSPACED:
        # Without case, length is what tells a name from an idiom.
        numeral: cython.uint = first.flags & NUMERIC
        return min(length, 5) << 16 | numeral
    if first.kind == LOWER:
        kinds &= ~(1 << UPPER)
    return kinds


def clue_keys(words: Sequence[str]) -> tuple[Any, Any]:
    """Each word's caseless key, and a row of the keys it adds to if it is rare; 0 is no key."""
    import numpy as np

    array = np.zeros((len(words), LONGEST_SUFFIX + 4), np.uint64)
    row: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(array))
    text: Buffer = Buffer()
    clues = cython.declare(Clues)
    i: cython.int
    for word in words:
        codes: cython.p_uint = codes_of(word, text)
        read_clues(codes, len(word), cython.address(clues))
        row[0], row[1], row[2] = clues.caseless, ANY_RARE_WORD, clues.initial
        for i in range(clues.longest + 1):
            row[3 + i] = clues.suffixes[i]
        row += LONGEST_SUFFIX + 4
    return array[:, 0], array[:, 1:]
