"""Tags inputs into one output, a block at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from queue import SimpleQueue
from threading import Event
from typing import IO, TYPE_CHECKING, Literal, NamedTuple, get_args

from wordclass.cli.tag.blocks import paragraph_blocks
from wordclass.cli.tag.warnings import ScriptTally, Warnings
from wordclass.doc import sentence_count
from wordclass.engine.threads import ordered_map
from wordclass.errors import DataError
from wordclass.files import TextFile, count_lines
from wordclass.writers.formats import ConlluRewriter, Writer

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.readers.conllu_blocks import ConlluBlock
    from wordclass.tagger import Tagger

__all__ = ["LAYOUTS", "Layout", "Source", "StreamTagger"]

Layout = Literal["text", "lines", "tokens", "conllu"]
OnError = Callable[[DataError], None] | None
LAYOUTS = get_args(Layout)

# A block of more characters is held alone, and its output is made piece by piece.
_HUGE_BLOCK = 1 << 20


class Source(NamedTuple):
    """One input. ``name`` is what the output calls it; ``on_read`` is told how far it is read."""

    name: str
    layout: Layout
    open: Callable[[], AbstractContextManager[TextFile]]
    on_read: Callable[[int], None]


class _Block(NamedTuple):
    source: Source
    tally: ScriptTally
    text: str
    offset: int
    conllu: ConlluBlock | None
    # Each block's thread hands the next one the count of every source's sentences so far.
    counts_in: SimpleQueue[Counter[str]]
    counts_out: SimpleQueue[Counter[str]]
    is_written: Event


class _Tagged(NamedTuple):
    block: _Block
    doc: Doc | None
    output: Iterable[bytes]
    fault: DataError | None


class StreamTagger:
    """Writes tagged text in one format. Threads may share it."""

    def __init__(
        self, tagger: Tagger, format: str, fields: str | None, layouts: set[str], warnings: Warnings
    ) -> None:
        """``layouts`` are those of the inputs."""
        self._tagger, self._warnings, self._keeps_conllu = tagger, warnings, format == "conllu"
        self._writer = Writer(format, fields)
        rewrites = self._keeps_conllu and "conllu" in layouts
        self._rewriter = ConlluRewriter(fields if rewrites else None)

    def write(
        self, sources: Iterable[Source], output: IO[bytes], threads: int, on_error: OnError = None
    ) -> None:
        """With ``on_error``, a source that cannot be read is left where it failed."""
        sink = _Sink(output, self._writer.header, self._keeps_conllu, on_error)
        blocks = self._blocks(sources, on_error)
        for tagged in ordered_map(self._work, blocks, threads, may_block=True):
            sink.write(tagged)
            tagged.block.is_written.set()
        sink.finish()

    def _blocks(self, sources: Iterable[Source], on_error: OnError) -> Iterator[_Block]:
        counts: SimpleQueue[Counter[str]] = SimpleQueue()
        counts.put(Counter())
        for source in sources:
            try:
                with source.open() as file:
                    tally, offset = ScriptTally(file.name, self._warnings), 0
                    for text, conllu in _cut(file, source.layout):
                        if offset == 0 and conllu is None:
                            self._warnings.check_untagged(file.name, text)
                        source.on_read(file.progress()[0])
                        before, counts, is_written = counts, SimpleQueue(), Event()
                        yield _Block(
                            source, tally, text, offset, conllu, before, counts, is_written
                        )
                        offset += len(text)
                        if len(text) > _HUGE_BLOCK:
                            is_written.wait()
            except DataError as error:
                _report(error, on_error)

    def _work(self, block: _Block) -> _Tagged:
        doc, name = None, block.source.name
        by_line = block.source.layout in ("lines", "tokens")
        try:
            doc = self._tag(block)
        except DataError as fault:
            return _Tagged(block, None, (), fault)
        finally:
            counts = block.counts_in.get()
            first_sentence = counts[name] + 1
            if doc is not None:
                unended = not block.text.endswith(("\n", "\r"))
                counts[name] += (
                    count_lines(block.text) + unended if by_line else sentence_count(doc)
                )
            block.counts_out.put(counts)
        if block.conllu is not None:
            if self._keeps_conllu:
                around = block.conllu.around(self._rewriter.columns)
                return _Tagged(block, doc, list(self._rewriter.pieces(doc, *around)), None)
            doc = block.conllu.locate(doc)
        pieces = self._writer.pieces(doc, name, block.offset, first_sentence, by_line=by_line)
        return _Tagged(block, doc, pieces if len(block.text) > _HUGE_BLOCK else list(pieces), None)

    def _tag(self, block: _Block) -> Doc:
        if block.source.layout != "conllu":
            return self._tagger.tag_block(block.text, block.source.layout)
        assert block.conllu is not None
        return self._tagger.tag_block(block.conllu.sentences(), "words")


class _Sink:
    """The output, which takes the blocks in order."""

    def __init__(
        self, output: IO[bytes], header: bytes, is_conllu: bool, on_error: OnError
    ) -> None:
        self._output, self._header = output, header
        self._is_conllu, self._on_error = is_conllu, on_error
        self._tally: ScriptTally | None = None
        self._has_failed = False
        self._tail = b""

    def write(self, tagged: _Tagged) -> None:
        if tagged.block.offset == 0:
            self.finish()
            self._tally, self._has_failed = tagged.block.tally, False
            # A CoNLL-U file that lacks its last blank line must not run into the next one.
            if self._is_conllu and self._tail:
                ends = self._tail.replace(b"\r", b"")[-2:]
                self._put(b"\n" * (2 - len(ends) + len(ends.rstrip(b"\n"))))
        if self._has_failed:
            return
        if tagged.fault:
            _report(tagged.fault, self._on_error)
            self._has_failed = True
        for data in tagged.output:
            self._put(data)
        self._output.flush()
        if tagged.doc:
            tagged.block.tally.add(tagged.doc)

    def finish(self) -> None:
        """End the input so far. The header waits until now, so that a missing input gives none."""
        self._output.write(self._header)
        self._header = b""
        if self._tally is not None:
            self._tally.judge()

    def _put(self, data: bytes) -> None:
        self._output.write(data)
        self._tail = (self._tail + data[-4:])[-4:]


def _cut(file: TextFile, layout: Layout) -> Iterator[tuple[str, ConlluBlock | None]]:
    if layout == "conllu":
        from wordclass.readers.conllu_blocks import conllu_blocks

        return ((block.text, block) for block in conllu_blocks(file))
    blocks = paragraph_blocks(file.blocks(), file.name) if layout == "text" else file.line_blocks()
    return ((text, None) for text in blocks)


def _report(error: DataError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)
