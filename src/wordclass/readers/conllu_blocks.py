"""CoNLL-U in blocks of whole sentences: for reading a corpus, and for changing a few columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import cython
from cython.cimports.wordclass._native.characters import SPACE, character
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass._native.tokens import TokenBuffer, append_token
from cython.cimports.wordclass.columns import Column, new_column
from cython.cimports.wordclass.doc import Doc, new_doc
from cython.cimports.wordclass.readers.conllu_blocks import COLUMNS, FORM, ID, MISC, Line

from wordclass.errors import DataError
from wordclass.fields import CONLLU_COLUMNS
from wordclass.files import MAX_LINE, TextFile, count_lines
from wordclass.writers.escaping import EXACT_FORM, exact_form

__all__ = ["ConlluBlock", "conllu_blocks"]

# Up to the last blank line after which a sentence starts. An editor may have left others.
_SENTENCES = r"(?s).*[\n\r][^\S\n\r]*(?:(?<!\r)\n|\r\n|\r(?!\n))(?=#|1[-\s]|0\.%s)"
_RANGE = re.compile(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_NEW_PARAGRAPH = re.compile(r"#\s*new(par|doc)\b")


def conllu_blocks(
    file: TextFile, line_blocks: Iterable[str] | None = None
) -> Iterator["ConlluBlock"]:
    """``line_blocks`` stands for the file's own, for a caller who has begun to read those."""
    # A pipe may have nothing more to give until its last sentence has been answered.
    is_pipe = file.progress()[1] == 0
    sentences = re.compile(_SENTENCES % (r"|\Z" if is_pipe else ""))
    pending: list[str] = []
    line, offset, length, tail = 1, 0, 0, ""
    for lines in line_blocks or file.line_blocks():
        # The blank line may be in the last block, or be all of this one.
        found = sentences.match(tail + lines)
        cut = found.end() - len(tail) if found else -1
        if cut >= 0:
            text, pending, length = "".join([*pending, lines[:cut]]), [], 0
            if text:
                yield ConlluBlock(text, file.name, line, offset)
            line, offset = line + count_lines(text), offset + len(text)
        pending.append(lines[max(cut, 0) :])
        length, tail = length + len(pending[-1]), lines[-2:]
        if length > MAX_LINE:
            raise DataError(
                f"{file.name}, line {line}: no blank line ends the sentence within the limit of "
                f"{MAX_LINE:,} characters"
            )
    if length:
        yield ConlluBlock("".join(pending), file.name, line, offset)


