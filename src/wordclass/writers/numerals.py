"""Numbers as text. Each function writes at ``out``, with 24 bytes free, and returns the end."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass.writers.numerals import Thousands

# Four bytes for each number below a thousand, so that one move copies its three digits.
_TRIPLES = cython.declare(cython.uchar[4000])  # type: ignore[misc, valid-type]


@cython.cfunc
def _fill_triples() -> None:
    n: cython.int
    for n in range(1000):
        _TRIPLES[4 * n] = 0x30 + n // 100
        _TRIPLES[4 * n + 1] = 0x30 + n // 10 % 10
        _TRIPLES[4 * n + 2] = 0x30 + n % 10


_fill_triples()


def write_number(out: cython.p_uchar, value: cython.ulonglong) -> cython.p_uchar:
    if value >= 1000:
        return _triple(write_number(out, value // 1000), value % 1000)
    zeros: cython.int = (value < 100) + (value < 10)
    memcpy(out, _TRIPLES + 4 * value + zeros, 4)
    return out + (3 - zeros)


def write_rising(
    out: cython.p_uchar, value: cython.ulonglong, last: cython.pointer[Thousands]
) -> cython.p_uchar:
    """For a series, like offsets, in which a number mostly shares its thousands with the last."""
    if value < 1000:
        return write_number(out, value)
    if value // 1000 != last.value:
        last.value = value // 1000
        last.size = write_number(last.digits, last.value) - last.digits
    memcpy(out, last.digits, 24)
    return _triple(out + last.size, value % 1000)


def write_probability(out: cython.p_uchar, value: cython.double) -> cython.p_uchar:
    """To four decimal places."""
    scaled: cython.uint = cython.cast(cython.uint, min(value, 1.0) * 1e4 + 0.5) if value > 0 else 0
    out[0] = 0x30 + scaled // 10000
    out[1] = ord(".")
    out[2] = 0x30 + scaled // 1000 % 10
    return _triple(out + 3, scaled % 1000)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _triple(out: cython.p_uchar, value: cython.uint) -> cython.p_uchar:
    memcpy(out, _TRIPLES + 4 * value, 4)
    return out + 3
