"""Reads CSV and TSV in batches that remember their rows exactly as they were written."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee

from wordclass.cli.tag.quoting import is_quoted
from wordclass.cli.tag.rows import RowBatch, added_name, find_column, json_text, matching_columns
from wordclass.errors import DataError
from wordclass.files import MAX_LINE, TextFile, split_lines
from wordclass.tables import find_header

__all__ = ["DelimitedTable"]

_DELIMITERS = {"csv": ",;\t|", "tsv": "\t,;|"}

_Records = Iterator[tuple[list[str], str]]  # each row's cells, and its text


class DelimitedTable:
    """The header is the first line that names the first column, and settles the delimiter.

    ``has_quoting`` is ``None`` for a TSV file until its first quote shows which kind it is.
    """

    def __init__(
        self,
        file: TextFile,
        kind: str,
        columns: Sequence[str],
        has_quoting: bool | None,
        adds: bool = True,
    ) -> None:
        self._file = file
        self._block_ends: deque[int] = deque()  # the numbers of their last lines
        # Only the command reads tables, so no other program's setting is at stake.
        csv.field_size_limit(MAX_LINE)
        lines, start = tee(self._lines())
        found = find_header(
            start, _DELIMITERS[kind], lambda names, _: matching_columns(names, columns[0])
        )
        del start  # which would keep every line
        above = list(islice(lines, found.place if found else 0))
        first = next(lines, "")
        # With none, either a name has a line break in it, or the error lists the first row's names.
        delimiter = found.delimiter if found else max(_DELIMITERS[kind], key=first.count)
        self.delimiter, self._line = delimiter, len(above) + 1
        self._names: list[str] = []
        self._is_told = has_quoting is not None
        is_tsv = kind == "tsv" and delimiter == "\t"
        self.has_quoting = has_quoting if is_tsv or self._is_told else True
        self._records = self._parse(chain([first] if first else [], lines))
        self._names, header = next(((f, text) for f, text in self._records if f), ([], ""))
        place = f"{file.name}, line {self._line}"
        self._places = [find_column(self._names, column, place, adds) for column in columns]
        self._ending = header[len(header.rstrip("\r\n")) :] or "\n"
        head, tail = self._split(header)
        added = [self.cell(added_name(column)) for column in columns]
        # Without its byte order mark, Excel would not know that the file is UTF-8.
        self.header = (
            "\ufeff" * file.has_bom + "".join(above) + delimiter.join([head, *added]) + tail
        )

    def cell(self, text: str) -> str:
        """``text`` as a cell of this table."""
        is_bare = self.delimiter not in text and '"' not in text and "\n" not in text
        return text if is_bare or not self.has_quoting else '"' + text.replace('"', '""') + '"'

    def batches(self, as_json: bool) -> Iterator[RowBatch]:
        """Rows in batches, each as soon as it has arrived."""
        width = len(self._names)
        if as_json and len(set(self._names)) < width:
            raise DataError(f"{self._file.name}: two columns share a name, which JSON cannot keep")
        rows = RowBatch([], [], [], [])
        ends = self._block_ends
        self._pass_block_ends()
        for cells, text in self._records:
            if len(cells) == width:
                texts: Iterable[str | None] = map(cells.__getitem__, self._places)
            else:
                self._check_ragged(cells, text)
                texts = [cells[place] if place < len(cells) else None for place in self._places]
            if text.isspace():
                rows.add(None, (), "" if as_json else text)
            elif as_json:
                rows.lines.append(self._line)
                rows.add_object(json_text(dict(zip(self._names, cells, strict=False))), texts)
            else:
                rows.lines.append(self._line)
                head, tail = self._split(text)
                rows.add(head + self.delimiter * (width - len(cells)), texts, tail)
            # A block may end inside a quoted cell, and then its batch ends with that row.
            if ends and ends[0] <= self._last_line:
                self._pass_block_ends()
                yield rows
                rows = RowBatch([], [], [], [])
        yield rows

    def _pass_block_ends(self) -> None:
        while self._block_ends and self._block_ends[0] <= self._last_line:
            self._block_ends.popleft()

    def _check_ragged(self, cells: Sequence[str], text: str) -> None:
        is_long = len(cells) > len(self._names)
        if self.has_quoting is False and not self._is_told and text.count('"') % 2:
            remedy = "earlier rows use quotes as text, so say what is meant with --quoting"
        elif is_long and self.has_quoting is False:
            remedy = "without quoting, no cell can hold the delimiter"
        elif is_long:
            remedy = f"quote any cell that holds {self.delimiter!r}"
        else:
            return
        raise self._error(
            f"the row has {len(cells)} fields, but the header has {len(self._names)}; {remedy}"
        )

    def _split(self, text: str) -> tuple[str, str]:
        head = text.rstrip("\r\n")
        return head, text[len(head) :] or self._ending

    def _lines(self) -> Iterator[str]:
        count = 0
        for block in self._file.line_blocks():
            lines = split_lines(block)
            count += len(lines)
            self._block_ends.append(count)
            yield from lines

    def _parse(self, lines: Iterator[str]) -> _Records:
        """Meanwhile the row lies from ``_line`` to ``_last_line``."""
        while not self.has_quoting and (line := next(lines, "")):
            if self.has_quoting is None and '"' in line:
                lines = self._settle_quoting(chain([line], lines))
            else:
                text = line.rstrip("\r\n")
                self._last_line = self._line
                yield text.split(self.delimiter) if text else [], line
                self._line += 1

        def recorded() -> Iterator[str]:
            for line in lines:
                record.append(line)
                yield line

        record: list[str] = []
        try:
            for cells in csv.reader(recorded(), delimiter=self.delimiter, strict=True):
                self._last_line = self._line + len(record) - 1
                yield cells, "".join(record)
                self._line += len(record)
                record.clear()
        except csv.Error as error:
            plain = "; if quotes are just text in this file, give --quoting none"
            raise self._error(
                f'the row cannot be read ({error}); a cell that starts with " must end with one, '
                f'and have every " inside it doubled{plain if self.delimiter == chr(9) else ""}'
            ) from None

    def _settle_quoting(self, lines: Iterator[str]) -> Iterator[str]:
        """Look ahead from the first line with a quote, and return the lines from that one on."""
        lines, ahead = tee(lines)
        if self._names:
            self.has_quoting = is_quoted(ahead, len(self._names))
        else:
            self.has_quoting = any(name.startswith('"') for name in next(ahead).split("\t"))
        if self.has_quoting is None:
            raise self._error(
                'the " may be text, or may open a cell of several lines; '
                "say which with --quoting none or --quoting csv"
            )
        return lines

    def _error(self, cause: str) -> DataError:
        return DataError(f"{self._file.name}, line {self._line}: {cause}")
