"""Tags the inputs a block at a time, on threads, and hands each block's matches to the results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, islice, product

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.cli.find.results import Found, Origin, Results
from wordclass.cli.tag.plan import Options, input_format
from wordclass.cli.tag.streams import OnError, report
from wordclass.cli.tag.warnings import ScriptTally, Warnings
from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError, UsageError
from wordclass.fields import FIELDS, LEARNT
from wordclass.files import count_lines

if TYPE_CHECKING:
    from typing import IO

    from wordclass.cli.tag.sources import Block, Source
    from wordclass.cli.tag.tables import Cells, TableTagger
    from wordclass.doc import Doc
    from wordclass.query.pattern import Pattern
    from wordclass.tagger import Tagger

    _Work = tuple[Source, Callable[[], list[tuple[Doc, Origin]]]]

__all__ = ["Search"]


class Search:
    def __init__(
        self, pattern: Pattern, results: Results, options: Options, tagger: Tagger, once: Warnings
    ) -> None:
        self._pattern, self._results, self._options = pattern, results, options
        self._tagger, self._warnings = tagger, once
        # What the model lacks is reported before any input is read.
        pattern.spans(sample := tagger.tag("a"))
        for name in set(LEARNT).intersection(results.fields):
            if getattr(sample, FIELDS[name].column) == [None]:
                raise UsageError(f"the model gives no {name}")

    def write(
        self, sources: Sequence[Source], output: IO[bytes], threads: int, on_error: OnError = None
    ) -> None:
        """With ``on_error``, a source that cannot be read is left where it failed."""
        self._results.start([source.name for source in sources], output)
        waits = any(source.may_block for source in sources)
        done = ordered_map(self._search, self._work(sources, on_error), threads, may_block=waits)
        for source, outcomes in groupby(done, lambda each: each[0]):
            tally = ScriptTally(source.name, self._warnings)
            for _, outcome in outcomes:
                if isinstance(outcome, DataError):
                    report(outcome, on_error)
                    break
                for doc, found in outcome:
                    self._results.add(found)
                    tally.add(doc)
            tally.judge()
        self._results.finish(self._pattern.source)
        if not self._results.total:
            for doubt in islice(self._pattern.doubts(self._tagger.tag), 1):
                self._warnings.warn("nothing", f"nothing matched; {doubt}")

    def _work(self, sources: Sequence[Source], on_error: OnError) -> Iterator[_Work]:
        for source in sources:
            try:
                if not self._options.columns:
                    for block, line in _with_lines(source.blocks(self._warnings)):
                        yield source, partial(self._tag_block, block, line)
                    continue
                from wordclass.cli.tag.tables import TableTagger

                table = TableTagger(self._tagger, self._options, 1, self._warnings)
                for cells in table.cells(source, input_format(source.name, self._options)):
                    yield source, partial(self._tag_cells, source.name, table, cells)
            except DataError as error:
                report(error, on_error)

    def _search(self, work: _Work) -> tuple[Source, list[tuple[Doc, Found]] | DataError]:
        (source, tag), found, spans = work, self._results.found, self._pattern.spans
        try:
            return source, [(doc, found(doc, spans(doc), origin)) for doc, origin in tag()]
        except DataError as fault:
            return source, fault

    def _tag_block(self, block: Block, line: int) -> list[tuple[Doc, Origin]]:
        return [(block.tag(self._tagger), Origin(block.source.name, [line], [-block.offset]))]

    def _tag_cells(self, file: str, table: TableTagger, cells: Cells) -> list[tuple[Doc, Origin]]:
        texts, columns = [text or "" for text in cells.texts], self._options.columns
        if self._options.markup:
            places = product(cells.lines, columns)
            docs = zip(table.docs(file, texts, cells.done), places, strict=True)
            return [(doc, Origin(file, [line], [0], [name])) for doc, (line, name) in docs if doc]
        # As paragraphs of one text, short cells cost no more than their words.
        zeros = list(accumulate([len(text) + 2 for text in texts], initial=0))
        doc = self._tagger.tag_block("\n\n".join(texts))
        return [(doc, Origin(file, cells.lines, zeros, columns))]


def _with_lines(blocks: Iterable[Block]) -> Iterator[tuple[Block, int]]:
    """Each block, and the line from which its own are counted."""
    line, tail = 1, ""
    for block in blocks:
        # Two blocks may each have part of one line end.
        head = block.text[:3]
        line += count_lines(tail + head) - count_lines(tail) - count_lines(head)
        yield block, line
        line += count_lines(block.text)
        tail = (tail + block.text[-2:])[-2:]
