"""Lists the items that pass a test, without the branch on each that could not be predicted.

The caller writes the test's results as bytes, in a loop that the compiler can vectorise.
"""

import cython
from cython.cimports.libc.string import memcpy, memset

# For each set of eight marks, as bits: the places of those that are set, and how many they are.
_PLACES = cython.declare(cython.uint[2048])  # type: ignore[misc, valid-type]
_COUNTS = cython.declare(cython.uchar[256])  # type: ignore[misc, valid-type]


def list_marked(
    marks: cython.p_uchar, count: cython.Py_ssize_t, origin: cython.uint, places: cython.p_uint
) -> cython.Py_ssize_t:
    """Write ``origin + i`` for each ``marks[i]`` that is 1 and not 0, and return their number.

    Both arrays need room for ``count + 8`` items.
    """
    gather: cython.ulonglong = 0x0102040810204080  # brings each byte's lowest bit to the top byte
    eight = cython.declare(cython.ulonglong)
    some = cython.declare(cython.uint[8])  # type: ignore[misc, valid-type]
    found: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    j: cython.int
    memset(marks + count, 0, 8)
    for i in range(0, count, 8):
        memcpy(cython.address(eight), marks + i, 8)
        bits: cython.size_t = eight * gather >> 56
        for j in range(8):
            some[j] = _PLACES[8 * bits + j] + origin
        memcpy(places + found, some, cython.sizeof(some))
        found += _COUNTS[bits]
        origin += 8
    return found


@cython.cfunc
def _tabulate() -> cython.void:
    bits: cython.int
    place: cython.int
    for bits in range(256):
        for place in range(8):
            _PLACES[8 * bits + _COUNTS[bits]] = place
            _COUNTS[bits] += bits >> place & 1


_tabulate()
