"""Chooses each word's *bundle* of features, such as ``Case=Nom|Number=Sing``, from left to right.

The candidates are the bundles that the word has had with its word class, and those that other words
of its tag have had. A bundle's parts are itself and each ``Feature=Value`` in it.
"""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.characters import plain_form
from cython.cimports.wordclass._native.hashing import absorb
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.lexicon import Entry, Lexicon
from cython.cimports.wordclass.morphology import attributes
from cython.cimports.wordclass.morphology.analyser import (
    COUNT_SHIFT,
    NO_GOLD,
    Analyser,
    Kind,
    Role,
    WordClass,
    add_candidate,
    add_feature,
    describe_spelling,
    feature_of,
    hash_lower,
    key_of,
    spread,
)
from cython.cimports.wordclass.morphology.feats import Clause
from cython.cimports.wordclass.perceptron.ranker import MOST_PARTS, Candidate, Ranker
from cython.cimports.wordclass.perceptron.templates import Templates, label_value

PARTS_WIDTH: int = MOST_PARTS + 1

_WIDTH = cython.declare(cython.Py_ssize_t, attributes.COLUMNS)
_LOOK_AHEAD = cython.declare(cython.Py_ssize_t, 6)  # words
# Runs of 2 to 4 letters, which end among a word's last 12 and leave out its first 2.
_SHORTEST_RUN = cython.declare(cython.Py_ssize_t, 2)
_LONGEST_RUN = cython.declare(cython.Py_ssize_t, 4)
_MOST_RUN_ENDS = cython.declare(cython.Py_ssize_t, 12)
_SHORTEST_STEM = cython.declare(cython.Py_ssize_t, 2)
# A word that was seen this often takes only the bundles that it has had.
_CLOSED_COUNT = cython.declare(cython.uint, 50)
# With more than this many, a tag offers only those of words that end in the same letter.
_FEW_BUNDLES = cython.declare(cython.Py_ssize_t, 24)


