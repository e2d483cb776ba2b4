"""What ``find`` writes: a concordance or counts, as text, tsv or jsonl, and perhaps as a page."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from wordclass._native.light_typing import TYPE_CHECKING, Any, NamedTuple
from wordclass.cli.tag import is_on_screen
from wordclass.cli.tag.plan import Options, table_kind
from wordclass.errors import UsageError
from wordclass.files import OFFICE_SUFFIXES, format_suffix, write_text
from wordclass.printable import visible
from wordclass.query.pattern import text_field
from wordclass.writers.concordance import Concordance, width
from wordclass.writers.escaping import escaped
from wordclass.writers.formats import format_of

if TYPE_CHECKING:
    from typing import IO

    from wordclass.doc import Doc

__all__ = ["FORMATS", "Found", "Origin", "Results"]

FORMATS = {"text": "verbatim", "tsv": "cell", "jsonl": "json"}  # each with its style of escaping

_CONTEXT, _LINE_NUMBER, _USUAL_MATCH = 40, 9, 20  # columns
_ROWS_ON_PAGE = 10_000
_NUMBERS = ("count", "line", "start", "end")


class Origin(NamedTuple):
    """A ``Doc``'s place in a file. In a table it may hold many cells, row by row."""

    file: str
    lines: Sequence[int]  # on which it, or each row, starts
    zeros: Sequence[int]  # its own offsets at which the file, or each cell, starts
    columns: Sequence[str] = ()


class Found(NamedTuple):
    """One ``Doc``'s matches."""

    total: int
    output: bytes = b""
    keys: Sequence[str] = ()  # to be counted
    page_rows: Sequence[Any] = ()


class Results:
    """Threads may call ``found``. One passes what they give to ``add``, in order."""

    def __init__(self, options: Options, count: str | None, room: int | None) -> None:
        self._options, self._room, self._is_counting = options, room, count is not None
        self._format = options.output_format or _format_of(options.output or "")
        if count is not None and (options.fields, room) != (None, None):
            raise UsageError("--fields and --context are for a concordance, not for --count")
        if options.fields is not None and self._format == "text":
            raise UsageError("--fields adds to tsv or jsonl; choose one with --to")
        if room is not None and not 0 <= room <= 10_000:
            raise UsageError(f"--context must be from 0 to 10,000, not {room}")
        given = [] if options.fields is None else options.fields.split(",")
        self.fields = list(dict.fromkeys(map(text_field, given if count is None else [count])))
        place = ["file", "line", *["column"] * bool(options.columns), "start", "end"]
        self._names = [*(["count"] if count else [*place, "left", "match", "right"]), *self.fields]
        self._header = "\t".join(self._names).encode() + b"\n" if self._format == "tsv" else b""
        self.total, self._counts, self._page_rows = 0, Counter[str](), list[Any]()
        self._template = lru_cache(self._make_template)

    def start(self, files: Sequence[str], output: IO[bytes]) -> None:
        self._output, columns = output, self._options.columns
        self._label = max(width(visible(file)) for file in files) + _LINE_NUMBER
        self._column = max(width(visible(name)) + 1 for name in columns) if len(columns) > 1 else 0
        self._context = _CONTEXT if self._room is None else self._room
        if self._room is None and self._format == "text" and is_on_screen(self._options):
            import shutil

            spare = shutil.get_terminal_size().columns - self._label - self._column - _USUAL_MATCH
            self._context = max(spare // 2, _CONTEXT // 2)

    def found(self, doc: Doc, spans: Sequence[int], origin: Origin) -> Found:
        if not (total := len(spans) // 2):
            return Found(0)
        if self._is_counting:
            return Found(total, keys=Concordance(doc, self.fields, "json").matches(spans))
        page_rows = []
        if self._options.page is not None and len(self._page_rows) < _ROWS_ON_PAGE:
            import json

            lines = self._lines(doc, spans[: 2 * _ROWS_ON_PAGE], origin, "jsonl")
            page_rows = list(map(json.loads, lines.splitlines()))
        return Found(total, self._lines(doc, spans, origin, self._format), (), page_rows)

    def add(self, found: Found) -> None:
        self.total += found.total
        self._page_rows += found.page_rows[: _ROWS_ON_PAGE - len(self._page_rows)]
        self._counts.update(found.keys)
        if found.output:
            self._put(found.output)

    def finish(self, title: str) -> None:
        counts, style = self._counts, FORMATS[self._format]
        keys = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
        if self._options.page is not None:
            from wordclass.analysis.display.pages import matches_page

            rows = self._page_rows or [(counts[key], key) for key in keys[:_ROWS_ON_PAGE]]
            counted = (self.fields[0], len(counts)) if self._is_counting else None
            write_text(self._options.page, matches_page(title, self.total, rows, counted))
        line = self._row(self._format).replace("\0", "%s")
        shown = map(visible, keys) if self._format == "text" else (escaped(k, style) for k in keys)
        pairs = zip(map(counts.get, keys), shown, strict=True)
        self._put("".join(map(line.__mod__, pairs)).encode())

    def _put(self, data: bytes) -> None:
        """The header waits until now, so that a missing input gives none."""
        self._output.writelines([self._header, data])
        self._output.flush()
        self._header = b""

    def _lines(self, doc: Doc, spans: Sequence[int], origin: Origin, format: str) -> bytes:
        templates = [self._template(format, origin.file, name) for name in origin.columns or [""]]
        edge = self._label + self._context - width(visible(origin.file)) - 1
        concordance = Concordance(doc, ["form", *self.fields], FORMATS[format])
        return concordance.lines(spans, origin, templates, self._context, edge)

    def _make_template(self, format: str, file: str, column: str) -> bytes:
        if format != "text":
            style = FORMATS[format]
            return self._row(
                format, file=escaped(file, style), column=escaped(column, style)
            ).encode()
        is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        is_coloured = is_on_screen(self._options) and not is_plain
        faint, bold, plain = ("\x1b[2m", "\x1b[1;31m", "\x1b[0m") if is_coloured else ("", "", "")
        column = f":{visible(column)}" if self._column else ""
        column += " " * (self._column - width(column))
        return f"{faint}{visible(file)}:\0{column}{plain}\0\0  {bold}\0{plain}  \0\n".encode()

    def _row(self, format: str, **given: str) -> str:
        """A line with a NUL for each value that is not given."""
        cells = {name: given.get(name, "\0") for name in self._names}
        if format != "jsonl":
            return "\t".join(cells.values()) + "\n"
        pairs = [f'"{k}":{v}' if k in _NUMBERS else f'"{k}":"{v}"' for k, v in cells.items()]
        return "{" + ",".join(pairs) + "}\n"


def _format_of(output: str) -> str:
    format = format_of(output) or table_kind(output)
    is_other = format_suffix(output) in (".json", ".html", *OFFICE_SUFFIXES)
    if is_other or format not in (*FORMATS, None):
        raise UsageError(f"{output}: name the output .txt, .tsv or .jsonl; --html writes a page")
    return format or "text"