@cython.final
@cython.cclass
class ConlluBlock:
    """Whole sentences of a file, from its character ``offset`` and its line ``first_line``.

    They are parsed when first needed, so that each thread can parse its own.
    """

    text = cython.declare(str, visibility="readonly")
    offset = cython.declare(cython.Py_ssize_t, visibility="readonly")
    # Multiword tokens: first word, the word after the last, FORM and MISC.
    multiwords = cython.declare(list, visibility="readonly")
    # The first word of each paragraph that a comment announces.
    paragraphs = cython.declare(list, visibility="readonly")
    name: str
    first_line: cython.Py_ssize_t
    characters: Characters
    memory: Buffer
    lines: cython.pointer[Line]  # of the words
    count: cython.Py_ssize_t
    last_id: cython.Py_ssize_t
    range_end: cython.Py_ssize_t
    range_start: cython.Py_ssize_t  # where the last range's line is
    may_be_exact: cython.bint  # some MISC has the x of ExactForm
    is_parsed: cython.bint

    def __init__(self, text: str, name: str, first_line: int = 1, offset: int = 0) -> None:
        self.text, self.name, self.first_line, self.offset = text, name, first_line, offset
        self.characters = characters_of(text)

    def column(self, name: str) -> list[str]:
        """Each word's entry in a column, such as "UPOS"."""
        place = CONLLU_COLUMNS.index(name)
        return cython.cast(list, self._spans(place, place, False).to_list())

    def words(self) -> list[str]:
        forms = self.column("FORM")
        if self.may_be_exact and EXACT_FORM in self.text:
            return list(map(exact_form, self.column("MISC"), forms))
        return forms

    def sentence_ends(self) -> list[int]:
        """For each sentence, how many words the block has by its end."""
        self._parse()
        return [i + 1 for i in range(self.count) if self.lines[i].ends_sentence]

    def sentences(self) -> list[list[str]]:
        words = self.words()
        return [words[start:end] for start, end in pairwise([0, *self.sentence_ends()])]

    def line_of(self, word: cython.Py_ssize_t) -> int:
        self._parse()
        if not 0 <= word < self.count:
            raise IndexError(word)
        return self._line_at(self.lines[word].starts[FORM])

    def line_numbers(self) -> list[int]:
        """``line_of`` every word, in one pass."""
        self._parse()
        numbers, line = [], self.first_line
        offset: cython.Py_ssize_t = 0
        for i in range(self.count):
            line += count_lines(self.text[offset : self.lines[i].starts[FORM]])
            offset = self.lines[i].starts[FORM]
            numbers.append(line)
        return numbers

    def locate(self, doc: Doc) -> Doc:
        """``doc``, which is ``sentences()`` tagged, with the offsets of the FORMs in the block."""
        self._parse()
        if doc._count != self.count:
            raise ValueError(f"the block has {self.count} words, but the Doc {doc._count}")
        located: Doc = new_doc(self.text, doc._labels, doc._tokens, doc._count, 0)
        for i in range(self.count):
            located._tokens[i].start = self.lines[i].starts[FORM]
            located._tokens[i].end = self.lines[i].ends[FORM]
        return located

    def around(self, names: Sequence[str]) -> tuple[list[Column], str]:
        """What lies before each of some columns, which are in order; and after the very last."""
        self._parse()
        places = list(map(CONLLU_COLUMNS.index, names))
        gaps = [self._spans(places[i - 1], place, True) for i, place in enumerate(places)]
        last: cython.int = places[-1]
        return gaps, self.text[self.lines[self.count - 1].ends[last] if self.count else 0 :]

    @cython.cfunc
    def _spans(self, first: cython.int, last: cython.int, is_gap: cython.bint) -> Column:
        """A column's entries, or the gaps from the last ``first`` column to each ``last``."""
        self._parse()
        spans: TokenBuffer = TokenBuffer()
        spans.make_room(self.count)
        back: cython.Py_ssize_t = first >= last
        for i in range(self.count):
            if not is_gap:
                append_token(spans, self.lines[i].starts[first], self.lines[i].ends[last])
            elif i < back:
                append_token(spans, 0, self.lines[i].starts[last])
            else:
                append_token(spans, self.lines[i - back].ends[first], self.lines[i].starts[last])
        return new_column(self.text, 0, spans.items, spans.count, spans)

    @cython.cfunc
    def _parse(self) -> None:
        if self.is_parsed:
            return
        self.memory, self.multiwords, self.paragraphs = Buffer(), [], []
        self.count = self.last_id = self.range_end = 0
        length: cython.Py_ssize_t = len(self.text)
        start: cython.Py_ssize_t = 0
        with cython.nogil:
            while start < length:
                size: cython.size_t = (self.count + 1) * cython.sizeof(Line)
                self.lines = cython.cast(cython.pointer[Line], self.memory.reserve(size))
                line: cython.pointer[Line] = self.lines + self.count
                end: cython.Py_ssize_t = _split_line(self.characters, start, length, line)
                if line.count:
                    self._take(line, end)
                start = end + 1
            self._end_sentence()
        self.is_parsed = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _take(self, line: cython.pointer[Line], end: cython.Py_ssize_t) -> cython.int:
        text: cython.pointer[Characters] = cython.address(self.characters)
        start: cython.Py_ssize_t = line.starts[ID]
        if code_at(text, start) == ord("#"):
            first: cython.Py_ssize_t = _skip_spaces(text, start + 1, end)
            if first < end and code_at(text, first) == ord("n"):
                with cython.gil:
                    if _NEW_PARAGRAPH.match(self.text, start, end):
                        self.paragraphs.append(self.count)
            return 0
        number: cython.Py_ssize_t = _number_in(text, start, line.ends[ID])
        if line.count != COLUMNS or (number != 1 and number != self.last_id + 1):
            with cython.gil:
                self._take_other(line, end)
            return 0
        if number == 1 and self.last_id:
            self._end_sentence()
        if _skip_spaces(text, line.starts[FORM], line.ends[FORM]) == line.ends[FORM]:
            with cython.gil:
                raise self._error(start, "the word's FORM is empty")
        i: cython.Py_ssize_t
        for i in range(line.starts[MISC], line.ends[MISC]):
            self.may_be_exact |= code_at(text, i) == ord("x")
        self.last_id, line.ends_sentence = number, False
        self.count += 1
        return 0

    @cython.cfunc
    def _take_other(self, line: cython.pointer[Line], end: cython.Py_ssize_t) -> None:
        """A range, an empty node, the columns' names, or a fault."""
        start: cython.Py_ssize_t = line.starts[ID]
        if line.count != COLUMNS:
            raise self._error(
                start,
                f"expected CoNLL-U's 10 fields with tabs between them, but found {line.count}: "
                f"{self.text[start:end]!r:.80}",
            )
        name = self.text[start : line.ends[ID]]
        if _EMPTY_NODE.fullmatch(name) or (name.lower() == "id" and not self.count):
            return
        span = _RANGE.fullmatch(name)
        if not span or int(span[1]) not in (1, self.last_id + 1) or int(span[2]) < int(span[1]):
            expected = f"1 or {self.last_id + 1}" if self.last_id else "1"
            raise self._error(start, f"expected the word ID {expected}, but found {name!r:.40}")
        if span[1] == "1":
            self._end_sentence()
        if self.range_end > self.count:
            raise self._error(start, f"the range {name} overlaps the one before it")
        self.range_start = start
        self.range_end = self.count + int(span[2]) - self.last_id
        form = self.text[line.starts[FORM] : line.ends[FORM]]
        misc = self.text[line.starts[MISC] : line.ends[MISC]]
        self.multiwords.append((self.count, self.range_end, form, misc))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _end_sentence(self) -> cython.int:
        if self.range_end > self.count:
            with cython.gil:
                raise self._error(self.range_start, "the range runs past the end of its sentence")
        if self.count:
            self.lines[self.count - 1].ends_sentence = True
        self.last_id = 0
        return 0

    @cython.cfunc
    def _line_at(self, offset: cython.Py_ssize_t) -> int:
        return self.first_line + count_lines(self.text[:offset])

    @cython.cfunc
    def _error(self, offset: cython.Py_ssize_t, cause: str) -> DataError:
        return DataError(f"{self.name}, line {self._line_at(offset)}: {cause}")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _split_line(
    source: Characters,
    start: cython.Py_ssize_t,
    limit: cython.Py_ssize_t,
    line: cython.pointer[Line],
) -> cython.Py_ssize_t:
    """Fill ``line`` from the one at ``start`` and return its end. A blank line has no fields."""
    text: cython.pointer[Characters] = cython.address(source)
    # A byte order mark is where two files were joined.
    while (
        start < limit and cython.cast(cython.Py_UCS4, code_at(text, start)) in "\t \ufeff\xa0\u3000"
    ):
        start += 1
    tabs: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = start
    own: Characters = source  # or the compiler must suppose that each place noted changes it
    while end < limit:
        code: cython.uint = code_at(cython.address(own), end)
        if (code == ord("\n")) | (code == ord("\r")):
            break
        # Noting every place, and moving on only after a tab, needs no unpredictable branch.
        line.ends[min(tabs, COLUMNS)] = end
        tabs += code == ord("\t")
        end += 1
    if tabs == 0:
        _split_at_spaces(text, start, end, line)
        return end
    line.ends[min(tabs, COLUMNS)] = end
    line.starts[0] = start
    column: cython.Py_ssize_t
    for column in range(1, COLUMNS):
        line.starts[column] = line.ends[column - 1] + 1
    # A spreadsheet pads rows with empty cells.
    is_padded: cython.bint = tabs >= COLUMNS and _skip_spaces(text, line.ends[MISC], end) == end
    line.count = COLUMNS if is_padded else tabs + 1
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _split_at_spaces(
    text: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    line: cython.pointer[Line],
) -> cython.void:
    """For a line whose tabs an editor has replaced."""
    line.count = 0
    i: cython.Py_ssize_t
    for i in range(start, end + 1):
        if i == end or character(code_at(text, i)).kind == SPACE:
            if i > start:
                if line.count < COLUMNS:
                    line.starts[line.count], line.ends[line.count] = start, i
                line.count += 1
            start = i + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number_in(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The value of up to nine digits; 0 for anything else."""
    value: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        if i > start + 8 or not ord("0") <= code_at(text, i) <= ord("9"):
            return 0
        value = 10 * value + code_at(text, i) - ord("0")
    return value


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_spaces(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    while start < end and character(code_at(text, start)).kind == SPACE:
        start += 1
    return start
