"""Joins the words of an organisation's name, which People's Daily marks as ``[a/ns b/n]nt``.

A name ends in a *head*, such as 公司. Each run of words up to a head gets a row of attributes, and
a perceptron picks one run or none. It reads no tags but each word's commonest, so that cutting
needs no tagging.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.hashing import absorb, hash_text, scramble
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.tokens import (
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
)
from cython.cimports.wordclass.dictionary.index import NEVER, Dictionary, Index, value_of
from cython.cimports.wordclass.dictionary.matching import MATCHED
from cython.cimports.wordclass.integrations.jieba.organisations import (
    COLUMNS,
    ENDINGS,
    JOINED,
    MOST_WORDS,
    Row,
    Word,
)
from cython.cimports.wordclass.language.patterns import is_alphanumeric
from cython.cimports.wordclass.lexicon import Entry
from cython.cimports.wordclass.perceptron.gaps import GapWeights

from wordclass.dictionary.index import word_set
from wordclass.section import Section

if TYPE_CHECKING:
    from wordclass.model import Model

# The fields of a `Row`.
ATTRIBUTES = """label first first_kind first_ending second second_kind before before_kind inner
    inner_kind head head_ending after after_kind kinds kind_set whole""".split()  # noqa: SIM905
TEMPLATES = [
    " ".join([f"{name}+0" for name in template.split()])
    for template in """,first,first_ending first_kind,before,after,head,head_ending,whole,kinds,
    kind_set,kinds head,kind_set head_ending,first head,first_kind head,first second,second,
    before_kind first_kind,before_kind first_kind second_kind,before first_kind,before first,
    inner,inner head,inner_kind head,head after,head after_kind,after_kind,
    first_kind second""".split(",")  # noqa: SIM905
]

# A word's kind is its commonest tag's place here, or 0. No name has a word from `w` to `r`.
_KINDS = "? w u p y r ns nt nz nr j n vn v a b m q t f s c d l Ng".split()  # noqa: SIM905
_PUNCTUATION = cython.declare(cython.uint, 1)
_LAST_OUTSIDER = cython.declare(cython.uint, 5)


@cython.final
@cython.cclass
class Organisations:
    """Belongs to one thread. ``section`` is what ``recipes/jieba_data.py`` learns."""

    _rows: cython.p_uint
    _endings: cython.p_uchar

    def __init__(self, section: Section, model: Model, refused: Dictionary | None = None) -> None:
        """``refused`` has the folded names that are never one word."""
        self._refused = refused or word_set("")
        self._heads = word_set(section.setting("heads", str).replace(" ", "\n") + "\n")
        for head in section.setting("heads", str).split():
            self._endings[ord(head[-1]) % ENDINGS] = True
        self._threshold = section.setting("threshold", int)
        self._weights = GapWeights(section, "weights", TEMPLATES, ATTRIBUTES)
        self._lexicon, self._label = model.tagger.lexicon, model.label_for("nt")
        tags = [label.tag for label in model.tagger.labels]
        self._kind_array = bytes([_KINDS.index(tag) if tag in _KINDS else 0 for tag in tags])
        self._kinds = cython.cast(cython.p_uchar, address_of(self._kind_array))

    def join(
        self, text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
    ) -> cython.void:
        """Work from the right, so that a longer name takes in a shorter one that it starts with."""
        words: cython.pointer[TokenSpan] = tokens.items + first
        count: cython.Py_ssize_t = tokens.count - first
        kept: cython.Py_ssize_t = count
        head: cython.Py_ssize_t = count - 1
        while head >= 0:
            word: TokenSpan = words[head]
            if self._is_head(text, words + head):
                # What follows the head has been moved; put its next word back beside it.
                if kept < count:
                    words[head + 1] = words[kept]
                size: cython.Py_ssize_t = self._words_before(text, words, count, head)
                if size:
                    head -= size
                    word.start, word.label = words[head].start, self._label
                    word.flags |= JOINED
            kept -= 1
            words[kept] = word
            head -= 1
        memmove(words, words + kept, (count - kept) * cython.sizeof(TokenSpan))
        tokens.count -= kept

    def candidates(self, words: Sequence[str]) -> list[tuple[int, int, list[int]]]:
        """Each run in a folded sentence that may be a name: its first word, its stop, its row."""
        sentence: str = "".join(words)
        buffer: Buffer = Buffer()
        text: cython.p_uint = codes_of(sentence, buffer)
        tokens: TokenBuffer = TokenBuffer()
        tokens.make_room(len(words))
        start: cython.Py_ssize_t = 0
        for word in words:
            append_token(tokens, start, start + len(word))
            start += len(word)
        found = []
        head: cython.Py_ssize_t
        i: cython.Py_ssize_t
        for head in range(tokens.count):
            if self._is_head(text, tokens.items + head):
                for i in range(self._describe(text, tokens.items, tokens.count, head)):
                    row = [self._rows[i * COLUMNS + column] for column in range(COLUMNS)]
                    found.append((head - i - 1, head + 1, row))
        return found

    def _is_head(self, text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.bint:
        """A listed head, or a longer word that ends in a listed character, as 机械厂 does."""
        if not self._endings[text[token.end - 1] % ENDINGS]:
            return False
        length: cython.Py_ssize_t = token.end - token.start
        if value_of(cython.address(self._heads.index), text + token.start, length) or (
            length > 2 and value_of(cython.address(self._heads.index), text + token.end - 1, 1)
        ):
            return not token.flags & MATCHED
        return False

    def _words_before(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        head: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """How many words before a head belong to its name; 0 if it ends none."""
        best: cython.int = self._threshold
        size: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(self._describe(text, tokens, count, head)):
            score: cython.int = self._weights.score(self._rows + i * COLUMNS)
            if score > best:
                best, size = score, i + 1
        start: cython.Py_ssize_t = tokens[head - size].start
        refused: cython.pointer[Index] = cython.address(self._refused.index)
        return 0 if value_of(refused, text + start, tokens[head].end - start) == NEVER else size

    def _describe(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        head: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """Write the rows of the runs of two words, three and so on; return how many there are."""
        i: cython.Py_ssize_t
        for i in range(max(head - 3, 0), min(head + 2, count)):
            self._lexicon.look_ahead(
                hash_text(text + tokens[i].start, tokens[i].end - tokens[i].start)
            )
        last: Word = self._word(text, tokens, count, head)
        after: Word = self._word(text, tokens, count, head + 1)
        inner: Word = self._word(text, tokens, count, head - 1)
        first: Word = inner
        second: Word = last
        kinds: cython.ulonglong = 0
        kind_set: cython.uint = 0
        whole: cython.ulonglong = last.key
        size: cython.Py_ssize_t = 0
        while size < MOST_WORDS - 1 and not _PUNCTUATION <= first.kind <= _LAST_OUTSIDER:
            token: cython.pointer[TokenSpan] = tokens + (head - size - 1)
            if token.flags & (MATCHED | SENTENCE_END) or token.end != token[1].start:
                break
            before: Word = self._word(text, tokens, count, head - size - 2)
            kinds, whole = absorb(kinds, first.kind + 1), absorb(whole, first.key)
            kind_set |= 1 << first.kind
            row: cython.pointer[Row] = cython.cast(cython.pointer[Row], self._rows + size * COLUMNS)
            row.first, row.first_kind, row.first_ending = first.key, first.kind, first.ending
            row.second, row.second_kind = second.key, second.kind
            row.before, row.before_kind = before.key, before.kind
            row.inner, row.inner_kind = inner.key, inner.kind
            row.head, row.head_ending = last.key, last.ending
            row.after, row.after_kind = after.key, after.kind
            row.kinds, row.kind_set, row.whole = scramble(kinds), kind_set, scramble(whole)
            first, second = before, first
            size += 1
        return size

    def _word(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        i: cython.Py_ssize_t,
    ) -> Word:
        if not 0 <= i < count:
            return Word(0, _PUNCTUATION, 0)
        key: cython.ulonglong = hash_text(text + tokens[i].start, tokens[i].end - tokens[i].start)
        kind: cython.uint = _PUNCTUATION
        if is_alphanumeric(text[tokens[i].start]):
            entry: Entry = self._lexicon.entry(key)
            kind = self._kinds[entry.counts[0].label] if entry.size else 0
        return Word(key, kind, text[tokens[i].end - 1])
