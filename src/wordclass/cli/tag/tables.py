"""Tags columns of a table into new last columns, and keeps the others as they were."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count, repeat

from wordclass._native.light_typing import TYPE_CHECKING, NamedTuple
from wordclass.cli.tag.delimited import DelimitedTable
from wordclass.cli.tag.rows import RowBatch, added_name, cell_name, json_rows, json_text
from wordclass.cli.tag.warnings import ScriptTally, Warnings
from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError
from wordclass.writers.formats import Piece, Writer
from wordclass.writers.spreadsheet import guard

if TYPE_CHECKING:
    from typing import IO

    from wordclass.cli.tag.plan import Options
    from wordclass.cli.tag.sources import Source
    from wordclass.doc import Doc
    from wordclass.markup.reading import Markup
    from wordclass.tagger import Tagger

__all__ = ["Cells", "TableTagger"]

_SAMPLE_CHARACTERS = 10_000
_HUGE_BATCH = 1 << 17  # characters; the output for more is made as it is written

# Gives the pieces of each new cell of a column, with whatever parts it from the cell before.
_CellWriter = Callable[[list["Doc | None"]], list[Iterable[Piece]]]


class Cells(NamedTuple):
    texts: Sequence[str | None]  # row by row
    lines: Sequence[int]  # on which each row starts
    done: int  # how many cells came before


class TableTagger:
    def __init__(self, tagger: Tagger, options: Options, threads: int, warnings: Warnings) -> None:
        self._tagger, self._threads, self._warnings = tagger, threads, warnings
        self._columns, self._fields = options.columns, options.fields
        self._markup: Markup | None = None
        if options.markup:
            from wordclass.markup.reading import chosen_markup

            self._markup = chosen_markup(options.markup, options.skip)
        self._has_quoting = None if options.quoting is None else options.quoting == "csv"
        self._slash, self._json = (
            Writer(f, self._fields, in_cell=True) for f in ("slash", "jsonl")
        )
        keys = [f",{json_text(added_name(column))}:" for column in self._columns]
        self._as_json = [partial(self._json_cells, _encoded(key)) for key in keys]

    def write(self, source: Source, kind: str, output: IO[bytes], format: str) -> None:
        """``format`` is ``kind``, or "jsonl"."""
        if kind == "parquet":
            self._write_parquet(source, output, format)
            return
        with source.open() as file:
            cells: Sequence[_CellWriter] = self._as_json
            if kind == "jsonl":
                batches = json_rows(file, self._columns)
            else:
                table = DelimitedTable(file, kind, self._columns, self._has_quoting)
                batches = table.batches(as_json=format == "jsonl")
                if format != "jsonl":
                    output.write(_encoded(table.header))
                    cells = [partial(self._delimited_cells, table)] * len(self._columns)
            # Reading ahead in a pipe would hold back answers.
            threads = self._threads if file.progress()[1] else 1
            for pieces in self._tagged(file.name, batches, cells, threads):
                output.writelines(pieces)
                output.flush()
                source.on_read(file.progress()[0])

    def cells(self, source: Source, kind: str) -> Iterator[Cells]:
        """The texts alone, for a search."""
        is_checked = False
        for rows, done in _numbered(self._rows(source, kind)):
            if not is_checked and any(rows.texts):
                self._check(source.name, rows.texts)
                is_checked = True
            yield Cells(rows.texts, rows.lines, done)

    def docs(self, name: str, texts: Sequence[str | None], done: int) -> list[Doc | None]:
        """``done`` is how many of the table's cells come before these."""
        tag_many = partial(self._tagger.tag_many, threads=1)
        if self._markup is None:
            return list(tag_many(texts))
        places = map(divmod, count(done), repeat(len(self._columns)))
        names = (cell_name(name, self._columns[column], row) for row, column in places)
        return list(self._markup.tag_many(texts, tag_many, names))

    def _rows(self, source: Source, kind: str) -> Iterator[RowBatch]:
        if kind == "parquet":
            from wordclass.cli.tag.parquet import ParquetTable

            with _open_seekable(source) as stream:
                yield from ParquetTable(source, stream, self._columns, adds=False).text_batches()
            return
        with source.open() as file:
            if kind == "jsonl":
                batches = json_rows(file, self._columns, adds=False)
            else:
                table = DelimitedTable(file, kind, self._columns, self._has_quoting, adds=False)
                batches = table.batches(as_json=False)
            for rows in batches:
                source.on_read(file.progress()[0])
                yield rows

    def _write_parquet(self, source: Source, output: IO[bytes], format: str) -> None:
        from wordclass.cli.tag.parquet import ParquetTable

        with _open_seekable(source) as stream:
            table = ParquetTable(source, stream, self._columns)
            if format == "parquet":
                self._check(source.name, table.first_texts())
                table.write(self._tagger, output, self._threads, self._fields, self._markup)
                return
            batches = table.json_batches()
            for pieces in self._tagged(source.name, batches, self._as_json, self._threads):
                output.writelines(pieces)

    def _tagged(
        self, name: str, batches: Iterable[RowBatch], cells: Sequence[_CellWriter], threads: int
    ) -> Iterator[Iterable[Piece]]:
        def tag(batch: tuple[RowBatch, int]) -> tuple[RowBatch, Iterable[Piece]]:
            rows, done = batch
            docs = self.docs(name, rows.texts, done)
            columns = [write(docs[i :: len(cells)]) for i, write in enumerate(cells)]
            pieces = _pieces(rows, columns)
            is_huge = sum(map(len, filter(None, rows.texts))) > _HUGE_BATCH
            return rows, pieces if is_huge else [b"".join(pieces)]

        is_checked = False
        for rows, pieces in ordered_map(tag, _numbered(batches), threads):
            if not is_checked and any(rows.texts):
                self._check(name, rows.texts)
                is_checked = True
            yield pieces

    def _delimited_cells(
        self, table: DelimitedTable, docs: list[Doc | None]
    ) -> list[Iterable[Piece]]:
        texts = [b"".join(pieces or ())[:-1].decode() for pieces in self._slash.cells(docs)]
        return [[(table.delimiter + table.cell(guard(text))).encode()] for text in texts]

    def _json_cells(self, key: bytes, docs: list[Doc | None]) -> list[Iterable[Piece]]:
        null, opening = [key + b"null"], key + b"["
        return [
            null if each is None else _json_list(opening, each) for each in self._json.cells(docs)
        ]

    def _check(self, name: str, texts: Iterable[str | None]) -> None:
        """Give the warnings that a text of these cells would get."""
        if self._markup is not None:
            return
        starts = [text[:_SAMPLE_CHARACTERS] for text in texts if text]
        sample = "\n\n".join(starts)[:_SAMPLE_CHARACTERS]
        name = f"the column {' or '.join(map(repr, self._columns))} of {name}"
        self._warnings.check_untagged(name, sample)
        tally = ScriptTally(name, self._warnings)
        tally.add(self._tagger.tag(sample))
        tally.judge()


def _numbered(batches: Iterable[RowBatch]) -> Iterator[tuple[RowBatch, int]]:
    """Each batch, and how many cells came before it."""
    done = 0
    for rows in batches:
        yield rows, done
        done += len(rows.texts)


def _json_list(opening: bytes, pieces: Iterable[Piece]) -> Iterator[Piece]:
    # A long cell's tokens take twenty times the room of its text, so they are never joined.
    last: Piece = opening
    for piece in pieces:
        yield last
        last = piece
    yield last[:-1]  # without the comma after its last token
    yield b"]"


def _pieces(rows: RowBatch, columns: Sequence[list[Iterable[Piece]]]) -> Iterator[Piece]:
    cells = zip(*columns, strict=True)
    for head, tail in zip(rows.heads, rows.tails, strict=True):
        if head is not None:
            yield _encoded(head)
            for cell in next(cells):
                yield from cell
        yield _encoded(tail)


@contextmanager
def _open_seekable(source: Source) -> Iterator[IO[bytes]]:
    try:
        stream = open(source.name, "rb")  # noqa: SIM115
    except OSError as error:
        raise DataError(f"cannot read {source.name}: {error.strerror}") from None
    with stream:
        yield stream


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
