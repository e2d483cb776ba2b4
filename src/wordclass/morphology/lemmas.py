"""Chooses each word's lemma: first an *edit* of its letters, such as -ies to -y, then their case.

The candidates are the edits that the word has had and, if it is rare, those of its class that fit.
The best evidence for one is that its result is a known lemma. Only a word that has had several
lemmas with one word class, like 's, is decided by its neighbours; any other's answer is cached.
"""

import cython
from cython.cimports.wordclass._native.characters import lower, plain_form
from cython.cimports.wordclass._native.hashing import absorb, hash_text, scramble
from cython.cimports.wordclass._native.memory import Buffer, address_of, prefetch
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.language.patterns import is_address, is_digit
from cython.cimports.wordclass.lexicon import Entry, Lexicon
from cython.cimports.wordclass.morphology import attributes
from cython.cimports.wordclass.morphology.analyser import (
    COUNT_SHIFT,
    IS_PINNED,
    NO_GOLD,
    Analyser,
    Casing,
    Kind,
    Role,
    WordClass,
    add_candidate,
    capital,
    describe_spelling,
    feature_of,
    hash_lower,
    key_of,
    spread,
)
from cython.cimports.wordclass.morphology.lemmas import (
    CACHE_BITS,
    CASING_SHIFT,
    EDIT_MASK,
    UNCHANGED,
    Edit,
    Part,
    Sieve,
)
from cython.cimports.wordclass.perceptron.ranker import Candidate, Ranker

from wordclass._native.memory import zeroed

EDIT_WIDTH: int = cython.sizeof(Edit) // 4
FIXED_PARTS: int = Part.FIRST_EDIT
MIXED: int = Casing.MIXED
CASELESS: int = Casing.CASELESS
ANSWER_SHIFT: int = CASING_SHIFT
ANSWER_MASK: int = UNCHANGED - 1

_WIDTH = cython.declare(cython.Py_ssize_t, attributes.COLUMNS)
_ANSWER_BITS = cython.declare(cython.int, CASING_SHIFT + 4)
_LONGEST_WORD = cython.declare(cython.Py_ssize_t, 100)  # a longer one is its own lemma
# Levels of how many words have had an edit.
_RARE = cython.declare(cython.uint, 1)
_COMMON = cython.declare(cython.uint, 3)
_SHORTEST_SURE_LEMMA = cython.declare(cython.Py_ssize_t, 3)  # almost any two letters are some word
LONGEST_WORD: int = _LONGEST_WORD


