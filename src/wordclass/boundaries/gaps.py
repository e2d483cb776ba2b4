"""Decides where tokens and sentences end, starting from a rough cut by rules or a segmenter.

The text is seen as *runs*: of letters, of digits, or one mark. A gap between two has a *class*:
their shapes, whether it has a space, and what the rough cut did there. A class is *open* if that
was wrong in training, and there the perceptron decides. What a corpus never shows is left alone.
"""

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import Character, character, codes_of
from cython.cimports.wordclass._native.hashing import absorb, text_seed
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import (
    CONTINUES,
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.boundaries import rows
from cython.cimports.wordclass.boundaries.gaps import (
    AFTER,
    BEFORE,
    CUTS,
    ENDS,
    GAP_STATES,
    IN_PATTERN,
    SETTLED,
    SPACED,
)
from cython.cimports.wordclass.boundaries.rows import (
    COLUMNS,
    absorb_word,
    describe,
    known_as,
    shape_of,
)
from cython.cimports.wordclass.interfaces import Tokenizer
from cython.cimports.wordclass.language import patterns
from cython.cimports.wordclass.language.patterns import has_case, is_address, is_digit, peek
from cython.cimports.wordclass.lexicon import Lexicon
from cython.cimports.wordclass.morphology.analyser import (
    ALL_FOLDS,
    NO_GOLD,
    Analyser,
    add_candidate,
)
from cython.cimports.wordclass.perceptron.ranker import Candidate, Ranker
from cython.cimports.wordclass.perceptron.templates import AFTER_END, BEFORE_START
from cython.cimports.wordclass.sentences.lines import Layout, Lines, find_line_break, looks_wrapped
from cython.cimports.wordclass.sentences.stops import ends_with_stop

FLAGS = {"spaced": SPACED, "cuts": CUTS, "ends": ENDS}
CLASSES = (rows.SHAPES, rows.SHAPES, GAP_STATES)  # the axes of the table of open classes
LETTER_SHAPES: int = rows.CASELESS + 1
OFFSETS = range(-BEFORE, AFTER + 1)

_MOST_RUNS = cython.declare(cython.Py_ssize_t, 16)  # that a token is joined from
_LONG_PHRASE = cython.declare(cython.Py_ssize_t, 13)
_MANY_VERBS = cython.declare(cython.Py_ssize_t, 3)
_RUNS_AHEAD = cython.declare(cython.Py_ssize_t, 4)  # in the search for a known token


@cython.final
@cython.cclass
class GapDecider(Analyser):  # type: ignore[misc]
    _window: cython.p_uint

    def __init__(
        self,
        lexicon: Lexicon,
        templates: tuple,  # type: ignore[type-arg]
        ranker: Ranker,
        open_classes: bytes,
        cuts_tokens: bool,
    ) -> None:
        """``open_classes`` has ``CUTS`` and ``ENDS`` for what is to be decided in each."""
        Analyser.__init__(self, lexicon, templates[0], ranker)
        _, self._token_tiebreakers, self._sentence_templates = templates
        self._cuts_tokens = cuts_tokens
        self._table, self._open = (
            open_classes,
            cython.cast(cython.p_uchar, address_of(open_classes)),
        )
        self._runs, self._lines = TokenBuffer(), Lines()

    def revise(
        self, text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
    ) -> cython.int:
        """Replace a paragraph's one or more tokens, from ``first`` on."""
        self._find_runs(text, tokens.items + first, tokens.count - first)
        runs: cython.pointer[TokenSpan] = self._runs.items
        tokens.count = first
        tokens.make_room(self._runs.count)
        append_token(tokens, runs.start, runs.end)
        token: cython.Py_ssize_t = 0  # the first run of each
        sentence: cython.Py_ssize_t = 0
        nesting: cython.int = 0
        i: cython.Py_ssize_t
        for i in range(1, self._runs.count):
            is_open: cython.int = self._open[_class_of(runs + i)] & -(runs[i].flags < SETTLED)
            is_inside: cython.bint = not runs[i].flags & CUTS
            if is_open & CUTS and i - token < _MOST_RUNS and self._may_join(i):
                self._decide_cut(i, token)
                runs[i].flags &= ~IN_PATTERN if is_inside else -1
            if runs[i - 1].label >= rows.QUOTE:
                nesting = _nested(nesting, runs[i - 1].label)
            if not runs[i].flags & CUTS:
                runs[i].flags &= SPACED
                tokens.items[tokens.count - 1].end = runs[i].end
                continue
            if is_open & ENDS:
                self._decide_end(i, sentence, nesting)
            if runs[i].flags & ENDS:
                tokens.items[tokens.count - 1].flags |= SENTENCE_END
                sentence, nesting = i, 0
            append_token(tokens, runs[i].start, runs[i].end)
            tokens.items[tokens.count - 1].flags = runs[i].flags & CONTINUES
            token = i
        tokens.items[tokens.count - 1].flags |= SENTENCE_END
        return 0

    def survey(self, rough: Tokenizer, paragraph: str) -> list[tuple[int, int]]:
        """Each unsettled gap's class, and where the run after it starts."""
        memory: Buffer = Buffer()
        tokens: TokenBuffer = TokenBuffer()
        text: cython.p_uint = codes_of(paragraph, memory)
        rough.split(text, 0, len(paragraph), tokens)
        if tokens.count == 0:
            return []
        self._find_runs(text, tokens.items, tokens.count)
        runs: cython.pointer[TokenSpan] = self._runs.items
        return [
            (_class_of(runs + i), runs[i].start)
            for i in range(1, self._runs.count)
            if runs[i].flags < SETTLED
        ]

    def learn(self, rough: Tokenizer, paragraph: str, gold: object, folds: int) -> None:
        """``gold`` has, as uint32, the right flags for the gap before each character."""
        memory: Buffer = Buffer()
        tokens: TokenBuffer = TokenBuffer()
        text: cython.p_uint = codes_of(paragraph, memory)
        rough.split(text, 0, len(paragraph), tokens)
        self.gold, self.folds = cython.cast(cython.p_uint, address_of(gold)), folds
        if tokens.count:
            self.revise(text, tokens, 0)
        self.gold, self.folds = cython.NULL, ALL_FOLDS

    def _find_runs(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        self._text, self._centre, self._runs.count = text, -2 * BEFORE, 0
        self._searched = 0
        self._runs.make_room(tokens[count - 1].end - tokens.start)
        self._lines.open(text, tokens.start, tokens[count - 1].end)
        start: cython.Py_ssize_t = 0
        last: cython.Py_ssize_t = 0  # the last token of a chunk
        i: cython.Py_ssize_t
        for i in range(count):
            flags: cython.int = 0
            if start <= tokens[i].start:
                start, flags = tokens[i].start, self._rough_gap(tokens + i) if i else CUTS
            end: cython.Py_ssize_t = tokens[i].end
            inner: cython.int = 0
            while start < end:
                stop: cython.Py_ssize_t = _run_end(text, start, end) if self._cuts_tokens else end
                shape: cython.int = shape_of(text, start, stop)
                if flags & CUTS and stop < end:
                    if is_address(text + start, end - start):
                        stop, shape = end, rows.ADDRESS
                    elif patterns.pattern_of(text + start, end - start):
                        inner = IN_PATTERN
                elif not flags and stop == end and shape <= rows.NUMBER and i + 1 < count:
                    # The rough cut does not look for a number or a URL after an article like l-.
                    last = max(last, i)
                    while last + 1 < count and tokens[last + 1].start == tokens[last].end:
                        last += 1
                    stop = _pattern_end(text, start, tokens[last].end)
                run: cython.pointer[TokenSpan] = self._runs.items + self._runs.count
                run[0] = TokenSpan(start, stop, shape, flags, 0)
                self._runs.count += 1
                start, flags = stop, inner
        return 0

    def _rough_gap(self, token: cython.pointer[TokenSpan]) -> cython.int:
        """The flags of the gap before a token that is not the first."""
        flags: cython.int = CUTS | token.flags & CONTINUES | SPACED * (token.start > token[-1].end)
        if not token[-1].flags & SENTENCE_END:
            return flags
        line_break: cython.Py_ssize_t = find_line_break(self._text, token[-1].end, token.start)
        if line_break == token.start:
            return cython.cast(cython.int, flags | ENDS)
        # A corpus does not show lines, so it cannot teach what they mean. But the rules go by
        # letter case and stops, so where there are none, a full line is taken to be wrapped.
        layout = cython.declare(Layout)
        self._lines.describe(line_break, cython.address(layout))
        is_caseless: cython.bint = not has_case(self._text[token.start])
        layout.is_prose |= is_caseless
        if not looks_wrapped(cython.address(layout)):
            return cython.cast(cython.int, flags | ENDS | SETTLED)
        has_stop: cython.bint = ends_with_stop(self._text, self._runs.items.start, token[-1].end)
        return flags if is_caseless and not has_stop else flags | ENDS

    def _may_join(self, i: cython.Py_ssize_t) -> cython.bint:
        """Numbers join across a space only if training joined two of the same lengths."""
        run: cython.pointer[TokenSpan] = self._runs.items + (i - 1)
        if not (run[1].flags & SPACED and run.label == run[1].label == rows.NUMBER):
            return True
        state: cython.ulonglong = absorb_word(text_seed(), self._text, run.start, run.end)
        return bool(self._longest_known(state, i))

    def _row(self, i: cython.Py_ssize_t) -> cython.p_uint:
        """That of the run ``i``, among those of its neighbours. Only new ones are described."""
        size: cython.Py_ssize_t = BEFORE + 1 + AFTER
        shift: cython.Py_ssize_t = min(i - self._centre, size)
        memmove(self._window, self._window + shift * COLUMNS, 4 * (size - shift) * COLUMNS)
        self._centre = i
        place: cython.Py_ssize_t
        column: cython.Py_ssize_t
        for place in range(size):
            row: cython.p_uint = self._window + place * COLUMNS
            run: cython.Py_ssize_t = i - BEFORE + place
            if 0 <= run < self._runs.count:
                if place >= size - shift:
                    describe(self, self._text, self._runs.items + run, row)
                row[rows.GAP] = 3 + self._runs.items[run].flags % GAP_STATES
            else:
                for column in range(COLUMNS):
                    row[column] = BEFORE_START if run < 0 else AFTER_END
        return cython.cast(cython.p_uint, self._window + BEFORE * COLUMNS)

    def _decide_cut(self, i: cython.Py_ssize_t, token: cython.Py_ssize_t) -> cython.int:
        """Whether the token that began with the run ``token`` ends before the run ``i``."""
        runs: cython.pointer[TokenSpan] = self._runs.items
        row: cython.p_uint = self._row(i)
        state: cython.ulonglong = absorb_word(
            text_seed(), self._text, runs[token].start, runs[token].end
        )
        j: cython.Py_ssize_t
        for j in range(token + 1, i):
            state = self._absorb(state, j)
        row[rows.TOKEN], row[rows.SPANNED] = state >> 32, self._longest_known(state, i)
        self._offer(i, CUTS)
        self.add_features(self.templates, row)
        if self._decide(i, CUTS, True):
            return 0
        row[rows.TOKEN_SEEN] = known_as(self, state).seen + 4 * min(i - token, 4)
        state = absorb_word(text_seed(), self._text, runs[i].start, runs[i].end)
        row[rows.RIVAL] = self._longest_known(state, i + 1)
        self.add_features(self._token_tiebreakers, row)
        return self._decide(i, CUTS, False)

    def _decide_end(
        self, i: cython.Py_ssize_t, sentence: cython.Py_ssize_t, nesting: cython.int
    ) -> cython.int:
        row: cython.p_uint = self._row(i)
        first: cython.pointer[TokenSpan] = self._runs.items + sentence
        row[rows.WORDS] = _level(i - sentence)
        row[rows.FIRST] = absorb_word(text_seed(), self._text, first.start, first.end) >> 32
        row[rows.NESTING] = first.label + rows.SHAPES * min(nesting, 2 + (nesting & 1))
        if self._searched <= sentence:
            self._searched, self._verbs = sentence, 0
        while self._searched < i and self._verbs < _MANY_VERBS:
            self._verbs += self._is_verb(self._searched)
            self._searched += 1
        j: cython.Py_ssize_t = i - 1
        while j > max(sentence, i - _LONG_PHRASE) and self._is_in_phrase(j):
            j -= 1
        row[rows.VERBS], row[rows.BEHIND] = self._verbs, _level(i - j)
        has_verb: cython.bint = self._is_verb(i)
        j = i + 1
        while j < min(self._runs.count, i + _LONG_PHRASE) and self._is_in_phrase(j):
            has_verb = has_verb or self._is_verb(j)
            j += 1
        row[rows.AHEAD] = 2 * _level(j - i) + has_verb
        self._offer(i, ENDS)
        self.add_features(self._sentence_templates, row)
        return self._decide(i, ENDS, False)

    def _is_in_phrase(self, i: cython.Py_ssize_t) -> cython.bint:
        """Whether the gap before a run has no punctuation at it nor, in unspaced text, a space."""
        run: cython.pointer[TokenSpan] = self._runs.items + i
        is_spaced: cython.bint = run.flags & SPACED and not self._cuts_tokens
        return not is_spaced and max(run.label, run[-1].label) < rows.DOT

    def _is_verb(self, i: cython.Py_ssize_t) -> cython.bint:
        """A run keeps the answer in its ``confidence``, since a dozen gaps may ask."""
        run: cython.pointer[TokenSpan] = self._runs.items + i
        if not run.confidence:
            state: cython.ulonglong = absorb_word(text_seed(), self._text, run.start, run.end)
            run.confidence = 1 if 0 < known_as(self, state).upos <= rows.VERBAL else -1
        return bool(run.confidence > 0)

    def _offer(self, i: cython.Py_ssize_t, flag: cython.int) -> cython.int:
        """Start deciding one flag of a gap. A tie is to leave it as it is."""
        self.start_decision()
        change: cython.int
        for change in range(2):
            value: cython.uint = self._runs.items[i].flags & flag ^ flag * change
            candidate: cython.pointer[Candidate] = add_candidate(self, value)
            candidate.parts[0], candidate.part_count = flag // CUTS, value != 0
        return 0

    def _decide(self, i: cython.Py_ssize_t, flag: cython.int, if_clear: cython.bint) -> cython.int:
        """Whether the flag was decided."""
        run: cython.pointer[TokenSpan] = self._runs.items + i
        gold: cython.uint = NO_GOLD if self.gold == cython.NULL else self.gold[run.start] & flag
        value: cython.uint = self.decide_if_clear(gold) if if_clear else self.decide(gold)
        if value != NO_GOLD:
            run.flags = run.flags & ~flag | value
        return bool(value != NO_GOLD)

    def _absorb(self, state: cython.ulonglong, i: cython.Py_ssize_t) -> cython.ulonglong:
        run: cython.pointer[TokenSpan] = self._runs.items + i
        if run.flags & SPACED:
            state = absorb(state, ord(" "))
        return cython.cast(cython.ulonglong, absorb_word(state, self._text, run.start, run.end))

    def _longest_known(self, state: cython.ulonglong, i: cython.Py_ssize_t) -> cython.uint:
        """How far, and how surely, a known token goes on from ``state`` into the run ``i``."""
        found: cython.uint = 0
        j: cython.Py_ssize_t
        for j in range(i, min(i + _RUNS_AHEAD, self._runs.count)):
            run: cython.pointer[TokenSpan] = self._runs.items + j
            if run.flags & CUTS and not self._open[_class_of(run)] & CUTS:
                break
            state = self._absorb(state, j)
            seen: cython.uint = known_as(self, state).seen
            if seen:
                found = seen + 4 * (j > i)
        return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _class_of(run: cython.pointer[TokenSpan]) -> cython.int:
    shapes: cython.int = run[-1].label * rows.SHAPES + run.label
    return cython.cast(cython.int, shapes * GAP_STATES + run.flags % GAP_STATES)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _level(length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    return length if length < 5 else 5 + (length > 7) + (length > 12) + (length > 24)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _nested(nesting: cython.int, shape: cython.int) -> cython.int:
    """Twice the number of open brackets, and 1 inside straight quotes."""
    if shape == rows.CLOSER and nesting > 1:
        return nesting - 2
    return (nesting ^ (shape == rows.QUOTE)) + 2 * (shape == rows.OPENER)  # type: ignore[no-any-return]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pattern_end(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """That of the run at ``start`` or of a longer pattern, in a chunk that goes on to ``end``."""
    size: cython.Py_ssize_t = patterns.url_length(text + start, end - start, False)
    size = size or patterns.email_length(text + start, end - start)
    size = size or patterns.time_length(text + start, end - start)
    return max(start + size, _run_end(text, start, end))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _run_end(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Letters of one script are a run, and so is a number with its points and commas."""
    first: cython.pointer[Character] = character(text[start])
    is_word: cython.bint = characters.UPPER <= first.kind <= characters.LETTER
    i: cython.Py_ssize_t
    for i in range(start + 1, end):
        own: cython.pointer[Character] = character(text[i])
        if is_word and characters.UPPER <= own.kind <= characters.LETTER:
            if own.script in (first.script, characters.COMMON):
                continue
        elif first.kind == characters.DIGIT and is_digit(
            peek(text, i + (peek(text, i, end) in ".,"), end)
        ):
            continue
        if not own.flags & characters.EXTENDS:
            return i
    return end
