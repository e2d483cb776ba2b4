"""Reading text and replacing files. Compression follows the suffix, in both directions."""

# Importing pathlib would slow the start of every command.
# ruff: noqa: PTH101, PTH105, PTH108, PTH110, PTH113, PTH116, PTH118, PTH119, PTH120, PTH122, PTH123

from __future__ import annotations

import codecs
import io
import os
import re
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from wordclass._native.exact_types import FilePath
from wordclass._native.light_typing import TYPE_CHECKING, Any, Literal
from wordclass._native.line_ends import count_feeds, count_lines
from wordclass.errors import DataError, UsageError

if TYPE_CHECKING:
    from typing import IO

__all__ = [
    "LINE_END",
    "MAX_LINE",
    "OFFICE_SUFFIXES",
    "FilePath",
    "TextFile",
    "atomic_output",
    "count_lines",
    "format_suffix",
    "is_compressed",
    "is_replaced",
    "open_binary",
    "open_text",
    "split_lines",
    "write_text",
]

MAX_LINE = 200_000_000  # characters
OFFICE_SUFFIXES = (".doc", ".docx", ".odt", ".pdf", ".xls", ".xlsx", ".ods")
# Small enough that a block's tokens and output stay in the processor's cache.
_BLOCK = 1 << 16
_COMPRESSED = (".gz", ".bz2", ".xz")
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DECLARED = rb"""(?i)<(?:\?xml[^<>]*encoding|meta[^<>]*charset)\s*=\s*["']?(?!utf)([\w.:-]{1,40})"""
_LINE = r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+"
LINE_END = re.compile(r"\r{0,2}\n|\r")  # CRLF that is written as text on Windows gains a CR


def format_suffix(path: FilePath) -> str:
    """The suffix that says what a file holds: ``.conllu`` for ``TRAIN.CONLLU.gz``."""
    stem, suffix = os.path.splitext(os.fspath(path).lower())
    return os.path.splitext(stem)[1] if suffix in _COMPRESSED else suffix


def is_compressed(name: str) -> bool:
    return name.lower().endswith(_COMPRESSED)


def split_lines(text: str) -> list[str]:
    """Each line with its end, which is LF, CRLF or CR."""
    # StringIO is quicker, but takes four bytes a character.
    return list(io.StringIO(text, newline="")) if len(text) < 1 << 20 else re.findall(_LINE, text)


class TextFile:
    """A stream of text, decoded as it arrives. A BOM is dropped; line ends are left as they are."""

    def __init__(self, stream: IO[bytes], name: str, encoding: str | None = None) -> None:
        self.name = name
        self.encoding = encoding or "UTF-8"
        try:
            # Unlike a codec lookup, this refuses codecs that are not for text, such as "zip".
            "".encode(self.encoding)
        except (LookupError, UnicodeError):
            raise UsageError(
                f"unknown encoding {encoding!r}; common ones are utf-8, gb18030, utf-16 and cp1252"
            ) from None
        self.has_bom = False
        self.spread = 1  # more for a format with many bytes for each word, to get longer blocks
        self._stream = stream
        self._read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
        self._decoder = codecs.getincrementaldecoder(self.encoding)()
        self._line = 1
        self._column = 0
        self._head = b""

    def __iter__(self) -> Iterator[str]:
        """Each line with its end, which is LF, CRLF or CR."""
        for block in self.line_blocks():
            yield from split_lines(block)

    def progress(self) -> tuple[int, int]:
        """How many of the file's stored bytes have been read, and of how many; 0, 0 for a pipe."""
        try:
            descriptor = self._stream.fileno()
            return os.lseek(descriptor, 0, os.SEEK_CUR), os.fstat(descriptor).st_size
        except OSError:
            return 0, 0

    def read(self) -> str:
        return "".join(self.blocks())

    def blocks(self) -> Iterator[str]:
        """Whatever has arrived, without waiting for more. A block may end anywhere."""
        mark = "\ufeff"
        while True:
            data = self._read(_BLOCK * self.spread)
            text = self._decode(data)
            if mark:
                # Some decoders drop the mark themselves.
                self.has_bom |= data.startswith(_BOMS) or text.startswith(mark)
            if text:
                text, mark = text.removeprefix(mark), ""
            if text:
                self._advance(text)
                yield text
            if not data:
                return

    def line_blocks(self) -> Iterator[str]:
        """Blocks of whole lines, each as soon as it has arrived."""
        pending: list[str] = []
        length = 0
        for block in self.blocks():
            # A CR at the very end may belong to an LF that is still to come.
            cut = block.rfind("\n") + 1 or block.rstrip("\r").rfind("\r") + 1
            if cut:
                pending.append(block[:cut])
                lines, pending, length = "".join(pending), [], 0
                yield lines
            pending.append(block[cut:])
            length += len(block) - cut
            if length > MAX_LINE:
                raise DataError(
                    f"{self.name}, line {self._line}: the line is longer than the limit of "
                    f"{MAX_LINE:,} characters"
                )
        if length:
            yield "".join(pending)

    def _decode(self, data: bytes) -> str:
        state = self._decoder.getstate()
        self._head += data[: 4096 - len(self._head)]
        try:
            return self._decoder.decode(data, final=not data)
        except UnicodeError as error:
            found = "the text"
            if isinstance(error, UnicodeDecodeError):
                found = f"the byte 0x{error.object[error.start]:02X}"
                good = max(len(data) - (len(error.object) - error.start), 0)
                self._decoder.setstate(state)
                with suppress(UnicodeError):
                    self._advance(self._decoder.decode(data[:good]))
            if (suffix := format_suffix(self.name)) in OFFICE_SUFFIXES:
                raise DataError(
                    f"{self.name}: a {suffix} file is not plain text; "
                    "save it as text, or a table as CSV, in UTF-8"
                ) from None
            example = "such as gb18030 for GBK, utf-16 or cp1252"
            declared = re.search(_DECLARED, self._head)
            if declared and declared[1].decode().lower() != self.encoding.lower():
                example = f"which it declares to be {declared[1].decode()}"
            raise DataError(
                f"{self.name}, line {self._line}, column {self._column + 1}: {found} is not valid "
                f"{self.encoding}; name the file's encoding with --encoding (encoding= in "
                f"Python), {example}"
            ) from None

    def _advance(self, text: str) -> None:
        last = text.rfind("\n")
        self._line += count_feeds(text)
        self._column = len(text) - last - 1 + (self._column if last < 0 else 0)


