"""Reads a table with a header and a word a row, such as the ``tsv`` that ``tag`` writes."""

from __future__ import annotations

import warnings
from array import array
from collections.abc import Callable, Sequence
from itertools import groupby, islice, pairwise, tee
from operator import itemgetter

import numpy as np

from wordclass.errors import DataWarning
from wordclass.fields import FIELDS, LEARNT
from wordclass.readers.builder import Builder, Lines, Numbering, label
from wordclass.readers.columns import Columns, find_columns
from wordclass.readers.vertical import end_unmarked_sentences
from wordclass.section import Array
from wordclass.writers.escaping import unescape
from wordclass.writers.spreadsheet import unguard

__all__ = ["Tokenize", "read_table"]

Tokenize = Callable[[str], list[str]]
_WIDE_GAP = 10  # characters between two rows' words


def read_table(lines: Lines, builder: Builder, tokenize: Tokenize | None) -> None:
    lines, start = tee(lines)
    columns = find_columns(line for _, line in start)
    del start  # which would keep every line
    assert columns is not None
    builder.line = columns.header.place + 1
    if max(columns.places["tag"], columns.places["upos"]) < 0:
        raise builder.error(
            "the table has no column 'tag' or 'upos', but lemmas and features need tags; "
            "add one, as --fields form,tag,lemma does"
        )
    columns.check_rivals(f"{builder.corpus.name}, line {builder.line}")
    places = [columns.places[name] for name in ("text", "upos", "tag", *LEARNT)]
    wanted = itemgetter(*places)
    has_offsets = columns.places["start"] >= 0
    sentences: _Sentences
    if columns.places["sentence"] < 0:
        sentences = _BlankLines(builder, columns)
    elif has_offsets:
        sentences = _Offsets(builder, columns, tokenize)
    else:
        sentences = _Runs(builder, columns)
    # In anyone else's table, an apostrophe is part of the word.
    is_ours = has_offsets or {*FIELDS, "file", "sentence", "model"}.issuperset(columns.names)
    plain = unguard if is_ours else str
    items: dict[tuple[str, ...], int] = {}
    for builder.line, line in islice(lines, columns.header.place + 1, None):
        try:
            cells = columns.cells(line)
        except ValueError as error:
            raise builder.error(str(error)) from None
        if cells is None or columns.is_header_again(cells):
            sentences.interrupt(is_new_table=cells is not None)
            continue
        sentences.add(cells)
        row = wanted(cells)
        if row not in items:
            word, upos, xpos = plain(unescape(row[0])), label(row[1]), label(row[2])
            values = [plain(unescape(cells[place])) if place >= 0 else None for place in places[3:]]
            items[row] = builder.item(word, upos, xpos and plain(xpos), *values)
        builder.tokens.append(items[row])
        builder.note_line()
    sentences.finish()


class _Sentences:
    """One way for a table to say where sentences end. It sees a row before its token is added."""

    def __init__(self, builder: Builder, columns: Columns) -> None:
        self._builder, self._names, self._header_line = builder, columns.names, builder.line
        self._file, self._sentence, self._start = (
            columns.places[name] for name in ("file", "sentence", "start")
        )
        self._table = 0  # how many were joined end to end before this one

    def add(self, cells: Sequence[str]) -> None:
        raise NotImplementedError

    def interrupt(self, is_new_table: bool) -> None:
        """An empty row, or the header again."""
        self._table += is_new_table

    def finish(self) -> None:
        raise NotImplementedError

    def _refuse_groups(self, place: int, column: Sequence[str]) -> None:
        if _is_grouping(column):
            self._builder.line = self._header_line
            raise self._builder.error(
                f"the column {self._names[place]!r} groups the rows; name it 'sentence' or "
                "'file' if the groups are sentences or documents, and otherwise remove it"
            )


