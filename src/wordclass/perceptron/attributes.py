"""What the tagger's templates can read of a word. Saved models depend on these values.

Each value is a hash, or 0 where the word has no such attribute.
"""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import Character, character, lower, plain_form
from cython.cimports.wordclass._native.hashing import absorb, scramble, text_seed
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.tokens import PretokenizedText
from cython.cimports.wordclass.language.patterns import NUMBER, pattern_of
from cython.cimports.wordclass.lexicon import Entry, Lexicon
from cython.cimports.wordclass.perceptron import attributes
from cython.cimports.wordclass.perceptron.attributes import (
    ATTRIBUTE_COUNT,
    MAX_CLOSED,
    Attributes,
    WordKeys,
)
from cython.cimports.wordclass.perceptron.templates import label_value

_BLANK = cython.declare(Attributes)
_FIELDS = cython.cast(dict, _BLANK)
VIEW: tuple[str, ...] = tuple(_FIELDS["view"])
ATTRIBUTES = tuple([name for field in _FIELDS for name in (VIEW if field == "view" else [field])])
SHARED = ATTRIBUTES[: attributes.WIDE_COUNT]

# Values below 3 would be mistaken for the edges of the sentence.
_FIRST_CODE = cython.declare(cython.uint, 3)
_YEAR: cython.uint = cython.declare(cython.uint, 3)
_DIGITS: cython.uint = cython.declare(cython.uint, 4)
_MAX_LENGTH = cython.declare(cython.Py_ssize_t, 12)
_LIKELY_ONE_IN = cython.declare(cython.ulonglong, 20)
_POSSIBLE_ONE_IN = cython.declare(cython.ulonglong, 500)


def describe_spelling(
    word: cython.p_uint, length: cython.Py_ssize_t, row: cython.pointer[Attributes]
) -> WordKeys:
    """Fill in what needs no lexicon."""
    written: cython.ulonglong = text_seed()
    lowered: cython.ulonglong = text_seed()
    titled: cython.ulonglong = text_seed()
    shape: cython.ulonglong = text_seed()
    initial: cython.uint = word[0] if length else 0
    capital: cython.uint = _capital(initial)
    symbols = cython.declare(cython.uint[2], [0, 0])  # type: ignore[misc, valid-type]
    starts = cython.declare(cython.ulonglong[5], [0, 0, 0, 0, 0])  # type: ignore[misc, valid-type]
    i: cython.Py_ssize_t
    for i in range(length):
        plain: cython.uint = plain_form(word[i])
        written, lowered = absorb(written, word[i]), absorb(lowered, plain)
        titled = absorb(titled, plain if i else capital)
        starts[min(i, 4)] = lowered
        symbol: cython.uint = _shape_symbol(word[i])
        is_third: cython.bint = (i > 1) & (symbol == symbols[0]) & (symbol == symbols[1])
        longer: cython.ulonglong = absorb(shape, symbol)
        shape = shape if is_third else longer
        symbols[0], symbols[1] = symbol, symbols[0]
    suffixes = cython.declare(cython.uint[5])  # type: ignore[misc, valid-type]
    ending: cython.ulonglong = text_seed()
    for i in range(5):
        last: cython.uint = word[max(length - 1 - i, 0)] if length else 0
        ending = absorb(ending, plain_form(last))
        suffixes[i] = scramble(ending) & -cython.cast(cython.ulonglong, i < length)

    pattern: cython.int = pattern_of(word, length)
    row.label = 0
    row.prefix1, row.prefix2 = scramble(starts[0]), scramble(starts[1])
    row.prefix3, row.prefix4 = scramble(starts[2]), scramble(starts[3])
    row.suffix1, row.suffix2, row.suffix3 = suffixes[0], suffixes[1], suffixes[2]
    row.suffix4, row.suffix5 = suffixes[3], suffixes[4]
    row.lower = _number_class(word, length) if pattern == NUMBER else scramble(lowered)
    row.shape, row.word = scramble(shape), scramble(written)
    row.initial = _FIRST_CODE + initial if length else 0
    row.length = _FIRST_CODE + min(length, _MAX_LENGTH)
    row.pattern = _FIRST_CODE + pattern
    return WordKeys(
        scramble(written),
        scramble(lowered) if lowered != written else 0,
        scramble(titled) if titled != written else 0,
    )


def describe_usage(keys: WordKeys, lexicon: Lexicon, row: cython.pointer[Attributes]) -> Entry:
    """Fill in the rest, and return what the lexicon has for the word."""
    entry: Entry = lexicon.entry(keys.written)
    row.likely = _hash_likely(entry)
    row.commonest = label_value(entry.counts[0].label) if entry.size else 0
    row.recased = _hash_likely(_recased(keys, lexicon))
    return entry