@cython.final
@cython.cclass
class Lemmatiser(Analyser):  # type: ignore[misc]
    longest_addition: cython.Py_ssize_t

    def __init__(
        self,
        lexicon: Lexicon,
        templates: tuple,  # type: ignore[type-arg]
        ranker: Ranker,
        edits: memoryview,
        letters: memoryview,
        small_i: str,
    ) -> None:
        """``templates`` are those for edits, for their context, and for the case of letters."""
        Analyser.__init__(self, lexicon, templates[0], ranker)
        self._small_i = ord(small_i)
        _, self._context_templates, self._casing_templates = templates
        self._arrays, self._cache_memory = (edits, letters), zeroed(8 << CACHE_BITS)
        self._edits = cython.cast(cython.pointer[Edit], address_of(edits))
        self._letters = cython.cast(cython.p_uint, address_of(letters))
        self._cache = cython.cast(cython.p_ulonglong, address_of(self._cache_memory))
        count: cython.Py_ssize_t = len(edits) // EDIT_WIDTH
        i: cython.Py_ssize_t
        self._sieves = Buffer()
        sieves = cython.cast(
            cython.pointer[Sieve], self._sieves.reserve(count * cython.sizeof(Sieve))
        )
        for i in range(count):
            sieves[i] = _sieve_of(self._edits + i, self._letters)
            added: cython.Py_ssize_t = self._edits[i].front_added + self._edits[i].back_added
            self.longest_addition = max(self.longest_addition, added)
        self._keys, self._lower, self._lemma = Buffer(), Buffer(), Buffer()
        self._lower.reserve(4 * _LONGEST_WORD)
        self._lemma.reserve(4 * (_LONGEST_WORD + self.longest_addition))

    def analyse(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        classes: cython.pointer[WordClass],
        answers: cython.p_uint,
    ) -> cython.int:
        # Each pass starts the memory reads that the next one needs.
        keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, self._keys.reserve(8 * count))
        first_word: cython.Py_ssize_t = 0
        while first_word < count and classes[tokens[first_word].label].role == Role.PUNCTUATION:
            first_word += 1
        i: cython.Py_ssize_t
        for i in range(count):
            spelling: cython.ulonglong = hash_text(text + tokens[i].start, _length(tokens + i))
            keys[i] = scramble(absorb(spelling + (i <= first_word), classes[tokens[i].label].tag))
            prefetch(self._slot(keys[i]))
        for i in range(count):
            answers[i] = self._slot(keys[i])[0] & ((1 << _ANSWER_BITS) - 1)
            if (self._slot(keys[i])[0] ^ keys[i]) >> _ANSWER_BITS:
                whole: cython.uint = hash_lower(text + tokens[i].start, _length(tokens + i))
                self.lexicon.look_ahead(key_of(Kind.WORD, whole, classes[tokens[i].label].upos))
                self.lexicon.look_ahead(key_of(Kind.LEMMA, whole, classes[tokens[i].label].upos))
                answers[i] = NO_GOLD
        for i in range(count):
            if answers[i] == NO_GOLD:
                answers[i] = self._answer(text, tokens, count, classes, i, i <= first_word)
                if self.gold == cython.NULL and not self._read_context:
                    self._slot(keys[i])[0] = keys[i] >> _ANSWER_BITS << _ANSWER_BITS | answers[i]
        return 0

    def _slot(self, key: cython.ulonglong) -> cython.p_ulonglong:
        slot: cython.p_ulonglong = self._cache + (key & ((1 << CACHE_BITS) - 1))
        return slot

    def _answer(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        classes: cython.pointer[WordClass],
        place: cython.Py_ssize_t,
        is_first: cython.bint,
    ) -> cython.Py_ssize_t:
        word: cython.p_uint = text + tokens[place].start
        length: cython.Py_ssize_t = _length(tokens + place)
        self._read_context = False
        if not 0 < length <= _LONGEST_WORD:
            return cython.cast(cython.uint, Casing.MIXED << CASING_SHIFT | UNCHANGED)
        row: cython.p_uint = self.new_rows(5) + 2 * _WIDTH
        _describe_word(text, tokens + place, classes, row)
        own: Entry = self.lexicon.entry(
            key_of(Kind.WORD, row[attributes.LOWER], row[attributes.UPOS])
        )
        if own.size == 0 and is_address(word, length):
            return cython.cast(cython.uint, Casing.MIXED << CASING_SHIFT | UNCHANGED)
        i: cython.Py_ssize_t
        for i in range(-2, 3 if own.size > 1 else -2):
            near: cython.p_uint = row + i * _WIDTH
            near[attributes.LOWER] = near[attributes.UPOS] = near[attributes.TAG] = 0
            if 0 <= place + i < count:
                _describe_word(text, tokens + (place + i), classes, near)
        describe_spelling(word, length, row)
        # A capital says less at the start of a sentence.
        row[attributes.OPENER] = is_first and lower(word[0]) != word[0]
        for i in range(length):
            cython.cast(cython.p_uint, self._lower.data)[i] = self._small(word[i])
        gold: cython.uint = NO_GOLD if self.gold == cython.NULL else self.gold[place]
        edit: cython.uint = self._choose_edit(own, row, length, gold & EDIT_MASK)
        answer: cython.uint = edit | self._choose_casing(row, edit, length, gold) << CASING_SHIFT
        if edit == 0:
            lemma: cython.p_uint = cython.cast(cython.p_uint, self._lemma.data)
            self.write(answer, word, length, lemma)
            answer |= UNCHANGED if _are_alike(lemma, word, length) else 0
        return answer

    def _choose_edit(
        self, own: Entry, row: cython.p_uint, length: cython.Py_ssize_t, gold: cython.uint
    ) -> cython.Py_ssize_t:
        upos: cython.uint = row[attributes.UPOS]
        self.start_decision()
        self._offer(own, length, True)
        self._read_context = self.decision.count > 1
        is_settled: cython.bint = self.decision.count > 1 or (
            self.decision.count == 1 and spread(self, own.counts[0].count) > 1
        )
        if not is_settled:
            uninflected: Entry = self.shared_entry(key_of(Kind.TAG, row[attributes.TAG], 0))
            self._offer(uninflected, length, False)
            is_settled = uninflected.size > 0
        if not is_settled:
            last: cython.uint = cython.cast(cython.p_uint, self._lower.data)[length - 1]
            self._offer(self.shared_entry(key_of(Kind.CLASS, upos, 0)), length, False)
            self._offer(self.shared_entry(key_of(Kind.ENDING, upos, last)), length, False)
        if self.decision.count <= 1:
            return self.decision.candidates[0].value if self.decision.count else 0
        self._describe_candidates(own, row, length)
        self.add_features(self.templates, row)
        if self._read_context:
            self.add_features(self._context_templates, row)
        return cython.cast(cython.uint, self.decide(gold))

    def _offer(self, edits: Entry, length: cython.Py_ssize_t, is_own: cython.bint) -> cython.int:
        """Make candidates of those that fit the word. Only its own may leave nothing of it."""
        word: cython.p_uint = cython.cast(cython.p_uint, self._lower.data)
        i: cython.Py_ssize_t
        sieves = cython.cast(cython.pointer[Sieve], self._sieves.data)
        outline: cython.ulonglong = cython.cast(cython.uchar, word[0])
        for i in range(1, 8):
            outline = outline << 8 | cython.cast(cython.uchar, word[max(length - 8 + i, 0)])
        for i in range(edits.size):
            sieve: Sieve = sieves[edits.counts[i].label]
            if outline & sieve.mask != sieve.value:
                continue
            edit: cython.pointer[Edit] = self._edits + edits.counts[i].label
            back: cython.Py_ssize_t = length - edit.kept - edit.back_cut
            if back - edit.front_cut < (not is_own) or not edits.counts[i].count & self.folds:
                continue
            if not is_own and edit.back_added > edit.back_cut == 0 and is_digit(word[length - 1]):
                continue  # a number gains no ending
            front_cut: cython.p_uint = self._letters + edit.letters
            back_cut: cython.p_uint = front_cut + edit.front_cut + edit.front_added
            is_doubled: cython.bint = edit.back_cut and back_cut[0] == 0
            if is_doubled and (back == 0 or word[back] != word[back - 1]):
                continue
            rest: cython.Py_ssize_t = edit.back_cut - is_doubled
            if (
                _are_alike(word + back + is_doubled, back_cut + is_doubled, rest)
                and _are_alike(word, front_cut, edit.front_cut)
                and self.find_candidate(edits.counts[i].label) == cython.NULL
            ):
                words: cython.uint = 0 if is_own else edits.counts[i].count >> COUNT_SHIFT
                support: cython.uint = (words > 0) + (words > 2) + (words > 12) + (words > 50)
                add_candidate(self, edits.counts[i].label).support = support
        return 0

    def _describe_candidates(
        self, own: Entry, row: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.void:
        word: cython.p_uint = cython.cast(cython.p_uint, self._lower.data)
        lemma: cython.p_uint = cython.cast(cython.p_uint, self._lemma.data)
        upos: cython.uint = row[attributes.UPOS]
        commonest: cython.pointer[Candidate] = cython.NULL
        most: cython.uint = 0
        is_regular: cython.bint = False
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        # The first pass starts the memory reads of the second, and leaves it two notes in `own`.
        for i in range(self.decision.count):
            candidate: cython.pointer[Candidate] = self.decision.candidates + i
            edit: cython.pointer[Edit] = self._edits + candidate.value
            size: cython.Py_ssize_t = self._apply(edit, word, length, lemma)
            whole: cython.uint = hash_lower(lemma, size)
            self.lexicon.look_ahead(key_of(Kind.LEMMA, whole, upos))
            self.lexicon.look_ahead(key_of(Kind.LEMMA, whole, 0))
            candidate.parts[0], candidate.parts[1] = edit.parts[0], edit.parts[1]
            candidate.own[0], candidate.own[1] = whole, min(size, 7)
            end: cython.Py_ssize_t = min(size, 3)
            candidate.own[3] = feature_of(3, hash_lower(lemma + size - end, end), upos)
            end = min(size, 2)
            candidate.own[4] = feature_of(4, hash_lower(lemma + size - end, end), upos)
            candidate.own[5] = feature_of(5, whole, upos)
        for i in range(self.decision.count):
            candidate = self.decision.candidates + i
            whole, size = candidate.own[0], candidate.own[1]
            any_class: Entry = self.lexicon.entry(key_of(Kind.LEMMA, whole, 0))
            casings: Entry = self.lexicon.entry(key_of(Kind.LEMMA, whole, upos))
            folds: cython.uint = 0
            count: cython.uint = 0
            had: cython.uint = 0
            for j in range(casings.size):
                folds |= casings.counts[j].count
                count += casings.counts[j].count >> COUNT_SHIFT
            for j in range(own.size):
                if own.counts[j].label == candidate.value and own.counts[j].count & self.folds:
                    had = 4 * (j > 0) + spread(self, own.counts[j].count)
            if count > most:
                commonest, most = candidate, count
            known: cython.uint = spread(self, folds)
            attested: cython.uint = (count > 0) + (count > 5) + (count > 40) + (count > 400)
            other: cython.uint = any_class.counts[0].count if any_class.size else 0
            elsewhere: cython.uint = spread(self, other) or 4 * (other >> COUNT_SHIFT > 0)
            candidate.parts[2] = Part.FIRST_EVIDENCE + 2 * (known > 0) + (attested > 1)
            candidate.own[0] = feature_of(0, had, upos)
            candidate.own[1] = feature_of(1, known + 4 * attested + 32 * elsewhere, upos)
            candidate.own[2] = feature_of(2, known + 4 * elsewhere + 32 * size, 0)
            support: cython.uint = candidate.support
            candidate.own[6] = feature_of(6, had + 8 * known + 32 * attested, 0)
            candidate.own[7] = feature_of(11, support + 8 * (known > 0 or attested > 1), 0)
            candidate.part_count, candidate.own_count = 3, 8
            is_lemma: cython.bint = known > 0 or attested + (spread(self, other) > 0) > 1
            is_lemma &= size >= _SHORTEST_SURE_LEMMA
            is_regular |= support >= _COMMON and candidate.value != 0 and is_lemma
        if commonest != cython.NULL:
            commonest.own[8], commonest.own_count = feature_of(7, row[attributes.TAG], 0), 9
        # Once a common edit gives a known lemma, rare ones are out: barking is no trafficking.
        j = 0
        for i in range(self.decision.count if is_regular else 0):
            candidate = self.decision.candidates + i
            if candidate.support != _RARE:
                self.decision.candidates[j] = candidate[0]
                j += 1
        self.decision.count = j or self.decision.count

    def _choose_casing(
        self, row: cython.p_uint, edit: cython.uint, length: cython.Py_ssize_t, gold: cython.uint
    ) -> cython.Py_ssize_t:
        written: cython.uint = row[attributes.CASE] - 3
        if written == Casing.CASELESS:
            # An edit that replaces the whole word spells its lemma out, capitals and all.
            is_spelt: cython.bint = self._edits[edit].back_cut == length
            return cython.cast(cython.uint, Casing.MIXED if is_spelt else Casing.SMALL)
        word: cython.p_uint = cython.cast(cython.p_uint, self._lower.data)
        lemma: cython.p_uint = cython.cast(cython.p_uint, self._lemma.data)
        whole: cython.uint = hash_lower(lemma, self._apply(self._edits + edit, word, length, lemma))
        own: Entry = self.lexicon.entry(key_of(Kind.LEMMA, whole, row[attributes.UPOS]))
        self.start_decision()
        candidate: cython.pointer[Candidate]
        i: cython.Py_ssize_t
        is_known: cython.bint = False
        for i in range(own.size):
            is_known |= own.counts[i].count & self.folds or own.counts[i].count >> COUNT_SHIFT
        if is_known and own.size == 1 and own.counts[0].label == written:
            return written
        usual: Entry = self.shared_entry(key_of(Kind.CLASS_CASING, row[attributes.UPOS], written))
        for i in range(own.size + usual.size):
            casing: cython.uint = (
                own.counts + i if i < own.size else usual.counts + (i - own.size)
            ).label
            count: cython.uint = own.counts[i].count if i < own.size else 0
            if count & IS_PINNED and casing <= Casing.MIXED:
                return casing
            is_usable: cython.bint = i >= own.size or count & self.folds or count >> COUNT_SHIFT
            if casing <= Casing.MIXED and is_usable and self.find_candidate(casing) == cython.NULL:
                attested: cython.uint = count >> COUNT_SHIFT
                evidence: cython.uint = (
                    spread(self, count) + 4 * (attested > 0) + 8 * (attested > 40)
                )
                evidence += 16 * (attested > 0 and i == 0)
                candidate = add_candidate(self, casing)
                candidate.parts[0], candidate.part_count = Part.FIRST_CASING + casing, 1
                candidate.own[0] = feature_of(
                    8, evidence + 32 * (casing == written), row[attributes.OPENER]
                )
                candidate.own[1] = feature_of(
                    9, evidence + 32 * casing + 256 * written, row[attributes.UPOS]
                )
                candidate.own[2] = feature_of(
                    10, is_known + 2 * casing + 16 * written, row[attributes.UPOS]
                )
                candidate.own_count = 3
        if self.decision.count <= 1:
            return self.decision.candidates[0].value if self.decision.count else written
        row[attributes.USUAL] = whole
        self.add_features(self._casing_templates, row)
        return cython.cast(
            cython.uint, self.decide(gold >> CASING_SHIFT if gold & EDIT_MASK == edit else NO_GOLD)
        )

    def write(
        self,
        answer: cython.uint,
        word: cython.p_uint,
        length: cython.Py_ssize_t,
        out: cython.p_uint,
    ) -> cython.Py_ssize_t:
        """Write the lemma that an answer makes of a word, and return its length."""
        casing: cython.uint = answer >> CASING_SHIFT
        edit: cython.pointer[Edit] = self._edits + (answer & EDIT_MASK)
        if length < edit.front_cut + edit.back_cut + edit.kept:
            edit = self._edits
        size: cython.Py_ssize_t = self._apply(edit, word, length, out)
        i: cython.Py_ssize_t
        for i in range(0 if casing == Casing.MIXED else size):
            if casing == Casing.SMALL or (i and casing == Casing.CAPITALISED):
                out[i] = self._small(out[i])
            else:
                out[i] = capital(out[i])
        return size

    def _small(self, code: cython.uint) -> cython.uint:
        small: cython.uint = self._small_i if code == ord("I") else plain_form(code)
        return small

    def _apply(
        self,
        edit: cython.pointer[Edit],
        word: cython.p_uint,
        length: cython.Py_ssize_t,
        out: cython.p_uint,
    ) -> cython.Py_ssize_t:
        front: cython.p_uint = self._letters + edit.letters + edit.front_cut
        back: cython.p_uint = front + edit.front_added + edit.back_cut
        size: cython.Py_ssize_t = _copy(out, 0, front, edit.front_added)
        stem: cython.Py_ssize_t = length - edit.front_cut - edit.back_cut - edit.kept
        size = _copy(out, size, word + edit.front_cut, stem)
        size = _copy(out, size, back, edit.back_added)
        return _copy(out, size, word + length - edit.kept, edit.kept)


@cython.cfunc
@cython.exceptval(check=False)
def _sieve_of(edit: cython.pointer[Edit], letters: cython.p_uint) -> Sieve:
    """The top byte is for a word's first letter, and the others are for its last seven."""
    front_cut: cython.p_uint = letters + edit.letters
    back_cut: cython.p_uint = front_cut + edit.front_cut + edit.front_added
    byte: cython.ulonglong = 0xFF
    sieve: Sieve = Sieve(0, 0)
    if edit.front_cut:
        sieve = Sieve(byte << 56, (front_cut[0] & byte) << 56)
    place: cython.Py_ssize_t
    for place in range(edit.kept, 7):
        i: cython.Py_ssize_t = edit.back_cut - (place - edit.kept) - 1
        if i >= 0 and back_cut[i]:  # a 0 stands for a doubled letter
            sieve.mask |= byte << 8 * place
            sieve.value |= (back_cut[i] & byte) << 8 * place
    return sieve


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _length(token: cython.pointer[TokenSpan]) -> cython.Py_ssize_t:
    length: cython.Py_ssize_t = token.end - token.start
    return length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_word(
    text: cython.p_uint,
    token: cython.pointer[TokenSpan],
    classes: cython.pointer[WordClass],
    row: cython.p_uint,
) -> cython.void:
    row[attributes.LOWER] = hash_lower(text + token.start, _length(token))
    row[attributes.UPOS], row[attributes.TAG] = classes[token.label].upos, classes[token.label].tag


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _are_alike(
    first: cython.p_uint, second: cython.p_uint, count: cython.Py_ssize_t
) -> cython.bint:
    """For a few letters, this is quicker than a call of ``memcmp``."""
    while count and first[count - 1] == second[count - 1]:
        count -= 1
    return count == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    out: cython.p_uint, size: cython.Py_ssize_t, source: cython.p_uint, count: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    i: cython.Py_ssize_t
    for i in range(count):
        out[size + i] = source[i]
    return size + count
