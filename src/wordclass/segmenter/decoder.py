"""The segmenter's kernel: rules first, then one greedy decision at each open gap."""

import cython
from cython.cimports.libc.stdlib import abs
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.marks import list_marked
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.perfect_hash import Slots
from cython.cimports.wordclass._native.tokens import NO_LABEL, TokenBuffer, TokenSpan
from cython.cimports.wordclass.interfaces import Tokenizer
from cython.cimports.wordclass.perceptron.gaps import GapWeights
from cython.cimports.wordclass.perceptron.templates import Template, family_key, label_value
from cython.cimports.wordclass.segmenter import attributes
from cython.cimports.wordclass.segmenter.attributes import (
    PAD,
    STRIDE,
    WINDOW,
    CharacterRows,
    Probe,
    Slot,
)
from cython.cimports.wordclass.segmenter.rules import BLANK, FORCED, apply_rules
from cython.cimports.wordclass.segmenter.sentences import mark_sentences
from cython.cimports.wordclass.sentences.lines import Lines

# A block's rows and slots stay in the first-level cache.
_BLOCK = cython.declare(cython.Py_ssize_t, 384)
# No feature of a gap depends on a character further from it than this.
_OVERLAP = cython.declare(cython.Py_ssize_t, 8)
# How many decisions back the late templates read.
_HISTORY = cython.declare(cython.Py_ssize_t, 2)


