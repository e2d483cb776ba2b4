"""Tags inputs into one output, a block at a time."""

from __future__ import annotations

from _thread import LockType, allocate_lock
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from wordclass._native.light_typing import TYPE_CHECKING, NamedTuple
from wordclass.doc import sentence_count
from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError
from wordclass.files import count_lines
from wordclass.writers.formats import ConlluRewriter, Piece, Writer

if TYPE_CHECKING:
    from typing import IO

    from wordclass.cli.tag.sources import Block, Source
    from wordclass.cli.tag.warnings import Warnings
    from wordclass.columns import Column
    from wordclass.doc import Doc
    from wordclass.tagger import Tagger

__all__ = ["OnError", "StreamTagger", "report"]

OnError = Callable[[DataError], None] | None

# A block of more characters is held alone, and its output is made piece by piece.
_HUGE_BLOCK = 1 << 20


class _Turn(NamedTuple):
    block: Block
    counts: Counter[str]  # of every source's sentences so far, to which the blocks add in order
    may_count: LockType  # each lock is held until then
    has_counted: LockType


class _Tagged(NamedTuple):
    turn: _Turn
    doc: Doc | None
    output: Iterable[Piece]
    fault: DataError | None


class StreamTagger:
    """Writes tagged text in one format. Threads may share it."""

    def __init__(
        self, tagger: Tagger, format: str, fields: str | None, layouts: set[str], warnings: Warnings
    ) -> None:
        """``layouts`` are those of the inputs."""
        self._tagger, self._warnings, self._keeps_conllu = tagger, warnings, format == "conllu"
        self._writer, self._keeps_structure = Writer(format, fields), format == "vrt"
        self._is_ordered = self._keeps_structure or self._writer.numbers_sentences
        rewrites = self._keeps_conllu and "conllu" in layouts
        self._rewriter = ConlluRewriter(fields if rewrites else None)

    def write(
        self, sources: Sequence[Source], output: IO[bytes], threads: int, on_error: OnError = None
    ) -> None:
        """With ``on_error``, a source that cannot be read is left where it failed."""
        sink = _Sink(output, self._writer, self._keeps_conllu, on_error)
        turns, waits = self._turns(sources, on_error), any(source.may_block for source in sources)
        for tagged in ordered_map(self._work, turns, threads, may_block=waits, is_huge=_is_huge):
            sink.write(tagged)
        sink.finish()

    def _turns(self, sources: Iterable[Source], on_error: OnError) -> Iterator[_Turn]:
        counts, has_counted = Counter[str](), allocate_lock()
        for source in sources:
            try:
                for block in source.blocks(self._warnings, self._keeps_structure):
                    may_count, has_counted = has_counted, allocate_lock()
                    has_counted.acquire()
                    yield _Turn(block, counts, may_count, has_counted)
            except DataError as error:
                report(error, on_error)

    def _work(self, turn: _Turn) -> _Tagged:
        block, doc = turn.block, None
        name, by_line = block.source.name, block.source.by_line
        conllu = block.conllu if self._keeps_conllu else None
        try:
            if conllu is None:
                doc = block.tag(self._tagger)
            else:
                doc = self._tagger.tag_block(conllu.sentences(), "words")
        except DataError as fault:
            return _Tagged(turn, None, (), fault)
        finally:
            first_sentence, tags = self._count(turn, doc) if self._is_ordered else (1, None)
        if conllu is not None:
            around = conllu.around(self._rewriter.columns)
            return _Tagged(turn, doc, list(self._rewriter.pieces(doc, *around)), None)
        pieces = self._writer.pieces(
            doc, name, block.offset, first_sentence, by_line=by_line, tags=tags
        )
        return _Tagged(turn, doc, pieces if _is_huge(turn) else list(pieces), None)

    def _count(self, turn: _Turn, doc: Doc | None) -> tuple[int, tuple[Column, str] | None]:
        """What depends on the blocks before: the number of the first sentence, and VRT's tags."""
        block, name = turn.block, turn.block.source.name
        turn.may_count.acquire()
        try:
            first_sentence, tags = turn.counts[name] + 1, None
            if doc is not None:
                if block.source.by_line:
                    unended = not block.text.endswith(("\n", "\r"))
                    turn.counts[name] += count_lines(block.text) + unended
                else:
                    turn.counts[name] += sentence_count(doc)
                if block.structure and block.passage:
                    tags = block.structure.around(doc, block.passage)
            return first_sentence, tags
        finally:
            turn.has_counted.release()


class _Sink:
    """The output, which takes the blocks in order."""

    def __init__(
        self, output: IO[bytes], writer: Writer, is_conllu: bool, on_error: OnError
    ) -> None:
        self._output, self._writer, self._due = output, writer, writer.header
        self._is_conllu, self._on_error = is_conllu, on_error
        self._first: Block | None = None  # of the present input
        self._has_failed = False
        self._tail = b""

    def write(self, tagged: _Tagged) -> None:
        block = tagged.turn.block
        if block.is_first:
            self.finish()
            self._first, self._has_failed = block, False
            # A CoNLL-U file that lacks its last blank line must not run into the next one.
            if self._is_conllu and self._tail:
                ends = self._tail.replace(b"\r", b"")[-2:]
                self._put(b"\n" * (2 - len(ends) + len(ends.rstrip(b"\n"))))
            if not (block.structure and block.structure.has_own_texts):
                opening, self._due = self._writer.around_file(block.source.name)
                self._put(opening)
        if self._has_failed:
            return
        if tagged.fault:
            report(tagged.fault, self._on_error)
            self._has_failed = True
        for data in tagged.output:
            self._put(data)
        self._output.flush()
        if tagged.doc:
            block.tally.add(tagged.doc)

    def finish(self) -> None:
        """End the input so far. The header waits until now, so that a missing input gives none."""
        if self._first is not None:
            self._first.tally.judge()
            if self._first.structure:
                self._output.write(self._first.structure.unclosed().encode())
        self._output.write(self._due)
        self._due = b""

    def _put(self, data: Piece) -> None:
        self._output.write(data)
        self._tail = (self._tail + data[-4:])[-4:]


def _is_huge(turn: _Turn) -> bool:
    return len(turn.block.text) > _HUGE_BLOCK


def report(error: DataError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)
