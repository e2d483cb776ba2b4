"""What the analysers of features and of lemmas share: rows, a lexicon, and deciding.

An analyser runs the same code in training and in use. In training its ranker is a learner, and each
sentence sees only the counts of the other nine tenths of the corpus, as new text will.
"""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Iterable, Sequence

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import character, codes_of, lower, plain_form
from cython.cimports.wordclass._native.hashing import absorb, scramble, text_seed
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import PretokenizedText, TokenSpan
from cython.cimports.wordclass.lexicon import Entry, Lexicon
from cython.cimports.wordclass.morphology import attributes
from cython.cimports.wordclass.morphology.analyser import (
    ALL_FOLDS,
    COUNT_SHIFT,
    IS_PINNED,
    NO_GOLD,
    SHARED_ENTRIES,
    Casing,
    KeyedEntry,
    Kind,
    Role,
    WordClass,
    key_of,
)
from cython.cimports.wordclass.perceptron.ranker import Candidate, Decision, Ranker
from cython.cimports.wordclass.perceptron.templates import (
    AFTER_END,
    BEFORE_START,
    REACH,
    Template,
    Templates,
    feature_key,
)

from wordclass._native.light_typing import NamedTuple
from wordclass.section import Array

ATTRIBUTES = (
    *("label", "upos", "tag", "lower", "case", "seen", "usual"),
    *(f"suffix{length}" for length in range(1, 7)),
    *("prefix1", "prefix2", "prefix3", "length"),
    *("subject", "subject_label", "verb", "verb_label", "preposition", "opener"),
    *("next_noun", "next_noun_end", "next_verb", "next_verb_end"),
)
KINDS = {
    "word": Kind.WORD,
    "class": Kind.CLASS,
    "tag": Kind.TAG,
    "ending": Kind.ENDING,
    "lemma": Kind.LEMMA,
    "class casing": Kind.CLASS_CASING,
}
FOLDS, PINNED, SHIFT, UNKNOWN = ALL_FOLDS, IS_PINNED, COUNT_SHIFT, NO_GOLD

_CLEAR_LEAD = cython.declare(cython.double, 30)  # steps of learning
_ROLES = {
    **dict.fromkeys(["NOUN", "PROPN", "PRON"], Role.NOMINAL),
    **dict.fromkeys(["VERB", "AUX"], Role.VERBAL),
    **dict.fromkeys(["DET", "ADJ", "NUM"], Role.MODIFIER),
    "ADP": Role.ADPOSITION,
    "SCONJ": Role.SUBORDINATOR,
    "CCONJ": Role.COORDINATOR,
    "PUNCT": Role.PUNCTUATION,
}


def word_classes(labels: Iterable[Sequence[str]]) -> array[int]:
    """A ``WordClass`` for each label, which starts with its tag and its Universal tag."""
    classes = array("I")
    for tag, upos, *_ in labels:
        names = (tag if upos == "X" else upos), f"{upos} {tag}"
        classes.extend([zlib.crc32(name.encode(errors="replace")) for name in names])
        classes.append(_ROLES.get(upos, Role.OTHER))
    return classes


def lexicon_key(kind: cython.int, first: cython.uint, second: cython.uint) -> int:
    key: cython.ulonglong = key_of(kind, first, second)
    return key


class WordFacts(NamedTuple):
    key: int  # a hash that ignores case
    casing: int
    lower: str  # the word as edits read it


def word_facts(word: str) -> WordFacts:
    memory: Buffer = Buffer()
    codes: cython.p_uint = codes_of(word, memory)
    plain = "".join([chr(plain_form(codes[i])) for i in range(len(word))])
    return WordFacts(hash_lower(codes, len(word)), casing_of(codes, len(word)), plain)


