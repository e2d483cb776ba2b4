"""Character properties, from a table that does not change with Python's version.

``recipes/characters.py`` writes the table. Kernels read it through ``characters.pxd``.
"""

import mmap
import os

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.wordclass._native.characters import Character
from cython.cimports.wordclass._native.memory import Buffer, address_of

_BLOCK_COUNT = 0x110000 >> 7

# pathlib would add a sixth to the time from start-up to the first tag.
with open(os.path.join(os.path.dirname(__file__), "characters.bin"), "rb") as _file:  # noqa: PTH118, PTH120, PTH123
    _TABLE = mmap.mmap(_file.fileno(), 0, access=mmap.ACCESS_READ)

character_blocks = cython.cast(cython.p_ushort, address_of(_TABLE))
character_entries = cython.cast(
    cython.pointer[Character], character_blocks + cython.cast(cython.int, _BLOCK_COUNT)
)


def copy_text(text: str, codes: cython.p_uint) -> cython.int:
    """Write a string's code points, lone surrogates included, to ``codes``."""
    data: cython.p_void = PyUnicode_DATA(text)
    width: cython.int = PyUnicode_KIND(text)
    i: cython.Py_ssize_t
    if width == 1:
        for i in range(len(text)):
            codes[i] = cython.cast(cython.p_uchar, data)[i]
    elif width == 2:
        for i in range(len(text)):
            codes[i] = cython.cast(cython.p_ushort, data)[i]
    else:
        for i in range(len(text)):
            codes[i] = cython.cast(cython.p_uint, data)[i]
    return 0


def codes_of(text: str, memory: Buffer) -> cython.p_uint:
    """A string's code points, in ``memory``, which the caller keeps alive."""
    codes: cython.p_uint = cython.cast(cython.p_uint, memory.reserve(4 * len(text)))
    copy_text(text, codes)
    return codes
