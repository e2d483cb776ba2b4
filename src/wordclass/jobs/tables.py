"""Tags one column of a table into a new last column, and keeps the others as they were."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING

from wordclass.errors import DataError
from wordclass.formats.spreadsheet import unguard
from wordclass.formats.writers import TOKEN_LIST, Writer
from wordclass.jobs.doubts import Doubts, LanguageTally
from wordclass.jobs.rows import CsvTable, Rows, json_rows
from wordclass.parallel import ordered_map

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.jobs.streams import Source
    from wordclass.tagger import Tagger

__all__ = ["TableTagger"]

_SAMPLE_CHARACTERS = 10_000


class TableTagger:
    def __init__(self, tagger: Tagger, column: str, threads: int, doubts: Doubts) -> None:
        self._tagger, self._column, self._threads, self._doubts = tagger, column, threads, doubts
        self._slash, self._json = Writer("slash"), Writer(TOKEN_LIST)

    def write(self, source: Source, kind: str, output: IO[bytes], format: str) -> None:
        """``format`` is ``kind``, or "jsonl"."""
        if kind == "parquet":
            self._write_parquet(source, output, format)
            return
        with source.open() as file:
            cell: Callable[[Doc | None], str] = self._json_cell
            if kind == "jsonl":
                batches = json_rows(file, self._column)
            else:
                table = CsvTable(file, kind, self._column)
                batches = table.batches(as_json=format == "jsonl")
                if format != "jsonl":
                    output.write(_encoded(table.header))
                    cell = partial(self._csv_cell, table)
            # Reading ahead in a pipe would hold back answers.
            threads = self._threads if file.progress()[1] else 1
            for data in self._tagged(file.name, batches, cell, threads):
                output.write(data)
                output.flush()
                source.on_read(file.progress()[0])

    def _write_parquet(self, source: Source, output: IO[bytes], format: str) -> None:
        from wordclass.jobs.parquet import ParquetTable

        with _open_seekable(source) as stream:
            table = ParquetTable(source, stream, self._column)
            if format == "parquet":
                self._check(source.name, table.first_cells())
                table.write(self._tagger, output, self._threads)
            else:
                batches = table.json_batches()
                for data in self._tagged(source.name, batches, self._json_cell, self._threads):
                    output.write(data)

    def _tagged(
        self, name: str, batches: Iterable[Rows], cell: Callable[[Doc | None], str], threads: int
    ) -> Iterator[bytes]:
        def tag(rows: Rows) -> tuple[Rows, list[Doc | None]]:
            return rows, list(self._tagger.tag_many(rows.cells, threads=1))

        is_checked = False
        for rows, docs in ordered_map(tag, batches, threads):
            if not is_checked and any(rows.cells):
                self._check(name, rows.cells)
                is_checked = True
            parts = zip(rows.heads, docs, rows.tails, rows.is_blank, strict=True)
            lines = [tail if blank else head + cell(doc) + tail for head, doc, tail, blank in parts]
            yield _encoded("".join(lines))

    def _csv_cell(self, table: CsvTable, doc: Doc | None) -> str:
        text = self._slash.render(doc)[:-1].decode().replace("\n", " ") if doc else ""
        guarded = f"'{text}"
        return table.quoted(guarded if unguard(guarded) == text else text)

    def _json_cell(self, doc: Doc | None) -> str:
        return "null" if doc is None else f"[{self._json.render(doc)[:-1].decode()}]"

    def _check(self, name: str, cells: Iterable[str | None]) -> None:
        """Give the warnings that a text of these cells would get."""
        sample = "\n\n".join(filter(None, cells))[:_SAMPLE_CHARACTERS]
        name = f"the column {self._column!r} of {name}"
        self._doubts.check_untagged(name, sample)
        tally = LanguageTally(name, self._tagger, self._doubts)
        tally.add(self._tagger.tag(sample))
        tally.judge()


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
