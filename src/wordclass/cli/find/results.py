"""What ``find`` writes: a concordance or counts, as text, tsv or jsonl, and perhaps as a page."""

from __future__ import annotations

import json
import os
import shutil
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from wordclass.cli.tag import is_on_screen
from wordclass.cli.tag.plan import Options, table_kind
from wordclass.columns import column_of
from wordclass.errors import UsageError
from wordclass.fields import FIELDS
from wordclass.files import OFFICE_SUFFIXES, format_suffix, write_text
from wordclass.printable import visible
from wordclass.query.pattern import text_field
from wordclass.writers.concordance import SLOTS, Concordance, joined, width
from wordclass.writers.escaping import escaped
from wordclass.writers.formats import format_of
from wordclass.writers.rendering import column_in

if TYPE_CHECKING:
    from wordclass.cli.tag.warnings import ScriptTally
    from wordclass.doc import Doc

__all__ = ["FORMATS", "Found", "Origin", "Results"]

FORMATS = ("text", "tsv", "jsonl")

_CONTEXT = 40  # columns on each side
_LINE_NUMBER = 9  # columns, with the colon and a space
_USUAL_MATCH = 20  # columns
_ROWS_ON_PAGE = 10_000
_NUMBERS = ("line", "start", "end")
_STYLES = {"text": "verbatim", "tsv": "cell", "jsonl": "json"}  # of escaping


class Origin(NamedTuple):
    """A ``Doc``'s place in a file. In a table it may hold many cells, row by row."""

    file: str
    lines: Sequence[int]  # on which it, or each row, starts
    zeros: Sequence[int]  # its own offsets at which the file, or each cell, starts
    columns: Sequence[str] = ()


class Found(NamedTuple):
    """One block's matches."""

    total: int = 0
    output: bytes = b""
    keys: Sequence[str] = ()  # to be counted
    page_rows: Sequence[Any] = ()
    tally: tuple[ScriptTally, Doc] | None = None