@cython.final
@cython.cclass
class Segmenter(Tokenizer):  # type: ignore[misc]
    _early: GapWeights
    _late: GapWeights
    _clear_lead: cython.int
    _joins_faces: cython.bint
    _rows: CharacterRows
    _lines: Lines
    _memory: Buffer
    _probes: Buffer
    _scores: cython.p_int
    _places: cython.p_uint
    _kinds: cython.p_uchar
    _marks: cython.p_uchar
    _window: cython.uint[WINDOW]  # type: ignore[type-arg]

    def __init__(
        self, early: GapWeights, late: GapWeights, clear_lead: int, joins_faces: bool
    ) -> None:
        """The ``late`` weights count where the ``early`` ones lead by less than ``clear_lead``."""
        self._early, self._late, self._clear_lead = early, late, clear_lead
        self._rows, self._lines, self._memory = CharacterRows(early.table), Lines(), Buffer()
        self._probes, self._joins_faces = Buffer(), joins_faces
        self._probes.reserve(_BLOCK * late.templates.count * cython.sizeof(Probe))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def split(
        self,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tokens: TokenBuffer,
    ) -> cython.int:
        self._score(text + start, end - start)
        first: cython.Py_ssize_t = tokens.count
        self._cut(start, end - start, tokens)
        if tokens.count > first:
            self._lines.open(text, start, end)
            mark_sentences(
                text, self._kinds - start, tokens.items + first, tokens.count - first, self._lines
            )
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gap_scores(self) -> cython.p_int:
        return self._scores

    def inspect(self, text: str) -> list[tuple[int, list[int], list[int]]]:
        """For each character: the score of the gap before it, its row, and the weights in it."""
        buffer: Buffer = Buffer()
        length: cython.Py_ssize_t = len(text)
        codes: cython.p_uint = codes_of(text, buffer)
        self._score(codes, length)
        self._rows.describe(codes, self._kinds, length)
        gaps = []
        i: cython.Py_ssize_t
        for i in range(length):
            row: cython.p_uint = self._row_with_decisions(0, i)
            weights = [] if abs(self._scores[i]) == FORCED else self._early.weights(row)
            if (
                weights
                and abs(attributes.WEIGHT_UNIT * cython.cast(cython.int, sum(weights)))
                < self._clear_lead
            ):
                weights += self._late.weights(row)
            weights = [attributes.WEIGHT_UNIT * weight for weight in weights]
            gaps.append((self._scores[i], [row[j] for j in range(STRIDE)], weights))
        return gaps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _score(self, text: cython.p_uint, length: cython.Py_ssize_t) -> cython.int:
        room: cython.Py_ssize_t = length + 8
        self._scores = cython.cast(cython.p_int, self._memory.reserve((2 * 4 + 2) * room))
        self._places = cython.cast(cython.p_uint, self._scores + room)
        self._kinds = cython.cast(cython.p_uchar, self._places + room)
        self._marks = self._kinds + room
        apply_rules(text, length, self._scores, self._kinds, self._joins_faces)
        start: cython.Py_ssize_t = 0
        while start < length:
            end: cython.Py_ssize_t = min(start + _BLOCK, length)
            origin: cython.Py_ssize_t = max(start - _OVERLAP, 0)
            size: cython.Py_ssize_t = min(end + _OVERLAP, length) - origin
            self._rows.describe(text + origin, self._kinds + origin, size)
            self._decide(origin, start, end)
            start = end
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _decide(
        self, origin: cython.Py_ssize_t, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.void:
        """Score the open gaps from ``start`` to ``end``; the rows begin at ``origin``."""
        scores: cython.p_int = self._scores + start
        sums: cython.p_int = self._rows.sums + (start - origin)
        marks: cython.p_uchar = self._marks
        clear_lead: cython.int = self._clear_lead
        i: cython.Py_ssize_t
        for i in range(end - start):
            is_open: cython.int = -cython.cast(cython.int, scores[i] == 0)
            score: cython.int = scores[i] + (attributes.WEIGHT_UNIT * sums[i] & is_open)
            scores[i], marks[i] = score, abs(score) < clear_lead
        count: cython.Py_ssize_t = list_marked(marks, end - start, start - origin, self._places)
        self._break_ties(origin, self._places, count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _break_ties(
        self, origin: cython.Py_ssize_t, gaps: cython.p_uint, count: cython.Py_ssize_t
    ) -> cython.void:
        """Add the late weights. All are fetched at once, on the bet that no decision changes."""
        table: Slots = self._late.table.slots
        templates: cython.pointer[Template] = self._late.templates.items
        template_count: cython.Py_ssize_t = self._late.templates.count
        probes: cython.pointer[Probe] = cython.cast(cython.pointer[Probe], self._probes.data)
        scores: cython.p_int = self._scores
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        for i in range(count):
            row: cython.p_uint = self._row_with_decisions(origin, origin + gaps[i])
            for j in range(template_count):
                attributes.start_probe(
                    probes + i * template_count + j,
                    cython.address(table),
                    family_key(templates + j, row),
                )
        attributes.fetch_all(probes, count * template_count, table)
        changed: cython.Py_ssize_t = -1 - _HISTORY
        for i in range(count):
            gap: cython.Py_ssize_t = origin + gaps[i]
            late: cython.int = 0
            if gaps[i] - changed <= _HISTORY:
                late = self._late.score(self._row_with_decisions(origin, gap))
            else:
                for j in range(template_count):
                    probe: cython.pointer[Probe] = probes + i * template_count + j
                    slot: cython.pointer[Slot] = cython.cast(cython.pointer[Slot], probe.address)
                    is_hit: cython.int = slot.check == cython.cast(cython.uint, probe.key)
                    late += slot.lanes[templates[j].lane] * is_hit
            if (scores[gap] > 0) != (scores[gap] + attributes.WEIGHT_UNIT * late > 0):
                changed = gaps[i]
            scores[gap] += attributes.WEIGHT_UNIT * late

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _row_with_decisions(
        self, origin: cython.Py_ssize_t, gap: cython.Py_ssize_t
    ) -> cython.p_uint:
        self._rows.copy_rows(gap - origin - PAD, 2 * PAD + 1, self._window)
        row: cython.p_uint = self._window + PAD * STRIDE
        back: cython.Py_ssize_t
        for back in range(1, _HISTORY + 1):
            row[attributes.DECISION - back * STRIDE] = label_value(
                self._scores[max(gap - back, 0)] > 0
            )
        return row

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _cut(
        self, offset: cython.Py_ssize_t, length: cython.Py_ssize_t, tokens: TokenBuffer
    ) -> cython.int:
        scores: cython.p_int = self._scores
        kinds: cython.p_uchar = self._kinds
        marks: cython.p_uchar = self._marks
        lasts: cython.p_uint = self._places
        i: cython.Py_ssize_t
        for i in range(length):
            marks[i] = scores[i + 1] > 0
        count: cython.Py_ssize_t = list_marked(marks, length, offset, lasts)
        tokens.make_room(count + 1)
        token: cython.pointer[TokenSpan] = tokens.items + tokens.count
        start: cython.uint = offset
        for i in range(count):
            last: cython.uint = lasts[i]
            token[0] = TokenSpan(start, last + 1, NO_LABEL, 0, 0)
            token += kinds[last - offset] != BLANK
            start = last + 1
        tokens.count = token - tokens.items
        return 0
