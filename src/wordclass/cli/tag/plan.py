"""Turns the options of ``wordclass tag`` into outputs, each with its inputs and its format."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterator, Sequence

from wordclass._native.light_typing import NamedTuple
from wordclass.cli.paths import files_in, identity, name_in, protect, targets_in
from wordclass.errors import DataError, UsageError
from wordclass.files import OFFICE_SUFFIXES, format_suffix, is_compressed
from wordclass.markup import MARKUPS, SUFFIXES
from wordclass.writers.formats import format_of

__all__ = [
    "LAYOUTS",
    "STANDARD",
    "TABLES",
    "Options",
    "Plan",
    "Task",
    "input_format",
    "make_plan",
    "table_kind",
]

STANDARD = "-"  # standard input or output
LAYOUTS = ("text", "lines", "tokens", "conllu", "vertical", *MARKUPS)
TABLES = ("csv", "tsv", "jsonl", "parquet")

_TABLE_SUFFIXES = {f".{kind}": kind for kind in TABLES} | {".ndjson": "jsonl", ".pq": "parquet"}


class Options(NamedTuple):
    """The command's options. ``None`` and an empty list mean "not given"."""

    text: str | None
    inputs: Sequence[str]
    output: str | None
    input_format: str | None
    output_format: str | None
    fields: str | None
    columns: Sequence[str]
    quoting: str | None
    patterns: Sequence[str]
    model: str
    dictionaries: Sequence[str]
    dictionary_encoding: str | None
    force_dictionary: bool
    keep_hyphens: bool
    encoding: str | None
    threads: int | None
    markup: str | None = None
    skip: Sequence[str] = ()
    page: str | None = None


class Task(NamedTuple):
    inputs: Sequence[str]
    output: str
    format: str


class Plan(NamedTuple):
    tasks: Sequence[Task]
    is_folder_run: bool  # which goes on past a bad file
    makes_folders: bool


def make_plan(options: Options, on_error: Callable[[DataError], None], is_search: bool) -> Plan:
    """Raises ``UsageError`` for options that conflict, and for an output that is also an input.

    A search has one output, and sees to its format itself.
    """
    _check(options)
    given, output = options.inputs or [STANDARD], options.output or STANDARD
    has_folder = any(path != STANDARD and os.path.isdir(path) for path in given)
    if options.patterns and not has_folder:
        raise UsageError("--glob picks files from a folder, but -i names no folder")
    to_folder = output != STANDARD and (
        os.path.isdir(output)
        or output.endswith(("/", os.sep))
        or (has_folder and not os.path.exists(output) and not _names_a_file(output))
    )
    if to_folder and is_search:
        if os.path.isdir(output) or output.endswith(("/", os.sep)):
            raise UsageError(f"{output} is a folder, but the matches go to one file")
        to_folder = False
    if to_folder and STANDARD in given:
        raise UsageError(f"{output} is a folder; for TEXT or standard input, -o must name a file")
    found = list(_find(given, options, on_error))
    if not found:
        which = f" that match {' or '.join(options.patterns)}" if options.patterns else ""
        raise DataError(f"{', '.join(given)}: there are no files{which} to tag")
    if options.skip and not options.markup:
        layouts = {input_format(path, options) for path, _ in found}
        if layouts.isdisjoint(SUFFIXES.values()):
            raise UsageError("--skip names elements, so it needs --from or --markup, such as xml")
    if to_folder:
        tasks = _folder_tasks(found, output, options)
    else:
        paths = [path for path, _ in found]
        tasks = [Task(paths, output, "" if is_search else _output_format(paths, output, options))]
    missing = [path for path in options.inputs if path != STANDARD and not os.path.exists(path)]
    if missing and not (has_folder or to_folder):
        raise DataError(f"cannot read {missing[0]}: {os.strerror(errno.ENOENT)}")
    inputs = [path for task in tasks for path in task.inputs if options.text is None]
    read = [0 if path == STANDARD else path for path in inputs]
    written = [1 if task.output == STANDARD else task.output for task in tasks]
    protect([*read, options.model, *options.dictionaries], [*written, options.page])
    return Plan(tasks, has_folder or to_folder, to_folder)


