"""Splits tokens that are several words, such as French *du* and Spanish *dándoselo*.

A *split* is two edges, each of which replaces some letters at one end of the token with words. What
lies between stays, as the heart of the *stem*. A token's candidates are itself, the splits that it
had in training and, if it is rare, every pair of productive edges that fits it.
"""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.characters import SPACE, character, plain_form
from cython.cimports.wordclass._native.hashing import text_seed
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.spellings import Spellings
from cython.cimports.wordclass._native.tokens import (
    CONTINUES,
    EXPANDED,
    SENTENCE_END,
    PretokenizedText,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.boundaries import rows
from cython.cimports.wordclass.boundaries.multiwords import FIRST_PART, MOST_MATCHES, SPLIT, Edge
from cython.cimports.wordclass.boundaries.rows import (
    COLUMNS,
    Known,
    absorb_word,
    describe,
    key_in,
    known_as,
    shape_of,
)
from cython.cimports.wordclass.dictionary.matching import MATCHED
from cython.cimports.wordclass.language.patterns import is_address, is_digit
from cython.cimports.wordclass.lexicon import Entry, Lexicon
from cython.cimports.wordclass.morphology.analyser import (
    ALL_FOLDS,
    NO_GOLD,
    Analyser,
    add_candidate,
    capital,
    feature_of,
    spread,
)
from cython.cimports.wordclass.perceptron.ranker import Candidate, Ranker
from cython.cimports.wordclass.perceptron.templates import AFTER_END, BEFORE_START

from wordclass.section import Array

FIXED_PARTS: int = FIRST_PART
OFFSETS = range(-2, 3)
LONGEST_TOKEN: int = 60

_LONGEST_TOKEN = cython.declare(cython.Py_ssize_t, LONGEST_TOKEN)
_TAB = cython.declare(cython.uint, ord("\t"))
_LOOK_AHEAD = cython.declare(cython.Py_ssize_t, 3)
_WELL_KNOWN = cython.declare(cython.uint, 2)


@cython.final
@cython.cclass
class Splitter(Analyser):  # type: ignore[misc]
    """A split is the number of its front edge, and that of its back edge times 65,536."""

    _window: cython.p_uint

    def __init__(
        self,
        lexicon: Lexicon,
        templates: tuple,  # type: ignore[type-arg]
        ranker: Ranker,
        edges: Array,
        letters: Array,
        splits: Array,
    ) -> None:
        Analyser.__init__(self, lexicon, templates[0], ranker)
        self._tiebreakers = templates[1]
        self._arrays, self._tokens, self._words = (edges, letters, splits), TokenBuffer(), Buffer()
        self._edges = cython.cast(cython.pointer[Edge], address_of(edges))
        self._letters = cython.cast(cython.p_uint, address_of(letters))
        self._splits = cython.cast(cython.p_uint, address_of(splits))
        self._edge_count, self._split_count = 4 * len(edges) // cython.sizeof(Edge), len(splits)
        self._words.reserve(4 * (2 * len(letters) + _LONGEST_TOKEN))

    def expand(
        self,
        text: cython.p_uint,
        tokens: TokenBuffer,
        first: cython.Py_ssize_t,
        spellings: Spellings,
    ) -> cython.int:
        tokens.move_tail(first, self._tokens)
        old: cython.pointer[TokenSpan] = self._tokens.items
        i: cython.Py_ssize_t
        for i in range(self._tokens.count):
            if i + _LOOK_AHEAD < self._tokens.count:
                ahead: TokenSpan = old[i + _LOOK_AHEAD]
                state: cython.ulonglong = absorb_word(text_seed(), text, ahead.start, ahead.end)
                self.lexicon.look_ahead(key_in(rows.SPLITS, state))
            split: cython.uint = self._choose(text, old, i, self._tokens.count)
            if split and not is_address(text + old[i].start, old[i].end - old[i].start):
                self._append_words(split, text, old + i, tokens, spellings)
                tokens.make_room(self._tokens.count - i)
            else:
                tokens.items[tokens.count] = old[i]
                tokens.count += 1
        return 0

    def learn(self, tokens: PretokenizedText, spans: Array, gold: Array) -> None:
        """``spans`` has each sentence's first token, its length and its folds, as uint32."""
        span: cython.p_uint = cython.cast(cython.p_uint, address_of(spans))
        for _ in range(len(spans)):
            self.gold = cython.cast(cython.p_uint, address_of(gold)) + span[0]
            self.folds = span[2]
            for i in range(span[1]):
                self._choose(tokens.codes, tokens.items + span[0], i, span[1])
            span += 3
        self.gold, self.folds = cython.NULL, ALL_FOLDS

    def _choose(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        i: cython.Py_ssize_t,
        count: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        word: cython.p_uint = text + tokens[i].start
        length: cython.Py_ssize_t = tokens[i].end - tokens[i].start
        if length > _LONGEST_TOKEN or tokens[i].flags & MATCHED:
            return 0
        own: Entry = self.lexicon.entry(
            key_in(rows.SPLITS, absorb_word(text_seed(), word, 0, length))
        )
        self.start_decision()
        folds: cython.uint = 0
        j: cython.Py_ssize_t
        for j in range(own.size):
            if own.counts[j].count & self.folds and own.counts[j].label < self._split_count:
                folds |= own.counts[j].count
                if self._offer(self._splits[own.counts[j].label], word, length):
                    support: cython.uint = spread(self, own.counts[j].count) + 4 * (j > 0)
                    self.decision.candidates[self.decision.count - 1].support = support
        if spread(self, folds) < _WELL_KNOWN:
            fronts = cython.declare(cython.uint[9])  # type: ignore[misc, valid-type]
            backs = cython.declare(cython.uint[9])  # type: ignore[misc, valid-type]
            front_count: cython.int = self._match_edges(rows.FRONT, word, length, fronts)
            for j in range(front_count * self._match_edges(rows.BACK, word, length, backs)):
                split: cython.uint = fronts[j % front_count] | backs[j // front_count] << 16
                if self._edges[split & 0xFFFF].cut + self._edges[split >> 16].cut < length:
                    self._offer(split, word, length)
        if self.decision.count <= 1:
            return self.decision.candidates.value if self.decision.count else 0
        row: cython.p_uint = self._window + 2 * COLUMNS
        describe(self, text, tokens + i, row)
        row[rows.TOKEN_SEEN] = spread(self, folds)
        self.add_features(self.templates, row)
        kept: cython.Py_ssize_t = 0
        for j in range(self.decision.count):
            self.decision.candidates[kept] = self.decision.candidates[j]
            kept += self._describe_split(self.decision.candidates + kept, word, length, row)
        self.decision.count = kept
        if kept <= 1:
            return self.decision.candidates.value if kept else 0
        gold: cython.uint = NO_GOLD if self.gold == cython.NULL else self.gold[i]
        chosen: cython.uint = self.decide_if_clear(gold)
        if chosen == NO_GOLD:
            _describe_around(self, text, tokens, i, count, row)
            self.add_features(self._tiebreakers, row)
            chosen = self.decide(gold)
        return chosen

    def _offer(
        self, split: cython.uint, word: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.int:
        """Whether it became a candidate. None cuts a number."""
        start: cython.Py_ssize_t = self._edges[split & 0xFFFF].cut
        end: cython.Py_ssize_t = length - self._edges[split >> 16].cut
        if start > end or self.find_candidate(split) != cython.NULL:
            return False
        if (0 < start < length and is_digit(word[start - 1]) and is_digit(word[start])) or (
            0 < end < length and is_digit(word[end - 1]) and is_digit(word[end])
        ):
            return False
        add_candidate(self, split).support = 0
        return True

    def _match_edges(
        self, kind: cython.int, word: cython.p_uint, length: cython.Py_ssize_t, found: cython.p_uint
    ) -> cython.int:
        """List the edge that does nothing, and the productive ones that fit; give their number."""
        found[0] = 0
        count: cython.int = 1
        state: cython.ulonglong = text_seed()
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(length - 1):
            place: cython.Py_ssize_t = i if kind == rows.FRONT else length - 1 - i
            state = absorb_word(state, word, place, place + 1)
            edges: Entry = self.lexicon.entry(key_in(kind, state))
            if edges.size == 0:  # even the way to a longer edge has an entry, for edge 0
                break
            for j in range(edges.size):
                edge: cython.uint = edges.counts[j].label
                if 0 < edge < self._edge_count and edges.counts[j].count & self.folds:
                    found[min(count, MOST_MATCHES)] = edge
                    count += count <= MOST_MATCHES
        return count

    def _describe_split(
        self,
        candidate: cython.pointer[Candidate],
        word: cython.p_uint,
        length: cython.Py_ssize_t,
        row: cython.p_uint,
    ) -> cython.bint:
        """Whether it stays a candidate."""
        size: cython.Py_ssize_t = self._spell(candidate.value, word, length, True)
        stem: cython.p_uint = cython.cast(cython.p_uint, self._words.data)
        state: cython.ulonglong = absorb_word(text_seed(), stem, 0, size)
        known: Known = known_as(self, state)
        front: cython.pointer[Edge] = self._edges + (candidate.value & 0xFFFF)
        back: cython.pointer[Edge] = self._edges + (candidate.value >> 16)
        if (front.is_closed or back.is_closed) and not (known.seen or candidate.support):
            return False
        sides: cython.uint = (front != self._edges) + 2 * (back != self._edges)
        candidate.parts[0], candidate.part_count = SPLIT, sides != 0
        i: cython.int
        for i in range(6):
            part: cython.uint = front.parts[i] if i < 3 else back.parts[i - 3]
            candidate.parts[candidate.part_count] = part
            candidate.part_count += part != 0
        evidence: cython.uint = known.seen + 4 * sides
        inner: cython.uint = front.parts[1] << 16 | back.parts[1]
        candidate.own[0] = feature_of(0, candidate.support + 8 * sides, row[rows.TOKEN_SEEN])
        candidate.own[1] = feature_of(1, evidence, row[rows.SEEN] + 8 * row[rows.TOKEN_SEEN])
        candidate.own[2] = feature_of(2, evidence, min(size, 7))
        candidate.own[3] = feature_of(3, known.upos, front.parts[1] + 0x10000 * sides)
        candidate.own[4] = feature_of(4, known.upos, back.parts[1] + 0x10000 * sides)
        candidate.own[5] = feature_of(5, state >> 32, sides)
        for i in range(3):
            ending: cython.ulonglong = absorb_word(0, stem, max(size - 1 - i, 0), size)
            opening: cython.ulonglong = absorb_word(0, stem, 0, min(size, i + 1))
            candidate.own[6 + 2 * i] = feature_of(6, ending >> 32, back.parts[1])
            candidate.own[7 + 2 * i] = feature_of(7, opening >> 32, front.parts[1])
        candidate.own[12] = feature_of(8, known.seen, inner)
        candidate.own_count = 13
        return True

    def _spell(
        self,
        split: cython.uint,
        word: cython.p_uint,
        length: cython.Py_ssize_t,
        is_stem: cython.bint,
    ) -> cython.Py_ssize_t:
        """Write the stem, or all the words with tabs between them, and give the size."""
        front: cython.pointer[Edge] = self._edges + (split & 0xFFFF)
        back: cython.pointer[Edge] = self._edges + (split >> 16)
        out: cython.p_uint = cython.cast(cython.p_uint, self._words.data)
        before: cython.Py_ssize_t = front.stem if is_stem else front.size
        after: cython.Py_ssize_t = back.stem if is_stem else back.size
        kept: cython.Py_ssize_t = length - front.cut - back.cut
        memcpy(out, self._letters + front.letters + front.size - before, 4 * before)
        memcpy(out + before, word + front.cut, 4 * kept)
        memcpy(out + before + kept, self._letters + back.letters, 4 * after)
        return before + kept + after

    def _append_words(
        self,
        split: cython.uint,
        text: cython.p_uint,
        token: cython.pointer[TokenSpan],
        tokens: TokenBuffer,
        spellings: Spellings,
    ) -> cython.int:
        word: cython.p_uint = text + token.start
        length: cython.Py_ssize_t = token.end - token.start
        size: cython.Py_ssize_t = self._spell(split, word, length, False)
        words: cython.p_uint = cython.cast(cython.p_uint, self._words.data)
        is_spelt: cython.bint = _spells(words, size, word, length)
        shape: cython.int = shape_of(word, 0, length)
        i: cython.Py_ssize_t
        if shape in (rows.CAPITALISED, rows.CAPITALS):
            for i in range(size if shape == rows.CAPITALS and length > 1 else 1):
                words[i] = capital(words[i])
        tokens.make_room(size + 1)
        first: cython.Py_ssize_t = tokens.count
        start: cython.Py_ssize_t = 0
        place: cython.Py_ssize_t = token.start
        for i in range(size + 1):
            if i < size and words[i] != _TAB:
                continue
            if i > start:
                flags: cython.int = CONTINUES * (tokens.count > first)
                if is_spelt:
                    append_token(tokens, place, place + i - start)
                    place += i - start
                else:
                    append_token(tokens, token.start, token.end)
                    memcpy(spellings.add(EXPANDED, i - start), words + start, 4 * (i - start))
                    flags |= EXPANDED
                tokens.items[tokens.count - 1].flags = flags
            start = i + 1
        if tokens.count == first:  # only a damaged model leaves no word
            append_token(tokens, token.start, token.end)
        tokens.items[tokens.count - 1].flags |= token.flags & SENTENCE_END
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spells(
    words: cython.p_uint, size: cython.Py_ssize_t, token: cython.p_uint, length: cython.Py_ssize_t
) -> cython.bint:
    """Whether the token is its words end to end, with no space at the edge of one."""
    done: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(size):
        if words[i] != _TAB:
            if done == length or plain_form(words[i]) != plain_form(token[done]):
                return False
            done += 1
        elif 0 < done < length and SPACE in (
            character(token[done - 1]).kind,
            character(token[done]).kind,
        ):
            return False
    return done == length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_around(
    analyser: Analyser,
    text: cython.p_uint,
    tokens: cython.pointer[TokenSpan],
    i: cython.Py_ssize_t,
    count: cython.Py_ssize_t,
    row: cython.p_uint,
) -> cython.void:
    """Fill the rows of two tokens on each side, as far as the sentence goes."""
    first: cython.Py_ssize_t = i
    last: cython.Py_ssize_t = i
    while first > max(i - 2, 0) and not tokens[first - 1].flags & SENTENCE_END:
        first -= 1
    while last < min(i + 2, count - 1) and not tokens[last].flags & SENTENCE_END:
        last += 1
    j: cython.Py_ssize_t
    column: cython.Py_ssize_t
    for j in range(i - 2, i + 3):
        if first <= j <= last:
            if j != i:
                describe(analyser, text, tokens + j, row + (j - i) * COLUMNS)
        else:
            for column in range(rows.GAP):
                row[(j - i) * COLUMNS + column] = BEFORE_START if j < i else AFTER_END
