"""What ``find`` writes: a concordance or counts, as text, tsv or jsonl, and perhaps as a page."""

from __future__ import annotations

import os
import shutil
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from wordclass.cli.tag import is_on_screen
from wordclass.cli.tag.plan import Options, table_kind
from wordclass.errors import UsageError
from wordclass.fields import FIELDS
from wordclass.files import OFFICE_SUFFIXES, format_suffix, write_text
from wordclass.printable import visible
from wordclass.query.pattern import text_field
from wordclass.writers.concordance import aligned, contexts, joined, places, rows, width
from wordclass.writers.escaping import escaped
from wordclass.writers.formats import format_of

if TYPE_CHECKING:
    from wordclass.cli.tag.warnings import ScriptTally
    from wordclass.doc import Doc

__all__ = ["FORMATS", "Found", "Origin", "Results"]

FORMATS = ("text", "tsv", "jsonl")

_CONTEXT = 40  # columns on each side
_LINE_NUMBER = 9  # columns, with the colon and a space
_USUAL_MATCH = 20  # columns
_ROWS_ON_PAGE = 10_000
_NUMBERS = ("line", "start", "end", "count")


class Origin(NamedTuple):
    """Where a ``Doc`` is in a file; in a table, where each cell starts, and its line and column."""

    file: str
    line: int
    offset: int
    cell_starts: Sequence[int] = ()
    cells: Sequence[tuple[int, str]] = ()


class Found(NamedTuple):
    """One block's matches."""

    total: int = 0
    output: bytes = b""
    keys: Sequence[str] = ()  # to be counted
    page_rows: Sequence[Sequence[str]] = ()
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
        self._total = 0
        self._page_rows: list[Sequence[Any]] = []
        is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        is_coloured = is_on_screen(options) and not is_plain
        self._styles = ("\x1b[2m", "\x1b[1;31m", "\x1b[0m") if is_coloured else ("", "", "")

    def start(self, files: Sequence[str], output: IO[bytes]) -> None:
        self._output, columns = output, self._options.columns
        label = max(width(visible(file)) for file in files) + _LINE_NUMBER
        label += max(width(visible(name)) + 1 for name in columns) if len(columns) > 1 else 0
        self._context = _CONTEXT if self._room is None else self._room
        if self._room is None and self._format == "text" and is_on_screen(self._options):
            spare = shutil.get_terminal_size().columns - label - _USUAL_MATCH
            self._context = max(spare // 2, _CONTEXT // 2)
        self._edge = label + self._context

    def found(self, doc: Doc, spans: Sequence[int], origin: Origin) -> Found:
        if not spans:
            return Found()
        values = [joined(getattr(doc, FIELDS[name].column), spans) for name in self.fields]
        if self._counts is not None:
            return Found(len(spans) // 2, keys=values[0])
        context = contexts(doc, spans, self._context, self._format == "text")
        lines, starts, ends = places(doc, spans, origin.line, origin.offset)
        labels, in_table = lines, []
        if origin.cells:
            cells = [bisect_right(origin.cell_starts, start) - 1 for start in starts]
            starts, ends = (
                [
                    offset - origin.cell_starts[cell]
                    for offset, cell in zip(each, cells, strict=True)
                ]
                for each in (starts, ends)
            )
            labels, names = map(list, zip(*map(origin.cells.__getitem__, cells), strict=True))
            lines, in_table = labels, [names]
            if len(self._options.columns) > 1:
                labels = [f"{a}:{visible(b)}" for a, b in zip(lines, names, strict=True)]
        if self._format == "text":
            output = aligned(visible(origin.file), labels, context, self._edge, self._styles)
        else:
            columns = [lines, *in_table, starts, ends, *context[:3], *values]
            output = self._rows(columns, origin.file)
        page_rows = []
        if self._options.page is not None and len(self._page_rows) < _ROWS_ON_PAGE:
            labels = [f"{origin.file}:{label}" for label in labels]
            page_rows = list(zip(labels, *context[:3], strict=True))
        return Found(len(lines), output, (), page_rows)

    def add(self, found: Found) -> None:
        self._total += found.total
        self._page_rows += found.page_rows[: _ROWS_ON_PAGE - len(self._page_rows)]
        if self._counts is None:
            self._put(found.output)
        else:
            self._counts.update(found.keys)

    def finish(self) -> None:
        counts, output = self._counts, b""
        if counts is not None:
            keys = sorted(sorted(counts), key=counts.__getitem__, reverse=True)
            numbers = list(map(counts.__getitem__, keys))
            if self._format == "text":
                output = rows(["", "\t", "\n"], [numbers, list(map(visible, keys))], "verbatim")
            else:
                output = self._rows([numbers, keys])
            self._page_rows = list(zip(numbers[:_ROWS_ON_PAGE], keys, strict=False))
        if self._options.page is not None:
            from wordclass.analysis.display.pages import matches_page

            counted = None if counts is None else (self.fields[0], len(counts))
            page = matches_page(self._pattern, self._total, self._page_rows, counted)
            write_text(self._options.page, page)
        self._put(output)

    def _put(self, data: bytes) -> None:
        """The header waits until now, so that a missing input gives none."""
        self._output.writelines([self._header, data])
        self._output.flush()
        self._header = b""

    def _rows(self, columns: list[list[Any]], file: str | None = None) -> bytes:
        style, texts = "cell", ["", *["\t"] * (len(self._names) - 1), "\n"]
        if self._format == "jsonl":
            quotes = {name: "" if name in _NUMBERS else '"' for name in self._names}
            style, first, last = "json", self._names[0], self._names[-1]
            between = [f'{quotes[a]},"{b}":{quotes[b]}' for a, b in pairwise(self._names)]
            texts = [f'{{"{first}":{quotes[first]}', *between, quotes[last] + "}\n"]
        if file is not None:
            texts[:2] = [texts[0] + escaped(file, style) + texts[1]]
        return rows(texts, columns, style)


def _format_of(output: str) -> str:
    format = format_of(output) or table_kind(output)
    if format not in (*FORMATS, None) or format_suffix(output) in (
        ".json",
        ".html",
        *OFFICE_SUFFIXES,
    ):
        raise UsageError(f"{output}: name the output .txt, .tsv or .jsonl; --html writes a page")
    return format or "text"
