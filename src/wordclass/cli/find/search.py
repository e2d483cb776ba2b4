"""Tags the inputs a block at a time, on threads, and hands each block's matches to the results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, product
from typing import IO, TYPE_CHECKING

from wordclass.cli.find.results import Found, Origin, Results
from wordclass.cli.tag.plan import Options, input_format
from wordclass.cli.tag.streams import OnError, report
from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError, UsageError
from wordclass.fields import FIELDS, LEARNT

if TYPE_CHECKING:
    from wordclass.cli.tag.sources import Block, Source
    from wordclass.cli.tag.tables import Cells, TableTagger
    from wordclass.cli.tag.warnings import ScriptTally, Warnings
    from wordclass.query.pattern import Pattern
    from wordclass.tagger import Tagger

__all__ = ["Search"]

_Work = Callable[[], list[Found]]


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
        self, sources: Iterable[Source], output: IO[bytes], threads: int, on_error: OnError = None
    ) -> None:
        """With ``on_error``, a source that cannot be read is left where it failed."""
        sources, failed, tally = list(sources), None, None
        self._results.start([source.name for source in sources], output)
        work = self._work(sources, on_error)
        for source, outcome in ordered_map(_attempt, work, threads, may_block=True):
            if source is failed:
                continue
            if isinstance(outcome, DataError):
                failed = source
                report(outcome, on_error)
                continue
            for found in outcome:
                self._results.add(found)
                tally = _tallied(found, tally)
        if tally:
            tally.judge()
        self._results.finish()

    def _work(self, sources: list[Source], on_error: OnError) -> Iterator[tuple[Source, _Work]]:
        for source in sources:
            try:
                if not self._options.columns:
                    for block in source.blocks(self._warnings):
                        yield source, partial(self._in_block, block)
                    continue
                from wordclass.cli.tag.tables import TableTagger

                table = TableTagger(self._tagger, self._options, 1, self._warnings)
                for cells in table.cells(source, input_format(source.name, self._options)):
                    yield source, partial(self._in_cells, source.name, table, cells)
            except DataError as error:
                report(error, on_error)

    def _in_block(self, block: Block) -> list[Found]:
        doc = block.tag(self._tagger)
        origin = Origin(block.source.name, [block.line], [-block.offset])
        found = self._results.found(doc, self._pattern.spans(doc), origin)
        return [found._replace(tally=(block.tally, doc))]

    def _in_cells(self, file: str, table: TableTagger, cells: Cells) -> list[Found]:
        texts, columns = [text or "" for text in cells.texts], self._options.columns
        if self._options.markup:
            docs = zip(
                table.docs(file, texts, cells.done), product(cells.lines, columns), strict=True
            )
            parts = [(doc, Origin(file, [line], [0], [name])) for doc, (line, name) in docs if doc]
        else:
            # As paragraphs of one text, short cells cost no more than their words.
            zeros = list(accumulate([len(text) + 2 for text in texts], initial=0))
            doc = self._tagger.tag_block("\n\n".join(texts))
            parts = [(doc, Origin(file, cells.lines, zeros, columns))]
        return [self._results.found(doc, self._pattern.spans(doc), origin) for doc, origin in parts]


def _attempt(item: tuple[Source, _Work]) -> tuple[Source, list[Found] | DataError]:
    try:
        return item[0], item[1]()
    except DataError as fault:
        return item[0], fault


def _tallied(found: Found, last: ScriptTally | None) -> ScriptTally | None:
    if found.tally is None:
        return last
    tally, doc = found.tally
    if last and last is not tally:
        last.judge()
    tally.add(doc)
    return tally
