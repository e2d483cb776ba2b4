"""Search mode and full mode: the words that occur in a text, however it is cut.

An index must hold whatever a query for a word is cut into. So search mode gives each listed word,
and also the pieces of that word when it is cut alone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.characters import EXTENDS, UNSPACED, character, copy_text
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.interrupts import check_interrupts
from cython.cimports.wordclass._native.memory import Buffer, address_of, prefetch
from cython.cimports.wordclass._native.strings import cut_words
from cython.cimports.wordclass._native.tokens import TokenBuffer, TokenSpan, append_token
from cython.cimports.wordclass.dictionary import index
from cython.cimports.wordclass.dictionary.index import Dictionary, Index, value_of
from cython.cimports.wordclass.integrations.jieba import search
from cython.cimports.wordclass.integrations.jieba.organisations import JOINED
from cython.cimports.wordclass.integrations.jieba.search import (
    BLOCK,
    LONGEST_PART,
    REACH,
    Prefix,
    Scan,
)
from cython.cimports.wordclass.language.folding import Folding
from cython.cimports.wordclass.language.patterns import (
    is_alphanumeric,
    is_digit,
    is_spaced_alphanumeric,
)
from cython.cimports.wordclass.segmenter.attributes import CharacterRows
from cython.cimports.wordclass.segmenter.rules import LETTERS
from cython.cimports.wordclass.sentences.lines import is_space

from wordclass._native.memory import zeroed
from wordclass.integrations.jieba.listed import listed_words

if TYPE_CHECKING:
    from wordclass.engine.engine import Engine

__all__ = ["Finder"]

_ONE = cython.declare(cython.ulonglong, 1)
_BETWEEN_CHECKS = cython.declare(cython.Py_ssize_t, 1 << 18)  # characters


@cython.final
@cython.cclass
class Finder:
    """Threads may share it. ``version`` must be changed whenever the dictionaries are."""

    version = cython.declare(cython.uint, visibility="public")
    _engine: Any
    _unjoined: Any
    _entries: Dictionary
    _taken_apart: Dictionary
    _listed: Dictionary
    _known: CharacterRows
    _folding: Folding
    _memory: Any
    _recuts: cython.p_ulonglong  # a cache: the top of a word's hash, then where its pieces start

    def __init__(self, engine: Engine, unjoined: Engine, taken_apart: Dictionary) -> None:
        """``unjoined`` is ``engine`` without the compat layer, which also has ``taken_apart``."""
        model = engine.models[-1]
        self._engine, self._unjoined, self._folding = engine, unjoined, model.folding
        self._entries, self._taken_apart = engine.dictionary, taken_apart
        self._listed = listed_words(model.folding)
        if hasattr(model.tokenizer, "word_table"):
            self._known = CharacterRows(model.tokenizer.word_table)
        self._memory = zeroed(8 * search.CACHE_SLOTS)
        self._recuts = cython.cast(cython.p_ulonglong, address_of(self._memory))

    def words(self, text: str, for_search: cython.bint) -> list[str]:
        found: TokenBuffer = self._find(text, for_search)
        return cython.cast(list, cut_words(text, 0, found.items, found.count))

    def tokens(self, text: str) -> list[tuple[str, int, int]]:
        """Search mode's words, each with its start and end."""
        found: TokenBuffer = self._find(text, True)
        words: list[str] = cut_words(text, 0, found.items, found.count)
        return [(words[i], found.items[i].start, found.items[i].end) for i in range(found.count)]

    @cython.cfunc
    def _find(self, source: str, for_search: cython.bint) -> TokenBuffer:
        tokens: TokenBuffer = self._engine.spans(source)
        memory: Buffer = Buffer.__new__(Buffer)
        text: Scan = self._open(source, memory)
        scan: cython.pointer[Scan] = cython.address(text)
        i: cython.Py_ssize_t
        first: cython.Py_ssize_t = scan.length - scan.length % BLOCK
        # From the end, so that the pieces of a word are not taken for listed words in their turn.
        while first >= 0:
            self._mark_block(source, scan, first, min(first + BLOCK, scan.length), for_search)
            first -= BLOCK
            if first % _BETWEEN_CHECKS == BLOCK:
                check_interrupts()
        found: TokenBuffer = TokenBuffer.__new__(TokenBuffer)
        if for_search:
            for i in range(tokens.count):
                _mark_unspaced(scan, tokens.items[i].start, tokens.items[i].end)
                self._mark_unlisted(source, scan, tokens.items[i], tokens.items[max(i - 1, 0)])
                if tokens.items[i].flags & JOINED:
                    self._mark_name(source, scan, tokens.items[i])
        if self._taken_apart.has_never or self._taken_apart.has_untagged:
            _unmark(scan, cython.address(self._taken_apart.index))
        done: cython.Py_ssize_t = 0
        reach: cython.Py_ssize_t = 0
        for i in range(tokens.count):
            token: TokenSpan = tokens.items[i]
            if token.start >= done:  # the words of a multiword token may share a span
                _append_spaces(scan, done, token.start, found)
                if for_search:
                    _append_with_parts(scan, token.start, token.end, found)
                else:
                    reach = _append_in_order(scan, token.start, token.end, reach, found)
                done = token.end
        _append_spaces(scan, done, scan.length, found)
        return found

    @cython.cfunc
    def _open(self, source: str, memory: Buffer) -> Scan:
        size: cython.Py_ssize_t = len(source) + 2
        sizes: cython.p_ulonglong = cython.cast(cython.p_ulonglong, memory.reserve(16 * size))
        memset(sizes, 0, 8 * size)
        text: cython.p_uint = cython.cast(cython.p_uint, sizes + size)
        copy_text(source, text + 1)
        text[0] = text[size - 1] = ord(" ")
        folded: cython.p_uint = text
        if self._folding is not None:
            folded = text + size
            self._folding.apply(text, folded, size)
        return Scan(text + 1, folded + 1, sizes + 1, size - 2)

    @cython.cfunc
    def _mark_block(
        self,
        source: str,
        scan: cython.pointer[Scan],
        first: cython.Py_ssize_t,
        stop: cython.Py_ssize_t,
        for_search: cython.bint,
    ) -> cython.int:
        """Mark the words that start here. Each step lists the places for the next, since a branch
        on whether a place has a word would often be mispredicted.
        """
        _mark_entries(scan, scan.folded, cython.address(self._listed.index), first, stop, 2)
        places = cython.declare(cython.Py_ssize_t[BLOCK])  # type: ignore[misc]
        count: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        if self._known is not None:
            kinds = cython.declare(cython.uchar[REACH])  # type: ignore[misc]
            length: cython.Py_ssize_t = min(first + REACH, scan.length) - first
            for i in range(length):
                kinds[i] = LETTERS * _is_unspaced(scan.folded[first + i])
            self._known.mark_words(
                scan.folded + first, kinds, length, scan.sizes + first, stop - first
            )
        if for_search:
            for i in range(stop - 1, first - 1, -1):
                places[count] = i
                count += (scan.sizes[i] != 0) | is_spaced_alphanumeric(scan.folded[i])
            for i in places[:count]:
                prefetch(self._recuts + (self._key_of(scan.text + i, 2) & (search.CACHE_SLOTS - 1)))
            for i in places[:count]:
                sizes: cython.ulonglong = scan.sizes[i] & ((_ONE << search.LONGEST_RECUT + 1) - 1)
                size: cython.Py_ssize_t = 2
                while sizes >> size:
                    if sizes >> size & 1:
                        self._mark_pieces(source, scan, i, size)
                    size += 1
                if is_spaced_alphanumeric(scan.folded[i]):
                    self._mark_runs(source, scan, i)
        if self._entries is not None:
            _mark_entries(scan, scan.text, cython.address(self._entries.index), first, stop, 1)
        return 0

    @cython.cfunc
    def _mark_runs(
        self, source: str, scan: cython.pointer[Scan], i: cython.Py_ssize_t
    ) -> cython.int:
        """Mark the runs of Latin letters and digits that start at ``i``, as in Node.js/8GB."""
        folded: cython.p_uint = scan.folded + i
        kind: cython.int
        for kind in range(search.LINKED, search.UNMIXED + 1):
            if _goes_on(folded, kind):
                continue
            size: cython.Py_ssize_t = 1
            while size <= LONGEST_PART and _goes_on(folded + size, kind):
                size += 1
            # The G of 5G is no word.
            if size > 1 or kind != search.UNMIXED or is_digit(folded[0]):
                _mark(scan, i, size)
            # A query for 8月 must find 8月份.
            is_measure: cython.bint = is_digit(folded[size - 1]) and _is_unspaced(folded[size])
            if kind == search.UNMIXED and is_measure and size < search.LONGEST_RECUT:
                self._mark_pieces(source, scan, i, size + 1)
        return 0

    @cython.cfunc
    def _mark_pieces(
        self, source: str, scan: cython.pointer[Scan], i: cython.Py_ssize_t, size: cython.Py_ssize_t
    ) -> cython.int:
        """Mark what these characters are cut into when they stand alone."""
        starts: cython.ulonglong = self._starts_alone(source, scan, i, size)
        j: cython.Py_ssize_t
        for j in range(size - 1, -1, -1):
            is_start: cython.ulonglong = starts >> j & 1
            scan.sizes[i + j] |= is_start << (size - j)
            size = j if is_start else size
        return 0

    @cython.cfunc
    def _mark_unlisted(
        self, source: str, scan: cython.pointer[Scan], token: TokenSpan, before: TokenSpan
    ) -> cython.int:
        """Mark short words that only a query would be cut into: 大床 in 大|床 or 大床房."""
        size: cython.Py_ssize_t = token.end - token.start
        if size == 3:  # the last two are seldom a word: 工程师
            self._mark_if_word(source, scan, token.start, 2)
        is_pair: cython.bint = size == 1 and before.start + 1 == token.start
        if is_pair and self._mark_if_word(source, scan, before.start, 2):
            self._mark_if_word(source, scan, before.start, 3)
        return 0

    @cython.cfunc
    def _mark_if_word(
        self, source: str, scan: cython.pointer[Scan], i: cython.Py_ssize_t, size: cython.Py_ssize_t
    ) -> cython.int:
        """Mark characters that are one word when they stand alone, and say whether that is new."""
        word: cython.p_uint = scan.folded + i
        if scan.sizes[i] >> size & 1 or not (_may_coin(word[0]) and _may_coin(word[size - 1])):
            return False
        is_word: cython.bint = self._starts_alone(source, scan, i, size) & 0xFFFF == 1
        scan.sizes[i] |= is_word << size
        return is_word

    @cython.cfunc
    def _starts_alone(
        self, source: str, scan: cython.pointer[Scan], i: cython.Py_ssize_t, size: cython.Py_ssize_t
    ) -> cython.ulonglong:
        """The low 16 bits show where words start if these characters are cut alone."""
        key: cython.ulonglong = self._key_of(scan.text + i, size)
        slot: cython.p_ulonglong = self._recuts + (key & (search.CACHE_SLOTS - 1))
        starts: cython.ulonglong = slot[0]
        j: cython.Py_ssize_t
        if (starts ^ key) >> 16 or not starts:
            pieces: TokenBuffer = self._engine.spans(source[i : i + size])
            starts = key >> 16 << 16 | 1
            for j in range(pieces.count):
                starts |= _ONE << pieces.items[j].start
            slot[0] = starts
        return starts

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _key_of(self, word: cython.p_uint, size: cython.Py_ssize_t) -> cython.ulonglong:
        key: cython.ulonglong = scramble(absorb(index.state_of(word, size), self.version))
        return key

    @cython.cfunc
    def _mark_name(self, source: str, scan: cython.pointer[Scan], name: TokenSpan) -> cython.int:
        """Mark the words that a name was joined from, however long or rare."""
        words: TokenBuffer = self._unjoined.spans(source[name.start : name.end])
        i: cython.Py_ssize_t
        for i in range(words.count):
            _mark(
                scan, name.start + words.items[i].start, words.items[i].end - words.items[i].start
            )
        return 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mark(scan: cython.pointer[Scan], i: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.void:
    if size <= LONGEST_PART:
        scan.sizes[i] |= _ONE << size


@cython.cfunc
@cython.exceptval(check=False)
def _mark_unspaced(
    scan: cython.pointer[Scan], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.void:
    """Mark the runs of Chinese characters in a token, such as the last of 2024年."""
    i: cython.Py_ssize_t
    for i in range(start, end + 1):
        if i == end or not _is_unspaced(scan.folded[i]):
            if i > start:
                _mark(scan, start, i - start)
            start = i + 1


@cython.cfunc
@cython.exceptval(check=False)
def _unmark(scan: cython.pointer[Scan], taken_apart: cython.pointer[Index]) -> cython.void:
    i: cython.Py_ssize_t
    for i in range(scan.length):
        size: cython.Py_ssize_t = 1
        while size <= LONGEST_PART and scan.sizes[i] >> size:
            if index.NEVER <= value_of(taken_apart, scan.folded + i, size) <= index.UNTAGGED:
                scan.sizes[i] &= ~(_ONE << size)
            size += 1


@cython.cfunc
@cython.exceptval(check=False)
def _mark_entries(
    scan: cython.pointer[Scan],
    text: cython.p_uint,
    table: cython.pointer[Index],
    first: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
    shortest: cython.int,
) -> cython.void:
    """Mark the entries that start in a block. All its prefixes grow by a character at a time."""
    growing = cython.declare(Prefix[BLOCK])
    ending = cython.declare(Prefix[BLOCK])
    count: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(first, min(stop, scan.length - shortest + 1)):
        growing[count] = Prefix(index.state_of(text + i, shortest - 1), i)
        count += not is_space(text[i]) and _is_edge(text + i)
    size: cython.Py_ssize_t = shortest
    while count and size <= LONGEST_PART:
        kept: cython.Py_ssize_t = 0
        ended: cython.Py_ssize_t = 0
        for i in range(count):
            after: cython.p_uint = text + growing[i].start + size
            if not is_space(after[-1]):
                growing[i].state = absorb(growing[i].state, after[-1])
            elif not is_space(after[-2]):
                growing[i].state = absorb(growing[i].state, ord(" "))
            prefetch(table.hints + ((growing[i].state & table.hint_mask) >> 2))
        for i in range(count):
            prefix: Prefix = growing[i]
            after = text + prefix.start + size
            hints: cython.uint = index.hints_for(table, prefix.state)
            hints |= index.MAY_GO_ON * (not index.is_checkpoint(after[-1], after[0]))
            hints = cython.cast(cython.uint, index.MAY_GO_ON) if is_space(after[-1]) else hints
            growing[kept] = ending[ended] = prefix
            kept += hints & index.MAY_GO_ON & (prefix.start + size < scan.length)
            ended += hints & index.MAY_END != 0
        for i in range(ended):
            prefetch(table.slots + (scramble(ending[i].state) & table.slot_mask))
        for i in range(ended):
            value: cython.ushort = index.slot_for(table, scramble(ending[i].state))[0]
            if value & ~index.FORCED > index.NEVER and _is_edge(text + ending[i].start + size):
                _mark(scan, ending[i].start, size)
        count, size = kept, size + 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_unspaced(code: cython.uint) -> cython.bint:
    return bool((character(code).flags & UNSPACED != 0) & is_alphanumeric(code))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _may_coin(code: cython.uint) -> cython.bint:
    """Most one-character words are grammatical, and it is slow to try them in new words."""
    char: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, code)
    return _is_unspaced(code) and char not in (
        "的了着是在有和与及或而但就都也还又才很太更最不没我你他她它这那一个些把被让给对从到为以于之其所要会吗呢吧啊"
    )


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_edge(text: cython.p_uint) -> cython.bint:
    """Whether a word may start or end before this character: not inside ``mail`` or ``4.35``."""
    flags: cython.int = character(text[0]).flags
    return not flags & EXTENDS and bool(flags & UNSPACED or not _goes_on(text, search.UNMIXED))


@cython.cfunc
@cython.exceptval(check=False)
def _goes_on(text: cython.p_uint, kind: cython.int) -> cython.bint:
    """Whether a run of this kind that has the character before also has this one."""
    before: cython.uint = text[-1]
    if is_spaced_alphanumeric(before) and is_spaced_alphanumeric(text[0]):
        return bool(kind != search.UNMIXED or is_digit(before) == is_digit(text[0]))
    link: cython.p_uint = text if is_spaced_alphanumeric(before) else text - 1
    mark: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, link[0])
    if mark not in "-_.,&'’" or not (
        is_spaced_alphanumeric(link[-1]) and is_spaced_alphanumeric(link[1])
    ):
        return False
    if mark == ",":
        is_three: cython.bint = is_digit(link[1]) and is_digit(link[2]) and is_digit(link[3])
        return bool(is_digit(link[-1]) and is_three and not is_digit(link[4]))
    return bool(kind == search.LINKED or (mark == "." and is_digit(link[-1]) and is_digit(link[1])))


