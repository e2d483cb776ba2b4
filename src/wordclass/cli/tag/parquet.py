"""Reads and writes Parquet a batch at a time, through pyarrow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Any

from wordclass.cli.tag.rows import RowBatch, added_name, cell_name, find_column, json_text
from wordclass.errors import DataError, UsageError

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as error:
    raise UsageError("Parquet needs pyarrow: pip install 'wordclass[arrow]'") from error

if TYPE_CHECKING:
    from wordclass.cli.tag.sources import Source
    from wordclass.markup.reading import Markup
    from wordclass.tagger import Tagger

__all__ = ["ParquetTable"]

_BATCH_BYTES = 1 << 21
# A column of repeated texts is far larger in memory than its stored size says.
_MOST_BATCH_ROWS = 1 << 14


class ParquetTable:
    def __init__(
        self, source: Source, stream: IO[bytes], columns: Sequence[str], adds: bool = True
    ) -> None:
        self._source, self._columns = source, columns
        with self._reading():
            self._file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            self._schema = self._file.schema_arrow
            self._places = [
                find_column(self._schema.names, name, source.name, adds) for name in columns
            ]
        self._size = stream.seek(0, 2)
        for column, place in zip(columns, self._places, strict=True):
            kind = self._schema.types[place]
            values = kind.value_type if pa.types.is_dictionary(kind) else kind
            if values not in (pa.string(), pa.large_string(), pa.string_view(), pa.null()):
                raise DataError(f"{source.name}: the column {column!r} holds {kind}, not text")

    def write(
        self,
        tagger: Tagger,
        output: IO[bytes],
        threads: int,
        fields: str | None,
        markup: Markup | None,
    ) -> None:
        from wordclass.integrations.arrow import tag_arrow, tokens_type

        def name(column: str, row: int) -> str:
            return cell_name(self._source.name, column, done + row)

        schema, done = self._schema, 0
        for column in self._columns:
            schema = schema.append(pa.field(added_name(column), tokens_type(fields)))
        with pq.ParquetWriter(output, schema) as writer:
            for batch in self._batches():
                added = [
                    tag_arrow(
                        tagger, batch.column(place), threads, fields, markup, partial(name, column)
                    )
                    for column, place in zip(self._columns, self._places, strict=True)
                ]
                done += len(batch)
                writer.write_table(pa.Table.from_arrays([*batch.columns, *added], schema=schema))

    def first_texts(self) -> list[str | None]:
        with self._reading():
            first = islice(self._file.iter_batches(64), 1)
            columns = [batch.column(place) for batch in first for place in self._places]
            return [text for column in columns for text in column.to_pylist()]

    def text_batches(self) -> Iterator[RowBatch]:
        done = 0
        for batch in self._batches():
            with self._reading():
                columns = [batch.column(place).to_pylist() for place in self._places]
            texts = list(chain.from_iterable(zip(*columns, strict=True)))
            yield RowBatch([], texts, [], list(range(done + 1, done + len(batch) + 1)))
            done += len(batch)

    def json_batches(self) -> Iterator[RowBatch]:
        names = self._schema.names
        if len(set(names)) < len(names):
            raise DataError(
                f"{self._source.name}: two columns share a name, which JSON cannot keep"
            )
        for batch in self._batches():
            rows = RowBatch([], [], [], [])
            with self._reading():
                objects = batch.to_pylist()
            for row in objects:
                rows.add_object(json_text(row), [row[names[place]] for place in self._places])
            yield rows

    def _batches(self) -> Iterator[Any]:
        with self._reading():
            about = self._file.metadata
            size = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
            count = max(1, min(_BATCH_BYTES * about.num_rows // max(size, 1), _MOST_BATCH_ROWS))
            done = 0
            for batch in self._file.iter_batches(count):
                done += len(batch)
                self._source.on_read(self._size * done // max(about.num_rows, 1))
                yield batch

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except DataError:
            raise
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise DataError(f"cannot read {self._source.name} as Parquet: {error}") from None
