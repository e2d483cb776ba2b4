"""The model file: a JSON header and flat arrays, in safetensors' layout.

Eight bytes give the length of a JSON table, which gives each array's place in the bytes after it.
An array is a tensor of bytes named ``section/array``. The layout allows no gaps, so tensors named
``padding.N`` make every array start on a cache line. The table's metadata holds the format
version, a CRC-32 of everything that follows the CRC itself, and the header.
"""

from __future__ import annotations

import io
import mmap
import os
import zlib
from collections.abc import Mapping

from wordclass._native.light_typing import TYPE_CHECKING, Any
from wordclass._native.memory import zeroed
from wordclass.errors import DataError, ModelError
from wordclass.migration import Contents, from_format_1
from wordclass.section import Section

if TYPE_CHECKING:
    from typing import IO

    from wordclass.files import FilePath

__all__ = ["FORMAT_VERSION", "model_bytes", "parse_model", "read_model", "write_model"]

FORMAT_VERSION = 2
MAX_HEADER_BYTES = 16 << 20
MAX_ARRAY_BYTES = 4 << 30  # all the arrays together

_ALIGNMENT = 64
_MAGIC = b'{"__metadata__":{"format":"wordclass","checksum":"'
_CHECKSUM = slice(len(_MAGIC), len(_MAGIC) + 8)


def write_model(path: FilePath, header: Mapping[str, Any], sections: Mapping[str, Section]) -> None:
    """Save atomically. The same header and sections always give the same bytes."""
    from wordclass.files import atomic_output

    pieces = _pieces(header, sections)
    with atomic_output(path) as stream:
        stream.writelines(pieces)


def model_bytes(header: Mapping[str, Any], sections: Mapping[str, Section]) -> bytes:
    return b"".join(_pieces(header, sections))


def read_model(path: FilePath, verify: bool = True) -> Contents:
    """Load a model, whose arrays are read-only and start at multiples of 64 in memory.

    With ``verify`` it is copied into memory and its checksum tested, so that nothing done to the
    file afterwards can harm it. Without, the file is only mapped, and must never change.
    """
    name = os.fspath(path)
    try:
        if verify:
            from wordclass.files import open_binary

            with open_binary(name) as stream:
                return _load(stream, name, verify=True, mapped=False)
        with open(name, "rb") as stream:  # noqa: PTH123
            return _load(stream, name, verify=False, mapped=True)
    except DataError as error:
        raise ModelError(str(error)) from None
    except OSError as error:
        raise ModelError(f"cannot read {name}: {error.strerror}") from None


def parse_model(buffer: bytes | memoryview, name: str, verify: bool = True) -> Contents:
    """Load a model from a copy of ``buffer``; ``name`` is for messages."""
    return _load(io.BytesIO(buffer), name, verify=verify, mapped=False)


def _pieces(header: Mapping[str, Any], sections: Mapping[str, Section]) -> list[Any]:
    settings = {name: sections[name].settings for name in sorted(sections)}
    table: dict[str, Any] = {
        "__metadata__": {
            "format": "wordclass",
            "checksum": "0" * 8,
            "version": str(FORMAT_VERSION),
            "header": _compact(header),
            "sections": _compact(settings),
        }
    }
    arrays: list[Any] = []
    size = 0
    for section in settings:
        for name, array in sorted(sections[section].arrays.items()):
            tensors: dict[str, Any] = {f"{section}/{name}": array}
            if padding := -len(array) % _ALIGNMENT:
                tensors[f"padding.{len(arrays)}"] = bytes(padding)
            for key, data in tensors.items():
                span = [size, size + len(data)]
                table[key] = {"dtype": "U8", "shape": [len(data)], "data_offsets": span}
                arrays.append(data)
                size += len(data)
    text = bytearray(_compact(table), "ascii")
    text += b" " * (-(8 + len(text)) % _ALIGNMENT)
    _check_limits("the model", len(text), size)
    text[_CHECKSUM] = _checksum(text, arrays)
    return [len(text).to_bytes(8, "little"), text, *arrays]


def _compact(value: object) -> str:
    import json

    return json.dumps(value, separators=(",", ":"))


class _JsonRules:
    strict, object_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float