class Analyser:
    """Gives each word of a sentence a number. It belongs to one thread at a time."""

    decision: Decision
    unchecked: cython.Py_ssize_t
    room: cython.Py_ssize_t
    _shared: cython.pointer[KeyedEntry]

    def __init__(self, lexicon: Lexicon, templates: Templates, ranker: Ranker) -> None:
        self.lexicon, self.templates, self.ranker = lexicon, templates, ranker
        self._candidates, self._rows, self.folds = Buffer(), Buffer(), ALL_FOLDS

    def analyse(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        classes: cython.pointer[WordClass],
        answers: cython.p_uint,
    ) -> cython.int:
        with cython.gil:
            raise NotImplementedError

    def run(
        self,
        words: PretokenizedText,
        labels: Array,
        classes: object,
        spans: Array,
        gold: Array | None,
    ) -> array[int]:
        """Analyse sentences of a corpus, or with ``gold`` learn from them.

        ``spans`` has each one's first token, its length and the folds that it may see, as uint32.
        """
        answers = array("I", bytes(4 * words.count))
        out: cython.p_uint = cython.cast(cython.p_uint, address_of(answers))
        label: cython.p_ushort = cython.cast(cython.p_ushort, address_of(labels))
        span: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
        known = cython.cast(cython.pointer[WordClass], address_of(classes))
        right: cython.p_uint = cython.NULL
        if gold is not None:
            right = cython.cast(cython.p_uint, address_of(gold))
        count: cython.Py_ssize_t = len(spans)
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(words.count):
                words.items[i].label = label[i]
            for i in range(count):
                first: cython.uint = span[3 * i]
                self.folds = span[3 * i + 2]
                self.gold = cython.NULL if right == cython.NULL else right + first
                self.analyse(words.codes, words.items + first, span[3 * i + 1], known, out + first)
        self.folds, self.gold = ALL_FOLDS, cython.NULL
        return answers

    def new_rows(self, count: cython.Py_ssize_t) -> cython.p_uint:
        """Room for a sentence's rows, between those for its two edges."""
        edge: cython.Py_ssize_t = REACH * attributes.COLUMNS
        size: cython.size_t = 4 * (count * attributes.COLUMNS + 2 * edge)
        rows: cython.p_uint = cython.cast(cython.p_uint, self._rows.reserve(size)) + edge
        i: cython.Py_ssize_t
        for i in range(edge):
            rows[-1 - i], rows[count * attributes.COLUMNS + i] = BEFORE_START, AFTER_END
        return rows

    def start_decision(self) -> cython.void:
        self.decision.count = self.decision.key_count = 0

    def shared_entry(self, key: cython.ulonglong) -> Entry:
        """A long entry that many words need. The lexicon would check all of it each time."""
        known: cython.pointer[KeyedEntry] = self._shared + key % SHARED_ENTRIES
        if known.key != key:
            known.key, known.entry = key, self.lexicon.entry(key)
        return known.entry

    def make_room(self) -> cython.int:
        room: cython.Py_ssize_t = 2 * self.room + 16
        memory: cython.p_void = self._candidates.reserve(room * cython.sizeof(Candidate))
        self.decision.candidates, self.room = cython.cast(cython.pointer[Candidate], memory), room
        return 0

    def find_candidate(self, value: cython.uint) -> cython.pointer[Candidate]:
        i: cython.Py_ssize_t
        for i in range(self.decision.count):
            if self.decision.candidates[i].value == value:
                return cython.cast(cython.pointer[Candidate], self.decision.candidates + i)
        return cython.NULL

    def add_features(self, templates: Templates, row: cython.p_uint) -> cython.void:
        keys: cython.p_ulonglong = self.decision.keys + self.decision.key_count
        items: cython.pointer[Template] = templates.items
        count: cython.Py_ssize_t = templates.count
        i: cython.Py_ssize_t
        for i in range(count):
            keys[i] = feature_key(items + i, row)
        self.decision.key_count += count

    def decide(self, gold: cython.uint) -> cython.Py_ssize_t:
        """The value of the best candidate. ``gold`` is that of the right one, while learning."""
        right: cython.pointer[Candidate] = (
            cython.NULL if gold == NO_GOLD else self.find_candidate(gold)
        )
        place: cython.Py_ssize_t = -1 if right == cython.NULL else right - self.decision.candidates
        if count_steps(cython.address(self.unchecked), 100 + 10 * self.decision.count):
            check_interrupts()
        place = self.ranker.choose(cython.address(self.decision), place)
        return cython.cast(cython.uint, self.decision.candidates[place].value)

    def decide_if_clear(self, gold: cython.uint) -> cython.Py_ssize_t:
        """The same if the features so far give a clear lead, and otherwise ``NO_GOLD``."""
        value: cython.uint = self.decide(NO_GOLD)
        if self.decision.lead < _CLEAR_LEAD * self.ranker.unit:
            return cython.cast(cython.uint, NO_GOLD)
        if gold not in (value, NO_GOLD):
            self.decide(gold)
        return value


def hash_lower(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.uint:
    state: cython.ulonglong = text_seed()
    i: cython.Py_ssize_t
    for i in range(length):
        state = absorb(state, plain_form(word[i]))
    return cython.cast(cython.uint, scramble(state))


_CAPITALS = cython.declare(cython.ushort[0x10000])  # type: ignore[misc, valid-type]


@cython.cfunc
def _find_capitals() -> None:
    code: cython.int
    # Backwards, so that k gets K, and not the Kelvin sign.
    for code in range(0xFFFF, 0, -1):
        if character(code).to_lower and lower(code) <= 0xFFFF:
            _CAPITALS[lower(code)] = code


_find_capitals()


def capital(code: cython.uint) -> cython.uint:
    found: cython.uint = _CAPITALS[code] if code <= 0xFFFF else 0
    return found or code


def casing_of(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.int:
    capitals: cython.Py_ssize_t = 0
    small: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(length):
        capitals += character(word[i]).kind == characters.UPPER
        small += character(word[i]).kind == characters.LOWER
    casing: cython.int = Casing.MIXED
    if capitals == 0:
        casing = Casing.SMALL if small else Casing.CASELESS
    elif capitals == 1 and character(word[0]).kind == characters.UPPER:
        casing = Casing.CAPITALISED
    elif small == 0:
        casing = Casing.CAPITALS
    return casing


def describe_spelling(
    word: cython.p_uint, length: cython.Py_ssize_t, row: cython.p_uint
) -> cython.void:
    """Fill the word's affixes, length and case. A short word's long affixes mark its edge."""
    state: cython.ulonglong = text_seed()
    i: cython.Py_ssize_t
    for i in range(attributes.PREFIX1 - attributes.SUFFIX1):
        state = absorb(state, plain_form(word[length - 1 - i]) if i < length else 0)
        row[attributes.SUFFIX1 + i] = state >> 32
    for i in range(attributes.LENGTH - attributes.PREFIX1):
        state = absorb(state if i else text_seed(), plain_form(word[i]) if i < length else 0)
        row[attributes.PREFIX1 + i] = state >> 32
    row[attributes.LENGTH] = 3 + min(length, 12)
    row[attributes.CASE] = 3 + casing_of(word, length)
