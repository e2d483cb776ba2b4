"""Tags inputs into one output, a block at a time."""

from __future__ import annotations

from _thread import LockType, allocate_lock
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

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
    from wordclass.doc import Doc
    from wordclass.tagger import Tagger

__all__ = ["OnError", "StreamTagger", "report"]

OnError = Callable[[DataError], None] | None

# A block of more characters is held alone, and its output is made piece by piece.
_HUGE_BLOCK = 1 << 20


class _Turn(NamedTuple):
    block: Block
    counts: Counter[str]  # of every source's sentences so far, to which the blocks add in order
    # Each is held until the event.
    may_count: LockType
    has_counted: LockType
    is_written: LockType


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
        rewrites = self._keeps_conllu and "conllu" in layouts
        self._rewriter = ConlluRewriter(fields if rewrites else None)

    def write(
        self, sources: Iterable[Source], output: IO[bytes], threads: int, on_error: OnError = None
    ) -> None:
        """With ``on_error``, a source that cannot be read is left where it failed."""
        sink = _Sink(output, self._writer, self._keeps_conllu, on_error)
        turns = self._turns(sources, on_error)
        for tagged in ordered_map(self._work, turns, threads, may_block=True):
            sink.write(tagged)
            tagged.turn.is_written.release()
        sink.finish()

    def _turns(self, sources: Iterable[Source], on_error: OnError) -> Iterator[_Turn]:
        counts, has_counted = Counter[str](), allocate_lock()
        for source in sources:
            try:
                for block in source.blocks(self._warnings, self._keeps_structure):
                    may_count, has_counted, is_written = has_counted, _held_lock(), _held_lock()
                    yield _Turn(block, counts, may_count, has_counted, is_written)
                    if len(block.text) > _HUGE_BLOCK:
                        is_written.acquire()
            except DataError as error:
                report(error, on_error)

    def _work(self, turn: _Turn) -> _Tagged:
        block, doc, tags = turn.block, None, None
        name, by_line = block.source.name, block.source.layout in ("lines", "tokens")
        conllu = block.conllu if self._keeps_conllu else None
        try:
            if conllu is None:
                doc = block.tag(self._tagger)
            else:
                doc = self._tagger.tag_block(conllu.sentences(), "words")
        except DataError as fault:
            return _Tagged(turn, None, (), fault)
        finally:
            turn.may_count.acquire()
            first_sentence = turn.counts[name] + 1
            try:
                if doc is not None:
                    unended = not block.text.endswith(("\n", "\r"))
                    turn.counts[name] += (
                        count_lines(block.text) + unended if by_line else sentence_count(doc)
                    )
                    if block.structure and block.passage:
                        tags = block.structure.around(doc, block.passage)
            finally:
                turn.has_counted.release()
        if conllu is not None:
            around = conllu.around(self._rewriter.columns)
            return _Tagged(turn, doc, list(self._rewriter.pieces(doc, *around)), None)
        pieces = self._writer.pieces(
            doc, name, block.offset, first_sentence, by_line=by_line, tags=tags
        )
        return _Tagged(turn, doc, pieces if len(block.text) > _HUGE_BLOCK else list(pieces), None)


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


def _held_lock() -> LockType:
    lock = allocate_lock()
    lock.acquire()
    return lock


def report(error: DataError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)