class Results:
    """Threads may call ``found``. One passes what they give to ``add``, in order."""

    def __init__(self, options: Options, pattern: str, count: str | None, room: int | None) -> None:
        self._options, self._pattern, self._room = options, pattern, room
        self._format = options.output_format or _format_of(options.output or "")
        if count is not None and (options.fields, room) != (None, None):
            raise UsageError("--fields and --context are for a concordance, not for --count")
        if options.fields is not None and self._format == "text":
            raise UsageError("--fields adds to tsv or jsonl; choose one with --to")
        if room is not None and not 0 <= room <= 10_000:
            raise UsageError(f"--context must be from 0 to 10,000, not {room}")
        given = [] if options.fields is None else options.fields.split(",")
        self.fields = list(dict.fromkeys(map(text_field, given if count is None else [count])))
        self._counts: Counter[str] | None = None if count is None else Counter()
        place = ["file", "line", *["column"] * bool(options.columns), "start", "end"]
        self._names = [*(["count"] if count else [*place, "left", "match", "right"]), *self.fields]
        self._header = "\t".join(self._names).encode() + b"\n" if self._format == "tsv" else b""
        self._total, self._template = 0, lru_cache(self._make_template)
        self._page_rows: list[Any] = []
        is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        is_coloured = is_on_screen(options) and not is_plain
        self._colours = ("\x1b[2m", "\x1b[1;31m", "\x1b[0m") if is_coloured else ("", "", "")

    def start(self, files: Sequence[str], output: IO[bytes]) -> None:
        self._output, columns = output, self._options.columns
        self._label = max(width(visible(file)) for file in files) + _LINE_NUMBER
        self._column = max(width(visible(name)) + 1 for name in columns) if len(columns) > 1 else 0
        self._context = _CONTEXT if self._room is None else self._room
        if self._room is None and self._format == "text" and is_on_screen(self._options):
            spare = shutil.get_terminal_size().columns - self._label - self._column - _USUAL_MATCH
            self._context = max(spare // 2, _CONTEXT // 2)

    def found(self, doc: Doc, spans: Sequence[int], origin: Origin) -> Found:
        total = len(spans) // 2
        if not spans:
            return Found()
        if self._counts is not None:
            return Found(total, keys=joined(getattr(doc, FIELDS[self.fields[0]].column), spans))
        page_rows = []
        if self._options.page is not None and len(self._page_rows) < _ROWS_ON_PAGE:
            lines = self._lines(doc, spans[: 2 * _ROWS_ON_PAGE], origin, "jsonl")
            page_rows = list(map(json.loads, lines.splitlines()))
        return Found(total, self._lines(doc, spans, origin, self._format), (), page_rows)

    def add(self, found: Found) -> None:
        self._total += found.total
        self._page_rows += found.page_rows[: _ROWS_ON_PAGE - len(self._page_rows)]
        if self._counts is None:
            self._put(found.output)
        else:
            self._counts.update(found.keys)

    def finish(self) -> None:
        counts = self._counts or Counter()
        keys = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
        if self._options.page is not None:
            from wordclass.analysis.display.pages import matches_page

            rows = self._page_rows or [(counts[key], key) for key in keys[:_ROWS_ON_PAGE]]
            counted = None if self._counts is None else (self.fields[0], len(counts))
            write_text(self._options.page, matches_page(self._pattern, self._total, rows, counted))
        line, style = "{}\t{}\n", _STYLES[self._format]
        if self._format == "jsonl" and keys:
            line = '{{"count":{},"' + self.fields[0] + '":"{}"}}\n'
        shown = map(visible, keys) if self._format == "text" else (escaped(k, style) for k in keys)
        self._put("".join(map(line.format, map(counts.get, keys), shown)).encode())

    def _put(self, data: bytes) -> None:
        """The header waits until now, so that a missing input gives none."""
        self._output.writelines([self._header, data])
        self._output.flush()
        self._header = b""

    def _lines(self, doc: Doc, spans: Sequence[int], origin: Origin, format: str) -> bytes:
        fields = [
            column_of(getattr(doc, FIELDS[name].column))
            if FIELDS[name].kind == "label"
            else column_in(doc, name)
            for name in self.fields
        ]
        templates = [self._template(format, origin.file, name) for name in origin.columns or [""]]
        edge = self._label + self._context - width(visible(origin.file)) - 1
        concordance = Concordance(doc, fields, _STYLES[format], self._context)
        return concordance.lines(
            spans, templates, edge, origin.zeros, origin.lines, bool(origin.columns)
        )

    def _make_template(self, format: str, file: str, column: str) -> bytes:
        if format == "text":
            column = f":{visible(column)}" if self._column else ""
            column += " " * (self._column - width(column))
            faint, strong, plain = self._colours
            parts = [f"{faint}{visible(file)}:", "line", column + plain, "padding", "", "left"]
            parts += [f"  {strong}", "match", plain, "gap", "", "right", "\n"]
            return b"".join(SLOTS[part] if i % 2 else part.encode() for i, part in enumerate(parts))
        given = {"file": file, "column": column}
        cells = {
            name: escaped(given[name], _STYLES[format]).encode()
            if name in given
            else SLOTS.get(name, SLOTS["field"])
            for name in self._names
        }
        if format == "tsv":
            return b"\t".join(cells.values()) + b"\n"
        pairs = [
            (b'"%b":%b' if name in _NUMBERS else b'"%b":"%b"') % (name.encode(), cell)
            for name, cell in cells.items()
        ]
        return b"{" + b",".join(pairs) + b"}\n"


def _format_of(output: str) -> str:
    format = format_of(output) or table_kind(output)
    is_other = format_suffix(output) in (".json", ".html", *OFFICE_SUFFIXES)
    if is_other or format not in (*FORMATS, None):
        raise UsageError(f"{output}: name the output .txt, .tsv or .jsonl; --html writes a page")
    return format or "text"