class _BlankLines(_Sentences):
    """No column is named for the sentence."""

    def __init__(self, builder: Builder, columns: Columns) -> None:
        super().__init__(builder, columns)
        self._blanks = 0
        self._files: list[str] = []
        self._others: dict[int, list[str]] = {place: [] for place in columns.unknown()}

    def add(self, cells: Sequence[str]) -> None:
        if self._blanks:
            self._builder.end_sentence()
            self._blanks = 0
        if len(self._builder.corpus) == 0:
            self._files.append(cells[self._file])
            for place, column in self._others.items():
                column.append(cells[place])

    def interrupt(self, is_new_table: bool) -> None:
        self._blanks += 1

    def finish(self) -> None:
        builder = self._builder
        if len(builder.corpus):
            return
        for place, column in self._others.items():
            if firsts := _restarts(column):
                builder.corpus.starts.extend(firsts)
                return
            self._refuse_groups(place, column)
        changes = [i for i, (a, b) in enumerate(pairwise(self._files), 1) if b and a != b]
        end_unmarked_sentences(builder, self._blanks == 1, changes)


def _restarts(column: Sequence[str]) -> list[int]:
    """Where the count begins again, if the column numbers the words of each sentence."""
    if not column or column[0] not in ("0", "1"):
        return []
    steps = list(enumerate(pairwise(column), 1))
    counts = all(b == column[0] or b == str(int(a) + 1) for _, (a, b) in steps)
    return [i for i, (_, b) in steps if b == column[0]] if counts and "2" in column else []


def _is_grouping(column: Sequence[str]) -> bool:
    """Whether its values come in runs, as ids do, and not over and over, as labels do."""
    runs = [value for value, _ in groupby(filter(None, column))]
    are_ids = len(set(runs)) == len(runs) or all(run[-1].isdecimal() for run in runs)
    return are_ids and 1 < len(runs) <= 2 * len(column) / 3


class _Runs(_Sentences):
    """The rows are in order, and a sentence ends where its id changes. An empty id is the last."""

    def __init__(self, builder: Builder, columns: Columns) -> None:
        super().__init__(builder, columns)
        self._key = (0, "", "")
        self._first_lines: dict[tuple[int, str, str], int] = {}
        # Documents of one sentence each would run together unnoticed, all as the first sentence.
        self._first_rows: list[Sequence[str]] = []
        self._last_row: Sequence[str] = ()
        self._steady = columns.unknown()  # those that change within no later sentence

    def add(self, cells: Sequence[str]) -> None:
        file, sentence = cells[self._file], cells[self._sentence]
        key = self._table, file or self._key[1], sentence or self._key[2]
        last, self._last_row = self._last_row, cells
        if key == self._key:
            if len(self._builder.corpus) == 0:
                self._first_rows += [cells] if self._first_rows else [last, cells]
            else:
                self._steady = [i for i in self._steady if last[i] == cells[i]]
            return
        if key in self._first_lines:
            raise self._builder.error(
                f"sentence {key[2]!r:.40} began on line {self._first_lines[key]}, and others lie "
                "between; put the rows in order, or if a column names the document, call it 'file'"
            )
        self._key, self._first_lines[key] = key, self._builder.line
        self._builder.end_sentence()

    def finish(self) -> None:
        for place in self._steady:
            self._refuse_groups(place, [row[place] for row in self._first_rows])