def input_format(path: str, options: Options) -> str:
    """A layout of text or, with ``--column``, a kind of table."""
    if not options.columns:
        plain = "conllu" if format_of(path) == "conllu" else "text"
        return options.input_format or SUFFIXES.get(format_suffix(path), plain)
    kind = options.input_format if options.input_format in TABLES else table_kind(path)
    if kind is None:
        name = "standard input" if path == STANDARD else path
        raise UsageError(f"say what kind of table {name} is, with --from {'|'.join(TABLES)}")
    if kind == "parquet" and path == STANDARD:
        raise UsageError("Parquet is read from its end, so it must be a file; name it with -i")
    if options.quoting and kind not in ("csv", "tsv"):
        raise UsageError(f"--quoting is for CSV and TSV, not for {kind}")
    return kind


def table_kind(path: str) -> str | None:
    return _TABLE_SUFFIXES.get(format_suffix(path))


def _check(options: Options) -> None:
    has_column = bool(options.columns)
    conflicts = {
        "give either TEXT or -i, not both": options.text is not None and options.inputs,
        "a file's name cannot be empty": "" in (*options.inputs, options.output, options.page),
        "a --column is given twice": len(set(options.columns)) < len(options.columns),
        "--quoting needs --column": options.quoting and not has_column,
        "--markup is for a --column's cells; for files, give --from": (
            options.markup and not has_column
        ),
        "--keep-hyphens is for raw text, not for words that are cut already": (
            options.keep_hyphens and options.input_format in ("tokens", "conllu", "vertical")
        ),
        "--column needs a table, not TEXT": options.text is not None and has_column,
        "--encoding is for files, not for TEXT": options.text is not None and options.encoding,
        f"--from {options.input_format} needs --column": (
            options.input_format in TABLES and not has_column
        ),
        f"--from {options.input_format} does not apply to --column; give --markup instead": (
            has_column and options.input_format in MARKUPS
        ),
        f"--from {options.input_format} does not apply to --column, whose cells are raw text": (
            has_column and options.input_format not in (None, "text", *TABLES)
        ),
    }
    for message, holds in conflicts.items():
        if holds:
            raise UsageError(message)


def _names_a_file(output: str) -> bool:
    return bool(format_of(output) or table_kind(output) or format_suffix(output) == ".txt")


def _find(
    given: Sequence[str], options: Options, on_error: Callable[[DataError], None]
) -> Iterator[tuple[str, str]]:
    """Each input's path, and its name from its folder."""
    output = options.output or STANDARD
    own = identity(1 if output == STANDARD else output)
    for path in given:
        if path == STANDARD or not os.path.isdir(path):
            yield path, os.path.basename(path)
            continue
        for file in files_in(path, options.patterns, own, on_error):
            # The shell has just made this file, for `> file`.
            if output == STANDARD and own and identity(file) == own and not os.path.getsize(file):
                continue
            if not options.columns or options.input_format in TABLES or table_kind(file):
                yield file, name_in(path, file)


def _folder_tasks(found: Sequence[tuple[str, str]], folder: str, options: Options) -> list[Task]:
    suffix = None  # Tables keep their names, unless --to changes their kind.
    if not options.columns or options.output_format is not None:
        format = options.output_format or "slash"
        suffix = ".txt" if format == "slash" else f".{format}"
    targets = targets_in(folder, [name for _, name in found], suffix)
    return [
        Task([path], target, _output_format([path], target, options))
        for (path, _), target in zip(found, targets, strict=True)
    ]


def _output_format(paths: Sequence[str], output: str, options: Options) -> str:
    if (suffix := format_suffix(output)) in OFFICE_SUFFIXES:
        raise UsageError(
            f"{output}: {suffix} files cannot be written; a spreadsheet opens a .tsv file"
        )
    if not options.columns:
        format = options.output_format or format_of(output)
        if format is None and suffix == ".json":
            raise UsageError(f"{output}: the output is JSON Lines with --to jsonl, or as .jsonl")
        if format is None and table_kind(output):
            raise UsageError(
                f"{output}: only --column writes such a table; for a spreadsheet of words, "
                "name it .tsv"
            )
        return format or "slash"
    if len(paths) > 1:
        raise UsageError("with --column, several tables need a folder for -o")
    kind = input_format(paths[0], options)
    format = options.output_format or table_kind(output) or format_of(output)
    format = format or ("jsonl" if kind == "parquet" and output == STANDARD else kind)
    if format == "parquet" and is_compressed(output):
        raise UsageError(f"{output}: Parquet is compressed inside, so end the name in .parquet")
    if format not in (kind, "jsonl"):
        raise UsageError(
            f"--column keeps the other columns, so it writes {kind} as "
            f"{' or '.join(dict.fromkeys([kind, 'jsonl']))}, not as {format}"
        )
    return format
