"""What both decisions know of a word, or of a run of letters, digits or one mark."""

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import character, codes_of
from cython.cimports.wordclass._native.hashing import text_seed
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.boundaries import rows
from cython.cimports.wordclass.boundaries.rows import Known, absorb_word, key_in
from cython.cimports.wordclass.lexicon import Entry
from cython.cimports.wordclass.morphology.analyser import Analyser, spread
from cython.cimports.wordclass.sentences.stops import is_stop

ATTRIBUTES = (
    *("label", "lower", "shape", "suffix1", "suffix2", "suffix3", "prefix1", "prefix2", "prefix3"),
    *("length", "upos", "seen", "casing", "gap"),
    *(
        "token",
        "token_seen",
        "spanned",
        "rival",
        "words",
        "first",
        "nesting",
        "verbs",
        "behind",
        "ahead",
    ),
)
KINDS = {"word": rows.WORD, "splits": rows.SPLITS, "front": rows.FRONT, "back": rows.BACK}
USES = {
    "small": rows.IN_SMALL,
    "capital": rows.WITH_CAPITAL,
    "first": rows.AT_START,
    "lemma": rows.AS_LEMMA,
}
VALUE_COUNT: int = rows.MOST_VALUES


def key_for(kind: str, word: str) -> int:
    """In a lexicon. Endings are read backwards."""
    memory: Buffer = Buffer()
    codes: cython.p_uint = codes_of(word[::-1] if kind == "back" else word, memory)
    key: cython.ulonglong = key_in(KINDS[kind], absorb_word(text_seed(), codes, 0, len(word)))
    return key


def shape_of(text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
    mark: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, text[start])
    kind: cython.int = character(mark).kind
    shape: cython.int = rows.OTHER_MARK
    if kind == characters.LOWER:
        shape = rows.SMALL
    elif kind == characters.UPPER:
        is_last_small: cython.bint = character(text[end - 1]).kind != characters.UPPER
        shape = rows.CAPITALISED if is_last_small else rows.CAPITALS
    elif kind in (characters.LETTER, characters.MARK):
        shape = rows.CASELESS
    elif kind == characters.DIGIT:
        shape = rows.NUMBER
    elif is_stop(mark):
        shape = rows.DOT if mark == "." else rows.STOP
    elif mark in "-‐‑־":
        shape = rows.HYPHEN
    elif mark in "'’`׳":
        shape = rows.APOSTROPHE
    elif mark in '"״':
        shape = rows.QUOTE
    elif character(mark).flags & (characters.OPENING | characters.CLOSING):
        shape = rows.OPENER if character(mark).flags & characters.OPENING else rows.CLOSER
    elif mark in ",،、，":
        shape = rows.COMMA
    elif mark in ":;؛：；":
        shape = rows.COLON
    return shape


def known_as(analyser: Analyser, state: cython.ulonglong) -> Known:
    entry: Entry = analyser.lexicon.entry(key_in(rows.WORD, state))
    known: Known = Known(0, 0, 0)
    folds: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(entry.size):
        if entry.counts[i].count & analyser.folds:
            if not known.upos:
                known.upos = 1 + entry.counts[i].label // rows.USE_COUNT
            known.uses |= 1 << entry.counts[i].label % rows.USE_COUNT
            folds |= entry.counts[i].count
    known.seen = spread(analyser, folds)
    return known


def describe(
    analyser: Analyser, text: cython.p_uint, word: cython.pointer[TokenSpan], row: cython.p_uint
) -> cython.void:
    """Fill the columns up to ``casing``."""
    start: cython.Py_ssize_t = word.start
    end: cython.Py_ssize_t = word.end
    state: cython.ulonglong = absorb_word(text_seed(), text, start, end)
    known: Known = known_as(analyser, state)
    row[rows.LOWER], row[rows.LENGTH] = state >> 32, 3 + min(end - start, 8)
    shape: cython.int = shape_of(text, start, end)
    row[rows.SHAPE] = row[rows.UPOS] = 3 + shape
    if shape > rows.ADDRESS:
        row[rows.SHAPE] = 32 + text[start]
        row[rows.UPOS] = row[rows.SHAPE]
    elif known.upos and shape <= rows.CASELESS:
        row[rows.UPOS] = 32 + known.upos
    case: cython.uint = 3 + 16 * min(shape, rows.DOT)
    row[rows.SEEN] = 3 + known.seen
    row[rows.CASING] = case + known.uses
    i: cython.Py_ssize_t
    for i in range(3):
        row[rows.SUFFIX1 + i] = absorb_word(text_seed(), text, max(start, end - i - 1), end) >> 32
        row[rows.PREFIX1 + i] = absorb_word(text_seed(), text, start, min(end, start + i + 1)) >> 32
