"""Tags a column of Arrow strings into a column of token lists, with no Python object per token."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError, UsageError
from wordclass.integrations.arrow_rows import Rows

try:
    import pyarrow as pa
except ImportError as error:
    raise UsageError("tag_arrow needs pyarrow: pip install 'wordclass[arrow]'") from error

if TYPE_CHECKING:
    from wordclass.tagger import Tagger

__all__ = ["TOKENS", "tag_arrow"]

TOKENS = pa.list_(
    pa.struct(
        [
            ("text", pa.string()),
            ("tag", pa.string()),
            ("upos", pa.string()),
            ("start", pa.int32()),
            ("end", pa.int32()),
        ]
    )
)

_BATCH_BYTES = 1 << 17
_BATCH_ROWS = 1 << 16
_MOST_IN_ONE_ARRAY = 2**31 - 1  # bytes


def tag_arrow(tagger: Tagger, strings: Any, threads: int | None = None) -> Any:
    """A list of tokens for each string. Nulls stay null, and offsets count characters.

    An ``Array`` gives an ``Array`` if the result fits in one; anything else a ``ChunkedArray``.
    """
    batches = map(Rows, _slices(_as_column(strings)))
    parts = list(ordered_map(partial(_tag_rows, tagger), batches, threads))
    column = pa.chunked_array(parts, TOKENS)
    if isinstance(strings, pa.Array) and column.get_total_buffer_size() <= _MOST_IN_ONE_ARRAY:
        return parts[0] if len(parts) == 1 else column.combine_chunks()
    return column


def _as_column(strings: Any) -> Any:
    if isinstance(strings, str | bytes | Mapping) or hasattr(strings, "columns"):
        raise TypeError(f"tag_arrow takes a column of strings, not a {type(strings).__name__}")
    try:
        # pandas' own export cannot leave out NaN, which is how it writes a missing string.
        if hasattr(strings, "__arrow_c_stream__") and not hasattr(strings, "isna"):
            column = pa.chunked_array(strings)
        elif hasattr(strings, "__arrow_c_array__"):
            column = pa.array(strings)
        else:
            column = pa.array(strings, from_pandas=True)
    except UnicodeError as error:
        raise DataError(f"Arrow cannot hold this text: {error}") from None
    except pa.ArrowException as error:
        raise TypeError(f"tag_arrow takes a column of strings: {error}") from None
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    is_text = kind in (pa.string(), pa.large_string(), pa.string_view())
    if not is_text and column.null_count < len(column):
        raise TypeError(f"tag_arrow takes a column of strings, not of {column.type}")
    return column if is_text else pa.nulls(len(column))


def _chunks(column: Any) -> list[Any]:
    """The column as ``large_string`` arrays."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(pa.dictionary(pa.int64(), pa.large_string()))
    if column.type != pa.large_string():
        column = column.cast(pa.large_string())
    if isinstance(column, pa.Array):
        return [column]
    if column.nbytes < _BATCH_BYTES // 4 * column.num_chunks:
        return [column.combine_chunks()]
    return list(column.chunks)


def _slices(column: Any) -> Iterator[Any]:
    """Runs of rows of a batch's size, or of one longer string."""
    for chunk in filter(len, _chunks(column)):
        offsets = memoryview(chunk.buffers()[1]).cast("B")[: 8 * (chunk.offset + len(chunk) + 1)]
        starts = offsets.cast("q")[chunk.offset :]
        first = 0
        while first < len(chunk):
            limit = min(len(chunk), first + _BATCH_ROWS)
            stop = bisect_right(starts, starts[first] + _BATCH_BYTES, first + 2, limit + 1) - 1
            yield chunk.slice(first, stop - first)
            first = stop


def _tag_rows(tagger: Tagger, rows: Rows) -> Any:
    try:
        # The kernel trusts the offsets and the UTF-8.
        rows.strings.validate(full=True)
    except pa.ArrowInvalid as error:
        raise DataError(f"the column is not valid Arrow text: {error}") from None
    tagger._engine.tag_batch(rows.load())
    row_starts, *columns, starts, ends = rows.write(pa.allocate_buffer)
    count = starts.size // 4
    fields = [pa.Array.from_buffers(pa.string(), count, [None, *pair]) for pair in columns]
    fields += [pa.Array.from_buffers(pa.int32(), count, [None, data]) for data in (starts, ends)]
    tokens = pa.Array.from_buffers(TOKENS.value_type, count, [None], children=fields)
    validity = rows.strings.is_valid().buffers()[1] if rows.strings.null_count else None
    return pa.Array.from_buffers(
        TOKENS, len(rows.strings), [validity, row_starts], children=[tokens]
    )
