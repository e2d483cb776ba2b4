"""Marks that stand beside a stop and are no part of the prose: notes, and the numbers of items."""

import cython
from cython.cimports.wordclass._native.characters import NUMERIC, character, lower
from cython.cimports.wordclass.language import shapes
from cython.cimports.wordclass.language.patterns import count_digits, peek
from cython.cimports.wordclass.language.shapes import COMMA, JOINED, LOWERCASE, NUMERAL, Piece
from cython.cimports.wordclass.language.word_roles import LINKING, Rules
from cython.cimports.wordclass.sentences.rules import Gap, has_role, is_cased, length_of

_LONGEST_NOTE = cython.declare(cython.int, 16)  # pieces
_LONGEST_ITEM = cython.declare(cython.int, 60)


def note_length(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.int:
    """The number of pieces in a mark like [3, 7], [citation needed], 12 or †, after a stop."""
    if piece.shape == shapes.OPENING_MARK:
        return _bracketed_length(text, piece)
    if piece.spacing != JOINED:
        return 0
    if text[piece.start] == ord("&"):
        return length_of(piece) > 3 and piece.shape == shapes.SYMBOL  # type: ignore[no-any-return]
    # In "p.12 of" and "No.4 Dock", the number goes with the word before it.
    if piece[-1].shape >= shapes.NUMBERING_DOT and piece.shape == NUMERAL:
        return 0
    i: cython.int = 0
    while i < _LONGEST_NOTE and _is_reference(text, piece + i):
        i += 1
        if piece[i].spacing != JOINED or piece[i].shape == shapes.NOTHING:
            return i if piece[i].shape != LOWERCASE else 0
        i += piece[i].shape in (COMMA, shapes.DASH)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bracketed_length(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.int:
    is_square: cython.bint = text[piece.start] == ord("[")
    if not (is_square or (text[piece.start] == ord("(") and piece.spacing == JOINED)):
        return 0
    has_words: cython.bint = False
    i: cython.int = 1
    while piece[i].shape != shapes.CLOSING_MARK:
        if i == _LONGEST_NOTE or piece[i].shape == shapes.NOTHING:
            return 0
        has_words |= piece[i].shape not in (NUMERAL, COMMA, shapes.DASH) and (
            is_square or piece[i].shape != shapes.ADDRESS  # a link in Markdown
        )
        i += 1
    is_remark: cython.bint = (
        piece[1].shape == LOWERCASE and i <= 4 and piece[i + 1].shape != LOWERCASE
    )
    if has_words and not (is_square and (piece.spacing == JOINED or is_remark)):
        return 0
    has_page: cython.bint = piece[i + 1].shape == shapes.COLON and piece[i + 2].shape == NUMERAL
    return i + 1 + 2 * has_page


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_reference(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.bint:
    if piece.shape == NUMERAL:
        digits: cython.Py_ssize_t = count_digits(text, piece.start, piece.end, 3)
        after: cython.Py_UCS4 = peek(text, piece.start + digits, piece.end)
        return digits and after in ", " and piece[-1].shape != shapes.ELLIPSIS
    mark: cython.Py_UCS4 = peek(text, piece.start, piece.end)
    is_raised: cython.bint = piece.shape >= shapes.SYMBOL and character(mark).flags & NUMERIC
    return is_raised or mark in "†‡"


def is_item_number(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether the dot before the gap is that of an item in running text: "1. tea, 2. milk"."""
    label: cython.pointer[Piece] = gap.last - 1
    value: cython.int = _value_of(gap.text, label)
    if value == 0 or gap.previous != gap.last or gap.next.spacing == JOINED:
        return False
    is_item: cython.bint = label == gap.first
    if not is_item and label.spacing != JOINED:
        if value % 100 == 1:
            is_item = _is_followed(rules, gap, label, value + 1)
        elif value == gap.item + 1:
            is_item = _is_after_item(rules, gap, label) or gap.next.shape == LOWERCASE
    if is_item:
        gap.item = value
    return is_item


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_followed(
    rules: Rules, gap: cython.pointer[Gap], label: cython.pointer[Piece], second: cython.int
) -> cython.bint:
    """Whether a second item comes soon, which shows that this is the first."""
    is_opened: cython.bint = label[-1].shape == shapes.COLON or (
        gap.next.shape == LOWERCASE and is_cased(gap)
    )
    has_stop: cython.bint = False
    piece: cython.pointer[Piece] = gap.next
    while piece.shape != shapes.NOTHING and piece < gap.next + _LONGEST_ITEM:
        if _value_of(gap.text, piece) == second:
            return is_opened or (
                not has_stop
                and _is_after_item(rules, gap, piece)
                and (label.shape == NUMERAL or piece[-1].shape >= COMMA)
                and (piece[2].shape != shapes.NOTHING)
            )
        has_stop |= piece.shape in (shapes.FULL_STOP, shapes.OTHER_STOP)
        piece += 1
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_after_item(
    rules: Rules, gap: cython.pointer[Gap], label: cython.pointer[Piece]
) -> cython.bint:
    before: cython.pointer[Piece] = label - 1
    if before.shape in (COMMA, shapes.COLON):
        return True
    return bool(
        length_of(before) <= 3
        and before[-1].shape != NUMERAL
        and has_role(rules, gap, before, LINKING)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _value_of(text: cython.p_uint, label: cython.pointer[Piece]) -> cython.int:
    """For a label with its dot: its number, 101 for a, 201 for i and so on. Otherwise 0."""
    size: cython.Py_ssize_t = length_of(label)
    if not 0 < size <= 3 or label[1].spacing != JOINED or label[1].shape < shapes.FULL_STOP:
        return 0
    first: cython.int = lower(text[label.start])
    last: cython.int = lower(text[label.end - 1])
    if text[label[1].start] != ord("."):
        return 0
    if label.shape == NUMERAL:
        is_small: cython.bint = size <= 2 and ord("0") <= last <= ord("9") and first >= ord("0")
        return last - ord("0") + (size - 1) * 10 * (first - ord("0")) if is_small else 0
    if label.shape > shapes.UPPERCASE:
        return 0
    middle: cython.int = lower(text[label.start + size // 2])
    if first == ord("i") and last in (first, ord("v")) and middle in (first, last):
        return 204 if last == ord("v") else 200 + size
    return 101 + first - ord("a") if size == 1 and first <= ord("h") else 0
