"""Which files a job reads and where it writes, settled before anything is written."""

from __future__ import annotations

import os
import stat
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from wordclass.errors import DataError, UsageError
from wordclass.files import atomic_output, format_suffix

__all__ = ["check_writable", "files_in", "identity", "name_in", "protect", "targets_in"]

Identity = tuple[int, int]


def identity(file: str | int) -> Identity | None:
    """What every name and descriptor of one plain file or folder has in common."""
    with suppress(OSError, ValueError):
        status = os.stat(file)
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def protect(inputs: Iterable[str | int | None], outputs: Iterable[str | int | None]) -> None:
    """Refuse an output that is an input or another output, by any name. An int is a descriptor."""
    read = {identity(file): file for file in inputs if file is not None}
    written: dict[str, str] = {}
    for output in outputs:
        if isinstance(output, str):
            if (path := _portable(os.path.realpath(output))) in written:
                names = " and ".join(dict.fromkeys([written[path], output]))
                raise UsageError(f"two results would be written to the same file: {names}")
            written[path] = output
        if output is not None and (key := identity(output)) and key in read:
            name = read[key] if isinstance(read[key], str) else output
            raise UsageError(
                f"{name if isinstance(name, str) else 'standard input'} is both an input and an "
                "output; write to another file, or leave it out of the inputs"
            )


def _portable(path: str) -> str:
    """What the names of one file have in common on Windows and macOS."""
    return unicodedata.normalize("NFC", path).casefold()


class _DryRun(Exception):
    """Leaves an atomic output without putting it in place."""


def check_writable(path: str) -> None:
    """Raise now what writing ``path`` would raise after a long job. Nothing is changed."""
    # Opening and closing a pipe would end it for its reader.
    if identity(path) or not os.path.exists(path):
        with suppress(_DryRun), atomic_output(path):
            raise _DryRun


def files_in(
    folder: str,
    patterns: Sequence[str],
    skipped: Identity | None,
    on_error: Callable[[DataError], None],
) -> Iterator[str]:
    """The files under ``folder`` in order of name, without hidden ones or the folder ``skipped``.

    A pattern is matched, in any letter case, against a file's name and its path from ``folder``.
    """

    def report(error: OSError) -> None:
        on_error(DataError(f"cannot read {error.filename}: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = sorted(
            name
            for name in folders
            if not (
                _is_hidden(name) or (skipped and identity(os.path.join(parent, name)) == skipped)
            )
        )
        for name in sorted(names):
            path = os.path.join(parent, name)
            if _is_hidden(name) or not _matches(name_in(folder, path), patterns):
                continue
            # A broken link is a bad file, but a pipe or a socket is no file at all.
            if os.path.isfile(path) or not os.path.exists(path):
                yield path


def name_in(folder: str, path: str) -> str:
    """Of a path that ``files_in`` gave. ``relpath`` takes longer than tagging a sentence."""
    return path[len(os.path.join(folder, "")) :]


def targets_in(folder: str, names: Sequence[str], suffix: str | None) -> list[str]:
    """Each relative name's output: ``a.txt`` gives ``a.tsv``, or if two want that, ``a.txt.tsv``.

    With no ``suffix`` the names stay as they are.
    """
    if suffix is not None:
        stems = [_stem(name) for name in names]
        claims = Counter(map(_portable, stems))
        claims.update(_portable(n) for n, stem in zip(names, stems, strict=True) if n != stem)
        names = [
            (stem if claims[_portable(stem)] == 1 else name) + suffix
            for name, stem in zip(names, stems, strict=True)
        ]
    return [os.path.join(folder, name) for name in names]


def _stem(name: str) -> str:
    """``name`` without its compression and its format, unless that is a number, as in ``ch.2``."""
    suffix = format_suffix(name)
    stem, last = os.path.splitext(name)
    if last.lower() != suffix:
        name = stem
    return name[: -len(suffix)] if suffix[1:2].isalpha() else name


def _is_hidden(name: str) -> bool:
    # Windows hides its own files by an attribute, which a copy loses.
    return name.startswith((".", "~$")) or name.lower() in ("desktop.ini", "thumbs.db", "__macosx")


def _matches(path: str, patterns: Sequence[str]) -> bool:
    if not patterns:
        return True
    from fnmatch import fnmatchcase

    path = _portable(path).replace("\\", "/")
    return any(
        fnmatchcase(form, _portable(pattern).replace("\\", "/").replace("**/", folders))
        for pattern in patterns
        for folders in ("", "*/")
        for form in (path, path.rpartition("/")[2])
    )
