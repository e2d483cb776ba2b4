"""The script of most of a text's words, where two Han characters count as a word."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import COMMON, LETTER, UPPER, Character, character
from cython.cimports.wordclass.language.scripts import EMOJI, GREEK, SYMBOLS


def scripts_in(word: str) -> set[int]:
    """The numbers of the scripts of a word's characters."""
    return {character(ord(char)).script for char in word}


def main_script(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.int:
    """COMMON if there are no letters. HAN wins a tie, and stands for every unspaced script."""
    i: cython.Py_ssize_t
    if not _may_hold_other_scripts(text, start, end):
        for i in range(start, end):
            if character(text[i]).script == characters.LATIN:
                return cython.cast(cython.int, characters.LATIN)
        return cython.cast(cython.int, COMMON)
    han: cython.int = 0
    for i in range(start, end):
        code: cython.int = text[i]
        han += (code >= ord("一")) & (code <= ord("龥"))
    if han >= 2 * (end - start - han):  # even if every other character were a word
        return cython.cast(cython.int, characters.HAN)
    half_words = cython.declare(cython.uint[256])  # type: ignore[misc, valid-type]
    memset(half_words, 0, cython.sizeof(half_words))
    unspaced: cython.uint = 0
    best: cython.int = COMMON
    in_word: cython.bint = False
    for i in range(start, end):
        char: cython.pointer[Character] = character(text[i])
        if char.flags & characters.UNSPACED:
            unspaced += 1
            in_word = False
        elif char.kind == characters.SPACE or (
            char.script == COMMON and text[i] >= ord("\N{IDEOGRAPHIC SPACE}")
        ):
            in_word = False
        elif not in_word and UPPER <= char.kind <= LETTER and char.script != COMMON:
            in_word = True
            half_words[char.script] += 2
            if half_words[char.script] > half_words[best]:
                best = char.script
    return characters.HAN if unspaced and unspaced >= half_words[best] else best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_hold_other_scripts(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """A test without branches that Latin text passes, curly quotes and emoji included."""
    found: cython.int = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        code: cython.int = text[i]
        is_symbol: cython.int = (code >> 11 == SYMBOLS >> 11) | (code >> 12 == EMOJI >> 12)
        found |= (code >= GREEK) & ~is_symbol
    return found