@cython.final
@cython.cclass
class FeatsAnalyser(Analyser):  # type: ignore[misc]
    def __init__(
        self, lexicon: Lexicon, templates: Templates, ranker: Ranker, parts: memoryview
    ) -> None:
        Analyser.__init__(self, lexicon, templates, ranker)
        self._entries = Buffer()
        self._array, self._bundle_count = parts, len(parts) // PARTS_WIDTH
        self._parts = cython.cast(cython.p_ushort, address_of(parts))

    def analyse(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        classes: cython.pointer[WordClass],
        answers: cython.p_uint,
    ) -> cython.int:
        rows: cython.p_uint = self.new_rows(count)
        row: cython.p_uint
        entries = cython.cast(
            cython.pointer[Entry], self._entries.reserve(count * cython.sizeof(Entry))
        )
        own: Entry
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(count):
            row = rows + i * _WIDTH
            word: cython.p_uint = text + tokens[i].start
            row[attributes.UPOS] = classes[tokens[i].label].upos
            row[attributes.TAG] = classes[tokens[i].label].tag
            row[attributes.LOWER] = hash_lower(word, tokens[i].end - tokens[i].start)
            self.lexicon.look_ahead(key_of(Kind.WORD, row[attributes.LOWER], row[attributes.UPOS]))
            describe_spelling(word, tokens[i].end - tokens[i].start, row)
        for i in range(count):
            row = rows + i * _WIDTH
            own = self.lexicon.entry(key_of(Kind.WORD, row[attributes.LOWER], row[attributes.UPOS]))
            entries[i] = own
            row[attributes.USUAL] = row[attributes.SEEN] = row[attributes.LABEL] = 0
            for j in range(own.size):
                if own.counts[j].count & self.folds:
                    row[attributes.USUAL] = row[attributes.USUAL] or label_value(
                        own.counts[j].label
                    )
                    row[attributes.SEEN] += absorb(1, own.counts[j].label) >> 32
        edge: cython.p_uint = rows - _WIDTH
        clause: Clause = Clause(edge, edge, edge, edge)
        for i in range(count):
            row = rows + i * _WIDTH
            word_class: cython.pointer[WordClass] = classes + tokens[i].label
            own = entries[i]
            total: cython.uint = self._list_candidates(own, word_class, text, tokens + i)
            answers[i] = self.decision.candidates[0].value if self.decision.count else 0
            if self.decision.count > 1:
                noun: cython.p_uint = _next(Role.NOMINAL, row, tokens + i, count - i, classes, edge)
                verb: cython.p_uint = _next(Role.VERBAL, row, tokens + i, count - i, classes, edge)
                _describe_context(row, cython.address(clause), noun, verb)
                self._describe_candidates(own, row)
                self.add_features(self.templates, row)
                if total < _CLOSED_COUNT:
                    self._add_letter_runs(
                        text + tokens[i].start, tokens[i].end - tokens[i].start, row
                    )
                self._add_agreement(0, row, row - _WIDTH, attributes.LABEL)
                self._add_agreement(1, row, row + _WIDTH, attributes.USUAL)
                self._add_agreement(2, row, clause.subject, attributes.LABEL)
                if word_class.role == Role.MODIFIER:
                    self._add_agreement(3, row, noun, attributes.USUAL)
                answers[i] = self.decide(NO_GOLD if self.gold == cython.NULL else self.gold[i])
            row[attributes.LABEL] = label_value(answers[i])
            _follow(cython.address(clause), word_class.role, row, edge)
        return 0

    def _list_candidates(
        self,
        own: Entry,
        word_class: cython.pointer[WordClass],
        text: cython.p_uint,
        token: cython.pointer[TokenSpan],
    ) -> cython.int:
        """Return how often the word was seen."""
        self.start_decision()
        total: cython.uint = 0
        i: cython.Py_ssize_t
        for i in range(own.size):
            if own.counts[i].count & self.folds:
                add_candidate(self, own.counts[i].label)
                total += own.counts[i].count >> COUNT_SHIFT
        if total >= _CLOSED_COUNT:
            return total
        others: Entry = self.shared_entry(key_of(Kind.CLASS, word_class.tag, 0))
        if others.size == 0:
            others = self.shared_entry(key_of(Kind.CLASS, word_class.upos, 0))
        if others.size > _FEW_BUNDLES and token.end > token.start:
            last: cython.uint = plain_form(text[token.end - 1])
            alike: Entry = self.shared_entry(key_of(Kind.ENDING, word_class.upos, last))
            if 0 < alike.size < others.size:
                others = alike
        seen: cython.Py_ssize_t = self.decision.count
        for i in range(others.size):
            is_new: cython.bint = others.counts[i].count & self.folds != 0
            j: cython.Py_ssize_t
            for j in range(seen):
                is_new &= self.decision.candidates[j].value != others.counts[i].label
            if is_new:
                add_candidate(self, others.counts[i].label)
        return total

    def _describe_candidates(self, own: Entry, row: cython.p_uint) -> cython.void:
        place: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self.decision.count):
            candidate: cython.pointer[Candidate] = self.decision.candidates + i
            parts: cython.p_ushort = self._parts + (MOST_PARTS + 1) * candidate.value
            candidate.part_count = parts[0]
            memcpy(candidate.parts, parts + 1, 2 * MOST_PARTS)
            # The word's own bundles come first, in the lexicon's order.
            while place < own.size and own.counts[place].label != candidate.value:
                place += 1
            if place < own.size and own.counts[place].count & self.folds:
                evidence: cython.uint = 4 * min(i, 2) + spread(self, own.counts[place].count)
                candidate.own[0] = feature_of(0, evidence, 0)
                candidate.own[1] = feature_of(1, evidence, row[attributes.UPOS])
                candidate.own_count = 2

    def _add_letter_runs(
        self, word: cython.p_uint, length: cython.Py_ssize_t, row: cython.p_uint
    ) -> cython.void:
        """Add a feature for each short run of letters inside the word, where suffixes pile up."""
        end: cython.Py_ssize_t
        size: cython.Py_ssize_t
        for end in range(max(_SHORTEST_STEM + _SHORTEST_RUN, length - _MOST_RUN_ENDS), length):
            state: cython.ulonglong = 1
            for size in range(1, min(_LONGEST_RUN, end - _SHORTEST_STEM) + 1):
                state = absorb(state, plain_form(word[end - size]))
                if size >= _SHORTEST_RUN:
                    key: cython.ulonglong = feature_of(12, state >> 32, row[attributes.UPOS])
                    add_feature(self, key)

    def _add_agreement(
        self, which: cython.int, row: cython.p_uint, other: cython.p_uint, column: cython.int
    ) -> cython.void:
        """Add a feature for each ``Feature=Value`` in another word's bundle."""
        bundle: cython.size_t = cython.cast(cython.size_t, other[column]) - label_value(0)
        if bundle >= cython.cast(cython.size_t, self._bundle_count):
            return
        parts: cython.p_ushort = self._parts + (MOST_PARTS + 1) * bundle
        classes: cython.uint = row[attributes.UPOS] + 3 * other[attributes.UPOS]
        i: cython.Py_ssize_t
        for i in range(2, parts[0] + 1):
            add_feature(self, feature_of(8 + which, parts[i], classes))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _next(
    role: cython.int,
    row: cython.p_uint,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    classes: cython.pointer[WordClass],
    edge: cython.p_uint,
) -> cython.p_uint:
    """The row of the next word in that role, if it is near and no punctuation comes first."""
    i: cython.Py_ssize_t
    for i in range(1, min(count, _LOOK_AHEAD + 1)):
        if classes[tokens[i].label].role == role:
            return cython.cast(cython.p_uint, row + i * _WIDTH)
        if classes[tokens[i].label].role == Role.PUNCTUATION:
            break
    return edge


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_context(
    row: cython.p_uint, clause: cython.pointer[Clause], noun: cython.p_uint, verb: cython.p_uint
) -> cython.void:
    row[attributes.SUBJECT] = clause.subject[attributes.LOWER]
    row[attributes.SUBJECT_LABEL] = clause.subject[attributes.LABEL]
    row[attributes.VERB] = clause.verb[attributes.LOWER]
    row[attributes.VERB_LABEL] = clause.verb[attributes.LABEL]
    row[attributes.PREPOSITION] = clause.preposition[attributes.LOWER]
    row[attributes.OPENER] = clause.opener[attributes.LOWER]
    row[attributes.NEXT_NOUN] = noun[attributes.USUAL]
    row[attributes.NEXT_NOUN_END] = noun[attributes.SUFFIX2]
    row[attributes.NEXT_VERB] = verb[attributes.USUAL]
    row[attributes.NEXT_VERB_END] = verb[attributes.SUFFIX2]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow(
    clause: cython.pointer[Clause], role: cython.int, row: cython.p_uint, edge: cython.p_uint
) -> cython.void:
    """A noun that no preposition governs may be the subject of the next verb."""
    if role == Role.NOMINAL:
        if clause.preposition == edge:
            clause.subject = row
    elif role != Role.MODIFIER:
        clause.preposition = row if role == Role.ADPOSITION else edge
    if role == Role.VERBAL:
        clause.verb = row
    elif role in (Role.SUBORDINATOR, Role.COORDINATOR, Role.PUNCTUATION):
        clause.opener = row