class _Offsets(_Sentences):
    """File, sentence and offset put the rows back in order, however a spreadsheet sorted them."""

    def __init__(self, builder: Builder, columns: Columns, tokenize: Tokenize | None) -> None:
        super().__init__(builder, columns)
        self._files: Numbering[tuple[int, str]] = Numbering()
        self._rows, self._tokenize = array("q"), tokenize
        form = columns.places["text"]
        self._word_in = itemgetter(
            self._names.index("text") if "text" in self._names else form, form
        )
        self._words: Numbering[tuple[str, str]] = Numbering()  # each text with its form

    def add(self, cells: Sequence[str]) -> None:
        file = self._files[self._table, cells[self._file]]
        sentence, start = self._number(cells, self._sentence), self._number(cells, self._start)
        word = self._words[self._word_in(cells)]
        self._rows.extend((file, sentence, start, self._builder.line, word))

    def _number(self, cells: Sequence[str], place: int) -> int:
        # Some programs save whole numbers as 12.0.
        digits = cells[place].removesuffix(".0")
        if not digits.isdecimal() or len(digits) > 18:
            name = self._names[place]
            raise self._builder.error(f"{name} should be a whole number, not {cells[place]!r:.40}")
        return int(digits)

    def finish(self) -> None:
        builder = self._builder
        rows = np.asarray(self._rows).reshape(-1, 5)
        order = np.lexsort(rows[:, 2::-1].T)
        if is_shuffled := bool((order[1:] < order[:-1]).any()):
            # The files' first order is lost, and any way of sorting should give one corpus.
            ranks = {file: rank for rank, file in enumerate(sorted(self._files))}
            rows[:, 0] = np.array([ranks[file] for file in self._files])[rows[:, 0]]
            order = np.lexsort(rows[:, 2::-1].T)
        rows = rows[order]
        same = rows[1:, :3] == rows[:-1, :3]
        builder.corpus.starts.extend((np.flatnonzero(~same[:, :2].all(axis=1)) + 1).tolist())
        if same.all(axis=1).any():
            order = order[self._order_within_tokens(rows.tolist(), is_shuffled)]
        for column in filter(None, [builder.tokens, builder.corpus.lines]):
            np.asarray(column)[:] = np.asarray(column)[order]
        if self._tokenize:
            self._note_spacing(rows)

    def _note_spacing(self, rows: Array) -> None:
        """Fine-tuning compares a table with what its base makes of the text, so it needs that."""
        corpus = self._builder.corpus
        corpus.is_output = True
        lengths = np.array([len(unguard(unescape(text))) for text, _ in self._words])
        gaps = rows[1:, 2] - rows[:-1, 2] - lengths[rows[:-1, 4]]
        is_joined = (gaps <= 0) & (rows[1:, 0] == rows[:-1, 0])
        corpus.joined = array("q", np.flatnonzero(is_joined).tolist()) or None
        if len(rows) < 3 * (len(corpus) + 1) and 2 * np.sum(gaps > _WIDE_GAP) > len(gaps):
            warnings.warn(
                f"{corpus.name} seems to have only some rows of its sentences, so its corrections "
                "may not hold in the text; keep every row of a sentence that you correct",
                DataWarning,
                stacklevel=2,
            )

    def _order_within_tokens(self, rows: list[list[int]], is_shuffled: bool) -> list[int]:
        """The words of a token like *du* share a start, so only their model knows their order."""
        builder, order = self._builder, []
        texts, forms = ([unguard(unescape(w[i])) for w in self._words] for i in (0, 1))
        tokens = [list(group) for _, group in groupby(range(len(rows)), lambda i: rows[i][:3])]
        found: list[str] = []
        if is_shuffled and self._tokenize:
            found = self._tokenize(" ".join(texts[rows[token[0]][4]] for token in tokens))
        splits = {
            tuple(sorted(words)): words
            for size in {len(token) for token in tokens} - {1}
            for words in zip(*(found[i:] for i in range(size)), strict=False)
        }
        for token in tokens:
            own = [forms[rows[i][4]] for i in token]
            builder.line, first = rows[token[-1]][3], rows[token[0]]
            cause = f"this row has the same file, sentence and start as line {first[3]}"
            if len(set(own)) == 1 < len(own) or len({texts[rows[i][4]] for i in token}) > 1:
                raise builder.error(cause)
            words = splits.get(tuple(sorted(own))) if is_shuffled and token[1:] else tuple(own)
            if words is None:
                raise builder.error(
                    f"{cause}, and sorting has lost their order; put the rows back in order, or "
                    "train with the model that tagged them as the base"
                )
            if token[1:]:
                builder.corpus.multiwords.append((token[0], token[-1] + 1, texts[first[4]]))
            for word in words:
                order.append(token.pop(own.index(word)))
                own.remove(word)
        return order
