"""Runs an automaton from right to left, which gives the match at every place in one pass.

A state's value at a place is one more than the length of its preferred match, or 0 for none. It
depends only on the next place's values, so nothing is ever read twice.
"""

from array import array

import cython
from cython.cimports.wordclass._native.hashing import absorb, scramble, text_seed
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.strings import code_at
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.columns import NO_VALUE, Column, LabelTable
from cython.cimports.wordclass.doc import Doc

from wordclass._native.light_typing import Any
from wordclass._native.memory import zeroed

__all__ = ["Scanner", "matches_at_start", "slices"]

_SLOT_BITS = cython.declare(cython.int, 16)
_ZERO = cython.declare(object, array("I", [0]))


class Scanner:
    """Tokens of which the same comparisons are true are of one *kind*, and pass the same tests.

    ``fields`` has each field's ``(value, bit)``, and ``tests`` take a token's bits. ``check`` sees
    the rows and the annotator of each new table of labels. Threads may share a scanner.
    """

    def __init__(self, states: Any, tests: Any, fields: Any, check: Any) -> None:
        self._states, self._tests, self._check = states, tests, check
        self._tags, self._upos, self._fields = fields.pop("tag", []), fields.pop("upos", []), fields
        self._cache = zeroed(16 << _SLOT_BITS) if fields else None
        self._kinds: Any = {}  # by their bits
        self._outcomes: Any = []  # each kind's bits, and which tests it passes
        self._tables: Any = {}

    def spans(self, doc: Doc) -> Any:
        """Each match's first token and the token after its last, in one array."""
        by_label, memory = self._label_kinds(doc._labels), _ZERO * (3 * doc._count + 1)
        label_kinds, spans = _numbers(by_label), _numbers(memory)
        kinds: cython.p_uint = spans + 2 * doc._count
        i: cython.Py_ssize_t
        for i in range(doc._count):
            kinds[i] = label_kinds[doc._tokens[i].label]
        for i, field in enumerate(self._fields):
            _compare(self, doc._column(field), self._fields[field], i, kinds)
        _scan(self._states, self._outcomes, kinds, doc._count, doc._tokens)
        i = 0
        while i < doc._count:
            if kinds[i]:
                spans[0], spans[1] = i, i + kinds[i] - 1
                spans += 2
            i += kinds[i] - 1 if kinds[i] else 1
        return memory[: spans - _numbers(memory)]

    def _label_kinds(self, labels: LabelTable) -> Any:
        if (known := self._tables.get(id(labels.rows))) is None:
            self._check(labels.rows, labels.annotator)
            bits = [_bits(self._tags, row[0]) | _bits(self._upos, row[1]) for row in labels.rows]
            if len(self._tables) > 64:
                self._tables.clear()
            known = self._tables[id(labels.rows)] = labels.rows, array("I", map(self._kind, bits))
        return known[1]

    def _kind(self, bits: Any) -> Any:
        if bits not in self._kinds:
            # Another thread may run during the tests, but not during the two steps after them.
            self._outcomes.append((bits, bytes([bool(test(bits)) for test in self._tests])))
            self._kinds[bits] = len(self._outcomes) - 1
        return self._kinds[bits]


def matches_at_start(states: Any, passes: list[bytes]) -> bool:
    """``passes`` says which tests each character passes."""
    kinds = array("I", range(len(passes)))
    _scan(states, [(0, each) for each in passes], _numbers(kinds), len(passes), cython.NULL)
    return bool(kinds[0])


def slices(doc: Doc, spans: Any) -> list[Any]:
    bounds = _numbers(spans)
    return [doc._part(bounds[2 * i], bounds[2 * i + 1]) for i in range(len(spans) // 2)]


@cython.cfunc
def _numbers(memory: object) -> cython.p_uint:
    return cython.cast(cython.p_uint, address_of(memory))


@cython.cfunc
def _bits(comparisons: Any, text: Any) -> Any:
    return sum([bit for value, bit in comparisons if value.matches(text)])


@cython.cfunc
def _compare(
    scanner: Any, column: Column, comparisons: Any, field: cython.uint, kinds: cython.p_uint
) -> cython.int:
    """A slot of the cache has the hash of a field, a kind and a value, and the new kind."""
    cache = cython.cast(cython.p_ulonglong, address_of(scanner._cache))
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
                kinds[i] = scanner._kind(bits | scanner._outcomes[kinds[i]][0])
            slot[0], slot[1] = key, kinds[i]
        kinds[i] = cython.cast(cython.uint, slot[1])
    return 0


@cython.cfunc
def _scan(
    states: Any,
    outcomes: list[Any],
    kinds: cython.p_uint,
    count: cython.Py_ssize_t,
    tokens: cython.pointer[TokenSpan],
) -> cython.int:
    """Replace each place's kind with the value of the start state there."""
    size: cython.Py_ssize_t = len(states) // 3
    memory, program = _ZERO * (2 * size), cython.cast(cython.p_int, address_of(states))
    now: cython.p_uint = _numbers(memory)
    later: cython.p_uint = now + size
    now[1] = later[1] = 1  # the state that accepts
    unchecked: cython.Py_ssize_t = 0
    is_token: cython.int
    i: cython.Py_ssize_t
    j: cython.Py_ssize_t
    for i in range(count - 1, -1, -1):
        passes: cython.p_char = cython.cast(tuple, outcomes[kinds[i]])[1]
        # What follows a sentence is a place that passes no test.
        is_beyond: cython.bint = tokens[i].flags & SENTENCE_END if tokens else i == count - 1
        for is_token in range(not is_beyond, 2):
            for j in range(2, size):
                state: cython.p_int = program + 3 * j
                if state[0] < 0:
                    now[j] = now[state[1]] if now[state[1]] else now[state[2]]
                else:
                    after: cython.uint = later[state[1]]
                    now[j] = (after + 1) * ((after != 0) & passes[state[0]] & is_token)
            now, later = later, now
        kinds[i] = later[size - 1]
        if count_steps(cython.address(unchecked), size):
            check_interrupts()
    return 0