def _parsed(text: str) -> Any:
    """``json.loads``, by its compiled scanner alone if that will do: ``json`` is slow to import."""
    try:
        from _json import make_scanner

        value, end = make_scanner(_JsonRules)(text, 0)  # type: ignore[arg-type]
        if not text[end:].strip(" "):
            return value
    except Exception:
        pass
    import json

    return json.loads(text)


def _checksum(table: bytes | bytearray, arrays: list[Any]) -> bytes:
    crc = zlib.crc32(table[_CHECKSUM.stop :])
    for array in arrays:
        crc = zlib.crc32(array, crc)
    return b"%08x" % crc


def _check_limits(name: str, header_size: int, array_size: int) -> None:
    for what, size, limit in (
        ("a header", header_size, MAX_HEADER_BYTES),
        ("arrays", array_size, MAX_ARRAY_BYTES),
    ):
        if size > limit:
            raise ModelError(f"{name} has {what} of {size:,} bytes; the limit is {limit:,}")


def _damaged(name: str, cause: str) -> ModelError:
    return ModelError(f"{name} is damaged: {cause}; copy it again, or train it again")


def _load(stream: IO[bytes], name: str, *, verify: bool, mapped: bool) -> Contents:
    text = _read_table(stream, name)
    version, header, settings, spans, size = _parse_table(text, name)
    _check_limits(name, len(text), size)
    if mapped:
        data = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))[8 + len(text) :]
    else:
        data = memoryview(zeroed(size + 1))[: size + 1]
        data = data[: stream.readinto(data)].toreadonly()  # type: ignore[attr-defined]
    if len(data) < size:
        raise _damaged(name, f"it is truncated, by {size - len(data):,} bytes")
    if len(data) > size:
        raise _damaged(name, "it goes on after its last array")
    if verify and _checksum(text, [data]) != text[_CHECKSUM]:
        raise _damaged(name, "its checksum does not match")
    sections = {
        section: Section(values, {array: data[span] for array, span in spans[section].items()})
        for section, values in settings.items()
    }
    return from_format_1(header, sections) if version == 1 else (header, sections)


def _read_table(stream: IO[bytes], name: str) -> bytes:
    length = int.from_bytes(stream.read(8), "little")
    if stream.read(len(_MAGIC)) != _MAGIC:
        raise ModelError(f"{name} is not a wordclass model; `wordclass train` makes one")
    _check_limits(name, length, 0)
    if length < _CHECKSUM.stop or (8 + length) % _ALIGNMENT:
        raise _damaged(name, "its header has an impossible length")
    text = _MAGIC + stream.read(length - len(_MAGIC))
    if len(text) < length:
        raise _damaged(name, "it is truncated, inside its header")
    return text


def _parse_table(
    text: bytes, name: str
) -> tuple[int, dict[str, Any], dict[str, Any], dict[str, dict[str, slice]], int]:
    """The version, the header, each section's settings and arrays' places, and their size."""
    try:
        table = _parsed(text.decode())
        metadata = table.pop("__metadata__")
        version = int(metadata["version"])
        if 1 <= version <= FORMAT_VERSION:
            header, settings = _parsed(metadata["header"]), _parsed(metadata["sections"])
            if not all(isinstance(part, dict) for part in (header, *settings.values())):
                raise TypeError
            spans: dict[str, dict[str, slice]] = {section: {} for section in settings}
            return version, header, settings, spans, _place_arrays(table, spans)
    except (ValueError, TypeError, KeyError, AttributeError, ArithmeticError, RecursionError):
        raise _damaged(name, "its header cannot be read") from None
    raise ModelError(
        f"{name} uses model format {version}, but this release reads formats 1 to "
        f"{FORMAT_VERSION}; upgrade wordclass"
    )


def _place_arrays(table: dict[str, Any], spans: dict[str, dict[str, slice]]) -> int:
    size = 0
    for key, tensor in table.items():
        start, end = tensor["data_offsets"]
        if type(end) is not int or start != size or end < size:
            raise ValueError
        section, is_array, array = key.partition("/")
        if is_array:
            if size % _ALIGNMENT:
                raise ValueError
            spans[section][array] = slice(size, end)
        size = end
    return size
