"""Tags a column of Arrow strings into a column of token lists, with no Python object per token."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from struct import calcsize
from typing import TYPE_CHECKING, Any, Literal

from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError, UsageError
from wordclass.fields import FIELDS, chosen_fields
from wordclass.integrations.arrow_batch import ArrowBatch, TokenLists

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
_OFFSETS: dict[Any, Literal["i", "q"]] = {pa.string(): "i", pa.large_string(): "q"}
_BATCH_BYTES = 1 << 15
_BATCH_ROWS = 1 << 15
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
    names = [field.name for field in kind.value_type]
    parts, lists = [], TokenLists(names)
    for batch in ordered_map(partial(_tagged, tagger, names, markup, name), slices, threads):
        if not lists.has_room_for(batch):
            parts.append(_as_array(lists, kind))
            lists = TokenLists(names)
        lists.add(batch)
    parts.append(_as_array(lists, kind))
    is_array = isinstance(strings, pa.Array) and len(parts) == 1
    return parts[0] if is_array else pa.chunked_array(parts, kind)


def _as_array(lists: TokenLists, kind: Any) -> Any:
    own, *of_fields = [
        [None if each is None else pa.py_buffer(each) for each in views]
        for views in lists.buffers()
    ]
    columns = [
        pa.Array.from_buffers(field.type, lists.token_count, buffers)
        for field, buffers in zip(kind.value_type, of_fields, strict=True)
    ]
    tokens = pa.Array.from_buffers(kind.value_type, lists.token_count, [None], children=columns)
    return pa.Array.from_buffers(kind, lists.row_count, own, children=[tokens])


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
    """The column as arrays with offsets. A cast imports ``pyarrow.compute``, which is slow."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(pa.dictionary(pa.int64(), pa.large_string()))
    if column.type not in _OFFSETS or column.get_total_buffer_size() > _MOST_IN_ONE_ARRAY:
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
        code = _OFFSETS[chunk.type]
        size = calcsize(code) * (chunk.offset + len(chunk) + 1)
        starts = memoryview(chunk.buffers()[1]).cast("B")[:size].cast(code)[chunk.offset :]
        first = 0
        while first < len(chunk):
            limit = min(len(chunk), first + _BATCH_ROWS)
            stop = bisect_right(starts, starts[first] + _BATCH_BYTES, first + 2, limit + 1) - 1
            yield done + first, chunk.slice(first, stop - first)
            first = stop
        done += len(chunk)


def _tagged(
    tagger: Tagger,
    fields: list[str],
    markup: Markup | None,
    name: Callable[[int], str],
    rows: tuple[int, Any],
) -> ArrowBatch:
    first, strings = rows
    try:
        # The kernel trusts the offsets and the UTF-8.
        strings.validate(full=True)
    except pa.ArrowInvalid as error:
        raise DataError(f"the column is not valid Arrow text: {error}") from None
    batch = ArrowBatch(strings, strings.type == pa.large_string())
    if markup is None:
        tagger._engine.tag_batch(batch.load())
    else:
        names = map(name, range(first, first + len(strings)))
        batch.tag_prose(markup.reader().read, names, tagger._engine.tag_batch)
    batch.prepare(fields)
    return batch