@cython.cfunc
@cython.exceptval(-1, check=False)
def _append_spaces(
    scan: cython.pointer[Scan], start: cython.Py_ssize_t, end: cython.Py_ssize_t, found: TokenBuffer
) -> cython.int:
    while start < end:
        size: cython.int = 1 + (scan.text[start] == ord("\r") and scan.text[start + 1] == ord("\n"))
        _append(found, start, size)
        start += size
    return 0


@cython.cfunc
@cython.exceptval(-1, check=False)
def _append_with_parts(
    scan: cython.pointer[Scan], start: cython.Py_ssize_t, end: cython.Py_ssize_t, found: TokenBuffer
) -> cython.int:
    """The words inside a token, shortest first; the token; those that start in it and go on."""
    sizes: cython.ulonglong = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        sizes |= scan.sizes[i]
    size: cython.Py_ssize_t
    for size in range(1, min(end - start, LONGEST_PART + 1)):
        for i in range(start, end - size + 1 if sizes >> size & 1 else start):
            if scan.sizes[i] >> size & 1:
                _append(found, i, size)
    _append(found, start, end - start)
    for i in range(max(start, end - LONGEST_PART), end):
        _append_longer(scan, i, end - i, found)
    return 0


@cython.cfunc
@cython.exceptval(-1, check=False)
def _append_in_order(
    scan: cython.pointer[Scan],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    reach: cython.Py_ssize_t,
    found: TokenBuffer,
) -> cython.Py_ssize_t:
    """The words that start in a token, and the token unless it is one character of another word.

    ``reach`` is the furthest end of a word so far, and is returned.
    """
    if end - start > LONGEST_PART:
        _append(found, start, end - start)
    elif end - start > 1 or not (scan.sizes[start] or reach > start):
        _mark(scan, start, end - start)
    i: cython.Py_ssize_t
    for i in range(start, end):
        reach = max(reach, _append_longer(scan, i, 0, found))
    return reach


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _append_longer(
    scan: cython.pointer[Scan], i: cython.Py_ssize_t, size: cython.Py_ssize_t, found: TokenBuffer
) -> cython.Py_ssize_t:
    """The words at ``i`` that are longer than ``size``. Returns the end of the last."""
    while scan.sizes[i] >> size > 1:
        size += 1
        if scan.sizes[i] >> size & 1:
            _append(found, i, size)
    return i + size


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _append(found: TokenBuffer, start: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.int:
    if found.count % 256 == 0:
        found.make_room(256)
    append_token(found, start, start + size)
    return 0
