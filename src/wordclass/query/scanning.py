"""Runs an automaton from right to left, which gives the match at every place in one pass.

A state's value at a place is one more than the length of its preferred match, or 0 for none. It
depends only on the next place's values, so nothing is ever read twice.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.hashing import absorb, scramble, text_seed
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.strings import code_at
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.columns import NO_VALUE, Column, LabelTable
from cython.cimports.wordclass.doc import Doc

from wordclass._native.memory import zeroed

__all__ = ["Memo", "Scanner", "matches_whole", "slices"]

_SLOT_BITS = cython.declare(cython.int, 16)
_ZERO = cython.declare(object, array("I", [0]))
_MOST_REMEMBERED = 1 << 12


class Memo(dict[Any, Any]):
    """A function's answers, forgotten when there are too many."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: object) -> Any:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        answer = self[key] = self._function(key)
        return answer


@cython.final
@cython.cclass
class Scanner:
    """Tokens of which the same comparisons are true are of one *kind*, and pass the same tests.

    Threads may share it, since it holds the GIL.
    """

    _states: Any
    _tests: Any
    _check: Any
    _comparisons: dict  # type: ignore[type-arg]
    _kinds: dict  # type: ignore[type-arg]
    _outcomes: list  # type: ignore[type-arg]
    _tables: dict  # type: ignore[type-arg]
    _cache: Any

    def __init__(self, states: Any, tests: Any, comparisons: Any, check: Any) -> None:
        """``comparisons`` has each field's ``(value, bit)``. ``tests`` take a token's bits.

        ``check`` sees the rows and the annotator of each new table of labels.
        """
        self._states, self._tests, self._comparisons, self._check = (
            states,
            tests,
            comparisons,
            check,
        )
        self._kinds, self._outcomes, self._tables = {}, [], {}
        self._cache = zeroed(16 << _SLOT_BITS) if comparisons.keys() - {"tag", "upos"} else None

    def spans(self, doc: Doc) -> Any:
        """Each match's first token and the token after its last, in one array."""
        by_label = self._label_kinds(doc._labels)
        label_kinds: cython.p_uint = cython.cast(cython.p_uint, address_of(by_label))
        memory = _ZERO * (2 * doc._count + 1)
        kinds: cython.p_uint = cython.cast(cython.p_uint, address_of(memory))
        i: cython.Py_ssize_t
        for i in range(doc._count):
            kinds[i] = label_kinds[doc._tokens[i].label]
        for i, field in enumerate(self._comparisons):
            if field not in ("tag", "upos"):
                self._compare(doc._column(field), self._comparisons[field], i, kinds)
        scanned = _scan(self._states, self._outcomes, kinds, doc._count, doc._tokens)
        lengths: cython.p_uint = cython.cast(cython.p_uint, address_of(scanned))
        spans: cython.p_uint = kinds  # which are done with
        i = 0
        while i < doc._count:
            if lengths[i]:
                spans[0], spans[1] = i, i + lengths[i] - 1
                spans += 2
            i += lengths[i] - 1 if lengths[i] else 1
        return memory[: spans - kinds]

    @cython.cfunc
    def _label_kinds(self, labels: LabelTable) -> Any:
        known = self._tables.get(id(labels.rows))
        if known is None:
            self._check(labels.rows, labels.annotator)
            tags, upos = self._comparisons.get("tag", []), self._comparisons.get("upos", [])
            kinds = [self._kind(_bits(tags, row[0]) | _bits(upos, row[1])) for row in labels.rows]
            if len(self._tables) > 64:
                self._tables.clear()
            known = self._tables[id(labels.rows)] = labels.rows, array("I", kinds)
        return known[1]

    @cython.cfunc
    def _compare(
        self, column: Column, comparisons: Any, field: cython.uint, kinds: cython.p_uint
    ) -> cython.int:
        """A slot of the cache has the hash of a field, a kind and a value, and the new kind."""
        cache = cython.cast(cython.p_ulonglong, address_of(self._cache))
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(column.count):
            span: TokenSpan = column.spans[i]
            if span.flags & NO_VALUE:
                continue
            key: cython.ulonglong = absorb(absorb(text_seed(), field), kinds[i])
            for j in range(span.start - column.origin, span.end - column.origin):
                key = absorb(key, code_at(cython.address(column.characters), j))
            key = scramble(key)
            slot: cython.p_ulonglong = cache + 2 * (key >> (64 - _SLOT_BITS))
            if slot[0] != key:
                if bits := _bits(comparisons, column.value(i)):
                    kinds[i] = self._kind(bits | self._outcomes[kinds[i]][0])
                slot[0], slot[1] = key, kinds[i]
            kinds[i] = cython.cast(cython.uint, slot[1])
        return 0

    @cython.cfunc
    def _kind(self, bits: object) -> Any:
        if bits not in self._kinds:
            outcome = bits, bytes([bool(test(bits)) for test in self._tests])
            self._kinds[bits] = len(self._outcomes)
            self._outcomes.append(outcome)
        return self._kinds[bits]


def matches_whole(states: Any, passes: Sequence[bytes]) -> bool:
    """``passes`` says which tests each character passes."""
    memory = array("I", range(len(passes) + 1))
    kinds: cython.p_uint = cython.cast(cython.p_uint, address_of(memory))
    return bool(_scan(states, [(0, each) for each in passes], kinds, len(passes), cython.NULL)[0])


def slices(doc: Doc, spans: Any) -> list[Any]:
    bounds: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
    return [doc._part(bounds[2 * i], bounds[2 * i + 1]) for i in range(len(spans) // 2)]


@cython.cfunc
def _bits(comparisons: list, text: Any) -> Any:  # type: ignore[type-arg]
    bits: object = 0
    for value, bit in comparisons:
        if value.fullmatch(text) if len(text) <= value.longest_safe else value.matches(text):
            bits |= bit
    return bits


@cython.cfunc
def _scan(
    states: Any,
    outcomes: list[Any],
    kinds: cython.p_uint,
    count: cython.Py_ssize_t,
    tokens: cython.pointer[TokenSpan],
) -> Any:
    """The start's value at each place. With no ``tokens``, a match must reach the last place."""
    size: cython.Py_ssize_t = len(states) // 3
    program: cython.p_int = cython.cast(cython.p_int, address_of(states))
    memory = _ZERO * (count + 1 + 3 * size)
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
        passes: cython.p_char = cython.cast(tuple, outcomes[kinds[i]])[1]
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