@contextmanager
def open_text(path: FilePath, encoding: str | None = None) -> Iterator[TextFile]:
    """Read a file as UTF-8, or as ``encoding``. Whatever goes wrong is a ``DataError``."""
    with open_binary(path) as stream:
        yield TextFile(stream, os.fspath(path), encoding)


@contextmanager
def open_binary(path: FilePath) -> Iterator[IO[bytes]]:
    """Read a file's bytes, decompressed. Whatever goes wrong is a ``DataError``."""
    name = os.fspath(path)
    with _reading(name):
        raw = open(name, "rb")  # noqa: SIM115
    with raw, _compression(raw, name, "rb") as stream:
        yield io.BufferedReader(_CheckedReader(stream, name))


class _CheckedReader(io.RawIOBase):
    """Blames a file for its own faults alone, not for those of the code that reads it."""

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self._stream, self.name = stream, name

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def readinto(self, buffer: Any) -> int:
        with _reading(self.name):
            return self._stream.readinto1(buffer)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    faults: tuple[type[Exception], ...] = (OSError, EOFError, zlib.error)
    if name.lower().endswith(".xz"):
        import lzma

        faults += (lzma.LZMAError,)
    try:
        yield
    except faults as error:
        cause = getattr(error, "strerror", None) or f"it does not decompress ({error})"
        raise DataError(f"cannot read {name}: {cause}") from None


def _compression(stream: IO[bytes], name: str, mode: Literal["rb", "wb"]) -> Any:
    suffix = os.path.splitext(name)[1].lower()
    if suffix == ".gz":
        import gzip

        # With no name and no time in it, the same content gives the same bytes.
        return gzip.GzipFile("", mode, compresslevel=6, fileobj=stream, mtime=0)
    if suffix == ".bz2":
        import bz2

        return bz2.BZ2File(stream, mode)
    if suffix == ".xz":
        import lzma

        return lzma.LZMAFile(stream, mode)
    return nullcontext(stream)


@contextmanager
def atomic_output(path: FilePath) -> Iterator[IO[bytes]]:
    """Write bytes that take the place of ``path`` only if the block ends without an exception.

    The file keeps its permissions, and a symbolic link its target. A device or a pipe is written
    to directly. A failure to write is a ``DataError``, except for ``BrokenPipeError``.
    """
    name = os.fspath(path)
    try:
        with _destination(name) as raw, _compression(raw, name, "wb") as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"cannot write {name}: {error.strerror or error}") from None


@contextmanager
def _destination(name: str) -> Iterator[IO[bytes]]:
    try:
        old = os.stat(name)
    except FileNotFoundError:
        old = None
    if (descriptor := _open_descriptor(name)) is not None:
        # Opening the name again would lose the place that others write at, in a redirected file.
        with open(descriptor, "wb", closefd=False) as stream:
            yield stream
        return
    if not os.path.basename(name) or (old and not stat.S_ISREG(old.st_mode)):
        with open(name, "ab") as stream:
            yield stream
        return
    target = os.path.realpath(name)
    if old:
        # Renaming would get round a read-only file's protection.
        os.close(os.open(target, os.O_WRONLY))
    draft = os.path.join(os.path.dirname(target), f".wordclass-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            if old:
                with suppress(OSError, AttributeError):
                    os.chown(draft, old.st_uid, old.st_gid)
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            yield stream
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def is_replaced(name: str) -> bool:
    """Whether ``atomic_output`` would put a new file in an old one's place."""
    return os.path.isfile(name) and _open_descriptor(name) is None


def write_text(path: FilePath, text: str) -> None:
    """Write a whole file as UTF-8, atomically."""
    with atomic_output(path) as output:
        output.write(text.encode())


def _open_descriptor(name: str) -> int | None:
    folder, number = os.path.split(name)
    if folder in ("/dev/fd", "/proc/self/fd") and number.isdecimal() and os.path.exists(name):
        return int(number)
    return {"/dev/stdout": 1, "/dev/stderr": 2}.get(name)
