"""Runs an automaton from right to left, which gives the match at every place in one pass.

A state's value at a place is one more than the length of its preferred match, or 0 for none. It
depends only on the next place's values, so nothing is ever read twice.
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.doc import Doc

__all__ = ["Memo", "label_table_of", "matches_whole", "slices", "spans_in"]

_MOST_REMEMBERED = 1 << 16


class Memo(dict[Any, Any]):
    """A function's answers, forgotten when there are too many."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: object) -> Any:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        answer = self[key] = self._function(key)
        return answer


def spans_in(doc: Doc, states: Any, fields: Mapping[str, Memo], outcomes: Memo) -> Any:
    """Each match's first token and the token after its last, in one array.

    Each of ``fields`` gives bits for the values in its column. For all of a token's bits,
    ``outcomes`` has bytes that say which tests it passes.
    """
    keys: list = [0] * doc._count  # type: ignore[type-arg]
    i: cython.Py_ssize_t
    for column, memo in fields.items():
        values: list = getattr(doc, column)  # type: ignore[type-arg]
        for i in range(doc._count):
            if bits := _recalled(memo, values[i]):
                keys[i] = keys[i] | bits if keys[i] else bits
    for i in range(doc._count):
        keys[i] = _recalled(outcomes, keys[i])
    memory = _scan(states, keys, doc._tokens)
    lengths: cython.p_uint = cython.cast(cython.p_uint, address_of(memory))
    spans = array("I", [0]) * (2 * doc._count)
    out: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
    size: cython.Py_ssize_t = 0
    i = 0
    while i < doc._count:
        if lengths[i]:
            out[size], out[size + 1] = i, i + lengths[i] - 1
            size += 2
        i += lengths[i] - 1 if lengths[i] else 1
    return spans[:size]


def matches_whole(states: Any, outcomes: Sequence[bytes]) -> bool:
    return bool(_scan(states, list(outcomes), cython.NULL)[0])


def slices(doc: Doc, spans: Sequence[int]) -> list[Any]:
    return [doc._part(spans[i], spans[i + 1]) for i in range(0, len(spans), 2)]


def label_table_of(doc: Doc) -> tuple[Sequence[tuple[str, str, str]], Any]:
    return doc._labels.rows, doc._labels.annotator


@cython.cfunc
@cython.inline
def _recalled(memo: object, key: object) -> object:
    answer = cython.cast(dict, memo).get(key)
    return memo[key] if answer is None else answer  # type: ignore[index]


@cython.cfunc
def _scan(states: Any, outcomes: list, tokens: cython.pointer[TokenSpan]) -> Any:  # type: ignore[type-arg]
    """The start's value at each place. With no ``tokens``, a match must reach the last place."""
    count: cython.Py_ssize_t = len(outcomes)
    size: cython.Py_ssize_t = len(states) // 3
    program: cython.p_int = cython.cast(cython.p_int, address_of(states))
    memory = array("I", [0]) * (count + 1 + 3 * size)
    starts: cython.p_uint = cython.cast(cython.p_uint, address_of(memory))
    at_end: cython.p_uint = starts + count + 1
    now: cython.p_uint = at_end + size
    later: cython.p_uint = now + size
    at_end[1] = 1
    _step(program, size, cython.NULL, at_end, later)
    memcpy(later, at_end, 4 * size)
    starts[count] = at_end[size - 1]
    unchecked: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(count - 1, -1, -1):
        passes: cython.p_char = outcomes[i]
        now[1] = tokens != cython.NULL
        is_last: cython.bint = tokens != cython.NULL and tokens[i].flags & SENTENCE_END
        _step(program, size, passes, now, at_end if is_last else later)
        starts[i] = now[size - 1]
        now, later = later, now
        if count_steps(cython.address(unchecked), size):
            check_interrupts()
    return memory


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _step(
    program: cython.p_int,
    size: cython.Py_ssize_t,
    passes: cython.p_char,
    now: cython.p_uint,
    later: cython.p_uint,
) -> cython.void:
    i: cython.Py_ssize_t
    for i in range(2, size):
        state: cython.p_int = program + 3 * i
        if state[0] < 0:
            now[i] = now[state[1]] if now[state[1]] else now[state[2]]
        elif passes != cython.NULL:
            now[i] = (later[state[1]] + 1) * ((later[state[1]] != 0) & passes[state[0]])