def closed_size(entry: Entry, closed_count: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """How many of its commonest labels a word may take; 0 if it is too rare to rule any out."""
    if closed_count == 0 or entry.total < cython.cast(cython.ulonglong, closed_count):
        return 0
    size: cython.Py_ssize_t = min(_common_size(entry, _POSSIBLE_ONE_IN), MAX_CLOSED)
    return size


def describe_words(
    words: Sequence[str], lexicon: Lexicon, closed_count: int
) -> tuple[memoryview, memoryview]:
    """The words' rows end to end, and likewise their candidates, as the learner takes both."""
    tokens: PretokenizedText = PretokenizedText([words])
    row_array = memoryview(bytearray(4 * ATTRIBUTE_COUNT * tokens.count)).cast("I")
    candidate_array = memoryview(bytearray(2 * (1 + MAX_CLOSED) * tokens.count)).cast("H")
    rows: cython.p_uint = cython.cast(cython.p_uint, address_of(row_array))
    candidates: cython.p_ushort = cython.cast(cython.p_ushort, address_of(candidate_array))
    i: cython.Py_ssize_t
    for i in range(tokens.count):
        start: cython.uint = tokens.items[i].start
        word: cython.p_uint = tokens.codes + start
        row = cython.cast(cython.pointer[Attributes], rows + i * ATTRIBUTE_COUNT)
        keys: WordKeys = describe_spelling(word, tokens.items[i].end - start, row)
        entry = describe_usage(keys, lexicon, row)
        candidates[0] = closed_size(entry, closed_count)
        for place in range(candidates[0]):
            candidates[1 + place] = entry.counts[place].label
        candidates += 1 + MAX_CLOSED
    return row_array, candidate_array


def likely_labels(word: str, lexicon: Lexicon, *, recased: bool) -> list[int]:
    """The labels that the attribute ``likely``, or ``recased``, stands for."""
    tokens: PretokenizedText = PretokenizedText([[word]])
    row = cython.declare(Attributes)
    keys: WordKeys = describe_spelling(tokens.codes, len(word), cython.address(row))
    entry: Entry = _recased(keys, lexicon) if recased else lexicon.entry(keys.written)
    return [entry.counts[i].label for i in range(_common_size(entry, _LIKELY_ONE_IN))]


def shape_of(word: str) -> str:
    """The shape that the features see: ``Xxx-d`` for ``Area-5``. Runs stop at two."""
    shape = ""
    for char in word:
        symbol = chr(_shape_symbol(ord(char)))
        if not shape.endswith(symbol * 2):
            shape += symbol
    return shape


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _capital(code: cython.uint) -> cython.uint:
    # The character table maps only downwards. Latin, Greek and Cyrillic capitals lie 32 or 1 below.
    if code >= 32 and lower(code - 32) == code:
        return code - 32
    if code and lower(code - 1) == code:
        return code - 1
    return code


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shape_symbol(code: cython.uint) -> cython.uint:
    properties: cython.pointer[Character] = character(code)
    if properties.kind == characters.LOWER:
        return ord("x")
    if properties.kind == characters.UPPER:
        return ord("X")
    if properties.kind == characters.LETTER:
        return ord("N") if properties.flags & characters.NUMERIC else ord("c")
    return ord("d") if properties.kind == characters.DIGIT else code


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number_class(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.uint:
    if length != 4:
        return _DIGITS
    year: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(4):
        if not ord("0") <= word[i] <= ord("9"):
            return _DIGITS
        year = 10 * year + word[i] - ord("0")
    return _YEAR if 1800 <= year <= 2100 else _DIGITS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _recased(keys: WordKeys, lexicon: Lexicon) -> Entry:
    """The entry of the word in lower case or else with a capital, where that is another word."""
    entry: Entry = lexicon.entry(keys.lowered) if keys.lowered else Entry(cython.NULL, 0, 0)
    return lexicon.entry(keys.titled) if keys.titled and not entry.size else entry


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _common_size(entry: Entry, one_in: cython.ulonglong) -> cython.Py_ssize_t:
    """How many labels the word has had more than one time in ``one_in``."""
    size: cython.Py_ssize_t = 0
    while size < entry.size and entry.counts[size].count * one_in > entry.total:
        size += 1
    return size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash_likely(entry: Entry) -> cython.uint:
    value: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(_common_size(entry, _LIKELY_ONE_IN)):
        value += scramble(absorb(text_seed(), entry.counts[i].label))
    return value
