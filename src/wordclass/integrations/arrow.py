"""Tags a column of Arrow strings into a column of token lists, with no Python object per token."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError, UsageError
from wordclass.fields import FIELDS, chosen_fields
from wordclass.integrations.arrow_batch import ArrowBatch

try:
    import pyarrow as pa
except ImportError as error:
    raise UsageError("tag_arrow needs pyarrow: pip install 'wordclass[arrow]'") from error

if TYPE_CHECKING:
    from wordclass.markup.reading import Markup
    from wordclass.tagger import Tagger

__all__ = ["tag_arrow", "tokens_type"]

_DEFAULT_FIELDS = ("text", "tag", "upos", "start", "end")
_TYPES = {str: pa.string(), int: pa.int32(), float: pa.float32()}
_BATCH_BYTES = 1 << 17
_BATCH_ROWS = 1 << 16
_MOST_IN_ONE_ARRAY = 2**31 - 1  # bytes


def tokens_type(fields: Iterable[str] | None) -> Any:
    """The type of what ``tag_arrow`` gives."""
    names = _DEFAULT_FIELDS if fields is None else chosen_fields(fields)
    return pa.list_(pa.struct([(name, _TYPES[FIELDS[name].type]) for name in names]))


def tag_arrow(
    tagger: Tagger,
    strings: Any,
    threads: int | None,
    fields: Iterable[str] | None,
    markup: Markup | None = None,
    name: Callable[[int], str] = "row {}".format,
) -> Any:
    """A list of tokens for each string. Nulls stay null, and offsets count characters.

    An ``Array`` gives an ``Array`` if the result fits in one; anything else a ``ChunkedArray``.
    ``name`` says what an error in its markup calls a row, from its index.
    """
    kind = tokens_type(fields)
    slices = _slices(_as_column(strings))
    parts = list(ordered_map(partial(_tagged, tagger, kind, markup, name), slices, threads))
    column = pa.chunked_array(parts, kind)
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


def _slices(column: Any) -> Iterator[tuple[int, Any]]:
    """Runs of rows of a batch's size, or of one longer string, each with its first row's index."""
    done = 0
    for chunk in filter(len, _chunks(column)):
        offsets = memoryview(chunk.buffers()[1]).cast("B")[: 8 * (chunk.offset + len(chunk) + 1)]
        starts = offsets.cast("q")[chunk.offset :]
        first = 0
        while first < len(chunk):
            limit = min(len(chunk), first + _BATCH_ROWS)
            stop = bisect_right(starts, starts[first] + _BATCH_BYTES, first + 2, limit + 1) - 1
            yield done + first, chunk.slice(first, stop - first)
            first = stop
        done += len(chunk)


def _tagged(
    tagger: Tagger,
    kind: Any,
    markup: Markup | None,
    name: Callable[[int], str],
    rows: tuple[int, Any],
) -> Any:
    first, strings = rows
    try:
        # The kernel trusts the offsets and the UTF-8.
        strings.validate(full=True)
    except pa.ArrowInvalid as error:
        raise DataError(f"the column is not valid Arrow text: {error}") from None
    batch = ArrowBatch(strings)
    if markup is None:
        tagger._engine.tag_batch(batch.load())
    else:
        names = map(name, range(first, first + len(strings)))
        batch.tag_prose(markup.reader().read, names, tagger._engine.tag_batch)
    count = batch.token_count()
    columns = [
        pa.Array.from_buffers(field.type, count, batch.buffers(field.name, pa.allocate_buffer))
        for field in kind.value_type
    ]
    tokens = pa.Array.from_buffers(kind.value_type, count, [None], children=columns)
    validity = strings.is_valid().buffers()[1] if strings.null_count else None
    buffers = [validity, batch.row_starts(pa.allocate_buffer)]
    return pa.Array.from_buffers(kind, len(strings), buffers, children=[tokens])
